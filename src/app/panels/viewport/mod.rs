//! The viewport, and what is written over it.

mod button_bar;
mod game_card;
mod ruler;
mod stopwatch;
mod tools;

use egui::{Label, Panel, Pos2, Rect, Response, Sense, Ui, WidgetInfo, accesskit::Role, vec2};

pub use self::ruler::Ruler;
use self::{
    button_bar::button_bar,
    game_card::{game_card, keep_records},
    stopwatch::StopwatchCard,
    tools::tools_ui,
};
use super::tabs::scene_alone_button;
use crate::{
    app::{
        input::{
            buttons::ButtonInput,
            pointer::{CURSOR_HINT, PointerInput, extent, in_viewport},
        },
        panel_context::PanelContext,
        preferences::Preferences,
        style::{self, GAP},
        widgets,
    },
    formula::{Probe, ProbeLog},
    lab::meters,
    render::{self, Quality, Viewport},
    schema::{Reading, numbers},
};

/// Below this share of the chosen speed, the window says that it is running slowly.
const SLOW: f64 = 0.9;

#[derive(Default)]
pub struct ViewportPanel {
    pub viewport: Viewport,
    pub ruler: Ruler,
    /// It has the whole window, with no bars or panels round it.
    pub is_alone: bool,
    stopwatch: StopwatchCard,
    pointer: PointerInput,
}

impl ViewportPanel {
    pub fn remove_ruler(&mut self) {
        self.ruler = Ruler::default();
    }

    /// Returns where the picture is, and the formulas' evaluations with those that drawing added.
    pub fn ui(
        &mut self,
        ui: &mut Ui,
        cx: &mut PanelContext,
        preferences: &mut Preferences,
        buttons: &mut ButtonInput,
    ) -> (Rect, ProbeLog) {
        let bar = style::bar(cx.theme).inner_margin(egui::Margin::symmetric(GAP as i8, 4));
        if !self.is_alone {
            Panel::top("tools")
                .frame(bar)
                .show_separator_line(false)
                .show(ui, |ui| tools_ui(ui, cx, &mut self.ruler, &mut self.stopwatch.is_shown));
        }
        if !cx.session.visible_buttons().is_empty() {
            Panel::bottom("buttons").frame(bar).show(ui, |ui| button_bar(ui, cx.session, buttons));
        }
        let (rect, response) =
            ui.allocate_exact_size(ui.available_size().max(vec2(1.0, 1.0)), Sense::click_and_drag());
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Viewport"));
        cx.session.view.size = extent(rect);
        cx.session.view.headroom = f64::from(render::READOUTS_HEIGHT).min(0.2 * cx.session.view.size.y);
        self.viewport.report_capabilities(ui.ctx(), &mut cx.session.view);
        let cross = self.send_gestures(cx, &response);
        cx.session.simulation.set_selection(cx.session.view.selection);

        let session = &*cx.session;
        let (view, simulation) = (&session.view, &session.simulation);
        let mut probe_log = session.probe_log().clone();
        let mut drawing =
            session.displayed_run().draw(view, probe_log.probe(simulation.now(), view.selection));
        probe_log.shader = Viewport::shader_source(view, &drawing);
        self.ruler.draw(&mut drawing, view, session);
        let ghost = session
            .ghost
            .as_ref()
            .filter(|ghost| ghost.simulation.now() == simulation.now() && session.step_inspector().is_none());
        let ghost = ghost.map(|ghost| ghost.simulation.state().run.draw(view, Probe::OFF));
        let quality = if session.is_busy() || ui.input(|input| input.pointer.any_down()) {
            Quality::Adaptive
        } else {
            Quality::Full
        };
        self.viewport.paint(ui.painter(), rect, view, &drawing, ghost.as_ref(), quality);

        let mut readouts = drawing.readouts;
        self.read_meters(cx, &mut readouts);
        let game = cx.session.simulation.state().run.game();
        readouts.extend(game.iter().flat_map(|game| keep_records(cx, preferences, game)));

        let tool = cx.session.info().tools.iter().find(|tool| tool.key == cx.session.view.tool);
        let hints = [
            cross.map(|_| CURSOR_HINT),
            self.ruler.is_active.then_some(Ruler::HINT),
            tool.filter(|_| !cx.presenting && !cx.session.is_pointing()).map(|tool| tool.hint),
        ];
        let hint = hints.into_iter().flatten().next().unwrap_or_default();
        let card = game.and_then(|game| game_card(ui, cx, rect, &game, hint));
        let (row, hint) = match card {
            // Read-outs that do not fit beside a card wait until it has gone.
            Some(card) => {
                (rect.with_max_x(card.left()).with_max_y(rect.top() + render::READOUTS_HEIGHT + 1.0), "")
            }
            None => (rect, hint),
        };
        render::paint_readouts(ui.painter(), row, &cx.session.view, &readouts, hint);
        for (index, reading) in readouts.iter().enumerate() {
            widgets::spoken_label(ui, &format!("read-out {index}"), rect.min, || {
                format!("{} = {}", reading.series.label(), render::readout_text(reading, &cx.session.view))
            });
        }
        if let Some(at) = cross {
            for stroke in [(4.0, render::colour(cx.theme.sky)), (2.0, render::colour(cx.theme.text))] {
                ui.painter().hline(at.x - 10.0..=at.x + 10.0, at.y, stroke);
                ui.painter().vline(at.x, at.y - 10.0..=at.y + 10.0, stroke);
            }
        }
        self.stopwatch.ui(ui, rect, cx.session.simulation.now());
        self.status_ui(ui, cx, rect, card.is_some());
        if self.is_alone {
            let corner = Rect::from_min_size(rect.max - vec2(36.0, 34.0), vec2(30.0, 28.0));
            scene_alone_button(&mut widgets::clipped_ui(ui, "panels", corner), cx);
        }
        (rect, probe_log)
    }

