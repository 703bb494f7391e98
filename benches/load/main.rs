//! The real program under load, on loopback, beside a server that does nothing. Linux only, for `/proc`.
//!
//! `WORLD` names the areas, and `SCENES` picks among the scenes below. The soak runs only when it is named.
//! `CLIENTS` picks the crowds of `thousand` whose names hold that text, and `FLOODS` the floods.
//! `MUDLARK` names another build of the program to measure.

mod bot;
mod crowd;
mod empty;
mod flood;
mod gauge;
mod habit;
mod results;
#[path = "../../tests/program/running.rs"]
#[allow(dead_code, reason = "the tests use more of it")]
mod running;
mod stage;
mod transport;
mod upgrade;

use std::time::{Duration, Instant};

use bot::{Kind, Mix};
use crowd::Crowd;
use gauge::Gauge;
use habit::Habit;
use stage::Stage;

const SPELL: Duration = Duration::from_secs(20);
const CHEAP_HASH: &str = "passwords.memory_kib=8";
const FULL_HASH: &str = "passwords.memory_kib=19456";

fn main() {
    stage::raise_file_limit();
    if std::env::args().any(|argument| argument == empty::FLAG) {
        return empty::serve();
    }
    let chosen = std::env::var("SCENES").ok().filter(|list| !list.is_empty());
    let chosen = chosen.unwrap_or("boot thousand ten-thousand room deep logins stored upgrade flood".into());
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
    tokio::task::LocalSet::new().block_on(&runtime, async {
        for scene in chosen.split([' ', ',']) {
            match scene {
                "boot" => boot(),
                "thousand" => thousand().await,
                "ten-thousand" => ten_thousand().await,
                "room" => one_room().await,
                "deep" => deep().await,
                "logins" => logins().await,
                "stored" => stored().await,
                "upgrade" => upgrade::measure(),
                "flood" => flood::measure().await,
                "soak" => soak().await,
                other => panic!("there is no scene '{other}'"),
            }
        }
    });
}

/// Without the time that it takes to drop what the step returns.
fn median<T>(mut step: impl FnMut() -> T) -> Duration {
    let timed = |_| {
        let began = Instant::now();
        let _result = step();
        began.elapsed()
    };
    let mut times = [(); 11].map(timed);
    times.sort();
    times[5]
}

fn boot() {
    let stage = Stage::new();
    println!("boot: {:.0?}", median(|| stage.start(CHEAP_HASH)));
    let server = stage.start(CHEAP_HASH);
    let gauge = Gauge::of(server.process.id());
    let before = gauge.cpu();
    std::thread::sleep(SPELL);
    println!(
        "idle: {:.3} % of a core, {} MiB ({} private)",
        (gauge.cpu() - before).div_duration_f64(SPELL) * 100.0,
        gauge.mebibytes(),
        gauge.private_mebibytes()
    );
}

/// Each kind of client has a server to itself, since CPU and memory cannot be told apart in a mixed crowd.
async fn thousand() {
    const PLAYERS: usize = 1000;
    let wanted = std::env::var("CLIENTS").unwrap_or_default();
    with_empty_server(PLAYERS).await;
    let mixes = Kind::ALL.map(Mix::Only).into_iter().chain([Mix::Real]);
    for mix in mixes.filter(|mix| mix.name().contains(&wanted)) {
        spread(PLAYERS, mix, 50).await;
    }
}

async fn ten_thousand() {
    const PLAYERS: usize = 10_000;
    with_empty_server(PLAYERS).await;
    spread(PLAYERS, Mix::Real, usize::MAX).await;
}

async fn with_empty_server(players: usize) {
    let empty = empty::start();
    let mut crowd = Crowd::connected(empty.port, players).await;
    let result = crowd.play(&Gauge::of(empty.process.id()), SPELL, |_| Habit::Plain).await;
    println!("{players}, empty server: {result}");
}

