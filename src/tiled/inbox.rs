//! The per-user folder through which the extension and one window talk.
//!
//! The extension rewrites `state.json` whenever anything changes, so the latest state always wins.
//! The window that holds the lock listens, and keeps a file `listening` there while it does.
//! Any window may leave a `show.json`, which the extension removes as it obeys.

use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant, SystemTime};

use notify::{RecursiveMode, Watcher};

use super::{ShowRequest, TiledState};
use crate::write::write_atomically;

const STATE: &str = "state.json";
const SHOW: &str = "show.json";
const LISTENING: &str = "listening";

#[derive(Debug, Clone)]
pub struct Inbox {
    pub folder: PathBuf,
    is_listening: Arc<AtomicBool>,
}

fn is_copy(file: &Path) -> bool {
    crate::problem::file_name(file).starts_with("unsaved-")
}

impl Inbox {
    pub fn of_user() -> io::Result<Self> {
        Ok(Self::under(&crate::system::data_folder()?))
    }

    pub fn under(data_folder: &Path) -> Self {
        Self { folder: data_folder.join("tiled"), is_listening: Arc::default() }
    }

    /// Whether a file is one of the extension's copies.
    pub fn holds(&self, file: &Path) -> bool {
        is_copy(file) && file.parent() == dunce::canonicalize(&self.folder).ok().as_deref()
    }

    fn lock_file(&self) -> io::Result<File> {
        fs::create_dir_all(&self.folder)?;
        // Windows cannot lock a file that is open only for appending.
        File::options().create(true).write(true).truncate(false).open(self.folder.join("lock"))
    }

    pub fn has_listener(&self) -> io::Result<bool> {
        match self.lock_file()?.try_lock() {
            Ok(()) => Ok(false),
            Err(TryLockError::WouldBlock) => Ok(true),
            Err(TryLockError::Error(error)) => Err(error),
        }
    }

    pub fn state(&self) -> Option<TiledState> {
        serde_json::from_slice(&fs::read(self.folder.join(STATE)).ok()?).ok()
    }

    pub fn ask_to_show(&self, request: &ShowRequest) -> io::Result<()> {
        let mut message = serde_json::to_value(request)?;
        // So that a Tiled which starts much later does not obey it.
        message["asked"] = (SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis() as u64).into();
        fs::create_dir_all(&self.folder)?;
        write_atomically(&self.folder.join(SHOW), |file| file.write_all(message.to_string().as_bytes()))
    }

    pub fn is_request_taken_within(&self, patience: Duration) -> bool {
        let started = Instant::now();
        while self.folder.join(SHOW).exists() {
            if started.elapsed() > patience {
                return false;
            }
            std::thread::sleep(Duration::from_millis(50));
        }
        true
    }

    /// Waits until no other window listens, then hands over each new state, with the one before it, until `hear` returns false.
    /// The state that is already there counts as new only for a window that Tiled `summoned`.
    pub fn listen(&self, summoned: bool, mut hear: impl FnMut(&TiledState, &TiledState) -> bool) -> io::Result<()> {
        let lock = self.lock_file()?;
        lock.lock()?;
        let (sender, events) = std::sync::mpsc::channel();
        let mut watcher = notify::recommended_watcher(sender).map_err(io::Error::other)?;
        watcher.watch(&self.folder, RecursiveMode::NonRecursive).map_err(io::Error::other)?;
        let mut known = if summoned { Default::default() } else { self.state().unwrap_or_default() };
        fs::write(self.folder.join(LISTENING), "")?;
        self.is_listening.store(true, Ordering::Relaxed);
        let rewrites = events
            .into_iter()
            .flatten()
            .filter(|event| !event.kind.is_access() && event.paths.iter().any(|path| path.ends_with(STATE)));
        for () in [()].into_iter().chain(rewrites.map(drop)) {
            if let Some(state) = self.state().filter(|state| *state != known) {
                if !hear(&state, &known) {
                    break;
                }
                known = state;
            }
        }
        Ok(())
    }

    /// Spares Tiled the work of writing copies that nobody reads, and removes those that it wrote.
    pub fn stop_listening(&self) {
        if !self.is_listening.swap(false, Ordering::Relaxed) {
            return;
        }
        for entry in fs::read_dir(&self.folder).into_iter().flatten().flatten() {
            if entry.file_name() == LISTENING || is_copy(&entry.path()) {
                _ = fs::remove_file(entry.path());
            }
        }
    }
}
