//! From a line to a row of the table, and through its gates to its handler.

/// A value in brackets after the handler is passed to it too, so that several rows can share one.
macro_rules! row {
    ($name:literal, $position:expr, $grammar:expr => $($handler:ident)::+ $([$variant:expr])?, $usage:literal) => {
        $crate::game::commands::Command {
            name: $name,
            position: $position,
            rank: $crate::rules::Rank::Player,
            usage: $usage,
            spelled_out: false,
            in_person: false,
            is_speech: false,
            run: |game, me, arguments| $($handler)::+(game, me, $($variant,)? $crate::command::parse($grammar, arguments)?),
        }
    };
}

mod staff_table;
mod table;

use super::staff::{audit, control};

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
    /// Nobody can be made to use it.
    in_person: bool,
    /// The muted cannot use it.
    is_speech: bool,
    /// The grammar and the handler, joined.
    run: fn(&mut Game, CharId, &str) -> Outcome,
}

/// Whose idea a command is.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Will {
    Own,
    /// By `force`, `switch`, `order` or a script. It is a mortal's command, whoever is made to use it.
    Compelled,
}

/// Commands within commands, as in `at 1 at 2 force ann order dog sit`.
const MAX_NESTING: u8 = 12;

/// Staff commands come last, so that a promotion changes nobody's abbreviations.
fn all() -> impl Iterator<Item = &'static Command> {
    table::COMMANDS.iter().chain(staff_table::COMMANDS)
}

pub fn rank_for(name: &str) -> Option<Rank> {
    named(Rank::Owner, name).map(|command| command.rank)
}

impl Command {
    const fn rank(self, rank: Rank) -> Command {
        Command { rank, ..self }
    }

    const fn spelled_out(self) -> Command {
        Command { spelled_out: true, ..self }
    }

    const fn in_person(self) -> Command {
        Command { in_person: true, ..self }
    }

    const fn speech(self) -> Command {
        Command { is_speech: true, ..self }
    }
    pub fn forms(&self) -> impl Iterator<Item = &'static str> {
        self.usage.split(" | ")
    }
}

/// For tests that walk the whole table.
pub fn command_names() -> impl Iterator<Item = &'static str> {
    all().map(|command| command.name)
}

/// To anyone else, a command of a higher rank does not exist.
pub(super) fn available(rank: Rank) -> impl Iterator<Item = &'static Command> {
    all().filter(move |command| command.rank <= rank)
}

pub(super) fn named(rank: Rank, name: &str) -> Option<&'static Command> {
    available(rank).find(|command| command.name.eq_ignore_ascii_case(name))
}

/// The command of that name, or else the earliest that starts so.
pub(super) fn resolve(rank: Rank, verb: &str) -> Option<&'static Command> {
    named(rank, verb).or_else(|| available(rank).find(|command| starts_with(command.name, verb)))
}

/// A line that a player has typed.
pub(super) fn run(game: &mut Game, me: CharId, line: &str) {
    let (body, is_return) =
        (game.acting(me), command::split(line).is_some_and(|line| line.verb.eq_ignore_ascii_case("return")));
    let outcome = if !is_return && control::has_lost_puppet(game, me) {
        Err("The body that you had switched into is gone, so that was not run. You are yourself again.".into())
    } else if body != me && !is_return {
        audit::record(game, me, audit::Kind::Staff, format!("as {}: {line}", game.world[body].name()));
        perform(game, body, line, Will::Compelled)
    } else if let Some(outcome) =
        must_be_thawed(game, me).ok().and_then(|()| super::building::editor::takes(game, me, line))
    {
        audit::record(game, me, audit::Kind::Staff, format!("in an editor: {line}"));
        outcome
    } else {
        perform(game, me, line, Will::Own)
    };
    game.report(me, outcome);
}

