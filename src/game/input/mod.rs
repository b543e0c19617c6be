//! The meaning of keys and gamepad buttons: in a menu, to a single player, and to each of several players on one
//! machine.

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
pub use seats::{Device, SeatChange, Seats};
