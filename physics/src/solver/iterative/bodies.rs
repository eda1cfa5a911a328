//! The solver's copy of the bodies, and the way to it from the world and back.

use std::{f64::consts::TAU, ops::Range};

use glam::{DVec2, DVec3};

use super::{
    body_table::{BodyDef, BodyTable},
    state::{AxesRow, BoxRow, MotionRow, PoseRow},
    sub_step::SubStep,
    tiles::{SIDES, TILE, slot_of_side},
};
use crate::{
    Arena, Body, BodyType, StepSettings,
    collision::box_manifold::TOUCH,
    simd::{Lanes, ROWS_IN_LANES, Rows, Vector, vector},
};

/// The half length of a side.
pub const ENDLESS: f32 = 1e12;
/// As a step begins, so that an offset keeps the digits of a slow drift.
const FARTHEST_FROM_ANCHOR: f32 = 0.01;
/// However hard a body is pressed, it ends a step no deeper in a side than this.
const DEEPEST_IN_SIDE: f64 = 0.005;

/// The memory behind [`SolverBodies`].
#[derive(Clone, Default)]
pub struct BodyStore {
    arrays: [Vec<Lanes>; 8],
    pub table: BodyTable,
}

/// The rows of one tile, or of all.
pub struct SolverBodies<'a> {
    pub motion: Rows<'a, MotionRow<f32>>,
    pub pose: Rows<'a, PoseRow<f32>>,
    pub boxes: Rows<'a, BoxRow<f32>>,
    /// Between kicks, the change of velocity that the stored contact impulses make. During a kick, the velocity that
    /// the body would have without them.
    pub warm_start: Rows<'a, AxesRow<f32>>,
    /// What gravity and the like add in a kick.
    pub kick: Rows<'a, AxesRow<f32>>,
    /// Zero for a body that is not dynamic.
    pub mass: Rows<'a, AxesRow<f32>>,
    /// The range of poses in which the body stays inside its fat AABB.
    pub least_pose: Rows<'a, PoseRow<f32>>,
    pub most_pose: Rows<'a, PoseRow<f32>>,
    pub table: &'a BodyTable,
    /// In a tile, those that have been in use.
    pub slots: Range<u32>,
}

impl BodyStore {
    pub fn new(table: BodyTable, bodies: &[Body], settings: &StepSettings) -> Self {
        let arrays = std::array::from_fn(|_| vec![Lanes::default(); table.capacity() / ROWS_IN_LANES]);
        let mut store = Self { arrays, table };
        for mut tile in store.tiles() {
            for side in SIDES {
                let (normal, offset) = settings.arena.plane(side);
                let half_size = if normal.x == 0.0 { vector(ENDLESS, 0.0) } else { vector(0.0, ENDLESS) };
                let slot = slot_of_side(side, tile.slots.start);
                tile.boxes.set(slot, BoxRow { anchor: (normal * offset).into(), half_size });
                tile.clear(slot, tile.offset_of(slot, normal * offset));
            }
        }
        let mut all = store.all();
        all.table.slot_of_body.iter().for_each(|&slot| all.define(slot, bodies));
        store
    }

    pub fn all(&mut self) -> SolverBodies<'_> {
        SolverBodies::new(self.arrays.each_mut().map(|it| &mut it[..]), &self.table, 0..0)
    }

    pub fn tiles(&mut self) -> impl Iterator<Item = SolverBodies<'_>> {
        let (mut parts, table) =
            (self.arrays.each_mut().map(|it| it.chunks_mut(TILE / ROWS_IN_LANES)), &self.table);
        (0..).step_by(TILE).zip(&table.filled).map(move |(first, &filled)| {
            let arrays = parts.each_mut().map(|part| part.next().expect("every tile has rows"));
            SolverBodies::new(arrays, table, first..first + filled as u32)
        })
    }

    pub fn bytes(&self) -> usize {
        self.arrays.iter().map(|array| size_of_val(&array[..])).sum::<usize>() + self.table.bytes()
    }
}

