//! When to commit, and who is waiting to hear of it.
//!
//! A commit is made only between commands, from everything that has changed. So the disk always holds a state that
//! the game was really in, and an item that changed hands is on it exactly once.

use std::collections::{BTreeMap, BTreeSet};

use super::{Effect, Ending, Game, Outcome, sessions, text_editor};
use crate::record::{AuditEntry, Commit, Damage, FeatureRecord, Key, PlayerRecord, Record};
use crate::rules::{PlayerName, WallTime};
use crate::text::{ConnectionId, Seat, Style, Text, Transport};
use crate::world::{Changed, CharId};

/// Changes that nobody waits for are gathered this long. With a slow disk's time, it stays well under a second.
const GATHER_MS: u64 = 200;
const RETRY_MS: u64 = 1000;
const TRIES_WHEN_STOPPING: u32 = 3;

#[derive(Default)]
pub struct Saving {
    phase: Phase,
    /// Those who have left but are not yet safely on disk.
    /// `None` for one who has been deleted.
    departed: BTreeMap<PlayerName, Option<PlayerRecord>>,
    /// The audit log's new entries, and those of the commit that is under way.
    pub audit_entries: Vec<AuditEntry>,
    entries_under_way: Vec<AuditEntry>,
    is_copyover: bool,
    waiters: Vec<Waiter>,
    under_way: Option<(BTreeSet<Changed>, Vec<Waiter>)>,
    hurried: bool,
    last_begun: WallTime,
    /// Commits that have failed in a row.
    failures: u32,
}

#[derive(Default, PartialEq)]
enum Phase {
    #[default]
    Running,
    Stopping,
    Ended,
}

struct Waiter {
    connection: ConnectionId,
    message: Text,
    then_close: bool,
    /// Its commands do not wait: it is only news, or the disk has failed.
    released: bool,
}

impl Saving {
    pub fn is_stopping(&self) -> bool {
        self.phase != Phase::Running
    }

    pub fn has_ended(&self) -> bool {
        self.phase == Phase::Ended
    }

    /// Of a player who is not in the game: what is in memory is newer than what the store had.
    pub fn latest(
        &self,
        name: &PlayerName,
        stored: Result<Option<Box<PlayerRecord>>, Damage>,
    ) -> Result<Option<Box<PlayerRecord>>, Damage> {
        self.departed.get(name).map_or(stored, |record| Ok(record.clone().map(Box::new)))
    }

    pub fn keep_departed(&mut self, name: PlayerName, record: Option<PlayerRecord>) {
        self.departed.insert(name, record);
    }

    pub fn unsaved_entries(&self) -> impl DoubleEndedIterator<Item = &AuditEntry> {
        self.entries_under_way.iter().chain(&self.audit_entries)
    }

    pub fn forget_departed(&mut self, name: &PlayerName) {
        self.departed.remove(name);
    }
}

pub fn save(game: &mut Game, me: CharId, (): ()) -> Outcome {
    game.player_mut(me)?;
    confirm(game, me, "Saved.");
    Ok(())
}

/// Says `message` once all that has happened so far is on disk. The player's commands wait until then.
pub fn confirm(game: &mut Game, me: CharId, message: impl Into<Text>) {
    hurry(game);
    if let Some(connection) = game.link_of(me) {
        wait(game, connection, message.into(), false);
    }
}

/// Like `confirm`, for news that nobody's commands need wait for.
pub fn tell_once_saved(game: &mut Game, listeners: Vec<CharId>, message: Text) {
    hurry(game);
    for connection in listeners.into_iter().filter_map(|id| game.link_of(id)).collect::<Vec<_>>() {
        game.saving.waiters.push(Waiter { connection, message: message.clone(), then_close: false, released: true });
    }
}

pub fn confirm_and_close(game: &mut Game, connection: ConnectionId, message: &str) {
    hurry(game);
    wait(game, connection, message.into(), true);
}

fn wait(game: &mut Game, connection: ConnectionId, message: Text, then_close: bool) {
    game.sessions.wait(connection);
    game.saving.waiters.push(Waiter { connection, message, then_close, released: false });
}

/// Commits as soon as this event has been dealt with.
pub fn hurry(game: &mut Game) {
    game.saving.hurried = true;
}

pub fn commit_if_due(game: &mut Game, is_pulse: bool) {
    let saving = &game.saving;
    let waited = |millis| game.wall.millis_since(saving.last_begun) >= millis || game.wall < saving.last_begun;
    let is_due = match saving.failures {
        0 => saving.hurried || (is_pulse && !game.world.changes().is_empty() && waited(GATHER_MS)),
        _ => is_pulse && waited(RETRY_MS),
    };
    if !is_due || saving.under_way.is_some() {
        return;
    }
    let changes = game.world.changes().iter().filter_map(|changed| change_for(game, changed)).collect();
    let changed = game.world.take_changes();
    let saving = &mut game.saving;
    saving.entries_under_way.append(&mut saving.audit_entries);
    game.effects.push(Effect::Commit(Commit {
        clock: game.world.now,
        changes,
        audit_entries: saving.entries_under_way.clone(),
    }));
    saving.under_way = Some((changed, std::mem::take(&mut saving.waiters)));
    (saving.hurried, saving.last_begun) = (false, game.wall);
}

