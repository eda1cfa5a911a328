//! A slide's open formulas and tables in a report.

use super::math::SvgMath;
use crate::{
    export::html::{self, element, text},
    formula::{Line, Table, TableSpec, Worked},
    schema::numbers,
    session::{OpenFormula, Session},
};

/// Before the run they are in symbols alone, since the numbers put in, or the sentence on what a formula means,
/// could be an answer. After it, one that never came into play is left out.
pub fn cards(session: &Session, has_run: bool, math: &mut SvgMath) -> String {
    let mut formulas = session.open_formulas();
    formulas.retain(|formula| !has_run || formula.occasion.is_some());
    let mut cards: String = formulas.iter().map(|it| formula(it, has_run, math)).collect();
    if has_run {
        cards.extend(session.open_tables().iter().map(|(spec, filled)| table(spec, filled, session)));
    }
    cards
}

fn formula(formula: &OpenFormula, has_run: bool, math: &mut SvgMath) -> String {
    let symbol = element("div", "", &math.formula(&formula.worked.symbol));
    let lines = formula.worked.lines.iter().take(if has_run { usize::MAX } else { 1 });
    let line = |chunks: &Vec<String>| {
        element(
            "div",
            "line",
            &pieces(chunks).iter().map(|tex| math.formula(tex)).collect::<Vec<_>>().join("<wbr>"),
        )
    };
    let worked = element("div", "worked", &(symbol + &lines.map(line).collect::<String>()));
    let occasion = formula
        .occasion
        .as_ref()
        .filter(|_| has_run)
        .map_or_else(String::new, |(subjects, time)| occasion(subjects, *time));
    card(formula.label, &occasion, if has_run { formula.meaning } else { "" }, &worked)
}

/// What a browser may break a line between. Each but the last ends in an operator, so that none reads as a result.
fn pieces(chunks: &[String]) -> Vec<String> {
    let mut pieces = vec![chunks[0].clone()];
    for chunk in &chunks[1..] {
        let last = pieces.last_mut().expect("there is a first piece");
        if chunk.trim_start_matches("{}").starts_with(r"\,") {
            last.push_str(chunk);
        } else {
            let (operator, operand) = Worked::split_operator(chunk);
            last.push_str(&operator);
            pieces.push(operand.to_owned());
        }
    }
    pieces
}

fn table(spec: &TableSpec, table: &Table, session: &Session) -> String {
    let width = table.lines.iter().map(|line| line.values.len()).fold(spec.columns.len(), usize::max);
    // A short row's values stand at the right, as in the window.
    let row = |label: &str, cells: Vec<String>, unit: &str| {
        [vec![label.to_owned()], vec![String::new(); width - cells.len()], cells, vec![unit.to_owned()]]
            .concat()
    };
    let line = |line: &Line| {
        row(&line.label, table.cells(line, &session.view.hidden), session.info().unit(&line.quantity))
    };
    let headings = row("", spec.columns.iter().map(|&heading| heading.to_owned()).collect(), "");
    let rows = html::table("values", &headings, table.lines.iter().map(line));
    card(spec.title, &occasion(&table.subjects, table.time), spec.meaning, &rows)
}

fn occasion(subjects: &[String], time: f64) -> String {
    [subjects, &[format!("at {} s", numbers::fixed(time, 2))]].concat().join(", ")
}

fn card(title: &str, occasion: &str, meaning: &str, content: &str) -> String {
    let heading = element("h3", "", &(text("span", "", title) + &text("small", "", occasion)));
    element("div", "card", &(heading + &text("p", "meaning", meaning) + content))
}
