//! The gate, the light that leads to it once it is open, and the fireworks of a win.

use std::f64::consts::TAU;

use glam::{DQuat, DVec2, DVec3, IVec2, dvec3};

use super::{
    frame::{MazeFrame, above},
    props::facing,
};
use crate::{
    draw::Solid,
    formula::math::smoothstep,
    lab::{Random, Stream},
    labs::maze::{
        constants::MazeViewpoint,
        map::{centre, heading_of},
        walls::SIDES,
    },
    schema::{Rgb, toy},
};

pub const GATE_LIT: Rgb = Rgb::hex(0xffbe32);
const GATE_DARK: Rgb = Rgb::hex(0xd9a03c);
pub const DAYLIGHT: Rgb = Rgb::hex(0xfff6c4);
/// From the middle of the cell to the bars. It keeps them out of reach where there is a wall behind.
const SET_BACK: f64 = 0.4;

impl MazeFrame<'_> {
    /// The open side that it faces. If it can, it has its back to a wall.
    fn gate_front(&self) -> IVec2 {
        let map = &self.maze.map;
        let is_wall = |side: IVec2| map.walls.is_wall(map.gate + side);
        SIDES.into_iter().min_by_key(|&side| (is_wall(side), !is_wall(-side))).unwrap_or(IVec2::Y)
    }

    /// Where the bars show a gem for each that is missing, up to a row full.
    pub(super) fn gate_locks(&self) -> impl Iterator<Item = DVec3> {
        let (front, count) = (self.gate_front().as_dvec2(), self.maze.gems.len().min(5));
        let middle = centre(self.maze.map.gate) - front * (SET_BACK - 0.07);
        (0..count).map(move |index| {
            above(middle + front.perp() * 0.115 * (index as f64 - (count - 1) as f64 / 2.0), 0.55)
        })
    }

    /// An arch between two turrets. After the last gem it lights up, and its bars rise as the player comes near.
    pub(super) fn gate(&self) -> Vec<Solid> {
        let (map, is_open, front) = (&self.maze.map, self.maze.gems.is_empty(), self.gate_front());
        let (colour, glow) = if is_open { (GATE_LIT, 0.7) } else { (GATE_DARK, 0.3) };
        let (ground, heading) =
            (centre(map.gate) - front.as_dvec2() * SET_BACK, heading_of(front.as_dvec2()));
        let (part, light) = (facing(ground, heading, glow), facing(ground, heading, 1.0));
        let mut parts = vec![
            self.pad(map.gate, 0.72, colour),
            part(DVec3::Y * 1.0, dvec3(0.98, 0.26, 0.2), colour),
            part(DVec3::Y * 1.26, dvec3(0.2, 0.14, 0.2), colour),
        ];
        for side in [-1.0, 1.0] {
            parts.extend((0..4).map(|course| {
                part(dvec3(0.4 * side, 0.25 * f64::from(course), 0.0), dvec3(0.18, 0.25, 0.18), colour)
            }));
            parts.extend([
                part(dvec3(0.27 * side, 0.84, 0.0), dvec3(0.08, 0.16, 0.16), colour),
                part(dvec3(0.18 * side, 0.93, 0.0), dvec3(0.1, 0.07, 0.16), colour),
                part(dvec3(0.39 * side, 1.26, 0.0), dvec3(0.2, 0.28, 0.2), colour),
            ]);
        }
        if map.walls.is_wall(map.gate - front) {
            parts.push(light(
                DVec3::Z * 0.08,
                dvec3(0.66, 1.0, 0.02),
                if is_open { DAYLIGHT } else { Rgb::hex(0x11141c) },
            ));
        }
        let distance = self.pose.position.distance(centre(map.gate));
        let raised = if is_open { 0.95 * smoothstep(3.0, 0.8, distance) } else { 0.0 };
        parts.extend((-2..=2).map(|bar| {
            part(dvec3(0.115 * f64::from(bar), raised, 0.0), dvec3(0.03, 1.0 - raised, 0.03), toy::GREY)
        }));
        parts.extend(
            [0.25, 0.75]
                .into_iter()
                .filter(|low| low + raised < 1.0)
                .map(|low| part(DVec3::Y * (low + raised), dvec3(0.62, 0.03, 0.04), toy::GREY)),
        );
        if is_open && self.viewpoint == MazeViewpoint::FirstPerson {
            parts.push(light(DVec3::Y * 1.4, dvec3(0.14, 30.0, 0.14), GATE_LIT.towards(DAYLIGHT, 0.5)));
        }
        parts
    }

    /// Three bursts of bricks above the gate. Each follows its parabola from the time alone.
    pub(super) fn fireworks(&self) -> Vec<Solid> {
        const LIFE: f64 = 1.7;
        const PULL: f64 = 4.0;
        let Some(since_win) = self.since_win else { return Vec::new() };
        let (mut random, source) =
            (Random::new(0, Stream::Decoration), above(centre(self.maze.map.gate), 1.2));
        let brick = |index: usize| {
            let velocity = above(
                DVec2::from_angle(random.between(0.0, TAU)) * random.between(0.3, 2.2),
                random.between(2.0, 4.0),
            );
            let (age, spin) = (since_win - 0.5 * (index % 3) as f64, random.between(-9.0, 9.0));
            (0.0..LIFE).contains(&age).then(|| {
                let place = source + velocity * age - DVec3::Y * 0.5 * PULL * age * age;
                let size = dvec3(0.16, 0.06, 0.08) * smoothstep(LIFE, 0.6 * LIFE, age);
                let turn = DQuat::from_axis_angle(velocity.normalize(), spin * age);
                Solid::new(place, size, toy::RAINBOW[index % toy::RAINBOW.len()]).turned(turn).glowing(0.7)
            })
        };
        (0..150).filter_map(brick).collect()
    }
}
