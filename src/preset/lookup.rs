//! Finds a name in any letter case, or suggests what a mistyped one meant.

use crate::schema::Quantity;

/// What a name was meant to be the name of.
#[derive(Clone, Copy, PartialEq)]
pub enum NameKind {
    Action,
    Button,
    Colour,
    Column,
    Constant,
    Formula,
    Key,
    Lab,
    Overlay,
    Series,
    /// What the command line opens.
    Source,
    Tool,
    /// A constant, a series or a formula.
    Value,
}

/// The index of `word` in `known`, or else a message.
pub fn lookup(kind: NameKind, word: &str, known: &[impl AsRef<str>]) -> Result<usize, String> {
    let lower = word.trim().to_lowercase();
    // A slider `k` and a quantity `K` may both be there.
    let exact = known.iter().position(|it| it.as_ref() == word.trim());
    exact
        .or_else(|| known.iter().position(|it| it.as_ref().to_lowercase() == lower))
        .ok_or_else(|| unknown(kind, word, known))
}

/// Whether `word` is the quantity's symbol in plain letters, as `g`, `mu` and `v0` are.
pub fn has_symbol(quantity: &Quantity, word: &str) -> bool {
    let plain = |text: &str| text.replace(r"\mathbf", "").replace(['\\', '{', '}', '_', ' '], "");
    !quantity.symbol.is_empty() && plain(quantity.symbol) == plain(word)
}

/// "unknown key `gravty`; did you mean `gravity`?"
pub fn unknown(kind: NameKind, word: &str, known: &[impl AsRef<str>]) -> String {
    let word: String = word.chars().take(60).collect();
    let statement = match kind {
        NameKind::Action => format!("unknown action `{word}`"),
        NameKind::Button => format!("unknown button `{word}`"),
        NameKind::Colour => format!("`{word}` is neither a colour's name nor #rrggbb"),
        NameKind::Column => format!("unknown column `{word}`"),
        NameKind::Constant => format!("unknown constant `{word}`"),
        NameKind::Formula => format!("unknown formula `{word}`"),
        NameKind::Key => format!("unknown key `{word}`"),
        NameKind::Lab => format!("unknown lab `{word}`"),
        NameKind::Overlay => format!("unknown overlay `{word}`"),
        NameKind::Series => format!("unknown series `{word}`"),
        NameKind::Source => format!("unknown lab, preset or file `{word}`"),
        NameKind::Tool => format!("unknown tool `{word}`"),
        NameKind::Value => format!("unknown value `{word}`"),
    };
    match suggestion(&word, known) {
        Some(suggestion) => format!("{statement}; {suggestion}"),
        None => statement,
    }
}

/// A sentence of its own: the nearest name if it is near enough, or else all of them if they are few.
fn suggestion(word: &str, known: &[impl AsRef<str>]) -> Option<String> {
    const MIN_SIMILARITY: f64 = 0.8;
    const MAX_LISTED: usize = 16;
    let known: Vec<&str> = known.iter().map(AsRef::as_ref).collect();
    let scored = known.iter().map(|it| (strsim::jaro_winkler(&word.to_lowercase(), &it.to_lowercase()), it));
    let (similarity, nearest) = scored.max_by(|a, b| a.0.total_cmp(&b.0))?;
    if similarity >= MIN_SIMILARITY {
        Some(format!("did you mean `{nearest}`?"))
    } else {
        (known.len() <= MAX_LISTED).then(|| format!("use one of {}", known.join(", ")))
    }
}
