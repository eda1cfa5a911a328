//! The solver's copy of the bodies, and their free motion.
//!
//! A position is an f32 offset from an f64 anchor near the body, so precision is the same everywhere.

use std::f64::consts::{FRAC_1_PI, PI};

use fearless_simd::Simd;
use glam::{DVec2, dvec2};

use super::impulse::{Impulse, Mobility, Velocities};
use super::manifold::{Manifold, Outline};
use super::real::{
    IN_ORDER, LANES, Lanes, Mask, Real, Row, Vector, Wide, gather, scatter, set_lanes, vector,
};
use super::{Pace, Settings};
use crate::physics::trace::Party;
use crate::physics::{Arena, Body, BodyId, Motion, Shape, Side};

/// The first slots stand for the sides, and the bodies follow in their own order.
pub const SIDES: [Side; 4] = [Side::Floor, Side::Left, Side::Right, Side::Ceiling];
pub const FIRST_BODY: u32 = SIDES.len() as u32;

/// The half length of a side.
const ENDLESS: f32 = 1e12;
/// Limits on each component, which only a crushed body reaches. They keep the numbers finite.
const TOP_SPEED: f32 = 2000.0;
const TOP_SPIN: f32 = 20_000.0;
/// However hard a body is pressed, it ends a step no deeper in a side than this.
const DEEPEST_IN_SIDE: f64 = 0.005;
/// A body asks for new bounds when it comes this near to the edge of its old ones.
const WARNING_DISTANCE: f32 = 0.001;
/// Bounds reach this far past a body at rest.
const SKIN: f32 = 0.01;
/// Bounds cover the way ahead for this long, or this far if that is less.
const LOOK_AHEAD_TIME: f32 = 0.06;
const LOOK_AHEAD_DISTANCE: f32 = 0.6;

/// What is assumed to stay the same about a body. When it does not, the pairs are made anew.
#[derive(Clone, Copy, PartialEq)]
pub struct Nature {
    pub id: BodyId,
    pub shape: Shape,
    pub motion: Motion,
    pub mass: f64,
    pub restitution: Option<f64>,
    pub friction: Option<f64>,
    /// Whether its contacts may assume that it lies square to the axes.
    pub upright: bool,
}

impl Nature {
    fn of(body: &Body, rotation: bool) -> Self {
        let Body { id, shape, motion, mass, restitution, friction, .. } = *body;
        let upright = !rotation && (body.angle == 0.0 || matches!(shape, Shape::Ball { .. }));
        Self { id, shape, motion, mass, restitution, friction, upright }
    }
}

/// What contacts need of a body, beside its rows.
#[derive(Clone, Copy, Default)]
pub struct Solid {
    pub anchor: DVec2,
    pub radius: f32,
    pub inverse_mass: f32,
    pub inverse_inertia: f32,
    pub upright: bool,
}

/// Sixteen neighbouring slots.
#[derive(Clone, Default)]
struct Block {
    /// Zero for a body that is not free.
    mass: Lanes,
    inertia: Lanes,
    radius: Lanes,
    /// Between kicks, the change of velocity that the stored contact impulses make. During a kick, the
    /// velocity that the body would have without them.
    push: Vector<Lanes>,
    spin_push: Lanes,
    /// The bounds that the pairs were found with, from the anchor.
    room_min: Vector<Lanes>,
    room_max: Vector<Lanes>,
    /// One bit for each slot that holds a body.
    bodies: u16,
}

#[derive(Clone, Default)]
pub struct Slots {
    /// The offset and the velocity.
    pub linear: Vec<Row>,
    /// The angle, the spin and the half size.
    pub angular: Vec<Row>,
    pub solids: Vec<Solid>,
    /// By body, not by slot.
    pub natures: Vec<Nature>,
    blocks: Vec<Block>,
}

