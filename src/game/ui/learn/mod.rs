//! The lessons, in which a reader learns the game loop by playing with it.
//!
//! [`PAGES`] lists them. Each has one question, one knob and an [`Experiment`](page::Experiment) that shows the answer.
//! [`Lesson`] runs a page on the game loop. The page on menus and the last page run on the menu loop.

mod basics;
mod chasing;
mod contents;
mod history;
mod kinds_of_time;
mod last_page;
mod lateness;
mod lesson;
mod memory_link;
mod menu;
mod page;
mod reader;
mod smoothness;

pub use contents::{PAGES, page_named};
pub use last_page::draw_last_page;
pub use lesson::Lesson;
pub use menu::SleepingMenu;
pub use reader::Reader;
