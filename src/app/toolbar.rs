//! The top bar: labs, files, slides and the look of the window.

use egui::{Button, Label, Rect, Sense, Ui, pos2, vec2};

use super::{
    Workbench,
    chart::Chart,
    commands::Command,
    files::{Departure, Export, Keepsake},
    style::GAP,
    widgets::{bold, from_the_right},
};
use crate::{lab::AnyLab, labs, preset::builtin, render::colour, schema::toy};

/// The first labs have tabs of their own, and the rest share a menu.
const TABS: usize = 3;
/// In a narrower bar all the labs share the menu, which leaves room for a lesson's controls.
const WIDTH_FOR_TABS: f32 = 1080.0;

impl Workbench {
    pub(super) fn toolbar(&mut self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing.x = GAP / 2.0;
        ui.spacing_mut().interact_size.y = 28.0;
        ui.horizontal(|ui| {
            logo(ui);
            if !self.presenting {
                self.lab_tabs(ui);
                ui.separator();
                self.button(ui, Command::Browse);
                ui.menu_button("File ▾", |ui| self.file_menu(ui)).response.accessible_name("File");
                ui.menu_button("Export ▾", |ui| self.export_menu(ui)).response.accessible_name("Export");
                ui.menu_button("Lesson ▾", |ui| self.lesson_menu(ui)).response.accessible_name("Lesson");
                self.button(ui, Command::Sweep);
                self.sign(ui, Command::Undo, "↶");
                self.sign(ui, Command::Redo, "↷");
            }
            from_the_right(ui, |ui| {
                self.sign(ui, Command::Help, "?");
                self.sign(ui, Command::SwitchTheme, "◐");
                let label = if self.presenting { "Leave" } else { Command::Present.label() };
                self.trigger(ui, Command::Present, |ui| ui.button(label));
                self.slide_controls(ui);
            });
        });
    }

    fn lab_tabs(&mut self, ui: &mut Ui) {
        let (tabs, rest) = labs::ALL.split_at(if ui.available_width() < WIDTH_FOR_TABS { 0 } else { TABS });
        tabs.iter().for_each(|&lab| self.lab_button(ui, lab));
        let current = rest.iter().find(|&&lab| lab == self.session.lab());
        let title = format!("{} ▾", current.map_or("More labs", |lab| lab.info().title));
        let menu = egui::menu::MenuButton::from_button(Button::selectable(current.is_some(), title));
        menu.ui(ui, |ui| rest.iter().for_each(|&lab| self.lab_button(ui, lab)))
            .0
            .accessible_name("More labs");
    }

    fn lab_button(&mut self, ui: &mut Ui, lab: &'static dyn AnyLab) {
        let is_open = lab == self.session.lab();
        if ui.selectable_label(is_open, lab.info().title).on_hover_text(lab.info().teaches).clicked()
            && !is_open
        {
            self.depart(ui.ctx(), Departure::Builtin(builtin::first(lab)));
        }
    }

    fn file_menu(&mut self, ui: &mut Ui) {
        ui.set_min_width(220.0);
        self.menu_item(ui, Command::New);
        self.menu_item(ui, Command::Open);
        let recent = self.settings.recent().to_vec();
        ui.add_enabled_ui(!recent.is_empty(), |ui| {
            ui.menu_button("Open recent", |ui| {
                for path in recent {
                    let name = path.file_name().unwrap_or_default().to_string_lossy();
                    if ui.button(name).on_hover_text(path.display().to_string()).clicked() {
                        self.open(ui.ctx(), path);
                    }
                }
            });
        });
        self.menu_item(ui, Command::Import);
        ui.separator();
        for command in [Command::Save, Command::SaveAs, Command::SaveSnapshot, Command::SaveRecording] {
            self.menu_item(ui, command);
        }
    }

    fn export_menu(&mut self, ui: &mut Ui) {
        for command in
            [Command::ExportSeries, Command::ExportScene, Command::ExportViewport, Command::ExportFilm]
        {
            self.menu_item(ui, command);
        }
        ui.add_enabled_ui(!self.session.plots.is_empty(), |ui| {
            ui.menu_button("Plot as PNG", |ui| {
                for chart in Chart::all(&self.session) {
                    if ui.button(format!("{}…", chart.title())).clicked() {
                        self.ask_where(ui.ctx(), Keepsake::Export(Export::Plot(chart)));
                    }
                }
            });
        });
        if ui.button("Copy the open formulas as LaTeX").clicked() {
            ui.ctx().copy_text(self.session.latex());
            self.notify(ui.ctx(), "Copied the formulas as LaTeX");
        }
        ui.separator();
        let mut comma = self.settings.decimal_comma();
        if ui.checkbox(&mut comma, "Decimal comma in CSV").changed() {
            self.settings.set_decimal_comma(comma);
        }
    }

    fn lesson_menu(&mut self, ui: &mut Ui) {
        ui.set_min_width(260.0);
        self.menu_item(ui, Command::EditStaging);
        ui.separator();
        for command in [
            Command::AddSlide,
            Command::InsertSlide,
            Command::MoveSlideEarlier,
            Command::MoveSlideLater,
            Command::DeleteSlide,
        ] {
            self.menu_item(ui, command);
        }
    }

    /// Laid out from the right. Reveal comes and goes, so it is last: the arrows must stay under the pointer.
    fn slide_controls(&mut self, ui: &mut Ui) {
        let lesson = self.session.document().lesson.clone();
        if lesson.is_some() {
            ui.add_space(GAP);
            self.sign(ui, Command::NextSlide, "›");
            ui.label(format!("{} of {}", self.session.slide() + 1, self.session.document().slides.len()));
            self.sign(ui, Command::PreviousSlide, "‹");
        }
        if self.is_enabled(Command::Reveal) {
            let hiding = !self.session.view.hidden.0.is_empty();
            let button = Button::new(if hiding { "Reveal" } else { "Hide" })
                .selected(hiding)
                .min_size(vec2(64.0, 0.0));
            self.trigger(ui, Command::Reveal, |ui| ui.add(button));
        }
        if let Some(title) = lesson.filter(|_| ui.available_width() > 160.0) {
            ui.add_space(GAP);
            ui.add(Label::new(bold(title)).truncate());
        }
    }
}

/// A brick and its two studs, in a unit square.
pub const LOGO: [Rect; 3] = [
    Rect::from_min_max(pos2(0.06, 0.36), pos2(0.94, 0.86)),
    Rect::from_min_max(pos2(0.18, 0.19), pos2(0.42, 0.42)),
    Rect::from_min_max(pos2(0.58, 0.19), pos2(0.82, 0.42)),
];

fn logo(ui: &mut Ui) {
    let (rect, _) = ui.allocate_exact_size(vec2(26.0, 26.0), Sense::hover());
    for part in LOGO {
        ui.painter().rect_filled((part * rect.width()).translate(rect.min.to_vec2()), 2.0, colour(toy::RED));
    }
    ui.add_space(GAP / 2.0);
    if ui.available_width() > 1200.0 {
        ui.label(bold("Bricklab").size(16.0));
        ui.add_space(GAP);
    }
}
