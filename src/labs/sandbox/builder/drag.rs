//! The drag that is under way.

use std::sync::Arc;

use glam::DVec2;

use super::handles::PartHandle;
use crate::draw::View;

#[derive(Clone, Copy)]
pub struct BuildDrag {
    pub from: DVec2,
    /// Until the pointer has gone a few points, a press only selects.
    pub has_moved: bool,
    pub held: Held,
}

#[derive(Clone, Copy)]
pub enum Held {
    /// `offset` is from the handle to the pointer.
    Handle { handle: PartHandle, offset: DVec2 },
    /// A new joint or force, and the wheel that it has been drawn across.
    Line { over: Option<usize> },
}

impl BuildDrag {
    pub fn of(view: &View) -> Option<Self> {
        view.drag.as_ref()?.downcast_ref().copied()
    }

    pub fn keep(self, view: &mut View) {
        view.drag = Some(Arc::new(self));
    }
}
