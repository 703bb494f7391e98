//! Snapshots of all that players are shown, to the last blank and colour.
//!
//! They catch a change that nobody meant. After one that was meant, run the tests with `INSTA_UPDATE=always`, and read
//! the difference in `snapshots/` before you commit it.

mod long_game;
mod recorder;
mod scenes;
