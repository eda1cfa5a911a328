//! What a lab says about itself.

use super::{Button, EditableFormula, VisibleWhen};
use crate::{
    draw::View,
    formula::{Formula, Listing, TableSpec},
    schema::LENGTH,
    schema::{Condition, Quantity},
};

pub struct Info {
    /// Its name in files and on the command line.
    pub id: &'static str,
    pub title: &'static str,
    /// One line on what it teaches.
    pub teaches: &'static str,
    pub length_unit: &'static str,
    /// False for a diagram, on which a ruler would not read `length_unit`.
    pub is_to_scale: bool,
    /// Which way its coordinates run, for those who export a scene.
    pub axes: &'static str,
    /// The built-in preset that it opens with in the window.
    pub first_preset: &'static str,
    /// The math panel, from top to bottom.
    pub sections: &'static [Section],
    /// The formulas that are unfolded, and the series that are plotted, unless a preset names others.
    pub formulas: &'static [&'static str],
    pub plots: &'static [&'static str],
    /// Whether some series are those of whatever is selected. A new selection then records them all again.
    pub series_follow_selection: bool,
    /// The workbench's meters to show beside the lab's own read-outs.
    pub meters: &'static [Quantity],
    /// The constants and series by which a slide teaches how the engine works. With none, every slide does.
    pub engine_keys: &'static [&'static str],
    pub buttons: &'static [Button],
    /// What the pointer can do. The first that applies is chosen at the start.
    pub tools: &'static [Tool],
    pub overlays: &'static [Overlay],
    /// The buttons, actions, tools and overlays that apply only under some constants.
    pub visibility: &'static [VisibleWhen],
    pub breakpoint: Option<Breakpoint>,
    pub tables: &'static [TableSpec],
    pub editable_formulas: &'static [EditableFormula],
    /// The tools that change the starting scene. Choosing one goes back to the start and pauses.
    pub editing_tools: &'static [&'static str],
    /// The editing tools that have a row of their own, which is shown only while editing.
    pub palette: &'static [&'static str],
    /// The values, spelled as in a file, that File ▾ New gives constants in place of their defaults.
    pub new_scene_constants: &'static [(&'static str, &'static str)],
    /// The flag that calms the run. The window sets it in built-in presets for a viewer who wants less motion.
    pub calming_constant: Option<&'static str>,
    /// The actions that build something during a run. What they did is unsaved work, where any other input is play.
    pub building_actions: &'static [&'static str],
    /// What is left to solve after each of `Lab::iterations`, if the lab has them.
    pub iteration_error: Option<Quantity>,
    /// The values, spelled as in a file, that constants take in a format-1 file which leaves them out.
    pub format_1_constants: &'static [(&'static str, &'static str)],
}

/// An event, such as an impact, that a button runs to. The run pauses just before it.
#[derive(Clone, Copy)]
pub struct Breakpoint {
    /// The button's label, such as "Run to the next impact".
    pub label: &'static str,
    /// A series that is positive after each step in which it happens.
    pub series: &'static str,
}

impl Info {
    /// To fill in, with `..Info::BLANK`, whatever a lab has none of.
    pub const BLANK: Self = Self {
        id: "",
        title: "",
        teaches: "",
        length_unit: "",
        is_to_scale: true,
        axes: "",
        first_preset: "",
        sections: &[],
        formulas: &[],
        plots: &[],
        series_follow_selection: false,
        meters: &[],
        engine_keys: &[],
        buttons: &[],
        tools: &[],
        overlays: &[],
        visibility: &[],
        breakpoint: None,
        tables: &[],
        editable_formulas: &[],
        editing_tools: &[],
        palette: &[],
        new_scene_constants: &[],
        calming_constant: None,
        building_actions: &[],
        iteration_error: None,
        format_1_constants: &[],
    };

    /// A fresh view, with the first tool chosen.
    pub fn view(&self) -> View {
        View { tool: self.tools.first().map_or("", |tool| tool.key), ..View::default() }
    }

    /// The tools that work on the run, and not on the starting scene.
    pub fn run_tools(&self) -> impl Iterator<Item = &'static Tool> {
        self.tools.iter().filter(|tool| !self.editing_tools.contains(&tool.key))
    }

    pub fn unit(&self, quantity: &Quantity) -> &'static str {
        if quantity.unit == LENGTH { self.length_unit } else { quantity.unit }
    }

    /// Each once, though it may stand in several sections.
    pub fn all_formulas(&self) -> impl Iterator<Item = &'static Formula> {
        let mut seen = std::collections::BTreeSet::new();
        self.sections
            .iter()
            .flat_map(|section| section.formulas)
            .filter(move |formula| seen.insert(formula.key()))
    }

    /// In any letter case.
    pub fn editable_formula(&self, key: &str) -> Option<&'static EditableFormula> {
        self.editable_formulas.iter().find(|formula| formula.key.eq_ignore_ascii_case(key.trim()))
    }

    /// What a preset's `formulas` may name.
    pub fn foldable(&self) -> impl Iterator<Item = &'static str> {
        self.all_formulas().map(Formula::key).chain(self.tables.iter().map(|table| table.key))
    }
}

/// Formulas under one heading.
pub struct Section {
    pub title: &'static str,
    pub formulas: &'static [Formula],
    /// Shown above the formulas while any of them is unfolded, or if there are none.
    pub listing: Option<Listing>,
    /// It is shown only while this holds.
    pub condition: Option<Condition>,
    /// Further reading for the student.
    pub reading: &'static str,
    pub kind: SectionKind,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SectionKind {
    /// A formula is listed for some seconds after it has run.
    Plain,
    /// A formula is listed only while it applies, and its card defines its symbols. In their labels, `{1}` stands for
    /// the first thing that it was worked out for, and so on.
    Textbook,
    /// The same, but listed only when it is searched for.
    Engine,
}

impl Section {
    pub const fn new(title: &'static str, formulas: &'static [Formula]) -> Self {
        Self { title, formulas, listing: None, condition: None, reading: "", kind: SectionKind::Plain }
    }

    pub const fn textbook(self) -> Self {
        Self { kind: SectionKind::Textbook, ..self }
    }

    pub const fn engine(self) -> Self {
        Self { kind: SectionKind::Engine, ..self }
    }

    pub const fn when(self, key: &'static str, values: &'static [&'static str]) -> Self {
        Self { condition: Some(Condition { key, values }), ..self }
    }

    pub const fn listing(self, listing: Listing) -> Self {
        Self { listing: Some(listing), ..self }
    }

    pub const fn reading(self, reading: &'static str) -> Self {
        Self { reading, ..self }
    }
}

pub struct Tool {
    pub key: &'static str,
    pub label: &'static str,
    /// How to use it; written in a corner of the viewport.
    pub hint: &'static str,
}

/// A layer of the picture that can be switched on.
pub struct Overlay {
    pub key: &'static str,
    pub label: &'static str,
    pub on_at_start: bool,
}

impl Overlay {
    /// While it is on, the formulas' cards start with their GLSL open.
    pub const SHADER: Self = Self { key: "shader", label: "The formulas' lines of GLSL", on_at_start: false };
}
