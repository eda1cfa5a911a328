//! Tests of the whole product, in one binary so that it links once.

mod docs;
mod every_lab;
mod labs;
mod physics;
mod support;
mod ui;
mod window;
