//! `kill -9` at random moments, while things change hands in every way that they can.

use std::collections::BTreeMap;
use std::io::{Read, Write};
use std::path::Path;
use std::thread::{self, sleep};
use std::time::Duration;

use mudlark::Census;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

use crate::running::{Connection, Server, mudlark};

const ROWDY: [&str; 4] = ["Ann", "Bob", "Cara", "Dan"];
/// ME stands for the player, YOU for another, WHAT for a thing, and LOT for a small number.
const DEEDS: &[&[&str]] = &[
    &["give WHAT YOU"],
    &["give 3 coins YOU"],
    &["drop WHAT"],
    &["drop 2 coins"],
    &["get all"],
    &["get all"],
    &["get all corpse"],
    &["get all all.corpse"],
    &["put WHAT bag"],
    &["get all bag"],
    &["wear cap"],
    &["remove all"],
    &["stash WHAT"],
    &["sell WHAT"],
    &["buy 1"],
    &["buy 1"],
    &["deposit 5"],
    &["withdraw all"],
    &["market sell WHAT for 3"],
    &["market buy LOT"],
    &["market withdraw LOT"],
    &["collect"],
    &["collect"],
    &["auction WHAT for 1", "YOU> bid 2"],
    &["bid 4"],
    &["Olga> slay ME", "get all ME"],
    &["Olga> load mob 2", "give WHAT dummy", "Olga> slay dummy", "YOU> get all corpse"],
    &["party Rats", "invite YOU", "Ann> yes", "Bob> yes", "Cara> yes", "Dan> yes"],
    &[
        "Olga> load mob 2",
        "kill dummy",
        "WAIT",
        "stash WHAT",
        "share",
        "Ann> yes",
        "Bob> yes",
        "Cara> yes",
        "Dan> yes",
        "Ann> equal",
        "Bob> equal",
        "Cara> equal",
        "Dan> equal",
        "pick 1",
        "Ann> no more",
        "Bob> no more",
        "Cara> no more",
        "Dan> no more",
    ],
    &[
        "trade YOU",
        "YOU> trade accept",
        "trade add WHAT",
        "YOU> trade add 1 gold",
        "trade offer",
        "YOU> trade offer",
        "WAIT",
        "trade deal",
        "YOU> trade deal",
    ],
    &["clan put WHAT", "clan deposit 4", "YOU> clan get WHAT", "YOU> clan withdraw 3"],
    &["clan get all", "clan withdraw all"],
    &["duel YOU 3", "YOU> duel accept", "WAIT", "WAIT", "WAIT", "YOU> duel yield"],
    &["duel YOU 2"],
    &["drop WHAT", "WAIT"],
    &["wear ring"],
    &["Olga> at 2 look"],
    &["give WHAT crow", "Olga> slay crow", "Olga> slay LOT.crow", "get all all.corpse", "Olga> zreset"],
];
/// The totals would add up if nothing happened, so the kills go on until each of these has been seen.
const SIGNS: [&str; 19] = [
    "You are back from floor",
    "A restart has brought you up",
    "on your right finger",
    "in the clan's store",
    "from the clan's store",
    "the duel, and the stakes",
    "cut your duel short",
    "You give",
    "You drop",
    "from the corpse of a dummy",
    "Your things are safe on your corpse",
    "trade is done",
    "share is done",
    "You sell",
    "Sold:",
    "A crow gets",
    "from the corpse of a crow",
    "rots away",
    "A relic lies here.",
];
/// As `yard.toml` has it.
const GOLD_A_HAUL: u64 = 100;
/// Far more than the signs need, even on a busy machine.
const MOST_EXTRA_KILLS: u64 = 300;

fn arguments() -> Vec<&'static str> {
    let settings = ["pulse_ms=1", "limits.commands_per_second=0", "backup.minutes=0", "auction.seconds=30", "log=warn"];

    settings.into_iter().flat_map(|setting| ["--set", setting]).chain(["--areas", "yard.toml"]).collect()
}

