//! From a line to a row of the command tables, and through its gates to its handler.
//!
//! The commands that belong to no one part of the game are here too.

#[macro_use]
mod row;

mod help;
mod order;
mod pick;
pub mod preferences;
mod score;
mod staff_table;
mod table;
mod who;

use row::Command;

use crate::command;
use crate::game::building::editor;
use crate::game::core::questions::Act;
use crate::game::core::{Game, Happening, Outcome, Refusal, audit_log, gates};
use crate::game::engine::talk::socials;
use crate::game::features::bestiary::hud;
use crate::game::staff::control;
use crate::rules::{Position, Rank, nearest};
use crate::text::words::{excerpt, starts_with};
use crate::world::CharId;

/// Whose idea a command is.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Will {
    Own,
    /// By `force`, `switch`, `order` or a script. It is a mortal's command, whoever is made to use it.
    Compelled,
}

/// How deep commands may go within commands, as in `at 1 at 2 force ann order dog sit`.
const MAX_NESTING: u8 = 12;

/// Staff commands come last, so that a promotion changes nobody's abbreviations.
fn all() -> impl Iterator<Item = &'static Command> {
    table::COMMANDS.iter().chain(staff_table::COMMANDS)
}

pub fn rank_for(name: &str) -> Option<Rank> {
    named(Rank::Owner, name).map(|command| command.rank)
}

/// The names of all the commands, for tests that walk the whole table.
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

/// The name of the command that a mark such as `'` stands for.
fn name_for_sign(verb: &str) -> Option<&'static str> {
    let sign = verb.parse::<char>().ok().filter(char::is_ascii_punctuation)?;
    all().find(|command| command.signs.contains(&sign)).map(|command| command.name)
}

/// Runs a line that a player has typed.
pub(super) fn run(game: &mut Game, me: CharId, line: &str) {
    let outcome = if game.control.puppets.contains_key(&me) && !is_for_own_body(line) {
        run_as_puppet(game, me, line)
    } else {
        run_as_self(game, me, line)
    };
    game.report(me, outcome);
}

fn is_for_own_body(line: &str) -> bool {
    let command = command::split(line).and_then(|line| named(Rank::Owner, line.verb));
    command.is_some_and(|command| command.is_for_own_body)
}

fn run_as_puppet(game: &mut Game, me: CharId, line: &str) -> Outcome {
    if control::has_lost_puppet(game, me) {
        refuse!("The body that you had switched into is gone, so that was not run. You are yourself again.");
    }
    must_not_speak_through_another(game, me, line)?;
    let body = game.acting(me);
    let entry = format!("as {}: {line}", game.world[body].name());
    audit_log::record(game, me, audit_log::Kind::Staff, entry);
    perform(game, body, line, Will::Compelled)
}

fn run_as_self(game: &mut Game, me: CharId, line: &str) -> Outcome {
    if gates::must_not_be_frozen(game, me).is_ok()
        && let Some(outcome) = editor::takes(game, me, line)
    {
        audit_log::record(game, me, audit_log::Kind::Staff, format!("in an editor: {line}"));
        return outcome;
    }
    perform(game, me, line, Will::Own)
}

/// Runs a line as that character, whoever has thought of it.
pub(super) fn perform(game: &mut Game, me: CharId, line: &str, will: Will) -> Outcome {
    if game.nesting >= MAX_NESTING {
        refuse!("Commands go only {MAX_NESTING} deep within each other.");
    }
    game.nesting += 1;
    let outcome = dispatch(game, me, line, will);
    game.nesting -= 1;
    game.announce(Happening::Acted(me));
    outcome
}

/// Refuses a muted player a line of speech or a social that someone else is to be made to use.
pub(super) fn must_not_speak_through_another(game: &Game, me: CharId, line: &str) -> Outcome {
    let Some(line) = command::split(line) else { return Ok(()) };
    let verb = name_for_sign(line.verb).unwrap_or(line.verb);
    let is_speech = resolve(Rank::Player, verb).is_none_or(|command| command.is_speech || command.takes_words);
    if is_speech { gates::must_not_be_muted(game, me) } else { Ok(()) }
}

/// Whether the line might have a password in it by mistake.
pub(super) fn may_hold_secret(game: &Game, me: CharId, line: &str) -> bool {
    let command = command::split(line).and_then(|line| resolve(game.world[me].rank(), line.verb));
    command.is_some_and(|command| command.is_secret)
}

