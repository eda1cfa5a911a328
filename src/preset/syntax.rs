//! Parses TOML, and explains the mistakes that people really make in it.
//!
//! An explanation is chosen from the error's span, the parser's events and the text. toml_edit's own message is shown
//! when none fits, and is never searched, since its wording may change in any release.

use std::{borrow::Cow, ops::Range};

use toml_edit::{Document, Key, Table};
use toml_parser::{
    Expected, ParseError, Source,
    decoder::Encoding,
    lexer::TokenKind,
    parser::{self, Event, EventKind, RecursionGuard},
};

use super::problem::RawProblem;

/// After this many bad lines, the text is probably no preset at all.
const MAX_ERRORS: usize = 10;
/// Each error costs another parse, so a large file reports only its first.
const MAX_RETRIED_BYTES: usize = 1 << 20;

const CURLY_QUOTES: [char; 7] = ['“', '”', '„', '‘', '’', '«', '»'];
const SPACE_ADVICE: &str = "this line has a no-break space or another special space; type an ordinary one";
const BROKEN_TEXT_ADVICE: &str = r#"text of several lines needs three quotes at each end: """…""""#;
const PAIR_ADVICE: &str = "write a pair in square brackets, with points for decimals, as in [1.5, 2.0]";

/// Turns Python's `True` and a spreadsheet's `FALSE` into TOML. No offset changes.
pub fn lowercase_booleans(text: &str) -> String {
    let mut lowered = text.to_owned();
    for span in Source::new(text).lex().map(|token| token.span().start()..token.span().end()) {
        if ["true", "false"].iter().any(|flag| flag.eq_ignore_ascii_case(&text[span.clone()])) {
            lowered[span].make_ascii_lowercase();
        }
    }
    lowered
}

/// A bad line is reported and blanked, so that the problems after it are found too. The table keeps its spans.
pub fn parse(text: &str) -> (Option<Table>, Vec<RawProblem>) {
    let (mut text, mut problems) = (Cow::from(text), Vec::new());
    loop {
        let error = match Document::parse(&*text) {
            Ok(document) => return (Some(document.into_table()), problems),
            Err(error) => error,
        };
        let span = error.span().unwrap_or_default();
        let (problem, skipped) = match broken_text(&text).filter(|broken| broken.start <= span.start) {
            Some(broken) => ((broken.start, BROKEN_TEXT_ADVICE.to_owned()), Some(broken)),
            None => explain_line(&text, span, error.message()),
        };
        problems.push(problem);
        let Some(skipped) =
            skipped.filter(|_| problems.len() < MAX_ERRORS && text.len() <= MAX_RETRIED_BYTES)
        else {
            return (None, problems);
        };
        text.to_mut().replace_range(skipped.clone(), &" ".repeat(skipped.len()));
    }
}

