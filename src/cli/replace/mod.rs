//! Putting bytes on the disk, so that a file is never half written and no other writer's work is lost.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;
use tempfile::TempPath;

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
    let _lock = system::lock(&target)?;
    uninterrupted(|| {
        let mut copy = staged(&target, bytes, system::private_file())?;
        let is_alike = system::make_alike(&copy, &target).is_ok_and(|is_alike| is_alike);
        if !is_unchanged(&fs::read(&target)?) {
            return Ok(Replaced::Outdated);
        }
        if is_alike && fs::rename(&copy, &target).is_ok() {
            copy.disable_cleanup(true);
        } else {
            write_in_place(&target, bytes, copy)?;
        }
        Ok(Replaced::Done)
    })
}

/// Fails if the file is there.
pub fn create(path: &Path, bytes: &[u8]) -> io::Result<()> {
    uninterrupted(|| Ok(staged(path, bytes, File::options())?.persist_noclobber(path)?))
}

/// Makes a file beside `path`. It is hidden, so a folder walk passes one that a kill left behind.
fn beside<T>(path: &Path, make: impl FnMut(&Path) -> io::Result<T>) -> io::Result<(T, TempPath)> {
    let folder = absolute(path).parent().map(Path::to_path_buf).unwrap_or_default();
    Ok(tempfile::Builder::new().prefix(".gridls-").make_in(folder, make)?.into_parts())
}

/// A whole copy beside `path`. It is closed, because Windows may not rename an open file.
fn staged(path: &Path, bytes: &[u8], mut options: fs::OpenOptions) -> io::Result<TempPath> {
    let (mut file, copy) = beside(path, |name| options.write(true).create_new(true).open(name))?;
    let written = file.write_all(bytes).and_then(|()| system::sync(&file));
    drop(file);
    written.map(|()| copy)
}

/// For a file that no copy can stand in for. The copy is its safeguard.
fn write_in_place(target: &Path, bytes: &[u8], mut copy: TempPath) -> io::Result<()> {
    let mut file = File::options().write(true).open(target)?;
    let written =
        file.write_all(bytes).and_then(|()| file.set_len(bytes.len() as u64)).and_then(|()| system::sync(&file));
    written.map_err(|error| {
        copy.disable_cleanup(true);
        io::Error::other(format!("{}; the new text is in {}", error.kind(), copy.display()))
    })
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
