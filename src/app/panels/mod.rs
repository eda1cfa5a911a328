//! The panels of the window, and where each one goes.

mod constants;
mod entry_editor;
mod entry_formula;
mod iterations;
mod math;
mod plots;
mod slider_editor;
mod toolbar;
mod transport;
pub mod viewport;

use egui::{CentralPanel, Panel, Rect, Ui, UiBuilder};

use self::{
    constants::ConstantsPanel, iterations::IterationsPanel, math::MathPanel, plots::PlotsPanel,
    toolbar::Toolbar, transport::TransportBar, viewport::ViewportPanel,
};
use super::{
    input::buttons::ButtonInput, panel_context::PanelContext, preferences::Preferences, style, widgets,
};

/// Those that have state of their own.
#[derive(Default)]
pub struct Panels {
    constants: ConstantsPanel,
    math: MathPanel,
    pub plots: PlotsPanel,
    pub viewport: ViewportPanel,
}

impl Panels {
    /// Returns where the viewport is.
    pub fn ui(
        &mut self,
        ui: &mut Ui,
        cx: &mut PanelContext,
        preferences: &mut Preferences,
        buttons: &mut ButtonInput,
    ) -> Rect {
        let (window, theme) = (ui.max_rect().size(), cx.theme);
        // Panels take their usual sizes again when the window changes much, as on going full screen.
        let class = ((window.x / 200.0) as u32, (window.y / 200.0) as u32, cx.presenting);
        let side = |panel: Panel, share: f32, least: f32| {
            let widest = 0.32 * window.x;
            panel
                .frame(style::panel(theme))
                .size_range(least.min(widest)..=widest)
                .default_size((share * window.x).max(least))
        };
        Panel::top("toolbar").frame(style::bar(theme)).show(ui, |ui| Toolbar::ui(ui, cx, preferences));
        side(Panel::left(("constants", class)), 0.205, 250.0).show(ui, |ui| {
            let rect = ui.available_rect_before_wrap();
            ui.take_available_space();
            self.constants.ui(&mut widgets::clipped_ui(ui, "constants", rect), cx);
        });
        let math = MathPanel::has_content(cx).then(|| {
            side(Panel::right(("math", class)), 0.255, 280.0).show(ui, |ui| {
                let rect = ui.available_rect_before_wrap();
                ui.take_available_space();
                rect
            })
        });
        Panel::bottom("transport").frame(style::bar(theme)).show(ui, |ui| TransportBar::ui(ui, cx));
        let is_empty = cx.session.plots.is_empty() && cx.session.step_inspector().is_none();
        if !(cx.presenting && is_empty) {
            // With nothing to plot it is only a strip for the button, and the viewport gets the room.
            let heights = if is_empty { 42.0..=42.0 } else { (0.12 * window.y)..=(0.6 * window.y) };
            let plots = Panel::bottom(("plots", class, is_empty))
                .resizable(!is_empty)
                .default_size(0.235 * window.y)
                .size_range(heights);
            plots.frame(style::bar(theme)).show(ui, |ui| {
                let rect = ui.available_rect_before_wrap();
                ui.take_available_space();
                let ui = &mut widgets::clipped_ui(ui, "plots", rect);
                if cx.session.step_inspector().is_some() {
                    IterationsPanel::ui(ui, cx);
                } else {
                    self.plots.ui(ui, cx);
                }
            });
        }
        let (viewport, probe_log) =
            CentralPanel::no_frame().show(ui, |ui| self.viewport.ui(ui, cx, preferences, buttons)).inner;
        // Filled in last, because drawing the viewport is what runs some of the formulas.
        if let Some(math) = math {
            let mut math_ui = ui.new_child(UiBuilder::new().id_salt("math").max_rect(math.inner));
            math_ui.set_clip_rect(math.response.rect);
            self.math.ui(&mut math_ui, cx, &probe_log);
        }
        viewport
    }
}
