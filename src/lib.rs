//! Mudlark, a classic telnet MUD server. `docs/architecture.md` has the map of these modules.
//!
//! The library has two doors: [`main`], which is the `mudlark` program, and [`Sandbox`], which plays the same game
//! with no sockets and no clock.

mod area;
mod cli;
mod command;
#[cfg(any(test, fuzzing))]
pub mod fuzzing;
mod game;
#[cfg(test)]
mod manual;
mod metrics;
mod net;
mod record;
mod rules;
mod script;
mod server;
mod settings;
mod store;
mod text;
mod world;

pub use cli::main;
pub use server::sandbox::{Census, Client, Disk, Sandbox};
