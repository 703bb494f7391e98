//! Items in play: carrying, wearing, eating and drinking, and their decay.

pub mod ammunition;
mod batch;
pub mod carry;
pub mod coins;
pub mod consume;
pub mod decay;
pub mod describe;
pub mod disposal;
pub mod facts;
pub mod gifts;
pub mod limits;
pub mod rolled;
pub mod spill;
pub mod timers;
pub mod weapons;
pub mod wear;

pub use batch::each;
