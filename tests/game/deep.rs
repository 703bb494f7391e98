//! Endless dungeons. The fixture's floors are a stair, one cave with a creature that dies at a touch, and a landing.

use crate::harness::Mud;
use crate::sinkhole::{SINKHOLE, on_the_quay_of};

/// Warriors of level 10 at the way down, in a group that the first leads.
fn at_the_brink_of(area: &str, names: &[&str]) -> Mud {
    let mut mud = on_the_quay_of(area, names);
    for name in names {
        mud.set_scene(name, &["advance self 10", "goto 804", "restore"]).send(name, &[255, 253, 201]);
    }
    for name in &names[1..] {
        mud.play(&format!("{name}> follow {0}\n{0}> group {name}", names[0]));
    }
    mud
}

fn below_in(area: &str, names: &[&str]) -> Mud {
    let mut mud = at_the_brink_of(area, names);
    mud.typed(names[0], "descend");
    for name in &names[1..] {
        mud.typed(name, "yes");
    }
    mud.play("A Stair Foot (floor 4)");
    mud
}

fn below(names: &[&str]) -> Mud {
    below_in(SINKHOLE, names)
}

/// Creatures that last, and the twist with those keys.
fn twisted(keys: &str) -> String {
    let area = SINKHOLE.replacen("hp = \"1\"", "hp = \"5000\"", 1);
    area.replace("about = \"Nothing stirs.\"", &format!("about = \"Something stirs.\"\n{keys}"))
}

impl Mud {
    fn clear_floor(&mut self, name: &str) -> &mut Mud {
        self.play(&format!("{name}> run\nuntil is cleared!"))
    }

    fn hit_points(&self, name: &str) -> i64 {
        self.update(name, "vitals")["hp"].as_i64().unwrap()
    }
}

#[test]
fn a_player_clears_floors_meets_a_guardian_on_the_fifth_and_brings_the_haul_up() {
    let mut mud = at_the_brink_of(SINKHOLE, &["Alice"]);
    mud.play(
        "Alice> deep
        The Sink It has no bottom. Way down 'descend', at The Brink From level 5 Your deepest no floor yet
        Alice> down
        Type 'descend'
        Alice> descend
        A Stair Foot (floor 4) ... Floor 4 of the Sink It is held by grubs, of about level 5: 1 creature left.
        Calm: Nothing stirs.
        Alice> ascend
        The way is shut until this floor is cleared: 1 creature left.
        Alice> recall
        Something holds you here.
        Alice> run
        A Cave (floor 4) ... A grub sets upon you!
        until Floor 4 is cleared! The haul grows by a ... ring ( ... ) and 100 coins.
        Alice> run
        A Landing (floor 4) ... u d]
        Alice> down
        A Stair Foot (floor 5) ... Its guardian is the warden.
        Alice> run
        until Floor 5 is cleared! ... and 127 coins.
        Alice> deep
        It is cleared. ... The haul is 227 coins, and:
        Alice> ascend
        The Brink ... You are back from floor 5, having cleared 2 floors ... Your part of the haul: ... 227 coins.
        wait 1
        Alice> rankings
        The Sink, January to March 1970 ... 1 Alice 5 ... Bestiaries ... 1 Alice 2",
    );
    assert_eq!(mud.saved_gold(), 327);
}

#[test]
fn two_parties_have_floors_of_their_own() {
    let mut mud = at_the_brink_of(SINKHOLE, &["Alice", "Bob"]);
    mud.play("Bob> unfollow\nAlice> descend\nBob> descend\n! Alice\nBob> where\n! Alice");
    mud.clear_floor("Alice").play("Bob> deep\n1 creature left");
    let [one, other] = ["Alice", "Bob"].map(|name| mud.update(name, "room")["coords"].to_string());
    assert_ne!(one.split(',').next(), other.split(',').next());
}

#[test]
fn only_those_who_say_yes_set_out_and_nobody_goes_if_one_of_them_cannot() {
    let mut mud = at_the_brink_of(SINKHOLE, &["Alice", "Bob", "Cara"]);
    mud.play(
        "Cara# advance self 4
        Alice> descend
        Waiting for Bob and Cara to answer.
        Bob> descend
        That is being voted on already.
        Bob> yes
        Cara> yes
        You must be level 5 to go down into the Sink.
        Alice: Cara cannot come, so nobody goes down.
        Alice> descend
        Bob: [The Sink] Vote 2: Alice is going down to floor 4. Will you come?
        Bob> yes
        Cara> no
        Alice goes down. ... Bob goes down.
        Bob> deep
        Below: Alice and Bob.",
    );
}

#[test]
fn a_landing_has_a_vote_and_the_outvoted_may_leave_with_their_part() {
    let mut mud = below(&["Alice", "Bob", "Cara"]);
    mud.clear_floor("Alice").play(
        "Alice> ascend
        Bob> no
        Cara> no
        The vote to go up fails, 1 to 2.
        Alice> ascend
        That has just been turned down.
        Bob> descend
        Alice> deep leave
        The Brink ... Your part of the haul: ... 100 coins.
        Cara: lapses ... You go on without Alice.
        Bob> descend
        Cara> votes
        Bob proposes to go on to floor 5.
        Cara> yes
        The vote to go on passes, 2 to 0. ... A Stair Foot (floor 5)",
    );
}

