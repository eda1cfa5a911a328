//! One formula: a row with its result while it is folded, and worked out in full once it is open.

use egui::{Label, Rect, RichText, Sense, Ui, WidgetInfo, accesskit::Role, vec2};

use super::{moment, sheet::Sheet, typeset};
use crate::{
    app::{Workbench, style::GAP},
    formula::{Evaluation, Formula, Term, Worked},
    render::colour,
    schema::numbers,
};

impl Workbench {
    /// `dated` is the step of an evaluation that is older than its section's heading says.
    pub(super) fn title_row(
        &mut self,
        ui: &mut Ui,
        formula: &Formula,
        evaluation: Option<&Evaluation>,
        dated: Option<u64>,
    ) {
        let folded = evaluation.filter(|_| !self.session.is_unfolded(formula.key()));
        let result = folded.map_or_else(String::new, |evaluation| self.term_text(evaluation, Term::Result));
        let (note, ink) = match dated {
            Some(step) => (format!("{result} {}", moment(step)), self.theme.muted),
            None => (result, self.theme.ink(formula.result.ink)),
        };
        self.folding_title(ui, formula.key(), formula.result.label, formula.meaning, (&note, colour(ink)));
    }

    /// A recorded value in plain text, with its unit.
    pub(super) fn term_text(&self, evaluation: &Evaluation, term: Term) -> String {
        let quantity = evaluation.formula.quantity(term);
        let is_hidden = self.session.view.hidden.covers_for(quantity, &evaluation.subjects);
        let text = if is_hidden { "?".to_owned() } else { evaluation.value(term).text(numbers::DIGITS) };
        numbers::with_unit(&text, self.session.info().unit(quantity))
    }

    pub(super) fn card(
        &mut self,
        ui: &mut Ui,
        formula: &'static Formula,
        evaluation: Option<&Evaluation>,
        dated: Option<u64>,
        reading: &str,
    ) {
        ui.spacing_mut().item_spacing.y = 2.0;
        self.title_row(ui, formula, evaluation, dated);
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
            &Worked::new(formula, unit, evaluation, &hidden, &tag),
            &mut self.math.typesetter,
            width,
            room.0,
        );
        *room = (sheet.size, sheet.height.max(room.1));
        let (rect, response) = ui.allocate_exact_size(vec2(width, room.1 + 2.0), Sense::click_and_drag());
        let spoken = evaluation.map_or_else(String::new, |evaluation| {
            format!(" = {}", self.term_text(evaluation, Term::Result))
        });
        response.widget_info(|| {
            WidgetInfo::labeled(Role::Label, true, format!("{} formula{spoken}", formula.result.label))
        });
        response.context_menu(|ui| {
            if ui.button("Copy as LaTeX").clicked() {
                ui.ctx().copy_text(Worked::new(formula, unit, evaluation, &hidden, &|_, tex| tex).latex());
                self.notify(ui.ctx(), "Copied the formula as LaTeX");
            }
            if !reading.is_empty() {
                ui.label(RichText::new(format!("Further reading: {reading}")).small().weak());
            }
        });
        if evaluation.is_none() {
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
            self.touch_term(ui, index, place, formula, term, evaluation);
        }
    }
}
