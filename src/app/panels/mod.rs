//! The panels of the window, and where each one goes.

mod constants;
mod entry_editor;
mod entry_formula;
mod iterations;
mod math;
mod plots;
mod questions;
mod slide_list;
mod slider_editor;
mod tabs;
mod toolbar;
mod transport;
mod trials;
pub mod viewport;

use egui::{Align, CentralPanel, Layout, Panel, Rect, Ui, vec2};

use self::{
    constants::ConstantsPanel, iterations::IterationsPanel, math::MathPanel, plots::PlotsPanel,
    toolbar::Toolbar, transport::TransportBar, viewport::ViewportPanel,
};
use super::{
    input::buttons::ButtonInput,
    panel_context::PanelContext,
    preferences::{Preferences, Tab},
    style, widgets,
};

/// Those that have state of their own.
#[derive(Default)]
pub struct Panels {
    toolbar: Toolbar,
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
        let math = if self.viewport.is_alone {
            None
        } else {
            Panel::top("toolbar")
                .frame(style::bar(cx.theme))
                .show(ui, |ui| self.toolbar.ui(ui, cx, preferences));
            if style::is_compact(ui.ctx()) {
                self.tabbed_ui(ui, cx, preferences)
            } else {
                self.wide_ui(ui, cx, preferences)
            }
        };
        let (viewport, probe_log) =
            CentralPanel::no_frame().show(ui, |ui| self.viewport.ui(ui, cx, preferences, buttons)).inner;
        // Filled in last, because drawing the viewport is what runs some of the formulas.
        if let Some(math) = math {
            self.math.ui(&mut widgets::clipped_ui(ui, "math", math), cx, &probe_log);
        }
        viewport
    }

    /// The panels that are open stand round the scene. Returns the math panel's place.
    fn wide_ui(&mut self, ui: &mut Ui, cx: &mut PanelContext, preferences: &mut Preferences) -> Option<Rect> {
        Panel::bottom("transport").frame(style::bar(cx.theme)).show(ui, |ui| {
            TransportBar::ui(ui, cx, |ui, cx| tabs::fold_buttons(ui, cx, preferences));
        });
        let window = ui.max_rect().size();
        // Panels take their usual sizes again when the window changes much, as on going full screen.
        let class = ((window.x / 200.0) as u32, (window.y / 200.0) as u32, cx.presenting);
        let side = |panel: Panel, share: f32, least: f32| {
            let widest = 0.32 * window.x;
            let usual = (share * window.x).clamp(least, 1.4 * least);
            panel.size_range(least.min(widest)..=widest).default_size(usual)
        };
        // With nothing to plot it is only a strip for the button.
        let is_empty = cx.session.plots.is_empty() && cx.session.step_inspector().is_none();
        let heights = if is_empty { 42.0..=42.0 } else { 100.0..=(0.6 * window.y) };
        let plots = Panel::bottom(("plots", class, is_empty)).resizable(!is_empty);
        // A table of trials needs room for its columns.
        let controls_width = (50 + 70 * cx.session.preset().worksheet.trials.len()).max(250);
        let panels = [
            (
                Tab::Controls,
                side(Panel::left(("constants", class, controls_width)), 0.205, controls_width as f32),
            ),
            (Tab::Math, side(Panel::right(("math", class)), 0.245, 280.0)),
            (Tab::Plots, plots.default_size((0.22 * window.y).max(130.0)).size_range(heights)),
        ];
        let mut math = None;
        for (tab, panel) in panels {
            if tabs::is_open(cx, preferences, tab) {
                math = self.panel_ui(ui, cx, panel, tab).or(math);
            }
        }
        math
    }

    /// One panel at a time, under the scene, or beside it on a phone that is turned. Returns the math panel's place.
    fn tabbed_ui(
        &mut self,
        ui: &mut Ui,
        cx: &mut PanelContext,
        preferences: &mut Preferences,
    ) -> Option<Rect> {
        const TABS_WIDTH: f32 = 290.0;
        let (window, bar) = (ui.max_rect().size(), style::bar(cx.theme));
        let shares_a_row = window.x >= 640.0;
        if !shares_a_row {
            Panel::bottom("tabs").frame(bar).show(ui, |ui| tabs::tab_buttons(ui, cx, preferences));
        }
        Panel::bottom("transport").frame(bar).show(ui, |ui| {
            TransportBar::ui(ui, cx, |ui, cx| {
                if shares_a_row {
                    let (size, layout) =
                        (vec2(TABS_WIDTH, style::FINGER_HEIGHT), Layout::top_down(Align::Min));
                    ui.allocate_ui_with_layout(size, layout, |ui| tabs::tab_buttons(ui, cx, preferences));
                }
            });
        });
        let (tab, room) = (tabs::current(cx, preferences), ui.available_size());
        let (panel, extent) = if window.x > 1.4 * window.y && window.x > 600.0 {
            (Panel::right("beside"), (0.4 * room.x).max(280.0))
        } else {
            (Panel::bottom("under"), 0.44 * room.y)
        };
        self.panel_ui(ui, cx, panel.resizable(false).exact_size(extent), tab)
    }

    /// Returns the place of the math panel, which it leaves empty.
    fn panel_ui(&mut self, ui: &mut Ui, cx: &mut PanelContext, panel: Panel, tab: Tab) -> Option<Rect> {
        let frame = match tab {
            Tab::Scene => return None,
            Tab::Plots => style::bar(cx.theme),
            Tab::Controls | Tab::Math => style::panel(cx.theme),
        };
        let shown = panel.frame(frame).show(ui, |ui| {
            let rect = ui.available_rect_before_wrap();
            ui.take_available_space();
            let ui = &mut widgets::clipped_ui(ui, "content", rect);
            match tab {
                Tab::Controls => self.constants.ui(ui, cx),
                Tab::Plots if cx.session.step_inspector().is_some() => IterationsPanel::ui(ui, cx),
                Tab::Plots => self.plots.ui(ui, cx),
                Tab::Scene | Tab::Math => {}
            }
            rect
        });
        (tab == Tab::Math).then_some(shown.inner)
    }
}
