//! Seeded random play, with crashes. Whatever happens, what is on disk adds up.
//!
//! The totals would also add up if every command were refused, so each property names things that must have happened.

use std::cell::RefCell;
use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{RngSeed, TestCaseResult, TestRunner};

use crate::harness::{ANNEX, BONEYARD, Mud, PROVING_GROUND, appears, mud};
use crate::parties::loot_scarecrow;
use crate::sinkhole::SINKHOLE;

const PLAYERS: [&str; 4] = ["Alice", "Bob", "Cara", "Dan"];

/// Lines that are run together. ME stands for the player, WHO for any player, and WHAT for a thing.
type Template = &'static [&'static str];

#[derive(Debug, Clone)]
struct Step {
    player: &'static str,
    lines: Vec<String>,
}

struct Property {
    cases: u32,
    templates: &'static [Template],
    things: &'static [&'static str],
    /// Patterns as in a transcript. Each must be shown to the players, within one step, in some case.
    must_happen: &'static [&'static str],
}

/// Runs a step, and returns all that the players were shown.
type Perform<'a> = &'a dyn Fn(&mut Mud, &Step) -> String;

impl Property {
    fn check(&self, case: impl Fn(Vec<Step>, Perform) -> TestCaseResult) {
        let config = ProptestConfig {
            cases: self.cases,
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            max_shrink_iters: 100,
            ..Default::default()
        };
        let unseen = RefCell::new(BTreeSet::from_iter(self.must_happen));
        let perform_and_watch = |mud: &mut Mud, step: &Step| {
            let shown = perform(mud, step);
            unseen.borrow_mut().retain(|pattern| !appears(&shown, pattern));
            shown
        };
        if let Err(failure) = TestRunner::new(config).run(&self.steps(), |steps| case(steps, &perform_and_watch)) {
            panic!("{failure}");
        }
        let unseen = unseen.into_inner();
        assert!(unseen.is_empty(), "these never happened: {unseen:?}");
    }

    fn steps(&self) -> impl Strategy<Value = Vec<Step>> {
        let choices = (select(&PLAYERS[..]), select(self.templates), select(&PLAYERS[..]), select(self.things));
        let step = choices.prop_map(|(player, template, who, what)| {
            let fill = |line: &&str| line.replace("ME", player).replace("WHO", who).replace("WHAT", what);
            Step { player, lines: template.iter().map(fill).collect() }
        });
        prop::collection::vec(step, 100..250)
    }
}

fn perform(mud: &mut Mud, step: &Step) -> String {
    let player = step.player;
    if !mud.is_open(player) {
        mud.log_in(player);
    }
    let mut shown = String::new();
    for line in &step.lines {
        match line.split_once("> ") {
            Some((other, line)) => drop(mud.typed(other, line)),
            None if line == "CRASH" => drop(mud.crash(None)),
            None if line == "DROP LINK" => drop(mud.drop_link(player)),
            None if line == "LOG IN" => drop(mud.log_in(player)),
            None if line.starts_with("wait") => drop(mud.play(line)),
            None => drop(mud.typed(player, line)),
        }
        for reader in PLAYERS {
            shown += &mud.take_unread(reader);
        }
    }
    shown
}

/// The players are mortals. Olga is an admin, who deals out death and takes no other part.
fn game(settings: &[&str]) -> Mud {
    // A keeper's own auction would bring a new thing and new coins into the game.
    let settings = [&["auction.keeper_minutes=525600"], settings].concat();
    let mut mud = Mud::new(&[PROVING_GROUND, ANNEX, BONEYARD], &settings);
    for player in PLAYERS {
        mud.join(player, "warrior");
    }
    mud.join("Olga", "mage").grant("Olga", "admin");
    mud
}

const HANDLING: Property = Property {
    cases: 24,
    templates: &[
        &["get WHAT"],
        &["get all"],
        &["get all bag"],
        &["get all all.corpse"],
        &["drop WHAT"],
        &["drop 7 coins"],
        &["put WHAT bag"],
        &["put 3 coins bag"],
        &["give WHAT WHO"],
        &["give 9 coins WHO"],
        &["give WHAT porter"],
        &["wear WHAT"],
        &["remove all"],
        &["n"],
        &["s"],
        &["save"],
        &["quit"],
        &["CRASH"],
        &["DROP LINK"],
        &["LOG IN"],
        &["wait 1"],
        &["wait 5"],
        &["drop WHAT", "wait 60"],
        &["Olga> at ME slay ME"],
        &["Olga> at ME slay crow", "get all corpse"],
        &["give WHAT porter", "Olga> at ME slay porter"],
        &["give WHAT porter", "Olga> at ME slay porter", "wait 365"],
    ],
    things: &["all", "bag", "2.bag", "cap", "ring", "coins"],
    must_happen: &[
        "You put a leather cap in a bag.",
        "gives you a bag.",
        "A crow gets a bag.",
        "You get a bag from the corpse of a crow.",
        "You get a bag from the corpse of a porter.",
        "You give a bag to a porter. ... The corpse of a porter rots away.",
        "You give a bag to a porter. ... A jackal gulps down the corpse of a porter.",
        "Your things are safe on your corpse",
        "Your corpse has been carried to",
        "You get a bag from the corpse of Alice.",
    ],
};

