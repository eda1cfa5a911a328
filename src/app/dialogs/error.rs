//! Says why a file could not be opened, saved or exported.

use egui::{Label, RichText, ScrollArea, Ui};

use super::layout::answer_buttons;
use crate::{
    app::{
        style,
        widgets::{announce, bold},
    },
    draw::Theme,
    preset::Problems,
};

pub struct ErrorDialog {
    pub title: &'static str,
    pub error: anyhow::Error,
}

#[derive(Clone, Copy)]
enum ErrorAnswer {
    Close,
    Copy,
}

impl ErrorDialog {
    pub fn ui(self, ui: &mut Ui, theme: &Theme) -> Option<Self> {
        announce(&ui.heading(self.title));
        ScrollArea::vertical().max_height(340.0).show(ui, |ui| explain(ui, theme, &self.error));
        match answer_buttons(ui, &[(ErrorAnswer::Close, "Close"), (ErrorAnswer::Copy, "Copy")]) {
            Some(ErrorAnswer::Close) => return None,
            Some(ErrorAnswer::Copy) => ui.ctx().copy_text(format!("{:#}", self.error)),
            None => {}
        }
        Some(self)
    }
}

fn explain(ui: &mut Ui, theme: &Theme, error: &anyhow::Error) {
    let Some(problems) = error.downcast_ref::<Problems>().filter(|_| error.chain().count() == 1) else {
        ui.label(format!("{error:#}"));
        return;
    };
    ui.label(format!("{} has problems, so what was open stays as it was.", problems.name));
    for problem in &problems.listed {
        style::card(theme).show(ui, |ui| {
            ui.set_width(ui.available_width());
            ui.spacing_mut().item_spacing.y = 2.0;
            ui.label(
                bold(format!("Line {}, column {}", problem.line, problem.column))
                    .color(ui.visuals().error_fg_color),
            );
            ui.label(&problem.message);
            ui.add(Label::new(RichText::new(problem.excerpt.trim()).monospace().weak()).truncate());
        });
    }
    if problems.unlisted > 0 {
        ui.label(format!("And {} more.", problems.unlisted));
    }
}
