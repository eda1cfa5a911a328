//! The table of trials, which gets a row whenever the student notes a run.

use egui::{Button, Label, RichText, TextStyle, TextWrapMode, Ui, WidgetText};

use crate::{
    app::{
        panel_context::PanelContext,
        style::GAP,
        widgets::{bold, caption, glyph_button, text_table::text_table},
    },
    preset::TrialColumn,
    schema::Series,
};

const SIZE: f32 = 12.5;

/// `None` is the button that removes its row.
type TrialCell = Option<RichText>;

pub fn trials_ui(ui: &mut Ui, cx: &mut PanelContext) {
    let session = &*cx.session;
    let trials = &session.preset().worksheet.trials;
    if trials.is_empty() {
        return;
    }
    let series: Vec<Option<Series>> =
        trials.iter().map(|it| Some(session.trial_reading(&it.column)?.0)).collect();
    let heading = |series: &Series| match session.info().unit(&series.quantity) {
        "" => series.label(),
        unit => format!("{} ({unit})", series.label()),
    };
    let headings =
        series.iter().map(|series| Some(bold(series.as_ref().map(heading).unwrap_or_default()).size(SIZE)));
    let mut rows: Vec<Vec<TrialCell>> = vec![headings.collect()];
    for row in TrialColumn::rows(trials) {
        let cell = |(value, series): (&str, &Option<Series>)| {
            let is_hidden = series.as_ref().is_some_and(|series| session.view.hidden.covers(series));
            Some(RichText::new(if is_hidden { "?".to_owned() } else { value.replace('-', "−") }).size(SIZE))
        };
        rows.push(row.into_iter().zip(&series).map(cell).chain([None]).collect());
    }

    ui.add_space(GAP);
    caption(ui, "Trials");
    let mut removed = None;
    text_table(ui, &rows, cell_width, |ui, row, cell| match cell {
        Some(text) => {
            // Level with the button.
            ui.add_space(2.5);
            ui.add(Label::new(text.clone()).wrap());
        }
        None if glyph_button(ui, "×", &format!("Remove trial {row}")).clicked() => removed = Some(row - 1),
        None => {}
    });
    let note = ui.add_enabled(session.has_room_for_a_trial(), Button::new("Note this run"));
    if note.on_hover_text("Add a row with the values as they are now").clicked() {
        let outcome = cx.session.note_trial();
        cx.report(outcome);
    } else if let Some(row) = removed {
        let outcome = cx.session.remove_trial(row);
        cx.report(outcome);
    }
}

fn cell_width(cell: &TrialCell, ui: &Ui) -> f32 {
    const BUTTON: f32 = 20.0;
    cell.clone().map_or(BUTTON, |text| {
        WidgetText::from(text)
            .into_galley(ui, Some(TextWrapMode::Extend), f32::INFINITY, TextStyle::Body)
            .size()
            .x
    })
}
