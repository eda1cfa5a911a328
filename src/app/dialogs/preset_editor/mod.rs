//! A slide's notes and questions, and what a class may change and see, edited in the window.

mod notes;
mod questions;
mod values;

use egui::{ScrollArea, Ui};

use self::values::ValuePicker;
use super::layout::{close_button, large_dialog};
use crate::{
    app::{
        style::GAP,
        widgets::{self, typeset::Typesetter},
    },
    session::Session,
};

#[derive(Clone, Copy, Debug, Default, Hash, PartialEq)]
enum EditorPage {
    #[default]
    Notes,
    Questions,
    Values,
}

#[derive(Default)]
pub struct PresetEditor {
    page: EditorPage,
    values: ValuePicker,
    typesetter: Typesetter,
}

impl PresetEditor {
    pub fn of_questions() -> Self {
        Self { page: EditorPage::Questions, ..Self::default() }
    }

    pub fn ui(mut self, ui: &mut Ui, session: &mut Session) -> Option<Self> {
        let heading = match session.document().lesson {
            Some(_) => format!("Edit slide {}", session.slide() + 1),
            None => "Edit this preset".to_owned(),
        };
        let whole = large_dialog(ui, &heading, egui::vec2(760.0, 480.0));
        let (inner, before) = (&mut widgets::clipped_ui(ui, "page", whole), session.preset().clone());
        // The page is drawn once more as it is left, so that a field takes what was being typed.
        let page = self.page;
        inner.horizontal_wrapped(|ui| {
            ui.selectable_value(&mut self.page, EditorPage::Notes, "Title and notes");
            ui.selectable_value(&mut self.page, EditorPage::Questions, "Questions");
            if ui.selectable_value(&mut self.page, EditorPage::Values, "Change and hide").clicked() {
                self.values = ValuePicker::default();
            }
        });
        inner.spacing_mut().item_spacing.y = GAP / 2.0;
        if page == EditorPage::Values {
            self.values.ui(inner, session);
        } else {
            ScrollArea::vertical().id_salt(page).auto_shrink(false).show(inner, |ui| {
                ui.set_width(ui.available_width() - GAP);
                if page == EditorPage::Notes {
                    notes::notes_page(ui, session, &mut self.typesetter);
                } else {
                    questions::questions_page(ui, session);
                }
            });
        }
        if *session.preset() != before {
            session.redraft_slide();
        }
        (!close_button(ui, "Done")).then_some(self)
    }
}
