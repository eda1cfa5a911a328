//! One engine at one setting on one scene, and its time and sag.
#![expect(clippy::disallowed_types, reason = "a benchmark reads the clock")]

use std::time::Instant;

use bricklab_physics::World;

use crate::{
    engines::{Engine, Ours, box2d::Box2d, rapier::Rapier},
    sag::sag,
    scenes::Scene,
};

const STEPS_BETWEEN_SAMPLES: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Bricklab,
    Box2D,
    Rapier,
}

/// What all the trials of a comparison share.
#[derive(Clone, Copy)]
pub struct Case<'a> {
    pub scene: &'a Scene,
    pub rotation: bool,
}

pub struct Trial {
    pub kind: Kind,
    pub sub_steps: u32,
    threads: usize,
    /// Every run does the same work, so each step's least time is the one least disturbed.
    seconds: Vec<f64>,
    /// The mean over the second half of the run, in millimetres.
    pub sag: f64,
}

pub fn seconds_of(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64()
}

impl Trial {
    /// Runs it once.
    pub fn new(case: Case, kind: Kind, sub_steps: u32, threads: usize) -> Self {
        let mut trial =
            Self { kind, sub_steps, threads, seconds: vec![f64::INFINITY; case.scene.steps], sag: 0.0 };
        trial.repeat(case);
        trial
    }

    pub fn repeat(&mut self, Case { scene, rotation }: Case) {
        match self.kind {
            Kind::Bricklab => self.run(&mut Ours::new(scene, rotation, self.sub_steps, self.threads), scene),
            Kind::Box2D => self.run(&mut Box2d::new(scene, rotation, self.sub_steps, self.threads), scene),
            Kind::Rapier => self.run(&mut Rapier::new(scene, rotation, self.sub_steps), scene),
        }
    }

    fn run(&mut self, engine: &mut dyn Engine, scene: &Scene) {
        let mut world =
            World { bodies: scene.bodies.clone(), joints: scene.joints.clone(), forces: Vec::new() };
        let mut samples = Vec::new();
        for (step, least) in (1..).zip(&mut self.seconds) {
            *least = least.min(seconds_of(|| engine.step()));
            if step > scene.steps / 2 && step % STEPS_BETWEEN_SAMPLES == 0 {
                engine.read_poses(&mut world.bodies);
                samples.push(sag(&world));
            }
        }
        self.sag = 1e3 * samples.iter().sum::<f64>() / samples.len() as f64;
    }

    /// The mean over all steps.
    pub fn milliseconds(&self) -> f64 {
        1e3 * self.seconds.iter().sum::<f64>() / self.seconds.len() as f64
    }
}
