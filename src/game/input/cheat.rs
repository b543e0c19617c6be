//! Cheat codes, which are typed during a game without any prompt.

/// A `Cheat` is the effect of a cheat code. It turns on or off either the speed test, which lifts the limit on the
/// frame rate, or a panel that compares the game's timer with real time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cheat {
    SpeedTesting(bool),
    TimerPanel(bool),
}

const CODES: [(&str, Cheat); 4] = [
    ("ston", Cheat::SpeedTesting(true)),
    ("stoff", Cheat::SpeedTesting(false)),
    ("pton", Cheat::TimerPanel(true)),
    ("ptoff", Cheat::TimerPanel(false)),
];
const MAX_CODE_LENGTH: usize = 5;

impl Cheat {
    pub fn from_code(code: &str) -> Result<Self, String> {
        let known = CODES.iter().find(|known| known.0.eq_ignore_ascii_case(code));
        known.map(|known| known.1).ok_or_else(|| format!("the cheats are {}", CODES.map(|known| known.0).join(", ")))
    }
}

/// `CheatBuffer` remembers the last few letters that the player typed, to recognise cheat codes.
#[derive(Default)]
pub struct CheatBuffer(Vec<char>);

impl CheatBuffer {
    /// Records a typed letter, and returns the cheat whose code it completes, if any.
    pub fn push(&mut self, letter: char) -> Option<Cheat> {
        if self.0.len() == MAX_CODE_LENGTH {
            self.0.remove(0);
        }
        self.0.push(letter.to_ascii_lowercase());
        let typed = String::from_iter(&self.0);
        CODES.iter().find(|known| typed.ends_with(known.0)).map(|known| known.1)
    }

    /// Returns how many letters of a cheat's code have just been typed.
    pub fn letters_matched(&self) -> usize {
        let begins_a_code =
            |letters: &[char]| CODES.iter().any(|known| known.0.starts_with(&String::from_iter(letters)));
        (1..=self.0.len()).rfind(|&count| begins_a_code(&self.0[self.0.len() - count..])).unwrap_or(0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn code_matches_the_end_of_what_was_typed_in_any_case() {
        let mut typed = CheatBuffer::default();
        let letters = format!("{}sStOnnstostoffpton", "ad".repeat(500));
        let cheats: Vec<_> = letters.chars().filter_map(|letter| typed.push(letter)).collect();
        assert_eq!(cheats, [Cheat::SpeedTesting(true), Cheat::SpeedTesting(false), Cheat::TimerPanel(true)]);
    }
}
