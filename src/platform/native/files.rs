//! Reading and writing files.

use std::{
    fs::{self, File, Metadata},
    hash::{BuildHasher, RandomState},
    io::{self, ErrorKind, Read, Write},
    path::{Path, PathBuf},
    sync::{Mutex, MutexGuard, PoisonError},
};

use anyhow::{Context, Result, ensure};

pub use crate::platform::shared::{write_atomically, write_atomically_async};

/// At most the first `limit` bytes.
pub fn read(path: &Path, limit: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(limit).read_to_end(&mut bytes))
        .with_context(|| format!("cannot read {}", path.display()))?;
    Ok(bytes)
}

/// Where a dropped file can be read.
pub async fn receive_dropped(file: &egui::DroppedFileHandle) -> Result<PathBuf> {
    Ok(file.path().to_owned())
}

/// A file that takes the place of the old one only when it is committed.
pub(in crate::platform) struct AtomicFile {
    file: File,
    /// With the path that it will be given. A pipe or a device, such as /dev/stdout, is written to directly.
    draft: Option<(Draft, PathBuf)>,
}

impl AtomicFile {
    pub fn create(path: &Path) -> Result<Self> {
        if is_windows_device(path) || path.metadata().is_ok_and(|existing| !existing.is_file()) {
            return Ok(Self { file: File::options().write(true).open(path)?, draft: None });
        }
        let existing = match path.metadata() {
            Err(error) if error.kind() != ErrorKind::NotFound => return Err(error.into()),
            existing => existing.ok(),
        };
        ensure!(existing.as_ref().is_none_or(|it| !it.permissions().readonly()), "the file is read-only");
        // Renaming over a link would replace the link, and leave the file that it names as it was.
        let target = follow_links(std::path::absolute(path)?);
        let folder = target.parent().filter(|it| it.is_dir()).context("its folder does not exist")?;
        let (draft, file) = Draft::create(folder)?;
        existing.inspect(|existing| copy_access(existing, &file));
        Ok(Self { file, draft: Some((draft, target)) })
    }

    pub fn commit(self) -> Result<()> {
        let Some((draft, target)) = self.draft else { return Ok(()) };
        let file = self.file;
        file.sync_all().or_else(|error| if is_unsupported(&error) { Ok(()) } else { Err(error) })?;
        drop(file);
        fs::rename(&draft.0, &target)?;
        // The file is in place, whether or not its folder can be synced.
        _ = File::open(target.with_file_name("")).and_then(|folder| folder.sync_all());
        Ok(())
    }
}

impl Write for AtomicFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

/// Such as `NUL`, which has no metadata. Windows takes `nul.toml` for it too, and a save to that must fail.
fn is_windows_device(path: &Path) -> bool {
    let is_device = |whole: PathBuf| whole.parent().is_none() && whole.to_string_lossy().starts_with(r"\\.\");
    path.extension().is_none() && std::path::absolute(path).is_ok_and(is_device)
}

/// Unlike `canonicalize`, it also follows a link to a file that is not there yet. The links must not form a loop.
fn follow_links(path: PathBuf) -> PathBuf {
    match (path.read_link(), path.parent()) {
        (Ok(target), Some(folder)) => follow_links(folder.join(target)),
        _ => path,
    }
}

/// As far as the file system has owners and permissions, which a memory stick or a network folder may not.
fn copy_access(from: &Metadata, to: &File) {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        _ = fchown(to, Some(from.uid()), Some(from.gid())).or_else(|_| fchown(to, None, Some(from.gid())));
    }
    _ = to.set_permissions(from.permissions());
}

/// Whether the file system has no such call. Any other failure to sync means that data may be lost.
fn is_unsupported(error: &io::Error) -> bool {
    #[cfg(unix)]
    const CODES: [i32; 2] = [libc::ENOTSUP, libc::ENOTTY];
    /// ERROR_INVALID_FUNCTION and ERROR_NOT_SUPPORTED.
    #[cfg(not(unix))]
    const CODES: [i32; 2] = [1, 50];
    matches!(error.kind(), ErrorKind::Unsupported | ErrorKind::InvalidInput)
        || error.raw_os_error().is_some_and(|code| CODES.contains(&code))
}

/// A temporary file beside the one that it will replace. Dropping it removes what is left of it.
struct Draft(PathBuf);

static DRAFTS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

fn drafts() -> MutexGuard<'static, Vec<PathBuf>> {
    DRAFTS.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Draft {
    fn create(folder: &Path) -> io::Result<(Self, File)> {
        let path = folder.join(format!(".bricklab-{:016x}.tmp", RandomState::new().hash_one(())));
        let mut drafts = drafts();
        let file = File::create_new(&path)?;
        drafts.push(path.clone());
        Ok((Self(path), file))
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        _ = fs::remove_file(&self.0);
        drafts().retain(|path| *path != self.0);
    }
}

/// From now on, Ctrl-C or a request to end removes half-written files before the program stops.
pub fn clean_up_on_interrupt() {
    /// What a shell reports for Ctrl-C.
    const INTERRUPTED: i32 = 130;
    // It fails if a signal is being ignored, as under `nohup`, and then that must stay so.
    _ = ctrlc::try_set_handler(|| {
        let drafts = drafts();
        drafts.iter().for_each(|path| _ = fs::remove_file(path));
        #[expect(clippy::exit, reason = "the work cannot be asked to stop from here")]
        std::process::exit(INTERRUPTED);
    });
}

/// Whether both name one file, through any link or spelling.
pub fn is_same_file(a: &Path, b: &Path) -> bool {
    // Opening a pipe to compare it could wait for ever.
    a.is_file() && b.is_file() && same_file::is_same_file(a, b).unwrap_or(false)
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

/// The system's place for this user's settings.
pub(in crate::platform) fn settings_folder() -> Option<PathBuf> {
    directories::ProjectDirs::from("", "", "bricklab").map(|folders| folders.config_dir().to_owned())
}

/// Returns whether it is there now.
pub(in crate::platform) fn create_folder(folder: &Path) -> bool {
    fs::create_dir_all(folder).is_ok()
}
