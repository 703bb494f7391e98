//! The features: each is a folder here, and a row in `feature_table.rs`. None imports another.

pub mod ambience;
pub mod auction;
pub mod bank;
pub mod bestiary;
pub mod boards;
pub mod clans;
pub mod complaints;
pub mod conduct;
pub mod cycles;
pub mod deep;
pub mod drops;
pub mod duels;
#[cfg(test)]
pub mod example;
pub mod explored;
pub mod finds;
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
pub mod rankings;
pub mod replay;
pub mod services;
pub mod townsfolk;
pub mod trade;
