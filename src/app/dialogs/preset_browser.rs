//! The built-in presets, by lab.

use egui::{Label, RichText, ScrollArea, Sense, Ui, UiBuilder, WidgetInfo, accesskit::Role, vec2};

use super::layout::{close_button, large_dialog};
use crate::{
    app::{
        files::request::PendingOpen,
        request::Request,
        style::{self, GAP},
        widgets::{self, bold},
    },
    draw::Theme,
    labs,
    preset::{
        builtin::{self, Builtin},
        notes::first_paragraph,
    },
    render::colour,
    session::Session,
};

pub struct PresetBrowser {
    folder: &'static str,
    /// The choice becomes a slide of the open document, and does not replace it.
    adds_a_slide: bool,
    /// Each with its title and the opening of its notes.
    entries: Vec<(Builtin, String, String)>,
}

impl PresetBrowser {
    pub fn new(folder: &'static str, adds_a_slide: bool) -> Self {
        let entry = |preset: Builtin| {
            let (title, notes) = preset.title_and_notes();
            (preset, title, first_paragraph(&notes))
        };
        let mut entries: Vec<_> = builtin::all().into_iter().map(entry).collect();
        entries.sort_by_key(|(preset, ..)| {
            labs::find(preset.folder).is_none_or(|lab| lab.info().first_preset != preset.stem)
        });
        Self { folder, adds_a_slide, entries }
    }

    pub fn ui(
        mut self,
        ui: &mut Ui,
        session: &mut Session,
        theme: &Theme,
        requests: &mut Vec<Request>,
    ) -> Option<Self> {
        const MENU_WIDTH: f32 = 160.0;
        let heading = if self.adds_a_slide { "Add a slide" } else { "Presets and lessons" };
        let whole = large_dialog(ui, heading, vec2(760.0, 500.0));
        let (menu, list) = whole.split_left_right_at_x(whole.left() + MENU_WIDTH);

        let folders = labs::ALL.iter().map(|lab| (lab.info().id, lab.info().title));
        ScrollArea::vertical().show(&mut widgets::clipped_ui(ui, "folders", menu), |ui| {
            ui.with_layout(egui::Layout::top_down_justified(egui::Align::Min), |ui| {
                ui.spacing_mut().item_spacing.y = 2.0;
                ui.spacing_mut().interact_size.y = 28.0;
                for (folder, title) in [("lessons", "Lessons")].into_iter().chain(folders) {
                    let response = ui
                        .selectable_label(self.folder == folder, title)
                        .accessible_name(format!("Show {title}"));
                    if response.clicked() {
                        self.folder = folder;
                    }
                }
            });
        });
        let mut chosen = None;
        ScrollArea::vertical().id_salt(self.folder).show(
            &mut widgets::clipped_ui(ui, "presets", list.with_min_x(list.left() + 2.0 * GAP)),
            |ui| {
                for (preset, title, opening) in
                    self.entries.iter().filter(|(preset, ..)| preset.folder == self.folder)
                {
                    let card =
                        ui.scope_builder(UiBuilder::new().id_salt(preset.stem).sense(Sense::click()), |ui| {
                            let is_highlighted = ui.response().hovered() || ui.response().has_focus();
                            style::card(theme)
                                .fill(colour(if is_highlighted { theme.control } else { theme.card }))
                                .show(ui, |ui| {
                                    ui.set_width(ui.available_width());
                                    ui.spacing_mut().item_spacing.y = 2.0;
                                    ui.label(bold(title));
                                    ui.add(Label::new(RichText::new(opening).size(13.0).weak()).wrap());
                                });
                        });
                    card.response
                        .widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("Open {title}")));
                    if card.response.clicked() {
                        chosen = Some(preset.clone());
                    }
                }
            },
        );
        let closed = close_button(ui, "Close");
        match chosen {
            Some(chosen) if self.adds_a_slide => session.insert_slides(&chosen.document()),
            Some(chosen) => requests.push(Request::Open(PendingOpen::Builtin(chosen.document()))),
            None => return (!closed).then_some(self),
        }
        None
    }
}
