//! The sweep window: one run for each value of a constant, as a plot and a table.

use std::{sync::Arc, time::Duration};

use egui::{Align2, Button, Context, FontId, Sense, Ui, vec2};
use glam::{DVec2, dvec2};

use super::{
    layout::field_name,
    sweep_table::SweepTable,
    vary::{choose, choose_parameter, variable_parameters},
};
use crate::{
    app::{
        files::request::{ExportKind, FileRequest},
        job::Job,
        plots::reader::GraphReader,
        request::Request,
        style::{self, GAP},
        widgets::{
            self, formula_editor::FormulaEditor, progress_row, typeset::Typesetter, value_field::error_label,
        },
    },
    export::{
        graph::{Graph, GraphSource},
        sweep::{ParameterSweep, SweepResults},
        table::TIME,
    },
    formula::read_number,
    lab::meters,
    preset::MAX_SECONDS,
    render::colour,
    schema::{Ink, Kind, Quantity, Reading, numbers, step_at},
    session::Session,
    simulation::{Parameter, RunFormula},
};

pub struct SweepWindow {
    parameter: String,
    series: String,
    /// As typed: from, to, runs, seconds.
    typed: [String; 4],
    /// The condition that ends a run sooner, or nothing.
    until: String,
    typesetter: Typesetter,
    job: Option<Job<SweepResults>>,
    outcome: Option<Arc<SweepResults>>,
    /// Of the outcome's column for `series`.
    graph: Option<Arc<Graph>>,
    reader: GraphReader,
}

impl SweepWindow {
    pub fn new(session: &Session) -> Self {
        let seconds = session.presentation().pause_at.unwrap_or(3.0);
        let typed = ["", "", "11", &seconds.to_string()].map(str::to_owned);
        Self {
            parameter: String::new(),
            series: session.plots.first().cloned().unwrap_or_default(),
            typed,
            until: String::new(),
            typesetter: Typesetter::default(),
            job: None,
            outcome: None,
            graph: None,
            reader: GraphReader::default(),
        }
    }

    /// Gives itself back while it is open.
    pub fn show(mut self, context: &Context, session: &Session, requests: &mut Vec<Request>) -> Option<Self> {
        let mut open = true;
        let window =
            egui::Window::new("Sweep").open(&mut open).collapsible(false).resizable(false).fade_in(false);
        window
            .pivot(Align2::CENTER_TOP)
            .default_pos(context.content_rect().center_top() + vec2(0.0, 56.0))
            .show(context, |ui| {
                widgets::set_dialog_width(ui, 620.0);
                ui.spacing_mut().item_spacing.y = GAP;
                widgets::within_screen(ui, |ui| {
                    self.form(ui, session);
                    if let Some(outcome) = self.outcome.clone() {
                        self.results(ui, session, &outcome);
                        if ui.button("Save as CSV…").clicked() {
                            requests
                                .push(Request::ChoosePath(FileRequest::export(ExportKind::Sweep(outcome))));
                        }
                    }
                });
            });
        open.then_some(self)
    }

    fn plan(&self, parameters: &[Parameter]) -> Result<ParameterSweep, String> {
        let parameter = parameters
            .iter()
            .find(|parameter| parameter.series.key() == self.parameter)
            .ok_or("this preset has nothing to vary")?
            .clone();
        let [from, to, runs, seconds] = &self.typed;
        let count = Some(read_number(runs, "")?).filter(|count| count.fract() == 0.0);
        let count = count.ok_or_else(|| format!("`{runs}` is not a number of runs"))? as u32;
        let seconds =
            Some(read_number(seconds, "s")?).filter(|seconds| (0.0..=MAX_SECONDS).contains(seconds));
        let steps = step_at(seconds.ok_or(format!("a run lasts from 0 to {MAX_SECONDS} s"))?);
        Ok(ParameterSweep {
            from: parameter.field.parse(from)?,
            to: parameter.field.parse(to)?,
            count,
            steps,
            until: Some(self.until.clone()).filter(|until| !until.trim().is_empty()),
            series: Vec::new(),
            parameter,
        })
    }

