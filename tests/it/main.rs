//! Tests of the whole product, in one binary so that it links once.
#![expect(
    clippy::disallowed_methods,
    clippy::disallowed_types,
    reason = "tests use real files, processes and time"
)]

mod architecture;
mod cli;
mod comments;
mod digits;
mod docs;
mod editing_model;
mod every_lab;
mod every_lab_snapshots;
mod files;
mod fit;
mod force_laws;
mod formulas;
mod free_body;
mod graphs;
mod importing;
mod labs;
mod laws;
mod lesson_questions;
mod lessons;
mod links;
mod long_lists;
mod mechanics;
mod notes;
mod output;
mod pixels;
mod questions;
#[cfg(target_os = "linux")]
mod real_window;
mod report;
mod sandbox;
mod saving;
mod scripts;
mod session;
mod support;
mod ui;
mod user_math;
mod window;
