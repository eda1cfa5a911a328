//! The workbench owns the session, the panels and the dialogs, and runs one frame of them.

mod dispatch;
mod documents;
mod links;

use anyhow::Result;
use egui::{ColorImage, Context, Rect, Ui, UiBuilder, Vec2, vec2};

use super::{
    dialogs::{Dialog, confirm::RestoreDialog, error::ErrorDialog, fit::FitWindow, sweep::SweepWindow},
    files::{
        Files,
        autosave::{Autosave, find_orphan},
        exports::ExportSource,
    },
    input::{buttons::ButtonInput, keyboard::KeyboardInput},
    panel_context::{Highlight, PanelContext},
    panels::Panels,
    plots::{chart::Chart, picture::charts_picture},
    preferences::Preferences,
    request::Request,
    style,
    widgets::{floating_card, toast::Toast, typeset::Typesetter},
};
use crate::{
    draw::Theme,
    render::{self, Offscreen},
    session::Session,
};

/// Less than any phone has. A window that is squeezed below it is cropped, so that no size turns negative.
const LEAST_ROOM: Vec2 = vec2(280.0, 240.0);

pub struct Workbench {
    pub session: Session,
    pub files: Files,
    preferences: Preferences,
    keyboard: KeyboardInput,
    buttons: ButtonInput,
    panels: Panels,
    sweep_window: Option<SweepWindow>,
    fit_window: Option<FitWindow>,
    dialog: Option<Dialog>,
    toast: Toast,
    typesetter: Typesetter,
    highlight: Highlight,
    /// Full screen, large type, and only what the slide needs.
    presenting: bool,
    zoom_before_presenting: f32,
    /// The colours in use. They belong here and not to a session, which each file replaces.
    theme: &'static Theme,
}

impl Workbench {
    pub fn new(context: &Context, session: Session, preferences: Preferences) -> Self {
        render::install_fonts(context);
        style::install(context);
        // A field must take what was typed before a press selects another body, and the field is gone.
        context.options_mut(|options| {
            options.input_options.surrender_focus_on = egui::SurrenderFocusOn::Presses;
        });
        Self {
            theme: Theme::of(preferences.is_dark(context.system_theme())),
            session,
            preferences,
            files: Files::default(),
            keyboard: KeyboardInput::default(),
            buttons: ButtonInput::default(),
            panels: Panels::default(),
            sweep_window: None,
            fit_window: None,
            dialog: None,
            toast: Toast::default(),
            typesetter: Typesetter::default(),
            highlight: Highlight::default(),
            presenting: false,
            zoom_before_presenting: 1.0,
        }
    }

    /// Carries on where a window whose graphics were lost left off, with its run, its undo and its file.
    pub fn reopened(context: &Context, lost: Self) -> Self {
        let mut workbench = Self::new(context, lost.session, lost.preferences);
        workbench.files.autosave = lost.files.autosave;
        workbench.set_path(context, lost.files.current.map(|file| file.path));
        let text = "The graphics driver lost its context, so the window was opened again. No work was lost.";
        workbench.toast.set(context, text);
        workbench
    }

    /// Starts keeping copies of unsaved work, and offers back any that an earlier window left.
    pub fn start_recovery(&mut self) {
        let Some(folder) = self.preferences.recovery_folder() else { return };
        if self.dialog.is_none() {
            self.dialog = find_orphan(&folder)
                .map(|(copy, document)| Dialog::Restore(RestoreDialog { copy, document }));
        }
        self.files.autosave = Some(Autosave::new(&folder));
    }

    pub fn window_title(&self) -> String {
        let name = self.files.document_name(&self.session).replace(char::is_control, " ");
        format!("{}{name} – Bricklab", if self.session.is_dirty() { "• " } else { "" })
    }

    /// Does not wait for the next copy to be due.
    pub fn keep_unsaved_work(&mut self) {
        if let Some((autosave, document)) = self.files.autosave.as_mut().zip(self.session.unsaved_work()) {
            autosave.keep(&document);
        }
    }

    /// One frame.
    pub fn ui(&mut self, ui: &mut Ui) {
        self.logic(ui.ctx());
        self.draw(ui);
    }

    /// The part of a frame that goes on while the window is hidden.
    pub fn logic(&mut self, context: &Context) {
        self.poll_waits(context);
        self.poll_exports(context);
        if context.input(|input| input.viewport().close_requested()) {
            self.confirm_close(context);
        }
        if let Some(autosave) = &mut self.files.autosave {
            autosave
                .update(context, self.session.unsaved_work().filter(|_| !self.files.may_close).as_deref());
        }
    }

