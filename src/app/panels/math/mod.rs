//! The right panel: each formula in symbols, with the real numbers put in, and its result.

mod card;
mod editable;
mod heading;
mod legend;
mod outline;
mod quantities;
mod shader;
mod table;
mod terms;

use egui::{InputState, Label, Rangef, Rect, RichText, ScrollArea, TextEdit, Ui, vec2};

use self::{
    card::{FormulaCards, title_row},
    heading::{STALE, subject_and_time},
    outline::MathItem,
    quantities::QuantityCards,
    table::table_ui,
};
use crate::{
    app::{
        panel_context::PanelContext,
        style::{self, GAP},
        widgets::{caption, chip, clipped_ui, field_colour, glyph_button, right_to_left},
    },
    formula::{Evaluation, Listing, ProbeLog},
    lab::Section,
    render::colour,
};

/// Seconds after the pointer last moved, in which a click may still follow.
const AIMING_TIME: f32 = 3.0;

#[derive(Default)]
pub struct MathPanel {
    cards: FormulaCards,
    quantities: QuantityCards,
    /// The lab and the slide that the rest is about.
    scene: (&'static str, usize),
    search: String,
    shows_all: bool,
    /// The keys of what applies. They are held while the pointer aims at a row, so that it does not move away.
    applying: Vec<&'static str>,
    /// The card that was opened last, and where it lay in the list. It is kept in view until it is scrolled away.
    followed: Option<(&'static str, Rangef)>,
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
        let scene = (cx.session.info().id, cx.session.slide());
        if self.scene != scene {
            *self = Self { scene, ..Self::default() };
        }
        self.cards.begin_frame(ui, cx);
        if !cx.presenting {
            ui.horizontal(|ui| right_to_left(ui, |ui| self.search_ui(ui, cx)));
        }
        let mut items = MathItem::all(cx.session);
        let is_being_aimed_at = ui.rect_contains_pointer(ui.available_rect_before_wrap())
            && ui.input(|input| input.pointer.time_since_last_movement() < AIMING_TIME);
        if !(cx.session.is_playing() && is_being_aimed_at) {
            let applying = items.iter().filter(|item| item.applies(probe_log, cx.session.simulation.now()));
            self.applying = applying.map(|item| item.key()).collect();
        }
        let is_searching = !self.search.trim().is_empty() && !cx.presenting;
        items.retain(|item| {
            if cx.presenting {
                item.is_open(cx.session)
            } else if is_searching {
                item.matches(&self.search)
            } else {
                self.shows_all
                    || item.is_featured(cx.session)
                    || item.is_open(cx.session)
                    || self.applying.contains(&item.key())
            }
        });
        let (featured, others): (Vec<_>, Vec<_>) =
            items.iter().partition(|item| item.is_featured(cx.session));
        let area = ScrollArea::vertical().id_salt((scene, is_searching));
        let is_scrolled_by_hand =
            |input: &InputState| input.is_scrolling() || input.pointer.is_decidedly_dragging();
        self.followed.take_if(|_| ui.input(is_scrolled_by_hand));
        area.min_scrolled_height(0.0).auto_shrink(false).show(ui, |ui| {
            ui.set_width(ui.available_width() - GAP / 2.0);
            ui.add_space(2.0);
            if !is_searching {
                self.quantities.ui(ui, cx, &mut self.cards);
            } else if items.is_empty() {
                ui.label(RichText::new("No formula of this lab has those words.").weak());
            }
            let (top, mut listed) = (ui.min_rect().top(), Vec::new());
            for (items, has_headings) in [(featured, false), (others, true)] {
                let title = |item: &MathItem| item.section().map(|section| section.title);
                for group in items.chunk_by(|a, b| title(a) == title(b)) {
                    group_head_ui(ui, cx, group, probe_log, has_headings, &mut listed);
                    self.group_ui(ui, cx, group, probe_log, has_headings, top);
                }
            }
        });
    }

    /// Laid out from the right.
    fn search_ui(&mut self, ui: &mut Ui, cx: &PanelContext) {
        ui.spacing_mut().item_spacing.x = GAP / 2.0;
        ui.add_space(GAP / 2.0);
        if self.quantities.add_button(ui, cx) {
            self.search.clear();
        }
        let all = chip(ui, self.shows_all, "All").accessible_name("All formulas");
        self.shows_all ^= all.on_hover_text("List the formulas that do not apply just now too").clicked();
        let field = TextEdit::singleline(&mut self.search).id_salt("search").hint_text("Search");
        let field = field.background_color(field_colour(ui)).margin(vec2(6.0, 3.0));
        let field = ui.add(field.desired_width(ui.available_width())).accessible_name("Search the formulas");
        if !self.search.is_empty() {
            let end = field.rect.with_min_x(field.rect.right() - 22.0);
            if glyph_button(&mut clipped_ui(ui, "clear", end), "×", "Clear the search").clicked() {
                self.search.clear();
            }
        }
    }

    /// Neighbours from one section. `top` is that of the whole list.
    fn group_ui(
        &mut self,
        ui: &mut Ui,
        cx: &mut PanelContext,
        group: &[MathItem],
        probe_log: &ProbeLog,
        has_heading: bool,
        top: f32,
    ) {
        // Under no heading, the first card says what a heading would.
        let first_card = group.iter().find(|item| item.is_open(cx.session)).map(|item| item.key());
        let latest = latest(group, probe_log).filter(|_| has_heading || first_card.is_some());
        for &item in group {
            let was_open = item.is_open(cx.session);
            let shown = ui.push_id(item.key(), |ui| match item {
                MathItem::Formula(section, formula) => {
                    let evaluation = probe_log.get(formula.key());
                    let formula = evaluation.as_ref().map_or(formula, |evaluation| &evaluation.formula);
                    let newest = latest.as_ref().map_or(cx.session.simulation.now(), |latest| latest.step);
                    let dated =
                        evaluation.as_ref().filter(|own| own.step + STALE < newest).map(|own| own.time);
                    if !was_open {
                        return title_row(ui, cx, formula, evaluation.as_ref(), dated);
                    }
                    style::card(cx.theme).show(ui, |ui| {
                        if !has_heading && first_card == Some(item.key()) {
                            section_line(ui, cx, section, latest.as_ref());
                        }
                        self.cards.ui(ui, cx, formula, evaluation.as_ref(), dated, section);
                        shader::shader_ui(ui, cx, formula, probe_log);
                    });
                }
                MathItem::Listing(_) => {}
                MathItem::Table(spec) => table_ui(ui, cx, spec, probe_log.table(spec.key)),
            });
            if !was_open && item.is_open(cx.session) {
                self.followed = Some((item.key(), Rangef::NOTHING));
                ui.ctx().request_repaint();
            } else {
                self.follow(ui, item.key(), shown.response.rect, top);
            }
        }
    }

    /// Scrolls to the followed card when it has grown, or been moved by the rows above it.
    fn follow(&mut self, ui: &Ui, key: &str, card: Rect, top: f32) {
        let Some((_, place)) = self.followed.as_mut().filter(|(followed, _)| *followed == key) else {
            return;
        };
        let now = Rangef::new((card.top() - top).round(), (card.bottom() - top).round());
        if std::mem::replace(place, now) != now {
            // Of a card that is higher than the panel, the top matters most.
            ui.scroll_to_rect(
                card.with_max_y(card.bottom().min(card.top() + ui.clip_rect().height() - GAP)),
                None,
            );
        }
    }
}

/// The last evaluation among some formulas.
fn latest(group: &[MathItem], probe_log: &ProbeLog) -> Option<Evaluation> {
    group.iter().filter_map(|item| probe_log.get(item.key())).max_by_key(|evaluation| evaluation.step)
}

/// What stands over a group: its heading, and its section's listing while a formula is open. `listed` holds the listings
/// that are shown already.
fn group_head_ui(
    ui: &mut Ui,
    cx: &PanelContext,
    group: &[MathItem],
    probe_log: &ProbeLog,
    has_heading: bool,
    listed: &mut Vec<Listing>,
) {
    let Some(section) = group[0].section() else {
        if has_heading {
            ui.add_space(GAP / 2.0);
            caption(ui, "Tables");
        }
        return;
    };
    if has_heading || section.formulas.is_empty() {
        ui.add_space(GAP / 2.0);
        let about = latest(group, probe_log).map(|it| subject_and_time(cx, &it.subjects, it.step, it.time));
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().interact_size.y = 16.0;
            let title = caption(ui, section.title);
            if !section.reading.is_empty() {
                title.on_hover_text(format!("Further reading: {}", section.reading));
            }
            if let Some(about) = about.filter(|about| !about.is_empty()) {
                ui.label(RichText::new(format!("·  {about}")).small().weak());
            }
        });
    }
    let is_open = group.iter().any(|item| item.is_open(cx.session));
    if let Some(listing) = section.listing.filter(|listing| is_open && !listed.contains(listing)) {
        listed.push(listing);
        style::card(cx.theme).show(ui, |ui| listing_ui(ui, cx, listing, probe_log.line(listing)));
    }
}

/// In small print on a card that stands under no heading: its section, and what it was worked out for.
fn section_line(ui: &mut Ui, cx: &PanelContext, section: &Section, evaluation: Option<&Evaluation>) {
    let about = evaluation.map(|it| subject_and_time(cx, &it.subjects, it.step, it.time));
    let text = match about.filter(|about| !about.is_empty()) {
        Some(about) => format!("{} · {about}", section.title),
        None => section.title.to_owned(),
    };
    ui.spacing_mut().item_spacing.y = 0.0;
    ui.add(Label::new(RichText::new(text).size(11.5).weak()).wrap());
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
