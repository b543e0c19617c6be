//! The colours of `assets/art/palette.png` that code draws with, as `0xAARRGGBB`.

use crate::game::world::limits::MAX_COUCH_PLAYERS;
use crate::game::world::sim::MAX_PLAYERS;

/// A `Color` is one pixel's colour, as `0xAARRGGBB`.
pub type Color = u32;

pub const INK: Color = 0xff14_101f;
pub const NIGHT: Color = 0xff23_1b35;
pub const SLATE: Color = 0xff3d_3554;
pub const MIST: Color = 0xff8b_85a3;
pub const PAPER: Color = 0xfff4_ecd8;
pub const WHITE: Color = 0xffff_ffff;
pub const BRASS: Color = 0xffd9_a03f;
pub const GOLD: Color = 0xffff_d866;
pub const SILVER: Color = 0xffbd_b9cf;
pub const COPPER: Color = 0xffc0_6a38;
pub const RED: Color = 0xffe5_484d;
pub const ORANGE: Color = 0xfff0_8a3c;
pub const GREEN: Color = 0xff6f_cf6a;
pub const CYAN: Color = 0xff5f_d4e0;
pub const ICE: Color = 0xffc0_f7f2;
pub const BLUE: Color = 0xff5a_8cf0;
pub const VIOLET: Color = 0xffa8_79e8;
pub const LILAC: Color = 0xffd6_b5ff;
pub const PINK: Color = 0xfff2_83b6;

/// `PLAYERS` lists each player's colour by player index, in the same order as the rows of the sprite sheet
/// `hopper.png`.
pub const PLAYERS: [Color; MAX_PLAYERS] = [GREEN, ORANGE, BLUE, PINK, GOLD, VIOLET, CYAN, RED];
/// `COUCH_NAMES` lists the names shown for players who share one machine. Each player is named after their colour.
pub const COUCH_NAMES: [&str; MAX_COUCH_PLAYERS] = ["Green", "Orange", "Blue", "Pink"];
