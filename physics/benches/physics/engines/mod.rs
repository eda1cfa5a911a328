//! Ours and the peers behind one interface. Nothing sleeps.

pub mod box2d;
pub mod rapier;

use bricklab_physics::{Arena, Body, JointKind, Processor, Shape, Solver, StepSettings, World};
use fearless_simd::Level;
use glam::{DVec2, dvec2};

use crate::scenes::{DT, FRICTION, GRAVITY, Scene};

/// The peers scale their tolerances by the size of a typical body, in metres.
const LENGTH_UNIT: f32 = 0.4;
/// The frequency of a peer's contact springs, in cycles a sub-step: the most that Box2D allows.
const STIFFNESS: f32 = 0.125;

pub trait Engine {
    fn step(&mut self);
    /// Copies the positions and angles, and for ours and Box2D the velocities, into the scene's bodies.
    fn read_poses(&self, bodies: &mut [Body]);
}

pub struct Ours {
    pub solver: Solver,
    pub world: World,
    pub settings: StepSettings,
    pub processor: Processor,
}

impl Ours {
    pub fn new(scene: &Scene, rotation: bool, iterations: u32, threads: usize) -> Self {
        let settings = StepSettings {
            dt: DT,
            gravity: GRAVITY,
            attraction: 0.0,
            restitution: scene.restitution,
            friction: FRICTION,
            static_friction: 0.0,
            rigid: true,
            iterations,
            rotation,
            arena: scene.arena,
        };
        let world = World { bodies: scene.bodies.clone(), joints: scene.joints.clone(), forces: Vec::new() };
        Self {
            solver: Solver::default(),
            world,
            settings,
            processor: Processor { level: peers_level(), threads: Some(threads) },
        }
    }
}

impl Engine for Ours {
    fn step(&mut self) {
        self.solver
            .step_with(self.processor, &mut self.world, &self.settings, None)
            .expect("every scene can be simulated");
    }

    fn read_poses(&self, bodies: &mut [Body]) {
        bodies.clone_from_slice(&self.world.bodies);
    }
}

/// The peers have no AVX-512.
fn peers_level() -> Level {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = Level::new().as_avx2() {
        return Level::Avx2(avx2);
    }
    Level::new()
}

/// The centres and half sizes of four slabs that make the box.
fn slabs(arena: &Arena) -> [(DVec2, DVec2); 4] {
    let half = arena.size / 2.0;
    let (level, upright) = (dvec2(half.x + 2.0, 1.0), dvec2(1.0, half.y + 2.0));
    [
        (dvec2(half.x, -1.0), level),
        (dvec2(half.x, arena.size.y + 1.0), level),
        (dvec2(-1.0, half.y), upright),
        (dvec2(arena.size.x + 1.0, half.y), upright),
    ]
}

fn density(body: &Body) -> f32 {
    let area = match body.shape {
        Shape::Brick { half_size } => 4.0 * half_size.element_product(),
        round => std::f64::consts::PI * round.half_size().element_product(),
    };
    (body.mass / area) as f32
}
