//! The files in `presets/`, compiled into the program.

use include_dir::{Dir, include_dir};
use toml_edit::{Item, Table};

use super::{Document, NameKind, unknown};
use crate::{lab::AnyLab, labs};

static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/presets");

#[derive(Clone, Debug, PartialEq)]
pub struct Builtin {
    /// A lab's id, or `lessons`.
    pub folder: &'static str,
    pub stem: &'static str,
    pub text: &'static str,
}

impl Builtin {
    /// Such as `sandbox/wrecking-ball`.
    pub fn name(&self) -> String {
        format!("{}/{}", self.folder, self.stem)
    }

    pub fn document(&self) -> Document {
        Document::parse(&self.name(), self.text).unwrap_or_else(|problems| panic!("{problems}"))
    }

    /// What a list of presets shows, without the cost of checking the scenes.
    pub fn summary(&self) -> BuiltinSummary {
        let toml = toml_edit::Document::parse(self.text).expect("a built-in preset is valid");
        let text = |table: &Table, key| table.get(key).and_then(Item::as_str).unwrap_or_default().to_owned();
        let slides: Vec<&Table> =
            toml.get("slides").and_then(Item::as_array_of_tables).into_iter().flatten().collect();
        let presets = if slides.is_empty() { vec![toml.as_table()] } else { slides.clone() };
        let lab = labs::find(&text(presets[0], "lab")).expect("a built-in preset names its lab");
        let topic = |word: &str| TOPICS.iter().find(|topic| topic.members.contains(&word));
        BuiltinSummary {
            title: text(&toml, "title"),
            notes: presets.iter().map(|preset| text(preset, "notes") + "\n\n").collect(),
            slide_titles: slides.iter().map(|slide| text(slide, "title")).collect(),
            topic: topic(&self.name()).or(topic(lab.info().id)).map_or(OTHER_TOPIC, |topic| topic.title),
            lab,
        }
    }
}

pub struct BuiltinSummary {
    pub title: String,
    /// Of all its slides.
    pub notes: String,
    /// Empty unless it is a lesson.
    pub slide_titles: Vec<String>,
    /// That of its first slide.
    pub lab: &'static dyn AnyLab,
    /// One of `topics`.
    pub topic: &'static str,
}

pub struct PresetTopic {
    pub title: &'static str,
    /// Presets by name, and labs by id. A preset that no topic names goes with its lab.
    pub members: &'static [&'static str],
}

pub const TOPICS: &[PresetTopic] = &[
    PresetTopic { title: "Motion and forces", members: &["sandbox"] },
    PresetTopic {
        title: "Energy and collisions",
        members: &[
            "lessons/collisions",
            "lessons/energy",
            "lessons/measure-a-bounce",
            "sandbox/ballistic-pendulum",
            "sandbox/bouncing-ball",
            "sandbox/by-hand",
            "sandbox/cradle-on-strings",
            "sandbox/dominoes",
            "sandbox/gas",
            "sandbox/newtons-cradle",
            "sandbox/two-carts",
            "sandbox/wrecking-ball",
        ],
    },
    PresetTopic {
        title: "Rotation and oscillation",
        members: &[
            "lessons/circles-and-orbits",
            "lessons/springs-and-pendulums",
            "lessons/torque-and-rolling",
            "sandbox/lever",
            "sandbox/loop",
            "sandbox/orbit",
            "sandbox/overhang",
            "sandbox/pendulum",
            "sandbox/rolling",
            "sandbox/spring",
            "sandbox/whirling",
        ],
    },
    PresetTopic { title: "Projectiles", members: &["cannon"] },
    PresetTopic { title: "Vectors and geometry", members: &["geometry"] },
    PresetTopic { title: "3D graphics and waves", members: &["field", "maze"] },
    PresetTopic {
        title: "Solvers and game loops",
        members: &[
            "timestep",
            "lessons/stacks",
            "sandbox/tall-stack-simple",
            "sandbox/tall-stack-stable",
            "sandbox/ten-thousand-bricks",
        ],
    },
];

/// Of the labs that no topic names.
const OTHER_TOPIC: &str = "Games";

/// In the gallery's order.
pub fn topics() -> impl Iterator<Item = &'static str> {
    TOPICS.iter().map(|topic| topic.title).chain([OTHER_TOPIC])
}

/// In order of name.
pub fn all() -> Vec<Builtin> {
    let builtin = |file: &'static include_dir::File| {
        let (folder, stem) = (file.path().parent()?.to_str()?, file.path().file_stem()?.to_str()?);
        Some(Builtin { folder, stem, text: file.contents_utf8()? })
    };
    let mut all: Vec<Builtin> = FILES.dirs().flat_map(Dir::files).filter_map(builtin).collect();
    all.sort_by_key(Builtin::name);
    all
}

/// What a lab opens with in the window.
pub fn first(lab: &dyn AnyLab) -> Document {
    first_of(lab).document()
}

pub fn first_of(lab: &dyn AnyLab) -> Builtin {
    find(&format!("{}/{}", lab.info().id, lab.info().first_preset)).expect("a lab's first preset is built in")
}

/// The message for a name that is neither a lab's nor a built-in preset's.
pub fn unknown_name(name: &str) -> String {
    let ids = labs::ALL.iter().map(|lab| lab.info().id.to_owned());
    let known: Vec<String> = ids.chain(all().iter().map(Builtin::name)).collect();
    unknown(NameKind::Source, name, &known)
}

pub fn find(name: &str) -> Option<Builtin> {
    all().into_iter().find(|builtin| builtin.name().eq_ignore_ascii_case(name))
}
