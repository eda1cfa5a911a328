//! Small values that outlive the program, by name.

use std::path::PathBuf;

use serde::{Serialize, de::DeserializeOwned};

use super::files::{self, write_atomically};

pub struct Storage {
    /// Without one, nothing is stored.
    folder: Option<PathBuf>,
}

impl Storage {
    /// In the system's place for this user's settings.
    pub fn of_user() -> Self {
        Self::in_folder(files::settings_folder())
    }

    pub fn in_folder(folder: Option<PathBuf>) -> Self {
        Self { folder }
    }

    /// Where copies of unsaved work are kept.
    pub fn recovery_folder(&self) -> Option<PathBuf> {
        self.folder.as_ref().map(|folder| folder.join("unsaved"))
    }

    pub fn read<T: DeserializeOwned>(&self, name: &str) -> Option<T> {
        serde_json::from_slice(
            &files::read(&self.folder.as_ref()?.join(format!("{name}.json")), u64::MAX).ok()?,
        )
        .ok()
    }

    /// A home folder that cannot be written to is no reason to stop a class, so failure passes in silence.
    pub fn write(&self, name: &str, value: &impl Serialize) {
        if let Some(folder) = self.folder.as_ref().filter(|folder| files::create_folder(folder)) {
            _ = write_atomically(&folder.join(format!("{name}.json")), |out| {
                Ok(serde_json::to_writer_pretty(out, value)?)
            });
        }
    }
}