impl Slots {
    pub fn new(bodies: &[Body], settings: &Settings) -> Self {
        let blocks = (SIDES.len() + bodies.len()).div_ceil(LANES);
        let mut slots = Self {
            linear: vec![Row::default(); blocks * LANES],
            angular: vec![Row::default(); blocks * LANES],
            solids: vec![Solid { upright: !settings.rotation, ..Solid::default() }; SIDES.len()],
            natures: bodies.iter().map(|body| Nature::of(body, settings.rotation)).collect(),
            blocks: vec![Block::default(); blocks],
        };
        for (row, side) in slots.angular.iter_mut().zip(SIDES) {
            let level = settings.arena.plane(side).0.x == 0.0;
            *row = if level { [0.0, 0.0, ENDLESS, 0.0] } else { [0.0, 0.0, 0.0, ENDLESS] };
        }
        for (slot, (body, nature)) in (SIDES.len()..).zip(bodies.iter().zip(&slots.natures)) {
            let (half, radius) = match body.shape {
                Shape::Brick { half_size } => (half_size.into(), 0.0),
                Shape::Ball { radius } => (Vector::default(), radius as f32),
            };
            let (block, lane) = (&mut slots.blocks[slot / LANES], slot % LANES);
            let mut solid =
                Solid { anchor: body.position, radius, upright: nature.upright, ..Solid::default() };
            if body.motion == Motion::Free {
                block.mass.0[lane] = body.mass as f32;
                block.inertia.0[lane] = body.moment_of_inertia() as f32;
                solid.inverse_mass = body.inverse_mass() as f32;
                solid.inverse_inertia = if settings.rotation { 1.0 / block.inertia.0[lane] } else { 0.0 };
            }
            block.radius.0[lane] = radius;
            block.bodies |= 1 << lane;
            slots.angular[slot] = [0.0, 0.0, half.x, half.y];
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
        for (slot, (body, nature)) in (SIDES.len()..).zip(bodies.iter().zip(&self.natures)) {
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
            let offset = body.position - self.solids[slot].anchor;
            self.linear[slot] = [offset.x as f32, offset.y as f32, velocity.x as f32, velocity.y as f32];
            if !nature.upright {
                self.angular[slot][0] = wrapped(body.angle);
                self.angular[slot][1] = if settings.rotation { spin as f32 } else { 0.0 };
            }
        }
        true
    }

    /// Gives back what has changed since [`Self::read`].
    pub fn write(&self, bodies: &mut [Body], settings: &Settings) {
        for (slot, body) in (FIRST_BODY..).zip(bodies).filter(|(_, body)| body.motion != Motion::Fixed) {
            let [angle, spin, ..] = self.angular[slot as usize];
            body.position = self.position(slot);
            if settings.rotation {
                body.angle += f64::from(angle - wrapped(body.angle));
            }
            if body.motion == Motion::Free {
                (body.velocity, body.spin) = (self.velocity(slot).into(), spin.into());
                keep_in(body, &settings.arena);
            }
        }
    }

    pub fn nature(&self, slot: u32) -> Option<&Nature> {
        self.natures.get(slot.wrapping_sub(FIRST_BODY) as usize)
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
        let [x, y, ..] = self.linear[slot as usize];
        vector(x, y)
    }

    pub fn velocity(&self, slot: u32) -> Vector<f32> {
        let [.., x, y] = self.linear[slot as usize];
        vector(x, y)
    }

    pub fn half(&self, slot: u32) -> Vector<f32> {
        let [.., x, y] = self.angular[slot as usize];
        vector(x, y)
    }

    pub fn velocities(&self, pair: [u32; 2]) -> Velocities<f32> {
        Velocities {
            linear: pair.map(|slot| self.velocity(slot)),
            spin: pair.map(|slot| self.angular[slot as usize][1]),
        }
    }

    pub fn mobility(&self, pair: [u32; 2]) -> Mobility<f32> {
        let solids = pair.map(|slot| &self.solids[slot as usize]);
        Mobility {
            inverse_mass: solids.map(|solid| solid.inverse_mass),
            inverse_inertia: solids.map(|solid| solid.inverse_inertia),
        }
    }

    /// The shapes of a pair, and the way from the first one's anchor to the second's.
    pub fn outline(&self, [a, b]: [u32; 2], arena: &Arena) -> (Outline<f32>, Vector<f32>) {
        let (first, second) = (&self.solids[a as usize], &self.solids[b as usize]);
        let (facing, between) = match SIDES.get(a as usize) {
            Some(&side) => {
                let (normal, offset) = arena.plane(side);
                (normal.element_sum() as f32, normal * (normal.dot(second.anchor) - offset))
            }
            None => (0.0, second.anchor - first.anchor),
        };
        let half_sum = self.half(a) + self.half(b);
        (Outline { half_sum, radius: [first.radius, second.radius], facing }, between.into())
    }

    /// The full manifold of a pair at the given offset, once the bodies have turned for `time`.
    pub fn meet(
        &self,
        pair: [u32; 2],
        outline: &Outline<f32>,
        offset: Vector<f32>,
        time: f32,
    ) -> Manifold<f32> {
        let axes = pair.map(|slot| {
            let [angle, spin, ..] = self.angular[slot as usize];
            Vector::axis(angle + spin * time)
        });
        outline.meet(offset, pair.map(|slot| self.half(slot)), axes)
    }

    /// The acceleration to expect in this sub-step: gravity, less what contacts bore in the last kick.
    pub fn acceleration(&self, slot: u32, pace: &Pace) -> Vector<f32> {
        if !self.is_free(slot) {
            return Vector::default();
        }
        let (block, lane) = (&self.blocks[slot as usize / LANES], slot as usize % LANES);
        let net = block.push.get(lane) * (2.0 * pace.rate) - vector(0.0, pace.gravity);
        // More than gravity comes from a knock, which will not last.
        vector(net.x.within(-pace.gravity, pace.gravity), net.y.within(-pace.gravity, pace.gravity))
    }

    /// Changes a body's velocity as of `time` into the sub-step, by moving its start so that the new path
    /// meets the old one then.
    pub fn strike(&mut self, slot: u32, time: f32, change: Vector<f32>, spin_change: f32) {
        let (offset, velocity) = (self.offset(slot) - change * time, self.velocity(slot) + change);
        self.linear[slot as usize] = [offset.x, offset.y, velocity.x, velocity.y];
        self.angular[slot as usize][0] -= spin_change * time;
        self.angular[slot as usize][1] += spin_change;
    }

    pub fn clear_pushes(&mut self) {
        for block in &mut self.blocks {
            (block.push, block.spin_push) = Default::default();
        }
    }

    pub fn add_push(&mut self, pair: [u32; 2], impulse: Impulse<f32>) {
        let change = self.mobility(pair).apply::<true>(Velocities::REST, impulse);
        for (end, slot) in pair.into_iter().enumerate() {
            let (block, lane) = (&mut self.blocks[slot as usize / LANES], slot as usize % LANES);
            block.push.set(lane, block.push.get(lane) + change.linear[end]);
            block.spin_push.0[lane] += change.spin[end];
        }
    }

    pub fn strongest_push(&self) -> f32 {
        let parts = self.blocks.iter().flat_map(|block| [block.push.x.0, block.push.y.0]).flatten();
        parts.map(f32::abs).fold(0.0, f32::max)
    }

    fn path(&self, slot: u32) -> Path<f32> {
        let radius = self.solids[slot as usize].radius;
        Path::new(
            self.linear[slot as usize],
            self.angular[slot as usize],
            radius,
            !self.solids[slot as usize].upright,
        )
    }

    /// Whether the body may leave its bounds between `time` and the end of the sub-step.
    pub fn escapes(&self, slot: u32, time: f32, pace: &Pace) -> bool {
        let (block, lane) = (&self.blocks[slot as usize / LANES], slot as usize % LANES);
        self.path(slot).leaves([block.room_min.get(lane), block.room_max.get(lane)], time, pace)
    }

    /// Moves the anchor to the body, and gives it bounds for the way ahead of `time`, from that anchor.
    pub fn make_room(&mut self, slot: u32, time: f32, pace: &Pace) -> [Vector<f32>; 2] {
        self.solids[slot as usize].anchor = self.position(slot);
        self.linear[slot as usize][..2].fill(0.0);
        let path = self.path(slot);
        let ahead = path.look_ahead(pace);
        let [mut min, max] = path.covers(time, ahead, SKIN + pace.drop);
        if self.is_free(slot) {
            let fall = -self.acceleration(slot, pace).y.min(0.0) * 0.5 * ahead * ahead;
            min.y -= fall.min(-path.velocity.y.min(0.0) * ahead);
        }
        let (block, lane) = (&mut self.blocks[slot as usize / LANES], slot as usize % LANES);
        block.room_min.set(lane, min);
        block.room_max.set(lane, max);
        [min, max]
    }

    /// Lists the bodies whose bounds are too small for this sub-step, or far too large. Tells whether
    /// any body is fast enough to bounce.
    #[inline(always)]
    pub fn survey<S: Simd>(&self, simd: S, pace: &Pace, tilted: bool, misfits: &mut Vec<u32>) -> bool {
        let mut lively = false;
        let rows = self.linear.as_chunks::<LANES>().0.iter().zip(self.angular.as_chunks::<LANES>().0);
        for (index, (block, (linear, angular))) in self.blocks.iter().zip(rows).enumerate() {
            let (linear, angular) = (gather(simd, linear, &IN_ORDER), gather(simd, angular, &IN_ORDER));
            let path = Path::new(linear, angular, block.radius.load(simd), tilted);
            let (min, max) = (block.room_min.load(simd), block.room_max.load(simd));
            let speed = path.velocity.x.magnitude() + path.velocity.y.magnitude() + path.swing;
            let slack = max - min - path.reach - path.reach;
            let roomy = (speed * (3.0 * LOOK_AHEAD_TIME) + 6.0 * (SKIN + pace.drop)).below(slack.x + slack.y);
            let misfit = (path.leaves([min, max], 0.0, pace) | roomy).bits() & block.bodies;
            misfits.extend(set_lanes(misfit).map(|lane| (index * LANES + lane) as u32));
            let fast = speed.filled(0.5 * pace.bounce_speed - pace.gravity * pace.h).below(speed);
            lively |= fast.bits() & block.bodies != 0;
        }
        lively
    }

    /// Between sweeps: ends a kick if `END`, moves the bodies if `DRIFT`, and begins a kick if `BEGIN`.
    /// Gives the work that contacts did in the kick that ended.
    #[inline(always)]
    pub fn advance<S: Simd, const TURN: bool, const END: bool, const DRIFT: bool, const BEGIN: bool>(
        &mut self,
        simd: S,
        pace: &Pace,
    ) -> f64 {
        let zero = Lanes::default().load(simd);
        let mut work = zero;
        let rows =
            self.linear.as_chunks_mut::<LANES>().0.iter_mut().zip(self.angular.as_chunks_mut::<LANES>().0);
        for (block, (linear, angular)) in self.blocks.iter_mut().zip(rows) {
            let mass = block.mass.load(simd);
            let fall = zero.filled(-0.5 * pace.gravity * pace.h).only(mass.positive());
            let phase = Phase::<END, DRIFT, BEGIN>(pace.h);
            let [mut x, mut y, mut vx, mut vy] = gather(simd, linear, &IN_ORDER);
            let along_x = phase.advance(&mut x, &mut vx, &mut block.push.x, zero, TOP_SPEED);
            let along_y = phase.advance(&mut y, &mut vy, &mut block.push.y, fall, TOP_SPEED);
            work += mass * (along_x + along_y);
            if DRIFT || BEGIN {
                scatter(simd, linear, &IN_ORDER, [x, y, vx, vy]);
            }
            if TURN {
                let [mut angle, mut spin, half_x, half_y] = gather(simd, angular, &IN_ORDER);
                let turning = phase.advance(&mut angle, &mut spin, &mut block.spin_push, zero, TOP_SPIN);
                work += block.inertia.load(simd) * turning;
                if DRIFT || BEGIN {
                    scatter(simd, angular, &IN_ORDER, [angle, spin, half_x, half_y]);
                }
            }
        }
        Lanes(work.into()).sum()
    }

    pub fn bytes(&self) -> usize {
        2 * size_of_val(&self.linear[..])
            + size_of_val(&self.solids[..])
            + size_of_val(&self.natures[..])
            + size_of_val(&self.blocks[..])
    }
}

struct Phase<const END: bool, const DRIFT: bool, const BEGIN: bool>(f32);

impl<const END: bool, const DRIFT: bool, const BEGIN: bool> Phase<END, DRIFT, BEGIN> {
    #[inline(always)]
    fn advance<S: Simd>(
        &self,
        place: &mut Wide<S>,
        speed: &mut Wide<S>,
        stored: &mut Lanes,
        fall: Wide<S>,
        top: f32,
    ) -> Wide<S> {
        let mut push = stored.load(speed.simd);
        let mut work = push.filled(0.0);
        if END {
            push = *speed - push;
            work = push * (*speed - (push + fall) * 0.5);
        }
        if DRIFT {
            *speed = speed.within(push.filled(-top), push.filled(top));
            *place += *speed * self.0;
        }
        if BEGIN {
            stored.store(*speed + fall);
            *speed = *speed + fall + push;
        } else {
            stored.store(push);
        }
        work
    }
}

/// Where a body is going.
struct Path<R> {
    start: Vector<R>,
    velocity: Vector<R>,
    reach: Vector<R>,
    /// How fast turning can change the reach, and by how much at most.
    swing: R,
    most_swing: R,
}

impl<R: Real> Path<R> {
    #[inline(always)]
    fn new([x, y, vx, vy]: [R; 4], [angle, spin, half_x, half_y]: [R; 4], radius: R, tilted: bool) -> Self {
        let half = vector(half_x, half_y);
        let reach = if tilted { half.reach_along(Vector::axis(angle)) } else { half };
        let corner = if tilted { half.dot(half).root() } else { x.filled(0.0) };
        Self {
            start: vector(x, y),
            velocity: vector(vx, vy),
            reach: reach + vector(radius, radius),
            swing: spin.magnitude() * corner,
            most_swing: corner - reach.x.lesser(reach.y).lesser(corner),
        }
    }

