//! The real game, telnet codec and store, with no sockets, threads or clock. Tests and bots drive it.

use std::collections::{BTreeMap, VecDeque};
use std::net::Ipv4Addr;

use super::passwords;
use crate::area::{self, Origin, Severity};
use crate::game::{self, Answer, Effect, Event, GameLoop, Request};
use crate::net::{Received, Terminal};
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
    origins: Vec<Origin>,
    settings: Settings,
    wall: WallTime,
    clients: BTreeMap<ConnectionId, (Terminal, bool)>,
    updates: BTreeMap<ConnectionId, serde_json::Map<String, serde_json::Value>>,
    disk: Disk,
    stalled_commit: Option<Commit>,
}

/// One connection to a [`Sandbox`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Client(ConnectionId);

/// How the sandbox's disk treats commits.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Disk {
    Working,
    /// They do not finish.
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

    /// Each of `areas` is a path or the text of a native area; with none, the built-in world loads.
    /// `settings` are as for `--set`.
    pub fn new(areas: &[&str], settings: &[&str]) -> Sandbox {
        let mut chosen = Settings::default();
        for assignment in ["passwords.memory_kib=8", "seed=1"].iter().chain(settings) {
            chosen.apply_assignment(assignment).expect("the setting is valid");
        }
        let (origins, mut store) = (origins(areas), Store::in_memory().expect("SQLite opens in memory"));
        Sandbox {
            game: boot(&origins, &mut store, &chosen),
            store,
            origins,
            settings: chosen,
            wall: WallTime(1_000_000),
            clients: BTreeMap::new(),
            updates: BTreeMap::new(),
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

    pub fn connect_from(&mut self, address: std::net::IpAddr) -> Client {
        let id = ConnectionId(self.clients.len() as u64);
        self.clients.insert(id, (Terminal::new(), true));
        self.handle(Event::Connected(id, Arrival { address, transport: Transport::Telnet, seat: None }));
        Client(id)
    }

    /// Bytes as a telnet client would send them.
    pub fn send(&mut self, Client(id): Client, bytes: &[u8]) {
        for &byte in bytes {
            match self.terminal(id).and_then(|terminal| terminal.receive(byte)) {
                Some(Received::Line(input)) => self.handle(Event::Line(id, input)),
                Some(Received::Notice(notice)) => self.handle(Event::Notice(id, notice)),
                None => {}
            }
        }
    }

    /// The bytes that the client has been sent since the last call.
    pub fn read(&mut self, Client(id): Client) -> Vec<u8> {
        self.clients.get_mut(&id).map(|(terminal, _)| std::mem::take(terminal.outgoing())).unwrap_or_default()
    }

    /// The latest structured update of that kind, such as `trade`, as JSON. It is `null` if there has been none.
    pub fn update(&self, Client(id): Client, kind: &str) -> String {
        self.updates.get(&id).and_then(|updates| updates.get(kind)).map_or("null".into(), ToString::to_string)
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
        self.clients.entry(id).and_modify(|(_, is_open)| *is_open = false);
        self.handle(Event::Disconnected(id));
    }

    /// Lets that many pulses pass: ten to the second.
    pub fn pulse(&mut self, count: u64) {
        for _ in 0..count {
            self.wall.0 += u64::from(self.settings.pulse_ms);
            self.handle(Event::Pulse);
        }
    }

    pub fn set_disk(&mut self, disk: Disk) {
        self.disk = disk;
        if let Some(done) = self.stalled_commit.take().and_then(|commit| self.commit(commit)) {
            self.handle(done);
        }
    }

    /// Like `kill -9` and a restart: only what was committed is left. `areas`, if given, replace the old ones.
    pub fn crash(&mut self, areas: Option<&[&str]>) {
        if let Some(areas) = areas {
            self.origins = origins(areas);
        }
        self.clients.values_mut().for_each(|(_, is_open)| *is_open = false);
        (self.stalled_commit, self.disk) = (None, Disk::Working);
        self.game = boot(&self.origins, &mut self.store, &self.settings);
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

    fn terminal(&mut self, id: ConnectionId) -> Option<&mut Terminal> {
        self.clients.get_mut(&id).and_then(|(terminal, is_open)| is_open.then_some(terminal))
    }

    fn handle(&mut self, event: Event) {
        let mut events = VecDeque::from([event]);
        while let Some(event) = events.pop_front() {
            for effect in self.game.handle(self.wall, event).collect::<Vec<_>>() {
                match effect {
                    Effect::Send(id, Output::Update(update)) => {
                        self.terminal(id)
                            .into_iter()
                            .for_each(|terminal| terminal.show(&Output::Update(update.clone())));
                        let update = serde_json::json!(update).as_object().cloned();
                        self.updates.entry(id).or_default().extend(update.unwrap_or_default());
                    }
                    Effect::Send(id, output) => {
                        self.terminal(id).into_iter().for_each(|terminal| terminal.show(&output))
                    }
                    Effect::Close(id) => drop(self.clients.entry(id).and_modify(|(_, is_open)| *is_open = false)),
                    Effect::Ask(id, Request::Player(name)) => {
                        events.push_back(Event::Answered(id, Answer::Player(self.store.player(&name))))
                    }
                    Effect::Ask(id, Request::AuditLog(query)) => events.push_back(Event::Answered(
                        id,
                        self.store.audit_log(&query).map_or(Answer::Failed, Answer::AuditLog),
                    )),
                    Effect::Rehearse => {
                        events.push_back(Event::Rehearsed(Err("a sandbox has no binary to start".into())))
                    }
                    Effect::Ask(id, request) => {
                        events.push_back(Event::Answered(id, passwords::answer(request, &self.settings.passwords)))
                    }
                    Effect::Commit(commit) => events.extend(self.commit(commit)),
                    Effect::Areas(job) => events.push_back(Event::Areas(
                        area::jobs::Library { origins: self.origins.clone(), home: None }.run(job),
                    )),
                    Effect::Panicked => panic!("the game panicked"),
                    Effect::LineTaken(_) | Effect::End(_) => {}
                }
            }
        }
    }

    fn commit(&mut self, commit: Commit) -> Option<Event> {
        match self.disk {
            Disk::Working => Some(Event::Committed(self.store.commit(&commit).map_err(|error| error.to_string()))),
            Disk::Failing => Some(Event::Committed(Err("the disk is full".into()))),
            Disk::Stalled => {
                self.stalled_commit = Some(commit);
                None
            }
        }
    }
}

impl Census {
    /// Of a real game's `--data` folder. The server may be running.
    pub fn of_folder(data: &std::path::Path) -> Census {
        Census::of(&Store::view(&Store::file_in(data)).expect("the store opens"))
    }

    fn of(store: &Store) -> Census {
        let mut census = Census::default();
        for record in store.everything().expect("the store can be read") {
            census.gold += match &record {
                Record::Player(player) => player.gold.0 + player.bank.0,
                Record::Holding(holding) => holding.gold.0,
                Record::Loose(_) | Record::Feature(_) => 0,
            };
            census.xp += game::xp_in(&record).expect("the record can be read");
            record.items().into_iter().for_each(|item| census.count(item));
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
    let origin =
        |area: &&str| if area.contains('\n') { Origin::Text((*area).into()) } else { Origin::Path(area.into()) };
    if areas.is_empty() { vec![Origin::BuiltIn] } else { areas.iter().map(origin).collect() }
}

fn boot(origins: &[Origin], store: &mut Store, settings: &Settings) -> GameLoop {
    let loaded = area::load(origins, None);
    if let Some(error) = loaded.findings.iter().find(|finding| finding.severity == Severity::Error) {
        panic!("{error}");
    }
    let saved = store.boot().expect("the store can be read");
    let claim_code = saved.staff.is_empty().then(|| Sandbox::CLAIM_CODE.into());
    let seed = settings.seed.unwrap_or_default().wrapping_add(saved.boot);
    GameLoop::new(loaded, saved, settings.clone(), seed, claim_code).expect("the game starts")
}
