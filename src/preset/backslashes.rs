//! TeX in double quotes, where TOML would read `\theta` as a tab and `heta`.

use std::borrow::Cow;

use toml_parser::{Source, lexer::TokenKind};

/// The commands that begin like a tab. A word that begins with `text` is one too.
const LIKE_A_TAB: [&str; 11] =
    ["tan", "tanh", "tau", "tfrac", "therefore", "theta", "tilde", "times", "to", "top", "triangle"];
/// The commands that begin like a line end. Outside math, `\nu` may well be a line that begins with `u`.
const LIKE_A_LINE_END: [&str; 9] = ["nabla", "ne", "nearrow", "neg", "neq", "ni", "not", "notin", "nu"];

/// The same TOML, with each backslash of TeX in double quotes written twice. No line number changes.
pub fn escape_tex(text: &str) -> Cow<'_, str> {
    if !text.contains('\\') {
        return text.into();
    }
    let is_basic = |kind| matches!(kind, TokenKind::BasicString | TokenKind::MlBasicString);
    let (mut escaped, mut copied) = (String::new(), 0);
    for span in Source::new(text).lex().filter(|token| is_basic(token.kind())).map(|token| token.span()) {
        for at in tex_backslashes(&text[span.start()..span.end()]) {
            escaped.extend([&text[copied..span.start() + at], "\\"]);
            copied = span.start() + at;
        }
    }
    (escaped + &text[copied..]).into()
}

/// Their offsets in a string as it is written.
fn tex_backslashes(string: &str) -> Vec<usize> {
    let (mut found, mut letters, mut in_math) = (Vec::new(), string.char_indices(), false);
    while let Some((at, letter)) = letters.next() {
        let rest = &string[at + letter.len_utf8()..];
        match letter {
            '$' if rest.starts_with('$') => {
                in_math = !in_math;
                letters.next();
            }
            '$' => in_math = !in_math && closes_math(rest),
            '\\' => {
                found.extend(is_tex(rest, in_math).then_some(at));
                letters.next();
            }
            _ => {}
        }
    }
    found
}

/// Whether the next dollar sign in `rest` is the end of math, and not the start of a price.
fn closes_math(rest: &str) -> bool {
    rest.split_once('$').is_some_and(|(math, after)| {
        !math.ends_with(char::is_whitespace) && !after.starts_with(|next: char| next.is_ascii_digit())
    })
}

/// `rest` is what follows a backslash.
fn is_tex(rest: &str, in_math: bool) -> bool {
    let word = &rest[..rest.find(|letter: char| !letter.is_ascii_alphabetic()).unwrap_or(rest.len())];
    let is_code =
        |digits| rest.get(1..=digits).is_some_and(|code| code.bytes().all(|it| it.is_ascii_hexdigit()));
    match rest.chars().next() {
        None | Some('\\' | '"' | '\r' | '\n') => false,
        Some('t') => LIKE_A_TAB.contains(&word) || word.starts_with("text"),
        Some('n') => word == "nabla" || in_math && LIKE_A_LINE_END.contains(&word),
        // Nobody means a backspace, an escape, a form feed or a lone carriage return before a word.
        Some('b' | 'e' | 'f' | 'r') => word.len() > 1,
        Some('x') if is_code(2) => false,
        Some('u') if is_code(4) => false,
        Some('U') if is_code(8) => false,
        Some(_) => in_math,
    }
}
