//! What stands still: a green baseplate, the road with its kerbs, and the rocks.

use std::f64::consts::FRAC_PI_2;

use glam::{DQuat, DVec2, IVec2, dvec2, dvec3};

use super::{
    RacerConstants,
    track::{FIELD, SPACING, Track},
};
use crate::{
    draw::{Batch, Mesh, Solid},
    formula::math::atan2,
    geometry::{Circle, cells_between},
    labs::arcade::pixels::{CLEAR, opaque, over},
    schema::{Rgb, toy},
};

const GRASS: Rgb = Rgb::hex(0x5cb765);
const ROAD: Rgb = Rgb::hex(0x505a6e);
const STUD_PITCH: f64 = 30.0;

/// A flat piece, `layer` above the baseplate, that lies along `direction`.
pub fn plate(centre: DVec2, size: DVec2, direction: DVec2, layer: f64, colour: Rgb) -> Solid {
    let turn = DQuat::from_rotation_z(atan2(direction.y, direction.x));
    Solid::new(centre.extend(layer), size.extend(0.1), colour).turned(turn)
}

/// A stud seen from above, over its shadow.
pub fn stud(centre: DVec2, diameter: f64, layer: f64, colour: Rgb) -> [Solid; 2] {
    let disc = |centre: DVec2, layer: f64, colour| {
        Solid::new(centre.extend(layer), dvec3(diameter, 0.1, diameter), colour)
            .turned(DQuat::from_rotation_x(FRAC_PI_2))
    };
    [
        disc(centre, layer + 0.4, colour.towards(toy::WHITE, 0.13)),
        disc(centre + dvec2(0.1, -0.14) * diameter, layer, colour.towards(toy::BLACK, 0.22)),
    ]
}

/// Of the layer that lies on the baseplate.
pub fn rgba(track: &Track, pixel: IVec2) -> [u8; 4] {
    match &track.picture {
        Some(picture) => picture.at(pixel),
        None if track.road.get(pixel) => opaque(ROAD),
        None => CLEAR,
    }
}

pub fn build(track: &Track, k: &RacerConstants) -> Vec<Batch> {
    let mut plates = if track.picture.is_none() { markings(track, k) } else { Vec::new() };
    plates.extend(start_line(track, k));
    let pictured = track.picture.as_ref().map(|picture| picture.mask(|alpha| alpha > 0));
    let painted = pictured.as_ref().unwrap_or(&track.road);
    plates.push(plate(FIELD / 2.0, FIELD, DVec2::X, 0.0, GRASS).bevelled(3.0));
    let studs = cells_between(IVec2::ZERO, (FIELD / STUD_PITCH).as_ivec2() - 1);
    let places = studs.map(|stud| (stud.as_dvec2() + 0.5) * STUD_PITCH);
    let is_clear = |&at: &DVec2| {
        [DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y].iter().all(|&side| !painted.covers(at + 14.0 * side))
    };
    let studs: Vec<Solid> = places.filter(is_clear).flat_map(|at| stud(at, 15.0, 1.0, GRASS)).collect();
    let rocks: Vec<Solid> = track.rocks.iter().flat_map(boulder).collect();
    let mut batches = vec![Batch::solids(Mesh::rough_ball(), rocks), Batch::solids(Mesh::stud(), studs)];
    batches.extend(painted.batches(1.0, 2.5, |pixel| over(rgba(track, pixel), GRASS)));
    batches.push(Batch::solids(Mesh::cube_front(), plates));
    batches
}

/// A shadow, the stone, and three lumps on it.
fn boulder(rock: &Circle) -> [Solid; 5] {
    let lump = |x: f64, y: f64, size: f64, layer: f64, colour| {
        let centre = rock.centre + dvec2(x, y) * rock.radius;
        Solid::new(centre.extend(layer), dvec3(2.0, 2.0, 0.5) * size * rock.radius, colour)
            .turned(DQuat::from_rotation_z(rock.centre.x + x))
    };
    let (stone, top) = (toy::GREY.towards(toy::WHITE, 0.25), 40.0 + 0.25 * rock.radius);
    [
        lump(0.14, -0.2, 1.0, 6.0, toy::BLACK).glowing(1.0),
        lump(0.0, 0.0, 1.03, 40.0, stone),
        lump(-0.28, 0.22, 0.55, top, stone.towards(toy::WHITE, 0.2)),
        lump(0.42, -0.1, 0.42, top, stone),
        lump(-0.1, -0.52, 0.33, top, toy::GREY),
    ]
}

/// Kerbs, and the dashes down the middle.
fn markings(track: &Track, k: &RacerConstants) -> Vec<Solid> {
    const SAMPLES_PER_KERB: usize = 4;
    const KERB_WIDTH: f64 = 7.0;
    let mut plates = Vec::new();
    for (number, index) in (0..track.samples.len()).step_by(SAMPLES_PER_KERB).enumerate() {
        for side in [-1.0, 1.0] {
            let beside = |index: usize, by: f64| {
                track.at(index) + track.direction(index).perp() * side * (k.road_width / 2.0 + by)
            };
            let [from, to] =
                [index, index + SAMPLES_PER_KERB].map(|index| beside(index, KERB_WIDTH / 2.0 - 1.0));
            // Where the road crosses itself, or bends tightly, its edge lies on more road.
            if !track.road.covers(beside(index + SAMPLES_PER_KERB / 2, 2.0)) {
                let (size, colour) =
                    (dvec2(from.distance(to) + 0.8, KERB_WIDTH), [toy::RED, toy::WHITE][number % 2]);
                plates.push(
                    plate((from + to) / 2.0, size, to - from, 3.0 + 0.2 * (number % 3) as f64, colour)
                        .bevelled(1.0),
                );
            }
        }
        if number % 3 == 2 {
            plates.push(plate(
                track.at(index),
                dvec2(5.0 * SPACING, 3.0),
                track.direction(index),
                3.0,
                ROAD.towards(toy::WHITE, 0.55),
            ));
        }
    }
    plates
}

fn start_line(track: &Track, k: &RacerConstants) -> Vec<Solid> {
    let (along, square, mut plates) = (track.direction(0), k.road_width / 10.0, Vec::new());
    for (row, column) in (0..2).flat_map(|row| (0..10).map(move |column| (row, column))) {
        let centre =
            track.at(0) + along.rotate(dvec2(f64::from(row) - 0.5, f64::from(column) - 4.5) * square);
        plates.push(plate(
            centre,
            DVec2::splat(square),
            along,
            4.0,
            if (row + column) % 2 == 0 { toy::WHITE } else { toy::BLACK },
        ));
    }
    plates
}
