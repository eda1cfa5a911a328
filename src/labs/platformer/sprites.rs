//! Tiles, the player and the monsters, built of bricks.

use glam::{DVec2, IVec2, dvec2};

use super::{
    PlatformerConstants,
    level::{TileKind, TileMap},
    palette::LandscapePalette,
    world::Actor,
};
use crate::{
    formula::math::{cos, sin},
    labs::arcade::Stage,
    schema::{Rgb, toy},
};

pub const BRICK: Rgb = toy::ORANGE;
pub const MONSTER: Rgb = toy::PURPLE;

pub fn tile(stage: &mut Stage, k: &PlatformerConstants, level: &TileMap, cell: IVec2) {
    let (centre, size) = ((cell.as_dvec2() + 0.5) * k.cell, DVec2::splat(k.cell));
    let palette = LandscapePalette::of(level.landscape, stage.view.theme);
    let is_open = !level.tile(cell + IVec2::Y).is_solid();
    // A course from one share of the tile's height to another. The top one shows its studs under the sky.
    let mut course = |from: f64, to: f64, colour: Rgb| {
        let (centre, size) =
            (centre + DVec2::Y * k.cell * ((from + to) / 2.0 - 0.5), size * dvec2(1.0, to - from));
        if is_open && to == 1.0 {
            stage.toys.brick(centre, size, 0.0, colour);
        } else {
            stage.toys.block(centre, size, 0.0, colour);
        }
    };
    let earth = palette.earth.towards(toy::BLACK, f64::from((cell.x * 3 + cell.y * 5) % 4) * 0.05);
    match level.tile(cell) {
        TileKind::Ground if is_open => {
            course(0.0, 0.65, earth);
            course(0.65, 1.0, palette.turf);
        }
        TileKind::Ground => course(0.0, 1.0, earth),
        TileKind::Brick => {
            course(0.0, 0.5, BRICK.towards(toy::RED, 0.35));
            course(0.5, 1.0, BRICK);
        }
        TileKind::Stone => course(0.0, 1.0, toy::GREY),
        TileKind::Coin => {
            let width = 0.15 + 0.85 * cos(2.5 * stage.now + 0.6 * f64::from(cell.x)).abs();
            let (rim, face) = (toy::YELLOW.towards(toy::ORANGE, 0.7), toy::YELLOW);
            for (across, up, colour) in
                [(0.5, 0.34, rim), (0.3, 0.56, rim), (0.32, 0.34, face), (0.16, 0.44, face)]
            {
                stage.foreground_rect(centre, size * dvec2(across * width, up), 0.0, colour, 1.0);
            }
        }
        TileKind::Air | TileKind::Start => {}
    }
}

/// Rectangles given as [x, y, width, height] about their centres, in a box from −1 to 1 that faces right. A negative
/// `half.x` mirrors it.
fn figure(stage: &mut Stage, centre: DVec2, half: DVec2, parts: &[([f64; 4], Rgb)]) {
    for &([x, y, width, height], colour) in parts {
        stage.foreground_rect(
            centre + half * dvec2(x, y),
            half.abs() * dvec2(width, height),
            0.0,
            colour,
            1.0,
        );
    }
}

/// One frame of the player's sprite.
#[derive(Clone, Copy)]
pub struct RobotPose {
    /// How far forward the near leg is.
    pub swing: f64,
    /// How far the near leg and the arm are raised.
    pub lift: f64,
    pub has_eyes_shut: bool,
}

pub fn player(stage: &mut Stage, body: &Actor, pose: RobotPose) {
    robot(stage, body.centre_at(stage.view.blend), body.shape.half_size * dvec2(body.facing, 1.0), pose);
}

/// A small robot with a stud for a hat.
pub fn robot(stage: &mut Stage, centre: DVec2, half: DVec2, pose: RobotPose) {
    let (RobotPose { swing, lift, .. }, dark) = (pose, |colour: Rgb| colour.towards(toy::BLACK, 0.3));
    let eye = if pose.has_eyes_shut { 0.06 } else { 0.24 };
    figure(
        stage,
        centre,
        half,
        &[
            ([-0.6 * swing, -0.72, 0.62, 0.56], dark(toy::GREY)),
            ([0.6 * swing, -0.72 + 0.5 * lift, 0.62, 0.56], toy::GREY),
            ([0.0, -0.22, 1.6, 0.66], toy::TEAL),
            ([-0.6 * swing, -0.2 + lift, 0.5, 0.42], toy::WHITE),
            ([0.0, 0.98, 0.9, 0.24], dark(toy::YELLOW)),
            ([0.0, 0.5, 2.0, 0.8], toy::YELLOW),
            ([0.28, 0.5, 1.3, 0.46], toy::BLACK),
            ([0.02, 0.5, 0.26, eye], toy::WHITE),
            ([0.58, 0.5, 0.26, eye], toy::WHITE),
        ],
    );
}

pub fn monster(stage: &mut Stage, body: &Actor) {
    let (waddle, dark) = (0.12 * sin(body.shape.centre.x / 3.0), MONSTER.towards(toy::BLACK, 0.45));
    figure(
        stage,
        body.centre_at(stage.view.blend),
        body.shape.half_size * dvec2(body.facing, 1.0),
        &[
            ([-0.55 + waddle, -0.8, 0.7, 0.4], dark),
            ([0.55 - waddle, -0.8, 0.7, 0.4], dark),
            ([-0.5, 0.92, 0.55, 0.3], dark),
            ([0.5, 0.92, 0.55, 0.3], dark),
            ([0.0, 0.05, 2.0, 1.5], MONSTER),
            ([-0.25, 0.3, 0.55, 0.55], toy::WHITE),
            ([0.55, 0.3, 0.55, 0.55], toy::WHITE),
            ([-0.12, 0.22, 0.28, 0.34], toy::BLACK),
            ([0.68, 0.22, 0.28, 0.34], toy::BLACK),
            ([0.2, -0.35, 1.1, 0.2], toy::BLACK),
        ],
    );
}

/// A chequered flag whose pole stands at `foot`.
pub fn flag(stage: &mut Stage, foot: DVec2, cell: f64) {
    stage.bevelled_rect(foot - dvec2(0.08, 0.0) * cell, foot + dvec2(0.08, 4.5) * cell, 1.0, toy::GREY);
    stage.disc(foot + dvec2(0.0, 4.6) * cell, 0.2 * cell, toy::YELLOW);
    for (column, row) in (0..5).flat_map(|column| (0..3).map(move |row| (column, row))) {
        let wave = 0.03 * f64::from(column) * sin(5.0 * stage.now - f64::from(column));
        let min = foot + dvec2(-0.42 - 0.34 * f64::from(column), 3.3 + 0.34 * f64::from(row) + wave) * cell;
        stage.flat_rect(min, min + 0.345 * cell, if (column + row) % 2 == 0 { toy::RED } else { toy::WHITE });
    }
}
