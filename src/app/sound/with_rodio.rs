//! The audio device on Windows.

use std::error::Error;
use std::fs::File;
use std::path::Path;

use rodio::{Decoder, DeviceSinkBuilder, MixerDeviceSink};

pub struct Device(MixerDeviceSink);

impl Device {
    pub fn open() -> Option<Self> {
        let mut sink = DeviceSinkBuilder::open_default_sink().ok()?;
        sink.log_on_drop(false);
        Some(Self(sink))
    }

    pub fn play(&mut self, file: &Path) -> Result<(), Box<dyn Error>> {
        let sound = Decoder::try_from(File::open(file)?)?;
        self.0.mixer().add(sound);
        Ok(())
    }
}
