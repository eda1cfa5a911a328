//! The window, as a person uses it.

mod building;
mod editing;
mod everywhere;
mod exports;
pub mod files;
mod gallery;
mod games;
mod graphs;
mod layout;
mod lessons;
mod links;
mod lost_work;
mod machines;
mod math_panel;
mod measuring;
mod panels;
mod playback;
mod questions;
mod touch;
mod typing_math;

use bricklab::preset::builtin;
use egui::Key;

use crate::{support, window::*};

fn series(window: &Window, key: &str) -> f64 {
    support::series(session(window).simulation.state(), key)
}

fn now(window: &Window) -> u64 {
    session(window).simulation.now()
}

fn paused(name: &str) -> Window {
    let mut document = builtin::find(name).unwrap().document();
    document.slides[0].preset.presentation.paused = true;
    open(document)
}

fn play_to(window: &mut Window, step: u64) {
    press(window, Key::P);
    wait_until(window, |window| now(window) >= step);
    press(window, Key::P);
}

/// All the type of the last frame, as it was painted.
fn texts(window: &Window) -> impl Iterator<Item = &egui::epaint::TextShape> {
    let shapes = window.output().shapes.iter();
    shapes.filter_map(|it| if let egui::Shape::Text(text) = &it.shape { Some(text) } else { None })
}
