//! Reads TOML values into declared records, collecting every problem on the way.

use std::ops::Range;

use glam::{DVec2, dvec2};
use toml_edit::{Item, Table, TableLike, Value};

use super::{
    MAX_ENTRIES,
    fold::Fold,
    problem::{Found, unknown},
    syntax,
};
use crate::schema::{Data, Field, Kind, Record, Rgb, Slot, toy};

/// A key that a table holds.
#[derive(Clone, Copy)]
pub struct Entry<'a> {
    /// In its proper spelling.
    pub key: &'static str,
    pub item: &'a Item,
    /// Where the value is, or else the key.
    pub offset: usize,
}

/// One item of a list.
pub struct Listed<'a> {
    pub offset: usize,
    /// Or the stub of its fold.
    item: &'a Item,
    /// Its text, if that is yet to be parsed.
    folded: Option<Range<usize>>,
}

pub fn entry<'a>(entries: &[Entry<'a>], key: &str) -> Option<Entry<'a>> {
    entries.iter().find(|entry| entry.key == key).copied()
}

pub fn keys(fields: &[Field]) -> Vec<&'static str> {
    fields.iter().map(Field::key).collect()
}

pub struct Reader<'a> {
    pub text: &'a str,
    pub folds: &'a [Fold],
    /// The place in the text that offsets count from: 0, but for a folded entry while it is being read.
    pub origin: usize,
    pub problems: Vec<Found>,
    /// Lines with bad syntax were left out, so a key that seems missing may not be.
    pub has_gaps: bool,
    /// Where each key belongs, for when one turns up in the wrong table.
    pub homes: Vec<(&'static str, String)>,
}

