//! The format's version, and the limits on what a file may hold.

/// The version of the format that this release writes, and the newest that it reads.
pub const FORMAT: i64 = 2;
pub const MAX_FILE_BYTES: u64 = 64 << 20;
/// Bodies, groups, events and other entries of lists, all together.
pub const MAX_ENTRIES: usize = 250_000;
pub const MAX_SLIDES: usize = 500;
/// The latest time that a file or a command may name: over eleven days.
pub const MAX_SECONDS: f64 = 1e6;
