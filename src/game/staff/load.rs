//! The commands that make and remove mobiles and items: `load`, `purge` and `zreset`.

use std::sync::Arc;

use nom::Parser;
use nom::branch::alt;
use nom::sequence::preceded;

use crate::area::{Label, MobileProto, ObjectFlag, ObjectProto, ZoneId};
use crate::command::{self, Parse, Pick, keyword, text, vnum};
use crate::game::building;
use crate::game::core::{Game, Happening, Outcome, Scene, Thing, reach};
use crate::game::engine::life;
use crate::game::engine::magic::minions;
use crate::game::engine::things::disposal::{self, Fate};
use crate::game::engine::things::{describe, limits, rolled, spill};
use crate::rules::{Rank, Vnum, named};
use crate::text::words;
use crate::world::{CharId, ItemId, Place};

named! {
    /// The kind of prototype that a vnum belongs to.
    pub enum ProtoKind as "kind of thing" { Object, Mobile, Room }
}

/// What one `purge` removes.
struct PurgeTargets {
    mobiles: Vec<CharId>,
    items: Vec<ItemId>,
}

/// What `load` is to make.
pub enum Wanted<'a> {
    Proto(ProtoKind, Vnum),
    /// One roll of the loot table of that name.
    Loot(&'a str),
}

pub fn grammar(input: &str) -> Parse<'_, Wanted<'_>> {
    let proto = (command::named, vnum).map(|(kind, vnum)| Wanted::Proto(kind, vnum));
    alt((preceded(keyword("loot"), text).map(Wanted::Loot), proto)).parse(input)
}

pub fn load(game: &mut Game, me: CharId, wanted: Wanted) -> Outcome {
    match wanted {
        Wanted::Proto(kind, vnum) => load_proto(game, me, kind, vnum),
        Wanted::Loot(table) => load_loot(game, me, table),
    }
}

/// The roll is that of a drop of the loader's level, on the floor where they stand.
fn load_loot(game: &mut Game, me: CharId, typed: &str) -> Outcome {
    let names: Vec<&str> = game.world.atlas.loot.iter().map(|table| table.name.as_str()).collect();
    if names.is_empty() {
        refuse!("This world has no loot tables.");
    }
    let table = Label::from(command::choose("loot table", typed, &names)?.to_owned());
    let room = game.world[me].room();
    limits::room_on_floor(&game.world, room)?;
    let level = game.world[me].level;
    let floor = game.world[room].proto.floor;
    let Some(item) = rolled::create(game, &table, level, floor, Place::Floor(room)) else {
        refuse!("'{table}' has nothing of your level, {level}, or less.");
    };
    let created = describe::with_numbers(&game.world, item);
    Scene::of(me).text(&created).show(game, "You create $t.", "$n creates $t.");
    spill::into_hands(game, vec![item], me);
    Ok(())
}

fn load_proto(game: &mut Game, me: CharId, kind: ProtoKind, vnum: Vnum) -> Outcome {
    let missing = || format!("There is no {kind} {vnum}.");
    let created = match kind {
        ProtoKind::Room => refuse!("'goto {vnum}' takes you to a room."),
        ProtoKind::Mobile => {
            let proto = game.world.atlas.mobiles.get(&vnum).ok_or_else(missing)?.clone();
            load_mobile(game, me, &proto)
        }
        ProtoKind::Object => {
            let proto = game.world.atlas.objects.get(&vnum).ok_or_else(missing)?.clone();
            load_object(game, me, &proto)?
        }
    };
    Scene::of(me).text(&created).show(game, "You create $t.", "$n creates $t.");
    Ok(())
}

/// Makes a mobile in the loader's room, and returns the words for it.
fn load_mobile(game: &mut Game, me: CharId, proto: &Arc<MobileProto>) -> String {
    let room = game.world[me].room();
    let mobile = game.world.create_mobile(proto, room, None, &mut game.random);
    game.announce(Happening::Loaded(Thing::Person(mobile)));
    proto.name.clone()
}

