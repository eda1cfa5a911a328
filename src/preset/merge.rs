//! Writes a document by changing as little as it can of the text that it was read from.

use toml_edit::{ArrayOfTables, Item, Table, TableLike, value};

use super::{
    document::Document,
    limits::FORMAT,
    placeholders::Placeholders,
    reader::{FLAG, peek},
    write,
};

impl Document {
    pub fn to_toml(&self) -> String {
        merge(self)
    }
}

fn merge(document: &Document) -> String {
    let mut placeholders = Placeholders::new(&document.source.text, &document.source.lists);
    let mut toml = placeholders.skeleton();
    let root = toml.as_table_mut();
    let was_lesson = written_key(root, "slides").is_some();
    let mut written: Vec<Table> = match written_key(root, "slides") {
        Some(key) => root
            .remove(&key)
            .and_then(|slides| slides.into_array_of_tables().ok())
            .into_iter()
            .flatten()
            .collect(),
        None => vec![std::mem::take(root)],
    };
    let mut before: Option<Table> = None;
    let mut slides = ArrayOfTables::new();
    for slide in &document.slides {
        let wanted = write::preset(&slide.preset, |list| placeholders.add(list));
        let mut table =
            slide.source_index.map(|index| std::mem::take(&mut written[index])).unwrap_or_default();
        if document.lesson.is_some() {
            remove(&mut table, "format");
        } else {
            remove(&mut table, "inherit");
            set(&mut table, "format", value(FORMAT));
        }
        let original = slide
            .source_index
            .map(|index| write::preset(&document.source.presets[index], |list| placeholders.add(list)))
            .unwrap_or_default();
        let inherited = inheritance(&mut table, &original, before.as_ref(), &wanted);
        let next = document.lesson.is_some().then(|| wanted.clone());
        update(&mut table, wanted, &original, inherited);
        placeholders.fill(&mut table, if document.lesson.is_some() { "slides." } else { "" });
        slides.push(table);
        before = next;
    }
    let Some(title) = &document.lesson else {
        *root = slides.into_iter().next().expect("a document has a slide");
        return toml.to_string();
    };
    set(root, "format", value(FORMAT));
    if peek(root, "title").and_then(|it| it.item.as_str()).unwrap_or_default() != title {
        set(root, "title", value(title));
    }
    // Tables are printed in their old order unless told to forget it.
    if !was_lesson || !document.slides.iter().map(|slide| slide.source_index).eq((0..written.len()).map(Some))
    {
        slides.iter_mut().for_each(clear_positions);
    }
    root["slides"] = Item::ArrayOfTables(slides);
    toml.to_string()
}

/// The previous slide's table, if this slide can still inherit from it. If that would bring in a key that this slide
/// must not have, `inherit` is removed, since a file has no way to unset a key.
fn inheritance<'a>(
    slide: &mut Table,
    original: &Table,
    before: Option<&'a Table>,
    wanted: &Table,
) -> Option<&'a Table> {
    /// Whether every key of `before` is wanted, or is already reset to its default by the slide, as `hidden = []` does.
    fn can_inherit(
        before: &Table,
        slide: Option<&dyn TableLike>,
        original: Option<&Table>,
        wanted: Option<&Table>,
    ) -> bool {
        before.iter().all(|(key, item)| {
            let stated =
                slide.and_then(|slide| slide.iter().find(|(written, _)| written.eq_ignore_ascii_case(key)));
            let [original, wanted] = [original, wanted].map(|table| table.and_then(|table| table.get(key)));
            match item {
                Item::Table(before) => {
                    let stated = stated.and_then(|(_, item)| item.as_table_like());
                    can_inherit(
                        before,
                        stated,
                        original.and_then(Item::as_table),
                        wanted.and_then(Item::as_table),
                    )
                }
                _ => wanted.is_some() || stated.is_some() && original.is_none(),
            }
        })
    }
    let inherits = peek(slide, "inherit").is_some_and(|inherit| is_on(inherit.item));
    let inherited = before.filter(|before| {
        inherits
            && same(&before["lab"], &wanted["lab"])
            && can_inherit(before, Some(slide), Some(original), Some(wanted))
    });
    if inherits && inherited.is_none() {
        remove(slide, "inherit");
    }
    inherited
}

/// Edits `table` until it means `wanted`. `original` is what it meant when it was read.
/// Equal values keep their spelling.
fn update(table: &mut Table, wanted: Table, original: &Table, inherited: Option<&Table>) {
    original.iter().filter(|(key, _)| !wanted.contains_key(key)).for_each(|(key, _)| remove(table, key));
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
}

fn is_on(flag: &Item) -> bool {
    let written = flag.as_str().map_or_else(
        || flag.as_value().map(|it| it.clone().decorated("", "").to_string()).unwrap_or_default(),
        str::to_owned,
    );
    FLAG.parse(&written) == Ok(1.0)
}

/// The comments above and beside `key = { … }`, which is about to get a [header].
fn inline_comments(table: &Table, key: &str) -> Option<(String, String)> {
    let (key, item) = table.get_key_value(key)?;
    let text =
        |raw: Option<&toml_edit::RawString>| raw.and_then(|raw| raw.as_str()).unwrap_or_default().to_owned();
    Some((text(key.leaf_decor().prefix()), text(item.as_inline_table()?.decor().suffix())))
}

fn same(a: &Item, b: &Item) -> bool {
    a.to_string() == b.to_string()
}

/// A key as the table's author spelled it.
fn written_key(table: &Table, key: &str) -> Option<String> {
    table.iter().find(|(written, _)| written.eq_ignore_ascii_case(key)).map(|(written, _)| written.to_owned())
}

fn remove(table: &mut Table, key: &str) {
    table.retain(|written, _| !written.eq_ignore_ascii_case(key));
}

/// Keeps the comment beside the old value.
fn set(table: &mut Table, key: &str, mut item: Item) {
    let key = written_key(table, key).unwrap_or_else(|| key.to_owned());
    match (table.get(&key), &mut item) {
        (Some(Item::Value(old)), Item::Value(new)) => *new.decor_mut() = old.decor().clone(),
        // The spacing around `key =` would end up inside `[[key]]`.
        (Some(old), new) if old.is_value() != new.is_value() => remove(table, &key),
        _ => {}
    }
    table[&key] = item;
}

fn clear_positions(table: &mut Table) {
    table.set_position(None);
    for (_, item) in table.iter_mut() {
        match item {
            Item::Table(inner) => clear_positions(inner),
            Item::ArrayOfTables(list) => list.iter_mut().for_each(clear_positions),
            _ => {}
        }
    }
}
