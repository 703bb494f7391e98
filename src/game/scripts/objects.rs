//! The commands that load, purge, transform and move things. Items go through the world's usual functions.

use super::fields::slot_called;
use super::references::{is_called, parse_vnum, reference};
use super::run::{Flow, Halt, Run};
use super::{schedule, triggers};
use crate::area::{ObjectFlag, ObjectProto, ObjectType};
use crate::game::core::{Game, Happening, Loss, Thing};
use crate::game::engine::life;
use crate::game::engine::things::limits;
use crate::rules::Vnum;
use crate::script::first_word;
use crate::world::{CharId, ItemId, Place, RoomId, World};

const MAX_LOADS_PER_RUN: u32 = 100;
const MAX_COPIES: usize = 2000;
const MAX_MOBILES_IN_ROOM: usize = 200;
const MAX_CARRIED: usize = 1000;
/// Nothing is loaded into a container that is this deep among containers, counting itself.
const MAX_NESTING: usize = 4;

/// What follows the kind in `%load% KIND VNUM [TARGET] [SLOT]`. A word that is not given is empty.
struct LoadArguments<'a> {
    vnum: &'a str,
    target: &'a str,
    slot: &'a str,
}

/// A party's pool, a player's corpse and whatever is in no room are beyond a script's reach.
fn is_protected(world: &World, item: ItemId) -> bool {
    world[item].pool().is_some()
        || world[world.outermost(item)].corpse_owner().is_some()
        || world.room_of_item(item).is_none()
}

/// Destroys an item, unless it is protected or already gone. What a player has put in it is tipped out.
fn destroy(game: &mut Game, item: ItemId) {
    if game.world.item(item).is_none() || is_protected(&game.world, item) {
        return;
    }
    let Some(room) = game.world.room_of_item(item) else { return };
    let bearer = game.world.bearer(item);
    let outside = bearer.map_or(Place::Floor(room), Place::Carried);
    let mut claimed = game.world[item].contents().to_vec();
    claimed.retain(|&inner| game.world[inner].is_claimed());
    for inner in claimed {
        game.world.move_item(inner, outside);
    }
    game.world.destroy_item(item);
    announce_loss(game, bearer, Loss::Taken);
}

fn announce_loss(game: &mut Game, bearer: Option<CharId>, how: Loss) {
    if let Some(who) = bearer {
        game.announce(Happening::BelongingsChanged { who, how });
    }
}

/// Where an object goes that is loaded onto a target, if the target can take it.
fn place_on(world: &World, target: Thing, proto: &ObjectProto, slot: &str) -> Option<Place> {
    match target {
        Thing::Person(id) => {
            if world[id].carried().len() >= MAX_CARRIED || proto.kind == ObjectType::Money {
                return None;
            }
            let slot = slot_called(slot).filter(|&slot| proto.slots().any(|fitting| fitting == slot));
            Some(slot.map_or(Place::Carried(id), |slot| Place::Worn(id, slot)))
        }
        Thing::Item(container) => {
            let can_take = !is_protected(world, container)
                && world.outwards(container).count() < MAX_NESTING
                && limits::room_inside(world, container, None).is_ok();
            can_take.then_some(Place::Inside(container))
        }
        Thing::Room(_) => None,
    }
}

fn has_space_for_mobile(world: &World, vnum: Vnum, room: RoomId) -> bool {
    let mobiles_in_room = world[room].people().iter().filter(|&&id| !world[id].is_player()).count();
    world.copies_of_mobile(vnum).len() < MAX_COPIES && mobiles_in_room < MAX_MOBILES_IN_ROOM
}

/// The copies that players have claimed do not count towards the limit.
fn has_space_for_object(world: &World, vnum: Vnum, place: Place) -> bool {
    if let Place::Floor(room) = place
        && limits::room_on_floor(world, room).is_err()
    {
        return false;
    }
    let mut unclaimed = world.copies_of_object(vnum).filter(|&copy| !world[copy].is_claimed());
    unclaimed.nth(MAX_COPIES).is_none()
}

impl Run {
    pub fn load(&mut self, game: &mut Game, arguments: &str) -> Flow {
        let (kind, rest) = first_word(arguments);
        let (vnum, rest) = first_word(rest);
        let (target, rest) = first_word(rest);
        let (slot, _) = first_word(rest);
        let arguments = LoadArguments { vnum, target, slot };

        let here = self.here(game)?;
        self.loads += 1;
        let thing = if kind.starts_with(['m', 'M']) {
            Thing::Person(self.load_mobile(game, &arguments, here)?)
        } else {
            Thing::Item(self.load_object(game, &arguments, here)?)
        };
        schedule::loaded(game, thing);
        self.set_local("lastloaded", reference(thing))
    }

    fn load_mobile(&self, game: &mut Game, arguments: &LoadArguments, here: RoomId) -> Flow<CharId> {
        let vnum = parse_vnum(arguments.vnum);
        let Some(proto) = game.world.atlas.mobiles.get(&vnum).cloned() else {
            return Err(Halt::Fault(format!("there is no mobile {}", arguments.vnum)));
        };
        let room = if arguments.target.is_empty() { here } else { self.find_room(game, arguments.target)? };
        if self.loads > MAX_LOADS_PER_RUN || !has_space_for_mobile(&game.world, vnum, room) {
            return Err(load_limit());
        }
        Ok(game.world.create_mobile(&proto, room, None, &mut game.random))
    }

