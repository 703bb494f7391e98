//! The features: each is a folder here, and a row in `feature_table.rs`. None imports another.

pub mod auction;
pub mod bank;
pub mod bestiary;
pub mod boards;
pub mod clans;
pub mod complaints;
pub mod conduct;
pub mod duels;
#[cfg(test)]
pub mod example;
pub mod flood;
pub mod friends;
pub mod group;
pub mod mail;
pub mod market;
pub mod notices;
pub mod party;
pub mod paths;
pub mod profiles;
pub mod quests;
pub mod replay;
pub mod services;
pub mod trade;
