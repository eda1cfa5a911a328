//! The heading of a formula or a table.

use egui::{Color32, Ui};

use crate::{
    app::{
        panel_context::PanelContext,
        widgets::{collapsing_row, set_listed},
    },
    schema::numbers,
};

/// An evaluation this many steps old is marked with its time.
pub const STALE: u64 = 6;

/// The row that opens and folds a formula or a table.
pub fn folding_title(
    ui: &mut Ui,
    cx: &mut PanelContext,
    key: &str,
    title: &str,
    meaning: &str,
    note: (&str, Color32),
) {
    let open = cx.session.is_unfolded(key);
    let row = collapsing_row(ui, open, title, note);
    let row = if open { row } else { row.on_hover_text(meaning) };
    // A presentation does not list what is folded, so there would be no way to open it again.
    if row.clicked() && !cx.presenting {
        set_listed(&mut cx.session.unfolded, key.to_owned(), !open);
    }
}

/// What some numbers were worked out for, and when, if that was not just now.
pub fn subject_and_time(cx: &PanelContext, subjects: &[String], step: u64, time: f64) -> String {
    let is_stale = cx.session.simulation.now().saturating_sub(step) > STALE;
    let names = match subjects {
        [others @ .., last] if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        _ => subjects.concat(),
    };
    let parts = [names, if is_stale { at_time(time) } else { String::new() }];
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(", ")
}

pub fn at_time(time: f64) -> String {
    format!("at {} s", numbers::fixed(time, 3))
}
