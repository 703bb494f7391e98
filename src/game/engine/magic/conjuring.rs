//! Spells that make or mend things, and those that open a way to someone.

use std::sync::Arc;

use crate::area::{Destination, Function, MobileFlag, ObjectFlag, ObjectProto, ObjectType, Portal, Vessel};
use crate::game::core::{Game, Outcome, Scene};
use crate::game::engine::movement::{portals, walk};
use crate::game::engine::things::{limits, timers};
use crate::rules::{Affect, Liquid, Span, Vnum};
use crate::text::Markup;
use crate::world::{CharId, ItemId, Place};

use super::aim;

/// The vnum of every object that magic has made. None can be taken, so none is ever saved.
const CONJURED: Vnum = Vnum(u32::MAX);
const PORTAL_LASTS: Span = Span::minutes(3);
const SPRING_LASTS: Span = Span::minutes(10);
/// A creature more than so many levels above the caster cannot be reached.
const GATE_LEVEL_GAP: i32 = 3;

/// Whether `me` may go by magic to where the other is.
pub fn may_gate(game: &Game, me: CharId, other: CharId) -> Outcome {
    let world = &game.world;
    walk::must_be_free_to_recall(world, me)?;
    if world[other].is_player() && !aim::are_allies(game, me, other) {
        refuse!("You can reach only a player who is in your active party, or who follows you.");
    }
    let is_warded = world[other].has(Affect::AntiSummon) || world[other].flagged(MobileFlag::NoSummon);
    let is_too_strong = !world[other].is_player() && world[other].level > world[me].level + GATE_LEVEL_GAP;
    if is_warded || is_too_strong || !portals::is_fit_for_chance_arrivals(&world.room_of(other).proto) {
        refuse!("Something keeps you from {}.", world[other].name());
    }
    walk::must_be_admitted(world, me, world.room_of(other))
}

pub fn gate(game: &mut Game, me: CharId, other: CharId) {
    game.tell(me, "You step through a gate in the air.");
    let to = game.world[other].room();
    walk::transport_with_minions(game, me, to, ["$n steps through a gate, and is gone.", "$n steps out of a gate."]);
}

pub fn portal(game: &mut Game, me: CharId, other: CharId) {
    let to = Destination::Room(game.world.room_of(other).proto.vnum);
    let look = Markup::new("A shimmering portal hangs in the air.");
    let plain = ObjectProto::plain(CONJURED, "portal shimmering".into(), "a shimmering portal".into(), look);
    let function = Function::Portal(Portal { to, ..Portal::default() });
    create(game, me, ObjectProto { kind: ObjectType::Portal, function, ..plain }, PORTAL_LASTS, "$p opens before you.");
}

pub fn spring(game: &mut Game, me: CharId) {
    let look = Markup::new("A spring of clear water wells up here.");
    let plain = ObjectProto::plain(CONJURED, "spring water".into(), "a spring".into(), look);
    let function = Function::Vessel(Vessel { liquid: Liquid::Water, capacity: None, amount: 0, poisoned: false });
    create(game, me, ObjectProto { kind: ObjectType::Fountain, function, ..plain }, SPRING_LASTS, "$p wells up.");
}

fn create(game: &mut Game, me: CharId, proto: ObjectProto, lasts: Span, news: &str) {
    let room = game.world[me].room();
    if let Err(refusal) = limits::room_on_floor(&game.world, room) {
        return game.report(me, Err(refusal));
    }
    let proto = ObjectProto { flags: ObjectFlag::Fixed | ObjectFlag::Magic, ..proto };
    let item = game.world.create_object(&Arc::new(proto), Place::Floor(room));
    timers::crumble_after(game, item, lasts);
    Scene::of(me).item(item).show(game, news, news);
}

/// Gives a wand or a staff back half of the charges that it lacks.
pub fn recharge(game: &mut Game, me: CharId, id: ItemId) {
    let item = &game.world[id];
    let has_charges = matches!(item.proto.kind, ObjectType::Wand | ObjectType::Staff);
    let lacking = if has_charges { item.uses_lacking() } else { 0 };
    if lacking == 0 {
        return Scene::of(me).item(id).tell(game, me, "$p lacks no charges.");
    }
    if let Some(charges) = &mut game.world.item_mut(id).uses {
        *charges += lacking.div_ceil(2);
    }
    Scene::of(me).item(id).show(game, "$p hums with new power.", "$p hums.");
}
