//! The bottom bar: play, step, speed and the timeline.

use egui::{Button, Rect, Response, RichText, Shape, Slider, SliderClamping, Stroke, Ui, vec2};

use crate::{
    app::{
        command::Command,
        panel_context::PanelContext,
        style::{self, GAP},
        widgets::right_to_left,
    },
    render::colour,
    schema::{Ink, seconds},
    session::Playback,
    simulation::Input,
};

#[derive(Clone, Copy)]
enum Icon {
    Play,
    Pause,
    /// 1 for forward, −1 for back.
    Step(f32),
}

fn icon_button(ui: &mut Ui, icon: Icon, name: &str, main: bool) -> Response {
    let response = ui
        .add(Button::new("").selected(main).min_size(vec2(if main { 44.0 } else { 30.0 }, 28.0)))
        .accessible_name(name);
    let ink = if main { ui.visuals().selection.stroke.color } else { ui.visuals().text_color() };
    let centre = response.rect.center();
    let bar = |x: f32, width: f32, height: f32| {
        Shape::rect_filled(Rect::from_center_size(centre + vec2(x, 0.0), vec2(width, height)), 1.0, ink)
    };
    let triangle = |base: f32, tip: f32, half: f32| {
        let half = half * tip.signum();
        Shape::convex_polygon(
            vec![centre + vec2(base, -half), centre + vec2(tip, 0.0), centre + vec2(base, half)],
            ink,
            Stroke::NONE,
        )
    };
    ui.painter().extend(match icon {
        Icon::Play => vec![triangle(-5.0, 7.0, 7.0)],
        Icon::Pause => vec![bar(-3.5, 4.0, 13.0), bar(3.5, 4.0, 13.0)],
        Icon::Step(way) => vec![triangle(-5.0 * way, 3.0 * way, 5.0), bar(4.0 * way, 2.0, 10.0)],
    });
    response
}

pub struct TransportBar;

impl TransportBar {
    /// `end` fills the right end of the first row, from the right.
    pub fn ui(ui: &mut Ui, cx: &mut PanelContext, end: impl FnOnce(&mut Ui, &mut PanelContext)) {
        const WIDTH_FOR_ONE_ROW: f32 = 880.0;
        let height = if style::is_compact(ui.ctx()) { style::FINGER_HEIGHT } else { 28.0 };
        ui.spacing_mut().item_spacing.x = GAP / 2.0;
        ui.spacing_mut().interact_size.y = height;
        let has_one_row = ui.available_width() >= WIDTH_FOR_ONE_ROW;
        ui.horizontal(|ui| {
            play_buttons(ui, cx);
            if has_one_row {
                inspect_buttons(ui, cx);
            }
            right_to_left(ui, |ui| {
                end(ui, cx);
                ui.add_space(GAP);
                let time = RichText::new(format!("{:.3} s", seconds(cx.session.simulation.now())));
                ui.allocate_ui_with_layout(vec2(72.0, height), *ui.layout(), |ui| {
                    ui.set_min_width(72.0);
                    ui.add(egui::Label::new(time).extend());
                });
                if has_one_row {
                    timeline(ui, cx);
                }
            });
        });
        if !has_one_row {
            ui.spacing_mut().interact_size.y = 28.0;
            ui.horizontal(|ui| {
                inspect_buttons(ui, cx);
                timeline(ui, cx);
            });
        }
    }
}

fn play_buttons(ui: &mut Ui, cx: &mut PanelContext) {
    cx.command_glyph(ui, Command::Restart, "⟲");
    let (icon, name) = if cx.session.is_playing() { (Icon::Pause, "Pause") } else { (Icon::Play, "Play") };
    cx.command_widget(ui, Command::StepBack, |ui| {
        icon_button(ui, Icon::Step(-1.0), Command::StepBack.label(), false)
    });
    cx.command_widget(ui, Command::PlayPause, |ui| icon_button(ui, icon, name, true));
    cx.command_widget(ui, Command::StepForward, |ui| {
        icon_button(ui, Icon::Step(1.0), Command::StepForward.label(), false)
    });
    let speed = ui.menu_button(format!("{}× ▾", cx.session.playback.speed), |ui| {
        for speed in Playback::SPEEDS {
            ui.selectable_value(&mut cx.session.playback.speed, speed, format!("{speed}×"));
        }
    });
    speed.response.accessible_name("Speed").on_hover_text("Slow motion and fast forward");
}

fn inspect_buttons(ui: &mut Ui, cx: &mut PanelContext) {
    if let Some(breakpoint) = cx.session.info().breakpoint {
        cx.command_widget(ui, Command::RunToBreakpoint, |ui| ui.button(breakpoint.label));
    }
    if Command::InspectStep.is_enabled(cx.session) {
        let button = Button::new("Iterations").selected(cx.session.step_inspector().is_some());
        cx.command_widget(ui, Command::InspectStep, |ui| {
            ui.add(button).accessible_name(Command::InspectStep.label())
        });
    }
}

fn timeline(ui: &mut Ui, cx: &mut PanelContext) {
    const THICKNESS: f32 = 18.0;
    let simulation = &cx.session.simulation;
    let (mut step, end) = (simulation.seek_target(), simulation.end().max(simulation.seek_target()).max(1));
    ui.spacing_mut().slider_width = (ui.available_width() - GAP).max(20.0);
    ui.spacing_mut().interact_size.y = THICKNESS;
    let slider =
        Slider::new(&mut step, 0..=end).show_value(false).smart_aim(false).clamping(SliderClamping::Edits);
    let response = ui.add(slider).accessible_name("Timeline");
    // A tick for each change of a constant, at most one to a point.
    let rail = response.rect.shrink2(vec2(THICKNESS / 2.5, 0.0));
    let sets = simulation
        .events()
        .iter()
        .filter(|event| matches!(event.input, Input::Set { .. }) && event.step <= end);
    let mut ticks: Vec<f32> =
        sets.map(|event| (rail.left() + rail.width() * event.step as f32 / end as f32).round()).collect();
    ticks.dedup();
    for x in ticks {
        ui.painter().vline(x, rail.top() - 3.0..=rail.top() + 2.0, (1.5, colour(cx.theme.ink(Ink::Orange))));
    }
    if response.changed() || response.drag_started() {
        cx.session.seek(step);
    }
}
