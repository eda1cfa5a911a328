//! The part of the track that is selected for editing.

use super::track::{MOST_POINTS, RacerScene};
use crate::{draw::View, schema::ObjectId};

#[derive(Clone, Copy, PartialEq)]
pub enum TrackPart {
    Point(usize),
    Rock(usize),
}

impl TrackPart {
    /// The selection, if it is still there.
    pub fn selected(scene: &RacerScene, view: &View) -> Option<Self> {
        match view.selection?.0 as usize {
            index @ ..MOST_POINTS => (index < scene.centre_line.len()).then_some(Self::Point(index)),
            index => (index - MOST_POINTS < scene.rocks.len()).then_some(Self::Rock(index - MOST_POINTS)),
        }
    }

    pub fn id(self) -> ObjectId {
        ObjectId(match self {
            Self::Point(index) => index,
            Self::Rock(index) => MOST_POINTS + index,
        } as u64)
    }
}
