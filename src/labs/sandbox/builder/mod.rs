//! Building the starting scene with the pointer.

mod consequences;
mod draft;
mod drag;
mod form;
mod gestures;
mod handles;
mod joining;
mod marks;
mod palette;
mod part;

pub use self::{
    consequences::complete_edit,
    form::form,
    gestures::answer,
    marks::draw,
    palette::{EDITING_TOOLS, PALETTE, is_building},
    part::Part,
};
