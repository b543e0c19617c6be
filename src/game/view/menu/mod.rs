//! How the menus look. What they say and do is in `ui::menu`.

pub mod card;
pub mod cutaway;
pub mod page;
pub mod table;
pub mod target;
pub mod title;
pub mod trophy;
