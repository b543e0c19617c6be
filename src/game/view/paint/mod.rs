//! The drawing primitives: the canvas, the colours, the sprites and the font.

pub mod art;
pub mod canvas;
pub mod font;
pub mod missing_glyphs;
pub mod palette;
pub mod widgets;
