//! The syntax of DG scripts, and MOBprogs put into it. Nothing here runs one: `game::scripts` does.

mod blocks;
mod expression;
pub mod mask;
pub mod programs;
mod template;
pub mod vnums;
mod vocabulary;

pub use blocks::{Code, Line, Op};
pub use expression::{Expression, Operator, integer, is_true};
pub use template::{Path, Piece, Step, Template};
pub use vocabulary::{FUNCTIONS, Field, MOBILE_COMMANDS, Property, Verb, affect_called, is_lacking_field};

/// Splits text into its first word and what follows it.
pub fn first_word(text: &str) -> (&str, &str) {
    let text = text.trim_start();
    text.split_once(char::is_whitespace).map_or((text, ""), |(word, rest)| (word, rest.trim_start()))
}
