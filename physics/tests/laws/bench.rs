//! A sandbox at its default settings, to build test scenes in.

use std::ops::{Deref, DerefMut};

use bricklab_physics::{
    Arena, Attachment, Body, BodyId, BodyType, Force, ForceLaw, Joint, JointKind, Pulley, Shape, Solver,
    StepSettings, World,
    trace::{Report, Trace},
};
use glam::{DVec2, dvec2};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

pub const G: f64 = 9.81;
pub const BRICK_HEIGHT: f64 = 0.12;

#[derive(Clone)]
pub struct Bench {
    pub world: World,
    pub settings: StepSettings,
    pub solver: Solver,
    /// The sum of every step's report.
    pub total: Report,
}

impl Deref for Bench {
    type Target = World;

    fn deref(&self) -> &World {
        &self.world
    }
}

impl DerefMut for Bench {
    fn deref_mut(&mut self) -> &mut World {
        &mut self.world
    }
}

/// An empty world under `stable` without rotation, and one with it.
pub fn stable_modes() -> [Bench; 2] {
    [false, true].map(Bench::stable)
}

/// Those, and the same two under `rigid`.
pub fn every_mode() -> [Bench; 4] {
    [Bench::stable(false), Bench::stable(true), Bench::rigid(false), Bench::rigid(true)]
}

/// With rotation, under `rigid` and then `stable`.
pub fn both_solvers() -> [Bench; 2] {
    [Bench::rigid(true), Bench::stable(true)]
}

/// The end of a joint at a body's centre.
pub fn centre(body: u32) -> Attachment {
    Attachment { body: Some(BodyId(body)), at: DVec2::ZERO }
}

/// The end of a joint at a point in the world.
pub fn hook(x: f64, y: f64) -> Attachment {
    Attachment { body: None, at: dvec2(x, y) }
}

#[track_caller]
pub fn assert_within(measured: f64, expected: f64, share: f64) {
    let error = (measured - expected).abs() / expected.abs();
    assert!(error <= share, "{measured} is not within {share} of {expected}");
}

impl Bench {
    pub fn stable(rotation: bool) -> Self {
        let settings = StepSettings {
            dt: 1.0 / 120.0,
            gravity: G,
            attraction: 0.0,
            restitution: 0.22,
            friction: 0.55,
            static_friction: 0.0,
            rigid: false,
            iterations: 10,
            rotation,
            arena: Arena { size: dvec2(6.0, 3.6), walls: true, floor: true },
        };
        Self { world: World::default(), settings, solver: Solver::default(), total: Report::default() }
    }

    pub fn rigid(rotation: bool) -> Self {
        let mut bench = Self::stable(rotation);
        bench.settings.rigid = true;
        bench
    }

    pub fn in_space(mut self) -> Self {
        self.settings.arena.floor = false;
        self.without_walls()
    }

    pub fn block(&mut self, size: [f64; 2], mass: f64, x: f64, y: f64) -> &mut Body {
        self.add(Shape::Brick { half_size: DVec2::from(size) / 2.0 }, mass, dvec2(x, y))
    }

    pub fn join(&mut self, kind: JointKind, a: Attachment, b: Attachment) {
        self.joints.push(Joint { kind, ends: [a, b] });
    }

    /// Pins a body to the world.
    pub fn pin(&mut self, body: u32, x: f64, y: f64) {
        let at = self.bodies[body as usize].pose().to_local(dvec2(x, y));
        self.join(JointKind::Pin, Attachment { at, ..centre(body) }, hook(x, y));
    }

    /// A taut rope between two bodies' centres, over a third.
    pub fn rope_over(&mut self, [a, wheel, b]: [u32; 3]) {
        let [first, over, second] = [a, wheel, b].map(|body| &self.bodies[body as usize]);
        let (ends, grips) = ([first.position, second.position], over.body_type == BodyType::Dynamic);
        let pulley = Pulley::new(over, ends, None);
        let pulley = if grips { pulley.gripping(ends, &over.pose()) } else { pulley };
        self.join(JointKind::Pulley(pulley), centre(a), centre(b));
    }

    pub fn push(&mut self, body: u32, force: DVec2, torque: f64) {
        self.forces.push(Force {
            on: Some(BodyId(body)),
            at: DVec2::ZERO,
            law: ForceLaw::Constant { force, torque },
        });
    }

    /// The forces as they now are.
    pub fn forces_now(&self) -> Trace {
        let (mut copy, mut trace) = (self.clone(), Trace { forces_at_start: true, ..Trace::default() });
        copy.solver.step(&mut copy.world, &copy.settings, Some(&mut trace)).unwrap();
        trace
    }

