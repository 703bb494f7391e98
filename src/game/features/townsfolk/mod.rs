//! Mobiles with lives of their own: the hours that they keep, and what they can be asked about.

mod routine;
pub mod topics;

use crate::game::core::Feature;
use crate::game::core::questions::Answers;

pub const FEATURE: Feature = Feature {
    name: "townsfolk",
    answers: Answers { takes_turn: Some(routine::keep_to), offer_actions: Some(topics::offer), ..Answers::NONE },
    ..Feature::NONE
};