async fn spread(players: usize, mix: Mix, rooms: usize) {
    let stage = Stage::new();
    let server = stage.start(CHEAP_HASH);
    let mut crowd = Crowd::created(&stage, &server, 0..players, mix, &stage.rooms(rooms)).await;
    let gauge = Gauge::of(server.process.id());

    for (name, habit) in [("plain", (|_| Habit::Plain) as fn(usize) -> Habit), ("a fifth active", Habit::mixed)] {
        let pulses = gauge::pulses(&server);
        let result = crowd.play(&gauge, SPELL, habit).await;
        println!("{players} {}, {name}: {result}; {}", mix.name(), gauge::longest_since(&pulses, &server));
        result.print_each_kind();
    }
}

async fn one_room() {
    let stage = Stage::new();
    let server = stage.start(CHEAP_HASH);
    let mut crowd = Crowd::created(&stage, &server, 0..1000, Mix::Real, &stage.rooms(1)).await;
    let result = crowd.play(&Gauge::of(server.process.id()), SPELL, |_| Habit::Talking { every: 30 }).await;
    println!("1000 in one room, each speaking every 30 s: {result}");
    result.print_each_kind();
}

/// It always runs on the built-in world, which has the dungeon.
async fn deep() {
    const PARTIES: usize = 500;
    let stage = Stage::of("areas");
    let server = stage.start(CHEAP_HASH);
    let mut crowd = Crowd::below(&stage, &server, PARTIES).await;
    let pulses = gauge::pulses(&server);
    let gauge = Gauge::of(server.process.id());
    let result = crowd.play(&gauge, 6 * SPELL, |_| Habit::Delving).await;
    println!("{PARTIES} parties of three in the Deep: {result}; {}", gauge::longest_since(&pulses, &server));
    println!("parties on each floor at the end: {:?}", crowd.floors().await);
}

async fn logins() {
    let stage = Stage::new();
    drop(Crowd::created(&stage, &stage.start(FULL_HASH), 0..1100, Mix::Real, &stage.rooms(50)).await);
    let server = stage.start(FULL_HASH);
    let ports = stage.ports(&server);
    let mut playing = Crowd::logged_in(&ports, 0..100).await;
    let gauge = Gauge::of(server.process.id());
    let rush = async {
        let began = Instant::now();
        (Crowd::logged_in(&ports, 100..1100).await, began.elapsed())
    };
    let (result, (_crowd, took)) = tokio::join!(playing.play(&gauge, SPELL, |_| Habit::Plain), rush);
    println!("100 playing while 1000 log in, which took {took:.0?}: {result}");
}

async fn stored() {
    let stage = Stage::new();
    for characters in [0..100, 100..100_000] {
        for first in characters.clone().step_by(10_000) {
            let server = stage.start(CHEAP_HASH);
            let batch = first..characters.end.min(first + 10_000);
            crowd::come_and_go(&stage.ports(&server), batch, Mix::Only(Kind::Bare), true).await;
        }
        let boot = median(|| stage.start(CHEAP_HASH));
        let server = stage.start(CHEAP_HASH);
        let mut names = (0..).map(|index| bot::name(index * (characters.end / 11)));
        let login = median(|| server.log_in(&names.next().unwrap()));
        println!("{} characters stored: boot {boot:.0?}, login {login:.1?}", characters.end);
    }
}

/// A thousand play, and each minute five hundred others log in and quit.
async fn soak() {
    let stage = Stage::new();
    let server = stage.start(CHEAP_HASH);
    let mut crowd = Crowd::created(&stage, &server, 0..1000, Mix::Real, &stage.rooms(usize::MAX)).await;
    let ports = stage.ports(&server);

    for minute in 1..=20 {
        let gauge = Gauge::of(server.process.id());
        let visitors = crowd::come_and_go(&ports, 1000..1500, Mix::Real, minute == 1);
        let (result, ()) = tokio::join!(crowd.play(&gauge, Duration::from_secs(60), Habit::mixed), visitors);
        println!("soak, minute {minute}: {result}");
    }
}
