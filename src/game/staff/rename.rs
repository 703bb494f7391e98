//! `rename`. The old name stays the character's, so that lists which were saved with it can still find them.

use super::bans;
use super::removal::{must_be_mortal, whole_name};
use crate::game::core::feature::RecordKind;
use crate::game::core::personal::Personal;
use crate::game::core::questions::Answers;
use crate::game::core::{Feature, Game, Happening, Outcome, players, reach, saving};
use crate::game::features::conduct;
use crate::game::session::names;
use crate::record::put_back::SavedRename;
use crate::rules::PlayerName;
use crate::text::Style;
use crate::world::CharId;

pub const FEATURE: Feature = Feature {
    name: "renames",
    records: &[RecordKind::personal::<NewName>()],
    hears: Some(hear),
    answers: Answers { why_withheld: Some(why_withheld), new_name_of: Some(new_name_of), ..Answers::NONE },
    ..Feature::NONE
};

/// What a character is called now. It is filed under a name that they once had.
#[derive(Debug, Default)]
struct NewName(Option<PlayerName>);

fn hear(game: &mut Game, happening: Happening) {
    match happening {
        Happening::Restored(me) => update_ignored(game, me),
        Happening::Deleted(name) => {
            for former in former_names(game, name) {
                game.remove_personal::<NewName>(&former);
            }
        }
        _ => {}
    }
}

fn new_name_of(game: &Game, name: &PlayerName) -> Option<PlayerName> {
    game.personal(name).and_then(|NewName(new)| new.clone())
}

fn why_withheld(game: &Game, name: &PlayerName) -> Option<String> {
    let new = new_name_of(game, name)?;
    Some(format!("The staff have renamed {name}, who is now {new}."))
}

pub(super) fn former_names(game: &Game, name: &PlayerName) -> Vec<PlayerName> {
    let own = game.all_personal().filter(|(_, NewName(new))| new.as_ref() == Some(name));
    own.map(|(former, _)| former.clone()).collect()
}

/// A new name is no way round `ignore`.
fn update_ignored(game: &mut Game, me: CharId) {
    let Ok(player) = game.player(me) else { return };
    let ignored = &player.preferences.ignored;
    let updated = ignored.iter().map(|name| new_name_of(game, name).unwrap_or(name.clone())).collect();
    if *ignored != updated
        && let Some(player) = game.world.player_mut(me)
    {
        player.preferences.ignored = updated;
    }
}

pub fn rename(game: &mut Game, me: CharId, (old, new): (&str, &str)) -> Outcome {
    let old = whole_name(old)?;
    let new = PlayerName::parse(new).ok_or(names::RULE)?;
    reach::with_named(game, me, new.clone(), move |game, holder| {
        if holder.is_some() {
            refuse!("There is a character called {new} already.");
        }
        reach::with_named(game, me, old.clone(), move |game, found| {
            let other = must_be_mortal(game, me, &old, found)?;
            must_be_free(game, &old, &new)?;
            carry_out(game, me, other, &old, &new);
            Ok(())
        })
    })
}

fn must_be_free(game: &Game, old: &PlayerName, new: &PlayerName) -> Outcome {
    // Someone may have taken it while the other record was being read.
    if game.world.player_named(new).is_some() || !matches!(game.saving.latest(new, Ok(None)), Ok(None)) {
        refuse!("There is a character called {new} already.");
    }
    if new_name_of(game, new).as_ref() == Some(old) {
        return Ok(());
    }
    match game.why_withheld(new).or_else(|| names::objection_to(game, new)) {
        Some(objection) => Err(objection.into()),
        None => Ok(()),
    }
}

fn carry_out(game: &mut Game, me: CharId, other: CharId, old: &PlayerName, new: &PlayerName) {
    for former in former_names(game, old).iter().chain([old]) {
        *game.personal_mut(former) = NewName(Some(new.clone()));
    }
    game.remove_personal::<NewName>(new);
    game.world.rename_player(other, new.clone());
    game.saving.forget_departed(new);
    players::overwrite(game, old, None);
    bans::follow_rename(game, old, new);
    for player in game.world.players().collect::<Vec<_>>() {
        update_ignored(game, player);
    }
    game.announce(Happening::Renamed { old, new });
    conduct::enter(game, me, new, format!("renamed from {old}"));
    game.tell_now_or_later(
        new,
        Style::Notice.on(format!("The staff have renamed you {new}. Use that name to log in.")),
    );
    saving::confirm(game, me, format!("{old} is now {new}. Nobody else can take the name {old}."));
}

impl Personal for NewName {
    type Saved = SavedRename;

    fn save(&self, old: PlayerName) -> SavedRename {
        SavedRename::V1 { old, new: self.0.clone() }
    }

    fn restore(SavedRename::V1 { old, new }: SavedRename) -> (PlayerName, NewName) {
        (old, NewName(new))
    }
}
