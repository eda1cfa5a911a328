//! The maze as boxes: everything is one unit cube, scaled.

use std::sync::Arc;

use glam::{DQuat, DVec2, DVec3, IVec2, dvec2, dvec3};

use super::{
    Maze, Pose,
    constants::{Constants, Viewpoint},
    formulas,
    map::{Map, centre},
};
use crate::kit::{
    Batch, Camera, DT, Drawing, Fog, FogCurve, Lighting, Mesh, Probe, Rgb, Solid, View, math::mix, seconds,
};

const WALL_HEIGHT: f64 = 1.2;
const WALLS: [Rgb; 2] = [Rgb::hex(0xa6c2ff), Rgb::hex(0x86a4f2)];
const FLOOR: Rgb = Rgb::hex(0x1f2a44);
const TILE: Rgb = Rgb::hex(0x2c3b60);
const GEM: Rgb = Rgb::hex(0x5cf2b8);
const GATE_LIT: Rgb = Rgb::hex(0xffbe32);
const GATE_DARK: Rgb = Rgb::hex(0xa97f35);
const PLAYER: Rgb = Rgb::hex(0xff6652);
const NIGHT: DVec3 = dvec3(0.045, 0.08, 0.14);
/// The size that the fog and the far plane are given for.
const USUAL_SIZE: f64 = 15.0;

fn above(ground: DVec2, height: f64) -> DVec3 {
    dvec3(ground.x, height, ground.y)
}

/// A box that stands on a point.
fn standing(base: DVec3, size: DVec3, colour: Rgb) -> Solid {
    Solid::new(base + DVec3::Y * size.y / 2.0, size, colour)
}

pub fn draw(maze: &Maze, k: &Constants, view: &View, probe: Probe) -> Drawing {
    let pose = Pose {
        position: mix(maze.previous.position, maze.pose.position, view.blend),
        yaw: mix(maze.previous.yaw, maze.pose.yaw, view.blend),
    };
    let look = formulas::look(probe, pose.yaw);
    formulas::focal(probe, k);
    let size = maze.map.walls.size().as_dvec2();
    let (eye, target, scale) = match k.view {
        Viewpoint::FirstPerson => {
            (above(pose.position, k.eye_height), above(pose.position, k.eye_height) + look, 1.0)
        }
        Viewpoint::Overview => {
            let n = size.y.max(size.x * (1.3 / view.aspect()).min(1.0)) * (1.0 / view.aspect()).max(1.0);
            let middle = above(size / 2.0, 0.0);
            (middle + dvec3(0.0, 0.95 * n, 0.55 * n), middle, 2.5 * n / USUAL_SIZE)
        }
    };
    let camera =
        Camera::perspective(eye, target, k.fov.to_radians(), view.aspect(), k.near * scale, k.far * scale);

    let mut drawing =
        Drawing::new(camera, if view.theme.dark { Rgb::from_channels(NIGHT) } else { view.theme.sky });
    let to_light = dvec3(0.5, 1.0, 0.3).normalize();
    drawing.lighting = Lighting {
        ambient: k.ambient,
        sky: 0.0,
        diffuse: k.diffuse,
        specular: 0.0,
        to_light,
        ..Lighting::toy()
    };
    let (start, end) = (k.fog_start * scale, k.fog_end * scale);
    drawing.fog = Some(Fog { curve: FogCurve::Distance, start, end, strength: k.fog_strength });
    drawing.max_pixel_ratio = k.render_scale;

    let time = (seconds(maze.steps) - (1.0 - view.blend) * DT).max(0.0);
    let mut props = gate(&maze.map, maze.gems.is_empty());
    let gem_height = formulas::gem_height(probe, time);
    for &gem in maze.gems.iter() {
        let stone = Solid::new(above(centre(gem), gem_height), dvec3(0.23, 0.38, 0.23), GEM);
        props.extend([
            stone.turned(DQuat::from_rotation_y(time)).bevelled(0.03).glowing(0.45),
            pad(gem, 0.55, GEM),
        ]);
    }
    if k.view == Viewpoint::Overview {
        let marker = standing(above(pose.position, 0.0), dvec3(0.3, 0.55, 0.3), PLAYER);
        props.push(marker.turned(DQuat::from_rotation_y(-pose.yaw.to_radians())).glowing(0.5));
        pin_what_walls_hide(maze, pose, look, &mut drawing);
    }
    let scenery = maze.scenery.get_or_init(|| Arc::new(scenery(&maze.map))).clone();
    drawing.world = vec![Batch::solids(Mesh::cube(), props), Batch::solids(Mesh::cube(), scenery)];

    let (wall, normal) = wall_ahead(&maze.map, pose.position, dvec2(look.x, look.z));
    formulas::brightness(probe, k, above(normal, 0.0), to_light);
    formulas::fog(probe, k, above(wall, k.eye_height).distance(eye), scale);
    drawing
}