    /// Hands this frame's gestures to the ruler or the lab. Returns where the keyboard's cross is.
    fn send_gestures(&mut self, cx: &mut PanelContext, response: &Response) -> Option<Pos2> {
        let rect = response.rect;
        let is_playing_a_game =
            cx.session.simulation.state().run.game().is_some() && !cx.session.is_editing();
        let gestures =
            [self.pointer.read_pointer(response, is_playing_a_game), self.pointer.read_cursor(response)]
                .concat();
        let cursor = self.pointer.cursor(response);
        cx.session.view.pointer = response.hover_pos().map(|pointer| in_viewport(rect, pointer)).or(cursor);
        for gesture in gestures {
            if !self.ruler.consumes(gesture) {
                let outcome = cx.session.gesture(gesture);
                cx.report(outcome);
            }
            response.ctx.request_repaint();
        }
        cursor.map(|at| rect.center() + vec2(at.x as f32, -at.y as f32) * rect.size() / 2.0)
    }

    fn read_meters(&self, cx: &mut PanelContext, readouts: &mut Vec<Reading>) {
        let measured = &mut cx.session.simulation.meters;
        if let Some(submitted) = self.viewport.stats() {
            measured.set(meters::DRAW_CALLS, submitted.draw_calls as f64);
            measured.set(meters::TRIANGLES, submitted.triangles as f64);
        }
        let wanted =
            cx.session.info().meters.iter().filter(|_| !cx.presenting && cx.session.view.shows_engine);
        readouts.extend(wanted.map(|&meter| Reading::new(meter, cx.session.simulation.meters.get(meter))));
    }

    /// Says that the run is seeking, halted, slow, or drawn without OpenGL.
    fn status_ui(&self, ui: &Ui, cx: &mut PanelContext, viewport: Rect, has_card: bool) {
        let theme = cx.theme;
        let (simulation, achieved_speed) = (&cx.session.simulation, cx.session.playback.achieved_speed);
        if simulation.is_seeking() {
            let (now, share) = (simulation.now(), simulation.now() as f32 / simulation.seek_target() as f32);
            widgets::floating_card(ui, "seeking", viewport, 40.0, theme, |ui| {
                if widgets::progress_row(ui, "Replaying", share) {
                    cx.session.seek(now);
                }
            });
        } else if let Err(halted) = simulation.state().check() {
            widgets::floating_card(ui, "halted", viewport, 40.0, theme, |ui| {
                _ = ui.label(halted.to_string())
            });
        } else if cx.session.is_playing() && achieved_speed < SLOW && !has_card {
            let text = format!(
                "Cannot keep up: running at {}% speed",
                numbers::show((100.0 * achieved_speed).round(), 3)
            );
            widgets::floating_card(ui, "slow", viewport, 40.0, theme, |ui| {
                _ = ui.add(Label::new(text).extend());
            });
        }
        if let Some(text) = self.viewport.fallback() {
            widgets::announce(&widgets::spoken_label(ui, "fallback", viewport.left_bottom(), || {
                text.clone()
            }));
            render::paint_caption(ui.painter(), viewport, &cx.session.view, text);
        }
    }
}
