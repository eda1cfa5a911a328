//! The left panel: the constants that matter, the rest folded away, and the preset's notes.

use std::collections::BTreeMap;

use egui::{Panel, ScrollArea, Ui};

use super::{
    entry_editor::EntryEditor, questions::questions_ui, slide_list::SlideList, slider_editor::SliderEditor,
    trials::trials_ui,
};
use crate::{
    app::{
        panel_context::PanelContext,
        style::{self, GAP},
        widgets::{
            bidi, bold, caption, chip, collapsing_row, markdown, parameter_control::ParameterControl,
            sentence_case,
        },
    },
    preset::notes,
    render::colour,
    schema::Ink,
    simulation::Parameter,
};

#[derive(Default)]
pub struct ConstantsPanel {
    /// The groups that were opened or folded by hand, by lab and group.
    open_groups: BTreeMap<(&'static str, &'static str), bool>,
    sliders: SliderEditor,
    slides: SlideList,
}

impl ConstantsPanel {
    pub fn ui(&mut self, ui: &mut Ui, cx: &mut PanelContext) {
        let is_building = cx.session.is_editing() && cx.session.selected_entry().is_some();
        let restricted =
            cx.session.presentation().controls.is_some() || !cx.session.preset().worksheet.is_empty();
        // With few controls the notes are the main thing, so they come first and whole. A tab is too low to split.
        let notes_first = restricted || !is_building && style::is_compact(ui.ctx());
        if !notes_first && !is_building {
            notes_footer(ui, cx);
        }
        ScrollArea::vertical().id_salt(cx.session.info().id).auto_shrink(false).show(ui, |ui| {
            ui.set_width(ui.available_width() - GAP / 2.0);
            ui.add_space(2.0);
            ui.scope(|ui| self.slides.ui(ui, cx));
            ui.scope(|ui| EntryEditor::ui(ui, cx));
            if notes_first {
                ui.scope(|ui| {
                    ui.spacing_mut().item_spacing.y = GAP;
                    notes_ui(ui, cx, 15.0);
                });
                ui.add_space(GAP);
            }
            ui.scope(|ui| questions_ui(ui, cx));
            // The trials follow a few controls, but are not put under all of a lab's.
            let has_few_controls = cx.session.presentation().controls.is_some();
            if !has_few_controls {
                trials_ui(ui, cx);
            }
            self.controls_ui(ui, cx);
            if has_few_controls {
                trials_ui(ui, cx);
            }
        });
    }

    fn controls_ui(&mut self, ui: &mut Ui, cx: &mut PanelContext) {
        if cx.session.presentation().controls.is_none() {
            self.sliders.ui(ui, cx);
        }
        let (constants, mut parameters) = (cx.session.constants(), cx.session.visible_parameters());
        if let Some(listed) = &cx.session.presentation().controls {
            let listed: Vec<&Parameter> = listed
                .iter()
                .filter_map(|key| parameters.iter().find(|parameter| parameter.series.key() == *key))
                .collect();
            if !listed.is_empty() {
                caption(ui, "Constants");
            }
            return listed.iter().for_each(|parameter| parameter_ui(ui, cx, parameter, &constants));
        }
        parameters.retain(|parameter| parameter.constant().is_some());
        // The user's own come first.
        parameters.rotate_right(cx.session.preset().setup.math.sliders.len());
        for group in parameters.chunk_by(|a, b| a.field.group == b.field.group) {
            if group[0].field.group.is_empty() || self.group_heading(ui, cx, group) {
                group.iter().for_each(|parameter| parameter_ui(ui, cx, parameter, &constants));
            }
        }
    }

    /// Returns whether the group is open.
    fn group_heading(&mut self, ui: &mut Ui, cx: &PanelContext, group: &[Parameter]) -> bool {
        let (title, highlighted) = (group[0].field.group, cx.highlight.shown.as_deref());
        let id = (cx.session.info().id, title);
        // Notes that send the reader to a constant, by linking to its key, open its group.
        let open = self.open_groups.get(&id).copied().unwrap_or_else(|| {
            let linked = notes::linked_keys(&cx.session.presentation().notes);
            group.iter().any(|parameter| linked.contains(&parameter.series.key()))
        });
        // A folded slider cannot be highlighted, so its heading names it.
        let inside = group
            .iter()
            .find(|parameter| !open && highlighted == Some(parameter.field.key()))
            .map_or("", |parameter| parameter.field.quantity.label);
        if collapsing_row(ui, open, title, (inside, colour(cx.theme.ink(Ink::Blue)))).clicked() {
            self.open_groups.insert(id, !open);
        }
        open
    }
}

fn notes_footer(ui: &mut Ui, cx: &mut PanelContext) {
    let (presentation, room) = (cx.session.presentation(), ui.available_height());
    if presentation.title.is_empty() && presentation.notes.is_empty() {
        return;
    }
    let frame = egui::Frame::new().inner_margin(egui::Margin { top: GAP as i8, ..egui::Margin::ZERO });
    let panel =
        Panel::bottom(("notes", room as u32 / 100)).resizable(true).size_range(0.08 * room..=0.8 * room);
    panel.default_size(0.3 * room).frame(frame).show(ui, |ui| {
        ScrollArea::vertical()
            .id_salt("notes")
            .min_scrolled_height(0.0)
            .auto_shrink(false)
            .show(ui, |ui| notes_ui(ui, cx, 13.5));
    });
}

fn notes_ui(ui: &mut Ui, cx: &mut PanelContext, size: f32) {
    let presentation = cx.session.presentation();
    if !presentation.title.is_empty() {
        bidi::label(ui, bold(&presentation.title).size(size + 2.5));
    }
    markdown::show(ui, cx.typesetter, &presentation.notes, size);
}

fn parameter_ui(ui: &mut Ui, cx: &mut PanelContext, parameter: &Parameter, constants: &[f64]) {
    let key = parameter.series.key();
    // A body's own friction or restitution that it does not have starts from the global one.
    let global = || {
        cx.session
            .parameters()
            .iter()
            .find(|it| it.series.key() == parameter.field.key())?
            .get(constants, &())
    };
    let control = ParameterControl {
        field: &parameter.field,
        label: &parameter.series.label(),
        value: cx
            .session
            .parameter_value(parameter, constants)
            .or_else(global)
            .unwrap_or(parameter.field.usual.0),
        reset_value: cx.session.reset_value(parameter),
        hidden: cx.session.hides_start_of(&parameter.series),
        highlighted: cx.highlight.shown.as_ref() == Some(&key) && cx.highlight.from_formula,
        theme: cx.theme,
    };
    let mut compares = false;
    let rival =
        parameter.field.compared.then(|| sentence_case(&parameter.field.spell(cx.session.rival(parameter))));
    let compare = |ui: &mut Ui| {
        compares = rival.is_some_and(|rival| {
            chip(ui, false, &format!("Compare with {rival}"))
                .on_hover_text("Run both on this scene, the other one as a ghost")
                .clicked()
        });
    };
    let rect = control.show(ui, cx.typesetter, compare, |value| cx.session.set_parameter(parameter, value));
    if compares {
        let outcome = cx.session.compare(parameter);
        cx.report(outcome);
    }
    if ui.rect_contains_pointer(rect) {
        (cx.highlight.hovered, cx.highlight.from_formula) = (Some(key), false);
    }
}
