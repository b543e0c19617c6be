//! The music: a music box over a bass and a tick-tock.

use super::{Tone, Wave};
use crate::sim::Theme;

/// A bar a line: two bass notes, a colon, and eight quavers of tune, where `.` is a rest.
const SCORE: &str = include_str!("../../assets/music/tower.txt");

pub struct Music {
    /// For each quaver, the tune's note and the bass's, in semitones from A4.
    quavers: Vec<[Option<i32>; 2]>,
    next: usize,
    due_in: f32,
}

impl Music {
    pub fn new() -> Self {
        let bar = |line: &'static str| {
            let (bass, tune) = line.split_once(':').unwrap_or_default();
            let bass = bass.split_whitespace().cycle().flat_map(|note| [semitones(note), None]);
            tune.split_whitespace().zip(bass).map(|(note, bass)| [semitones(note), bass])
        };
        Self { quavers: SCORE.lines().flat_map(bar).collect(), next: 0, due_in: 0.0 }
    }

    /// The tones that start in the next `seconds`. Higher up the tower it is higher and quicker.
    pub fn advance(&mut self, seconds: f32, theme: Theme) -> Option<[Option<Tone>; 3]> {
        self.due_in -= seconds;
        if self.due_in > 0.0 {
            return None;
        }
        let (key, quaver) = [(-2, 0.27), (0, 0.24), (3, 0.22)][theme as usize];
        let ([tune, bass], beat) = (*self.quavers.get(self.next)?, self.next);
        self.next = (self.next + 1) % self.quavers.len();
        self.due_in += quaver;

        let tone = |wave, length, gain, note: i32| {
            let hertz = 440.0 * ((note + key) as f32 / 12.0).exp2();
            Tone { wave, hertz: (hertz, hertz), delay: 0.0, length, gain }
        };
        Some([
            tune.map(|note| tone(Wave::Chime, 0.9, 0.32, note)),
            bass.map(|note| tone(Wave::Triangle, 0.5, 0.42, note)),
            (beat % 2 == 1).then(|| tone(Wave::Square, 0.025, 0.2, if beat % 4 == 1 { 24 } else { 19 })),
        ])
    }
}

fn semitones(note: &str) -> Option<i32> {
    let letter = "C D EF G A B".find(note.get(..1)?)? as i32;
    let octave = note.chars().last()?.to_digit(10)? as i32;
    Some(letter + i32::from(note.contains('#')) + 12 * (octave - 4) - 9)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn score_is_sixteen_whole_bars_of_notes() {
        assert_eq!(["A4", "C5", "G#2", "."].map(semitones), [Some(0), Some(3), Some(-25), None]);
        assert_eq!(Music::new().quavers.len(), 16 * 8);
        assert!(SCORE.split_whitespace().all(|word| ".:".contains(word) || semitones(word).is_some()));
    }
}
