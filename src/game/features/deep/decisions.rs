//! The votes of an expedition: who sets out, and at each landing whether to go on or up.

use std::sync::Arc;

use super::haul::Kept;
use super::{ExpeditionId, dungeon_below, news, progress, screens, tell_members};
use crate::area::Dungeon;
use crate::game::core::votes::{self, Choice, Proposal, Put, Rule, Vote, YES_OR_NO};
use crate::game::core::{Game, Outcome, gates};
use crate::game::engine::exchange::payouts;
use crate::rules::{Direction, Gold, PlayerName, Span};
use crate::text::words;
use crate::world::{CharId, RoomId};

const MOST_MEMBERS: usize = 8;
/// A proposal that has failed cannot be put again for this long, so that nobody can wear the others down.
const REPEAT_AFTER: Span = Span::seconds(20);

/// A descent that is being voted on.
pub(super) struct Start {
    proposer: CharId,
    entrance: RoomId,
    floor: u32,
}

/// What each player pays to start on that floor.
pub(super) fn fare(dungeon: &Dungeon, floor: u32) -> Gold {
    Gold(u64::from(dungeon.fare) * u64::from(floor.saturating_sub(dungeon.first_floor)))
}

/// The deepest floor that one may start on, who has cleared that one: the first, or one just below a guardian's.
pub(super) fn deepest_start(dungeon: &Dungeon, cleared: u32) -> u32 {
    (cleared - cleared % dungeon.guardian_every).saturating_add(1).max(dungeon.first_floor)
}

/// Refuses unless the player could set out now. The reason is worded for them.
fn must_be_fit(game: &Game, who: CharId, dungeon: &Dungeon, start: &Start) -> Outcome {
    let character = &game.world[who];
    if character.room() != start.entrance || character.fighting.is_some() || game.expedition_of(who).is_some() {
        refuse!("You are not at the way down, or not free to take it.");
    }
    gates::must_not_be_frozen(game, who)?;
    if character.level < dungeon.from_level as i32 {
        refuse!("You must be level {} to go down into {}.", dungeon.from_level, dungeon.name);
    }
    let deepest = deepest_start(dungeon, game.deepest(who, dungeon));
    if start.floor > deepest || start.floor != deepest_start(dungeon, start.floor.saturating_sub(1)) {
        refuse!("{}", screens::where_one_may_start(game, who, dungeon));
    }
    let fare = fare(dungeon, start.floor);
    if character.gold() < fare {
        refuse!(
            "The fare to floor {} is {}, and you have only {}.",
            start.floor,
            game.world.coins(fare),
            character.gold()
        );
    }
    payouts::must_have_room(game, &game.player(who)?.name)
}

/// Asks those of the player's group or party who are here whether they will come.
pub(super) fn propose_start(game: &mut Game, me: CharId, dungeon: &Arc<Dungeon>, floor: Option<u64>) -> Outcome {
    let proposer = game.name_of(me)?;
    let floor = floor.map_or(dungeon.first_floor, |floor| u32::try_from(floor).unwrap_or(u32::MAX));
    let start = Start { proposer: me, entrance: game.world[me].room(), floor };
    must_be_fit(game, me, dungeon, &start)?;

    let world = &game.world;
    let is_here =
        |&id: &CharId| world[id].room() == start.entrance && game.link_of(id).is_some() && !world[id].is_wizinvis();
    let mut asked = vec![me];
    asked.extend(game.companions(me).into_iter().filter(|&id| id != me).filter(is_here));
    if game.expeditions().setting_out.values().any(|other| asked.contains(&other.proposer)) {
        refuse!("That is being voted on already. Type 'votes' to see.");
    }
    if asked.len() > MOST_MEMBERS {
        refuse!("At most {MOST_MEMBERS} go down together. Only those of your group or party who are here are asked.");
    }
    if asked.len() > 1 {
        gates::must_be_visible(game, me)?;
    }

    let fare = fare(dungeon, floor);
    let for_fare =
        if fare > Gold::NONE { format!(", for a fare of {} each", game.world.coins(fare)) } else { String::new() };
    let proposal = Proposal {
        heading: words::capitalised(&dungeon.name),
        question: format!("{proposer} is going down to floor {floor}{for_fare}. Will you come?"),
        answers: YES_OR_NO,
        rule: Rule::EachTheirOwn,
        proposer,
        voters: asked.into_iter().filter_map(|id| game.name_of(id).ok()).collect(),
    };
    match votes::put(game, proposal) {
        Put::Decided(vote) => set_out(game, &start, &vote),
        Put::Open(number) => {
            game.expeditions_mut().setting_out.insert(number, start);
        }
    }
    Ok(())
}

