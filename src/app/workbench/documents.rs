//! Opening and saving. Nothing unsaved is dropped, and no file is replaced, without asking.

use std::{path::PathBuf, time::Duration};

use anyhow::Result;
use egui::{Context, UserAttentionType, ViewportCommand};

use super::Workbench;
use crate::{
    app::{
        dialogs::{
            Dialog,
            busy::{BusyDialog, WaitingDialog},
            confirm::{ReplaceDialog, SaveConflict, UnsavedDialog},
            error::ErrorDialog,
            map_preview::MapPreviewDialog,
            measurements::MeasurementsDialog,
            path::PathDialog,
        },
        files::{
            exports::write_unless_cancelled,
            importing::{self, read_measurements},
            request::{FileJobKind, FileOutcome, FileRequest, PendingOpen, SaveTarget},
        },
        job::Job,
        request::Request,
    },
    export::Progress,
    lab::AnyLab,
    platform::{
        IS_BROWSER,
        file_dialog::{self, FileChoice},
        files::{exists, receive_dropped},
        watch::FileWatch,
    },
    preset::{self, Document, ImportFile, Preset},
    session::Session,
};

/// The file is watched from before it is read, so that no change slips in between.
fn read(file: FileWatch, slide: usize) -> Result<PendingOpen> {
    let document = preset::load(&file.path)?;
    let slide = slide.min(document.slides.len() - 1);
    Ok(PendingOpen::File(file, Box::new(Session::with_changes(document.clone(), document, slide))))
}

fn read_dropped(file: FileWatch, present: Preset) -> Result<FileOutcome> {
    importing::read_dropped(&file.path, present)?.map_or_else(|| read(file, 0).map(FileOutcome::Loaded), Ok)
}

impl Workbench {
    /// Takes up what a slow file or the system's file dialog has come to.
    pub(super) fn poll_waits(&mut self, context: &Context) {
        if let Some(Dialog::Busy(BusyDialog { kind, job })) = &self.dialog
            && let (kind, Some(outcome)) = (*kind, job.poll(Duration::from_millis(15)))
        {
            self.dialog = None;
            self.finish_file_job(context, kind, outcome);
        }
        let Some(choice) = self.files.system_dialog.as_ref().and_then(|task| task.poll(Duration::ZERO))
        else {
            return;
        };
        self.files.system_dialog = None;
        let waiting = self.dialog.take_if(|dialog| matches!(dialog, Dialog::Waiting(_)));
        match (waiting, choice.unwrap_or(FileChoice::Unavailable)) {
            (Some(Dialog::Waiting(WaitingDialog(request))), FileChoice::Chosen(path)) => {
                self.use_path(context, request, path, true);
            }
            (Some(Dialog::Waiting(WaitingDialog(request))), FileChoice::Unavailable) => {
                self.files.lacks_dialog = true;
                self.ask_for_typed_path(request);
            }
            (_, FileChoice::Chosen(_)) => {
                self.toast.set(
                    context,
                    "Nothing was opened or saved, because that file dialog had been cancelled.",
                );
            }
            _ => {}
        }
    }

    /// Answers a dropped file, and a change of the open one.
    pub(super) fn poll_files(&mut self, context: &Context) {
        if matches!(self.dialog, Some(Dialog::Busy(_) | Dialog::Waiting(_))) {
            return;
        }
        if let Some(file) = context.input(|input| input.raw.dropped_files.first().cloned()) {
            let (window, present) = (context.clone(), self.session.preset().clone());
            self.start_file_job(context, FileJobKind::Open, async move |_| {
                read_dropped(FileWatch::new(&window, receive_dropped(&file).await?), present)
            });
        }
        self.reload_if_changed(context);
    }

    pub(super) fn confirm_close(&mut self, context: &Context) {
        if matches!(self.dialog, Some(Dialog::Busy(BusyDialog { kind: FileJobKind::Save, .. }))) {
            self.toast.set(context, "A save is under way. Wait for it or cancel it, and then close.");
        } else if !self.files.exports.is_empty() {
            self.toast.set(context, "An export is under way. Wait for it or cancel it, and then close.");
            self.files.may_close = false;
        } else if self.session.is_dirty() && !self.files.may_close {
            self.confirm_open(context, PendingOpen::Quit);
        } else {
            return;
        }
        // The window may be minimised. Wayland lets it only ask for attention.
        for command in [
            ViewportCommand::CancelClose,
            ViewportCommand::Minimized(false),
            ViewportCommand::Focus,
            ViewportCommand::RequestUserAttention(UserAttentionType::Informational),
        ] {
            context.send_viewport_cmd(command);
        }
    }

