//! The keys of a preset that decide what the window shows.

use super::limits::MAX_SECONDS;
use crate::schema::{field, number, record};

record!(
    /// How a preset is presented. None of it changes the run.
    pub struct Presentation {
        /// Shown above the notes and in the window's title.
        title: String = String::new(), field("Title");
        /// What to look at and what to try, in Markdown.
        notes: String = String::new(), field("Notes");
        /// Opens paused.
        paused: bool = false, field("Open paused");
        /// Stops itself at this time.
        pause_at: Option<f64> = None, number("Pause at", "", "s", 0.0..=MAX_SECONDS);
        /// All that a student may change: constants, and named bodies' values. Everything, if absent.
        controls: Option<Vec<String>> = None, field("Controls");
        /// Constants, series and formulas that show as "?" until they are revealed.
        hidden: Vec<String> = Vec::new(), field("Hidden");
        /// The series plotted at the start. Those with the same unit share a plot; `A.y vs A.x` plots one against another.
        plots: Option<Vec<String>> = None, field("Plots");
        /// The formulas unfolded at the start.
        formulas: Option<Vec<String>> = None, field("Formulas");
        /// The overlays switched on at the start.
        overlays: Option<Vec<String>> = None, field("Overlays");
        /// What is selected at the start; each lab's page says how things are named.
        select: Option<String> = None, field("Selection");
        /// The tool in hand at the start. If absent, a tap changes nothing in Present, or where a number is asked for.
        tool: Option<String> = None, field("Tool");
    }
);

impl Presentation {
    pub const VERSUS: &str = " vs ";

    /// Updates every reference to a named thing, such as `A.mass`, when it is renamed.
    pub fn rename(&mut self, old: &str, new: &str) {
        let renamed = |key: &str| match key.rsplit_once('.') {
            Some((owner, value)) if owner == old => format!("{new}.{value}"),
            _ => key.to_owned(),
        };
        for entry in [self.controls.as_mut(), self.plots.as_mut(), Some(&mut self.hidden)]
            .into_iter()
            .flatten()
            .flatten()
        {
            *entry = Self::plotted(entry).map(renamed).collect::<Vec<_>>().join(Self::VERSUS);
        }
        self.select.iter_mut().filter(|name| *name == old).for_each(|name| *name = new.to_owned());
    }

    /// Follows a slider or a quantity that is renamed, or that is removed if `new` is absent.
    pub fn rename_key(&mut self, old: &str, new: Option<&str>) {
        let lists =
            [self.controls.as_mut(), self.plots.as_mut(), self.formulas.as_mut(), Some(&mut self.hidden)];
        for list in lists.into_iter().flatten() {
            *list = list.iter().filter_map(|entry| Self::with_key_renamed(entry, old, new)).collect();
        }
    }

    pub fn with_key_renamed(entry: &str, old: &str, new: Option<&str>) -> Option<String> {
        let keys = Self::plotted(entry).map(|key| if key == old { new } else { Some(key) });
        Some(keys.collect::<Option<Vec<_>>>()?.join(Self::VERSUS))
    }

    /// The series in one entry of `plots`: one, or the y and then the x of `A.y vs A.x`.
    pub fn plotted(entry: &str) -> impl Iterator<Item = &str> {
        entry.splitn(2, Self::VERSUS)
    }
}
