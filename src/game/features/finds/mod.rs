//! `search` and `dig`. The limits are each player's own, so nobody can strip a shore before others come.

pub mod collections;
mod saved;

use std::collections::BTreeMap;
use std::sync::Arc;

use rand::seq::IndexedRandom;
use serde::{Deserialize, Serialize};

use crate::area::{Cycle, Find, Finds, MobileFlag, MobileProto, Seeking};
use crate::game::core::feature::PlayerDataKind;
use crate::game::core::pointing::{Likelihood, Offers, Subject, person_handle};
use crate::game::core::questions::{Answers, Lead, Urgency};
use crate::game::core::{CharacterTimer, Feature, Game, Happening, Outcome, Scene, Timer, sight};
use crate::game::engine::exchange::payouts;
use crate::game::engine::{combat, life};
use crate::rules::{Clock, Direction, Gold, Named, Span, Vnum};
use crate::text::page::Action;
use crate::text::{Style, words};
use crate::world::{CharId, Place, Purse, World};

const MOVES_A_TRY: i32 = 3;
/// A creature that has been turned up goes again after this long, so that they do not pile up.
const CREATURE_STAYS: Span = Span::minutes(5);

pub const FEATURE: Feature = Feature {
    name: "finds",
    player_data: &[PlayerDataKind::of::<Efforts>(), PlayerDataKind::of::<collections::Catalogue>()],
    hears: Some(hear),
    answers: Answers {
        takes_gift: Some(collections::hand_in),
        marks: Some(collections::mark),
        lead: Some(lead),
        offer_actions: Some(offer),
        ..Answers::NONE
    },
    ..Feature::NONE
};

/// What a player has made of each table of finds that they have ever tried, by its name.
#[derive(Debug, Default)]
struct Efforts(BTreeMap<String, Effort>);

/// A player's tries at one table since it was last renewed. It is saved, so it never changes.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
struct Effort {
    /// The round of the table's cycle, or the game day, in which they were made.
    round: u64,
    found: u32,
    tries: BTreeMap<Vnum, u32>,
}

fn hear(game: &mut Game, happening: Happening) {
    match happening {
        Happening::TalkedTo { who, mobile } => collections::hand_in_all(game, who, mobile),
        Happening::Entered(who) => collections::announce_score(game, who),
        _ => {}
    }
}

/// The tables of the character's room. A dungeon's copy has those of its pattern.
fn tables_here(world: &World, me: CharId) -> impl Iterator<Item = &Arc<Finds>> {
    let room = written_room(world, me);
    world.atlas.finds.iter().filter(move |table| table.rooms.contains(&room))
}

fn written_room(world: &World, me: CharId) -> Vnum {
    let room = world.room_of(me);
    room.copy().map_or(room.proto.vnum, |copy| copy.pattern)
}

pub fn lie_here(world: &World, me: CharId) -> bool {
    tables_here(world, me).next().is_some()
}

fn offer(game: &Game, me: CharId, subject: Subject, offers: &mut Offers) {
    match subject {
        Subject::Room if game.world[me].fighting.is_none() => {
            for &way in Seeking::ALL {
                let action = Action::new(words::capitalised(way.name()), way.name());
                if tables_here(&game.world, me).any(|table| table.by == way) {
                    offers.add(Likelihood::Likely, || action);
                } else if way == Seeking::Search {
                    // Searching also finds hidden doors, so it is offered even where there is nothing to gather.
                    offers.add(Likelihood::Rare, || action);
                }
            }
        }
        Subject::Person(id) if collections::mark(game, me, id).is_some() => {
            offers.add(Likelihood::Likely, || Action::new("Talk", format!("talk {}", person_handle(id))));
            offers.add(Likelihood::Usual, || Action::new("Collections", "collections"));
        }
        _ => {}
    }
}

fn cycle_of<'a>(world: &'a World, table: &Finds) -> Option<&'a Arc<Cycle>> {
    world.atlas.cycles.iter().find(|cycle| Some(&cycle.name) == table.renews.as_ref())
}

/// The player's effort in the table's present round.
fn effort(game: &Game, me: CharId, table: &Finds) -> Outcome<Effort> {
    let now = game.world.now;
    let round = cycle_of(&game.world, table).map_or(Clock::at(now).days, |cycle| cycle.at(now).round);
    let Efforts(efforts) = game.data(me)?;
    let present = efforts.get(table.name.as_str()).filter(|effort| effort.round == round);
    Ok(present.cloned().unwrap_or(Effort { round, ..Effort::default() }))
}

/// The commands `search` and `dig`. Words after them, as in "search mud", are passed over.
pub fn seek(game: &mut Game, me: CharId, how: Seeking, _: Option<&str>) -> Outcome {
    game.player(me)?;
    if !sight::sees_in(&game.world, me, game.world[me].room()) {
        refuse!("It is too dark to find anything.");
    }
    let has_found_a_door = how == Seeking::Search && tell_of_hidden_doors(game, me);
    let table = tables_here(&game.world, me).find(|table| table.by == how).cloned();
    match table {
        Some(table) => try_table(game, me, &table),
        None if has_found_a_door => Ok(()),
        None => match tables_here(&game.world, me).next() {
            Some(other) => refuse!("That turns up nothing here, but you could '{}'.", other.by),
            None if how == Seeking::Dig => refuse!("There is nothing to dig for here."),
            None => refuse!("You find nothing hidden here."),
        },
    }
}

fn tell_of_hidden_doors(game: &mut Game, me: CharId) -> bool {
    let room = game.world.room_of(me);
    let hidden = Direction::ALL.iter().filter(|&&way| room.conceals(way));
    let doors = hidden.filter_map(|&way| Some(format!("a hidden {} {}", room.door(way)?.name(), way.whereabouts())));
    let doors = words::list(doors);
    if !doors.is_empty() {
        game.tell(me, Style::Good.on(format!("You find {doors}.")));
    }
    !doors.is_empty()
}