    fn load_object(&self, game: &mut Game, arguments: &LoadArguments, here: RoomId) -> Flow<ItemId> {
        let vnum = parse_vnum(arguments.vnum);
        let Some(proto) = game.world.atlas.objects.get(&vnum).cloned() else {
            return Err(Halt::Fault(format!("there is no object {}", arguments.vnum)));
        };
        let place = self.place_to_load(game, &proto, arguments, here);
        if self.loads > MAX_LOADS_PER_RUN || !has_space_for_object(&game.world, vnum, place) {
            return Err(load_limit());
        }
        Ok(game.world.create_object(&proto, place))
    }

    /// With no target, a mobile loads an object into its own hands. What a target cannot take falls beside it.
    fn place_to_load(&self, game: &Game, proto: &ObjectProto, arguments: &LoadArguments, here: RoomId) -> Place {
        let is_for_owner =
            arguments.target.is_empty() && self.owner.person().is_some() && !proto.has(ObjectFlag::Fixed);
        let target = if is_for_owner { Ok(self.owner) } else { self.find(game, arguments.target) };
        let Ok(target) = target else { return Place::Floor(here) };
        match place_on(&game.world, target, proto, arguments.slot) {
            Some(place) => place,
            None => Place::Floor(target.room(&game.world).unwrap_or(here)),
        }
    }

    /// Purges one mobile or item, or with no target those in the room.
    pub fn purge(&self, game: &mut Game, target: &str) -> Flow {
        let things = if target.is_empty() { self.purgeable_here(game)? } else { vec![self.find(game, target)?] };
        for thing in things {
            match thing {
                Thing::Item(item) => destroy(game, item),
                Thing::Person(id) if !game.world[id].is_player() => life::mobiles::dismiss(game, id),
                _ => {}
            }
        }
        Ok(())
    }

    /// Everyone and everything in the room, but for the owner and what players have left there.
    fn purgeable_here(&self, game: &Game) -> Flow<Vec<Thing>> {
        let world = &game.world;
        let room = &world[self.here(game)?];
        let people = room.people().iter().map(|&id| Thing::Person(id));
        let items = room.items().iter().filter(|&&item| !world[item].is_claimed()).map(|&item| Thing::Item(item));
        Ok(people.chain(items).filter(|&thing| thing != self.owner).collect())
    }

    /// Destroys one of a mobile's belongings, or several with `all.NAME` or `all`.
    pub fn junk(&self, game: &mut Game, word: &str) -> Flow {
        let me = self.mobile()?;
        let world = &game.world;
        let is_named = |item: ItemId, name: &str| is_called(world, item, name) || reference(Thing::Item(item)) == name;
        let belongings = world[me].belongings();
        let items: Vec<ItemId> = if word == "all" || word.starts_with("all.") {
            let name = word["all".len()..].trim_start_matches('.');
            belongings.filter(|&item| name.is_empty() || is_named(item, name)).collect()
        } else {
            belongings.filter(|&item| is_named(item, word)).take(1).collect()
        };
        for item in items {
            destroy(game, item);
        }
        Ok(())
    }

    /// Gives the owner another prototype. It keeps its triggers.
    pub fn transform(&self, game: &mut Game, word: &str) -> Flow {
        let vnum = parse_vnum(word.trim_start_matches('-'));
        let missing = || Halt::Fault(format!("there is nothing numbered {word} to become"));
        let own_triggers: Vec<Vnum> = triggers::vnums_of(game, self.owner).collect();
        match self.owner {
            Thing::Person(id) => {
                let proto = game.world.atlas.mobiles.get(&vnum).ok_or_else(missing)?.clone();
                game.world.transform_mobile(id, &proto);
            }
            Thing::Item(id) if !is_protected(&game.world, id) => {
                let proto = game.world.atlas.objects.get(&vnum).ok_or_else(missing)?.clone();
                game.world.transform_item(id, &proto);
                announce_loss(game, game.world.bearer(id), Loss::Transformed);
            }
            _ => return Err(Halt::Absent),
        }
        triggers::replace(game, self.owner, own_triggers);
        Ok(())
    }

    /// `%move% ROOM` moves the owner, `%move% all ROOM` all that lies here, and `%move% ITEM ROOM` one item.
    pub fn move_items(&self, game: &mut Game, arguments: &str) -> Flow {
        let (first, rest) = first_word(arguments);
        let items = if rest.is_empty() {
            Vec::from_iter(self.owner.item())
        } else if first == "all" {
            game.world[self.here(game)?].items().to_vec()
        } else {
            Vec::from_iter(self.find(game, first)?.item())
        };
        let destination = if rest.is_empty() { first } else { rest };
        let room = self.find_room(game, destination)?;
        for item in items {
            if !is_protected(&game.world, item) && limits::room_on_floor(&game.world, room).is_ok() {
                announce_loss(game, game.world.bearer(item), Loss::Taken);
                game.world.move_item(item, Place::Floor(room));
            }
        }
        Ok(())
    }
}

fn load_limit() -> Halt {
    Halt::Limit(format!("it has loaded {MAX_LOADS_PER_RUN} things, or there is no room for more"))
}
