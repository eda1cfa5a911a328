//! The solver's copy of the bodies.
//!
//! A position is an f32 offset from an f64 anchor near the body, so precision is the same everywhere.

use std::f64::consts::{FRAC_1_PI, PI};

use glam::{DVec2, dvec2};

use super::Settings;
use super::impulse::Mobility;
use super::real::{LANES, Lanes, Vector, vector};
use super::rows::Row;
use super::tiles::{TILE, in_strips};
use crate::physics::prefetch::prefetch;
use crate::physics::trace::Party;
use crate::physics::{Arena, Body, BodyId, Motion, Shape, Side};

/// The first slots stand for the sides, and the bodies follow, tile by tile.
pub const SIDES: [Side; 4] = [Side::Floor, Side::Left, Side::Right, Side::Ceiling];
pub const FIRST_BODY: u32 = SIDES.len() as u32;

/// The half length of a side.
const ENDLESS: f32 = 1e12;
/// However hard a body is pressed, it ends a step no deeper in a side than this.
const DEEPEST_IN_SIDE: f64 = 0.005;
/// Bodies are read and written in runs of this many, while the next run is on its way.
const RUN: usize = 32;

/// What is assumed to stay the same about a body. When it does not, the pairs are made anew.
/// Every step reads it, so it has only the digits that the solver uses.
#[derive(Clone, Copy, PartialEq)]
pub struct Nature {
    pub id: BodyId,
    /// A ball has only a radius, and a brick none.
    pub half: Vector<f32>,
    pub radius: f32,
    pub motion: Motion,
    mass: f32,
    pub restitution: Option<f32>,
    pub friction: Option<f32>,
    /// Whether its contacts may assume that it lies square to the axes.
    upright: bool,
}

impl Nature {
    #[inline]
    fn of(body: &Body, rotation: bool) -> Self {
        let Body { id, motion, .. } = *body;
        let (half, radius) = match body.shape {
            Shape::Brick { half_size } => (half_size.into(), 0.0),
            Shape::Ball { radius } => (Vector::default(), radius as f32),
        };
        let [restitution, friction] = [body.restitution, body.friction].map(|own| own.map(|it| it as f32));
        let upright = !rotation && (body.angle == 0.0 || radius > 0.0);
        Self { id, half, radius, motion, mass: body.mass as f32, restitution, friction, upright }
    }
}

/// What contacts need of a body, beside its rows.
#[derive(Clone, Copy, Default)]
pub struct Solid {
    pub anchor: DVec2,
    pub inverse_mass: f32,
    pub inverse_inertia: f32,
    pub upright: bool,
    /// Whether it has a restitution or a friction of its own, which most have not.
    pub has_material: bool,
}

/// Sixteen neighbouring slots.
#[derive(Clone, Default)]
pub struct Block {
    /// Zero for a body that is not free.
    pub mass: Lanes,
    pub radius: Lanes,
    /// Between kicks, the change of velocity that the stored contact impulses make. During a kick, the
    /// velocity that the body would have without them.
    pub push: Vector<Lanes>,
    /// The bounds that the pairs were found with, from the anchor.
    pub room_min: Vector<Lanes>,
    pub room_max: Vector<Lanes>,
}

/// The part of a block that only rotation reads.
#[derive(Clone, Default)]
pub struct SpinBlock {
    pub inertia: Lanes,
    pub push: Lanes,
}

#[derive(Clone, Default)]
pub struct Slots {
    /// The velocity, the spin and the angle: all that the sweeps write.
    pub motion: Vec<Row>,
    /// The offset and the half size.
    pub place: Vec<Row>,
    /// The acceleration that impacts expect, the radius, and for a side the sign of its normal.
    pub extra: Vec<Row>,
    pub solids: Vec<Solid>,
    /// By body, not by slot.
    pub natures: Vec<Nature>,
    /// The slot of each body, and the body in each slot from [`FIRST_BODY`] on.
    seats: Vec<u32>,
    sitters: Vec<u32>,
    pub blocks: Vec<Block>,
    pub spin_blocks: Vec<SpinBlock>,
    /// Whether any body is not upright.
    pub tilted: bool,
}

