//! Explains a key that means something, but not where or as it was written.

use toml_edit::Item;

use super::lookup::has_symbol;
use crate::{
    draw::Look,
    lab::AnyLab,
    schema::{Declared, Field, Kind},
};

/// The part of a file that a key belongs in.
#[derive(Clone, Copy)]
enum KeyPlace {
    Top,
    Slide,
    Table(&'static str),
    List(&'static str),
}

/// Where each key belongs.
#[derive(Default)]
pub struct ProperPlaces {
    keys: Vec<(&'static str, KeyPlace)>,
    constants: &'static [Field],
    /// The fields of the scene's lists, each with its list's key.
    listed: Vec<(&'static Field, &'static str)>,
}

impl ProperPlaces {
    pub fn of_lesson() -> Self {
        let keys = ["lab", "notes", "constants", "seed"].map(|key| (key, KeyPlace::Slide));
        Self { keys: keys.into(), ..Self::default() }
    }

    pub fn of_preset(lab: &dyn AnyLab, top: &[&'static str], scene: &'static [Field]) -> Self {
        let mut listed = Vec::new();
        for list in scene {
            if let Kind::List(fields) = list.kind {
                listed.extend(fields.iter().map(|field| (field, list.key())));
            }
        }
        let under = |table| move |field: &Field| (field.key(), KeyPlace::Table(table));
        let keys = (lab.constants().iter().map(under("constants")))
            .chain(lab.info().editable_formulas.iter().map(|it| (it.key, KeyPlace::Table("constants"))))
            .chain(top.iter().map(|&key| (key, KeyPlace::Top)))
            .chain(Look::FIELDS.iter().map(under("camera")))
            .chain(listed.iter().map(|&(field, list)| (field.key(), KeyPlace::List(list))));
        Self { keys: keys.collect(), constants: lab.constants(), listed }
    }

    /// For a key that is not among `known`, the keys of the table that it was found in.
    pub fn explain(&self, written: &str, item: &Item, known: &[&str]) -> Option<String> {
        self.owned_value(written, item)
            .or_else(|| self.misplaced(written))
            .or_else(|| self.symbol(written, known))
    }

    fn misplaced(&self, written: &str) -> Option<String> {
        let (key, place) = self.keys.iter().find(|(key, _)| key.eq_ignore_ascii_case(written))?;
        Some(match place {
            KeyPlace::Top => format!("`{key}` is in the wrong place; move it up, before the first [table]"),
            KeyPlace::Slide => {
                format!("`{key}` is in the wrong place; move it into a slide, under [[slides]]")
            }
            KeyPlace::Table(table) => format!("`{key}` is in the wrong place; move it under [{table}]"),
            KeyPlace::List(list) => format!("`{key}` is in the wrong place; move it under [[{list}]]"),
        })
    }

    /// `A.mass`, which `--set` takes. Without quotes, TOML reads it as a table `A`.
    fn owned_value(&self, written: &str, item: &Item) -> Option<String> {
        let dotted = || item.as_table_like().filter(|table| table.is_dotted())?.iter().next();
        let (owner, value) = written.rsplit_once('.').or_else(|| Some((written, dotted()?.0)))?;
        let (field, list) = self.listed.iter().find(|(field, _)| {
            let parts = field.parts.into_iter().flatten();
            parts.chain([&field.quantity]).any(|quantity| quantity.key.eq_ignore_ascii_case(value))
        })?;
        Some(format!(
            "`{owner}.{value}` is not a constant; give `{}` in the entry of [[{list}]] that has name = \"{owner}\"",
            field.key()
        ))
    }

    /// `g` for `gravity`.
    fn symbol(&self, written: &str, known: &[&str]) -> Option<String> {
        let fields = self.constants.iter().chain(self.listed.iter().map(|&(field, _)| field));
        let mut meant = fields.filter(|field| has_symbol(&field.quantity, written)).map(Field::key);
        if let Some(key) = meant.clone().find(|key| known.contains(key)) {
            return Some(format!("`{written}` is a symbol; write its key, `{key}`"));
        }
        let key = meant.find(|key| Field::find(self.constants, key).is_some())?;
        Some(format!("`{written}` is a symbol; write its key, `{key}`, under [constants]"))
    }
}
