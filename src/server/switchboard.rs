//! The one task that owns the game: it turns what happens into events, and carries out the effects.

use std::collections::BTreeMap;
use std::net::TcpStream;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::{Duration, Instant};

use tokio::signal::unix::{Signal, SignalKind, signal};
use tokio::sync::mpsc::UnboundedReceiver;
use tokio::time::{Interval, MissedTickBehavior, interval, timeout};

use super::stopwatch::Stopwatch;
use super::turns::Turns;
use super::wall_time;
use super::workers::Workers;
use crate::game::{Effect, Ending, Event, GameLoop};
use crate::metrics::Metrics;
use crate::net::SharedTheme;
use crate::net::{Cause, Line, Link, Received, Report};
use crate::rules::WallTime;
use crate::text::{ConnectionId, Seat};

/// After this many steps for connections in a row, the pulse, the disk and the signals are looked at.
const MOST_STEPS_IN_A_RUN: u32 = 4;
/// After this much work, the sockets are read and written before any more is done.
const LONGEST_SLICE: Duration = Duration::from_millis(1);
/// How long the connections have to send their last words.
const GOODBYE_TIME: Duration = Duration::from_millis(2500);

/// The signals that stop the server or ask for a copyover.
struct Signals {
    interrupt: Signal,
    terminate: Signal,
    copyover: Signal,
}

impl Signals {
    fn listen() -> Result<Signals, String> {
        let listen_for = |kind| signal(kind).map_err(|error| format!("cannot listen for signals: {error}"));
        let signals = Signals {
            interrupt: listen_for(SignalKind::interrupt())?,
            terminate: listen_for(SignalKind::terminate())?,
            copyover: listen_for(SignalKind::user_defined2())?,
        };
        // Once this signal has a handler, a limit on file size fails the write, and does not kill the server.
        let file_too_big = SignalKind::from_raw(rustix::process::Signal::XFSZ.as_raw());
        drop(listen_for(file_too_big)?);
        Ok(signals)
    }
}

/// A wall clock that is read once and counted on from there, so that setting the time back cannot stall a timeout.
struct Clock {
    started: Instant,
    wall_at_start: WallTime,
}

impl Clock {
    fn start() -> Clock {
        Clock { started: Instant::now(), wall_at_start: wall_time() }
    }

    fn wall_time_at(&self, instant: Instant) -> WallTime {
        let elapsed = instant - self.started;
        WallTime(self.wall_at_start.0 + elapsed.as_millis() as u64)
    }
}

/// The next thing to be done.
enum Step {
    Report(ConnectionId, Report),
    Turn(ConnectionId),
    Event(Event),
}

impl Step {
    /// The connection that pays for the step, if one has caused it.
    fn payer(&self) -> Option<ConnectionId> {
        match *self {
            Step::Turn(id) | Step::Event(Event::Answered(id, _)) => Some(id),
            Step::Report(..) | Step::Event(_) => None,
        }
    }
}

/// The game's link to the connections, the signals and the pulse. It outlasts any one run of the game.
pub struct Switchboard {
    incoming: UnboundedReceiver<(ConnectionId, Report)>,
    signals: Signals,
    metrics: Arc<Metrics>,
    theme: SharedTheme,
    pulses: Interval,
    turns: Turns,
    /// How many steps have been taken for connections since anything else was looked at.
    run_of_steps: u32,
    /// The work that has been done since the sockets last had their turn.
    slice: Duration,
    /// The connection that pays for the step that is under way.
    payer: Option<ConnectionId>,
    /// The work of sending what that step has caused.
    sending: Duration,
    clock: Clock,
    stopwatch: Stopwatch,
}

impl Switchboard {
    pub fn new(
        incoming: UnboundedReceiver<(ConnectionId, Report)>,
        pulse: Duration,
        metrics: Arc<Metrics>,
        theme: SharedTheme,
    ) -> Result<Switchboard, String> {
        let signals = Signals::listen()?;
        let mut pulses = interval(pulse);
        pulses.set_missed_tick_behavior(MissedTickBehavior::Skip);
        Ok(Switchboard {
            incoming,
            signals,
            metrics,
            theme,
            pulses,
            turns: Turns::default(),
            run_of_steps: 0,
            slice: Duration::ZERO,
            payer: None,
            sending: Duration::ZERO,
            clock: Clock::start(),
            stopwatch: Stopwatch::new(),
        })
    }

