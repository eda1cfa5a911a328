//! The editor's page for a slide's questions.

use egui::{Button, RichText, TextEdit, Ui};

use super::notes::{time_field, timing_fields};
use crate::{
    app::{
        style,
        widgets::{
            caption, field_colour,
            formula_editor::FormulaEditor,
            glyph_button, right_to_left,
            value_field::{ValueField, error_label},
        },
    },
    formula::read_number,
    preset::{MAX_QUESTIONS, QuestionSpec},
    schema::{Field, Quantity, number, numbers},
    session::Session,
    simulation::UserMath,
};

const PERCENT: Field = number("Within", "", "%", 0.0..=100.0);

pub fn questions_page(ui: &mut Ui, session: &mut Session) {
    let timing = ui.horizontal_wrapped(|ui| timing_fields(ui, session)).inner;
    error_label(ui, ui.scope_id(), timing);
    let count = session.questions().len();
    for index in 0..count {
        ui.push_id((index, count), |ui| {
            style::card(session.view.theme).show(ui, |ui| {
                ui.visuals_mut().text_edit_bg_color = Some(field_colour(ui));
                // One of them may just have been removed.
                if session.questions().len() == count {
                    form(ui, session, index);
                }
            });
        });
    }
    let added = ui.add_enabled(count < MAX_QUESTIONS, Button::new("Add a question")).clicked().then(|| {
        session.end_gesture();
        session.set_question(count, Some(QuestionSpec::default()))
    });
    error_label(ui, ui.scope_id().with("added"), added);
}

fn form(ui: &mut Ui, session: &mut Session, index: usize) {
    let (number, mut question) = (index + 1, session.questions()[index].clone());
    let heading = ui.horizontal(|ui| {
        caption(ui, &format!("Question {number}"));
        right_to_left(ui, |ui| glyph_button(ui, "×", &format!("Remove question {number}")).clicked())
    });
    let ask = TextEdit::multiline(&mut question.ask).hint_text("What is asked, written like the notes");
    ui.add(ask.desired_rows(1).desired_width(f32::INFINITY)).accessible_name(format!("Ask {number}"));

    let editor = FormulaEditor {
        name: &format!("Answer {number}"),
        current: &question.answer.clone().unwrap_or_default(),
        hint: "The answer as a formula, such as B.vx; empty for a reply in words",
        scope: &session.scope(),
        result: &Quantity::new("", "", "", "").into(),
        offers_slider: false,
    };
    editor.show(ui, |text| {
        let answer = (!text.trim().is_empty()).then(|| text.to_owned());
        session.set_question(index, Some(QuestionSpec { answer, ..question.clone() }))?;
        question = session.questions()[index].clone();
        Ok(())
    });
    let mut outcome = None;
    if question.answer.is_some() {
        outcome = ui.horizontal_wrapped(|ui| number_fields(ui, number, &mut question)).inner;
    }
    if heading.inner || question != session.questions()[index] {
        outcome = Some(session.set_question(index, (!heading.inner).then_some(question)));
    }
    error_label(ui, ui.scope_id(), outcome);
}

/// Returns the outcome of what was entered, if anything.
fn number_fields(ui: &mut Ui, number: usize, question: &mut QuestionSpec) -> Option<Result<(), String>> {
    let label = |ui: &mut Ui, text| ui.label(RichText::new(text).small().weak());
    label(ui, "Unit");
    let unit = TextEdit::singleline(&mut question.unit).char_limit(UserMath::MAX_WORD).hint_text("its own");
    ui.add(unit.desired_width(64.0)).accessible_name(format!("Unit {number}"));
    label(ui, "Within (%)");
    let current = numbers::round(100.0 * question.within, 10).value.to_string();
    let within = ValueField { name: format!("Within {number}"), current, hint: "", width: 44.0 }.show(ui);
    let within = within.map(|text| {
        read_number(&text, "%")
            .and_then(|percent| PERCENT.check(percent))
            .map(|percent| question.within = percent / 100.0)
    });
    label(ui, "At (s)");
    let at = time_field(ui, &format!("Time {number}"), "stop", question.at);
    at.map(|at| at.map(|at| question.at = at)).or(within)
}
