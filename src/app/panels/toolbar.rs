//! The top bar: labs, files, slides and the look of the window.

use egui::{Button, Label, Sense, Ui, vec2};

use crate::{
    app::{
        command::Command,
        files::request::{ExportKind, FileRequest, PendingOpen},
        panel_context::PanelContext,
        plots::chart::Chart,
        preferences::Preferences,
        request::Request,
        style::{self, GAP, LOGO},
        widgets::{bold, menu, right_to_left},
    },
    lab::AnyLab,
    labs,
    preset::builtin,
    render::colour,
    schema::toy,
};

/// The first labs have tabs of their own, and the rest share a menu.
const TABS: usize = 3;
/// In a narrower bar all the labs share the menu, which leaves room for a lesson's controls.
const WIDTH_FOR_TABS: f32 = 1080.0;

/// In a narrower bar the menus wait in a drawer. A lesson's controls need more.
const WIDTH_FOR_MENUS: f32 = 860.0;
const SLIDE_CONTROLS_WIDTH: f32 = 180.0;

#[derive(Default)]
pub struct Toolbar {
    is_drawer_open: bool,
}

impl Toolbar {
    pub fn ui(&mut self, ui: &mut Ui, cx: &mut PanelContext, preferences: &mut Preferences) {
        ui.spacing_mut().item_spacing.x = GAP / 2.0;
        ui.spacing_mut().interact_size.y = if style::is_compact(ui.ctx()) { 32.0 } else { 28.0 };
        let slides = if cx.session.document().lesson.is_some() { SLIDE_CONTROLS_WIDTH } else { 0.0 };
        let has_drawer = !cx.presenting && ui.available_width() < WIDTH_FOR_MENUS + slides;
        let requests_before = cx.requests.len();
        ui.horizontal(|ui| {
            if has_drawer {
                let button = Button::new("☰").selected(self.is_drawer_open).min_size(vec2(40.0, 0.0));
                self.is_drawer_open ^= ui.add(button).accessible_name("Menu").clicked();
                cx.command_button(ui, Command::Browse);
            } else if !cx.presenting {
                logo(ui);
                lab_tabs(ui, cx);
                ui.separator();
                cx.command_button(ui, Command::Browse);
                menus(ui, cx, preferences);
            }
            right_to_left(ui, |ui| {
                if !has_drawer {
                    window_buttons(ui, cx, preferences);
                }
                slide_controls(ui, cx);
            });
        });
        if has_drawer && self.is_drawer_open {
            ui.horizontal_wrapped(|ui| {
                lab_tabs(ui, cx);
                menus(ui, cx, preferences);
                window_buttons(ui, cx, preferences);
            });
            // It gives its room back once something is chosen, but for steps of undo, which come in runs.
            let is_undo = |it: &Request| matches!(it, Request::Command(Command::Undo | Command::Redo));
            self.is_drawer_open = cx.requests[requests_before..].iter().all(is_undo);
        }
    }
}

fn menus(ui: &mut Ui, cx: &mut PanelContext, preferences: &mut Preferences) {
    menu(ui, Button::new("File ▾"), |ui| file_menu(ui, cx, preferences)).accessible_name("File");
    menu(ui, Button::new("Export ▾"), |ui| export_menu(ui, cx, preferences)).accessible_name("Export");
    menu(ui, Button::new("Lesson ▾"), |ui| lesson_menu(ui, cx)).accessible_name("Lesson");
    cx.command_button(ui, Command::Sweep);
    cx.command_glyph(ui, Command::Undo, "↶");
    cx.command_glyph(ui, Command::Redo, "↷");
}

fn window_buttons(ui: &mut Ui, cx: &mut PanelContext, preferences: &mut Preferences) {
    cx.command_glyph(ui, Command::Help, "?");
    menu(ui, Button::new("◐").min_size(vec2(30.0, 0.0)), |ui| look_menu(ui, cx, preferences))
        .accessible_name("Theme and motion");
    let label = if cx.presenting { "Leave" } else { Command::Present.label() };
    cx.command_widget(ui, Command::Present, |ui| ui.button(label));
    cx.command_button(ui, Command::Share);
}

fn look_menu(ui: &mut Ui, cx: &mut PanelContext, preferences: &mut Preferences) {
    ui.set_min_width(220.0);
    cx.command_menu_item(ui, Command::SwitchTheme);
    let (mut follows, mut reduces) = (!preferences.has_chosen_theme(), preferences.reduces_motion());
    if !cx.presenting && ui.checkbox(&mut follows, "Follow the system's theme").changed() {
        preferences.set_dark((!follows).then_some(cx.theme.dark));
    }
    if ui.checkbox(&mut reduces, "Reduce motion").changed() {
        preferences.set_reduced_motion(reduces);
    }
    ui.separator();
    cx.command_menu_item(ui, Command::SceneAlone);
}

