//! All that is shown. It reads the world and never changes it, and draws into plain memory, so
//! every machine shows the same pixels and a test can look at them.

mod actors;
mod art;
mod backdrop;
mod camera;
mod canvas;
pub mod card;
mod cast;
pub mod chart;
mod clockwork;
pub mod cutaway;
pub mod desk;
mod effects;
mod font;
pub mod hud;
mod lettering;
mod look;
mod mark;
pub mod overlay;
pub mod page;
pub mod palette;
mod pane;
mod sign;
mod stage;
pub mod table;
pub mod target;
mod tiles;
pub mod title;
mod transport;
pub mod trophy;
mod widgets;

pub use art::icon;
pub use backdrop::preload;
pub use canvas::{Canvas, HEIGHT, Point, WIDTH};
pub use cast::Cast;
pub use font::{glyph, has as font_has, width as text_width};
pub use lettering::lettering_warnings;
pub use look::{KeyNames, Look};
#[cfg(feature = "lab")]
pub use pane::Pane;
pub use stage::Stage;
pub use transport::Transport;
pub use widgets::{seconds, signed_time};
