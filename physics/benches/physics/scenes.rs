//! The scenes, the same for every engine.

use bricklab_physics::{Arena, Attachment, Body, BodyId, Joint, JointKind, Shape};
use glam::{DVec2, dvec2};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

pub const DT: f64 = 1.0 / 120.0;
pub const GRAVITY: f64 = 9.81;
pub const FRICTION: f64 = 0.55;

const STUD: f64 = 0.1;
const BRICK_HEIGHT: f64 = 0.12;

pub struct Scene {
    pub name: &'static str,
    pub arena: Arena,
    pub restitution: f64,
    pub bodies: Vec<Body>,
    pub joints: Vec<Joint>,
    pub steps: usize,
}

/// Those that the solver was tuned on, and then those that it was not.
pub fn all() -> Vec<Scene> {
    let tuned = [wall(), rain(10_000), smash(), small(), mixed(), shower(), chains(), bridge()];
    tuned.into_iter().chain([pyramid(), silo(), hail(), curtain()]).collect()
}

fn ball(radius: f64) -> Shape {
    Shape::Ball { radius, inertia: 0.5 }
}

impl Scene {
    fn new(name: &'static str, size: DVec2, steps: usize) -> Self {
        let arena = Arena { size, walls: true, floor: true };
        Self { name, arena, restitution: 0.22, bodies: Vec::new(), joints: Vec::new(), steps }
    }

    /// Bodies that are pinned to each other could not move at all without it.
    pub fn needs_rotation(&self) -> bool {
        self.joints.iter().any(|joint| joint.kind == JointKind::Pin)
    }

    fn add(&mut self, shape: Shape, mass: f64, position: DVec2) -> &mut Body {
        self.bodies.push_mut(Body::new(BodyId(self.bodies.len() as u32), shape, mass, position))
    }

    fn brick(&mut self, studs: u32, position: DVec2) -> &mut Body {
        let half_size = dvec2(STUD * f64::from(studs), BRICK_HEIGHT) / 2.0;
        self.add(Shape::Brick { half_size }, studs.into(), position)
    }

    fn lay(&mut self, left: f64, layer: u32, row: Vec<u32>) {
        let mut studs_before = 0;
        for studs in row {
            let x = left + STUD * f64::from(studs_before + studs / 2);
            self.brick(studs, dvec2(x, BRICK_HEIGHT * (f64::from(layer) + 0.5)));
            studs_before += studs;
        }
    }

    /// A running bond of four-stud bricks, with half bricks at the ends of every other layer.
    fn build_wall(&mut self, left: f64, length: usize, layers: u32) {
        for layer in 0..layers {
            let odd = || [vec![2], vec![4; length - 1], vec![2]].concat();
            self.lay(left, layer, if layer % 2 == 0 { vec![4; length] } else { odd() });
        }
    }

    /// Rows of bodies in mid-air, from `corner` up and `rise` apart. The share `balls` of them are balls.
    fn scatter(&mut self, corner: DVec2, [columns, rows]: [u32; 2], rise: f64, balls: f64) {
        let (pitch, mut random) = (dvec2(0.45, rise), Pcg32::seed_from_u64(1));
        for index in 0..columns * rows {
            let cell = dvec2(f64::from(index % columns) + 0.5, f64::from(index / columns) + 1.0);
            let studs = if random.random() { 4 } else { 2 };
            let play = dvec2(pitch.x - STUD * f64::from(studs), rise - 0.21) / 2.0;
            let position = corner + cell * pitch + play.map(|play| random.random_range(-play..play));
            if random.random_bool(balls) {
                self.add(ball(random.random_range(0.06..0.1)), 2.0, position);
            } else {
                self.brick(studs, position);
            }
        }
    }

    /// Balls of these masses, `step` apart, each joined to the last and the first to `hook`.
    fn hang_balls(&mut self, hook: DVec2, step: DVec2, radius: f64, masses: &[f64], kind: JointKind) {
        let mut last = Attachment { body: None, at: hook };
        for (link, &mass) in (1..).zip(masses) {
            let id = self.add(ball(radius), mass, hook + step * f64::from(link)).id;
            let own = Attachment { body: Some(id), at: DVec2::ZERO };
            self.joints.push(Joint { kind, ends: [own, std::mem::replace(&mut last, own)] });
        }
    }

    /// Planks at these angles, pinned end to end from `hook` on. Returns the free end, and where it is.
    fn pin_planks(&mut self, hook: DVec2, mass: f64, angles: impl Iterator<Item = f64>) -> [Attachment; 2] {
        let (half_size, start) = (dvec2(0.2, 0.05), Attachment { body: None, at: hook });
        angles.fold([start; 2], |[last, place], angle| {
            let half = DVec2::from_angle(angle) * half_size.x;
            let plank = self.add(Shape::Brick { half_size }, mass, place.at + half);
            plank.angle = angle;
            let [near, far] =
                [-1.0, 1.0].map(|end| Attachment { body: Some(plank.id), at: dvec2(end * half_size.x, 0.0) });
            self.joints.push(Joint { kind: JointKind::Pin, ends: [near, last] });
            [far, Attachment { body: None, at: place.at + 2.0 * half }]
        })
    }
}

