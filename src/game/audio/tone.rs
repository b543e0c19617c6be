//! The synthesiser: a tone of one simple waveform, and the samples that it makes.

use std::f32::consts::TAU;

#[derive(Clone, Copy)]
pub enum Wave {
    /// A chime is a sine wave with a fading overtone, which sounds like a music box.
    Chime,
    Triangle,
    Square,
    Noise,
}

/// A `Tone` describes one synthesised note, which slides from one pitch to another while it fades out.
#[derive(Clone, Copy)]
pub struct Tone {
    pub wave: Wave,
    /// These are the tone's frequencies at its start and at its end, in hertz.
    pub hertz: (f32, f32),
    /// The tone starts this many seconds after it is triggered.
    pub delay: f32,
    /// The tone lasts this many seconds.
    pub length: f32,
    pub gain: f32,
}

/// A `Voice` is a tone that the mixer is playing, with how far it has got.
pub struct Voice {
    tone: Tone,
    age: f32,
    /// This is how many cycles of its waveform the tone has played so far, including the fraction of the current one.
    phase: f32,
}

impl Voice {
    pub fn new(tone: Tone) -> Self {
        Self { tone, age: 0.0, phase: 0.0 }
    }

    /// Returns whether this tone has yet to end, which is also true while it is waiting to start.
    pub fn is_playing(&self) -> bool {
        self.age < self.tone.delay + self.tone.length
    }

    /// Advances the tone by `step` seconds and returns its next audio sample.
    pub fn sample(&mut self, step: f32) -> f32 {
        let Tone { wave, hertz, delay, length, gain } = self.tone;
        self.age += step;
        let time = self.age - delay;
        if !(0.0..length).contains(&time) {
            return 0.0;
        }
        let progress = time / length;
        self.phase += (hertz.0 + (hertz.1 - hertz.0) * progress) * step;
        // `fract` would be a call into the C library for each sample.
        let turn = self.phase - self.phase as u32 as f32;
        let level = match wave {
            Wave::Chime => {
                let sine = (turn * TAU).sin();
                // This is the sine of three times the angle, computed without a second call.
                let overtone = sine * (3.0 - 4.0 * sine * sine);
                0.8 * sine + 0.2 * (1.0 - progress) * overtone
            }
            Wave::Triangle => 4.0 * (turn - 0.5).abs() - 1.0,
            Wave::Square => (8.0 * (turn - 0.5).abs() - 2.0).clamp(-0.6, 0.6),
            Wave::Noise => {
                ((self.phase as u32).wrapping_mul(0x9e37_79b1).wrapping_pow(3) >> 16) as f32 / 32_768.0 - 1.0
            }
        };
        // Two milliseconds of attack take the click off the start.
        level * gain * (1.0 - progress).powi(2) * (time * 500.0).min(1.0)
    }
}
