//! How the built-in levels make a tower. A level's index is its place among them, from 0: first the
//! floors from the foot up, and then the turrets.

pub const FLOORS: usize = 12;
/// The cogs that open each turret. One stands beside every second floor.
pub const TURRET_COGS: [usize; 6] = [50, 100, 140, 180, 220, 280];

/// The cogs that open a level, if it is a turret.
pub fn cogs_to_open(index: usize) -> Option<usize> {
    TURRET_COGS.get(index.checked_sub(FLOORS)?).copied()
}

/// Whether there is a floor above this level.
pub fn leads_up(index: usize) -> bool {
    index + 1 < FLOORS
}
