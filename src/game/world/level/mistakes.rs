//! What is wrong with a level file, and where.

use std::fmt;

/// Reading stops at this many.
const MAX_MISTAKES: usize = 20;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mistake {
    /// Both count from 1.
    pub line: usize,
    pub column: usize,
    pub message: String,
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}: {}", self.line, self.column, self.message)
    }
}

pub type Parsed<T> = Result<T, Mistake>;

/// The mistakes found so far.
#[derive(Default)]
pub struct Mistakes(pub Vec<Mistake>);

impl Mistakes {
    /// Keeps the mistake if there is one, and fails once there are too many to go on.
    pub fn collect(&mut self, result: Parsed<()>) -> Parsed<()> {
        match result {
            Err(mistake) if self.0.len() + 1 >= MAX_MISTAKES => return Err(mistake),
            Err(mistake) => self.0.push(mistake),
            Ok(()) => {}
        }
        Ok(())
    }
}