    /// The mean time between the moments at which `value` rises through zero.
    pub fn period(&mut self, seconds: f64, value: impl Fn(&Self) -> f64) -> f64 {
        let (mut time, mut last, mut crossings) = (0.0, value(self), Vec::new());
        self.watch(seconds, |bench| {
            let now = value(bench);
            time += bench.settings.dt;
            crossings
                .extend((last < 0.0 && now >= 0.0).then(|| time - bench.settings.dt * now / (now - last)));
            last = now;
        });
        (crossings[crossings.len() - 1] - crossings[0]) / (crossings.len() - 1) as f64
    }

    /// The energy, plus all that has been booked as lost, less what was put in. It should never change.
    pub fn balance(&self) -> f64 {
        let Report { impact_loss, friction_loss, damping_loss, applied_work, .. } = self.total;
        self.energy() + impact_loss + friction_loss + damping_loss - applied_work
    }

    pub fn without_walls(mut self) -> Self {
        self.settings.arena.walls = false;
        self
    }

    pub fn add(&mut self, shape: Shape, mass: f64, position: DVec2) -> &mut Body {
        let id = BodyId(self.bodies.last().map_or(0, |body| body.id.0 + 1));
        self.bodies.push_mut(Body::new(id, shape, mass, position))
    }

    pub fn brick(&mut self, studs: u32, x: f64, y: f64) -> &mut Body {
        let half_size = dvec2(0.1 * f64::from(studs), BRICK_HEIGHT) / 2.0;
        self.add(Shape::Brick { half_size }, studs.into(), dvec2(x, y))
    }

    /// A brick in a layer of a stack on the floor, counted from 0.
    pub fn lay(&mut self, studs: u32, x: f64, layer: u32) -> &mut Body {
        self.brick(studs, x, (f64::from(layer) + 0.5) * BRICK_HEIGHT)
    }

    pub fn ball(&mut self, radius: f64, x: f64, y: f64) -> &mut Body {
        self.add(Shape::Ball { radius, inertia: 0.5 }, 1.0, dvec2(x, y))
    }

    pub fn column(&mut self, studs: u32, layers: u32) {
        for layer in 0..layers {
            self.lay(studs, 3.0, layer);
        }
    }

    /// Bricks and balls in rows of ten, thrown about at random.
    pub fn jumble(&mut self, count: u32) {
        let mut random = Pcg32::seed_from_u64(7);
        for index in 0..count {
            let (x, y) = (0.6 + 0.5 * f64::from(index % 10), 0.3 + 0.3 * f64::from(index / 10));
            let body = match random.random_range(0..3) {
                0 => self.ball(0.1, x, y),
                kind => self.brick(2 * kind, x, y),
            };
            body.velocity = dvec2(random.random_range(-3.0..3.0), random.random_range(-3.0..3.0));
        }
    }

    pub fn step(&mut self) -> Report {
        self.step_into(None)
    }

    pub fn traced_step(&mut self) -> (Report, Trace) {
        let mut trace = Trace { keep_iterations: true, ..Trace::default() };
        (self.step_into(Some(&mut trace)), trace)
    }

    fn step_into(&mut self, trace: Option<&mut Trace>) -> Report {
        let report = self.solver.step(&mut self.world, &self.settings, trace).unwrap();
        self.total.add(&report);
        report
    }

    pub fn run(&mut self, seconds: f64) {
        self.watch(seconds, |_| {});
    }

    /// Runs, and looks after each step.
    pub fn watch(&mut self, seconds: f64, mut look: impl FnMut(&Self)) {
        for _ in 0..(seconds / self.settings.dt).round() as u32 {
            self.step();
            look(self);
        }
    }

    pub fn last(&self) -> &Body {
        &self.bodies[self.bodies.len() - 1]
    }

    pub fn top_speed(&self) -> f64 {
        self.bodies.iter().map(|body| body.velocity.length()).fold(0.0, f64::max)
    }

    pub fn energy(&self) -> f64 {
        let energy = |body: &Body| {
            0.5 * (body.mass * body.velocity.length_squared()
                + body.moment_of_inertia() * body.spin * body.spin)
                + body.mass * self.settings.gravity * body.position.y
        };
        self.bodies.iter().filter(|body| body.body_type == BodyType::Dynamic).map(energy).sum::<f64>()
            + self.spring_energy()
            + self.attraction_energy(self.settings.attraction)
    }

    /// Every body is finite, and inside the box but for a centimetre.
    #[track_caller]
    pub fn assert_contained(&self) {
        for body in &self.bodies {
            assert!(body.velocity.is_finite() && body.spin.is_finite() && body.angle.is_finite(), "{body:?}");
            assert_eq!(self.settings.arena.shift_inside(body.aabb().grown(-0.01)), DVec2::ZERO, "{body:?}");
        }
    }
}
