//! The fit window: finds the value of a constant that best matches the preset's measurements, and runs with it.

use std::{sync::Arc, time::Duration};

use egui::{Align2, Button, Context, RichText, TextEdit, Ui, vec2};

use super::vary::{choose, choose_parameter, variable_parameters};
use crate::{
    app::{
        job::Job,
        style::GAP,
        widgets::{announce, bold, progress_row, set_dialog_width, value_field::error_label},
    },
    export::fit::{BestValue, ParameterFit},
    preset::MeasuredSeries,
    schema::{Series, numbers},
    session::Session,
    simulation::{Parameter, Setup},
};

#[derive(Default)]
pub struct FitWindow {
    series: String,
    parameter: String,
    /// As typed: from, to.
    range: [String; 2],
    attempt: Option<FitAttempt>,
}

/// A fit, for as long as the preset stays as it was for it.
struct FitAttempt {
    fit: ParameterFit,
    setup: Setup,
    measurements: Arc<Vec<MeasuredSeries>>,
    stage: FitStage,
}

enum FitStage {
    Running(Job<BestValue>),
    Applied(BestValue),
}

impl FitWindow {
    pub fn new(series: String) -> Self {
        Self { series, ..Self::default() }
    }

    /// Gives itself back while it is open and the preset has measurements.
    pub fn show(mut self, context: &Context, session: &mut Session) -> Option<Self> {
        let mut open = !session.preset().measurements.is_empty();
        let window = egui::Window::new("Fit to measurements").open(&mut open).collapsible(false);
        window
            .resizable(false)
            .fade_in(false)
            .pivot(Align2::CENTER_TOP)
            .default_pos(context.content_rect().center_top() + vec2(0.0, 56.0))
            .show(context, |ui| {
                set_dialog_width(ui, 520.0);
                ui.spacing_mut().item_spacing.y = GAP;
                let started = self.form(ui, session);
                let ended = self.attempt_ui(ui, session);
                error_label(ui, ui.scope_id(), ended.or(started));
            });
        open.then_some(self)
    }

    /// Returns how a press of Fit went.
    fn form(&mut self, ui: &mut Ui, session: &mut Session) -> Option<Result<(), String>> {
        let hidden = &session.view.hidden;
        let mut measured = session.simulation.columns().to_vec();
        measured.retain(|series| session.preset().measured(series).is_some() && !hidden.covers(series));
        let mut parameters = variable_parameters(session);
        parameters.retain(|parameter| !hidden.covers(&parameter.series));
        if measured.is_empty() {
            ui.label("What was measured is hidden. Reveal it first.");
            return None;
        }
        ui.horizontal_wrapped(|ui| {
            choose(ui, "Match", &mut self.series, &measured);
            if let Some(parameter) = choose_parameter(ui, &mut self.parameter, &parameters) {
                self.range = <[f64; 2]>::from(parameter.field.usual).map(|end| end.to_string());
            }
        });
        let series = measured.iter().find(|series| series.key() == self.series)?;
        let mut outcome = None;
        ui.horizontal_wrapped(|ui| {
            if let Some(parameter) = parameters.iter().find(|it| it.series.key() == self.parameter) {
                for (name, text) in ["From", "To"].into_iter().zip(&mut self.range) {
                    ui.label(name);
                    ui.add(TextEdit::singleline(text).desired_width(48.0)).accessible_name(name);
                }
                if ui.add(Button::new("Fit").selected(true).min_size(vec2(64.0, 0.0))).clicked() {
                    outcome = Some(self.start(ui.ctx(), session, series, parameter));
                }
            } else {
                ui.label("This preset has nothing to vary.");
            }
            if ui.button("Remove the measurements").clicked() {
                session.remove_measurements(series);
            }
        });
        outcome
    }

    fn start(
        &mut self,
        context: &Context,
        session: &Session,
        series: &Series,
        parameter: &Parameter,
    ) -> Result<(), String> {
        if session.has_built() {
            return Err(
                "A fit runs from the starting scene. Save what you have built, or restart.".to_owned()
            );
        }
        let preset = session.preset();
        let measured = preset.measured(series).expect("only measured series are offered");
        if measured.end() < 0.0 {
            return Err("All these measurements are from before the start of this run.".to_owned());
        }
        let fit = ParameterFit {
            parameter: parameter.clone(),
            from: parameter.field.parse(&self.range[0])?,
            to: parameter.field.parse(&self.range[1])?,
            series: series.clone(),
            points: measured.since_start().to_vec(),
            // As many as the box beside a slider shows.
            digits: 4,
        };
        let (work, setup) = (fit.clone(), preset.setup.clone());
        let stage =
            FitStage::Running(Job::start(context, async move |progress| work.run(&setup, progress).await));
        let (setup, measurements) = (preset.setup.clone(), preset.measurements.clone());
        self.attempt = Some(FitAttempt { fit, setup, measurements, stage });
        Ok(())
    }

    /// Returns how the fit went, once it ends.
    fn attempt_ui(&mut self, ui: &mut Ui, session: &mut Session) -> Option<Result<(), String>> {
        let mut attempt = self.attempt.take()?;
        let is_current = attempt.is_current(session);
        match &attempt.stage {
            FitStage::Running(_) if !is_current => {
                return Some(Err("The preset has changed, so the fit was stopped.".to_owned()));
            }
            FitStage::Running(job) => match job.poll(Duration::ZERO) {
                Some(Ok(best)) => {
                    let end = session.preset().measured(&attempt.fit.series)?.end();
                    if let Err(cause) = session.apply_fit(&attempt.fit.parameter, best.value, end) {
                        return Some(Err(cause));
                    }
                    (attempt.setup, attempt.stage) =
                        (session.preset().setup.clone(), FitStage::Applied(best));
                    ui.ctx().request_repaint();
                }
                Some(Err(error)) => return Some(Err(format!("{error:#}"))),
                None if progress_row(ui, "Fitting", job.fraction()) => return None,
                None => {}
            },
            FitStage::Applied(_) if !is_current => return None,
            FitStage::Applied(best) => result_ui(ui, &attempt.fit, *best),
        }
        self.attempt = Some(attempt);
        None
    }
}

impl FitAttempt {
    fn is_current(&self, session: &Session) -> bool {
        let (preset, hidden) = (session.preset(), &session.view.hidden);
        (&self.setup, &self.measurements) == (&preset.setup, &preset.measurements)
            && !session.has_built()
            && !hidden.covers(&self.fit.series)
            && !hidden.covers(&self.fit.parameter.series)
    }
}

fn result_ui(ui: &mut Ui, fit: &ParameterFit, best: BestValue) {
    let text = |value, digits, series: &Series| {
        numbers::with_unit(&numbers::show(value, digits), series.quantity.unit)
    };
    let varied = &fit.parameter.series;
    ui.separator();
    announce(
        &ui.label(bold(format!("{} ≈ {}", varied.label(), text(best.value, fit.digits, varied))).size(22.0)),
    );
    ui.label(format!(
        "With it, the run misses the {} points by {} (root mean square).",
        fit.points.len(),
        text(best.rms, 2, &fit.series)
    ));
    if fit.is_at_end(best) {
        let warning = RichText::new("This is an end of the range, so a better value may lie beyond it.");
        ui.label(warning.color(ui.visuals().error_fg_color));
    }
}
