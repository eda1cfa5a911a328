//! Everything that a button, a menu or a shortcut can ask for, each with its label, tooltip and keys.

use egui::{Context, Key, KeyboardShortcut, Modifiers};

use crate::session::Session;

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

// A shortcut with Shift comes before the same one without Shift, which egui would match too.
commands! {
    PlayPause: "Play or pause", "Play or pause the run", PLAIN + P, PLAIN + Space;
    StepBack: "Step back", "Go back one step of 1/120 s", PLAIN + Comma;
    StepForward: "Step forward", "Take one step of 1/120 s", PLAIN + Period;
    RunToBreakpoint: "Run to the next event", "Play, and stop just before the next impact or other event", PLAIN + N;
    InspectStep: "Inside the step", "Walk through the next step, iteration by iteration", PLAIN + I;
    Restart: "Restart", "Start again, with the constants as you last set them", PLAIN + R;
    PlayAgain: "Play again", "Once a game is over, start a new one", PLAIN + Enter;
    Redo: "Redo", "Redo the change that was undone", CTRL_SHIFT + Z, CTRL + Y;
    Undo: "Undo", "Undo the last change to the preset", CTRL + Z;
    Browse: "Gallery", "Browse and search the labs, presets and lessons", CTRL + B;
    New: "New", "Start from this lab's defaults: in the sandbox, an empty box", CTRL + N;
    Open: "Open…", "Open a preset or a lesson", CTRL + O;
    Import: "Import…", "Make a preset from a file in another format, such as a text map, a picture, a Tiled map or an OBJ mesh";
    OpenLink: "Open a link…", "Open a link that someone shared; pasting it into the window does too";
    ImportMeasurements: "Import measurements…", "Plot a table from Tracker, phyphox, Logger Pro or a spreadsheet beside the run";
    SaveAs: "Save as…", "Save under a new name", CTRL_SHIFT + S;
    Save: "Save", "Save the preset or the lesson", CTRL + S;
    SaveWebPage: "Save as a web page", "One HTML file that holds Bricklab and this lesson, and opens with no network";
    SaveSnapshot: "Save snapshot…", "Save a preset that starts from the scene as it now stands";
    SaveRecording: "Save recording…", "Save a preset that replays everything done in this run";
    ExportReport: "Report or worksheet…", "One HTML file to print or hand in, with every slide and your replies. With no replies it is a worksheet";
    Share: "Share", "Copy a link that holds the whole preset or lesson, and show it as a QR code", PLAIN + L;
    ExportSeries: "Plotted series as CSV…", "The series in the plots, at every step of this run";
    ExportAllSeries: "All series as CSV…", "Every series at every step of this run";
    ExportScene: "Scene as JSON…", "The scene as it now stands, for other programs";
    ExportViewport: "Viewport as PNG…", "A picture of the viewport with its ruler, 1920 pixels wide";
    ExportGif: "Run as GIF…", "A film from the start up to now";
    Sweep: "Sweep", "Run once for each value of a constant, and plot the results";
    Fit: "Fit to measurements…", "Find the value of a constant with which the run comes closest to the measurements";
    ReadGraph: "Read a graph", "Find a plot's slopes and areas, and fit a curve to it", PLAIN + G;
    EditPreset: "Edit notes and controls…", "Edit the title and notes, and choose what students may change and see", CTRL + E;
    EditQuestions: "Edit questions…", "Ask students for predictions and explanations";
    ClearReplies: "Clear all replies", "Empty every slide's replies and trials, to hand the file out";
    AddSlide: "New slide", "Add an empty slide after this one";
    DuplicateSlide: "Duplicate this slide", "Add a copy of this slide after it, and open the copy", CTRL + M;
    InsertSlide: "Add a slide from the gallery…", "Add a built-in preset, of any lab, after this slide";
    MoveSlideEarlier: "Move this slide earlier", "Change places with the slide before";
    MoveSlideLater: "Move this slide later", "Change places with the next slide";
    DeleteSlide: "Delete this slide", "Take this slide out of the lesson";
    Duplicate: "Duplicate", "Copy what is selected for building", CTRL + D;
    Delete: "Delete", "Delete what is selected for building", PLAIN + Delete, PLAIN + Backspace;
    PreviousSlide: "Previous slide", "Go to the slide before", PLAIN + PageUp;
    NextSlide: "Next slide", "Go to the next slide", PLAIN + PageDown;
    Reveal: "Reveal", "Show the hidden values, or hide them again", PLAIN + V;
    Pin: "Pin this run", "Keep this run as a ghost, to compare later ones with";
    ResetView: "Reset the view", "Undo zooming, panning and orbiting", PLAIN + Home;
    Present: "Present", "Full screen, large type, and only what the slide needs", PLAIN + F5;
    SceneAlone: "Scene alone", "Show the scene alone, or bring the panels back", PLAIN + F;
    SwitchTheme: "Switch theme", "Switch between the light and the dark theme", PLAIN + T;
    Help: "Shortcuts", "List the keyboard shortcuts", PLAIN + Questionmark, PLAIN + F1;
}

impl Command {
    pub fn keys(self, context: &Context) -> String {
        let keys: Vec<String> =
            self.shortcuts().iter().map(|shortcut| context.format_shortcut(shortcut)).collect();
        keys.join(" or ").replace("Comma", ",").replace("Period", ".").replace("Questionmark", "?")
    }

    pub fn is_enabled(self, session: &Session) -> bool {
        match self {
            Self::Undo => session.can_undo(),
            Self::ExportSeries => !session.plotted_series().is_empty(),
            Self::Import => session.lab().import_format().is_some(),
            Self::Fit => !session.preset().measurements.is_empty(),
            Self::Redo => session.can_redo(),
            Self::StepBack => session.simulation.seek_target() > 0 || session.step_inspector().is_some(),
            Self::PlayAgain => session.is_game_over(),
            Self::RunToBreakpoint => session.info().breakpoint.is_some(),
            Self::InspectStep => session.info().iteration_error.is_some(),
            Self::ClearReplies => session.document().has_replies(),
            Self::AddSlide | Self::DuplicateSlide | Self::InsertSlide => session.has_room_for_a_slide(),
            Self::DeleteSlide => session.document().slides.len() > 1,
            Self::Delete => session.selected_entry().is_some_and(|(_, record)| record.identity().is_none()),
            Self::Duplicate => {
                let form = session
                    .selected_entry()
                    .and_then(|(entry, _)| session.simulation.state().run.entry_form(entry));
                Self::Delete.is_enabled(session) && form.is_none_or(|form| form.can_be_copied)
            }
            Self::PreviousSlide | Self::MoveSlideEarlier => session.slide() > 0,
            Self::NextSlide | Self::MoveSlideLater => session.slide() + 1 < session.document().slides.len(),
            Self::Reveal => session.has_hidden_values(),
            _ => true,
        }
    }

    pub fn tooltip(self, context: &Context) -> String {
        if self.shortcuts().is_empty() {
            self.help().to_owned()
        } else {
            format!("{} ({})", self.help(), self.keys(context))
        }
    }
}
