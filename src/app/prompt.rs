//! The questions and messages that stop everything else until they are answered.

use std::{path::PathBuf, time::Duration};

use egui::{Button, Context, Grid, Id, Key, Label, Modal, RichText, ScrollArea, TextEdit, Ui};

use super::{
    Workbench,
    browser::Browser,
    commands::Command,
    files::{Departure, Errand, Keepsake},
    input::CURSOR_HINT,
    job::Job,
    style::{self, GAP},
    widgets::{bold, from_the_right},
};
use crate::preset::{Document, Problems};

pub enum Prompt {
    Browser(Browser),
    Shortcuts,
    Staging,
    /// A file is being read or written, and is taking a while.
    Waiting(&'static str, Job<Sequel>),
    /// Unsaved work from a window that crashed or was killed, and the copy that holds it.
    Rescue(PathBuf, Document),
    Unsaved(Departure),
    /// A save would replace a file that nobody has agreed to replace; the text says why that matters.
    Replace {
        path: PathBuf,
        keepsake: Keepsake,
        why: &'static str,
    },
    /// In place of a system dialog.
    Path {
        errand: Errand,
        typed: String,
    },
    Failure {
        title: &'static str,
        error: anyhow::Error,
    },
}

/// What to do in the window once work on another thread is done.
pub type Sequel = Box<dyn FnOnce(&mut Workbench, &Context) + Send>;

/// The buttons at a prompt's foot, the main one first. Returns the label of the one that was clicked.
pub fn answers(ui: &mut Ui, labels: &[&'static str]) -> Option<&'static str> {
    ui.add_space(GAP);
    let button = |ui: &mut Ui, index: usize| {
        ui.add(Button::new(labels[index]).selected(index == 0).min_size(egui::vec2(84.0, 28.0))).clicked()
    };
    let clicks = |ui: &mut Ui| (0..labels.len()).filter(|&index| button(ui, index)).min();
    ui.horizontal(|ui| from_the_right(ui, clicks)).inner.map(|index| labels[index])
}

impl Workbench {
    /// Quick work is done by the time that this returns. Slow work shows that it is going on, and the window
    /// keeps drawing.
    pub(super) fn wait_for(
        &mut self,
        context: &Context,
        doing: &'static str,
        work: impl FnOnce() -> Sequel + Send + 'static,
    ) {
        let job = Job::start(context, |_| Ok(work()));
        self.prompt = None;
        if let Some(waiting) = self.await_job(context, doing, job, Duration::from_millis(60)) {
            self.prompt = Some(waiting);
        }
    }

    fn await_job(
        &mut self,
        context: &Context,
        doing: &'static str,
        job: Job<Sequel>,
        patience: Duration,
    ) -> Option<Prompt> {
        match job.outcome(patience) {
            Some(Ok(sequel)) => sequel(self, context),
            Some(Err(error)) => return Some(Prompt::Failure { title: doing, error }),
            None => return Some(Prompt::Waiting(doing, job)),
        }
        None
    }

    pub(super) fn show_prompt(&mut self, context: &Context) {
        let Some(prompt) = self.prompt.take() else { return };
        let id = Id::unique(("prompt", std::mem::discriminant(&prompt)));
        let frame = egui::Frame::window(&context.global_style());
        let shown = Modal::new(id).frame(frame).show(context, |ui| {
            ui.set_width(480.0_f32.min(context.content_rect().width() - 60.0).max(60.0));
            ui.spacing_mut().item_spacing.y = GAP;
            self.converse(ui, prompt)
        });
        let dismissed = shown.should_close();
        // An answer may have raised the next prompt.
        if self.prompt.is_none() {
            self.prompt = shown.inner.filter(|prompt| !dismissed || matches!(prompt, Prompt::Waiting(..)));
        }
    }

    /// Gives the prompt back while it is unanswered.
    fn converse(&mut self, ui: &mut Ui, prompt: Prompt) -> Option<Prompt> {
        let context = &ui.ctx().clone();
        match prompt {
            Prompt::Browser(mut browser) => match browser.show(ui, self.theme) {
                Some(Some(chosen)) if browser.adds_a_slide => self.session.insert_slides(&chosen.document()),
                Some(Some(chosen)) => self.depart(context, Departure::Builtin(chosen.document())),
                Some(None) => {}
                None => return Some(Prompt::Browser(browser)),
            },
            Prompt::Shortcuts => {
                shortcuts(ui);
                return answers(ui, &["Close"]).is_none().then_some(Prompt::Shortcuts);
            }
            Prompt::Waiting(doing, job) => {
                ui.horizontal(|ui| (ui.spinner(), ui.heading(doing)));
                return self.await_job(context, doing, job, Duration::from_millis(15));
            }
            Prompt::Staging => {
                self.staging_editor(ui);
                return answers(ui, &["Done"]).is_none().then_some(Prompt::Staging);
            }
            Prompt::Rescue(copy, document) => {
                ui.heading("Restore unsaved work?");
                ui.label(format!("Bricklab last closed with unsaved changes to “{}”.", document.name()));
                match answers(ui, &["Restore", "Discard", "Not now"]) {
                    Some("Restore") => self.depart(context, Departure::Rescue(copy, document)),
                    Some("Discard") => super::files::discard(&copy),
                    Some(_) => {}
                    None => return Some(Prompt::Rescue(copy, document)),
                }
            }
            Prompt::Unsaved(departure) => {
                ui.heading("Save your changes?");
                ui.label(format!("“{}” has changes that are not saved.", self.document_name()));
                match answers(ui, &["Save", "Don't save", "Cancel"]) {
                    Some("Save") => self.save(context, Some(departure)),
                    Some("Don't save") => self.leave(context, departure),
                    Some(_) => {}
                    None => return Some(Prompt::Unsaved(departure)),
                }
            }
            Prompt::Replace { path, keepsake, why } => {
                ui.heading("Replace this file?");
                ui.label(format!("{} {why}.", path.display()));
                match answers(ui, &["Replace", "Choose another name", "Cancel"]) {
                    Some("Replace") => self.write(context, path, keepsake),
                    Some("Cancel") => {}
                    Some(_) => self.ask_where(context, keepsake),
                    None => return Some(Prompt::Replace { path, keepsake, why }),
                }
            }
            Prompt::Path { errand, mut typed } => {
                let verb = if matches!(errand, Errand::Save(_)) { "Save" } else { "Open" };
                ui.heading(format!("{verb} a file"));
                ui.label("Type its path. For a file dialog, install xdg-desktop-portal or zenity.");
                let field = ui
                    .add(TextEdit::singleline(&mut typed).desired_width(f32::INFINITY))
                    .accessible_name("Path");
                let entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
                if ui.memory(|memory| memory.focused().is_none()) && !entered {
                    field.request_focus();
                }
                match answers(ui, &[verb, "Cancel"]).or(entered.then_some(verb)) {
                    Some("Cancel") => {}
                    Some(_) if !typed.trim().is_empty() => {
                        self.finish_errand(context, errand, typed_path(&typed), false)
                    }
                    _ => return Some(Prompt::Path { errand, typed }),
                }
            }
            Prompt::Failure { title, error } => {
                ui.heading(title);
                ScrollArea::vertical().max_height(340.0).show(ui, |ui| self.explain(ui, &error));
                match answers(ui, &["Close", "Copy"]) {
                    Some("Close") => return None,
                    Some(_) => context.copy_text(format!("{error:#}")),
                    None => {}
                }
                return Some(Prompt::Failure { title, error });
            }
        }
        None
    }

    fn explain(&self, ui: &mut Ui, error: &anyhow::Error) {
        let Some(problems) = error.downcast_ref::<Problems>().filter(|_| error.chain().count() == 1) else {
            ui.label(format!("{error:#}"));
            return;
        };
        ui.label(format!("{} has problems, so what was open stays as it was.", problems.name));
        for problem in &problems.listed {
            style::card(self.theme).show(ui, |ui| {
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
}

/// As people paste it: in quotes, or from `~`.
fn typed_path(typed: &str) -> PathBuf {
    let typed = typed.trim().trim_matches('"');
    typed
        .strip_prefix("~/")
        .zip(std::env::home_dir())
        .map_or_else(|| typed.into(), |(rest, home)| home.join(rest))
}

fn shortcuts(ui: &mut Ui) {
    ui.heading("Shortcuts");
    let commands = Command::ALL.iter().filter(|command| !command.shortcuts().is_empty());
    let mut rows: Vec<(String, &str)> =
        commands.map(|command| (command.keys(ui.ctx()), command.help())).collect();
    let others = [
        ("Tab", "Move to the next control; Escape lets go of it"),
        ("Ctrl+Plus, Ctrl+Minus", "Make everything larger or smaller"),
        ("Wheel, Shift+drag", "Zoom and pan the viewport"),
        ("Right drag", "Orbit a 3D view"),
        ("Tab to the viewport", CURSOR_HINT),
    ];
    rows.extend(others.map(|(keys, help)| (keys.to_owned(), help)));
    ui.spacing_mut().interact_size.y = 16.0;
    ui.set_width(560.0_f32.min(ui.ctx().content_rect().width() - 60.0).max(60.0));
    ScrollArea::vertical().min_scrolled_height(ui.ctx().content_rect().height() - 160.0).show(ui, |ui| {
        Grid::new("shortcuts").spacing([2.0 * GAP, GAP / 2.0]).show(ui, |ui| {
            for (keys, help) in rows {
                ui.label(bold(keys));
                ui.label(help);
                ui.end_row();
            }
        });
    });
}
