//! Zone resets: bringing back mobiles and objects, and shutting doors.

use std::slice;

use super::respawns;
use crate::area::{Action, Condition, Load, OwnerKind, Reset, ResetMode, Wearing, ZoneId};
use crate::game::core::{Game, Happening, Scene, Thing, Timer};
use crate::game::engine::things::{decay, wear};
use crate::rules::{Span, Vnum};
use crate::world::{CharId, ItemId, Place, RoomId, SpawnId, World};

/// How long a zone that resets only when empty waits before it looks again.
const RECHECK: Span = Span::seconds(10);
/// Zones of one lifespan are spread over this many pulses, so that they do not reset in the same one.
const SPREAD_PULSES: u64 = 600;

pub fn first_reset(game: &mut Game, zone: ZoneId) {
    reset(game, zone, false);
    schedule(game, zone, Span(zone.0 as u64 % SPREAD_PULSES));
}

/// A zone may have taken the place of another, whose timer then serves it.
pub fn after_reload(game: &mut Game, zone: ZoneId, has_changed: bool) {
    if has_changed {
        reset(game, zone, false);
    }
    schedule(game, zone, Span(0));
}

fn schedule(game: &mut Game, zone: ZoneId, offset: Span) {
    let lifespan = Span::minutes(game.world.atlas.zones[zone.0].reset_minutes);
    game.after(Span(lifespan.0 + offset.0), Timer::Reset(zone));
}

/// Resets a zone whose time has come, as far as its reset mode allows.
pub fn reset_if_allowed(game: &mut Game, zone: ZoneId) {
    match game.world.atlas.zones[zone.0].reset_mode {
        ResetMode::WhenEmpty if !game.world.zone(zone).players.is_empty() => {
            game.after(RECHECK, Timer::Reset(zone));
            return;
        }
        ResetMode::Never => {}
        ResetMode::WhenEmpty | ResetMode::Always => reset(game, zone, true),
    }
    for room in game.world.zone(zone).rooms.clone() {
        decay::remove_litter(game, room);
    }
    schedule(game, zone, Span(0));
}

/// Resets a zone now. With `waits_for_campers`, a mobile does not come back to a room that has a player in it.
pub fn reset(game: &mut Game, id: ZoneId, waits_for_campers: bool) {
    for room in game.world.zone(id).rooms.clone() {
        game.announce(Happening::RoomReset(room));
        reset_doors(&mut game.world, room);
    }
    let zone = game.world.atlas.zones[id.0].clone();
    let mut pass = Pass { waits_for_campers, ..Pass::new(game) };
    for (index, reset) in zone.resets.iter().enumerate() {
        if pass.should_try(reset.when) {
            pass.run(reset, SpawnId { zone: id, index });
        }
    }
}

fn reset_doors(world: &mut World, room: RoomId) {
    let proto = world[room].proto.clone();
    for (&direction, exit) in &proto.exits {
        if let Some(door) = &exit.door
            && let Some(state) = door.reset_state
        {
            world[room].set_door(direction, state);
        }
    }
}

/// Runs one of a zone's resets by itself.
pub(super) fn run_one(game: &mut Game, spawn: SpawnId) {
    let zone = game.world.atlas.zones[spawn.zone.0].clone();
    if let Some(reset) = zone.resets.get(spawn.index) {
        Pass::new(game).run(reset, spawn);
    }
}

/// One run through a zone's resets. A step that names something missing does nothing, and counts as a failure.
struct Pass<'a> {
    game: &'a mut Game,
    waits_for_campers: bool,
    /// Whether the last thing tried worked, which chained steps depend on.
    succeeded: bool,
    last_mobile: Option<CharId>,
    last_object: Option<ItemId>,
}

