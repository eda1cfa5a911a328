//! Reads TOML values into declared records, collecting every problem on the way.

use std::{collections::BTreeSet, ops::Range};

use glam::{DVec2, dvec2};
use toml_edit::{Item, Table, TableLike, Value};

use super::{
    limits::{self, FORMAT, MAX_ENTRIES},
    list_spans::ListSpan,
    lookup::{NameKind, lookup, unknown},
    misplaced::ProperPlaces,
    problem::RawProblem,
    syntax,
};
use crate::{
    geometry::text_map,
    schema::{Data, Field, Kind, Record, Rgb, Slot, field, toy},
    simulation::{Setup, State},
};

const TEXT: Field = field("").declared("", Kind::Text, "", "");
pub const FLAG: Field = field("").declared("", Kind::Flag, "", "");

/// A key of a table, and its value.
#[derive(Clone, Copy)]
pub struct TableEntry<'a> {
    /// In its proper spelling.
    pub key: &'static str,
    pub item: &'a Item,
    /// Where the value is, or else the key.
    pub offset: usize,
}

/// One entry of a list.
pub struct ListEntry<'a> {
    pub offset: usize,
    /// The entry itself, or the placeholder for its list span.
    item: &'a Item,
    /// Its range in the text, if the skeleton left it out.
    unparsed: Option<Range<usize>>,
}

/// Looks ahead to a key, such as `lab`, that decides which other keys its table may have.
pub fn peek<'t>(table: &'t dyn TableLike, key: &'static str) -> Option<TableEntry<'t>> {
    let (_, item) = table.iter().find(|(written, _)| written.eq_ignore_ascii_case(key))?;
    Some(TableEntry { key, item, offset: item.span().map_or(0, |span| span.start) })
}

pub fn entry<'a>(entries: &[TableEntry<'a>], key: &str) -> Option<TableEntry<'a>> {
    entries.iter().find(|entry| entry.key == key).copied()
}

pub fn keys(fields: &[Field]) -> Vec<&'static str> {
    fields.iter().map(Field::key).collect()
}

pub struct Reader<'a> {
    pub text: &'a str,
    pub lists: &'a [ListSpan],
    pub format: i64,
    /// What offsets count from. It is 0, except while a list entry that was parsed by itself is being read.
    pub base_offset: usize,
    pub problems: Vec<RawProblem>,
    /// The offsets of bad syntax, whose lines were left out.
    skipped: BTreeSet<usize>,
    pub proper_places: ProperPlaces,
    /// The sum of `Lab::scene_size` over the slides that were checked.
    pub checked_size: f64,
    /// The last setup that passed, and its first state if that was needed. The next slide often has the same.
    pub last_checked: Option<Setup>,
    pub last_start: Option<State>,
}

impl<'a> Reader<'a> {
    /// Past this, a file's further unknown keys get no suggestion, which is slow to find.
    const MAX_SUGGESTIONS: usize = 200;

    pub fn new(text: &'a str, lists: &'a [ListSpan]) -> Self {
        Self {
            text,
            lists,
            format: FORMAT,
            base_offset: 0,
            problems: Vec::new(),
            skipped: BTreeSet::new(),
            proper_places: ProperPlaces::default(),
            checked_size: 0.0,
            last_checked: None,
            last_start: None,
        }
    }

    pub fn report_syntax(&mut self, errors: Vec<RawProblem>) {
        for (offset, message) in errors {
            self.skipped.insert(self.base_offset + offset);
            self.report(offset, message);
        }
    }

    /// If so, a key that seems missing may not be.
    pub fn has_skipped_lines(&self) -> bool {
        !self.skipped.is_empty()
    }

    pub fn report(&mut self, offset: usize, message: impl Into<String>) {
        self.problems.push((self.base_offset + offset, message.into()));
    }

    /// Reports an absent key, unless it may have been on a skipped line.
    pub fn report_missing(&mut self, offset: usize, message: impl Into<String>) {
        if !self.has_skipped_lines() {
            self.report(offset, message);
        }
    }

