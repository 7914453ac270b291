//! How other threads reach the window.

use std::path::PathBuf;
use std::sync::{Arc, OnceLock, mpsc};
use std::time::Duration;

use eframe::egui::Context;

use super::changes::ChangesNews;
use crate::play::Replay;
use crate::tiled::TiledState;
use crate::watch::{Survey, Update};

pub enum News {
    Update(Update),
    /// The state now, and before.
    Tiled(Box<(TiledState, TiledState)>),
    Changes(ChangesNews),
    Survey(Arc<Survey>),
    Open(PathBuf),
    Watch(Replay),
    Notice(String),
    /// How much of an export is done; None once it has ended.
    Export(Option<f32>),
}

/// Sends news, and wakes the window to read it.
#[derive(Clone)]
pub struct Waker {
    sender: mpsc::Sender<News>,
    context: Arc<OnceLock<Context>>,
}

impl Waker {
    pub fn new() -> (Self, mpsc::Receiver<News>) {
        let (sender, news) = mpsc::channel();
        (Self { sender, context: Arc::default() }, news)
    }

    pub fn attach(&self, context: &Context) {
        self.context.get_or_init(|| context.clone());
    }

    /// None until the window is open.
    pub fn context(&self) -> Option<&Context> {
        self.context.get()
    }

    pub fn wake(&self) {
        // A plain request would draw two frames.
        self.context.get().inspect(|context| context.request_repaint_after(Duration::from_nanos(1)));
    }

    /// Tells whether the window is still there.
    pub fn send(&self, news: News) -> bool {
        self.sender.send(news).inspect(|()| self.wake()).is_ok()
    }
}
