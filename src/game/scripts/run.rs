//! One run of one trigger, and the limits on it.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::firing::Occasion;
use super::restraint::{self, Restraint};
use super::tools;
use super::triggers::key_of;
use crate::area::{Cue, Trigger};
use crate::game::core::{Game, Thing, Timer, TriggerKey};
use crate::rules::{Clock, Pulse, Span};
use crate::script::{Expression, Op, Operator, Verb, first_word, integer, is_true, mask};
use crate::world::RoomId;

const MAX_DEPTH: u8 = 10;
const ITERATIONS_BETWEEN_PAUSES: u32 = 30;
const MAX_ITERATIONS: u32 = 100;
const MAX_STEPS_UNPAUSED: u32 = 5000;
/// The steps that all scripts together may take in a pulse. After that, they go on in the next.
const STEPS_PER_PULSE: u32 = 10_000;
const LONGEST_WAIT: Span = Span::minutes(7 * 24 * 60);

/// A trigger that has started and not yet ended.
pub(super) struct Run {
    pub owner: Thing,
    pub trigger: Arc<Trigger>,
    pub restraint: Option<Restraint>,
    pub locals: BTreeMap<String, String>,
    /// The room that the script acts in for the length of an `%at%`.
    pub at_room: Option<RoomId>,
    /// How many things it has tried to load.
    pub loads: u32,
    /// The index of the next step.
    next: usize,
    result: i64,
    /// How often each loop that is under way has gone round, by the index of its first step.
    iterations: BTreeMap<usize, u32>,
    /// In the middle of a blow, it must pause before any step that could move something.
    is_mid_blow: bool,
    /// When it started or last resumed, or when it will resume if it is waiting.
    resumes_at: Pulse,
    /// How many scripts had led to it when the pulse ran out of steps. A wait of its own starts the count anew.
    depth_at_pause: u8,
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

/// What a line, or a part of one, comes to.
pub(super) type Flow<T = ()> = Result<T, Halt>;

/// The number of steps that all scripts have taken in one pulse.
#[derive(Default)]
pub(super) struct StepCounter {
    pulse: Pulse,
    steps: u32,
}

impl StepCounter {
    /// Counts some steps, and returns how many this pulse has had.
    fn count(&mut self, now: Pulse, steps: u32) -> u32 {
        if self.pulse != now {
            self.pulse = now;
            self.steps = 0;
        }
        self.steps = self.steps.saturating_add(steps);
        self.steps
    }
}

/// Counts work that one line does for many things as that many steps.
pub(super) fn count_steps(game: &mut Game, steps: usize) {
    let now = game.world.now;
    game.scripts_mut().steps.count(now, steps.try_into().unwrap_or(u32::MAX));
}

/// Runs a trigger until it ends or waits, and returns its result so far.
pub(super) fn start(game: &mut Game, owner: Thing, trigger: Arc<Trigger>, occasion: &Occasion) -> i64 {
    tools::count_run(game, &trigger);
    if trigger.plays_like_tbamud()
        && let Some(notes) = game.scripts_mut().notes.get_mut(&owner)
    {
        notes.context = 0;
    }
    let locals: BTreeMap<String, String> =
        occasion.variables.iter().map(|(name, value)| ((*name).to_owned(), value.clone())).collect();
    // A `damage` trigger that returns nothing leaves the damage as it was.
    let result = locals.get("damage").map_or(1, |damage| integer(damage));
    let run = Run {
        owner,
        restraint: Restraint::of(game, owner, Some(&trigger)),
        trigger,
        locals,
        at_room: None,
        loads: 0,
        next: 0,
        result,
        iterations: BTreeMap::new(),
        is_mid_blow: occasion.cue == Cue::Damage,
        resumes_at: game.world.now,
        depth_at_pause: 0,
    };
    execute(game, run)
}

/// Goes on with a trigger whose wait is over.
pub fn resume(game: &mut Game, owner: Thing, key: TriggerKey) {
    let waiting = game.scripts_mut().busy.get_mut(&(owner, key)).and_then(Option::take);
    let Some(mut run) = waiting else { return };
    let now = game.world.now;
    if run.resumes_at > now {
        // The timer was that of an earlier run, which was detached.
        let left = run.resumes_at.since(now);
        pause(game, run, left);
    } else {
        run.is_mid_blow = false;
        game.scripts_mut().depth = std::mem::take(&mut run.depth_at_pause);
        execute(game, run);
        game.scripts_mut().depth = 0;
    }
}

fn pause(game: &mut Game, mut run: Run, span: Span) {
    let owner = run.owner;
    let key = key_of(&run.trigger);
    run.resumes_at = game.world.now + span;
    game.scripts_mut().busy.insert((owner, key), Some(run));
    game.after(span, Timer::Script(owner, key));
}

fn execute(game: &mut Game, mut run: Run) -> i64 {
    let busy_key = (run.owner, key_of(&run.trigger));
    game.scripts_mut().busy.insert(busy_key, None);
    game.scripts_mut().depth += 1;
    let mut halt = Halt::Done;
    let ceiling = run.restraint.as_ref().map(|restraint| restraint.ceiling);
    restraint::under(game, ceiling, |game| halt = run.until_halted(game));
    game.scripts_mut().depth -= 1;

    let is_still_attached = game.scripts_mut().busy.remove(&busy_key).is_some();
    let result = run.result;
    match halt {
        Halt::Wait(span) if is_still_attached => pause(game, run, span.clamp(Span(1), LONGEST_WAIT)),
        Halt::Limit(why) => run.report_error(game, &format!("{why}, so it was stopped")),
        _ => {}
    }
    result
}

impl Run {
    /// Reports an error in the step that was taken last.
    fn report_error(&self, game: &mut Game, why: &str) {
        let last_step = self.trigger.code().lines.get(self.next.saturating_sub(1));
        let line_number = last_step.map_or(0, |line| line.number);
        tools::report_error(game, &self.trigger, line_number, &mask::bare(why));
    }

