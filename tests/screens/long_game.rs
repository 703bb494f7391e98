//! A long game of four players who act at random, from a seed.

use std::fmt::Write;

use insta::assert_snapshot;
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg64;

use crate::recorder::{AREAS, Recorder};

const TURNS: usize = 4000;
/// The whole record is too long to keep, so the snapshot has a checksum for each stretch of so many turns.
const TURNS_A_CHECKSUM: usize = 100;

const PLAYERS: [&str; 4] = ["Ann", "Bob", "Cara", "Dan"];
const THINGS: &[&str] = &["all", "sword", "cap", "bag", "tooth", "mask", "bread", "wand", "ring"];
const CREATURES: &[&str] = &["rat", "dummy", "scarecrow", "fox", "actor", "cutpurse", "mule", "cat", "newt"];
const ROOMS: &[&str] = &["9900", "9901", "100", "120", "122", "220", "300", "301", "302"];
const OBJECTS: &[&str] = &["9900", "9901", "9902", "9903", "101", "104", "105", "300"];
const MOBILES: &[&str] = &["9900", "101", "103", "104", "105", "106", "201", "202", "300"];

/// What a turn can be. Steps are parted by `;`, and words in capitals are filled in. Ann is the owner.
const TURN_KINDS: &[&str] = &[
    "ME> look",
    "ME> north;ME> south",
    "ME> east",
    "ME> west",
    "ME> recall",
    "ME> follow WHO",
    "ME> follow self",
    "ME> get THING",
    "ME> get all corpse",
    "ME> drop THING",
    "ME> drop 3 coins",
    "ME> put THING bag",
    "ME> give THING WHO",
    "ME> give THING CREATURE",
    "ME> wear THING",
    "ME> remove all",
    "ME> eat bread",
    "ME> zap CREATURE",
    "ME> inventory;ME> score",
    "ME> kill CREATURE;wait 6",
    "ME> kill CREATURE;wait 20;ME> get all corpse",
    "ME> cast 'fire bolt' CREATURE;wait 4",
    "ME> cast cure WHO",
    "ME> cast charm CREATURE;ME> order followers say hello",
    "ME> steal coins CREATURE",
    "ME> flee",
    "ME> autoloot",
    "ME> wimpy 15",
    "ME> party Rats",
    "ME> party Rats;Ann> at ME load mob 9900;ME> kill rat;wait 20;ME> get all corpse",
    "ME> solo",
    "ME> invite WHO;Ann> yes;Bob> yes;Cara> yes;Dan> yes;WHO> yes",
    "ME> share;Ann> yes;Bob> yes;Cara> yes;Ann> equal;Bob> proportional;Cara> equal;Dan> equal;ME> pick 1",
    "ME> no more",
    "ME> party",
    "ME> /quit rats",
    "ME> stash THING",
    "ME> trade WHO;WHO> trade accept;ME> trade add THING;WHO> trade add 2 gold",
    "ME> trade WHO;WHO> trade accept;ME> trade add THING;ME> trade offer;WHO> trade offer;ME> trade deal;WHO> trade deal",
    "ME> trade offer;ME> trade deal",
    "ME> list;ME> buy 1",
    "ME> sell THING",
    "Ann> goto 120;Ann> transfer all;Ann> load obj 9901;Ann> give cap ME;ME> market sell cap for 4",
    "ME> market;ME> market buy 1;ME> market buy 2;ME> market buy 3",
    "Ann> load obj 9902;Ann> give tooth ME;ME> auction tooth;WHO> bid 9;wait 30",
    "ME> auction THING;WHO> auction",
    "ME> deposit 5",
    "ME> collect",
    "ME> quest accept;ME> quest",
    "ME> talk CREATURE",
    "ME> hint",
    "ME> bestiary;ME> learn",
    "ME> say vanish",
    "ME> tell WHO hello",
    "ME> mail WHO Hello;ME> A line.;ME> @",
    "ME> mail read",
    "ME> quit",
    "drop ME",
    "login ME",
    "crash",
    "wait 2",
    "wait 45",
    "Ann> goto ROOM;Ann> transfer all",
    "Ann> goto ROOM;Ann> transfer all;Ann> load mob MOBILE",
    "Ann> at WHO load mob MOBILE",
    "Ann> at WHO load obj OBJECT;Ann> give all WHO",
    "Ann> restore all",
    "Ann> slay WHO",
    "Ann> zreset",
];

fn fill_in(kind: &str, random: &mut Pcg64) -> String {
    let choices: [(&str, &[&str]); 7] = [
        ("ME", &PLAYERS),
        ("WHO", &PLAYERS),
        ("THING", THINGS),
        ("CREATURE", CREATURES),
        ("ROOM", ROOMS),
        ("OBJECT", OBJECTS),
        ("MOBILE", MOBILES),
    ];
    let mut turn = kind.to_owned();
    for (word, options) in choices {
        turn = turn.replace(word, options.choose(random).unwrap());
    }
    turn
}

fn take_turn(game: &mut Recorder, random: &mut Pcg64) {
    let kind = TURN_KINDS.choose(random).unwrap();
    for step in fill_in(kind, random).split(';') {
        if let Some((name, _)) = step.split_once('>')
            && !game.is_open(name)
        {
            game.step(&format!("login {name}"));
        }
        game.step(step);
    }
}

/// With `LONG_GAME` set to a file, the whole record is written there, so that two commits can be compared.
#[test]
fn a_long_game_plays_as_it_did() {
    let mut game = Recorder::new(&AREAS, &["start_room=9900", "auction.seconds=30"]);
    game.play(
        "gmcp Bob
        create Ann mage
        create Bob warrior
        create Cara cleric
        create Dan thief
        Ann> claim sandbox
        Ann> advance ann 20
        Ann> advance cara 8
        Ann> advance dan 8",
    );
    let mut random = Pcg64::seed_from_u64(1);
    let mut summary = String::new();
    for turn in 1..=TURNS {
        take_turn(&mut game, &mut random);
        if turn % TURNS_A_CHECKSUM == 0 {
            let checksum = crc32fast::hash(game.record.as_bytes());
            writeln!(summary, "turn {turn}: {} bytes, checksum {checksum:08x}", game.record.len()).unwrap();
        }
    }
    if let Ok(file) = std::env::var("LONG_GAME") {
        std::fs::write(file, &game.record).unwrap();
    }
    // These show that the game has not stuck, and that the checksums cover what they should.
    let events = [
        "The trade is done",
        "The trade is off",
        "The share is done",
        "You are dead",
        "(pooled)",
        "Sold:",
        "at the market",
        "You take on",
        "A letter has come",
        "I am slain",
    ];
    for event in events {
        let count = game.record.matches(event).count();
        assert!(count > 0, "the game never showed {event:?}");
        writeln!(summary, "{event}: {count}").unwrap();
    }
    writeln!(summary, "{:?}", game.sandbox.census()).unwrap();
    assert_snapshot!(summary);
}