#[test]
fn the_fallen_keep_everything_and_wait_at_the_stair_until_the_floor_is_cleared() {
    let mut mud = below(&["Alice", "Bob"]);
    mud.play("Bob# load obj 802");
    let status = mud.update("Bob", "status");
    mud.play(
        "Alice# slay bob
        Bob: You have fallen! You wake, aching, with all that you had.
        Bob> run
        'rest' here until the others have cleared the floor.
        Alice> run
        Bob: You have fallen, and must wait here
        until You are free to go on.
        Bob> inventory
        a spade",
    );
    let after = mud.update("Bob", "status");
    assert_eq!((&after["gold"], &after["xp"]), (&status["gold"], &status["xp"]));
}

#[test]
fn when_all_have_fallen_half_of_the_haul_is_lost_and_nothing_else() {
    let deadly =
        SINKHOLE.replace("level = 10\nhp = \"1\"\ndamage = \"0\"", "level = 10\nhp = \"9000\"\ndamage = \"500\"");
    let mut mud = below_in(&deadly, &["Alice", "Bob"]);
    mud.clear_floor("Alice").play(
        "Alice> descend
        Bob> yes
        Alice> run
        until All of you have fallen, on floor 5.
        Half of the haul is lost: 100 coins. Your part of the haul: ... 50 coins.
        Bob> look
        The Brink ... Alice is here.
        ! corpse",
    );
    assert_eq!(mud.saved_gold(), 300);
}

#[test]
fn giving_up_or_quitting_in_the_middle_of_a_floor_costs_half_and_a_lost_link_nothing() {
    let mut mud = below(&["Alice", "Bob", "Cara"]);
    mud.clear_floor("Alice").play("Alice> descend\nBob> yes\nAlice> deep leave\nHalf of the haul is lost: 50 coins.");
    mud.play("Bob> quit\nHalf of the haul is lost: 50 coins.").drop_link("Cara").play("wait 1200");
    mud.log_in("Cara").play("The Brink ... Your part of the haul: ... 100 coins.\nCara> gold\n200");
}

#[test]
fn one_who_comes_back_in_time_is_still_with_the_party() {
    let mut mud = below(&["Alice", "Bob"]);
    mud.drop_link("Bob").clear_floor("Alice").play("Alice> descend\n(floor 5)");
    mud.log_in("Bob").play("A Stair Foot (floor 5)");
}

#[test]
fn a_crash_brings_up_everyone_their_haul_and_what_they_put_down() {
    let mut mud = below(&["Alice", "Bob"]);
    mud.play("Alice# load obj 802").clear_floor("Alice").play("Alice> drop spade\nAlice> save");
    let before = mud.sandbox.census();
    mud.play("crash\nAlice: The Brink ... [Exits: s] A spade lies here. The netmaker ... A restart has brought you up");
    mud.play("Alice> collect\n100 coins\nBob> collect\n100 coins\nBob> save");
    assert_eq!(mud.sandbox.census(), before);
}

#[test]
fn a_shutdown_brings_everyone_up_with_all_of_the_haul() {
    let mut mud = below(&["Alice"]);
    mud.clear_floor("Alice").play("Alice> descend").grant("Alice", "admin");
    mud.play(
        "Alice> shutdown now\nbrought up with all of your haul ... 100 coins.\ncrash\nThe Brink\nAlice> gold\n200",
    );
}

#[test]
fn what_is_left_on_a_floor_comes_up_if_it_is_a_players_and_otherwise_goes_with_it() {
    let mut mud = below(&["Alice"]);
    mud.play("Alice# load obj 802\nAlice> drop spade\nAlice> drop 5 coins").clear_floor("Alice");
    mud.play("Alice> descend\nwait 1\nAlice> deep leave\nThe Brink ... 5 coins ... A spade lies here.\n! corpse");
}

#[test]
fn a_partys_haul_goes_to_its_pool_even_after_a_crash() {
    for ending in ["Alice> ascend\nBob> yes", "Alice> save\ncrash"] {
        let mut mud = at_the_brink_of(SINKHOLE, &["Alice", "Bob"]);
        mud.form_party(&["Alice", "Bob"]).play("Alice> descend\nBob> yes").clear_floor("Alice").play(ending);
        mud.play("Bob: The haul goes to the pool of Rats: a ... ring ... and 200 coins.");
        mud.play("Alice> share\nBob> yes\nAlice> equal\nThe loot to share: ... ring ... coins 200");
    }
}

