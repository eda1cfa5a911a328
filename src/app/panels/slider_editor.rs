//! The form in which the user's own sliders are added, named and given their ranges.

use egui::{Grid, Label, RichText, Ui, vec2};

use crate::{
    app::{
        panel_context::PanelContext,
        style::{self, GAP},
        widgets::{
            caption, chip, field_colour, glyph_button, right_to_left,
            value_field::{ValueField, error_label},
        },
    },
    formula::read_number,
    session::Session,
    simulation::SliderSpec,
};

#[derive(Default)]
pub struct SliderEditor {
    is_open: bool,
}

impl SliderEditor {
    /// The heading of the constants, with the form under it while that is open.
    pub fn ui(&mut self, ui: &mut Ui, cx: &mut PanelContext) {
        let count = cx.session.preset().setup.math.sliders.len();
        let mut adds = false;
        ui.horizontal(|ui| {
            ui.spacing_mut().interact_size.y = 22.0;
            caption(ui, "Constants");
            let label = if count == 0 { "+ Slider" } else { "Edit sliders" };
            if !cx.presenting && right_to_left(ui, |ui| chip(ui, self.is_open && count > 0, label)).clicked()
            {
                (adds, self.is_open) = (count == 0, count == 0 || !self.is_open);
            }
        });
        if self.is_open && count > 0 && !cx.presenting {
            style::card(cx.theme).show(ui, |ui| {
                ui.set_width(ui.available_width());
                let outcome = table(ui, cx.session);
                error_label(ui, ui.scope_id(), outcome);
                ui.horizontal(|ui| {
                    adds = chip(ui, false, "+ Slider").clicked();
                    self.is_open =
                        !right_to_left(ui, |ui| chip(ui, true, "Done").accessible_name("Done with sliders"))
                            .clicked();
                });
            });
        }
        if adds {
            let outcome = cx.session.add_slider(&cx.session.unused_name("c"));
            cx.report(outcome);
        }
    }
}

fn table(ui: &mut Ui, session: &mut Session) -> Option<Result<(), String>> {
    const HEADINGS: [&str; 4] = ["Name", "From", "To", "Unit"];
    const WIDTHS: [f32; 4] = [0.32, 0.21, 0.21, 0.26];
    let (room, mut outcome) = (ui.available_width() - 20.0 - 2.0 * GAP, None);
    ui.visuals_mut().text_edit_bg_color = Some(field_colour(ui));
    let setup = session.preset().setup.clone();
    Grid::new("sliders").min_col_width(0.0).spacing(vec2(GAP / 2.0, 2.0)).show(ui, |ui| {
        for (heading, share) in HEADINGS.into_iter().zip(WIDTHS) {
            ui.add_sized([share * room, 14.0], Label::new(RichText::new(heading).small().weak()));
        }
        ui.end_row();
        for (index, (slider, field)) in setup.sliders().into_iter().zip(&*setup.math.sliders).enumerate() {
            // Its range would give a hidden value away.
            if session.view.hidden.covers(&field.quantity.into()) {
                continue;
            }
            let cells =
                [slider.name.clone(), field.min.to_string(), field.max.to_string(), slider.unit.clone()];
            for (column, current) in cells.into_iter().enumerate() {
                let name = format!("{} of slider {}", HEADINGS[column], index + 1);
                if let Some(text) =
                    (ValueField { name, current, hint: "", width: WIDTHS[column] * room }).show(ui)
                {
                    let changed = with_cell(slider.clone(), column, text.trim());
                    outcome = Some(changed.and_then(|changed| session.set_slider(index, Some(changed))));
                }
            }
            if glyph_button(ui, "×", &format!("Remove the slider {}", slider.name)).clicked() {
                outcome = Some(session.set_slider(index, None));
            }
            ui.end_row();
        }
    });
    outcome
}

/// A range that no longer holds the value takes it along.
fn with_cell(mut slider: SliderSpec, column: usize, text: &str) -> Result<SliderSpec, String> {
    match (column, &mut slider.range) {
        (0, _) => slider.name = text.to_owned(),
        (1 | 2, Some(range)) => {
            range[column - 1] = read_number(text, &slider.unit)?;
            slider.value = slider.value.max(range.x).min(range.y);
        }
        _ => slider.unit = text.to_owned(),
    }
    Ok(slider)
}
