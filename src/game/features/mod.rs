//! The features: each is a folder here, and a row in `feature_table.rs`. None imports another.

pub mod auction;
pub mod bank;
pub mod bestiary;
pub mod boards;
#[cfg(test)]
pub mod example;
pub mod group;
pub mod mail;
pub mod market;
pub mod notices;
pub mod party;
pub mod paths;
pub mod quests;
pub mod services;
pub mod trade;
