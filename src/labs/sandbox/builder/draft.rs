//! A copy of the scene that a gesture changes, and how a body is put down in it.

use std::f64::consts::TAU;

use glam::DVec2;

use crate::{
    labs::sandbox::{
        body_spec::{BodySpec, ShapeKind},
        constants::{BallKind, SandboxConstants},
        joint_spec::JointType,
        names::{BodyNames, fresh_body_name, refers_to},
        placement::{floor, place_bodies, underside, upper_face},
        scene::SandboxScene,
        state::Sandbox,
    },
    physics::{Body, BodyId, Shape},
    schema::numbers,
};

/// A body this many points from a surface comes to rest on it.
const SURFACE_REACH: f64 = 14.0;
/// And this many from being in line with something, it is put in line.
pub const LINE_REACH: f64 = 8.0;

pub struct SceneDraft<'a> {
    pub scene: SandboxScene,
    /// The scene's own, where they are written: before they are moved to overlap nothing and to fit their joints.
    pub bodies: Vec<Body>,
    pub k: &'a SandboxConstants,
    /// Metres to a point on the screen.
    pub point: f64,
}

/// To a multiple of a step that is 1, 2 or 5 times a power of ten.
pub fn rounded(value: f64, step: f64) -> f64 {
    tidy((value / step).round() * step)
}

/// 0.07, and not 0.07000000000000001.
pub fn tidy(value: f64) -> f64 {
    (value * 1e9).round() / 1e9 + 0.0
}

/// Gives a body that rests on something the position, angle and direction that it has there.
pub fn lift(spec: &mut BodySpec, placed: &Body) {
    if spec.on.take().is_some() {
        (spec.along, spec.angle) = (None, tidy(placed.angle.to_degrees()));
        spec.position = Some(placed.position.map(tidy));
        spec.direction = spec.direction.or(spec.speed.map(|_| spec.angle));
    }
}

pub fn placed(scene: &SandboxScene, k: &SandboxConstants) -> Option<Vec<Body>> {
    place_bodies(&scene.bodies, &BodyNames::of(&scene.bodies), k).ok()
}

impl<'a> SceneDraft<'a> {
    pub fn new(scene: &SandboxScene, k: &'a SandboxConstants, point: f64) -> Self {
        Self { scene: scene.clone(), bodies: placed(scene, k).expect("the scene was checked"), k, point }
    }

    /// Lengths are rounded to this, which is a few points at any zoom.
    pub fn grid(&self) -> f64 {
        numbers::round_up_to_125(3.0 * self.point).max(0.01)
    }

    pub fn on_grid(&self, point: DVec2) -> DVec2 {
        point.map(|part| rounded(part, self.grid()))
    }

    pub fn find(&self, name: &str) -> Option<usize> {
        self.scene.bodies.iter().position(|body| refers_to(name, body))
    }

    /// It is given one if it has none.
    pub fn name(&mut self, index: usize) -> String {
        let body = &self.scene.bodies[index];
        let name = body.name.clone().unwrap_or_else(|| fresh_body_name(self.scene.taken_names(), body));
        self.scene.bodies[index].name.insert(name).clone()
    }

    pub fn add(&mut self, spec: BodySpec, position: DVec2) -> usize {
        let (index, spec) = (self.bodies.len(), BodySpec { position: Some(position), ..spec });
        self.bodies.push(spec.body(BodyId(index as u32), self.k));
        self.scene.bodies.push(spec);
        self.name(index);
        index
    }

    pub fn support(&self, index: usize) -> Option<usize> {
        self.find(self.scene.bodies[index].on.as_ref()?)
    }

    /// The left and right ends of the face that a body rests on.
    pub fn face_under(&self, index: usize) -> Option<[DVec2; 2]> {
        self.scene.bodies[index].on.as_ref()?;
        self.support(index).map_or_else(|| floor(self.k), |it| upper_face(&self.bodies[it])).ok()
    }

    /// How far along its face a resting body is.
    pub fn along(&self, index: usize) -> Option<f64> {
        let [left, right] = self.face_under(index)?;
        Some(self.scene.bodies[index].along.unwrap_or(left.distance(right) / 2.0))
    }

    pub fn is_pinned(&self, index: usize) -> bool {
        let mut pins = self.scene.joints.iter().filter(|joint| joint.kind == JointType::Pin);
        pins.any(|pin| refers_to(&pin.a, &self.scene.bodies[index]))
    }

    /// Whether a rope that is drawn to this body is meant to pass round it.
    pub fn is_wheel(&self, index: usize) -> bool {
        let body = &self.scene.bodies[index];
        let mut wheels = self.scene.joints.iter().filter_map(|joint| joint.over.as_ref());
        body.kind() == ShapeKind::Ball
            && (body.fixed && body.inertia == Some(BallKind::Disc)
                || self.is_pinned(index)
                || wheels.any(|name| refers_to(name, body)))
    }

