//! Whole numbers built of small bricks.

use glam::{DVec2, dvec2};

use super::Stage;
use crate::schema::{Reading, Rgb};

/// Five rows of three bricks, from the top. Each octal digit is a row.
const DIGITS: [u32; 10] =
    [0o75557, 0o26227, 0o71747, 0o71717, 0o55711, 0o74717, 0o74757, 0o71111, 0o75757, 0o75717];
const QUESTION_MARK: u32 = 0o71302;

impl Stage<'_> {
    /// A count, padded with zeros to `places` digits, or a question mark while it is hidden. `cell` is the
    /// side of one brick.
    pub fn brick_digits(&mut self, reading: Reading, places: usize, centre: DVec2, cell: f64, colour: Rgb) {
        let glyphs: Vec<u32> = if self.view.hidden.covers(&reading.series) {
            vec![QUESTION_MARK]
        } else {
            let text = format!("{:0places$}", reading.value as u64);
            text.bytes().map(|digit| DIGITS[usize::from(digit - b'0')]).collect()
        };
        let bottom_left = centre - dvec2(4.0 * glyphs.len() as f64 - 1.0, 5.0) * cell / 2.0;
        // A joint thinner than a point would only flicker.
        let joint =
            if cell * self.drawing.camera.points_per_unit(self.view) >= 8.0 { 0.05 * cell } else { 0.0 };
        for (place, glyph) in glyphs.into_iter().enumerate() {
            for bit in (0..15).filter(|bit| glyph >> bit & 1 == 1) {
                let min = bottom_left + dvec2((4 * place + 2 - bit % 3) as f64, (bit / 3) as f64) * cell;
                self.flat_rect(min + joint, min + cell - joint, colour);
            }
        }
    }
}