/// The dealer's purse is filled once, and then never again.
fn set_up(folder: &Path) -> Census {
    const YARD: &str = include_str!("yard.toml");
    std::fs::write(folder.join("yard.toml"), YARD.replace("purse = 0", "purse = 500")).unwrap();
    let server = Server::start(folder, &arguments());
    let mut owner = server.owner("Olga");
    let mut players: Vec<_> =
        ROWDY.iter().chain(&["Payer", "Payee", "Delver"]).map(|name| server.create(name)).collect();
    // A colour code or a line's end in the middle of a sign would hide it.
    for player in &mut players {
        player.ask("colour off\nwidth 200\nsave", "Saved.");
    }
    for name in ROWDY {
        let gifts = format!("load obj 1\nload obj 2\nload obj 2\ngive all {name}\n").repeat(4);
        owner.ask(&format!("{gifts}set {name} gold 1000\nsave"), "Saved.");
    }
    owner.ask("editclan Eels create\neditclan Eels leader Olga", "now leads");
    owner.ask("clan allow recruit get\nclan allow recruit withdraw", "may now withdraw");
    for (name, player) in ROWDY.iter().zip(&mut players) {
        owner.ask(&format!("clan invite {name}"), "You invite");
        player.ask("clan accept", "You join");
    }
    // The relic comes to light only when this corpse rots, some kills from now.
    owner.ask("load obj 3\nat 2 load mob 2\nat 2 give relic dummy\nat 2 slay dummy", "is dead!");
    owner.ask("advance delver 10\nsave", "Saved.");
    owner.ask("set payer gold 1000000\nset payee gold 0\nlist\nsave", "Saved.");
    std::fs::write(folder.join("yard.toml"), YARD).unwrap();
    Census::of_folder(&folder.join("player_files"))
}

/// Until the server is gone. Returns all that they were shown.
fn brawl(mut players: BTreeMap<&str, Connection>, mut random: Pcg64) -> Vec<u8> {
    let mut seen = Vec::new();
    players.values().for_each(|player| player.socket.set_nonblocking(true).unwrap());
    loop {
        let [me, you] = ROWDY.choose_multiple_array(&mut random).unwrap();
        let what = ["cap", "bag", "2.cap", "ring"].choose(&mut random).unwrap();
        let lot = random.random_range(1..20).to_string();
        for line in *DEEDS.choose(&mut random).unwrap() {
            let line = line.replace("YOU", you).replace("ME", me).replace("WHAT", what).replace("LOT", &lot);
            let (who, line) = line.split_once("> ").unwrap_or((me, &line));
            let socket = &mut players.get_mut(who).unwrap().socket;
            if line == "WAIT" {
                sleep(Duration::from_millis(30));
            } else if socket.write_all(format!("{line}\n").as_bytes()).is_err() {
                return seen;
            }
            sleep(Duration::from_micros(200));
            drop(socket.read_to_end(&mut seen));
        }
    }
}

/// Returns the answer, or `None` if the server is gone.
fn say(player: &mut Connection, line: &str) -> Option<String> {
    player.socket.write_all(format!("{line}\ntime\n").as_bytes()).ok()?;
    player.read_to("It is ")
}

/// Trades one coin, and returns when that is said to be done. `None` if the server is gone first.
fn pay(payer: &mut Connection, payee: &mut Connection) -> Option<()> {
    say(payer, "trade payee")?;
    say(payee, "trade accept")?;
    say(payer, "trade add 1 gold\ntrade offer")?;
    say(payee, "trade offer")?;
    // A deal is refused for some pulses after a change, and a busy machine may be slow to count them.
    for _ in 0..1000 {
        say(payer, "trade deal")?;
        if say(payee, "trade deal")?.contains("The trade is done.") {
            return Some(());
        }
        sleep(Duration::from_millis(10));
    }
    panic!("the trade was never done");
}

/// Clears one floor of the dungeon after a pause, and leaves the ring that it pays to the others.
///
/// It returns all that was shown. The kill may come at any step.
fn delve(mut delver: Connection, pause: Duration) -> String {
    const STEPS: [(&str, &str); 4] =
        [("descend", "(floor 1)"), ("run", "is cleared!"), ("save", "Saved."), ("ascend", "Your part of the haul")];
    sleep(pause);
    let mut seen = String::new();
    for (line, answer) in STEPS {
        let is_sent = delver.socket.write_all(format!("{line}\n").as_bytes()).is_ok();
        match delver.read_to(answer) {
            Some(shown) if is_sent => seen += &shown,
            _ => return seen,
        }
        sleep(Duration::from_millis(20));
    }
    seen + &say(&mut delver, "collect\ndrop all.ring").unwrap_or_default()
}

