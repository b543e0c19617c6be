//! From keys and pads to what they mean: in a menu, to one player, and to each player on a couch.

pub mod cheat;
mod controls;
mod field;
mod labels;
mod nav;
mod seats;

pub use controls::Controls;
pub use field::Field;
pub use labels::Labels;
pub use nav::Nav;
pub use seats::{Device, SeatNews, Seats};
