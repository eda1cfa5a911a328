//! What each of the building tools makes.

use glam::dvec2;

use crate::{
    draw::View,
    labs::sandbox::{
        body_spec::{BodySpec, ShapeKind},
        constants::BallKind,
        joint_spec::JointType,
    },
};

pub const EDITING_TOOLS: &[&str] =
    &["build", "brick", "ball", "wedge", "arc", "rope", "rod", "spring", "pin", "pulley", "force"];
pub const PALETTE: &[&str] = EDITING_TOOLS.split_at(1).1;

pub const WHEEL_RADIUS: f64 = 0.25;

#[derive(Clone, Copy, PartialEq)]
pub enum BuildTool {
    Select,
    Body(ShapeKind),
    Joint(JointType),
    Pulley,
    Force,
}

impl BuildTool {
    pub fn of(view: &View) -> Option<Self> {
        Some(match view.tool {
            "build" => Self::Select,
            "brick" => Self::Body(ShapeKind::Brick),
            "ball" => Self::Body(ShapeKind::Ball),
            "wedge" => Self::Body(ShapeKind::Wedge),
            "arc" => Self::Body(ShapeKind::Arc),
            "rope" => Self::Joint(JointType::Rope),
            "rod" => Self::Joint(JointType::Rod),
            "spring" => Self::Joint(JointType::Spring),
            "pin" => Self::Joint(JointType::Pin),
            "pulley" => Self::Pulley,
            "force" => Self::Force,
            _ => return None,
        })
    }
}

pub fn is_building(view: &View) -> bool {
    BuildTool::of(view).is_some()
}

/// It has a mass of its own, which a change of size leaves alone.
pub fn new_body(kind: ShapeKind) -> BodySpec {
    let body = BodySpec { shape: Some(kind), mass: Some(1.0), ..BodySpec::default() };
    match kind {
        ShapeKind::Brick => BodySpec { size: Some(dvec2(0.4, 0.3)), ..body },
        ShapeKind::Ball => BodySpec { radius: Some(0.15), ..body },
        ShapeKind::Wedge => BodySpec { base: Some(3.0), slope: Some(30.0), fixed: true, ..body },
        ShapeKind::Arc => BodySpec { radius: Some(1.0), from: Some(180.0), to: Some(360.0), ..body },
    }
}

/// The textbook's ideal pulley: it is fixed, so the rope slides on it.
pub fn new_wheel() -> BodySpec {
    BodySpec {
        radius: Some(WHEEL_RADIUS),
        inertia: Some(BallKind::Disc),
        fixed: true,
        ..new_body(ShapeKind::Ball)
    }
}
