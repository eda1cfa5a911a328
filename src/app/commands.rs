//! Everything that a button, a menu or a shortcut can ask for, each with its label, tooltip and keys.

use egui::{Button, Context, Key, KeyboardShortcut, Modifiers, Response, Ui, ViewportCommand};

use super::{
    Workbench,
    browser::Browser,
    files::{Departure, Errand, Export, Keepsake},
    prompt::Prompt,
    sweeper::Sweeper,
};
use crate::{draw::Theme, preset::Preset, schema::Hidden};

macro_rules! commands {
    ($($name:ident: $label:literal, $help:literal $(, $modifiers:ident + $key:ident)*;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Command { $($name),* }

        impl Command {
            pub const ALL: &[Self] = &[$(Self::$name),*];

            pub fn label(self) -> &'static str {
                match self { $(Self::$name => $label),* }
            }

            pub fn help(self) -> &'static str {
                match self { $(Self::$name => $help),* }
            }

            pub fn shortcuts(self) -> &'static [KeyboardShortcut] {
                match self { $(Self::$name => const { &[$(KeyboardShortcut::new($modifiers, Key::$key)),*] }),* }
            }
        }
    };
}

const PLAIN: Modifiers = Modifiers::NONE;
const CTRL: Modifiers = Modifiers::COMMAND;
const CTRL_SHIFT: Modifiers = Modifiers::COMMAND.plus(Modifiers::SHIFT);

// A shortcut with Shift comes before its twin without, which would match it too.
commands! {
    PlayPause: "Play or pause", "Play or pause the run", PLAIN + P, PLAIN + Space;
    StepBack: "Step back", "Go back one step of 1/120 s", PLAIN + Comma;
    StepForward: "Step forward", "Take one step of 1/120 s", PLAIN + Period;
    Hunt: "Run to the next event", "Play, and stop just before the next impact or other event", PLAIN + N;
    OpenStep: "Inside the step", "Walk through the next step, iteration by iteration", PLAIN + I;
    Restart: "Restart", "Start again, with the constants as they are now", PLAIN + R;
    PlayAgain: "Play again", "Once a game is over, start a new one", PLAIN + Enter;
    Redo: "Redo", "Redo the change that was undone", CTRL_SHIFT + Z, CTRL + Y;
    Undo: "Undo", "Undo the last change to the preset", CTRL + Z;
    Browse: "Presets", "Browse the built-in presets and lessons", CTRL + B;
    New: "New", "Start from this lab's defaults: in the sandbox, an empty box", CTRL + N;
    Open: "Open…", "Open a preset or a lesson", CTRL + O;
    Import: "Import…", "Make a preset from a file in another format, such as a text map for the maze";
    SaveAs: "Save as…", "Save under a new name", CTRL_SHIFT + S;
    Save: "Save", "Save the starting scene with the constants as they are now", CTRL + S;
    SaveSnapshot: "Save snapshot…", "Save a preset that starts from the scene as it now stands";
    SaveRecording: "Save recording…", "Save a preset that replays everything done in this run";
    ExportSeries: "Series as CSV…", "Every series at every step of this run";
    ExportScene: "Scene as JSON…", "The scene as it now stands, for other programs";
    ExportViewport: "Viewport as PNG…", "A picture of the viewport, 1920 pixels wide";
    ExportFilm: "Run as GIF…", "A film from the start up to now";
    Sweep: "Sweep", "Run once for each value of a constant, and plot the results";
    EditStaging: "Edit notes and controls…", "Edit the title and notes, and choose what students may change and see", CTRL + E;
    AddSlide: "Add this as a slide", "Keep what is on screen as a new slide of a lesson", CTRL + M;
    InsertSlide: "Add a slide from the presets…", "Add a built-in preset, of any lab, after this slide";
    MoveSlideEarlier: "Move this slide earlier", "Change places with the slide before";
    MoveSlideLater: "Move this slide later", "Change places with the next slide";
    DeleteSlide: "Delete this slide", "Take this slide out of the lesson";
    Duplicate: "Duplicate", "Copy what is selected for building", CTRL + D;
    Delete: "Delete", "Delete what is selected for building", PLAIN + Delete;
    PreviousSlide: "Previous slide", "Go to the slide before", PLAIN + PageUp;
    NextSlide: "Next slide", "Go to the next slide", PLAIN + PageDown;
    Reveal: "Reveal", "Show the hidden values, or hide them again", PLAIN + V;
    Pin: "Pin this run", "Keep this run as a ghost, to compare later ones with";
    ResetView: "Reset the view", "Undo zooming, panning and orbiting", PLAIN + Home;
    Present: "Present", "Full screen, large type, and only what the slide needs", PLAIN + F5;
    SwitchTheme: "Switch theme", "Switch between the light and the dark theme", PLAIN + T;
    Help: "Shortcuts", "List the keyboard shortcuts", PLAIN + Questionmark, PLAIN + F1;
}

