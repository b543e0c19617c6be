//! How the built-in levels make up the tower that the player climbs. A level's index is its position among them, from
//! 0: first the floors from the bottom up, and then the turrets, which are bonus levels.

/// The game has this many main levels, which it presents as the floors of a tower.
pub const FLOORS: usize = 12;
/// These are the numbers of cogs (the game's collectables) that a player needs to unlock each bonus level, in order.
/// There is one bonus level, called a turret, for every two main levels.
pub const TURRET_COGS: [usize; 6] = [50, 100, 140, 180, 220, 280];

/// Returns how many cogs (the game's collectables) unlock the built-in level with this index, or `None` if the level is
/// not one of the bonus levels.
pub fn cogs_to_open(index: usize) -> Option<usize> {
    TURRET_COGS.get(index.checked_sub(FLOORS)?).copied()
}

/// Returns whether the built-in level with this index is a main level (a floor of the game's tower) other than the
/// last.
pub fn has_floor_above(index: usize) -> bool {
    index + 1 < FLOORS
}
