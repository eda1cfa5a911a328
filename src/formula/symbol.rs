//! Names and units as TeX. They may come from a shared file, so no character of them is passed on as a command.

use crate::schema::Series;

const GREEK: [(&str, &str); 31] = [
    ("alpha", "α"),
    ("beta", "β"),
    ("gamma", "γ"),
    ("delta", "δ"),
    ("epsilon", "ε"),
    ("zeta", "ζ"),
    ("eta", "η"),
    ("theta", "θ"),
    ("kappa", "κ"),
    ("lambda", "λ"),
    ("mu", "μ"),
    ("nu", "ν"),
    ("xi", "ξ"),
    ("rho", "ρ"),
    ("sigma", "σ"),
    ("tau", "τ"),
    ("phi", "φ"),
    ("chi", "χ"),
    ("psi", "ψ"),
    ("omega", "ω"),
    ("Gamma", "Γ"),
    ("Delta", "Δ"),
    ("Theta", "Θ"),
    ("Lambda", "Λ"),
    ("Xi", "Ξ"),
    ("Pi", "Π"),
    ("Sigma", "Σ"),
    ("Upsilon", "Υ"),
    ("Phi", "Φ"),
    ("Psi", "Ψ"),
    ("Omega", "Ω"),
];

/// Upright words.
fn text_tex(text: &str) -> String {
    let escaped = |letter: char| match letter {
        '_' | '%' | '$' | '#' | '&' => format!(r"\{letter}"),
        ' ' | '-' | '+' | '*' | '/' | '.' | '(' | ')' | '\'' => letter.to_string(),
        // A combining mark would join the brace before it, and RaTeX takes letters such as ℋ for commands.
        '\u{300}'..='\u{36f}' | '\u{2100}'..='\u{214f}' => "?".to_owned(),
        _ if letter.is_alphanumeric() => letter.to_string(),
        _ => "?".to_owned(),
    };
    format!(r"\text{{{}}}", text.chars().map(escaped).collect::<String>())
}

/// A Latin or Greek letter, typed or spelled out.
fn letter_tex(name: &str) -> Option<String> {
    let greek = GREEK.iter().find(|(spelled, letter)| name == *spelled || name == *letter);
    let is_latin = name.len() == 1 && name.starts_with(char::is_alphabetic);
    greek.map(|(spelled, _)| format!(r"\{spelled} ")).or_else(|| is_latin.then(|| name.to_owned()))
}

/// `omega` as ω, `v0` and `v_max` with a subscript, and a word upright.
pub fn name_tex(name: &str) -> String {
    let split = name.find(|letter: char| letter == '_' || letter.is_numeric()).unwrap_or(name.len());
    let (stem, subscript) = name.split_at(split);
    match letter_tex(stem) {
        Some(letter) if subscript.is_empty() => letter,
        Some(letter) => format!("{letter}_{{{}}}", text_tex(subscript.trim_start_matches('_'))),
        None => text_tex(name),
    }
}

/// Its declared symbol or else its name, with its owner as a subscript.
pub fn series_tex(Series { owner, quantity }: &Series) -> String {
    let symbol = if quantity.symbol.is_empty() { name_tex(quantity.key) } else { quantity.symbol.to_owned() };
    let Some(owner) = owner.as_deref().map(text_tex) else { return symbol };
    match symbol.split_once('_') {
        Some((letter, subscript)) if subscript.len() == 1 => format!("{letter}_{{{subscript},{owner}}}"),
        _ => format!("{{{symbol}}}_{{{owner}}}"),
    }
}

/// To follow a number.
pub fn unit_tex(unit: &str) -> String {
    let spelled = |letter: char| match letter {
        '²' => "{}^2".to_owned(),
        '³' => "{}^3".to_owned(),
        '⁻' => "{}^-".to_owned(),
        '¹' => "{}^1".to_owned(),
        '°' => r"{}^\circ ".to_owned(),
        '·' | '*' => r"{\cdot}".to_owned(),
        _ if letter.is_ascii_alphanumeric() || letter == '/' => letter.to_string(),
        _ => text_tex(&letter.to_string()),
    };
    match unit {
        "" => String::new(),
        "°" => r"^\circ".to_owned(),
        _ => {
            let unit = unit.replace("^2", "²").replace("^3", "³").replace("^-1", "⁻¹");
            format!(r"\;\mathrm{{{}}}", unit.chars().map(spelled).collect::<String>())
        }
    }
}
