//! Changing a character through a field's brackets, as in `%actor.gold(-10)%`.

use super::character::{QUEST_POINTS, quest_points};
use crate::game::commands::preferences;
use crate::game::core::{Game, Thing};
use crate::game::engine::combat::experience;
use crate::game::engine::life;
use crate::game::engine::magic::affects;
use crate::game::scripts::restraint::{Reward, over_limit};
use crate::game::scripts::run::{Flow, Halt, Run};
use crate::game::scripts::variables;
use crate::rules::{Alignment, Apply, Gold, MAX_NEED, Named, Needs, Position, Span, progress};
use crate::script::mask::bare;
use crate::script::{Field, integer};
use crate::world::{Change, CharId, ItemId, Purse, TimedAffect};

const MAX_AMOUNT: i64 = 1_000_000_000;
/// The most that one call gives in tbaMUD.
const TBAMUDS_MOST_XP: i64 = 1000;
const MAX_BONUS: i32 = 100;
const BONUS_LASTS: Span = Span::minutes(24 * 60);

/// The amount is added to vitals, gold, experience and quest points. Other fields are set to the argument, or are left
/// alone if they cannot be set.
pub(super) fn set(run: &Run, game: &mut Game, id: CharId, field: Field, argument: &str) -> Flow {
    if is_read_only(field) {
        return Err(Halt::Fault("Mudlark cannot change that field for good; dg_affect changes it for a while".into()));
    }
    if !is_settable(field) {
        return Ok(());
    }
    run.may_act_on(game, Thing::Person(id))?;
    let mut asked = integer(argument).clamp(-MAX_AMOUNT, MAX_AMOUNT);
    let is_tbamuds = run.trigger.plays_like_tbamud();
    if field == Field::Exp && is_tbamuds {
        asked = progress::from_tbamuds_xp(asked.min(TBAMUDS_MOST_XP));
    }
    let reward = match field {
        Field::Gold if asked > 0 => Some(Reward::Gold),
        Field::Exp if asked > 0 && game.world[id].is_player() => Some(Reward::Xp),
        _ => None,
    };
    let amount = reward.map_or(asked, |kind| run.allow_reward(game, Some(id), kind, asked as u64) as i64);
    let need = if is_tbamuds && amount == -1 { Needs::NEVER } else { amount.clamp(0, MAX_NEED.into()) as i32 };
    let max = game.world[id].max_vitals();
    let character = &mut game.world[id];
    let is_fighting = character.fighting.is_some();
    match (field, character.player_mut()) {
        (Field::Hunger, Some(player)) => player.needs.food = need,
        (Field::Thirst, Some(player)) => player.needs.water = need,
        (Field::Drunk, Some(player)) => player.needs.drink = need,
        (Field::Title, Some(player)) => {
            player.title = preferences::check_title(&bare(argument)).map_err(|_| Halt::Absent)?;
        }
        (Field::Exp, Some(player)) if amount <= 0 => player.xp = player.xp.saturating_sub(amount.unsigned_abs()),
        (Field::Exp, Some(_)) => experience::gain(game, id, amount as u64),
        (Field::Hitp, _) => add_within(&mut character.vitals.hp, amount, 1, max.hp),
        (Field::Mana, _) => add_within(&mut character.vitals.mana, amount, 0, max.mana),
        (Field::Move, _) => add_within(&mut character.vitals.moves, amount, 0, max.moves),
        (Field::Align, _) => character.alignment = Alignment::clamped(amount),
        (Field::Pos, _) if !is_fighting => {
            if let Some(position) = Position::from_prefix(&bare(argument))
                && position != Position::Fighting
            {
                character.posture = position;
            }
        }
        (Field::Hitroll, _) => add_bonus(game, id, Apply::Hitroll, amount),
        (Field::Damroll, _) => add_bonus(game, id, Apply::Damroll, amount),
        (Field::Gold, _) => add_gold(game, id, amount),
        (Field::Questpoints | Field::Qp | Field::Qpnts, _) => {
            let points = quest_points(game, id).saturating_add(amount);
            variables::store(game, Thing::Person(id), 0, QUEST_POINTS, Some(points.to_string()))?;
        }
        _ => return Ok(()),
    }
    game.world.touch(id);
    life::body::start_regenerating(game, id);
    match reward {
        Some(kind) if amount < asked => Err(over_limit(kind)),
        _ => Ok(()),
    }
}

/// The brackets of any other field hold a question, as in `%actor.has_item(3001)%`.
fn is_settable(field: Field) -> bool {
    use Field::*;
    #[rustfmt::skip]
    const SETTABLE: &[Field] = &[
        Hunger, Thirst, Drunk, Title, Exp, Hitp, Mana, Move, Align, Pos, Hitroll, Damroll, Gold, Questpoints, Qp, Qpnts,
    ];
    SETTABLE.contains(&field)
}

/// Whether it is a field that tbaMUD's scripts can change for good, and ours cannot.
fn is_read_only(field: Field) -> bool {
    let is_stat = field.stat().is_some();
    is_stat || matches!(field, Field::Maxhitp | Field::Maxmana | Field::Maxmove | Field::Level | Field::Class)
}

/// A character has no bonus of its own to change, so it is put under one for a day.
fn add_bonus(game: &mut Game, id: CharId, apply: Apply, amount: i64) {
    let source = format!("altered {apply}");
    let earlier = game.world[id].timed.iter().filter(|timed| timed.source == source).flat_map(|timed| &timed.applies);
    let mut total = earlier.map(|&(_, amount)| amount).sum();
    add_within(&mut total, amount, -MAX_BONUS, MAX_BONUS);
    let until = game.world.now + BONUS_LASTS;
    let timed = TimedAffect {
        source,
        until,
        gives: Default::default(),
        applies: vec![(apply, total)],
        hostile: false,
        venom: 0,
        caster: None,
    };
    affects::add(game, id, timed);
}

/// What an item gains in worth counts as gold that the script has given.
pub(super) fn add_to_cost(run: &Run, game: &mut Game, item: ItemId, asked: i64) -> Flow {
    run.must_be_own_or_near(game, Thing::Item(item))?;
    if game.world[item].vnum().is_none() {
        return Ok(());
    }
    let mut amount = asked.clamp(-MAX_AMOUNT, MAX_AMOUNT);
    if amount > 0 {
        let bearer = game.world.bearer(item);
        amount = run.allow_reward(game, bearer, Reward::Gold, amount as u64) as i64;
    }
    let value = game.world[item].proto.value.0.saturating_add_signed(amount);
    game.world.change_item(item, Change::Value(Gold(value)));
    Ok(())
}

fn add_within(value: &mut i32, amount: i64, min: i32, max: i32) {
    let sum = i64::from(*value) + amount;
    *value = sum.clamp(min.into(), max.into()) as i32;
}

fn add_gold(game: &mut Game, id: CharId, amount: i64) {
    let purse = Purse::Character(id);
    let gold = Gold(amount.unsigned_abs());
    if amount < 0 {
        game.world.move_gold_up_to(purse, Purse::Outside, gold);
    } else {
        game.world.mint(purse, gold);
    }
}
