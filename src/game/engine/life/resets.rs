//! Zone resets: bringing back mobiles and objects, and shutting doors.

use crate::area::{Action, Condition, Load, OwnerKind, ResetMode, Wearing, ZoneId};
use crate::game::core::{Game, Happening, Scene, Thing, Timer};
use crate::game::engine::things::{decay, wear};
use crate::rules::{Span, Vnum};
use crate::world::{ItemId, Place, SpawnId};

const RECHECK: Span = Span::seconds(10);

pub fn first_reset(game: &mut Game, zone: ZoneId) {
    reset(game, zone, false);
    // Zones of one lifespan are spread over some pulses, so that they never reset in the same one.
    schedule(game, zone, Span(zone.0 as u64 % 600));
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

pub fn reset_if_allowed(game: &mut Game, zone: ZoneId) {
    match game.world.atlas.zones[zone.0].reset_mode {
        ResetMode::WhenEmpty if !game.world.zone(zone).players.is_empty() => {
            return game.after(RECHECK, Timer::Reset(zone));
        }
        ResetMode::Never => {}
        ResetMode::WhenEmpty | ResetMode::Always => reset(game, zone, true),
    }
    game.world.zone(zone).rooms.clone().into_iter().for_each(|room| decay::sweep(game, room));
    schedule(game, zone, Span(0));
}

pub fn reset(game: &mut Game, id: ZoneId, minds_campers: bool) {
    for room in game.world.zone(id).rooms.clone() {
        game.announce(Happening::RoomReset(room));
        for (&direction, exit) in &game.world[room].proto.clone().exits {
            if let Some(state) = exit.door.as_ref().and_then(|door| door.reset_state) {
                game.world[room].set_door(direction, state);
            }
        }
    }
    let zone = game.world.atlas.zones[id.0].clone();
    let mut pass = Pass { game, minds_campers, succeeded: false, latest: [None; 2] };
    for (index, reset) in zone.resets.iter().enumerate() {
        if pass.should_try(reset.when) {
            pass.succeeded = false;
            pass.act(&reset.action, reset.when, SpawnId { zone: id, index });
        }
    }
}

pub fn run_one(game: &mut Game, spawn: SpawnId) {
    if let Some(reset) = game.world.atlas.zones[spawn.zone.0].clone().resets.get(spawn.index) {
        Pass { game, minds_campers: false, succeeded: false, latest: [None; 2] }.act(&reset.action, reset.when, spawn);
    }
}

/// One run through a zone's resets. A step that names something missing does nothing, and counts as a failure.
struct Pass<'a> {
    game: &'a mut Game,
    minds_campers: bool,
    /// Whether the last thing tried worked, which chained steps depend on.
    succeeded: bool,
    /// The mobile and the object that were made last.
    latest: [Option<Thing>; 2],
}

