//! A paused step opened up, to be walked iteration by iteration.

use egui::{Slider, Ui};

use super::{
    Workbench,
    commands::Command,
    graph::{Curve, Graph},
    style,
    widgets::{bold, from_the_right},
};
use crate::{
    render::colour,
    schema::{Reading, Series},
};

impl Workbench {
    /// Takes the place of the plots while a step is open.
    pub(super) fn iterations_panel(&mut self, ui: &mut Ui) {
        let (Some(opened), Some(error)) = (self.session.opened(), self.session.info().iteration_error) else {
            return;
        };
        let (errors, mut number) = (opened.errors(), opened.shown + 1);
        let (series, theme) = (Series::from(error), self.theme);
        let is_hidden = self.session.view.hidden.covers(&series);
        let left = Reading::new(series, errors[opened.shown]).text(&self.session.view.hidden);
        style::card(theme).show(ui, |ui| {
            ui.horizontal(|ui| {
                ui.label(bold(format!("Iteration {number} of {}", errors.len())));
                from_the_right(ui, |ui| {
                    self.trigger(ui, Command::OpenStep, |ui| ui.button("Close"));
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
            let graph = Graph {
                name: format!("{} after each iteration", error.label),
                units: ["", error.unit],
                x_range: Some((0.5, errors.len() as f64 + 0.5)),
                curves: vec![Curve { dotted: true, ..Curve::new(points, colour(theme.ink(error.ink))) }],
                markers: vec![(number as f64, colour(theme.text))],
            };
            let (response, pointer) = graph.show(ui, theme);
            if let Some([x, _]) = pointer.filter(|_| response.is_pointer_button_down_on()) {
                number = x.round() as usize;
            }
        });
        self.session.show_iteration(number.saturating_sub(1));
    }
}
