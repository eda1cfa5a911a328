//! Opening and saving. Nothing unsaved is dropped, and no file is replaced, without asking.

mod exports;
mod picker;
mod recovery;
mod watch;

use std::{
    path::PathBuf,
    sync::{Arc, mpsc::Receiver},
};

use egui::{Context, Rect, Ui, ViewportCommand};

pub use self::{exports::Export, picker::listen_for_missing_dialogs, recovery::discard};
use self::{
    exports::Exporting,
    picker::{Answer, Question},
    recovery::Recovery,
    watch::Watch,
};
use super::{
    Session, Workbench,
    prompt::{Prompt, Sequel},
    widgets::{self, Notice},
};
use crate::preset::{self, Document, Preset};

#[derive(Default)]
pub struct Files {
    /// The window's own context, which pictures are exported through.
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

/// A way of leaving the open document.
pub enum Departure {
    /// For a file that is yet to be chosen.
    Choose,
    Builtin(Document),
    File(PathBuf, Document),
    /// For a preset that was made from another kind of file, and is not saved anywhere.
    Import(Document),
    /// For rescued work, and the copy that held it.
    Rescue(PathBuf, Document),
    Quit,
}

/// What a path is being asked for.
pub enum Errand {
    Open,
    Import,
    Save(Keepsake),
}

/// Something to write to a file.
pub enum Keepsake {
    /// The open document, and where to go once it is safe.
    Document(Option<Departure>),
    /// A preset that is made from the run, with a word for its file's name.
    Offshoot(Box<Preset>, &'static str),
    Export(Export),
}

impl Keepsake {
    pub fn snapshot(session: &Session) -> Self {
        let simulation = &session.simulation;
        Self::Offshoot(
            Box::new(session.preset_as_seen().resumed(simulation.snapshot(), simulation.now())),
            "snapshot",
        )
    }

    pub fn recording(session: &Session) -> Self {
        Self::Offshoot(
            Box::new(Preset { setup: session.simulation.recording(), ..session.preset_as_seen() }),
            "recording",
        )
    }

    fn extension(&self) -> &'static str {
        if let Self::Export(export) = self { export.naming().1 } else { "toml" }
    }
}

impl Workbench {
    pub(super) fn document_name(&self) -> String {
        let file = self.files.home.as_ref().and_then(|home| home.path.file_name());
        let title = Some(self.session.document().title()).filter(|title| !title.is_empty());
        file.map_or_else(
            || title.unwrap_or(self.session.info().title).to_owned(),
            |name| name.to_string_lossy().into_owned(),
        )
    }

    pub(super) fn window_title(&self) -> String {
        let name = self.document_name().replace(char::is_control, " ");
        format!("{}{name} – Bricklab", if self.session.is_dirty() { "• " } else { "" })
    }

    /// Says which file the document came from or went to, if any.
    pub fn belong_to(&mut self, context: &Context, path: Option<PathBuf>) {
        let path = path.map(|path| std::path::absolute(&path).unwrap_or(path));
        path.iter().for_each(|path| self.settings.note_recent(path.clone()));
        self.files.home = path.map(|path| Watch::new(context, path));
    }

    /// Carries on where a window whose graphics were lost left off, with its run, its undo and its file.
    pub fn succeeding(context: &Context, lost: Self) -> Self {
        let mut workbench = Self::new(context, lost.session, lost.settings);
        workbench.files.recovery = lost.files.recovery;
        workbench.belong_to(context, lost.files.home.map(|home| home.path.clone()));
        let text = "The graphics driver lost its context, so the window was opened again. No work was lost.";
        workbench.notice = Some(Notice::new(context, text));
        workbench
    }

    /// Starts keeping copies of unsaved work, and offers back any that an earlier window left.
    pub fn start_recovery(&mut self) {
        let Some(folder) = self.settings.recovery_folder() else { return };
        self.prompt = recovery::orphan(&folder).map(|(copy, document)| Prompt::Rescue(copy, document));
        self.files.recovery = Some(Recovery::new(&folder));
    }

    pub(super) fn keep_a_copy(&mut self, context: &Context) {
        if let Some(recovery) = &mut self.files.recovery {
            recovery.keep(
                context,
                (self.session.is_dirty() && !self.files.may_close).then(|| self.session.document()),
            );
        }
    }

