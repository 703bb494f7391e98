//! Twenty connections from one address send all that they can, in a full room, to a server with default settings.
//! Two players from another address stand there too, and time their commands.

mod client;
mod kinds;

use std::fmt::Write;
use std::net::Ipv4Addr;
use std::path::Path;
use std::rc::Rc;
use std::time::Duration;

use client::Client;
use kinds::{Flood, Manner};
use tokio::io::{AsyncWriteExt, copy, sink, split};
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep, timeout, timeout_at};

use crate::gauge::Gauge;
use crate::running::Server;
use crate::transport::{Ports, TLS_SETTINGS, Transport, certify};
use crate::{FULL_HASH, bot};

const LENGTH: Duration = Duration::from_secs(8);
/// The time between a watcher's commands, which is slow enough never to meet the limit on them.
const PAUSE: Duration = Duration::from_millis(70);
const FLOODERS: usize = 20;
/// The number of the first watcher's name.
const WATCHERS: usize = 100;
const FLOODERS_ADDRESS: Ipv4Addr = Ipv4Addr::new(127, 0, 0, 1);
const WATCHERS_ADDRESS: Ipv4Addr = Ipv4Addr::new(127, 0, 0, 2);

/// What a flood did to the others.
#[derive(Default)]
struct Harm {
    longest_wait: Duration,
    mebibytes: u64,
    dropped: usize,
}

pub async fn measure() {
    let wanted = std::env::var("FLOODS").unwrap_or_default();
    let mut worst = Harm::default();
    for flood in kinds::all().into_iter().filter(|flood| flood.name.contains(&wanted)) {
        let harm = run(flood).await;
        worst.longest_wait = worst.longest_wait.max(harm.longest_wait);
        worst.mebibytes = worst.mebibytes.max(harm.mebibytes);
        worst.dropped += harm.dropped;
    }
    println!("floods, at the worst: {worst}");
}

async fn run(flood: Flood) -> Harm {
    let flood = Rc::new(flood);
    let folder = tempfile::tempdir().unwrap();
    let (server, ports) = start(folder.path());
    let gauge = Gauge::of(server.process.id());
    let mut watchers = Watchers::enter(&ports).await;

    // What the twenty take by logging in counts as theirs.
    let memory_before = gauge.mebibytes();
    gauge.forget_peak();
    let mut flooders = JoinSet::new();
    let (go, signal) = tokio::sync::watch::channel(());
    for index in 0..FLOODERS {
        let client = prepare(&ports, &flood, index).await;
        flooders.spawn_local(keep_sending(client, ports.clone(), flood.clone(), signal.clone()));
    }
    sleep(opening_time(&flood)).await;

    let cpu_before = gauge.cpu();
    go.send(()).unwrap();
    let waits = watchers.time_commands().await;
    let share = gauge.cpu().saturating_sub(cpu_before).div_duration_f64(LENGTH) * 100.0;
    let mut dropped = waits.iter().filter(|wait| wait.is_none()).count();
    while flooders.try_join_next().is_some() {
        dropped += usize::from(flood.manner == Manner::Player);
    }
    let longest_wait = waits.into_iter().flatten().max().unwrap_or_default();
    let harm = Harm { longest_wait, mebibytes: gauge.peak_mebibytes().saturating_sub(memory_before), dropped };
    println!("flood of {}: {harm}; {share:.0} % of a core", flood.name);
    harm
}

/// Long enough for the opening's lines to run, at the usual twenty a second.
fn opening_time(flood: &Flood) -> Duration {
    let lines = flood.opening.iter().filter(|&&byte| byte == b'\n').count();
    Duration::from_millis(200 + 50 * lines as u64)
}

fn start(folder: &Path) -> (Server, Ports) {
    let certificate = certify(folder);
    std::fs::write(folder.join("heap.toml"), heap()).unwrap();
    let settings = [FULL_HASH, "log=error"].into_iter().chain(TLS_SETTINGS);
    let mut arguments: Vec<&str> = settings.flat_map(|setting| ["--set", setting]).collect();
    arguments.extend(["--areas", "heap.toml"]);
    let server = Server::start(folder, &arguments);
    let ports = Ports::of(&server, certificate);
    (server, ports)
}

/// A room with 1000 things on its floor and 10,000 in all: 900 trinkets, and 100 open bags that hold 90 each.
/// The trinkets weigh nothing, and each has a name of its own, so that no list of them is short.
fn heap() -> String {
    let mut area = include_str!("heap.toml").to_owned();
    let mut add = |vnum: usize, name: &str, more: &str| {
        let names = format!("keywords = '{name}'\nname = '{name} {vnum}'\nlook = 'Here lies {name} {vnum}.'");
        writeln!(area, "[[object]]\nvnum = {vnum}\n{names}\nweight = 0\nvalue = 2\n{more}").unwrap();
    };
    for vnum in 1000..1900 {
        add(vnum, "trinket", &format!("type = 'treasure'\n[[spawn]]\nobject = {vnum}\nroom = 1"));
    }
    let contents: Vec<String> = (1000..1090).map(|vnum| format!("{{ object = {vnum} }}")).collect();
    for vnum in 2000..2100 {
        let spawn = format!("[[spawn]]\nobject = {vnum}\nroom = 1\ncontains = [{}]", contents.join(", "));
        add(vnum, "bag", &format!("type = 'container'\ncontainer = {{ capacity = 1000, lid = 'open' }}\n{spawn}"));
    }
    area
}

