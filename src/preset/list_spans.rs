//! Finds where each entry of a file's lists begins and ends, so that entries can be parsed one at a time.
//!
//! toml_edit can only parse a whole document, and for 200,000 bodies (28 MB) that takes 1.2 GB, ten times what
//! reading them this way does. So it is given only the file's *skeleton*, in which one placeholder
//! entry stands for each [`ListSpan`].

use std::ops::Range;

use toml_parser::{Source, lexer::TokenKind};

use super::{limits::MAX_ENTRIES, problem::RawProblem};
use crate::simulation::RunProgress;

/// The most tokens that toml_edit is given at once, which keeps its tree to some hundreds of megabytes.
const MAX_TOKENS: usize = 3_000_000;

/// Consecutive entries of one list, each complete: nothing elsewhere in the file can add a key to one.
#[derive(Debug)]
pub struct ListSpan {
    /// Each from its `[[header]]` to the line end before the next one, or from brace to brace. Never empty.
    pub entries: Vec<Range<usize>>,
    /// The length of that header, if they have one.
    header: Option<usize>,
}

impl ListSpan {
    /// What the skeleton leaves out: all but the first header, or all but the outermost braces.
    fn interior(&self) -> Range<usize> {
        let (start, end) = (self.entries[0].start, self.entries[self.entries.len() - 1].end);
        self.header.map_or(start + 1..end - 1, |header| start + header..end)
    }

    /// The text that the skeleton leaves out, with each header replaced by `header`.
    pub fn interior_text(&self, text: &str, header: &str) -> String {
        let (interior, mut result) = (self.interior(), String::new());
        let mut from = interior.start;
        for (entry, length) in self.entries[1..].iter().filter_map(|entry| Some((entry, self.header?))) {
            result.extend([&text[from..entry.start], header]);
            from = entry.start + length;
        }
        result + &text[from..interior.end]
    }
}

/// The text with each span's interior replaced by `filler(the span's index, the interior's length)`.
pub fn skeleton(text: &str, lists: &[ListSpan], filler: impl Fn(usize, usize) -> String) -> String {
    let (mut skeleton, mut from) = (String::new(), 0);
    for (index, interior) in lists.iter().map(ListSpan::interior).enumerate() {
        skeleton.extend([&text[from..interior.start], &filler(index, interior.len())]);
        from = interior.end;
    }
    skeleton + &text[from..]
}

/// In the order of the text. Only limits are checked here: toml_edit reports bad syntax later.
pub fn scan(text: &str) -> Result<Vec<ListSpan>, RawProblem> {
    let mut scanner = Scanner { text, ..Scanner::default() };
    for token in Source::new(text).lex() {
        scanner.token(token.kind(), token.span().start()..token.span().end());
        let start = scanner.statement.as_ref().map_or(token.span().start(), |(first, _)| first.start);
        if scanner.entries > MAX_ENTRIES {
            return Err((
                scanner.entry.map_or(start, |entry| entry.opening.start),
                format!("the file has more than the limit of {MAX_ENTRIES} bodies, events and other entries"),
            ));
        }
        if scanner.tokens > MAX_TOKENS {
            let statement = format!(
                "the file has more than the limit of {MAX_TOKENS} words, signs and spaces outside the entries of lists"
            );
            const LONG_VALUE: usize = 1000;
            let advice = if token.span().start() - start > LONG_VALUE {
                "shorten this value, or close its bracket"
            } else {
                "shorten it, or write each list's [[entries]] with no other [table] between them"
            };
            return Err((start, format!("{statement}; {advice}")));
        }
    }
    Ok(scanner.lists)
}

