//! All that waits to be sent to one client. It is kept as the bytes that will go out, so its measure is the true one.
//!
//! A client that falls too far behind misses some text, and is told how much. It never misses state or a prompt, since
//! the latest of each is kept for it, nor the answers to its own commands.

use std::collections::VecDeque;
use std::mem::discriminant;

use super::codec::Codec;
use crate::text::update::Update;
use crate::text::{Output, Style, words};

/// Output is packed in pieces of about this size, so that no one write or compression is long.
const PIECE: usize = 16 * 1024;
/// While the socket is taking what it is given, a burst may pass the limit by this much.
const BURST: usize = 512 * 1024;
/// With this much of its own answers unsent, a client's next command waits.
const MOST_OWN: usize = 64 * 1024;
/// A client that takes nothing while it misses this much text has stopped reading, however short the time.
/// With the default limits, one address cannot make so much before the link's clock runs out.
const HOPELESS: usize = 32 * 1024 * 1024;

/// Whose doing some output is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Cause {
    /// It answers what this client has sent.
    Own,
    Other,
}

/// One client's output, with the codec that makes it.
pub struct Outbox {
    pub codec: Codec,
    pieces: VecDeque<Vec<u8>>,
    /// The bytes in `pieces`, and in the piece that is being written.
    packed: usize,
    /// How much of the backlog is of the client's own making.
    own: usize,
    limit: usize,
    /// This is set from when the client falls too far behind until it has caught up.
    missed: Option<Missed>,
}

/// What a client that has fallen behind has not been sent.
#[derive(Default)]
struct Missed {
    messages: usize,
    /// The bytes of the lines that it has missed since it last took anything.
    bytes: usize,
    /// The latest update of each kind.
    state: Vec<Update>,
    prompt: Option<Output>,
}

impl Missed {
    fn note(&mut self, output: Output) {
        self.forget_older(&output);
        match output {
            Output::Update(update) if update.is_event() => {}
            Output::Update(update) => self.state.push(*update),
            Output::Prompt(_) => self.prompt = Some(output),
            Output::Line(text) if text.is_empty() => {}
            Output::Line(text) => {
                self.messages += 1;
                self.bytes += text.as_str().len();
            }
            _ => self.messages += 1,
        }
    }

    /// Forgets the state that this output replaces.
    fn forget_older(&mut self, output: &Output) {
        match output {
            Output::Update(update) => self.state.retain(|old| discriminant(old) != discriminant(&**update)),
            Output::Prompt(_) => self.prompt = None,
            _ => {}
        }
    }
}

impl Outbox {
    pub fn new(codec: Codec, limit: usize) -> Outbox {
        Outbox { codec, pieces: VecDeque::new(), packed: 0, own: 0, limit, missed: None }
    }

    /// The bytes that wait to be sent.
    pub fn backlog(&self) -> usize {
        self.packed + self.codec.waiting()
    }

    pub fn is_behind(&self) -> bool {
        self.missed.is_some()
    }

    pub fn is_hopeless(&self) -> bool {
        self.missed.as_ref().is_some_and(|missed| missed.bytes > HOPELESS)
    }

    /// Whether the client must take some of its answers before it may ask for more.
    pub fn is_choked(&self) -> bool {
        self.own > MOST_OWN.min(self.limit)
    }

    /// Adds an output, and returns the bytes that it came to. `is_blocked` says that the socket takes nothing just now.
    pub fn add(&mut self, output: Output, cause: Cause, is_blocked: bool) -> usize {
        let most = if is_blocked { self.limit } else { self.limit + BURST };
        if self.backlog() > most {
            self.missed.get_or_insert_default();
        }
        let is_own_answer = cause == Cause::Own && self.own <= self.limit + BURST;
        if let Some(missed) = &mut self.missed {
            if !is_own_answer && !is_vital(&output) {
                missed.note(output);
                return 0;
            }
            missed.forget_older(&output);
        }
        let ((), added) = self.with_codec(cause, |codec| codec.show(&output));
        added
    }

    /// Runs a step that may make output, and returns its result and the bytes that it made.
    pub fn with_codec<T>(&mut self, cause: Cause, step: impl FnOnce(&mut Codec) -> T) -> (T, usize) {
        let before = self.codec.waiting();
        let result = step(&mut self.codec);
        let added = self.codec.waiting().saturating_sub(before);
        if cause == Cause::Own {
            self.own += added;
        }
        if self.codec.waiting() >= PIECE {
            self.pack();
        }
        (result, added)
    }

    fn pack(&mut self) {
        let mut piece = self.codec.take_bytes();
        if piece.len() >= PIECE {
            // It may wait for long, and spare capacity would be memory that the measure does not count.
            piece.shrink_to_fit();
        }
        if !piece.is_empty() {
            self.packed += piece.len();
            self.pieces.push_back(piece);
        }
    }

