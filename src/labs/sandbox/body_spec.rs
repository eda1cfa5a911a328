//! A body as a preset describes it.

use glam::DVec2;

use super::{
    constants::{BallKind, SandboxConstants, SolverKind},
    defaults::{BALL_RADIUS, brick, usual_mass},
    series,
};
use crate::{
    physics::{Body, BodyId, BodyType, Material, Shape},
    schema::{Declared, Ink, Record, Rgb, choice, field, number, record, toy},
};

pub const LIGHTEST: f64 = 0.001;
/// Wide enough for whatever a run can do to a body, so that a snapshot always opens again.
pub const FAR: f64 = 1e9;

choice!(
    pub enum ShapeKind {
        Brick = "brick",
        Ball = "ball",
        Wedge = "wedge",
        Arc = "arc",
    }
);

record!(
    pub struct BodySpec {
        /// A named body has series of its own, and its starting values work like constants.
        name: Option<String> = None, field("Name");
        /// A wedge is a right triangle, and an arc a thin, fixed, round track. If absent, a ball if it has a radius.
        shape: Option<ShapeKind> = None, field("Shape");
        /// Of a ball, or to an arc's inner face. If absent, 0.15 m for a ball and 1 m for an arc.
        radius: Option<f64> = None, number("Radius", "r", "m", 0.005..=1000.0).logarithmic().usually(0.02, 1.0).when("shape", &["ball", "arc"]);
        /// How a ball's mass is spread: I is 2/5, 2/3, 1/2 or 1 times m r². If absent, `ball_inertia`.
        inertia: Option<BallKind> = None, field("Inertia").when("shape", &["ball"]);
        /// A brick's width in studs of 0.1 m; it is 0.12 m high. If absent, 2.
        studs: Option<u32> = None, number("Studs", "", "", 1.0..=1000.0).usually(1.0, 20.0).when("shape", &["brick"]);
        /// A brick's width and height.
        size: Option<DVec2> = None, number("Size", "", "m", 0.01..=2000.0).when("shape", &["brick"]);
        /// The length of a wedge's underside. If absent, 2 m.
        base: Option<f64> = None, number("Base", "b", "m", 0.01..=2000.0).usually(0.5, 6.0).when("shape", &["wedge"]);
        /// Of a wedge's upper face; positive rises to the right. If absent, 30°.
        slope: Option<f64> = None, number("Slope", r"\theta", "°", -85.0..=85.0).when("shape", &["wedge"]);
        /// Where an arc begins, anticlockwise from the x axis. If absent, 180°.
        from: Option<f64> = None, number("From", "", "°", -720.0..=720.0).usually(0.0, 360.0).when("shape", &["arc"]);
        /// Where an arc ends, going anticlockwise. If absent, 360°.
        to: Option<f64> = None, number("To", "", "°", -720.0..=720.0).usually(0.0, 360.0).when("shape", &["arc"]);
        /// If absent, 14 kg for a ball, and 1 kg for each stud's worth of a brick or wedge.
        mass: Option<f64> = None, number("Mass", "m", "kg", LIGHTEST..=1e9).logarithmic().usually(0.1, 100.0);
        /// Of the centre of mass, or of an arc's circle, from the bottom left of the box. Give this or `on`.
        position: Option<DVec2> = None, number("Position", "", "m", -FAR..=FAR).usually(0.0, 6.0).parts(&series::POSITION);
        /// In place of `position` and `angle`: it rests on "floor", or on the upper face of the body with this name.
        on: Option<String> = None, field("Rests on");
        /// With `on`: from the left end of that face to the middle of this body's underside. If absent, half way.
        along: Option<f64> = None, number("Along", "s", "m", -FAR..=FAR).usually(0.0, 6.0);
        /// At the start.
        velocity: DVec2 = DVec2::ZERO, number("Velocity", "", "m/s", -FAR..=FAR).usually(-10.0, 10.0).parts(&series::VELOCITY);
        /// In place of `velocity`: in `direction`, or else rightwards along what it rests on.
        speed: Option<f64> = None, number("Speed", "v", "m/s", -FAR..=FAR).usually(0.0, 10.0).ink(Ink::Blue);
        /// Of `speed`, anticlockwise from the x axis.
        direction: Option<f64> = None, number("Direction", r"\alpha", "°", -360.0..=360.0).usually(0.0, 180.0);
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
        /// Likewise. If absent, the body's own `friction` if it has one.
        static_friction: Option<f64> = None, number("Static friction", r"\mu_s", "", 0.0..=2.0).ink(Ink::Purple);
    }
);

