//! The numbers of listings and auctions. None is used twice, even after a restart, so a line that is typed late cannot
//! buy the wrong thing.

use serde::{Deserialize, Serialize};

use crate::game::core::feature::RecordKind;
use crate::game::core::{Feature, Game};
use crate::record::{Persistent, Section};

pub const FEATURE: Feature = Feature { name: "numbers", records: &[RecordKind::of::<LastNumber>()], ..Feature::NONE };

/// A series of numbers. Its own number is that of its record.
#[derive(Clone, Copy)]
pub enum Series {
    Listings = 1,
    Auctions = 2,
}

#[derive(Debug)]
struct LastNumber(u64);

/// Takes the next number of a series. `highest_in_use` covers saves from before the series was kept.
pub fn next(game: &mut Game, series: Series, highest_in_use: u64) -> u64 {
    let last = game.records().get(&(series as u64)).map_or(0, |&LastNumber(last)| last);
    let number = last.max(highest_in_use) + 1;
    game.put_record(series as u64, LastNumber(number));
    number
}

/// The last number of a series.
#[derive(Serialize, Deserialize)]
enum SavedLastNumber {
    V1(u64),
}

impl Section for SavedLastNumber {
    const NAME: &'static str = "last_number";
}

impl Persistent for LastNumber {
    type Saved = SavedLastNumber;

    fn save(&self) -> SavedLastNumber {
        SavedLastNumber::V1(self.0)
    }

    fn restore(SavedLastNumber::V1(number): SavedLastNumber) -> LastNumber {
        LastNumber(number)
    }
}
