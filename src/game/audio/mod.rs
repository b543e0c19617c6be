//! Sound effects and music, synthesised from simple waveforms as they play. The platform only asks for samples.

mod cues;
mod mixer;
mod music;
mod tone;

pub use cues::Cue;
#[cfg(test)]
pub use mixer::Sound;
pub use mixer::{MixerSettings, SAMPLE_RATE, Sounds};
