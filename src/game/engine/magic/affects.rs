//! Effects that last a while, such as poison, sleep and sanctuary.

use enumset::EnumSet;

use super::{aim, describe, minions};
use crate::area::{Lasting, MobileFlag, ObjectFlag};
use crate::game::core::{CharacterTimer, Game, Outcome, Scene, Timer};
use crate::game::engine::{combat, life};
use crate::rules::{Affect, Position, Pulse, Skill, Span};
use crate::text::{Style, Table};
use crate::world::{CharId, Character, ItemId, TimedAffect};

const POISON_INTERVAL: Span = Span::ROUND.times(2);
const WEARING_STEP: Span = Span::minutes(1);

/// Puts the target under a lasting effect, unless it is immune. `skill` sets the strength of a poison.
pub fn give(game: &mut Game, caster: CharId, target: CharId, source: &str, lasting: &Lasting, skill: f64) {
    if target != caster && !is_proof(&game.world[target], lasting) {
        let scene = Scene::of(caster).target(target).text(source).aside();
        scene.show(game, "Your $t takes hold of $N.", "$n's $t takes hold of $N.");
    }
    give_quietly(game, caster, target, source, lasting, skill);
}

/// Like `give`, for a power whose own line has been told.
pub fn give_quietly(game: &mut Game, caster: CharId, target: CharId, source: &str, lasting: &Lasting, skill: f64) {
    if is_proof(&game.world[target], lasting) {
        Scene::of(caster).target(target).text(source).tell(game, caster, "$N is proof against $t.");
        return;
    }
    let gives: EnumSet<Affect> = lasting.gives.iter().copied().collect();
    let style = if lasting.hostile { Style::Bad } else { Style::Good };
    game.tell(target, style.on(&lasting.feels));

    let timed = TimedAffect {
        source: source.into(),
        until: game.world.now + Span::seconds(lasting.seconds),
        gives,
        applies: lasting.applies.iter().map(|(&apply, &amount)| (apply, amount)).collect(),
        hostile: lasting.hostile,
        venom: if !gives.is_disjoint(Affect::Poison | Affect::Plague) { (skill / 3.0).ceil() as i32 } else { 0 },
        caster: if caster == target { None } else { Some(caster) },
    };
    add(game, target, timed);

    if gives.contains(Affect::Sleep) {
        game.world.disengage(target);
        game.world[target].posture = Position::Sleeping;
        Scene::of(target).tell_room(game, "$n falls asleep.");
    } else if gives.contains(Affect::Charm) {
        game.world.disengage(target);
        minions::add(game, caster, target);
    }
}

fn is_proof(character: &Character, lasting: &Lasting) -> bool {
    lasting.gives.iter().any(|&affect| is_immune(character, affect))
}

fn is_immune(character: &Character, affect: Affect) -> bool {
    match affect {
        Affect::Blind => character.flagged(MobileFlag::NoBlind),
        Affect::Sleep => character.flagged(MobileFlag::NoSleep),
        Affect::Charm => character.is_player() || character.flagged(MobileFlag::NoCharm),
        _ => false,
    }
}

/// Adds an effect without a word. It replaces any other from the same source.
pub fn add(game: &mut Game, target: CharId, timed: TimedAffect) {
    game.world[target].timed.retain(|other| other.source != timed.source);
    game.world[target].timed.push(timed);
    after_change(game, target);
    set_timers(game, target);
}

fn after_change(game: &mut Game, id: CharId) {
    game.world.refresh(id);
    game.world.touch(id);
    life::body::start_regenerating(game, id);
}

/// Sets the timers of whatever the character is under.
pub fn set_timers(game: &mut Game, id: CharId) {
    let timed = &game.world[id].timed;
    let is_poisoned = timed.iter().any(|timed| timed.venom > 0);
    // A far end is approached in steps that all affects share, so renewing one again and again adds no timers.
    if let Some(first_end) = timed.iter().map(|timed| timed.until).min() {
        let next_step = Pulse((game.world.now.0 / WEARING_STEP.0 + 1) * WEARING_STEP.0);
        let due = first_end.min(next_step);
        game.after(due.since(game.world.now), Timer::Character(id, CharacterTimer::WearOff(due)));
    }
    if is_poisoned {
        game.after(POISON_INTERVAL, Timer::Character(id, CharacterTimer::Poison));
    }
}

/// Ends the effects that `is_over` picks, and returns how many there were.
pub fn end(game: &mut Game, id: CharId, is_over: impl Fn(&TimedAffect) -> bool) -> usize {
    let ended: Vec<TimedAffect> = game.world[id].timed.extract_if(.., |timed| is_over(timed)).collect();
    if !ended.is_empty() {
        after_change(game, id);
    }
    for timed in &ended {
        game.tell(id, Style::Notice.on(format!("The effect of {} ends.", timed.source)));
        if timed.gives.contains(Affect::Sleep)
            && let Some(mobile) = game.world[id].mobile()
        {
            game.world[id].posture = mobile.proto.position;
        }
        if timed.gives.contains(Affect::Charm) {
            minions::release(game, id);
        }
    }
    ended.len()
}

/// Ends the effects whose time is up.
pub fn wear_off(game: &mut Game, id: CharId) {
    let now = game.world.now;
    end(game, id, |timed| timed.until <= now);
    set_timers(game, id);
}

/// Ends any magical sleep.
pub fn end_sleep(game: &mut Game, id: CharId) {
    end(game, id, |timed| timed.gives.contains(Affect::Sleep));
}

/// Ends any charm, which frees a minion from its master.
pub fn end_charm(game: &mut Game, id: CharId) {
    end(game, id, |timed| timed.gives.contains(Affect::Charm));
}

