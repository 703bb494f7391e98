//! How `mudlark restore --player` reaches a running server: by a file in the data folder, which only its owner can write.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use std::{fs, io, process, thread};

use serde::Serialize;
use tokio::sync::mpsc::UnboundedSender;
use tokio::task::spawn_blocking;

use crate::game::Event;
use crate::rules::PlayerName;

const LOOKED_AT_EVERY: Duration = Duration::from_millis(250);
const TIME_TO_BE_TAKEN: Duration = Duration::from_secs(10);
const TIME_TO_BE_ANSWERED: Duration = Duration::from_secs(600);
const PREFIX: &str = "restore-";

/// The backup, and the character to take from it.
type Request = (PathBuf, PlayerName);
type Answer = Result<String, String>;

fn file_for(data: &Path, ticket: &str, kind: &str) -> PathBuf {
    data.join(format!("{PREFIX}{ticket}.{kind}"))
}

/// The file appears whole, so that its reader never sees half of it.
fn write(file: &Path, contents: &impl Serialize) -> io::Result<()> {
    let part = file.with_extension("part");
    fs::write(&part, serde_json::to_vec(contents)?)?;
    fs::rename(part, file)
}

/// Asks the server that is running on a data folder to put a character back, and waits for its answer.
pub fn ask(data: &Path, backup: &Path, name: &PlayerName) -> Answer {
    let ticket = process::id().to_string();
    let request = file_for(data, &ticket, "request");
    let answer = file_for(data, &ticket, "answer");
    // An earlier process of this number may have left one.
    drop(fs::remove_file(&answer));
    let sent = std::path::absolute(backup).and_then(|backup| write(&request, &(backup, name)));
    sent.map_err(|error| format!("cannot write {}: {error}", request.display()))?;
    let began = Instant::now();
    while began.elapsed() < TIME_TO_BE_ANSWERED {
        thread::sleep(LOOKED_AT_EVERY / 5);
        if let Ok(bytes) = fs::read(&answer) {
            drop(fs::remove_file(&answer));
            return serde_json::from_slice(&bytes)
                .map_err(|error| format!("the server's answer cannot be read: {error}"))?;
        }
        // Whoever removes the request has it, so it cannot be both withdrawn and carried out.
        if began.elapsed() > TIME_TO_BE_TAKEN && fs::remove_file(&request).is_ok() {
            return Err(format!(
                "what is using {} did not answer, and nothing was changed. Stop it first",
                data.display()
            ));
        }
    }
    Err("the server took the request, but has not answered. 'audit put back' in the game shows if it was done".into())
}

/// Takes the requests that are waiting, each with its ticket.
fn take_requests(data: &Path) -> Vec<(String, Request)> {
    let take = |entry: fs::DirEntry| {
        let name = entry.file_name().into_string().ok()?;
        let ticket = name.strip_prefix(PREFIX)?.strip_suffix(".request")?.to_owned();
        let bytes = fs::read(entry.path()).ok()?;
        let age = entry.metadata().ok()?.modified().ok()?.elapsed().unwrap_or_default();
        fs::remove_file(entry.path()).ok()?;
        // An older one was left by a program that has been stopped, and nobody expects it to be carried out.
        if age >= 2 * TIME_TO_BE_TAKEN {
            return None;
        }
        let request = serde_json::from_slice(&bytes).ok()?;
        Some((ticket, request))
    };
    fs::read_dir(data).into_iter().flatten().flatten().filter_map(take).collect()
}

pub(super) async fn listen(data: PathBuf, events: UnboundedSender<Event>) {
    loop {
        tokio::time::sleep(LOOKED_AT_EVERY).await;
        let folder = data.clone();
        for (ticket, (file, name)) in spawn_blocking(move || take_requests(&folder)).await.unwrap_or_default() {
            drop(events.send(Event::PutBackWanted { ticket, name, file }));
        }
    }
}

pub(super) fn answer(data: &Path, ticket: &str, answer: &Answer) {
    if let Err(error) = write(&file_for(data, ticket, "answer"), answer) {
        tracing::error!(%error, "cannot answer the console");
    }
}
