//! What both platforms offer in the same form.

use std::{
    io::Write,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};

use super::files::AtomicFile;

pub enum FileChoice {
    Chosen(PathBuf),
    Cancelled,
    /// This system has no file dialog.
    Unavailable,
}

pub struct FileDialogOptions {
    pub saving: bool,
    pub extensions: Vec<&'static str>,
    /// Where to start, and for a save the name to offer.
    pub suggestion: PathBuf,
}

/// Either the whole of the new file is there afterwards, or the whole of the old one.
pub fn write_atomically(path: &Path, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let attempt = || {
        let mut file = AtomicFile::create(path)?;
        write(&mut file)?;
        file.commit()
    };
    attempt().with_context(|| cannot_write(path))
}

/// `write_atomically`, for work that is long enough to yield.
pub async fn write_atomically_async(
    path: &Path,
    write: impl AsyncFnOnce(&mut dyn Write) -> Result<()>,
) -> Result<()> {
    let attempt = async {
        let mut file = AtomicFile::create(path)?;
        write(&mut file).await?;
        file.commit()
    };
    attempt.await.with_context(|| cannot_write(path))
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}
