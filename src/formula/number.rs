//! Wherever a number is typed, a formula of plain numbers does too.

use super::{Expression, Operation, Scope};
use crate::schema::{Field, Kind, numbers};

/// Reads `0,55` or `3 cos(30°)`. The text may end in `unit`.
pub fn read_number(text: &str, unit: &str) -> Result<f64, String> {
    let text = text.trim();
    let bare = text.strip_suffix(unit).unwrap_or(text);
    let plain = numbers::parse(bare);
    if plain.is_ok() || bare.chars().all(|letter| letter.is_ascii_digit() || matches!(letter, '.' | ',')) {
        return plain;
    }
    let parse = |text| Expression::parse(text, &Scope::default(), unit);
    // A last ° may belong to the last number alone, so the unit is taken off only if it has to be.
    let formula = parse(text)
        .or_else(|_| parse(bare))
        .map_err(|error| error.unknown.map_or(error.message, |name| format!("`{name}` is not a number")))?;
    let value = formula.value(|_| f64::NAN);
    if !value.is_finite() {
        return Err(format!("`{text}` has no value"));
    }
    // Without their rounding error, `0.1*3` and `cos(90°)` are the 0.3 and the 0 that would have been typed.
    let size = if formula.tree().uses(&Operation::takes_angle) { value.abs().max(1.0) } else { value.abs() };
    let short = numbers::round(value, 10).value;
    Ok(if (short - value).abs() <= 1e-15 * size { short } else { value })
}

impl Field {
    /// Reads typed text: one of its options, or a number or formula, which may end in its unit.
    pub fn parse(&self, text: &str) -> Result<f64, String> {
        if self.options().is_some() {
            return self.parse_option(text);
        }
        if matches!(self.kind, Kind::Whole) {
            numbers::check_count(text.trim().trim_end_matches(self.quantity.unit))?;
        }
        self.check(read_number(text, self.quantity.unit)?)
    }
}
