//! The solver's copy of the bodies. A slot is a body's index in these arrays.
//!
//! A position is an f32 offset from an f64 anchor near the body, so precision is the same everywhere.

use std::f64::consts::TAU;

use glam::{DVec2, DVec3};

use super::{
    jacobian::InverseMass,
    state::{BoxRow, ImpactRow, MotionRow},
    tiles::{FIRST_BODY, SIDES, TILE, in_strips},
};
use crate::{
    Arena, Body, BodyId, BodyType, Material, Shape, StepSettings,
    simd::{LANES, Lanes, Rows, Vector, prefetch, vector},
    trace::Party,
};

/// The half length of a side.
const ENDLESS: f32 = 1e12;
/// However hard a body is pressed, it ends a step no deeper in a side than this.
const DEEPEST_IN_SIDE: f64 = 0.005;
/// Bodies are read and written in runs of this many, while the next run is prefetched.
const RUN: usize = 32;

/// What is assumed to stay the same about a body. When it does not, the pairs are made anew.
/// Every step reads it, so it has only the digits that the solver uses.
#[derive(Clone, Copy, PartialEq)]
pub struct BodyDef {
    pub id: BodyId,
    /// A ball has only a radius, and a brick none.
    pub half_size: Vector<f32>,
    pub radius: f32,
    pub body_type: BodyType,
    mass: f32,
    /// Its own restitution, friction and static friction; negative where it has none.
    material: [f32; 3],
    /// Whether its contacts may assume that it lies square to the axes.
    upright: bool,
}

impl BodyDef {
    #[inline]
    fn of(body: &Body, rotation: bool) -> Self {
        let Body { id, body_type, .. } = *body;
        let (half_size, radius) = match body.shape {
            Shape::Ball { radius, .. } => (Vector::default(), radius as f32),
            Shape::Brick { half_size } => (half_size.into(), 0.0),
            other => (other.half_size().into(), 0.0),
        };
        let Material { restitution, friction, static_friction } = body.material;
        let material = [restitution, friction, static_friction].map(|own| own.map_or(-1.0, |it| it as f32));
        let upright = !rotation && (body.angle == 0.0 || radius > 0.0);
        Self { id, half_size, radius, body_type, mass: body.mass as f32, material, upright }
    }

    pub fn material(&self) -> Material {
        let [restitution, friction, static_friction] =
            self.material.map(|own| (own >= 0.0).then_some(own.into()));
        Material { restitution, friction, static_friction }
    }
}

/// What contacts need of a body, beside its rows.
#[derive(Clone, Copy, Default)]
pub struct SlotInfo {
    pub anchor: DVec2,
    pub inverse_mass: f32,
    pub inverse_inertia: f32,
    pub upright: bool,
    /// Whether it has a restitution or a friction of its own, which most have not.
    pub has_material: bool,
    /// Whether it is a wedge or an arc.
    other_shape: bool,
}

/// Sixteen neighbouring slots.
#[derive(Clone, Default)]
pub struct BodyBlock {
    /// Zero for a body that is not dynamic.
    pub mass: Lanes,
    pub radius: Lanes,
    /// Between kicks, the change of velocity that the stored contact impulses make.
    /// During a kick, the
    /// velocity that the body would have without them.
    pub warm_start: Vector<Lanes>,
    /// The fat AABB that the pairs were found with, from the anchor.
    pub fat_min: Vector<Lanes>,
    pub fat_max: Vector<Lanes>,
}

/// The part of a block that only rotation reads.
#[derive(Clone, Default)]
pub struct SpinBlock {
    pub inertia: Lanes,
    pub warm_start: Lanes,
}