/// The problem at `span`, and its line if that can be left out.
fn explain_line(text: &str, span: Range<usize>, parser_message: &str) -> (RawProblem, Option<Range<usize>>) {
    let offset = text.floor_char_boundary(span.start);
    let start = line_start(text, offset);
    let end = text[offset..].find('\n').map_or(text.len(), |length| offset + length);
    let (line, culprit) = (&text[start..end], text.get(span.clone()).unwrap_or_default());
    let cause = BadLine { line, column: offset - start, culprit, kind: classify(text, span) }.explain();
    // Blanking part of a longer construct would only cause false errors.
    let self_contained = cause.is_some()
        && line.matches(['[', '{']).count() == line.matches([']', '}']).count()
        && !line.contains(r#"""""#);
    let message = cause.unwrap_or_else(|| parser_message.trim().replace('\n', "; "));
    ((offset, message), self_contained.then_some(start..end))
}

fn line_start(text: &str, offset: usize) -> usize {
    text[..offset].rfind('\n').map_or(0, |newline| newline + 1)
}

/// The lines of the first `key = "…` whose quote stays open, if a later line ends by closing it.
fn broken_text(text: &str) -> Option<Range<usize>> {
    let is_string = |kind| matches!(kind, TokenKind::BasicString | TokenKind::LiteralString);
    let strings = Source::new(text).lex().filter(|token| is_string(token.kind()));
    let quotes =
        |line: &str, quote: &str| line.replace(r"\\", "").replace(r#"\""#, "").matches(quote).count();
    let open = (strings.map(|token| token.span().start()..token.span().end()))
        .find(|span| span.len() == 1 || !text[span.clone()].ends_with(&text[span.start..=span.start]))?;
    let (start, quote) = (line_start(text, open.start), &text[open.start..=open.start]);
    text[start..open.start].trim_end().strip_suffix('=')?.trim().parse::<Key>().ok()?;
    let mut end = open.end;
    let closing = text[open.end..].split_inclusive('\n').find(|line| {
        end += line.len();
        quotes(line, quote) > 0
    })?;
    // An even count is a later key's text, so this one only lacks its closing quote.
    (quotes(closing, quote) % 2 == 1 && closing.trim_end().ends_with(quote))
        .then(|| start..text[..end].trim_end().len())
}

#[derive(PartialEq)]
enum SyntaxErrorKind {
    DuplicateKey,
    /// A line starts like a key, and no `=` follows.
    NoEquals,
    /// The error is inside text in double quotes.
    InBasicString,
}

/// What the parser's events tell of the error at `span`. One line is not enough: it may be part of a long value.
fn classify(text: &str, span: Range<usize>) -> Option<SyntaxErrorKind> {
    /// As in toml_edit.
    const MAX_DEPTH: u32 = 80;
    let (mut is_key, mut in_string, mut open_braces) = (false, false, 0);
    let mut on_event = |event: Event| match event.kind() {
        EventKind::SimpleKey => is_key |= span == (event.span().start()..event.span().end()),
        EventKind::Scalar
            if matches!(event.encoding(), Some(Encoding::BasicString | Encoding::MlBasicString)) =>
        {
            in_string |= (event.span().start()..=event.span().end()).contains(&span.start);
        }
        EventKind::InlineTableOpen if event.span().start() < span.start => open_braces += 1,
        EventKind::InlineTableClose if event.span().start() < span.start => open_braces -= 1,
        _ => {}
    };
    let (tokens, mut grammar_error) = (Source::new(text).lex().into_vec(), None::<ParseError>);
    parser::parse_document(&tokens, &mut RecursionGuard::new(&mut on_event, MAX_DEPTH), &mut grammar_error);
    match grammar_error {
        Some(error) => (open_braces == 0 && error.expected() == Some(&[Expected::Literal("=")]))
            .then_some(SyntaxErrorKind::NoEquals),
        None if in_string => Some(SyntaxErrorKind::InBasicString),
        // A well-formed key in a well-formed document can only be wrong by being defined already.
        None => (is_key && text[span].parse::<Key>().is_ok()).then_some(SyntaxErrorKind::DuplicateKey),
    }
}

/// A line that the parser has stopped at.
struct BadLine<'a> {
    line: &'a str,
    /// The byte offset of the error in the line.
    column: usize,
    /// What the parser points at, which may be nothing.
    culprit: &'a str,
    kind: Option<SyntaxErrorKind>,
}

impl BadLine<'_> {
    /// A word that begins with `#`, such as a colour, where a comment would have a space.
    fn hash_word(&self) -> Option<&str> {
        let word = self.line[self.line.find('#')?..].split([' ', '\t', '\r', ',', '}', ']']).next()?;
        (word.len() > 1).then_some(word)
    }

    fn explain(&self) -> Option<String> {
        let code = self.line.split('#').next().unwrap_or(self.line).trim_ascii();
        let (key, value) =
            code.split_once('=').map_or((code, ""), |(key, value)| (key.trim_ascii(), value.trim_ascii()));
        let (before, rest) = self.line.split_at(self.column);
        let has_leading_zero = self.culprit == "0" && rest[1..].starts_with(|c: char| c.is_ascii_digit());
        Some(if code.starts_with("```") {
            "this code fence is not part of the preset; delete the line".to_owned()
        } else if self.kind == Some(SyntaxErrorKind::DuplicateKey) {
            format!("`{}` is given twice; keep one", self.culprit)
        } else if self.kind == Some(SyntaxErrorKind::InBasicString) && ends_in_unfinished_escape(before) {
            r"in double quotes a backslash starts a code; write it twice, \\, or use single quotes".to_owned()
        } else if key.contains(is_special_space) || rest.starts_with(is_special_space) {
            SPACE_ADVICE.to_owned()
        } else if self.kind == Some(SyntaxErrorKind::NoEquals) {
            "this line is not `key = value`; correct it, or begin it with # to make it a comment".to_owned()
        } else if value.starts_with('"') && !code.ends_with(CURLY_QUOTES) {
            return (!value.starts_with(r#"""""#)).then(|| {
                r#"text needs one straight quote at each end; write a quote inside it as \""#.to_owned()
            });
        } else if code.contains(CURLY_QUOTES) {
            "these are curly quotes, from a word processor; type straight ones: \"".to_owned()
        } else if code.contains(is_special_space) {
            SPACE_ADVICE.to_owned()
        } else if code.contains(['−', '–']) {
            "this is a typographic dash; type a plain minus: -".to_owned()
        } else if let Some(word) = self.hash_word().filter(|_| code.ends_with('=')) {
            format!("# begins a comment, so this needs quotes: \"{word}\"")
        } else if code.ends_with('=') {
            format!("`{key}` has no value; give it one, or delete the line")
        } else if value.starts_with('(')
            || value.starts_with('[') && (value.contains(';') || has_leading_zero)
        {
            PAIR_ADVICE.to_owned()
        } else if value.is_empty() || value.starts_with(['[', '{']) {
            return explain_value(self.culprit);
        } else {
            return explain_value(value);
        })
    }
}

