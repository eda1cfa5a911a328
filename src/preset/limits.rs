//! The format's version, and the limits on what a file may hold.

use crate::schema::Data;

/// The version of the format that this release writes, and the newest that it reads.
pub const FORMAT: i64 = 2;
pub const MAX_FILE_BYTES: u64 = 64 << 20;
/// Bodies, groups, events and other entries of lists, all together.
pub const MAX_ENTRIES: usize = 250_000;
/// In one preset or slide.
pub const MAX_MEASURED_POINTS: usize = 20_000;
/// In one preset or slide.
pub const MAX_QUESTIONS: usize = 50;
/// The rows of one table of trials.
pub const MAX_TRIALS: usize = 200;
pub const MAX_TRIAL_COLUMNS: usize = 12;
pub const MAX_SLIDES: usize = 500;
/// The most that `Lab::scene_size` may add up to, over the slides that start otherwise than the one before.
pub const MAX_LESSON_SIZE: f64 = 8.0;
/// The latest time that a file or a command may name: over eleven days.
pub const MAX_SECONDS: f64 = 1e6;

/// Refuses text that would take long to lay out, and more names than can be looked up at once.
pub fn check_length(key: &str, data: Data) -> Result<Data, String> {
    const MAX_NAMES: usize = 1000;
    let max_characters = if matches!(key, "title" | "name") { 1000 } else { 100_000 };
    match &data {
        Data::Text(text) if text.chars().nth(max_characters).is_some() => {
            Err(format!("this has more than the limit of {max_characters} characters"))
        }
        Data::Words(names) if matches!(key, "controls" | "hidden" | "plots" | "formulas" | "overlays") => {
            if names.len() > MAX_NAMES {
                return Err(format!("this has more than the limit of {MAX_NAMES} names"));
            }
            Ok(data)
        }
        _ => Ok(data),
    }
}
