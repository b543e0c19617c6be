//! Drawing of the lessons that explain the game loop. A lesson describes its page as a [`Sheet`], which draws itself.

mod buttons;
mod figure;
mod graph;
mod listing;
mod margins;
mod sheet;
mod words;

pub use buttons::{Button, Buttons};
pub use figure::{Figure, Lane, Strip};
pub use graph::{Axis, Graph, Series, Style};
pub use listing::Note;
pub use sheet::{Findings, Sheet, draw_last_page};
pub use words::Words;
