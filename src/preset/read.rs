//! From a file's text to its presets.

use std::{collections::BTreeMap, sync::Arc};

use toml_edit::TableLike;

use super::{
    Document, FORMAT, MAX_ENTRIES, MAX_SLIDES, Presentation, Preset, Slide, Source, events, fold,
    problem::{Found, lookup},
    reader::{Entry, Reader, entry, keys},
    syntax,
};
use crate::{
    draw::Look,
    lab::AnyLab,
    labs,
    schema::{Data, Declared, Field, Kind, field, number},
    simulation::Setup,
};

const TEXT: Field = field("").declared("", Kind::Text, "", "");
pub const FLAG: Field = field("").declared("", Kind::Flag, "", "");
const VERSION: Field = number("", "", "", 0.0..=f64::MAX).declared("", Kind::Whole, "", "");

pub fn document(text: &str) -> Result<Document, Vec<Found>> {
    let folds = fold::find(text).map_err(|excess| vec![excess])?;
    let source = syntax::with_small_flags(text);
    let text = source.as_str();
    // Blanks leave everything else at its offset.
    let (root, problems) = syntax::parse(&fold::outline(text, &folds, |_, length| " ".repeat(length)));
    let Some(root) = &root else { return Err(problems) };
    let mut reader = Reader {
        text,
        folds: &folds,
        origin: 0,
        has_gaps: !problems.is_empty(),
        problems,
        homes: Vec::new(),
    };
    if root.is_empty() && !reader.has_gaps {
        return Err(vec![(
            0,
            "the file is empty; a preset needs at least a line such as lab = \"sandbox\"".to_owned(),
        )]);
    }
    if let Some(format) = peek(root, "format")
        && let Some(version) = reader.number(&VERSION, format)
        && version != FORMAT as f64
    {
        let cure = if version > FORMAT as f64 { "update Bricklab to open it" } else { "write format = 1" };
        return Err(vec![(
            format.offset,
            format!("this file has format {version}, and this release reads format {FORMAT}; {cure}"),
        )]);
    }
    let (lesson, presets) = match peek(root, "slides") {
        Some(_) => reader.lesson(root),
        None => (None, reader.preset(root, 0, "format", None).into_iter().collect()),
    };
    if !reader.problems.is_empty() {
        return Err(reader.problems);
    }
    let slides = presets
        .iter()
        .enumerate()
        .map(|(index, preset)| Slide { preset: preset.clone(), origin: Some(index) });
    Ok(Document {
        lesson,
        slides: slides.collect(),
        source: Arc::new(Source { text: source, folds, presets }),
    })
}

/// An entry that decides how the rest of its table is read.
pub fn peek<'t>(table: &'t dyn TableLike, key: &'static str) -> Option<Entry<'t>> {
    let (_, item) = table.iter().find(|(written, _)| written.eq_ignore_ascii_case(key))?;
    Some(Entry { key, item, offset: item.span().map_or(0, |span| span.start) })
}

