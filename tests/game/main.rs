//! Transcripts against the whole game, with a seed and no clock. `harness.rs` explains their notation.

mod archery;
mod bestiary;
mod building;
mod camping;
mod class_moves;
mod clients;
mod combat;
mod community;
mod discipline;
mod exchange;
mod harness;
mod login;
mod magic;
mod moving;
mod parties;
mod quests;
mod random_play;
mod saving;
mod sharing;
mod staff;
mod talking;
mod things;
mod trading;
mod typing;
mod worlds;
