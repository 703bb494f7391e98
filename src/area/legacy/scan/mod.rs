//! From text to records, strings and fields. Nothing here knows what a field means.

mod blocks;
mod cursor;
mod fields;
mod opening;
mod records;
pub mod values;

pub use blocks::{blocks, holds_an_exit, program};
pub use cursor::{Cursor, Fault, Parsed, StringEnd, expected};
pub use fields::{Fields, Word, words_of};
pub use opening::{Opening, opening};
pub use records::{Ending, Record, Splitter, header, section_name};
