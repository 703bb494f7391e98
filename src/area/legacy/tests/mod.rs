//! Tests of the readers as a whole.

mod drift;
mod published;
mod writer;
