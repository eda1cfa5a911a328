//! The window: the only user of egui's widgets.

mod bidi;
mod browser;
mod chart;
mod commands;
mod constants_panel;
mod control;
mod entry_editor;
mod files;
mod game_card;
mod graph;
mod input;
mod iterations;
mod job;
mod legend;
mod markdown;
mod math;
mod notice;
mod plots;
mod prompt;
mod ruler;
mod settings;
mod stage;
mod staging_editor;
mod strips;
mod style;
mod sweeper;
mod toolbar;
mod transport;
mod widgets;
mod window;

use anyhow::Result;
use egui::{CentralPanel, ColorImage, Context, Panel, Rect, Ui, UiBuilder, Vec2, vec2};

use self::{
    files::Files, input::Hands, math::MathPanel, notice::Notice, plots::Plots, prompt::Prompt, ruler::Ruler,
    sweeper::Sweeper,
};
pub use self::{math::Typesetter, settings::Settings, window::open_window};
use crate::{
    draw::Theme,
    render::{self, Offscreen, Viewport},
    session::Session,
};

const SMALLEST: Vec2 = vec2(900.0, 500.0);

pub struct Workbench {
    pub session: Session,
    pub files: Files,
    settings: Settings,
    viewport: Viewport,
    hands: Hands,
    math: MathPanel,
    plots: Plots,
    ruler: Ruler,
    sweeper: Option<Sweeper>,
    prompt: Option<Prompt>,
    notice: Option<Notice>,
    /// The constant under the pointer, in its slider or in a formula. Both light up.
    lit: Lit,
    /// Full screen, large type, and only what the slide needs.
    presenting: bool,
    /// The colours in use. They belong here and not to a session, which each file replaces.
    theme: &'static Theme,
}

#[derive(Default)]
struct Lit {
    shown: Option<String>,
    /// Found during this frame, to be shown in the next.
    hovered: Option<String>,
    /// A slider that the pointer is on needs no lighting.
    by_formula: bool,
}

impl Workbench {
    pub fn new(context: &Context, session: Session, settings: Settings) -> Self {
        render::install_fonts(context);
        style::install(context);
        // A field must take what was typed before a press selects another body, and the field is gone.
        context.options_mut(|options| {
            options.input_options.surrender_focus_on = egui::SurrenderFocusOn::Presses
        });
        Self {
            theme: Theme::of(settings.is_dark()),
            session,
            settings,
            files: Files::default(),
            viewport: Viewport::default(),
            hands: Hands::default(),
            math: MathPanel::default(),
            plots: Plots::default(),
            ruler: Ruler::default(),
            sweeper: None,
            prompt: None,
            notice: None,
            lit: Lit::default(),
            presenting: false,
        }
    }

    /// One frame.
    pub fn ui(&mut self, ui: &mut Ui) {
        let context = ui.ctx().clone();
        style::choose(ui, self.theme);
        if self.presenting {
            style::fit_to_screen(&context);
        }
        self.attend_to_files(&context);
        let shortcuts = self.read_keys(&context);
        self.session.view.theme = self.theme;
        self.session.tick(context.input(|input| input.unstable_dt.into()));

        // A smaller window shows a part of the workbench, and does not crush it.
        let room = Rect::from_min_size(ui.max_rect().min, ui.max_rect().size().max(SMALLEST));
        self.lay_out(&mut ui.new_child(UiBuilder::new().id_salt("workbench").max_rect(room)));
        self.show_sweeper(&context);
        // After the panels, which have by now taken what was being typed: Ctrl+S saves that too.
        for command in shortcuts {
            if self.is_enabled(command) {
                self.run(&context, command);
            }
        }
        self.show_prompt(&context);

        if !context.input(|input| input.pointer.any_down()) && !context.egui_wants_keyboard_input() {
            self.session.end_gesture();
        }
        self.keep_a_copy(&context);
        let hovered = self.lit.hovered.take();
        if self.session.is_busy() || hovered != self.lit.shown {
            context.request_repaint();
        }
        self.lit.shown = hovered;
    }

    fn lay_out(&mut self, ui: &mut Ui) {
        let (window, theme) = (ui.max_rect().size(), self.theme);
        // Panels take their usual sizes again when the window changes much, as on going full screen.
        let class = ((window.x / 200.0) as u32, (window.y / 200.0) as u32, self.presenting);
        let side = |panel: Panel, share: f32, least: f32| {
            let widest = 0.32 * window.x;
            panel
                .frame(style::panel(theme))
                .size_range(least.min(widest)..=widest)
                .default_size((share * window.x).max(least))
        };
        Panel::top("toolbar").frame(style::bar(theme)).show(ui, |ui| self.toolbar(ui));
        side(Panel::left(("constants", class)), 0.205, 250.0).show(ui, |ui| {
            let rect = ui.available_rect_before_wrap();
            ui.take_available_space();
            self.constants_panel(&mut widgets::region(ui, "constants", rect));
        });
        let math = side(Panel::right(("math", class)), 0.255, 280.0).show(ui, |ui| {
            let rect = ui.available_rect_before_wrap();
            ui.take_available_space();
            rect
        });
        Panel::bottom("transport").frame(style::bar(theme)).show(ui, |ui| self.transport(ui));
        let is_empty = self.session.plots.is_empty() && self.session.opened().is_none();
        if !(self.presenting && is_empty) {
            // With nothing to plot it is only a strip for the button, and the viewport gets the room.
            let heights = if is_empty { 42.0..=42.0 } else { (0.12 * window.y)..=(0.6 * window.y) };
            let plots = Panel::bottom(("plots", class, is_empty))
                .resizable(!is_empty)
                .default_size(0.235 * window.y)
                .size_range(heights);
            plots.frame(style::bar(theme)).show(ui, |ui| {
                let rect = ui.available_rect_before_wrap();
                ui.take_available_space();
                let ui = &mut widgets::region(ui, "plots", rect);
                if self.session.opened().is_some() { self.iterations_panel(ui) } else { self.plots_panel(ui) }
            });
        }
        let probe_log = CentralPanel::no_frame().show(ui, |ui| self.stage(ui)).inner;
        // Filled in last, because drawing the viewport is what runs some of the formulas.
        let mut math_ui = ui.new_child(UiBuilder::new().id_salt("math").max_rect(math.inner));
        math_ui.set_clip_rect(math.response.rect);
        self.math_panel(&mut math_ui, &probe_log);
    }

    /// A picture of the whole workbench, once its layout has settled.
    pub fn portrait(&mut self, offscreen: &mut Offscreen) -> Result<ColorImage> {
        // The first picture tells the read-outs what was drawn.
        offscreen.capture(|ui| self.ui(ui));
        (0..2).for_each(|_| offscreen.lay_out(|ui| self.ui(ui)));
        Ok(offscreen.capture(|ui| self.ui(ui)))
    }
}