impl BodySpec {
    pub fn kind(&self) -> ShapeKind {
        self.shape.unwrap_or(if self.radius.is_some() { ShapeKind::Ball } else { ShapeKind::Brick })
    }

    pub fn is_fixed(&self) -> bool {
        self.fixed || self.kind() == ShapeKind::Arc
    }

    fn outline(&self, k: &SandboxConstants) -> Shape {
        match self.kind() {
            ShapeKind::Brick => self
                .size
                .map_or(brick(self.studs.unwrap_or(2)), |size| Shape::Brick { half_size: size / 2.0 }),
            ShapeKind::Ball => Shape::Ball {
                radius: self.radius.unwrap_or(BALL_RADIUS),
                inertia: self.inertia.unwrap_or(k.ball_inertia).inertia(),
            },
            ShapeKind::Wedge => {
                let base = self.base.unwrap_or(2.0);
                Shape::Wedge { base, rise: base * libm::tan(self.slope.unwrap_or(30.0).to_radians()) }
            }
            ShapeKind::Arc => {
                let from = self.from.unwrap_or(180.0);
                // From 270° to 90° is the right half, and from an angle to itself the whole circle.
                let span = 360.0 - (from - self.to.unwrap_or(360.0)).rem_euclid(360.0);
                Shape::Arc {
                    radius: self.radius.unwrap_or(1.0),
                    from: from.to_radians(),
                    to: (from + span).to_radians(),
                }
            }
        }
    }

    /// Where it has `on`, it is still to be put there.
    pub fn body(&self, id: BodyId, k: &SandboxConstants) -> Body {
        let (shape, fixed) = (self.outline(k), self.is_fixed());
        let Self { restitution, friction, static_friction, .. } = *self;
        Body {
            body_type: if fixed { BodyType::Static } else { BodyType::Dynamic },
            velocity: self.starting_velocity(DVec2::X),
            angle: self.angle.to_radians(),
            spin: if k.turns() && !fixed { self.spin.to_radians() } else { 0.0 },
            material: Material { restitution, friction, static_friction },
            ..Body::new(
                id,
                shape,
                self.mass.unwrap_or_else(|| usual_mass(shape)),
                self.position.unwrap_or_default(),
            )
        }
    }

    /// `forward` is the way that a `speed` with no `direction` goes.
    pub fn starting_velocity(&self, forward: DVec2) -> DVec2 {
        let direction = self.direction.map_or(forward, |degrees| DVec2::from_angle(degrees.to_radians()));
        if self.is_fixed() {
            DVec2::ZERO
        } else {
            self.speed.map_or(self.velocity, |speed| direction * speed)
        }
    }

    pub fn paint(&self, id: BodyId) -> Rgb {
        let usual = match self.kind() {
            _ if self.is_fixed() => toy::GREY,
            ShapeKind::Ball if self.name.is_none() => toy::WHITE.towards(toy::GREY, 0.6),
            // Neighbours in the file get colours far apart.
            _ => toy::RAINBOW[id.0 as usize * 5 % toy::RAINBOW.len()],
        };
        self.colour.unwrap_or(usual)
    }

    pub fn of(body: &Body, name: Option<String>, colour: Rgb) -> Self {
        let Material { restitution, friction, static_friction } = body.material;
        let spec = Self {
            name,
            mass: Some(body.mass.min(1e9)),
            position: Some(body.position),
            velocity: body.velocity,
            angle: body.angle.to_degrees() % 360.0,
            spin: body.spin.to_degrees(),
            fixed: body.body_type == BodyType::Static,
            colour: Some(colour),
            restitution,
            friction,
            static_friction,
            ..Self::default()
        };
        // As they were typed: 30, and not 29.999999999999996.
        let degrees = |radians: f64| Some((radians.to_degrees() * 1e10).round() / 1e10);
        match body.shape {
            Shape::Brick { half_size } => {
                Self { shape: Some(ShapeKind::Brick), size: Some(2.0 * half_size), ..spec }
            }
            Shape::Ball { radius, inertia } => Self {
                shape: Some(ShapeKind::Ball),
                radius: Some(radius),
                inertia: Some(BallKind::with_inertia(inertia)),
                ..spec
            },
            Shape::Wedge { base, rise } => Self {
                shape: Some(ShapeKind::Wedge),
                base: Some(base),
                slope: degrees(libm::atan2(rise, base)),
                ..spec
            },
            Shape::Arc { radius, from, to } => {
                let to = degrees(to).map(|to| to % 720.0);
                Self { shape: Some(ShapeKind::Arc), radius: Some(radius), from: degrees(from), to, ..spec }
            }
        }
    }

