//! What is wrong with a level file, and where.

use std::fmt;

/// The level parser gives up once it has found this many mistakes in a file.
const MAX_MISTAKES: usize = 20;

/// A `Mistake` is an error in a level file, with the line and column where it is. Both count from 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mistake {
    pub line: usize,
    pub column: usize,
    pub message: String,
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}: {}", self.line, self.column, self.message)
    }
}

/// `Parsed` is the result of reading a part of a level file: the value, or the mistake that was found in it.
pub type Parsed<T> = Result<T, Mistake>;

/// A `Mistakes` collects the errors that have been found so far in a level file, so that they can be reported together.
#[derive(Default)]
pub struct Mistakes(pub Vec<Mistake>);

impl Mistakes {
    /// Adds the error in `result`, if any, to this list of a level file's errors, so that parsing can go on. Once the
    /// list is too long, it returns the error instead.
    pub fn collect(&mut self, result: Parsed<()>) -> Parsed<()> {
        match result {
            Err(mistake) if self.0.len() + 1 >= MAX_MISTAKES => return Err(mistake),
            Err(mistake) => self.0.push(mistake),
            Ok(()) => {}
        }
        Ok(())
    }
}
