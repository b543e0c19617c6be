//! The sound effects.

use super::tone::Wave::{Chime, Noise, Square, Triangle};
use super::tone::{Tone, Wave};
use crate::game::world::sim::EventKind;

/// A `Cue` names a sound effect: one for an event in the world, or one for moving or choosing in a menu.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cue {
    World(EventKind),
    Move,
    Choose,
}

const fn slide(wave: Wave, from: f32, to: f32, length: f32, gain: f32) -> Tone {
    Tone { wave, hertz: (from, to), delay: 0.0, length, gain }
}

const fn chime(delay: f32, hertz: f32, length: f32) -> Tone {
    Tone { delay, ..slide(Chime, hertz, hertz, length, 0.3) }
}

/// Returns five chimes at the frequencies `hertz`, which start `gap` seconds apart and each last `length` seconds.
fn arpeggio(hertz: [f32; 5], gap: f32, length: f32) -> Vec<Tone> {
    (0_u8..).zip(hertz).map(|(nth, hertz)| chime(f32::from(nth) * gap, hertz, length)).collect()
}

impl Cue {
    /// `BELL` is the sound effect of the tower's great bell striking six times.
    pub const BELL: Self = Self::World(EventKind::Bell);

    pub(super) fn tones(self) -> Vec<Tone> {
        let kind = match self {
            Self::World(kind) => kind,
            Self::Move => return vec![slide(Triangle, 900.0, 700.0, 0.04, 0.3)],
            Self::Choose => return vec![chime(0.0, 659.3, 0.12), chime(0.06, 880.0, 0.25)],
        };
        match kind {
            EventKind::Jump => vec![slide(Square, 260.0, 620.0, 0.13, 0.3)],
            EventKind::Land => vec![slide(Triangle, 150.0, 60.0, 0.07, 0.35), slide(Noise, 1800.0, 600.0, 0.04, 0.08)],
            EventKind::Spring => vec![slide(Triangle, 140.0, 900.0, 0.3, 0.5), slide(Square, 143.0, 880.0, 0.25, 0.12)],
            EventKind::Stomp => vec![slide(Square, 520.0, 130.0, 0.12, 0.4), slide(Noise, 5000.0, 1500.0, 0.1, 0.2)],
            EventKind::Cog => vec![chime(0.0, 1318.5, 0.1), chime(0.05, 1760.0, 0.28)],
            EventKind::MeterRefill => arpeggio([700.0, 860.0, 1020.0, 1180.0, 1340.0], 0.035, 0.05),
            EventKind::Checkpoint(_) => vec![chime(0.0, 659.3, 0.3), chime(0.09, 880.0, 0.3), chime(0.18, 1318.5, 0.6)],
            EventKind::Switch => vec![slide(Noise, 4000.0, 2000.0, 0.04, 0.3), slide(Square, 440.0, 110.0, 0.35, 0.3)],
            EventKind::Death => vec![slide(Square, 480.0, 50.0, 0.4, 0.4), slide(Noise, 6000.0, 500.0, 0.35, 0.3)],
            EventKind::Spawn => vec![slide(Triangle, 330.0, 990.0, 0.14, 0.3)],
            EventKind::Exit => arpeggio([440.0, 554.4, 659.3, 880.0, 1108.7], 0.09, 0.8),
            EventKind::Shot => vec![slide(Triangle, 190.0, 50.0, 0.14, 0.3), slide(Noise, 2200.0, 400.0, 0.1, 0.1)],
            EventKind::Burst => vec![slide(Noise, 1500.0, 500.0, 0.06, 0.06)],
            EventKind::Crumble => vec![slide(Noise, 1200.0, 200.0, 0.35, 0.25), slide(Triangle, 120.0, 50.0, 0.2, 0.2)],
            EventKind::Bell => {
                let stroke = |delay| [110.0, 220.0, 261.6, 329.6].map(|hertz| chime(delay, hertz, 3.0));
                [0.0, 0.8, 1.6, 2.4, 3.2, 4.0].into_iter().flat_map(stroke).collect()
            }
            EventKind::Slam => vec![slide(Triangle, 110.0, 40.0, 0.1, 0.25), slide(Noise, 900.0, 300.0, 0.06, 0.07)],
        }
    }
}
