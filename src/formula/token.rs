//! Cuts typed text into tokens.

use std::ops::Range;

use super::{FUNCTIONS, FormulaError, Operation, Scope};
use crate::schema::numbers;

/// Where one spelling begins another, the longer comes first.
const SIGNS: [(&str, Token); 29] = [
    ("**", Token::Operator(Operation::Power)),
    ("<=", Token::Operator(Operation::AtMost)),
    (">=", Token::Operator(Operation::AtLeast)),
    ("==", Token::Operator(Operation::Equal)),
    ("+", Token::Operator(Operation::Add)),
    ("-", Token::Operator(Operation::Subtract)),
    ("−", Token::Operator(Operation::Subtract)),
    ("–", Token::Operator(Operation::Subtract)),
    ("*", Token::Operator(Operation::Multiply)),
    ("·", Token::Operator(Operation::Multiply)),
    ("⋅", Token::Operator(Operation::Multiply)),
    ("×", Token::Operator(Operation::Multiply)),
    ("/", Token::Operator(Operation::Divide)),
    ("÷", Token::Operator(Operation::Divide)),
    ("^", Token::Operator(Operation::Power)),
    ("<", Token::Operator(Operation::Less)),
    ("≤", Token::Operator(Operation::AtMost)),
    (">", Token::Operator(Operation::Greater)),
    ("≥", Token::Operator(Operation::AtLeast)),
    ("=", Token::Operator(Operation::Equal)),
    ("√", Token::Operator(Operation::Sqrt)),
    ("°", Token::Operator(Operation::InDegrees)),
    ("²", Token::Exponent(2.0)),
    ("³", Token::Exponent(3.0)),
    ("½", Token::Number(0.5)),
    ("π", Token::Pi),
    ("(", Token::Open),
    (")", Token::Close),
    (",", Token::Comma),
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Token {
    Number(f64),
    Pi,
    Name,
    /// With the number of its arguments.
    Function(Operation, usize),
    Operator(Operation),
    /// A raised digit.
    Exponent(f64),
    Open,
    Close,
    Comma,
    End,
}

pub fn is_name_part(letter: char) -> bool {
    letter.is_ascii_digit() || matches!(letter, '_' | '₀'..='₉') || letter.is_alphabetic() && letter != 'π'
}

/// Whether a slider or a quantity can have this name: one word that the language has no other use for.
pub fn is_free_name(name: &str) -> bool {
    name.starts_with(char::is_alphabetic) && name.chars().all(is_name_part) && word(name) == Token::Name
}

fn word(text: &str) -> Token {
    match text.to_ascii_lowercase().as_str() {
        "pi" => Token::Pi,
        "and" => Token::Operator(Operation::And),
        "or" => Token::Operator(Operation::Or),
        "not" => Token::Operator(Operation::Not),
        "deg" => Token::Operator(Operation::InDegrees),
        "rad" => Token::Operator(Operation::InRadians),
        lower => FUNCTIONS
            .iter()
            .find(|(name, ..)| *name == lower)
            .map_or(Token::Name, |&(_, operation, count)| Token::Function(operation, count)),
    }
}

/// Each token with its place. The last is `End`.
pub fn tokens(text: &str, scope: &Scope) -> Result<Vec<(Token, Range<usize>)>, FormulaError> {
    let in_word = |letter: char| is_name_part(letter) || letter == '.';
    // A thing may be called anything, as in `Heavy ball.vx`, so such names are looked for whole.
    let is_one_word = |key: &str| key.starts_with(char::is_alphabetic) && key.chars().all(in_word);
    let phrases: Vec<&String> = scope.keys().iter().filter(|key| !is_one_word(key)).collect();
    let mut tokens: Vec<(Token, Range<usize>)> = Vec::new();
    // For each open bracket, whether commas part arguments in it. Elsewhere they mark decimals.
    let mut lists = Vec::new();
    let mut rest = text.trim_start();
    while let Some(first) = rest.chars().next() {
        let start = text.len() - rest.len();
        let begins =
            |key: &&&String| rest.strip_prefix(key.as_str()).is_some_and(|it| !it.starts_with(in_word));
        let (token, length) = if let Some(length) = phrases.iter().filter(begins).map(|key| key.len()).max() {
            (Token::Name, length)
        } else if let Some((sign, token)) = SIGNS.iter().find(|(sign, _)| rest.starts_with(sign)) {
            (*token, sign.len())
        } else if first.is_ascii_digit() || first == '.' {
            let length = number_length(rest, lists.last() != Some(&true));
            let number = numbers::parse(&rest[..length]);
            (Token::Number(number.map_err(|cause| FormulaError::new(start..start + length, cause))?), length)
        } else if first.is_alphabetic() {
            let length = rest.find(|letter| !in_word(letter)).unwrap_or(rest.len());
            (word(&rest[..length]), length)
        } else {
            let message = format!("`{}` has no meaning in a formula", first.escape_debug());
            return Err(FormulaError::new(start..start + first.len_utf8(), message));
        };
        match token {
            Token::Open => lists.push(matches!(tokens.last(), Some((Token::Function(_, 2..), _)))),
            Token::Close => _ = lists.pop(),
            _ => {}
        }
        tokens.push((token, start..start + length));
        rest = rest[length..].trim_start();
    }
    tokens.push((Token::End, text.len()..text.len()));
    Ok(tokens)
}

fn number_length(text: &str, decimal_comma: bool) -> usize {
    let (bytes, mut end) = (text.as_bytes(), 0);
    loop {
        end += match &bytes[end..] {
            [b'0'..=b'9' | b'.', ..] => 1,
            [b',', b'0'..=b'9', ..] if decimal_comma => 2,
            [b'e' | b'E', b'0'..=b'9', ..] => 2,
            [b'e' | b'E', b'+' | b'-', b'0'..=b'9', ..] => 3,
            [b'e' | b'E', ..] if text[end + 1..].starts_with('−') => 1 + '−'.len_utf8(),
            _ => return end,
        };
    }
}
