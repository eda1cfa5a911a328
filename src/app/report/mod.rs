//! A document as one HTML file, to print or to hand in.
//!
//! A slide is shown in one of two ways. After its run, it has its plots and worked formulas. Before its run, which is
//! how it is shown while there is something to predict, it has the scene at the start, empty axes and bare formulas.

mod constants;
mod figures;
mod formulas;
mod math;
mod replies;

use std::io::Write;

use anyhow::Result;
use egui::ColorImage;

pub use self::figures::scene_capture;
use self::{figures::PlotFigures, math::SvgMath};
use crate::{
    draw::{Theme, View},
    export::{
        Progress,
        html::{self, element, text},
    },
    preset::{Document, Preset, QuestionSpec},
    schema::{Hidden, numbers, seconds, step_at},
    session::Session,
    simulation::State,
};

/// How long a slide runs if nothing says.
const USUAL_SECONDS: f64 = 4.0;

pub struct HtmlReport {
    document: Document,
    /// One for each slide.
    runs: Vec<ReportedRun>,
    /// Whether a reply gets its verdict though the student has not yet seen that.
    judges_unchecked: bool,
}

/// How a slide is shown, if it is shown after its run.
#[derive(Clone, Copy)]
struct ReportedRun {
    last_step: u64,
    shows_hidden: bool,
}

impl HtmlReport {
    /// Of a file. Each slide runs for `seconds`, or else to its `pause_at`.
    pub fn new(document: Document, seconds: Option<f64>) -> Self {
        let run = |preset: &Preset| ReportedRun {
            last_step: step_at(seconds.or(preset.presentation.pause_at).unwrap_or(USUAL_SECONDS)),
            shows_hidden: !preset.worksheet.questions.is_empty(),
        };
        Self { runs: document.presets().map(run).collect(), document, judges_unchecked: true }
    }

    /// Of the window. It tells the student no more than the window has, and an open slide with no `pause_at` shows the
    /// run that is on screen.
    pub fn of_session(session: &Session) -> Self {
        let mut report = Self { judges_unchecked: false, ..Self::new(session.document_as_seen(), None) };
        report
            .runs
            .iter_mut()
            .enumerate()
            .for_each(|(slide, run)| run.shows_hidden = session.was_revealed(slide));
        if session.presentation().pause_at.is_none() && session.simulation.now() > 0 {
            report.document.slides[session.slide()].preset.setup = session.simulation.recording();
            report.runs[session.slide()].last_step = session.simulation.now();
        }
        report
    }

    /// It has something to predict or to find out, and no replies.
    fn is_worksheet(&self) -> bool {
        let asks = |preset: &Preset| !preset.worksheet.is_empty() || !preset.presentation.hidden.is_empty();
        self.document.presets().any(asks)
            && !self.document.presets().any(|preset| preset.worksheet.has_replies())
    }

    /// Whether a question's answer may be shown.
    fn is_settled(&self, question: &QuestionSpec) -> bool {
        question.has_reply() && (self.judges_unchecked || question.checked)
    }

    fn awaits_verdict(&self, preset: &Preset) -> bool {
        preset
            .worksheet
            .questions
            .iter()
            .any(|question| question.answer.is_some() && !self.is_settled(question))
    }

    /// A slide with questions needs a reply, and every number settled.
    fn shows_run(&self, preset: &Preset) -> bool {
        let questions = &preset.worksheet.questions;
        let is_begun = questions.is_empty() || questions.iter().any(QuestionSpec::has_reply);
        !self.is_worksheet() && is_begun && !self.awaits_verdict(preset)
    }

