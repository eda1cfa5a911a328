//! The units of slopes, areas and coefficients.

/// One unit divided by another: m/s by s is m/s².
pub fn per(over: &str, under: &str) -> String {
    let divisor = if under.contains(['/', '·', '²']) { format!("/({under})") } else { format!("/{under}") };
    if under.is_empty() {
        over.to_owned()
    } else if over == under {
        String::new()
    } else if over.is_empty() {
        format!("1{divisor}")
    } else if over.ends_with(&divisor) {
        format!("{over}²")
    } else if let Some(base) = over.strip_suffix('²').filter(|base| base.ends_with(&divisor)) {
        format!("{base}³")
    } else if over.contains('/') {
        format!("({over}){divisor}")
    } else {
        format!("{over}{divisor}")
    }
}

/// One unit multiplied by another: m/s² by s is m/s.
pub fn times(first: &str, second: &str) -> String {
    let grouped = |unit: &str| if unit.contains('/') { format!("({unit})") } else { unit.to_owned() };
    if first.is_empty() || second.is_empty() {
        format!("{first}{second}")
    } else if let Some(base) = first.strip_suffix(&format!("/{second}")) {
        if base == "1" { String::new() } else { base.to_owned() }
    } else if let Some(base) = first.strip_suffix(&format!("/{second}²")) {
        format!("{base}/{second}")
    } else if first == second && !first.ends_with(['²', '³']) {
        format!("{}²", grouped(first))
    } else {
        format!("{}·{}", grouped(first), grouped(second))
    }
}
