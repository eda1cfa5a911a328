//! A body as a preset describes it.

use glam::DVec2;

use super::{
    constants::{SandboxConstants, SolverKind},
    defaults::{BALL_RADIUS, brick, usual_mass},
    series,
};
use crate::{
    physics::{Body, BodyId, BodyType, Shape},
    schema::{Ink, Rgb, choice, field, number, record, toy},
};

pub const LIGHTEST: f64 = 0.001;
/// Wide enough for whatever a run can do to a body, so that a snapshot always opens again.
const FAR: f64 = 1e9;

choice!(
    pub enum ShapeKind {
        Brick = "brick",
        Ball = "ball",
    }
);

record!(
    pub struct BodySpec {
        /// A named body has series of its own, and its starting values work like constants.
        name: Option<String> = None, field("Name");
        /// A ball takes `radius`; a brick takes `studs` or `size`. If absent, a ball if it has a radius.
        shape: Option<ShapeKind> = None, field("Shape");
        /// Of a ball. If absent, 0.15 m.
        radius: Option<f64> = None, number("Radius", "r", "m", 0.005..=1000.0).logarithmic().usually(0.02, 1.0).when("shape", &["ball"]);
        /// A brick's width in studs of 0.1 m; it is 0.12 m high. If absent, 2.
        studs: Option<u32> = None, number("Studs", "", "", 1.0..=1000.0).usually(1.0, 20.0).when("shape", &["brick"]);
        /// A brick's width and height.
        size: Option<DVec2> = None, number("Size", "", "m", 0.01..=2000.0).when("shape", &["brick"]);
        /// If absent, 14 kg for a ball, and 1 kg for each stud's worth of a brick.
        mass: Option<f64> = None, number("Mass", "m", "kg", LIGHTEST..=1e9).logarithmic().usually(0.1, 100.0);
        /// Of the centre, from the bottom left of the box.
        position: DVec2 = DVec2::ZERO, number("Position", "", "m", -FAR..=FAR).usually(0.0, 6.0).parts(&series::POSITION).required();
        /// At the start.
        velocity: DVec2 = DVec2::ZERO, number("Velocity", "", "m/s", -FAR..=FAR).usually(-10.0, 10.0).parts(&series::VELOCITY);
        /// Anticlockwise.
        angle: f64 = 0.0, number("Angle", r"\theta", "°", -360.0..=360.0);
        /// Anticlockwise. It counts only with `rotation` on.
        spin: f64 = 0.0, number("Spin", r"\omega", "°/s", -FAR..=FAR).usually(-720.0, 720.0);
        /// A fixed body never moves.
        fixed: bool = false, field("Fixed");
        /// A toy colour's name, or #rrggbb.
        colour: Option<Rgb> = None, field("Colour");
        /// Its own, which replaces the global one. Of two, the larger counts.
        restitution: Option<f64> = None, number("Restitution", "e", "", 0.0..=1.0).ink(Ink::Orange);
        /// Its own, which replaces the global one. Of two, the geometric mean counts.
        friction: Option<f64> = None, number("Friction", r"\mu", "", 0.0..=2.0).ink(Ink::Purple);
    }
);

impl BodySpec {
    fn kind(&self) -> ShapeKind {
        self.shape.unwrap_or(if self.radius.is_some() { ShapeKind::Ball } else { ShapeKind::Brick })
    }

    fn outline(&self) -> Shape {
        match (self.kind(), self.size) {
            (ShapeKind::Ball, _) => Shape::Ball { radius: self.radius.unwrap_or(BALL_RADIUS) },
            (ShapeKind::Brick, Some(size)) => Shape::Brick { half_size: size / 2.0 },
            (ShapeKind::Brick, None) => brick(self.studs.unwrap_or(2)),
        }
    }

