//! The one task that owns the game: it turns what happens into events, and carries out the effects.

use std::collections::{BTreeMap, HashMap};
use std::net::TcpStream;
use std::sync::Arc;
use std::time::{Duration, Instant};

use tokio::signal::unix::{Signal, SignalKind, signal};
use tokio::sync::mpsc::UnboundedReceiver;
use tokio::time::{Interval, MissedTickBehavior, interval, timeout};

use super::wall_time;
use super::workers::Workers;
use crate::game::{Effect, Ending, Event, GameLoop};
use crate::metrics::Metrics;
use crate::net::{Line, Outbox, Received, Report};
use crate::rules::WallTime;
use crate::text::{ConnectionId, Seat};

/// After this many reports from connections in a row, the pulse, the disk and the sockets get their turn.
const MOST_REPORTS_IN_A_RUN: u32 = 4;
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

/// The game's link to the connections, the signals and the pulse. It outlasts any one run of the game.
pub struct Switchboard {
    incoming: UnboundedReceiver<(ConnectionId, Report)>,
    signals: Signals,
    metrics: Arc<Metrics>,
    pulses: Interval,
    /// How many reports have been taken since anything else was looked at.
    run_of_reports: u32,
    outboxes: HashMap<ConnectionId, Arc<Outbox>>,
    clock: Clock,
}

impl Switchboard {
    pub fn new(
        incoming: UnboundedReceiver<(ConnectionId, Report)>,
        pulse: Duration,
        metrics: Arc<Metrics>,
    ) -> Result<Switchboard, String> {
        let signals = Signals::listen()?;
        let mut pulses = interval(pulse);
        pulses.set_missed_tick_behavior(MissedTickBehavior::Skip);
        let clock = Clock::start();
        Ok(Switchboard { incoming, signals, metrics, pulses, run_of_reports: 0, outboxes: HashMap::new(), clock })
    }

    /// Feeds the game its events until it ends.
    pub async fn run(&mut self, game: &mut GameLoop, workers: &mut Workers) -> Ending {
        loop {
            let event = self.next_event(workers).await;
            let began = Instant::now();
            let is_pulse = matches!(event, Event::Pulse);
            let is_line = matches!(event, Event::Line(..));
            for effect in game.handle(self.clock.wall_time_at(began), event) {
                if let Some(ending) = self.carry_out(effect, workers) {
                    return ending;
                }
            }
            if is_pulse {
                self.metrics.pulse.observe(began.elapsed().as_secs_f64());
                self.metrics.players.set(game.player_count() as i64);
                self.metrics.connections.set(self.outboxes.len() as i64);
            } else if is_line {
                self.metrics.command.observe(began.elapsed().as_secs_f64());
            }
        }
    }

    /// Carries out one effect. If that is the end of the game, it returns the ending.
    fn carry_out(&self, effect: Effect, workers: &mut Workers) -> Option<Ending> {
        match effect {
            Effect::Send(id, output) => {
                if let Some(outbox) = self.outboxes.get(&id) {
                    outbox.send(output);
                }
            }
            Effect::LineTaken(id) => {
                if let Some(outbox) = self.outboxes.get(&id) {
                    outbox.line_taken();
                }
            }
            Effect::Close(id) => {
                if let Some(outbox) = self.outboxes.get(&id) {
                    outbox.close();
                }
            }
            Effect::Ask(id, request) => workers.ask(id, request),
            Effect::Commit(commit) => workers.commit(commit),
            Effect::Areas(job) => workers.work_on_areas(job),
            Effect::DryRun => workers.start_dry_run(),
            Effect::Panicked => {
                self.metrics.panics.inc();
            }
            Effect::End(ending) => return Some(ending),
        }
        None
    }

    async fn next_event(&mut self, workers: &mut Workers) -> Event {
        self.run_of_reports = (self.run_of_reports + 1) % MOST_REPORTS_IN_A_RUN;
        if self.run_of_reports > 0
            && let Ok((id, report)) = self.incoming.try_recv()
        {
            return self.event_for(id, report);
        }
        let Signals { interrupt, terminate, copyover } = &mut self.signals;
        tokio::select! {
            Some((id, report)) = self.incoming.recv() => self.event_for(id, report),
            event = workers.next_event() => event,
            _ = self.pulses.tick() => Event::Pulse,
            _ = interrupt.recv() => Event::Stop,
            _ = terminate.recv() => Event::Stop,
            _ = copyover.recv() => Event::CopyoverWanted,
        }
    }

    fn event_for(&mut self, id: ConnectionId, report: Report) -> Event {
        match report {
            Report::Opened(arrival, outbox) => {
                self.outboxes.insert(id, outbox);
                Event::Connected(id, arrival)
            }
            Report::Received(Received::Line(input)) => Event::Line(id, input),
            Report::Received(Received::Notice(notice)) => Event::Notice(id, notice),
            Report::InputEnded => Event::InputEnded(id),
            Report::Closed | Report::HandedOver(..) => {
                self.outboxes.remove(&id);
                Event::Disconnected(id)
            }
        }
    }

    /// Gives the connections a moment to send their last words. Those with a seat are kept open, and returned.
    pub async fn wind_down(&mut self, mut seats: BTreeMap<ConnectionId, Seat>) -> Vec<(TcpStream, Line)> {
        for (id, outbox) in &self.outboxes {
            if seats.contains_key(id) {
                outbox.hand_over();
            } else {
                outbox.close();
            }
        }
        let mut kept = Vec::new();
        let all_ended = async {
            while !self.outboxes.is_empty()
                && let Some((id, report)) = self.incoming.recv().await
            {
                match report {
                    Report::Opened(_, outbox) => outbox.close(),
                    Report::Received(Received::Line(_)) => {
                        if let Some(seat) = seats.get_mut(&id) {
                            seat.has_lost_input = true;
                        }
                    }
                    Report::HandedOver(socket, mut line) => {
                        let mut seat = seats.remove(&id).unwrap_or_default();
                        seat.has_lost_input |= line.seat.has_lost_input;
                        line.seat = seat;
                        kept.push((socket, *line));
                        self.outboxes.remove(&id);
                    }
                    // The game has ended, so the event is dropped, but a closed connection must lose its outbox.
                    other => drop(self.event_for(id, other)),
                }
            }
        };
        drop(timeout(GOODBYE_TIME, all_ended).await);
        kept
    }
}
