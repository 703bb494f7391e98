//! The real game, telnet codec and store, with no sockets, threads or clock. Tests and bots drive it.

use std::collections::{BTreeMap, VecDeque};
use std::net::{IpAddr, Ipv4Addr};
use std::path::Path;

use serde_json::{Map, Value, json};

use super::passwords;
use crate::area::jobs::Library;
use crate::area::{self, Origin, Severity};
use crate::game::{self, Answer, Effect, Event, GameLoop, Request};
use crate::net::{Page, Received, Terminal};
use crate::record::{Commit, ItemOrigin, ItemRecord, Record};
use crate::rules::WallTime;
use crate::settings::Settings;
use crate::store::Store;
use crate::text::{Arrival, ConnectionId, Output, Transport};

/// A game in which time passes only when it is told to, and a seed fixes every roll.
///
/// Its methods panic if the game does, or if the set-up is wrong.
pub struct Sandbox {
    game: GameLoop,
    store: Store,
    library: Library,
    settings: Settings,
    wall: WallTime,
    connections: BTreeMap<ConnectionId, Connection>,
    disk: Disk,
    stalled_commit: Option<Commit>,
}

/// The sandbox's end of a connection. It is kept after it closes, so that its last output can still be read.
struct Connection {
    terminal: Terminal,
    /// A browser has this, and makes no use of its terminal.
    page: Option<Page>,
    is_open: bool,
    /// The latest structured update of each kind.
    updates: Map<String, Value>,
}

/// One connection to a [`Sandbox`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Client(ConnectionId);

/// How the sandbox's disk treats commits.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Disk {
    Working,
    /// A commit does not finish until the disk is set to something else.
    Stalled,
    Failing,
}

/// All that is on disk, added up.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Census {
    /// The serial number and name of each builder's object, in order. One that was saved twice is here twice.
    pub items: Vec<(u64, String)>,
    pub gold: u64,
    pub xp: u64,
}

impl Sandbox {
    pub const CLAIM_CODE: &str = "sandbox";

    /// Starts a game.
    ///
    /// Each of `areas` is a path or the text of a native area; with none, the built-in world loads.
    /// `settings` are as for `--set`.
    pub fn new(areas: &[&str], settings: &[&str]) -> Sandbox {
        Sandbox::start(game::library(origins(areas), None), Settings::default(), settings)
    }

    /// Starts the game of a folder, from its `mudlark.toml`, `areas/`, `data/` and `help/`. Its saves are not touched.
    pub fn in_folder(folder: &Path, settings: &[&str]) -> Sandbox {
        let mut own = Settings::default();
        if let Ok(text) = area::read_text(&folder.join("mudlark.toml")) {
            own.apply_file(&text).expect("the settings are valid");
        }
        Sandbox::start(game::library(vec![Origin::Path(folder.join("areas"))], Some(folder.into())), own, settings)
    }

    fn start(mut library: Library, mut chosen: Settings, settings: &[&str]) -> Sandbox {
        for assignment in ["passwords.memory_kib=8", "seed=1"].iter().chain(settings) {
            chosen.apply_assignment(assignment).expect("the setting is valid");
        }
        library.scaling = area::Scaling::of_setting(chosen.scale_imports);
        let mut store = Store::in_memory().expect("SQLite opens in memory");
        Sandbox {
            game: boot(&library, &mut store, &chosen),
            store,
            library,
            settings: chosen,
            wall: WallTime(1_000_000),
            connections: BTreeMap::new(),
            disk: Disk::Working,
            stalled_commit: None,
        }
    }