    /// The corners of the box that holds the body between two times, with a margin.
    #[inline(always)]
    fn covers(&self, from: f32, to: R, margin: f32) -> [Vector<R>; 2] {
        let (first, last) = (self.start + self.velocity * to.filled(from), self.start + self.velocity * to);
        let margin = (self.swing * to).lesser(self.most_swing) + margin;
        let reach = self.reach + vector(margin, margin);
        [
            vector(first.x.lesser(last.x), first.y.lesser(last.y)) - reach,
            vector(first.x.greater(last.x), first.y.greater(last.y)) + reach,
        ]
    }

    #[inline(always)]
    fn leaves(&self, room: [Vector<R>; 2], from: f32, pace: &Pace) -> R::Mask {
        let [min, max] = self.covers(from, self.swing.filled(pace.h), WARNING_DISTANCE + pace.drop);
        min.x.below(room[0].x) | min.y.below(room[0].y) | room[1].x.below(max.x) | room[1].y.below(max.y)
    }
}

impl Path<f32> {
    fn look_ahead(&self, pace: &Pace) -> f32 {
        let speed = self.velocity.x.abs().max(self.velocity.y.abs());
        (LOOK_AHEAD_DISTANCE / speed).min(LOOK_AHEAD_TIME).max(pace.h)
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