/// Attacking gives away the hidden and the invisible.
pub fn break_cover(game: &mut Game, id: CharId) {
    end(game, id, |timed| timed.gives.contains(Affect::Hide) || timed.gives.contains(Affect::Invisible));
}

pub fn poison_by_food(game: &mut Game, me: CharId) {
    let feels = "Your stomach turns. That was poisoned!".into();
    let lasting = Lasting { seconds: 30, gives: vec![Affect::Poison], hostile: true, feels, ..Lasting::default() };
    let strength = f64::from(game.world[me].level + 4);
    give(game, me, me, "food poisoning", &lasting, strength);
}

/// Deals the damage of the character's strongest poison. It kills only while the poisoner is in the room.
pub fn poison_tick(game: &mut Game, id: CharId) {
    let poisons = game.world[id].timed.iter().filter(|timed| timed.venom > 0);
    let Some(strongest) = poisons.max_by_key(|timed| timed.venom) else { return };
    let poisoner = strongest.caster.filter(|caster| game.world.room_of(id).people().contains(caster));
    let damage = match poisoner {
        Some(_) => strongest.venom,
        None => strongest.venom.min(game.world[id].vitals.hp - 1),
    };
    let ill = if strongest.gives.contains(Affect::Plague) { "fever" } else { "poison" };
    game.after(POISON_INTERVAL, Timer::Character(id, CharacterTimer::Poison));
    if damage > 0 {
        let scene = Scene::of(id).text(ill).routine();
        scene.style(Style::Bad).tell(game, id, &format!("The $t burns in you. [{damage}]"));
        scene.tell_room(game, "$n shudders with $t.");
        combat::hurt(game, poisoner, id, damage);
    }
}

/// Ends the effects that give any of the ailments, and returns whether there were any. Lifting a curse from an ally
/// lifts it from their things too.
pub(super) fn cure(game: &mut Game, caster: CharId, target: CharId, ailments: &[Affect]) -> bool {
    let mut cured = end(game, target, |timed| ailments.iter().any(|&ailment| timed.gives.contains(ailment)));
    let is_asked_for = aim::are_allies(game, caster, target) || game.world[caster].flagged(MobileFlag::Healer);
    let is_willing = game.world[target].is_player() && is_asked_for;
    if is_willing && ailments.contains(&Affect::Curse) {
        cured += uncurse_items(game, target);
    }

    if cured > 0 && target != caster {
        Scene::of(caster).target(target).tell(game, caster, "$N is cured.");
    }
    cured > 0
}

/// Returns how many items were cursed. They stay where they are, and can now be taken off and parted with.
fn uncurse_items(game: &mut Game, bearer: CharId) -> usize {
    let belongings = game.world[bearer].belongings();
    let cursed: Vec<ItemId> = belongings.filter(|&item| game.world[item].has(ObjectFlag::Cursed)).collect();
    for &item in &cursed {
        Scene::of(bearer).item(item).style(Style::Good).tell(game, bearer, "The curse lifts from $p.");
        game.world.item_mut(item).is_uncursed = true;
    }
    cursed.len()
}

/// Ends the effects that help the target.
pub(super) fn dispel(game: &mut Game, caster: CharId, target: CharId) {
    let ended = end(game, target, |timed| !timed.hostile);
    let news = if ended > 0 {
        format!("$N's {} unravels.", game.world.rules().skill_name(&Skill::MAGIC))
    } else {
        format!("$N is under no {} that you can undo.", game.world.words().spell)
    };
    Scene::of(caster).target(target).tell(game, caster, &news);
}

/// The command `affects`.
pub fn show(game: &mut Game, me: CharId, (): ()) -> Outcome {
    let world = &game.world;
    let mut table = Table::new(&["From", "Left", "Effect"]);
    for timed in &world[me].timed {
        let time_left = timed.until.since(world.now);
        let perks = world.atlas.power(&timed.source).into_iter().flat_map(|power| power.lasting_perks());
        let changes = describe::changes(world.rules(), timed.gives.iter(), timed.applies.iter().copied(), perks);
        table.row([timed.source.clone(), time_left.to_string(), changes]);
    }
    for archetype in world[me].archetypes().filter(|archetype| !archetype.affects.is_empty()) {
        table.row([archetype.name.clone(), "always".into(), world.rules().list_affects(archetype.affects)]);
    }
    for (_, item) in world[me].worn() {
        let item = &world[item];
        if !item.proto.affects.is_empty() {
            table.row([item.name().into(), "while worn".into(), world.rules().list_affects(item.proto.affects)]);
        }
    }
    for power in super::known(world, me).filter(|power| power.is_passive()) {
        table.row([power.name.clone(), "always".into(), describe::perks(world.rules(), &power.passive)]);
    }
    if let Some(burden) = describe::burden(world, me) {
        table.row(["heavy armour".into(), "while worn".into(), burden]);
    }
    if table.is_empty() { game.reply(me, "Nothing affects you.") } else { game.reply(me, table) }
}

pub(super) const STEALTH: EnumSet<Affect> = enumset::enum_set!(Affect::Invisible | Affect::Hide | Affect::Sneak);

/// `visible`: ends invisibility, hiding and sneaking.
pub fn visible(game: &mut Game, me: CharId, (): ()) -> Outcome {
    let ended = end(game, me, |timed| !timed.gives.is_disjoint(STEALTH));
    if !game.world[me].affects().is_disjoint(STEALTH) {
        return game
            .reply(me, "What still conceals you is your nature or something that you wear. 'affects' shows which.");
    }
    game.reply(me, if ended > 0 { "You are in plain sight again." } else { "You are in plain sight already." })
}
