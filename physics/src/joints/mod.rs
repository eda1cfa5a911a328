//! Rods, ropes, springs, pins and pulleys, each described once for every solver.

mod joint;
mod pulley;

pub use joint::{Attachment, Joint, JointKind};
pub use pulley::Pulley;