    /// `scene` takes a picture, with the capture that `scene_capture` makes.
    pub async fn write(
        &self,
        out: &mut dyn Write,
        progress: &Progress,
        mut scene: impl AsyncFnMut(&State, &View) -> Result<ColorImage>,
    ) -> Result<()> {
        /// A slide's pictures count as this many steps.
        const PICTURES: u64 = 200;
        let runs = self.document.presets().zip(&self.runs);
        let slides: Vec<_> =
            runs.map(|(preset, &run)| (preset, self.shows_run(preset).then_some(run))).collect();
        progress.set_total(slides.iter().map(|(_, run)| PICTURES + run.map_or(0, |run| run.last_step)).sum());
        let (mut math, mut plots, mut body) = (SvgMath::default(), PlotFigures::new()?, String::new());
        for (number, (preset, run)) in (1..).zip(slides) {
            let has_run = run.is_some();
            let session = play(preset, run, progress).await?;
            let picture = scene(session.simulation.state(), &session.view).await?;
            progress.advance(0).await?;
            let overview = element("div", "notes", &math.markdown(&preset.presentation.notes))
                + &element(
                    "figure",
                    "",
                    &(html::image(&picture, "The scene")? + &text("figcaption", "", &caption(&session))),
                );
            let mut figures = String::new();
            for chart in figures::charts(&session) {
                progress.advance(0).await?;
                figures += &if has_run { plots.plot(chart, &session)? } else { figures::empty_axes(&chart) };
            }
            let parts = [
                element(
                    "div",
                    "opening",
                    &(self.heading(number, preset) + &element("div", "overview", &overview)),
                ),
                constants::list(&session, has_run, &mut math),
                replies::questions(preset, |question| self.is_settled(question), &mut math, progress).await?,
                if self.is_worksheet() && preset.worksheet.is_empty() {
                    replies::lines(3)
                } else {
                    String::new()
                },
                replies::trials(&session, has_run, self.awaits_verdict(preset)),
                element("div", "results", &(figures + &formulas::cards(&session, has_run, &mut math))),
            ];
            body += &element("section", "", &parts.concat());
            progress.advance(PICTURES).await?;
        }
        let style = math.style() + include_str!("report.css");
        for part in [&html::head(self.document.name(), &style), &self.header(), &body, html::FOOT] {
            out.write_all(part.as_bytes())?;
        }
        Ok(())
    }

    fn header(&self) -> String {
        let kind =
            text("p", "kind", if self.is_worksheet() { "Bricklab worksheet" } else { "Bricklab report" });
        let blanks = element("p", "blanks", &(text("span", "", "Name") + &text("span", "", "Date")));
        element("header", "", &(kind + &text("h1", "", self.document.name()) + &blanks))
    }

    /// A single preset's title is the document's.
    fn heading(&self, number: usize, preset: &Preset) -> String {
        let heading =
            text("span", "number", &number.to_string()) + &text("span", "", &preset.presentation.title);
        if self.document.lesson.is_some() { element("h2", "", &heading) } else { String::new() }
    }
}

/// The slide after its run, or else before it.
async fn play(preset: &Preset, run: Option<ReportedRun>, progress: &Progress) -> Result<Session> {
    let mut session = Session::new(preset.clone().into());
    // Some formulas count the picture's pixels.
    (session.view.theme, session.view.size) = (&Theme::WHITE, figures::SCENE_SIZE);
    session.pause();
    session.tick(0.0);
    while session.simulation.now() < run.map_or(0, |run| run.last_step)
        && session.simulation.state().check().is_ok()
    {
        session.simulation.step();
        progress.advance(1).await?;
    }
    session.tick(0.0);
    // A paused lab may draw what is about to happen.
    session.view.paused = run.is_some();
    session.view.hidden = match run {
        Some(ReportedRun { shows_hidden: true, .. }) => Hidden::default(),
        _ => replies::secrets(preset, session.simulation.first_state()),
    };
    Ok(session)
}

fn caption(session: &Session) -> String {
    match (session.simulation.state().check(), session.simulation.now()) {
        (Err(halted), _) => halted.to_string(),
        (_, 0) => "At the start".to_owned(),
        (_, now) => format!("After {} s", numbers::show(seconds(now), 4)),
    }
}
