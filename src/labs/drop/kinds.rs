//! The six kinds of piece.

use crate::schema::{Rgb, toy};

/// Each kind's name and rows. A kind is known by its index here; the first two are the small ones.
pub const KINDS: [(&str, &str); 6] = [
    ("domino", "XX"),
    ("square", "XX/XX"),
    ("u", "X.X/XXX"),
    ("hook", "XXX/X.X/X.."),
    ("double_t", "XXX/.X./XXX"),
    ("m", "XXXXX/X.X.X"),
];

pub fn kind_named(name: &str) -> Option<usize> {
    KINDS.iter().position(|(known, _)| known.eq_ignore_ascii_case(name))
}

/// In the order of `KINDS`.
pub const COLOURS: [Rgb; 6] = [toy::RED, toy::YELLOW, toy::GREEN, toy::BLUE, toy::PURPLE, toy::ORANGE];