impl<'a> SolverBodies<'a> {
    fn new(arrays: [&'a mut [Lanes]; 8], table: &'a BodyTable, slots: Range<u32>) -> Self {
        let [motion, pose, boxes, warm_start, kick, mass, least_pose, most_pose] = arrays;
        Self {
            motion: Rows::new(motion),
            pose: Rows::new(pose),
            boxes: Rows::new(boxes),
            warm_start: Rows::new(warm_start),
            kick: Rows::new(kick),
            mass: Rows::new(mass),
            least_pose: Rows::new(least_pose),
            most_pose: Rows::new(most_pose),
            table,
            slots,
        }
    }

    /// Leaves a slot with nothing that moves.
    pub fn clear(&mut self, slot: u32, offset: Vector<f32>) {
        self.motion.set(slot, MotionRow::default());
        for rows in [&mut self.warm_start, &mut self.kick, &mut self.mass] {
            rows.set(slot, AxesRow::default());
        }
        for rows in [&mut self.pose, &mut self.least_pose, &mut self.most_pose] {
            rows.set(slot, PoseRow { offset, ..PoseRow::default() });
        }
    }

    /// Takes what the table says of a slot's body. The rest comes with [`Self::read`].
    pub fn define(&mut self, slot: u32, bodies: &[Body]) {
        let (body, def) = (&bodies[self.table.body_in(slot)], self.table.def(slot).expect("it has a body"));
        let BodyDef { half_size, radius, mass, .. } = *def;
        self.motion.update(slot, |row| row.corner = half_size.dot(half_size).sqrt());
        self.pose.update(slot, |row| row.radius = radius);
        self.boxes.update(slot, |row| row.half_size = half_size);
        let mass = AxesRow::new(vector(mass, mass), body.moment_of_inertia() as f32);
        self.mass.set(slot, if self.table.is_dynamic(slot) { mass } else { AxesRow::default() });
        self.forget_fat_aabb(slot);
    }

    /// Takes a tile's positions and velocities, and lists the bodies that are not as the last step left them. False if
    /// a body is not the one in the table, or fails `check`.
    pub fn read(
        &mut self,
        bodies: &[Body],
        settings: &StepSettings,
        check: impl Fn(&Body) -> bool,
        disturbed: &mut Vec<u32>,
    ) -> bool {
        let sub_step = SubStep::new(settings);
        let fall = vector(0.0, -0.5 * sub_step.gravity * sub_step.h);
        for slot in self.slots.clone() {
            let Some(def) = self.table.def(slot) else { continue };
            let body = &bodies[self.table.body_in(slot)];
            if *def != BodyDef::of(body, settings.rotation) || !check(body) {
                return false;
            }
            let (old_motion, old_pose, velocity) =
                (self.motion.get(slot), self.pose.get(slot), body.starting_velocity(settings));
            let motion =
                MotionRow { velocity: velocity.truncate().into(), spin: velocity.z as f32, ..old_motion };
            let angle = wrapped(body.angle);
            let mut pose = PoseRow { offset: self.offset_of(slot, body.position), angle, ..old_pose };
            let jump =
                (pose.offset - old_pose.offset).taxicab() + (angle - old_pose.angle).abs() * motion.corner;
            if jump > TOUCH || (motion.velocity, motion.spin) != (old_motion.velocity, old_motion.spin) {
                disturbed.push(slot);
            }
            if pose.offset.taxicab() > FARTHEST_FROM_ANCHOR {
                self.move_anchor(slot, body.position.into());
                pose.offset = self.offset_of(slot, body.position);
            }
            self.motion.set(slot, motion);
            self.pose.set(slot, pose);
            self.kick.set(slot, AxesRow::new(fall * f32::from(def.body_type == BodyType::Dynamic), 0.0));
        }
        true
    }

    #[inline]
    fn offset_of(&self, slot: u32, position: DVec2) -> Vector<f32> {
        (position - DVec2::from(self.boxes.get(slot).anchor)).into()
    }

    #[inline]
    fn move_anchor(&mut self, slot: u32, anchor: Vector<f32>) {
        let shift = anchor - self.boxes.get(slot).anchor;
        self.boxes.update(slot, |row| row.anchor = anchor);
        self.least_pose.update(slot, |row| row.offset = row.offset - shift);
        self.most_pose.update(slot, |row| row.offset = row.offset - shift);
    }

    /// Gives back what has changed since [`Self::read`], to the bodies of these slots.
    pub fn write(&self, slots: &[u32], bodies: &mut [Body], settings: &StepSettings) {
        for (&slot, body) in slots.iter().zip(bodies) {
            if body.body_type == BodyType::Static {
                continue;
            }
            let MotionRow { velocity, spin, .. } = self.motion.get(slot);
            body.position += DVec2::from(self.pose.get(slot).offset - self.offset_of(slot, body.position));
            if settings.rotation {
                body.angle += self.turn_since(slot, body.angle);
            }
            if body.body_type == BodyType::Dynamic {
                (body.velocity, body.spin) = (velocity.into(), spin.into());
                clamp_to_arena(body, &settings.arena);
            }
        }
    }

    /// During a kick: a change of velocity that does not come from contacts, and so stays out of their warm start.
    #[inline(always)]
    pub fn add_velocity(&mut self, slot: u32, change: DVec3) {
        let (linear, angular) = (Vector::from(change.truncate()), change.z as f32);
        self.motion
            .update(slot, |row| (row.velocity, row.spin) = (row.velocity + linear, row.spin + angular));
        self.warm_start
            .update(slot, |row| (row.linear, row.angular) = (row.linear + linear, row.angular + angular));
    }

    /// How far a body has turned since it was read with this angle.
    #[inline]
    pub fn turn_since(&self, slot: u32, angle: f64) -> f64 {
        f64::from(self.pose.get(slot).angle - wrapped(angle))
    }

    #[inline]
    pub fn position(&self, slot: u32) -> DVec2 {
        DVec2::from(self.boxes.get(slot).anchor) + DVec2::from(self.pose.get(slot).offset)
    }

    /// With the spin.
    #[inline]
    pub fn velocity(&self, slot: u32) -> DVec3 {
        let MotionRow { velocity, spin, .. } = self.motion.get(slot);
        DVec2::from(velocity).extend(spin.into())
    }

    /// Changes a body's velocity as of `time` into the sub-step, by moving its start so that the new path
    /// meets the old one then.
    #[inline]
    pub fn apply_impact(&mut self, slot: u32, time: f32, change: Vector<f32>, spin_change: f32) {
        self.pose.update(slot, |row| {
            (row.offset, row.angle) = (row.offset - change * time, row.angle - spin_change * time)
        });
        self.motion
            .update(slot, |row| (row.velocity, row.spin) = (row.velocity + change, row.spin + spin_change));
    }
}

/// The angle less whole turns, so that an f32 holds it well.
#[inline]
fn wrapped(angle: f64) -> f32 {
    (angle - f64::from((angle * (1.0 / TAU)) as i32) * TAU) as f32
}

fn clamp_to_arena(body: &mut Body, arena: &Arena) {
    // Most bodies are clear of the sides however they are turned, which needs no trigonometry to see.
    let any_extents = DVec2::splat(body.shape.half_size().element_sum());
    if body.position.cmpge(any_extents).all() && (body.position + any_extents).cmple(arena.size).all() {
        return;
    }
    let shift = arena.shift_inside(body.aabb().grown(-DEEPEST_IN_SIDE));
    body.position += shift;
    body.velocity = DVec2::select((shift * body.velocity).cmplt(DVec2::ZERO), DVec2::ZERO, body.velocity);
}
