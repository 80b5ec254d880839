//! The rules that are played, and what they are cited by.

use quinal_rules::{Choices, Reconstruction, Rules};

/// One revision of a reconstruction, compiled under a choice of options.
#[derive(Clone, Copy)]
pub struct Rulebook<'a> {
    pub source: &'a Reconstruction,
    pub choices: &'a Choices,
    pub rules: &'a Rules,
    pub revision: i32,
    /// A hash of all that decides how it plays.
    pub hash: &'a str,
    pub is_curated: bool,
}

impl<'a> Rulebook<'a> {
    /// The options that differ from their default.
    pub fn options(&self) -> impl Iterator<Item = (&'a str, &'a str)> {
        self.choices.changed(&self.source.options)
    }
}
