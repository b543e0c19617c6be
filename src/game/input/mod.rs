//! From keys and pads to what they mean: in a menu, to one player, and to each player on a couch.

pub mod cheat;
mod field;
mod held;
mod labels;
mod nav;
mod seats;

pub use field::Field;
pub use held::Controls;
pub use labels::Labels;
pub use nav::Nav;
pub use seats::{Device, SeatNews, Seats};
