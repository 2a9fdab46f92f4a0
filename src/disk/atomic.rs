//! Replaces a file whole or not at all, by renaming a temporary file over it.

use std::fs::{self, File};
use std::io::{self, Read};
use std::marker::PhantomData;
use std::path::{Path, PathBuf};
use std::sync::{PoisonError, RwLock, RwLockReadGuard};
use std::thread;
use std::time::{Duration, Instant};

use tempfile::{NamedTempFile, PersistError};

use super::path::{folder_of, is_device_name, link_target};

/// No other program names its files so, and so a later run may delete those that a killed one left.
const PREFIX: &str = ".fxloom-";
const SUFFIX: &str = ".tmp";

/// How long to wait for another program to close a file.
const LOCK_PATIENCE: Duration = Duration::from_secs(3);

static WRITING: RwLock<()> = RwLock::new(());

/// While one lives, [`exit_after_writes`] waits. A thread must not hold two.
pub struct WriteScope {
    _writing: RwLockReadGuard<'static, ()>,
}

/// A file's new contents on the disk, not yet in its place. Dropping it deletes them.
pub struct StagedFile<'a> {
    temporary: NamedTempFile,
    target: PathBuf,
    scope: PhantomData<&'a WriteScope>,
}

impl WriteScope {
    pub fn begin() -> Self {
        Self { _writing: WRITING.read().unwrap_or_else(PoisonError::into_inner) }
    }

    /// Writes through symbolic links, and keeps the old file's permissions.
    pub fn stage(&self, path: &Path, mut contents: impl Read) -> io::Result<StagedFile<'_>> {
        check_replaceable(path)?;
        let target = link_target(path);
        let mut temporary = locked_temporary(folder_of(&target))?;
        let file = temporary.as_file_mut();
        if let Ok(old) = fs::metadata(&target) {
            // Only root may give a file away, and some file systems have no permissions.
            #[cfg(unix)]
            {
                use std::os::unix::fs::{MetadataExt, fchown};
                _ = fchown(&*file, Some(old.uid()), Some(old.gid()));
            }
            _ = file.set_permissions(old.permissions());
        }
        io::copy(&mut contents, file)?;
        file.sync_all()?;
        Ok(StagedFile { temporary, target, scope: PhantomData })
    }
}

impl StagedFile<'_> {
    pub fn commit(self) -> io::Result<()> {
        let (mut temporary, deadline) = (self.temporary, Instant::now() + LOCK_PATIENCE);
        while let Err(PersistError { error, file }) = temporary.persist(&self.target) {
            if !is_held_open(&error) {
                return Err(error);
            } else if Instant::now() > deadline {
                return Err(io::Error::other(format!("another program may have it open: {error}")));
            }
            thread::sleep(LOCK_PATIENCE / 100);
            temporary = file;
        }
        Ok(())
    }
}

/// Windows does not replace a file while an engine or a virus scanner reads it.
fn is_held_open(error: &io::Error) -> bool {
    const ACCESS_DENIED: i32 = 5;
    const SHARING_VIOLATION: i32 = 32;
    cfg!(windows) && matches!(error.raw_os_error(), Some(ACCESS_DENIED | SHARING_VIOLATION))
}

/// Replaces the file whole or not at all, through symbolic links and keeping its permissions.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    remove_leftovers(folder_of(&link_target(path)));
    WriteScope::begin().stage(path, bytes)?.commit()
}

/// Makes the file whole or not at all, and fails if anything else is there, even a broken link.
#[cfg(feature = "cli")]
pub fn write_new(path: &Path, bytes: &[u8]) -> io::Result<()> {
    if path.symlink_metadata().is_ok() {
        if path.is_file() && super::fingerprint(&fs::read(path)?) == super::fingerprint(bytes) {
            return Ok(());
        }
        let message = format!("{} exists, and an import overwrites nothing", path.display());
        return Err(io::Error::new(io::ErrorKind::AlreadyExists, message));
    }
    let scope = WriteScope::begin();
    scope.stage(path, bytes)?.temporary.persist_noclobber(path)?;
    Ok(())
}

/// Fails unless nothing is there, or a plain file that may be written.
pub fn check_replaceable(path: &Path) -> io::Result<()> {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    if cfg!(windows) && is_device_name(name.split('.').next().unwrap_or_default()) {
        return Err(io::Error::other("Windows reserves that name for a device"));
    }
    match fs::metadata(path) {
        Ok(old) if !old.is_file() => Err(io::Error::other("it is not a plain file")),
        // Renaming over it would succeed, and undo a lock that version control put there.
        Ok(old) if old.permissions().readonly() => Err(io::Error::other("it is read-only")),
        Err(error) if error.kind() != io::ErrorKind::NotFound => Err(error),
        _ => Ok(()),
    }
}

/// Waits until no thread has a temporary file. None makes one while the result is held.
pub fn stop_writes() -> impl Sized {
    WRITING.write()
}

/// Ends the process once no thread has a temporary file.
pub fn exit_after_writes(status: i32) -> ! {
    let _no_more_writes = stop_writes();
    std::process::exit(status)
}

/// Deletes the temporary files of killed runs. Those of a run that is still going are locked.
pub fn remove_leftovers(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name();
        if name.to_str().is_some_and(|name| name.starts_with(PREFIX) && name.ends_with(SUFFIX))
            && entry.file_type().is_ok_and(|kind| kind.is_file())
            && let Ok(file) = File::options().write(true).open(entry.path())
            && file.try_lock().is_ok()
        {
            _ = fs::remove_file(entry.path());
        }
    }
}

fn locked_temporary(folder: &Path) -> io::Result<NamedTempFile> {
    let mut builder = tempfile::Builder::new();
    builder.prefix(PREFIX).suffix(SUFFIX);
    loop {
        // `tempfile_in` would make a file that only its owner can read.
        let temporary = builder.make_in(folder, |path| File::create_new(path))?;
        // Where locks do not work, nobody else gets one either.
        _ = temporary.as_file().lock();
        // Another run may have taken it for a leftover before it was locked.
        if temporary.path().try_exists()? {
            return Ok(temporary);
        }
    }
}
