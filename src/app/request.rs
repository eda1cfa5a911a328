//! What panels and dialogs ask of the workbench. It carries their requests out once they have been drawn.

use std::path::PathBuf;

use anyhow::Result;

use super::{
    command::Command,
    files::request::{FileJobKind, FileOutcome, FileRequest, PendingOpen, SaveTarget},
};

pub enum Request {
    Command(Command),
    /// Shows a toast.
    Notify(String),
    OpenFile(PathBuf),
    /// Asks first if there are unsaved changes.
    Open(PendingOpen),
    SaveAndOpen(PendingOpen),
    DiscardAndOpen(PendingOpen),
    ChoosePath(FileRequest),
    PathTyped(FileRequest, PathBuf),
    /// Writes even if the file exists.
    Overwrite(PathBuf, SaveTarget),
    FinishFileJob(FileJobKind, Result<FileOutcome>),
}