    /// A table's entries that are among `known`, in any letter case. The rest are reported.
    pub fn entries<'t>(&mut self, table: &'t dyn TableLike, known: &[&'static str]) -> Vec<TableEntry<'t>> {
        let mut entries: Vec<TableEntry> = Vec::new();
        for (written, item) in table.iter() {
            let key_offset = table.key(written).and_then(|key| key.span()).map_or(0, |span| span.start);
            let offset = item.span().map_or(key_offset, |span| span.start);
            // Two sliders may differ only in letter case.
            let exact = known.iter().find(|&&key| key == written);
            let Some(&key) = exact.or_else(|| known.iter().find(|key| key.eq_ignore_ascii_case(written)))
            else {
                let message = if self.problems.len() < Self::MAX_SUGGESTIONS {
                    let explained = self.proper_places.explain(written, item, known);
                    explained.unwrap_or_else(|| unknown(NameKind::Key, written, known))
                } else {
                    unknown(NameKind::Key, written, &known[..0])
                };
                self.report(key_offset, message);
                continue;
            };
            if entry(&entries, key).is_some() {
                self.report(
                    key_offset,
                    format!("`{key}` is given twice, in different letter case; keep one"),
                );
            }
            entries.push(TableEntry { key, item, offset });
        }
        entries
    }

    pub fn table<'t>(&mut self, entry: TableEntry<'t>, known: &[&'static str]) -> Vec<TableEntry<'t>> {
        let Some(table) = entry.item.as_table_like() else {
            self.report(entry.offset, format!("`{0}` is a table; begin it with the line [{0}]", entry.key));
            return Vec::new();
        };
        self.entries(table, known)
    }

    /// The items of a list, or none if it is no list.
    pub fn listed<'t>(&self, entry: TableEntry<'t>) -> Vec<ListEntry<'t>> {
        let mut listed = Vec::new();
        for item in (0..).map_while(|index| entry.item.get(index)) {
            let offset = item.span().map_or(entry.offset, |span| span.start);
            match self.lists.binary_search_by_key(&offset, |list| list.entries[0].start) {
                Ok(list) => listed.extend(self.lists[list].entries.iter().map(|text| ListEntry {
                    offset: text.start,
                    item,
                    unparsed: Some(text.clone()),
                })),
                Err(_) => listed.push(ListEntry { offset, item, unparsed: None }),
            }
        }
        listed
    }

