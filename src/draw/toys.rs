//! The toy bricks and balls that every lab builds its scene from.

use std::sync::Arc;

use glam::{DQuat, DVec2, DVec3, dvec2};

use super::{Batch, Camera, Mesh, Solid, View};
use crate::schema::Rgb;

/// Collects bricks and balls that stand in the plane z = 0, and leaves out detail too small to see.
pub struct Toys {
    /// The distance between studs, in the lab's units.
    pitch: f64,
    points_per_unit: f64,
    straight_on: bool,
    pub boxes: Vec<Solid>,
    studs: Vec<Solid>,
    balls: Vec<Solid>,
    rough_balls: Vec<Solid>,
    others: Vec<(Arc<Mesh>, Vec<Solid>)>,
}

impl Toys {
    /// Below this many points between studs, they are only noise.
    const SMALLEST_PITCH: f64 = 4.0;
    const SMALLEST_SMOOTH_RADIUS: f64 = 12.0;

    pub fn new(pitch: f64, camera: &Camera, view: &View) -> Self {
        Self {
            pitch,
            points_per_unit: camera.points_per_unit(view),
            straight_on: camera.is_orthographic(),
            boxes: Vec::new(),
            studs: Vec::new(),
            balls: Vec::new(),
            rough_balls: Vec::new(),
            others: Vec::new(),
        }
    }

    /// How deep a brick is: two studs, like the toy.
    pub fn depth(&self) -> f64 {
        2.0 * self.pitch
    }

    /// A brick with no studs.
    pub fn block(&mut self, centre: DVec2, size: DVec2, angle: f64, colour: Rgb) {
        let bevel = (0.13 * self.pitch).min(0.25 * size.min_element());
        let block = Solid::new(centre.extend(0.0), size.extend(self.depth()), colour).bevelled(bevel);
        self.boxes.push(if angle == 0.0 { block } else { block.turned(DQuat::from_rotation_z(angle)) });
    }

    /// A brick with as many studs as fit on it.
    pub fn brick(&mut self, centre: DVec2, size: DVec2, angle: f64, colour: Rgb) {
        self.block(centre, size, angle, colour);
        if self.pitch * self.points_per_unit < Self::SMALLEST_PITCH {
            return;
        }
        let count = (size.x / self.pitch + 0.01).floor();
        let stud_size = DVec3::new(0.6, 0.18, 0.6) * self.pitch;
        let (direction, turn) = (DVec2::from_angle(angle), DQuat::from_rotation_z(angle));
        let rows: &[f64] = if self.straight_on { &[0.0] } else { &[-0.5, 0.5] };
        for stud in 0..count as u32 {
            let offset =
                dvec2((f64::from(stud) - (count - 1.0) / 2.0) * self.pitch, (size.y + stud_size.y) / 2.0);
            let at = centre + direction.rotate(offset);
            self.studs.extend(
                rows.iter().map(|z| Solid::new(at.extend(z * self.pitch), stud_size, colour).turned(turn)),
            );
        }
    }

    pub fn ball(&mut self, centre: DVec2, radius: f64, colour: Rgb) {
        let smooth = radius * self.points_per_unit >= Self::SMALLEST_SMOOTH_RADIUS;
        let balls = if smooth { &mut self.balls } else { &mut self.rough_balls };
        balls.push(Solid::new(centre.extend(0.0), DVec3::splat(2.0 * radius), colour));
    }

    /// A solid of any other shared mesh.
    pub fn add(&mut self, mesh: Arc<Mesh>, solid: Solid) {
        match self.others.iter_mut().find(|(known, _)| Arc::ptr_eq(known, &mesh)) {
            Some((_, solids)) => solids.push(solid),
            None => self.others.push((mesh, vec![solid])),
        }
    }

    /// One draw call for each shape in use. Backdrops get one of their own, with a cheaper shader, and what
    /// is behind goes first so that soft edges blend with it.
    pub fn into_batches(self) -> Vec<Batch> {
        let box_mesh = if self.straight_on { Mesh::cube_front() } else { Mesh::cube() };
        let (backdrops, boxes) = self.boxes.into_iter().partition(|it| it.is_unlit() && it.opacity >= 1.0);
        [
            (box_mesh.clone(), backdrops),
            (Mesh::stud(), self.studs),
            (box_mesh, boxes),
            (Mesh::ball(), self.balls),
            (Mesh::rough_ball(), self.rough_balls),
        ]
        .into_iter()
        .chain(self.others)
        .filter(|(_, solids)| !solids.is_empty())
        .map(|(mesh, solids)| Batch::solids(mesh, solids))
        .collect()
    }
}
