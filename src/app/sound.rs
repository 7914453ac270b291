//! Sound, on its own thread. The device is opened at the first sound and closed after a silence.

use std::path::Path;
use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use maudio::backend::Backend;
use maudio::context::{Context, ContextBuilder};
use maudio::engine::Engine;
use maudio::engine::engine_builder::EngineBuilder;

use super::news::{News, Waker};
use crate::problem::file_name;

/// An open device mixes silence, which an idle window must not pay for.
const SILENCE: Duration = Duration::from_secs(20);

pub struct Speaker {
    /// A file, and whether a person asked for it; None stops everything.
    sender: mpsc::Sender<Option<(Arc<Path>, bool)>>,
}

/// Every back end but the one that plays into nothing, so that a missing device is noticed.
///
/// The engine uses the context without keeping it alive, so the two are held together and dropped in this order.
fn open_device() -> maudio::MaResult<(Engine, Context)> {
    use Backend::*;
    let context = ContextBuilder::new()
        .preferred_backends([Wasapi, DSound, WinMm, CoreAudio, Sndio, Audio4, Oss, PulseAudio, Alsa, Jack])
        .build()?;
    Ok((EngineBuilder::new().context(&context).build()?, context))
}

impl Speaker {
    pub(super) fn new(waker: Waker) -> Self {
        let (sender, requests) = mpsc::channel::<Option<(Arc<Path>, bool)>>();
        std::thread::spawn(move || {
            let (mut engine, mut complained) = (None, false);
            loop {
                let (file, asked) =
                    match requests.recv_timeout(if matches!(engine, Some(Ok(_))) { SILENCE } else { Duration::MAX }) {
                        Ok(Some(request)) => request,
                        Ok(None) | Err(RecvTimeoutError::Timeout) => {
                            engine = None;
                            continue;
                        }
                        Err(RecvTimeoutError::Disconnected) => return,
                    };
                // A fresh engine finds a device that was just plugged in, and a file that was just edited.
                engine.take_if(|_| asked);
                let fault = match engine.get_or_insert_with(open_device) {
                    Ok((engine, _)) => engine
                        .play_one_shot(&file)
                        .err()
                        .map(|_| format!("{} could not be played; wav, mp3 and ogg can.", file_name(&file))),
                    Err(_) => Some("There is no audio device, so sounds are not played.".to_owned()),
                };
                // During play one note is enough.
                if let Some(fault) = fault.filter(|_| asked || !std::mem::replace(&mut complained, true)) {
                    waker.send(News::Notice(fault));
                }
            }
        });
        Self { sender }
    }

    pub fn play(&self, file: Arc<Path>, asked: bool) {
        _ = self.sender.send(Some((file, asked)));
    }

    pub fn hush(&self) {
        _ = self.sender.send(None);
    }
}
