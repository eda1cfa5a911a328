//! Getting a path from the person: through the system's dialog, or typed.

use std::path::PathBuf;

use egui::{Context, Rect, Ui};

use super::{
    Keepsake,
    picker::{self, Answer, Question},
};
use crate::app::{Workbench, prompt::Prompt, widgets};

/// What a path is being asked for.
pub enum Errand {
    Open,
    Import,
    Save(Keepsake),
}

impl Workbench {
    pub(in crate::app) fn ask_where(&mut self, context: &Context, keepsake: Keepsake) {
        self.start_errand(context, Errand::Save(keepsake));
    }

    pub(in crate::app) fn start_errand(&mut self, context: &Context, errand: Errand) {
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
    pub(in crate::app) fn finish_errand(
        &mut self,
        context: &Context,
        errand: Errand,
        path: PathBuf,
        confirmed: bool,
    ) {
        let keepsake = match errand {
            Errand::Open => return self.open(context, path),
            Errand::Import => return self.import(context, path),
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

    pub(super) fn hear_from_dialog(&mut self, context: &Context) {
        if let Some(answer) = self.files.dialog.as_ref().and_then(|(_, answers)| answers.try_recv().ok())
            && let Some((errand, _)) = self.files.dialog.take()
        {
            match answer {
                Answer::Chosen(path) => self.finish_errand(context, errand, path, true),
                Answer::Cancelled => {}
                Answer::Unavailable => self.ask_for_path(errand),
            }
        }
    }

    /// A system dialog can open behind the window, or never, so there is always another way on.
    pub(super) fn show_dialog_status(&mut self, ui: &Ui, viewport: Rect) {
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

/// A title as a file's name: whatever it holds, it stays one harmless name.
fn file_stem(title: &str) -> String {
    const LONGEST: usize = 50;
    // The alphabets' blocks also hold marks that are no letters and yet belong to a word, as in Hindi and Thai.
    let is_in_word = |letter: char| letter.is_alphanumeric() || ('\u{300}'..'\u{1000}').contains(&letter);
    let words: Vec<&str> =
        title.split(|letter| !is_in_word(letter)).filter(|word| !word.is_empty()).collect();
    if words.is_empty() {
        "preset".to_owned()
    } else {
        words.join("-").to_lowercase().chars().take(LONGEST).collect()
    }
}
