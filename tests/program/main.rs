//! The `mudlark` program itself: its flags, its files, real sockets and real clients.

mod building;
mod check;
mod clients;
mod formats;
mod running;
mod serving;
mod simulating;
mod transports;
