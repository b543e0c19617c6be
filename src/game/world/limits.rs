//! The ranges of the settings that also reach the game from elsewhere: a replay, a packet, a trace.

use std::ops::RangeInclusive;

use crate::timing::Rate;

pub const FRAME_SPEEDS: RangeInclusive<u32> = 5..=1000;
pub const MAX_LEAD_FRAMES: u32 = 40;
pub const MAX_COUCH_PLAYERS: usize = 4;
pub const MAX_NAME_CHARS: usize = 16;
pub const MAX_PASSWORD_CHARS: usize = 64;
/// Of a host's address, as typed.
pub const MAX_ADDRESS_CHARS: usize = 255;

/// [`FRAME_SPEEDS`], for speeds that are no whole number.
pub fn frame_speeds() -> RangeInclusive<f64> {
    f64::from(*FRAME_SPEEDS.start())..=f64::from(*FRAME_SPEEDS.end())
}

/// A fraction from a replay or a server, if `frame_speed` could be set to it.
pub fn allowed_frame_speed((ticks, seconds): (u32, u32)) -> Option<Rate> {
    Rate::new(ticks, seconds).filter(|rate| frame_speeds().contains(&rate.as_f64()))
}
