//! The one task that owns the game: it turns what happens into events, and carries out the effects.

use std::collections::{BTreeMap, HashMap};
use std::net::TcpStream;
use std::sync::Arc;
use std::time::{Duration, Instant};

use tokio::signal::unix::{Signal, SignalKind, signal};
use tokio::sync::mpsc::UnboundedReceiver;
use tokio::time::{Interval, MissedTickBehavior};

use super::workers::Workers;
use crate::game::{Effect, Ending, Event, GameLoop};
use crate::metrics::Metrics;
use crate::net::{Line, Outbox, Received, Report};
use crate::rules::WallTime;
use crate::text::{ConnectionId, Seat};

/// Then the pulse, the disk and the sockets get their turn.
const MOST_REPORTS_IN_A_RUN: u32 = 4;
const GOODBYE_TIME: Duration = Duration::from_millis(2500);

pub struct Switchboard {
    incoming: UnboundedReceiver<(ConnectionId, Report)>,
    signals: [Signal; 3],
    metrics: Arc<Metrics>,
    pulses: Interval,
    /// Reports taken since anything else was looked at.
    run_of_reports: u32,
    outboxes: HashMap<ConnectionId, Arc<Outbox>>,
    /// The wall clock is read once and counted on from there, so setting it back cannot stall a timeout.
    started: (Instant, WallTime),
}

impl Switchboard {
    pub fn new(
        incoming: UnboundedReceiver<(ConnectionId, Report)>,
        pulse: Duration,
        metrics: Arc<Metrics>,
    ) -> Result<Switchboard, String> {
        let listen_for = |kind| signal(kind).map_err(|error| format!("cannot listen for signals: {error}"));
        let signals = [
            listen_for(SignalKind::interrupt())?,
            listen_for(SignalKind::terminate())?,
            listen_for(SignalKind::user_defined2())?,
        ];
        // Once it has a handler, a limit on file size fails the write, and does not kill the server.
        drop(listen_for(SignalKind::from_raw(rustix::process::Signal::XFSZ.as_raw()))?);
        let mut pulses = tokio::time::interval(pulse);
        pulses.set_missed_tick_behavior(MissedTickBehavior::Skip);
        let started = (Instant::now(), super::wall_time());
        Ok(Switchboard { incoming, signals, metrics, pulses, run_of_reports: 0, outboxes: HashMap::new(), started })
    }

    pub async fn run(&mut self, game: &mut GameLoop, workers: &mut Workers) -> Ending {
        loop {
            let event = self.next_event(workers).await;
            let (began, is_pulse, is_line) =
                (Instant::now(), matches!(event, Event::Pulse), matches!(event, Event::Line(..)));
            let now = WallTime(self.started.1.0 + (began - self.started.0).as_millis() as u64);
            for effect in game.handle(now, event) {
                let outbox = |id| self.outboxes.get(&id).into_iter();
                match effect {
                    Effect::Send(id, output) => {
                        outbox(id).zip([output]).for_each(|(outbox, output)| outbox.send(output))
                    }
                    Effect::LineTaken(id) => outbox(id).for_each(|outbox| outbox.line_taken()),
                    Effect::Close(id) => outbox(id).for_each(|outbox| outbox.close()),
                    Effect::Ask(id, request) => workers.ask(id, request),
                    Effect::Commit(commit) => workers.commit(commit),
                    Effect::Areas(job) => workers.work_on_areas(job),
                    Effect::Rehearse => workers.rehearse(),
                    Effect::Panicked => drop(self.metrics.panics.inc()),
                    Effect::End(ending) => return ending,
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

    async fn next_event(&mut self, workers: &mut Workers) -> Event {
        self.run_of_reports = (self.run_of_reports + 1) % MOST_REPORTS_IN_A_RUN;
        if self.run_of_reports > 0
            && let Ok((id, report)) = self.incoming.try_recv()
        {
            return self.event_for(id, report);
        }
        let [interrupt, terminate, copyover] = &mut self.signals;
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
        self.outboxes
            .iter()
            .for_each(|(id, outbox)| if seats.contains_key(id) { outbox.hand_over() } else { outbox.close() });
        let mut kept = Vec::new();
        let all_ended = async {
            while !self.outboxes.is_empty()
                && let Some((id, report)) = self.incoming.recv().await
            {
                match report {
                    Report::Opened(_, outbox) => outbox.close(),
                    Report::Received(Received::Line(_)) => {
                        seats.get_mut(&id).into_iter().for_each(|seat| seat.has_lost_input = true)
                    }
                    Report::HandedOver(socket, mut line) => {
                        let seat = seats.remove(&id).unwrap_or_default();
                        line.seat = Seat { has_lost_input: seat.has_lost_input || line.seat.has_lost_input, ..seat };
                        kept.push((socket, *line));
                        self.outboxes.remove(&id);
                    }
                    other => drop(self.event_for(id, other)),
                }
            }
        };
        drop(tokio::time::timeout(GOODBYE_TIME, all_ended).await);
        kept
    }
}
