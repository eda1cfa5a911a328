//! One formula: a row with its result while it is folded, and worked out in full once it is open.

use std::collections::BTreeMap;

use egui::{Label, Rect, RichText, Sense, Ui, WidgetInfo, accesskit::Role, vec2};

use super::{
    editable::editable_ui,
    heading::{at_time, folding_title},
    legend::{legend_ui, with_names},
    terms::{CardTerm, TermDrag, parameter_of, term_text},
};
use crate::{
    app::{
        panel_context::PanelContext,
        style::GAP,
        widgets::{formula_layout::FormulaLayout, typeset},
    },
    formula::{Evaluation, Formula, Term, Worked},
    lab::{Section, SectionKind},
    render::colour,
};

/// Wraps a term's TeX, to colour it and to find it again.
type Tag<'a> = &'a dyn Fn(Term, String) -> String;

/// What a card shows, whether the formula is a lab's or the user's.
pub struct CardContent<'a> {
    /// Tells it from other formulas.
    pub key: String,
    /// The result first.
    pub terms: Vec<CardTerm>,
    pub worked: &'a dyn Fn(Tag) -> Worked,
    pub reading: &'a str,
}

#[derive(Default)]
pub struct FormulaCards {
    /// For each formula at the present width: the smallest type and the greatest height that it has needed.
    /// It keeps both, so that changing digits do not shake the panel.
    sizes: BTreeMap<String, (f32, f32)>,
    width: f32,
    drag: TermDrag,
}

impl FormulaCards {
    pub fn begin_frame(&mut self, ui: &Ui, cx: &mut PanelContext) {
        if std::mem::replace(&mut self.width, ui.available_width()) != ui.available_width() {
            self.sizes.clear();
        }
        self.drag.update(ui, cx);
    }

    pub fn ui(
        &mut self,
        ui: &mut Ui,
        cx: &mut PanelContext,
        formula: &Formula,
        evaluation: Option<&Evaluation>,
        dated: Option<f64>,
        section: &Section,
    ) {
        ui.spacing_mut().item_spacing.y = 2.0;
        title_row(ui, cx, formula, evaluation, dated);
        let typed = evaluation.and_then(|evaluation| evaluation.typed.as_ref());
        if typed.is_none() {
            ui.add(Label::new(RichText::new(formula.meaning).size(12.5).weak()).wrap());
        }
        ui.add_space(GAP / 2.0);

        let editable = cx.session.info().editable_formulas.iter().find(|it| it.result.key == formula.key());
        let editable = editable
            .filter(|it| cx.session.may_change(it.key) && !cx.session.view.hidden.covers(&it.result.into()));
        if let Some(editable) = editable {
            editable_ui(ui, cx, editable);
        }

        let quantity = |term| evaluation.map_or_else(|| formula.quantity(term), |it| it.quantity(term));
        let term = |term| CardTerm {
            term,
            label: with_names(quantity(term).label, evaluation.map_or(&[], |it| &it.subjects)),
            symbol: quantity(term).symbol,
            ink: quantity(term).ink,
            value: evaluation.map(|evaluation| term_text(cx, evaluation, term)),
            parameter: parameter_of(cx.session, quantity(term)).cloned(),
        };
        let tree = evaluation.map_or_else(|| (formula.tree)(), Evaluation::tree);
        let terms = [Term::Result].into_iter().chain(tree.terms()).map(term).collect();
        let (unit, hidden) = (cx.session.info().unit(&formula.result), cx.session.view.hidden.clone());
        let worked = &|tag: Tag| Worked::new(formula, unit, evaluation, &hidden, tag);
        let key =
            typed.map_or_else(|| format!("{} {}", formula.key(), formula.meaning), |typed| typed.text());
        let content = CardContent { key, terms, worked, reading: section.reading };
        self.worked_ui(ui, cx, &content);
        if section.kind != SectionKind::Plain {
            legend_ui(ui, cx, tree, &content.terms[1..]);
        }
    }

    pub fn worked_ui(&mut self, ui: &mut Ui, cx: &mut PanelContext, content: &CardContent) {
        let CardContent { key, terms, worked, reading } = content;
        let tag = |term: Term, tex: String| match terms.iter().position(|it| it.term == term) {
            Some(tag) => typeset::tagged(tag, &tex),
            None => tex,
        };
        let (width, result) = (ui.available_width(), &terms[0]);
        let room = self.sizes.entry(key.clone()).or_insert(((width / 16.0).clamp(16.0, 22.0), 0.0));
        let layout = FormulaLayout::new(&worked(&tag), cx.typesetter, width, room.0);
        *room = (layout.size, layout.height.max(room.1));
        let (rect, response) = ui.allocate_exact_size(vec2(width, room.1 + 2.0), Sense::click());
        let spoken = result.value.as_ref().map_or_else(String::new, |value| format!(" = {value}"));
        response.widget_info(|| {
            WidgetInfo::labeled(Role::Label, true, format!("{} formula{spoken}", result.label))
        });
        response.context_menu(|ui| {
            if ui.button("Copy as LaTeX").clicked() {
                ui.ctx().copy_text(worked(&|_, tex| tex).latex());
                cx.notify("Copied the formula as LaTeX");
            }
            if !reading.is_empty() {
                ui.label(RichText::new(format!("Further reading: {reading}")).small().weak());
            }
        });
        if !ui.is_rect_visible(rect) {
            return;
        }

        let backing = ui.painter().add(egui::Shape::Noop);
        let ink = |tag: Option<usize>| colour(tag.map_or(cx.theme.text, |tag| cx.theme.ink(terms[tag].ink)));
        let painted = layout
            .pieces
            .iter()
            .flat_map(|(piece, at)| piece.paint(ui.painter(), rect.min + *at, layout.size, ink));
        let places: Vec<(&CardTerm, Rect)> =
            painted.map(|(tag, place)| (&terms[tag], place.expand(2.0))).collect();
        let highlighted = places.iter().filter(|(term, _)| {
            term.parameter
                .as_ref()
                .is_some_and(|parameter| cx.highlight.shown == Some(parameter.series.key()))
        });
        let glow = colour(cx.theme.accent).gamma_multiply(0.3);
        ui.painter().set(
            backing,
            highlighted.map(|(_, place)| egui::Shape::rect_filled(*place, 4.0, glow)).collect::<Vec<_>>(),
        );
        for (index, &(term, place)) in places.iter().enumerate() {
            self.drag.term_ui(ui, cx, (index, place), term, &result.label);
        }
    }
}

/// `dated` is the time of an evaluation that is older than its section's heading says.
pub fn title_row(
    ui: &mut Ui,
    cx: &mut PanelContext,
    formula: &Formula,
    evaluation: Option<&Evaluation>,
    dated: Option<f64>,
) {
    let folded = evaluation.filter(|_| !cx.session.is_unfolded(formula.key()));
    let result = folded.map_or_else(String::new, |evaluation| term_text(cx, evaluation, Term::Result));
    let (note, ink) = match dated {
        Some(time) => (format!("{result} {}", at_time(time)), cx.theme.muted),
        None => (result, cx.theme.ink(formula.result.ink)),
    };
    folding_title(ui, cx, formula.key(), formula.result.label, formula.meaning, (&note, colour(ink)));
}
