//! From a line to a row of the command tables, and through its gates to its handler.
//!
//! The commands that belong to no one part of the game are here too.

#[macro_use]
mod row;

mod at_boards;
mod groups;
mod habits;
pub mod help;
mod order;
mod pick;
pub mod preferences;
mod progress;
mod reports;
mod score;
mod staff_table;
mod table;
pub mod travel;
pub mod verbs;
mod who;

use std::sync::Arc;

use row::{Action, Command, Needs};
use smol_str::StrExt;
use verbs::Verbs;

use crate::area::Aim;
use crate::command;
use crate::game::building::editor;
use crate::game::core::questions::Act;
use crate::game::core::{Game, Happening, Outcome, Refusal, audit_log, gates};
use crate::game::engine::magic;
use crate::game::engine::movement::routes;
use crate::game::engine::talk::{channels, socials};
use crate::game::features::bestiary::hud;
use crate::game::scripts;
use crate::game::staff::control;
use crate::rules::{Position, Rank, nearest};
use crate::text::update::Update;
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

/// The rows of both tables, whether or not a game's data leaves them as they are.
fn built_in() -> impl Iterator<Item = &'static Command> {
    table::COMMANDS.iter().chain(staff_table::COMMANDS)
}

pub fn rank_for(name: &str) -> Option<Rank> {
    built_in().find(|command| command.name.eq_ignore_ascii_case(name)).map(|command| command.rank)
}

/// The names of all the built-in commands, for tests that walk the whole table.
pub fn command_names() -> impl Iterator<Item = &'static str> {
    built_in().map(|command| &*command.name)
}

/// To anyone else, a command of a higher rank does not exist.
pub(super) fn available(game: &Game, rank: Rank) -> impl DoubleEndedIterator<Item = &Arc<Command>> {
    game.states.get::<Verbs>().commands.iter().filter(move |command| command.rank <= rank)
}

/// The search runs backwards, so that a game's own command cannot hide a staff command from those who have it.
pub(super) fn named<'a>(game: &'a Game, rank: Rank, name: &str) -> Option<&'a Arc<Command>> {
    let namesakes = game.states.get::<Verbs>().by_name.get(&name.to_lowercase_smolstr())?;
    namesakes.iter().rfind(|command| command.rank <= rank)
}

/// The command of that name, or else the earliest that starts so.
pub(super) fn resolve<'a>(game: &'a Game, rank: Rank, verb: &str) -> Option<&'a Arc<Command>> {
    named(game, rank, verb).or_else(|| abbreviated(game, rank, verb))
}

fn abbreviated<'a>(game: &'a Game, rank: Rank, verb: &str) -> Option<&'a Arc<Command>> {
    available(game, rank).find(|command| starts_with(&command.name, verb) && !command.leaves_abbreviations)
}

/// The command that a mark such as `'` stands for, or else the one that the word means.
fn meant<'a>(game: &'a Game, rank: Rank, verb: &str) -> Option<&'a Arc<Command>> {
    by_sign(game, rank, verb).or_else(|| resolve(game, rank, verb))
}

fn by_sign<'a>(game: &'a Game, rank: Rank, verb: &str) -> Option<&'a Arc<Command>> {
    let sign = verb.parse::<char>().ok().filter(char::is_ascii_punctuation)?;
    available(game, rank).find(|command| command.signs.contains(&sign))
}

/// Tells a client the game's words, and the commands that its player has.
pub(super) fn send_to_client(game: &mut Game, me: CharId) {
    let update = game.states.get::<Verbs>().for_clients.get(&game.world[me].rank()).cloned();
    if game.is_subscribed(me)
        && let Some(update) = update
    {
        game.tell(me, Update::Game(update));
    }
}

/// Runs a line that a player has typed.
pub(super) fn run(game: &mut Game, me: CharId, line: &str) {
    let outcome = if game.control.puppets.contains_key(&me) && !is_for_own_body(game, line) {
        run_as_puppet(game, me, line)
    } else {
        run_as_self(game, me, line)
    };
    game.report(me, outcome);
}

fn is_for_own_body(game: &Game, line: &str) -> bool {
    let command = command::split(line).and_then(|line| named(game, Rank::Owner, line.verb));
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
    let is_speech = meant(game, Rank::Player, line.verb).is_none_or(|command| command.is_speech || command.takes_words);
    if is_speech { gates::must_not_be_muted(game, me) } else { Ok(()) }
}

/// Whether the line might have a password in it by mistake.
pub(super) fn may_hold_secret(game: &Game, me: CharId, line: &str) -> bool {
    row_for(game, me, line).is_some_and(|command| command.is_secret)
}

fn row_for<'a>(game: &'a Game, me: CharId, line: &str) -> Option<&'a Arc<Command>> {
    resolve(game, game.world[me].rank(), command::split(line)?.verb)
}

pub(super) fn keeps_semicolons(game: &Game, me: CharId, line: &str) -> bool {
    row_for(game, me, line).is_some_and(|command| command.keeps_semicolons || command.is_secret)
}

pub(super) fn is_a_reflex(game: &Game, me: CharId, line: &str) -> bool {
    row_for(game, me, line).is_some_and(|command| command.is_reflex)
}

/// Whether the line would take the player to another room.
pub(super) fn is_a_step(game: &Game, me: CharId, line: &str) -> bool {
    let is_route = command::split(line).is_some_and(|line| travel::is_bare_route(&line));
    is_route || row_for(game, me, line).is_some_and(|command| command.is_step)
}

