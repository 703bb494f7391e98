//! What the staff keep on each character: what they have done about them, and where they have played from.

pub mod addresses;

use serde::{Deserialize, Serialize};

use self::addresses::Addresses;
use crate::game::core::feature::RecordKind;
use crate::game::core::personal::{self, Personal};
use crate::game::core::{Feature, Game, Happening, Outcome, reach, saving};
use crate::record::Section;
use crate::rules::{PlayerName, WallTime};
use crate::text::Style;
use crate::world::CharId;

/// Beyond this many the oldest is dropped. The audit log still has it.
const MOST_ENTRIES: usize = 100;
const LONGEST_TEXT: usize = 1000;

pub const FEATURE: Feature = Feature {
    name: "conduct",
    records: &[RecordKind::personal::<Conduct>(), RecordKind::personal::<Addresses>()],
    hears: Some(hear),
    ..Feature::NONE
};

/// One character's entries, oldest first.
#[derive(Debug, Default)]
struct Conduct(Vec<Entry>);

/// A note, a warning or a penalty. It is saved, so it never changes.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Entry {
    pub at: WallTime,
    pub by: String,
    pub text: String,
}

fn hear(game: &mut Game, happening: Happening) {
    match happening {
        Happening::Entering { who, .. } => addresses::note_login(game, who),
        Happening::HourStruck(0) => addresses::forget_old(game),
        _ => {
            personal::follow::<Conduct>(game, happening);
            personal::follow::<Addresses>(game, happening);
        }
    }
}

/// Enters what a member of staff has done about a character.
pub fn enter(game: &mut Game, me: CharId, about: &PlayerName, text: String) {
    let entry = Entry { at: game.wall, by: game.world[me].name().into(), text };
    let Conduct(entries) = game.personal_mut(about);
    if entries.len() >= MOST_ENTRIES {
        entries.remove(0);
    }
    entries.push(entry);
}

pub fn entries<'a>(game: &'a Game, name: &PlayerName) -> &'a [Entry] {
    game.personal(name).map_or(&[], |Conduct(entries)| entries)
}

fn check_text(text: &str) -> Outcome<String> {
    if text.chars().count() > LONGEST_TEXT {
        refuse!("That is longer than {LONGEST_TEXT} characters. Shorten it.");
    }
    Ok(text.into())
}

pub fn warn(game: &mut Game, me: CharId, (whom, text): (&str, &str)) -> Outcome {
    let text = check_text(text)?;
    reach::with_player(game, me, whom, move |game, other| {
        reach::must_outrank(game, me, other)?;
        let name = game.name_of(other)?;
        enter(game, me, &name, format!("warned: {text}"));
        game.tell_now_or_later(&name, Style::Bad.on(format!("The staff warn you: {text}")));
        let when = if game.online(&name).is_some() { "" } else { ", and will see it at their next login" };
        saving::confirm(game, me, format!("{name} is warned{when}."));
        Ok(())
    })
}

pub fn add_note(game: &mut Game, me: CharId, whom: &str, text: &str) -> Outcome {
    let text = check_text(text)?;
    reach::with_player(game, me, whom, move |game, other| {
        reach::must_outrank(game, me, other)?;
        let name = game.name_of(other)?;
        enter(game, me, &name, format!("note: {text}"));
        saving::confirm(game, me, format!("That is noted on {name}, for the staff alone."));
        Ok(())
    })
}

/// What the staff have noted and done about one character.
#[derive(Serialize, Deserialize)]
enum SavedConduct {
    V1 { owner: PlayerName, entries: Vec<Entry> },
}

impl Section for SavedConduct {
    const NAME: &'static str = "conduct";
}

impl Personal for Conduct {
    type Saved = SavedConduct;

    fn save(&self, owner: PlayerName) -> SavedConduct {
        SavedConduct::V1 { owner, entries: self.0.clone() }
    }

    fn restore(SavedConduct::V1 { owner, entries }: SavedConduct) -> (PlayerName, Conduct) {
        (owner, Conduct(entries))
    }
}
