//! A slide's questions: a field for each reply, and the verdict once the scene has run.

use egui::{Atom, Button, Label, RichText, TextEdit, Ui, vec2};

use crate::{
    app::{
        panel_context::PanelContext,
        style::{self, GAP},
        widgets::{announce, bold, field_colour, markdown},
    },
    preset::{QuestionSpec, Solution, Verdict},
    render::colour,
    schema::Ink,
};

/// In characters.
const LONGEST_NUMBER: usize = 100;
const LONGEST_REPLY: usize = 20_000;

pub fn questions_ui(ui: &mut Ui, cx: &mut PanelContext) {
    let slide = cx.session.document().slides[cx.session.slide()].id;
    let questions = cx.session.questions().to_vec();
    let last_unchecked =
        questions.iter().rposition(|question| question.answer.is_some() && !question.checked);
    for (index, question) in questions.iter().enumerate() {
        ui.push_id((slide, index), |ui| {
            style::card(cx.theme).show(ui, |ui| {
                ui.set_width(ui.available_width());
                markdown::show(ui, cx.typesetter, &question.ask, 14.0);
                reply_field(ui, cx, index, question);
                status_ui(ui, cx, index, question);
            });
            if last_unchecked == Some(index) {
                check_button(ui, cx);
            }
        });
    }
    if !questions.is_empty() {
        ui.add_space(GAP);
    }
}

fn reply_field(ui: &mut Ui, cx: &mut PanelContext, index: usize, question: &QuestionSpec) {
    let mut reply = question.reply.clone();
    let mut add = |ui: &mut Ui, edit: for<'t> fn(&'t mut String) -> TextEdit<'t>| {
        let edit =
            edit(&mut reply).id_salt("reply").background_color(field_colour(ui)).margin(vec2(6.0, 4.0));
        ui.add(edit).accessible_name(format!("Reply {}", index + 1));
    };
    if question.answer.is_some() {
        ui.horizontal(|ui| {
            add(ui, |text| {
                TextEdit::singleline(text)
                    .char_limit(LONGEST_NUMBER)
                    .hint_text("Your prediction")
                    .desired_width(120.0)
            });
            ui.add(Label::new(cx.session.answer_unit(index)).truncate());
        });
    } else {
        add(ui, |text| {
            let edit = TextEdit::multiline(text).char_limit(LONGEST_REPLY).hint_text("In your own words");
            edit.desired_rows(1).desired_width(f32::INFINITY)
        });
    }
    if reply != question.reply {
        cx.session.set_reply(index, reply);
    }
}

fn status_ui(ui: &mut Ui, cx: &PanelContext, index: usize, question: &QuestionSpec) {
    let (session, prediction) = (&*cx.session, question.prediction());
    let remark =
        |ui: &mut Ui, text: &str| _ = ui.add(Label::new(RichText::new(text).size(12.5).weak()).wrap());
    let is_typing = ui.ctx().text_edit_focused();
    if question.answer.is_some()
        && !is_typing
        && !question.reply.trim().is_empty()
        && let Err(cause) = session.read_reply(index, &question.reply)
    {
        announce(&ui.add(Label::new(RichText::new(cause).small().color(ui.visuals().error_fg_color)).wrap()));
    }
    if let Some(solution) = session.solution(index) {
        if question.checked {
            verdict_ui(ui, cx, question, &solution);
        }
        ui.add(Label::new(format!("The answer is {}.", solution.text())).wrap());
        if let Some(own) = session.changed_solution(index) {
            remark(
                ui,
                &format!("That is for the slide as it was set. With your changes it is {}.", own.text()),
            );
        } else if session.has_untried_changes(index) {
            remark(ui, "That is for the slide as it was set, without your changes.");
        }
    } else if session.lacks_answer(index) {
        remark(ui, "The run gives this question no answer.");
    } else if question.first_reply.is_some()
        && (question.answer.is_some() || question.later_reply().is_some())
    {
        remark(ui, &format!("Your first prediction is kept: {prediction}"));
    }
    if question.after_reveal {
        remark(ui, "You replied after Reveal.");
    }
}

fn verdict_ui(ui: &mut Ui, cx: &PanelContext, question: &QuestionSpec, solution: &Solution) {
    let mut line = |text: String, ink| {
        announce(&ui.add(Label::new(bold(text).size(13.5).color(colour(cx.theme.ink(ink)))).wrap()));
    };
    let prediction = question.prediction();
    match solution.verdict(prediction, question.within) {
        Verdict::Held => line(format!("✓ Your prediction of {prediction} held."), Ink::Green),
        _ => line(format!("✗ Your prediction of {prediction} did not hold."), Ink::Red),
    }
    match question.later_reply().map(|reply| solution.verdict(reply, question.within)) {
        Some(Verdict::Held) => line("✓ Your new reply is right.".to_owned(), Ink::Green),
        Some(Verdict::Missed) => line("✗ Your new reply is not right.".to_owned(), Ink::Red),
        _ => {}
    }
}

fn check_button(ui: &mut Ui, cx: &mut PanelContext) {
    let session = &mut *cx.session;
    let has_prediction = (0..session.questions().len()).any(|index| session.awaits_verdict(index));
    let label = if session.verdicts_need_a_run() { "Run and check" } else { "Check" };
    let button = Button::new((Atom::grow(), label, Atom::grow()))
        .selected(has_prediction)
        .min_size(vec2(ui.available_width(), 28.0));
    if ui.add_enabled(has_prediction, button).on_disabled_hover_text("Type a prediction first").clicked() {
        session.check_replies();
    }
}
