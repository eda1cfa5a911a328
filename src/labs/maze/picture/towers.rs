//! A tower on a wall in each district, to steer by from afar.

use std::f64::consts::FRAC_PI_2;

use glam::{DQuat, DVec3, IVec2, dvec3};

use super::{
    districts::District,
    frame::{MazeFrame, WALL_HEIGHT, above},
};
use crate::{
    draw::Solid,
    formula::math::sin,
    geometry::cells_between,
    labs::maze::{constants::MazeViewpoint, map::centre},
    schema::{Rgb, toy},
};

impl MazeFrame<'_> {
    /// Those of the districts around the player's.
    pub(super) fn towers(&self) -> Vec<Solid> {
        const REACH: i32 = 2;
        let map = &self.maze.map;
        // From above, a tall one would hide the corridors behind it.
        let scale = match self.viewpoint {
            MazeViewpoint::FirstPerson => 1.0,
            MazeViewpoint::Overview => 0.4,
            MazeViewpoint::Map => return Vec::new(),
        };
        let (District(here), District(last)) =
            (District::of(map, self.maze.cell()), District::of(map, map.walls.size()));
        let tower = |district: District| {
            let middle = district.middle(map);
            let walls =
                cells_between(middle - 1, middle + 1).filter(|&cell| map.walls.get(cell) == Some(true));
            let foot = above(centre(walls.min_by_key(|&cell| cell.distance_squared(middle))?), WALL_HEIGHT);
            let place = move |part: Solid| Solid {
                centre: foot.as_vec3() + part.centre * scale,
                size: part.size * scale,
                ..part
            };
            Some(parts(district, self.time).into_iter().map(place))
        };
        let near = cells_between((here - REACH).max(IVec2::ZERO), (here + REACH).min(last));
        near.map(District).filter_map(tower).flatten().collect()
    }
}

/// About the middle of its foot.
fn parts(district: District, time: f64) -> Vec<Solid> {
    let (colour, mut parts, mut height) = (district.colour(), Vec::new(), 0.0);
    let mut storey = |width: f64, rise: f64, colour: Rgb, glow: f64| {
        height += rise;
        parts.push(
            Solid::new(DVec3::Y * (height - rise / 2.0), dvec3(width, rise, width), colour)
                .bevelled(0.05)
                .glowing(glow),
        );
        height
    };
    let piece = |centre: DVec3, size: DVec3, colour: Rgb| Solid::new(centre, size, colour).glowing(0.6);
    let crown: Vec<Solid> = match district.style() {
        // A windmill.
        0 => {
            (0..4).for_each(|level| _ = storey(1.0 - 0.06 * f64::from(level), 0.8, colour, 0.4));
            let hub = DVec3::Y * (storey(1.0, 0.5, toy::BROWN, 0.4) - 0.25);
            let facing = DQuat::from_rotation_y(0.8);
            let sail = |quarter: i32| {
                let turn = facing * DQuat::from_rotation_z(0.7 * time + f64::from(quarter) * FRAC_PI_2);
                piece(hub + turn * dvec3(0.9, 0.12, 0.8), dvec3(1.6, 0.4, 0.06), toy::WHITE).turned(turn)
            };
            (0..4).map(sail).collect()
        }
        // A keep, with battlements and a flag.
        1 => {
            (0..4).for_each(|_| _ = storey(0.9, 0.75, colour, 0.4));
            let top = storey(1.4, 0.5, colour, 0.5);
            let merlon = |(x, z)| piece(dvec3(x, top + 0.18, z), DVec3::splat(0.36), colour);
            let wind = DQuat::from_rotation_y(0.8 + 0.25 * sin(2.0 * time));
            let flag =
                piece(wind * dvec3(0.45, top + 1.15, 0.0), dvec3(0.9, 0.5, 0.05), toy::RED).turned(wind);
            let pole = piece(DVec3::Y * (top + 0.7), dvec3(0.08, 1.4, 0.08), toy::WHITE);
            [(-0.52, -0.52), (-0.52, 0.52), (0.52, -0.52), (0.52, 0.52)]
                .map(merlon)
                .into_iter()
                .chain([flag, pole])
                .collect()
        }
        // A pagoda.
        2 => {
            for level in (0..4).map(f64::from) {
                storey(0.8 - 0.12 * level, 0.8, toy::WHITE, 0.4);
                storey(1.4 - 0.2 * level, 0.22, toy::PURPLE, 0.6);
            }
            storey(0.1, 0.7, toy::PINK, 1.0);
            Vec::new()
        }
        // A lighthouse.
        _ => {
            (0..6).for_each(|level| _ = storey(0.85, 0.55, [toy::BLUE, toy::WHITE][level % 2], 0.5));
            storey(1.2, 0.12, toy::BLUE, 0.4);
            storey(0.6, 0.55, Rgb::hex(0xfff6c4), 1.0);
            storey(0.9, 0.2, toy::BLUE, 0.4);
            Vec::new()
        }
    };
    parts.extend(crown);
    parts
}
