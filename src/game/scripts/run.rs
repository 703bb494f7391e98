//! One run of one trigger, and the limits on it.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::cues::Occasion;
use super::{key_of, tools};
use crate::area::{Cue, Trigger};
use crate::game::core::{Game, Thing, Timer, TriggerKey};
use crate::rules::{Date, Span};
use crate::script::{Op, Operator, Verb, first_word, integer, is_true, mask};
use crate::world::RoomId;

const MAX_DEPTH: u8 = 10;
const TURNS_BETWEEN_PAUSES: u32 = 30;
const MAX_TURNS: u32 = 100;
const MAX_STEPS_UNPAUSED: u32 = 5000;
/// Of all scripts together. Past it, they go on in the next pulse.
const STEPS_A_PULSE: u32 = 10_000;
const LONGEST_WAIT: Span = Span::minutes(7 * 24 * 60);

pub(super) struct Run {
    pub owner: Thing,
    pub trigger: Arc<Trigger>,
    pub locals: BTreeMap<String, String>,
    /// Set for the length of an `%at%`.
    pub elsewhere: Option<RoomId>,
    pub loads: u32,
    next: usize,
    result: i64,
    /// The turns of each loop that is under way, by its first step.
    turns: BTreeMap<usize, u32>,
    must_be_calm: bool,
    resumes: crate::rules::Pulse,
}

/// Why a line did not simply lead to the next.
pub(super) enum Halt {
    Done,
    Wait(Span),
    /// Someone or something that it names is not there, which is no fault of the script's.
    Absent,
    /// The line is skipped, and the builder told.
    Fault(String),
    /// The script is stopped, and the builder told.
    Limit(String),
}

pub(super) type Flow<T = ()> = Result<T, Halt>;

pub(super) fn start(game: &mut Game, owner: Thing, trigger: Arc<Trigger>, occasion: &Occasion) -> i64 {
    game.scripts_mut().records.entry(key_of(&trigger)).or_default().runs += 1;
    let locals: BTreeMap<_, _> =
        occasion.variables.iter().map(|(name, value)| ((*name).to_owned(), value.clone())).collect();
    let must_be_calm = occasion.cue == Cue::Damage;
    let result = locals.get("damage").map_or(1, |damage| integer(damage));
    let run = Run {
        owner,
        trigger,
        locals,
        elsewhere: None,
        loads: 0,
        next: 0,
        result,
        turns: BTreeMap::new(),
        must_be_calm,
        resumes: game.world.now,
    };
    go_on(game, run)
}

pub fn resume(game: &mut Game, owner: Thing, key: TriggerKey) {
    // The timer may be that of an earlier run, which was detached.
    match game.scripts_mut().busy.get_mut(&(owner, key)).and_then(Option::take) {
        Some(run) if run.resumes > game.world.now => pause(game, run.resumes.since(game.world.now), run),
        Some(run) => drop(go_on(game, Run { must_be_calm: false, ..run })),
        None => {}
    }
}

fn pause(game: &mut Game, span: Span, run: Run) {
    let (owner, key) = (run.owner, key_of(&run.trigger));
    let resumes = game.world.now + span;
    game.scripts_mut().busy.insert((owner, key), Some(Run { resumes, ..run }));
    game.after(span, Timer::Script(owner, key));
}

fn go_on(game: &mut Game, mut run: Run) -> i64 {
    let slot = (run.owner, key_of(&run.trigger));
    game.scripts_mut().busy.insert(slot, None);
    game.scripts_mut().depth += 1;
    let mut halt = Halt::Done;
    game.guarded(|game| halt = run.until_halted(game));
    game.scripts_mut().depth -= 1;
    let (result, was_attached) = (run.result, game.scripts_mut().busy.remove(&slot).is_some());
    match halt {
        Halt::Wait(span) if was_attached => pause(game, span.clamp(Span(1), LONGEST_WAIT), run),
        Halt::Limit(why) => run.complain(game, &format!("{why}, so it was stopped")),
        _ => {}
    }
    result
}

impl Run {
    fn line_number(&self) -> u32 {
        self.trigger.code.lines.get(self.next.saturating_sub(1)).map_or(0, |line| line.number)
    }

    fn complain(&self, game: &mut Game, why: &str) {
        tools::complain(game, &self.trigger, self.line_number(), &mask::bare(why));
    }

