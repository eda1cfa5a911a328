//! The viewport, and what is written over it.

use egui::{Label, Panel, Rect, Sense, Ui, WidgetInfo, accesskit::Role, vec2};

use super::{
    Workbench,
    input::{CURSOR_HINT, extent},
    ruler::Ruler,
    style::{self, GAP},
    widgets,
};
use crate::{
    formula::{Probe, ProbeLog},
    lab::meters,
    render::{self, Quality},
    schema::{Reading, numbers},
};

/// Below this share of the chosen speed, the window says that it is running slowly.
const SLOW: f64 = 0.9;

impl Workbench {
    /// Returns the formulas' evaluations, with those that drawing added.
    pub(super) fn stage(&mut self, ui: &mut Ui) -> ProbeLog {
        let strip = style::bar(self.theme).inner_margin(egui::Margin::symmetric(GAP as i8, 4));
        Panel::top("tools").frame(strip).show_separator_line(false).show(ui, |ui| self.tools(ui));
        if !self.session.buttons_in_force().is_empty() {
            Panel::bottom("buttons").frame(strip).show(ui, |ui| self.on_screen_buttons(ui));
        }
        let (rect, response) =
            ui.allocate_exact_size(ui.available_size().max(vec2(1.0, 1.0)), Sense::click_and_drag());
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Viewport"));
        self.session.view.size = extent(rect);
        self.session.view.headroom = f64::from(render::READOUTS_HEIGHT).min(0.2 * self.session.view.size.y);
        self.viewport.report_capabilities(ui.ctx(), &mut self.session.view);
        self.read_pointer(&response);
        let cross = self.read_cursor(&response);
        self.session.simulation.follow(self.session.view.selection);

        let session = &self.session;
        let (view, simulation) = (&session.view, &session.simulation);
        let probe_log = session.probe_log().clone();
        let mut drawing = session.shown().draw(view, probe_log.probe(simulation.now(), view.selection));
        self.ruler.draw(&mut drawing, view, session.info());
        let ghost = session
            .ghost
            .as_ref()
            .filter(|ghost| ghost.simulation.now() == simulation.now() && session.opened().is_none());
        let ghost = ghost.map(|ghost| ghost.simulation.state().run.draw(view, Probe::OFF));
        let pace = if session.is_busy() || ui.input(|input| input.pointer.any_down()) {
            Quality::Adaptive
        } else {
            Quality::Full
        };
        self.viewport.paint(ui.painter(), rect, view, &drawing, ghost.as_ref(), pace);

        let mut readouts = drawing.readouts;
        self.read_meters(&mut readouts);
        let game = self.session.simulation.state().run.game();
        readouts.extend(game.as_ref().and_then(|game| self.keep_record(game)));

        let tool = self.session.info().tools.iter().find(|tool| tool.key == self.session.view.tool);
        let hints = [
            cross.map(|_| CURSOR_HINT),
            self.ruler.in_hand.then_some(Ruler::HINT),
            tool.filter(|_| !self.presenting).map(|tool| tool.hint),
        ];
        let hint = hints.into_iter().flatten().next().unwrap_or_default();
        let card = game.and_then(|game| self.game_card(ui, rect, &game, hint));
        let (row, hint) = match card {
            // Read-outs that do not fit beside a card wait until it has gone.
            Some(card) => {
                (rect.with_max_x(card.left()).with_max_y(rect.top() + render::READOUTS_HEIGHT + 1.0), "")
            }
            None => (rect, hint),
        };
        render::paint_readouts(ui.painter(), row, &self.session.view, &readouts, hint);
        if let Some(at) = cross {
            for stroke in [(4.0, render::colour(self.theme.sky)), (2.0, render::colour(self.theme.text))] {
                ui.painter().hline(at.x - 10.0..=at.x + 10.0, at.y, stroke);
                ui.painter().vline(at.x, at.y - 10.0..=at.y + 10.0, stroke);
            }
        }
        self.notices(ui, rect, card.is_some());
        probe_log
    }

    fn read_meters(&mut self, readouts: &mut Vec<Reading>) {
        let measured = &mut self.session.simulation.meters;
        if let Some(submitted) = self.viewport.stats() {
            measured.set(meters::DRAW_CALLS, submitted.draw_calls as f64);
            measured.set(meters::TRIANGLES, submitted.triangles as f64);
        }
        let wanted = self.session.info().meters.iter().filter(|_| !self.presenting);
        readouts.extend(wanted.map(|&meter| Reading::new(meter, self.session.simulation.meters.get(meter))));
    }

    /// What floats over the viewport.
    fn notices(&mut self, ui: &mut Ui, viewport: Rect, has_card: bool) {
        let theme = self.theme;
        self.show_notice(ui, viewport);
        let (simulation, pace) = (&self.session.simulation, self.session.playback.pace);
        if simulation.is_seeking() {
            let share = simulation.now() as f32 / simulation.goal() as f32;
            widgets::float(ui, "seeking", viewport, 40.0, theme, |ui| {
                _ = ui.add(egui::ProgressBar::new(share).desired_width(200.0).text("Replaying"))
            });
        } else if self.session.is_playing() && pace < SLOW && !has_card {
            let text =
                format!("Cannot keep up: running at {}% speed", numbers::show((100.0 * pace).round(), 3));
            widgets::float(ui, "slow", viewport, 40.0, theme, |ui| _ = ui.add(Label::new(text).extend()));
        }
        if let Some(text) = self.viewport.fallback() {
            render::paint_caption(ui.painter(), viewport, &self.session.view, text);
        }
        self.show_file_status(ui, viewport);
    }
}
