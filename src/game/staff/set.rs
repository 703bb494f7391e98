//! Changing a character: `set`, `skillset`, `advance`, `restore` and `resetpassword`.

use std::ops::RangeInclusive;

use nom::Parser;
use nom::branch::alt;
use nom::combinator::opt;
use nom::sequence::preceded;

use crate::command::{self, Parse, keyword, named, text, word};
use crate::game::commands::preferences;
use crate::game::core::dialog::await_answer;
use crate::game::core::{Answer, Game, Outcome, Request, Scene, reach, saving};
use crate::game::engine::combat::experience;
use crate::game::engine::life;
use crate::game::engine::magic::affects;
use crate::game::features::paths;
use crate::game::session::recovery;
use crate::game::session::throttle::Throttle;
use crate::rules::skills::{PAR, Proficiency};
use crate::rules::{Alignment, Gold, MAX_NEED, Named, Needs, Sex, Stat, named, progress};
use crate::text::{Lexicon, Style, words};
use crate::world::{CharId, Purse};

named! {
    /// What `set` can change.
    pub enum Field as "field" { Gold, Bank, Hp, Mana, Moves, Level, Xp, Alignment, Class, Sex, Title, Food, Water, Race, Str, Int, Wis, Dex, Con, Cha }
}

pub fn grammar(input: &str) -> Parse<'_, (&str, &str, &str)> {
    // ROM puts a word for the kind of target first, so that word is allowed and ignored.
    let target_kind = opt(alt((keyword("mob"), keyword("char"))));
    preceded(target_kind, (word, word, text)).parse(input)
}

fn parse_number(typed: &str, range: RangeInclusive<i64>) -> Outcome<i64> {
    match typed.parse() {
        Ok(number) if range.contains(&number) => Ok(number),
        _ => refuse!("That takes a whole number from {} to {}.", range.start(), range.end()),
    }
}

fn parse_i32(typed: &str, least: i32, most: i32) -> Outcome<i32> {
    let number = parse_number(typed, least.into()..=most.into())?;
    Ok(number as i32)
}

/// Reads an amount of gold or of experience.
fn parse_amount(typed: &str) -> Outcome<u64> {
    let number = parse_number(typed, 0..=Gold::MAX.0 as i64)?;
    Ok(number as u64)
}

/// Runs `change` on oneself or on someone of lower rank, and says what it returns once that is saved.
fn change_character(
    game: &mut Game,
    me: CharId,
    whom: &str,
    change: impl FnOnce(&mut Game, CharId) -> Outcome<String> + Send + 'static,
) -> Outcome {
    reach::with_anyone(game, me, whom, move |game, other| {
        reach::must_be_self_or_below(game, me, other)?;
        let what_changed = change(game, other)?;
        game.world.refresh(other);
        game.world.touch(other);
        life::body::start_regenerating(game, other);
        let news = format!("{} {what_changed}.", game.world[other].name());
        saving::confirm(game, me, words::capitalised(&news));
        Ok(())
    })
}

pub fn set(game: &mut Game, me: CharId, (whom, typed, value): (&str, &str, &str)) -> Outcome {
    let (field, name) = field_called(game.world.words(), typed)?;
    let value = value.to_owned();
    change_character(game, me, whom, move |game, other| {
        set_field(game, other, field, &value)?;
        Ok(format!("now has {name} {value}"))
    })
}

/// A field goes by its own name, or by the game's word for it. The one that was meant is returned with it.
fn field_called(names: &Lexicon, typed: &str) -> Outcome<(Field, String)> {
    let by_word = [
        (&names.coins, Field::Gold),
        (&names.gold, Field::Gold),
        (&names.hit_points, Field::Hp),
        (&names.mana, Field::Mana),
        (&names.moves, Field::Moves),
        (&names.experience, Field::Xp),
    ];
    let in_own_words = by_word.into_iter().find(|(word, _)| word.eq_ignore_ascii_case(typed));
    if let Some((word, field)) = in_own_words
        && Field::from_name(typed).is_none()
    {
        return Ok((field, word.clone()));
    }
    let field: Field = command::parse(named, typed)?;
    Ok((field, field.to_string()))
}

fn set_field(game: &mut Game, who: CharId, field: Field, value: &str) -> Outcome {
    let most = game.world[who].max_vitals();
    match field {
        Field::Gold => set_gold(game, Purse::Character(who), value)?,
        Field::Bank => {
            // A mobile has no bank account, and is refused here.
            game.player(who)?;
            set_gold(game, Purse::Bank(who), value)?;
        }
        Field::Hp => game.world[who].vitals.hp = parse_i32(value, 1, most.hp)?,
        Field::Mana => game.world[who].vitals.mana = parse_i32(value, 0, most.mana)?,
        Field::Moves => game.world[who].vitals.moves = parse_i32(value, 0, most.moves)?,
        Field::Level => {
            let level = parse_i32(value, 1, game.settings.game.level_cap)?;
            game.player_mut(who)?.xp = progress::xp_for_level(level);
            experience::set_level(game, who, level);
        }
        Field::Xp => game.player_mut(who)?.xp = parse_amount(value)?,
        Field::Alignment => {
            let alignment = parse_i32(value, -Alignment::LIMIT, Alignment::LIMIT)?;
            game.world[who].alignment = Alignment::clamped(alignment.into());
        }
        Field::Class => game.player_mut(who)?.class = game.world.rules().parse_class(value)?,
        Field::Race if value.eq_ignore_ascii_case("none") => game.player_mut(who)?.race = None,
        Field::Race => game.player_mut(who)?.race = Some(game.world.rules().parse_race(value)?),
        Field::Str | Field::Int | Field::Wis | Field::Dex | Field::Con | Field::Cha => {
            set_stat(game, who, Stat::parse(field.name())?, value)?;
        }
        Field::Sex => game.world[who].sex = Sex::parse(value)?,
        Field::Title => {
            let title = if value == "none" { String::new() } else { preferences::check_title(value)? };
            game.player_mut(who)?.title = title;
        }
        Field::Food => game.player_mut(who)?.needs.food = parse_i32(value, 0, MAX_NEED)?,
        Field::Water => game.player_mut(who)?.needs.water = parse_i32(value, 0, MAX_NEED)?,
    }
    Ok(())
}

