//! Saves an edited list entry by entry, so that each keeps its comments and the spelling of its other values.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use toml_edit::{ArrayOfTables, Decor, DocumentMut, Item, Table};

use super::{
    events,
    list_text::{self, EntryText},
    placeholders::Placeholders,
    table_edit::{self, comments_in},
    write::{self, ListContent},
};
use crate::{
    schema::List,
    simulation::{InputEvent, Setup},
};

/// Where an entry of the saved list comes from. `old` counts the written entries, and `new` the wanted ones.
#[derive(Clone, Copy)]
enum EntrySource {
    Kept { old: usize },
    Edited { old: usize, new: usize },
    Fresh { new: usize },
}

impl EntrySource {
    fn old(self) -> Option<usize> {
        match self {
            Self::Kept { old } | Self::Edited { old, .. } => Some(old),
            Self::Fresh { .. } => None,
        }
    }
}

/// Rewrites each list that `slide` states and that has changed, and takes it out of `wanted` and `original`.
/// `path` is what comes before a key in the slide's headers.
pub fn update_lists(
    slide: &mut Table,
    wanted: &mut Table,
    original: &mut Table,
    placeholders: &Placeholders,
    path: &str,
) {
    original.retain(|key, item| {
        let (Some(old), Some(written)) = (placeholders.content(item), table_edit::written_key(slide, key))
        else {
            return true;
        };
        if wanted.get(key).is_some_and(|wanted| table_edit::same(wanted, item)) {
            return true;
        }
        let new = wanted.remove(key).and_then(|item| placeholders.content(&item));
        let header = format!("[[{path}{written}]]");
        let entries = written_entries(slide, &written, placeholders, path);
        let (entries, leftover) = merge(entries, old, new, &header);
        replace(slide, &written, &entries, &leftover, &header);
        false
    });
}

fn written_entries(slide: &Table, key: &str, placeholders: &Placeholders, path: &str) -> Vec<EntryText> {
    let mut list = table_edit::only_key(slide, key);
    placeholders.fill(&mut list, path);
    if list[key].is_value() {
        return list_text::split_inline(&DocumentMut::from(list).to_string());
    }
    // An entry's own tables, such as `[events.set]`, need the path too.
    if let Some(parent) = path.strip_suffix('.') {
        list.set_implicit(true);
        list = Table::from_iter([(parent, Item::Table(list))]);
    }
    list_text::split_headed(&DocumentMut::from(list).to_string())
}

/// The entries to write, and the comments that have no entry left after them.
fn merge(
    mut written: Vec<EntryText>,
    old: ListContent,
    new: Option<ListContent>,
    header: &str,
) -> (Vec<EntryText>, String) {
    let sources = match (old, new) {
        (ListContent::Records(old), Some(ListContent::Records(new))) => match_records(old, new),
        (_, Some(ListContent::Events(new))) => match_events(new, &written, header),
        _ => Vec::new(),
    };
    let (used, mut leftover): (BTreeSet<usize>, _) =
        (sources.iter().filter_map(|it| it.old()).collect(), String::new());
    for (index, entry) in written.iter_mut().enumerate() {
        if used.contains(&index) {
            entry.gap.insert_str(0, &std::mem::take(&mut leftover));
        } else if matches!(old, ListContent::Events(..)) {
            // It may live on in fresh entries, at another time or in part.
            leftover += &comments_in(&[&*entry.gap, &entry.above, &entry.body].concat());
        } else {
            leftover += &comments_in(&entry.gap);
        }
    }
    let entry = |source| {
        let wanted = new.expect("only a list with entries has sources");
        match source {
            EntrySource::Kept { old } => std::mem::take(&mut written[old]),
            EntrySource::Edited { old: index, new } => {
                let entry = std::mem::take(&mut written[index]);
                EntryText { body: edit(&entry.body, &old.table(index), wanted.table(new)), ..entry }
            }
            EntrySource::Fresh { new } => {
                EntryText { gap: "\n".to_owned(), above: String::new(), body: wanted.entry_text(new) + "\n" }
            }
        }
    };
    (sources.into_iter().map(entry).collect(), leftover)
}

