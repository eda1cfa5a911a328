//! Files in a browser. A bare name is read from the file that the user last gave, and written as a download.
//! A path in the settings folder is a key of the browser's local storage.

use std::{
    cell::RefCell,
    io::{self, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, anyhow, ensure};

use super::page;
pub use crate::platform::shared::{write_atomically, write_atomically_async};

const SETTINGS_FOLDER: &str = "/bricklab";

thread_local! {
    static GIVEN: RefCell<Option<(PathBuf, Vec<u8>)>> = const { RefCell::new(None) };
}

fn storage_key(path: &Path) -> Option<&str> {
    path.to_str().filter(|_| path.starts_with(SETTINGS_FOLDER))
}

/// At most the first `limit` bytes.
pub fn read(path: &Path, limit: u64) -> Result<Vec<u8>> {
    let bytes = match storage_key(path) {
        Some(key) => page::stored(key).map(String::into_bytes),
        None => GIVEN.with_borrow(|given| given.as_ref().filter(|it| it.0 == path).map(|it| it.1.clone())),
    };
    let mut bytes = bytes.with_context(|| format!("cannot read {}; open it again", path.display()))?;
    bytes.truncate(limit.try_into().unwrap_or(usize::MAX));
    Ok(bytes)
}

/// Takes in a file that was picked or dropped. Returns where it can be read.
pub(super) async fn receive(file: &web_sys::File) -> Result<PathBuf> {
    /// Past the limit of every kind of file, so that one that is cut off here is refused.
    const MOST_BYTES: i32 = 65 << 20;
    GIVEN.set(None);
    let path = PathBuf::from(file.name());
    let unreadable = |_| anyhow!("cannot read {}", path.display());
    let buffer = file
        .slice_with_i32_and_i32(0, MOST_BYTES)
        .map_err(unreadable)?
        .array_buffer()
        .await
        .map_err(unreadable)?;
    GIVEN.set(Some((path.clone(), js_sys::Uint8Array::new(&buffer).to_vec())));
    Ok(path)
}

/// Where a dropped file can be read.
pub async fn receive_dropped(file: &egui::DroppedFileHandle) -> Result<PathBuf> {
    receive(file.web_file().context("this is not a file")?).await
}

/// A file that is handed to the browser whole, when it is committed.
pub(in crate::platform) struct AtomicFile {
    path: PathBuf,
    bytes: Vec<u8>,
}

impl AtomicFile {
    #[expect(clippy::unnecessary_wraps, reason = "on a desktop it can fail")]
    pub fn create(path: &Path) -> Result<Self> {
        Ok(Self { path: path.to_owned(), bytes: Vec::new() })
    }

    pub fn commit(self) -> Result<()> {
        match storage_key(&self.path) {
            Some(key) => {
                ensure!(page::store(key, str::from_utf8(&self.bytes)?), "the browser will not store it")
            }
            None => page::download(&self.path.file_name().unwrap_or_default().to_string_lossy(), &self.bytes),
        }
        Ok(())
    }
}

impl Write for AtomicFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        /// Running out of memory would stop the whole program.
        const MOST_BYTES: usize = 512 << 20;
        if self.bytes.len() + bytes.len() > MOST_BYTES || self.bytes.try_reserve(bytes.len()).is_err() {
            return Err(io::Error::other("it is too large for a browser; use the desktop program"));
        }
        self.bytes.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// A download never replaces a file without the browser's asking.
pub fn exists(_: &Path) -> bool {
    false
}

pub fn current_folder() -> Option<PathBuf> {
    None
}

pub fn home_folder() -> Option<PathBuf> {
    None
}

#[expect(clippy::unnecessary_wraps, reason = "a desktop may have none")]
pub(in crate::platform) fn settings_folder() -> Option<PathBuf> {
    Some(SETTINGS_FOLDER.into())
}

/// Keys need no folder.
pub(in crate::platform) fn create_folder(_: &Path) -> bool {
    true
}
