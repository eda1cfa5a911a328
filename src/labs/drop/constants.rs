use crate::schema::{Ink, choice, constants, field, number};

choice!(
    /// What happens to the half cell that is left when a turned piece is centred.
    pub enum Rounding {
        TowardZero = "toward_zero",
        Floor = "floor",
    }
);

constants!(pub struct DropConstants {
    "" {
        /// The lab plays by itself.
        autoplay: bool = false, field("Autoplay");
        /// Autoplay makes one move in this time.
        move_time: f64 = 0.15, number("Its time for a move", "", "s", 0.01..=1.0).when("autoplay", &["true"]);
        /// For a piece to fall one row on level 1.
        slowest_fall: f64 = 0.85, number("First fall time", "T_1", "s", 0.02..=3.0).ink(Ink::Blue);
        /// Each level takes this off the fall time.
        fall_gain: f64 = 0.07, number("Less per level", "a", "s", 0.0..=0.5);
        /// The fall time is never shorter.
        fastest_fall: f64 = 0.08, number("Least fall time", r"T_{\min}", "s", 0.01..=1.0);
        /// After a clear, whatever has lost its support falls.
        cascade: bool = true, field("Cascade");
    }
    "Turning" {
        /// Rounding toward zero brings a piece back after four turns. A floor makes it drift.
        rounding: Rounding = Rounding::TowardZero, field("Rounding");
        /// A blocked turn is tried again up to this many columns to either side.
        kick_reach: u32 = 2, number("Kick reach", "", "cells", 0.0..=4.0);
        /// One piece may be kicked a row up this many times, so that it cannot climb for ever.
        most_climbs: u32 = 2, number("Kicks upwards", "", "", 0.0..=10.0);
    }
    "Bag" {
        /// How many of each of the two small pieces go in the bag, beside one of each of the other four.
        small_copies: u32 = 2, number("Copies of small pieces", "", "", 0.0..=4.0).setup();
    }
    "Danger" {
        /// From the top to the danger line on level 1. Each level takes one off.
        danger_rows: u32 = 6, number("Danger line", "D_1", "rows", 1.0..=20.0).ink(Ink::Red);
        /// Comebacks that make a level.
        comebacks_needed: u32 = 5, number("Comebacks a level", "", "", 1.0..=10.0);
    }
    "Timing" {
        /// For full rows to slide out.
        clear_time: f64 = 0.5, number("Clearing", "T_c", "s", 0.05..=3.0);
        /// For loose groups to fall one row.
        cascade_time: f64 = 0.06, number("Cascade, a row", "", "s", 0.01..=2.0).logarithmic();
        /// For a piece to fall one row in a soft drop.
        soft_time: f64 = 0.04, number("Soft drop, a row", "", "s", 0.01..=0.5);
        /// A held arrow key shifts the piece again after this time.
        repeat_delay: f64 = 0.17, number("Key delay", "", "s", 0.05..=1.0);
        /// From then on it shifts this often.
        repeat_time: f64 = 0.05, number("Key repeat", "", "s", 0.01..=0.5);
    }
    "Board" {
        /// Of the board. A preset with a wider board widens it.
        columns: u32 = 15, number("Width", "", "cells", 6.0..=30.0).setup();
        /// Of the board. A preset with a higher board heightens it.
        rows: u32 = 22, number("Height", "", "cells", 10.0..=40.0).setup();
    }
});
