//! A small feature that exists only in tests, as a pattern to copy. It counts each player's deaths, tells them of
//! those at login, and remembers the characters who have been deleted.
//!
//! Nothing outside this folder knows of it but its row in the table.

mod tests;

use serde::{Deserialize, Serialize};

use crate::game::core::feature::{PlayerDataKind, RecordKind};
use crate::game::core::{Feature, Game, Happening};
use crate::record::{Persistent, Section};
use crate::world::CharId;

pub const FEATURE: Feature = Feature {
    name: "example",
    player_data: &[PlayerDataKind::of::<Deaths>()],
    records: &[RecordKind::of::<Grave>()],
    hears: Some(hear),
    ..Feature::NONE
};

/// How often a player has died.
#[derive(Debug, Default)]
struct Deaths(u32);

/// The name of a character who has been deleted.
#[derive(Debug)]
struct Grave(String);

fn hear(game: &mut Game, happening: Happening) {
    match happening {
        Happening::Entered(me) => greet(game, me),
        Happening::Dying(who) => {
            // A mobile has no data.
            if let Ok(Deaths(count)) = game.data_mut(who) {
                *count += 1;
            }
        }
        Happening::Deleted(name) => {
            let number = game.next_record_number::<Grave>();
            game.put_record(number, Grave(name.to_string()));
        }
        _ => {}
    }
}

fn greet(game: &mut Game, me: CharId) {
    let Ok(Deaths(count)) = game.data(me) else { return };
    let graves: Vec<&str> = game.records().values().map(|Grave(name)| name.as_str()).collect();
    game.tell(me, format!("Deaths: {count}. Graves: [{}].", graves.join(", ")));
}

/// How often a player has died.
#[derive(Serialize, Deserialize)]
enum SavedDeaths {
    V1(u32),
}

impl Section for SavedDeaths {
    const NAME: &'static str = "deaths";
}

impl Persistent for Deaths {
    type Saved = SavedDeaths;

    fn save(&self) -> SavedDeaths {
        SavedDeaths::V1(self.0)
    }

    fn restore(SavedDeaths::V1(count): SavedDeaths) -> Deaths {
        Deaths(count)
    }
}

/// The name of a character who has been deleted.
#[derive(Serialize, Deserialize)]
enum SavedGrave {
    V1(String),
}

impl Section for SavedGrave {
    const NAME: &'static str = "grave";
}

impl Persistent for Grave {
    type Saved = SavedGrave;

    fn save(&self) -> SavedGrave {
        SavedGrave::V1(self.0.clone())
    }

    fn restore(SavedGrave::V1(name): SavedGrave) -> Grave {
        Grave(name)
    }
}
