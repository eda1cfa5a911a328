//! The labs. A new one is a folder here and a line in `ALL`.

mod arcade;
pub mod breaker;
pub mod cannon;
pub mod drop;
pub mod field;
pub mod geometry;
pub mod maze;
pub mod platformer;
pub mod projection;
pub mod racer;
pub mod runner;
pub mod sandbox;
pub mod stack;
pub mod timestep;

use crate::lab::{AnyLab, erase};

/// In the order of the window's menu. The first launch opens the first.
#[rustfmt::skip]
pub static ALL: &[&dyn AnyLab] = &[
    erase::<sandbox::Sandbox>(),
    erase::<field::BrickField>(),
    erase::<maze::Maze>(),
    erase::<stack::Stack>(),
    erase::<breaker::Breaker>(),
    erase::<drop::BrickDrop>(),
    erase::<runner::Runner>(),
    erase::<geometry::Geometry>(),
    erase::<timestep::Timestep>(),
    erase::<platformer::Platformer>(),
    erase::<racer::Racer>(),
    erase::<cannon::Cannon>(),
];

pub fn find(id: &str) -> Option<&'static dyn AnyLab> {
    ALL.iter().copied().find(|lab| lab.info().id.eq_ignore_ascii_case(id))
}
