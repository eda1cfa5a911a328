//! Writes a document by changing as little as it can of the text that it was read from.

use toml_edit::{ArrayOfTables, Item, Table, TableLike, value};

use super::{
    document::Document,
    limits::FORMAT,
    list_merge,
    placeholders::Placeholders,
    reader::{FLAG, peek},
    table_edit::{clear_positions, comments_in, insert_comments, remove, same, set, update, written_key},
    user_math::MathLists,
    worksheet::Worksheet,
    write,
};
use crate::schema::{Declared, Field};

impl Document {
    pub fn to_toml(&self) -> String {
        merge(self)
    }
}

fn merge(document: &Document) -> String {
    let math: Vec<MathLists> = document.presets().map(|preset| MathLists::of(&preset.setup)).collect();
    let original_math: Vec<_> =
        document.source.presets.iter().map(|preset| MathLists::of(&preset.setup)).collect();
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
    let path = if document.lesson.is_some() { "slides." } else { "" };
    let mut before: Option<Table> = None;
    let mut slides = ArrayOfTables::new();
    for (slide, math) in document.slides.iter().zip(&math) {
        let mut wanted = write::preset(&slide.preset, math, |list| placeholders.add(list));
        let mut table =
            slide.source_index.map(|index| std::mem::take(&mut written[index])).unwrap_or_default();
        if document.lesson.is_some() {
            remove(&mut table, "format");
        } else {
            remove(&mut table, "inherit");
            set(&mut table, "format", value(FORMAT));
        }
        let mut original = slide
            .source_index
            .map(|index| {
                write::preset(&document.source.presets[index], &original_math[index], |list| {
                    placeholders.add(list)
                })
            })
            .unwrap_or_default();
        let inherited = inheritance(&mut table, &original, before.as_ref(), &wanted);
        let next = document.lesson.is_some().then(|| heritable(wanted.clone()));
        list_merge::update_lists(&mut table, &mut wanted, &mut original, &placeholders, path);
        update(&mut table, wanted, &original, inherited);
        placeholders.fill(&mut table, path);
        slides.push(table);
        before = next;
    }
    let Some(title) = &document.lesson else {
        let mut slide = slides.into_iter().next().expect("a document has a slide");
        if was_lesson {
            let header = std::mem::take(slide.decor_mut());
            let around = [header.prefix(), header.suffix()].map(|raw| raw.and_then(|raw| raw.as_str()));
            let above = root.to_string() + &around.map(Option::unwrap_or_default).join("\n");
            insert_comments(&mut slide, 0, &comments_in(&above));
        }
        *root = slide;
        return toml.to_string();
    };
    set(root, "format", value(FORMAT));
    if peek(root, "title").and_then(|it| it.item.as_str()).unwrap_or_default() != title {
        set(root, "title", value(write::string(title.clone())));
    }
    // Tables are printed in their old order unless told to forget it.
    if !was_lesson || !document.slides.iter().map(|slide| slide.source_index).eq((0..written.len()).map(Some))
    {
        slides.iter_mut().for_each(clear_positions);
    }
    root["slides"] = Item::ArrayOfTables(slides);
    toml.to_string()
}

/// What the next slide would inherit of a slide.
fn heritable(mut slide: Table) -> Table {
    slide.retain(|key, _| Field::find(Worksheet::FIELDS, key).is_none());
    slide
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

fn is_on(flag: &Item) -> bool {
    let written = flag.as_str().map_or_else(
        || flag.as_value().map(|it| it.clone().decorated("", "").to_string()).unwrap_or_default(),
        str::to_owned,
    );
    FLAG.parse(&written) == Ok(1.0)
}