pub(super) fn perform(game: &mut Game, me: CharId, line: &str, will: Will) -> Outcome {
    if game.nesting >= MAX_NESTING {
        refuse!("Commands go only {MAX_NESTING} deep within each other.");
    }
    game.nesting += 1;
    let outcome = dispatch(game, me, line, will);
    game.nesting -= 1;
    super::exchange::trade::review(game, me);
    outcome
}

/// Whether it might have a password in it by mistake.
pub(super) fn may_hold_secret(game: &Game, me: CharId, line: &str) -> bool {
    command::split(line)
        .and_then(|line| resolve(game.world[me].rank(), line.verb))
        .is_some_and(|command| command.name == "password")
}

fn must_be_thawed(game: &Game, me: CharId) -> Outcome {
    match game.world[me].standing().and_then(|standing| standing.frozen_by) {
        Some(_) => refuse!("The staff have frozen you. You can only 'tell' them things, or 'quit'."),
        None => Ok(()),
    }
}

pub(super) fn must_have_voice(game: &Game, me: CharId) -> Outcome {
    match game.world[me].standing().and_then(|standing| standing.muted_by) {
        Some(_) => refuse!("The staff have muted you. You can still 'tell' them things."),
        None => Ok(()),
    }
}

fn dispatch(game: &mut Game, me: CharId, whole: &str, will: Will) -> Outcome {
    let Some(line) = command::split(whole) else {
        if whole.trim().is_empty() {
            return Ok(());
        }
        refuse!("A slash needs a command after it. Type 'commands' for a list.");
    };
    if line.verb.bytes().all(|byte| byte.is_ascii_digit()) {
        must_be_thawed(game, me)?;
        return super::bestiary::hud::press(game, me, line.verb, line.arguments);
    }
    let rank = if will == Will::Own { game.world[me].rank() } else { Rank::Player };
    let verb = match line.verb {
        "'" => "say",
        ":" | "," => "emote",
        "." => "gossip",
        verb => verb,
    };
    let with_slash = if line.slashed { named(rank, &format!("/{verb}")) } else { None };
    let command = with_slash.or_else(|| resolve(rank, verb));
    let is_exact = with_slash.is_some() || command.is_some_and(|command| command.name.eq_ignore_ascii_case(verb));
    // No script can take a staff command, a way out of the game, or a line that may be private.
    let is_reserved = command
        .is_some_and(|command| is_exact && (command.rank.is_staff() || command.in_person || command.name == "quit"));
    if !is_reserved && must_be_thawed(game, me).is_ok() {
        super::scripts::cues::command(game, me, verb, line.arguments)?;
    }
    if !is_exact && let Some(social) = socials::find(game, verb, command.is_none()) {
        must_be_thawed(game, me)?;
        must_have_voice(game, me)?;
        require_position(game, me, Position::Resting)?;
        return socials::perform(game, me, &social, line.arguments);
    }
    let Some(command) = command else { return Err(unknown(game, rank, verb)) };
    if command.spelled_out && !is_exact {
        refuse!("If you mean '{}', type it in full.", command.name);
    }
    if command.in_person && will == Will::Compelled {
        refuse!("Nobody can be made to use '{}'.", command.name);
    } else if will == Will::Own && !["quit", "tell", "reply", "who"].contains(&command.name) {
        must_be_thawed(game, me)?;
    }
    if command.is_speech {
        must_have_voice(game, me)?;
    }
    require_position(game, me, command.position)?;
    let actor = command.rank.is_staff().then(|| game.world[me].name().to_owned());
    let outcome = (command.run)(game, me, line.arguments);
    if let Some(actor) = actor {
        let deed = format!("{} {}", command.name, line.arguments).trim_end().to_owned();
        audit::record_by(game, actor, audit::Kind::Staff, deed + if outcome.is_ok() { "" } else { " (no effect)" });
    }
    outcome.map_err(|refusal| match refusal {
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
    fn the_check_knows_only_commands_that_a_mobile_could_be_given() {
        for name in crate::script::MORTAL_COMMANDS.split(' ') {
            assert!(named(Rank::Player, name).is_some_and(|command| !command.in_person), "{name}");
        }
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
