//! A slide's questions and trials in a report: with the student's replies, or with room to write them.

use anyhow::Result;

use super::{figures::labelled, math::SvgMath};
use crate::{
    export::{
        Progress,
        html::{self, element, text},
    },
    formula::Tree,
    preset::{AnswerRun, Preset, QuestionSpec, Solution, TrialColumn, Verdict},
    schema::{Hidden, Series},
    session::Session,
    simulation::State,
};

/// What the window hides until Reveal, and any constant that is itself an answer.
pub fn secrets(preset: &Preset, start: &State) -> Hidden {
    let mut hidden = preset.hidden(start);
    for formula in preset.worksheet.questions.iter().filter_map(|it| it.formula(&preset.setup, start).ok()?) {
        if matches!(formula.expression().tree(), Tree::Term(_)) {
            hidden.0.extend(formula.expression().variables().values().map(Series::key));
        }
    }
    hidden
}

/// Ruled lines to write on.
pub fn lines(count: usize) -> String {
    element("div", "lines", &"<div></div>".repeat(count))
}

/// Only a question that `is_settled` gets its answer.
pub async fn questions(
    preset: &Preset,
    is_settled: impl Fn(&QuestionSpec) -> bool,
    math: &mut SvgMath,
    progress: &Progress,
) -> Result<String> {
    let (mut run, mut items) = (AnswerRun::new(preset, preset.setup.clone()), String::new());
    for (index, question) in preset.worksheet.questions.iter().enumerate() {
        while is_settled(question) && run.awaits(index) {
            run.step();
            progress.advance(0).await?;
        }
        let response = if question.has_reply() {
            let solution = run.solution(index, question).filter(|_| is_settled(question));
            let changed = run.solutions[index]
                .as_ref()
                .filter(|own| solution.as_ref().is_some_and(|it| own.differs_from(it)));
            reply(question, solution.as_ref(), changed)
        } else if question.answer.is_some() {
            lines(2)
                + &element(
                    "p",
                    "box",
                    &("Answer <span></span>".to_owned() + &text("i", "", &run.units[index])),
                )
        } else {
            lines(4)
        };
        items += &element("li", "", &(element("div", "ask", &math.markdown(&question.ask)) + &response));
    }
    Ok(element("ol", "questions", &items))
}

/// `changed` is what the slide gives as the student left it, where that is not the outcome of the slide as it was set.
fn reply(question: &QuestionSpec, solution: Option<&Solution>, changed: Option<&Solution>) -> String {
    let row = |label: &str, value: String| text("dt", "", label) + &element("dd", "", &value);
    let judged = |reply: &str| {
        let verdict = match solution.map(|solution| solution.verdict(reply, question.within)) {
            _ if reply.is_empty() => text("span", "remark", "None was made."),
            Some(Verdict::Held) => text("span", "held", "✓ It held."),
            Some(Verdict::Missed) => text("span", "missed", "✗ It did not hold."),
            Some(Verdict::Unreadable) => text("span", "missed", "This is not a number."),
            None if question.answer.is_some() => text("span", "remark", "It has not been checked."),
            None => String::new(),
        };
        text("span", "typed", reply) + &verdict
    };
    let first = match (question.after_reveal, &question.answer) {
        (true, _) => "After Reveal",
        (false, Some(_)) => "Prediction",
        (false, None) => "Reply",
    };
    let rows = [
        Some(row(first, judged(question.prediction()))),
        question.later_reply().map(|reply| row("Later reply", judged(reply))),
        solution.map(|solution| row("Outcome", text("span", "", &solution.text()))),
        changed.map(|changed| {
            row(
                "As changed",
                text("span", "", &changed.text())
                    + &text("span", "remark", "The picture and the plots show this run."),
            )
        }),
    ];
    element("dl", "", &rows.into_iter().flatten().collect::<String>())
}

/// A table that nobody has filled in has empty rows: before the run, enough to write in. While `awaits_verdict`, it
/// keeps what is hidden.
pub fn trials(session: &Session, has_run: bool, awaits_verdict: bool) -> String {
    const EMPTY_ROWS: usize = 5;
    let preset = session.preset();
    let table = &preset.worksheet.trials;
    if table.is_empty() {
        return String::new();
    }
    let known = TrialColumn::choices(&preset.setup, session.simulation.first_state());
    let heading = |it: &TrialColumn| {
        known.iter().find(|series| series.key() == it.column).map_or_else(|| it.column.clone(), labelled)
    };
    let headings: Vec<String> = ["Trial".to_owned()].into_iter().chain(table.iter().map(heading)).collect();
    let mut rows = TrialColumn::rows(table);
    for (index, it) in table.iter().enumerate().filter(|_| awaits_verdict) {
        if session.trial_reading(&it.column).is_some_and(|(series, _)| session.view.hidden.covers(&series)) {
            rows.iter_mut().for_each(|row| row[index] = "?");
        }
    }
    if rows.is_empty() {
        rows = vec![vec![""; table.len()]; if has_run { 1 } else { EMPTY_ROWS }];
    }
    let numbered = (1..).zip(rows).map(|(number, cells): (usize, _)| {
        [number.to_string()].into_iter().chain(cells.into_iter().map(str::to_owned)).collect()
    });
    html::table("trials", &headings, numbered)
}
