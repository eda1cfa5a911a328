//! Finds the entries of a file's lists, so that they can be parsed one at a time.
//!
//! A parsed table takes fifty times the memory of its text. So only a file's outline is ever parsed whole, with one
//! stub in place of each fold: a stretch of entries that nothing else in the file can add to.

use std::ops::Range;

use toml_parser::{Source, lexer::TokenKind};

use super::{MAX_ENTRIES, problem::Found};

/// What is parsed at once, in words, signs, spaces and line ends. It keeps the tree to some hundreds of megabytes.
const MOST_TOKENS: usize = 3_000_000;

/// Entries of one list that follow each other.
#[derive(Debug)]
pub struct Fold {
    /// Each from its `[[header]]` to the line end before the next one, or from brace to brace. Never empty.
    pub entries: Vec<Range<usize>>,
    /// The length of that header, if they have one.
    header: Option<usize>,
}

impl Fold {
    /// All but the first header, or the outermost braces, which make the stub.
    fn hidden(&self) -> Range<usize> {
        let (start, end) = (self.entries[0].start, self.entries[self.entries.len() - 1].end);
        self.header.map_or(start + 1..end - 1, |header| start + header..end)
    }

    /// What the stub hides, with `header` over each entry that has one.
    pub fn unfolded(&self, text: &str, header: &str) -> String {
        let (hidden, mut unfolded) = (self.hidden(), String::new());
        let mut from = hidden.start;
        for (entry, length) in self.entries[1..].iter().filter_map(|entry| Some((entry, self.header?))) {
            unfolded.extend([&text[from..entry.start], header]);
            from = entry.start + length;
        }
        unfolded + &text[from..hidden.end]
    }
}

/// The text with each fold's hidden part replaced by `stub(the fold's place, that part's length)`.
pub fn outline(text: &str, folds: &[Fold], stub: impl Fn(usize, usize) -> String) -> String {
    let (mut outline, mut from) = (String::new(), 0);
    for (index, hidden) in folds.iter().map(Fold::hidden).enumerate() {
        outline.extend([&text[from..hidden.start], &stub(index, hidden.len())]);
        from = hidden.end;
    }
    outline + &text[from..]
}

/// In order of place. Bad syntax is left for the parser, in the outline or in an entry.
pub fn find(text: &str) -> Result<Vec<Fold>, Found> {
    let mut finder = Finder { text, ..Finder::default() };
    for token in Source::new(text).lex() {
        finder.take(token.kind(), token.span().start()..token.span().end());
        let start = finder.statement.as_ref().map_or(token.span().start(), |(first, _)| first.start);
        if finder.entries > MAX_ENTRIES {
            let excess = format!("the limit of {MAX_ENTRIES} bodies, events and other entries");
            return Err((
                finder.entry.map_or(start, |entry| entry.opening.start),
                format!("the file has more than {excess}"),
            ));
        }
        if finder.tokens > MOST_TOKENS {
            let excess =
                format!("the limit of {MOST_TOKENS} words, signs and spaces outside the entries of lists");
            const LONG_VALUE: usize = 1000;
            let cure = if token.span().start() - start > LONG_VALUE {
                "shorten this value, or close its bracket"
            } else {
                "shorten it, or write each list's [[entries]] with no other [table] between them"
            };
            return Err((start, format!("the file has more than {excess}; {cure}")));
        }
    }
    Ok(finder.folds)
}

#[derive(Default)]
struct Finder<'a> {
    text: &'a str,
    folds: Vec<Fold>,
    /// Those that are open.
    brackets: Vec<TokenKind>,
    /// The first token of the header or the `key = value` that is being read, and the end of its last.
    statement: Option<(Range<usize>, usize)>,
    /// Of the line before that statement.
    line_end: usize,
    entry: Option<OpenEntry>,
    entries: usize,
    /// Those that no fold has taken.
    tokens: usize,
}

struct OpenEntry {
    /// Its header or its brace.
    opening: Range<usize>,
    /// The brackets around it, of which a header has none.
    depth: usize,
    tokens_before: usize,
}

impl Finder<'_> {
    fn take(&mut self, kind: TokenKind, span: Range<usize>) {
        self.tokens += 1;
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
                if self.entry.is_none() && self.is_in_list() {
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
                    self.fold(entry, span.end);
                }
            }
            _ => {}
        }
        self.statement.get_or_insert((span.clone(), 0)).1 = span.end;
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
            self.fold(entry, self.line_end);
        }
        if header.starts_with("[[") && header.ends_with("]]") && !is_slides(header) {
            self.open(span);
        }
    }

    fn open(&mut self, opening: Range<usize>) {
        self.entries += 1;
        self.entry = Some(OpenEntry { opening, depth: self.brackets.len(), tokens_before: self.tokens });
    }

    fn fold(&mut self, OpenEntry { opening, depth, tokens_before }: OpenEntry, end: usize) {
        let (entry, header) = (opening.start..end, (depth == 0).then_some(opening.len()));
        let separator = if header.is_some() { "" } else { "," };
        let adjoins = |fold: &&mut Fold| {
            fold.entries.last().is_some_and(|last| self.text[last.end..entry.start].trim_ascii() == separator)
        };
        match self.folds.last_mut().filter(adjoins) {
            Some(fold) => fold.entries.push(entry),
            None => self.folds.push(Fold { entries: vec![entry], header }),
        }
        self.tokens = tokens_before;
    }
}

/// Slides stay in the outline, since they hold lists themselves.
fn is_slides(key: &str) -> bool {
    key.trim_matches(['[', ']', ' ', '\t', '"', '\'']).eq_ignore_ascii_case("slides")
}