#[test]
fn handling_scavenging_dying_and_rot_never_make_or_lose_a_thing() {
    HANDLING.check(|steps, perform| {
        let mut mud = game(&["start_room=400", "game.corpse_return_minutes=2"]);
        for player in PLAYERS {
            mud.set_scene(player, &["load obj 101", "load obj 9901", "load obj 104"]);
        }
        let before = mud.play("Olga> save").sandbox.census();
        prop_assert_eq!(before.items.len(), 12);
        for step in steps {
            perform(&mut mud, &step);
            prop_assert_eq!(&mud.sandbox.census(), &before, "after {:?}", step);
        }
        prop_assert_eq!(mud.play("Olga> save").sandbox.census(), before);
        Ok(())
    });
}

const DEALING: Property = Property {
    cases: 24,
    templates: &[
        &["party Rats"],
        &["party Cats"],
        &["solo"],
        &["invite WHO", "WHO> yes"],
        &["invite WHO"],
        &["yes"],
        &["yes"],
        &["no"],
        &["expel WHO"],
        &["/quit rats"],
        &["/quit cats"],
        &["share"],
        &["share", "Alice> yes", "Bob> yes", "Cara> yes"],
        &["equal"],
        &["proportional"],
        &["pick 1"],
        &["pick 2"],
        &["pick 5"],
        &["no more"],
        &["stash WHAT"],
        &["get WHAT"],
        &["get all bag"],
        &["get all all.corpse"],
        &["drop WHAT"],
        &["put WHAT bag"],
        &["give WHAT WHO"],
        &["wear WHAT"],
        &["remove all"],
        &["deposit 9"],
        &["withdraw 4"],
        &["trade WHO", "WHO> trade accept"],
        &["trade add WHAT"],
        &["trade add 9 gold"],
        &["trade remove WHAT"],
        &["trade offer"],
        &["trade deal"],
        &["trade cancel"],
        &[
            "trade WHO",
            "WHO> trade accept",
            "trade add WHAT",
            "trade offer",
            "WHO> trade add 3 gold",
            "WHO> trade offer",
            "trade offer",
            "wait 2",
            "trade deal",
            "WHO> trade deal",
        ],
        &["market sell WHAT for 8"],
        &["market sell WHAT for cap"],
        &["market buy 1"],
        &["market buy 2"],
        &["market withdraw 2"],
        &["collect"],
        &["auction WHAT"],
        &["bid 5"],
        &["bid 1 20"],
        &["bid 2 45"],
        &["auction cancel 1"],
        &["sell WHAT"],
        &["sell all"],
        &["buy staff"],
        &["w"],
        &["w"],
        &["e"],
        &["quit"],
        &["CRASH"],
        &["DROP LINK"],
        &["LOG IN"],
        &["wait 1"],
        &["wait 30"],
        &["wait 70"],
        // The save puts the loss of XP on disk at once, where the test expects it.
        &["Olga> at ME slay ME", "Olga> save", "get all corpse"],
        &["Olga> at ME load mob 400", "drop WHAT", "wait 60", "Olga> at ME slay crow", "get all corpse"],
        &["Olga> at ME load mob 401", "give WHAT porter", "Olga> at ME slay porter", "wait 365"],
    ],
    things: &["all", "bag", "2.bag", "cap", "ring", "sword", "tooth", "boat", "staff"],
    must_happen: &[
        "The trade is done.",
        "The share is done.",
        "Your part of the pool is",
        "Sold:",
        "You sell",
        "You collect",
        "What you were carrying for a party has gone to its store.",
        "You lose ... experience point",
        "A crow gets ... from the corpse of a crow.",
        "to a porter. ... The corpse of a porter rots away.",
    ],
};

#[test]
fn parties_and_exchange_never_make_or_lose_a_thing_a_coin_or_a_point_of_xp() {
    DEALING.check(|steps, perform| {
        let mut mud = game(&["start_room=120"]);
        loot_scarecrow(mud.form_party(&PLAYERS[..3]));
        for player in PLAYERS {
            let scene = ["goto 120", "load obj 101", "load obj 9901", "load obj 104", "load obj 103", "load obj 109"];
            mud.set_scene(player, &scene).kill_dummy(player);
        }
        // Death takes no XP from a beginner.
        mud.play("Olga> advance cara 5\nOlga> set cara xp 9000\nOlga> load mob 105\nAlice> list\nAlice> save");
        // The pedlar's till has been filled, and must never be topped up. He now comes back at each boot, and never shuts.
        let annex = ANNEX.replace("purse = 40", "purse = 0").replace("hours = [[6, 8]]", "");
        let annex = format!("{annex}\n[[spawn]]\nmobile = 105\nroom = 120\n");
        let mut expected = mud.crash(Some(&[PROVING_GROUND, &annex, BONEYARD])).sandbox.census();
        for step in steps {
            let shown = perform(&mut mud, &step);
            expected.xp -= xp_lost_by_death(&shown);
            prop_assert_eq!(&mud.sandbox.census(), &expected, "after {:?}", step);
            prop_assert_eq!(mud.sandbox.audit(), Ok(()));
        }
        Ok(())
    });
}

