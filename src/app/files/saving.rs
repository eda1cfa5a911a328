//! Writing the document, or a preset that is made from its run.

use std::path::PathBuf;

use egui::Context;

use super::{Departure, Export, failure};
use crate::{
    app::{Workbench, prompt::Prompt},
    preset::{Document, Preset},
    session::Session,
};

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

    pub(super) fn extension(&self) -> &'static str {
        if let Self::Export(export) = self { export.naming().1 } else { "toml" }
    }
}

impl Workbench {
    pub(in crate::app) fn save(&mut self, context: &Context, then: Option<Departure>) {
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

    pub(in crate::app) fn write(&mut self, context: &Context, path: PathBuf, keepsake: Keepsake) {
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
        self.notify(context, format!("Saved {}", path.display()));
        let Keepsake::Document(then) = keepsake else { return self.settings.note_recent(path) };
        self.session.mark_saved(document);
        self.belong_to(context, Some(path));
        match then {
            // It was read before this save, which may have gone to the same file.
            Some(Departure::File(file, _)) => self.open(context, file.path),
            Some(departure) => self.leave(context, departure),
            None => {}
        }
    }
}
