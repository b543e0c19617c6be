//! The error that every versioned file format shares.

use std::fmt;

/// The error for a stored file that cannot be read because a newer version of Tickhopper wrote it.
#[derive(Debug)]
pub struct NewerVersion {
    /// What the error message calls the version number of a file that is too new to read, such as "format version".
    pub what: &'static str,
    pub found: u32,
    pub newest: u32,
}

impl fmt::Display for NewerVersion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { what, found, newest } = self;
        write!(f, "its {what} is {found}, from a newer Tickhopper; this one reads up to {newest}")
    }
}

impl std::error::Error for NewerVersion {}