    /// The next bytes to write. They count as waiting until `written` is called.
    pub fn next_piece(&mut self) -> Option<Vec<u8>> {
        if self.pieces.is_empty() {
            self.pack();
        }
        self.pieces.pop_front()
    }

    pub fn written(&mut self, bytes: usize) {
        self.packed -= bytes;
        if let Some(missed) = &mut self.missed {
            missed.bytes = 0;
        }
        // Compression makes the backlog smaller than what went into it.
        self.own = self.own.saturating_sub(bytes).min(self.backlog());
        if self.backlog() <= self.limit / 2 {
            self.catch_up();
        }
    }

    /// Adds the last that the client will be sent.
    pub fn finish(&mut self) {
        self.catch_up();
        self.codec.finish();
    }

    /// Tells a client that had fallen behind what it has missed, and brings its state up to date.
    fn catch_up(&mut self) {
        let Some(Missed { messages, state, prompt, .. }) = self.missed.take() else { return };
        if messages > 0 {
            let missed = words::count(messages, "message");
            let news = format!("Text came faster than your connection could take it, so you missed {missed}.");
            self.codec.show(&Style::Notice.on(news).into());
        }
        for output in state.into_iter().map(Output::from).chain(prompt) {
            self.codec.show(&output);
        }
    }
}

/// Whether an output is small and rare, and must arrive however far behind the client is.
fn is_vital(output: &Output) -> bool {
    match output {
        Output::Display(_) => true,
        Output::Update(update) => matches!(**update, Update::Login(_) | Update::Goodbye(_) | Update::SignIn(_)),
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::net::Terminal;
    use crate::net::web::Page;
    use crate::text::update::{Item, Items};
    use crate::text::{Asks, Prompt};

    const LIMIT: usize = 64 * 1024;

    /// An outbox for the page, and one for a telnet client that takes GMCP.
    fn outboxes() -> [Outbox; 2] {
        let mut terminal = Terminal::new();
        for byte in [255, 253, 201] {
            terminal.receive(byte);
        }
        [Codec::Web(Page::default()), Codec::Telnet(Box::new(terminal))].map(|codec| Outbox::new(codec, LIMIT))
    }

    fn read_all(outbox: &mut Outbox) -> String {
        let mut bytes = Vec::new();
        while let Some(piece) = outbox.next_piece() {
            outbox.written(piece.len());
            bytes.extend(piece);
        }
        String::from_utf8_lossy(&bytes).into()
    }

    /// A hundred things that no other round has.
    fn floor(round: usize) -> Output {
        let item = |index| Item {
            id: format!("{round}-{index}"),
            name: format!("a bag of round {round}"),
            attrib: "ct".into(),
            pooled: false,
        };
        Update::Items(Items { inv: Vec::new(), room: (0..100).map(item).collect() }).into()
    }

    #[test]
    fn a_client_that_takes_nothing_holds_about_the_limit_and_catches_up_on_state() {
        for mut outbox in outboxes() {
            for round in 0..500 {
                outbox.add(floor(round), Cause::Other, true);
                outbox.add("The tide turns.".into(), Cause::Other, true);
                let prompt = Prompt::new(format!("<{round}hp>"), Asks::Command);
                outbox.add(Output::Prompt(prompt), Cause::Other, true);
            }
            outbox.add("Your own answer.".into(), Cause::Own, true);
            assert!((LIMIT..LIMIT + PIECE).contains(&outbox.backlog()), "{}", outbox.backlog());

            let seen = read_all(&mut outbox);
            let missed = 500 - seen.matches("The tide turns.").count();
            for wanted in ["Your own answer.", "a bag of round 499", "<499hp>", &format!("{missed} messages")] {
                assert!(seen.contains(wanted), "{wanted}");
            }
            assert!(!outbox.is_behind());
        }
    }

    #[test]
    fn a_burst_past_the_limit_reaches_a_client_whose_socket_is_free() {
        for mut outbox in outboxes() {
            for _ in 0..10_000 {
                outbox.add("The tide turns.".into(), Cause::Other, false);
            }
            assert!(outbox.backlog() > LIMIT);
            assert_eq!(read_all(&mut outbox).matches("The tide turns.").count(), 10_000);
        }
    }

    #[test]
    fn only_its_own_unread_answers_make_a_client_wait() {
        for mut outbox in outboxes() {
            let long = || Output::from("word ".repeat(20_000));
            outbox.add(long(), Cause::Other, true);
            assert!(!outbox.is_choked());
            outbox.add(long(), Cause::Own, true);
            assert!(outbox.is_choked());
            read_all(&mut outbox);
            assert!(!outbox.is_choked());
        }
    }
}