fn lab_tabs(ui: &mut Ui, cx: &mut PanelContext) {
    let (tabs, rest) = labs::ALL.split_at(if ui.available_width() < WIDTH_FOR_TABS { 0 } else { TABS });
    tabs.iter().for_each(|&lab| lab_button(ui, cx, lab));
    let current = rest.iter().find(|&&lab| lab == cx.session.lab());
    let title = format!("{} ▾", current.map_or("More labs", |lab| lab.info().title));
    let button = Button::selectable(current.is_some(), title);
    menu(ui, button, |ui| rest.iter().for_each(|&lab| lab_button(ui, cx, lab))).accessible_name("More labs");
}

fn lab_button(ui: &mut Ui, cx: &mut PanelContext, lab: &'static dyn AnyLab) {
    let is_open = lab == cx.session.lab();
    if ui.selectable_label(is_open, lab.info().title).on_hover_text(lab.info().teaches).clicked() && !is_open
    {
        cx.requests.push(Request::Open(PendingOpen::Builtin(builtin::first(lab))));
    }
}

fn file_menu(ui: &mut Ui, cx: &mut PanelContext, preferences: &Preferences) {
    ui.set_min_width(220.0);
    cx.command_menu_item(ui, Command::New);
    cx.command_menu_item(ui, Command::Open);
    let recent = preferences.recent();
    ui.add_enabled_ui(!recent.is_empty(), |ui| {
        ui.menu_button("Open recent", |ui| {
            for path in recent {
                let name = path.file_name().unwrap_or_default().to_string_lossy();
                if ui.button(name).on_hover_text(path.display().to_string()).clicked() {
                    cx.requests.push(Request::OpenFile(path.clone()));
                }
            }
        });
    });
    cx.command_menu_item(ui, Command::OpenLink);
    cx.command_menu_item(ui, Command::Import);
    ui.separator();
    cx.command_menu_item(ui, Command::ImportMeasurements);
    cx.command_menu_item(ui, Command::Fit);
    ui.separator();
    for command in [Command::Save, Command::SaveAs, Command::SaveSnapshot, Command::SaveRecording] {
        cx.command_menu_item(ui, command);
    }
    if crate::platform::IS_BROWSER {
        cx.command_menu_item(ui, Command::SaveWebPage);
    }
}

fn export_menu(ui: &mut Ui, cx: &mut PanelContext, preferences: &mut Preferences) {
    cx.command_menu_item(ui, Command::ExportReport);
    ui.separator();
    for command in [
        Command::ExportSeries,
        Command::ExportAllSeries,
        Command::ExportScene,
        Command::ExportViewport,
        Command::ExportGif,
    ] {
        cx.command_menu_item(ui, command);
    }
    ui.add_enabled_ui(!cx.session.plots.is_empty(), |ui| {
        ui.menu_button("Plot as PNG", |ui| {
            for chart in Chart::all(cx.session) {
                if ui.button(format!("{}…", chart.title())).clicked() {
                    cx.requests.push(Request::ChoosePath(FileRequest::export(ExportKind::Plot(chart))));
                }
            }
        });
    });
    if ui.button("Copy the open formulas as LaTeX").clicked() {
        ui.ctx().copy_text(cx.session.latex());
        cx.notify("Copied the formulas as LaTeX");
    }
    ui.separator();
    let mut white = preferences.white_pictures();
    if ui.checkbox(&mut white, "Pictures on white").changed() {
        preferences.set_white_pictures(white);
    }
    let mut comma = preferences.decimal_comma();
    if ui.checkbox(&mut comma, "Decimal comma in CSV").changed() {
        preferences.set_decimal_comma(comma);
    }
}

fn lesson_menu(ui: &mut Ui, cx: &mut PanelContext) {
    ui.set_min_width(260.0);
    cx.command_menu_item(ui, Command::EditPreset);
    cx.command_menu_item(ui, Command::EditQuestions);
    cx.command_menu_item(ui, Command::ClearReplies);
    ui.separator();
    for command in [
        Command::AddSlide,
        Command::DuplicateSlide,
        Command::InsertSlide,
        Command::MoveSlideEarlier,
        Command::MoveSlideLater,
        Command::DeleteSlide,
    ] {
        cx.command_menu_item(ui, command);
    }
}

/// Laid out from the right. Reveal comes and goes, so it is last: the arrows must stay under the pointer.
fn slide_controls(ui: &mut Ui, cx: &mut PanelContext) {
    let lesson = cx.session.document().lesson.clone();
    if lesson.is_some() {
        ui.add_space(GAP);
        cx.command_glyph(ui, Command::NextSlide, "›");
        ui.label(format!("{} of {}", cx.session.slide() + 1, cx.session.document().slides.len()));
        cx.command_glyph(ui, Command::PreviousSlide, "‹");
    }
    if Command::Reveal.is_enabled(cx.session) {
        let hiding = !cx.session.view.hidden.0.is_empty();
        let button =
            Button::new(if hiding { "Reveal" } else { "Hide" }).selected(hiding).min_size(vec2(64.0, 0.0));
        cx.command_widget(ui, Command::Reveal, |ui| ui.add(button));
    }
    if let Some(title) = lesson.filter(|_| ui.available_width() > 160.0) {
        ui.add_space(GAP);
        ui.add(Label::new(bold(title)).truncate());
    }
}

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