    fn until_halted(&mut self, game: &mut Game) -> Halt {
        if game.scripts().depth > MAX_DEPTH {
            return Halt::Limit(format!("scripts have set each other off {MAX_DEPTH} deep"));
        }
        let trigger = self.trigger.clone();
        for _ in 0..MAX_STEPS_UNPAUSED {
            let Some(line) = trigger.code.lines.get(self.next).filter(|_| self.owner.exists(&game.world)) else {
                return Halt::Done;
            };
            let (pulse, steps) = &mut game.states.get_mut::<super::Scripts>().steps;
            *steps = if std::mem::replace(pulse, game.world.now) == game.world.now { *steps + 1 } else { 1 };
            let is_calm = match &line.op {
                Op::Command(verb, _) => verb.is_calm(),
                other => !matches!(other, Op::Other(_)),
            };
            // One that has only begun may still have to say whether it forbids an act.
            let is_late = *steps
                > if self.resumes == game.world.now && game.scripts().depth == 1 && self.turns.is_empty() {
                    2 * STEPS_A_PULSE
                } else {
                    STEPS_A_PULSE
                };
            if is_late || (self.must_be_calm && !is_calm) {
                return Halt::Wait(Span(1));
            }
            self.next += 1;
            tools::trace(game, &trigger, line.number);
            match self.step(game, &line.op) {
                Ok(()) | Err(Halt::Absent) => {}
                Err(Halt::Fault(why)) => self.complain(game, &why),
                Err(halt) => return halt,
            }
        }
        Halt::Limit(format!("it took {MAX_STEPS_UNPAUSED} steps without waiting"))
    }

    fn step(&mut self, game: &mut Game, op: &Op) -> Flow {
        match op {
            Op::Jump(to) => self.next = *to,
            Op::Test(condition, otherwise) => {
                if !is_true(&self.evaluate(game, condition)?) {
                    self.turns.remove(&(self.next - 1));
                    self.next = *otherwise;
                }
            }
            Op::Repeat(head) => {
                let turns = *self.turns.entry(*head).and_modify(|turns| *turns += 1).or_insert(1);
                if turns > MAX_TURNS {
                    return Err(Halt::Limit(format!("a loop went round more than {MAX_TURNS} times")));
                }
                self.next = *head;
                if turns.is_multiple_of(TURNS_BETWEEN_PAUSES) {
                    return Err(Halt::Wait(Span(1)));
                }
            }
            Op::Switch { value, cases, default } => {
                let (value, mut target) = (self.evaluate(game, value)?, *default);
                for (case, to) in cases {
                    if is_true(&Operator::Equal.apply(&value, &self.evaluate(game, case)?)) {
                        target = *to;
                        break;
                    }
                }
                self.next = target;
            }
            Op::Command(verb, rest) => {
                let rest = self.expand(game, rest)?;
                self.command(game, *verb, rest.trim())?;
            }
            Op::Other(line) => {
                let line = self.expand(game, line)?;
                self.line(game, &line)?;
            }
        }
        Ok(())
    }

    /// Whose variables have been filled in.
    pub fn line(&mut self, game: &mut Game, line: &str) -> Flow {
        match first_word(line) {
            ("", _) => Ok(()),
            (word, _) if mask::is_masked(word) => {
                Err(Halt::Fault("what a player typed, or a name, cannot be a command".into()))
            }
            (word, rest) => match Verb::called(word) {
                Some(verb) => self.command(game, verb, rest),
                None => self.ordinary(game, line),
            },
        }
    }

    fn command(&mut self, game: &mut Game, verb: Verb, rest: &str) -> Flow {
        match verb {
            Verb::Halt => Err(Halt::Done),
            Verb::Wait => Err(Halt::Wait(waiting_time(game, &mask::bare(rest)))),
            Verb::Return => {
                self.result = integer(rest);
                Ok(())
            }
            _ if verb.is_about_variables() => self.work_on_variables(game, verb, rest),
            _ if verb.is_echo() => self.echo(game, verb, rest),
            _ => self.act(game, verb, rest),
        }
    }
}

/// `5` is in pulses, `5 s` in seconds and `5 t` in game hours; or `until 14:30`.
fn waiting_time(game: &Game, words: &str) -> Span {
    let count = |words: &str| integer(words).clamp(0, 1_000_000) as u32;
    if let Some(time) = words.strip_prefix("until") {
        let (hours, minutes) = time
            .split_once(':')
            .map_or((count(time) / 100, count(time) % 100), |(hours, minutes)| (count(hours), count(minutes)));
        let (hour, day) = (Span::GAME_HOUR.0, Span::GAME_HOUR.0 * 24);
        let now = u64::from(Date::at(game.world.now).hour) * hour + game.world.now.0 % hour;
        return Span((u64::from(hours) * hour + u64::from(minutes) * hour / 60 + day - now - 1) % day + 1);
    }
    match words.chars().find(char::is_ascii_alphabetic) {
        Some('s' | 'S') => Span::seconds(count(words)),
        Some('t' | 'T') => Span::GAME_HOUR.times(count(words)),
        _ => Span(count(words).into()),
    }
}
