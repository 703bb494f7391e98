//! Bots on real sockets. Each sends one command a second, and knows its answer by words that only that answer has.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::fmt;
use std::ops::Range;
use std::rc::Rc;
use std::time::Duration;

use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep_until, timeout, timeout_at};

use crate::gauge::Gauge;
use crate::running::Server;

const PATIENCE: Duration = Duration::from_secs(100);
/// For the last commands of a spell to be sent and answered.
const GRACE: Duration = Duration::from_millis(50);
const PROMPT: &str = "mv";
const PLAIN: [(&str, &[&str]); 3] = [
    ("look", &["[Exits:", "pitch black", "You are blind", "You are asleep"]),
    ("score", &["Hit points:"]),
    ("inventory", &["You are carrying"]),
];

#[derive(Clone, Copy, PartialEq)]
pub enum Habit {
    Plain,
    Fighting,
    Walking,
    /// And plain between whiles.
    Talking {
        every: usize,
    },
    Trading,
    /// In threes, of whom the first leads from fight to fight and from floor to floor.
    Delving,
}

impl Habit {
    /// A fifth are active, in pairs.
    pub fn mixed(index: usize) -> Habit {
        let active = [Habit::Fighting, Habit::Walking, Habit::Talking { every: 1 }, Habit::Trading];
        active.get(index / 2 % 20).copied().unwrap_or(Habit::Plain)
    }
}

pub fn name(index: usize) -> String {
    "Bot".chars().chain([17_576, 676, 26, 1].map(|place| char::from(b'a' + (index / place % 26) as u8))).collect()
}

struct Bot {
    index: usize,
    socket: TcpStream,
}

impl Bot {
    async fn connect(port: u16, index: usize) -> Bot {
        let socket = TcpStream::connect(("127.0.0.1", port)).await.unwrap();
        socket.set_nodelay(true).unwrap();
        Bot { index, socket }
    }

    async fn enter(port: u16, index: usize, is_new: bool) -> Bot {
        let (mut bot, rest) = (Bot::connect(port, index).await, "\ny\nsecret-word\nsecret-word\nwarrior");
        let line = name(index) + if is_new { rest } else { "\nsecret-word" };
        timeout(PATIENCE, bot.ask(&line, &[PROMPT])).await.unwrap().expect("a bot logs in");
        bot
    }

    /// `None` if the connection ends first.
    async fn ask(&mut self, line: &str, signs: &[&str]) -> Option<String> {
        self.socket.write_all(format!("{line}\n").as_bytes()).await.ok()?;
        let mut seen = Vec::with_capacity(4096);
        while !signs.is_empty() {
            self.socket.read_buf(&mut seen).await.ok().filter(|&count| count > 0)?;
            let text = String::from_utf8_lossy(&seen);
            if signs.iter().any(|sign| text.contains(sign)) {
                return Some(text.into());
            }
        }
        Some(String::new())
    }

    async fn read_until(&mut self, time: Instant) {
        drop(timeout_at(time, tokio::io::copy(&mut self.socket, &mut tokio::io::sink())).await);
    }

    /// A line that brings a wait state has no signs, and so is not timed.
    fn line(&self, habit: Habit, second: usize) -> (String, &'static [&'static str]) {
        let (turn, partner) = (self.index / 2 + second, name(self.index ^ 1));
        // Parties do not move in step with each other.
        let party_turn = self.index / 3 + second;
        match habit {
            Habit::Fighting => (["kill sparring", "kick", "look"][turn % 3].into(), &[]),
            Habit::Walking => (["n", "e", "s", "w", "e", "n", "w", "s"][turn % 8].into(), &[]),
            Habit::Talking { every } if (self.index + second).is_multiple_of(every) => {
                ("say The tide is on the turn.".into(), &["You say", "You are asleep"])
            }
            Habit::Delving if self.index.is_multiple_of(3) => (["run", "run", "descend"][party_turn % 3].into(), &[]),
            Habit::Delving if party_turn.is_multiple_of(2) => ("yes".into(), &[]),
            Habit::Trading => {
                let opening =
                    if self.index.is_multiple_of(2) { format!("trade {partner}") } else { "trade accept".into() };
                ([&opening, "trade add 1 gold", "trade offer", "trade deal"][turn % 4].into(), &[])
            }
            _ => (PLAIN[turn % 3].0.into(), PLAIN[turn % 3].1),
        }
    }
}

pub struct Crowd {
    bots: Vec<Bot>,
}

#[derive(Default)]
pub struct Results {
    commands: u32,
    waits: Vec<Duration>,
    /// For five seconds. A script that takes a command over, as a spider's web does, gives an answer that no bot knows.
    unanswered: u32,
    cpu: Duration,
    mebibytes: u64,
}

impl Crowd {
    pub async fn connected(port: u16, count: usize) -> Crowd {
        let mut bots = Vec::new();
        for index in 0..count {
            bots.push(Bot::connect(port, index).await);
        }
        Crowd { bots }
    }

    /// All at once.
    pub async fn logged_in(port: u16, indices: Range<usize>) -> Crowd {
        Crowd { bots: indices.map(|index| Bot::enter(port, index, false)).collect::<JoinSet<_>>().join_all().await }
    }

