//! Parses TOML, and explains the slips that people really make in it.

use std::borrow::Cow;

use toml_edit::{Document, Table};

use super::problem::Found;

/// After this many bad lines, the text is probably no preset at all.
const MOST_SLIPS: usize = 10;
/// Each slip costs another parse, so a large file reports only its first.
const LARGEST_RETRIED: usize = 1 << 20;

/// A bad line is reported and blanked, so that the problems after it are found too. The table keeps its spans.
pub fn parse(text: &str) -> (Option<Table>, Vec<Found>) {
    let (mut text, mut problems) = (Cow::from(text), Vec::new());
    loop {
        let error = match Document::parse(&*text) {
            Ok(document) => return (Some(document.into_table()), problems),
            Err(error) => error,
        };
        let offset = text.floor_char_boundary(error.span().map_or(0, |span| span.start));
        let start = text[..offset].rfind('\n').map_or(0, |newline| newline + 1);
        let end = text[offset..].find('\n').map_or(text.len(), |length| offset + length);
        let line = &text[start..end];
        let cause = match error.span().filter(|_| error.message().contains("duplicate key")) {
            Some(key) => Some(format!("`{}` is given twice; keep one", &text[key])),
            None => explain(line),
        };
        // Blanking part of a longer construct would only breed false errors.
        let self_contained =
            cause.is_some() && line.matches(['[', '{']).count() == line.matches([']', '}']).count();
        problems.push((offset, cause.unwrap_or_else(|| error.message().trim().replace('\n', "; "))));
        if !self_contained || problems.len() >= MOST_SLIPS || text.len() > LARGEST_RETRIED {
            return (None, problems);
        }
        text.to_mut().replace_range(start..end, &" ".repeat(end - start));
    }
}

fn explain(line: &str) -> Option<String> {
    let code = line.split('#').next().unwrap_or(line);
    let (key, value) = code.split_once('=').map_or(("", ""), |(key, value)| (key.trim(), value.trim()));
    let number_length =
        value.find(|c: char| !c.is_ascii_digit() && !"+-.,".contains(c)).unwrap_or(value.len());
    let (number, rest) = value.split_at(number_length);
    let is_number = number.contains(|c: char| c.is_ascii_digit());
    Some(if line.trim_start().starts_with("```") {
        "this code fence is not part of the preset; delete the line".to_owned()
    } else if value.starts_with('"') && !key.contains(is_odd_space) {
        return None;
    } else if code.contains(['“', '”', '„', '‘', '’', '«', '»']) {
        "these are curly quotes, from a word processor; type straight ones: \"".to_owned()
    } else if code.contains(is_odd_space) {
        "this line has a no-break space or another special space; type an ordinary one".to_owned()
    } else if value.contains(['−', '–']) {
        "this is a typographic dash; type a plain minus: -".to_owned()
    } else if is_number && !rest.is_empty() {
        format!(
            "`{}` after the number cannot be read; write the number alone, with no unit: {key} = {number}",
            rest.trim()
        )
    } else if is_number && number.trim_end_matches(',').contains(',') {
        format!(
            "`{number}` has a comma; write decimals with a point ({}), and thousands with nothing",
            number.replace(',', ".")
        )
    } else if is_number && number.trim_start_matches('-').starts_with('.') {
        format!("a number needs a digit before its point: {key} = {}", number.replacen('.', "0.", 1))
    } else if value.eq_ignore_ascii_case("true") || value.eq_ignore_ascii_case("false") {
        format!("write it in small letters: {key} = {}", value.to_lowercase())
    } else if value.starts_with(char::is_alphabetic) {
        format!("text needs quotes: {key} = \"{value}\"")
    } else {
        return None;
    })
}

fn is_odd_space(c: char) -> bool {
    !c.is_ascii() && (c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}'))
}
