//! Drawing of the world, the HUD, the menus, the lessons and the editor. This code reads the world and never changes it. It draws
//! into plain memory, so every machine shows the same pixels and a test can look at them.

pub mod editor;
pub mod lesson;
pub mod menu;
pub mod overlays;
mod paint;
mod scenery;

pub use overlays::replay_bar::ReplayBar;
pub use paint::art::icon;
pub use paint::canvas::{Canvas, HEIGHT, Point, Region, WIDTH};
pub use paint::font::{glyph, has as font_has, look_of, width as text_width, wrap as wrap_text};
pub use paint::missing_glyphs::missing_glyph_warnings;
pub use paint::palette;
pub use paint::widgets::{seconds, signed_time};
pub use scenery::actors::cursor_image;
pub use scenery::backdrop::preload;
pub use scenery::forecast::Forecast;
pub use scenery::options::{DrawOptions, KeyNames};
#[cfg(feature = "lab")]
pub use scenery::pane::Pane;
pub use scenery::roster::Roster;
pub use scenery::world_view::WorldView;
