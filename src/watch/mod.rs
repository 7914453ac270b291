//! File events to a new immutable snapshot, off the UI thread, re-reading only what changed.

mod analysis;
mod folders;
mod index;
mod patrol;
mod searches;
mod survey;
mod surveyor;
mod unsaved;
mod worker;

use std::path::Path;
use std::sync::{Arc, mpsc};
use std::time::Duration;

pub use analysis::{AFTER_THE_PICTURE, Analysis, Analyst, Job};
pub use survey::Survey;
pub use surveyor::Surveyor;
pub use unsaved::Unsaved;

use crate::diff::ChangedArea;
use crate::snapshot::{Request, Snapshot};

/// A new snapshot, and how it differs from the last.
pub struct Update {
    pub snapshot: Arc<Snapshot>,
    pub changes: Vec<ChangedArea>,
    pub took: Duration,
    /// The files are being polled rather than watched.
    pub polling: bool,
}

enum Message {
    Event(notify::Result<notify::Event>),
    Open(Request),
    Reload,
    Unsaved(Arc<Path>, Unsaved),
    Stop,
}

/// Keeps one request's snapshot up to date, until it is dropped.
pub struct Watcher {
    sender: mpsc::Sender<Message>,
}

impl Watcher {
    /// With `poll` it uses no file events, and looks at the files more often.
    pub fn spawn(poll: bool, deliver: impl FnMut(Update) + Send + 'static) -> Self {
        let (sender, messages) = mpsc::channel();
        let events = sender.clone();
        std::thread::spawn(move || worker::Worker::new(poll, events, deliver).run(&messages));
        Self { sender }
    }

    pub fn open(&self, request: Request) {
        _ = self.sender.send(Message::Open(request));
    }

    /// Reads every file again, changed or not.
    pub fn reload(&self) {
        _ = self.sender.send(Message::Reload);
    }

    /// Shows a map as it is in Tiled, until it is saved or this is called again.
    pub fn show_unsaved(&self, map: Arc<Path>, unsaved: Unsaved) {
        _ = self.sender.send(Message::Unsaved(map, unsaved));
    }
}

impl Drop for Watcher {
    fn drop(&mut self) {
        _ = self.sender.send(Message::Stop);
    }
}
