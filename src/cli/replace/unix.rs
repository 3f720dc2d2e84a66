//! What replacing a file takes on Linux and macOS.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs::{self, File, OpenOptions};
use std::io;
use std::os::unix::fs::{MetadataExt, OpenOptionsExt, chown};
use std::path::Path;

use rustix::io::Errno;

/// The kernel works these out from a file's content, so the old file's would be wrong for the new one.
const CHECKSUMS: [&str; 2] = ["security.ima", "security.evm"];

/// Keeps other runs of gridls out until it is dropped. It fails where the user may not write the file, which a rename
/// would not ask.
pub fn lock(target: &Path) -> io::Result<File> {
    let file = File::options().write(true).open(target)?;
    // Some file systems have no locks. The comparison of the text remains.
    let _ = file.lock();
    Ok(file)
}

/// Nobody else can open the copy before it has the old file's rights, whatever the folder's default ACL.
pub fn private_file() -> OpenOptions {
    let mut options = File::options();
    options.mode(0o600);
    options
}

/// Gives the copy the old file's owner, ACL, extended attributes and mode. False where that file has other names.
pub fn make_alike(copy: &Path, target: &Path) -> io::Result<bool> {
    let old = fs::metadata(target)?;
    if old.nlink() > 1 {
        return Ok(false);
    }
    chown(copy, Some(old.uid()), Some(old.gid()))?;
    copy_attributes(target, copy)?;
    #[cfg(target_os = "macos")]
    copy_acl(target, copy)?;
    // Setting the mode rewrites some kinds of ACL, even if it is the same.
    if fs::metadata(copy)?.mode() != old.mode() {
        fs::set_permissions(copy, old.permissions())?;
    }
    Ok(true)
}

/// On Linux the ACL is one of them. What the copy has inherited from its folder is taken away.
fn copy_attributes(from: &Path, to: &Path) -> io::Result<()> {
    let (wanted, inherited) = (attributes(from)?, attributes(to)?);
    for name in inherited.keys().filter(|name| !wanted.contains_key(*name)) {
        xattr::remove(to, name)?;
    }
    for (name, value) in wanted.iter().filter(|&(name, value)| inherited.get(name) != Some(value)) {
        xattr::set(to, name, value)?;
    }
    Ok(())
}

fn attributes(path: &Path) -> io::Result<BTreeMap<OsString, Vec<u8>>> {
    let mut found = BTreeMap::new();
    for name in or_nothing(xattr::list(path).map(Vec::from_iter))? {
        if !CHECKSUMS.iter().any(|checksum| name == *checksum)
            && let Some(value) = xattr::get(path, &name)?
        {
            found.insert(name, value);
        }
    }
    Ok(found)
}

#[cfg(target_os = "macos")]
fn copy_acl(from: &Path, to: &Path) -> io::Result<()> {
    let wanted = or_nothing(exacl::getfacl(from, None))?;
    if or_nothing(exacl::getfacl(to, None))? != wanted {
        exacl::setfacl(&[to], &wanted, None)?;
    }
    Ok(())
}

/// `sync_all` asks more on macOS than a network share can give.
pub fn sync(file: &File) -> io::Result<()> {
    match file.sync_all() {
        Err(error) if is_unsupported(&error) => or_nothing(rustix::fs::fsync(file).map_err(io::Error::from)),
        synced => synced,
    }
}

/// What a file system does not offer is no fault.
fn or_nothing<T: Default>(result: io::Result<T>) -> io::Result<T> {
    match result {
        Err(error) if is_unsupported(&error) => Ok(T::default()),
        result => result,
    }
}

fn is_unsupported(error: &io::Error) -> bool {
    let codes = [Errno::NOTSUP, Errno::OPNOTSUPP, Errno::NOTTY, Errno::INVAL];
    error.kind() == io::ErrorKind::Unsupported || Errno::from_io_error(error).is_some_and(|code| codes.contains(&code))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[cfg(target_os = "linux")]
    #[test]
    fn a_file_that_cannot_be_synced_is_no_fault() {
        let (_reader, writer) = io::pipe().unwrap();
        let pipe = File::from(std::os::fd::OwnedFd::from(writer));
        assert!(pipe.sync_all().is_err());
        assert!(sync(&pipe).is_ok());
    }

    #[test]
    fn a_full_disk_is_still_a_fault() {
        assert!(or_nothing::<()>(Err(Errno::NOTSUP.into())).is_ok());
        assert!(or_nothing::<()>(Err(Errno::NOSPC.into())).is_err());
    }
}
