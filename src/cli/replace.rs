//! Putting bytes on the disk, so that a file is never half written and no other writer's work is lost.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;
use tempfile::NamedTempFile;

use crate::project::absolute;

#[derive(PartialEq, Eq)]
pub enum Replaced {
    Done,
    /// Somebody else has changed the file, so it is left as it is.
    Outdated,
}

/// `is_unchanged` is asked about the file's bytes while no other gridls can write it.
pub fn replace(path: &Path, bytes: &[u8], is_unchanged: impl FnOnce(&[u8]) -> bool) -> io::Result<Replaced> {
    // Renaming onto a symlink would replace the link.
    let target = fs::canonicalize(path)?;
    let old = fs::metadata(&target)?;
    if !old.is_file() || old.permissions().readonly() {
        return Err(io::Error::other(if old.is_file() { "it is read-only" } else { "it is not a regular file" }));
    }
    // Renaming needs no right to the file itself, so that is asked for here.
    let mut file = File::options().write(true).open(&target)?;
    lock(&file);
    uninterrupted(|| {
        let copy = staged(&target, bytes)?;
        let is_alike = takes_the_place(copy.as_file(), &old)?;
        if !is_unchanged(&fs::read(&target)?) {
            return Ok(Replaced::Outdated);
        }
        if is_alike {
            drop(copy.persist(&target)?);
        } else if let Err(error) =
            file.write_all(bytes).and_then(|()| file.set_len(bytes.len() as u64)).and_then(|()| file.sync_all())
        {
            return Err(io::Error::other(format!("{}; the new text is in {}", error.kind(), copy.keep()?.1.display())));
        }
        Ok(Replaced::Done)
    })
}

/// Fails if the file is there.
pub fn create(path: &Path, bytes: &[u8]) -> io::Result<()> {
    uninterrupted(|| Ok(staged(path, bytes)?.persist_noclobber(path).map(drop)?))
}

/// Some file systems have no locks, and on Windows one would keep out the reading that follows. The comparison remains.
fn lock(file: &File) {
    if cfg!(unix) {
        let _ = file.lock();
    }
}

/// A whole copy beside `path`, ready to take its name. It is hidden, so a folder walk passes one that a kill left behind.
fn staged(path: &Path, bytes: &[u8]) -> io::Result<NamedTempFile> {
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(
        fs::metadata(path).map_or(std::os::unix::fs::PermissionsExt::from_mode(0o666), |old| old.permissions()),
    );
    let folder = absolute(path).parent().map(Path::to_path_buf).unwrap_or_default();
    fs::metadata(&folder)?;
    let mut file = builder.prefix(".gridls-").tempfile_in(folder)?;
    file.as_file_mut().write_all(bytes)?;
    file.as_file().sync_all()?;
    Ok(file)
}

/// Gives the copy the old file's owner and permissions. False where it cannot stand in for it: the old file has other
/// names, or another owner. That one is then written in place, with the copy as its safeguard.
fn takes_the_place(copy: &File, old: &fs::Metadata) -> io::Result<bool> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        if old.nlink() > 1 || fchown(copy, Some(old.uid()), Some(old.gid())).is_err() {
            return Ok(false);
        }
    }
    copy.set_permissions(old.permissions()).map(|()| true)
}

/// Holds back Ctrl+C until a write has finished and tidied up.
fn uninterrupted<T>(write: impl FnOnce() -> T) -> T {
    struct Signals {
        is_idle: Arc<AtomicBool>,
        caught: Arc<AtomicUsize>,
    }
    static SIGNALS: LazyLock<Mutex<Signals>> = LazyLock::new(|| {
        let signals = Signals { is_idle: Arc::new(AtomicBool::new(true)), caught: Arc::default() };
        for signal in [SIGINT, SIGTERM] {
            let registered = flag::register_conditional_default(signal, signals.is_idle.clone());
            let _ = registered.and_then(|_| flag::register_usize(signal, signals.caught.clone(), signal as usize));
        }
        Mutex::new(signals)
    });
    let signals = SIGNALS.lock().unwrap_or_else(PoisonError::into_inner);
    signals.is_idle.store(false, SeqCst);
    let written = write();
    signals.is_idle.store(true, SeqCst);
    if let signal @ 1.. = signals.caught.load(SeqCst) {
        let _ = signal_hook::low_level::emulate_default_handler(signal as i32);
    }
    written
}
