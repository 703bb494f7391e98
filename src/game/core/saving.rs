//! When to commit, and who is waiting to hear of it.
//!
//! A commit is made only between commands, from everything that has changed. So the disk always holds a state that
//! the game was really in, and an item that changed hands is on it exactly once.

use std::collections::{BTreeMap, BTreeSet};

use super::players::Stored;
use super::sessions::{self, ConnectionInfo};
use super::{Effect, Ending, Game, Happening, Outcome, text_editor};
use crate::record::{AuditEntry, Commit, FeatureRecord, Key, PlayerRecord, Record};
use crate::rules::{PlayerName, WallTime};
use crate::text::{ConnectionId, Seat, Style, Text, Transport};
use crate::world::{Changed, CharId};

/// Changes that nobody waits for are gathered this long. With a slow disk's time, it stays well under a second.
const GATHER_MS: u64 = 200;
/// So many changes are not left to gather more, since building a large commit would make its pulse a long one.
const ENOUGH_CHANGES: usize = 50;
const RETRY_MS: u64 = 1000;
const TRIES_WHEN_STOPPING: u32 = 3;

/// The state of saving: what is not on disk yet, and who waits for it.
#[derive(Default)]
pub struct Saving {
    phase: Phase,
    /// The records of those who have left but are not yet safely on disk. One who has been deleted has `None`.
    departed: BTreeMap<PlayerName, Option<PlayerRecord>>,
    /// The audit log's entries that no commit has taken yet.
    pub audit_entries: Vec<AuditEntry>,
    /// The entries that a commit has taken. They stay here until one succeeds.
    entries_under_way: Vec<AuditEntry>,
    is_copyover: bool,
    /// Those who wait for the next commit.
    waiters: Vec<Waiter>,
    under_way: Option<PendingCommit>,
    /// Whether to commit as soon as possible, without gathering more changes.
    hurried: bool,
    last_begun: WallTime,
    /// How many commits have failed in a row.
    failures: u32,
}

/// How far the game is from having stopped.
#[derive(Default, PartialEq)]
enum Phase {
    #[default]
    Running,
    Stopping,
    Ended,
}

/// A commit that the store has not answered yet.
struct PendingCommit {
    /// What is in it, to be marked as changed again if it fails.
    changed: BTreeSet<Changed>,
    waiters: Vec<Waiter>,
}

/// A connection that is to be sent a message once a commit has succeeded.
struct Waiter {
    connection: ConnectionId,
    message: Text,
    then_close: bool,
    /// Whether its commands may run meanwhile. They may if the message is only news, or if the disk has failed.
    released: bool,
}

impl Saving {
    pub fn is_stopping(&self) -> bool {
        self.phase != Phase::Running
    }

    pub fn has_ended(&self) -> bool {
        self.phase == Phase::Ended
    }

    /// The latest record of a player who is not in the game. What is in memory is newer than what the store had.
    pub fn latest(&self, name: &PlayerName, stored: Stored) -> Stored {
        match self.departed.get(name) {
            Some(record) => Ok(record.clone().map(Box::new)),
            None => stored,
        }
    }

