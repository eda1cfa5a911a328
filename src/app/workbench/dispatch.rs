//! Carries out what shortcuts, panels and dialogs have asked for.

use egui::{Context, ViewportCommand};

use super::Workbench;
use crate::{
    app::{
        command::Command,
        dialogs::{
            Dialog, fit::FitWindow, gallery::Gallery, graph::GraphDialog, open_link::OpenLinkDialog,
            preset_editor::PresetEditor, question::QuestionDialog, shortcuts::ShortcutsDialog,
            sweep::SweepWindow,
        },
        files::request::{ExportKind, FileRequest, PendingOpen, SaveTarget},
        request::Request,
    },
    draw::Theme,
    preset::Preset,
    session::{Notice, Question},
};

impl Workbench {
    pub(super) fn dispatch(&mut self, context: &Context, requests: Vec<Request>) {
        for request in requests {
            context.request_repaint();
            match request {
                Request::Command(command) if command.is_enabled(&self.session) => {
                    self.run_command(context, command);
                }
                Request::Command(_) => {}
                Request::Notify(text) => self.toast.set(context, text),
                Request::OpenFile(path) => self.open_file(context, path),
                Request::OpenLink(text) => self.open_link(context, text),
                Request::SetSite(site) => self.preferences.set_site(&site),
                Request::Open(pending) => self.confirm_open(context, pending),
                Request::Save(then) => self.save(context, then),
                Request::DiscardAndOpen(pending) => self.replace_document(context, pending),
                Request::PreviewMap(path, lab) => self.preview_map(context, path, lab),
                Request::ChoosePath(request) => self.choose_path(context, request),
                Request::TypePath(request) => self.ask_for_typed_path(request),
                Request::PathTyped(request, path) => self.use_path(context, request, path, false),
                Request::Overwrite(path, target) => self.write(context, path, target),
                Request::ReadGraph(title) => self.read_graph(context, Some(&title)),
                Request::Fit(series) => self.fit_window = Some(FitWindow::new(series)),
                Request::Answer(answer) => self.session.answer(answer),
                Request::Retry(retry) => {
                    if let Err(cause) = retry(&mut self.session) {
                        self.toast.set(context, cause);
                    }
                }
            }
        }
        if let Some((question, retry)) = self.session.take_question() {
            self.ask(context, question, Request::Retry(retry));
        }
        if self.session.take_notice() == Some(Notice::BuiltCleared) {
            self.toast.set(context, "Undo brings back what you built");
        }
    }

    pub(super) fn ask(&mut self, context: &Context, question: Question, then: Request) {
        // The question is about what is on screen, so that must stand still.
        self.session.pause();
        self.dialog = Some(Dialog::Question(QuestionDialog { question, then }));
        context.request_repaint();
    }

