//! What is wrong with a file, and where.

use std::fmt;

/// A problem at a byte of the text.
pub type Found = (usize, String);

#[derive(Clone, Debug, PartialEq)]
pub struct Problem {
    /// From 1.
    pub line: usize,
    pub column: usize,
    pub message: String,
    /// The line itself, cut short if it is long.
    pub excerpt: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Problems {
    pub name: String,
    pub listed: Vec<Problem>,
    /// How many more there are than anyone would read.
    pub unlisted: usize,
}

impl Problems {
    const MOST_LISTED: usize = 100;
    const LONGEST_EXCERPT: usize = 100;

    pub(super) fn locate(name: &str, text: &str, mut found: Vec<Found>) -> Self {
        found.sort_by_key(|&(offset, _)| offset);
        found.dedup();
        let unlisted = found.len().saturating_sub(Self::MOST_LISTED);
        let (mut line, mut counted) = (1, 0);
        let listed = found.into_iter().take(Self::MOST_LISTED).map(|(offset, message)| {
            let offset = text.floor_char_boundary(offset);
            line += text[counted..offset].matches('\n').count();
            counted = offset;
            let start = text[..offset].rfind('\n').map_or(0, |newline| newline + 1);
            let excerpt =
                text[start..].chars().take_while(|c| !matches!(c, '\r' | '\n')).take(Self::LONGEST_EXCERPT);
            let excerpt = excerpt.map(|c| if c.is_control() { ' ' } else { c }).collect();
            Problem { line, column: text[start..offset].chars().count() + 1, message, excerpt }
        });
        Self { name: name.to_owned(), listed: listed.collect(), unlisted }
    }
}

impl fmt::Display for Problems {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut lines = Vec::new();
        for Problem { line, column, message, excerpt } in &self.listed {
            lines.push(format!("{}:{line}:{column}: {message}", self.name));
            if !excerpt.trim().is_empty() {
                lines.push(format!("    {}", excerpt.trim()));
            }
        }
        if self.unlisted > 0 {
            lines.push(format!("and {} more", self.unlisted));
        }
        f.write_str(&lines.join("\n"))
    }
}

impl std::error::Error for Problems {}

/// Finds `word` among `known` in any letter case, or says what it might have meant.
pub fn lookup(kind: &str, word: &str, known: &[impl AsRef<str>]) -> Result<usize, String> {
    let lower = word.trim().to_lowercase();
    known.iter().position(|it| it.as_ref().to_lowercase() == lower).ok_or_else(|| unknown(kind, word, known))
}

/// "unknown key `gravty`; did you mean `gravity`?"
pub fn unknown(kind: &str, word: &str, known: &[impl AsRef<str>]) -> String {
    const CLOSE_ENOUGH: f64 = 0.8;
    const SHORT_LIST: usize = 16;
    let word: String = word.chars().take(60).collect();
    let known: Vec<&str> = known.iter().map(AsRef::as_ref).collect();
    let likeness =
        known.iter().map(|it| (strsim::jaro_winkler(&word.to_lowercase(), &it.to_lowercase()), it));
    match likeness.max_by(|a, b| a.0.total_cmp(&b.0)) {
        Some((likeness, nearest)) if likeness >= CLOSE_ENOUGH => {
            format!("unknown {kind} `{word}`; did you mean `{nearest}`?")
        }
        Some(_) if known.len() <= SHORT_LIST => {
            format!("unknown {kind} `{word}`; use one of {}", known.join(", "))
        }
        _ => format!("unknown {kind} `{word}`"),
    }
}
