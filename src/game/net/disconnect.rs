//! The reasons for which a client fails to join a game, or drops out of one.

/// This error says why a client could not join a network game, or is no longer in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DisconnectReason {
    NoAnswer,
    Full,
    Busy,
    HostIsOlder,
    HostIsNewer,
    NotNearby,
    TooManyTries,
    WrongPassword,
    HostLeft,
    Removed,
    Replaced,
    TimedOut,
    BadSnapshot,
}

impl std::fmt::Display for DisconnectReason {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(match self {
            Self::NoAnswer => "no answer: check that a host is running there, and that its UDP port is open",
            Self::Full => "the game is full: it has eight players",
            Self::Busy => "the host is busy: too many have joined just now, so try again in 20 seconds",
            Self::HostIsOlder => "the host runs an older version of Tickhopper, and must update",
            Self::HostIsNewer => "the host runs a newer version of Tickhopper, so you must update",
            Self::NotNearby => "you are outside the host's network, so the host must set a password for you to join",
            Self::TooManyTries => "there have been too many wrong passwords, so try again in a minute",
            Self::WrongPassword => "wrong password: it must be the host's, or empty if the host has none",
            Self::HostLeft => "the host left the game",
            Self::Removed => "the host removed you from this game, and can let you back",
            Self::Replaced => "another game with a copy of your data folder has joined in your place",
            Self::TimedOut => "the connection timed out: nothing got through for ten seconds",
            Self::BadSnapshot => "the host sent a level or a world that is not valid",
        })
    }
}

impl std::error::Error for DisconnectReason {}
