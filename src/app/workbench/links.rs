//! Making and opening links.

use egui::{Context, Event};

use super::Workbench;
use crate::{
    app::{
        command::Command,
        dialogs::{Dialog, share::ShareDialog},
        files::request::{FileJobKind, FileOutcome, PendingOpen},
        request::Request,
    },
    preset::link,
    session::Session,
};

impl Workbench {
    pub(super) fn share(&mut self, context: &Context) {
        if let Some(question) = self.session.question_before_saving() {
            return self.ask(context, question, Request::Command(Command::Share));
        }
        let dialog = ShareDialog::new(context, &self.session, self.preferences.site());
        self.dialog = Some(Dialog::Share(Box::new(dialog)));
    }

    /// Asks first if there are unsaved changes. A faulty link leaves the open document as it was.
    pub fn open_link(&mut self, context: &Context, text: String) {
        self.start_file_job(context, FileJobKind::OpenLink, async move |_| {
            Ok(FileOutcome::Loaded(PendingOpen::Import(Box::new(Session::new(link::open(&text)?)))))
        });
    }

    /// Opens a link that is pasted while no field or dialog is there to take it.
    pub(super) fn poll_pasted_link(&mut self, context: &Context) {
        if self.dialog.is_some() || context.text_edit_focused() {
            return;
        }
        let pasted_link = |event: &Event| match event {
            Event::Paste(text) if link::is_link(text) => Some(text.clone()),
            _ => None,
        };
        if let Some(text) = context.input(|input| input.events.iter().find_map(pasted_link)) {
            self.open_link(context, text);
        }
    }
}
