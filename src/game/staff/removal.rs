//! `deletechar` and `undelete`. A character that the staff delete is only put out of reach, until its days are up.

use serde::{Deserialize, Serialize};

use super::terms::check_reason;
use crate::game::core::feature::RecordKind;
use crate::game::core::personal::{self, Personal};
use crate::game::core::questions::Answers;
use crate::game::core::{Feature, Game, Happening, Outcome, audit_log, pager, reach, saving};
use crate::game::features::conduct;
use crate::game::session::{deletion, presence};
use crate::record::Section;
use crate::rules::{PlayerName, WallTime};
use crate::text::{Table, words};
use crate::world::CharId;

const DAYS_KEPT: u64 = 30;

pub const FEATURE: Feature = Feature {
    name: "removals",
    records: &[RecordKind::personal::<Removal>()],
    hears: Some(hear),
    answers: Answers { why_withheld: Some(why_withheld), ..Answers::NONE },
    ..Feature::NONE
};

/// It is saved, so it never changes.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
struct Removal {
    /// When the character goes for good.
    until: WallTime,
    by: String,
    reason: String,
}

impl Removal {
    fn with_reason(&self, sentence: String) -> String {
        if self.reason.is_empty() { sentence } else { format!("{sentence} Reason: {}", self.reason) }
    }
}

fn hear(game: &mut Game, happening: Happening) {
    match happening {
        Happening::HourStruck(_) => erase_overdue(game),
        _ => personal::follow::<Removal>(game, happening),
    }
}

fn why_withheld(game: &Game, name: &PlayerName) -> Option<String> {
    let removal: &Removal = game.personal(name)?;
    Some(removal.with_reason(format!("The staff have deleted {name}, and can undo that until {} UTC.", removal.until)))
}

pub(super) fn state_of(game: &Game, name: &PlayerName) -> Option<String> {
    let removal: &Removal = game.personal(name)?;
    Some(removal.with_reason(format!("deleted by {}; 'undelete' works until {} UTC.", removal.by, removal.until)))
}

fn erase_overdue(game: &mut Game) {
    let overdue = game.all_personal::<Removal>().filter(|(_, removal)| removal.until <= game.wall);
    let names: Vec<PlayerName> = overdue.map(|(name, _)| name.clone()).collect();
    for name in names {
        let entry = format!("was erased for good, {DAYS_KEPT} days after the staff deleted them");
        audit_log::record_by(game, name.to_string(), audit_log::Kind::Account, entry);
        game.roster.remove(&name);
        deletion::erase(game, &name);
    }
}

/// Reads a name that must be given in full, since what is to be done is drastic.
pub(super) fn whole_name(typed: &str) -> Outcome<PlayerName> {
    PlayerName::parse(typed)
        .ok_or_else(|| format!("'{}' is no player's name. Give it in full.", words::excerpt(typed)).into())
}

/// Areas and the roster know the staff by name, so a rank must go before the name does.
pub(super) fn must_be_mortal(game: &Game, me: CharId, name: &PlayerName, found: Option<CharId>) -> Outcome<CharId> {
    let Some(other) = found else {
        return Err(game.why_withheld(name).unwrap_or(format!("There is no character called {name}.")).into());
    };
    reach::must_outrank(game, me, other)?;
    if game.world[other].rank().is_staff() {
        refuse!("{name} is one of the staff. 'revoke {name}' must come first.");
    }
    Ok(other)
}

pub fn delete(game: &mut Game, me: CharId, (whom, reason): (&str, Option<&str>)) -> Outcome {
    let name = whole_name(whom)?;
    let reason = check_reason(reason)?;
    reach::with_named(game, me, name.clone(), move |game, found| {
        let other = must_be_mortal(game, me, &name, found)?;
        let until = WallTime(game.wall.0 + DAYS_KEPT * WallTime::DAY_MS);
        let removal = Removal { until, by: game.world[me].name().into(), reason };
        conduct::enter(game, me, &name, removal.with_reason("deleted.".into()));
        *game.personal_mut(&name) = removal;
        if !reach::is_offline(game, other) {
            presence::leave(game, other, &why_withheld(game, &name).unwrap_or_default());
        }
        game.announce(Happening::Removed(&name));
        saving::confirm(game, me, format!("{name} is deleted. 'undelete {name}' undoes it, until {until} UTC."));
        Ok(())
    })
}

/// Brings a character back, or with no name lists those who can be.
pub fn undelete(game: &mut Game, me: CharId, whom: Option<&str>) -> Outcome {
    let Some(whom) = whom else { return list(game, me) };
    let name = whole_name(whom)?;
    if game.remove_personal::<Removal>(&name).is_none() {
        refuse!(
            "The staff have deleted no {name} in the last {DAYS_KEPT} days. 'putback {name}' looks in the backups."
        );
    }
    conduct::enter(game, me, &name, "undeleted".into());
    saving::confirm(game, me, format!("{name} is back, and can log in with the same password."));
    Ok(())
}

fn list(game: &mut Game, me: CharId) -> Outcome {
    let mut table = Table::new(&["Deleted", "Kept until (UTC)", "By", "Reason"]);
    for (name, Removal { until, by, reason }) in game.all_personal() {
        table.row([name.to_string(), until.to_string(), by.clone(), reason.clone()]);
    }
    if table.is_empty() {
        refuse!("The staff have deleted nobody in the last {DAYS_KEPT} days.");
    }
    pager::page(game, me, vec![table.into()])
}

/// A deletion by the staff, which can still be undone.
#[derive(Serialize, Deserialize)]
enum SavedRemoval {
    V1 { owner: PlayerName, removal: Removal },
}

impl Section for SavedRemoval {
    const NAME: &'static str = "removal";
}

impl Personal for Removal {
    type Saved = SavedRemoval;

    fn save(&self, owner: PlayerName) -> SavedRemoval {
        SavedRemoval::V1 { owner, removal: self.clone() }
    }

    fn restore(SavedRemoval::V1 { owner, removal }: SavedRemoval) -> (PlayerName, Removal) {
        (owner, removal)
    }
}
