//! The `Lab` trait: all that a lab must provide.

use super::{Actions, Buttons, Fault, Game, Imported, ImportedMap, Info, MapFormat, resume::Resume};
use crate::{
    draw::{Drawing, Gesture, View},
    formula::{Probe, Scope},
    schema::{Constants, Declared, ObjectId, Record, Rgb, Row},
};

/// A lab is plain data and a step function. Its state changes only in `apply` and `step`, and only from
/// their arguments, so a clone replays exactly.
pub trait Lab: Resume + Clone + Send + Sync + 'static {
    const INFO: Info;
    type Constants: Constants;
    /// What a preset holds beside constants: bodies, a map.
    type Scene: Declared;
    type Action: Actions;
    /// How it takes a file in some other program's format, if it takes any.
    const IMPORT: Option<Import<Self>> = None;

    /// What is wrong with a scene, beyond what its fields' own ranges catch. `start` is called only with a scene that passes.
    fn check(_scene: &Self::Scene, _k: &Self::Constants) -> Vec<Fault> {
        Vec::new()
    }

    /// How much there is to check and start, as a share of the most that the lab allows. A lesson's sum is limited.
    /// Only a lab in which a few lines can ask for a large scene needs to say.
    fn scene_size(_scene: &Self::Scene, _k: &Self::Constants) -> f64 {
        0.0
    }

    /// What a person should know of a sound scene, such as where it will not start as it is written.
    fn remarks(_scene: &Self::Scene, _k: &Self::Constants) -> Vec<Fault> {
        Vec::new()
    }

    fn start(scene: &Self::Scene, k: &Self::Constants, seed: u64) -> Self;

    /// An action's numbers are finite, but may come from a file and lie anywhere.
    fn apply(&mut self, k: &Self::Constants, action: Self::Action);

    /// Advances by `DT`. The probe only listens: on or off, the result is the same.
    fn step(&mut self, k: &Self::Constants, buttons: Buttons, probe: Probe);

    /// Why the last `step` could not be taken truly, and so changed nothing.
    fn halted(&self) -> Option<String> {
        None
    }

    fn series(&self, k: &Self::Constants, row: &mut Row);

    fn draw(&self, k: &Self::Constants, view: &View, probe: Probe) -> Drawing;

    /// Answers the pointer. Selecting and looking around are done on `view` directly.
    fn gesture(&self, k: &Self::Constants, view: &mut View, gesture: Gesture) -> Intent<Self>;

    /// The scene as it now stands, with everything that was generated written out in full. `Resume` stores the rest.
    fn snapshot(&self, k: &Self::Constants) -> Self::Scene;

    /// Roughly what a clone costs beyond `size_of`, for the rewind budget. Shared data does not count.
    fn heap_bytes(&self) -> usize;

    /// The object that a preset's `select` names.
    fn find(&self, _name: &str) -> Option<ObjectId> {
        None
    }

    /// Tells a new run what is selected, if `Info::series_follow_selection` is set. It may change only the series.
    fn select(&mut self, _selection: Option<ObjectId>) {}

    /// The colour of a named thing, for its plots to share.
    fn colour(&self, _name: &str) -> Option<Rgb> {
        None
    }

    /// Where a selected object comes from in the scene. The window then offers its fields to type in.
    fn entry(&self, _view: &View) -> Option<Entry> {
        None
    }

    /// What to select for `entry` to give this one.
    fn object(&self, _entry: Entry) -> Option<ObjectId> {
        None
    }

    /// Which of an entry's fields to offer. With `None`, all are.
    fn entry_form(&self, _k: &Self::Constants, _entry: Entry) -> Option<EntryForm> {
        None
    }

    /// Makes the rest of the scene, and the constants, agree with one edit that was made in the window.
    fn complete_edit(_before: &Self::Scene, _scene: &mut Self::Scene, _k: &mut Self::Constants) {}

    /// The state after each solver iteration of the next step, with the error that is left.
    /// They are only drawn. None if the scene is too large to keep so many copies of.
    fn iterations(&self, _k: &Self::Constants) -> Vec<(Self, f64)> {
        Vec::new()
    }

    /// How the game stands, if the lab is one.
    fn game(&self, _k: &Self::Constants) -> Option<Game> {
        None
    }
}

/// What a gesture asks of the run.
pub enum Intent<L: Lab> {
    Nothing,
    /// An event in the run.
    Act(L::Action),
    /// A change to the starting scene, which restarts the run and can be undone.
    Edit(Edit<L::Scene>),
    /// New values for some display constants, by key, as if their sliders had been moved.
    Set(Vec<(&'static str, f64)>),
}

pub enum Import<L: Lab> {
    /// Text, CSV, a picture or a Tiled map, once a legend has given each cell a role.
    Map(&'static MapFormat, fn(&ImportedMap, &mut L::Scene, &mut L::Constants) -> Imported),
    /// Text that the lab reads by itself, from a file with one of these extensions.
    Text(&'static [&'static str], fn(&str, &mut L::Scene, &mut L::Constants) -> Imported),
}

pub type Edit<Scene> = Box<dyn FnOnce(&mut Scene)>;

/// The fields of an entry that apply, by key.
pub struct EntryForm {
    /// What kind of thing it is.
    pub title: &'static str,
    pub can_be_copied: bool,
    pub main: Vec<&'static str>,
    /// Folded away, unless they are in `main` too.
    pub more: Vec<&'static str>,
    /// The entry with the values that it leaves to the lab filled in.
    pub resolved: Box<dyn Record>,
    /// The names that its formulas may use, if it has any.
    pub scope: Option<Scope>,
}

/// One record in one of a scene's lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    pub list: &'static str,
    pub index: usize,
}