fn xp_lost_by_death(shown: &str) -> u64 {
    let Some((_, rest)) = shown.split_once("You are dead! You lose ") else { return 0 };
    rest.split(' ').next().unwrap().parse().unwrap()
}

const LITTERING: Property = Property {
    cases: 2,
    templates: &[
        &["get WHAT"],
        &["get all all.corpse"],
        &["drop WHAT"],
        &["drop WHAT"],
        &["give WHAT WHO"],
        &["wear WHAT"],
        &["quit"],
        &["CRASH"],
        &["wait 5"],
        &["Olga> slay ME"],
        &["Olga> load mob 401", "give WHAT porter", "Olga> slay porter"],
    ],
    things: &["cap", "tooth", "heirloom"],
    must_happen: &["Your things are safe on your corpse", "to a porter.", "rots away. ... crumbles with age."],
};

/// Old litter is the one thing that the game destroys unasked. So exactly what is seen to crumble may be missing.
#[test]
fn a_day_takes_only_what_lies_on_the_ground_and_says_so() {
    LITTERING.check(|steps, perform| {
        let mut mud = game(&["start_room=402", "game.litter_days=1"]);
        for player in PLAYERS {
            mud.set_scene(player, &["load obj 9901", "load obj 9902", "load obj 400"].repeat(3));
        }
        let before = mud.play("Olga> save").sandbox.census();
        for step in steps {
            perform(&mut mud, &step);
            prop_assert_eq!(&mud.sandbox.census(), &before, "after {:?}", step);
        }

        // The day is counted from when the last corpse rots and lets fall what it held.
        let wait = format!("wait {}", 24 * 3600 + 600);
        perform(&mut mud, &Step { player: "Alice", lines: vec![wait] });
        let witnessed = mud.take_unread("Olga").to_lowercase();
        let after = mud.play("Olga> get all\n! You get\nOlga> save").sandbox.census();
        prop_assert_eq!(after.gold, before.gold);
        for name in ["a leather cap", "a rat's tooth", "an heirloom"] {
            let crumbled = witnessed.matches(&format!("{name} crumbles with age.")).count();
            let left = after.items.iter().filter(|item| item.1 == name).count();
            prop_assert_eq!(left + crumbled, 12, "of {}, {} crumbled", name, crumbled);
        }
        Ok(())
    });
}

const DELVING: Property = Property {
    cases: 24,
    templates: &[
        &["descend"],
        &["descend", "WHO> yes"],
        &["follow WHO", "WHO> group ME", "WHO> descend", "yes"],
        &["run", "wait 8"],
        &["run", "wait 8"],
        &["yes"],
        &["no"],
        &["ascend"],
        &["deep leave"],
        &["drop WHAT"],
        &["get all"],
        &["give WHAT WHO"],
        &["wear WHAT"],
        &["collect"],
        &["save"],
        &["quit"],
        &["CRASH"],
        &["DROP LINK"],
        &["LOG IN"],
        &["wait 70"],
        &["Olga> at ME slay ME"],
    ],
    things: &["spade", "cockle", "ring"],
    must_happen: &[
        "Floor 5 is cleared!",
        "You have fallen!",
        "You drop a spade.",
        "A restart has brought you up",
        "You are back from",
    ],
};

/// A haul adds things, so this follows those that the players set out with.
#[test]
fn whatever_happens_below_nothing_that_a_player_owns_is_lost_or_doubled() {
    DELVING.check(|steps, perform| {
        let mut mud = Mud::new(&[&SINKHOLE.replace("start_room = 800", "start_room = 804")], &[]);
        for player in PLAYERS {
            mud.join(player, "warrior");
            mud.set_scene(player, &["advance self 10", "restore", "load obj 800", "load obj 802"]);
        }
        mud.join("Olga", "mage").grant("Olga", "admin");
        let owned = mud.play("Olga> save").sandbox.census().items;
        prop_assert_eq!(owned.len(), 8);
        for step in steps {
            perform(&mut mud, &step);
            prop_assert_eq!(mud.sandbox.audit(), Ok(()), "after {:?}", step);
            let items = mud.sandbox.census().items;
            prop_assert!(items.windows(2).all(|pair| pair[0].0 != pair[1].0), "after {:?}: {:?}", step, items);
            prop_assert!(owned.iter().all(|item| items.contains(item)), "after {:?}: {:?}", step, items);
        }
        Ok(())
    });
}

#[test]
fn one_seed_plays_one_game() {
    let transcript = || {
        let mut mud = mud(&["Alice"]);
        mud.play("Alice> n\nAlice# load mob 104\nAlice> kill rat\nwait 200").screen().clone()
    };
    let first = transcript();
    assert!(first.contains("A barn rat is dead!"), "{first}");
    assert_eq!(first, transcript());
}
