//! Sound effects and music, made from plain waves as they play. The platform only asks for samples.

mod cues;
mod music;

use std::f32::consts::TAU;
use std::sync::mpsc::{self, SyncSender};

pub use cues::Cue;

use crate::game::world::sim::Theme;
use music::Music;

pub const SAMPLE_RATE: u32 = 44_100;
/// Under `ston` a whole level's sounds come at once.
const MAX_VOICES: usize = 48;
/// In bullet time everything plays this fast, and so this much lower.
const SLOWED_SPEED: f32 = 0.5;

/// What the game tells the mixer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sound {
    /// With a loudness from 0 to 1.
    Cue(Cue, f32),
    Mood(Mood),
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Mood {
    /// 0 to 100, as the settings have them.
    pub volume: u32,
    pub music_volume: u32,
    pub theme: Theme,
    pub bullet_time: bool,
}

/// The game's end of the mixer. It never blocks: a sound that there is no room for is dropped.
pub struct Sounds {
    sender: SyncSender<Sound>,
    /// The last mood that reached the mixer.
    mood: Mood,
}

impl Sounds {
    pub fn to(sender: SyncSender<Sound>) -> Self {
        Self { sender, mood: Mood::default() }
    }

    /// Both ends. The mixer's end fills a buffer with mono samples at [`SAMPLE_RATE`].
    pub fn with_mixer() -> (Self, impl FnMut(&mut [f32]) + Send) {
        let (sender, receiver) = mpsc::sync_channel(256);
        let mut mixer = Mixer::new();
        let fill = move |samples: &mut [f32]| {
            receiver.try_iter().for_each(|sound| mixer.accept(sound));
            mixer.fill(samples);
        };
        (Self::to(sender), fill)
    }

    /// `loudness` is from 0 to 1.
    pub fn play(&self, cue: Cue, loudness: f32) {
        self.sender.try_send(Sound::Cue(cue, loudness)).ok();
    }

    /// Cheap when nothing has changed.
    pub fn set_mood(&mut self, mood: Mood) {
        if mood != self.mood && self.sender.try_send(Sound::Mood(mood)).is_ok() {
            self.mood = mood;
        }
    }
}

#[derive(Clone, Copy)]
enum Wave {
    /// A music box's tine.
    Chime,
    Triangle,
    Square,
    Noise,
}

/// A note that slides from one pitch to another while it dies away.
#[derive(Clone, Copy)]
struct Tone {
    wave: Wave,
    hertz: (f32, f32),
    /// Seconds before it starts, and that it lasts.
    delay: f32,
    length: f32,
    gain: f32,
}

struct Voice {
    tone: Tone,
    age: f32,
    /// In cycles.
    phase: f32,
}

impl Voice {
    fn sample(&mut self, step: f32) -> f32 {
        let Tone { wave, hertz, delay, length, gain } = self.tone;
        self.age += step;
        let time = self.age - delay;
        if !(0.0..length).contains(&time) {
            return 0.0;
        }
        let part = time / length;
        self.phase += (hertz.0 + (hertz.1 - hertz.0) * part) * step;
        // `fract` would be a call into the C library for each sample.
        let turn = self.phase - self.phase as u32 as f32;
        let level = match wave {
            Wave::Chime => {
                let sine = (turn * TAU).sin();
                // The sine of three times the angle, without a second call.
                let overtone = sine * (3.0 - 4.0 * sine * sine);
                0.8 * sine + 0.2 * (1.0 - part) * overtone
            }
            Wave::Triangle => 4.0 * (turn - 0.5).abs() - 1.0,
            Wave::Square => (8.0 * (turn - 0.5).abs() - 2.0).clamp(-0.6, 0.6),
            Wave::Noise => {
                ((self.phase as u32).wrapping_mul(0x9e37_79b1).wrapping_pow(3) >> 16) as f32 / 32_768.0 - 1.0
            }
        };
        // Two milliseconds of attack take the click off the start.
        level * gain * (1.0 - part).powi(2) * (time * 500.0).min(1.0)
    }
}

struct Mixer {
    mood: Mood,
    speed: f32,
    voices: Vec<Voice>,
    music: Music,
}

impl Mixer {
    fn new() -> Self {
        Self { mood: Mood::default(), speed: 1.0, voices: Vec::with_capacity(MAX_VOICES), music: Music::new() }
    }

    fn accept(&mut self, sound: Sound) {
        match sound {
            Sound::Cue(cue, loudness) => cue.tones().iter().for_each(|&tone| self.start(tone, loudness)),
            Sound::Mood(mood) => self.mood = mood,
        }
    }

    fn start(&mut self, tone: Tone, loudness: f32) {
        if self.voices.len() < MAX_VOICES {
            self.voices.push(Voice { tone: Tone { gain: tone.gain * loudness, ..tone }, age: 0.0, phase: 0.0 });
        }
    }

    /// Mono samples from -1 to 1.
    fn fill(&mut self, samples: &mut [f32]) {
        // The ear hears the square as an even scale.
        let [volume, music_volume] =
            [self.mood.volume, self.mood.music_volume].map(|percent| (percent as f32 / 100.0).powi(2));
        let goal = if self.mood.bullet_time { SLOWED_SPEED } else { 1.0 };
        for sample in samples {
            self.speed += (goal - self.speed) * 12.0 / SAMPLE_RATE as f32;
            let step = self.speed / SAMPLE_RATE as f32;
            if let Some(tones) = self.music.advance(step, self.mood.theme) {
                tones.into_iter().flatten().for_each(|tone| self.start(tone, music_volume));
            }
            let sum: f32 = self.voices.iter_mut().map(|voice| voice.sample(step)).sum();
            // Many sounds at once bend toward the limit rather than hit it.
            *sample = volume * sum / (1.0 + sum * sum).sqrt();
        }
        self.voices.retain(|voice| voice.age < voice.tone.delay + voice.tone.length);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const MUSIC: Mood = Mood { volume: 100, music_volume: 100, theme: Theme::Cellar, bullet_time: false };

    fn listen(mood: Mood, cues: &[Cue], seconds: usize) -> Vec<f32> {
        let mut mixer = Mixer::new();
        mixer.accept(Sound::Mood(mood));
        cues.iter().for_each(|&cue| mixer.accept(Sound::Cue(cue, 1.0)));
        let mut samples = vec![0.0; seconds * SAMPLE_RATE as usize];
        samples.chunks_mut(512).for_each(|chunk| mixer.fill(chunk));
        samples
    }

    fn peak(samples: &[f32]) -> f32 {
        samples.iter().fold(0.0, |peak, sample| sample.abs().max(peak))
    }

    #[test]
    fn music_in_bullet_time_is_the_same_music_at_half_speed() {
        let crossings = |samples: Vec<f32>| samples.windows(2).filter(|pair| pair[0] * pair[1] < 0.0).count() as f32;
        let ratio = crossings(listen(Mood { bullet_time: true, ..MUSIC }, &[], 8)) / crossings(listen(MUSIC, &[], 4));
        assert!((0.9..1.1).contains(&ratio), "{ratio}");
    }

    #[test]
    fn volume_0_is_silent_and_no_pile_of_sounds_clips() {
        assert_eq!(peak(&listen(Mood { volume: 0, ..MUSIC }, &[Cue::BELL], 1)), 0.0);
        assert_eq!(peak(&listen(Mood { music_volume: 0, ..MUSIC }, &[], 1)), 0.0);
        assert!((0.5..1.0).contains(&peak(&listen(MUSIC, &[Cue::BELL; 100], 1))));
    }
}
