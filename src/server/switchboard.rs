//! The one task that owns the game: it turns what happens into events, and carries out the effects.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::{Duration, Instant, SystemTime};

use tokio::signal::unix::Signal;
use tokio::sync::mpsc::UnboundedReceiver;
use tokio::time::{Interval, MissedTickBehavior};

use super::workers::Workers;
use crate::game::{Effect, Ending, Event, Game};
use crate::net::{Outbox, Received, Report};
use crate::rules::WallTime;
use crate::text::ConnectionId;

const GOODBYE_TIME: Duration = Duration::from_secs(1);

pub struct Switchboard {
    incoming: UnboundedReceiver<(ConnectionId, Report)>,
    signals: [Signal; 2],
    pulses: Interval,
    outboxes: HashMap<ConnectionId, Arc<Outbox>>,
    /// The wall clock is read once and counted on from there, so setting it back cannot stall a timeout.
    started: (Instant, Duration),
}

impl Switchboard {
    pub fn new(
        incoming: UnboundedReceiver<(ConnectionId, Report)>,
        signals: [Signal; 2],
        pulse: Duration,
    ) -> Switchboard {
        let mut pulses = tokio::time::interval(pulse);
        pulses.set_missed_tick_behavior(MissedTickBehavior::Skip);
        let started = (Instant::now(), SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default());
        Switchboard { incoming, signals, pulses, outboxes: HashMap::new(), started }
    }

    pub async fn run(&mut self, game: &mut Game, workers: &mut Workers) -> Ending {
        loop {
            let [interrupt, terminate] = &mut self.signals;
            let event = tokio::select! {
                Some((id, report)) = self.incoming.recv() => self.event_for(id, report),
                event = workers.next_event() => event,
                _ = self.pulses.tick() => Event::Pulse,
                _ = interrupt.recv() => Event::Stop,
                _ = terminate.recv() => Event::Stop,
            };
            let now = WallTime((self.started.1 + self.started.0.elapsed()).as_millis() as u64);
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
                    Effect::Panicked => {}
                    Effect::End(ending) => return ending,
                }
            }
        }
    }

    fn event_for(&mut self, id: ConnectionId, report: Report) -> Event {
        match report {
            Report::Opened { address, outbox } => {
                self.outboxes.insert(id, outbox);
                Event::Connected(id, address)
            }
            Report::Received(Received::Line(input)) => Event::Line(id, input),
            Report::Received(Received::Notice(notice)) => Event::Notice(id, notice),
            Report::InputEnded => Event::InputEnded(id),
            Report::Closed => {
                self.outboxes.remove(&id);
                Event::Disconnected(id)
            }
        }
    }

    /// Gives the connections a moment to send their last words.
    pub async fn say_goodbyes(&mut self) {
        let all_closed = async {
            while !self.outboxes.is_empty()
                && let Some((id, report)) = self.incoming.recv().await
            {
                self.event_for(id, report);
            }
        };
        drop(tokio::time::timeout(GOODBYE_TIME, all_closed).await);
    }
}
