//! One plotted line or its measurements, large, with the tools that read it.

use std::{ops::RangeInclusive, sync::Arc, time::Duration};

use egui::{ComboBox, Sense, Ui, vec2};

use crate::{
    app::{
        command::Command,
        job::Job,
        plots::{
            chart::{Chart, ChartLine},
            reader::GraphReader,
        },
        request::Request,
        style::{self, GAP},
        widgets::{self, progress_row, right_to_left},
    },
    export::{
        graph::{Graph, GraphSource},
        table::TIME,
    },
    lab::meters,
    render::colour,
    schema::{STEPS_PER_SECOND, Series},
    session::Session,
};

/// Every step is kept and drawn, so a longer view is cut to its end.
const MOST_STEPS: u64 = 600 * STEPS_PER_SECOND;

pub struct GraphDialog {
    /// Never empty.
    choices: Vec<GraphChoice>,
    chosen: usize,
    stage: GraphStage,
    reader: GraphReader,
}

struct GraphChoice {
    line: ChartLine,
    /// Those of the run that are in view. Absent for the line's measurements.
    steps: Option<RangeInclusive<u64>>,
}

enum GraphStage {
    Chosen,
    Replaying(Job<Graph>),
    Ready(Arc<Graph>),
    Failed(String),
}

impl GraphChoice {
    fn label(&self) -> String {
        let (y, x) =
            (self.line.series.label(), self.line.across.as_ref().map_or("time".to_owned(), Series::label));
        match self.line.dots.as_ref().filter(|_| self.steps.is_none()) {
            Some(dots) => format!("{y} against {x} ({})", dots.name),
            None => format!("{y} against {x}"),
        }
    }

    fn load(&self, ui: &Ui, session: &Session) -> GraphStage {
        let ChartLine { series, across, dots, .. } = self.line.clone();
        let Some(steps) = self.steps.clone() else {
            let (x, points) =
                (across.unwrap_or(TIME.into()), dots.map(|dots| dots.points).unwrap_or_default());
            return GraphStage::Ready(Arc::new(Graph {
                x,
                y: series,
                points,
                source: GraphSource::Measurements,
            }));
        };
        let start = session.simulation.recording_from(*steps.start());
        GraphStage::Replaying(Job::start(ui.ctx(), async move |progress| {
            Graph::of_run(start, series, across, steps, progress).await
        }))
    }
}

impl GraphDialog {
    /// Offers all that is plotted over `span`, and begins with the chart that has this title.
    pub fn new(session: &Session, span: Option<u64>, title: Option<&str>) -> Result<Self, &'static str> {
        let (mut choices, mut chosen) = (Vec::new(), 0);
        for chart in Chart::all(session) {
            let (in_view, first) = (chart.steps_in_view(session, span), choices.len());
            let last = session.simulation.end().min(*in_view.end());
            let steps = last.saturating_sub(MOST_STEPS).max(*in_view.start())..=last;
            // Meters measure the machine, so a replay would not give them again.
            let is_meter = |line: &ChartLine| {
                line.across.iter().chain([&line.series]).any(|series| meters::ALL.contains(&series.quantity))
            };
            for line in chart.lines().iter().filter(|line| !line.is_hidden(session) && !is_meter(line)) {
                if steps.start() < steps.end() {
                    choices.push(GraphChoice { line: line.clone(), steps: Some(steps.clone()) });
                }
                if line.dots.is_some() {
                    choices.push(GraphChoice { line: line.clone(), steps: None });
                }
            }
            if title == Some(&chart.title()) {
                chosen = if choices.len() > first { first } else { usize::MAX };
            }
        }
        if chosen >= choices.len() {
            return Err(
                "There is nothing to read yet. Play the run, with a plot of one of its series that is not hidden.",
            );
        }
        Ok(Self { choices, chosen, stage: GraphStage::Chosen, reader: GraphReader::default() })
    }

    pub fn ui(
        mut self: Box<Self>,
        ui: &mut Ui,
        session: &Session,
        requests: &mut Vec<Request>,
    ) -> Option<Box<Self>> {
        let size = if style::is_compact(ui.ctx()) {
            let room = widgets::screen_room(ui.ctx());
            vec2(room.x, room.y.clamp(300.0, 700.0))
        } else {
            ui.ctx().content_rect().size() * vec2(0.78, 1.0) - vec2(44.0, 52.0)
        };
        let (whole, _) = ui.allocate_exact_size(size, Sense::hover());
        let ui = &mut widgets::clipped_ui(ui, "graph", whole);
        let mut is_open = ui.horizontal(|ui| self.heading_ui(ui, session, requests)).inner;
        let (choice, theme) = (&self.choices[self.chosen], session.view.theme);
        if matches!(self.stage, GraphStage::Chosen) {
            self.stage = choice.load(ui, session);
        }
        if let GraphStage::Replaying(job) = &self.stage {
            match job.poll(Duration::from_millis(15)) {
                Some(Ok(graph)) => self.stage = GraphStage::Ready(Arc::new(graph)),
                Some(Err(error)) => self.stage = GraphStage::Failed(format!("{error:#}")),
                None => is_open &= !progress_row(ui, "Working out every step", job.fraction()),
            }
        }
        if let GraphStage::Ready(graph) = &self.stage {
            self.reader.tools_ui(ui, graph);
            let height = (ui.available_height() - GraphReader::RESULT_HEIGHT - GAP).max(60.0);
            let (card, _) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
            ui.painter().rect_filled(card, style::ROUNDING, colour(theme.card));
            let dots = choice.line.dots.as_ref().filter(|_| choice.steps.is_none());
            let plot = &mut widgets::clipped_ui(ui, "plot", card.shrink(GAP));
            self.reader.plot_ui(plot, "Graph", graph, dots.map_or(choice.line.ink, |dots| dots.ink), theme);
            self.reader.result_ui(ui, graph, session);
        } else if let GraphStage::Failed(cause) = &self.stage {
            ui.colored_label(ui.visuals().error_fg_color, cause);
        }
        is_open.then_some(self)
    }

    /// Returns whether the dialog stays open.
    fn heading_ui(&mut self, ui: &mut Ui, session: &Session, requests: &mut Vec<Request>) -> bool {
        if ui.available_width() > 620.0 {
            ui.heading("Read a graph");
        }
        let before = self.chosen;
        ui.scope(|ui| {
            ui.set_max_width((ui.available_width() - 150.0).clamp(60.0, 420.0));
            ComboBox::from_id_salt("line")
                .width(ui.available_width())
                .truncate()
                .height(360.0)
                .show_index(ui, &mut self.chosen, self.choices.len(), |index| self.choices[index].label())
                .accessible_name("Line to read");
        });
        if self.chosen != before {
            self.stage = GraphStage::Chosen;
            self.reader.forget_places();
        }
        right_to_left(ui, |ui| {
            let stays_open = !ui.button("Close").clicked();
            if !session.view.hidden.0.is_empty()
                && ui.button("Reveal").accessible_name("Reveal hidden values").clicked()
            {
                requests.push(Request::Command(Command::Reveal));
            }
            stays_open
        })
    }
}
