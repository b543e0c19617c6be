//! How the level editor looks. What it does is in `ui::editor`.

pub mod map;
pub mod widgets;