    fn until_halted(&mut self, game: &mut Game) -> Halt {
        if game.scripts().depth > MAX_DEPTH {
            return Halt::Limit(format!("scripts have set each other off {MAX_DEPTH} deep"));
        }
        let trigger = self.trigger.clone();
        for _ in 0..MAX_STEPS_UNPAUSED {
            let Some(line) = trigger.code().lines.get(self.next) else { return Halt::Done };
            if !self.owner.exists(&game.world) {
                return Halt::Done;
            }
            let now = game.world.now;
            let steps = game.scripts_mut().steps.count(now, 1);
            if steps > self.step_budget(game) || (self.is_mid_blow && !moves_nothing(&line.op)) {
                self.depth_at_pause = game.scripts().depth - 1;
                return Halt::Wait(Span(1));
            }
            self.next += 1;
            tools::trace(game, &trigger, line.number);
            match self.step(game, &line.op) {
                Ok(()) | Err(Halt::Absent) => {}
                Err(Halt::Fault(why)) => self.report_error(game, &why),
                Err(halt) => return halt,
            }
        }
        Halt::Limit(format!("it took {MAX_STEPS_UNPAUSED} steps without waiting"))
    }

    /// A script that has only begun gets more steps, since it may still have to say whether it forbids an act.
    fn step_budget(&self, game: &Game) -> u32 {
        let has_only_begun =
            self.resumes_at == game.world.now && game.scripts().depth == 1 && self.iterations.is_empty();
        if has_only_begun { 2 * STEPS_PER_PULSE } else { STEPS_PER_PULSE }
    }

    fn step(&mut self, game: &mut Game, op: &Op) -> Flow {
        match op {
            Op::Jump(target) => {
                self.next = *target;
                Ok(())
            }
            Op::Test(condition, otherwise) => self.test(game, condition, *otherwise),
            Op::Repeat(head) => self.repeat(*head),
            Op::Switch { value, cases, default } => {
                let case = self.matching_case(game, value, cases)?;
                self.next = case.unwrap_or(*default);
                Ok(())
            }
            Op::Command(verb, arguments) => {
                let arguments = self.expand(game, arguments)?;
                self.run_command(game, *verb, arguments.trim())
            }
            Op::Other(line) => {
                let line = self.expand(game, line)?;
                self.run_line(game, &line)
            }
        }
    }

