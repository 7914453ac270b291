//! The audio device on every system but Windows.

use std::error::Error;
use std::path::Path;

use maudio::backend::Backend;
use maudio::context::{Context, ContextBuilder};
use maudio::engine::Engine;
use maudio::engine::engine_builder::EngineBuilder;

pub struct Device {
    engine: Engine,
    /// The engine uses this without keeping it alive, so it must be dropped last.
    _context: Context,
}

impl Device {
    pub fn open() -> Option<Self> {
        use Backend::{Alsa, Audio4, CoreAudio, Jack, Oss, PulseAudio, Sndio};
        // The back end that plays into nothing is left out, so that a missing device is noticed.
        let backends = [CoreAudio, Sndio, Audio4, Oss, PulseAudio, Alsa, Jack];
        let context = ContextBuilder::new().preferred_backends(backends).build().ok()?;
        let engine = EngineBuilder::new().context(&context).build().ok()?;
        Some(Self { engine, _context: context })
    }

    pub fn play(&mut self, file: &Path) -> Result<(), Box<dyn Error>> {
        Ok(self.engine.play_one_shot(file)?)
    }
}