    /// Takes up what another program has written to the document's file, unless that would drop unsaved work.
    fn reload_if_changed(&mut self, context: &Context) {
        let is_free = matches!(self.dialog, None | Some(Dialog::Error(_)));
        let Some(current) = self.files.current.as_mut().filter(|_| is_free) else { return };
        if !current.poll_change() {
            return;
        }
        if self.session.is_dirty() {
            let text = "The file has changed on disk. Your unsaved changes are kept; open it again to take the file's.";
            return self.toast.set(context, text);
        }
        let (file, slide) = (FileWatch::new(context, current.path.clone()), self.session.slide());
        self.start_file_job(context, FileJobKind::Open, async move |_| {
            read(file, slide).map(FileOutcome::Reloaded)
        });
    }

    /// Says which file the document came from or went to, if any.
    pub fn set_path(&mut self, context: &Context, path: Option<PathBuf>) {
        self.set_current_file(path.map(|path| FileWatch::new(context, path)));
    }

    fn set_current_file(&mut self, file: Option<FileWatch>) {
        if let Some(file) = &file {
            self.preferences.add_recent(file.path.clone());
        }
        self.files.current = file;
    }

    pub(super) fn choose_path(&mut self, context: &Context, request: FileRequest) {
        // One system dialog at a time: one that was given up on cannot be closed from here.
        if self.files.paths_are_typed || (self.files.system_dialog.is_some() && !IS_BROWSER) {
            return self.ask_for_typed_path(request);
        }
        let options = self.files.dialog_options(&request, &self.session, self.preferences.recent());
        self.files.system_dialog = Some(file_dialog::show(context, &self.files.window, options));
        self.dialog = Some(Dialog::Waiting(WaitingDialog(request)));
    }

    pub(super) fn ask_for_typed_path(&mut self, request: FileRequest) {
        let options = self.files.dialog_options(&request, &self.session, self.preferences.recent());
        let typed = options.suggestion.display().to_string();
        self.dialog = Some(Dialog::Path(PathDialog { request, typed, is_only_way: self.files.lacks_dialog }));
    }

    /// `confirmed` if a system dialog has already asked about replacing that very path.
    pub(super) fn use_path(
        &mut self,
        context: &Context,
        request: FileRequest,
        path: PathBuf,
        confirmed: bool,
    ) {
        let target = match request {
            FileRequest::Open => return self.open_file(context, path),
            FileRequest::Import => return self.import(context, path),
            FileRequest::Measurements => {
                return self
                    .start_file_job(context, FileJobKind::Open, async move |_| read_measurements(path));
            }
            FileRequest::Save(target) => target,
        };
        // "gravity 1.62" has no extension worth the name.
        let has_extension = path
            .extension()
            .is_some_and(|it| it.eq_ignore_ascii_case(target.extension()) || it.eq_ignore_ascii_case("txt"));
        let path = if has_extension { path } else { path.with_added_extension(target.extension()) };
        if exists(&path) && !(confirmed && has_extension) {
            self.dialog =
                Some(Dialog::Replace(ReplaceDialog { path, target, conflict: SaveConflict::AlreadyExists }));
        } else {
            self.write(context, path, target);
        }
    }

    /// A file with problems leaves the open document as it was.
    pub(super) fn open_file(&mut self, context: &Context, path: PathBuf) {
        let window = context.clone();
        self.start_file_job(context, FileJobKind::Open, async move |_| {
            read(FileWatch::new(&window, path), 0).map(FileOutcome::Loaded)
        });
    }

    fn import(&mut self, context: &Context, path: PathBuf) {
        let base = self.session.preset().clone();
        self.start_file_job(context, FileJobKind::Open, async move |_| {
            importing::import(&ImportFile::read(&path)?, &base)
        });
    }

    pub(super) fn preview_map(&mut self, context: &Context, path: PathBuf, lab: &'static dyn AnyLab) {
        let base = if lab == self.session.lab() { self.session.preset().clone() } else { Preset::new(lab) };
        self.start_file_job(context, FileJobKind::Open, async move |_| {
            importing::preview(&ImportFile::read(&path)?, &base)
        });
    }

    pub(super) fn confirm_open(&mut self, context: &Context, pending: PendingOpen) {
        if self.session.is_dirty() {
            let document_name = self.files.document_name(&self.session);
            self.dialog = Some(Dialog::Unsaved(UnsavedDialog { document_name, pending }));
        } else {
            self.replace_document(context, pending);
        }
    }

