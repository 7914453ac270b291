//! Replacing a file only once its successor is whole.

use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind, Seek};
use std::path::Path;
use std::time::Duration;

use tempfile::NamedTempFile;

/// Windows refuses to replace a file while another program reads it, which is mostly over in a moment.
const RETRIES: u32 = if cfg!(windows) { 20 } else { 0 };
const BETWEEN_RETRIES: Duration = Duration::from_millis(50);

/// A link is written through, and a file that is there keeps its permissions. A read-only one is refused.
pub fn write_atomically(path: &Path, write: impl FnOnce(&mut File) -> io::Result<()>) -> io::Result<()> {
    write_as(path, Upkeep::Precious, write)
}

/// Whether a file is worth waiting for the disk, so that it outlasts a power cut.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Upkeep {
    Precious,
    /// A picture can be made again, and the wait would be much of its time.
    Remakeable,
}

pub(super) fn write_as(path: &Path, upkeep: Upkeep, write: impl FnOnce(&mut File) -> io::Result<()>) -> io::Result<()> {
    let path = match dunce::canonicalize(path) {
        Ok(real) => real,
        Err(_) if path.is_symlink() => return Err(io::Error::other("it is a link that leads nowhere")),
        Err(_) => std::path::absolute(path)?,
    };
    let replaced = replaceable(&path)?;
    let folder = path.parent().unwrap_or(&path);
    if !folder.is_dir() {
        return Err(io::Error::new(ErrorKind::NotFound, "its folder does not exist"));
    }

    // The slow part goes to a file without a name, which the system removes however the program ends.
    let mut nameless = tempfile::tempfile_in(folder)?;
    write(&mut nameless)?;

    let draft = tempfile::Builder::new().make_in(folder, |name| named(&mut nameless, name, replaced.as_ref()))?;
    if upkeep == Upkeep::Precious {
        draft.as_file().sync_all()?;
    }
    put_in_place(draft, &path)
}

/// The file under a new name. Only some of Linux's file systems can give it one, so elsewhere it is copied.
fn named(nameless: &mut File, name: &Path, replaced: Option<&Metadata>) -> io::Result<File> {
    #[cfg(target_os = "linux")]
    {
        use std::os::fd::AsRawFd;

        use rustix::fs::{AtFlags, CWD, linkat};
        inherit(nameless, replaced);
        let handle = format!("/proc/self/fd/{}", nameless.as_raw_fd());
        if linkat(CWD, handle, CWD, name, AtFlags::SYMLINK_FOLLOW).is_ok() {
            return nameless.try_clone();
        }
    }
    let mut copy = File::create_new(name)?;
    inherit(&copy, replaced);
    nameless.rewind()?;
    io::copy(nameless, &mut copy).inspect_err(|_| _ = fs::remove_file(name))?;
    Ok(copy)
}

/// The facts of the file that is there, if any, provided that it may be written.
fn replaceable(path: &Path) -> io::Result<Option<Metadata>> {
    let Ok(metadata) = fs::metadata(path) else { return Ok(None) };
    if !metadata.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    // A rename asks only the folder's permission, so the file's own is asked here. It may be another user's.
    let is_denied =
        || File::options().write(true).open(path).is_err_and(|error| error.kind() == ErrorKind::PermissionDenied);
    if metadata.permissions().readonly() || is_denied() {
        return Err(io::Error::new(ErrorKind::PermissionDenied, "it is read-only"));
    }
    Ok(Some(metadata))
}

/// Some drives keep neither owners nor permissions, and that is no reason to fail.
fn inherit(draft: &File, replaced: Option<&Metadata>) {
    let Some(replaced) = replaced else { return };
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        _ = fchown(draft, None, Some(replaced.gid()));
        _ = fchown(draft, Some(replaced.uid()), None);
    }
    _ = draft.set_permissions(replaced.permissions());
}

fn put_in_place(mut draft: NamedTempFile, path: &Path) -> io::Result<()> {
    let mut retries = 0..RETRIES;
    loop {
        match draft.persist(path) {
            Ok(_) => return Ok(()),
            Err(failure) if retries.next().is_none() => return Err(failure.error),
            Err(failure) => draft = failure.file,
        }
        std::thread::sleep(BETWEEN_RETRIES);
    }
}
