//! The sandbox's part of a preset: bodies one by one, and groups of them.

use std::collections::BTreeSet;

use glam::{DVec2, dvec2};

use super::{
    constants::{SandboxConstants, Solver},
    groups::Group,
    series,
};
use crate::{
    lab::Fault,
    physics::{Body, BodyId, BodyType, Shape},
    schema::{Ink, Rgb, choice, field, number, record, toy},
};

pub const STUD_WIDTH: f64 = 0.1;
pub const BRICK_HEIGHT: f64 = 0.12;
/// Of a brick one stud wide, in kilograms.
const STUD_MASS: f64 = 1.0;
pub const BALL_MASS: f64 = 14.0;
pub const BALL_RADIUS: f64 = 0.15;
pub const LIGHTEST: f64 = 0.001;
pub const MAX_BODIES: usize = 250_000;
/// Each has a dozen series.
const MAX_NAMED: usize = 500;
/// Wide enough for whatever a run can do to a body, so that a snapshot always opens again.
const FAR: f64 = 1e9;

choice!(
    pub enum Form {
        Brick = "brick",
        Ball = "ball",
    }
);

record!(
    pub struct BodySpec {
        /// A named body has series of its own, and its starting values work like constants.
        name: Option<String> = None, field("Name");
        /// A ball takes `radius`; a brick takes `studs` or `size`. If absent, a ball if it has a radius.
        shape: Option<Form> = None, field("Shape");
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

record!(
    pub struct SandboxScene {
        /// Bodies one by one. They are created first, in this order.
        bodies: Vec<BodySpec> = Vec::new(), field("Bodies");
        /// Many bodies in a line.
        groups: Vec<Group> = Vec::new(), field("Groups");
    }
);

pub fn brick(studs: u32) -> Shape {
    Shape::Brick { half_size: dvec2(f64::from(studs) * STUD_WIDTH, BRICK_HEIGHT) / 2.0 }
}

pub fn usual_mass(shape: Shape) -> f64 {
    match shape {
        Shape::Ball { .. } => BALL_MASS,
        // Rounded to the gram, so that four studs weigh 4 kg and not 4.000000000000001.
        Shape::Brick { half_size } => {
            (4e3 * half_size.element_product() / (STUD_WIDTH * BRICK_HEIGHT)).round() / 1e3 * STUD_MASS
        }
    }
}

impl BodySpec {
    fn form(&self) -> Form {
        self.shape.unwrap_or(if self.radius.is_some() { Form::Ball } else { Form::Brick })
    }

    fn outline(&self) -> Shape {
        match (self.form(), self.size) {
            (Form::Ball, _) => Shape::Ball { radius: self.radius.unwrap_or(BALL_RADIUS) },
            (Form::Brick, Some(size)) => Shape::Brick { half_size: size / 2.0 },
            (Form::Brick, None) => brick(self.studs.unwrap_or(2)),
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
        let usual = match self.form() {
            _ if self.fixed => toy::GREY,
            Form::Ball if self.name.is_none() => toy::WHITE.towards(toy::GREY, 0.6),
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
            Shape::Ball { radius } => Self { shape: Some(Form::Ball), radius: Some(radius), ..spec },
            Shape::Brick { half_size } => {
                Self { shape: Some(Form::Brick), size: Some(2.0 * half_size), ..spec }
            }
        }
    }

    fn fault(&self, k: &SandboxConstants) -> Option<String> {
        let is_ball = self.form() == Form::Ball;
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
        } else if !is_ball && self.angle != 0.0 && k.solver == Solver::Simple {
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

impl SandboxScene {
    pub fn faults(&self, k: &SandboxConstants) -> Vec<Fault> {
        let count = self.groups.iter().map(Group::count).fold(self.bodies.len(), usize::saturating_add);
        if count > MAX_BODIES {
            let key = if self.groups.is_empty() { "bodies" } else { "groups" };
            return vec![Fault::new(key, format!("{count} bodies are more than the limit of {MAX_BODIES}"))];
        }
        let (mut faults, mut names) = (Vec::new(), BTreeSet::new());
        for (index, body) in self.bodies.iter().enumerate() {
            let repeated = body.name.as_ref().filter(|name| !names.insert(name.to_lowercase()));
            let repeated = repeated.map(|name| format!("another body is already called `{name}`"));
            faults
                .extend(body.fault(k).into_iter().chain(repeated).map(|why| Fault::at("bodies", index, why)));
        }
        if names.len() > MAX_NAMED {
            faults.push(Fault::new(
                "bodies",
                format!("{} named bodies are more than the limit of {MAX_NAMED}", names.len()),
            ));
        }
        let groups = self.groups.iter().enumerate();
        faults.extend(groups.filter_map(|(index, group)| Some(Fault::at("groups", index, group.fault(k)?))));
        faults
    }
}