    pub(super) fn attend_to_files(&mut self, context: &Context) {
        // One thing at a time: a save that is under way must be heard from.
        if matches!(self.prompt, Some(Prompt::Waiting(..))) {
            return context.send_viewport_cmd(ViewportCommand::CancelClose);
        }
        if context.input(|input| input.viewport().close_requested()) && !self.files.exporting.is_empty() {
            self.notice = Some(Notice::new(
                context,
                "An export is under way. Wait for it or cancel it, and then close.",
            ));
            self.files.may_close = false;
            return context.send_viewport_cmd(ViewportCommand::CancelClose);
        }
        if context.input(|input| input.viewport().close_requested())
            && self.session.is_dirty()
            && !self.files.may_close
        {
            context.send_viewport_cmd(ViewportCommand::CancelClose);
            self.depart(context, Departure::Quit);
        }
        if let Some(dropped) =
            context.input(|input| input.raw.dropped_files.first().map(|file| file.path().to_owned()))
        {
            self.open(context, dropped);
        }
        if let Some(answer) = self.files.dialog.as_ref().and_then(|(_, answers)| answers.try_recv().ok())
            && let Some((errand, _)) = self.files.dialog.take()
        {
            match answer {
                Answer::Chosen(path) => self.finish_errand(context, errand, path, true),
                Answer::Cancelled => {}
                Answer::Unavailable => self.ask_for_path(errand),
            }
        }
        if let Some(home) = &mut self.files.home
            && matches!(self.prompt, None | Some(Prompt::Failure { .. }))
            && home.has_news()
        {
            let path = home.path.clone();
            self.prompt = None;
            self.reload(context, path);
        }
    }

    fn reload(&mut self, context: &Context, path: PathBuf) {
        if self.session.is_dirty() {
            let text = "The file has changed on disk. Your unsaved changes are kept; open it again to take the file's.";
            self.notice = Some(Notice::new(context, text));
            return;
        }
        let slide = self.session.slide();
        self.read(context, path, move |workbench, context, departure| {
            workbench.leave(context, departure);
            workbench.session.go_to_slide(slide);
            workbench.notice = Some(Notice::new(context, "Reloaded, because the file changed"));
        });
    }

    pub fn open(&mut self, context: &Context, path: PathBuf) {
        self.read(context, path, Self::depart);
    }

    /// A file with problems leaves the open document as it was.
    fn read(
        &mut self,
        context: &Context,
        path: PathBuf,
        then: impl FnOnce(&mut Self, &Context, Departure) + Send + 'static,
    ) {
        self.wait_for(context, "Opening", move || match preset::load(&path) {
            Ok(document) => {
                Box::new(move |workbench, context| then(workbench, context, Departure::File(path, document)))
            }
            Err(error) => failure("This file cannot be opened", error),
        });
    }

    fn import(&mut self, context: &Context, path: &std::path::Path) {
        match self.session.preset().importing(path) {
            Ok(preset) => self.depart(context, Departure::Import(preset.into())),
            Err(error) => {
                self.prompt = Some(Prompt::Failure { title: "This file cannot be imported", error })
            }
        }
    }

    pub(super) fn depart(&mut self, context: &Context, departure: Departure) {
        // Choosing a file drops nothing yet: the question comes once there is a sound one.
        if self.session.is_dirty() && !matches!(departure, Departure::Choose) {
            self.prompt = Some(Prompt::Unsaved(departure));
        } else {
            self.leave(context, departure);
        }
    }

    pub(super) fn leave(&mut self, context: &Context, departure: Departure) {
        let (session, path) = match departure {
            Departure::Choose => return self.start_errand(context, Errand::Open),
            Departure::Builtin(document) => (Session::new(document), None),
            Departure::File(path, document) => (Session::new(document), Some(path)),
            Departure::Import(document) => (Session::rescued(document), None),
            Departure::Rescue(copy, document) => {
                self.files.recovery.iter_mut().for_each(|recovery| recovery.adopt(&copy));
                (Session::rescued(document), None)
            }
            Departure::Quit => {
                self.files.may_close = true;
                return context.send_viewport_cmd(ViewportCommand::Close);
            }
        };
        // A dialog that is still open was asked about the document that is going.
        self.files.dialog = None;
        (self.session, self.sweeper, self.ruler) = (session, None, Default::default());
        self.session.view.theme = self.theme;
        self.belong_to(context, path);
        context.request_repaint();
    }

    pub(super) fn save(&mut self, context: &Context, then: Option<Departure>) {
        let keepsake = Keepsake::Document(then);
        match &self.files.home {
            Some(home) if home.is_stale() => {
                self.prompt = Some(Prompt::Replace {
                    path: home.path.clone(),
                    keepsake,
                    why: "was changed by another program",
                });
            }
            Some(home) => self.write(context, home.path.clone(), keepsake),
            None => self.ask_where(context, keepsake),
        }
    }

    pub(super) fn ask_where(&mut self, context: &Context, keepsake: Keepsake) {
        self.start_errand(context, Errand::Save(keepsake));
    }

    pub(super) fn start_errand(&mut self, context: &Context, errand: Errand) {
        if self.files.paths_are_typed {
            return self.ask_for_path(errand);
        }
        let question = self.question(&errand);
        self.files.dialog = Some((errand, picker::ask(context, question)));
    }