#[test]
fn one_who_has_beaten_a_guardian_can_pay_to_start_below_it_and_a_crash_gives_the_fare_back() {
    let mut mud = below(&["Alice"]);
    mud.clear_floor("Alice").play("Alice> ascend\nAlice> descend 6\nOnce you have cleared floor 5\nAlice> descend");
    mud.clear_floor("Alice").play("Alice> descend").clear_floor("Alice").play(
        "Alice> ascend
        Alice# set self gold 100
        Alice> descend 5
        'descend 6' costs 20 coins.
        Alice> descend 99999999999
        'descend 6' costs
        Alice> descend 6
        You pay a fare of 20 coins. ... (floor 6)
        Alice> deep
        The fares, 20 coins, count as the haul
        Alice> save
        crash
        Alice> collect
        You collect 20 coins.
        Alice> descend 6",
    );
    mud.clear_floor("Alice").play("Alice> ascend\nAlice> gold\n230");
}

#[test]
fn a_reload_leaves_a_floor_as_it_is_and_a_member_taken_out_by_the_staff_is_paid_off() {
    let mut mud = below(&["Alice", "Bob"]);
    mud.play("Alice# reload").clear_floor("Alice").play("Bob# goto 800\nwait 1\nYour part of the haul");
    mud.play("Alice> descend\n(floor 5)");
}

#[test]
fn rankings_keep_each_season_apart_and_follow_a_renaming() {
    let mut mud = below(&["Alice"]);
    mud.clear_floor("Alice").play("Alice> ascend").join("Bob", "mage").play("Bob# rename alice Alys");
    mud.sandbox.skip_days(100);
    mud.play(
        "Bob> rankings deep
        The Sink, April to June 1970 Nobody yet.
        Bob> rankings deep last
        January to March 1970 ... 1 Alys 4
        Bob> rankings deep all
        all time ... 1 Alys 4",
    );
}

#[test]
fn hint_leads_down_from_the_dungeons_level_on() {
    let mut mud = on_the_quay_of(&SINKHOLE.replace("by = \"search\"", "by = \"search\"\ntool = 802"), &["Alice"]);
    mud.play("Alice# advance self 4\nAlice> hint\n! The Sink");
    mud.play("Alice# advance self 5\nAlice> hint\nThe Sink goes down without end ... The way to The Brink: 2 north.");
}

#[test]
fn a_twist_is_told_in_numbers_and_holds_only_outside_the_safe_rooms() {
    let area = twisted(
        "players = { affects = [\"blind\"], perks = { healing = -50 } }\ncreatures = { affects = [\"sanctuary\"] }",
    );
    let mut mud = below_in(&area, &["Alice"]);
    mud.play("You -50% healing; blind They sanctuary\nAlice> run\nYou are blind");
    mud.retry("Alice", "flee", "You flee").play("Alice> deep leave\nThe Brink");
    below_in(&twisted("creatures = { affects = [\"sanctuary\"] }\npacks = 300"), &["Alice"])
        .play("3 creatures left\nAlice> run\n(3) A grub is here. (white aura)");
}

#[test]
fn a_hazard_wears_players_down_and_never_kills_them() {
    let area = twisted(
        "hazard = { seconds = 2, percent = 40, line = \"The cold bites.\" }\ncreatures = { affects = [\"blind\"] }",
    );
    let mut mud = below_in(&area, &["Alice"]);
    mud.play("wait 10\n! The cold bites.\nAlice> run\nuntil The cold bites. [48]\nwait 60\n! fallen");
    assert!(mud.hit_points("Alice") < 10);
}

#[test]
fn a_burst_hurts_at_each_kill_and_a_rally_mends_the_rest() {
    let keys = "packs = 200\nburst = { percent = 10, line = \"It bursts.\" }\nrally = { percent = 100, line = \"They mend.\" }";
    let mut mud = below_in(&twisted(keys), &["Alice", "Bob"]);
    mud.play("Alice> run\nAlice# set 2.grub hp 2500\nAlice> diagnose 2.grub\nis ... wounded");
    mud.play("Alice# slay grub\nBob: It bursts. [12] They mend.\nBob> diagnose grub\nis unhurt");
}

#[test]
fn creatures_under_a_twist_turn_on_the_weakest() {
    let mut mud = below_in(&twisted("target = \"weakest\""), &["Alice", "Bob"]);
    mud.play("Alice> run\nwait 3\nBob# set self hp 50\nuntil A grub turns on you!");
}

#[test]
fn creatures_grow_with_every_floor_and_stay_below_the_limit() {
    let on_floor = |floor: u32| {
        let area = twisted("").replace("first_floor = 4", "first_floor = 1").replace("guardians = [811]\n", "");
        let mut mud = at_the_brink_of(&area, &["Alice"]);
        mud.play("Alice> descend").grant("Alice", "admin");
        for _ in 1..floor {
            mud.play("Alice> run\nAlice> slay grub\nwait 1\nAlice> descend");
        }
        mud.play("Alice> deep\nof about level").screen()[1..2].parse::<u32>().unwrap()
    };
    assert_eq!([1, 6, 21, 45].map(on_floor), [5, 6, 7, 7]);
}
