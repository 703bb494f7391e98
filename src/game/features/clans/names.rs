//! Clans' names and tags: finding a clan by one, and what a new one may be.

use std::ops::RangeInclusive;

use super::{ClanId, update_badges};
use crate::game::core::{Game, Outcome, gates, saving};
use crate::rules::clan_names::{self, are_alike};
use crate::text::words;
use crate::world::CharId;

const TAG_LENGTHS: RangeInclusive<usize> = 2..=5;

/// The clan that has just this name or this tag.
pub fn exactly(game: &Game, typed: &str) -> Option<ClanId> {
    let mut clans = game.clans().all.iter();
    clans.find(|(_, clan)| are_alike(&clan.name, typed) || clan.tag.eq_ignore_ascii_case(typed)).map(|(&id, _)| id)
}

/// Finds a clan by its tag, its name, or a start that only its name has.
pub fn find(game: &Game, typed: &str) -> Outcome<ClanId> {
    if let Some(clan) = exactly(game, typed) {
        return Ok(clan);
    }
    let mut started = game.clans().all.iter().filter(|(_, clan)| words::starts_with(&clan.name, typed));
    match (started.next(), started.next()) {
        (Some((&only, _)), None) => Ok(only),
        (Some((_, one)), Some((_, other))) => {
            refuse!("That could be {} or {}. Type more of the name.", one.name, other.name)
        }
        (None, _) => refuse!("There is no clan called '{}'. 'clans' lists them.", words::excerpt(typed)),
    }
}

/// Checks a name that the staff have given, and returns it as it is to be kept. `own` is the clan that is to have it.
pub(super) fn check_name(game: &Game, typed: &str, own: Option<ClanId>) -> Outcome<String> {
    let name = words::capitalised(&words::single_spaced(typed.trim_matches(['\'', '"'])));
    if !clan_names::is_well_formed(&name) {
        refuse!("A clan's name is {}.", clan_names::RULE);
    }
    if let Some(other) = exactly(game, &name).filter(|&other| Some(other) != own) {
        refuse!("That is too like the name or the tag of the clan {}. Choose another.", game.clan(other).name);
    }
    Ok(name)
}

/// Checks a name that a player has chosen. Rooms are a builder's to give, so nobody gets them by taking their name.
pub(super) fn check_players_name(game: &Game, typed: &str) -> Outcome<String> {
    let name = check_name(game, typed, None)?;
    must_not_be_barred(game, &name)?;
    let mut owners = game.world.atlas.rooms.values().filter_map(|room| room.clan.as_deref());
    if owners.any(|owner| are_alike(owner, &name)) {
        refuse!(
            "There are rooms for a clan called {name}, so only the staff can found it. Ask them, or choose another name."
        );
    }
    Ok(name)
}

fn must_not_be_barred(game: &Game, name: &str) -> Outcome {
    if game.world.rules().barred_names.bars(name) {
        refuse!("'{name}' is not allowed here. Choose another.");
    }
    Ok(())
}

pub(super) fn check_tag(game: &Game, typed: &str, own: Option<ClanId>) -> Outcome<String> {
    if !TAG_LENGTHS.contains(&typed.len()) || !typed.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
        refuse!("A tag is {} to {} letters or digits.", TAG_LENGTHS.start(), TAG_LENGTHS.end());
    }
    let tag = typed.to_uppercase();
    must_not_be_barred(game, &tag)?;
    if let Some(other) = exactly(game, &tag).filter(|&other| Some(other) != own) {
        refuse!("{tag} is taken by the clan {}. Choose another.", game.clan(other).name);
    }
    Ok(tag)
}

/// The name's initials or its start, or else a number that no clan has.
pub(super) fn first_tag(game: &Game, name: &str) -> String {
    let initials: String = name.split(' ').filter_map(|word| word.chars().next()).take(4).collect();
    let start: String = name.chars().filter(char::is_ascii_alphanumeric).take(3).collect();
    let numbered = (1..).map(|number| format!("C{number}"));
    let mut tags = [initials, start].into_iter().chain(numbered.take(10_000));
    tags.find_map(|tag| check_tag(game, &tag, None).ok()).unwrap_or_default()
}

pub(super) fn set_tag(game: &mut Game, me: CharId, typed: &str) -> Outcome {
    let seat = game.seat(me)?;
    seat.must_lead(game)?;
    gates::must_not_be_muted(game, me)?;
    let news = change_tag(game, seat.clan, typed)?;
    saving::confirm(game, me, news);
    Ok(())
}

/// Returns what to tell whoever has changed it.
pub(super) fn change_tag(game: &mut Game, clan: ClanId, typed: &str) -> Outcome<String> {
    let tag = check_tag(game, typed, Some(clan))?;
    game.clan_mut(clan).tag.clone_from(&tag);
    update_badges(game, clan);
    Ok(format!("The clan's tag is now [{tag}]."))
}
