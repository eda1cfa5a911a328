//! Writes a document by changing as little as it can of the text that it was read from.

use toml_edit::{ArrayOfTables, Item, Table, TableLike, value};

use super::{
    Document, FORMAT,
    read::{FLAG, peek},
    stubs::Stubs,
    write,
};

pub fn document(document: &Document) -> String {
    let mut stubs = Stubs::new(&document.source.text, &document.source.folds);
    let mut toml = stubs.outline();
    let root = toml.as_table_mut();
    let was_lesson = spelling(root, "slides").is_some();
    let mut written: Vec<Table> = match spelling(root, "slides") {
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
        let wanted = write::preset(&slide.preset, &mut stubs);
        let mut table = slide.origin.map(|origin| std::mem::take(&mut written[origin])).unwrap_or_default();
        if document.lesson.is_some() {
            remove(&mut table, "format");
        } else {
            remove(&mut table, "inherit");
            state_format(&mut table);
        }
        let read_as = slide
            .origin
            .map(|origin| write::preset(&document.source.presets[origin], &mut stubs))
            .unwrap_or_default();
        let inherited = inheritance(&mut table, &read_as, before.as_ref(), &wanted);
        let next = document.lesson.is_some().then(|| wanted.clone());
        update(&mut table, wanted, &read_as, inherited);
        stubs.fill(&mut table, if document.lesson.is_some() { "slides." } else { "" });
        slides.push(table);
        before = next;
    }
    let Some(title) = &document.lesson else {
        *root = slides.into_iter().next().expect("a document has a slide");
        return toml.to_string();
    };
    state_format(root);
    if peek(root, "title").and_then(|it| it.item.as_str()).unwrap_or_default() != title {
        set(root, "title", value(title));
    }
    // Tables are printed in their old order unless told to forget it.
    if !was_lesson || !document.slides.iter().map(|slide| slide.origin).eq((0..written.len()).map(Some)) {
        slides.iter_mut().for_each(forget_positions);
    }
    root["slides"] = Item::ArrayOfTables(slides);
    toml.to_string()
}

fn state_format(table: &mut Table) {
    if spelling(table, "format").is_none() {
        table["format"] = value(FORMAT);
    }
}

/// What a slide gets from the one before. It stops inheriting if that holds something that it must not have,
/// since a file has no way to say "absent".
fn inheritance<'a>(
    slide: &mut Table,
    read_as: &Table,
    before: Option<&'a Table>,
    wanted: &Table,
) -> Option<&'a Table> {
    /// A key that the slide already takes back, as `hidden = []` does, is not handed down.
    fn fits(
        before: &Table,
        slide: Option<&dyn TableLike>,
        read_as: Option<&Table>,
        wanted: Option<&Table>,
    ) -> bool {
        before.iter().all(|(key, item)| {
            let stated =
                slide.and_then(|slide| slide.iter().find(|(written, _)| written.eq_ignore_ascii_case(key)));
            let [read_as, wanted] = [read_as, wanted].map(|table| table.and_then(|table| table.get(key)));
            match item {
                Item::Table(before) => {
                    let stated = stated.and_then(|(_, item)| item.as_table_like());
                    fits(before, stated, read_as.and_then(Item::as_table), wanted.and_then(Item::as_table))
                }
                _ => wanted.is_some() || stated.is_some() && read_as.is_none(),
            }
        })
    }
    let inherits = peek(slide, "inherit").is_some_and(|inherit| is_on(inherit.item));
    let inherited = before.filter(|before| {
        inherits
            && same(&before["lab"], &wanted["lab"])
            && fits(before, Some(slide), Some(read_as), Some(wanted))
    });
    if inherits && inherited.is_none() {
        remove(slide, "inherit");
    }
    inherited
}

/// Makes `table` say `wanted`. `read_as` is what it said when it was read.
fn update(table: &mut Table, wanted: Table, read_as: &Table, inherited: Option<&Table>) {
    read_as.iter().filter(|(key, _)| !wanted.contains_key(key)).for_each(|(key, _)| remove(table, key));
    for (key, item) in wanted {
        let key = key.as_str();
        let stated = spelling(table, key);
        let handed_down = inherited.and_then(|inherited| inherited.get(key));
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
            let read_as = read_as.get(key).and_then(Item::as_table).cloned().unwrap_or_default();
            update(&mut inner, wanted, &read_as, handed_down.and_then(Item::as_table));
            if stated.is_some() || !inner.is_empty() {
                table[&key_as_written] = Item::Table(inner);
            }
        } else if !if stated.is_some() { read_as.get(key) } else { handed_down }
            .is_some_and(|said| same(said, &item))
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

/// What stands above and beside `key = { … }`, which is about to get a [header].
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
fn spelling(table: &Table, key: &str) -> Option<String> {
    table.iter().find(|(written, _)| written.eq_ignore_ascii_case(key)).map(|(written, _)| written.to_owned())
}

fn remove(table: &mut Table, key: &str) {
    table.retain(|written, _| !written.eq_ignore_ascii_case(key));
}

/// Keeps the comment beside the old value.
fn set(table: &mut Table, key: &str, mut item: Item) {
    let key = spelling(table, key).unwrap_or_else(|| key.to_owned());
    match (table.get(&key), &mut item) {
        (Some(Item::Value(old)), Item::Value(new)) => *new.decor_mut() = old.decor().clone(),
        // The spacing around `key =` would end up inside `[[key]]`.
        (Some(old), new) if old.is_value() != new.is_value() => remove(table, &key),
        _ => {}
    }
    table[&key] = item;
}

fn forget_positions(table: &mut Table) {
    table.set_position(None);
    for (_, item) in table.iter_mut() {
        match item {
            Item::Table(inner) => forget_positions(inner),
            Item::ArrayOfTables(list) => list.iter_mut().for_each(forget_positions),
            _ => {}
        }
    }
}