#[derive(Clone, Default)]
pub struct SolverBodies {
    pub motion: Rows<MotionRow<f32>>,
    pub boxes: Rows<BoxRow<f32>>,
    pub impact: Rows<ImpactRow<f32>>,
    pub info: Vec<SlotInfo>,
    /// By body, not by slot.
    pub defs: Vec<BodyDef>,
    /// The slot of each body, and the body in each slot from `FIRST_BODY` on.
    pub slot_of_body: Vec<u32>,
    body_of_slot: Vec<u32>,
    pub blocks: Vec<BodyBlock>,
    pub spin_blocks: Vec<SpinBlock>,
    /// By block, beside gravity. Empty where there are none.
    pub accelerations: Vec<Vector<Lanes>>,
    /// Whether any body is not upright.
    pub tilted: bool,
    /// Whether any is a wedge or an arc.
    pub other_shapes: bool,
    /// By body, if so.
    shapes: Vec<Shape>,
    /// The pairs that do not collide, in order.
    pub pinned: Vec<[BodyId; 2]>,
}

impl SolverBodies {
    pub fn new(bodies: &[Body], pinned: Vec<[BodyId; 2]>, settings: &StepSettings) -> Self {
        let blocks = (SIDES.len() + bodies.len()).div_ceil(LANES);
        let mut slots = Self {
            motion: Rows::zeroed(blocks),
            boxes: Rows::zeroed(blocks),
            impact: Rows::zeroed(blocks),
            tilted: false,
            other_shapes: false,
            accelerations: Vec::new(),
            shapes: Vec::new(),
            pinned,
            info: vec![SlotInfo { upright: !settings.rotation, ..SlotInfo::default() }; SIDES.len()],
            defs: bodies.iter().map(|body| BodyDef::of(body, settings.rotation)).collect(),
            slot_of_body: vec![0; bodies.len()],
            body_of_slot: in_strips(bodies),
            blocks: vec![BodyBlock::default(); blocks],
            spin_blocks: vec![SpinBlock::default(); blocks],
        };
        for (slot, side) in (0..).zip(SIDES) {
            let normal = settings.arena.plane(side).0;
            let half_size = if normal.x == 0.0 { vector(ENDLESS, 0.0) } else { vector(0.0, ENDLESS) };
            slots.boxes.update(slot, |row| row.half_size = half_size);
            slots.impact.update(slot, |row| row.facing = normal.element_sum() as f32);
        }
        for (slot, &index) in (SIDES.len()..).zip(&slots.body_of_slot) {
            let (body, def) = (&bodies[index as usize], &slots.defs[index as usize]);
            slots.slot_of_body[index as usize] = slot as u32;
            let BodyDef { half_size, radius, .. } = *def;
            let (block, lane) = (&mut slots.blocks[slot / LANES], slot % LANES);
            let mut info = SlotInfo { anchor: body.position, upright: def.upright, ..SlotInfo::default() };
            info.has_material = body.material != Material::default();
            info.other_shape = matches!(body.shape, Shape::Wedge { .. } | Shape::Arc { .. });
            slots.other_shapes |= info.other_shape;
            if body.body_type == BodyType::Dynamic {
                block.mass.0[lane] = body.mass as f32;
                let inertia = body.moment_of_inertia() as f32;
                slots.spin_blocks[slot / LANES].inertia.0[lane] = inertia;
                info.inverse_mass = body.inverse_mass() as f32;
                info.inverse_inertia = if settings.rotation { 1.0 / inertia } else { 0.0 };
            }
            block.radius.0[lane] = radius;
            slots.boxes.update(slot as u32, |row| row.half_size = half_size);
            slots.impact.update(slot as u32, |row| row.radius = radius);
            slots.tilted |= !info.upright;
            slots.info.push(info);
        }
        if slots.other_shapes {
            slots.shapes = bodies.iter().map(|body| body.shape).collect();
        }
        slots.read(bodies, settings);
        slots
    }

