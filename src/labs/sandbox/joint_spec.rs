//! A joint as a preset describes it.

use glam::DVec2;

use super::{body_spec::FAR, constants::SandboxConstants, names::BodyNames};
use crate::{
    physics::{Attachment, Body, BodyType, Joint, JointKind, Pose, Pulley, Shape, World},
    schema::{Declared, Ink, Record, choice, field, number, record},
};

choice!(
    pub enum JointType {
        Rod = "rod",
        Rope = "rope",
        Spring = "spring",
        Pin = "pin",
    }
);

const LONG: &[&str] = &["rod", "rope", "spring"];
const SHORTEST: f64 = 0.001;

record!(
    pub struct JointSpec {
        /// A named joint has series of its own, and its values work like constants.
        name: Option<String> = None, field("Name");
        /// A rod keeps its length, and a rope at most its length. Two bodies that share a pin do not collide.
        kind: JointType = JointType::Rod, field("Kind").required();
        /// The name of the body at one end.
        a: String = String::new(), field("From").required();
        /// Where it holds `a`: from that body's centre, before any turn. If absent, the centre.
        a_at: Option<DVec2> = None, number("From point", "", "m", -FAR..=FAR).when("kind", LONG);
        /// The name of the body at the other end. If absent, the world.
        b: Option<String> = None, field("To");
        /// Like `a_at`; with no `b`, a point in the world.
        b_at: Option<DVec2> = None, number("To point", "", "m", -FAR..=FAR).when("kind", LONG);
        /// Where a pin is in the world at the start. If absent, the centre of `a`.
        at: Option<DVec2> = None, number("At", "", "m", -FAR..=FAR).when("kind", &["pin"]);
        /// For a spring, its natural length. If absent, as it starts. Bodies are moved to fit a rod or a short rope.
        length: Option<f64> = None, number("Length", "L", "m", 0.0..=1e6).usually(0.1, 3.0).when("kind", LONG);
        /// The name of a ball that the rope passes round. It slides on a fixed one, and turns any other without slipping.
        over: Option<String> = None, field("Over").when("kind", &["rope"]);
        /// Which way the rope goes round from `a`. If absent, round the far side of the ball from its ends.
clockwise: Option<bool> = None, field("Clockwise").when("kind", &["rope"]);
        /// If absent, 40 N/m.
        stiffness: Option<f64> = None, number("Stiffness", "k", "N/m", 0.0..=1e9).usually(1.0, 200.0).ink(Ink::Olive).when("kind", &["spring"]);
        /// The force for each m/s at which the spring stretches. If absent, none.
        damping: Option<f64> = None, number("Damping", "c", "N·s/m", 0.0..=1e9).usually(0.0, 10.0).when("kind", &["spring"]);
    }
);

impl JointSpec {
    /// `bodies` are the scene's own, where they start.
    pub fn joint(&self, bodies: &[Body], names: &BodyNames, k: &SandboxConstants) -> Result<Joint, String> {
        let mut given = Self::FIELDS.iter().zip(self.slots()).filter(|(_, slot)| slot.get().is_some());
        if let Some((field, _)) = given.find(|(field, _)| !self.applies(field)) {
            return Err(format!("this kind of joint takes no `{}`", field.key()));
        }
        let find = |name: &String| names.find(name).map(|index| &bodies[index]);
        let (a, b) = (find(&self.a)?, self.b.as_ref().map(find).transpose()?);
        let (poses, is_pin) = ([a.pose(), b.map_or(Pose::GROUND, Body::pose)], self.kind == JointType::Pin);
        if b.is_some_and(|b| b.id == a.id) {
            return Err("`a` and `b` are the same body".to_owned());
        } else if is_pin && !k.turns() {
            return Err(
                "nothing can turn on a pin while rotation is off; write rotation = true under [constants]"
                    .to_owned(),
            );
        } else if !is_pin && b.is_none() && self.b_at.is_none() {
            return Err("the other end is missing; give `b`, a body's name, or `b_at`, a point in the world"
                .to_owned());
        }
        let at = |end: usize| match is_pin {
            true => poses[end].to_local(self.at.unwrap_or(a.position)),
            false => [self.a_at, self.b_at][end].unwrap_or_default(),
        };
        let ends = [0, 1].map(|end| Attachment { body: [Some(a), b][end].map(|body| body.id), at: at(end) });
        let points = [0, 1].map(|end| poses[end].to_world(ends[end].at));
        let length = self.length.unwrap_or(points[0].distance(points[1]));
        let kind = match (self.kind, self.over.as_ref().map(find).transpose()?) {
            (JointType::Pin, _) => JointKind::Pin,
            (JointType::Spring, _) => JointKind::Spring {
                length,
                stiffness: self.stiffness.unwrap_or(40.0),
                damping: self.damping.unwrap_or(0.0),
            },
            (_, Some(wheel)) => {
                let (Shape::Ball { radius, .. }, false) =
                    (wheel.shape, ends.iter().any(|end| end.body == Some(wheel.id)))
                else {
                    return Err("`over` must name a ball that is at neither end of the rope".to_owned());
                };
                // A snapshot gives the length, and may be of a moment when a body is pressed into the wheel.
                let is_inside = |point: &DVec2| point.distance(wheel.position) < radius * (1.0 - 1e-6);
                if self.length.is_none() && points.iter().any(is_inside) {
                    return Err("an end of this rope is inside the ball that it passes over".to_owned());
                }
                let grips = k.turns() && wheel.body_type != BodyType::Static;
                let mut pulley = Pulley::new(wheel, points, self.clockwise);
                pulley.length = self.length.unwrap_or(pulley.length);
                JointKind::Pulley(if grips { pulley.gripping(points, &wheel.pose()) } else { pulley })
            }
            _ if length < SHORTEST => {
                return Err(
                    "a rod or a rope is at least 1 mm long; a pin joins two bodies at one point".to_owned()
                );
            }
            (JointType::Rod, None) => JointKind::Rod { length },
            (JointType::Rope, None) => JointKind::Rope { length },
        };
        Ok(Joint { kind, ends })
    }

    /// With all that it left out spelled out, as the joint that was made from it now stands.
    pub fn as_now(&self, joint: &Joint, world: &World) -> Self {
        match joint.kind {
            JointKind::Pin => Self { at: Some(joint.points(&world.poses(joint))[0]), ..self.clone() },
            JointKind::Spring { length, stiffness, damping } => Self {
                length: Some(length),
                stiffness: Some(stiffness),
                damping: Some(damping),
                ..self.clone()
            },
            JointKind::Pulley(pulley) => {
                Self { length: Some(pulley.length), clockwise: Some(pulley.is_clockwise()), ..self.clone() }
            }
            JointKind::Rod { length } | JointKind::Rope { length } => {
                Self { length: Some(length), ..self.clone() }
            }
        }
    }
}
