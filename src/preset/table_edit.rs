//! Changes the keys of a TOML table, and loses none of its comments.

use toml_edit::{Array, DocumentMut, Item, RawString, Table, Value};
use toml_parser::{Source, lexer::TokenKind};

/// Edits `table` until it means `wanted`. `original` is what it meant when it was read.
/// Equal values keep their spelling.
pub fn update(table: &mut Table, wanted: Table, original: &Table, inherited: Option<&Table>) {
    let unwanted: Vec<&str> =
        original.iter().map(|(key, _)| key).filter(|key| !wanted.contains_key(key)).collect();
    for (key, item) in wanted {
        let key = key.as_str();
        let stated = written_key(table, key);
        let inherited_item = inherited.and_then(|inherited| inherited.get(key));
        if let Item::Table(wanted) = item {
            let key_as_written = stated.clone().unwrap_or_else(|| key.to_owned());
            let comments = inline_comments(table, &key_as_written);
            let mut inner = table
                .get_mut(&key_as_written)
                .and_then(|it| std::mem::take(it).into_table().ok())
                .unwrap_or_default();
            if let Some((above, beside)) = comments {
                *inner.decor_mut() = toml_edit::Decor::new(format!("\n{above}"), beside);
                table.key_mut(&key_as_written).into_iter().for_each(|mut key| key.leaf_decor_mut().clear());
            }
            let original = original.get(key).and_then(Item::as_table).cloned().unwrap_or_default();
            update(&mut inner, wanted, &original, inherited_item.and_then(Item::as_table));
            if stated.is_some() || !inner.is_empty() {
                table[&key_as_written] = Item::Table(inner);
            }
        } else if !if stated.is_some() { original.get(key) } else { inherited_item }
            .is_some_and(|old| same(old, &item))
        {
            set(table, key, item);
        }
    }
    unwanted.into_iter().for_each(|key| remove(table, key));
}

/// The comments above and beside `key = { … }`, which is about to get a [header]. Those inside it go above.
fn inline_comments(table: &Table, key: &str) -> Option<(String, String)> {
    let (key, item) = table.get_key_value(key)?;
    let beside = text_of(item.as_inline_table()?.decor().suffix());
    Some((text_of(key.leaf_decor().prefix()) + &comments_inside(item.as_value()?), beside))
}

pub fn same(a: &Item, b: &Item) -> bool {
    a.to_string() == b.to_string()
}

/// A key as the table's author spelled it.
pub fn written_key(table: &Table, key: &str) -> Option<String> {
    table.iter().find(|(written, _)| written.eq_ignore_ascii_case(key)).map(|(written, _)| written.to_owned())
}

/// A table that holds only this key, with its comments.
pub fn only_key(table: &Table, written: &str) -> Table {
    let mut alone = Table::new();
    if let Some((key, item)) = table.get_key_value(written) {
        alone.insert_formatted(key, item.clone());
    }
    clear_positions(&mut alone);
    alone
}

/// The key's comments stay behind.
pub fn remove(table: &mut Table, key: &str) {
    let Some(key) = written_key(table, key) else { return };
    let comments = comments_in(&DocumentMut::from(only_key(table, &key)).to_string());
    replace_with_comments(table, &key, &comments);
}

pub fn replace_with_comments(table: &mut Table, written: &str, comments: &str) {
    let index = table.iter().take_while(|(key, _)| *key != written).count();
    table.remove(written);
    insert_comments(table, index, comments);
}

/// Puts whole lines above the table's first value from `index` on, or else at its end.
pub fn insert_comments(table: &mut Table, index: usize, comments: &str) {
    if comments.is_empty() {
        return;
    }
    if let Some((mut key, _)) = table.iter_mut().skip(index).find(|(_, item)| item.is_value()) {
        let above = comments.to_owned() + &text_of(key.leaf_decor().prefix());
        return key.leaf_decor_mut().set_prefix(above);
    }
    let last = table.iter().filter(|(_, item)| item.is_value()).last().map(|(key, _)| key.to_owned());
    let decor = match last {
        Some(key) => table[&key].as_value_mut().expect("it was picked as a value").decor_mut(),
        None => table.decor_mut(),
    };
    decor.set_suffix(format!("{}\n{}", text_of(decor.suffix()), comments.trim_end()));
}

pub fn set(table: &mut Table, key: &str, mut item: Item) {
    let key = written_key(table, key).unwrap_or_else(|| key.to_owned());
    match (table.get(&key), &mut item) {
        (Some(Item::Value(old)), Item::Value(new)) => {
            let inside = comments_inside(old);
            *new.decor_mut() = old.decor().clone();
            match (old, new) {
                (Value::Array(old), Value::Array(new)) if !inside.is_empty() && old.len() == new.len() => {
                    copy_layout(old, new);
                }
                _ => {
                    let mut key = table.key_mut(&key).expect("it has a value");
                    let above = text_of(key.leaf_decor().prefix()) + &inside;
                    key.leaf_decor_mut().set_prefix(above);
                }
            }
        }
        // The spacing around `key =` would end up inside `[[key]]`.
        (Some(old), new) if old.is_value() != new.is_value() => remove(table, &key),
        _ => {}
    }
    table[&key] = item;
}

/// Keeps each comment beside its element, such as a row of a map.
fn copy_layout(old: &Array, new: &mut Array) {
    for (old, new) in old.iter().zip(new.iter_mut()) {
        *new.decor_mut() = old.decor().clone();
        let above = comments_inside(old);
        if !above.is_empty() {
            new.decor_mut().set_prefix(format!("{}{above}", text_of(old.decor().prefix())));
        }
    }
    new.set_trailing(old.trailing().clone());
    new.set_trailing_comma(old.trailing_comma());
}

/// Each comment in a piece of TOML, as a line.
pub fn comments_in(text: &str) -> String {
    let comments = Source::new(text).lex().filter(|token| token.kind() == TokenKind::Comment);
    comments.flat_map(|token| [&text[token.span().start()..token.span().end()], "\n"]).collect()
}

fn comments_inside(value: &Value) -> String {
    comments_in(&value.clone().decorated("", "").to_string())
}

fn text_of(raw: Option<&RawString>) -> String {
    raw.and_then(RawString::as_str).unwrap_or_default().to_owned()
}

pub fn clear_positions(table: &mut Table) {
    table.set_position(None);
    for (_, item) in table.iter_mut() {
        match item {
            Item::Table(inner) => clear_positions(inner),
            Item::ArrayOfTables(list) => list.iter_mut().for_each(clear_positions),
            _ => {}
        }
    }
}
