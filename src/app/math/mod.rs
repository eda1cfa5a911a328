//! The right panel: each formula in symbols, with the real numbers put in, and its result.

mod outline;
mod sheet;
mod table;
mod typeset;

use std::collections::HashMap;

use egui::{CursorIcon, Label, Rect, RichText, ScrollArea, Sense, Ui, WidgetInfo, accesskit::Role, vec2};

use self::sheet::Sheet;
pub use self::typeset::Typesetter;
use super::{
    Workbench,
    control::snap,
    style::{self, GAP},
    widgets::{Notice, caption, fold, from_the_right},
};
use crate::{
    kit::{
        Findings, Firing, Formula, Listing, Section,
        formula::{Term, Worked},
        numbers, seconds,
    },
    render::colour,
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

/// A firing this many steps old is marked with its time.
const STALE: u64 = 6;

impl Workbench {
    pub(super) fn math_panel(&mut self, ui: &mut Ui, findings: &Findings) {
        if std::mem::replace(&mut self.math.width, ui.available_width()) != ui.available_width() {
            self.math.room.clear();
        }
        self.drag_constant(ui);
        let (constants, fields) = (self.session.constants(), self.session.lab().constants());
        let applies = |section: &&Section| {
            section.condition.is_none_or(|condition| condition.holds(fields, &constants))
        };
        ScrollArea::vertical().id_salt(self.session.info().id).auto_shrink(false).show(ui, |ui| {
            ui.set_width(ui.available_width() - GAP / 2.0);
            ui.add_space(2.0);
            let sections: Vec<&Section> = self.session.info().sections.iter().filter(applies).collect();
            // What is being taught comes first; the rest waits below, folded.
            for unfolded in [true, false].into_iter().take(if self.presenting { 1 } else { 2 }) {
                let tables = |this: &mut Self, ui: &mut Ui| {
                    this.session
                        .info()
                        .tables
                        .iter()
                        .for_each(|spec| this.table(ui, spec, findings.table(spec.key), unfolded));
                };
                // Folded, they head the list, where they are seen without scrolling.
                if !unfolded {
                    tables(self, ui);
                }
                sections.iter().for_each(|section| self.section(ui, section, unfolded, findings));
                if unfolded {
                    tables(self, ui);
                }
            }
        });
    }

    fn section(&mut self, ui: &mut Ui, section: &Section, unfolded: bool, findings: &Findings) {
        let is_unfolded = |formula: &Formula| self.session.unfolded.iter().any(|key| key == formula.key());
        let formulas: Vec<_> = section
            .formulas
            .iter()
            .filter(|it| is_unfolded(it) == unfolded)
            .map(|it| (it, findings.get(it.key())))
            .collect();
        let listing =
            section.listing.filter(|_| unfolded && (!formulas.is_empty() || section.formulas.is_empty()));
        if formulas.is_empty() && listing.is_none() {
            return;
        }
        let latest =
            formulas.iter().filter_map(|(_, firing)| firing.as_ref()).max_by_key(|firing| firing.step);
        ui.horizontal(|ui| {
            ui.spacing_mut().interact_size.y = 16.0;
            let title = caption(ui, section.title);
            if !section.reading.is_empty() {
                title.on_hover_text(format!("Further reading: {}", section.reading));
            }

            if let Some(firing) = latest {
                let about = self.about(&firing.subjects, firing.step);
                from_the_right(ui, |ui| ui.add(Label::new(RichText::new(about).small().weak()).truncate()));
            }
        });
        if let Some(listing) = listing {
            style::card(self.theme).show(ui, |ui| self.listing(ui, listing, findings.line(listing)));
        }
        for (formula, firing) in &formulas {
            // One that is older than its heading says carries its own time.
            let dated = firing
                .as_ref()
                .zip(latest)
                .filter(|(own, latest)| own.step + STALE < latest.step)
                .map(|(own, _)| own.step);
            ui.push_id(formula.key(), |ui| {
                if unfolded {
                    style::card(self.theme)
                        .show(ui, |ui| self.card(ui, formula, firing.as_ref(), dated, section.reading));
                } else if self.title_row(ui, formula, firing.as_ref(), dated, false) {
                    self.session.unfolded.push(formula.key().to_owned());
                }
            });
        }
        ui.add_space(GAP / 2.0);
    }

    /// What some numbers were worked out for, and when, if that was not just now.
    fn about(&self, subjects: &[String], step: u64) -> String {
        let is_stale = self.session.simulation.now().saturating_sub(step) > STALE;
        let parts = [
            subjects.join(" and "),
            if is_stale { format!("at {:.2} s", seconds(step)) } else { String::new() },
        ];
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

    /// Returns whether it was clicked.
    fn title_row(
        &self,
        ui: &mut Ui,
        formula: &Formula,
        firing: Option<&Firing>,
        dated: Option<u64>,
        open: bool,
    ) -> bool {
        let result =
            firing.filter(|_| !open).map_or_else(String::new, |firing| self.term_text(firing, Term::Result));
        let (note, ink) = match dated {
            Some(step) => (format!("{result} at {:.2} s", seconds(step)), self.theme.muted),
            None => (result, self.theme.ink(formula.result.ink)),
        };
        let row = fold(ui, open, formula.result.label, (&note, colour(ink)));
        if open { row.clicked() } else { row.on_hover_text(formula.meaning).clicked() }
    }

    /// A recorded value in plain text, with its unit.
    fn term_text(&self, firing: &Firing, term: Term) -> String {
        let quantity = firing.formula.quantity(term);
        let is_hidden = self.session.view.hidden.covers_for(quantity, &firing.subjects);
        let text = if is_hidden { "?".to_owned() } else { firing.value(term).text(numbers::DIGITS) };
        numbers::with_unit(&text, self.session.info().unit(quantity))
    }

    fn card(
        &mut self,
        ui: &mut Ui,
        formula: &'static Formula,
        firing: Option<&Firing>,
        dated: Option<u64>,
        reading: &str,
    ) {
        ui.spacing_mut().item_spacing.y = 2.0;
        if self.title_row(ui, formula, firing, dated, true) {
            self.session.unfolded.retain(|key| key != formula.key());
        }
        ui.add(Label::new(RichText::new(formula.meaning).size(12.5).weak()).wrap());
        ui.add_space(GAP / 2.0);

        let terms: Vec<Term> = [Term::Result].into_iter().chain((formula.tree)().terms()).collect();
        let tag = |term: Term, tex: String| {
            typeset::tagged(terms.iter().position(|&it| it == term).unwrap_or(0), &tex)
        };
        let (unit, hidden) = (self.session.info().unit(&formula.result), self.session.view.hidden.clone());
        let width = ui.available_width();
        let room = self.math.room.entry(formula.key()).or_insert(((width / 16.0).clamp(16.0, 22.0), 0.0));
        let sheet = Sheet::new(
            &Worked::new(formula, unit, firing, &hidden, &tag),
            &mut self.math.typesetter,
            width,
            room.0,
        );
        *room = (sheet.size, sheet.height.max(room.1));
        let (rect, response) = ui.allocate_exact_size(vec2(width, room.1 + 2.0), Sense::click_and_drag());
        let spoken =
            firing.map_or_else(String::new, |firing| format!(" = {}", self.term_text(firing, Term::Result)));
        response.widget_info(|| {
            WidgetInfo::labeled(Role::Label, true, format!("{} formula{spoken}", formula.result.label))
        });
        response.context_menu(|ui| {
            if ui.button("Copy as LaTeX").clicked() {
                ui.ctx().copy_text(Worked::new(formula, unit, firing, &hidden, &|_, tex| tex).latex());
                self.notice = Some(Notice::new(ui.ctx(), "Copied the formula as LaTeX"));
            }
            if !reading.is_empty() {
                ui.label(RichText::new(format!("Further reading: {reading}")).small().weak());
            }
        });
        if firing.is_none() {
            let whose = if self.session.view.selection.is_some() { " for what is selected" } else { "" };
            ui.label(RichText::new(format!("This has not run yet{whose}.")).small().weak().italics());
        }
        if !ui.is_rect_visible(rect) {
            return;
        }

        let backing = ui.painter().add(egui::Shape::Noop);
        let ink = |tag: Option<usize>| {
            colour(tag.map_or(self.theme.text, |tag| self.theme.ink(formula.quantity(terms[tag]).ink)))
        };
        let painted = sheet
            .pieces
            .iter()
            .flat_map(|(piece, at)| piece.paint(ui.painter(), rect.min + *at, sheet.size, ink));
        let places: Vec<(Term, Rect)> = painted.map(|(tag, place)| (terms[tag], place.expand(2.0))).collect();
        let lit = places.iter().filter(|(term, _)| {
            self.knob_of(formula, *term).is_some_and(|knob| self.lit.shown == Some(knob.series.key()))
        });
        let glow = colour(self.theme.accent).gamma_multiply(0.3);
        ui.painter().set(
            backing,
            lit.map(|(_, place)| egui::Shape::rect_filled(*place, 4.0, glow)).collect::<Vec<_>>(),
        );
        for (index, &(term, place)) in places.iter().enumerate() {
            self.touch_term(ui, index, place, formula, term, firing);
        }
    }

    /// The constant that a term is, or comes from.
    fn knob_of(&self, formula: &Formula, term: Term) -> Option<&Knob> {
        let (quantity, constants) =
            (formula.quantity(term), &self.session.knobs()[..self.session.lab().constants().len()]);
        match term {
            Term::Constant(index) => constants.get(index),
            _ => {
                let mut told = constants.iter().filter(|knob| quantity.tells.contains(&knob.field.key()));
                told.find(|knob| knob.field.quantity.symbol.chars().next() == quantity.symbol.chars().next())
            }
        }
    }

    fn touch_term(
        &mut self,
        ui: &mut Ui,
        index: usize,
        place: Rect,
        formula: &Formula,
        term: Term,
        firing: Option<&Firing>,
    ) {
        let knob = self.knob_of(formula, term).cloned();
        let free = |knob: &Knob| {
            self.session.may_change(knob.field.key()) && !self.session.view.hidden.covers(&knob.series)
        };
        let draggable = knob.clone().filter(free);
        let response = ui.interact(
            place,
            ui.scope_id().with(index),
            if draggable.is_some() { Sense::DRAG } else { Sense::hover() },
        );
        let label = formula.quantity(term).label;
        response.widget_info(|| {
            WidgetInfo::labeled(Role::Label, true, format!("{label} in {}", formula.result.label))
        });
        if !response.contains_pointer() {
            return;
        }
        if let Some(knob) = knob.filter(|_| self.math.drag.is_none()) {
            (self.lit.hovered, self.lit.by_formula) = (Some(knob.series.key()), true);
        }
        let mut tip = firing
            .map_or_else(|| label.to_owned(), |firing| format!("{label}: {}", self.term_text(firing, term)));
        if let Some(knob) = draggable {
            ui.ctx().set_cursor_icon(CursorIcon::ResizeHorizontal);
            tip += &format!("\nDrag sideways to change {}.", knob.field.quantity.label.to_lowercase());
            if response.is_pointer_button_down_on() && self.math.drag.is_none() {
                self.math.drag =
                    self.session.knob_value(&knob, &self.session.constants()).map(|value| (knob, value));
            }
        }
        response.on_hover_text(tip);
    }

    /// The drag is kept here and not on the symbol, which moves as the numbers around it change.
    fn drag_constant(&mut self, ui: &Ui) {
        /// Points of drag from one end of the slider's range to the other.
        const TRAVEL: f64 = 400.0;
        let (down, moved) =
            ui.input(|input| (input.pointer.primary_down(), f64::from(input.pointer.delta().x)));
        self.math.drag.take_if(|_| !down);
        let Some((knob, value)) = &mut self.math.drag else { return };
        ui.ctx().set_cursor_icon(CursorIcon::ResizeHorizontal);
        (self.lit.hovered, self.lit.by_formula) = (Some(knob.series.key()), true);
        if moved != 0.0 {
            let (field, (low, high)) = (knob.field, knob.field.usual);
            let next = if field.logarithmic {
                *value * libm::pow(high / low, moved / TRAVEL)
            } else {
                *value + (high - low) * moved / TRAVEL
            };
            *value = next.clamp(field.min, field.max);
            if let Err(cause) = self.session.set(knob, snap(&field, *value)) {
                self.notice = Some(Notice::new(ui.ctx(), cause));
            }
        }
    }
}
