//! Potions, pills, scrolls, wands and staves. They cost no mana, and cast at their own level.

use std::sync::Arc;

use super::aim::{self, Target};
use super::{Casting, commands, effects, for_anyone, hold_players_blows, must_allow_magic};
use crate::area::{Aim, ObjectType, Power};
use crate::command::{self, Pick, word};
use crate::game::core::questions::Act;
use crate::game::core::{Game, Outcome, Refusal, Scene};
use crate::game::engine::things::disposal::{self, Fate};
use crate::game::engine::things::{limits, wear};
use crate::rules::skills::PAR;
use crate::rules::{Apply, Span, magic};
use crate::text::words;
use crate::world::{CharId, ItemId, World};

/// A magic item to use, and the words that are left to name its target.
struct ItemUse<'a> {
    item: ItemId,
    target_words: Option<&'a str>,
}

/// One of an item's spells, with what it is aimed at.
struct AimedSpell {
    power: Arc<Power>,
    target: Target,
}

/// The commands that use a magic item of one kind, such as `quaff`. With no `kind`, this is `use`.
pub fn use_item(game: &mut Game, me: CharId, kind: Option<ObjectType>, words: Option<&str>) -> Outcome {
    let found = find_item(game, me, kind, words);
    // "use acid spit" is as natural as "use wand", and does not mean an acid potion.
    if kind.is_none()
        && let Some(typed) = words
        && let Ok((power, _)) = commands::find(game, me, typed)
    {
        let is_named_in_full = words::starts_with(typed, &power.name) && commands::must_know(game, me, &power).is_ok();
        let is_all_an_item = found.as_ref().is_ok_and(|found| found.target_words.is_none());
        if found.is_err() || (is_named_in_full && !is_all_an_item) {
            return commands::cast(game, me, typed);
        }
    }
    activate(game, me, found?)
}

/// Finds the item that all the words name, or else the first of them. A wand or a staff need not be named.
fn find_item<'a>(game: &Game, me: CharId, kind: Option<ObjectType>, words: Option<&'a str>) -> Outcome<ItemUse<'a>> {
    let candidates = magic_items(&game.world, me, kind);
    let Some(&best) = candidates.first() else {
        refuse!("You have no {}.", kind_name(kind));
    };
    if let Some(words) = words
        && let Some(item) = item_named(game, me, words, &candidates)
    {
        return Ok(ItemUse { item, target_words: None });
    }
    let split = words.and_then(|words| word(words).ok());
    if let Some((rest, name)) = split
        && let Some(item) = item_named(game, me, name, &candidates)
    {
        let rest = rest.trim();
        let target_words = if rest.is_empty() { None } else { Some(rest) };
        return Ok(ItemUse { item, target_words });
    }
    if kind.is_some_and(has_charges) {
        return Ok(ItemUse { item: best, target_words: words });
    }
    match split {
        Some((_, name)) => refuse!("You have no {} called '{}'.", kind_name(kind), Pick::first(name)),
        None => Err(Refusal::Usage),
    }
}

/// The character's magic items of that kind. Those that are used up come last, and their own come before a party's.
fn magic_items(world: &World, me: CharId, kind: Option<ObjectType>) -> Vec<ItemId> {
    let fits = |&item: &ItemId| {
        let proto = &world[item].proto;
        proto.magic().is_some()
            && kind.is_none_or(|kind| proto.kind == kind || (is_swallowed(kind) && is_swallowed(proto.kind)))
    };
    let mut items: Vec<ItemId> = world[me].belongings().filter(fits).collect();
    items.sort_by_key(|&item| (world[item].is_used_up(), world[item].pool().is_some()));
    items
}

fn item_named(game: &Game, me: CharId, name: &str, candidates: &[ItemId]) -> Option<ItemId> {
    let pick = command::parse(command::pick, name).ok()?;
    game.items_among(me, &pick, candidates.iter().copied()).first().copied()
}

fn kind_name(kind: Option<ObjectType>) -> String {
    match kind {
        Some(kind) => kind.to_string(),
        None => "potion, scroll, wand or staff".into(),
    }
}

fn is_swallowed(kind: ObjectType) -> bool {
    matches!(kind, ObjectType::Potion | ObjectType::Pill)
}

pub fn swallow(game: &mut Game, me: CharId, pill: ItemId) -> Outcome {
    activate(game, me, ItemUse { item: pill, target_words: None })
}

fn has_charges(kind: ObjectType) -> bool {
    matches!(kind, ObjectType::Wand | ObjectType::Staff)
}

