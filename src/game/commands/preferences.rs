//! What players set for themselves.

use std::collections::BTreeMap;

use nom::Parser;
use nom::branch::alt;
use nom::combinator::value;

use crate::command::{Parse, keyword, number};
use crate::game::core::{Game, Outcome, Refusal};
use crate::game::engine::movement::follow;
use crate::rules::{Named, Sex};
use crate::text::{Output, Table, Window};
use crate::world::{CharId, Switch};

pub const MAX_ALIASES: usize = 100;
const LONGEST_ALIAS_NAME: usize = 20;
const LONGEST_ALIAS: usize = 1000;
const LONGEST_TITLE: usize = 50;

fn meaning(game: &Game, switch: Switch) -> String {
    let template = match switch {
        Switch::Autoexits => "show the exits with each room",
        Switch::Autoloot => "take everything from what you kill",
        Switch::Autogold => "take the {coins} from what you kill",
        Switch::Autosac => "clear away the corpse if it is empty",
        Switch::Autoassist => "join the fights of your group or leader",
        Switch::Autodoor => "unlock and open doors as you walk",
        Switch::Brief => "leave out descriptions as you walk",
        Switch::Compact => "leave out the blank line before the prompt",
        Switch::Colour => "show colours",
        Switch::Telnetga => "mark prompts for MUD clients",
        Switch::Nofollow => "let no player follow you",
        Switch::Notell => "refuse tells",
        Switch::Screenreader => "labelled lines in place of tables and drawings",
        Switch::Utf8 => "send accents and other scripts as they are",
        Switch::Hideparties => "keep your parties from outsiders",
        Switch::Condense => "give each round of a fight as one line",
        Switch::Autosplit => "split looted {coins} with your group",
        Switch::Noambient => "leave out the idle lines of rooms and creatures",
        Switch::Semicolons => "let ; part the commands of a line",
    };
    game.world.words().fill(template)
}

/// Tells the connection how to show text, which a preference may just have changed.
fn send_display(game: &mut Game, me: CharId) -> Outcome {
    let display = game.player(me)?.preferences.display();
    game.reply(me, Output::Display(display))
}

pub fn switch(game: &mut Game, me: CharId, switch: Switch, on: Option<bool>) -> Outcome {
    let switches = &mut game.player_mut(me)?.preferences.switches;
    let on = on.unwrap_or(!switches.contains(switch));
    *switches = if on { *switches | switch } else { *switches - switch };
    send_display(game, me)?;
    let answer = if on {
        format!("You turn {switch} on ({}).", meaning(game, switch))
    } else {
        format!("You turn {switch} off.")
    };
    game.tell(me, answer);
    if switch == Switch::Nofollow {
        follow::shed_followers(game, me);
    }
    Ok(())
}

pub fn toggle(game: &mut Game, me: CharId, change: Option<(Switch, Option<bool>)>) -> Outcome {
    if let Some((which, on)) = change {
        return switch(game, me, which, on);
    }
    let mut table = Table::new(&["Toggle", "State", "When on"]);
    for &switch in Switch::ALL {
        let state = if game.world[me].wants(switch) { "on" } else { "off" };
        table.row([switch.name(), state, &meaning(game, switch)]);
    }
    game.tell(me, table);
    game.reply(me, "Type a toggle's name to change it.")
}

/// Parses a number, or `auto`, which gives `None`.
pub fn size(input: &str) -> Parse<'_, Option<u64>> {
    alt((number.map(Some), value(None, keyword("auto")))).parse(input)
}

pub fn width(game: &mut Game, me: CharId, columns: Option<u64>) -> Outcome {
    let width = columns.map(check_width).transpose()?;
    game.player_mut(me)?.preferences.width = width;
    send_display(game, me)?;
    match width {
        Some(columns) => game.reply(me, format!("Text wraps at {columns} columns.")),
        None => game.reply(me, "Text follows your window's width."),
    }
}