    /// An owner makes them level 30, so that they survive there, and puts them in those rooms, two by two.
    pub async fn created(server: &Server, indices: Range<usize>, rooms: Vec<u32>) -> Crowd {
        let (mut owner, mut bots) = (Bot::enter(server.port, 400_000, true).await, Vec::new());
        owner.ask(&format!("claim {}\nnohassle", server.claim_code.as_ref().unwrap()), &["owner"]).await;
        let stride = (rooms.len() * 2 / indices.len()).max(1);
        for batch in indices.collect::<Vec<_>>().chunks(20) {
            let entering: JoinSet<_> = batch.iter().map(|&index| Bot::enter(server.port, index, true)).collect();
            let mut orders = String::new();
            for bot in entering.join_all().await {
                let (name, room) = (name(bot.index), rooms[bot.index / 2 * stride % rooms.len()]);
                orders += &format!("advance {name} 30\nteleport {name} {room}\nrestore {name}\n");
                if Habit::mixed(bot.index) == Habit::Fighting && bot.index % 2 == 0 {
                    orders += &format!("at {room} load mob 990000\n");
                }
                bots.push(bot);
            }
            owner.ask(&(orders + "score"), PLAIN[1].1).await;
        }
        Crowd { bots }
    }

    /// Groups of three on the first floor of the Deep. Their gear makes short work of a floor, so that floors are made
    /// and freed far more often than in real play.
    pub async fn below(server: &Server, parties: usize) -> Crowd {
        let mut owner = Bot::enter(server.port, 400_000, true).await;
        owner.ask(&format!("claim {}\nnohassle\ngoto 71101", server.claim_code.as_ref().unwrap()), &["owner"]).await;
        let mut bots = Vec::new();
        for first in (0..3 * parties).step_by(3) {
            let mut party = Vec::new();
            for index in first..first + 3 {
                let mut bot = Bot::enter(server.port, index, true).await;
                let name = name(index);
                let orders = format!("advance {name} 30\ntransfer {name}\nload obj 990000\ngive pike {name}");
                owner.ask(&orders, &["You give"]).await;
                bot.ask(&format!("wield pike\nfollow {}\nscore", self::name(first)), PLAIN[1].1).await;
                owner.ask(&format!("restore {name}\nscore"), PLAIN[1].1).await;
                party.push(bot);
            }
            party[0].ask("group all\ndescend", &["Waiting for"]).await;
            party[1].ask("yes", &["You vote"]).await;
            party[2].ask("yes", &["Floor 11"]).await;
            bots.extend(party);
        }
        Crowd { bots }
    }

    /// How many parties are on each floor. Those that have come up are on floor 0.
    pub async fn floors(&mut self) -> BTreeMap<u32, usize> {
        let mut floors = BTreeMap::new();
        for bot in self.bots.iter_mut().skip(1).step_by(3) {
            let answer = bot.ask("deep", &["Below:", "Way down"]).await.unwrap();
            let floor = if answer.contains("Below:") { answer.rsplit_once("Floor ") } else { None };
            let floor = floor.and_then(|(_, rest)| rest.split(' ').next()?.parse().ok());
            *floors.entry(floor.unwrap_or(0)).or_default() += 1;
        }
        floors
    }

    /// The bots' seconds begin at even intervals, as those of strangers would on average.
    pub async fn play(&mut self, gauge: &Gauge, length: Duration, habit: fn(usize) -> Habit) -> Results {
        let (results, began, count) = (Rc::new(RefCell::new(Results::default())), Instant::now(), self.bots.len());
        let (mut playing, start) = (JoinSet::new(), began + Duration::from_secs(1));
        for mut bot in self.bots.drain(..) {
            let results = results.clone();
            playing.spawn_local(async move {
                let first = start + Duration::from_secs(1).mul_f64((bot.index % count) as f64 / count as f64);
                for second in (0..length.as_secs() as usize).take_while(|_| Instant::now() < start + length + GRACE) {
                    bot.read_until(first + Duration::from_secs(second as u64)).await;
                    let ((line, signs), sent) = (bot.line(habit(bot.index), second), Instant::now());
                    let answer = timeout(Duration::from_secs(5), bot.ask(&line, signs)).await;
                    let mut results = results.borrow_mut();
                    results.commands += 1;
                    match answer {
                        Ok(Some(_)) => results.waits.extend((!signs.is_empty()).then(|| sent.elapsed())),
                        _ => results.unanswered += 1,
                    }
                }
                bot
            });
        }
        // The world costs something by the second, so the wait for the last bot must not be counted.
        sleep_until(start).await;
        let before = gauge.cpu();
        sleep_until(start + length + GRACE).await;
        let (cpu, mebibytes) = (gauge.cpu().saturating_sub(before), gauge.mebibytes());
        self.bots = playing.join_all().await;
        let mut results = Results { cpu, mebibytes, ..results.take() };
        results.waits.sort();
        results
    }
}

/// Each logs in and quits, twenty at a time.
pub async fn come_and_go(port: u16, indices: Range<usize>, are_new: bool) {
    let visit = |index| async move { Bot::enter(port, index, are_new).await.ask("quit", &["Goodbye"]).await };
    for batch in indices.collect::<Vec<_>>().chunks(20) {
        batch.iter().copied().map(visit).collect::<JoinSet<_>>().join_all().await;
    }
}

impl fmt::Display for Results {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [p50, p99] = [50, 99].map(|rank| self.waits[self.waits.len() * rank / 100].as_secs_f64() * 1000.0);
        let (cpu, Results { mebibytes, unanswered, .. }) = (self.cpu / self.commands, self);
        write!(f, "p50 {p50:.2} ms, p99 {p99:.2} ms, CPU {cpu:.1?} a command, {mebibytes} MiB, {unanswered} unanswered")
    }
}
