//! Opening and saving. Nothing unsaved is dropped, and no file is replaced, without asking.

mod errand;
mod exports;
mod opening;
mod picker;
mod recovery;
mod saving;
mod watch;

use std::{
    path::PathBuf,
    sync::{Arc, mpsc::Receiver},
};

use egui::{Context, Rect, Ui, ViewportCommand};

pub use self::{
    errand::Errand, exports::Export, opening::Departure, picker::listen_for_missing_dialogs,
    recovery::discard, saving::Keepsake,
};
use self::{exports::Exporting, picker::Answer, recovery::Recovery, watch::Watch};
use super::{
    Workbench,
    prompt::{Prompt, Sequel},
    widgets,
};

#[derive(Default)]
pub struct Files {
    /// The window's own context, which pictures are exported through. Without one, the CPU draws them.
    pub gl: Option<Arc<glow::Context>>,
    /// Skips the system's dialog and asks for a path at once.
    pub paths_are_typed: bool,
    /// The file that the document belongs to.
    home: Option<Watch>,
    dialog: Option<(Errand, Receiver<Answer>)>,
    exporting: Vec<Exporting>,
    recovery: Option<Recovery>,
    may_close: bool,
}

impl Workbench {
    pub(super) fn document_name(&self) -> String {
        let file = self.files.home.as_ref().and_then(|home| home.path.file_name());
        file.map_or_else(
            || self.session.document().name().to_owned(),
            |name| name.to_string_lossy().into_owned(),
        )
    }

    pub(super) fn window_title(&self) -> String {
        let name = self.document_name().replace(char::is_control, " ");
        format!("{}{name} – Bricklab", if self.session.is_dirty() { "• " } else { "" })
    }

    /// Says which file the document came from or went to, if any.
    pub fn belong_to(&mut self, context: &Context, path: Option<PathBuf>) {
        self.set_home(path.map(|path| Watch::new(context, path)));
    }

    fn set_home(&mut self, home: Option<Watch>) {
        home.iter().for_each(|home| self.settings.note_recent(home.path.clone()));
        self.files.home = home;
    }

    /// Carries on where a window whose graphics were lost left off, with its run, its undo and its file.
    pub fn succeeding(context: &Context, lost: Self) -> Self {
        let mut workbench = Self::new(context, lost.session, lost.settings);
        workbench.files.recovery = lost.files.recovery;
        workbench.belong_to(context, lost.files.home.map(|home| home.path.clone()));
        let text = "The graphics driver lost its context, so the window was opened again. No work was lost.";
        workbench.notify(context, text);
        workbench
    }

    pub(super) fn attend_to_files(&mut self, context: &Context) {
        // One thing at a time: a save that is under way must be heard from.
        if matches!(self.prompt, Some(Prompt::Waiting(..))) {
            return context.send_viewport_cmd(ViewportCommand::CancelClose);
        }
        if context.input(|input| input.viewport().close_requested()) {
            self.consider_closing(context);
        }
        if let Some(dropped) =
            context.input(|input| input.raw.dropped_files.first().map(|file| file.path().to_owned()))
        {
            self.open(context, dropped);
        }
        self.hear_from_dialog(context);
        self.follow_file(context);
    }

    fn consider_closing(&mut self, context: &Context) {
        if !self.files.exporting.is_empty() {
            let text = "An export is under way. Wait for it or cancel it, and then close.";
            self.notify(context, text);
            self.files.may_close = false;
        } else if self.session.is_dirty() && !self.files.may_close {
            self.depart(context, Departure::Quit);
        } else {
            return;
        }
        context.send_viewport_cmd(ViewportCommand::CancelClose);
    }

    pub(super) fn show_file_status(&mut self, ui: &Ui, viewport: Rect) {
        if ui.input(|input| !input.raw.hovered_files.is_empty()) {
            widgets::float(ui, "drop", viewport, 80.0, self.theme, |ui| {
                _ = ui.label("Drop the file to open it")
            });
        }
        self.attend_to_exports(ui, viewport);
        self.show_dialog_status(ui, viewport);
    }
}

fn failure(title: &'static str, error: anyhow::Error) -> Sequel {
    Box::new(move |workbench, _| workbench.prompt = Some(Prompt::Failure { title, error }))
}
