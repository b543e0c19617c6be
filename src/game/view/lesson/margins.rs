//! The margins of a lesson's page, in pixels.

use crate::game::view::paint::canvas::WIDTH;

pub const MARGIN: i32 = 8;
pub const INNER_WIDTH: i32 = WIDTH - 2 * MARGIN;