    /// Takes the bodies' positions and velocities. False if these are not the bodies that it was made for.
    pub fn read(&mut self, bodies: &[Body], settings: &StepSettings) -> bool {
        if bodies.len() != self.defs.len() {
            return false;
        }
        for (first, slots) in (0..).step_by(RUN).zip(self.slot_of_body.chunks(RUN)) {
            self.prefetch_run(first + RUN, bodies);

            for (&slot, (body, def)) in slots.iter().zip(bodies[first..].iter().zip(&self.defs[first..])) {
                if *def != BodyDef::of(body, settings.rotation) {
                    return false;
                }
                let velocity = body.starting_velocity(settings);
                let offset = body.position - self.info[slot as usize].anchor;
                let angle = if def.upright { 0.0 } else { wrapped(body.angle) };

                self.motion.set(
                    slot,
                    MotionRow { velocity: velocity.truncate().into(), spin: velocity.z as f32, angle },
                );
                self.boxes.update(slot, |row| row.offset = offset.into());
            }
        }
        true
    }

    /// Gives back what has changed since [`Self::read`].
    pub fn write(&self, bodies: &mut [Body], settings: &StepSettings) {
        for (first, slots) in (0..).step_by(RUN).zip(self.slot_of_body.chunks(RUN)) {
            self.prefetch_run(first + RUN, bodies);
            for (&slot, body) in slots.iter().zip(&mut bodies[first..]) {
                if body.body_type == BodyType::Static {
                    continue;
                }
                let MotionRow { velocity, spin, .. } = self.motion.get(slot);
                body.position = self.position(slot);
                if settings.rotation {
                    body.angle += self.turn_since(slot, body.angle);
                }
                if body.body_type == BodyType::Dynamic {
                    (body.velocity, body.spin) = (velocity.into(), spin.into());
                    clamp_to_arena(body, &settings.arena);
                }
            }
        }
    }

    /// Whether there are so many bodies that prefetching saves more than it costs.
    #[inline(always)]
    pub fn exceeds_cache(&self) -> bool {
        self.info.len() > TILE
    }

    /// The bodies' own order hops from tile to tile, which the processor cannot predict.
    #[inline(always)]
    fn prefetch_run(&self, first: usize, bodies: &[Body]) {
        if self.exceeds_cache() {
            for (body, &slot) in bodies.iter().zip(&self.slot_of_body).skip(first).take(RUN) {
                prefetch(body);
                prefetch(&self.info[slot as usize]);
                self.motion.prefetch(slot);
                self.boxes.prefetch(slot);
            }
        }
    }

    /// Prefetches what is read to see whether a body has left its fat AABB.
    pub fn prefetch_fat_aabb(&self, slot: u32) {
        let block = &self.blocks[slot as usize / LANES];
        prefetch(&self.info[slot as usize]);
        self.impact.prefetch(slot);
        prefetch(&block.fat_min);
        prefetch(&block.fat_max);
    }

    /// One bit for each slot of a block that holds a body.
    #[inline(always)]
    pub fn bodies_in(&self, block: usize) -> u16 {
        let before = |end: usize| !u16::MAX.unbounded_shl(end.saturating_sub(block * LANES) as u32);
        before(self.info.len()) & !before(SIDES.len())
    }

    pub fn def(&self, slot: u32) -> Option<&BodyDef> {
        self.body_in(slot).map(|body| &self.defs[body])
    }

    /// The index of a slot's body. A side has none.
    pub fn body_in(&self, slot: u32) -> Option<usize> {
        self.body_of_slot.get(slot.wrapping_sub(FIRST_BODY) as usize).map(|&body| body as usize)
    }

    pub fn slot_of(&self, id: BodyId) -> Option<u32> {
        self.defs.binary_search_by_key(&id, |def| def.id).ok().map(|body| self.slot_of_body[body])
    }

    #[inline(always)]
    pub fn has_other_shape(&self, pair: [u32; 2]) -> bool {
        self.other_shapes && pair.iter().any(|&slot| self.info[slot as usize].other_shape)
    }

    /// Only in a scene with `other_shapes`.
    pub fn shape(&self, slot: u32) -> Shape {
        self.shapes[self.body_in(slot).expect("a side has no shape")]
    }

