//! The `mudlark` program itself: its flags, its files, real sockets and real clients.

mod building;
mod check;
mod clients;
mod copyover;
mod faults;
mod formats;
mod running;
mod saves;
mod serving;
mod simulating;
mod transports;
