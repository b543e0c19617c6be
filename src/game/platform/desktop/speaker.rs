//! Plays sound through SDL's audio thread.

use std::path::Path;

use sdl2::Sdl;
use sdl2::audio::{AudioCallback, AudioDevice, AudioSpecDesired};

use crate::game::platform::SampleSource;

pub struct Callback(SampleSource);

impl AudioCallback for Callback {
    type Channel = f32;

    fn callback(&mut self, samples: &mut [f32]) {
        (self.0)(samples);
    }
}

/// An open audio device, which plays sound until it is dropped.
pub type Speaker = AudioDevice<Callback>;

pub fn open(sdl: &Sdl, sample_rate: u32, source: SampleSource) -> Result<Speaker, String> {
    // With no sound card, ALSA prints a screenful before it fails. The environment variable overrides this hint.
    if cfg!(target_os = "linux") && !Path::new("/dev/snd").exists() {
        sdl2::hint::set("SDL_AUDIODRIVER", "pulseaudio");
    }
    let spec = AudioSpecDesired { freq: Some(sample_rate as i32), channels: Some(1), samples: Some(1024) };
    let speaker = sdl.audio()?.open_playback(None, &spec, |_| Callback(source))?;
    speaker.resume();
    Ok(speaker)
}
