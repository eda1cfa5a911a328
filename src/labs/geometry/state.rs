//! The state of a topic: its points, its masks and whatever moves.

use std::sync::Arc;

use super::{bouncing::BouncingCircle, constants::Topic, many_circles::ManyCircles, scene::GeometryScene};
use crate::{
    geometry::Mask,
    lab::saving::{LoadError, Loaded, Resume, SavedValue},
};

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

impl Resume for Geometry {
    fn progress(&self) -> SavedValue {
        match &self.dynamics {
            Dynamics::Still => SavedValue::Null,
            Dynamics::BouncingCircle(ball) => ball.progress(),
            Dynamics::ManyCircles(circles) => circles.progress(),
        }
    }

    fn resume(&mut self, progress: &SavedValue) -> Loaded<()> {
        match &mut self.dynamics {
            Dynamics::Still => Err(LoadError::new("nothing moves in this topic; remove the table")),
            Dynamics::BouncingCircle(ball) => ball.resume(progress),
            Dynamics::ManyCircles(circles) => circles.resume(progress),
        }
    }
}