impl Pass<'_> {
    fn should_try(&self, when: Condition) -> bool {
        self.succeeded || !when.chained
    }

    fn allows(&mut self, when: Condition, copies: usize) -> bool {
        when.limit.is_none_or(|limit| copies < limit as usize) && (when.chance >= 100 || self.game.chance(when.chance))
    }

    fn act(&mut self, action: &Action, when: Condition, spawn: SpawnId) -> Option<()> {
        let world = &self.game.world;
        let newest_like =
            |items: &[ItemId], vnum: Vnum| items.iter().rev().copied().find(|&item| world[item].vnum() == Some(vnum));
        match *action {
            Action::Mobile { mobile, room, count, room_limit, ref things } => {
                let (proto, room) = (world.atlas.mobiles.get(&mobile)?.clone(), world.room_id(room)?);
                let present =
                    || world[room].people().iter().filter(|&&id| world[id].vnum() == Some(mobile)).count() as u32;
                let space = room_limit.map_or(u32::MAX, |limit| limit.saturating_sub(present()));
                let lacking = count.map_or(1, |count| count.saturating_sub(world.alive_from(spawn))).min(space);
                let is_due =
                    lacking > 0 && when.limit.is_none_or(|limit| world.copies_of_mobile(mobile).len() < limit as usize);
                if is_due
                    && self.minds_campers
                    && crate::game::engine::life::respawns::must_wait(self.game, spawn, &proto, room)
                {
                    return None;
                }
                for _ in 0..lacking {
                    let copies = self.game.world.copies_of_mobile(mobile).len();
                    if self.allows(when, copies) {
                        let id = self.game.world.create_mobile(&proto, room, Some(spawn), &mut self.game.random);
                        Scene::of(id).tell_watchers(self.game, "$n arrives.");
                        self.latest[OwnerKind::Mobile as usize] = Some(Thing::Person(id));
                        self.game.announce(Happening::Loaded(Thing::Person(id)));
                        self.succeeded = true;
                        self.load_all(things, Place::Carried(id));
                    }
                }
            }
            Action::Object { object, room, piles_up, ref contents } => {
                let room = world.room_id(room?)?;
                match newest_like(world[room].items(), object).filter(|_| !piles_up) {
                    None => {
                        let item = self.create(object, when, Place::Floor(room))?;
                        self.load_all(contents, Place::Inside(item));
                    }
                    Some(standing) => self.restock(standing, contents),
                }
            }
            Action::Shuffle { room, exits } => {
                self.game.world.shuffle_exits(world.room_id(room)?, exits.into(), &mut self.game.random);
                self.succeeded = true;
            }
            Action::Put { object, container, up_to } => {
                // Players' own bags are not refilled.
                let container = world.copies_of_object(container).rfind(|&item| !world[item].is_claimed())?;
                let present =
                    world[container].contents().iter().filter(|&&item| world[item].vnum() == Some(object)).count();
                for _ in 0..up_to.map_or(1, |up_to| (up_to as usize).saturating_sub(present)) {
                    self.create(object, when, Place::Inside(container))?;
                }
            }
            Action::Remove { object, room } => {
                let is_players = |item: ItemId| world.tree(item).into_iter().any(|inner| world[inner].is_claimed());
                if let Some(item) =
                    newest_like(world[world.room_id(room)?].items(), object).filter(|&item| !is_players(item))
                {
                    self.game.world.destroy_item(item);
                }
                self.succeeded = true;
            }
            Action::Door { room, direction, state } => {
                let room = world.room_id(room)?;
                self.game.world[room].set_door(direction, state);
                self.succeeded = true;
            }
            Action::Attach { owner, trigger, room } => {
                let owner = self.owner(owner, room)?;
                self.game.announce(Happening::TriggerReset { owner, trigger });
            }
            Action::Variable { owner, room, context, ref name, ref value } => {
                let owner = self.owner(owner, room)?;
                self.game.announce(Happening::VariableReset { owner, context, name, value });
            }
        }
        Some(())
    }

    fn owner(&mut self, kind: OwnerKind, room: Option<Vnum>) -> Option<Thing> {
        self.succeeded = true;
        let owner =
            self.latest.get(kind as usize).copied().unwrap_or_else(|| self.game.world.room_id(room?).map(Thing::Room));
        owner.filter(|owner| owner.exists(&self.game.world))
    }

    /// A container that is still in place gets back its lid and what has been taken from it.
    fn restock(&mut self, container: ItemId, contents: &[Load]) {
        let item = &self.game.world[container];
        if item.is_claimed() {
            return;
        }
        let mut present: Vec<Option<Vnum>> =
            item.contents().iter().map(|&inner| self.game.world[inner].vnum()).collect();
        let lid = item.proto.container().and_then(|container| container.lid);
        self.game.world.item_mut(container).lid = lid;
        for load in contents {
            match present.iter().position(|&vnum| vnum == Some(load.object)) {
                Some(index) => drop(present.swap_remove(index)),
                None => self.load_all(std::slice::from_ref(load), Place::Inside(container)),
            }
        }
    }

    fn create(&mut self, object: Vnum, when: Condition, place: Place) -> Option<ItemId> {
        let proto = self.game.world.atlas.objects.get(&object)?.clone();
        let copies = self.game.world.copies_of_object(object).len();
        self.succeeded = self.allows(when, copies);
        let item = self.succeeded.then(|| self.game.world.create_object(&proto, place))?;
        self.latest[OwnerKind::Object as usize] = Some(Thing::Item(item));
        self.game.announce(Happening::Loaded(Thing::Item(item)));
        Some(item)
    }

    fn load_all(&mut self, loads: &[Load], place: Place) {
        for load in loads {
            if !self.should_try(load.when) {
                continue;
            }
            self.succeeded = false;
            let Some(item) = self.create(load.object, load.when, place) else { continue };
            let world = &mut self.game.world;
            if let Place::Carried(mobile) = place {
                let slot = match load.wearing {
                    Wearing::No => None,
                    Wearing::WhereItFits => wear::free_slot(world, mobile, &world[item].proto),
                    Wearing::In(slot) => Some(slot),
                };
                if let Some(slot) = slot {
                    world.move_item(item, Place::Worn(mobile, slot));
                    world[mobile].vitals = world[mobile].max_vitals();
                }
            }
            self.load_all(&load.contents, Place::Inside(item));
        }
    }
}
