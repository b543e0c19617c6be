//! Plays sound through SDL's audio thread.

use std::path::Path;

use sdl2::Sdl;
use sdl2::audio::{AudioCallback, AudioDevice, AudioSpecDesired};

use crate::game::platform::SampleSource;

pub struct Feed(SampleSource);

impl AudioCallback for Feed {
    type Channel = f32;

    fn callback(&mut self, samples: &mut [f32]) {
        (self.0)(samples);
    }
}

/// An open audio device, which plays sound until it is dropped.
pub type Speaker = AudioDevice<Feed>;

pub fn open(sdl: &Sdl, samples_a_second: u32, source: SampleSource) -> Result<Speaker, String> {
    // With no sound card, ALSA prints a screenful before it fails. The environment variable overrides this hint.
    if cfg!(target_os = "linux") && !Path::new("/dev/snd").exists() {
        sdl2::hint::set("SDL_AUDIODRIVER", "pulseaudio");
    }
    let spec = AudioSpecDesired { freq: Some(samples_a_second as i32), channels: Some(1), samples: Some(1024) };
    let speaker = sdl.audio()?.open_playback(None, &spec, |_| Feed(source))?;
    speaker.resume();
    Ok(speaker)
}
