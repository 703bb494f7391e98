//! Changing a character: `set`, `skillset`, `advance`, `restore` and `resetpassword`.

use std::ops::RangeInclusive;

use nom::Parser;
use nom::branch::alt;
use nom::combinator::opt;
use nom::sequence::preceded;

use crate::command::{Parse, keyword, named, text, word};
use crate::game::core::dialog::await_answer;
use crate::game::core::{Answer, Game, Outcome, Request, Scene, reach, saving};
use crate::game::engine::combat::experience;
use crate::game::engine::life;
use crate::game::engine::magic::affects;
use crate::game::session::throttle::Throttle;
use crate::rules::skills::{PAR, Proficiency};
use crate::rules::{Alignment, Class, Gold, MAX_NEED, Named, Needs, Sex, Skill, named, progress};
use crate::text::{Style, words};
use crate::world::{CharId, Purse};

named! {
    pub enum Field as "field" { Gold, Bank, Hp, Mana, Moves, Level, Xp, Alignment, Class, Sex, Title, Food, Water }
}

pub fn grammar(input: &str) -> Parse<'_, (&str, Field, &str)> {
    // ROM has a word for the kind of target first.
    preceded(opt(alt((keyword("mob"), keyword("char")))), (word, named, text)).parse(input)
}

fn within(typed: &str, range: RangeInclusive<i64>) -> Outcome<i64> {
    let number = typed.parse().ok().filter(|number| range.contains(number));
    number.ok_or_else(|| format!("That takes a whole number from {} to {}.", range.start(), range.end()).into())
}

/// Runs `change` on oneself or on someone of lower rank, and says what it returns once that is saved.
fn amend(
    game: &mut Game,
    me: CharId,
    whom: &str,
    change: impl FnOnce(&mut Game, CharId) -> Outcome<String> + Send + 'static,
) -> Outcome {
    reach::with_anyone(game, me, whom, move |game, other| {
        reach::must_be_self_or_below(game, me, other)?;
        let news = change(game, other)?;
        game.world.refresh(other);
        game.world.touch(other);
        life::body::start_mending(game, other);
        saving::confirm(game, me, words::capitalised(&format!("{} {news}.", game.world[other].name())));
        Ok(())
    })
}

pub fn set(game: &mut Game, me: CharId, (whom, field, value): (&str, Field, &str)) -> Outcome {
    let value = value.to_owned();
    amend(game, me, whom, move |game, other| {
        let (most, small) = (game.world[other].max_vitals(), |least: i32, most: i32| {
            within(&value, least.into()..=most.into()).map(|n| n as i32)
        });
        match field {
            Field::Gold | Field::Bank => {
                let purse = if field == Field::Gold {
                    Purse::Character(other)
                } else {
                    game.player(other).map(|_| Purse::Bank(other))?
                };
                let amount = Gold(within(&value, 0..=Gold::MAX.0 as i64)? as u64);
                game.world.pour_gold(purse, Purse::Outside, Gold::MAX);
                game.world.mint(purse, amount);
            }
            Field::Hp => game.world[other].vitals.hp = small(1, most.hp)?,
            Field::Mana => game.world[other].vitals.mana = small(0, most.mana)?,
            Field::Moves => game.world[other].vitals.moves = small(0, most.moves)?,
            Field::Level => {
                let level = small(1, game.settings.game.level_cap)?;
                game.player_mut(other)?.xp = progress::xp_for_level(level);
                experience::set_level(game, other, level);
            }
            Field::Xp => game.player_mut(other)?.xp = within(&value, 0..=Gold::MAX.0 as i64)? as u64,
            Field::Alignment => {
                game.world[other].alignment = Alignment::clamped(small(-Alignment::LIMIT, Alignment::LIMIT)?.into())
            }
            Field::Class => {
                let class = Class::parse(&value)?;
                let player = game.player_mut(other)?;
                player.class = class;
                player.lost_class = None;
            }
            Field::Sex => game.world[other].sex = Sex::parse(&value)?,
            Field::Title => {
                game.player_mut(other)?.title =
                    if value == "none" { String::new() } else { crate::game::commands::preferences::fit_title(&value)? }
            }
            Field::Food => game.player_mut(other)?.needs.food = small(0, MAX_NEED)?,
            Field::Water => game.player_mut(other)?.needs.water = small(0, MAX_NEED)?,
        }
        Ok(format!("now has {field} {value}"))
    })
}

pub fn skillset(game: &mut Game, me: CharId, (whom, skill, rank): (&str, Skill, &str)) -> Outcome {
    let rank = within(rank, 1..=progress::MAX_LEVEL.into())? as i32;
    amend(game, me, whom, move |game, other| {
        game.player_mut(other)?.skills.insert(skill, Proficiency { rank, practice: 0 });
        Ok(format!("now has a {skill} skill of {rank}"))
    })
}

pub fn advance(game: &mut Game, me: CharId, (whom, level): (&str, u64)) -> Outcome {
    let cap = game.settings.game.level_cap;
    let level = i32::try_from(level).ok().filter(|level| (1..=cap).contains(level));
    let level = level.ok_or_else(|| format!("Levels go from 1 to {cap}."))?;
    amend(game, me, whom, move |game, other| {
        let rank = level + PAR.min(game.settings.game.skill_lead);
        let player = game.player_mut(other)?;
        player.xp = progress::xp_for_level(level);
        player.skills = Skill::ALL.iter().map(|&skill| (skill, Proficiency { rank, practice: 0 })).collect();
        let change = experience::set_level(game, other, level);
        game.world[other].vitals = game.world[other].max_vitals();
        game.tell(other, Style::Notice.on(format!("You are now level {level}. {change}")));
        Ok(format!("is now level {level}"))
    })
}

pub fn restore(game: &mut Game, me: CharId, whom: Option<&str>) -> Outcome {
    let heal = move |game: &mut Game, other: CharId| {
        affects::end(game, other, |timed| timed.hostile);
        game.world[other].vitals = game.world[other].max_vitals();
        game.world[other].cooldowns.clear();
        game.world.player_mut(other).into_iter().for_each(|player| player.needs = Needs::SATED);
        Scene::of(me).target(other).style(Style::Good).tell(
            game,
            other,
            if other == me { "" } else { "$n has restored you." },
        );
    };
    if whom.is_some_and(|whom| whom.eq_ignore_ascii_case("all")) {
        let count = reach::all_below(game, me).into_iter().chain([me]).map(|other| heal(game, other)).count();
        return game.reply(me, format!("You restore {}.", words::count(count, "player")));
    }
    amend(game, me, whom.unwrap_or("self"), move |game, other| {
        heal(game, other);
        Ok("is restored".into())
    })
}

/// The password is made for them, so that it is never typed, and so never in the audit log.
pub fn reset_password(game: &mut Game, me: CharId, whom: &str) -> Outcome {
    let whom = whom.to_owned();
    await_answer(game, me, Request::RandomPassword, move |game, answer| {
        let Answer::Password { password, hash } = answer else {
            refuse!("No password could be made. The log says why.")
        };
        reach::with_player(game, me, &whom, move |game, other| {
            reach::must_outrank(game, me, other)?;
            game.player_mut(other)?.password_hash = hash;
            let name = game.player(other)?.name.clone();
            game.states.get_mut::<Throttle>().forgive(&name);
            game.tell(other, Style::Notice.on("The staff have reset your password."));
            saving::confirm(
                game,
                me,
                format!("The password of {name} is now {}\nThey can change it with 'password'.", password.0),
            );
            Ok(())
        })
    })
}