fn edit(body: &str, original: &Table, wanted: Table) -> String {
    let (beside, keys) = body.split_once('\n').unwrap_or((body, ""));
    let mut keys: DocumentMut = keys.parse().expect("the entry was read");
    table_edit::update(&mut keys, wanted, original, Some(original));
    format!("{beside}\n{}\n", keys.to_string().trim_end())
}

/// Equal records pair up first. Each one that is left pairs with the most alike of the next few written ones.
fn match_records(old: &dyn List, new: &dyn List) -> Vec<EntrySource> {
    let is_in_place = |index| index < old.count().min(new.count()) && old.item(index) == new.item(index);
    let text = |list, index| ListContent::Records(list).entry_text(index);
    let mut unused: BTreeSet<usize> = (0..old.count()).filter(|&index| !is_in_place(index)).collect();
    let mut by_text = BTreeMap::<String, VecDeque<usize>>::new();
    unused.iter().for_each(|&index| by_text.entry(text(old, index)).or_default().push_back(index));
    let equal: Vec<Option<usize>> =
        (0..new.count())
            .map(|index| {
                if is_in_place(index) { Some(index) } else { by_text.get_mut(&text(new, index))?.pop_front() }
            })
            .collect();
    equal.iter().flatten().for_each(|index| _ = unused.remove(index));

    let deleted = old.count().saturating_sub(new.count());
    let likeness = |before: usize, after: usize| {
        let (a, b) = (old.item(before), new.item(after));
        let shared =
            (0..a.fields().len()).filter(|&field| a.slot(field).get() == b.slot(field).get()).count();
        (a.name().is_some() && a.name() == b.name(), shared, std::cmp::Reverse(before))
    };
    let mut next = 0;
    let source = |(new, equal): (usize, Option<usize>)| {
        let source = equal.map(|old| EntrySource::Kept { old }).unwrap_or_else(|| {
            let candidates = unused.range(next..).take((deleted + 1).clamp(2, 16)).copied();
            let Some(old) = candidates.max_by_key(|&old| likeness(old, new)) else {
                return EntrySource::Fresh { new };
            };
            unused.remove(&old);
            EntrySource::Edited { old, new }
        });
        next = source.old().map_or(next, |old| old + 1);
        source
    };
    equal.into_iter().enumerate().map(source).collect()
}

/// A written entry may give several events. It is kept if they all still come, one after another.
fn match_events(setup: &Setup, written: &[EntryText], header: &str) -> Vec<EntrySource> {
    let new = &setup.events;
    let key = |event: &InputEvent| write::entry_text(write::event(setup, event));
    let mut by_first = BTreeMap::<String, VecDeque<(usize, Vec<InputEvent>)>>::new();
    for (index, entry) in written.iter().enumerate() {
        let given = events::read_entry(setup, &[header, &entry.body].concat());
        if let Some(first) = given.first() {
            by_first.entry(key(first)).or_default().push_back((index, given));
        }
    }
    let (mut sources, mut index) = (Vec::new(), 0);
    while index < new.len() {
        let follows = |(_, given): &mut (usize, Vec<InputEvent>)| {
            given.iter().map(key).eq(new[index..].iter().take(given.len()).map(key))
        };
        let kept = by_first.get_mut(&key(&new[index])).and_then(|entries| entries.pop_front_if(follows));
        sources.push(
            kept.as_ref().map_or(EntrySource::Fresh { new: index }, |&(old, _)| EntrySource::Kept { old }),
        );
        index += kept.map_or(1, |(_, given)| given.len());
    }
    sources
}

/// One table stands for all the entries: toml_edit prints the text around its header as it is.
fn replace(slide: &mut Table, key: &str, entries: &[EntryText], leftover: &str, header: &str) {
    let Some((first, rest)) = entries.split_first() else {
        return table_edit::replace_with_comments(slide, key, leftover);
    };
    let mut after = first.body.clone();
    rest.iter().for_each(|entry| after.extend([&entry.gap, &entry.above, header, &entry.body]));
    after += leftover;
    let mut table = Table::new();
    *table.decor_mut() = Decor::new([&*first.gap, &first.above].concat(), after.trim_end());
    match slide[key].as_array_of_tables() {
        Some(list) => table.set_position(list.get(0).and_then(Table::position)),
        None => _ = slide.remove(key),
    }
    slide[key] = ArrayOfTables::from_iter([table]).into();
}
