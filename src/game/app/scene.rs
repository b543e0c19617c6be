//! The things that the program can be running.

use super::{Game, Title};
use crate::game::ui::editor::Editor;
use crate::game::ui::menu::Menus;

/// A `Scene` is what the program is running. The menu loop runs the title screen and the editor, and the game loop
/// runs a game.
pub enum Scene {
    Title(Box<Title>),
    Editor(Box<Editor>),
    Game(Box<Game>),
}

impl Scene {
    /// Returns the title screen, with these menus open on it.
    pub fn title(menus: Menus) -> Self {
        Self::Title(Title::new(menus))
    }
}
