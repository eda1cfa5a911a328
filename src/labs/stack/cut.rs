//! Where two intervals overlap, and what is left over.

use super::{StackConstants, formulas};
use crate::{formula::Probe, lab::saved};

/// An interval across the field.
#[derive(Clone, Copy, Debug)]
pub struct Span {
    pub left: f64,
    pub width: f64,
}

saved!(Span { left, width });

impl Span {
    pub fn right(self) -> f64 {
        self.left + self.width
    }

    pub fn middle(self) -> f64 {
        self.left + self.width / 2.0
    }
}

/// What becomes of a brick that is dropped.
#[derive(Clone, Copy, Debug)]
pub struct Cut {
    pub kept: Option<Span>,
    pub fallen: Option<Span>,
}

saved!(Cut { kept, fallen });

impl Cut {
    pub fn of(probe: Probe, k: &StackConstants, brick: Span, top: Span) -> Self {
        let is_perfect = formulas::perfect(probe, k, brick.left, top.left);
        // It snaps into place before it is cut, if it touches the tower at all.
        let touches = brick.left < top.right() && top.left < brick.right();
        let x = if is_perfect && touches { top.left } else { brick.left };
        let left = formulas::left(probe, x, top.left);
        let right = formulas::right(probe, x, brick.width, top.left, top.width);
        let kept = formulas::kept(probe, left, right);
        let fallen = formulas::fallen(probe, brick.width, kept);
        if kept <= 0.0 {
            Self { kept: None, fallen: Some(brick) }
        } else if is_perfect {
            Self { kept: Some(top), fallen: None }
        } else {
            let from = if brick.left < top.left { brick.left } else { right };
            Self { kept: Some(Span { left, width: kept }), fallen: Some(Span { left: from, width: fallen }) }
        }
    }
}