fn dispatch(game: &mut Game, me: CharId, whole: &str, will: Will) -> Outcome {
    let Some(line) = command::split(whole) else {
        if whole.trim().is_empty() {
            return Ok(());
        }
        refuse!("A slash needs a command after it. Type 'commands' for a list.");
    };
    if line.verb.bytes().all(|byte| byte.is_ascii_digit()) {
        gates::must_not_be_frozen(game, me)?;
        game.may_act(me, Act::Command { verb: line.verb, name: None, arguments: line.arguments })?;
        return hud::press(game, me, line.verb, line.arguments);
    }
    let rank = if will == Will::Own { game.world[me].rank() } else { Rank::Player };
    let verb = name_for_sign(line.verb).unwrap_or(line.verb);
    let with_slash = if line.slashed { named(rank, &format!("/{verb}")) } else { None };
    let command = with_slash.or_else(|| resolve(rank, verb));
    let is_exact = with_slash.is_some() || command.is_some_and(|command| command.name.eq_ignore_ascii_case(verb));

    let is_reserved = is_exact && command.is_some_and(is_kept_from_scripts);
    if !is_reserved && gates::must_not_be_frozen(game, me).is_ok() {
        let name = command.map(|command| command.name);
        game.may_act(me, Act::Command { verb, name, arguments: line.arguments })?;
    }
    if !is_exact && let Some(social) = socials::find(game, verb, command.is_none()) {
        gates::must_not_be_frozen(game, me)?;
        gates::must_not_be_muted(game, me)?;
        gates::require_position(game, me, Position::Resting)?;
        return socials::perform(game, me, &social, line.arguments);
    }
    let Some(command) = command else { return Err(unknown(game, rank, verb)) };
    if command.is_spelled_out && !is_exact {
        refuse!("If you mean '{}', type it in full.", command.name);
    }
    pass_gates(game, me, command, will)?;
    run_handler(game, me, command, line.arguments)
}

/// No script can take a staff command, a way out of the game, or a line that may be private.
fn is_kept_from_scripts(command: &Command) -> bool {
    command.rank.is_staff() || command.is_in_person || command.is_beyond_scripts
}

fn pass_gates(game: &Game, me: CharId, command: &Command, will: Will) -> Outcome {
    if command.is_in_person && will == Will::Compelled {
        refuse!("Nobody can be made to use '{}'.", command.name);
    }
    if will == Will::Own && !command.works_while_frozen {
        gates::must_not_be_frozen(game, me)?;
    }
    if command.is_speech {
        gates::must_not_be_muted(game, me)?;
    }
    gates::require_position(game, me, command.position)
}

/// Every staff command goes in the audit log, whether or not it works.
fn run_handler(game: &mut Game, me: CharId, command: &Command, arguments: &str) -> Outcome {
    // The name is taken first, since the command may take its user out of the game.
    let staff_name = command.rank.is_staff().then(|| game.world[me].name().to_owned());
    let outcome = (command.run)(game, me, arguments);
    if let Some(actor) = staff_name {
        let typed = format!("{} {arguments}", command.name);
        let effect = if outcome.is_ok() { "" } else { " (no effect)" };
        audit_log::record_by(game, actor, audit_log::Kind::Staff, format!("{}{effect}", typed.trim_end()));
    }
    if let Err(Refusal::Usage) = outcome {
        let forms: Vec<&str> = command.forms().collect();
        refuse!("Usage: {}", forms.join("\n       "));
    }
    outcome
}

fn unknown(game: &Game, rank: Rank, verb: &str) -> Refusal {
    let socials = game.world.atlas.socials.iter().map(|social| social.name.as_str());
    match nearest(verb, available(rank).map(|command| command.name).chain(socials)) {
        Some(near) => format!("There is no command '{verb}'. Did you mean '{near}'?").into(),
        None => format!("There is no command '{}'. Type 'commands' for a list, or 'help'.", excerpt(verb)).into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{area, script};

    #[test]
    fn every_command_has_help() {
        let pages = area::load(&[], None).atlas.help;
        let is_covered = |name: &&str| pages.iter().any(|page| page.keywords.iter().any(|keyword| keyword == name));
        let uncovered: Vec<&str> = command_names().filter(|name| !is_covered(name)).collect();
        assert_eq!(uncovered, [""; 0]);
    }

    #[test]
    fn the_check_knows_only_commands_that_a_mobile_could_be_given() {
        for name in script::MOBILE_COMMANDS {
            assert!(named(Rank::Player, name).is_some_and(|command| !command.is_in_person), "{name}");
        }
    }

    #[test]
    fn abbreviations_mean_what_they_do_in_diku_at_every_rank() {
        let abbreviations = [
            ("c", "cast"),
            ("n", "north"),
            ("e", "east"),
            ("s", "south"),
            ("w", "west"),
            ("u", "up"),
            ("d", "down"),
            ("l", "look"),
            ("i", "inventory"),
            ("k", "kill"),
            ("g", "get"),
            ("t", "tell"),
            ("f", "fill"),
            ("eq", "equipment"),
            ("ex", "exits"),
            ("exa", "examine"),
            ("si", "sit"),
            ("sl", "sleep"),
            ("st", "stand"),
            ("wa", "wake"),
            ("res", "rest"),
            ("rem", "remove"),
            ("we", "west"),
            ("wi", "wield"),
            ("wh", "who"),
            ("ki", "kill"),
            ("fl", "flee"),
            ("dr", "drink"),
            ("op", "open"),
            ("h", "help"),
            ("p", "put"),
            ("o", "open"),
            ("sc", "score"),
            ("sa", "say"),
            ("cl", "close"),
            ("co", "consider"),
            ("wea", "wear"),
        ];
        for (typed, meant) in abbreviations {
            for rank in [Rank::Player, Rank::Owner] {
                assert_eq!(resolve(rank, typed).map(|command| command.name), Some(meant), "{typed}");
            }
        }
    }
}
