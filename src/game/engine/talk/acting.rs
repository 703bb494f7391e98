//! `pmote` and dice, for those who act their parts.

use super::speech;
use crate::game::core::talk::Carries;
use crate::game::core::{Audience, Game, Happening, Outcome, Scene};
use crate::rules::Dice;
use crate::text::{Style, words};
use crate::world::CharId;

const USUAL_DICE: Dice = Dice::new(1, 100, 0);
const MOST_DICE: u32 = 100;
const MOST_SIDES: u32 = 100_000;

/// `pmote`: an emote in which each reader finds "you" in place of their own name.
pub fn pmote(game: &mut Game, me: CharId, text: &str) -> Outcome {
    game.may_talk(me, Carries::Room, text)?;
    let template = speech::emote_template(text);
    let scene = Scene::of(me).text(text).talk();
    scene.tell(game, me, template);
    for reader in game.awake_players_in(game.world[me].room()) {
        if reader != me {
            let own_view = with_you(text, game.world[reader].name());
            scene.text(&own_view).tell(game, reader, template);
        }
    }
    game.announce(Happening::Narrated { scene: &scene, template, audience: Audience::Onlookers });
    Ok(())
}

/// The name counts only with its capital, so that Will is not found in "will".
fn with_you(text: &str, name: &str) -> String {
    let is_in_word = |letter: char| letter.is_alphanumeric() || letter == '\'';
    let possessive = format!("{name}'s");
    let mut result = String::new();
    for part in text.split_inclusive(|letter| !is_in_word(letter)) {
        let word = part.trim_end_matches(|letter| !is_in_word(letter));
        let own_word = match word {
            _ if word == name => "you",
            _ if word == possessive => "your",
            other => other,
        };
        result.push_str(own_word);
        result.push_str(&part[word.len()..]);
    }
    result
}

/// `roll`: throws dice for the room to see. No emote can start with the mark that the result has.
pub fn roll(game: &mut Game, me: CharId, typed: Option<&str>) -> Outcome {
    let dice = typed.map_or(Ok(USUAL_DICE), read_dice)?;
    game.may_talk(me, Carries::Room, "")?;
    let total = dice.roll(&mut game.random).to_string();
    let name = dice.to_string();
    let scene = Scene::of(me).texts(&name, &total).talk().style(Style::Notice);
    scene.show(game, "[dice] You roll $t: $T.", "[dice] $n rolls $t: $T.");
    Ok(())
}

/// Reads `2d6+1` or `2 6`, or `d20` or `20` for one die.
pub fn read_dice(typed: &str) -> Outcome<Dice> {
    let written = match typed.split_once(['d', 'D']) {
        None if typed.contains(' ') => typed.replacen(' ', "d", 1),
        None => format!("1d{typed}"),
        Some(("", _)) => format!("1{typed}"),
        Some(_) => typed.to_owned(),
    };
    let fits = |dice: &Dice| (1..=MOST_DICE).contains(&dice.count()) && (2..=MOST_SIDES).contains(&dice.sides());
    match written.parse().ok().filter(fits) {
        Some(dice) => Ok(dice),
        None => refuse!(
            "'{}' cannot be rolled. Write 2d6, d20 or 3d8+2, with up to {MOST_DICE} dice of 2 to {MOST_SIDES} sides.",
            words::excerpt(typed)
        ),
    }
}
