//! The units in a table's headings.

/// A unit's spellings, the unit that it converts to, and its size in that one.
const UNITS: &[(&[&str], &str, f64)] = &[
    (&["s", "sec", "secs", "seconds"], "s", 1.0),
    (&["ms"], "s", 1e-3),
    (&["min"], "s", 60.0),
    (&["h"], "s", 3600.0),
    (&["m", "metres", "meters"], "m", 1.0),
    (&["km"], "m", 1e3),
    (&["cm"], "m", 1e-2),
    (&["mm"], "m", 1e-3),
    (&["ft"], "m", 0.3048),
    (&["in"], "m", 0.0254),
    (&["°", "deg", "degrees"], "°", 1.0),
    (&["rad"], "°", 180.0 / std::f64::consts::PI),
];

/// A unit in its plainest spelling, and its size in that.
fn base(unit: &str) -> (String, f64) {
    let unit = unit
        .replace("^2", "²")
        .replace("/s/s", "/s²")
        .replace("/s2", "/s²")
        .replace([' ', '·', '*', '⋅'], "");
    let one = |unit: &str| {
        let known = UNITS.iter().find(|(spellings, ..)| spellings.contains(&unit));
        known.map_or((unit.to_owned(), 1.0), |&(_, base, size)| (base.to_owned(), size))
    };
    let Some(((over, over_size), (under, under_size))) = unit.split_once('/').map(|(a, b)| (one(a), one(b)))
    else {
        return one(&unit);
    };
    (format!("{over}/{under}"), over_size / under_size)
}

/// What a number in one unit is multiplied by to be in the other. No unit goes with any.
pub fn factor(from: &str, to: &str) -> Option<f64> {
    let ((from_base, from_size), (to_base, to_size)) = (base(from), base(to));
    if from.is_empty() || to.is_empty() {
        Some(1.0)
    } else {
        (from_base == to_base).then(|| from_size / to_size)
    }
}

pub fn is_time(unit: &str) -> bool {
    base(unit).0 == "s"
}

/// The name and the unit of `x (m)`, `x [m]`, `x / m` or `x in m`.
pub fn split_heading(heading: &str) -> (&str, &str) {
    let heading = heading.trim();
    let bracketed = heading.strip_suffix([')', ']']).and_then(|rest| rest.rsplit_once(['(', '[']));
    let is_known = |(_, unit): &(&str, &str)| {
        let first = unit.split('/').next().unwrap_or(unit).trim();
        UNITS.iter().any(|(spellings, ..)| spellings.contains(&first))
    };
    let plain = || [" in ", "/"].into_iter().filter_map(|word| heading.split_once(word)).find(is_known);
    // `y(t)` is a function of time, and no tonnes.
    let (name, unit) = bracketed.filter(|&(_, unit)| unit != "t").or_else(plain).unwrap_or((heading, ""));
    (name.trim(), unit.trim())
}