impl Command {
    pub fn keys(self, context: &Context) -> String {
        let keys: Vec<String> =
            self.shortcuts().iter().map(|shortcut| context.format_shortcut(shortcut)).collect();
        keys.join(" or ").replace("Comma", ",").replace("Period", ".").replace("Questionmark", "?")
    }

    fn tooltip(self, context: &Context) -> String {
        if self.shortcuts().is_empty() {
            self.help().to_owned()
        } else {
            format!("{} ({})", self.help(), self.keys(context))
        }
    }
}

impl Workbench {
    pub(super) fn is_enabled(&self, command: Command) -> bool {
        let session = &self.session;
        match command {
            Command::Undo => session.can_undo(),
            Command::Import => session.lab().imports(),
            Command::Redo => session.can_redo(),
            Command::StepBack => session.simulation.goal() > 0 || session.opened().is_some(),
            Command::PlayAgain => session.is_game_over(),
            Command::Hunt => session.info().breakpoint.is_some(),
            Command::OpenStep => session.info().iteration_error.is_some(),
            Command::AddSlide | Command::InsertSlide => session.has_room_for_a_slide(),
            Command::DeleteSlide => session.document().slides.len() > 1,
            Command::Duplicate | Command::Delete => {
                session.selected_entry().is_some_and(|(_, record)| record.identity().is_none())
            }
            Command::PreviousSlide | Command::MoveSlideEarlier => session.slide() > 0,
            Command::NextSlide | Command::MoveSlideLater => {
                session.slide() + 1 < session.document().slides.len()
            }
            Command::Reveal => !session.presentation().hidden.is_empty(),
            _ => true,
        }
    }

