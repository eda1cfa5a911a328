//! From a file's text to its presets.

use std::{collections::BTreeMap, sync::Arc};

use toml_edit::TableLike;

use super::{
    backslashes::escape_tex,
    document::{Document, Slide, Source},
    events,
    limits::{FORMAT, MAX_ENTRIES, MAX_LESSON_SIZE, MAX_SLIDES},
    list_spans,
    lookup::NameKind,
    measured::{self, MeasuredSeries},
    migrate,
    misplaced::ProperPlaces,
    model::Preset,
    presentation::Presentation,
    problem::{Problems, RawProblem},
    progress,
    reader::{FLAG, Reader, TableEntry, entry, keys, peek},
    syntax,
    user_math::{self, MathLists},
    worksheet::{self, Worksheet},
};
use crate::{
    draw::Look,
    lab::AnyLab,
    labs,
    schema::{Declared, Field, Kind, number},
    simulation::{RunProgress, Setup},
};

const VERSION: Field = number("", "", "", 1.0..=1e9).declared("", Kind::Whole, "", "");

impl Document {
    /// Reports every problem at once. `name` is what the messages call the text.
    pub fn parse(name: &str, text: &str) -> Result<Self, Problems> {
        let text = &*escape_tex(text);
        document(text).map_err(|problems| Problems::locate(name, text, problems))
    }
}

