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

/// These are the IDs that the built-in levels had in each earlier release, oldest first. A record's file is named for
/// its level's ID, so they find the records that players set before a level changed. Add a row before a released level
/// is changed.
pub const RELEASED_IDS: [&[u64]; 3] = [
    &[
        0xaab42057371ce598,
        0x13e85cd939bffe13,
        0xd49699d538671b75,
        0xe47caa71e9f699c7,
        0xd20fcdc9f4df6011,
        0x6482275fe78c5ef1,
        0xe5de19b215201e7e,
        0x133eb8dd9a6589b2,
        0xa7e93ccfaa1be881,
        0xede4276fc10fd317,
        0x9ce6f1411b9cda71,
        0x775b0e17ee942685,
    ],
    &[
        0xf58d94527c8c5df2,
        0x60ebf10d941f4531,
        0xe43958a2d37b49e1,
        0x4d05e354f263326a,
        0x1352e0f3d0e22f6a,
        0xb90a13f27daf6913,
        0xabe991e69f75b987,
        0xf130a09b723d790c,
        0x87e6c79e0f4af2d8,
        0x96d0bfca94b38c8c,
        0x312dc36ed296412c,
        0x491b0c71f3668607,
        0x835ef2cc00f78524,
        0xd7c7a31569113ea9,
        0x20d40ba86707f036,
        0xfbe5b18b820d017b,
        0x1851747eb94e96d1,
        0xdc344f2268005311,
    ],
    &[
        0x9975705fc322e818,
        0x08cddfe0dffa31e1,
        0x8b936fcf99dc9498,
        0x74755202c33d1ceb,
        0x1bc4fb59d0be3647,
        0xac6c88b4b8e4be72,
        0x0dab3853e2ef8dcd,
        0xb42c7a487bc8f451,
        0x2cf3e034b4d310e3,
        0xc043dc9816fadca7,
        0xa858ab5f37c8a751,
        0xf5b629bb612965ec,
        0xc2aa1fdad164957a,
        0xebb7e9e29745bd72,
        0x50767aed3b0e67e3,
        0xb41fa8557f557281,
        0x55cd98d846facaad,
        0x8931959ccec06aa7,
    ],
];
