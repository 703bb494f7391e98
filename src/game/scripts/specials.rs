//! What mobiles with a special do between fights. What they do in one is in `Special::powers`.

use rand::seq::IndexedRandom;

use crate::area::{ObjectFlag, ObjectType, Special};
use crate::game::commands::{self, Will};
use crate::game::core::{Game, Happening, Loss, Scene, sight};
use crate::game::engine::life::mobiles;
use crate::game::engine::things::{carry, coins, disposal, spill};
use crate::game::engine::{combat, magic};
use crate::rules::Direction::{East, North, South, West};
use crate::rules::{Clock, Direction, Gold, Span, Virtue};
use crate::world::{CharId, Item, ItemId, World};

use RoundStep::{Gate, Go};

const ROBBERY_CHANCE: u32 = 5;
const CAUGHT_STEALING_CHANCE: u32 = 40;
const BLESSING_CHANCE: u32 = 15;
const HIGHEST_LEVEL_BLESSED: i32 = 10;
const BLESSINGS: [&str; 5] = ["armor", "bless", "cure light", "cure poison", "refresh"];

const GATES_OPEN_HOUR: u32 = 6;
const GATES_CLOSE_HOUR: u32 = 20;

/// What the mayor does in one turn of his round.
#[derive(Clone, Copy)]
enum RoundStep {
    Go(Direction),
    /// He opens the gate in the morning, and locks it in the evening.
    Gate,
}

/// The mayor's way from his office round both of Midgaard's gates and back.
#[rustfmt::skip]
const MAYORS_ROUND: [RoundStep; 40] = [
    Go(West), Go(West), Go(North), Go(North), Go(West), Go(West), Go(West), Go(North), Go(North), Go(North),
    Go(East), Go(East), Go(East), Go(North), Go(East), Go(East), Go(East),
    Gate,
    Go(West), Go(West), Go(West), Go(West), Go(West), Go(West),
    Gate,
    Go(South), Go(South), Go(South), Go(South), Go(South), Go(East), Go(East), Go(South), Go(South),
    Go(East), Go(South), Go(East), Go(East), Go(East), Go(East),
];

/// How a mobile takes a player's gold.
#[derive(Clone, Copy, PartialEq)]
enum Theft {
    /// A victim who is awake may catch the thief.
    Pickpocket,
    /// The thief cannot be caught, and runs off.
    Snatch,
}

/// Returns whether the mobile has a special, and has used its turn on it.
pub(super) fn take_turn(game: &mut Game, me: CharId) -> bool {
    let Some(special) = special_of(&game.world, me) else { return false };
    let others = others_in_sight(&game.world, me);
    let mortal = random_mortal(game, &others);
    match special {
        Special::Guard | Special::Executioner => attack_first(game, me, &others, is_villain, "Not on my watch!"),
        Special::Patrolman => attack_first(game, me, &others, is_brawling_gangster, "That's enough of that!"),
        Special::TrollMember => attack_rival(game, me, &others, Special::OgreMember),
        Special::OgreMember => attack_rival(game, me, &others, Special::TrollMember),
        Special::Thief => mortal.is_some_and(|victim| maybe_rob(game, me, victim, Theft::Pickpocket)),
        Special::Nasty => mortal.is_some_and(|victim| maybe_rob(game, me, victim, Theft::Snatch)),
        Special::CastAdept => mortal.is_some_and(|target| maybe_bless(game, me, target)),
        Special::Fido => eat_corpse(game, me),
        Special::Janitor => pick_up_litter(game, me),
        Special::Mayor => walk_the_round(game, me),
        _ => false,
    }
}

fn special_of(world: &World, id: CharId) -> Option<Special> {
    world[id].mobile()?.proto.special
}

fn others_in_sight(world: &World, me: CharId) -> Vec<CharId> {
    let people = world.room_of(me).people().iter().copied();
    people.filter(|&id| id != me && sight::sees(world, me, id)).collect()
}

fn random_mortal(game: &mut Game, people: &[CharId]) -> Option<CharId> {
    let is_mortal = |&id: &CharId| game.world[id].is_player() && !game.world[id].rank().is_staff();
    let mortals: Vec<CharId> = people.iter().copied().filter(is_mortal).collect();
    mortals.choose(&mut game.random).copied()
}

/// Whether someone is evil, and is fighting someone better.
fn is_villain(world: &World, id: CharId) -> bool {
    let alignment = world[id].alignment;
    let is_better = |victim: CharId| world[victim].alignment.value() > alignment.value();
    alignment.virtue() == Virtue::Evil && world[id].fighting.is_some_and(is_better)
}

fn is_brawling_gangster(world: &World, id: CharId) -> bool {
    world[id].fighting.is_some() && matches!(special_of(world, id), Some(Special::TrollMember | Special::OgreMember))
}

/// The gangs keep the peace while a patrolman is in sight.
fn attack_rival(game: &mut Game, me: CharId, others: &[CharId], rival: Special) -> bool {
    let is_watched = others.iter().any(|&id| special_of(&game.world, id) == Some(Special::Patrolman));
    if is_watched {
        return false;
    }
    attack_first(game, me, others, |world, id| special_of(world, id) == Some(rival), "This is our street.")
}

