//! What replacing a file takes on Windows.

use std::fs::{self, File, OpenOptions};
use std::io;
use std::os::windows::fs::OpenOptionsExt;
use std::path::Path;
use std::time::Duration;

use winsafe::co;

const PAUSE: Duration = Duration::from_millis(10);
/// A lock that is being deleted denies access for a moment. A folder that may not be written does so for good.
const MOST_DENIALS: usize = 20;

/// Keeps other runs of gridls out until it is dropped. It fails where the user may not write the file.
///
/// A lock on the file itself would keep out readers and the rename, so it is a file of its own. Windows deletes that
/// even after a kill.
pub fn lock(target: &Path) -> io::Result<Option<File>> {
    let mut options = File::options();
    options.write(true).create(true).share_mode(0).custom_flags(co::FILE_FLAG::DELETE_ON_CLOSE.raw());
    let mut denials = 0;
    let lock = loop {
        match options.open(target.with_file_name(".gridls-lock")) {
            Err(error) if error.raw_os_error() == Some(co::ERROR::SHARING_VIOLATION.raw() as i32) => denials = 0,
            Err(_) if denials < MOST_DENIALS => denials += 1,
            lock => break lock.ok(),
        }
        std::thread::sleep(PAUSE);
    };
    File::options().write(true).open(target)?;
    Ok(lock)
}

pub fn private_file() -> OpenOptions {
    File::options()
}

/// Gives the copy the old file's ACL, streams and attributes. False where that file has other names.
///
/// `ReplaceFile` carries those over, but takes the old file's name away for a moment. So it is given a second name of
/// that file to replace, and the real one is never missing.
pub fn make_alike(copy: &Path, target: &Path) -> io::Result<bool> {
    // This fails while a program holds the file and lets nobody rename it. The second name could then not be removed.
    let old = File::options().access_mode(co::ACCESS_RIGHTS::DELETE.raw()).open(target)?;
    if winapi_util::file::information(old)?.number_of_links() > 1 {
        return Ok(false);
    }
    let ((), second_name) = super::beside(target, |name| fs::hard_link(target, name))?;
    let (Some(replaced), Some(replacement)) = (second_name.to_str(), copy.to_str()) else { return Ok(false) };
    winsafe::ReplaceFile(replaced, replacement, None, co::REPLACEFILE::default())
        .map_err(|code| io::Error::from_raw_os_error(code.raw() as i32))?;
    fs::rename(&second_name, copy)?;
    Ok(true)
}

pub fn sync(file: &File) -> io::Result<()> {
    file.sync_all()
}