impl Slots {
    pub fn new(bodies: &[Body], settings: &Settings) -> Self {
        let blocks = (SIDES.len() + bodies.len()).div_ceil(LANES);
        let rows = vec![Row::default(); (blocks * LANES).next_power_of_two()];
        let mut slots = Self {
            motion: rows.clone(),
            place: rows.clone(),
            extra: rows,
            tilted: false,
            solids: vec![Solid { upright: !settings.rotation, ..Solid::default() }; SIDES.len()],
            natures: bodies.iter().map(|body| Nature::of(body, settings.rotation)).collect(),
            seats: vec![0; bodies.len()],
            sitters: in_strips(bodies),
            blocks: vec![Block::default(); blocks],
            spin_blocks: vec![SpinBlock::default(); blocks],
        };
        for (slot, side) in SIDES.into_iter().enumerate() {
            let normal = settings.arena.plane(side).0;
            slots.place[slot][if normal.x == 0.0 { 2 } else { 3 }] = ENDLESS;
            slots.extra[slot][3] = normal.element_sum() as f32;
        }
        for (slot, &index) in (SIDES.len()..).zip(&slots.sitters) {
            let (body, nature) = (&bodies[index as usize], &slots.natures[index as usize]);
            slots.seats[index as usize] = slot as u32;
            let Nature { half, radius, .. } = *nature;
            let (block, lane) = (&mut slots.blocks[slot / LANES], slot % LANES);
            let mut solid = Solid { anchor: body.position, upright: nature.upright, ..Solid::default() };
            solid.has_material = body.restitution.or(body.friction).is_some();
            if body.motion == Motion::Free {
                block.mass.0[lane] = body.mass as f32;
                let inertia = body.moment_of_inertia() as f32;
                slots.spin_blocks[slot / LANES].inertia.0[lane] = inertia;
                solid.inverse_mass = body.inverse_mass() as f32;
                solid.inverse_inertia = if settings.rotation { 1.0 / inertia } else { 0.0 };
            }
            block.radius.0[lane] = radius;
            slots.place[slot] = [0.0, 0.0, half.x, half.y];
            slots.extra[slot][2] = radius;
            slots.tilted |= !solid.upright;
            slots.solids.push(solid);
        }
        slots.read(bodies, settings);
        slots
    }

    /// Takes the bodies' positions and velocities. False if these are not the bodies that it was made for.
    pub fn read(&mut self, bodies: &[Body], settings: &Settings) -> bool {
        if bodies.len() != self.natures.len() {
            return false;
        }
        for (first, seats) in (0..).step_by(RUN).zip(self.seats.chunks(RUN)) {
            self.prefetch_run(first + RUN, bodies);
            let (motion, place, solids) = (&mut self.motion[..], &mut self.place[..], &self.solids[..]);
            for (&slot, (body, nature)) in
                seats.iter().zip(bodies[first..].iter().zip(&self.natures[first..]))
            {
                let slot = slot as usize;
                if *nature != Nature::of(body, settings.rotation) {
                    return false;
                }
                let (velocity, spin) = match body.motion {
                    Motion::Free => (body.velocity, body.spin),
                    Motion::Fixed => (DVec2::ZERO, 0.0),
                    Motion::Held => {
                        let aim = body.position + body.velocity * settings.dt;
                        (body.velocity + way_in(aim, body.reach(), &settings.arena) / settings.dt, body.spin)
                    }
                };
                let offset = body.position - solids[slot].anchor;
                let angle = if nature.upright { 0.0 } else { wrapped(body.angle) };
                let spin = if settings.rotation { spin as f32 } else { 0.0 };
                motion[slot] = [velocity.x as f32, velocity.y as f32, spin, angle];
                place[slot][..2].copy_from_slice(&[offset.x as f32, offset.y as f32]);
            }
        }
        true
    }

    /// Gives back what has changed since [`Self::read`].
    pub fn write(&self, bodies: &mut [Body], settings: &Settings) {
        for (first, seats) in (0..).step_by(RUN).zip(self.seats.chunks(RUN)) {
            self.prefetch_run(first + RUN, bodies);
            for (&slot, body) in seats.iter().zip(&mut bodies[first..]) {
                if body.motion == Motion::Fixed {
                    continue;
                }
                let [vx, vy, spin, angle] = self.motion[slot as usize];
                body.position = self.position(slot);
                if settings.rotation {
                    body.angle += f64::from(angle - wrapped(body.angle));
                }
                if body.motion == Motion::Free {
                    (body.velocity, body.spin) = (vector(vx, vy).into(), spin.into());
                    keep_in(body, &settings.arena);
                }
            }
        }
    }

    /// Whether there are so many bodies that asking for memory ahead saves more than it costs.
    #[inline(always)]
    pub fn outgrow_cache(&self) -> bool {
        self.solids.len() > TILE
    }

    /// The bodies' own order hops from tile to tile, which the processor cannot foresee.
    #[inline(always)]
    fn prefetch_run(&self, first: usize, bodies: &[Body]) {
        if self.outgrow_cache() {
            for (body, &slot) in bodies.iter().zip(&self.seats).skip(first).take(RUN) {
                prefetch(body);
                prefetch(&self.solids[slot as usize]);
                prefetch(&self.motion[slot as usize]);
                prefetch(&self.place[slot as usize]);
            }
        }
    }

    /// Asks for what is read to see whether a body needs new bounds.
    pub fn prefetch_room(&self, slot: u32) {
        let block = &self.blocks[slot as usize / LANES];
        prefetch(&self.solids[slot as usize]);
        prefetch(&self.extra[slot as usize]);
        prefetch(&block.room_min);
        prefetch(&block.room_max);
    }

