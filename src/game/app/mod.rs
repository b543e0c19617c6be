//! What the two loops of [`loops`](super::loops) work on: the [`App`] that they share, the scenes that they run, and
//! the steps of a frame.

mod config_follower;
mod display;
mod editing;
mod frame;
mod hotkeys;
mod learning;
mod menu_scene;
mod messages;
mod opening;
mod requests;
mod scene;
mod smoother;
pub mod start;
mod state;
mod title;
mod waiting_scenes;

pub use frame::Game;
pub use learning::MenuLesson;
pub use menu_scene::MenuScene;
pub use opening::Opening;
pub use scene::Scene;
pub use state::{App, Setup};
pub use title::Title;
pub use waiting_scenes::WaitingScenes;
