//! Seeded random play, with crashes. Whatever happens, what is on disk adds up.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use crate::harness::{Mud, mud};

pub const PLAYERS: [&str; 4] = ["Alice", "Bob", "Cara", "Dan"];

pub fn config(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 300,
        ..Default::default()
    }
}

/// A player, and one of the `|`-parted templates with WHO and WHAT filled in.
pub fn steps(templates: &'static str, things: &'static str) -> impl Strategy<Value = Vec<(&'static str, String)>> {
    let parts = |list: &'static str| select(list.split('|').map(str::trim).collect::<Vec<_>>());
    let step = (select(&PLAYERS[..]), parts(templates), select(&PLAYERS[..]), parts(things));
    let filled =
        step.prop_map(|(player, template, who, what)| (player, template.replace("WHO", who).replace("WHAT", what)));
    prop::collection::vec(filled, 100..250)
}

pub fn perform(mud: &mut Mud, player: &str, step: &str) {
    if !mud.is_open(player) {
        mud.log_in(player);
    }
    for line in step.split(';') {
        match line.replace("ME", player).split_once("> ") {
            Some((other, line)) => drop(mud.typed(other, line)),
            None if line == "CRASH" => drop(mud.crash(None)),
            None if line == "DROP LINK" => drop(mud.drop_link(player)),
            None if line == "LOG IN" => drop(mud.log_in(player)),
            None if line.starts_with("wait") => drop(mud.play(line)),
            None => drop(mud.typed(player, line)),
        }
    }
}

proptest! {
    #![proptest_config(config(24))]

    #[test]
    fn handling_things_never_makes_or_loses_one(steps in steps(
        "get WHAT | get all bag | get all corpse | drop WHAT | drop 7 coins | put WHAT bag | put 3 coins bag | give WHAT WHO
        | give 9 coins WHO | wear WHAT | remove all | n | s | save | quit | CRASH | DROP LINK | LOG IN | wait 1 | wait 5",
        "all | bag | 2.bag | cap | ring | coins",
    )) {
        let mut mud = Mud::new(&[crate::harness::ANNEX, crate::harness::PROVING_GROUND], &["start_room=110"]);
        mud.join_as_staff(&PLAYERS);
        for player in PLAYERS {
            perform(&mut mud, player, "load obj 101;load obj 9901;load obj 104;save");
        }
        let before = mud.sandbox.census();
        for (player, step) in steps {
            perform(&mut mud, player, &step);
            prop_assert_eq!(&mud.sandbox.census(), &before, "after {} did {}", player, step);
        }
        prop_assert_eq!(mud.sandbox.audit(), Ok(()));
    }
}

proptest! {
    #![proptest_config(config(40))]

    #[test]
    fn parties_and_exchange_never_make_or_lose_a_thing_a_coin_or_a_point_of_xp(steps in steps(
        "party Rats | party Cats | solo | invite WHO;WHO> yes | invite WHO | yes | yes | no | expel WHO | /quit rats | /quit cats
        | share | share;Alice> yes;Bob> yes;Cara> yes | equal | proportional | pick 1 | pick 2 | pick 5 | no more | stash WHAT
        | get WHAT | get all bag | drop WHAT | put WHAT bag | give WHAT WHO | wear WHAT | remove all | deposit 9 | withdraw 4
        | trade WHO;WHO> trade accept | trade add WHAT | trade add 9 gold | trade remove WHAT | trade offer | trade deal | trade cancel
        | trade WHO;WHO> trade accept;trade add WHAT;trade offer;WHO> trade add 3 gold;WHO> trade offer;trade deal;WHO> trade deal
        | market sell WHAT for 8 | market sell WHAT for cap | market buy 1 | market buy 2 | market withdraw 2 | collect
        | auction WHAT | bid 5 | bid 1 20 | bid 2 45 | auction cancel 1 | sell WHAT | buy staff
        | goto 120 | goto 120 | e | quit | CRASH | DROP LINK | LOG IN | wait 1 | wait 30 | wait 70",
        "all | bag | 2.bag | cap | ring | sword | tooth | boat | staff",
    )) {
        let mut mud = mud(&PLAYERS);
        crate::parties::loot_scarecrow(mud.form_party(&PLAYERS[..3]));
        for player in PLAYERS {
            perform(&mut mud, player, "goto 120;load obj 101;load obj 9901;load obj 104;load obj 103;load obj 109");
            mud.kill_dummy(player);
        }
        perform(&mut mud, "Alice", "load mob 105;list;save");
        let before = mud.sandbox.census();
        for (player, step) in steps {
            perform(&mut mud, player, &step);
            prop_assert_eq!(&mud.sandbox.census(), &before, "after {} did {}", player, step);
            prop_assert_eq!(mud.sandbox.audit(), Ok(()));
        }
    }
}

#[test]
fn one_seed_plays_one_game() {
    let transcript = || {
        let mut mud = mud(&["Alice"]);
        mud.play("Alice> n\nAlice> load mob 104\nAlice> kill rat\nwait 200").screen().clone()
    };
    assert_eq!(transcript(), transcript());
}
