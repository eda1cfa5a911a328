//! The game's formulas, and its algorithms in words.

use glam::{DVec2, dvec2};

use super::DropConstants;
use crate::{
    formula::{Listing, formula},
    lab::Section,
    schema::{Ink, quantities},
};

pub const SHUFFLE: Listing = &[
    "fill the bag",
    "for i from the last down to 1:",
    "  swap piece i with piece j",
    "deal until it is empty",
];
pub const KICKS: Listing = &[
    "turn it inside its square",
    "try columns 0, −1, +1, −2, +2",
    "try the same one row up",
    "nothing fits: do not turn",
];
pub const CASCADE: Listing = &[
    "slide out the full rows",
    "flood-fill each piece's cells",
    "spread support up from the floor",
    "move the rest down a row; repeat",
    "at rest: look for full rows again",
];

pub const SECTIONS: &[Section] = &[
    Section::new("Falling", &[fall_time::FORMULA, danger_line::FORMULA, in_danger::FORMULA]),
    Section::new("Turning", &[turned_cell::FORMULA, square::FORMULA, slack::FORMULA]).listing(KICKS),
    Section::new("Centring", &[shift::FORMULA]).when("rounding", &["toward_zero"]),
    Section::new("Centring with a floor", &[floored_shift::FORMULA]).when("rounding", &["floor"]),
    Section::new("Clearing", &[slid_out::FORMULA]).listing(CASCADE),
    Section::new("The bag", &[swap_with::FORMULA]).listing(SHUFFLE).reading("Durstenfeld's shuffle (1964)"),
];

quantities! {
    level: "Level", r"\ell", "";
    width: "Width of the piece", "w", "cells";
    height: "Height of the piece", "h", "cells";
    column: "Column of a cell", "c", "";
    row: "Row of a cell, from the top", "r", "";
    side_before: "Width or height before the turn", "w", "cells";
    side_after: "The same after it", "w'", "cells";
    top_row: "Highest row in use, from the top", r"r_{\text{top}}", "";
    clearing_for: "Time since the rows were filled", "t", "s";
    place: "Place in the bag", "i", "";
    chance: "A random number from 0 to 1", r"\xi", "";
}

formula!(
    /// A piece falls one row in this time.
    #[is("Fall time", "T", "s", ink(Ink::Blue))]
    fn fall_time(k: &DropConstants, level: f64) -> f64 {
        f64::max(k.fastest_fall, k.slowest_fall - k.fall_gain * (level - 1.0))
    }

    /// The red line lies this many rows from the top, and rises with each level.
    #[is("Danger line", "D", "rows", ink(Ink::Red))]
    fn danger_line(k: &DropConstants, level: f64) -> f64 {
        f64::max(1.0, f64::from(k.danger_rows) - (level - 1.0))
    }

    /// Reaching the line arms a comeback. A piece that then touches the floor completes it.
    #[is("At the line", r"\text{danger}", "", ink(Ink::Red))]
    fn in_danger(top_row: f64, danger_line: f64) -> bool {
        top_row <= danger_line
    }

    /// A piece turns inside the smallest square that holds it.
    #[is("Side of the square", "n", "cells", ink(Ink::Purple))]
    fn square(width: f64, height: f64) -> f64 {
        width.max(height)
    }

    /// A quarter turn needs no sine: rows become columns, counted from the other side.
    #[is("Cell after a turn", "(c', r')", "", ink(Ink::Orange))]
    fn turned_cell(square: f64, column: f64, row: f64) -> DVec2 {
        dvec2(square - 1.0 - row, column)
    }

    /// Moving by half the change in size would keep the middle still.
    #[is("Ideal shift", "s", "cells")]
    fn slack(side_before: f64, side_after: f64) -> f64 {
        (side_before - side_after) / 2.0
    }

    /// Rounding toward zero treats both directions alike, so the next turn undoes this shift.
    #[is("Shift", r"\Delta", "cells", ink(Ink::Green))]
    fn shift(slack: f64) -> f64 {
        if slack < 0.0 { -(-slack).floor() } else { slack.floor() }
    }

    /// A floor rounds ½ to 0 but −½ to −1, so a spinning piece creeps up and to the left.
    #[is("Shift", r"\Delta", "cells", ink(Ink::Green))]
    fn floored_shift(slack: f64) -> f64 {
        slack.floor()
    }

    /// Squaring the time makes full rows start slowly and leave fast.
    #[is("Share slid out", "q", "")]
    fn slid_out(k: &DropConstants, clearing_for: f64) -> f64 {
        (clearing_for / k.clear_time).powi(2)
    }

    /// Each place swaps with itself or an earlier one, which makes every order equally likely.
    #[is("Place to swap with", "j", "")]
    fn swap_with(chance: f64, place: f64) -> f64 {
        (chance * (place + 1.0)).floor()
    }
);
