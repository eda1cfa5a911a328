//! The step inspector: a paused step, walked through the solver's iterations.

use egui::{Slider, Ui};

use crate::{
    app::{
        command::Command,
        panel_context::PanelContext,
        plots::line_plot::{Curve, CurveStyle, LinePlot},
        style,
        widgets::{bold, right_to_left},
    },
    render::colour,
    schema::{Reading, Series},
};

pub struct IterationsPanel;

impl IterationsPanel {
    /// Takes the place of the plots while a step is inspected.
    pub fn ui(ui: &mut Ui, cx: &mut PanelContext) {
        let (Some(inspector), Some(error)) = (cx.session.step_inspector(), cx.session.info().iteration_error)
        else {
            return;
        };
        let (errors, mut number) = (inspector.errors(), inspector.shown + 1);
        let (series, theme) = (Series::from(error), cx.theme);
        let is_hidden = cx.session.view.hidden.covers(&series);
        let left = Reading::new(series, errors[inspector.shown]).text(&cx.session.view.hidden);
        style::card(theme).show(ui, |ui| {
            ui.horizontal(|ui| {
                ui.label(bold(format!("Iteration {number} of {}", errors.len())));
                right_to_left(ui, |ui| {
                    cx.command_widget(ui, Command::InspectStep, |ui| ui.button("Close"));
                    ui.spacing_mut().slider_width = (0.45 * ui.available_width()).max(20.0);
                    ui.add(Slider::new(&mut number, 1..=errors.len()).show_value(false))
                        .accessible_name("Iteration");
                    ui.add(egui::Label::new(format!("{}: {left}", error.label)).truncate());
                });
            });
            let points = errors
                .iter()
                .enumerate()
                .map(|(index, &error)| [index as f64 + 1.0, error])
                .filter(|_| !is_hidden)
                .collect();
            let plot = LinePlot {
                name: format!("{} after each iteration", error.label),
                units: ["", error.unit],
                x_range: Some((0.5, errors.len() as f64 + 0.5)),
                curves: vec![Curve {
                    style: CurveStyle::JoinedDots,
                    ..Curve::new(points, colour(theme.ink(error.ink)))
                }],
                markers: vec![(number as f64, colour(theme.text))],
            };
            let (response, transform) = plot.show(ui, theme);
            if let Some(pointer) = response.hover_pos().filter(|_| response.is_pointer_button_down_on()) {
                number = transform.value_from_position(pointer).x.round() as usize;
            }
        });
        cx.session.show_iteration(number.saturating_sub(1));
    }
}