    pub fn draw(&mut self, ui: &mut Ui) {
        let context = ui.ctx().clone();
        if self.presenting {
            style::fit_to_screen(&context);
        } else {
            self.theme = Theme::of(self.preferences.is_dark(context.system_theme()));
        }
        self.session.view.reduced_motion = self.preferences.reduces_motion();
        style::set_reduced_motion(&context, self.session.view.reduced_motion);
        style::set_theme(ui, self.theme);
        self.poll_files(&context);
        self.poll_pasted_link(&context);
        let requests = self.tick_and_draw(ui);
        self.dispatch(&context, requests);

        let mut requests = Vec::new();
        self.dialog = self
            .dialog
            .take()
            .and_then(|dialog| dialog.show(&context, &mut self.session, self.theme, &mut requests));
        self.dispatch(&context, requests);

        if !context.input(|input| input.pointer.any_down()) && !context.egui_wants_keyboard_input() {
            self.session.end_gesture();
        }
        let hovered = self.highlight.hovered.take();
        if self.session.is_busy() || hovered != self.highlight.shown {
            context.request_repaint();
        }
        self.highlight.shown = hovered;
    }

    /// Reads the keys, steps the run and draws the panels. Returns what they all ask for.
    fn tick_and_draw(&mut self, ui: &mut Ui) -> Vec<Request> {
        let (context, mut requests) = (ui.ctx().clone(), Vec::new());
        let cx = &mut PanelContext {
            session: &mut self.session,
            theme: self.theme,
            presenting: self.presenting,
            typesetter: &mut self.typesetter,
            highlight: &mut self.highlight,
            requests: &mut requests,
        };
        let is_alone = self.panels.viewport.is_alone;
        let shortcuts = self.keyboard.read(&context, cx, &mut self.buttons, self.dialog.is_some(), is_alone);
        cx.session.view.theme = self.theme;
        cx.session.set_presenting(self.presenting);
        cx.session.tick(context.input(|input| input.unstable_dt.into()));

        let room = Rect::from_min_size(ui.max_rect().min, ui.max_rect().size().max(LEAST_ROOM));
        let ui = &mut ui.new_child(UiBuilder::new().id_salt("workbench").max_rect(room));
        let viewport = self.panels.ui(ui, cx, &mut self.preferences, &mut self.buttons);
        self.toast.ui(ui, viewport, self.theme);
        self.file_status_ui(ui, viewport);
        self.sweep_window =
            self.sweep_window.take().and_then(|window| window.show(&context, &self.session, &mut requests));
        self.fit_window = self.fit_window.take().and_then(|window| window.show(&context, &mut self.session));
        // After the panels, which have by now taken what was being typed: Ctrl+S saves that too.
        requests.extend(shortcuts.into_iter().map(Request::Command));
        requests
    }

    /// What floats over the viewport while a file is dragged in or exported.
    fn file_status_ui(&mut self, ui: &Ui, viewport: Rect) {
        if ui.input(|input| !input.raw.hovered_files.is_empty()) {
            floating_card(ui, "drop", viewport, 80.0, self.theme, |ui| {
                _ = ui.label("Drop the file to open it");
            });
        }
        self.files.exports.ui(ui, viewport, self.theme);
    }

    fn poll_exports(&mut self, context: &Context) {
        self.session.view.theme = if self.preferences.white_pictures() { &Theme::WHITE } else { self.theme };
        let source = ExportSource {
            session: &self.session,
            viewport: &self.panels.viewport.viewport,
            ruler: &self.panels.viewport.ruler,
            gl: self.files.gl.clone(),
            decimal_comma: self.preferences.decimal_comma(),
        };
        for ended in self.files.exports.poll(context, &source) {
            match ended {
                Ok(path) => self.toast.set(context, format!("Exported {}", path.display())),
                Err(error) => {
                    self.dialog = Some(Dialog::Error(ErrorDialog { title: "Nothing was exported", error }));
                }
            }
        }
        self.session.view.theme = self.theme;
    }

    /// A picture of all the plots that are in view, over the whole run.
    pub fn plots_screenshot(&self, offscreen: &mut Offscreen) -> ColorImage {
        charts_picture(offscreen, &Chart::all(&self.session), &self.session, self.theme)
    }

    /// A picture of the whole workbench, once its layout has settled.
    pub fn screenshot(&mut self, offscreen: &mut Offscreen) -> Result<ColorImage> {
        // The first picture tells the read-outs what was drawn.
        offscreen.capture(|ui| self.ui(ui));
        (0..2).for_each(|_| offscreen.lay_out(|ui| self.ui(ui)));
        Ok(offscreen.capture(|ui| self.ui(ui)))
    }
}