fn check_width(columns: u64) -> Outcome<u16> {
    match u16::try_from(columns) {
        Ok(columns) if Window::WIDTHS.contains(&columns) => Ok(columns),
        _ => refuse!("A width is from {} to {} columns.", Window::WIDTHS.start(), Window::WIDTHS.end()),
    }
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

pub fn check_title(title: &str) -> Outcome<String> {
    // Brackets are kept for the game's own marks, such as (owner).
    if title.chars().count() > LONGEST_TITLE || title.contains(['(', ')']) {
        refuse!("A title has at most {LONGEST_TITLE} characters, and no round brackets.");
    }
    Ok(title.into())
}

pub fn title(game: &mut Game, me: CharId, title: Option<&str>) -> Outcome {
    let title = check_title(title.unwrap_or(""))?;
    let player = game.player_mut(me)?;
    player.title = title;
    let answer = format!("You are now {}.", player.styled_name());
    game.reply(me, answer)
}

pub fn pronouns(game: &mut Game, me: CharId, typed: &str) -> Outcome {
    // Of `she/her`, only the first word counts.
    let subject = typed.split('/').next().unwrap_or(typed);
    let is_meant = |sex: &Sex| sex.pronouns()[0].eq_ignore_ascii_case(subject);
    let sex = Sex::ALL.iter().copied().find(is_meant).ok_or(Refusal::Usage)?;
    // This marks the player to be saved.
    game.player_mut(me)?;
    game.world[me].sex = sex;
    game.reply(me, format!("Your pronouns are {}.", sex.pronouns().join(", ")))
}

/// A player's aliases: each name, in lower case, with the commands that it stands for.
type Aliases = BTreeMap<String, String>;

pub fn alias(game: &mut Game, me: CharId, change: Option<(&str, Option<&str>)>) -> Outcome {
    let aliases = &mut game.player_mut(me)?.preferences.aliases;
    let Some((name, commands)) = change else {
        let list = list_aliases(aliases);
        return game.reply(me, list);
    };
    let name = name.to_lowercase();
    check_alias_name(&name)?;
    let answer = match commands {
        Some(commands) => set_alias(aliases, &name, commands)?,
        None => show_alias(aliases, &name)?,
    };
    game.reply(me, answer)
}

fn list_aliases(aliases: &Aliases) -> String {
    if aliases.is_empty() {
        return "You have no aliases. Try 'alias ga get all corpse'.".into();
    }
    let mut list = String::from("Your aliases:");
    for (name, commands) in aliases {
        list += &format!("\n  {name}: {commands}");
    }
    list
}

pub fn could_be_alias(name: &str, commands: &str) -> bool {
    let has_both = !name.is_empty() && !commands.is_empty();
    has_both && check_alias_name(&name.to_lowercase()).is_ok() && commands.len() <= LONGEST_ALIAS
}

fn check_alias_name(name: &str) -> Outcome {
    let is_short_word = name.chars().count() <= LONGEST_ALIAS_NAME && name.chars().all(char::is_alphanumeric);
    let is_reserved = matches!(name, "alias" | "unalias");
    if !is_short_word || is_reserved {
        refuse!(
            "An alias is one word of up to {LONGEST_ALIAS_NAME} letters or digits, other than 'alias' and 'unalias'."
        );
    }
    Ok(())
}

fn show_alias(aliases: &Aliases, name: &str) -> Outcome<String> {
    match aliases.get(name) {
        Some(commands) => Ok(format!("{name}: {commands}")),
        None => refuse!("You have no alias '{name}'."),
    }
}

fn set_alias(aliases: &mut Aliases, name: &str, commands: &str) -> Outcome<String> {
    if commands.len() > LONGEST_ALIAS {
        refuse!("An alias stands for at most {LONGEST_ALIAS} bytes.");
    }
    if aliases.len() >= MAX_ALIASES && !aliases.contains_key(name) {
        refuse!("You can have at most {MAX_ALIASES} aliases. Remove one with 'unalias'.");
    }
    aliases.insert(name.into(), commands.into());
    Ok(format!("'{name}' now stands for '{commands}'."))
}

pub fn unalias(game: &mut Game, me: CharId, name: &str) -> Outcome {
    let aliases = &mut game.player_mut(me)?.preferences.aliases;
    if aliases.remove(&name.to_lowercase()).is_none() {
        refuse!("You have no such alias.");
    }
    game.reply(me, "The alias is gone.")
}
