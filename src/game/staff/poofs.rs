//! `poofin` and `poofout`: what a room is told when one of the staff comes or goes by `goto`.

use serde::{Deserialize, Serialize};

use crate::game::core::{Game, Outcome};
use crate::record::{Persistent, Section};
use crate::world::CharId;

const LONGEST: usize = 200;

#[derive(Clone, Copy)]
pub enum Poof {
    In,
    Out,
}

/// Each is empty until it has been set. It is saved, so it never changes.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(super) struct Poofs {
    arrival: String,
    departure: String,
}

/// The line for the room. It always has the name in it, so that it cannot pass for another's.
pub(super) fn line(game: &Game, me: CharId, which: Poof) -> String {
    let poofs = game.data::<Poofs>(me);
    let (own, usual) = match which {
        Poof::In => (poofs.map_or("", |poofs| &poofs.arrival), "appears out of nowhere."),
        Poof::Out => (poofs.map_or("", |poofs| &poofs.departure), "vanishes."),
    };
    let name = game.world[me].name();
    match own {
        "" => format!("{name} {usual}"),
        _ if own.split(|letter: char| !letter.is_alphabetic()).any(|word| word == name) => own.into(),
        _ => format!("{name} {own}"),
    }
}

/// Sets a line, or with no text goes back to the usual one.
pub fn set(game: &mut Game, me: CharId, which: Poof, text: Option<&str>) -> Outcome {
    let text = text.unwrap_or("").replace("$n", game.world[me].name());
    if text.chars().count() > LONGEST {
        refuse!("That is longer than {LONGEST} characters. Shorten it.");
    }
    let poofs: &mut Poofs = game.data_mut(me)?;
    match which {
        Poof::In => poofs.arrival = text,
        Poof::Out => poofs.departure = text,
    }
    game.reply(me, format!("The room will see: {}", line(game, me, which)))
}

/// What rooms are told when one of the staff comes and goes.
#[derive(Serialize, Deserialize)]
pub(super) enum SavedPoofs {
    V1(Poofs),
}

impl Section for SavedPoofs {
    const NAME: &'static str = "poofs";
}

impl Persistent for Poofs {
    type Saved = SavedPoofs;

    fn save(&self) -> SavedPoofs {
        SavedPoofs::V1(self.clone())
    }

    fn restore(SavedPoofs::V1(poofs): SavedPoofs) -> Poofs {
        poofs
    }

    fn is_blank(&self) -> bool {
        self.arrival.is_empty() && self.departure.is_empty()
    }
}
