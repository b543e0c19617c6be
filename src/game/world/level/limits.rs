//! The most that a level may have. All are far above what the game's own levels use.

pub const MAX_FILE_BYTES: usize = 1 << 20;
pub const MAX_WIDTH: usize = 1024;
pub const MAX_HEIGHT: usize = 512;
pub const MAX_OBJECTS: usize = 2048;
pub const MAX_COGS: usize = 8192;
/// A player has a bit for each.
pub const MAX_CHECKPOINTS: usize = u128::BITS as usize;
pub const MAX_ZONES: usize = 256;
/// Besides the six that every level has.
pub const MAX_CLOCKS: usize = 64;
pub const MAX_NESTING: usize = 32;
