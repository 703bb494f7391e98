//! What players set for themselves.

use nom::Parser;
use nom::branch::alt;
use nom::combinator::value;

use crate::command::{Parse, keyword, number};
use crate::game::core::{Game, Outcome};
use crate::rules::{Named, Sex};
use crate::text::{Output, Table, Window};
use crate::world::{CharId, Switch};

const MAX_ALIASES: usize = 100;
const LONGEST_ALIAS: usize = 1000;
const LONGEST_TITLE: usize = 50;

fn meaning(switch: Switch) -> &'static str {
    match switch {
        Switch::Autoexits => "show the exits with each room",
        Switch::Autoloot => "take everything from what you kill",
        Switch::Autogold => "take the coins from what you kill",
        Switch::Autosac => "clear away the corpse if it is empty",
        Switch::Autoassist => "join the fights of the one you follow",
        Switch::Autodoor => "unlock and open doors as you walk",
        Switch::Brief => "leave out descriptions as you walk",
        Switch::Compact => "leave out the blank line before the prompt",
        Switch::Colour => "show colours",
        Switch::Telnetga => "mark prompts for MUD clients",
        Switch::Nofollow => "refuse new followers",
        Switch::Notell => "refuse tells",
        Switch::Screenreader => "labelled lines in place of tables and drawings",
        Switch::Utf8 => "send accents and other scripts as they are",
        Switch::Hideparties => "keep your parties from outsiders",
    }
}

fn send_display(game: &mut Game, me: CharId) -> Outcome {
    game.reply(me, Output::Display(game.player(me)?.preferences.display()))
}

pub fn switch(game: &mut Game, me: CharId, switch: Switch, on: Option<bool>) -> Outcome {
    let switches = &mut game.player_mut(me)?.preferences.switches;
    let on = on.unwrap_or(!switches.contains(switch));
    *switches = if on { *switches | switch } else { *switches - switch };
    send_display(game, me)?;
    game.reply(
        me,
        if on { format!("You turn {switch} on ({}).", meaning(switch)) } else { format!("You turn {switch} off.") },
    )
}

pub fn toggle(game: &mut Game, me: CharId, change: Option<(Switch, Option<bool>)>) -> Outcome {
    if let Some((which, on)) = change {
        return switch(game, me, which, on);
    }
    let mut table = Table::new(&["Toggle", "State", "When on"]);
    for &switch in Switch::ALL {
        table.row([switch.name(), if game.world[me].wants(switch) { "on" } else { "off" }, meaning(switch)]);
    }
    game.tell(me, table);
    game.reply(me, "Type a toggle's name to change it.")
}

/// A number, or `None` for `auto`.
pub fn size(input: &str) -> Parse<'_, Option<u64>> {
    alt((number.map(Some), value(None, keyword("auto")))).parse(input)
}

pub fn width(game: &mut Game, me: CharId, columns: Option<u64>) -> Outcome {
    let fitting = |columns| u16::try_from(columns).ok().filter(|columns| Window::WIDTHS.contains(columns));
    let out_of_range = || format!("A width is from {} to {} columns.", Window::WIDTHS.start(), Window::WIDTHS.end());
    game.player_mut(me)?.preferences.width =
        columns.map(|columns| fitting(columns).ok_or_else(out_of_range)).transpose()?;
    send_display(game, me)?;
    game.reply(
        me,
        columns.map_or("Text follows your window's width.".into(), |n| format!("Text wraps at {n} columns.")),
    )
}

pub fn scroll(game: &mut Game, me: CharId, lines: Option<u64>) -> Outcome {
    let answer = match lines {
        None => "Pages follow your window's height.".into(),
        Some(0) => "Nothing is paged.".into(),
        Some(lines @ 5..=500) => format!("Pages are {lines} lines long."),
        Some(_) => refuse!("A page is from 5 to 500 lines, or 0 for no pages."),
    };
    game.player_mut(me)?.preferences.page_length = lines.map(|lines| lines as u16);
    game.reply(me, answer)
}

pub fn fit_title(title: &str) -> Outcome<String> {
    // Brackets are kept for the game's own marks, such as (owner).
    if title.chars().count() > LONGEST_TITLE || title.contains(['(', ')']) {
        refuse!("A title has at most {LONGEST_TITLE} characters, and no round brackets.");
    }
    Ok(title.into())
}

pub fn title(game: &mut Game, me: CharId, title: Option<&str>) -> Outcome {
    game.player_mut(me)?.title = fit_title(title.unwrap_or(""))?;
    game.reply(me, format!("You are now {}.", game.player(me)?.styled_name()))
}

pub fn pronouns(game: &mut Game, me: CharId, typed: &str) -> Outcome {
    let is_meant = |sex: &Sex| sex.pronouns()[0].eq_ignore_ascii_case(typed.split('/').next().unwrap_or(typed));
    let sex = Sex::ALL.iter().copied().find(is_meant).ok_or(crate::game::core::Refusal::Usage)?;
    game.player_mut(me)?;
    game.world[me].sex = sex;
    game.reply(me, format!("Your pronouns are {}.", sex.pronouns().join(", ")))
}

pub fn alias(game: &mut Game, me: CharId, change: Option<(&str, Option<&str>)>) -> Outcome {
    let aliases = &mut game.player_mut(me)?.preferences.aliases;
    let answer = match change.map(|(word, commands)| (word.to_lowercase(), commands)) {
        None if aliases.is_empty() => "You have no aliases. Try 'alias ga get all corpse'.".into(),
        None => aliases
            .iter()
            .fold("Your aliases:".into(), |list, (word, commands)| format!("{list}\n  {word}: {commands}")),
        Some((word, _))
            if word.chars().count() > 20
                || !word.chars().all(char::is_alphanumeric)
                || ["alias", "unalias"].contains(&&*word) =>
        {
            refuse!("An alias is one word of up to 20 letters or digits, other than 'alias' and 'unalias'.")
        }
        Some((word, None)) => {
            format!("{word}: {}", aliases.get(&word).ok_or_else(|| format!("You have no alias '{word}'."))?)
        }
        Some((_, Some(commands))) if commands.len() > LONGEST_ALIAS => {
            refuse!("An alias stands for at most {LONGEST_ALIAS} bytes.")
        }
        Some((word, _)) if aliases.len() >= MAX_ALIASES && !aliases.contains_key(&word) => {
            refuse!("You can have at most {MAX_ALIASES} aliases. Remove one with 'unalias'.")
        }
        Some((word, Some(commands))) => {
            aliases.insert(word.clone(), commands.into());
            format!("'{word}' now stands for '{commands}'.")
        }
    };
    game.reply(me, answer)
}

pub fn unalias(game: &mut Game, me: CharId, word: &str) -> Outcome {
    game.player_mut(me)?.preferences.aliases.remove(&word.to_lowercase()).ok_or("You have no such alias.")?;
    game.reply(me, "The alias is gone.")
}