/// Shouts and attacks the first foe among the others. Returns whether there was one.
fn attack_first(
    game: &mut Game,
    me: CharId,
    others: &[CharId],
    is_foe: impl Fn(&World, CharId) -> bool,
    shout: &str,
) -> bool {
    let can_attack = |&id: &CharId| is_foe(&game.world, id) && combat::is_fair_fight(game, me, id);
    let Some(foe) = others.iter().copied().find(can_attack) else { return false };
    Scene::of(me).text(shout).tell_room(game, "$n shouts, '$t'");
    combat::attack(game, me, foe);
    true
}

fn maybe_rob(game: &mut Game, me: CharId, victim: CharId, theft: Theft) -> bool {
    if !game.chance(ROBBERY_CHANCE) {
        return false;
    }
    rob(game, me, victim, theft);
    true
}

/// A thief robs only those who could attack it, since the gold can be had back from its corpse.
fn rob(game: &mut Game, me: CharId, victim: CharId, theft: Theft) {
    if combat::may_attack(game, victim, me).is_err() {
        return;
    }
    let scene = Scene::of(me).target(victim);
    if theft == Theft::Pickpocket && game.world[victim].is_awake() && game.chance(CAUGHT_STEALING_CHANCE) {
        scene.show_three(game, "", "You catch $n's hand in your purse!", "$N catches $n's hand in $S purse.");
        return;
    }
    let tenth_of_purse = game.world[victim].gold().0 / 10;
    let limit_for_level = 10 * game.world[me].level.max(1) as u64;
    let wanted = Gold(tenth_of_purse.min(limit_for_level));
    let taken = game.world.coins(wanted);
    if wanted > Gold::NONE && coins::entrust(game, victim, wanted, me).is_ok() {
        let template = match theft {
            Theft::Pickpocket => "$n brushes past you, and your purse is $t lighter.",
            Theft::Snatch => "$n snatches $t from you, and runs!",
        };
        scene.text(&taken).tell(game, victim, template);
        game.announce(Happening::BelongingsChanged { who: victim, how: Loss::Robbed });
    }
    if theft == Theft::Snatch {
        mobiles::wander(game, me);
    }
}

fn maybe_bless(game: &mut Game, me: CharId, target: CharId) -> bool {
    if game.world[target].level > HIGHEST_LEVEL_BLESSED || !game.chance(BLESSING_CHANCE) {
        return false;
    }
    let name = BLESSINGS.choose(&mut game.random);
    if let Some(power) = name.and_then(|name| game.world.atlas.power(name)).cloned() {
        magic::cast_as_character(game, me, &power, Some(target));
    }
    true
}

fn find_on_floor(world: &World, me: CharId, is_wanted: impl Fn(&Item) -> bool) -> Option<ItemId> {
    world.room_of(me).items().iter().copied().find(|&item| is_wanted(&world[item]))
}

/// Fido eats the corpse of a mobile, and leaves what was in it.
fn eat_corpse(game: &mut Game, me: CharId) -> bool {
    let is_mobile_corpse = |item: &Item| item.is_corpse() && item.corpse_owner().is_none();
    let Some(corpse) = find_on_floor(&game.world, me, is_mobile_corpse) else { return false };
    Scene::of(me).item(corpse).tell_room(game, "$n gulps down $p.");
    let contents = game.world[corpse].contents().to_vec();
    spill::onto_floor(game, contents, game.world[me].room());
    disposal::discard(game, corpse);
    true
}

fn is_litter(item: &Item) -> bool {
    !item.has(ObjectFlag::Fixed)
        && !item.is_money()
        && item.contents().is_empty()
        && (item.proto.kind == ObjectType::Trash || item.value() < Gold(10))
}

fn pick_up_litter(game: &mut Game, me: CharId) -> bool {
    let world = &game.world;
    let is_wanted = |&item: &ItemId| is_litter(&world[item]) && mobiles::may_pick_up(world, me, item);
    let Some(litter) = world.room_of(me).items().iter().copied().find(is_wanted) else { return false };
    // The turn is used even if the janitor cannot carry it.
    let _ = carry::take_if_allowed(game, me, litter);
    true
}

/// The mayor takes a step each turn from six in the morning, to open the gates, and from eight in the evening, to lock
/// them. Returns whether he is on a round.
fn walk_the_round(game: &mut Game, me: CharId) -> bool {
    let now = game.world.now;
    let hour = Clock::at(now).hour;
    if hour < GATES_OPEN_HOUR {
        return false;
    }
    let is_morning = hour < GATES_CLOSE_HOUR;
    let start_hour = if is_morning { GATES_OPEN_HOUR } else { GATES_CLOSE_HOUR };
    let pulses_since_start = u64::from(hour - start_hour) * Span::GAME_HOUR.0 + now.0 % Span::GAME_HOUR.0;
    let turn = pulses_since_start / mobiles::TURN.0;
    let Some(&step) = MAYORS_ROUND.get(turn as usize) else { return false };

    let lines: &[&str] = match step {
        Go(way) => &["stand", way.short()],
        Gate if is_morning => &["unlock gate", "open gate", "say Another day, and the town is open."],
        Gate => &["close gate", "lock gate", "say That is the town shut for the night."],
    };
    for line in lines {
        // A script that an earlier command set off may have purged him.
        if game.world.character(me).is_some() {
            let _ = commands::perform(game, me, line, Will::Compelled);
        }
    }
    true
}
