//! Faults at random. `make test` runs a little of each, and `make torture` a lot.

mod economy;
mod kills;
mod ledger;
mod migrations;
#[path = "../game/plain.rs"]
mod plain;
#[path = "../program/running.rs"]
#[allow(dead_code, reason = "other tests use more of it")]
mod running;
#[path = "../program/saved_game.rs"]
#[allow(dead_code, reason = "other tests use more of it")]
mod saved_game;
mod whole_game;

fn amount(variable: &str, usual: u64) -> u64 {
    std::env::var(variable).map_or(usual, |amount| amount.parse().expect("a number"))
}
