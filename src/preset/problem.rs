//! What is wrong with a file, and where.

use std::fmt;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

/// A byte offset in the text, and a message.
pub type RawProblem = (usize, String);

#[derive(Clone, Debug, PartialEq)]
pub struct Problem {
    /// From 1.
    pub line: usize,
    pub column: usize,
    pub message: String,
    /// The line itself, or the part around the fault if it is long.
    pub excerpt: String,
    /// The byte offset of the fault in the excerpt.
    caret: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Problems {
    pub name: String,
    pub listed: Vec<Problem>,
    /// How many more there are, past the first 100.
    pub unlisted: usize,
}

impl Problems {
    const MAX_LISTED: usize = 100;
    /// The most characters that an excerpt has on each side of the fault. A line can be megabytes long.
    const CONTEXT: usize = 60;

    pub(super) fn locate(name: &str, text: &str, mut found: Vec<RawProblem>) -> Self {
        found.sort_by_key(|&(offset, _)| offset);
        found.dedup();
        let unlisted = found.len().saturating_sub(Self::MAX_LISTED);
        let (mut line, mut counted) = (1, 0);
        let listed = found.into_iter().take(Self::MAX_LISTED).map(|(offset, message)| {
            let offset = text.floor_char_boundary(offset);
            line += text[counted..offset].matches('\n').count();
            counted = offset;
            let start = text[..offset].rfind('\n').map_or(0, |newline| newline + 1);
            let column = text[start..offset].chars().count() + 1;
            let printable = |c: char| if c.is_control() { ' ' } else { c };
            let before = text[start..offset].chars().skip(column.saturating_sub(Self::CONTEXT + 1));
            let after = text[offset..].chars().take_while(|c| !matches!(c, '\r' | '\n')).take(Self::CONTEXT);
            let mut excerpt: String = before.map(printable).collect();
            let caret = excerpt.len();
            excerpt.extend(after.map(printable));
            Problem { line, column, message, excerpt, caret }
        });
        Self { name: name.to_owned(), listed: listed.collect(), unlisted }
    }
}

impl fmt::Display for Problems {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut lines = Vec::new();
        for Problem { line, column, message, excerpt, caret } in &self.listed {
            lines.push(format!("{}:{line}:{column}: {message}", self.name));
            if !excerpt.trim().is_empty() {
                let snippet = Snippet::source(excerpt)
                    .line_start(*line)
                    .annotation(AnnotationKind::Primary.span(*caret..*caret));
                lines.push(Renderer::plain().render(&[Group::with_level(Level::ERROR).element(snippet)]));
            }
        }
        if self.unlisted > 0 {
            lines.push(format!("problems not listed: {}", self.unlisted));
        }
        f.write_str(&lines.join("\n"))
    }
}

impl std::error::Error for Problems {}