    /// Feeds the game its events until it ends.
    pub async fn run(&mut self, game: &mut GameLoop, workers: &mut Workers) -> Ending {
        loop {
            let step = self.next_step(workers).await;
            if let ControlFlow::Break(ending) = self.take_step(step, game, workers) {
                return ending;
            }
        }
    }

    async fn next_step(&mut self, workers: &mut Workers) -> Step {
        self.run_of_steps = (self.run_of_steps + 1) % MOST_STEPS_IN_A_RUN;
        if self.slice >= LONGEST_SLICE {
            self.slice = Duration::ZERO;
            tokio::task::yield_now().await;
        }
        // Reports come first, since one may bring a client that owes less than any in the queue.
        if self.run_of_steps > 0 {
            if let Ok((id, report)) = self.incoming.try_recv() {
                return Step::Report(id, report);
            }
            if let Some(id) = self.turns.take_due() {
                return Step::Turn(id);
            }
        }
        let Signals { interrupt, terminate, copyover } = &mut self.signals;
        tokio::select! {
            biased;
            _ = interrupt.recv() => Step::Event(Event::Stop),
            _ = terminate.recv() => Step::Event(Event::Stop),
            _ = copyover.recv() => Step::Event(Event::CopyoverWanted),
            event = workers.next_event() => Step::Event(event),
            _ = self.pulses.tick() => Step::Event(Event::Pulse),
            Some((id, report)) = self.incoming.recv() => Step::Report(id, report),
            id = self.turns.next() => Step::Turn(id),
        }
    }

    /// Takes one step, and charges whoever caused it for the time that it took and the output that it made.
    fn take_step(&mut self, step: Step, game: &mut GameLoop, workers: &mut Workers) -> ControlFlow<Ending> {
        let began = Instant::now();
        self.payer = step.payer();
        self.sending = Duration::ZERO;
        self.stopwatch.begin_step(began);
        match step {
            Step::Report(id, report) => self.take_report(id, report, game, workers)?,
            Step::Turn(id) => self.take_turn(id, game, workers)?,
            Step::Event(event) => self.handle(event, game, workers)?,
        }
        let elapsed = began.elapsed();
        if let Some(payer) = self.payer
            && let Some(link) = self.turns.link(payer)
        {
            link.meter.charge(self.stopwatch.work_of(elapsed) + self.sending);
            self.turns.offer(payer);
        }
        self.slice += elapsed + self.sending;
        ControlFlow::Continue(())
    }

    fn take_report(
        &mut self,
        id: ConnectionId,
        report: Report,
        game: &mut GameLoop,
        workers: &mut Workers,
    ) -> ControlFlow<Ending> {
        match report {
            Report::Opened(arrival, link) => {
                let known = link.known();
                self.turns.add(id, link);
                self.handle(Event::Connected(id, arrival), game, workers)?;
                for notice in known {
                    self.handle(Event::Notice(id, notice), game, workers)?;
                }
            }
            Report::Ready => self.turns.offer(id),
            Report::InputEnded => self.handle(Event::InputEnded(id), game, workers)?,
            Report::Closed | Report::HandedOver(..) => {
                self.turns.remove(id);
                self.handle(Event::Disconnected(id), game, workers)?;
            }
        }
        ControlFlow::Continue(())
    }

    /// Runs one line of a client's. If none is waiting, it first takes in one message.
    fn take_turn(&mut self, id: ConnectionId, game: &mut GameLoop, workers: &mut Workers) -> ControlFlow<Ending> {
        if self.turns.take_line(id) {
            return self.handle(Event::Turn(id), game, workers);
        }
        let link = self.turns.link(id).filter(|link| link.has_input());
        match link.and_then(|link| link.receive()) {
            Some(Received::Line(input)) => self.handle(Event::Line(id, input), game, workers)?,
            Some(Received::Notice(notice)) => self.handle(Event::Notice(id, notice), game, workers)?,
            None => {}
        }
        if self.turns.take_line(id) {
            self.handle(Event::Turn(id), game, workers)?;
        }
        ControlFlow::Continue(())
    }