fn try_table(game: &mut Game, me: CharId, table: &Finds) -> Outcome {
    let mut effort = effort(game, me, table)?;
    must_be_able(game, me, table, &effort)?;
    game.world[me].vitals.moves -= MOVES_A_TRY;
    life::body::start_regenerating(game, me);
    game.delay(me, Span::ROUND);
    let to_room = if table.by == Seeking::Dig { "$n digs about." } else { "$n searches about." };
    Scene::of(me).tell_watchers(game, to_room);

    let is_lucky = game.chance(table.chance);
    let drawn = table.things.choose_weighted(&mut game.random, |find| find.weight).ok();
    let find = if is_lucky { drawn } else { None };
    let tries = effort.tries.entry(written_room(&game.world, me)).or_default();
    *tries += 1;
    let is_last_try = *tries == table.tries_a_room;
    if find.is_some() {
        effort.found += 1;
    }
    let is_last_find = effort.found == table.most;
    game.data_mut::<Efforts>(me)?.0.insert(table.name.to_string(), effort);

    match find {
        Some(find) => turn_up(game, me, find)?,
        None => {
            let line = table.nothing.choose(&mut game.random).map_or("You find nothing.", String::as_str);
            game.tell(me, words::single_spaced(line));
        }
    }
    if is_last_find {
        game.tell(me, Style::Faint.on(all_found(&game.world, table)));
    } else if is_last_try {
        game.tell(me, Style::Faint.on(format!("There is no more to {} for in this spot.", table.by)));
    }
    Ok(())
}

fn all_found(world: &World, table: &Finds) -> String {
    let next = cycle_of(world, table).map_or("day", |cycle| cycle.name.as_str());
    format!("You have had all that you can {} for in this stretch, until the next {next}.", table.by)
}

fn must_be_able(game: &Game, me: CharId, table: &Finds, effort: &Effort) -> Outcome {
    let world = &game.world;
    if !world.atlas.is_during(&table.during, world.now) {
        let phases = words::alternatives(&table.during);
        refuse!("Nothing can be found here but at {phases}. 'cycles' tells when that is.");
    }
    let has = |tool: Vnum| world[me].belongings().any(|item| world[item].vnum() == Some(tool));
    if let Some(tool) = table.tool.filter(|&tool| !has(tool)).and_then(|tool| world.atlas.objects.get(&tool)) {
        refuse!("You need {} to {} here.", tool.name, table.by);
    }
    if effort.found >= table.most {
        refuse!("{}", all_found(world, table));
    }
    if effort.tries.get(&written_room(world, me)).is_some_and(|&tries| tries >= table.tries_a_room) {
        refuse!("You have been over this spot already. Move on.");
    }
    if world[me].vitals.moves < MOVES_A_TRY {
        refuse!("You are too tired. Rest a while.");
    }
    payouts::must_have_room(game, &game.player(me)?.name)
}

/// A find is the finder's own, whatever party they are in, since each has limits and collections of their own.
fn turn_up(game: &mut Game, me: CharId, find: &Find) -> Outcome {
    let name = game.name_of(me)?;
    let room = game.world[me].room();
    if let Some(proto) = find.object.and_then(|vnum| game.world.atlas.objects.get(&vnum)).cloned() {
        let item = game.world.create_object(&proto, Place::Floor(room));
        Scene::of(me).item(item).style(Style::Good).show(game, "You turn up $p!", "$n turns up $p.");
        if let Some(remark) = collections::remark_on(game, me, proto.vnum) {
            game.tell(me, Style::Notice.on(remark));
        }
        payouts::pay(game, &name, Purse::Outside, Gold::NONE, &[item]);
        game.announce(Happening::Issued(item));
    }
    if let Some(dice) = find.gold {
        let gold = Gold(dice.roll(&mut game.random).max(1) as u64);
        game.tell(me, Style::Good.on(format!("You turn up {}!", game.world.coins(gold))));
        payouts::pay(game, &name, Purse::Outside, gold, &[]);
    }
    if let Some(written) = find.mobile.and_then(|vnum| game.world.atlas.mobiles.get(&vnum)) {
        let proto = MobileProto { flags: written.flags | MobileFlag::Sentinel, ..MobileProto::clone(written) };
        let creature = game.world.create_mobile(&Arc::new(proto), room, None, &mut game.random);
        game.after(CREATURE_STAYS, Timer::Character(creature, CharacterTimer::Vanish));
        Scene::of(me).target(creature).style(Style::Bad).show(game, "You turn up $N!", "$n turns up $N!");
        if combat::is_fair_fight(game, creature, me) {
            combat::engage(game, creature, me);
        }
    }
    Ok(())
}

/// Points to whoever wants a piece that the player has, or else to a first search.
fn lead(game: &Game, me: CharId) -> Option<Lead> {
    collections::lead(game, me).or_else(|| first_search(game, me))
}

fn first_search(game: &Game, me: CharId) -> Option<Lead> {
    let world = &game.world;
    let Efforts(efforts) = game.data(me).ok()?;
    if !efforts.is_empty() {
        return None;
    }
    let open = world.atlas.finds.iter().filter(|table| world.atlas.is_during(&table.during, world.now));
    let table = open.filter(|table| table.tool.is_none()).max_by_key(|table| table.rooms.len())?;
    let advice = format!("There are things to find, for those who '{}'. 'help search' explains.", table.by);
    let rooms = table.rooms.iter().filter_map(|&room| world.room_id(room)).collect();
    Some(Lead { advice, rooms, urgency: Urgency::Aside })
}