/// From above, the near walls hide the floor behind them.
fn pin_what_walls_hide(maze: &Maze, pose: Pose, look: DVec3, drawing: &mut Drawing) {
    let goals = maze.gems.iter().map(|&gem| (centre(gem), GEM)).chain([(centre(maze.map.gate), GATE_LIT)]);
    for (ground, colour) in goals.chain([(pose.position, PLAYER)]) {
        let top = above(ground, WALL_HEIGHT);
        drawing.line([above(ground, 0.55), top]).colour(colour).width(1.5);
        drawing.dot(top).colour(FLOOR).width(6.5);
        drawing.dot(top).colour(colour).width(5.0);
    }
    let top = above(pose.position, WALL_HEIGHT);
    drawing.arrow(top, top + look).colour(PLAYER);
}

fn pad(cell: IVec2, width: f64, colour: Rgb) -> Solid {
    standing(above(centre(cell), 0.0), dvec3(width, 0.03, width), FLOOR.towards(colour, 0.5)).bevelled(0.015)
}

/// It stands across the way that leads to it.
fn gate(map: &Map, lit: bool) -> Vec<Solid> {
    let (colour, glow) = if lit { (GATE_LIT, 0.7) } else { (GATE_DARK, 0.0) };
    let turn = DQuat::from_rotation_y(-map.heading_from(map.gate).to_radians());
    let part = |offset: DVec3, size: DVec3| {
        standing(above(centre(map.gate), 0.0) + turn * offset, size, colour)
            .turned(turn)
            .bevelled(0.02)
            .glowing(glow)
    };
    let post = dvec3(0.12, 1.1, 0.12);
    let lintel = part(DVec3::Y * post.y, dvec3(0.86, 0.14, 0.16));
    vec![part(DVec3::X * 0.31, post), part(DVec3::X * -0.31, post), lintel, pad(map.gate, 0.72, colour)]
}

/// Walls, with a ring of them around a map that has open edges, then tiles, then the floor.
fn scenery(map: &Map) -> Vec<Solid> {
    let size = map.walls.size();
    let (mut walls, mut tiles) = (Vec::new(), Vec::new());
    for cell in (-1..=size.y).flat_map(|z| (-1..=size.x).map(move |x| IVec2::new(x, z))) {
        let (base, shade) = (above(centre(cell), 0.0), ((cell.x + cell.y) & 1) as usize);
        let nearest_inside = cell.clamp(IVec2::ZERO, size - 1);
        if map.walls.get(cell).unwrap_or(!map.walls.is_wall(nearest_inside)) {
            walls.push(standing(base, dvec3(1.0, WALL_HEIGHT, 1.0), WALLS[shade]).bevelled(0.025));
        } else if cell == nearest_inside && shade == 0 {
            tiles.push(standing(base, dvec3(1.0, 0.008, 1.0), TILE));
        }
    }
    let floor = Solid::between(dvec3(0.0, -0.3, 0.0), above(size.as_dvec2(), 0.0), FLOOR);
    [walls, tiles, vec![floor]].concat()
}

/// Where a line of sight first meets a wall, and that face's normal. It goes from grid line to grid line.
fn wall_ahead(map: &Map, from: DVec2, direction: DVec2) -> (DVec2, DVec2) {
    let (mut cell, step) = (from.floor().as_ivec2(), direction.signum());
    loop {
        let distances =
            (cell.as_dvec2() + step.max(DVec2::ZERO) - from).abs() / direction.abs().max(DVec2::splat(1e-12));
        let crossing = if distances.x < distances.y { step.with_y(0.0) } else { step.with_x(0.0) };
        cell += crossing.as_ivec2();
        if map.walls.is_wall(cell) {
            return (from + direction * distances.min_element(), -crossing);
        }
    }
}
