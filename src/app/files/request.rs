//! What can be asked of files, and what comes of it.

use std::{path::PathBuf, sync::Arc};

use crate::{
    app::plots::chart::Chart,
    export::sweep::SweepResults,
    platform::watch::FileWatch,
    preset::{Document, MapImport, Measurements, Preset},
    session::Session,
};

/// What a path is being asked for.
pub enum FileRequest {
    Open,
    Import,
    Measurements,
    Save(SaveTarget),
}

impl FileRequest {
    pub fn export(kind: ExportKind) -> Self {
        Self::Save(SaveTarget::Export(kind))
    }
}

/// Something to write to a file.
pub enum SaveTarget {
    /// The open document, and what to open once it is saved.
    Document(Option<PendingOpen>),
    /// A preset that is made from the run, with a word for its file's name.
    FromRun(Box<Preset>, &'static str),
    Export(ExportKind),
}

impl SaveTarget {
    pub fn snapshot(session: &Session) -> Self {
        Self::FromRun(Box::new(session.snapshot()), "snapshot")
    }

    pub fn recording(session: &Session) -> Self {
        Self::FromRun(Box::new(session.recording()), "recording")
    }

    pub fn extension(&self) -> &'static str {
        if let Self::Export(export) = self { export.naming().1 } else { "toml" }
    }
}

pub enum ExportKind {
    /// With these keys, or all of them if there are none.
    Series(Vec<String>),
    Scene,
    Viewport,
    Plot(Chart),
    Gif,
    Report,
    WebPage,
    Sweep(Arc<SweepResults>),
}

impl ExportKind {
    /// A word for the file's name, and its extension.
    pub fn naming(&self) -> (&'static str, &'static str) {
        match self {
            Self::Series(_) => ("series", "csv"),
            Self::Scene => ("scene", "json"),
            Self::Viewport => ("picture", "png"),
            Self::Plot(_) => ("plot", "png"),
            Self::Report => ("report", "html"),
            Self::Gif => ("run", "gif"),
            Self::WebPage => ("page", "html"),
            Self::Sweep(_) => ("sweep", "csv"),
        }
    }
}

/// What is about to take the open document's place.
pub enum PendingOpen {
    Builtin(Document),
    File(FileWatch, Box<Session>),
    /// A document that came from a link or another kind of file, and is not saved anywhere.
    Import(Box<Session>),
    /// The unsaved work of an earlier window, and the copy that holds it.
    Recovered(PathBuf, Document),
    Quit,
}

#[derive(Clone, Copy)]
pub enum FileJobKind {
    Open,
    OpenLink,
    Save,
}

/// What a background job has read or written.
pub enum FileOutcome {
    Loaded(PendingOpen),
    /// The open file, after another program changed it.
    Reloaded(PendingOpen),
    /// A table, and its file.
    Measurements(Measurements, PathBuf),
    /// A map whose legend is to be confirmed, and why the lab refuses it as it stands.
    Map(Box<MapImport>, Option<String>),
    Saved {
        path: PathBuf,
        target: SaveTarget,
        document: Document,
    },
}
