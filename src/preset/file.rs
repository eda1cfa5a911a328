//! Presets on disk.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use super::{Document, MAX_FILE_BYTES};
use crate::platform::files;

pub fn load(path: &Path) -> Result<Document> {
    Ok(Document::parse(&path.display().to_string(), &read_text(path)?)?)
}

impl Document {
    pub fn save(&self, path: &Path) -> Result<()> {
        let text = self.to_checked_toml(path)?;
        files::write_atomically(path, |out| Ok(out.write_all(text.as_bytes())?))
    }

    /// Refuses to give the text of a file that could not be opened again.
    pub fn to_checked_toml(&self, path: &Path) -> Result<String> {
        let text = self.to_toml();
        ensure!(
            text.len() as u64 <= MAX_FILE_BYTES,
            "it would be larger than the limit of {} MB",
            MAX_FILE_BYTES >> 20
        );
        Self::parse(&path.display().to_string(), &text).context("it would not open again")?;
        Ok(text)
    }
}

pub fn read_text(path: &Path) -> Result<String> {
    decode_text(path, &read_bytes(path)?)
}

pub fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    let name = path.display();
    let bytes = files::read(path, MAX_FILE_BYTES + 1)?;
    ensure!(
        bytes.len() as u64 <= MAX_FILE_BYTES,
        "{name} is larger than the limit of {} MB",
        MAX_FILE_BYTES >> 20
    );
    Ok(bytes)
}

/// UTF-8, or UTF-16 with a byte-order mark.
pub fn decode_text(path: &Path, bytes: &[u8]) -> Result<String> {
    let name = path.display();
    let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
    if malformed {
        ensure!(
            !bytes.contains(&0),
            "{name} is a picture, a document or other binary data; only plain text can be read"
        );
        let line = 1 + text.lines().take_while(|line| !line.contains(char::REPLACEMENT_CHARACTER)).count();
        bail!("{name}:{line}: this is not UTF-8 text; save the file again with the encoding UTF-8");
    }
    // Excel on a Mac still offers the carriage return alone as a line end.
    Ok(if text.contains('\n') { text.into_owned() } else { text.replace('\r', "\n") })
}