impl Reader<'_> {
    /// Past this, a file's further unknown keys get no suggestion, which is slow to find.
    const MOST_SUGGESTIONS: usize = 200;

    pub fn refuse(&mut self, offset: usize, message: impl Into<String>) {
        self.problems.push((self.origin + offset, message.into()));
    }

    pub fn missing(&mut self, offset: usize, message: impl Into<String>) {
        if !self.has_gaps {
            self.refuse(offset, message);
        }
    }

    /// A table's entries that are among `known`, in any letter case. The rest are reported.
    pub fn entries<'t>(&mut self, table: &'t dyn TableLike, known: &[&'static str]) -> Vec<Entry<'t>> {
        let mut entries: Vec<Entry> = Vec::new();
        for (written, item) in table.iter() {
            let key_offset = table.key(written).and_then(|key| key.span()).map_or(0, |span| span.start);
            let offset = item.span().map_or(key_offset, |span| span.start);
            let Some(&key) = known.iter().find(|key| key.eq_ignore_ascii_case(written)) else {
                let message = match self.homes.iter().find(|(key, _)| key.eq_ignore_ascii_case(written)) {
                    Some((key, home)) => format!("`{key}` is in the wrong place; move it {home}"),
                    None if self.problems.len() < Self::MOST_SUGGESTIONS => unknown("key", written, known),
                    None => format!("unknown key `{written}`"),
                };
                self.refuse(key_offset, message);
                continue;
            };
            if entry(&entries, key).is_some() {
                self.refuse(
                    key_offset,
                    format!("`{key}` is given twice, in different letter case; keep one"),
                );
            }
            entries.push(Entry { key, item, offset });
        }
        entries
    }

    pub fn table<'t>(&mut self, entry: Entry<'t>, known: &[&'static str]) -> Vec<Entry<'t>> {
        let Some(table) = entry.item.as_table_like() else {
            self.refuse(entry.offset, format!("`{0}` is a table; begin it with the line [{0}]", entry.key));
            return Vec::new();
        };
        self.entries(table, known)
    }

    /// The items of a list, or none if it is no list.
    pub fn listed<'t>(&self, entry: Entry<'t>) -> Vec<Listed<'t>> {
        let mut listed = Vec::new();
        for item in (0..).map_while(|index| entry.item.get(index)) {
            let offset = item.span().map_or(entry.offset, |span| span.start);
            match self.folds.binary_search_by_key(&offset, |fold| fold.entries[0].start) {
                Ok(fold) => listed.extend(self.folds[fold].entries.iter().map(|text| Listed {
                    offset: text.start,
                    item,
                    folded: Some(text.clone()),
                })),
                Err(_) => listed.push(Listed { offset, item, folded: None }),
            }
        }
        listed
    }

    /// The items of a list of tables, to be read with `within`.
    pub fn tables<'t>(&mut self, entry: Entry<'t>) -> Vec<Listed<'t>> {
        let listed = self.listed(entry);
        let is_list = entry.item.is_array() || entry.item.is_array_of_tables();
        if is_list && listed.iter().all(|listed| listed.item.is_table_like()) {
            return listed;
        }
        self.refuse(
            entry.offset,
            format!("`{0}` is a list; begin each of its entries with the line [[{0}]]", entry.key),
        );
        Vec::new()
    }

    /// Calls `read` with a listed table and its offset, unless it cannot be parsed.
    pub fn within<T>(
        &mut self,
        listed: Listed,
        read: impl FnOnce(&mut Self, usize, &dyn TableLike) -> T,
    ) -> Option<T> {
        let Some(text) = listed.folded.map(|range| &self.text[range]) else {
            return Some(read(self, listed.offset, listed.item.as_table_like()?));
        };
        // Braces alone are no document.
        let key = if text.starts_with('{') { "_=" } else { "" };
        let (root, slips) = syntax::parse(&[key, text].concat());
        self.origin = listed.offset - key.len();
        self.has_gaps |= !slips.is_empty();
        slips.into_iter().for_each(|(offset, message)| self.refuse(offset, message));
        let result = root.as_ref().and_then(only_entry).map(|table| read(self, key.len(), table));
        self.origin = 0;
        result
    }

    /// Sets those of the record's fields that are among `entries`.
    pub fn record(&mut self, record: &mut dyn Record, entries: &[Entry]) {
        for (index, field) in record.fields().iter().enumerate() {
            if let Some(entry) = entry(entries, field.key()) {
                self.slot(field, record.slot_mut(index), entry);
            }
        }
    }

    fn slot(&mut self, field: &Field, slot: &mut dyn Slot, list_entry: Entry) {
        let (Kind::List(fields), Some(list)) = (field.kind, slot.list_mut()) else {
            return self.data(field, list_entry).into_iter().for_each(|data| slot.set(data));
        };
        let (tables, known) = (self.tables(list_entry), keys(fields));
        list.reset(tables.len());
        for (index, listed) in tables.into_iter().enumerate() {
            self.within(listed, |reader, offset, table| {
                let entries = reader.entries(table, &known);
                reader.record(list.item_mut(index), &entries);
                for absent in fields.iter().filter(|it| it.required && entry(&entries, it.key()).is_none()) {
                    reader
                        .missing(offset, format!("this entry of `{}` needs `{}`", field.key(), absent.key()));
                }
            });
        }
    }

    pub fn number(&mut self, field: &Field, entry: Entry) -> Option<f64> {
        if let Data::Number(number) = self.data(field, entry)? { Some(number) } else { None }
    }

    pub fn data(&mut self, field: &Field, entry: Entry) -> Option<Data> {
        let value =
            entry.item.as_value().ok_or_else(|| format!("write it as {} = …, not as a table", entry.key));
        let data = value.and_then(|value| self.convert(field, value));
        data.map_err(|cause| self.refuse(entry.offset, format!("`{}`: {cause}", entry.key))).ok()
    }

    fn convert(&self, field: &Field, value: &Value) -> Result<Data, String> {
        Ok(match field.kind {
            Kind::Number | Kind::Whole | Kind::Flag | Kind::Choice(_) => {
                Data::Number(self.scalar(field, value)?)
            }
            Kind::Pair => Data::Pair(self.pair(field, value)?),
            Kind::Pairs => {
                let pairs = value.as_array().ok_or("a list of pairs is needed, such as [[0, 0], [1, 2]]")?;
                Data::Pairs(pairs.iter().map(|pair| self.pair(field, pair)).collect::<Result<_, _>>()?)
            }
            Kind::Text => Data::Text(self.words(value)?),
            Kind::Colour => {
                let name = self.words(value)?;
                let names = toy::NAMED.map(|(name, _)| name);
                Rgb::parse(&name)
                    .ok_or_else(|| format!("{}, or write #rrggbb", unknown("colour", &name, &names)))?;
                Data::Text(name)
            }
            Kind::Words => Data::Words(match value {
                Value::Array(values) => {
                    values.iter().map(|value| self.words(value)).collect::<Result<_, _>>()?
                }
                _ => {
                    let text = self.words(value)?;
                    if text.lines().nth(MAX_ENTRIES).is_some() {
                        return Err(format!("this has more than the limit of {MAX_ENTRIES} lines"));
                    }
                    text.lines().map(str::to_owned).collect()
                }
            }),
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

    fn words(&self, value: &Value) -> Result<String, String> {
        match value {
            // Windows line ends inside a long text are the editor's, not the author's.
            Value::String(text) => Ok(text.value().replace("\r\n", "\n")),
            Value::Array(_) | Value::InlineTable(_) => Err("text in quotes is needed".to_owned()),
            _ => Ok(self.written(value).to_owned()),
        }
    }

    fn written(&self, value: &Value) -> &str {
        value.span().map_or("", |span| &self.text[self.origin..][span])
    }
}

/// The table in a document that is one entry of a list, however long its header's path.
fn only_entry(root: &Table) -> Option<&dyn TableLike> {
    match root.iter().next()? {
        (_, Item::Table(inner)) => only_entry(inner),
        (_, item) => item.get(0).unwrap_or(item).as_table_like(),
    }
}
