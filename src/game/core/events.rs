//! All that passes between the game and whatever runs it.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use crate::area::jobs;
use crate::record::put_back::{BackupOf, Names, Sifted};
use crate::record::{AuditEntry, AuditQuery, Commit, Damage, PlayerRecord};
use crate::rules::PlayerName;
use crate::text::{Arrival, ConnectionId, Input, Notice, Output, Seat, Secret, Theme};

/// Something that the server tells the game.
#[derive(Debug)]
pub enum Event {
    Connected(ConnectionId, Arrival),
    Line(ConnectionId, Input),
    Notice(ConnectionId, Notice),
    /// The answer to `Effect::WantsTurn`: one of the connection's lines may run.
    Turn(ConnectionId),
    /// No more lines will come. Those that are queued still run.
    InputEnded(ConnectionId),
    Disconnected(ConnectionId),
    Pulse,
    Answered(ConnectionId, Answer),
    Committed(Result<(), String>),
    Areas(jobs::Done),
    /// A watched file has been saved.
    FilesChanged,
    /// Something that the staff should hear of.
    Alarm(String),
    CopyoverWanted,
    /// `mudlark restore` wants a character put back from a backup. The answer is to carry its ticket.
    PutBackWanted {
        ticket: String,
        name: PlayerName,
        file: PathBuf,
    },
    /// The result of `Effect::Sift`.
    Sifted(Result<Sifted, String>),
    /// The result of `Effect::DryRun`.
    DryRunEnded(Result<(), String>),
    /// Save everything and end.
    Stop,
}

/// Something that the game asks the server to do.
#[derive(Debug)]
pub enum Effect {
    Send(ConnectionId, Output),
    /// The connection has a line that may be able to run. It waits for `Event::Turn`, and so does its prompt.
    WantsTurn(ConnectionId),
    /// One line has left the connection's queue, so there is room for another.
    LineTaken(ConnectionId),
    Close(ConnectionId),
    Ask(ConnectionId, Request),
    /// Write this to the store. At most one commit is under way.
    /// Its result and those of `Request::Player` must come back in the order asked.
    Commit(Commit),
    /// A commit was due, but building it ran into a bug.
    CommitNotMade,
    /// Do this work on the area files. At most one job is under way.
    Areas(jobs::Job),
    /// The browser's page is to look like this from now on.
    Restyle(Arc<Theme>),
    /// Find out whether the new binary could take over.
    DryRun,
    /// Read a character from a backup, and take out what is elsewhere by now.
    Sift(PathBuf, Names),
    AnswerConsole(String, Result<String, String>),
    /// A step panicked and was cut short. It has been logged already.
    Panicked,
    End(Ending),
}

/// Slow work, done on another thread while that connection waits.
#[derive(Debug)]
pub enum Request {
    Player(PlayerName),
    Hash(Secret),
    Verify { password: Secret, hash: String },
    RandomPassword,
    RecoveryCodes,
    AuditLog(AuditQuery),
    Backup,
    BackupsOf(Names),
}

/// The result of a `Request`.
#[derive(Debug)]
pub enum Answer {
    Player(Result<Option<Box<PlayerRecord>>, Damage>),
    Hash(String),
    Verified(bool),
    Password {
        password: Secret,
        hash: String,
    },
    RecoveryCodes(Vec<Secret>),
    BackupsOf(Vec<BackupOf>),
    AuditLog(Vec<AuditEntry>),
    /// The name of the backup's file, or why there is none.
    Backup(Result<String, String>),
    Failed,
}

/// How the game has ended.
#[derive(Debug)]
pub enum Ending {
    Saved,
    /// All is saved, and these connections have been left open.
    Copyover(BTreeMap<ConnectionId, Seat>),
    /// The last commit failed, however often it was tried.
    Unsaved,
    /// A panic broke an invariant. Nothing more was saved, and the game should start again from the store.
    Unsound,
}
