//! A document as one HTML file, to print or to hand in.
//!
//! A slide is shown in one of two ways. After its run, it has its plots and worked formulas. Before its run, which is
//! how it is shown while there is something to predict, it has the scene at the start, empty axes and bare formulas.

mod constants;
mod figures;
mod formulas;
mod replies;

use std::io::Write;

use anyhow::Result;
use egui::ColorImage;

use self::figures::PlotFigures;
pub use self::figures::scene_capture;
use crate::{
    draw::{Theme, View},
    export::{
        Progress,
        html::{self, SvgMath, element, text},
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
    /// For each slide, the step that its run ends at.
    ends: Vec<u64>,
    /// Whether a reply gets its verdict though the student has not yet seen that.
    judges_unchecked: bool,
}

impl HtmlReport {
    /// Of a file. Each slide runs for `seconds`, or else to its `pause_at`.
    pub fn new(document: Document, seconds: Option<f64>) -> Self {
        let end =
            |preset: &Preset| step_at(seconds.or(preset.presentation.pause_at).unwrap_or(USUAL_SECONDS));
        Self { ends: document.presets().map(end).collect(), document, judges_unchecked: true }
    }

    /// Of the window. It tells the student no more than the window has, and an open slide with no `pause_at` shows the
    /// run that is on screen.
    pub fn of_session(session: &Session) -> Self {
        let mut report = Self { judges_unchecked: false, ..Self::new(session.document_as_seen(), None) };
        if session.presentation().pause_at.is_none() && session.simulation.now() > 0 {
            report.document.slides[session.slide()].preset.setup = session.simulation.recording();
            report.ends[session.slide()] = session.simulation.now();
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
        question.has_reply() && (self.judges_unchecked || question.checked || question.answer.is_none())
    }

    fn shows_run(&self, preset: &Preset) -> bool {
        !self.is_worksheet() && preset.worksheet.questions.iter().all(|question| self.is_settled(question))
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
        let slides = || self.document.presets().zip(self.ends.iter().copied());
        progress.set_total(
            slides().map(|(preset, end)| PICTURES + if self.shows_run(preset) { end } else { 0 }).sum(),
        );
        let (mut math, mut plots, mut body) = (SvgMath::default(), PlotFigures::new()?, String::new());
        for (number, (preset, end)) in (1..).zip(slides()) {
            let has_run = self.shows_run(preset);
            let session = self.play(preset, has_run.then_some(end), progress).await?;
            let picture = scene(session.simulation.state(), &session.view).await?;
            let overview = element("div", "notes", &html::markdown(&preset.presentation.notes, &mut math))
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
                replies::trials(&session),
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

    /// The slide at `end`, or before its run, with all hidden that must be.
    async fn play(&self, preset: &Preset, end: Option<u64>, progress: &Progress) -> Result<Session> {
        let mut session = Session::new(preset.clone().into());
        // Some formulas count the picture's pixels.
        (session.view.theme, session.view.size) = (&Theme::WHITE, figures::SCENE_SIZE);
        if end.is_none() {
            session.view.hidden.0.extend(replies::answer_keys(&session));
        } else if !preset.worksheet.questions.is_empty() {
            session.view.hidden = Hidden::default();
        }
        session.pause();
        session.tick(0.0);
        while session.simulation.now() < end.unwrap_or(0) && session.simulation.state().check().is_ok() {
            session.simulation.step();
            progress.advance(1).await?;
        }
        session.tick(0.0);
        // A paused lab may draw what is about to happen.
        session.view.paused = end.is_some();
        Ok(session)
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

fn caption(session: &Session) -> String {
    match (session.simulation.state().check(), session.simulation.now()) {
        (Err(halted), _) => halted.to_string(),
        (_, 0) => "At the start".to_owned(),
        (_, now) => format!("After {} s", numbers::show(seconds(now), 4)),
    }
}
