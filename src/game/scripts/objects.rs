//! The commands that load, purge, transform and move things. Items go through the world's usual functions.

use super::fields::slot_called;
use super::references::{best_called, parse_vnum, reference};
use super::restraint::{Reward, over_limit};
use super::run::{Flow, Halt, Run};
use super::{schedule, triggers, variables};
use crate::area::{Function, ObjectFlag, ObjectProto, ObjectType};
use crate::game::core::{Game, Happening, Loss, Thing};
use crate::game::engine::life;
use crate::game::engine::magic::minions;
use crate::game::engine::things::disposal::{self, Fate};
use crate::game::engine::things::{limits, wear};
use crate::rules::Vnum;
use crate::script::first_word;
use crate::world::{CharId, ItemId, Place, RoomId, World};

const MAX_LOADS_PER_RUN: u32 = 100;
const MAX_COPIES: usize = 2000;
const MAX_MOBILES_IN_ROOM: usize = 200;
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
    let bearer = game.world.bearer(item);
    disposal::destroy(game, item, Fate::Scripted);
    announce_loss(game, bearer, Loss::Taken);
}

fn purge_one(game: &mut Game, thing: Thing) {
    match thing {
        Thing::Item(item) => destroy(game, item),
        Thing::Person(id) if !game.world[id].is_player() => life::mobiles::dismiss(game, id),
        _ => {}
    }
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
            // Scripts stock mobiles with more than a player could hold loose.
            let most_loose = if world[id].is_player() { limits::MAX_CARRIED } else { limits::MAX_ITEMS };
            let is_full = world[id].carried().len() >= most_loose || world.burden(id).count >= limits::MAX_ITEMS;
            if is_full || proto.kind == ObjectType::Money {
                return None;
            }
            let slot = match slot {
                "worn" => wear::free_slot(world, id, proto),
                _ => slot_called(slot).filter(|&slot| proto.slots().any(|fitting| fitting == slot)),
            };
            Some(slot.map_or(Place::Carried(id), |slot| Place::Worn(id, slot)))
        }
        Thing::Item(container) => {
            let can_take = !is_protected(world, container)
                && world.outwards(container).count() < MAX_NESTING
                && limits::must_be_open_container(world, container).is_ok()
                && limits::room_for_new(world, container, 0).is_ok();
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
    unclaimed.nth(MAX_COPIES - 1).is_none()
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
        if self.trigger.plays_like_tbamud() {
            return variables::store(game, self.owner, 0, "lastloaded", Some(reference(thing)));
        }
        self.set_local("lastloaded", reference(thing))
    }

    fn load_mobile(&self, game: &mut Game, arguments: &LoadArguments, here: RoomId) -> Flow<CharId> {
        let vnum = parse_vnum(arguments.vnum);
        let Some(proto) = game.world.atlas.mobiles.get(&vnum).cloned() else {
            return Err(Halt::Fault(format!("there is no mobile {}", arguments.vnum)));
        };
        let room = if arguments.target.is_empty() { here } else { self.find_room(game, arguments.target)? };
        self.must_be_own_or_near(game, Thing::Room(room))?;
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
        let holder = match place {
            Place::Carried(id) | Place::Worn(id, _) => Thing::Person(id),
            Place::Inside(container) => Thing::Item(container),
            Place::Floor(room) => Thing::Room(room),
            Place::Vault(_) => self.owner,
        };
        self.may_act_on(game, holder)?;
        if self.loads > MAX_LOADS_PER_RUN || !has_space_for_object(&game.world, vnum, place) {
            return Err(load_limit());
        }
        if let Function::Money(coins) = proto.function
            && self.allow_reward(game, None, Reward::Gold, coins.0) < coins.0
        {
            return Err(over_limit(Reward::Gold));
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
        if target.is_empty() {
            return self.purge_room(game);
        }
        let thing = self.find(game, target)?;
        self.may_change(game, thing)?;
        purge_one(game, thing);
        Ok(())
    }

    /// Purges everyone and everything in the room, but for the owner, players' creatures and players' things.
    fn purge_room(&self, game: &mut Game) -> Flow {
        let here = self.here(game)?;
        self.must_be_own(game, Thing::Room(here))?;
        let world = &game.world;
        let mobiles = world[here].people().iter().filter(|&&id| !world[minions::master_or_self(world, id)].is_player());
        let items = world[here].items().iter().filter(|&&item| !world[item].is_players());
        let things = mobiles.map(|&id| Thing::Person(id)).chain(items.map(|&item| Thing::Item(item)));
        let is_meant = |&thing: &Thing| thing != self.owner && self.may_change(game, thing).is_ok();
        let things: Vec<Thing> = things.filter(is_meant).collect();
        for thing in things {
            purge_one(game, thing);
        }
        Ok(())
    }

    /// Destroys one of a mobile's belongings, or several with `all.NAME` or `all`.
    pub fn junk(&self, game: &mut Game, word: &str) -> Flow {
        let me = self.mobile()?;
        let world = &game.world;
        let named = |name: &str| match world[me].belongings().find(|&item| reference(Thing::Item(item)) == name) {
            Some(item) => vec![item],
            None => best_called(world, world[me].belongings(), name),
        };
        let items: Vec<ItemId> = match word.strip_prefix("all.") {
            _ if word == "all" => world[me].belongings().collect(),
            Some("") => world[me].belongings().collect(),
            Some(name) => named(name),
            None => named(word).into_iter().take(1).collect(),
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
            Thing::Person(id) if !game.world[id].is_player() => {
                let proto = game.world.atlas.mobiles.get(&vnum).ok_or_else(missing)?.clone();
                game.world.transform_mobile(id, &proto);
            }
            Thing::Item(id) if !is_protected(&game.world, id) => {
                let proto = game.world.atlas.objects.get(&vnum).ok_or_else(missing)?.clone();
                self.must_be_in_reach(game, self.owner)?;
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
            self.may_change(game, Thing::Item(item))?;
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
