//! The state of a topic: its points, its masks and whatever moves.

use std::sync::Arc;

use super::{bouncing::BouncingCircle, constants::Topic, many_circles::ManyCircles, scene::GeometryScene};
use crate::geometry::Mask;

/// What moves by itself.
#[derive(Clone)]
pub enum Dynamics {
    Still,
    BouncingCircle(Box<BouncingCircle>),
    ManyCircles(ManyCircles),
}

#[derive(Clone)]
pub struct Geometry {
    pub(super) topic: Topic,
    pub(super) scene: Arc<GeometryScene>,
    pub(super) masks: Arc<[Mask; 2]>,
    pub(super) dynamics: Dynamics,
}
