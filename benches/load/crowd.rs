//! Many bots at once, each of which sends one command a second.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::ops::Range;
use std::rc::Rc;
use std::time::Duration;

use tokio::task::JoinSet;
use tokio::time::{Instant, sleep_until, timeout};

use crate::bot::{Bot, Kind, Mix, name};
use crate::gauge::Gauge;
use crate::habit::{Habit, SCORE_SIGNS};
use crate::results::Results;
use crate::running::Server;
use crate::stage::Stage;
use crate::transport::Ports;

/// For the bots to read what they were sent while the others came in.
const WARMING_UP: Duration = Duration::from_secs(2);
/// For the last commands of a spell to be sent and answered.
const GRACE: Duration = Duration::from_millis(50);

pub struct Crowd {
    bots: Vec<Bot>,
}

impl Crowd {
    pub async fn connected(port: u16, count: usize) -> Crowd {
        let mut bots = Vec::new();
        for index in 0..count {
            bots.push(Bot::of_empty_server(port, index).await);
        }
        Crowd { bots }
    }

    /// All at once.
    pub async fn logged_in(ports: &Ports, indices: Range<usize>) -> Crowd {
        let entering: JoinSet<_> = indices.map(|index| Bot::enter(ports.clone(), index, Mix::Real, false)).collect();
        Crowd { bots: entering.join_all().await }
    }

    /// An owner makes them level 30, so that they survive there, and puts them in those rooms, two by two.
    pub async fn created(stage: &Stage, server: &Server, indices: Range<usize>, mix: Mix, rooms: &[u32]) -> Crowd {
        let ports = stage.ports(server);
        let mut owner = owner(&ports, server).await;
        let mut bots = Vec::new();
        let stride = (rooms.len() * 2 / indices.len()).max(1);
        for batch in indices.collect::<Vec<_>>().chunks(20) {
            let entering: JoinSet<_> = batch.iter().map(|&index| Bot::enter(ports.clone(), index, mix, true)).collect();
            let mut orders = String::new();
            for bot in entering.join_all().await {
                let name = name(bot.index);
                let room = rooms[bot.index / 2 * stride % rooms.len()];
                orders += &format!("advance {name} 30\nteleport {name} {room}\nrestore {name}\n");
                if Habit::mixed(bot.index) == Habit::Fighting && bot.index % 2 == 0 {
                    orders += &format!("at {room} load mob 990000\n");
                }
                bots.push(bot);
            }
            owner.ask(&(orders + "score"), SCORE_SIGNS).await;
            // A page that reads nothing while a thousand others arrive is taken for a dead link.
            if rooms.len() == 1 {
                let reading = bots.drain(..).map(|mut bot: Bot| async move {
                    bot.read_until(Instant::now()).await;
                    bot
                });
                bots = reading.collect::<JoinSet<_>>().join_all().await;
            }
        }
        Crowd { bots }
    }

    /// Groups of three on the first floor of the Deep. Their gear makes short work of a floor, so that floors are made
    /// and freed far more often than in real play.
    pub async fn below(stage: &Stage, server: &Server, parties: usize) -> Crowd {
        let ports = stage.ports(server);
        let mut owner = owner(&ports, server).await;
        owner.ask("goto 71101\nscore", SCORE_SIGNS).await;
        let mut bots = Vec::new();
        for first in (0..3 * parties).step_by(3) {
            let mut party = Vec::new();
            for index in first..first + 3 {
                let mut bot = Bot::enter(ports.clone(), index, Mix::Real, true).await;
                let name = name(index);
                let orders = format!("advance {name} 30\ntransfer {name}\nload obj 990000\ngive pike {name}");
                owner.ask(&orders, &["You give"]).await;
                bot.ask(&format!("wield pike\nfollow {}\nscore", self::name(first)), SCORE_SIGNS).await;
                owner.ask(&format!("restore {name}\nscore"), SCORE_SIGNS).await;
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
        let results = Rc::new(RefCell::new(Results::default()));
        let count = self.bots.len();
        let start = Instant::now() + WARMING_UP;
        let mut playing = JoinSet::new();
        for mut bot in self.bots.drain(..) {
            let results = results.clone();
            playing.spawn_local(async move {
                let first = start + Duration::from_secs(1).mul_f64((bot.index % count) as f64 / count as f64);
                bot.read_until(first).await;
                let received_before = bot.received;
                for second in (0..length.as_secs() as usize).take_while(|_| Instant::now() < start + length + GRACE) {
                    bot.read_until(first + Duration::from_secs(second as u64)).await;
                    let (line, signs) = habit(bot.index).line(bot.index, second);
                    let sent = Instant::now();
                    let answer = timeout(Duration::from_secs(5), bot.ask(&line, signs)).await;
                    let mut results = results.borrow_mut();
                    let tally = results.of(bot.kind);
                    tally.commands += 1;
                    match answer {
                        Ok(Some(_)) if signs.is_empty() => {}
                        Ok(Some(_)) => tally.waits.push(sent.elapsed()),
                        _ => tally.unanswered += 1,
                    }
                }
                results.borrow_mut().of(bot.kind).bytes += bot.received - received_before;
                bot
            });
        }
        // The world costs something by the second, so the wait for the last bot must not be counted.
        sleep_until(start).await;
        let before = gauge.cpu();
        sleep_until(start + length + GRACE).await;
        let cpu = gauge.cpu().saturating_sub(before);
        let mebibytes = gauge.mebibytes();
        let private_mebibytes = gauge.private_mebibytes();
        self.bots = playing.join_all().await;
        Results { cpu, mebibytes, private_mebibytes, ..results.take() }
    }
}

async fn owner(ports: &Ports, server: &Server) -> Bot {
    let mut owner = Bot::enter(ports.clone(), 400_000, Mix::Only(Kind::Bare), true).await;
    owner.ask(&format!("claim {}\nnohassle", server.claim_code.as_ref().unwrap()), &["owner"]).await;
    owner
}

/// Each logs in and quits, twenty at a time.
pub async fn come_and_go(ports: &Ports, indices: Range<usize>, mix: Mix, are_new: bool) {
    let visit = |index| {
        let entering = Bot::enter(ports.clone(), index, mix, are_new);
        async move { entering.await.ask("quit", &["Goodbye"]).await }
    };
    for batch in indices.collect::<Vec<_>>().chunks(20) {
        batch.iter().copied().map(visit).collect::<JoinSet<_>>().join_all().await;
    }
}
