//! What panels and dialogs ask of the workbench. It carries their requests out once they have been drawn.

use std::path::PathBuf;

use super::{
    command::Command,
    files::request::{FileRequest, PendingOpen, SaveTarget},
};
use crate::{
    lab::AnyLab,
    preset::link::Site,
    session::{Answer, Retry},
};

pub enum Request {
    Command(Command),
    /// Shows a toast.
    Notify(String),
    OpenFile(PathBuf),
    OpenLink(String),
    /// Remembers where links lead.
    SetSite(Site),
    /// Asks first if there are unsaved changes.
    Open(PendingOpen),
    /// Saves, and then opens something else, if anything.
    Save(Option<PendingOpen>),
    DiscardAndOpen(PendingOpen),
    /// Shows a file as a map for this lab.
    PreviewMap(PathBuf, &'static dyn AnyLab),
    ChoosePath(FileRequest),
    TypePath(FileRequest),
    PathTyped(FileRequest, PathBuf),
    /// Writes even if the file exists.
    Overwrite(PathBuf, SaveTarget),
    /// The chart with this title.
    ReadGraph(String),
    /// To the measurements of the series with this key.
    Fit(String),
    Answer(Answer),
    Retry(Retry),
}