/// Where [`chain`] hangs from.
pub const HOOK: DVec2 = dvec2(3.0, 3.0);

pub fn chain(masses: &[f64], step: DVec2, kind: JointKind, seconds: f64) -> Scene {
    let mut scene = Scene::new("chain", dvec2(6.0, 6.0), (seconds / DT) as usize);
    scene.hang_balls(HOOK, step, 0.01, masses, kind);
    scene
}

fn wall() -> Scene {
    let mut scene = Scene::new("wall", dvec2(44.0, 10.0), 240);
    scene.build_wall(2.0, 100, 50);
    scene
}

pub fn rain(count: u32) -> Scene {
    let mut scene = Scene::new("rain", dvec2(0.45 * f64::from(count / 50), 20.0), 480);
    scene.scatter(DVec2::ZERO, [count / 50, 50], 0.25, 0.0);
    scene
}

fn smash() -> Scene {
    let mut scene = Scene::new("smash", dvec2(40.0, 15.0), 360);
    scene.build_wall(10.0, 40, 50);
    scene.add(ball(0.75), 2000.0, dvec2(5.0, 3.0)).velocity.x = 20.0;
    scene
}

/// The size of a lesson: a wall and the wrecking ball.
fn small() -> Scene {
    let mut scene = Scene::new("small", dvec2(6.0, 3.6), 480);
    scene.build_wall(3.0, 5, 9);
    scene.add(ball(0.15), 14.0, dvec2(0.5, 0.8)).velocity = dvec2(9.0, 1.0);
    scene
}

fn mixed() -> Scene {
    let mut scene = Scene::new("mixed", dvec2(18.0, 20.0), 480);
    scene.scatter(DVec2::ZERO, [40, 50], 0.25, 0.5);
    scene
}

/// It ends soon after the last brick has landed.
fn shower() -> Scene {
    let mut scene = Scene::new("shower", dvec2(90.0, 21.0), 300);
    scene.scatter(DVec2::ZERO, [200, 40], 0.5, 0.0);
    scene
}

/// Let go at different angles, each with a weight at its end.
fn chains() -> Scene {
    let mut scene = Scene::new("chains", dvec2(30.0, 6.0), 480);
    for chain in (0..25).map(f64::from) {
        let (step, masses) =
            (DVec2::from_angle(-1.2 + 0.01 * chain) * 0.2, [[1.0; 19].as_slice(), &[10.0]].concat());
        scene.hang_balls(dvec2(4.0 + 0.9 * chain, 5.0), step, 0.05, &masses, JointKind::Rod { length: 0.2 });
    }
    scene
}

fn bridge() -> Scene {
    let mut scene = Scene::new("bridge", dvec2(15.4, 16.0), 480);
    let angles = (0..40).map(|plank| 0.03 * (f64::from(plank) - 19.5));
    let [free, place] = scene.pin_planks(dvec2(0.17, 6.0), 20.0, angles);
    scene.joints.push(Joint { kind: JointKind::Pin, ends: [place, free] });
    scene.scatter(dvec2(0.95, 6.0), [30, 30], 0.25, 0.0);
    scene
}

fn pyramid() -> Scene {
    let mut scene = Scene::new("pyramid", dvec2(34.0, 12.0), 240);
    (0..80).for_each(|layer| scene.lay(1.0 + 0.2 * f64::from(layer), layer, vec![4; 80 - layer as usize]));
    scene
}

/// Balls only, deep and narrow.
fn silo() -> Scene {
    let mut scene = Scene::new("silo", dvec2(9.0, 40.0), 480);
    scene.scatter(DVec2::ZERO, [20, 150], 0.25, 1.0);
    scene
}

/// Bouncy bodies, thrown every way onto a low wall.
fn hail() -> Scene {
    let (mut scene, mut random) = (Scene::new("hail", dvec2(36.0, 14.0), 360), Pcg32::seed_from_u64(2));
    scene.scatter(dvec2(0.0, 2.0), [80, 25], 0.4, 0.7);
    scene.bodies.iter_mut().for_each(|it| it.velocity = DVec2::ZERO.map(|_| random.random_range(-8.0..8.0)));
    scene.build_wall(2.0, 80, 10);
    Scene { restitution: 0.6, ..scene }
}

/// Strings of pinned planks, with balls thrown through them.
fn curtain() -> Scene {
    let mut scene = Scene::new("curtain", dvec2(30.0, 9.0), 360);
    scene.scatter(dvec2(0.0, 4.0), [10, 15], 0.25, 1.0);
    scene.bodies.iter_mut().for_each(|ball| ball.velocity.x = 10.0);
    for string in (0..25).map(f64::from) {
        let down = std::iter::repeat_n(-std::f64::consts::FRAC_PI_2, 16);
        scene.pin_planks(dvec2(6.0 + 0.8 * string, 8.0), 2.0, down);
    }
    scene
}