    /// The key of a value that it has but its shape does not take.
    fn misfit_key(&self) -> Option<&'static str> {
        let is_given = [self.radius, self.base, self.slope, self.from, self.to].iter().any(Option::is_some)
            || self.inertia.is_some()
            || self.kind() != ShapeKind::Brick;
        let shaped = is_given.then(|| Self { shape: Some(self.kind()), ..self.clone() })?;
        let mut fields = Self::FIELDS.iter().zip(self.slots());
        fields
            .find(|(field, slot)| !shaped.applies(field) && slot.get().is_some())
            .map(|(field, _)| field.key())
    }

    pub fn fault(&self, k: &SandboxConstants) -> Option<String> {
        let (kind, is_simple) = (self.kind(), k.solver == SolverKind::Simple);
        if let Some(key) = self.misfit_key() {
            return Some(match kind {
                ShapeKind::Brick => format!("a brick takes `studs` or `size`, not `{key}`"),
                ShapeKind::Ball => format!("a ball takes `radius`, not `{key}`"),
                ShapeKind::Wedge => format!("a wedge takes `base` and `slope`, not `{key}`"),
                ShapeKind::Arc => format!("an arc takes `radius`, `from` and `to`, not `{key}`"),
            });
        }
        let rests = self.on.is_some();
        let faults = [
            (self.studs.is_some() && self.size.is_some(), "give `studs` or `size`, not both"),
            (
                self.slope.is_some_and(|slope| slope.abs() < 0.1),
                "a wedge needs a `slope` of at least 0.1°, one way or the other",
            ),
            (
                self.position.is_none() && !rests,
                "`position` is missing; write position = [x, y], or on = \"floor\"",
            ),
            (
                rests && (self.position.is_some() || self.angle != 0.0),
                "`on` takes the place of `position` and `angle`; move it with `along`",
            ),
            (rests && kind == ShapeKind::Arc, "an arc cannot rest on anything; give it a `position`"),
            (!rests && self.along.is_some(), "`along` needs `on`, which says what the body rests on"),
            (self.speed.is_some() && self.velocity != DVec2::ZERO, "give `velocity` or `speed`, not both"),
            (self.speed.is_none() && self.direction.is_some(), "`direction` needs a `speed`"),
            (
                is_simple && matches!(kind, ShapeKind::Wedge | ShapeKind::Arc),
                "the simple solver knows only bricks and balls; write solver = \"rigid\"",
            ),
            (
                is_simple && self.static_friction.is_some(),
                "the simple solver has no static friction; write solver = \"rigid\"",
            ),
        ];
        faults.into_iter().find(|&(is_wrong, _)| is_wrong).map(|(_, message)| message.to_owned())
    }
}

/// What keeps bodies out of the world.
#[derive(Clone, Copy)]
pub enum Misplacement {
    BelowFloor,
    TooLarge,
    Outside,
}

/// For bodies of `size`, with centres from `low` to `high`.
pub fn misplaced(low: DVec2, high: DVec2, size: DVec2, k: &SandboxConstants) -> Option<Misplacement> {
    let arena = k.arena();
    if arena.floor && low.y < 0.0 {
        Some(Misplacement::BelowFloor)
    } else if arena.walls && size.cmpgt(arena.size).any() {
        Some(Misplacement::TooLarge)
    } else {
        (arena.walls && (low.x < 0.0 || high.cmpgt(arena.size).any())).then_some(Misplacement::Outside)
    }
}

/// What is wrong with a body where it has been put.
pub fn placement_fault(body: &Body, k: &SandboxConstants) -> Option<String> {
    if k.solver == SolverKind::Simple && body.angle != 0.0 && matches!(body.shape, Shape::Brick { .. }) {
        return Some("the simple solver knows only upright bricks, and this one has an `angle`".to_owned());
    }
    // A fixed ramp may well stick out of the box.
    let aabb = (body.body_type != BodyType::Static).then(|| body.aabb())?;
    let (width, height) = (k.width, k.height);
    Some(match misplaced(body.position, body.position, aabb.max - aabb.min, k)? {
        Misplacement::BelowFloor => "this body is below the floor, which is at y = 0".to_owned(),
        Misplacement::TooLarge => format!(
            "this body is larger than the box, which is {width} m × {height} m; change it, or `width` and `height`"
        ),
        Misplacement::Outside => format!(
            "this body lies outside the box, which is {width} m × {height} m; change it, or `width` and `height`"
        ),
    })
}