/// Whether the text ends with a lone backslash, or with a character code that lacks some of its digits.
fn ends_in_unfinished_escape(text: &str) -> bool {
    let text = text.replace(r"\\", "");
    let Some((_, escape)) = text.rsplit_once('\\') else { return false };
    let digits = match escape.chars().next() {
        None => return true,
        Some('x') => 2,
        Some('u') => 4,
        Some('U') => 8,
        Some(_) => return false,
    };
    escape[1..].len() < digits
}

fn explain_value(value: &str) -> Option<String> {
    let digits = value.find(|c: char| !c.is_ascii_digit() && !"+-.,eE".contains(c)).unwrap_or(value.len());
    let (number, rest) = value.split_at(value[..digits].trim_end_matches(['e', 'E']).len());
    let rest = rest.trim();
    Some(if value.eq_ignore_ascii_case("nan") {
        format!("`{value}` is not a number; write one in digits")
    } else if value.starts_with(char::is_alphabetic) {
        format!("text needs quotes: \"{value}\"")
    } else if !number.contains(|c: char| c.is_ascii_digit()) {
        return None;
    } else if number.ends_with(',') && !rest.is_empty() {
        PAIR_ADVICE.to_owned()
    } else if !rest.is_empty() {
        format!("`{rest}` after the number cannot be read; write the number alone, with no unit: {number}")
    } else if number.trim_end_matches(',').contains(',') {
        format!(
            "`{number}` has a comma; write decimals with a point ({}), and thousands with nothing",
            number.replace(',', ".")
        )
    } else {
        let plain: f64 = number.trim_end_matches(',').parse().ok()?;
        format!("`{number}` is not written as a number must be; write {plain}")
    })
}

fn is_special_space(c: char) -> bool {
    !c.is_ascii() && (c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}'))
}
