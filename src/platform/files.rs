//! Reading and writing files.

use std::{
    fs::File,
    io::{Read, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use atomic_write_file::AtomicWriteFile;

/// At most the first `limit` bytes.
pub fn read(path: &Path, limit: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(limit).read_to_end(&mut bytes))
        .with_context(|| format!("cannot read {}", path.display()))?;
    Ok(bytes)
}

/// Either the whole of the new file is there afterwards, or the whole of the old one.
pub fn write_atomically(path: &Path, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let attempt = || {
        // Renaming over a link would replace the link, and leave the file that it names as it was.
        let target = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        match target.metadata() {
            // A pipe or a device, such as /dev/stdout, cannot be replaced.
            Ok(existing) if !existing.is_file() => return write(&mut File::create(&target)?),
            Ok(existing) => ensure!(!existing.permissions().readonly(), "the file is read-only"),
            Err(_) => {
                let whole = std::path::absolute(&target)?;
                ensure!(whole.parent().is_some_and(Path::is_dir), "its folder does not exist");
            }
        }
        let mut file = AtomicWriteFile::open(&target)?;
        write(&mut file)?;
        Ok(file.commit()?)
    };
    attempt().with_context(|| format!("cannot write {}", path.display()))
}

pub fn exists(path: &Path) -> bool {
    path.exists()
}

pub fn current_folder() -> Option<PathBuf> {
    std::env::current_dir().ok()
}

pub fn home_folder() -> Option<PathBuf> {
    std::env::home_dir()
}
