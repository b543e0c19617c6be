//! SDL's audio thread, fed by the mixer.

use std::path::Path;
use std::sync::mpsc::{self, Receiver, SyncSender};

use sdl2::Sdl;
use sdl2::audio::{AudioCallback, AudioDevice, AudioSpecDesired};

use crate::audio::{Mixer, SAMPLE_RATE, Sound};

struct Feed {
    mixer: Mixer,
    sounds: Receiver<Sound>,
}

impl AudioCallback for Feed {
    type Channel = f32;

    fn callback(&mut self, samples: &mut [f32]) {
        self.sounds.try_iter().for_each(|sound| self.mixer.tell(sound));
        self.mixer.fill(samples);
    }
}

pub struct Speaker {
    sounds: SyncSender<Sound>,
    _device: AudioDevice<Feed>,
}

impl Speaker {
    pub fn open(sdl: &Sdl) -> Result<Self, String> {
        // With no sound card, ALSA prints a screenful before it fails. The environment still wins.
        if cfg!(target_os = "linux") && !Path::new("/dev/snd").exists() {
            sdl2::hint::set("SDL_AUDIODRIVER", "pulseaudio");
        }
        let (sender, sounds) = mpsc::sync_channel(256);
        let spec = AudioSpecDesired { freq: Some(SAMPLE_RATE as i32), channels: Some(1), samples: Some(1024) };
        let device = sdl.audio()?.open_playback(None, &spec, |_| Feed { mixer: Mixer::new(), sounds })?;
        device.resume();
        Ok(Self { sounds: sender, _device: device })
    }

    /// Never blocks the frame: a sound that there is no room for is dropped.
    pub fn play(&self, sound: Sound) {
        self.sounds.try_send(sound).ok();
    }
}