    /// One bit for each slot of a block that holds a body.
    #[inline(always)]
    pub fn bodies_in(&self, block: usize) -> u16 {
        let before = |end: usize| !u16::MAX.unbounded_shl(end.saturating_sub(block * LANES) as u32);
        before(self.solids.len()) & !before(SIDES.len())
    }

    pub fn nature(&self, slot: u32) -> Option<&Nature> {
        self.body_in(slot).map(|body| &self.natures[body])
    }

    /// The index of a slot's body. A side has none.
    pub fn body_in(&self, slot: u32) -> Option<usize> {
        self.sitters.get(slot.wrapping_sub(FIRST_BODY) as usize).map(|&body| body as usize)
    }

    pub fn slot_of(&self, id: BodyId) -> Option<u32> {
        self.natures.binary_search_by_key(&id, |nature| nature.id).ok().map(|body| self.seats[body])
    }

    pub fn party(&self, slot: u32) -> Party {
        self.nature(slot).map_or_else(|| Party::Side(SIDES[slot as usize]), |nature| Party::Body(nature.id))
    }

    pub fn is_free(&self, slot: u32) -> bool {
        self.solids[slot as usize].inverse_mass > 0.0
    }

    pub fn position(&self, slot: u32) -> DVec2 {
        self.solids[slot as usize].anchor + DVec2::from(self.offset(slot))
    }

    pub fn offset(&self, slot: u32) -> Vector<f32> {
        let [x, y, ..] = self.place[slot as usize];
        vector(x, y)
    }

    pub fn velocity(&self, slot: u32) -> Vector<f32> {
        let [x, y, ..] = self.motion[slot as usize];
        vector(x, y)
    }

    pub fn half(&self, slot: u32) -> Vector<f32> {
        let [.., x, y] = self.place[slot as usize];
        vector(x, y)
    }

    pub fn mobility(&self, pair: [u32; 2]) -> Mobility<f32> {
        let solids = pair.map(|slot| &self.solids[slot as usize]);
        Mobility {
            inverse_mass: solids.map(|solid| solid.inverse_mass),
            inverse_inertia: solids.map(|solid| solid.inverse_inertia),
        }
    }

    /// The way from the first one's anchor to the second's. A side's is its point nearest to the other.
    pub fn between(&self, [a, b]: [u32; 2], arena: &Arena) -> Vector<f32> {
        let anchor = self.solids[b as usize].anchor;
        match SIDES.get(a as usize).map(|&side| arena.plane(side)) {
            Some((normal, offset)) => (normal * (normal.dot(anchor) - offset)).into(),
            None => (anchor - self.solids[a as usize].anchor).into(),
        }
    }

    pub fn radius(&self, slot: u32) -> f32 {
        self.extra[slot as usize][2]
    }

    /// Changes a body's velocity as of `time` into the sub-step, by moving its start so that the new path
    /// meets the old one then.
    pub fn strike(&mut self, slot: u32, time: f32, change: Vector<f32>, spin_change: f32) {
        let ([x, y, ..], [vx, vy, spin, angle]) =
            (&mut self.place[slot as usize], &mut self.motion[slot as usize]);
        for (at, speed, change) in [(x, vx, change.x), (y, vy, change.y), (angle, spin, spin_change)] {
            *at -= change * time;
            *speed += change;
        }
    }

    pub fn bytes(&self) -> usize {
        3 * size_of_val(&self.motion[..])
            + size_of_val(&self.solids[..])
            + size_of_val(&self.natures[..])
            + 2 * size_of_val(&self.seats[..])
            + size_of_val(&self.blocks[..])
            + size_of_val(&self.spin_blocks[..])
    }
}

/// The angle less whole half turns, so that an f32 holds it well.
fn wrapped(angle: f64) -> f32 {
    (angle - f64::from((angle * FRAC_1_PI) as i32) * PI) as f32
}

/// The shortest move that puts a box inside the arena.
fn way_in(centre: DVec2, reach: DVec2, arena: &Arena) -> DVec2 {
    if arena.walls {
        centre.min(arena.size - reach).max(reach) - centre
    } else {
        dvec2(0.0, (reach.y - centre.y).max(0.0))
    }
}

fn keep_in(body: &mut Body, arena: &Arena) {
    // Most bodies are clear of the sides however they are turned, which needs no trigonometry to see.
    let any_reach = DVec2::splat(body.shape.half_size().element_sum());
    if body.position.cmpge(any_reach).all() && (body.position + any_reach).cmple(arena.size).all() {
        return;
    }
    let shift = way_in(body.position, body.reach() - DEEPEST_IN_SIDE, arena);
    body.position += shift;
    body.velocity = DVec2::select((shift * body.velocity).cmplt(DVec2::ZERO), DVec2::ZERO, body.velocity);
}
