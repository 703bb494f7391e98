//! The commands that cast and teach spells, and give affects.

use std::sync::Arc;

use super::run::{Flow, Halt, Run};
use crate::area::{Lasting, Power};
use crate::game::core::Game;
use crate::game::engine::magic::{self, affects};
use crate::rules::{Affect, Apply, Position};
use crate::script::mask::bare;
use crate::script::{Property, affect_called, first_word, integer};
use crate::text::{Style, words};

const SECONDS_PER_GAME_HOUR: u32 = 75;
const MAX_AFFECT_HOURS: i64 = 1000;
const MAX_AFFECT_AMOUNT: i64 = 1000;

/// Reads the name of a spell, which is in single quotes if anything follows it. Returns the spell and what follows.
fn parse_spell<'a>(game: &Game, text: &'a str) -> Flow<(Arc<Power>, &'a str)> {
    let (name, rest) = text.trim_start_matches('\'').split_once('\'').unwrap_or((text, ""));
    let Some(power) = game.world.atlas.power_called(&bare(name)) else {
        return Err(Halt::Fault(format!("there is no spell '{name}'")));
    };
    Ok((power.clone(), rest.trim()))
}

impl Run {
    /// `dg_cast 'SPELL' [TARGET]`.
    pub fn cast(&self, game: &mut Game, arguments: &str) -> Flow {
        let (power, rest) = parse_spell(game, arguments)?;
        let here = self.here(game)?;
        let (target, _) = first_word(rest);
        let target = if target.is_empty() { None } else { Some(self.find_person(game, target)?) };
        if let Some(me) = self.owner.person() {
            magic::cast_as_character(game, me, &power, target);
            return Ok(());
        }
        // An object or a room casts through a stand-in, which needs a room and a name.
        let stand_in_name = match self.owner.item() {
            Some(item) => game.world[item].name().into_owned(),
            None => "the air".into(),
        };
        magic::cast_through_stand_in(game, here, stand_in_name, &power, target);
        Ok(())
    }

    /// `%teach% PLAYER SPELL`.
    pub fn teach(&self, game: &mut Game, learner: &str, spell: &str) -> Flow {
        let learner = self.find_person(game, learner)?;
        let (power, _) = parse_spell(game, spell)?;
        let name = &power.name;
        let Some(player) = game.world.player_mut(learner) else { return Ok(()) };
        let is_new = player.learnt.insert(name.clone());
        game.world.refresh(learner);
        if is_new {
            game.tell(learner, Style::Good.on(format!("You learn {name}! Type 'use {name}'.")));
        }
        Ok(())
    }

    /// `dg_affect TARGET PROPERTY VALUE HOURS`, where the value is an amount, `on` or `off`.
    pub fn affect(&self, game: &mut Game, target: &str, arguments: &str) -> Flow {
        let target = self.find_person(game, target)?;
        let arguments = bare(arguments);
        let (name, rest) = first_word(&arguments);
        let (value, hours) = first_word(rest);
        let property = affect_called(name).ok_or_else(|| Halt::Fault(format!("there is no affect '{name}'")))?;
        let spell = words::with_article(&game.world.words().spell);
        let source = match property {
            Property::Affect(affect) => format!("{spell} of {}", game.world.rules().affect_name(affect)),
            Property::Apply(apply) => format!("{spell} of {}", game.world.rules().apply_name(apply)),
        };
        if value == "off" {
            affects::end(game, target, |timed| timed.source == source);
            return Ok(());
        }

        let mut lasting = Lasting {
            seconds: integer(hours).clamp(1, MAX_AFFECT_HOURS) as u32 * SECONDS_PER_GAME_HOUR,
            feels: format!("You come under {source}."),
            ..Lasting::default()
        };
        match property {
            Property::Affect(affect) => {
                lasting.hostile = affect.is_hostile();
                if affect != Affect::Charm {
                    lasting.gives.push(affect);
                }
            }
            Property::Apply(apply) => {
                let amount = self.bonus_amount(apply, name, value);
                lasting.hostile = amount < 0;
                lasting.applies.extend([(apply, amount)]);
            }
        }
        let strength = f64::from(game.world[target].level + 4);
        affects::give(game, target, target, &source, &lasting, strength);
        if game.world[target].posture == Position::Sleeping {
            game.world.disengage(target);
        }
        Ok(())
    }

    /// Diku's armour and saves are better when lower, so in an imported script their sign is reversed.
    fn bonus_amount(&self, apply: Apply, name: &str, value: &str) -> i32 {
        let amount = integer(value).clamp(-MAX_AFFECT_AMOUNT, MAX_AFFECT_AMOUNT) as i32;
        let is_better_when_lower = apply == Apply::Armor || name.to_lowercase().starts_with("saving");
        if self.trigger.source.imported && is_better_when_lower { -amount } else { amount }
    }
}
