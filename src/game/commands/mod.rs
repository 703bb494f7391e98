//! From a line to a row of the table, and through its gates to its handler.

mod table;

use table::COMMANDS;

use super::talk::socials;
use super::{Game, Outcome, Refusal};
use crate::command;
use crate::rules::{Position, Rank, nearest};
use crate::text::words::{excerpt, starts_with};
use crate::world::CharId;

pub(super) struct Command {
    pub name: &'static str,
    /// The lowest that may use it.
    position: Position,
    pub rank: Rank,
    /// Its forms, parted by ` | `.
    usage: &'static str,
    /// Too dangerous to be typed by accident.
    spelled_out: bool,
    /// The grammar and the handler, joined.
    run: fn(&mut Game, CharId, &str) -> Outcome,
}

impl Command {
    pub fn forms(&self) -> impl Iterator<Item = &'static str> {
        self.usage.split(" | ")
    }
}

/// For tests that walk the whole table.
pub fn command_names() -> impl Iterator<Item = &'static str> {
    COMMANDS.iter().map(|command| command.name)
}

/// To anyone else, a command of a higher rank does not exist.
pub(super) fn available(rank: Rank) -> impl Iterator<Item = &'static Command> {
    COMMANDS.iter().filter(move |command| command.rank <= rank)
}

pub(super) fn named(rank: Rank, name: &str) -> Option<&'static Command> {
    available(rank).find(|command| command.name.eq_ignore_ascii_case(name))
}

/// The command of that name, or else the earliest that starts so.
pub(super) fn resolve(rank: Rank, verb: &str) -> Option<&'static Command> {
    named(rank, verb).or_else(|| available(rank).find(|command| starts_with(command.name, verb)))
}

pub(super) fn run(game: &mut Game, me: CharId, line: &str) {
    let outcome = super::building::editor::takes(game, me, line).unwrap_or_else(|| dispatch(game, me, line));
    game.report(me, outcome);
    super::exchange::trade::review(game, me);
}

fn dispatch(game: &mut Game, me: CharId, line: &str) -> Outcome {
    let Some(line) = command::split(line) else {
        if line.trim().is_empty() {
            return Ok(());
        }
        refuse!("A slash needs a command after it. Type 'commands' for a list.");
    };
    if line.verb.bytes().all(|byte| byte.is_ascii_digit()) {
        return super::bestiary::hud::press(game, me, line.verb, line.arguments);
    }
    let rank = game.world[me].rank();
    let verb = match line.verb {
        "'" => "say",
        ":" | "," => "emote",
        "." => "gossip",
        verb => verb,
    };
    let with_slash = if line.slashed { named(rank, &format!("/{verb}")) } else { None };
    let command = with_slash.or_else(|| resolve(rank, verb));
    let is_exact = with_slash.is_some() || command.is_some_and(|command| command.name.eq_ignore_ascii_case(verb));
    if !is_exact && let Some(social) = socials::find(game, verb, command.is_none()) {
        require_position(game, me, Position::Resting)?;
        return socials::perform(game, me, &social, line.arguments);
    }
    let Some(command) = command else { return Err(unknown(game, rank, verb)) };
    if command.spelled_out && !is_exact {
        refuse!("If you mean '{}', type it in full.", command.name);
    }
    require_position(game, me, command.position)?;
    (command.run)(game, me, line.arguments).map_err(|refusal| match refusal {
        Refusal::Usage => format!("Usage: {}", command.forms().collect::<Vec<_>>().join("\n       ")).into(),
        explained => explained,
    })
}

fn unknown(game: &Game, rank: Rank, verb: &str) -> Refusal {
    let socials = game.world.atlas.socials.iter().map(|social| social.name.as_str());
    match nearest(verb, available(rank).map(|command| command.name).chain(socials)) {
        Some(near) => format!("There is no command '{verb}'. Did you mean '{near}'?").into(),
        None => format!("There is no command '{}'. Type 'commands' for a list, or 'help'.", excerpt(verb)).into(),
    }
}

pub(super) fn require_position(game: &Game, me: CharId, least: Position) -> Outcome {
    match game.world[me].position() {
        position if position >= least => Ok(()),
        Position::Sleeping => refuse!("You are asleep. Type 'wake' first."),
        Position::Fighting => refuse!("Not in the middle of a fight! You could 'flee'."),
        position => refuse!("You are {position}. Type 'stand' first."),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::area;

    #[test]
    fn every_command_has_help() {
        let pages = area::load(&[], None).atlas.help;
        let is_covered = |name: &&str| pages.iter().any(|page| page.keywords.iter().any(|keyword| keyword == name));
        assert_eq!(command_names().filter(|name| !is_covered(name)).collect::<Vec<_>>(), [""; 0]);
    }

    #[test]
    fn abbreviations_mean_what_they_do_in_diku_at_every_rank() {
        let habits = "c:cast n:north e:east s:south w:west u:up d:down l:look i:inventory k:kill g:get t:tell f:fill \
            eq:equipment ex:exits exa:examine si:sit sl:sleep st:stand wa:wake res:rest rem:remove we:west wi:wield \
            wh:who ki:kill fl:flee dr:drink op:open h:help p:put o:open sc:score sa:say cl:close co:consider wea:wear";
        for (typed, meant) in habits.split(' ').filter_map(|habit| habit.split_once(':')) {
            for rank in [Rank::Player, Rank::Owner] {
                assert_eq!(resolve(rank, typed).map(|command| command.name), Some(meant), "{typed}");
            }
        }
    }
}