    pub(super) fn run(&mut self, context: &Context, command: Command) {
        context.request_repaint();
        let session = &mut self.session;
        match command {
            Command::PlayPause if session.is_playing() => session.pause(),
            Command::PlayPause => session.play(),
            Command::StepBack if let Some(opened) = session.opened() => {
                session.show_iteration(opened.shown.saturating_sub(1))
            }
            Command::StepForward if let Some(opened) = session.opened() => {
                session.show_iteration(opened.shown + 1)
            }
            Command::OpenStep if session.opened().is_some() => session.close_step(),
            Command::OpenStep => {
                if !session.open_step() {
                    self.notify(context, "There are too many bodies and iterations to keep a copy of each");
                }
            }
            Command::StepBack => session.seek(session.simulation.goal() - 1),
            Command::StepForward => session.seek(session.simulation.goal() + 1),
            Command::Hunt => session.hunt(),
            Command::Restart => session.start_again(),
            Command::PlayAgain => session.play_again(),
            Command::Undo => session.undo(),
            Command::Redo => session.redo(),
            Command::Browse => self.prompt = Some(Prompt::Browser(Browser::new(session.info().id, false))),
            Command::InsertSlide => {
                self.prompt = Some(Prompt::Browser(Browser::new(session.info().id, true)))
            }
            Command::ExportSeries => self.ask_where(context, Keepsake::Export(Export::Series)),
            Command::ExportScene => self.ask_where(context, Keepsake::Export(Export::Scene)),
            Command::ExportViewport => self.ask_where(context, Keepsake::Export(Export::Viewport)),
            Command::ExportFilm => self.ask_where(context, Keepsake::Export(Export::Film)),
            Command::Sweep => self.sweeper = Some(Sweeper::new(session)),
            Command::EditStaging => self.prompt = Some(Prompt::Staging),
            Command::AddSlide => {
                session.add_as_slide();
                let text = format!(
                    "This is now slide {}. Change it and add it again for the next one.",
                    session.slide() + 1
                );
                self.notify(context, text);
            }
            Command::MoveSlideEarlier => session.swap_slide(session.slide() - 1),
            Command::MoveSlideLater => session.swap_slide(session.slide() + 1),
            Command::DeleteSlide => session.delete_slide(),
            Command::Duplicate => {
                let refused = session.duplicate_entry().err();
                self.notify(
                    context,
                    refused.as_deref().unwrap_or("The copy lies on the original: drag it off"),
                );
            }
            Command::Delete => {
                let outcome = session.delete_entry();
                self.report(context, outcome);
            }
            Command::New => {
                let blank = Preset::new(session.lab()).into();
                self.depart(context, Departure::Builtin(blank));
            }
            Command::Open => self.depart(context, Departure::Choose),
            Command::Import => self.start_errand(context, Errand::Import),
            Command::Save => self.save(context, None),
            Command::SaveAs => self.ask_where(context, Keepsake::Document(None)),
            Command::SaveSnapshot => self.ask_where(context, Keepsake::snapshot(&self.session)),
            Command::SaveRecording => self.ask_where(context, Keepsake::recording(&self.session)),
            Command::PreviousSlide => session.turn_to(session.slide() - 1),
            Command::NextSlide => session.turn_to(session.slide() + 1),
            Command::Reveal if session.view.hidden.0.is_empty() => {
                session.view.hidden = Hidden(session.presentation().hidden.clone())
            }
            Command::Reveal => session.view.hidden = Hidden::default(),
            Command::Pin => session.pin(),
            Command::ResetView => session.view.look = session.preset().camera.clone(),
            Command::Present => self.present(context, !self.presenting),
            Command::SwitchTheme => {
                self.theme = Theme::of(!self.theme.dark);
                if !self.presenting {
                    self.settings.set_dark(self.theme.dark);
                }
            }
            Command::Help => self.prompt = Some(Prompt::Shortcuts),
        }
    }

    pub(super) fn present(&mut self, context: &Context, on: bool) {
        self.presenting = on;
        // Dark washes out on a projector.
        self.theme = Theme::of(!on && self.settings.is_dark());
        context.send_viewport_cmd(ViewportCommand::Fullscreen(on));
        if !on {
            context.set_zoom_factor(1.0);
        }
    }

    /// Makes any widget run a command.
    pub(super) fn trigger(
        &mut self,
        ui: &mut Ui,
        command: Command,
        widget: impl FnOnce(&mut Ui) -> Response,
    ) {
        let response = ui.add_enabled_ui(self.is_enabled(command), widget).inner;
        if response.on_hover_text(command.tooltip(ui.ctx())).clicked() {
            self.run(ui.ctx(), command);
        }
    }

    pub(super) fn button(&mut self, ui: &mut Ui, command: Command) {
        self.trigger(ui, command, |ui| ui.button(command.label()));
    }

    pub(super) fn sign(&mut self, ui: &mut Ui, command: Command, sign: &str) {
        self.trigger(ui, command, |ui| {
            ui.add(Button::new(sign).min_size(egui::vec2(30.0, 0.0))).accessible_name(command.label())
        });
    }

    pub(super) fn menu_item(&mut self, ui: &mut Ui, command: Command) {
        let keys = command
            .shortcuts()
            .first()
            .map_or_else(String::new, |shortcut| ui.ctx().format_shortcut(shortcut));
        self.trigger(ui, command, |ui| {
            ui.add(Button::new(command.label()).shortcut_text(keys)).accessible_name(command.label())
        });
    }
}
