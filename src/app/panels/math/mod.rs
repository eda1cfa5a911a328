//! The right panel: each formula in symbols, with the real numbers put in, and its result.

mod card;
mod editable;
mod heading;
mod legend;
mod quantities;
mod table;
mod terms;

use egui::{Label, RichText, ScrollArea, Ui};

use self::{
    card::{FormulaCards, title_row},
    heading::{STALE, subject_and_time},
    quantities::QuantityCards,
    table::table_ui,
};
use crate::{
    app::{
        panel_context::PanelContext,
        style::{self, GAP},
        widgets::{caption, collapsing_row, right_to_left},
    },
    formula::{Listing, ProbeLog},
    lab::{Section, SectionKind},
    render::colour,
};

#[derive(Default)]
pub struct MathPanel {
    cards: FormulaCards,
    quantities: QuantityCards,
    shows_engine: bool,
}

impl MathPanel {
    /// A presentation shows only what is unfolded, and listings that stand alone.
    pub fn has_content(cx: &PanelContext) -> bool {
        let stands_alone = |section: &Section| section.listing.is_some() && section.formulas.is_empty();
        !cx.presenting
            || !cx.session.unfolded.is_empty()
            || cx.session.info().sections.iter().any(stands_alone)
    }

    pub fn ui(&mut self, ui: &mut Ui, cx: &mut PanelContext, probe_log: &ProbeLog) {
        self.cards.begin_frame(ui, cx);
        ScrollArea::vertical().id_salt(cx.session.info().id).auto_shrink(false).show(ui, |ui| {
            ui.set_width(ui.available_width() - GAP / 2.0);
            ui.add_space(2.0);
            self.quantities.ui(ui, cx, &mut self.cards);
            let sections: Vec<&Section> =
                cx.session.info().sections.iter().filter(|it| cx.session.applies(it.condition)).collect();
            // What is being taught comes first; the rest waits below, folded.
            for unfolded in [true, false].into_iter().take(if cx.presenting { 1 } else { 2 }) {
                let tables = |ui: &mut Ui, cx: &mut PanelContext| {
                    for spec in cx.session.info().tables {
                        table_ui(ui, cx, spec, probe_log.table(spec.key), unfolded);
                    }
                };
                // Folded tables head the list, where they are seen without scrolling.
                if !unfolded {
                    tables(ui, cx);
                }
                let (deeper, listed): (Vec<&Section>, Vec<_>) =
                    sections.iter().partition(|it| it.kind == SectionKind::Engine && !unfolded);
                listed.iter().for_each(|section| self.section_ui(ui, cx, section, unfolded, probe_log));
                if !deeper.is_empty() {
                    let no_note = ("", colour(cx.theme.muted));
                    self.shows_engine ^=
                        collapsing_row(ui, self.shows_engine, "The engine's own lines", no_note).clicked();
                }
                if self.shows_engine {
                    deeper.iter().for_each(|section| self.section_ui(ui, cx, section, unfolded, probe_log));
                }
                if unfolded {
                    tables(ui, cx);
                }
            }
        });
    }

    fn section_ui(
        &mut self,
        ui: &mut Ui,
        cx: &mut PanelContext,
        section: &Section,
        unfolded: bool,
        probe_log: &ProbeLog,
    ) {
        let formulas: Vec<_> = section
            .formulas
            .iter()
            .filter(|it| cx.session.is_unfolded(it.key()) == unfolded)
            .map(|it| (it, probe_log.get(it.key())))
            .filter(|(_, evaluation)| unfolded || evaluation.is_some() || section.kind == SectionKind::Plain)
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
                let about = subject_and_time(cx, &evaluation.subjects, evaluation.step, evaluation.time);
                right_to_left(ui, |ui| ui.add(Label::new(RichText::new(about).small().weak()).truncate()));
            }
        });
        if let Some(listing) = listing {
            style::card(cx.theme).show(ui, |ui| listing_ui(ui, cx, listing, probe_log.line(listing)));
        }
        for (formula, evaluation) in &formulas {
            let formula = evaluation.as_ref().map_or(*formula, |evaluation| &evaluation.formula);
            let dated = evaluation
                .as_ref()
                .zip(latest)
                .filter(|(own, latest)| own.step + STALE < latest.step)
                .map(|(own, _)| own.time);
            ui.push_id(formula.key(), |ui| {
                if unfolded {
                    style::card(cx.theme).show(ui, |ui| {
                        self.cards.ui(ui, cx, formula, evaluation.as_ref(), dated, section);
                    });
                } else {
                    title_row(ui, cx, formula, evaluation.as_ref(), dated);
                }
            });
        }
        ui.add_space(GAP / 2.0);
    }
}

fn listing_ui(ui: &mut Ui, cx: &PanelContext, listing: Listing, running: Option<usize>) {
    ui.set_width(ui.available_width());
    ui.spacing_mut().item_spacing.y = 1.0;
    for (index, line) in listing.iter().enumerate() {
        let is_highlighted = running == Some(index);
        let text = RichText::new(format!("{} {line}", if is_highlighted { "▸" } else { " " }))
            .monospace()
            .size(12.0);
        ui.label(if is_highlighted {
            text.background_color(colour(cx.theme.accent).gamma_multiply(0.3))
        } else {
            text.weak()
        });
    }
}
