//! The prompt, and the template that a player can set for it.

use std::fmt::{self, Write};

use super::state;
use crate::game::building::editor;
use crate::game::core::{Effect, Game, Outcome, Timer, sight};
use crate::game::engine::combat::openings;
use crate::game::engine::senses::look;
use crate::game::features::bestiary::hud;
use crate::rules::progress;
use crate::text::update::Update;
use crate::text::{Asks, ConnectionId, Output, Prompt, Style, Text, words};
use crate::world::{CharId, Switch};

const LONGEST_TEMPLATE: usize = 120;
/// At this share of hit points or less, the prompt changes colour.
const LOW_HEALTH_PERCENT: i32 = 25;

pub(super) fn send(game: &mut Game, connection: ConnectionId) {
    let session = &game.sessions.all[&connection];
    let prompt = if let Some(dialog) = &session.dialog {
        let Some(question) = dialog.prompt(game.world.rules()) else { return };
        question
    } else {
        let Some(me) = session.character else { return };
        let text = match session.unread.len() {
            0 => {
                send_preamble(game, connection, me);
                command_prompt(game, game.acting(me))
            }
            unread => pager_prompt(unread),
        };
        Prompt::new(text, Asks::Command)
    };
    if let Some(page) = &game.sessions.all[&connection].page {
        game.send(connection, Update::Seen(page.transcript.count));
    }
    game.effects.push(Effect::Send(connection, Output::Prompt(prompt)));
}

/// Sends what comes before a command prompt: the state for the client, and a blank line.
fn send_preamble(game: &mut Game, connection: ConnectionId, me: CharId) {
    if !game.sessions.of(connection).has_only_listened {
        state::send(game, me);
    }
    if !game.world[me].wants(Switch::Compact) {
        game.effects.push(Effect::Send(connection, Text::default().into()));
    }
}

fn pager_prompt(unread_lines: usize) -> Text {
    let more = words::count(unread_lines, "more line");
    Style::Notice.on(format!("[{more}: Enter to go on, q to stop] "))
}

fn command_prompt(game: &Game, me: CharId) -> Text {
    let character = &game.world[me];
    let chosen = character.player().and_then(|player| player.preferences.prompt.as_deref());
    let template = chosen.unwrap_or(&game.world.rules().prompt);

    let mut prompt = prefix(game, me);
    prompt.reserve(2 * template.len());
    let mut characters = template.chars();
    while let Some(next) = characters.next() {
        if next == '%' {
            let code = characters.next().unwrap_or('%');
            // Writing to a string cannot fail.
            let _ = expand(game, me, code, &mut prompt);
        } else {
            prompt.push(next);
        }
    }
    prompt.push(' ');

    let style = if character.health_percent() <= LOW_HEALTH_PERCENT { Style::Bad } else { Style::Plain };
    style.on(prompt)
}

/// The marks that remind staff that they have switched, are in an editor, or are invisible.
fn prefix(game: &Game, me: CharId) -> String {
    let character = &game.world[me];
    let Some(player) = character.player() else { return format!("[{}] ", character.name()) };
    let mut prefix = editor::prompt_mark(game, me).unwrap_or_default();
    if player.flags.seen_from.is_some() {
        prefix += "[invis] ";
    }
    prefix
}

/// Appends what the letter after a `%` stands for.
fn expand(game: &Game, me: CharId, code: char, prompt: &mut String) -> fmt::Result {
    let character = &game.world[me];
    let xp = character.player().map_or(0, |player| player.xp);
    match code {
        'h' => write!(prompt, "{}", character.vitals.hp),
        'H' => write!(prompt, "{}", character.max_vitals().hp),
        'm' => write!(prompt, "{}", character.vitals.mana),
        'M' => write!(prompt, "{}", character.max_vitals().mana),
        'v' => write!(prompt, "{}", character.vitals.moves),
        'V' => write!(prompt, "{}", character.max_vitals().moves),
        'x' => write!(prompt, "{xp}"),
        'X' => write!(prompt, "{}", progress::xp_for_level(character.level + 1).saturating_sub(xp)),
        'b' => write!(prompt, "{}", hud::for_prompt(&game.world, me)),
        'g' => write!(prompt, "{}", character.gold()),
        'e' => write!(prompt, "{}", look::exit_letters(&game.world, me)),
        'f' => match character.fighting {
            Some(foe) => write!(prompt, " foe {}%", game.world[foe].health_percent()),
            None => Ok(()),
        },
        't' => match tank(game, me) {
            Some(tank) => write!(prompt, " {} {}%", game.world[tank].name(), game.world[tank].health_percent()),
            None => Ok(()),
        },
        'c' => {
            let states = character.fighting.map(|foe| openings::of(&game.world, me, foe)).unwrap_or_default();
            if states.is_empty() { Ok(()) } else { write!(prompt, " ({})", states.join(", ")) }
        }
        '%' => write!(prompt, "%"),
        unknown => write!(prompt, "%{unknown}"),
    }
}

/// The companion here who is being attacked. Of several, it is the worst hurt.
fn tank(game: &Game, me: CharId) -> Option<CharId> {
    let world = &game.world;
    if !game.timers.is_set(Timer::Round(world[me].room())) {
        return None;
    }
    let attacked = world.room_of(me).people().iter().filter_map(|&id| world[id].fighting);
    let companions = game.companions(me);
    let others = attacked.filter(|&id| id != me && companions.contains(&id) && sight::sees(world, me, id));
    others.min_by_key(|&id| world[id].health_percent())
}

/// The `prompt` command.
pub fn set(game: &mut Game, me: CharId, template: Option<&str>) -> Outcome {
    let Some(template) = template else {
        let current = game.player(me)?.preferences.prompt.as_deref().unwrap_or(&game.world.rules().prompt);
        return game.reply(me, format!("Your prompt is: {current}\nType 'help prompt' to see how to change it."));
    };
    if template.chars().count() > LONGEST_TEMPLATE {
        refuse!("That prompt is too long. Keep it to {LONGEST_TEMPLATE} characters.");
    }
    let rules = game.world.atlas.rules.clone();
    game.player_mut(me)?.preferences.prompt = match template.to_lowercase().as_str() {
        "default" => None,
        "hud" => Some(format!("{} [%b]", rules.prompt)),
        "all" => {
            Some(rules.words.fill("<%h/%H{hp} %m/%M{mp} %v/%V{mv} %X") + &rules.words.xp.to_lowercase() + "%f%c%t>")
        }
        _ => Some(template.into()),
    };
    game.reply(me, "Your prompt is set.")
}
