//! Codes typed during a game, with no prompt.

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
const LONGEST_CODE: usize = 5;

impl Cheat {
    pub fn from_code(code: &str) -> Result<Self, String> {
        let known = CODES.iter().find(|known| known.0.eq_ignore_ascii_case(code));
        known.map(|known| known.1).ok_or_else(|| format!("the cheats are {}", CODES.map(|known| known.0).join(", ")))
    }
}

/// The last letters typed.
#[derive(Default)]
pub struct Typed(Vec<char>);

impl Typed {
    /// The cheat that this letter completes.
    pub fn push(&mut self, letter: char) -> Option<Cheat> {
        if self.0.len() == LONGEST_CODE {
            self.0.remove(0);
        }
        self.0.push(letter.to_ascii_lowercase());
        let typed = String::from_iter(&self.0);
        CODES.iter().find(|known| typed.ends_with(known.0)).map(|known| known.1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn code_matches_the_end_of_what_was_typed_in_any_case() {
        let mut typed = Typed::default();
        let cheats: Vec<_> =
            format!("{}sStOnnstostoffpton", "ad".repeat(500)).chars().filter_map(|letter| typed.push(letter)).collect();
        assert_eq!(cheats, [Cheat::SpeedTesting(true), Cheat::SpeedTesting(false), Cheat::TimerPanel(true)]);
    }
}