/// Makes an object, hands it to the loader if they can carry it, and returns the words for it.
fn load_object(game: &mut Game, me: CharId, proto: &Arc<ObjectProto>) -> Outcome<String> {
    let room = game.world[me].room();
    limits::room_on_floor(&game.world, room)?;
    let item = game.world.create_object(proto, Place::Floor(room));
    game.announce(Happening::Loaded(Thing::Item(item)));
    let stays_on_ground = proto.has(ObjectFlag::Fixed)
        || game.world[item].is_money()
        || limits::room_for(&game.world, me, me, &[item], &[]).is_err();
    if stays_on_ground {
        return Ok(format!("{}, on the ground", proto.name));
    }
    game.world.move_item(item, Place::Carried(me));
    Ok(proto.name.clone())
}

/// A moderator is in charge of every zone, and a builder only of those that they may build in.
fn must_be_in_charge(game: &Game, me: CharId, zone: ZoneId) -> Outcome {
    if game.world[me].rank() >= Rank::Moderator {
        return Ok(());
    }
    building::may_build(game, me, &game.world.atlas.zones[zone.0])
}

/// Removes one thing, or clears the room. What a player has owned goes only by name, and a player's corpse never does.
pub fn purge(game: &mut Game, me: CharId, pick: Option<Pick>) -> Outcome {
    must_be_in_charge(game, me, game.world.room_of(me).proto.zone)?;
    let PurgeTargets { mobiles, items } = match pick {
        Some(pick) => named_target(game, me, &pick)?,
        None => targets_in_room(game, me),
    };
    let mobile_names = mobiles.iter().map(|&mobile| game.world[mobile].name().into());
    let item_names = items.iter().map(|&item| game.world[item].name());
    let gone = words::list(words::tally(mobile_names.chain(item_names)));
    if gone.is_empty() {
        refuse!("There is nothing here to purge. What a player has owned goes only if you name it.");
    }
    for mobile in mobiles {
        life::mobiles::dismiss(game, mobile);
    }
    for item in items {
        disposal::destroy(game, item, Fate::Purged);
    }
    Scene::of(me).text(&gone).show(game, "You purge $t.", "$n makes $t vanish.");
    Ok(())
}

fn named_target(game: &Game, me: CharId, pick: &Pick) -> Outcome<PurgeTargets> {
    if let Some(person) = game.find_person_before_item(me, pick) {
        if game.world[person].is_player() {
            refuse!("A player cannot be purged.");
        }
        reach::must_outrank(game, me, person)?;
        return Ok(PurgeTargets { mobiles: vec![person], items: Vec::new() });
    }
    let item = game.find_item(me, pick)?;
    if game.world[item].corpse_owner().is_some() {
        refuse!("A player's corpse cannot be purged.");
    }
    limits::must_be_own(game, item)?;
    Ok(PurgeTargets { mobiles: Vec::new(), items: vec![item] })
}

fn targets_in_room(game: &Game, me: CharId) -> PurgeTargets {
    let world = &game.world;
    let room = world.room_of(me);
    let is_free_mobile =
        |&id: &CharId| !world[minions::master_or_self(world, id)].is_player() && game.puppeteer_of(id).is_none();
    let mobiles = room.people().iter().copied().filter(is_free_mobile).collect();
    let items = room.items().iter().copied().filter(|&item| !world.holds_players(item)).collect();
    PurgeTargets { mobiles, items }
}

pub fn zreset(game: &mut Game, me: CharId, typed: Option<&str>) -> Outcome {
    let zones: Vec<ZoneId> = match typed {
        Some("all" | "*") => (0..game.world.atlas.zones.len()).map(ZoneId).collect(),
        None | Some(".") => vec![building::lists::zone(game, me, None)?],
        Some(name) => vec![building::lists::zone(game, me, Some(name))?],
    };
    for &zone in &zones {
        must_be_in_charge(game, me, zone)?;
    }
    for &zone in &zones {
        life::resets::reset(game, zone, false);
    }
    let what = match zones[..] {
        [only] => game.world.atlas.zones[only.0].name.clone(),
        _ => words::count(zones.len(), "area"),
    };
    game.reply(me, format!("You reset {what}."))
}