impl Reader<'_> {
    pub fn text(&mut self, entry: Entry) -> Option<String> {
        if let Data::Text(text) = self.data(&TEXT, entry)? { Some(text) } else { None }
    }

    /// The place among `known` of the word that an entry holds.
    pub fn keyword(&mut self, entry: Entry, kind: &str, known: &[&str]) -> Option<usize> {
        lookup(kind, &self.text(entry)?, known).map_err(|message| self.refuse(entry.offset, message)).ok()
    }

    fn lesson(&mut self, root: &dyn TableLike) -> (Option<String>, Vec<Preset>) {
        let in_slide = ["lab", "notes", "constants", "seed"];
        self.homes = in_slide.map(|key| (key, "into a slide, under [[slides]]".to_owned())).into();
        let entries = self.entries(root, &["format", "title", "slides"]);
        let title = entry(&entries, "title").and_then(|title| self.text(title)).unwrap_or_default();
        let slides = entry(&entries, "slides").expect("a lesson has slides");
        let tables = self.tables(slides);
        if !(1..=MAX_SLIDES).contains(&tables.len()) {
            self.refuse(
                slides.offset,
                format!("a lesson has 1 to {MAX_SLIDES} slides, not {}", tables.len()),
            );
            return (None, Vec::new());
        }
        let (mut presets, mut events): (Vec<Option<Preset>>, _) = (Vec::new(), 0);
        for listed in tables {
            let offset = listed.offset;
            let preset =
                self.within(listed, |reader, offset, table| reader.slide(table, offset, &presets)).flatten();
            events += preset.as_ref().map_or(0, |preset| preset.setup.events.len());
            if events > MAX_ENTRIES {
                self.refuse(offset, format!("with those that they inherit, the slides have more than the limit of {MAX_ENTRIES} events"));
                break;
            }
            presets.push(preset);
        }
        (Some(title), presets.into_iter().flatten().collect())
    }

    /// `earlier` holds `None` for each slide that could not be read.
    fn slide(&mut self, table: &dyn TableLike, offset: usize, earlier: &[Option<Preset>]) -> Option<Preset> {
        let inherits = peek(table, "inherit").and_then(|inherit| self.number(&FLAG, inherit)) == Some(1.0);
        let base = match earlier.last() {
            _ if !inherits => None,
            // If the slide before has been reported, this one cannot be judged without it.
            Some(before) => Some(before.as_ref()?),
            None => {
                self.refuse(offset, "the first slide has no slide before it to inherit from");
                return None;
            }
        };
        self.preset(table, offset, "inherit", base)
    }

    /// `handled` is the one key of this table that the caller reads.
    fn preset(
        &mut self,
        table: &dyn TableLike,
        offset: usize,
        handled: &'static str,
        base: Option<&Preset>,
    ) -> Option<Preset> {
        let lab = self.lab(table, offset, base)?;
        let mut preset = base.cloned().unwrap_or_else(|| Preset::new(lab));
        let scene_fields = preset.setup.scene.fields();
        let top = [
            &[handled, "lab", "seed", "constants", "camera", "events"][..],
            &keys(Presentation::FIELDS),
            &keys(scene_fields),
        ]
        .concat();
        self.homes = homes(lab, &top, scene_fields);
        let entries = self.entries(table, &top);
        let sound_until = self.problems.len();

        if let Some(seed) = entry(&entries, "seed").and_then(|seed| self.number(&Setup::SEED, seed)) {
            preset.setup.seed = seed as u64;
        }
        let constants =
            entry(&entries, "constants").map_or_else(Vec::new, |it| self.table(it, &keys(lab.constants())));
        for (constant, value) in self.constants(lab, &constants) {
            preset.setup.constants[constant] = value;
        }
        if scene_fields.iter().any(|field| entry(&entries, field.key()).is_some()) {
            preset.setup.edit_scene(|scene| self.record(scene, &entries));
        }
        // Stand-in values for unreadable ones would only give false faults.
        if self.problems.len() == sound_until && !self.has_gaps {
            self.scene_faults(&preset.setup, &[entries.as_slice(), &constants].concat(), offset);
        }
        let can_start = self.problems.len() == sound_until && !self.has_gaps;

        if let Some(list) = entry(&entries, "events") {
            preset.setup.events = events::read(self, lab, list);
        }
        if let Some(camera) = entry(&entries, "camera") {
            let camera = self.table(camera, &keys(Look::FIELDS));
            self.record(&mut preset.camera, &camera);
        }
        self.record(&mut preset.presentation, &entries);
        self.names(&mut preset, &entries, offset, can_start);
        Some(preset)
    }

    fn lab(
        &mut self,
        table: &dyn TableLike,
        offset: usize,
        base: Option<&Preset>,
    ) -> Option<&'static dyn AnyLab> {
        let ids: Vec<&str> = labs::ALL.iter().map(|lab| lab.info().id).collect();
        let inherited = base.map(|base| base.setup.lab);
        let Some(named) = peek(table, "lab") else {
            if inherited.is_none() {
                self.missing(
                    offset,
                    format!(
                        "`lab` is missing; before any [table], write lab = \"…\" with one of {}",
                        ids.join(", ")
                    ),
                );
            }
            return inherited;
        };
        let lab = labs::ALL[self.keyword(named, "lab", &ids)?];
        if inherited.is_some_and(|inherited| inherited != lab) {
            self.refuse(named.offset, "a slide cannot inherit from another lab; remove `inherit`");
            return None;
        }
        Some(lab)
    }

    /// Each readable entry's place among the lab's constants, and its value.
    pub fn constants(&mut self, lab: &dyn AnyLab, entries: &[Entry]) -> Vec<(usize, f64)> {
        let read = |entry: &Entry| {
            let constant = Field::find(lab.constants(), entry.key)?;
            Some((constant, self.number(&lab.constants()[constant], *entry)?))
        };
        entries.iter().filter_map(read).collect()
    }

    fn scene_faults(&mut self, setup: &Setup, entries: &[Entry], offset: usize) {
        let mut lists = BTreeMap::new();
        for fault in setup.faults() {
            let place = entry(entries, fault.key).map_or(offset, |holder| {
                let list = lists.entry(holder.key).or_insert_with(|| self.listed(holder));
                fault.index.and_then(|index| list.get(index)).map_or(holder.offset, |listed| listed.offset)
            });
            self.refuse(place, fault.message);
        }
    }
}

fn homes(lab: &dyn AnyLab, top: &[&'static str], scene: &[Field]) -> Vec<(&'static str, String)> {
    let mut homes = Vec::new();
    let mut add =
        |keys: &[&'static str], home: &str| homes.extend(keys.iter().map(|&key| (key, home.to_owned())));
    add(&keys(lab.constants()), "under [constants]");
    add(top, "up, before the first [table]");
    add(&keys(Look::FIELDS), "under [camera]");
    for field in scene {
        if let Kind::List(fields) = field.kind {
            add(&keys(fields), &format!("under [[{}]]", field.key()));
        }
    }
    homes
}
