//! The landmarks. Each built-in level has one bay of the far wall to itself, with a picture on it that tells
//! which level it is.

use std::sync::OnceLock;

use crate::game::view::paint::art::Sheet;
use crate::game::view::paint::canvas::{HEIGHT, Sprite};

/// A landmark's wall is this many pixels wide.
const WALL_WIDTH: i32 = 320;
/// A landmark keeps this many 256ths of its colour, and is otherwise dark, so that it looks far away and harmless.
const BRIGHTNESS: u32 = 58;

macro_rules! png {
    ($name:literal) => {
        include_bytes!(concat!("../../../../assets/art/landmarks/", $name, ".png"))
    };
}

/// `LANDMARKS` pairs each built-in level's name with the PNG file of its wall.
static LANDMARKS: [(&str, &[u8]); 18] = [
    ("Winding Up", png!("key")),
    ("Spring Cleaning", png!("casks")),
    ("Hold That Tick", png!("metronome")),
    ("Cannon Fodder", png!("crest")),
    ("Slow Going", png!("snail")),
    ("Stop the Presses", png!("newspaper")),
    ("Going Up", png!("balloon")),
    ("Piggyback", png!("pigs")),
    ("Wheels Within", png!("orrery")),
    ("Time and Tide", png!("ship")),
    ("Overtime", png!("owl")),
    ("The Great Bell", png!("rooster")),
    ("Second Thoughts", png!("hourglass")),
    ("Slingshot", png!("slingshot")),
    ("Mend and Make Do", png!("quilt")),
    ("Return to Sender", png!("letter")),
    ("Bolt from the Blue", png!("storm")),
    ("The Eleventh Hour", png!("cuckoo")),
];

/// Returns the wall with the landmark of the level that has this name, or `None` if no built-in level has the name. A
/// wall is decoded when it is first asked for.
pub fn wall(level_name: &str) -> Option<Sprite<'static>> {
    static WALLS: [OnceLock<Sheet>; LANDMARKS.len()] = [const { OnceLock::new() }; LANDMARKS.len()];
    let index = LANDMARKS.iter().position(|&(name, _)| name == level_name)?;
    let decode = || Sheet::decode(LANDMARKS[index].1, (WALL_WIDTH, HEIGHT)).dimmed(BRIGHTNESS);
    Some(WALLS[index].get_or_init(decode).cell(0, 0))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::world::level;

    #[test]
    fn each_built_in_level_has_a_dark_wall_of_its_own_and_other_levels_have_none() {
        let walls: Vec<_> = level::built_in().iter().map(|level| wall(&level.name).expect(&level.name)).collect();
        for (index, wall) in walls.iter().enumerate() {
            let middle = wall.row(HEIGHT / 2);
            assert!(middle.iter().all(|pixel| pixel.to_be_bytes()[1..].iter().all(|&channel| channel < 112)));
            assert!(walls[..index].iter().all(|other| other.row(HEIGHT / 2) != middle), "{index}");
        }
        assert!(wall("Untitled").is_none());
    }
}
