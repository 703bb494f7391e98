//! The `mudlark` program itself: its flags, its files, real sockets and real clients.

mod building;
mod check;
mod clients;
mod copyover;
mod damage;
mod exports;
mod faults;
mod floods;
mod formats;
mod game_folder;
mod importing;
mod migrating;
mod own_game;
mod resets;
mod running;
mod saved_game;
mod saves;
mod sections;
mod serving;
mod simulating;
mod transports;
mod upgrading;
mod web_names;