/// Checks the saves against those of the last start. All that can be new is a haul: a rolled ring, with its gold.
///
/// A ring's name has its roll in it. It returns how many hauls there have been since.
#[track_caller]
fn hauls_between(before: &Census, now: &Census, when: &str) -> usize {
    let (old, new) = now.items.split_at(before.items.len().min(now.items.len()));
    assert_eq!(old, before.items, "{when}");
    assert!(now.items.windows(2).all(|pair| pair[0].0 != pair[1].0), "{when}, an item is saved twice");
    assert!(new.iter().all(|(_, name)| name.contains("ring") && name != "a ring"), "{when}: {new:?}");
    assert_eq!(now.gold, before.gold + GOLD_A_HAUL * new.len() as u64, "{when}");
    new.len()
}

#[test]
fn after_each_kill_every_item_exists_once_gold_adds_up_and_what_was_confirmed_is_there() {
    let (folder, mut random) = (tempfile::tempdir().unwrap(), Pcg64::seed_from_u64(1));
    let mut before = set_up(folder.path());
    assert_eq!(before.items.len(), 49);
    let kills = crate::amount("KILLS", 12);
    let mut owed = 0;
    let mut is_haul_confirmed = false;
    let mut tally = BTreeMap::from(SIGNS.map(|sign| (sign, 0)));
    for kill in 0.. {
        if kill % 10 == 9 {
            let mut command = mudlark(folder.path(), &[&["serve", "--port", "0"], &arguments()[..]].concat());
            let mut booting = command.stdout(std::process::Stdio::null()).spawn().unwrap();
            sleep(Duration::from_micros(random.random_range(0..30_000)));
            booting.kill().and_then(|()| booting.wait()).unwrap();
        }
        let server = Server::start(folder.path(), &arguments());
        let now = Census::of_folder(&folder.path().join("player_files"));
        let hauls = hauls_between(&before, &now, &format!("after {kill} kills"));
        assert!(hauls == 1 || (hauls == 0 && !is_haul_confirmed), "after {kill} kills, {hauls} hauls are new");
        before = now;

        let mut payer = server.log_in("Payer");
        let mut payee = server.log_in("Payee");
        payee.ask("score", "Gold: ");
        let paid: u64 = payee.expect("\r").trim().parse().unwrap();
        assert!(
            paid == owed || paid == owed + 1,
            "after {kill} kills, {owed} trades were confirmed and {paid} are there"
        );

        // The end comes here, so that the last kill is checked like the others.
        if kill >= kills && tally.values().all(|&count| count > 0) {
            println!("{kill} kills and {owed} confirmed trades; also seen: {tally:?}");
            assert!(owed >= kill, "each kill should have had a confirmed trade to lose");
            return;
        }
        assert!(kill < kills + MOST_EXTRA_KILLS, "some things never happened: {tally:?}");

        // One sign is among the notices at login.
        let mut seen = String::new();
        let mut players = BTreeMap::new();
        for name in ROWDY.into_iter().chain(["Olga"]) {
            let mut player = server.connect();
            seen += &player.ask(&format!("{name}\nsecret-word"), "> ");
            players.insert(name, player);
        }
        let mut delver = server.connect();
        seen += &delver.ask("Delver\nsecret-word", "> ");
        let pause = Duration::from_micros(random.random_range(0..200_000));
        let delving = thread::spawn(move || delve(delver, pause));
        let dice = Pcg64::from_rng(&mut random);
        let brawling = thread::spawn(move || brawl(players, dice));
        pay(&mut payer, &mut payee).expect("the first trade is done before the kill");
        let paying = thread::spawn(move || std::iter::from_fn(|| pay(&mut payer, &mut payee)).count() as u64);
        sleep(Duration::from_micros(random.random_range(0..400_000)));
        drop(server);
        owed = paid + 1 + paying.join().unwrap();
        seen += &String::from_utf8_lossy(&brawling.join().unwrap());
        let below = delving.join().unwrap();
        is_haul_confirmed = below.contains("Saved.");
        seen += &below;
        for (sign, count) in &mut tally {
            *count += seen.matches(sign).count();
        }
        let log = std::fs::read_to_string(folder.path().join("log")).unwrap();
        assert!(!log.contains("ERROR"), "{log}");
    }
}
