//! Presets on disk.

use std::{
    fs::File,
    io::{Read, Write},
    path::Path,
};

use anyhow::{Context, Result, bail, ensure};
use atomic_write_file::AtomicWriteFile;

use super::{Document, MAX_FILE_BYTES};

pub fn load(path: &Path) -> Result<Document> {
    Ok(Document::parse(&path.display().to_string(), &read_text(path)?)?)
}

impl Document {
    /// Refuses to write a file that could not be opened again.
    pub fn save(&self, path: &Path) -> Result<()> {
        let text = self.to_toml();
        ensure!(
            text.len() as u64 <= MAX_FILE_BYTES,
            "it would be larger than the limit of {} MB",
            MAX_FILE_BYTES >> 20
        );
        Self::parse(&path.display().to_string(), &text).context("it would not open again")?;
        write_atomically(path, |out| Ok(out.write_all(text.as_bytes())?))
    }
}

/// UTF-8, or UTF-16 with a byte-order mark.
pub fn read_text(path: &Path) -> Result<String> {
    let name = path.display();
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes))
        .with_context(|| format!("cannot read {name}"))?;
    ensure!(
        bytes.len() as u64 <= MAX_FILE_BYTES,
        "{name} is larger than the limit of {} MB",
        MAX_FILE_BYTES >> 20
    );
    let (text, _, malformed) = encoding_rs::UTF_8.decode(&bytes);
    if malformed {
        let line = 1 + text.lines().take_while(|line| !line.contains(char::REPLACEMENT_CHARACTER)).count();
        bail!("{name}:{line}: this is not UTF-8 text; save the file again with the encoding UTF-8");
    }
    // Excel on a Mac still offers the carriage return alone as a line end.
    Ok(if text.contains('\n') { text.into_owned() } else { text.replace('\r', "\n") })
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
