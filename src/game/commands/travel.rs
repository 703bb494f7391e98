//! `run`, `stop` and `go`. Each step is the ordinary command, so scripts and gates treat it as if it had been typed.

use std::mem;

use super::{Will, perform};
use crate::command::{self, Line};
use crate::game::core::{CharacterTimer, Game, Outcome, Refusal, Timer};
use crate::game::engine::movement::portals;
use crate::game::engine::movement::routes::{self, Leg, MOST_STEPS};
use crate::game::features::explored;
use crate::game::features::quests::hint;
use crate::rules::{Direction, Named, Span};
use crate::text::{Style, words};
use crate::world::{CharId, Run};

const STEP_TIME: Span = Span(3);

/// `run`: follows a route, or the way to a known room, or with no words the way that `hint` gives.
pub fn run(game: &mut Game, me: CharId, typed: Option<&str>) -> Outcome {
    if let Some(room) = typed.and_then(destination_in) {
        return run_to(game, me, room);
    }
    let legs = match typed {
        Some(typed) => routes::parse(typed).ok_or_else(|| {
            let typed = words::excerpt(typed);
            format!("'{typed}' is no route. 'run 3n2e' goes 3 north and 2 east, and 'run' alone follows your 'hint'.")
        })?,
        None => hint::route(game, me)?,
    };
    let steps: u64 = legs.iter().map(|&(_, count)| u64::from(count)).sum();
    if steps > MOST_STEPS.into() {
        refuse!("A run is at most {MOST_STEPS} steps. Take it in parts.");
    }
    start(game, me, Run { legs: legs.into(), room: None, opens_doors: false })
}

/// The words after a `to`.
fn destination_in(typed: &str) -> Option<&str> {
    command::after_word("to", typed).map(str::trim)
}

fn run_to(game: &mut Game, me: CharId, room: &str) -> Outcome {
    let mut steps = explored::route::to(&game.world, me, room)?;
    if steps.len() > MOST_STEPS as usize {
        steps.truncate(MOST_STEPS as usize);
        game.tell(me, format!("That is a long way. You run the first {MOST_STEPS} steps of it."));
    }
    start(game, me, Run { legs: routes::legs_of(&steps).into(), room: None, opens_doors: true })
}

fn start(game: &mut Game, me: CharId, run: Run) -> Outcome {
    let room = Some(game.world[me].room());
    game.player_mut(me)?.visit.run = Run { room, ..run };
    take_step(game, me);
    Ok(())
}

fn run_mut(game: &mut Game, me: CharId) -> Option<&mut Run> {
    game.world.character(me)?;
    Some(&mut game.world[me].player_mut()?.visit.run)
}

/// Takes the next step of the player's run. Lines that they have typed ahead wait for its end.
pub fn take_step(game: &mut Game, me: CharId) {
    let from = game.world[me].room();
    let Some(way) = next_step(game, me) else { return };
    if game.world[me].fighting.is_some() {
        return halt(game, me, Some(way), "You stop running, to fight.");
    }
    let to = game.world.beyond(from, way);
    let outcome = open_and_step(game, me, way);
    game.report(me, outcome);

    let Some(now_in) = game.world.character(me).map(|character| character.room()) else { return };
    if now_in == from && to != Some(from) {
        return halt(game, me, Some(way), "You stop running.");
    }
    let Some(run) = run_mut(game, me) else { return };
    if Some(now_in) != to {
        // A trap or a script has put the runner somewhere that the route knows nothing of.
        *run = Run::default();
    } else if !run.legs.is_empty() {
        run.room = to;
        game.delay(me, Span(STEP_TIME.0 + 1));
        game.after(STEP_TIME, Timer::Character(me, CharacterTimer::Run));
    }
}

fn open_and_step(game: &mut Game, me: CharId, way: Direction) -> Outcome {
    let from = game.world[me].room();
    if game.world[from].is_shut(way) && run_mut(game, me).is_some_and(|run| run.opens_doors) {
        perform(game, me, &format!("open door {way}"), Will::Own)?;
        // The door's script may have moved or killed them.
        if game.world.character(me).is_none_or(|runner| runner.room() != from) {
            return Ok(());
        }
    }
    perform(game, me, way.name(), Will::Own)
}

