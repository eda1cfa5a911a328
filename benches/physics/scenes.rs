//! The scenes, the same for every engine.

use bricklab::physics::{Arena, Attachment, Body, BodyId, Joint, JointKind, Shape};
use glam::{DVec2, dvec2};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

pub const DT: f64 = 1.0 / 120.0;
pub const GRAVITY: f64 = 9.81;
pub const RESTITUTION: f64 = 0.22;
pub const FRICTION: f64 = 0.55;

const STUD: f64 = 0.1;
const BRICK_HEIGHT: f64 = 0.12;

pub struct Scene {
    pub name: &'static str,
    pub arena: Arena,
    pub bodies: Vec<Body>,
    pub joints: Vec<Joint>,
    pub steps: usize,
}

impl Scene {
    fn new(name: &'static str, size: DVec2, steps: usize) -> Self {
        Self {
            name,
            arena: Arena { size, walls: true, floor: true },
            bodies: Vec::new(),
            joints: Vec::new(),
            steps,
        }
    }

    fn add(&mut self, shape: Shape, mass: f64, position: DVec2) -> &mut Body {
        self.bodies.push_mut(Body::new(BodyId(self.bodies.len() as u32), shape, mass, position))
    }

    fn brick(&mut self, studs: u32, position: DVec2) {
        let half_size = dvec2(STUD * f64::from(studs), BRICK_HEIGHT) / 2.0;
        self.add(Shape::Brick { half_size }, studs.into(), position);
    }

    /// A running bond of four-stud bricks, with half bricks at the ends of every other layer.
    fn build_wall(&mut self, left: f64, length: usize, layers: u32) {
        for layer in 0..layers {
            let row = if layer % 2 == 0 {
                vec![4; length]
            } else {
                [vec![2], vec![4; length - 1], vec![2]].concat()
            };
            let mut studs_before = 0;
            for studs in row {
                let x = left + STUD * f64::from(studs_before + studs / 2);
                self.brick(studs, dvec2(x, BRICK_HEIGHT * (f64::from(layer) + 0.5)));
                studs_before += studs;
            }
        }
    }

    /// Fifty rows of bodies, let go in mid-air.
    fn fill_sky(name: &'static str, count: u32, with_balls: bool) -> Self {
        let (columns, pitch) = (count / 50, dvec2(0.45, 0.25));
        let mut scene = Self::new(name, dvec2(pitch.x * f64::from(columns), 20.0), 480);
        let mut random = Pcg32::seed_from_u64(1);
        for index in 0..count {
            let cell = dvec2(f64::from(index % columns) + 0.5, f64::from(index / columns) + 1.0);
            let studs = if random.random() { 4 } else { 2 };
            let play = (pitch.x - STUD * f64::from(studs)) / 2.0;
            let position =
                cell * pitch + dvec2(random.random_range(-play..play), random.random_range(-0.02..0.02));
            if with_balls && random.random() {
                scene.add(
                    Shape::Ball { radius: random.random_range(0.06..0.1), inertia: 0.5 },
                    2.0,
                    position,
                );
            } else {
                scene.brick(studs, position);
            }
        }
        scene
    }
}

/// Where a chain hangs from.
pub const HOOK: DVec2 = dvec2(3.0, 3.0);

/// Small balls of these masses, `step` apart, each joined to the last and the first to [`HOOK`].
pub fn chain(masses: &[f64], step: DVec2, kind: JointKind, seconds: f64) -> Scene {
    let mut scene = Scene::new("chain", dvec2(6.0, 6.0), (seconds / DT) as usize);
    let mut last = Attachment { body: None, at: HOOK };
    for (link, &mass) in (1..).zip(masses) {
        let id =
            scene.add(Shape::Ball { radius: 0.01, inertia: 0.5 }, mass, HOOK + step * f64::from(link)).id;
        let own = Attachment { body: Some(id), at: DVec2::ZERO };
        scene.joints.push(Joint { kind, ends: [own, std::mem::replace(&mut last, own)] });
    }
    scene
}

pub fn wall() -> Scene {
    let mut scene = Scene::new("wall", dvec2(44.0, 10.0), 240);
    scene.build_wall(2.0, 100, 50);
    scene
}

pub fn rain(count: u32) -> Scene {
    Scene::fill_sky("rain", count, false)
}

pub fn smash() -> Scene {
    let mut scene = Scene::new("smash", dvec2(40.0, 15.0), 360);
    scene.build_wall(10.0, 40, 50);
    scene.add(Shape::Ball { radius: 0.75, inertia: 0.5 }, 2000.0, dvec2(5.0, 3.0)).velocity.x = 20.0;
    scene
}

/// The size of a lesson: a wall and the wrecking ball.
pub fn small() -> Scene {
    let mut scene = Scene::new("small", dvec2(6.0, 3.6), 480);
    scene.build_wall(3.0, 5, 9);
    scene.add(Shape::Ball { radius: 0.15, inertia: 0.5 }, 14.0, dvec2(0.5, 0.8)).velocity = dvec2(9.0, 1.0);
    scene
}

pub fn mixed() -> Scene {
    Scene::fill_sky("mixed", 2000, true)
}
