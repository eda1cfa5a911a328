//! The modal dialogs, and the sweep and fit windows. Each one's `ui` takes it by value, and gives it back while it is open.

pub mod busy;
pub mod confirm;
pub mod error;
pub mod fit;
pub mod gallery;
pub mod graph;
mod layout;
pub mod map_preview;
pub mod measurements;
pub mod open_link;
pub mod path;
pub mod preset_editor;
pub mod question;
pub mod share;
pub mod shortcuts;
pub mod sweep;
mod sweep_table;
mod vary;

use egui::{Align2, Color32, Context, Id, Modal};

use self::{
    busy::{BusyDialog, WaitingDialog},
    confirm::{ReplaceDialog, RestoreDialog, UnsavedDialog},
    error::ErrorDialog,
    gallery::Gallery,
    graph::GraphDialog,
    map_preview::MapPreviewDialog,
    measurements::MeasurementsDialog,
    open_link::OpenLinkDialog,
    path::PathDialog,
    preset_editor::PresetEditor,
    question::QuestionDialog,
    share::ShareDialog,
    shortcuts::ShortcutsDialog,
};
use super::{
    request::Request,
    style::{self, GAP},
    widgets,
};
use crate::{draw::Theme, session::Session};

/// There is at most one at a time.
pub enum Dialog {
    Gallery(Box<Gallery>),
    EditPreset(PresetEditor),
    Shortcuts(ShortcutsDialog),
    Graph(Box<GraphDialog>),
    Measurements(MeasurementsDialog),
    MapPreview(Box<MapPreviewDialog>),
    Share(Box<ShareDialog>),
    OpenLink(OpenLinkDialog),
    Busy(BusyDialog),
    Waiting(WaitingDialog),
    Question(QuestionDialog),
    Restore(RestoreDialog),
    Unsaved(UnsavedDialog),
    Replace(ReplaceDialog),
    Path(PathDialog),
    Error(ErrorDialog),
}

impl Dialog {
    pub fn show(
        self,
        context: &Context,
        session: &mut Session,
        theme: &'static Theme,
        requests: &mut Vec<Request>,
    ) -> Option<Self> {
        let id = Id::unique(("dialog", std::mem::discriminant(&self)));
        let frame = egui::Frame::window(&context.global_style());
        let mut modal = Modal::new(id).frame(frame);
        if matches!(self, Self::Graph(_)) && !style::is_compact(context) {
            // The notes at the left say what to read, so they stay in view.
            let area = Modal::default_area(id).anchor(Align2::RIGHT_CENTER, [-GAP, 0.0]);
            modal = modal.area(area).backdrop_color(Color32::from_black_alpha(30));
        }
        let content = |ui: &mut egui::Ui| {
            widgets::set_dialog_width(ui, 480.0);
            ui.spacing_mut().item_spacing.y = GAP;
            match self {
                Self::Gallery(dialog) => dialog.ui(ui, session, theme, requests).map(Self::Gallery),
                Self::EditPreset(dialog) => dialog.ui(ui, session).map(Self::EditPreset),
                Self::Shortcuts(dialog) => dialog.ui(ui).map(Self::Shortcuts),
                Self::Graph(dialog) => dialog.ui(ui, session, requests).map(Self::Graph),
                Self::Measurements(dialog) => dialog.ui(ui, session, requests).map(Self::Measurements),
                Self::MapPreview(dialog) => dialog.ui(ui, requests).map(Self::MapPreview),
                Self::Share(dialog) => dialog.ui(ui, requests).map(Self::Share),
                Self::OpenLink(dialog) => dialog.ui(ui, requests).map(Self::OpenLink),
                Self::Busy(dialog) => dialog.ui(ui).map(Self::Busy),
                Self::Waiting(dialog) => dialog.ui(ui, requests).map(Self::Waiting),
                Self::Question(dialog) => dialog.ui(ui, requests).map(Self::Question),
                Self::Restore(dialog) => dialog.ui(ui, requests).map(Self::Restore),
                Self::Unsaved(dialog) => dialog.ui(ui, requests).map(Self::Unsaved),
                Self::Replace(dialog) => dialog.ui(ui, requests).map(Self::Replace),
                Self::Path(dialog) => dialog.ui(ui, requests).map(Self::Path),
                Self::Error(dialog) => dialog.ui(ui, theme).map(Self::Error),
            }
        };
        let shown = modal.show(context, |ui| {
            ui.set_max_width(widgets::screen_room(context).x);
            widgets::within_screen(ui, content)
        });
        let dismissed = shown.should_close();
        // A stray click must not cancel a wait.
        shown.inner.filter(|dialog| !dismissed || matches!(dialog, Self::Busy(_) | Self::Waiting(_)))
    }
}
