//! A sandbox at its default settings, to build test scenes in.

use bricklab::physics::trace::{Report, Trace};
use bricklab::physics::{Arena, Body, BodyId, BodyType, Shape};
use bricklab::physics::{IterativeSolver, StepSettings};
use glam::{DVec2, dvec2};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

pub const G: f64 = 9.81;
pub const BRICK_HEIGHT: f64 = 0.12;

#[derive(Clone)]
pub struct World {
    pub bodies: Vec<Body>,
    pub settings: StepSettings,
    pub solver: IterativeSolver,
}

/// An empty world without rotation, and one with it.
pub fn both_modes() -> [World; 2] {
    [false, true].map(World::new)
}

#[track_caller]
pub fn assert_within(measured: f64, expected: f64, share: f64) {
    let error = (measured - expected).abs() / expected.abs();
    assert!(error <= share, "{measured} is not within {share} of {expected}");
}

impl World {
    pub fn new(rotation: bool) -> Self {
        let arena = Arena { size: dvec2(6.0, 3.6), walls: true };
        let settings = StepSettings {
            dt: 1.0 / 120.0,
            gravity: G,
            restitution: 0.22,
            friction: 0.55,
            iterations: 10,
            rotation,
            arena,
        };
        Self { bodies: Vec::new(), settings, solver: IterativeSolver::default() }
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
        self.add(Shape::Ball { radius }, 1.0, dvec2(x, y))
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
        self.solver.step(&mut self.bodies, &self.settings, None)
    }

    pub fn traced_step(&mut self) -> (Report, Trace) {
        let mut trace = Trace { keep_iterations: true, ..Trace::default() };
        (self.solver.step(&mut self.bodies, &self.settings, Some(&mut trace)), trace)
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
        self.bodies.iter().filter(|body| body.body_type == BodyType::Dynamic).map(energy).sum()
    }

    /// Every body is finite, and inside the box but for a centimetre.
    #[track_caller]
    pub fn assert_contained(&self) {
        for body in &self.bodies {
            assert!(body.velocity.is_finite() && body.spin.is_finite() && body.angle.is_finite(), "{body:?}");
            for &side in self.settings.arena.sides() {
                let (normal, offset) = self.settings.arena.plane(side);
                let gap = normal.dot(body.position) - offset - normal.abs().dot(body.half_extents());
                assert!(gap > -0.01, "past the {side:?}: {body:?}");
            }
        }
    }
}
