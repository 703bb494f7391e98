//! Potions, scrolls, wands and staves. They cost no mana, and cast at their own level.

use std::sync::Arc;

use super::aim::{self, Target};
use super::{Casting, effects, must_allow_magic, take_time};
use crate::area::{Aim, ObjectType, Power};
use crate::command::{self, Pick, word};
use crate::game::core::questions::Act;
use crate::game::core::{Game, Outcome, Refusal, Scene};
use crate::game::engine::things::{limits, wear};
use crate::rules::skills::PAR;
use crate::rules::{Apply, magic};
use crate::world::{CharId, ItemId};

/// The item that the first word names, and the words after it. A wand or a staff need not be named.
fn find<'a>(
    game: &Game,
    me: CharId,
    kind: Option<ObjectType>,
    words: Option<&'a str>,
) -> Outcome<(ItemId, Option<&'a str>)> {
    let world = &game.world;
    let fitting = || {
        let fits = |&item: &ItemId| {
            world[item].proto.magic().is_some() && kind.is_none_or(|kind| world[item].proto.kind == kind)
        };
        let mut items: Vec<ItemId> = world[me].belongings().filter(fits).collect();
        items.sort_by_key(|&item| (world[item].is_used_up(), world[item].pool().is_some()));
        items.into_iter()
    };
    let named =
        |name: &str| game.items_among(me, &command::parse(command::pick, name).ok()?, fitting()).first().copied();
    let first = words.and_then(|words| word(words).ok());
    if let Some(item) = words.and_then(named) {
        Ok((item, None))
    } else if let Some((item, rest)) = first.and_then(|(rest, name)| Some((named(name)?, rest.trim()))) {
        Ok((item, Some(rest).filter(|rest| !rest.is_empty())))
    } else if let Some(item) = fitting().next().filter(|_| matches!(kind, Some(ObjectType::Wand | ObjectType::Staff))) {
        Ok((item, words))
    } else {
        let what = kind.map_or("potion, scroll, wand or staff".into(), |kind| kind.to_string());
        match first {
            Some((_, name)) if fitting().next().is_some() => {
                refuse!("You have no {what} called '{}'.", Pick::first(name))
            }
            _ if fitting().next().is_none() => refuse!("You have no {what}."),
            _ => Err(Refusal::Usage),
        }
    }
}

fn target(game: &Game, me: CharId, kind: ObjectType, power: &Power, words: Option<&str>) -> Outcome<Target> {
    match (kind, power.aim) {
        // What is drunk acts on the drinker, for good or ill.
        (ObjectType::Potion, Aim::Foe | Aim::Foes) => Ok(Target::People(vec![me])),
        (ObjectType::Potion, Aim::Friend | Aim::Party) => aim::one(game, me, power, me),
        (ObjectType::Staff, Aim::Foe | Aim::Friend) => aim::crowd(game, me, power, power.aim == Aim::Foe),
        _ => aim::find(game, me, power, words),
    }
}

pub fn use_item(game: &mut Game, me: CharId, kind: Option<ObjectType>, words: Option<&str>) -> Outcome {
    let found = find(game, me, kind, words);
    // "use acid spit" is as natural as "use wand".
    if let Some(typed) = words.filter(|typed| {
        found.is_err() && kind.is_none() && crate::game::engine::magic::commands::find(game, me, typed).is_ok()
    }) {
        return crate::game::engine::magic::commands::cast(game, me, typed);
    }
    let (item, words) = found?;
    let proto = game.world[item].proto.clone();
    let magic = proto.magic().ok_or(Refusal::Usage)?;
    limits::must_be_own(game, item)?;
    wear::may_use(&game.world, me, &proto)?;
    must_allow_magic(&game.world, me)?;
    if proto.kind == ObjectType::Potion {
        game.may_act(me, Act::Consume { item, verb: "quaff" })?;
    }
    let powers: Vec<Arc<Power>> =
        magic.spells.iter().filter_map(|name| game.world.atlas.power(name)).cloned().collect();
    if game.world[item].is_used_up() {
        refuse!("{} has no charges left.", proto.name);
    } else if powers.is_empty() {
        refuse!("{} holds no spell that works in this game.", proto.name);
    }
    let aimed: Vec<_> = powers.iter().map(|power| target(game, me, proto.kind, power, words)).collect();
    if aimed.iter().all(Result::is_err) {
        return aimed.into_iter().try_for_each(|target| target.map(drop));
    }
    let [to_actor, to_room] = match proto.kind {
        ObjectType::Potion => ["You quaff $p.", "$n quaffs $p."],
        ObjectType::Scroll => ["You recite $p, and it crumbles.", "$n recites $p."],
        ObjectType::Wand => ["You point $p.", "$n points $p."],
        _ => ["You brandish $p.", "$n brandishes $p."],
    };
    Scene::of(me).item(item).show(game, to_actor, to_room);
    take_time(game, me, 1, proto.kind != ObjectType::Potion);
    let has_charges = matches!(proto.kind, ObjectType::Wand | ObjectType::Staff);
    game.world.item_mut(item).uses = game.world[item].uses.map(|left| left - 1);
    if !has_charges {
        game.world.destroy_item(item);
    } else if game.world[item].is_used_up() {
        game.tell(me, "That was its last charge.");
    }
    let (skill, wits) = (f64::from(magic.level + PAR), magic::mobile_wits(magic.level) + f64::from(PAR));
    for (power, target) in powers.into_iter().zip(aimed) {
        let save = power.save.unwrap_or(if has_charges { Apply::SaveRod } else { Apply::SaveSpell });
        if let Some(target) = target.ok().filter(|target| target.still_exists(&game.world)) {
            effects::carry_out(game, &Casting { caster: me, power, skill, wits, save, is_own: false }, &target);
        }
    }
    Ok(())
}