    pub fn command_names() -> Vec<&'static str> {
        game::command_names().collect()
    }

    /// The lowest rank that has the command.
    pub fn rank_for(command: &str) -> Option<String> {
        game::rank_for(command).map(|rank| rank.to_string())
    }

    pub fn connect(&mut self) -> Client {
        self.connect_from(Ipv4Addr::LOCALHOST.into())
    }

    pub fn connect_from(&mut self, address: IpAddr) -> Client {
        Client(self.open(address, Transport::Telnet, None))
    }

    /// Connects as the browser's page does, from the tab with that id. It sends and reads JSON.
    pub fn connect_page(&mut self, tab: &str) -> Client {
        let page = Page::new(Some(tab.into()));
        let notices = page.known();
        let id = self.open(Ipv4Addr::LOCALHOST.into(), Transport::Web, Some(page));
        for notice in notices {
            self.handle(Event::Notice(id, notice));
        }
        Client(id)
    }

    fn open(&mut self, address: IpAddr, transport: Transport, page: Option<Page>) -> ConnectionId {
        let id = ConnectionId(self.connections.len() as u64);
        let connection = Connection { terminal: Terminal::new(), page, is_open: true, updates: Map::new() };
        self.connections.insert(id, connection);
        self.handle(Event::Connected(id, Arrival { address, transport, seat: None }));
        id
    }

    /// Sends bytes as a telnet client would, or one message of a page's.
    pub fn send(&mut self, Client(id): Client, bytes: &[u8]) {
        if let Some(Connection { page: Some(page), is_open: true, .. }) = self.connections.get_mut(&id) {
            let received = page.receive(bytes);
            return self.take(id, received);
        }
        for &byte in bytes {
            let received = self.terminal(id).and_then(|terminal| terminal.receive(byte));
            self.take(id, received);
        }
    }

    fn take(&mut self, id: ConnectionId, received: Option<Received>) {
        match received {
            Some(Received::Line(input)) => self.handle(Event::Line(id, input)),
            Some(Received::Notice(notice)) => self.handle(Event::Notice(id, notice)),
            None => {}
        }
    }

    /// The bytes that the client has been sent since the last call.
    pub fn read(&mut self, Client(id): Client) -> Vec<u8> {
        match self.connections.get_mut(&id) {
            Some(Connection { page: Some(page), .. }) => page.take_message(),
            Some(connection) => std::mem::take(connection.terminal.outgoing()),
            None => Vec::new(),
        }
    }

    /// The latest structured update of that kind, such as `trade`, as JSON. It is `null` if there has been none.
    pub fn update(&self, Client(id): Client, kind: &str) -> String {
        let update = self.connections.get(&id).and_then(|connection| connection.updates.get(kind));
        update.unwrap_or(&Value::Null).to_string()
    }

    pub fn is_open(&mut self, Client(id): Client) -> bool {
        self.terminal(id).is_some()
    }

    /// Whether a line that it has sent is still waiting its turn.
    pub fn is_busy(&self, Client(id): Client) -> bool {
        self.game.has_pending_input(id)
    }

    /// Drops the link without a word.
    pub fn disconnect(&mut self, Client(id): Client) {
        self.close(id);
        self.handle(Event::Disconnected(id));
    }

    /// Lets that many pulses pass: ten to the second.
    pub fn pulse(&mut self, count: u64) {
        for _ in 0..count {
            self.wall.0 += u64::from(self.settings.pulse_ms);
            self.handle(Event::Pulse);
        }
    }

    /// Moves the wall clock on, as if the server had been down. No game time passes.
    pub fn skip_days(&mut self, days: u64) {
        self.wall.0 += days * WallTime::DAY_MS;
    }

    pub fn set_disk(&mut self, disk: Disk) {
        self.disk = disk;
        if let Some(commit) = self.stalled_commit.take()
            && let Some(done) = self.commit(commit)
        {
            self.handle(done);
        }
    }

    /// Acts like `kill -9` and a restart: only what was committed is left. `areas`, if given, replace the old ones.
    pub fn crash(&mut self, areas: Option<&[&str]>) {
        if let Some(areas) = areas {
            self.library.origins = origins(areas);
        }
        for connection in self.connections.values_mut() {
            connection.is_open = false;
        }
        self.stalled_commit = None;
        self.disk = Disk::Working;
        self.game = boot(&self.library, &mut self.store, &self.settings);
    }

    /// Checks the game's invariants.
    pub fn audit(&self) -> Result<(), String> {
        self.game.audit()
    }

    /// The vnum of each trigger that has run, with its latest error or nothing.
    pub fn script_report(&self) -> Vec<(u32, String)> {
        self.game.script_report().collect()
    }

    pub fn room_vnums(&self) -> Vec<u32> {
        self.game.room_vnums().collect()
    }

    pub fn census(&self) -> Census {
        Census::of(&self.store)
    }

    /// Like `census`, without what no player has had, such as the loot in a mobile's corpse.
    pub fn census_of_property(&self) -> Census {
        Census::of_those(&self.store, |item| item.claimed)
    }

    /// The terminal of a connection that is still open.
    fn terminal(&mut self, id: ConnectionId) -> Option<&mut Terminal> {
        let connection = self.connections.get_mut(&id)?;
        connection.is_open.then_some(&mut connection.terminal)
    }

    fn close(&mut self, id: ConnectionId) {
        if let Some(connection) = self.connections.get_mut(&id) {
            connection.is_open = false;
        }
    }

    /// Gives the game an event, and then each event that its effects lead to.
    fn handle(&mut self, event: Event) {
        let mut events = VecDeque::from([event]);
        while let Some(event) = events.pop_front() {
            let effects: Vec<Effect> = self.game.handle(self.wall, event).collect();
            for effect in effects {
                if let Some(result) = self.carry_out(effect) {
                    events.push_back(result);
                }
            }
        }
    }

    /// Carries out an effect at once, and returns the event that reports its result, if it has one.
    fn carry_out(&mut self, effect: Effect) -> Option<Event> {
        match effect {
            Effect::Send(id, output) => {
                self.show(id, &output);
                None
            }
            Effect::Close(id) => {
                self.close(id);
                None
            }
            Effect::Ask(id, request) => Some(Event::Answered(id, self.answer(request))),
            Effect::DryRun => Some(Event::DryRunEnded(Err("a sandbox has no binary to start".into()))),
            Effect::Sift(..) => Some(Event::Sifted(Err("a sandbox has no backups".into()))),
            Effect::Commit(commit) => self.commit(commit),
            Effect::Areas(job) => Some(Event::Areas(self.library.run(job))),
            Effect::WantsTurn(id) => Some(Event::Turn(id)),
            Effect::Panicked | Effect::CommitNotMade => panic!("the game panicked"),
            Effect::LineTaken(_) | Effect::Restyle(_) | Effect::AnswerConsole(..) | Effect::End(_) => None,
        }
    }

    fn show(&mut self, id: ConnectionId, output: &Output) {
        let Some(connection) = self.connections.get_mut(&id) else { return };
        match &mut connection.page {
            _ if !connection.is_open => {}
            Some(page) => page.show(output),
            None => connection.terminal.show(output),
        }
        if let Output::Update(update) = output
            && let Value::Object(by_kind) = json!(update)
        {
            connection.updates.extend(by_kind);
        }
    }

    fn answer(&mut self, request: Request) -> Answer {
        match request {
            Request::Player(name) => Answer::Player(self.store.player(&name)),
            Request::AuditLog(query) => self.store.audit_log(&query).map_or(Answer::Failed, Answer::AuditLog),
            Request::BackupsOf(_) => Answer::BackupsOf(Vec::new()),
            other => passwords::answer(other, &self.settings.passwords),
        }
    }

    fn commit(&mut self, commit: Commit) -> Option<Event> {
        match self.disk {
            Disk::Working => {
                let result = self.store.commit(&commit).map_err(|error| error.to_string());
                Some(Event::Committed(result))
            }
            Disk::Failing => Some(Event::Committed(Err("the disk is full".into()))),
            Disk::Stalled => {
                self.stalled_commit = Some(commit);
                None
            }
        }
    }
}