/// Whether the line uses a power on a foe.
pub(super) fn is_an_attack(game: &Game, me: CharId, whole: &str) -> bool {
    let Some(line) = command::split(whole) else { return false };
    let words = match (hud::bound_to(&game.world, me, line.verb), row_for(game, me, whole)) {
        (Some(name), _) => name.to_owned(),
        (None, Some(command)) => match &command.action {
            Action::Power(name) => name.clone(),
            Action::Move => format!("{} {}", command.name, line.arguments),
            _ if command.needs == Needs::Power => command.name.to_string(),
            _ if command.names_power => line.arguments.to_owned(),
            _ => return false,
        },
        (None, None) => return false,
    };
    magic::commands::find(game, me, &words).is_ok_and(|(power, _)| matches!(power.aim, Aim::Foe | Aim::Foes))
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
        game.may_act(me, Act::Command { verb: line.verb, name: None, arguments: line.arguments, is_private: false })?;
        return hud::press(game, me, line.verb, line.arguments);
    }
    if travel::is_bare_route(&line) {
        return dispatch(game, me, &format!("{} {}", routes::verb(&game.world), line.verb), will);
    }
    let rank = if will == Will::Own { game.world[me].rank() } else { Rank::Player };
    let signed = by_sign(game, rank, line.verb).cloned();
    let verb = signed.as_ref().map_or(line.verb, |command| &command.name);
    let with_slash = if line.slashed { named(game, rank, &format!("/{verb}")) } else { None };
    let exact = with_slash.or_else(|| named(game, rank, verb));
    let exact = exact.filter(|command| command.is_meant.is_none_or(|test| test(game, me, &line)));
    let is_exact = exact.is_some();
    let command = exact.or_else(|| abbreviated(game, rank, verb)).cloned();
    let command = command.as_deref();

    let is_reserved = is_exact && command.is_some_and(is_kept_from_scripts);
    let is_offered = !is_reserved || command.is_some_and(|command| command.is_open_to_imports);
    if is_offered && gates::must_not_be_frozen(game, me).is_ok() {
        let name = command.map(Command::usual_name);
        game.may_act(me, Act::Command { verb, name, arguments: line.arguments, is_private: is_reserved })?;
    }
    let is_abbreviation_free = command.is_none_or(|command| command.yields_to_socials);
    if !is_exact && let Some(social) = socials::find(game, verb, is_abbreviation_free) {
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
    if (command.is_in_person || command.is_by_choice) && will == Will::Compelled {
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
    let outcome = act(game, me, command, arguments);
    if let Some(actor) = staff_name {
        let typed = format!("{} {arguments}", command.name);
        let effect = if outcome.is_ok() { "" } else { " (no effect)" };
        audit_log::record_by(game, actor, audit_log::Kind::Staff, format!("{}{effect}", typed.trim_end()));
    }
    if let Err(Refusal::Usage) = outcome {
        refuse!("Usage: {}", command.forms_for(arguments).join("\n       "));
    }
    outcome
}

fn act(game: &mut Game, me: CharId, command: &Command, arguments: &str) -> Outcome {
    let text = Some(arguments.trim()).filter(|text| !text.is_empty());
    match &command.action {
        Action::Handler(handler) => handler(game, me, arguments),
        Action::Script(script) => scripts::run_command(game, me, script, arguments),
        Action::Power(name) => magic::commands::perform_for_command(game, me, name, text),
        Action::Move => magic::commands::perform_typed(game, me, &format!("{} {arguments}", command.name)),
        Action::Channel => channels::speak(game, me, &command.name, text),
    }
}

fn unknown(game: &Game, rank: Rank, verb: &str) -> Refusal {
    if let Some(answer) = habits::answer_to(game, verb) {
        return answer.into();
    }
    let socials = game.world.atlas.socials.iter().map(|social| social.name.as_str());
    match nearest(verb, available(game, rank).map(|command| &*command.name).chain(socials)) {
        Some(near) => format!("There is no command '{verb}'. Did you mean '{near}'?").into(),
        None => format!("There is no command '{}'. Type 'commands' for a list, or 'help'.", excerpt(verb)).into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::area::{self, Origin};
    use crate::game::boot;
    use crate::script;

    fn stock_game() -> Game {
        boot::start(area::load(&[Origin::BuiltIn], None), Default::default(), Default::default(), 1).unwrap()
    }

    #[test]
    fn every_command_has_help() {
        let pages = area::load(&[], None).atlas.help;
        let is_covered = |name: &&str| pages.iter().any(|page| page.keywords.iter().any(|keyword| keyword == name));
        let uncovered: Vec<&str> = command_names().filter(|name| !is_covered(name)).collect();
        assert_eq!(uncovered, [""; 0]);
    }

    #[test]
    fn the_check_knows_only_commands_that_a_mobile_could_be_given() {
        let game = stock_game();
        for name in script::MOBILE_COMMANDS {
            assert!(named(&game, Rank::Player, name).is_some_and(|command| !command.is_in_person), "{name}");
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
        let game = stock_game();
        for (typed, meant) in abbreviations {
            for rank in [Rank::Player, Rank::Owner] {
                assert_eq!(resolve(&game, rank, typed).map(|command| &*command.name), Some(meant), "{typed}");
            }
        }
    }
}
