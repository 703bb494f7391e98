//! One run through a zone's resets.

use std::collections::BTreeMap;
use std::slice;

use super::{respawns, restoring};
use crate::area::{Action, Condition, Load, OwnerKind, Reset, ZoneId};
use crate::game::core::{Game, Happening, Scene, Thing};
use crate::game::engine::things::{disposal, limits};
use crate::rules::{Gold, Vnum};
use crate::world::{Change, CharId, ItemId, Place, RoomId, SpawnId, World};

/// How often ROM gives a mobile a thing that is at its limit.
const OVER_LIMIT_PERCENT: u32 = 20;

/// A step that names something missing does nothing, and counts as a failure.
pub(super) struct Pass<'a> {
    game: &'a mut Game,
    waits_for_campers: bool,
    follows_rom: bool,
    /// Whether the last thing tried worked, which chained steps depend on.
    succeeded: bool,
    /// What the last step for a mobile made.
    last_mobiles: Vec<CharId>,
    last_object: Option<ItemId>,
    /// For each object that a step has been about, the copy that it made or found. A later `put` means that one.
    latest_copies: BTreeMap<Vnum, Option<ItemId>>,
}

impl<'a> Pass<'a> {
    pub fn new(game: &'a mut Game, zone: ZoneId, waits_for_campers: bool) -> Pass<'a> {
        Pass {
            follows_rom: game.world.atlas.zones[zone.0].source.plays_like_rom(),
            game,
            waits_for_campers,
            succeeded: false,
            last_mobiles: Vec::new(),
            last_object: None,
            latest_copies: BTreeMap::new(),
        }
    }

    /// Runs a step, unless it is chained to one that failed.
    pub fn try_step(&mut self, reset: &Reset, spawn: SpawnId) {
        if self.should_try(reset.when) {
            self.run(reset, spawn);
        }
    }

    fn should_try(&self, when: Condition) -> bool {
        self.succeeded || !when.chained
    }

    /// A certainty takes no roll.
    fn rolls(&mut self, when: Condition) -> bool {
        when.chance >= 100 || self.game.chance(when.chance)
    }

    /// Runs one step. It returns `None` if it gave up early; whether the next step follows is in `succeeded`.
    pub fn run(&mut self, reset: &Reset, spawn: SpawnId) -> Option<()> {
        self.succeeded = false;
        let when = reset.when;
        let world = &mut self.game.world;
        if !world.atlas.is_during(&reset.during, world.now) {
            return None;
        }
        match reset.action {
            Action::Mobile { mobile, room, count, room_limit, ref things } => {
                self.last_mobiles.clear();
                let room = world.room_id(room)?;
                self.restore_mobiles(spawn, mobile, things);
                let world = &self.game.world;
                let missing = count.map_or(1, |count| count.saturating_sub(world.alive_from(spawn)));
                let space = room_limit.map_or(u32::MAX, |limit| limit.saturating_sub(mobiles_in(world, room, mobile)));
                self.load_mobiles(spawn, when, mobile, missing.min(space), room, things);
            }
            Action::Object { object, room, piles_up, ref contents } => {
                self.last_object = None;
                let room = world.room_id(room?)?;
                self.place_object(when, object, room, piles_up, contents);
            }
            Action::Shuffle { room, exits } => {
                let room = world.room_id(room)?;
                world.shuffle_exits(room, exits.into(), &mut self.game.random);
                self.succeeded = true;
            }
            Action::Put { object, container, up_to } => self.put(spawn, when, object, container, up_to),
            Action::Remove { object, room } => {
                let room = world.room_id(room)?;
                remove_from_floor(self.game, room, object);
                self.succeeded = true;
            }
            Action::Door { room, direction, state } => {
                let room = world.room_id(room)?;
                world[room].set_door(direction, state);
                self.succeeded = true;
            }
            Action::Attach { owner, trigger, room } => {
                self.succeeded = true;
                for owner in self.script_owners(owner, room) {
                    self.game.announce(Happening::TriggerReset { owner, trigger });
                }
            }
            Action::Variable { owner, room, context, ref name, ref value } => {
                self.succeeded = true;
                for owner in self.script_owners(owner, room) {
                    self.game.announce(Happening::VariableReset { owner, context, name, value });
                }
            }
        }
        Some(())
    }

    /// Puts back the mobiles of this spawn that were led off, woken, disarmed or robbed.
    fn restore_mobiles(&mut self, spawn: SpawnId, vnum: Vnum, things: &[Load]) {
        for mobile in restoring::disturbed_mobiles(self.game, spawn, vnum) {
            restoring::settle(self.game, mobile);
            let present = self.game.world[mobile].belongings().collect();
            self.restock(Place::Carried(mobile), present, things);
        }
    }

    /// Loads up to `count` of a mobile, each with its things.
    fn load_mobiles(&mut self, spawn: SpawnId, when: Condition, vnum: Vnum, count: u32, room: RoomId, things: &[Load]) {
        let Some(proto) = self.game.world.atlas.mobiles.get(&vnum).cloned() else { return };
        let is_below_limit =
            |world: &World| when.limit.is_none_or(|limit| world.copies_of_mobile(vnum).len() < limit as usize);
        let is_due = count > 0 && is_below_limit(&self.game.world);
        if is_due && self.waits_for_campers && respawns::must_wait(self.game, spawn, &proto, room) {
            return;
        }
        for _ in 0..count {
            if !is_below_limit(&self.game.world) || !self.rolls(when) {
                continue;
            }
            let mobile = self.game.world.create_mobile(&proto, room, Some(spawn), &mut self.game.random);
            Scene::of(mobile).tell_watchers(self.game, "$n arrives.");
            self.last_mobiles.push(mobile);
            self.game.announce(Happening::Loaded(Thing::Person(mobile)));
            self.succeeded = true;
            self.load_objects(things, Place::Carried(mobile));
        }
    }

    fn place_object(&mut self, when: Condition, vnum: Vnum, room: RoomId, piles_up: bool, contents: &[Load]) {
        let world = &self.game.world;
        let mut floor = world[room].items().iter().copied();
        let follows_rom = self.follows_rom;
        let is_put_off =
            follows_rom && self.waits_for_campers && !world.zone(world[room].proto.zone).players.is_empty();
        let counts =
            |&item: &ItemId| restoring::stands_for(world, item, vnum, contents) && !is_refilled(world, room, item);
        if !piles_up && let Some(present) = floor.rfind(counts) {
            self.restock_container(present, contents);
        } else if is_put_off {
            // A later `put` must not fill some other copy in its place.
            self.latest_copies.insert(vnum, None);
        } else if limits::room_on_floor(world, room).is_ok() || !piles_up {
            let Some(item) = self.create_object(vnum, when, Place::Floor(room)) else { return };
            // In ROM, what lies about for the taking is worth nothing.
            if follows_rom && self.game.world[item].proto.value > Gold::NONE {
                self.game.world.change_item(item, Change::Value(Gold::NONE));
            }
            self.load_objects(contents, Place::Inside(item));
        }
    }

    /// Fills the container that an earlier step was about. Players' own bags are not refilled.
    fn put(&mut self, spawn: SpawnId, when: Condition, object: Vnum, container: Vnum, up_to: Option<u32>) {
        let world = &self.game.world;
        let container = match self.latest_copies.get(&container) {
            Some(&latest) => latest.filter(|&item| world.item(item).is_some_and(|item| !item.is_claimed())),
            None => {
                // The newest in this zone, or else the newest anywhere.
                let unclaimed = world.copies_of_object(container).filter(|&item| !world[item].is_claimed());
                let is_here = |item| world.room_of_item(item).is_some_and(|room| world[room].proto.zone == spawn.zone);
                unclaimed.max_by_key(|&item| is_here(item))
            }
        };
        let Some(container) = container else { return };
        let inside = world[container].contents().iter().copied();
        let present: Vec<ItemId> = inside.filter(|&item| restoring::stands_for(world, item, object, &[])).collect();
        let missing = up_to.map_or(1, |up_to| (up_to as usize).saturating_sub(present.len()));
        self.latest_copies.insert(object, present.last().copied());
        for _ in 0..missing {
            let is_full = self.game.world.burden_of(container).count > limits::MAX_ITEMS;
            if is_full || self.create_object(object, when, Place::Inside(container)).is_none() {
                break;
            }
        }
    }

    /// What a trigger or a variable is for: what the last step for a mobile or an object made, or the room named.
    fn script_owners(&self, kind: OwnerKind, room: Option<Vnum>) -> Vec<Thing> {
        let world = &self.game.world;
        let mut owners = match kind {
            OwnerKind::Mobile => self.last_mobiles.iter().copied().map(Thing::Person).collect(),
            OwnerKind::Object => Vec::from_iter(self.last_object.map(Thing::Item)),
            OwnerKind::Room => Vec::from_iter(room.and_then(|room| world.room_id(room)).map(Thing::Room)),
        };
        owners.retain(|owner| owner.exists(world));
        owners
    }

    /// An object that is still in place is made as new, and gets back what has been taken from it.
    fn restock_container(&mut self, container: ItemId, contents: &[Load]) {
        let item = &self.game.world[container];
        self.latest_copies.insert(item.proto.vnum, Some(container));
        if !item.is_claimed() {
            let present = item.contents().to_vec();
            restoring::renew(self.game, container);
            self.restock(Place::Inside(container), present, contents);
        }
    }

    /// Makes those of the loads that nothing present stands for. Its holder was there already, so the step has not
    /// succeeded for those that are chained to it.
    fn restock(&mut self, place: Place, mut present: Vec<ItemId>, loads: &[Load]) {
        for load in loads {
            let world = &self.game.world;
            let found =
                present.iter().position(|&item| restoring::stands_for(world, item, load.object, &load.contents));
            match (found, place) {
                (Some(index), _) => {
                    // Each item that is present stands for one load only.
                    let item = present.swap_remove(index);
                    self.restock_container(item, &load.contents);
                    if let Place::Carried(mobile) = self.game.world[item].place() {
                        restoring::equip(&mut self.game.world, mobile, item, load.wearing);
                    }
                }
                // A mobile had its one chance of a rare thing when it was made.
                (None, Place::Carried(_)) if load.when.chance < 100 => {}
                (None, _) => {
                    self.succeeded = true;
                    self.load_objects(slice::from_ref(load), place);
                }
            }
        }
        self.succeeded = false;
    }

    fn load_objects(&mut self, loads: &[Load], place: Place) {
        for load in loads {
            if !self.should_try(load.when) {
                continue;
            }
            let Some(item) = self.create_object(load.object, load.when, place) else { continue };
            if let Place::Carried(mobile) = place {
                restoring::equip(&mut self.game.world, mobile, item, load.wearing);
            }
            self.load_objects(&load.contents, Place::Inside(item));
        }
    }

    fn create_object(&mut self, vnum: Vnum, when: Condition, place: Place) -> Option<ItemId> {
        self.succeeded = false;
        self.last_object = None;
        self.latest_copies.insert(vnum, None);
        let proto = self.game.world.atlas.objects.get(&vnum)?.clone();
        let may_pass_limit = self.follows_rom && matches!(place, Place::Carried(_));
        let is_held_back =
            is_at_limit(&self.game.world, vnum, when) && !(may_pass_limit && self.game.chance(OVER_LIMIT_PERCENT));
        if is_held_back || !self.rolls(when) {
            return None;
        }
        let item = self.game.world.create_object(&proto, place);
        self.succeeded = true;
        self.last_object = Some(item);
        self.latest_copies.insert(vnum, Some(item));
        self.game.announce(Happening::Loaded(Thing::Item(item)));
        Some(item)
    }
}

/// Whether this is a container that a player has had, of a kind that the room's zone fills with a `put`.
fn is_refilled(world: &World, room: RoomId, item: ItemId) -> bool {
    let fills_it =
        |reset: &Reset| matches!(reset.action, Action::Put { container, .. } if world[item].vnum() == Some(container));
    world[item].is_claimed() && world.atlas.zones[world[room].proto.zone.0].resets.iter().any(fills_it)
}

/// A copy that waits in a shop, at the market or to be collected is out of play, like one whose owner is offline.
fn is_at_limit(world: &World, vnum: Vnum, when: Condition) -> bool {
    let Some(limit) = when.limit else { return false };
    let is_in_play = |&item: &ItemId| world[item].pool().is_some() || world.room_of_item(item).is_some();
    let limit = limit as usize;
    world.copies_of_object(vnum).len() >= limit
        && world.copies_of_object(vnum).filter(is_in_play).take(limit).count() == limit
}

fn mobiles_in(world: &World, room: RoomId, vnum: Vnum) -> u32 {
    world[room].people().iter().filter(|&&id| world[id].vnum() == Some(vnum)).count() as u32
}

/// Destroys the newest copy in the room that neither is nor holds anything of a player's.
pub fn remove_from_floor(game: &mut Game, room: RoomId, vnum: Vnum) {
    let world = &game.world;
    let is_removable = |&item: &ItemId| world[item].vnum() == Some(vnum) && !world.holds_players(item);
    if let Some(item) = world[room].items().iter().copied().rfind(is_removable) {
        disposal::discard(game, item);
    }
}
