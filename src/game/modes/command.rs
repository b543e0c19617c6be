//! What a player can tell a running game through its menus.

use crate::game::net::wire::Token;

/// A `Command` is what a player tells the running game through a menu. A mode ignores a command that makes no sense
/// for it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Command {
    /// The player closes the pause menu and plays on.
    Resume,
    /// The player asks for what the restart key does: the level starts again, or in a netgame their own character
    /// goes back to its checkpoint.
    Restart,
    /// The player's character goes back to the last checkpoint that it reached.
    BackToCheckpoint,
    /// The player asks to save the playthrough that they have just finished as a replay file.
    SaveRun,
    /// The player asks the game to go on from a screen between levels, such as a waiting room or the results, to
    /// whatever comes next.
    Continue,
    /// The game starts again from its very beginning for every player. That ends practice, and takes a playthrough of
    /// all the main levels back to the first.
    StartOver,
    /// The game changes to the level that has this index in the list of playable levels, which a menu has open.
    ChangeLevel(usize),
    /// The host removes the player with this index from the netgame.
    RemovePlayer(usize),
    /// The host lets the removed player with this ticket join again.
    LetBack(Token),
    /// A client votes to restart the level, or takes that vote back.
    Vote,
    /// The level starts again from the checkpoint with this number, as practice that sets no record.
    Practice(u16),
    /// The level starts again, as a race against a recording of the way through it that the automatic level solver
    /// found.
    RaceTheSearch,
    /// The game goes on to the next level although this one has not been finished.
    SkipLevel,
}
