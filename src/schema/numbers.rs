//! Numbers as people type and read them.

/// Significant digits in read-outs and results.
pub const DIGITS: usize = 3;

/// Reads `0.55`, `0,55`, `−3` or `1e3`. The error says what is wrong with anything else.
pub fn parse(text: &str) -> Result<f64, String> {
    let text = text.trim();
    if looks_grouped(text, ',') {
        return Err(ambiguity(text, ','));
    }
    match text.replace(',', ".").replace('−', "-").parse::<f64>() {
        Ok(value) if value.is_finite() => Ok(value),
        _ if text.is_empty() => Err("a number is needed".to_owned()),
        _ => Err(format!("`{text}` is not a number")),
    }
}

/// Refuses a count such as `1.000`, which is a thousand in half the world.
pub fn check_count(text: &str) -> Result<(), String> {
    let text = text.trim();
    if looks_grouped(text, '.') { Err(ambiguity(text, '.')) } else { Ok(()) }
}

/// Whether `separator` could as well be grouping thousands as marking decimals.
fn looks_grouped(text: &str, separator: char) -> bool {
    let digits = |part: &str| part.bytes().all(|byte| byte.is_ascii_digit());
    text.trim_start_matches(['-', '−', '+']).split_once(separator).is_some_and(|(before, after)| {
        let leads = (1..=3).contains(&before.len()) && !before.starts_with('0');
        leads && after.len() == 3 && digits(before) && digits(after)
    })
}

fn ambiguity(text: &str, separator: char) -> String {
    let decimal = text.replace(separator, ".");
    let decimal = decimal.trim_end_matches('0').trim_end_matches('.');
    format!("`{text}` could mean {decimal} or {}; write one of those", text.replace(separator, ""))
}

/// A number rounded for display.
#[derive(Clone, Debug, PartialEq)]
pub struct Rounded {
    /// What a reader would type into a calculator.
    pub value: f64,
    pub mantissa: String,
    /// The power of ten, for numbers too large or small to write out.
    pub exponent: Option<i32>,
}

/// Rounds to `digits` significant digits, but keeps every digit before the point. An exact number drops
/// its trailing zeros; an inexact one keeps them, so that its width stays steady.
pub fn round(value: f64, digits: usize) -> Rounded {
    /// Anything smaller is taken for a zero with rounding error in it.
    const ROUNDING_ERROR: f64 = 1e-14;
    let value = if value.abs() < ROUNDING_ERROR { 0.0 } else { value };
    if !value.is_finite() || value == 0.0 {
        let mantissa = match value {
            0.0 => "0",
            f64::INFINITY => "∞",
            f64::NEG_INFINITY => "-∞",
            _ => "undefined",
        };
        return Rounded { value, mantissa: mantissa.to_owned(), exponent: None };
    }
    let last_place = libm::log10(value.abs()).floor() + 1.0 - digits as f64;
    // Below ten million, every digit before the point is shown.
    let nudged = nudge_from_zero(value, if value.abs() < 1e7 { last_place.min(0.0) } else { last_place });
    let scientific = format!("{nudged:.*e}", digits - 1);
    let (lead, power) = scientific.split_once('e').expect("`e` formatting writes an exponent");
    let power: i32 = power.parse().expect("an exponent is an integer");
    let (mut mantissa, exponent) = if (-4..7).contains(&power) {
        (format!("{nudged:.*}", (digits as i32 - 1 - power).max(0) as usize), None)
    } else {
        (lead.to_owned(), Some(power))
    };
    let shown = if exponent.is_some() { &scientific } else { &mantissa };
    let shown: f64 = shown.parse().expect("a formatted number parses");
    if same(shown, value) && mantissa.contains('.') {
        mantissa.truncate(mantissa.trim_end_matches('0').trim_end_matches('.').len());
    }
    Rounded { value: shown, mantissa, exponent }
}