/// Takes one step off the route. A run is over once anything else has moved the runner, or their link has gone.
fn next_step(game: &mut Game, me: CharId) -> Option<Direction> {
    let here = game.world[me].room();
    let room = game.world[here].proto.clone();
    let has_link = game.link_of(me).is_some();
    let run = run_mut(game, me)?;
    if run.room != Some(here) || !has_link {
        *run = Run::default();
    }
    let (mut way, count) = run.legs.pop_front()?;
    // Where there is no way northeast, `2ne` is meant as in other games: twice north, and then east.
    if let Some([first, second]) = routes::halves(way)
        && !room.exits.contains_key(&way)
    {
        run.legs.push_front((second, 1));
        way = first;
    }
    if count > 1 {
        run.legs.push_front((way, count - 1));
    }
    Some(way)
}

/// Ends a run, and says what is left of it. `untaken` is a step that has come off the route in vain.
fn halt(game: &mut Game, me: CharId, untaken: Option<Direction>, news: &str) {
    let Some(run) = run_mut(game, me) else { return };
    let mut legs = mem::take(run).legs;
    match (untaken, legs.front_mut()) {
        (Some(way), Some((next, count))) if *next == way => *count += 1,
        (Some(way), _) => legs.push_front((way, 1)),
        (None, _) => {}
    }
    let left: Vec<Leg> = legs.into();
    let verb = routes::verb(&game.world);
    game.tell(me, Style::Notice.on(format!("{news} Left to go: '{verb} {}'.", routes::written(left))));
}

pub fn stop(game: &mut Game, me: CharId, (): ()) -> Outcome {
    if !game.world[me].is_running() {
        refuse!("You are not running. '--' cancels the commands that you have typed ahead, and 'flee' leaves a fight.");
    }
    halt(game, me, None, "You stop running.");
    Ok(())
}

/// The one direction that the words after `go` name, as in "north" or "to the north".
fn direction_in(words: &str) -> Option<Direction> {
    let mut words =
        words.split_whitespace().filter(|word| !["to", "the"].iter().any(|filler| word.eq_ignore_ascii_case(filler)));
    let word = words.next()?;
    let is_named = |way: &Direction| word.eq_ignore_ascii_case(way.name()) || word.eq_ignore_ascii_case(way.short());
    let way = Direction::ALL.iter().copied().find(is_named)?;
    words.next().is_none().then_some(way)
}

fn is_counted_route(words: &str) -> bool {
    words.contains(|letter: char| letter.is_ascii_digit()) && routes::parse(words).is_some()
}

/// Whether a line such as `3n` is a route, and so stands for a `run`.
pub(super) fn is_bare_route(line: &Line) -> bool {
    line.arguments.is_empty()
        && line.verb.starts_with(|first: char| first.is_ascii_digit())
        && is_counted_route(line.verb)
}

/// `go` is also short for `gossip`, so it walks only where that is plainly meant.
pub(super) fn means_walking(game: &Game, me: CharId, line: &Line) -> bool {
    let names_portal = command::parse(command::pick, line.arguments).is_ok_and(|pick| {
        let portal = game.find_item(me, &pick).ok().filter(|&item| game.world[item].proto.portal().is_some());
        portal.is_some_and(|portal| game.is_exactly(&pick, portal))
    });
    line.arguments.is_empty()
        || direction_in(line.arguments).is_some()
        || is_counted_route(line.arguments)
        || names_portal
}

/// The commands `go` and `walk`.
pub fn go(game: &mut Game, me: CharId, words: &str) -> Outcome {
    if let Some(way) = direction_in(words) {
        return perform(game, me, way.name(), Will::Compelled);
    }
    if is_counted_route(words) {
        return run(game, me, Some(words));
    }
    if let Some(room) = destination_in(words) {
        return run_to(game, me, room);
    }
    let pick = command::parse(command::pick, words).map_err(|_| Refusal::Usage)?;
    if game.find_item(me, &pick).is_err() && routes::parse(words).is_some() {
        return run(game, me, Some(words));
    }
    portals::enter(game, me, Some(pick))
}