impl Census {
    /// Adds up a real game's `--data` folder. The server may be running.
    pub fn of_folder(data: &Path) -> Census {
        let store = Store::view(&Store::file_in(data)).expect("the store opens");
        Census::of(&store)
    }

    fn of(store: &Store) -> Census {
        Census::of_those(store, |_| true)
    }

    fn of_those(store: &Store, is_counted: impl Fn(&ItemRecord) -> bool) -> Census {
        let mut census = Census::default();
        for record in store.everything().expect("the store can be read") {
            census.gold += match &record {
                Record::Player(player) => player.gold.0 + player.bank.0,
                Record::Holding(holding) => holding.gold.0,
                Record::Loose(_) | Record::Feature(_) => 0,
            };
            census.xp += game::xp_in(&record).expect("the record can be read");
            for item in record.items().into_iter().filter(|item| is_counted(item)) {
                census.count(item);
            }
        }
        census.items.sort();
        census
    }

    fn count(&mut self, item: &ItemRecord) {
        if let ItemOrigin::Object { name, .. } = &item.origin {
            self.items.push((item.serial.0, name.clone()));
        }
        self.gold += item.gold.0;
    }
}

fn origins(areas: &[&str]) -> Vec<Origin> {
    if areas.is_empty() {
        return vec![Origin::BuiltIn];
    }
    areas.iter().copied().map(origin).collect()
}

/// An area that has several lines is its own text, and any other is a path.
fn origin(area: &str) -> Origin {
    if area.contains('\n') { Origin::Text(area.into()) } else { Origin::Path(area.into()) }
}

fn boot(library: &Library, store: &mut Store, settings: &Settings) -> GameLoop {
    let loaded = library.load(Default::default());
    if let Some(error) = loaded.findings.iter().find(|finding| finding.severity == Severity::Error) {
        panic!("{error}");
    }
    let saved = store.boot().expect("the store can be read");
    let claim_code = saved.staff.is_empty().then(|| Sandbox::CLAIM_CODE.into());
    let seed = settings.seed.unwrap_or_default().wrapping_add(saved.boot);
    GameLoop::new(loaded, saved, settings.clone(), seed, claim_code).expect("the game starts")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bug_in_building_a_commit_counts_as_a_failed_commit_and_loses_nothing() {
        let mut sandbox = Sandbox::new(&[include_str!("../../tests/fixtures/proving-ground.toml")], &[]);
        let ann = sandbox.connect();
        sandbox.send(ann, b"Ann\ny\nsecret-word\nsecret-word\nwarrior\n");
        sandbox.pulse(10);
        sandbox.send(ann, b"get sword\n");

        // The sandbox would stop at the panic, so these pulses go straight to the game.
        game::HAS_BUG.set(true);
        let mut failures = 0;
        for _ in 0..30 {
            sandbox.wall.0 += 100;
            let effects: Vec<Effect> = sandbox.game.handle(sandbox.wall, Event::Pulse).collect();
            for effect in effects {
                match effect {
                    Effect::CommitNotMade => failures += 1,
                    Effect::Send(id, output) => sandbox.show(id, &output),
                    _ => {}
                }
            }
        }
        assert_eq!(failures, 3, "it is tried once a second");
        assert!(String::from_utf8_lossy(&sandbox.read(ann)).contains("The server cannot save just now"));
        assert_eq!(sandbox.census().items, []);

        game::HAS_BUG.set(false);
        sandbox.pulse(11);
        assert!(String::from_utf8_lossy(&sandbox.read(ann)).contains("Saving works again"));
        assert_eq!(sandbox.census().items[0].1, "a notched sword");
    }
}
