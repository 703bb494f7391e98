//! How a ban is saved.

use serde::{Deserialize, Serialize};

use super::bans::{Ban, Barred};
use crate::record::{Persistent, Section, format1};

/// A ban, or a wizlock.
#[derive(Serialize, Deserialize)]
pub(super) enum SavedBan {
    V1(format1::Ban),
}

impl Section for SavedBan {
    const NAME: &'static str = "ban";
}

impl Persistent for Ban {
    type Saved = SavedBan;

    fn save(&self) -> SavedBan {
        let Ban { number, target, reason, by, rank, until } = self.clone();
        let target = match target {
            Barred::Name(name) => format1::Barred::Name(name),
            Barred::Network(network) => format1::Barred::Network(network),
            Barred::Newcomers => format1::Barred::Newcomers,
            Barred::Mortals => format1::Barred::Mortals,
        };
        SavedBan::V1(format1::Ban { number, target, reason, by, rank, until })
    }

    fn restore(SavedBan::V1(saved): SavedBan) -> Ban {
        let format1::Ban { number, target, reason, by, rank, until } = saved;
        let target = match target {
            format1::Barred::Name(name) => Barred::Name(name),
            format1::Barred::Network(network) => Barred::Network(network),
            format1::Barred::Newcomers => Barred::Newcomers,
            format1::Barred::Mortals => Barred::Mortals,
        };
        Ban { number, target, reason, by, rank, until }
    }
}