fn activate(game: &mut Game, me: CharId, ItemUse { item, target_words }: ItemUse) -> Outcome {
    let proto = game.world[item].proto.clone();
    let enchantment = proto.magic().ok_or(Refusal::Usage)?;
    limits::must_be_own(game, item)?;
    if game.is_duelling(me) {
        refuse!("Nothing can be used up in a duel.");
    }
    wear::may_use(&game.world, me, &proto)?;
    must_allow_magic(&game.world, me)?;
    if is_swallowed(proto.kind) {
        let verb = if proto.kind == ObjectType::Pill { "eat" } else { "quaff" };
        game.may_act(me, Act::Consume { item, verb })?;
    }
    if game.world[item].is_used_up() {
        refuse!("{} has no charges left.", proto.name);
    }
    let powers = enchantment.spells.iter().filter_map(|name| game.world.atlas.power(name));
    // On other servers a cure heals whoever takes it.
    let powers: Vec<Arc<Power>> =
        if proto.source.imported { powers.map(for_anyone).collect() } else { powers.cloned().collect() };
    if powers.is_empty() {
        refuse!("{} holds no {} that works in this game.", proto.name, game.world.words().spell);
    }
    let spells = aim_spells(game, me, proto.kind, &powers, target_words)?;
    if !is_swallowed(proto.kind) {
        may_cast(game, me, item, &spells)?;
    }

    narrate_use(game, me, item, proto.kind);
    game.delay(me, Span::ROUND);
    if !is_swallowed(proto.kind) {
        hold_players_blows(&mut game.world, me, Span::ROUND);
    }
    spend_charge(game, me, item, proto.kind);

    let skill = f64::from(enchantment.level + PAR);
    let wits = magic::mobile_wits(enchantment.level) + f64::from(PAR);
    let usual_save = if has_charges(proto.kind) { Apply::SaveRod } else { Apply::SaveSpell };
    for AimedSpell { power, target } in spells {
        if target.still_exists(&game.world) {
            let save = power.save.unwrap_or(usual_save);
            let casting =
                Casting { caster: me, power, level: enchantment.level, skill, wits, save, is_own: false, factor: 1.0 };
            effects::carry_out(game, &casting, &target);
        }
    }
    Ok(())
}

/// Asks the scripts that a spell of the user's own would ask. They may do away with the item, or with a target.
fn may_cast(game: &mut Game, me: CharId, item: ItemId, spells: &[AimedSpell]) -> Outcome {
    for AimedSpell { power, target } in spells {
        let mut targets = target.things();
        targets.retain(|target| target.exists(&game.world));
        game.may_act(me, Act::Cast { spell: &power.name, targets: &targets })?;
    }
    if game.world.item(item).is_none_or(|thing| thing.is_used_up()) || game.world.bearer(item) != Some(me) {
        return Err(Refusal::Silent);
    }
    Ok(())
}

/// Aims those of an item's spells that have a target. If none has, this refuses as the first of them did.
fn aim_spells(
    game: &Game,
    me: CharId,
    kind: ObjectType,
    powers: &[Arc<Power>],
    words: Option<&str>,
) -> Outcome<Vec<AimedSpell>> {
    let mut spells = Vec::new();
    let mut first_refusal = None;
    for power in powers {
        match find_target(game, me, kind, power, words) {
            Ok(target) => spells.push(AimedSpell { power: power.clone(), target }),
            Err(refusal) => first_refusal = first_refusal.or(Some(refusal)),
        }
    }
    match first_refusal {
        Some(refusal) if spells.is_empty() => Err(refusal),
        _ => Ok(spells),
    }
}

fn find_target(game: &Game, me: CharId, kind: ObjectType, power: &Power, words: Option<&str>) -> Outcome<Target> {
    match (kind, power.aim) {
        // What is drunk acts on the drinker, for good or ill.
        (ObjectType::Potion | ObjectType::Pill, Aim::Foe | Aim::Foes) => Ok(Target::People(vec![me])),
        (ObjectType::Potion | ObjectType::Pill, Aim::Friend | Aim::Party) => aim::at_person(game, me, power, me),
        (ObjectType::Staff, Aim::Foe) => aim::all_foes(game, me, power),
        (ObjectType::Staff, Aim::Friend) => aim::all_allies(game, me, power),
        _ => aim::find(game, me, power, words),
    }
}

fn narrate_use(game: &mut Game, me: CharId, item: ItemId, kind: ObjectType) {
    let scene = Scene::of(me).item(item);
    match kind {
        ObjectType::Potion => scene.show(game, "You quaff $p.", "$n quaffs $p."),
        ObjectType::Pill => scene.show(game, "You swallow $p.", "$n swallows $p."),
        ObjectType::Scroll => scene.show(game, "You recite $p, and it crumbles.", "$n recites $p."),
        ObjectType::Wand => scene.show(game, "You point $p.", "$n points $p."),
        _ => scene.show(game, "You brandish $p.", "$n brandishes $p."),
    }
}

/// A wand or a staff loses a charge, and a potion or a scroll is gone.
fn spend_charge(game: &mut Game, me: CharId, item: ItemId, kind: ObjectType) {
    if let Some(charges) = &mut game.world.item_mut(item).uses {
        *charges -= 1;
    }
    if !has_charges(kind) {
        disposal::destroy(game, item, Fate::UsedUp);
    } else if game.world[item].is_used_up() {
        game.tell(me, "That was its last charge.");
    }
}
