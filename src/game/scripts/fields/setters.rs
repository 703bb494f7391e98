//! Changing a character through a field's brackets, as in `%actor.gold(-10)%`.

use super::character::{QUEST_POINTS, quest_points};
use crate::game::commands::preferences;
use crate::game::core::{Game, Thing};
use crate::game::engine::combat::experience;
use crate::game::engine::life;
use crate::game::scripts::restraint::{Reward, over_limit};
use crate::game::scripts::run::{Flow, Halt, Run};
use crate::game::scripts::variables;
use crate::rules::{Alignment, Gold, MAX_NEED, Named, Position};
use crate::script::mask::bare;
use crate::script::{Field, integer};
use crate::world::{CharId, Purse};

const MAX_AMOUNT: i64 = 1_000_000_000;

/// The amount is added to vitals, gold, experience and quest points. Other fields are set to the argument, or are left
/// alone if they cannot be set.
pub(super) fn set(run: &Run, game: &mut Game, id: CharId, field: Field, argument: &str) -> Flow {
    if is_read_only(field) {
        return Err(Halt::Fault("Mudlark cannot change that field for good; dg_affect changes it for a while".into()));
    }
    if !is_settable(field) {
        return Ok(());
    }
    run.must_be_in_reach(game, Thing::Person(id))?;
    run.must_be_own_or_near(game, Thing::Person(id))?;
    let asked = integer(argument).clamp(-MAX_AMOUNT, MAX_AMOUNT);
    let reward = match field {
        Field::Gold if asked > 0 => Some(Reward::Gold),
        Field::Exp if asked > 0 && game.world[id].is_player() => Some(Reward::Xp),
        _ => None,
    };
    let amount = reward.map_or(asked, |kind| run.allow_reward(game, Some(id), kind, asked as u64) as i64);
    let need = amount.clamp(0, MAX_NEED.into()) as i32;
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
        (Field::Gold, _) => add_gold(game, id, amount),
        (Field::Questpoints, _) => {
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
    matches!(field, Hunger | Thirst | Drunk | Title | Exp | Hitp | Mana | Move | Align | Pos | Gold | Questpoints)
}

/// Whether it is a field that tbaMUD's scripts can change for good, and ours cannot.
fn is_read_only(field: Field) -> bool {
    let is_stat = field.stat().is_some();
    is_stat || matches!(field, Field::Maxhitp | Field::Maxmana | Field::Maxmove | Field::Level | Field::Class)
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
