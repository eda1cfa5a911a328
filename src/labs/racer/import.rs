//! A track from a picture.

use glam::ivec2;

use super::{
    RacerConstants,
    route::Route,
    track::{RacerScene, read_picture},
};
use crate::{
    lab::{CellRole, Imported, ImportedMap, MapFormat},
    labs::arcade::pixels::{self, CLEAR, MAGNIFIER},
    schema::Rgb,
};

const ROAD: u8 = b'#';
/// The alpha of what lies beside the road, so that the baseplate shows through it.
const FADED: u8 = 96;

pub const FORMAT: MapFormat = MapFormat {
    roles: &[
        CellRole::new("grass", b'.', Rgb::hex(0x5cb765)),
        CellRole::new("road", ROAD, Rgb::hex(0x505a6e)),
    ],
    padding: MapFormat::OPEN,
    largest: ivec2(480, 300),
    keeps_picture: true,
    // Tarmac is grey, and seldom runs along the picture's edge. A little black or white is a marking.
    is_solid: |it| {
        let (darkest, lightest) = (it.colour.channels().min_element(), it.colour.channels().max_element());
        let is_tarmac = lightest - darkest < 0.15 && (it.share > 0.1 || (0.2..0.7).contains(&lightest));
        it.edge_share < 0.2 && is_tarmac
    },
    overlays: &[MAGNIFIER.key],
};

pub fn scene(map: &ImportedMap, scene: &mut RacerScene, k: &mut RacerConstants) -> Imported {
    let faded = |[r, g, b, alpha]: [u8; 4]| if alpha < 128 { CLEAR } else { [r, g, b, FADED] };
    let picture = pixels::stored(map, ROAD, faded)?;
    let road = read_picture(&picture).map_err(|fault| fault.message)?.map(|picture| picture.solid());
    let route = road.as_ref().and_then(Route::along).ok_or("too little of the picture is road")?;
    // A narrow road gets a smaller and slower car.
    let usual = RacerConstants::default();
    let scale = (route.width / (0.75 * usual.road_width)).clamp(0.4, 1.0);
    k.road_width = route.width.round().clamp(30.0, 160.0);
    [k.car_length, k.car_width, k.top_speed] =
        [usual.car_length, usual.car_width, usual.top_speed].map(|it| (it * scale).round());
    k.rival = route.keeps_to_road;
    *scene = RacerScene { picture, centre_line: route.points, ..RacerScene::default() };
    Ok(())
}
