//! Reading and writing files.

use std::{
    fs::{self, File, Metadata},
    hash::{BuildHasher, RandomState},
    io::{self, ErrorKind, Read, Write},
    path::{Path, PathBuf},
    sync::{Mutex, MutexGuard, PoisonError},
};

use anyhow::{Context, Result, ensure};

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
        let existing = match path.metadata() {
            // A pipe or a device, such as /dev/stdout, cannot be replaced.
            Ok(existing) if !existing.is_file() => return write(&mut File::create(path)?),
            Err(error) if error.kind() != ErrorKind::NotFound => return Err(error.into()),
            existing => existing.ok(),
        };
        ensure!(existing.as_ref().is_none_or(|it| !it.permissions().readonly()), "the file is read-only");
        // Renaming over a link would replace the link, and leave the file that it names as it was.
        let target = follow_links(std::path::absolute(path)?);
        let folder = target.parent().filter(|it| it.is_dir()).context("its folder does not exist")?;
        let (draft, mut file) = Draft::create(folder)?;
        existing.inspect(|existing| copy_access(existing, &file));
        write(&mut file)?;
        file.sync_all().or_else(|error| if is_unsupported(&error) { Ok(()) } else { Err(error) })?;
        drop(file);
        fs::rename(&draft.0, &target)?;
        // The file is in place, whether or not its folder can be synced.
        _ = File::open(folder).and_then(|folder| folder.sync_all());
        Ok(())
    };
    attempt().with_context(|| format!("cannot write {}", path.display()))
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