    fn ask_for_path(&mut self, errand: Errand) {
        self.prompt =
            Some(Prompt::Path { typed: self.question(&errand).suggestion.display().to_string(), errand });
    }

    fn question(&self, errand: &Errand) -> Question {
        let home = self.files.home.as_ref().map(|home| &home.path);
        let folder = home.or(self.settings.recent().first()).and_then(|path| Some(path.parent()?.to_owned()));
        let folder = folder.or_else(|| std::env::current_dir().ok()).unwrap_or_default();
        let Errand::Save(keepsake) = errand else {
            let (extension, name) = if matches!(errand, Errand::Import) {
                ("map txt csv", "maze.map")
            } else {
                ("toml", "preset.toml")
            };
            return Question { saving: false, extension, suggestion: folder.join(name) };
        };
        let stem = home
            .and_then(|path| path.file_stem())
            .map_or_else(|| file_stem(&self.document_name()), |stem| stem.to_string_lossy().into_owned());
        let name = match keepsake {
            Keepsake::Offshoot(_, word) => format!("{stem}-{word}"),
            Keepsake::Export(export) => format!("{stem}-{}", export.naming().0),
            Keepsake::Document(_) => stem,
        };
        Question {
            saving: true,
            extension: keepsake.extension(),
            suggestion: folder.join(format!("{name}.{}", keepsake.extension())),
        }
    }

    /// `confirmed` if a system dialog has already asked about replacing that very path.
    pub(super) fn finish_errand(
        &mut self,
        context: &Context,
        errand: Errand,
        path: PathBuf,
        confirmed: bool,
    ) {
        let keepsake = match errand {
            Errand::Open => return self.open(context, path),
            Errand::Import => return self.import(context, &path),
            Errand::Save(keepsake) => keepsake,
        };
        // "gravity 1.62" has no extension worth the name.
        let has_extension = path.extension().is_some_and(|it| {
            it.eq_ignore_ascii_case(keepsake.extension()) || it.eq_ignore_ascii_case("txt")
        });
        let path = if has_extension { path } else { path.with_added_extension(keepsake.extension()) };
        if path.exists() && !(confirmed && has_extension) {
            self.prompt = Some(Prompt::Replace { path, keepsake, why: "already exists" });
        } else {
            self.write(context, path, keepsake);
        }
    }

    pub(super) fn write(&mut self, context: &Context, path: PathBuf, keepsake: Keepsake) {
        let document = match keepsake {
            Keepsake::Export(export) => return self.start_export(context, path, export),
            Keepsake::Document(_) => self.session.document_as_seen(),
            Keepsake::Offshoot(ref preset, _) => (**preset).clone().into(),
        };
        self.wait_for(context, "Saving", move || match document.save(&path) {
            Ok(()) => {
                Box::new(move |workbench, context| workbench.after_saving(context, path, keepsake, document))
            }
            Err(error) => failure("Nothing was saved", error),
        });
    }

    fn after_saving(&mut self, context: &Context, path: PathBuf, keepsake: Keepsake, document: Document) {
        self.notice = Some(Notice::new(context, format!("Saved {}", path.display())));
        let Keepsake::Document(then) = keepsake else { return self.settings.note_recent(path) };
        self.session.mark_saved(document);
        self.belong_to(context, Some(path));
        match then {
            // It was read before this save, which may have gone to the same file.
            Some(Departure::File(path, _)) => self.open(context, path),
            Some(departure) => self.leave(context, departure),
            None => {}
        }
    }

    /// A system dialog can open behind the window, or never, so there is always another way on.
    pub(super) fn show_file_status(&mut self, ui: &Ui, viewport: Rect) {
        if ui.input(|input| !input.raw.hovered_files.is_empty()) {
            widgets::float(ui, "drop", viewport, 80.0, self.theme, |ui| {
                _ = ui.label("Drop the file to open it")
            });
        }
        self.attend_to_exports(ui, viewport);
        if self.files.dialog.is_none() {
            return;
        }
        widgets::float(ui, "dialog", viewport, 80.0, self.theme, |ui| {
            ui.horizontal(|ui| {
                ui.label("Waiting for the file dialog");
                if let Some((errand, _)) =
                    self.files.dialog.take_if(|_| ui.button("Type a path instead").clicked())
                {
                    self.ask_for_path(errand);
                }
            });
        });
    }
}

fn failure(title: &'static str, error: anyhow::Error) -> Sequel {
    Box::new(move |workbench, _| workbench.prompt = Some(Prompt::Failure { title, error }))
}

/// A title as a file's name: whatever it holds, it stays one harmless name.
fn file_stem(title: &str) -> String {
    const LONGEST: usize = 50;
    let words: Vec<&str> =
        title.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    if words.is_empty() {
        "preset".to_owned()
    } else {
        words.join("-").to_lowercase().chars().take(LONGEST).collect()
    }
}