impl<'a> Pass<'a> {
    fn new(game: &'a mut Game) -> Pass<'a> {
        Pass { game, waits_for_campers: false, succeeded: false, last_mobile: None, last_object: None }
    }

    fn should_try(&self, when: Condition) -> bool {
        self.succeeded || !when.chained
    }

    /// Checks the limit on copies, and then rolls the chance. A certainty takes no roll.
    fn allows(&mut self, when: Condition, copies: usize) -> bool {
        is_below_limit(when, copies) && (when.chance >= 100 || self.game.chance(when.chance))
    }

    /// Runs one step. It returns `None` if it gave up early; whether the next step follows is in `succeeded`.
    fn run(&mut self, reset: &Reset, spawn: SpawnId) -> Option<()> {
        self.succeeded = false;
        let when = reset.when;
        let world = &mut self.game.world;
        match reset.action {
            Action::Mobile { mobile, room, count, room_limit, ref things } => {
                let room = world.room_id(room)?;
                let missing = count.map_or(1, |count| count.saturating_sub(world.alive_from(spawn)));
                let space = room_limit.map_or(u32::MAX, |limit| limit.saturating_sub(mobiles_in(world, room, mobile)));
                self.load_mobiles(spawn, when, mobile, missing.min(space), room, things);
            }
            Action::Object { object, room, piles_up, ref contents } => {
                let room = world.room_id(room?)?;
                if !piles_up && let Some(present) = newest_on_floor(world, room, object) {
                    self.restock(present, contents);
                } else {
                    let item = self.create_object(object, when, Place::Floor(room))?;
                    self.load_objects(contents, Place::Inside(item));
                }
            }
            Action::Shuffle { room, exits } => {
                let room = world.room_id(room)?;
                world.shuffle_exits(room, exits.into(), &mut self.game.random);
                self.succeeded = true;
            }
            Action::Put { object, container, up_to } => self.put(when, object, container, up_to),
            Action::Remove { object, room } => {
                let room = world.room_id(room)?;
                remove_from_floor(world, room, object);
                self.succeeded = true;
            }
            Action::Door { room, direction, state } => {
                let room = world.room_id(room)?;
                world[room].set_door(direction, state);
                self.succeeded = true;
            }
            Action::Attach { owner, trigger, room } => {
                self.succeeded = true;
                let owner = self.script_owner(owner, room)?;
                self.game.announce(Happening::TriggerReset { owner, trigger });
            }
            Action::Variable { owner, room, context, ref name, ref value } => {
                self.succeeded = true;
                let owner = self.script_owner(owner, room)?;
                self.game.announce(Happening::VariableReset { owner, context, name, value });
            }
        }
        Some(())
    }

    /// Loads up to `count` of a mobile, each with its things.
    fn load_mobiles(&mut self, spawn: SpawnId, when: Condition, vnum: Vnum, count: u32, room: RoomId, things: &[Load]) {
        let Some(proto) = self.game.world.atlas.mobiles.get(&vnum).cloned() else { return };
        let is_due = count > 0 && is_below_limit(when, self.game.world.copies_of_mobile(vnum).len());
        if is_due && self.waits_for_campers && respawns::must_wait(self.game, spawn, &proto, room) {
            return;
        }
        for _ in 0..count {
            let copies = self.game.world.copies_of_mobile(vnum).len();
            if !self.allows(when, copies) {
                continue;
            }
            let mobile = self.game.world.create_mobile(&proto, room, Some(spawn), &mut self.game.random);
            Scene::of(mobile).tell_watchers(self.game, "$n arrives.");
            self.last_mobile = Some(mobile);
            self.game.announce(Happening::Loaded(Thing::Person(mobile)));
            self.succeeded = true;
            self.load_objects(things, Place::Carried(mobile));
        }
    }

    /// Fills the newest copy of a container that no player has owned. Players' own bags are not refilled.
    fn put(&mut self, when: Condition, object: Vnum, container: Vnum, up_to: Option<u32>) {
        let world = &self.game.world;
        let Some(container) = world.copies_of_object(container).rfind(|&item| !world[item].is_claimed()) else {
            return;
        };
        let present = world[container].contents().iter().filter(|&&item| world[item].vnum() == Some(object)).count();
        let missing = up_to.map_or(1, |up_to| (up_to as usize).saturating_sub(present));
        for _ in 0..missing {
            let created = self.create_object(object, when, Place::Inside(container));
            if created.is_none() {
                break;
            }
        }
    }

    /// What a trigger or a variable is for: the mobile or the object that was made last, or the room named.
    fn script_owner(&self, kind: OwnerKind, room: Option<Vnum>) -> Option<Thing> {
        let owner = match kind {
            OwnerKind::Mobile => Thing::Person(self.last_mobile?),
            OwnerKind::Object => Thing::Item(self.last_object?),
            OwnerKind::Room => Thing::Room(self.game.world.room_id(room?)?),
        };
        owner.exists(&self.game.world).then_some(owner)
    }

    /// A container that is still in place gets back its lid and what has been taken from it.
    fn restock(&mut self, container: ItemId, contents: &[Load]) {
        let world = &mut self.game.world;
        let item = &world[container];
        if item.is_claimed() {
            return;
        }
        let mut present: Vec<Vnum> = item.contents().iter().filter_map(|&inner| world[inner].vnum()).collect();
        let lid = item.proto.container().and_then(|container| container.lid);
        world.item_mut(container).lid = lid;
        for load in contents {
            // Each item that is present stands for one load only.
            if let Some(index) = present.iter().position(|&vnum| vnum == load.object) {
                present.swap_remove(index);
            } else {
                self.load_objects(slice::from_ref(load), Place::Inside(container));
            }
        }
    }

    fn load_objects(&mut self, loads: &[Load], place: Place) {
        for load in loads {
            if !self.should_try(load.when) {
                continue;
            }
            self.succeeded = false;
            let Some(item) = self.create_object(load.object, load.when, place) else { continue };
            if let Place::Carried(mobile) = place {
                equip(&mut self.game.world, mobile, item, load.wearing);
            }
            self.load_objects(&load.contents, Place::Inside(item));
        }
    }

    fn create_object(&mut self, vnum: Vnum, when: Condition, place: Place) -> Option<ItemId> {
        let proto = self.game.world.atlas.objects.get(&vnum)?.clone();
        let copies = self.game.world.copies_of_object(vnum).len();
        self.succeeded = self.allows(when, copies);
        if !self.succeeded {
            return None;
        }
        let item = self.game.world.create_object(&proto, place);
        self.last_object = Some(item);
        self.game.announce(Happening::Loaded(Thing::Item(item)));
        Some(item)
    }
}

fn is_below_limit(when: Condition, copies: usize) -> bool {
    when.limit.is_none_or(|limit| copies < limit as usize)
}

fn mobiles_in(world: &World, room: RoomId, vnum: Vnum) -> u32 {
    world[room].people().iter().filter(|&&id| world[id].vnum() == Some(vnum)).count() as u32
}

fn newest_on_floor(world: &World, room: RoomId, vnum: Vnum) -> Option<ItemId> {
    world[room].items().iter().copied().rfind(|&item| world[item].vnum() == Some(vnum))
}

/// Destroys the newest copy in the room, unless a player has owned it or anything in it.
fn remove_from_floor(world: &mut World, room: RoomId, vnum: Vnum) {
    let Some(item) = newest_on_floor(world, room, vnum) else { return };
    let is_claimed = world.tree(item).into_iter().any(|inner| world[inner].is_claimed());
    if !is_claimed {
        world.destroy_item(item);
    }
}

fn equip(world: &mut World, mobile: CharId, item: ItemId, wearing: Wearing) {
    let slot = match wearing {
        Wearing::No => None,
        Wearing::WhereItFits => wear::free_slot(world, mobile, &world[item].proto),
        Wearing::In(slot) => Some(slot),
    };
    if let Some(slot) = slot {
        world.move_item(item, Place::Worn(mobile, slot));
        // What it wears may have changed its maximums.
        world[mobile].vitals = world[mobile].max_vitals();
    }
}
