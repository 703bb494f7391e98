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
const DEEDS: &str = "give WHAT YOU | give 3 coins YOU | drop WHAT | drop 2 coins | get all | get all | get all corpse \
    | get all all.corpse | put WHAT bag | get all bag | wear cap | remove all | stash WHAT | sell WHAT | buy 1 | buy 1 \
    | deposit 5 | withdraw all | market sell WHAT for 3 | market buy LOT | market withdraw LOT | collect | collect \
    | auction WHAT for 1;YOU> bid 2 | bid 4 | Olga> slay ME;get all ME \
    | Olga> load mob 2;give WHAT dummy;Olga> slay dummy;YOU> get all corpse \
    | party Rats;invite YOU;Ann> yes;Bob> yes;Cara> yes;Dan> yes \
    | stash WHAT;share;Ann> yes;Bob> yes;Cara> yes;Dan> yes;Ann> equal;Bob> equal;Cara> equal;Dan> equal;pick 1;\
      Ann> no more;Bob> no more;Cara> no more;Dan> no more \
    | trade YOU;YOU> trade accept;trade add WHAT;YOU> trade add 1 gold;trade offer;YOU> trade offer;WAIT;\
      trade deal;YOU> trade deal";
const SIGNS: [&str; 8] =
    ["You give", "You drop", "from the corpse", "You are dead", "trade is done", "share is done", "You sell", "Sold:"];

fn arguments() -> Vec<&'static str> {
    let settings = ["pulse_ms=1", "limits.commands_per_second=0", "backup.minutes=0", "log=warn"];

    settings.into_iter().flat_map(|setting| ["--set", setting]).chain(["--areas", "yard.toml"]).collect()
}

/// The dealer's purse is filled once, and then never again.
fn set_up(folder: &Path) -> Census {
    const YARD: &str = include_str!("yard.toml");
    std::fs::write(folder.join("yard.toml"), YARD.replace("purse = 0", "purse = 500")).unwrap();
    let server = Server::start(folder, &arguments());
    let mut owner = server.owner("Olga");
    let _players: Vec<_> = ROWDY.iter().chain(&["Payer", "Payee"]).map(|name| server.create(name)).collect();
    for name in ROWDY {
        let gifts = format!("load obj 1\nload obj 2\nload obj 2\ngive all {name}\n").repeat(4);
        owner.ask(&format!("{gifts}set {name} gold 1000\nsave"), "Saved.");
    }
    owner.ask("set payer gold 1000000\nset payee gold 0\nlist\nsave", "Saved.");
    std::fs::write(folder.join("yard.toml"), YARD).unwrap();
    Census::of_folder(&folder.join("player_files"))
}

/// Until the server is gone. Returns all that they were shown.
fn brawl(mut players: BTreeMap<&str, Connection>, mut random: Pcg64) -> Vec<u8> {
    let deeds: Vec<&str> = DEEDS.split('|').collect();
    let mut seen = Vec::new();
    players.values().for_each(|player| player.socket.set_nonblocking(true).unwrap());
    loop {
        let [me, you] = ROWDY.choose_multiple_array(&mut random).unwrap();
        let deed = deeds.choose(&mut random).unwrap().replace("YOU", you).replace("ME", me);
        let deed = deed.replace("WHAT", ["cap", "bag", "2.cap"].choose(&mut random).unwrap());
        for line in deed.replace("LOT", &random.random_range(1..20).to_string()).split(';').map(str::trim) {
            let (who, line) = line.split_once("> ").unwrap_or((me, line));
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

/// One coin a trade, until the server is gone. Returns how many trades were said to be done.
fn pay(mut payer: Connection, mut payee: Connection) -> u64 {
    let say = |player: &mut Connection, line: &str| {
        player.socket.write_all(format!("{line}\ntime\n").as_bytes()).ok()?;
        player.read_to("It is ")
    };
    let mut trade = || {
        say(&mut payer, "trade payee")?;
        say(&mut payee, "trade accept")?;
        say(&mut payer, "trade add 1 gold\ntrade offer")?;
        say(&mut payee, "trade offer")?;
        sleep(Duration::from_millis(30));
        say(&mut payer, "trade deal")?;
        Some(u64::from(say(&mut payee, "trade deal\ntrade cancel")?.contains("The trade is done.")))
    };
    std::iter::from_fn(&mut trade).sum()
}

#[test]
fn after_each_kill_every_item_exists_once_gold_adds_up_and_what_was_confirmed_is_there() {
    let (folder, mut random) = (tempfile::tempdir().unwrap(), Pcg64::seed_from_u64(1));
    let before = set_up(folder.path());
    let (mut owed, mut tally) = (0, BTreeMap::new());
    for kill in 0..crate::amount("KILLS", 12) {
        if kill % 10 == 9 {
            let mut command = mudlark(folder.path(), &[&["serve", "--port", "0"], &arguments()[..]].concat());
            let mut booting = command.stdout(std::process::Stdio::null()).spawn().unwrap();
            sleep(Duration::from_micros(random.random_range(0..30_000)));
            booting.kill().and_then(|()| booting.wait()).unwrap();
        }
        let server = Server::start(folder.path(), &arguments());
        let now = Census::of_folder(&folder.path().join("player_files"));
        assert_eq!((&now.items, now.gold), (&before.items, before.gold), "after {kill} kills");

        let (payer, mut payee) = (server.log_in("Payer"), server.log_in("Payee"));
        payee.ask("score", "Gold: ");
        let paid: u64 = payee.expect("\r").trim().parse().unwrap();
        assert!(
            paid == owed || paid == owed + 1,
            "after {kill} kills, {owed} trades were confirmed and {paid} are there"
        );

        let players = ROWDY.into_iter().chain(["Olga"]).map(|name| (name, server.log_in(name))).collect();
        let dice = Pcg64::from_rng(&mut random);
        let (brawling, paying) =
            (thread::spawn(move || brawl(players, dice)), thread::spawn(move || pay(payer, payee)));
        sleep(Duration::from_micros(random.random_range(0..400_000)));
        drop(server);
        owed = paid + paying.join().unwrap();
        let seen = String::from_utf8_lossy(&brawling.join().unwrap()).into_owned();
        SIGNS.into_iter().for_each(|sign| *tally.entry(sign).or_insert(0) += seen.matches(sign).count());
        let log = std::fs::read_to_string(folder.path().join("log")).unwrap();
        assert!(!log.contains("ERROR"), "{log}");
    }
    println!("{owed} confirmed trades; also seen: {tally:?}");
    assert!(tally["You give"] > 0, "nothing changed hands");
}
