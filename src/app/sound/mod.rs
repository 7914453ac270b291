//! Sound, on its own thread. The device is opened at the first sound and closed after a silence.

// rodio needs ALSA's headers to build on Linux, and maudio does not build with MinGW.
#[cfg_attr(windows, path = "with_rodio.rs")]
#[cfg_attr(not(windows), path = "with_maudio.rs")]
mod device;

use std::path::Path;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use self::device::Device;
use super::news::{News, Waker};
use crate::problem::file_name;

/// An open device mixes silence, which an idle window must not pay for.
const SILENCE: Duration = Duration::from_secs(20);

enum Order {
    /// `asked` is set if a person chose to hear it, and not if the game made the sound.
    Play {
        file: Arc<Path>,
        asked: bool,
    },
    Hush,
}

pub struct Speaker {
    orders: mpsc::Sender<Order>,
}

impl Speaker {
    pub(super) fn new(waker: Waker) -> Self {
        let (orders, received) = mpsc::channel();
        std::thread::spawn(move || obey(&received, &waker));
        Self { orders }
    }

    pub fn play(&self, file: Arc<Path>, asked: bool) {
        _ = self.orders.send(Order::Play { file, asked });
    }

    pub fn hush(&self) {
        _ = self.orders.send(Order::Hush);
    }
}

fn obey(orders: &Receiver<Order>, waker: &Waker) {
    // A failure to open is kept too, so that play does not look for a device at every jump.
    let mut opened: Option<Option<Device>> = None;
    let mut has_complained = false;
    loop {
        let wait = if matches!(opened, Some(Some(_))) { SILENCE } else { Duration::MAX };
        let (file, asked) = match orders.recv_timeout(wait) {
            Ok(Order::Play { file, asked }) => (file, asked),
            Ok(Order::Hush) | Err(RecvTimeoutError::Timeout) => {
                opened = None;
                continue;
            }
            Err(RecvTimeoutError::Disconnected) => return,
        };
        if asked {
            // Opening afresh finds a device that was just plugged in, and a file that was just edited.
            opened = None;
        }
        let fault = match opened.get_or_insert_with(Device::open) {
            Some(device) => match device.play(&file) {
                Ok(()) => continue,
                Err(_) => format!("{} could not be played; wav, mp3 and ogg can.", file_name(&file)),
            },
            None => "There is no audio device, so sounds are not played.".to_owned(),
        };
        // During play one note is enough.
        if asked || !has_complained {
            waker.send(News::Notice(fault));
        }
        has_complained |= !asked;
    }
}