    fn form(&mut self, ui: &mut Ui, session: &Session) {
        let parameters = variable_parameters(session);
        ui.horizontal_wrapped(|ui| {
            if let Some(parameter) = choose_parameter(ui, &mut self.parameter, &parameters) {
                let (low, high) = parameter.field.usual;
                // Ten whole steps, for a count.
                let high = if matches!(parameter.field.kind, Kind::Whole) {
                    low + (((high - low) / 10.0).floor() * 10.0).max(1.0)
                } else {
                    high
                };
                [self.typed[0], self.typed[1]] = [low, high].map(|end| end.to_string());
            }
            let columns = session.simulation.columns();
            let mut measured = columns[..columns.len() - meters::ALL.len()].to_vec();
            measured.extend((!self.until.trim().is_empty()).then_some(TIME.into()));
            choose(ui, "Measure", &mut self.series, &measured);
        });
        let has_slip = self.until_ui(ui, session);
        let mut outcome = None;
        ui.horizontal_wrapped(|ui| {
            for (name, text) in ["From", "To", "Runs", "Seconds"].into_iter().zip(&mut self.typed) {
                field_name(ui, name, 56.0);
                ui.add(egui::TextEdit::singleline(text).desired_width(48.0)).accessible_name(name);
            }
            if ui
                .add_enabled(
                    self.job.is_none() && !has_slip,
                    Button::new("Run").selected(true).min_size(vec2(64.0, 0.0)),
                )
                .clicked()
            {
                let (mut setup, context) = (session.preset().setup.clone(), ui.ctx());
                setup.constants = session.shown_constants();
                let job = self.plan(&parameters).map(|sweep| {
                    Job::start(context, async move |progress| sweep.run(&setup, progress).await)
                });
                outcome = Some(job.map(|job| self.job = Some(job)));
            }
        });
        if let Some(job) = &self.job {
            let finished = job.poll(Duration::ZERO);
            if finished.is_some() || progress_row(ui, "Running", job.fraction()) {
                self.job = None;
            }
            outcome = finished.map(|done| {
                let done = done.map(|done| (self.outcome, self.graph) = (Some(Arc::new(done)), None));
                self.reader.forget_places();
                done.map_err(|error| format!("{error:#}"))
            });
        }
        error_label(ui, ui.scope_id(), outcome);
    }

    /// Returns whether what is typed is no good condition.
    fn until_ui(&mut self, ui: &mut Ui, session: &Session) -> bool {
        let editor = FormulaEditor {
            name: "Until",
            current: &self.until.clone(),
            hint: "A condition, such as t > 1, that ends a run sooner",
            scope: &session.scope(),
            result: &Quantity::new("", "", r"\text{stop}", "").into(),
            offers_slider: false,
        };
        let commit = |text: &str| {
            if !text.trim().is_empty() {
                let condition =
                    RunFormula::condition(&session.preset().setup, session.simulation.first_state(), text);
                let condition = condition.map_err(|error| error.message)?;
                if condition
                    .expression()
                    .variables()
                    .values()
                    .any(|series| session.view.hidden.covers(series))
                {
                    return Err("this would give a hidden value away".to_owned());
                }
            }
            text.clone_into(&mut self.until);
            Ok(())
        };
        let row = ui.horizontal_top(|ui| {
            ui.add_sized([0.0, style::CONTROL_HEIGHT], egui::Label::new("Stop when").extend());
            ui.vertical(|ui| {
                let has_slip = editor.show(ui, commit).has_slip;
                editor.preview(ui, &mut self.typesetter, session.view.theme);
                has_slip
            })
        });
        row.inner.inner
    }

    fn results(&mut self, ui: &mut Ui, session: &Session, outcome: &SweepResults) {
        // The varied value may be a series too, and it comes first.
        let Some(column) = outcome.columns.iter().rposition(|series| series.key() == self.series) else {
            return;
        };
        let (varied, measured, view) = (&outcome.columns[0], &outcome.columns[column], &session.view);
        let points: Vec<[f64; 2]> = outcome.rows.iter().map(|row| [row[0], row[column]]).collect();
        ui.label(format!("{} at the end of each run, against {}", measured.label(), varied.label()));
        let is_hidden = view.hidden.covers(measured);
        self.graph.take_if(|graph| graph.y != *measured);
        let graph = self.graph.get_or_insert_with(|| {
            let mut points: Vec<DVec2> = points.iter().map(|&[x, y]| dvec2(x, y)).collect();
            points.sort_by(|a, b| a.x.total_cmp(&b.x));
            Arc::new(Graph { x: varied.clone(), y: measured.clone(), points, source: GraphSource::Sweep })
        });
        if !is_hidden {
            self.reader.tools_ui(ui, graph);
        }
        let table = SweepTable::new(
            ui,
            points.iter().map(|&[x, y]| {
                [
                    numbers::with_unit(&numbers::show(x, 4), varied.quantity.unit),
                    Reading::new(measured.clone(), y).text(&view.hidden),
                ]
            }),
        );
        let is_narrow = ui.available_width() < 480.0;
        let height =
            if is_narrow { 320.0 } else { (ui.ctx().content_rect().height() - 380.0).clamp(120.0, 260.0) };
        let (whole, _) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
        ui.painter().rect_filled(whole, style::ROUNDING, colour(view.theme.card));
        let (plot_area, table_area) = if is_narrow {
            whole.shrink(GAP).split_top_bottom_at_fraction(0.62)
        } else {
            whole.shrink(GAP).split_left_right_at_x(whole.right() - GAP - table.width())
        };

        if is_hidden {
            let (font, ink) = (FontId::proportional(28.0), colour(view.theme.muted));
            ui.painter().text(plot_area.center(), Align2::CENTER_CENTER, "?", font, ink);
        } else {
            let plot = &mut widgets::clipped_ui(ui, "plot", plot_area);
            self.reader.plot_ui(plot, "Sweep results", graph, Ink::Blue, view.theme);
            self.reader.result_ui(ui, graph, session);
        }

        table.ui(&mut widgets::clipped_ui(ui, "table", table_area));
    }
}