    fn test(&mut self, game: &mut Game, condition: &Expression, otherwise: usize) -> Flow {
        let value = self.evaluate(game, condition)?;
        if !is_true(&value) {
            // If this test is the head of a loop, that loop is over.
            self.iterations.remove(&(self.next - 1));
            self.next = otherwise;
        }
        Ok(())
    }

    fn repeat(&mut self, head: usize) -> Flow {
        let iterations = self.iterations.entry(head).or_insert(0);
        *iterations += 1;
        if *iterations > MAX_ITERATIONS {
            return Err(Halt::Limit(format!("a loop went round more than {MAX_ITERATIONS} times")));
        }
        self.next = head;
        if iterations.is_multiple_of(ITERATIONS_BETWEEN_PAUSES) {
            return Err(Halt::Wait(Span(1)));
        }
        Ok(())
    }

    /// The step at which the first case that equals the value begins.
    fn matching_case(
        &mut self,
        game: &mut Game,
        value: &Expression,
        cases: &[(Expression, usize)],
    ) -> Flow<Option<usize>> {
        let value = self.evaluate(game, value)?;
        for (case, target) in cases {
            let case = self.evaluate(game, case)?;
            if is_true(&Operator::Equal.apply(&value, &case)) {
                return Ok(Some(*target));
            }
        }
        Ok(None)
    }

    /// Runs a line whose variables have been filled in.
    pub fn run_line(&mut self, game: &mut Game, line: &str) -> Flow {
        let (word, arguments) = first_word(line);
        if word.is_empty() {
            return Ok(());
        }
        if mask::is_masked(word) {
            return Err(Halt::Fault("what a player typed, or a name, cannot be a command".into()));
        }
        match Verb::called(word) {
            Some(verb) => self.run_command(game, verb, arguments),
            None => self.run_game_command(game, line),
        }
    }

    fn run_command(&mut self, game: &mut Game, verb: Verb, arguments: &str) -> Flow {
        match verb {
            Verb::Halt => Err(Halt::Done),
            Verb::Wait => Err(Halt::Wait(waiting_time(game.world.now, &mask::bare(arguments)))),
            Verb::Return => {
                self.result = integer(arguments);
                Ok(())
            }
            _ if verb.is_about_variables() => self.run_variable_command(game, verb, arguments),
            _ if verb.is_echo() => self.run_echo(game, verb, arguments),
            _ => self.run_action(game, verb, arguments),
        }
    }
}

/// Whether a step leaves every character, item and room where it is.
fn moves_nothing(op: &Op) -> bool {
    match op {
        Op::Command(verb, _) => verb.is_calm(),
        Op::Other(_) => false,
        Op::Jump(_) | Op::Test(..) | Op::Repeat(_) | Op::Switch { .. } => true,
    }
}

/// Reads a count of pulses, seconds or hours, within bounds that cannot overflow.
pub(super) fn time_count(text: &str) -> u32 {
    integer(text).clamp(0, 1_000_000) as u32
}

/// Reads what follows `wait`: `5` is in pulses, `5 s` in seconds, `5 t` in game hours, and `until 14:30` is a time.
fn waiting_time(now: Pulse, arguments: &str) -> Span {
    if let Some(time) = arguments.strip_prefix("until") {
        return time_until(now, time);
    }
    let count = time_count(arguments);
    match arguments.chars().find(char::is_ascii_alphabetic) {
        Some('s' | 'S') => Span::seconds(count),
        Some('t' | 'T') => Span::GAME_HOUR.times(count),
        _ => Span(count.into()),
    }
}

/// How long it is until the game's clock next shows `14:30` or `1430`. If it does now, that is a whole day.
fn time_until(now: Pulse, time: &str) -> Span {
    const HOUR: u64 = Span::GAME_HOUR.0;
    const DAY: u64 = HOUR * 24;
    let (hours, minutes) = match time.split_once(':') {
        Some((hours, minutes)) => (time_count(hours), time_count(minutes)),
        None => (time_count(time) / 100, time_count(time) % 100),
    };
    let wanted = u64::from(hours) * HOUR + u64::from(minutes) * HOUR / 60;
    let current = u64::from(Clock::at(now).hour) * HOUR + now.0 % HOUR;
    Span((wanted + DAY - current - 1) % DAY + 1)
}