    /// Gives the game one event, and carries out its effects.
    fn handle(&mut self, event: Event, game: &mut GameLoop, workers: &mut Workers) -> ControlFlow<Ending> {
        let began = Instant::now();
        let is_pulse = matches!(event, Event::Pulse);
        let mut has_taken_line = false;
        for effect in game.handle(self.clock.wall_time_at(began), event) {
            has_taken_line |= matches!(effect, Effect::LineTaken(_));
            self.carry_out(effect, workers)?;
        }
        if is_pulse {
            self.metrics.pulse.observe(began.elapsed().as_secs_f64());
            self.metrics.players.set(game.player_count() as i64);
            self.metrics.connections.set(self.turns.links().len() as i64);
        } else if has_taken_line {
            self.metrics.command.observe(began.elapsed().as_secs_f64());
        }
        ControlFlow::Continue(())
    }

    fn carry_out(&mut self, effect: Effect, workers: &mut Workers) -> ControlFlow<Ending> {
        match effect {
            Effect::Send(id, output) => {
                let cause = if self.payer == Some(id) { Cause::Own } else { Cause::Other };
                if let Some(link) = self.turns.link(id) {
                    self.sending += link.send(output, cause);
                }
            }
            Effect::WantsTurn(id) => {
                self.turns.note_line(id);
                // The payer takes its place in the queue once it has been charged.
                if self.payer != Some(id) {
                    self.turns.offer(id);
                }
            }
            Effect::LineTaken(id) => self.with_link(id, Link::line_taken),
            Effect::Close(id) => self.with_link(id, Link::close),
            Effect::Ask(id, request) => {
                let turn_of_address = self.turns.link(id).and_then(|link| link.hashing.clone());
                workers.ask(id, request, turn_of_address);
            }
            Effect::Commit(commit) => workers.commit(commit),
            Effect::CommitNotMade => {
                self.metrics.failed_commits.inc();
            }
            Effect::Areas(job) => workers.work_on_areas(job),
            Effect::Restyle(theme) => self.theme.set(theme),
            Effect::Sift(file, names) => workers.sift(file, names),
            Effect::AnswerConsole(ticket, answer) => workers.answer_console(ticket, answer),
            Effect::DryRun => workers.start_dry_run(),
            Effect::Panicked => {
                self.metrics.panics.inc();
            }
            Effect::End(ending) => return ControlFlow::Break(ending),
        }
        ControlFlow::Continue(())
    }

    /// Does something to a connection, unless it has closed.
    fn with_link(&self, id: ConnectionId, action: fn(&Link)) {
        if let Some(link) = self.turns.link(id) {
            action(link);
        }
    }

    /// Gives the connections a moment to send their last words. Those with a seat are kept open, and returned.
    pub async fn wind_down(&mut self, mut seats: BTreeMap<ConnectionId, Seat>) -> Vec<(TcpStream, Line)> {
        for (id, link) in self.turns.links() {
            if seats.contains_key(&id) {
                link.hand_over();
            } else {
                link.close();
            }
        }
        let mut kept = Vec::new();
        let all_ended = async {
            while self.turns.links().len() > 0
                && let Some((id, report)) = self.incoming.recv().await
            {
                match report {
                    Report::Opened(_, link) => link.close(),
                    Report::HandedOver(socket, mut line) => {
                        let mut seat = seats.remove(&id).unwrap_or_default();
                        seat.has_lost_input |= line.seat.has_lost_input;
                        line.seat = seat;
                        kept.push((socket, *line));
                        self.turns.remove(id);
                    }
                    Report::Closed => self.turns.remove(id),
                    Report::Ready | Report::InputEnded => {}
                }
            }
        };
        drop(timeout(GOODBYE_TIME, all_ended).await);
        kept
    }
}
