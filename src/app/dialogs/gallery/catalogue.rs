//! What the gallery holds, and which of it a topic or a search shows.

use crate::{
    lab::AnyLab,
    labs,
    preset::{
        builtin::{self, Builtin},
        notes::first_paragraph,
    },
};

#[derive(Clone, Copy, PartialEq)]
pub enum GalleryFilter {
    All,
    Lessons,
    Lab(&'static dyn AnyLab),
    Topic(&'static str),
}

impl GalleryFilter {
    pub fn title(self) -> &'static str {
        match self {
            Self::All => "Everything",
            Self::Lessons => "Lessons",
            Self::Lab(lab) => lab.info().title,
            Self::Topic(title) => title,
        }
    }

    fn admits(self, entry: &GalleryEntry) -> bool {
        match self {
            Self::All => true,
            Self::Lessons => matches!(entry.kind, CardKind::Lesson { .. }),
            Self::Lab(lab) => entry.lab == lab && entry.kind != CardKind::Lab,
            Self::Topic(title) => entry.topic == title,
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum CardKind {
    /// It opens the lab's first preset.
    Lab,
    Lesson {
        slides: usize,
    },
    Preset,
}

pub struct GalleryEntry {
    pub preset: Builtin,
    pub kind: CardKind,
    pub lab: &'static dyn AnyLab,
    pub title: String,
    /// A line or two on what it is about.
    pub blurb: String,
    topic: &'static str,
    /// In lower case, for the search: what it is called, and then that with all else that is written in it.
    words: [String; 2],
}

/// The heading of the labs' own cards.
const LABS: &str = "Labs";

impl GalleryEntry {
    fn of_preset(preset: Builtin) -> Self {
        let summary = preset.summary();
        let (kind, blurb) = match summary.slide_titles.len() {
            0 => (CardKind::Preset, first_paragraph(&summary.notes)),
            slides => (CardKind::Lesson { slides }, summary.slide_titles.join(" · ")),
        };
        let name = format!("{} {} {}", summary.title, preset.name(), summary.lab.info().title);
        let text = format!("{name} {} {blurb} {}", summary.topic, summary.notes);
        let words = [name.to_lowercase(), text.to_lowercase()];
        Self { preset, kind, lab: summary.lab, title: summary.title, blurb, topic: summary.topic, words }
    }

    fn of_lab(lab: &'static dyn AnyLab) -> Self {
        let (title, blurb) = (lab.info().title.to_owned(), lab.info().teaches.to_owned());
        let words = [title.to_lowercase(), format!("{title} {blurb}").to_lowercase()];
        Self { preset: builtin::first_of(lab), kind: CardKind::Lab, lab, title, blurb, topic: LABS, words }
    }
}

/// The labs, then the lessons, then each lab's presets.
pub struct Catalogue(Vec<GalleryEntry>);

impl Catalogue {
    pub fn new() -> Self {
        let mut presets: Vec<_> = builtin::all().into_iter().map(GalleryEntry::of_preset).collect();
        presets.sort_by_key(|entry| {
            let is_first = entry.preset.stem == entry.lab.info().first_preset;
            (entry.kind == CardKind::Preset, labs::ALL.iter().position(|&lab| lab == entry.lab), !is_first)
        });
        Self(labs::ALL.iter().map(|&lab| GalleryEntry::of_lab(lab)).chain(presets).collect())
    }

    /// The cards to show under each heading: by topic or, for a search, by how well they match.
    pub fn groups(&self, filter: GalleryFilter, query: &str) -> Vec<(&'static str, Vec<&GalleryEntry>)> {
        const MATCHES: [&str; 2] = ["Best matches", "Also about this"];
        let query = query.to_lowercase();
        let heading = |entry: &GalleryEntry| {
            let has_all = |text: &String| query.split_whitespace().all(|word| text.contains(word));
            let rank = entry.words.iter().position(has_all)?;
            Some(if query.trim().is_empty() { entry.topic } else { MATCHES[rank] })
        };
        let shown: Vec<_> =
            self.0.iter().filter(|entry| filter.admits(entry)).map(|entry| (heading(entry), entry)).collect();
        let under =
            |title| shown.iter().filter(move |(heading, _)| *heading == Some(title)).map(|&(_, entry)| entry);
        let titles = MATCHES.into_iter().chain([LABS]).chain(builtin::topics());
        titles
            .map(|title| (title, under(title).collect::<Vec<_>>()))
            .filter(|(_, entries)| !entries.is_empty())
            .collect()
    }
}
