//! The `description` command.

use crate::game::core::{Game, Outcome, gates, text_editor};
use crate::text::Style;
use crate::world::CharId;

const MOST_CHARACTERS: usize = 4000;
const MOST_LINES: usize = 50;

/// `description`: shows or sets what others see when they look at the player.
pub fn description(game: &mut Game, me: CharId, typed: Option<&str>) -> Outcome {
    let present = game.player(me)?.description.clone();
    match typed {
        None => {
            game.tell(me, if present.is_empty() { "You have no description.".into() } else { present });
            game.reply(me, Style::Faint.on("'description TEXT' sets it, and 'description edit' opens the editor."))
        }
        Some(word) if word.eq_ignore_ascii_case("edit") => {
            text_editor::open_on(game, me, &present, text_editor::Kind::Prose, move |game, text| {
                set_description(game, me, text)
            })
        }
        Some(word) if word.eq_ignore_ascii_case("clear") => set_description(game, me, ""),
        Some(text) => set_description(game, me, text),
    }
}

fn set_description(game: &mut Game, me: CharId, text: &str) -> Outcome {
    // The player may have been muted while in the editor.
    gates::must_not_be_muted(game, me)?;
    let text = text.trim();
    if text.chars().count() > MOST_CHARACTERS || text.lines().count() > MOST_LINES {
        refuse!("A description has at most {MOST_CHARACTERS} characters and {MOST_LINES} lines. Shorten it.");
    }
    game.player_mut(me)?.description = text.into();
    game.reply(
        me,
        if text.is_empty() { "You now have no description." } else { "Others now see that when they look at you." },
    )
}
