//! The user's own folder, other programs and the console: what differs from one system to the next.

use std::ffi::OsStr;
use std::io;
use std::path::PathBuf;
use std::process::{Command, Stdio};

/// Where Tilescope keeps what belongs to one user.
pub fn data_folder() -> io::Result<PathBuf> {
    if let Some(chosen) = std::env::var_os("TILESCOPE_DATA").filter(|chosen| !chosen.is_empty()) {
        return std::path::absolute(chosen);
    }
    let folders = directories::ProjectDirs::from("", "", "tilescope")
        .ok_or_else(|| io::Error::other("there is no home folder"))?;
    Ok(folders.data_local_dir().to_owned())
}

/// A command that opens no console window.
#[cfg(windows)]
pub fn command(program: impl AsRef<OsStr>) -> Command {
    use std::os::windows::process::CommandExt;
    let mut command = Command::new(program);
    command.creation_flags(windows_sys::Win32::System::Threading::CREATE_NO_WINDOW);
    command
}

/// A command that opens no console window.
#[cfg(not(windows))]
pub fn command(program: impl AsRef<OsStr>) -> Command {
    Command::new(program)
}

/// Starts a program that outlives this one.
pub fn start_detached(command: &mut Command) -> io::Result<()> {
    let mut child = command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()).spawn()?;
    std::thread::spawn(move || child.wait());
    Ok(())
}

/// Closes the console that Windows opens at a double click, and tells whether there was one. A shell's is kept.
///
/// Building without a console would avoid it, but then shells neither wait for `check` nor get its exit status.
#[cfg(windows)]
pub fn close_own_console() -> bool {
    use windows_sys::Win32::System::Console::{FreeConsole, GetConsoleProcessList};
    let mut processes = [0; 2];
    // SAFETY: the length is that of the buffer.
    let users = unsafe { GetConsoleProcessList(processes.as_mut_ptr(), processes.len() as u32) };
    // SAFETY: the standard library ignores writes to a console that has gone.
    users == 1 && unsafe { FreeConsole() } != 0
}

/// Only Windows opens a console for a program.
#[cfg(not(windows))]
pub fn close_own_console() -> bool {
    false
}