    pub fn are_pinned(&self, pair: [u32; 2]) -> bool {
        !self.pinned.is_empty() && {
            let [a, b] = pair.map(|slot| self.def(slot).map(|def| def.id));
            a.zip(b).is_some_and(|(a, b)| self.pinned.binary_search(&[a.min(b), a.max(b)]).is_ok())
        }
    }

    /// During a kick: a change of velocity that does not come from contacts, and so stays out of their warm start.
    pub fn add_velocity(&mut self, slot: u32, change: DVec3) {
        let (linear, angular) = (Vector::from(change.truncate()), change.z as f32);
        let (block, lane) = (slot as usize / LANES, slot as usize % LANES);
        self.motion
            .update(slot, |row| (row.velocity, row.spin) = (row.velocity + linear, row.spin + angular));
        let free = &mut self.blocks[block].warm_start;
        free.set(lane, free.get(lane) + linear);
        self.spin_blocks[block].warm_start.0[lane] += angular;
    }

    /// How far a body has turned since it was read with this angle.
    pub fn turn_since(&self, slot: u32, angle: f64) -> f64 {
        f64::from(self.motion.get(slot).angle - wrapped(angle))
    }

    pub fn party(&self, slot: u32) -> Party {
        self.def(slot).map_or_else(|| Party::Side(SIDES[slot as usize]), |def| Party::Body(def.id))
    }

    pub fn is_dynamic(&self, slot: u32) -> bool {
        self.info[slot as usize].inverse_mass > 0.0
    }

    pub fn position(&self, slot: u32) -> DVec2 {
        self.info[slot as usize].anchor + DVec2::from(self.offset(slot))
    }

    pub fn offset(&self, slot: u32) -> Vector<f32> {
        self.boxes.get(slot).offset
    }

    pub fn velocity(&self, slot: u32) -> Vector<f32> {
        self.motion.get(slot).velocity
    }

    pub fn half_size(&self, slot: u32) -> Vector<f32> {
        self.boxes.get(slot).half_size
    }

    pub fn inverse_mass(&self, pair: [u32; 2]) -> InverseMass<f32> {
        let info = pair.map(|slot| &self.info[slot as usize]);
        InverseMass {
            linear: info.map(|info| info.inverse_mass),
            angular: info.map(|info| info.inverse_inertia),
        }
    }

    /// From the first one's anchor to the second's. A side's anchor is its point nearest to the other's.
    pub fn anchor_offset(&self, [a, b]: [u32; 2], arena: &Arena) -> Vector<f32> {
        let anchor = self.info[b as usize].anchor;
        match SIDES.get(a as usize).map(|&side| arena.plane(side)) {
            Some((normal, offset)) => (normal * (normal.dot(anchor) - offset)).into(),
            None => (anchor - self.info[a as usize].anchor).into(),
        }
    }

    pub fn radius(&self, slot: u32) -> f32 {
        self.impact.get(slot).radius
    }

    /// Changes a body's velocity as of `time` into the sub-step, by moving its start so that the new path
    /// meets the old one then.
    pub fn apply_impact(&mut self, slot: u32, time: f32, change: Vector<f32>, spin_change: f32) {
        self.boxes.update(slot, |row| row.offset = row.offset - change * time);
        self.motion.update(slot, |row| {
            row.velocity = row.velocity + change;
            row.angle -= spin_change * time;
            row.spin += spin_change;
        });
    }

    pub fn bytes(&self) -> usize {
        3 * self.motion.bytes()
            + size_of_val(&self.info[..])
            + size_of_val(&self.defs[..])
            + size_of_val(&self.shapes[..])
            + 2 * size_of_val(&self.slot_of_body[..])
            + size_of_val(&self.blocks[..])
            + size_of_val(&self.spin_blocks[..])
    }
}

/// The angle less whole turns, so that an f32 holds it well.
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
