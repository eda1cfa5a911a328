//! Splits the text of one list into its entries, each with its comments.

use toml_edit::{DocumentMut, InlineTable};
use toml_parser::{Source, lexer::TokenKind};

use super::table_edit::comments_in;

#[derive(Default)]
pub struct EntryText {
    /// The lines before it, as far as the last blank one. Comments there are not about this entry.
    pub gap: String,
    /// The comments straight above its header.
    pub above: String,
    /// All that follows its header, with the last line's end.
    pub body: String,
}

/// For entries that begin with a `[[header]]`.
pub fn split_headed(text: &str) -> Vec<EntryText> {
    let mut entries: Vec<EntryText> = Vec::new();
    let mut next = EntryText::default();
    for line in statements(text) {
        let code = line.trim_ascii_start();
        if code.is_empty() {
            next.gap.extend([&std::mem::take(&mut next.above), line]);
        } else if code.starts_with('#') {
            next.above += line;
        } else if let Some((_, beside)) = code.split_once("]]").filter(|_| code.starts_with("[[")) {
            next.above += &line[..line.len() - code.len()];
            entries.push(EntryText { body: beside.to_owned(), ..std::mem::take(&mut next) });
        } else if let Some(entry) = entries.last_mut() {
            let between = std::mem::take(&mut next);
            entry.body.extend([&between.gap, &between.above, line]);
        }
    }
    entries
}

/// Lines, except that a value which runs over several stays whole.
fn statements(text: &str) -> impl Iterator<Item = &str> {
    let (mut depth, mut start) = (0, 0);
    Source::new(text).lex().filter_map(move |token| {
        depth += nesting(token.kind());
        let end = token.span().end();
        (depth == 0 && token.kind() == TokenKind::Newline)
            .then(|| &text[std::mem::replace(&mut start, end)..end])
    })
}

/// For `key = [{ … }, { … }]`. Each entry is given a line for each key, and its comments go above it.
/// The comments after the last one become the gap of an extra, empty entry.
pub fn split_inline(text: &str) -> Vec<EntryText> {
    let (mut entries, mut next) = (Vec::<EntryText>::new(), EntryText::default());
    let (mut depth, mut start, mut is_beside_entry) = (0, 0, false);
    for token in Source::new(text).lex() {
        let span = token.span().start()..token.span().end();
        depth += nesting(token.kind());
        match (token.kind(), depth) {
            (TokenKind::LeftCurlyBracket, 2) => start = span.start,
            (TokenKind::RightCurlyBracket, 1) => {
                let written = &text[start..span.end];
                let table =
                    written.parse::<toml_edit::Value>().ok().and_then(|it| it.as_inline_table().cloned());
                let keys = DocumentMut::from(table.map(InlineTable::into_table).expect("the list was read"));
                next.gap.insert(0, '\n');
                next.above += &comments_in(written);
                entries.push(EntryText { body: format!("\n{keys}"), ..std::mem::take(&mut next) });
                is_beside_entry = true;
            }
            (TokenKind::Newline, 1) => is_beside_entry = false,
            (TokenKind::Comment, 0 | 1) => {
                let place = match entries.last_mut() {
                    Some(entry) if is_beside_entry => &mut entry.above,
                    _ if depth == 0 => &mut next.gap,
                    _ => &mut next.above,
                };
                place.extend([&text[span], "\n"]);
            }
            _ => {}
        }
    }
    entries.push(EntryText { gap: next.above + &next.gap, ..EntryText::default() });
    entries
}

fn nesting(kind: TokenKind) -> i32 {
    match kind {
        TokenKind::LeftSquareBracket | TokenKind::LeftCurlyBracket => 1,
        TokenKind::RightSquareBracket | TokenKind::RightCurlyBracket => -1,
        _ => 0,
    }
}
