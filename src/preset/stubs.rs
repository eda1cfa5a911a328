//! While a document is being saved, a stub stands for each list. Its entries go straight to text at the end.

use std::fmt::Write;

use toml_edit::{ArrayOfTables, DocumentMut, Item, Table, TableLike, Value, value};

use super::{
    events,
    fold::{self, Fold},
    write,
};
use crate::{lab::AnyLab, schema::List, simulation::InputEvent};

/// A stub's one key, which holds its number. A file that was read without a problem has neither.
const FOLD: &str = "fold";
const FRESH: &str = "fresh";

/// A list that is to be written afresh.
#[derive(Clone, Copy)]
pub enum Entries<'a> {
    Records(&'a dyn List),
    Events(&'static dyn AnyLab, &'a [InputEvent]),
}

impl PartialEq for Entries<'_> {
    fn eq(&self, other: &Self) -> bool {
        match (*self, *other) {
            // Slides that inherit a scene share it, and need no comparing.
            (Self::Records(a), Self::Records(b)) => {
                std::ptr::addr_eq(a, b)
                    || a.count() == b.count() && (0..a.count()).all(|index| a.item(index) == b.item(index))
            }
            (Self::Events(lab, a), Self::Events(other_lab, b)) => lab == other_lab && a == b,
            _ => false,
        }
    }
}

impl Entries<'_> {
    /// All that follows the first header.
    fn text(self, header: &str) -> String {
        let mut text = String::new();
        let mut add = |index: usize, values: &mut dyn Iterator<Item = (&str, Value)>| {
            if index > 0 {
                text.extend(["\n\n", header]);
            }
            values
                .for_each(|(key, value)| write!(text, "\n{key} = {value}").expect("a string takes any text"));
        };
        match self {
            Self::Records(list) => {
                let blank = list.blank();
                (0..list.count()).for_each(|index| add(index, &mut write::values(list.item(index), &*blank)));
            }
            Self::Events(lab, list) => {
                list.iter()
                    .enumerate()
                    .for_each(|(index, event)| add(index, &mut events::values(lab, event)));
            }
        }
        text
    }
}

pub struct Stubs<'a> {
    source: &'a str,
    folds: &'a [Fold],
    fresh: Vec<Entries<'a>>,
}

impl<'a> Stubs<'a> {
    pub fn new(source: &'a str, folds: &'a [Fold]) -> Self {
        Self { source, folds, fresh: Vec::new() }
    }

    /// The source, with a stub for each fold.
    pub fn outline(&self) -> DocumentMut {
        let outline = fold::outline(self.source, self.folds, |index, _| format!("\n{FOLD} = {index}"));
        outline.parse().expect("the source was read without a problem")
    }

    /// Equal lists get equal stubs, so that comparing the stubs compares the lists.
    pub fn stub(&mut self, entries: Entries<'a>) -> Item {
        let index = self.fresh.iter().position(|known| *known == entries).unwrap_or_else(|| {
            self.fresh.push(entries);
            self.fresh.len() - 1
        });
        ArrayOfTables::from_iter([Table::from_iter([(FRESH, value(index as i64))])]).into()
    }

    /// Gives each stub of a slide its text, as the comment after its header or inside its braces, which toml_edit
    /// prints as it is. `path` is what comes before a key in the slide's headers.
    pub fn fill(&self, slide: &mut Table, path: &str) {
        for (key, list) in slide.iter_mut() {
            let header = format!("[[{path}{}]]", key.get());
            for table in list.as_array_of_tables_mut().into_iter().flat_map(ArrayOfTables::iter_mut) {
                self.take_text(table, &header)
                    .into_iter()
                    .for_each(|text| table.decor_mut().set_suffix(text));
            }
            let values = list.as_array_mut().into_iter().flat_map(|array| array.iter_mut());
            for table in values.filter_map(Value::as_inline_table_mut) {
                self.take_text(table, &header).into_iter().for_each(|text| table.set_trailing(text));
            }
        }
    }

    fn take_text(&self, table: &mut dyn TableLike, header: &str) -> Option<String> {
        let mut number = |key| Some(table.remove(key)?.as_integer()? as usize);
        let kept = number(FOLD).map(|index| self.folds[index].unfolded(self.source, header));
        kept.or_else(|| Some(self.fresh[number(FRESH)?].text(header)))
    }
}
