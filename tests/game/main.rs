//! Transcripts against the whole game, with a seed and no clock. `harness.rs` explains their notation.

mod combat;
mod harness;
mod login;
mod moving;
mod random_play;
mod saving;
mod staff;
mod talking;
mod things;
mod typing;
mod worlds;
