//! What the workbench measures of itself. Meters can be plotted like series, and change nothing.

use crate::schema::{Ink, Quantity};

pub const FRAME_TIME: Quantity = Quantity::new("frame_time", "Frame time", "", "ms").ink(Ink::Orange);
pub const STEP_TIME: Quantity = Quantity::new("step_time", "Step time", "", "ms");
pub const FRAME_RATE: Quantity = Quantity::new("frame_rate", "Frames a second", "", "");
pub const DRAW_CALLS: Quantity = Quantity::new("draw_calls", "Draw calls", "", "");
pub const TRIANGLES: Quantity = Quantity::new("triangles", "Triangles", "", "");

/// Not `ALL.len()`: in a type, that makes a cycle for Rust 1.95 in optimised builds.
const COUNT: usize = 5;
pub const ALL: [Quantity; COUNT] = [FRAME_TIME, STEP_TIME, FRAME_RATE, DRAW_CALLS, TRIANGLES];

/// A value for each of `ALL`; NaN where nothing has been measured.
#[derive(Clone, Copy, Debug)]
pub struct Meters(pub [f64; COUNT]);

impl Default for Meters {
    fn default() -> Self {
        Self([f64::NAN; COUNT])
    }
}

impl Meters {
    pub fn get(&self, meter: Quantity) -> f64 {
        self.0[Self::index_of(meter)]
    }

    pub fn set(&mut self, meter: Quantity, value: f64) {
        self.0[Self::index_of(meter)] = value;
    }

    fn index_of(meter: Quantity) -> usize {
        ALL.iter().position(|known| known.key == meter.key).expect("a meter of this module")
    }
}