    /// The items of a list of tables, to be read with `with_table`.
    pub fn tables<'t>(&mut self, entry: TableEntry<'t>) -> Vec<ListEntry<'t>> {
        let listed = self.listed(entry);
        let is_list = entry.item.is_array() || entry.item.is_array_of_tables();
        if is_list && listed.iter().all(|listed| listed.item.is_table_like()) {
            return listed;
        }
        self.report(
            entry.offset,
            format!("`{0}` is a list; begin each of its entries with the line [[{0}]]", entry.key),
        );
        Vec::new()
    }

    /// Calls `read` with a listed table and its offset, unless it cannot be parsed.
    pub fn with_table<T>(
        &mut self,
        listed: ListEntry,
        read: impl FnOnce(&mut Self, usize, &dyn TableLike) -> T,
    ) -> Option<T> {
        let Some(text) = listed.unparsed.map(|range| &self.text[range]) else {
            return Some(read(self, listed.offset, listed.item.as_table_like()?));
        };
        // An inline table needs a key to be a TOML document.
        let key = if text.starts_with('{') { "_=" } else { "" };
        let (root, errors) = syntax::parse(&[key, text].concat());
        self.base_offset = listed.offset - key.len();
        self.report_syntax(errors);
        let result = root.as_ref().and_then(sole_list_entry).map(|table| read(self, key.len(), table));
        self.base_offset = 0;
        result
    }

    /// Sets those of the record's fields that are among `entries`.
    pub fn record(&mut self, record: &mut dyn Record, entries: &[TableEntry]) {
        for (index, field) in record.fields().iter().enumerate() {
            if let Some(entry) = entry(entries, field.key()) {
                self.slot(field, record.slot_mut(index), entry);
            }
        }
    }

    fn slot(&mut self, field: &Field, slot: &mut dyn Slot, list_entry: TableEntry) {
        let (Kind::List(fields), Some(list)) = (field.kind, slot.list_mut()) else {
            return self.data(field, list_entry).into_iter().for_each(|data| slot.set(data));
        };
        let (tables, known) = (self.tables(list_entry), keys(fields));
        list.reset(tables.len());
        for (index, listed) in tables.into_iter().enumerate() {
            self.with_table(listed, |reader, offset, table| {
                let entries = reader.entries(table, &known);
                reader.record(list.item_mut(index), &entries);
                for absent in fields.iter().filter(|it| it.required && entry(&entries, it.key()).is_none()) {
                    reader.report_missing(
                        offset,
                        format!("this entry of `{}` needs `{}`", field.key(), absent.key()),
                    );
                }
            });
        }
    }

    pub fn text(&mut self, entry: TableEntry) -> Option<String> {
        if let Data::Text(text) = self.data(&TEXT, entry)? { Some(text) } else { None }
    }

    /// The index in `known` of the word that an entry holds.
    pub fn keyword(&mut self, entry: TableEntry, kind: NameKind, known: &[&str]) -> Option<usize> {
        lookup(kind, &self.text(entry)?, known).map_err(|message| self.report(entry.offset, message)).ok()
    }

    /// Each readable entry's index among `fields`, and its value.
    pub fn constants(&mut self, fields: &[Field], entries: &[TableEntry]) -> Vec<(usize, f64)> {
        let read = |entry: &TableEntry| {
            let constant = fields.iter().position(|field| field.key() == entry.key)?;
            Some((constant, self.number(&fields[constant], *entry)?))
        };
        entries.iter().filter_map(read).collect()
    }

    pub fn number(&mut self, field: &Field, entry: TableEntry) -> Option<f64> {
        if let Data::Number(number) = self.data(field, entry)? { Some(number) } else { None }
    }

    pub fn data(&mut self, field: &Field, entry: TableEntry) -> Option<Data> {
        // What is left of a value with a skipped line would only give false problems.
        let span = entry.item.span().unwrap_or_default();
        if self.skipped.range(self.base_offset + span.start..self.base_offset + span.end).next().is_some() {
            return None;
        }
        let value =
            entry.item.as_value().ok_or_else(|| format!("write it as {} = …, not as a table", entry.key));
        let data = value.and_then(|value| self.convert(field, value));
        let data = data.and_then(|data| limits::check_length(entry.key, data));
        data.map_err(|cause| self.report(entry.offset, format!("`{}`: {cause}", entry.key))).ok()
    }

    fn convert(&self, field: &Field, value: &Value) -> Result<Data, String> {
        Ok(match field.kind {
            Kind::Number | Kind::Whole | Kind::Flag | Kind::Choice(_) => {
                Data::Number(self.scalar(field, value)?)
            }
            Kind::Formula => match (self.scalar(&field.as_part(field.quantity), value), value) {
                (Err(_), Value::String(text)) => Data::Text(text.value().clone()),
                (number, _) => Data::Number(number?),
            },
            Kind::Pair => Data::Pair(self.pair(field, value)?),
            Kind::Pairs => {
                let pairs = value.as_array().ok_or("a list of pairs is needed, such as [[0, 0], [1, 2]]")?;
                Data::Pairs(pairs.iter().map(|pair| self.pair(field, pair)).collect::<Result<_, _>>()?)
            }
            Kind::Text => Data::Text(self.string(value)?),
            Kind::Colour => {
                let name = self.string(value)?;
                let names = toy::NAMED.map(|(name, _)| name);
                Rgb::parse(&name).ok_or_else(|| unknown(NameKind::Colour, &name, &names))?;
                Data::Text(name)
            }
            Kind::Words => {
                let rows = match value {
                    Value::Array(values) => {
                        values.iter().map(|value| self.string(value)).collect::<Result<_, _>>()?
                    }
                    _ => {
                        let text = self.string(value)?;
                        if text.lines().nth(MAX_ENTRIES).is_some() {
                            return Err(format!("this has more than the limit of {MAX_ENTRIES} lines"));
                        }
                        text_map::without_margins(&text.lines().collect::<Vec<_>>())
                    }
                };
                // A mesh's lines are no rows of a map, however short their numbers are.
                Data::Words(if field.key() == "mesh" { rows } else { text_map::without_gaps(rows) })
            }
            Kind::List(_) => unreachable!("a list is read record by record"),
        })
    }

    fn scalar(&self, field: &Field, value: &Value) -> Result<f64, String> {
        match (value, field.kind) {
            (Value::String(text), _) => field.parse(text.value()),
            (Value::Integer(number), Kind::Number | Kind::Whole | Kind::Pair | Kind::Pairs) => {
                field.check(*number.value() as f64)
            }
            (Value::Float(number), Kind::Number | Kind::Pair | Kind::Pairs) => field.check(*number.value()),
            // As a formula, a date would be a subtraction.
            (Value::Datetime(_), _) => Err(format!("`{}` is not a number", self.written(value))),
            // As written, so that a count of `1.000` is caught.
            _ => field.parse(&self.written(value).replace('_', "")),
        }
    }

    fn pair(&self, field: &Field, value: &Value) -> Result<DVec2, String> {
        match value.as_array().map(|array| array.iter().collect::<Vec<_>>()).as_deref() {
            Some([x, y]) => Ok(dvec2(self.scalar(field, x)?, self.scalar(field, y)?)),
            Some(parts) if parts.len() > 2 => Err(format!(
                "this is {} numbers, and two are needed; write decimals with a point, as in [1.5, 2.0]",
                parts.len()
            )),
            _ => Err("two numbers are needed, as in [1.5, 2.0]".to_owned()),
        }
    }

    fn string(&self, value: &Value) -> Result<String, String> {
        match value {
            // A multi-line string must read the same whichever line ends the editor wrote.
            Value::String(text) => Ok(text.value().replace("\r\n", "\n")),
            Value::Array(_) | Value::InlineTable(_) => Err("text in quotes is needed".to_owned()),
            _ => Ok(self.written(value).to_owned()),
        }
    }

    fn written(&self, value: &Value) -> &str {
        value.span().map_or("", |span| &self.text[self.base_offset..][span])
    }
}

/// The table in a document that is one entry of a list, however long its header's path.
pub fn sole_list_entry(root: &Table) -> Option<&dyn TableLike> {
    match root.iter().next()? {
        (_, Item::Table(inner)) => sole_list_entry(inner),
        (_, item) => item.get(0).unwrap_or(item).as_table_like(),
    }
}
