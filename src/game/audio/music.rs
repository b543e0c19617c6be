//! The background music: a music-box melody over a bass line and the ticking of a clock.

use super::tone::{Tone, Wave};
use crate::game::world::sim::Theme;

/// `SCORES` holds the music of each level theme as text. Each line is one bar: two bass notes, a colon, and eight
/// quavers (eighth notes) of melody, where `.` is a rest.
const SCORES: [&str; 3] = [
    include_str!("../../../assets/music/cellar.txt"),
    include_str!("../../../assets/music/works.txt"),
    include_str!("../../../assets/music/belfry.txt"),
];
/// `QUAVER_SECONDS` sets the tempo of each level theme's music, as the length of a quaver (an eighth note) in seconds.
const QUAVER_SECONDS: [f32; 3] = [0.27, 0.21, 0.24];

/// `Music` plays the background music: it steps through the tune for the current level's theme, and tells the audio
/// mixer which notes to start.
pub struct Music {
    /// This array holds the background music for each of the three level themes. A tune has a melody note and a bass
    /// note for every eighth note, in semitones from A4, where `None` is a rest.
    tunes: [Vec<[Option<i32>; 2]>; 3],
    theme: Theme,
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
        let tunes = SCORES.map(|score| score.lines().flat_map(bar).collect());
        Self { tunes, theme: Theme::default(), next: 0, due_in: 0.0 }
    }

    /// Advances the background music by `seconds`, and returns the melody, bass and ticking tones to start now, or
    /// `None` between beats. When the level's `theme` changes, its tune starts from the beginning.
    pub fn advance(&mut self, seconds: f32, theme: Theme) -> Option<[Option<Tone>; 3]> {
        self.due_in -= seconds;
        if self.due_in > 0.0 {
            return None;
        }
        if std::mem::replace(&mut self.theme, theme) != theme {
            self.next = 0;
        }
        let quavers = &self.tunes[theme as usize];
        let ([tune, bass], beat) = (*quavers.get(self.next)?, self.next);
        self.next = (self.next + 1) % quavers.len();
        self.due_in += QUAVER_SECONDS[theme as usize];

        let tone = |wave, length, gain, note: i32| {
            let hertz = 440.0 * (note as f32 / 12.0).exp2();
            Tone { wave, hertz: (hertz, hertz), delay: 0.0, length, gain }
        };
        Some([
            tune.map(|note| tone(Wave::Chime, 0.9, 0.32, note)),
            bass.map(|note| tone(Wave::Triangle, 0.5, 0.42, note)),
            (beat % 2 == 1).then(|| tone(Wave::Square, 0.025, 0.2, if beat % 4 == 1 { 24 } else { 19 })),
        ])
    }
}

/// Parses a note's name, such as `G#2`, into semitones above A4. Returns `None` for a rest.
fn semitones(note: &str) -> Option<i32> {
    let letter = "C D EF G A B".find(note.get(..1)?)? as i32;
    let octave = note.chars().last()?.to_digit(10)? as i32;
    Some(letter + i32::from(note.contains('#')) + 12 * (octave - 4) - 9)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_theme_has_its_own_sixteen_whole_bars_of_notes() {
        assert_eq!(["A4", "C5", "G#2", "."].map(semitones), [Some(0), Some(3), Some(-25), None]);
        let [cellar, works, belfry] = Music::new().tunes;
        assert_eq!([cellar.len(), works.len(), belfry.len()], [16 * 8; 3]);
        assert!(cellar != works && works != belfry && belfry != cellar);
        assert!(SCORES.concat().split_whitespace().all(|word| ".:".contains(word) || semitones(word).is_some()));
    }
}