async fn prepare(ports: &Ports, flood: &Flood, index: usize) -> Client {
    let mut client = Client::connect(ports, FLOODERS_ADDRESS, flood.transport).await.expect("twenty may connect");
    if matches!(flood.manner, Manner::Player | Manner::Deaf) {
        client.create(&bot::name(index)).await.expect("twenty may play");
    }
    client.send(&flood.opening).await.unwrap();
    client
}

/// Floods from the signal on. It ends only if a player is dropped: a stranger comes back.
async fn keep_sending(mut client: Client, ports: Ports, flood: Rc<Flood>, mut go: tokio::sync::watch::Receiver<()>) {
    let mut nowhere = sink();
    tokio::select! {
        _ = go.changed() => {}
        _ = copy(&mut client.stream, &mut nowhere) => return,
    }
    loop {
        send_until_dropped(client, &flood).await;
        if matches!(flood.manner, Manner::Player | Manner::Deaf) {
            return;
        }
        client = loop {
            sleep(Duration::from_millis(10)).await;
            if let Some(client) = Client::connect(&ports, FLOODERS_ADDRESS, flood.transport).await {
                break client;
            }
        };
        client.send(&flood.opening).await;
    }
}

async fn send_until_dropped(mut client: Client, flood: &Flood) {
    if flood.manner == Manner::Restless {
        client.send(&flood.unit).await;
        drop(timeout(Duration::from_millis(100), copy(&mut client.stream, &mut sink())).await);
        return;
    }
    let bytes = flood.unit.repeat(1 + 16_384 / flood.unit.len());
    let (mut reader, mut writer) = split(client.stream);
    let sending = async { while writer.write_all(&bytes).await.is_ok() {} };
    let mut nowhere = sink();
    tokio::select! {
        () = sending => {}
        _ = copy(&mut reader, &mut nowhere), if flood.manner != Manner::Deaf => {}
    }
}

/// The two who watch, one on telnet with GMCP and one on a WebSocket. They have a thread of their own, so that the
/// work of sending the floods is not counted as their waiting.
struct Watchers {
    go: tokio::sync::watch::Sender<()>,
    /// Each says once that it has entered, and once how it fared.
    reports: tokio::sync::mpsc::UnboundedReceiver<Option<Duration>>,
}

impl Watchers {
    async fn enter(ports: &Ports) -> Watchers {
        let (go, signal) = tokio::sync::watch::channel(());
        let (report, mut reports) = tokio::sync::mpsc::unbounded_channel();
        for (index, transport) in [Transport::Telnet, Transport::WebSocket].into_iter().enumerate() {
            let ports = ports.clone();
            let signal = signal.clone();
            let report = report.clone();
            std::thread::spawn(move || {
                let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
                runtime.block_on(async {
                    let mut client = Client::connect(&ports, WATCHERS_ADDRESS, transport).await.unwrap();
                    client.create(&bot::name(WATCHERS + index)).await.unwrap();
                    report.send(None).unwrap();
                    report.send(longest_wait(client, signal).await).unwrap();
                });
            });
            reports.recv().await.expect("a watcher enters");
        }
        Watchers { go, reports }
    }

    /// The longest wait of each, or `None` for one who was dropped.
    async fn time_commands(&mut self) -> [Option<Duration>; 2] {
        self.go.send(()).unwrap();
        [self.reports.recv().await.unwrap(), self.reports.recv().await.unwrap()]
    }
}

/// Reads all that comes, and from the signal on asks for the score again and again.
async fn longest_wait(mut client: Client, mut go: tokio::sync::watch::Receiver<()>) -> Option<Duration> {
    let mut nowhere = sink();
    tokio::select! {
        _ = go.changed() => {}
        _ = copy(&mut client.stream, &mut nowhere) => return None,
    }
    let end = Instant::now() + LENGTH;
    let mut longest = Duration::ZERO;
    while Instant::now() < end {
        let sent = Instant::now();
        timeout(LENGTH, client.ask("score", "Hit points")).await.ok()??;
        longest = longest.max(sent.elapsed());
        if timeout_at(sent + PAUSE, copy(&mut client.stream, &mut nowhere)).await.is_ok() {
            return None;
        }
    }
    Some(longest)
}

impl std::fmt::Display for Harm {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Harm { longest_wait, mebibytes, dropped } = self;
        write!(f, "longest wait {longest_wait:.1?}, {mebibytes} MiB more, {dropped} readers dropped")
    }
}
