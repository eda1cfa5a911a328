//! The right panel: each formula in symbols, with the real numbers put in, and its result.

mod card;
mod outline;
mod sheet;
mod table;
mod terms;
mod typeset;

use std::collections::HashMap;

use egui::{Color32, Label, RichText, ScrollArea, Ui};

pub use self::typeset::Typesetter;
use super::{
    Workbench,
    style::{self, GAP},
    widgets::{caption, fold, from_the_right, set_listed},
};
use crate::{
    formula::{Listing, ProbeLog},
    lab::Section,
    render::colour,
    schema::{numbers, seconds},
    simulation::Knob,
};

#[derive(Default)]
pub struct MathPanel {
    pub typesetter: Typesetter,
    /// For each formula at the present width: the smallest type and the greatest height that it has needed.
    /// It keeps both, so that changing digits do not shake the panel.
    room: HashMap<&'static str, (f32, f32)>,
    width: f32,
    /// The constant that is being dragged in a formula, and its value before rounding.
    drag: Option<(Knob, f64)>,
}

/// An evaluation this many steps old is marked with its time.
const STALE: u64 = 6;

impl Workbench {
    pub(super) fn math_panel(&mut self, ui: &mut Ui, probe_log: &ProbeLog) {
        if std::mem::replace(&mut self.math.width, ui.available_width()) != ui.available_width() {
            self.math.room.clear();
        }
        self.drag_constant(ui);
        ScrollArea::vertical().id_salt(self.session.info().id).auto_shrink(false).show(ui, |ui| {
            ui.set_width(ui.available_width() - GAP / 2.0);
            ui.add_space(2.0);
            let sections: Vec<&Section> =
                self.session.info().sections.iter().filter(|it| self.session.applies(it.condition)).collect();
            // What is being taught comes first; the rest waits below, folded.
            for unfolded in [true, false].into_iter().take(if self.presenting { 1 } else { 2 }) {
                let tables = |this: &mut Self, ui: &mut Ui| {
                    this.session
                        .info()
                        .tables
                        .iter()
                        .for_each(|spec| this.table(ui, spec, probe_log.table(spec.key), unfolded));
                };
                // Folded, they head the list, where they are seen without scrolling.
                if !unfolded {
                    tables(self, ui);
                }
                sections.iter().for_each(|section| self.section(ui, section, unfolded, probe_log));
                if unfolded {
                    tables(self, ui);
                }
            }
        });
    }

    fn section(&mut self, ui: &mut Ui, section: &Section, unfolded: bool, probe_log: &ProbeLog) {
        let formulas: Vec<_> = section
            .formulas
            .iter()
            .filter(|it| self.session.is_unfolded(it.key()) == unfolded)
            .map(|it| (it, probe_log.get(it.key())))
            .collect();
        let listing =
            section.listing.filter(|_| unfolded && (!formulas.is_empty() || section.formulas.is_empty()));
        if formulas.is_empty() && listing.is_none() {
            return;
        }
        let latest = formulas
            .iter()
            .filter_map(|(_, evaluation)| evaluation.as_ref())
            .max_by_key(|evaluation| evaluation.step);
        ui.horizontal(|ui| {
            ui.spacing_mut().interact_size.y = 16.0;
            let title = caption(ui, section.title);
            if !section.reading.is_empty() {
                title.on_hover_text(format!("Further reading: {}", section.reading));
            }

            if let Some(evaluation) = latest {
                let about = self.about(&evaluation.subjects, evaluation.step);
                from_the_right(ui, |ui| ui.add(Label::new(RichText::new(about).small().weak()).truncate()));
            }
        });
        if let Some(listing) = listing {
            style::card(self.theme).show(ui, |ui| self.listing(ui, listing, probe_log.line(listing)));
        }
        for (formula, evaluation) in &formulas {
            let dated = evaluation
                .as_ref()
                .zip(latest)
                .filter(|(own, latest)| own.step + STALE < latest.step)
                .map(|(own, _)| own.step);
            ui.push_id(formula.key(), |ui| {
                if unfolded {
                    style::card(self.theme)
                        .show(ui, |ui| self.card(ui, formula, evaluation.as_ref(), dated, section.reading));
                } else {
                    self.title_row(ui, formula, evaluation.as_ref(), dated);
                }
            });
        }
        ui.add_space(GAP / 2.0);
    }

    /// The row that opens and folds a formula or a table.
    fn folding_title(&mut self, ui: &mut Ui, key: &str, title: &str, meaning: &str, note: (&str, Color32)) {
        let open = self.session.is_unfolded(key);
        let row = fold(ui, open, title, note);
        let row = if open { row } else { row.on_hover_text(meaning) };
        // A presentation does not list what is folded, so there would be no way to open it again.
        if row.clicked() && !self.presenting {
            set_listed(&mut self.session.unfolded, key.to_owned(), !open);
        }
    }

    /// What some numbers were worked out for, and when, if that was not just now.
    fn about(&self, subjects: &[String], step: u64) -> String {
        let is_stale = self.session.simulation.now().saturating_sub(step) > STALE;
        let parts = [subjects.join(" and "), if is_stale { moment(step) } else { String::new() }];
        parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(", ")
    }

    fn listing(&self, ui: &mut Ui, listing: Listing, running: Option<usize>) {
        ui.set_width(ui.available_width());
        ui.spacing_mut().item_spacing.y = 1.0;
        for (index, line) in listing.iter().enumerate() {
            let is_lit = running == Some(index);
            let text =
                RichText::new(format!("{} {line}", if is_lit { "▸" } else { " " })).monospace().size(12.0);
            ui.label(if is_lit {
                text.background_color(colour(self.theme.accent).gamma_multiply(0.3))
            } else {
                text.weak()
            });
        }
    }
}

fn moment(step: u64) -> String {
    format!("at {} s", numbers::fixed(seconds(step), 2))
}
