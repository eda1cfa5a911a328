//! The bar over the viewport: the lab's tools and actions, the ruler and the overlays.

use egui::{Label, RichText, Ui};

use super::ruler::Ruler;
use crate::{
    app::{
        command::Command,
        panel_context::PanelContext,
        style::GAP,
        widgets::{self, chip, right_to_left},
    },
    lab::{AnyAction, ControlId, Tool},
    simulation::Input,
};

pub fn tools_ui(ui: &mut Ui, cx: &mut PanelContext, ruler: &mut Ruler, stopwatch: &mut bool) {
    ui.spacing_mut().item_spacing.x = GAP / 2.0;
    ui.horizontal(|ui| {
        right_to_left(ui, |ui| {
            widgets::sticky_menu(ui, "Show ▾", |ui| overlay_menu(ui, cx, stopwatch)).accessible_name("Show");
            ruler.is_active &= ruler.is_usable();
            if ruler.is_usable() {
                ui.toggle_value(&mut ruler.is_active, "Ruler").on_hover_text(Ruler::HINT);
            }
            if let Some(ghost) = &cx.session.ghost {
                let button = chip(
                    ui,
                    false,
                    &if ui.available_width() < 300.0 {
                        "Ghost ×".to_owned()
                    } else {
                        format!("Ghost: {} ×", ghost.label)
                    },
                );
                if button
                    .on_hover_text("It is the faint one, dashed in the plots. Click to let it go.")
                    .clicked()
                {
                    cx.session.ghost = None;
                }
            }
            ui.vertical(|ui| ui.horizontal_wrapped(|ui| lab_tools(ui, cx, ruler)));
        });
    });
    let palette = cx.session.info().palette;
    if cx.session.is_editing() && !palette.is_empty() {
        let tools = cx.session.visible_tools().into_iter().filter(|tool| palette.contains(&tool.key));
        ui.horizontal_wrapped(|ui| {
            ui.label(RichText::new("Add").weak());
            tools.for_each(|tool| tool_button(ui, cx, ruler, tool));
        });
    }
}

fn lab_tools(ui: &mut Ui, cx: &mut PanelContext, ruler: &mut Ruler) {
    let (info, tools) = (cx.session.info(), cx.session.visible_tools());
    let offers_pointing = cx.session.offers_pointing() && !tools.is_empty();
    if offers_pointing {
        let button = ui.selectable_label(cx.session.is_pointing() && !ruler.is_active, "Point");
        if button.on_hover_text("A click on the scene changes nothing").clicked() {
            cx.session.start_pointing();
            ruler.is_active = false;
        }
    }
    if tools.len() < 2 && !offers_pointing {
        ui.add(Label::new(widgets::bold(info.title)).truncate()).on_hover_text(info.teaches);
    } else {
        let left_out = if cx.presenting { info.editing_tools } else { info.palette };
        for tool in tools.iter().filter(|tool| !left_out.contains(&tool.key)) {
            tool_button(ui, cx, ruler, tool);
        }
    }
    ui.add_space(GAP / 2.0);
    if cx.session.presentation().controls.is_none() && !cx.session.is_editing() {
        action_buttons(ui, cx);
    }
}

fn tool_button(ui: &mut Ui, cx: &mut PanelContext, ruler: &mut Ruler, tool: &Tool) {
    let is_chosen = cx.session.view.tool == tool.key && !cx.session.is_pointing() && !ruler.is_active;
    if ui.selectable_label(is_chosen, tool.label).on_hover_text(tool.hint).clicked() {
        cx.session.select_tool(tool.key);
        ruler.is_active = false;
    }
}

fn action_buttons(ui: &mut Ui, cx: &mut PanelContext) {
    for (action, spec) in cx.session.lab().actions().iter().enumerate() {
        let label = spec.button.filter(|_| cx.session.is_visible(ControlId::Action(spec.key)));
        if label.is_some_and(|label| ui.button(label).on_hover_text(spec.help).clicked()) {
            cx.session.play_input(Input::Act(AnyAction { index: action, arguments: Vec::new() }));
        }
    }
}

fn overlay_menu(ui: &mut Ui, cx: &mut PanelContext, stopwatch: &mut bool) {
    for overlay in cx.session.info().overlays {
        if cx.session.is_visible(ControlId::Overlay(overlay.key)) {
            widgets::list_checkbox(ui, overlay.label, &mut cx.session.view.overlays, overlay.key);
        }
    }
    ui.checkbox(stopwatch, "Stopwatch");
    ui.separator();
    cx.command_menu_item(ui, Command::ResetView);
    cx.command_menu_item(ui, Command::Pin);
}
