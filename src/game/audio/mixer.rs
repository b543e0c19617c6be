//! The mixer, which adds up the sound effects and the music on the audio thread, and the game's handle to it.

use std::sync::mpsc::{self, SyncSender};

use super::cues::Cue;
use super::music::Music;
use super::tone::{Tone, Voice};
use crate::game::world::sim::Theme;

pub const SAMPLE_RATE: u32 = 44_100;
/// The audio mixer plays at most this many tones at once. The limit matters when the game runs with no limit on its
/// frame rate, and a whole level's sounds arrive together.
const MAX_VOICES: usize = 48;
/// In bullet time (slow motion) all audio plays at this fraction of its speed, which also lowers its pitch.
const BULLET_TIME_SPEED: f32 = 0.5;

/// A `Sound` is a message from the game to the audio mixer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sound {
    /// The mixer is to play this sound effect, at a loudness from 0 to 1.
    Cue(Cue, f32),
    MixerSettings(MixerSettings),
}

/// `MixerSettings` holds the volumes, the music to play and whether to play in slow motion, for the audio mixer.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct MixerSettings {
    /// This is the master volume, from 0 to 100.
    pub volume: u32,
    /// This is the music's volume, from 0 to 100. The master volume applies on top of it.
    pub music_volume: u32,
    pub theme: Theme,
    pub bullet_time: bool,
}

/// `Sounds` is the handle through which the game sends sound effects and settings to the audio mixer. It never blocks:
/// if the mixer's queue is full, the sound is dropped.
pub struct Sounds {
    sender: SyncSender<Sound>,
    /// These are the volumes, the choice of music and the slow-motion state that the audio mixer was last sent, kept so
    /// that they are sent again only when they change.
    settings: MixerSettings,
}

impl Sounds {
    pub fn to(sender: SyncSender<Sound>) -> Self {
        Self { sender, settings: MixerSettings::default() }
    }

    /// Creates a mixer. Returns the game's handle to it, and a callback for the audio device that fills a buffer with
    /// mono samples at [`SAMPLE_RATE`].
    pub fn with_mixer() -> (Self, impl FnMut(&mut [f32]) + Send) {
        let (sender, receiver) = mpsc::sync_channel(256);
        let mut mixer = Mixer::new();
        let fill = move |samples: &mut [f32]| {
            for sound in receiver.try_iter() {
                mixer.accept(sound);
            }
            mixer.fill(samples);
        };
        (Self::to(sender), fill)
    }

    /// Plays a sound effect at a `loudness` from 0 to 1.
    pub fn play(&self, cue: Cue, loudness: f32) {
        self.sender.try_send(Sound::Cue(cue, loudness)).ok();
    }

    /// Sends the volumes, the music and the slow-motion state to the mixer if they have changed. It is cheap enough to
    /// call every frame.
    pub fn set_settings(&mut self, settings: MixerSettings) {
        if settings != self.settings && self.sender.try_send(Sound::MixerSettings(settings)).is_ok() {
            self.settings = settings;
        }
    }
}

/// The `Mixer` adds up the sound effects and the music into samples. It runs on the audio thread.
struct Mixer {
    settings: MixerSettings,
    speed: f32,
    voices: Vec<Voice>,
    music: Music,
}

impl Mixer {
    fn new() -> Self {
        Self {
            settings: MixerSettings::default(),
            speed: 1.0,
            voices: Vec::with_capacity(MAX_VOICES),
            music: Music::new(),
        }
    }

    fn accept(&mut self, sound: Sound) {
        match sound {
            Sound::Cue(cue, loudness) => {
                for tone in cue.tones() {
                    self.start(tone, loudness);
                }
            }
            Sound::MixerSettings(settings) => self.settings = settings,
        }
    }

    fn start(&mut self, tone: Tone, loudness: f32) {
        if self.voices.len() < MAX_VOICES {
            self.voices.push(Voice::new(Tone { gain: tone.gain * loudness, ..tone }));
        }
    }

    /// Fills `samples` with the next stretch of mono audio, as values from -1 to 1.
    fn fill(&mut self, samples: &mut [f32]) {
        // Squaring the setting makes its steps sound even to the ear.
        let gain = |percent: u32| (percent as f32 / 100.0).powi(2);
        let (volume, music_volume) = (gain(self.settings.volume), gain(self.settings.music_volume));
        let target_speed = if self.settings.bullet_time { BULLET_TIME_SPEED } else { 1.0 };
        for sample in samples {
            self.speed += (target_speed - self.speed) * 12.0 / SAMPLE_RATE as f32;
            let step = self.speed / SAMPLE_RATE as f32;
            if let Some(tones) = self.music.advance(step, self.settings.theme) {
                for tone in tones.into_iter().flatten() {
                    self.start(tone, music_volume);
                }
            }
            let sum: f32 = self.voices.iter_mut().map(|voice| voice.sample(step)).sum();
            // Soft clipping: many sounds at once approach the limit smoothly and never reach it.
            *sample = volume * sum / (1.0 + sum * sum).sqrt();
        }
        self.voices.retain(Voice::is_playing);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const MUSIC: MixerSettings =
        MixerSettings { volume: 100, music_volume: 100, theme: Theme::Cellar, bullet_time: false };

    fn listen(settings: MixerSettings, cues: &[Cue], seconds: usize) -> Vec<f32> {
        let mut mixer = Mixer::new();
        mixer.accept(Sound::MixerSettings(settings));
        for &cue in cues {
            mixer.accept(Sound::Cue(cue, 1.0));
        }
        let mut samples = vec![0.0; seconds * SAMPLE_RATE as usize];
        for chunk in samples.chunks_mut(512) {
            mixer.fill(chunk);
        }
        samples
    }

    fn peak(samples: &[f32]) -> f32 {
        samples.iter().fold(0.0, |peak, sample| sample.abs().max(peak))
    }

    #[test]
    fn music_in_bullet_time_is_the_same_music_at_half_speed() {
        let crossings = |samples: Vec<f32>| samples.windows(2).filter(|pair| pair[0] * pair[1] < 0.0).count() as f32;
        let ratio =
            crossings(listen(MixerSettings { bullet_time: true, ..MUSIC }, &[], 8)) / crossings(listen(MUSIC, &[], 4));
        assert!((0.9..1.1).contains(&ratio), "{ratio}");
    }

    #[test]
    fn volume_0_is_silent_and_no_pile_of_sounds_clips() {
        assert_eq!(peak(&listen(MixerSettings { volume: 0, ..MUSIC }, &[Cue::BELL], 1)), 0.0);
        assert_eq!(peak(&listen(MixerSettings { music_volume: 0, ..MUSIC }, &[], 1)), 0.0);
        assert!((0.5..1.0).contains(&peak(&listen(MUSIC, &[Cue::BELL; 100], 1))));
    }
}
