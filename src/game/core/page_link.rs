//! What the game keeps for a connection that is the browser's page.
//!
//! A page is often gone for a moment, for a reload or a tunnel. Its session then waits for it, so no feature hears of a
//! lost link, and what it has missed is sent again.

use std::collections::{BTreeMap, VecDeque};

use super::sessions::disconnect;
use super::{Effect, Game, Timer};
use crate::rules::{Span, WallTime};
use crate::text::page::WindowName;
use crate::text::{ConnectionId, Output, Style, words};
use crate::world::CharId;

/// How long a session waits for its page.
const GRACE: Span = Span::seconds(30);
/// While a page is away, text is kept for the grace and as long again.
const KEPT_WHILE_AWAY_MS: u64 = 60_000;
/// A dead link is noticed within ten seconds, so a page that is still there has had all that is older than this.
const KEPT_WHILE_LINKED_MS: u64 = 15_000;
const MOST_KEPT: usize = 500;

#[derive(Default)]
pub struct PageLink {
    pub tab: String,
    /// The digest of the token by which the page can come back.
    pub token: Option<String>,
    /// The hash of the password that was given on this page. Only while that is the password can it have a new token.
    pub proven_hash: Option<String>,
    pub window: Option<WindowName>,
    /// Its socket has gone, and the session waits.
    pub is_away: bool,
    pub transcript: Transcript,
}

/// The text that a page has lately been sent.
#[derive(Default)]
pub struct Transcript {
    recent: VecDeque<(WallTime, Output)>,
    /// How many outputs there have ever been.
    pub count: u64,
}

impl PageLink {
    pub(super) fn note_sent(&mut self, now: WallTime, output: Output) {
        let kept_ms = if self.is_away { KEPT_WHILE_AWAY_MS } else { KEPT_WHILE_LINKED_MS };
        self.transcript.push(now, output, kept_ms);
    }
}

impl Transcript {
    fn push(&mut self, now: WallTime, output: Output, kept_ms: u64) {
        while let Some((at, _)) = self.recent.front()
            && (self.recent.len() >= MOST_KEPT || now.millis_since(*at) > kept_ms)
        {
            self.recent.pop_front();
        }
        self.recent.push_back((now, output));
        self.count += 1;
    }

    /// What came after the first `seen` outputs.
    pub fn since(&self, seen: u64) -> Vec<Output> {
        let missed = self.count.saturating_sub(seen) as usize;
        let kept = missed.min(self.recent.len());
        let mut outputs = Vec::new();
        if missed > kept {
            let lost = words::count(missed - kept, "message");
            outputs.push(Style::Faint.on(format!("({lost} from while you were away could not be kept.)")).into());
        }
        outputs.extend(self.recent.range(self.recent.len() - kept..).map(|(_, output)| output.clone()));
        outputs
    }
}

/// The transcripts of pages that did not come back in time, for as long as their characters stay in the world.
#[derive(Default)]
pub struct Abandoned(pub BTreeMap<CharId, Box<PageLink>>);

impl Game {
    /// The page that the character is played on, if it is.
    pub fn page_of(&self, me: CharId) -> Option<&PageLink> {
        self.sessions.all.get(&self.link_of(me)?)?.page.as_deref()
    }

    pub fn page_mut(&mut self, me: CharId) -> Option<&mut PageLink> {
        let connection = self.link_of(me)?;
        self.sessions.all.get_mut(&connection)?.page.as_deref_mut()
    }
}

/// Deals with a socket that has gone without a word. Only a page that can come back is waited for.
pub fn socket_lost(game: &mut Game, connection: ConnectionId) {
    let Some(session) = game.sessions.all.get_mut(&connection) else { return };
    let is_playing = session.character.is_some() && !game.saving.is_stopping();
    match &mut session.page {
        Some(page) if is_playing && page.token.is_some() => {
            page.is_away = true;
            drop_waiting_lines(game, connection);
            game.after(GRACE, Timer::PageGone(connection));
        }
        _ => disconnect(game, connection),
    }
}

/// Ends the wait for a page. From now on its player has lost their link, like any other.
pub fn give_up(game: &mut Game, connection: ConnectionId) {
    let Some(session) = game.sessions.all.get_mut(&connection) else { return };
    if let Some(me) = session.character
        && let Some(page) = session.page.take()
    {
        game.states.get_mut::<Abandoned>().0.insert(me, page);
    }
    disconnect(game, connection);
}

/// What was meant for a moment ago may do harm later, so it is not kept for the page's return.
pub fn drop_waiting_lines(game: &mut Game, connection: ConnectionId) {
    let session = game.sessions.of(connection);
    session.reflexes = 0;
    let dropped = std::mem::take(&mut session.queue);
    for _ in dropped.iter().filter(|queued| queued.line.is_typed()) {
        game.effects.push(Effect::LineTaken(connection));
    }
    if !dropped.is_empty() {
        let commands = words::count(dropped.len(), "waiting command");
        game.send(connection, Style::Notice.on(format!("The lost link cancelled {commands}.")));
    }
}
