//! What labs are built from. Nothing here knows of egui, OpenGL, files or the wall clock.

mod action;
pub mod arcade;
mod camera;
mod drawing;
mod field;
pub mod formula;
mod game;
mod graph_paper;
mod info;
mod lab;
mod labels;
mod mark;
pub mod math;
mod mesh;
pub mod meters;
pub mod numbers;
mod offer;
mod probe;
pub mod projection;
mod quantity;
mod random;
mod record;
mod run;
mod solid;
mod table;
mod theme;
mod view;

pub(crate) use action::actions;
pub use action::{ActionSpec, Actions, Button, Buttons, Deed};
pub use camera::{Camera, Ray};
pub use drawing::{
    Batch, Brickwork, Drawing, Fog, FogCurve, Instances, Lighting, Pipeline, Renderer, Shader, Submission,
    Surface, Uniform,
};
pub use field::{Condition, Effect, Field, Kind, field, number};
pub(crate) use formula::formula;
pub use formula::{Formula, Value};
pub use game::{Game, NEW_GAME, Origin, Phase, Score};
pub use info::{Info, LENGTH, Listing, Moment, Overlay, Section, Tool};
pub use lab::{Edit, Entry, Fault, Import, Intent, Lab};
pub use mark::{Anchor, Figure, Mark, Paint, Point, Text};
pub use mesh::{Mesh, Vertex};
pub use offer::{Offer, Proviso};
pub use probe::{Findings, Firing, Probe};
pub(crate) use quantity::quantities;
pub use quantity::{Hidden, Quantity, Reading, Row, Series};
pub use random::{Random, Stream};
pub use record::{Data, Declared, List, Record, Slot, Stored};
pub(crate) use record::{choice, constants, record};
pub use run::{AnyIntent, AnyLab, Run, erase};
pub use solid::{Solid, Toys};
pub use table::{Line, Table, TableSpec};
pub use theme::{Ink, Rgb, Theme, toy};
pub use view::{Gesture, Look, ObjectId, Touch, View};

pub const STEPS_PER_SECOND: u64 = 120;
/// The length of a step in seconds, in every lab.
pub const DT: f64 = 1.0 / STEPS_PER_SECOND as f64;

/// The time after `steps` steps. Dividing gives 0.3 where multiplying by `DT` may give 0.30000000000000004.
pub fn seconds(steps: u64) -> f64 {
    steps as f64 / STEPS_PER_SECOND as f64
}

/// The step nearest to a time.
pub fn step_at(seconds: f64) -> u64 {
    (seconds * STEPS_PER_SECOND as f64).round() as u64
}
