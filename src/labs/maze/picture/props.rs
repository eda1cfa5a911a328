//! What stands between the walls: the animals, the player, and the boxes of everything else.

use glam::{DQuat, DVec2, DVec3, IVec2, dvec3};

use super::{
    frame::{MazeFrame, above},
    gems::GEM,
};
use crate::{
    draw::{Batch, Mesh, Solid},
    formula::math::{mix, sin},
    labs::maze::{
        animals::Animal,
        constants::MazeViewpoint,
        map::{centre, heading_of},
    },
    schema::{Rgb, toy},
};

pub const PLAYER: Rgb = Rgb::hex(0xff6652);
pub const ANIMAL: Rgb = toy::PINK;

/// Places boxes as seen by something that stands at a point and faces −z.
pub fn facing(ground: DVec2, heading: f64, glow: f64) -> impl Fn(DVec3, DVec3, Rgb) -> Solid {
    let turn = DQuat::from_rotation_y(-heading.to_radians());
    move |base, size, colour| {
        let centre = above(ground, size.y / 2.0) + turn * base;
        Solid::new(centre, size, colour).turned(turn).bevelled(0.12 * size.min_element()).glowing(glow)
    }
}

impl MazeFrame<'_> {
    pub(super) fn props(&self) -> Batch {
        let mut props = [self.gate(), self.towers(), self.fireworks()].concat();
        props.extend(self.maze.gems.iter().map(|&gem| self.pad(gem, 0.55, GEM)));
        if self.viewpoint == MazeViewpoint::FirstPerson {
            props.extend(self.mosaics());
        }
        self.maze.herd.animals.iter().for_each(|animal| props.extend(self.animal(animal)));
        if self.viewpoint != MazeViewpoint::FirstPerson {
            props.push(facing(self.pose.position, self.pose.yaw, 0.5)(
                DVec3::ZERO,
                dvec3(0.3, 0.55, 0.3),
                PLAYER,
            ));
        } else if self.view.shows("hint") {
            const FURTHEST: usize = 60;
            let crumb =
                |cell| facing(centre(cell), 45.0, 1.0)(DVec3::ZERO, dvec3(0.12, 0.04, 0.12), toy::ORANGE);
            props.extend(self.maze.map.route(self.maze.cell(), &self.maze.gems).take(FURTHEST).map(crumb));
        }
        Batch::solids(Mesh::cube(), props)
    }

    pub(super) fn pad(&self, cell: IVec2, width: f64, colour: Rgb) -> Solid {
        let colour = self.floor_colours()[0].towards(colour, 0.6);
        facing(centre(cell), 0.0, 0.0)(DVec3::ZERO, dvec3(width, 0.03, width), colour)
    }

    pub(super) fn place_of(&self, animal: &Animal) -> DVec2 {
        mix(animal.previous, animal.position(), self.view.blend)
    }

    fn animal(&self, animal: &Animal) -> Vec<Solid> {
        let place = self.place_of(animal);
        let part = facing(place, heading_of(animal.side.as_dvec2()), 0.35);
        let mut parts = vec![
            part(dvec3(0.0, 0.12, 0.04), dvec3(0.26, 0.2, 0.34), ANIMAL),
            part(dvec3(0.0, 0.26, -0.13), dvec3(0.3, 0.22, 0.2), ANIMAL),
            part(dvec3(0.0, 0.28, -0.24), dvec3(0.1, 0.07, 0.04), toy::WHITE),
        ];
        let stride = 0.04 * sin(14.0 * place.element_sum());
        for side in [-1.0, 1.0] {
            parts.extend([
                part(dvec3(0.1 * side, 0.48, -0.1), dvec3(0.07, 0.1, 0.05), ANIMAL),
                part(dvec3(0.08 * side, 0.37, -0.23), dvec3(0.05, 0.06, 0.02), toy::BLACK),
                part(dvec3(0.09 * side, 0.0, -0.07 + stride * side), dvec3(0.07, 0.13, 0.07), toy::WHITE),
                part(dvec3(0.09 * side, 0.0, 0.15 - stride * side), dvec3(0.07, 0.13, 0.07), toy::WHITE),
            ]);
        }
        parts
    }
}