    /// The nearest point on the grid, or in line with another body, a wheel's side or a joint's fixed end.
    pub fn in_line(&self, index: usize, goal: DVec2) -> DVec2 {
        let mut marks: Vec<_> =
            self.scene.joints.iter().filter_map(|it| it.b_at.filter(|_| it.b.is_none())).collect();
        for other in (0..self.bodies.len()).filter(|&it| it != index && self.support(it) != Some(index)) {
            let body = &self.bodies[other];
            let side = if self.is_wheel(other) { body.shape.half_size().x } else { 0.0 };
            marks.extend([-side, side].map(|side| body.position + DVec2::X * side));
        }
        DVec2::from([0, 1].map(|axis| {
            let miss = |mark: &f64| (mark - goal[axis]).abs();
            let near = marks.iter().map(|mark| mark[axis]).filter(|it| miss(it) <= LINE_REACH * self.point);
            near.min_by(|a, b| miss(a).total_cmp(&miss(b))).unwrap_or(rounded(goal[axis], self.grid()))
        }))
    }

    /// Puts a body's centre near `goal`: at rest on a surface if there is one, and inside the box.
    pub fn put(&mut self, index: usize, goal: DVec2) {
        let (spec, body) = (&self.scene.bodies[index], &self.bodies[index]);
        let upright = Body { angle: spec.angle.to_radians(), position: goal, ..body.clone() };
        let shift = self.k.arena().shift_inside(upright.aabb());
        // A fixed body may stick out of the box.
        let goal = if spec.is_fixed() { goal } else { goal + shift };
        let in_track = self.in_track(index, goal);
        let rest = self.surface(index, goal).filter(|_| in_track.is_none());
        let rest = rest.map(|(on, along)| (on.map_or("floor".to_owned(), |it| self.name(it)), along));
        let spec = &mut self.scene.bodies[index];
        spec.position = rest.is_none().then_some(in_track.unwrap_or(goal).map(tidy));
        (spec.on, spec.along) = rest.unzip();
        self.refresh();
    }

    /// Where a ball near `goal` touches the inner face of an arc.
    fn in_track(&self, index: usize, goal: DVec2) -> Option<DVec2> {
        let Shape::Ball { radius: ball, .. } = self.bodies[index].shape else { return None };
        self.bodies.iter().find_map(|track| {
            let Shape::Arc { radius, from, to } = track.shape else { return None };
            let (way, distance) = (goal - track.position).normalize_and_length();
            let is_beside = (way.to_angle() - track.angle - from).rem_euclid(TAU) <= to - from;
            let is_near = (radius - ball - SURFACE_REACH * self.point..=radius).contains(&distance);
            (is_beside && is_near && ball < radius).then(|| track.position + way * (radius - ball))
        })
    }

    pub fn refresh(&mut self) {
        if let Some(bodies) = placed(&self.scene, self.k) {
            self.bodies = bodies;
        }
    }

    /// The highest body, or else the floor, that a body at `goal` would rest on, and how far along it.
    fn surface(&self, index: usize, goal: DVec2) -> Option<(Option<usize>, f64)> {
        let (spec, shape) = (&self.scene.bodies[index], self.bodies[index].shape);
        if spec.angle != 0.0 || spec.kind() == ShapeKind::Arc || self.is_wheel(index) || self.is_pinned(index)
        {
            return None;
        }
        // How far along a face the underside is, and how far above it.
        let over = |[left, right]: [DVec2; 2]| {
            let forward = (right - left).normalize();
            DVec2::new(forward.dot(goal - left), forward.perp_dot(goal - left)) + underside(shape)
        };
        let is_above = |other: usize| {
            std::iter::successors(Some(other), |&it| self.support(it)).any(|below| below == index)
        };
        let on_body = |(other, body): (usize, &Body)| {
            let face @ [left, right] = upper_face(body).ok()?;
            let (at, length) = (over(face), left.distance(right));
            let fits = (0.0..=length).contains(&at.x) && length >= shape.half_size().x;
            let is_near = (underside(shape).y..=SURFACE_REACH * self.point).contains(&at.y);
            let touches = || is_near || Sandbox::distance(body, goal) == 0.0;
            let along =
                if (at.x - length / 2.0).abs() < 1e-6 { tidy(at.x) } else { rounded(at.x, self.grid()) };
            (fits && touches() && !is_above(other)).then_some((other, along.min(length), at.y))
        };
        let highest = self.bodies.iter().enumerate().filter_map(on_body).min_by(|a, b| a.2.total_cmp(&b.2));
        highest.map(|(other, along, _)| (Some(other), along)).or_else(|| {
            let at = over(floor(self.k).ok()?);
            let along = if spec.kind() == ShapeKind::Wedge { rounded(at.x, self.grid()) } else { tidy(at.x) };
            (at.y <= SURFACE_REACH * self.point).then_some((None, along))
        })
    }
}
