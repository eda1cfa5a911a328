//! Parses TOML, and explains the slips that people really make in it.

use std::borrow::Cow;

use toml_edit::{Document, Table};
use toml_parser::Source;

use super::problem::Found;

/// After this many bad lines, the text is probably no preset at all.
const MOST_SLIPS: usize = 10;
/// Each slip costs another parse, so a large file reports only its first.
const LARGEST_RETRIED: usize = 1 << 20;

const CURLY_QUOTES: [char; 7] = ['“', '”', '„', '‘', '’', '«', '»'];
const ODD_SPACE: &str = "this line has a no-break space or another special space; type an ordinary one";
const PAIR: &str = "write a pair in square brackets, with points for decimals, as in [1.5, 2.0]";

/// Python's `True` and a spreadsheet's `FALSE` as TOML has them, each at its old offset.
pub fn with_small_flags(text: &str) -> String {
    let mut small = text.to_owned();
    for span in Source::new(text).lex().map(|token| token.span().start()..token.span().end()) {
        if ["true", "false"].iter().any(|flag| flag.eq_ignore_ascii_case(&text[span.clone()])) {
            small[span].make_ascii_lowercase();
        }
    }
    small
}

/// A bad line is reported and blanked, so that the problems after it are found too. The table keeps its spans.
pub fn parse(text: &str) -> (Option<Table>, Vec<Found>) {
    let (mut text, mut problems) = (Cow::from(text), Vec::new());
    loop {
        let error = match Document::parse(&*text) {
            Ok(document) => return (Some(document.into_table()), problems),
            Err(error) => error,
        };
        let span = error.span().unwrap_or_default();
        let offset = text.floor_char_boundary(span.start);
        let start = text[..offset].rfind('\n').map_or(0, |newline| newline + 1);
        let end = text[offset..].find('\n').map_or(text.len(), |length| offset + length);
        let (line, culprit) = (&text[start..end], text.get(span).unwrap_or_default());
        let cause = Slip { line, rest: &text[offset..end], culprit, parser_says: error.message() }.explain();
        // Blanking part of a longer construct would only breed false errors.
        let self_contained = cause.is_some()
            && line.matches(['[', '{']).count() == line.matches([']', '}']).count()
            && !line.contains(r#"""""#);
        problems.push((offset, cause.unwrap_or_else(|| error.message().trim().replace('\n', "; "))));
        if !self_contained || problems.len() >= MOST_SLIPS || text.len() > LARGEST_RETRIED {
            return (None, problems);
        }
        text.to_mut().replace_range(start..end, &" ".repeat(end - start));
    }
}

/// A line that the parser has stopped at.
struct Slip<'a> {
    line: &'a str,
    /// From the place of the error to the end of the line.
    rest: &'a str,
    /// What the parser points at, which may be nothing.
    culprit: &'a str,
    parser_says: &'a str,
}

impl Slip<'_> {
    fn explain(&self) -> Option<String> {
        let code = self.line.split('#').next().unwrap_or(self.line).trim_ascii();
        let (key, value) =
            code.split_once('=').map_or((code, ""), |(key, value)| (key.trim_ascii(), value.trim_ascii()));
        let says = |words| self.parser_says.contains(words);
        Some(if code.starts_with("```") {
            "this code fence is not part of the preset; delete the line".to_owned()
        } else if says("duplicate key") {
            format!("`{}` is given twice; keep one", self.culprit)
        } else if says("escape") || says("unicode") {
            r"in double quotes a backslash starts a code; write it twice, \\, or use single quotes".to_owned()
        } else if key.contains(is_odd_space) || self.rest.starts_with(is_odd_space) {
            ODD_SPACE.to_owned()
        } else if says("key with no value") {
            "this line is not `key = value`; correct it, or begin it with # to make it a comment".to_owned()
        } else if value.starts_with('"') && !code.ends_with(CURLY_QUOTES) {
            return (!value.starts_with(r#"""""#)).then(|| {
                r#"text needs one straight quote at each end; write a quote inside it as \""#.to_owned()
            });
        } else if code.contains(CURLY_QUOTES) {
            "these are curly quotes, from a word processor; type straight ones: \"".to_owned()
        } else if code.contains(is_odd_space) {
            ODD_SPACE.to_owned()
        } else if code.contains(['−', '–']) {
            "this is a typographic dash; type a plain minus: -".to_owned()
        } else if code.ends_with('=') {
            format!("`{key}` has no value; give it one, or delete the line")
        } else if value.starts_with('(')
            || value.starts_with('[') && (value.contains(';') || says("leading zero"))
        {
            PAIR.to_owned()
        } else if value.is_empty() || value.starts_with(['[', '{']) {
            return explain_value(self.culprit);
        } else {
            return explain_value(value);
        })
    }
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
        PAIR.to_owned()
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

fn is_odd_space(c: char) -> bool {
    !c.is_ascii() && (c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}'))
}
