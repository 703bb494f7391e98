//! The fixture that has a tide, townsfolk and an endless dungeon.

use crate::harness::Mud;

pub const SINKHOLE: &str = include_str!("../fixtures/sinkhole.toml");

/// Mortal warriors on the Quay of that area, as low water begins.
pub fn on_the_quay_of(area: &str, names: &[&str]) -> Mud {
    let mut mud = Mud::new(&[area], &[]);
    mud.join_as_warriors(names);
    mud
}

pub fn on_the_quay(names: &[&str]) -> Mud {
    on_the_quay_of(SINKHOLE, names)
}