    /// Whether the store has all that has become of a player who is not in the game.
    pub fn is_on_disk(&self, name: &PlayerName) -> bool {
        !self.departed.contains_key(name)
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

/// The `save` command.
pub fn save(game: &mut Game, me: CharId, (): ()) -> Outcome {
    // This marks the player to be saved.
    game.player_mut(me)?;
    confirm(game, me, "Saved.");
    Ok(())
}

/// Says `message` once all that has happened so far is on disk. The player's commands wait until then.
pub fn confirm(game: &mut Game, me: CharId, message: impl Into<Text>) {
    hurry(game);
    if let Some(connection) = game.link_of(me) {
        wait(game, Waiter { connection, message: message.into(), then_close: false, released: false });
    }
}

/// Like `confirm`, for news that nobody's commands need wait for.
pub fn tell_once_saved(game: &mut Game, listeners: Vec<CharId>, message: Text) {
    hurry(game);
    for listener in listeners {
        let Some(connection) = game.link_of(listener) else { continue };
        game.saving.waiters.push(Waiter { connection, message: message.clone(), then_close: false, released: true });
    }
}

/// Like `confirm`, and then it hangs up.
pub fn confirm_and_close(game: &mut Game, connection: ConnectionId, message: &str) {
    hurry(game);
    wait(game, Waiter { connection, message: message.into(), then_close: true, released: false });
}

fn wait(game: &mut Game, waiter: Waiter) {
    game.sessions.wait(waiter.connection);
    game.saving.waiters.push(waiter);
}

/// Commits as soon as this event has been dealt with.
pub fn hurry(game: &mut Game) {
    game.saving.hurried = true;
}

/// Begins a commit if it is time for one. A bug in building it counts as a failure of the disk does.
pub fn commit_if_due(game: &mut Game, is_pulse: bool) {
    if game.saving.under_way.is_some() || !is_commit_due(game, is_pulse) {
        return;
    }
    game.saving.last_begun = game.wall;
    if !game.guarded(begin_commit) && !game.saving.has_ended() {
        game.effects.push(Effect::CommitNotMade);
        let nothing = PendingCommit { changed: BTreeSet::new(), waiters: Vec::new() };
        game.guarded(|game| failed(game, nothing, "a bug in the server, which has been logged"));
    }
}

fn is_commit_due(game: &Game, is_pulse: bool) -> bool {
    let saving = &game.saving;
    let clock_went_back = game.wall < saving.last_begun;
    let has_waited = |millis| clock_went_back || game.wall.millis_since(saving.last_begun) >= millis;
    if saving.failures > 0 {
        return is_pulse && has_waited(RETRY_MS);
    }
    if saving.hurried {
        return true;
    }
    let changes = game.world.changes().len();
    is_pulse && changes > 0 && (changes >= ENOUGH_CHANGES || has_waited(GATHER_MS))
}

#[cfg(test)]
thread_local! {
    /// A test sets this to put a bug in the building of commits.
    pub static HAS_BUG: std::cell::Cell<bool> = const { std::cell::Cell::new(false) };
}

fn begin_commit(game: &mut Game) {
    #[cfg(test)]
    assert!(!HAS_BUG.get());
    game.announce(Happening::Committing);
    let changes = game.world.changes().iter().filter_map(|changed| change_for(game, changed)).collect();
    let changed = game.world.take_changes();

    let saving = &mut game.saving;
    saving.entries_under_way.append(&mut saving.audit_entries);
    let commit = Commit { clock: game.world.now, changes, audit_entries: saving.entries_under_way.clone() };
    game.effects.push(Effect::Commit(commit));

    let waiters = std::mem::take(&mut saving.waiters);
    saving.under_way = Some(PendingCommit { changed, waiters });
    saving.hurried = false;
}

/// What a commit would write, for a game that has no store of its own.
pub fn take_changes(game: &mut Game) -> Vec<(Key, Option<Record>)> {
    game.world.take_changes().iter().filter_map(|changed| change_for(game, changed)).collect()
}

/// What to write for a change, if anything: a key with its new record, or with `None` to delete it.
fn change_for(game: &Game, changed: &Changed) -> Option<(Key, Option<Record>)> {
    match changed {
        Changed::Loose(serial, item) => {
            let record = game.world.loose_record(*item);
            Some((Key::Loose(*serial), record.map(Record::Loose)))
        }
        Changed::Vault(vault) => {
            let record = game.vault_kinds().find_map(|kind| (kind.save)(game, *vault));
            Some((Key::Holding(vault.0), record.map(Record::Holding)))
        }
        Changed::Player(name) => {
            let live = game.world.player_named(name).and_then(|id| game.world.player_record(id));
            let record = match live {
                Some(record) => Some(record),
                None => game.saving.departed.get(name)?.clone(),
            };
            Some((Key::Player(name.clone()), record.map(Box::new).map(Record::Player)))
        }
        &Changed::Record(kind, number) => {
            let save = game.record_kind(kind)?.save;
            let record = save(game, number).map(|sections| FeatureRecord { kind: kind.into(), number, sections });
            Some((Key::Feature { kind: kind.into(), number }, record.map(Record::Feature)))
        }
        Changed::AuditLog => None,
    }
}

/// Takes the store's answer to the commit that is under way.
pub fn committed(game: &mut Game, result: Result<(), String>) {
    let Some(commit) = game.saving.under_way.take() else { return };
    match result {
        Ok(()) => succeeded(game, commit),
        Err(error) => failed(game, commit, &error),
    }
}

fn succeeded(game: &mut Game, commit: PendingCommit) {
    game.saving.entries_under_way.clear();
    if game.saving.failures > 0 {
        game.saving.failures = 0;
        tracing::info!("saving works again");
        game.tell_everyone(Style::Good.on("Saving works again, and nothing was lost."));
    }
    for change in &commit.changed {
        // A record that has changed again meanwhile is needed for the next commit.
        if let Changed::Player(name) = change
            && !game.world.changes().contains(change)
        {
            game.saving.departed.remove(name);
        }
    }
    for waiter in commit.waiters {
        answer_waiter(game, waiter);
    }

    // The game cannot end while another commit is wanted.
    if game.saving.hurried {
        return;
    }
    if game.saving.is_copyover {
        hand_over(game);
    } else if game.saving.is_stopping() {
        end(game, Ending::Saved, "The game has shut down. Your character is saved.");
    }
}

fn answer_waiter(game: &mut Game, waiter: Waiter) {
    if waiter.then_close {
        sessions::close(game, waiter.connection, waiter.message);
        return;
    }
    game.send(waiter.connection, waiter.message);
    if !waiter.released {
        game.sessions.resume(waiter.connection);
    }
}

fn failed(game: &mut Game, commit: PendingCommit, error: &str) {
    game.world.mark_changed(commit.changed);
    game.saving.waiters.splice(0..0, commit.waiters);

    tracing::error!(error, "a commit failed and will be tried again");
    game.saving.failures += 1;
    if game.saving.failures == 1 {
        let news = "The server cannot save just now. It keeps trying, and will say when it can.";
        game.tell_everyone(Style::Bad.on(news));
        game.tell_staff(Style::Bad.on(format!("The cause: {error}")));
    }
    release_waiters(game);

    if game.saving.is_copyover {
        game.saving.is_copyover = false;
        game.saving.phase = Phase::Running;
        // Lines that came meanwhile have had no turn.
        game.sessions.ready.extend(game.sessions.all.keys());
        game.tell_staff(Style::Bad.on("There was no copyover, since the game could not be saved."));
    } else if game.saving.is_stopping() && game.saving.failures >= TRIES_WHEN_STOPPING {
        end(game, Ending::Unsaved, "The game has shut down, but the disk failed: your latest progress is not saved.");
    }
}

/// Lets those who wait for a failing disk play on. They still get their message once a commit succeeds.
fn release_waiters(game: &mut Game) {
    let mut waiters = std::mem::take(&mut game.saving.waiters);
    for waiter in waiters.iter_mut().filter(|waiter| !waiter.released) {
        waiter.released = true;
        game.send(waiter.connection, Style::Bad.on("That is not on disk yet. You will be told when it is."));
        if !waiter.then_close {
            game.sessions.resume(waiter.connection);
        }
    }
    game.saving.waiters = waiters;
}

/// Saves every player. The game ends, or hands over to the new process, once that is on disk.
pub fn stop(game: &mut Game, is_copyover: bool) {
    game.announce(Happening::Stopping);
    game.saving.phase = Phase::Stopping;
    game.saving.is_copyover = is_copyover;
    game.saving.failures = game.saving.failures.min(1);
    let players: Vec<CharId> = game.world.players().collect();
    for player in players {
        game.world.touch(player);
    }
    hurry(game);
}

/// Ends the game for a copyover. Only plain telnet stays open: the state of TLS or a WebSocket dies with the process.
fn hand_over(game: &mut Game) {
    let mut seats = BTreeMap::new();
    let connections: Vec<ConnectionInfo> = game.sessions.connections().collect();
    for ConnectionInfo { connection, transport, character, .. } in connections {
        text_editor::give_back(game, connection);
        match transport {
            Transport::Web => hang_up(game, connection, "The game is restarting. This page will bring you back."),
            Transport::Tls => {
                hang_up(game, connection, "The game is restarting. You are saved; please reconnect in a moment.")
            }
            Transport::Telnet => {
                game.send(connection, Style::Notice.on("The game is restarting. Stay connected; it takes a moment."));
                let player = character.and_then(|id| game.world[id].player()).map(|player| player.name.clone());
                let has_lost_input = game.sessions.has_pending_input(connection);
                seats.insert(connection, Seat { player, has_lost_input });
            }
        }
    }
    game.saving.phase = Phase::Ended;
    game.effects.push(Effect::End(Ending::Copyover(seats)));
}

/// Hangs up, and tells the client that it may connect again.
fn hang_up(game: &mut Game, connection: ConnectionId, last_words: &str) {
    sessions::say_goodbye(game, connection, last_words.into(), true);
}

fn end(game: &mut Game, ending: Ending, last_words: &str) {
    let connections: Vec<ConnectionId> = game.sessions.all.keys().copied().collect();
    for connection in connections {
        hang_up(game, connection, last_words);
    }
    game.saving.phase = Phase::Ended;
    game.effects.push(Effect::End(ending));
}

/// Ends the game without saving, since what is in memory cannot be trusted.
pub(super) fn abandon(game: &mut Game, fault: &str) {
    tracing::error!(fault, "a panic left the world unsound; going back to the last commit");
    end(game, Ending::Unsound, "The game ran into a bug and is going back to its last save. Please connect again.");
}
