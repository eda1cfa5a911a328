//! Terrain from a picture.

use glam::ivec2;

use super::{
    constants::{CannonConstants, CannonMode},
    scene::CannonScene,
};
use crate::{
    lab::{CellRole, Imported, ImportedMap, MapFormat},
    labs::arcade::pixels::{self, CLEAR, MAGNIFIER},
    schema::{Rgb, toy},
};

const GROUND: u8 = b'#';

pub const FORMAT: MapFormat = MapFormat {
    roles: &[CellRole::new("sky", b'.', Rgb::hex(0xa5d4ff)), CellRole::new("ground", GROUND, toy::BROWN)],
    padding: MapFormat::OPEN,
    largest: ivec2(400, 200),
    keeps_picture: true,
    is_solid: |it| it.is_cut_out || it.top_share < 0.3 && it.height < 0.55,
    overlays: &[MAGNIFIER.key],
};

pub fn scene(map: &ImportedMap, scene: &mut CannonScene, k: &mut CannonConstants) -> Imported {
    if !map.cells.values().contains(&GROUND) {
        return Err("none of the picture is ground".to_owned());
    }
    *scene = CannonScene { picture: pixels::stored(map, GROUND, |_| CLEAR)?, ..CannonScene::default() };
    k.mode = CannonMode::Match;
    Ok(())
}