    pub(super) fn replace_document(&mut self, context: &Context, pending: PendingOpen) {
        let (session, file) = match pending {
            PendingOpen::Builtin(mut document) => {
                if self.preferences.reduces_motion() {
                    document.slides.iter_mut().for_each(|slide| slide.preset.calm());
                }
                (Session::new(document), None)
            }
            PendingOpen::File(file, session) => (*session, Some(file)),
            PendingOpen::Import(session) => (*session, None),
            PendingOpen::Recovered(copy, document) => {
                if let Some(autosave) = &mut self.files.autosave {
                    autosave.adopt(&copy);
                }
                (Session::unsaved(document), None)
            }
            PendingOpen::Quit => {
                self.files.may_close = true;
                return context.send_viewport_cmd(ViewportCommand::Close);
            }
        };
        (self.session, self.sweep_window, self.fit_window) = (session, None, None);
        self.panels.viewport.remove_ruler();
        self.session.view.theme = self.theme;
        self.set_current_file(file);
        context.request_repaint();
    }

    pub(super) fn save(&mut self, context: &Context, then: Option<PendingOpen>) {
        if let Some(question) = self.session.question_before_saving() {
            return self.ask(context, question, Request::Save(then));
        }
        let target = SaveTarget::Document(then);
        match &self.files.current {
            Some(file) if file.is_stale() => {
                let (path, conflict) = (file.path.clone(), SaveConflict::ChangedElsewhere);
                self.dialog = Some(Dialog::Replace(ReplaceDialog { path, target, conflict }));
            }
            Some(file) => self.write(context, file.path.clone(), target),
            None => self.choose_path(context, FileRequest::Save(target)),
        }
    }

    pub(super) fn write(&mut self, context: &Context, path: PathBuf, target: SaveTarget) {
        let document = match target {
            SaveTarget::Export(export) => return self.files.exports.start(context, path, export),
            SaveTarget::Document(_) => self.session.document_as_seen(),
            SaveTarget::FromRun(ref preset, _) => (**preset).clone().into(),
        };
        self.start_file_job(context, FileJobKind::Save, async move |progress| {
            let text = document.to_checked_toml(&path)?;
            write_unless_cancelled(&path, progress, async |out| Ok(out.write_all(text.as_bytes())?)).await?;
            Ok(FileOutcome::Saved { path, target, document })
        });
    }

    /// Quick work is done by the time that this returns. Slow work shows a dialog, and the window keeps drawing.
    pub(super) fn start_file_job(
        &mut self,
        context: &Context,
        kind: FileJobKind,
        work: impl AsyncFnOnce(&Progress) -> Result<FileOutcome> + Send + 'static,
    ) {
        let job = Job::start(context, work);
        self.dialog = None;
        match job.poll(Duration::from_millis(60)) {
            Some(outcome) => self.finish_file_job(context, kind, outcome),
            None => self.dialog = Some(Dialog::Busy(BusyDialog { kind, job })),
        }
    }

    fn finish_file_job(&mut self, context: &Context, kind: FileJobKind, outcome: Result<FileOutcome>) {
        match outcome {
            Ok(FileOutcome::Loaded(pending)) => self.confirm_open(context, pending),
            Ok(FileOutcome::Reloaded(pending)) => {
                self.replace_document(context, pending);
                self.toast.set(context, "Reloaded, because the file changed");
            }
            Ok(FileOutcome::Measurements(table, path)) => {
                self.dialog =
                    Some(Dialog::Measurements(MeasurementsDialog::new(table, &path, &self.session)));
            }
            Ok(FileOutcome::Map(map, refusal)) => {
                self.dialog = Some(Dialog::MapPreview(Box::new(MapPreviewDialog::new(*map, refusal))));
            }
            Ok(FileOutcome::Saved { path, target, document }) => {
                self.after_saving(context, path, target, document);
            }
            Err(error) => {
                let title = match kind {
                    FileJobKind::Open => "This file cannot be opened",
                    FileJobKind::OpenLink => "This link cannot be opened",
                    FileJobKind::Save => "Nothing was saved",
                };
                self.dialog = Some(Dialog::Error(ErrorDialog { title, error }));
            }
        }
    }

    fn after_saving(&mut self, context: &Context, path: PathBuf, target: SaveTarget, document: Document) {
        self.toast.set(context, format!("Saved {}", path.display()));
        let SaveTarget::Document(then) = target else { return self.preferences.add_recent(path) };
        self.session.mark_saved(document);
        self.set_path(context, Some(path));
        match then {
            // It was read before this save, which may have gone to the same file.
            Some(PendingOpen::File(file, _)) => self.open_file(context, file.path),
            Some(pending) => self.replace_document(context, pending),
            None => {}
        }
    }
}
