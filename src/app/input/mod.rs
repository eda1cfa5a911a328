//! Keys, the pointer and fingers, as commands, button presses and gestures.

pub mod buttons;
pub mod keyboard;
pub mod pointer;