/// What is kept is the difference from class and race, so that a later change to either still counts.
fn set_stat(game: &mut Game, who: CharId, stat: Stat, value: &str) -> Outcome {
    let score = parse_i32(value, *Stat::RANGE.start(), *Stat::RANGE.end())?;
    let change = score - game.world[who].inborn_stat(stat);
    let changes = &mut game.player_mut(who)?.stat_changes;
    if change == 0 {
        changes.remove(&stat);
    } else {
        changes.insert(stat, change);
    }
    Ok(())
}

fn set_gold(game: &mut Game, purse: Purse, value: &str) -> Outcome {
    let amount = Gold(parse_amount(value)?);
    game.world.move_gold_up_to(purse, Purse::Outside, Gold::MAX);
    game.world.mint(purse, amount);
    Ok(())
}

pub fn skillset(game: &mut Game, me: CharId, (whom, typed, rank): (&str, &str, &str)) -> Outcome {
    let rules = game.world.rules();
    let names: Vec<&str> = rules.skills.iter().map(|skill| skill.name.as_str()).collect();
    let name = command::choose("skill", typed, &names)?.to_owned();
    let skill = rules.skill_called(&name).map(|skill| skill.id.clone()).unwrap_or_default();
    let rank = parse_i32(rank, 1, progress::MAX_LEVEL)?;
    change_character(game, me, whom, move |game, other| {
        game.player_mut(other)?.skills.insert(skill, Proficiency { rank, practice: 0 });
        Ok(format!("now has {} skill of {rank}", words::with_article(name)))
    })
}

pub fn advance(game: &mut Game, me: CharId, (whom, level): (&str, u64)) -> Outcome {
    let cap = game.settings.game.level_cap;
    let level = match i32::try_from(level) {
        Ok(level) if (1..=cap).contains(&level) => level,
        _ => refuse!("Levels go from 1 to {cap}."),
    };
    change_character(game, me, whom, move |game, other| {
        let rank = level + PAR.min(game.settings.game.skill_lead);
        let rules = game.world.atlas.rules.clone();
        let player = game.player_mut(other)?;
        player.xp = progress::xp_for_level(level);
        player.set_all_skills(&rules, rank);
        let change = experience::set_level(game, other, level);
        game.world[other].vitals = game.world[other].max_vitals();
        game.tell(other, Style::Notice.on(format!("You are now level {level}. {change}")));
        paths::remind(game, other);
        Ok(format!("is now level {level}"))
    })
}

pub fn restore(game: &mut Game, me: CharId, whom: Option<&str>) -> Outcome {
    let whom = whom.unwrap_or("self");
    if whom.eq_ignore_ascii_case("all") {
        let mut players = reach::all_below(game, me);
        players.push(me);
        for &player in &players {
            heal_fully(game, me, player);
        }
        return game.reply(me, format!("You restore {}.", words::count(players.len(), "player")));
    }
    change_character(game, me, whom, move |game, other| {
        heal_fully(game, me, other);
        Ok("is restored".into())
    })
}

fn heal_fully(game: &mut Game, me: CharId, other: CharId) {
    affects::end(game, other, |timed| timed.hostile);
    game.world[other].vitals = game.world[other].max_vitals();
    game.world[other].cooldowns.clear();
    if let Some(player) = game.world.player_mut(other) {
        player.needs = Needs::SATED;
    }
    if other != me {
        Scene::of(me).target(other).style(Style::Good).tell(game, other, "$n has restored you.");
    }
}

/// Gives a player a random password. It is made for them so that it is never typed, and so never in the audit log.
pub fn reset_password(game: &mut Game, me: CharId, whom: &str) -> Outcome {
    let whom = whom.to_owned();
    await_answer(game, me, Request::RandomPassword, move |game, answer| {
        let Answer::Password { password, hash } = answer else {
            refuse!("No password could be made. The log says why.")
        };
        reach::with_player(game, me, &whom, move |game, other| {
            reach::must_outrank(game, me, other)?;
            let player = game.player_mut(other)?;
            player.password_hash = hash;
            let name = player.name.clone();
            recovery::cancel_codes(game, other);
            game.states.get_mut::<Throttle>().forgive(&name);
            game.tell(other, Style::Notice.on("The staff have reset your password."));
            let news = format!("The password of {name} is now {}\nThey can change it with 'password'.", password.0);
            saving::confirm(game, me, news);
            Ok(())
        })
    })
}
