//! The files in `presets/`, compiled into the program.

use include_dir::{Dir, include_dir};

use super::Document;
use crate::lab::AnyLab;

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

    /// Its title and notes, without the cost of checking the scene.
    pub fn title_and_notes(&self) -> (String, String) {
        let toml = toml_edit::Document::parse(self.text).expect("a built-in preset is valid");
        let text = |key| toml.get(key).and_then(|item| item.as_str()).unwrap_or_default().to_owned();
        (text("title"), text("notes"))
    }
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
    find(&format!("{}/{}", lab.info().id, lab.info().first_preset))
        .expect("a lab's first preset is built in")
        .document()
}

pub fn find(name: &str) -> Option<Builtin> {
    all().into_iter().find(|builtin| builtin.name().eq_ignore_ascii_case(name))
}
