//! Leaving the open document for another.

use std::path::PathBuf;

use anyhow::Result;
use egui::{Context, ViewportCommand};

use super::{Errand, Watch, failure};
use crate::{
    app::{Workbench, prompt::Prompt},
    preset::{self, Document},
    session::Session,
};

/// A way of leaving the open document.
pub enum Departure {
    /// For a file that is yet to be chosen.
    Choose,
    Builtin(Document),
    File(Watch, Box<Session>),
    /// For a preset that was made from another kind of file, and is not saved anywhere.
    Import(Box<Session>),
    /// For rescued work, and the copy that held it.
    Rescue(PathBuf, Document),
    Quit,
}

/// The file is watched from before it is read, so that no change slips in between.
fn read(file: Watch, slide: usize) -> Result<Departure> {
    let document = preset::load(&file.path)?;
    let slide = slide.min(document.slides.len() - 1);
    Ok(Departure::File(file, Box::new(Session::changed(document.clone(), document, slide))))
}

impl Workbench {
    pub fn open(&mut self, context: &Context, path: PathBuf) {
        let file = Watch::new(context, path);
        self.prepare(context, move || read(file, 0), Self::depart);
    }

    pub(super) fn import(&mut self, context: &Context, path: PathBuf) {
        let preset = self.session.preset().clone();
        let import =
            move || Ok(Departure::Import(Box::new(Session::rescued(preset.importing(&path)?.into()))));
        self.prepare(context, import, Self::depart);
    }

    /// Takes up what another program has written to the document's file, unless that would drop unsaved work.
    pub(super) fn follow_file(&mut self, context: &Context) {
        let is_free = matches!(self.prompt, None | Some(Prompt::Failure { .. }));
        let Some(home) = self.files.home.as_mut().filter(|_| is_free) else { return };
        if !home.has_news() {
            return;
        }
        if self.session.is_dirty() {
            let text = "The file has changed on disk. Your unsaved changes are kept; open it again to take the file's.";
            self.notify(context, text);
            return;
        }
        let (file, slide) = (Watch::new(context, home.path.clone()), self.session.slide());
        self.prepare(
            context,
            move || read(file, slide),
            |workbench, context, departure| {
                workbench.leave(context, departure);
                workbench.notify(context, "Reloaded, because the file changed");
            },
        );
    }

    /// Reads a file and starts its run on another thread. One with problems leaves the open document as it was.
    fn prepare(
        &mut self,
        context: &Context,
        work: impl FnOnce() -> Result<Departure> + Send + 'static,
        then: fn(&mut Self, &Context, Departure),
    ) {
        self.wait_for(context, "Opening", move || match work() {
            Ok(departure) => Box::new(move |workbench, context| then(workbench, context, departure)),
            Err(error) => failure("This file cannot be opened", error),
        });
    }

    pub(in crate::app) fn depart(&mut self, context: &Context, departure: Departure) {
        // Choosing a file drops nothing yet: the question comes once there is a sound one.
        if self.session.is_dirty() && !matches!(departure, Departure::Choose) {
            self.prompt = Some(Prompt::Unsaved(departure));
        } else {
            self.leave(context, departure);
        }
    }

    pub(in crate::app) fn leave(&mut self, context: &Context, departure: Departure) {
        let (session, home) = match departure {
            Departure::Choose => return self.start_errand(context, Errand::Open),
            Departure::Builtin(document) => (Session::new(document), None),
            Departure::File(file, session) => (*session, Some(file)),
            Departure::Import(session) => (*session, None),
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
        self.set_home(home);
        context.request_repaint();
    }
}