fn change_for(game: &Game, changed: &Changed) -> Option<(Key, Option<Record>)> {
    Some(match changed {
        Changed::Loose(serial, item) => (Key::Loose(*serial), game.world.loose_record(*item).map(Record::Loose)),
        Changed::Vault(vault) => {
            let record = game.vault_kinds().find_map(|kind| (kind.save)(game, *vault));
            (Key::Holding(vault.0), record.map(Record::Holding))
        }
        Changed::Player(name) => {
            let live = game.world.player_named(name).and_then(|id| game.world.player_record(id));
            let record = live.map(Some).or_else(|| game.saving.departed.get(name).cloned())?;
            (Key::Player(name.clone()), record.map(Box::new).map(Record::Player))
        }
        &Changed::Record(kind, number) => {
            let sections = (game.record_kind(kind)?.save)(game, number);
            let record = sections.map(|sections| FeatureRecord { kind: kind.into(), number, sections });
            (Key::Feature { kind: kind.into(), number }, record.map(Record::Feature))
        }
        Changed::AuditLog => return None,
    })
}

pub fn committed(game: &mut Game, result: Result<(), String>) {
    let Some((changed, waiters)) = game.saving.under_way.take() else { return };
    if let Err(error) = result {
        game.world.mark_changed(changed);
        game.saving.waiters.splice(0..0, waiters);
        return failed(game, &error);
    }
    game.saving.entries_under_way.clear();
    if std::mem::take(&mut game.saving.failures) > 0 {
        tracing::info!("saving works again");
        game.tell_everyone(Style::Good.on("Saving works again, and nothing was lost."));
    }
    for change in changed.iter().filter(|change| !game.world.changes().contains(change)) {
        if let Changed::Player(name) = change {
            game.saving.departed.remove(name);
        }
    }
    for Waiter { connection, message, then_close, released } in waiters {
        if then_close {
            sessions::close(game, connection, message);
            continue;
        }
        game.send(connection, message);
        if !released {
            game.sessions.resume(connection);
        }
    }
    if game.saving.is_copyover && !game.saving.hurried {
        hand_over(game);
    } else if game.saving.is_stopping() && !game.saving.hurried {
        end(game, Ending::Saved, "The game has shut down. Your character is saved.");
    }
}

fn failed(game: &mut Game, error: &str) {
    tracing::error!(error, "a commit failed and will be tried again");
    game.saving.failures += 1;
    if game.saving.failures == 1 {
        game.tell_everyone(
            Style::Bad.on("The server cannot save just now. It keeps trying, and will say when it can."),
        );
        game.tell_staff(Style::Bad.on(format!("The cause: {error}")));
    }
    let mut waiters = std::mem::take(&mut game.saving.waiters);
    for waiter in waiters.iter_mut().filter(|waiter| !waiter.released) {
        waiter.released = true;
        game.send(waiter.connection, Style::Bad.on("That is not on disk yet. You will be told when it is."));
        if !waiter.then_close {
            game.sessions.resume(waiter.connection);
        }
    }
    game.saving.waiters = waiters;
    if std::mem::take(&mut game.saving.is_copyover) {
        game.saving.phase = Phase::Running;
        game.tell_staff(Style::Bad.on("There was no copyover, since the game could not be saved."));
    } else if game.saving.is_stopping() && game.saving.failures >= TRIES_WHEN_STOPPING {
        end(game, Ending::Unsaved, "The game has shut down, but the disk failed: your latest progress is not saved.");
    }
}

pub fn stop(game: &mut Game, is_copyover: bool) {
    (game.saving.phase, game.saving.is_copyover) = (Phase::Stopping, is_copyover);
    game.saving.failures = game.saving.failures.min(1);
    game.world.players().collect::<Vec<_>>().into_iter().for_each(|id| game.world.touch(id));
    hurry(game);
}

/// Only plain telnet can be kept open: the state of TLS or of a WebSocket dies with the process.
fn hand_over(game: &mut Game) {
    let mut seats = BTreeMap::new();
    for sessions::Caller { connection, transport, character, .. } in game.sessions.callers().collect::<Vec<_>>() {
        text_editor::give_back(game, connection);
        match transport {
            Transport::Web => dismiss(game, connection, "The game is restarting. This page will bring you back."),
            Transport::Tls => {
                dismiss(game, connection, "The game is restarting. You are saved; please reconnect in a moment.")
            }
            Transport::Telnet => {
                game.send(connection, Style::Notice.on("The game is restarting. Stay connected; it takes a moment."));
                let player = character.and_then(|id| game.world[id].player()).map(|player| player.name.clone());
                seats.insert(connection, Seat { player, has_lost_input: game.sessions.has_pending_input(connection) });
            }
        }
    }
    game.saving.phase = Phase::Ended;
    game.effects.push(Effect::End(Ending::Copyover(seats)));
}

fn dismiss(game: &mut Game, connection: ConnectionId, last_words: &str) {
    sessions::say_goodbye(game, connection, last_words.into(), true);
}

fn end(game: &mut Game, ending: Ending, last_words: &str) {
    game.sessions
        .callers()
        .collect::<Vec<_>>()
        .into_iter()
        .for_each(|caller| dismiss(game, caller.connection, last_words));
    game.saving.phase = Phase::Ended;
    game.effects.push(Effect::End(ending));
}

/// Ends the game without saving, since what is in memory cannot be trusted.
pub fn abandon(game: &mut Game, fault: &str) {
    tracing::error!(fault, "a panic left the world unsound; going back to the last commit");
    end(game, Ending::Unsound, "The game ran into a bug and is going back to its last save. Please connect again.");
}
