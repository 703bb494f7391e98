//! The `mudlark` program itself: its flags, its files, real sockets and real clients.

mod check;
mod clients;
mod running;
mod serving;
mod simulating;
