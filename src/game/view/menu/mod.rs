//! Drawing of the menus. Their text and their behaviour are in `ui::menu`.

pub mod card;
pub mod level_select;
pub mod page;
pub mod table;
pub mod target;
pub mod title;
pub mod trophy;
