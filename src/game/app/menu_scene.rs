//! What the menu loop needs of a scene.

use anyhow::Result;

use super::App;
use crate::game::modes::Transition;

/// A `MenuScene` is a scene that the menu loop runs, which is the title screen or the editor.
pub trait MenuScene {
    /// Handles one frame's input to the title screen or the editor, and returns a transition if that scene is over.
    fn update(&mut self, app: &mut App) -> Result<Option<Transition>>;

    /// Draws the scene and presents it, if there is a window that can be seen.
    fn draw(&mut self, app: &mut App);
}
