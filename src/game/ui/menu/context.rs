//! What a loop shows its menus of the rest of the program.

use std::time::Duration;

use crate::game::input::Labels;
use crate::game::modes::ModeInfo;
use crate::game::storage::config::Settings;
use crate::game::storage::saves::Store;

/// A `MenuContext` holds all that a menu can read of the rest of the program.
#[derive(Clone, Copy)]
pub struct MenuContext<'a> {
    pub now: Duration,
    pub settings: &'a Settings,
    /// The names that are printed on the player's own keys and gamepad buttons.
    pub labels: &'a Labels,
    /// The player's saved progress, records and levels.
    pub store: &'a Store,
    /// The name of the level of a game that was left unfinished, which the title screen offers to resume.
    pub suspended_level: Option<&'a str>,
    /// The facts about the running game that the menu is drawn over, or `None` on the title screen.
    pub game: Option<ModeInfo<'a>>,
}
