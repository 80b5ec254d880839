//! The text of one rule file to its syntax tree. Nothing here looks a name up: what a file's names
//! stand for is the compiler's business.

mod clause;
mod cursor;
mod document;
mod example;
mod grammar;
mod keywords;
mod lexer;
pub mod option;
pub mod tree;

pub use clause::{Basis, Cited, Clause, ClauseBlock, Reading};
pub use document::{Described, Document, parse, slug_of};
pub use example::{Claim, Example, Expected, Finish, Written};
pub use keywords::{
    EXPRESSION_WORDS, GRAMMAR_WORDS, KEYWORDS, PLACE_WORDS, QUANTITIES, Version, is_reserved,
};
pub use lexer::MAX_FILE_BYTES;
pub use option::{GameOption, Unlisted};