#[derive(Default)]
struct Scanner<'a> {
    text: &'a str,
    lists: Vec<ListSpan>,
    /// The stack of open brackets and braces.
    brackets: Vec<TokenKind>,
    /// The first token of the header or the `key = value` that is being read, and the end of its last.
    statement: Option<(Range<usize>, usize)>,
    /// The end of the line before that statement.
    line_end: usize,
    entry: Option<OpenEntry>,
    entries: usize,
    /// The count of tokens outside every span so far.
    tokens: usize,
    /// From the key `progress` to the next header. Its lists stay in the skeleton, since it is read whole.
    is_in_progress: bool,
}

struct OpenEntry {
    /// Its header or its brace.
    opening: Range<usize>,
    /// How many brackets are around it; 0 for an entry with a header.
    depth: usize,
    tokens_before: usize,
}

impl Scanner<'_> {
    fn token(&mut self, kind: TokenKind, span: Range<usize>) {
        self.tokens += 1;
        self.is_in_progress &= self.statement.is_some() || kind != TokenKind::LeftSquareBracket;
        self.is_in_progress |=
            self.text[span.clone()].trim_matches(['"', '\'']).eq_ignore_ascii_case(RunProgress::KEY);
        match kind {
            TokenKind::Newline | TokenKind::Eof if self.brackets.is_empty() => {
                if let Some((first, end)) = self.statement.take()
                    && &self.text[first.clone()] == "["
                {
                    self.header(first.start..end);
                }
                self.line_end = span.start;
                return;
            }
            TokenKind::Newline | TokenKind::Eof | TokenKind::Whitespace | TokenKind::Comment => return,
            TokenKind::LeftCurlyBracket => {
                if self.entry.is_none() && self.is_in_list() && !self.is_in_progress {
                    self.open(span.clone());
                }
                self.brackets.push(kind);
            }
            TokenKind::LeftSquareBracket => self.brackets.push(kind),
            TokenKind::RightCurlyBracket | TokenKind::RightSquareBracket => {
                self.brackets.pop();
                if let Some(entry) = self.entry.take_if(|it| it.depth > 0 && it.depth == self.brackets.len())
                    && kind == TokenKind::RightCurlyBracket
                {
                    self.close(entry, span.end);
                }
            }
            _ => {}
        }
        self.statement.get_or_insert((span, 0)).1 = span.end;
    }

    fn is_in_list(&self) -> bool {
        let key = self.statement.as_ref().map_or("", |(first, _)| &self.text[first.clone()]);
        self.brackets.last() == Some(&TokenKind::LeftSquareBracket)
            && !(self.brackets.len() == 1 && is_slides(key))
    }

    /// Only the same header closes an entry. After any other, a table such as `[events.set]` may still add to it.
    fn header(&mut self, span: Range<usize>) {
        let header = &self.text[span.clone()];
        if let Some(entry) = self.entry.take().filter(|entry| &self.text[entry.opening.clone()] == header) {
            self.close(entry, self.line_end);
        }
        if header.starts_with("[[") && header.ends_with("]]") && !is_slides(header) && !self.is_in_progress {
            self.open(span);
        }
    }

    fn open(&mut self, opening: Range<usize>) {
        self.entries += 1;
        self.entry = Some(OpenEntry { opening, depth: self.brackets.len(), tokens_before: self.tokens });
    }

    fn close(&mut self, OpenEntry { opening, depth, tokens_before }: OpenEntry, end: usize) {
        let (entry, header) = (opening.start..end, (depth == 0).then_some(opening.len()));
        let separator = if header.is_some() { "" } else { "," };
        let adjoins = |list: &&mut ListSpan| {
            list.entries.last().is_some_and(|last| self.text[last.end..entry.start].trim_ascii() == separator)
        };
        match self.lists.last_mut().filter(adjoins) {
            Some(list) => list.entries.push(entry),
            None => self.lists.push(ListSpan { entries: vec![entry], header }),
        }
        self.tokens = tokens_before;
    }
}

/// Slides stay in the skeleton, since they hold lists themselves.
fn is_slides(key: &str) -> bool {
    key.trim_matches(['[', ']', ' ', '\t', '"', '\'']).eq_ignore_ascii_case("slides")
}