/// Sends down those who have said yes, and still can.
fn set_out(game: &mut Game, start: &Start, vote: &Vote) {
    let Some(dungeon) = dungeon_below(&game.world, start.entrance).cloned() else { return };
    let mut willing: Vec<CharId> = vote.those_who_chose(Choice::Yes).filter_map(|name| game.online(name)).collect();
    willing.sort_by_key(|&who| who != start.proposer);
    let mut members = Vec::new();
    let mut unfit = Vec::new();
    for who in willing {
        let fitness = must_be_fit(game, who, &dungeon, start);
        if fitness.is_ok() {
            members.push(who)
        } else {
            unfit.push(game.world[who].name().to_owned())
        }
        game.report(who, fitness);
    }
    // The others said yes to going with them, so they are not sent down short-handed.
    if !unfit.is_empty() {
        let text = format!("{} cannot come, so nobody goes down. 'descend' asks again.", words::list(unfit));
        return game.tell_each(members, news(text));
    }
    if !members.is_empty() {
        progress::begin(game, dungeon, start.entrance, members, start.floor);
    }
}

/// Proposes to go on or to go up, from a floor that is cleared.
pub(super) fn propose_way(game: &mut Game, me: CharId, way: Direction) -> Outcome {
    let Some(id) = game.expedition_of(me) else { refuse!("That way is only for the party whose floor this is.") };
    let expedition = game.expedition(id);
    if !expedition.floor.is_cleared {
        let left = screens::creatures_left(game, id);
        refuse!("The way is shut until this floor is cleared: {left}. 'deep leave' gives up, with half of your part.");
    }
    if expedition.vote.is_some() {
        refuse!("There is a vote on that already. Type 'votes' to see.");
    }
    if let Some((_, until)) = expedition.turned_down.filter(|&(who, until)| who == me && until > game.world.now) {
        refuse!("That has just been turned down. You can ask again in {}.", until.since(game.world.now));
    }
    let proposer = game.name_of(me)?;
    let what = match way {
        Direction::Down => format!("go on to floor {}", expedition.floor.number.saturating_add(1)),
        _ => "go up with the haul".into(),
    };
    let is_present = |name: &PlayerName| game.online(name).is_some();
    let proposal = Proposal {
        heading: words::capitalised(&expedition.dungeon.name),
        question: format!("{proposer} proposes to {what}."),
        answers: YES_OR_NO,
        rule: Rule::MoreForThanAgainst,
        proposer,
        voters: expedition.names(&game.world).into_iter().filter(is_present).collect(),
    };
    game.expedition_mut(id).turned_down = Some((me, game.world.now));
    match votes::put(game, proposal) {
        Put::Decided(vote) => take_way(game, id, way, &vote),
        Put::Open(number) => game.expedition_mut(id).vote = Some((number, way)),
    }
    Ok(())
}

fn take_way(game: &mut Game, id: ExpeditionId, way: Direction, vote: &Vote) {
    if vote.voters().len() > 1 {
        let what = if way == Direction::Down { "go on" } else { "go up" };
        let verdict = if vote.passes() { "passes" } else { "fails" };
        let text = format!("The vote to {what} {verdict}, {} to {}.", vote.count(Choice::Yes), vote.count(Choice::No));
        tell_members(game, id, news(text));
    }
    if !vote.passes() {
        let until = game.world.now + REPEAT_AFTER;
        if let Some((_, time)) = &mut game.expedition_mut(id).turned_down {
            *time = until;
        }
        return tell_members(game, id, news("Anyone may 'deep leave' now, with all of their part."));
    }
    match way {
        Direction::Down => progress::go_down(game, id),
        _ => progress::go_up(game, id, Kept::All),
    }
}

pub(super) fn vote_closed(game: &mut Game, number: u64, vote: &Vote) {
    if let Some(start) = game.expeditions_mut().setting_out.remove(&number) {
        return set_out(game, &start, vote);
    }
    let voter = vote.voters().find_map(|name| game.world.player_named(name));
    let Some(id) = voter.and_then(|voter| game.expedition_of(voter)) else { return };
    if let Some((_, way)) = game.expedition_mut(id).vote.take_if(|(own, _)| *own == number) {
        take_way(game, id, way, vote);
    }
}

/// Those who were asked are no longer those whom it is about.
pub(super) fn call_off(game: &mut Game, id: ExpeditionId) {
    if let Some((number, _)) = game.expedition_mut(id).vote.take() {
        votes::call_off(game, number);
        tell_members(game, id, news(format!("Vote {number} lapses.")));
    }
}