    fn run_command(&mut self, context: &Context, command: Command) {
        let session = &mut self.session;
        match command {
            Command::PlayPause if session.is_playing() => session.pause(),
            Command::PlayPause => session.play(),
            Command::StepBack if let Some(inspector) = session.step_inspector() => {
                session.show_iteration(inspector.shown.saturating_sub(1));
            }
            Command::StepForward if let Some(inspector) = session.step_inspector() => {
                session.show_iteration(inspector.shown + 1);
            }
            Command::InspectStep if session.step_inspector().is_some() => session.close_inspector(),
            Command::InspectStep => {
                if !session.inspect_step() {
                    self.toast
                        .set(context, "There are too many bodies and iterations to keep a copy of each");
                }
            }
            Command::StepBack => session.seek(session.simulation.seek_target() - 1),
            Command::StepForward => session.seek(session.simulation.seek_target() + 1),
            Command::RunToBreakpoint => session.run_to_breakpoint(),
            Command::Restart => session.start_again(),
            Command::PlayAgain => session.play_again(),
            Command::Undo => session.undo(),
            Command::Redo => session.redo(),
            Command::Browse => self.dialog = Some(Dialog::Gallery(Gallery::new(session.lab(), false))),
            Command::InsertSlide => self.dialog = Some(Dialog::Gallery(Gallery::new(session.lab(), true))),
            Command::ExportSeries => {
                self.choose_path(
                    context,
                    FileRequest::export(ExportKind::Series(self.session.plotted_series())),
                );
            }
            Command::ExportAllSeries => {
                self.choose_path(context, FileRequest::export(ExportKind::Series(Vec::new())))
            }
            Command::ExportReport => self.choose_path(context, FileRequest::export(ExportKind::Report)),
            Command::ExportScene => self.choose_path(context, FileRequest::export(ExportKind::Scene)),
            Command::ExportViewport => self.choose_path(context, FileRequest::export(ExportKind::Viewport)),
            Command::ExportGif => self.choose_path(context, FileRequest::export(ExportKind::Gif)),
            Command::Sweep => self.sweep_window = Some(SweepWindow::new(session)),
            Command::Fit => self.fit_window = Some(FitWindow::default()),
            Command::ReadGraph => self.read_graph(context, None),
            Command::ImportMeasurements => self.choose_path(context, FileRequest::Measurements),
            Command::EditPreset => self.dialog = Some(Dialog::EditPreset(PresetEditor::default())),
            Command::EditQuestions => self.dialog = Some(Dialog::EditPreset(PresetEditor::of_questions())),
            Command::ClearReplies => session.clear_replies(),
            Command::AddSlide => session.add_slide(),
            Command::DuplicateSlide => session.duplicate_slide(),
            Command::MoveSlideEarlier => session.move_slide(session.slide(), session.slide() - 1),
            Command::MoveSlideLater => session.move_slide(session.slide(), session.slide() + 1),
            Command::DeleteSlide => session.delete_slide(),
            Command::Duplicate => {
                let refused = session.duplicate_entry().err();
                self.toast.set(context, refused.as_deref().unwrap_or("Drag the copy into place"));
            }
            Command::Delete => {
                if let Err(cause) = session.delete_entry() {
                    self.toast.set(context, cause);
                }
            }
            Command::New => {
                let blank = Preset::with_constants(session.lab(), session.info().new_scene_constants).into();
                self.confirm_open(context, PendingOpen::Builtin(blank));
            }
            Command::Open => self.choose_path(context, FileRequest::Open),
            Command::OpenLink => self.dialog = Some(Dialog::OpenLink(OpenLinkDialog::default())),
            Command::Share => self.share(context),
            Command::Import => self.choose_path(context, FileRequest::Import),
            Command::Save => self.save(context, None),
            Command::SaveAs | Command::SaveWebPage
                if let Some(question) = session.question_before_saving() =>
            {
                self.ask(context, question, Request::Command(command));
            }
            Command::SaveAs => self.choose_path(context, FileRequest::Save(SaveTarget::Document(None))),
            Command::SaveWebPage => self.choose_path(context, FileRequest::export(ExportKind::WebPage)),
            Command::SaveSnapshot => {
                self.choose_path(context, FileRequest::Save(SaveTarget::snapshot(&self.session)));
            }
            Command::SaveRecording => {
                self.choose_path(context, FileRequest::Save(SaveTarget::recording(&self.session)));
            }
            Command::PreviousSlide => session.switch_slide(session.slide() - 1),
            Command::NextSlide => session.switch_slide(session.slide() + 1),
            Command::Reveal => session.toggle_hidden(),
            Command::Pin => session.pin(),
            Command::ResetView => session.view.look = session.preset().camera.clone(),
            Command::Present => self.present(context, !self.presenting),
            Command::SceneAlone => self.panels.viewport.is_alone ^= true,
            Command::SwitchTheme => {
                self.theme = Theme::of(!self.theme.dark);
                if !self.presenting {
                    self.preferences.set_dark(Some(self.theme.dark));
                }
            }
            Command::Help => self.dialog = Some(Dialog::Shortcuts(ShortcutsDialog)),
        }
    }

    fn read_graph(&mut self, context: &Context, title: Option<&str>) {
        match GraphDialog::new(&self.session, self.panels.plots.span, title) {
            Ok(dialog) => {
                self.session.pause();
                self.dialog = Some(Dialog::Graph(Box::new(dialog)));
            }
            Err(cause) => self.toast.set(context, cause),
        }
    }

    fn present(&mut self, context: &Context, on: bool) {
        self.presenting = on;
        context.send_viewport_cmd(ViewportCommand::Fullscreen(on));
        if on {
            // Dark washes out on a projector.
            self.theme = Theme::of(false);
            self.zoom_before_presenting = context.zoom_factor();
        } else {
            context.set_zoom_factor(self.zoom_before_presenting);
        }
    }
}