    pub fn body(&self, id: BodyId, k: &SandboxConstants) -> Body {
        let shape = self.outline();
        Body {
            body_type: if self.fixed { BodyType::Static } else { BodyType::Dynamic },
            velocity: if self.fixed { DVec2::ZERO } else { self.velocity },
            angle: self.angle.to_radians(),
            spin: if k.turns() && !self.fixed { self.spin.to_radians() } else { 0.0 },
            restitution: self.restitution,
            friction: self.friction,
            ..Body::new(id, shape, self.mass.unwrap_or_else(|| usual_mass(shape)), self.position)
        }
    }

    pub fn paint(&self, id: BodyId) -> Rgb {
        let usual = match self.kind() {
            _ if self.fixed => toy::GREY,
            ShapeKind::Ball if self.name.is_none() => toy::WHITE.towards(toy::GREY, 0.6),
            // Neighbours in the file get colours far apart.
            _ => toy::RAINBOW[id.0 as usize * 5 % toy::RAINBOW.len()],
        };
        self.colour.unwrap_or(usual)
    }

    pub fn of(body: &Body, name: Option<String>, colour: Rgb) -> Self {
        let spec = Self {
            name,
            mass: Some(body.mass),
            position: body.position,
            velocity: body.velocity,
            angle: body.angle.to_degrees() % 360.0,
            spin: body.spin.to_degrees(),
            fixed: body.body_type == BodyType::Static,
            colour: Some(colour),
            restitution: body.restitution,
            friction: body.friction,
            ..Self::default()
        };
        match body.shape {
            Shape::Ball { radius } => Self { shape: Some(ShapeKind::Ball), radius: Some(radius), ..spec },
            Shape::Brick { half_size } => {
                Self { shape: Some(ShapeKind::Brick), size: Some(2.0 * half_size), ..spec }
            }
        }
    }

    pub fn fault(&self, k: &SandboxConstants) -> Option<String> {
        let is_ball = self.kind() == ShapeKind::Ball;
        Some(if is_ball && (self.studs.is_some() || self.size.is_some()) {
            "a ball takes `radius`, not `studs` or `size`".to_owned()
        } else if !is_ball && self.radius.is_some() {
            "a brick takes `studs` or `size`, not `radius`".to_owned()
        } else if self.studs.is_some() && self.size.is_some() {
            "give `studs` or `size`, not both".to_owned()
        } else if self
            .name
            .as_ref()
            .is_some_and(|name| name.is_empty() || name.trim() != name || name.contains(char::is_control))
        {
            "a name cannot be empty, hold a line break, or begin or end with a space".to_owned()
        } else if self.name.as_ref().is_some_and(|name| name.contains(" vs ")) {
            "a name cannot hold ` vs `, which in `plots` puts one series against another".to_owned()
        } else if !is_ball && self.angle != 0.0 && k.solver == SolverKind::Simple {
            "the simple solver knows only upright bricks, and this one has an `angle`".to_owned()
        } else if self.fixed {
            // A ramp may well stick out of the box.
            return None;
        } else {
            let reach = self.body(BodyId(0), k).half_extents();
            return misplaced(self.position, self.position, 2.0 * reach, k)
                .map(|why| format!("this body {why}"));
        })
    }
}

/// What keeps bodies of `size`, with centres from `low` to `high`, out of the world.
pub fn misplaced(low: DVec2, high: DVec2, size: DVec2, k: &SandboxConstants) -> Option<String> {
    let arena = k.arena();
    let the_box =
        || format!("the box, which is {} m × {} m; change it, or `width` and `height`", k.width, k.height);
    if low.y < 0.0 {
        Some("is below the floor, which is at y = 0".to_owned())
    } else if arena.walls && size.cmpgt(arena.size).any() {
        Some(format!("is larger than {}", the_box()))
    } else if arena.walls && (low.x < 0.0 || high.cmpgt(arena.size).any()) {
        Some(format!("lies outside {}", the_box()))
    } else {
        None
    }
}
