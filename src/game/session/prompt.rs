//! The prompt, and the template that a player can set for it.

use std::fmt::Write;

use crate::game::core::{Effect, Game, Outcome};
use crate::game::engine::senses::look;
use crate::rules::progress;
use crate::text::{ConnectionId, Output, Prompt, Style, Text, words};
use crate::world::{CharId, Switch};

const USUAL: &str = "<%hhp %mm %vmv%f>";
const LONGEST: usize = 120;

pub(super) fn send(game: &mut Game, connection: ConnectionId) {
    let session = &game.sessions.all[&connection];
    let open = |text| Some(Prompt { text, asks: crate::text::Asks::Command });
    let prompt = match (&session.dialog, session.character) {
        (Some(dialog), _) => dialog.prompt(),
        (None, Some(_)) if !session.unread.is_empty() => open(
            Style::Notice
                .on(format!("[{}: Enter to go on, q to stop] ", words::count(session.unread.len(), "more line"))),
        ),
        (None, Some(me)) => {
            crate::game::session::state::send(game, me);
            if !game.world[me].wants(Switch::Compact) {
                game.effects.push(Effect::Send(connection, Text::default().into()));
            }
            open(filled_in(game, game.acting(me)))
        }
        (None, None) => None,
    };
    game.effects.extend(prompt.map(|prompt| Effect::Send(connection, Output::Prompt(prompt))));
}

fn filled_in(game: &Game, me: CharId) -> Text {
    let (character, player) = (&game.world[me], game.world[me].player());
    let template = player.and_then(|player| player.preferences.prompt.as_deref()).unwrap_or(USUAL);
    let xp = player.map_or(0, |player| player.xp);
    let mut prompt = crate::game::building::editor::prompt_mark(game, me).unwrap_or_default();
    if player.is_none() {
        prompt = format!("[{}] ", character.name());
    } else if character.player_flags().is_some_and(|flags| flags.seen_from.is_some()) {
        prompt += "[invis] ";
    }
    let mut characters = template.chars();
    while let Some(next) = characters.next() {
        let code = if next == '%' { characters.next() } else { None };
        // Writing to a string cannot fail.
        let _ = match code {
            Some('h') => write!(prompt, "{}", character.vitals.hp),
            Some('H') => write!(prompt, "{}", character.max_vitals().hp),
            Some('m') => write!(prompt, "{}", character.vitals.mana),
            Some('M') => write!(prompt, "{}", character.max_vitals().mana),
            Some('v') => write!(prompt, "{}", character.vitals.moves),
            Some('V') => write!(prompt, "{}", character.max_vitals().moves),
            Some('x') => write!(prompt, "{xp}"),
            Some('X') => write!(prompt, "{}", progress::xp_for_level(character.level + 1).saturating_sub(xp)),
            Some('b') => write!(prompt, "{}", crate::game::features::bestiary::hud::one_line(&game.world, me)),
            Some('g') => write!(prompt, "{}", character.gold()),
            Some('e') => write!(prompt, "{}", look::exit_letters(&game.world, me)),
            Some('f') => {
                character.fighting.map_or(Ok(()), |foe| write!(prompt, " foe {}%", game.world[foe].health_percent()))
            }
            Some('%') | None => write!(prompt, "{next}"),
            Some(other) => write!(prompt, "%{other}"),
        };
    }
    prompt.push(' ');
    let style = if character.health_percent() <= 25 { Style::Bad } else { Style::Plain };
    style.on(prompt)
}

pub fn set(game: &mut Game, me: CharId, template: Option<&str>) -> Outcome {
    let Some(template) = template else {
        let current = game.player(me)?.preferences.prompt.as_deref().unwrap_or(USUAL);
        return game.reply(me, format!("Your prompt is: {current}\nType 'help prompt' to see how to change it."));
    };
    if template.chars().count() > LONGEST {
        refuse!("That prompt is too long. Keep it to {LONGEST} characters.");
    }
    game.player_mut(me)?.preferences.prompt = match template.to_lowercase().as_str() {
        "default" => None,
        "hud" => Some(format!("{USUAL} [%b]")),
        "all" => Some("<%h/%Hhp %m/%Mm %v/%Vmv %Xxp%f>".into()),
        _ => Some(template.into()),
    };
    game.reply(me, "Your prompt is set.")
}