/// A hair further from zero, so that a half rounds up as it does at school. Formatting alone would round 1.125 to
/// the even 1.12, and a solver's 49.04999999 to 49.0 beside the 49.1 that it balances.
///
/// The last digit that will be shown stands for 10 to the power `last_place`.
fn nudge_from_zero(value: f64, last_place: f64) -> f64 {
    /// Of that digit.
    const SHARE: f64 = 1e-5;
    let nudged = value * (1.0 + 1e-14) + (SHARE * libm::exp10(last_place)).copysign(value);
    if nudged.is_finite() { nudged } else { value }
}

/// Equal but for the last bits of binary arithmetic, which no calculator shows.
pub fn same(a: f64, b: f64) -> bool {
    a == b || (a - b).abs() <= 1e-12 * a.abs().min(b.abs())
}

/// A number for a read-out, with a true minus sign.
pub fn show(value: f64, digits: usize) -> String {
    let Rounded { mantissa, exponent, .. } = round(value, digits);
    let mut text = mantissa.replace('-', "−");
    if let Some(exponent) = exponent {
        let raised: Vec<char> = "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().collect();
        text.push_str("×10");
        text.extend(exponent.to_string().chars().map(|c| c.to_digit(10).map_or('⁻', |d| raised[d as usize])));
    }
    text
}

/// To a number of decimal places, for numbers that are to be added or compared down a column.
pub fn fixed(value: f64, decimals: usize) -> String {
    let text = format!("{:.decimals$}", nudge_from_zero(value, -(decimals as f64)));
    let is_zero = !text.contains(|digit| ('1'..='9').contains(&digit));
    text.replace('-', if is_zero { "" } else { "−" })
}

/// The least of 1, 2 or 5 times a power of ten that is at least `size`: a step for a grid or a slider.
pub fn round_up_to_125(size: f64) -> f64 {
    let decade = libm::exp10(libm::log10(size).floor());
    [1.0, 2.0, 5.0].into_iter().map(|lead| lead * decade).find(|&step| step >= size).unwrap_or(10.0 * decade)
}

/// Joins a number and its unit.
pub fn with_unit(number: &str, unit: &str) -> String {
    match unit {
        "" | "°" => format!("{number}{unit}"),
        _ => format!("{number} {unit}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_numbers_as_people_type_them() {
        for (text, value) in
            [("0,55", 0.55), (" 0.55 ", 0.55), ("−3", -3.0), ("1e3", 1000.0), ("0,125", 0.125)]
        {
            assert_eq!(parse(text), Ok(value));
        }
    }

    #[test]
    fn refuses_nonsense_and_ambiguity() {
        for text in ["", "nan", "inf", "1e999", "ten", "1,2,3", "1.000,5"] {
            assert!(parse(text).is_err(), "{text}");
        }
        assert_eq!(parse("1,900").unwrap_err(), "`1,900` could mean 1.9 or 1900; write one of those");
        assert_eq!(parse("1.900"), Ok(1.9));
        assert!(check_count("1.000").is_err());
    }

    #[test]
    fn a_half_rounds_away_from_zero() {
        for (value, text) in [
            (1.125, "1.13"),
            (39.0 / 80.0, "0.488"),
            (-202.5, "−203"),
            (1.124999, "1.12"),
            (f64::MAX, "1.80×10³⁰⁸"),
        ] {
            assert_eq!(show(value, 3), text);
        }
        assert_eq!(fixed(0.625, 2), "0.63");
    }

    #[test]
    fn rounds_for_reading() {
        let cases = [(0.5, "0.5"), (0.50001, "0.500"), (-9.996, "−10.0"), (12345.6, "12346"), (-0.0, "0")];
        for (value, text) in cases {
            assert_eq!(show(value, 3), text);
        }
        assert_eq!(show(1.234e-9, 3), "1.23×10⁻⁹");
        assert_eq!(show(0.1 + 0.2, 3), "0.3");
        assert_eq!(show(0.1 + 0.2 - 0.3, 3), "0");
    }
}
