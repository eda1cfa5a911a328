//! While a document is being saved, one placeholder entry stands for each list, for the reason that `list_spans` gives.
//! The real entries are written straight to text at the end.

use toml_edit::{ArrayOfTables, DocumentMut, Item, Table, TableLike, Value, value};

use super::{
    list_spans::{self, ListSpan},
    write::ListContent,
};

// A placeholder has one of these keys, which holds an index. No valid preset has either key.
/// A list that is copied from the source.
const COPIED: &str = "copied";
/// A list as the preset holds it.
const FRESH: &str = "fresh";

pub struct Placeholders<'a> {
    source: &'a str,
    lists: &'a [ListSpan],
    fresh: Vec<ListContent<'a>>,
}

impl<'a> Placeholders<'a> {
    pub fn new(source: &'a str, lists: &'a [ListSpan]) -> Self {
        Self { source, lists, fresh: Vec::new() }
    }

    /// The source, with a placeholder for each list span.
    pub fn skeleton(&self) -> DocumentMut {
        let skeleton =
            list_spans::skeleton(self.source, self.lists, |index, _| format!("\n{COPIED} = {index}"));
        skeleton.parse().expect("the source was read without a problem")
    }

    /// Equal lists get equal placeholders, so that comparing the placeholders compares the lists.
    pub fn add(&mut self, content: ListContent<'a>) -> Item {
        let index = self.fresh.iter().position(|known| *known == content).unwrap_or_else(|| {
            self.fresh.push(content);
            self.fresh.len() - 1
        });
        ArrayOfTables::from_iter([Table::from_iter([(FRESH, value(index as i64))])]).into()
    }

    /// The list behind an item that `add` gave.
    pub fn content(&self, item: &Item) -> Option<ListContent<'a>> {
        Some(self.fresh[item.get(0)?.get(FRESH)?.as_integer()? as usize])
    }

    /// Gives each placeholder of a slide its text, as the comment after its header or inside its braces, which
    /// toml_edit prints as it is. `path` is what comes before a key in the slide's headers.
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
        let kept = number(COPIED).map(|index| self.lists[index].interior_text(self.source, header));
        kept.or_else(|| Some(self.fresh[number(FRESH)?].text(header)))
    }
}
