//! The limits of the settings whose values can also come from elsewhere: a replay, a packet or a trace.

use std::ops::RangeInclusive;

use crate::timing::Rate;

pub const FRAME_SPEEDS: RangeInclusive<u32> = 5..=1000;
pub const MAX_LEAD_FRAMES: u32 = 40;
pub const MAX_COUCH_PLAYERS: usize = 4;
pub const MAX_NAME_CHARS: usize = 16;
pub const MAX_PASSWORD_CHARS: usize = 64;
/// A host's address, as a player types it, can have at most this many characters.
pub const MAX_ADDRESS_CHARS: usize = 255;

/// Returns the range of allowed frame rates, [`FRAME_SPEEDS`], in floating point, for rates that are not whole numbers.
pub fn frame_speeds() -> RangeInclusive<f64> {
    f64::from(*FRAME_SPEEDS.start())..=f64::from(*FRAME_SPEEDS.end())
}

/// Converts a fraction from a replay or a server into a frame rate. Returns `None` if it is outside the range that the
/// `frame_speed` setting allows.
pub fn allowed_frame_speed((ticks, seconds): (u32, u32)) -> Option<Rate> {
    Rate::new(ticks, seconds).filter(|rate| frame_speeds().contains(&rate.as_f64()))
}