fn document(text: &str) -> Result<Document, Vec<RawProblem>> {
    let lists = list_spans::scan(text).map_err(|excess| vec![excess])?;
    let source = syntax::lowercase_booleans(text);
    let text = source.as_str();
    // Filling with spaces keeps every offset in the skeleton the same as in the text.
    let (root, problems) = syntax::parse(&list_spans::skeleton(text, &lists, |_, length| " ".repeat(length)));
    let Some(root) = &root else { return Err(problems) };
    let mut reader = Reader::new(text, &lists);
    reader.report_syntax(problems);
    if root.is_empty() && !reader.has_skipped_lines() {
        return Err(vec![(
            0,
            "the file is empty; a preset needs at least a line such as lab = \"sandbox\"".to_owned(),
        )]);
    }
    if let Some(format) = peek(root, "format")
        && let Some(version) = reader.number(&VERSION, format)
    {
        reader.format = version as i64;
        if reader.format > FORMAT {
            let message = format!(
                "this file has format {version}, and this release reads up to format {FORMAT}; update Bricklab to open it"
            );
            return Err(vec![(format.offset, message)]);
        }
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
        .map(|(index, preset)| Slide { source_index: Some(index), ..preset.clone().into() });
    Ok(Document {
        lesson,
        slides: slides.collect(),
        source: Arc::new(Source { text: source, lists, presets }),
    })
}

impl Reader<'_> {
    fn lesson(&mut self, root: &dyn TableLike) -> (Option<String>, Vec<Preset>) {
        self.proper_places = ProperPlaces::of_lesson();
        let entries = self.entries(root, &["format", "title", "slides"]);
        let title = entry(&entries, "title").and_then(|title| self.text(title)).unwrap_or_default();
        let slides = entry(&entries, "slides").expect("a lesson has slides");
        let tables = self.tables(slides);
        if !(1..=MAX_SLIDES).contains(&tables.len()) {
            self.report(
                slides.offset,
                format!("a lesson has 1 to {MAX_SLIDES} slides, not {}", tables.len()),
            );
            return (None, Vec::new());
        }
        let (mut presets, mut events): (Vec<Option<Preset>>, _) = (Vec::new(), 0);
        for listed in tables {
            let offset = listed.offset;
            let preset = self
                .with_table(listed, |reader, offset, table| reader.slide(table, offset, &presets))
                .flatten();
            events += preset.as_ref().map_or(0, |preset| preset.setup.events.len());
            if events > MAX_ENTRIES {
                self.report(offset, format!("with those that they inherit, the slides have more than the limit of {MAX_ENTRIES} events"));
                break;
            }
            if self.checked_size > MAX_LESSON_SIZE {
                self.report(offset, format!("by this slide, the lesson's scenes together pass the limit of {MAX_LESSON_SIZE} times the largest scene; use smaller ones, or split the lesson"));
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
            // The slide before could not be read, so checking this one would only give false problems.
            Some(before) => Some(before.as_ref()?),
            None => {
                self.report(offset, "the first slide has no slide before it to inherit from");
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
        let mut preset = base.cloned().unwrap_or_else(|| migrate::defaults(lab, self.format));
        let is_formula = |field: &Field| lab.info().editable_formula(field.key()).is_some();
        let (formulas, scene_fields): (Vec<Field>, Vec<Field>) =
            preset.setup.scene.fields().iter().copied().partition(is_formula);
        let top = [
            &[handled, "lab", "seed", "constants", "camera", "events", RunProgress::KEY, MeasuredSeries::KEY]
                [..],
            &keys(Presentation::FIELDS),
            &keys(&scene_fields),
            &keys(MathLists::FIELDS),
            &keys(Worksheet::FIELDS),
        ]
        .concat();
        self.proper_places = ProperPlaces::of_preset(lab, &top, preset.setup.scene.fields());
        let entries = self.entries(table, &top);
        let problems_before = self.problems.len();

        if let Some(seed) = entry(&entries, "seed").and_then(|seed| self.number(&Setup::SEED, seed)) {
            preset.setup.seed = seed as u64;
        }
        let constants = entry(&entries, "constants")
            .map_or_else(Vec::new, |it| self.table(it, &keys(&[lab.constants(), &formulas].concat())));
        for (constant, value) in self.constants(lab.constants(), &constants) {
            preset.setup.constants[constant] = value;
        }
        user_math::read(self, &mut preset.setup, &entries);
        for (fields, entries) in [(&scene_fields, &entries), (&formulas, &constants)] {
            if fields.iter().any(|field| entry(entries, field.key()).is_some()) {
                preset.setup.edit_scene(|scene| self.record(scene, entries));
            }
        }
        if let Some(table) = entry(&entries, RunProgress::KEY) {
            progress::read(self, table, Arc::make_mut(&mut preset.setup.progress));
        }
        // An unreadable value has kept its default, so checking the scene would give false faults.
        let can_start = self.problems.len() == problems_before
            && !self.has_skipped_lines()
            && self.check_scene(&preset.setup, &[entries.as_slice(), &constants].concat(), offset);

        if let Some(list) = entry(&entries, "events") {
            preset.setup.events = events::read(self, &preset.setup, list);
        }
        if let Some(camera) = entry(&entries, "camera") {
            let camera = self.table(camera, &keys(Look::FIELDS));
            self.record(&mut preset.camera, &camera);
        }
        self.record(&mut preset.presentation, &entries);
        self.check_names(&mut preset, &entries, offset, can_start);
        if can_start {
            measured::read(self, &preset.setup, &mut preset.measurements, &entries, offset);
        }
        let setup = can_start.then_some(&preset.setup);
        preset.worksheet = worksheet::read(self, &preset.presentation, setup, &entries);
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
                self.report_missing(
                    offset,
                    format!(
                        "`lab` is missing; before any [table], write lab = \"…\" with one of {}",
                        ids.join(", ")
                    ),
                );
            }
            return inherited;
        };
        let lab = labs::ALL[self.keyword(named, NameKind::Lab, &ids)?];
        if inherited.is_some_and(|inherited| inherited != lab) {
            self.report(named.offset, "a slide cannot inherit from another lab; remove `inherit`");
            return None;
        }
        Some(lab)
    }

    /// Returns whether it can be started.
    fn check_scene(&mut self, setup: &Setup, entries: &[TableEntry], offset: usize) -> bool {
        let start = Setup { events: Vec::new(), ..setup.clone() };
        if self.last_checked.as_ref() == Some(&start) {
            return true;
        }
        let faults = setup.faults();
        (self.last_checked, self.last_start) = (faults.is_empty().then_some(start), None);
        let mut lists = BTreeMap::new();
        // One that is too large by itself has a fault that says so.
        self.checked_size += setup.lab.scene_size(&*setup.scene, &setup.constants).min(1.0);
        for fault in faults {
            let place = entry(entries, fault.key).map_or(offset, |holder| {
                let list = lists.entry(holder.key).or_insert_with(|| self.listed(holder));
                fault.index.and_then(|index| list.get(index)).map_or(holder.offset, |listed| listed.offset)
            });
            self.report(place, fault.message);
        }
        self.last_checked.is_some()
    }
}
