//! The fixed text of a lesson's page.

/// What a page says whatever the reader does.
#[derive(Clone, Copy)]
pub struct Words {
    pub question: &'static str,
    pub text: &'static str,
    pub knob: &'static str,
    pub choices: &'static [&'static str],
    pub unit: &'static str,
    /// The index of the choice that the page opens with.
    pub first_choice: usize,
    /// The code is plain pseudocode or a formula, and this file has the real thing.
    pub file: &'static str,
    pub code: &'static [&'static str],
}
