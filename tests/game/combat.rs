use crate::harness::{mud, mud_with};

#[test]
fn a_kill_brings_loot_xp_a_level_and_a_drift_of_alignment() {
    mud(&["Alice"]).play(
        "Alice> kill quartermaster
        peaceful
        Alice> consider quartermaster
        The quartermaster would certainly kill you.
        Alice> n
        Alice> kill rat
        until A barn rat is dead! ... You gain 25 experience points.
        Alice> get all corpse
        You get a rat's tooth from the corpse of a barn rat.
        Alice# load mob 101
        Alice> consider dummy
        A dummy would hardly scratch you.
        Alice> autogold
        Alice> autosac
        Alice> kill dummy
        until You rise to level 2! Hit points +10
        You get 7 coins ... and it is gone.
        Alice> score
        Experience: 425 ... Gold: 107 ... Alignment: -62",
    );
}

#[test]
fn rounds_come_every_two_seconds_and_miss_block_and_hit_read_differently() {
    let mut mud = mud(&["Alice"]);
    mud.play("Alice# goto 110\nAlice# load mob 102\nAlice> kill mule\nwait 100");
    let screen = mud.screen();
    let count = |lines: &[&str]| lines.iter().map(|line| screen.matches(line).count()).sum::<usize>();
    let counts = [
        count(&["You miss a mule.", "Your blow goes wide of a mule.", "and miss a mule."]),
        count(&["glances off a mule", "A mule shrugs off", "A mule rides your blow", "lands on a mule"]),
        count(&["You punch a mule"]),
    ];
    assert!(counts.iter().all(|&count| count > 0) && counts.iter().sum::<usize>() == 51, "{counts:?}");
}

#[test]
fn the_dead_wake_at_the_start_and_their_corpse_keeps_their_things_across_a_crash() {
    mud(&["Alice", "Bob"]).play(
        "Alice> get sword
        Alice# goto 110
        Alice# load mob 100
        until An ogre attacks you!
        until You are dead! ... at The Ring ... The Muster Yard
        wait 1
        crash
        Bob# goto 110
        Bob> get all corpse
        Only its owner
        Bob> sacrifice corpse
        Empty it first.
        Alice> score
        Gold: 0
        wait 1800
        Your corpse has been carried to The Muster Yard.
        Alice> get all corpse
        You get 100 coins ... a notched sword ... fades away.",
    );
}

#[test]
fn mobiles_help_each_other_and_remember_who_fled() {
    let mut mud = mud(&["Alice"]);
    mud.play(
        "Alice# goto 110\nAlice# load mob 102\nAlice# load mob 102\nAlice> kill mule\nA mule comes to a mule's aid!",
    );
    mud.play("until You punch\nAlice> quit\nmiddle of a fight\nAlice> alias run flee;flee;flee;flee;flee\nAlice> run");
    mud.play("until You flee north! The Corner\nwait 10\nAlice> s\nuntil A mule remembers you!");
}

#[test]
fn wimpy_flees_and_resting_mends() {
    mud(&["Alice"]).play(
        "Alice# goto 110
        Alice# load mob 9901
        Alice> wimpy 29
        Alice> kill newt
        until You flee north!
        Alice> rest
        wait 70
        Alice> score
        Hit points: 30/30",
    );
}

#[test]
fn followers_assist_and_share_the_xp() {
    mud(&["Alice", "Bob"]).play(
        "Alice# advance alice 8
        Alice# advance bob 8
        Bob> follow alice
        Alice> open hatch
        Alice> down
        Alice> kill newt
        Bob comes to your aid!
        until A cave newt is dead! You gain
        Bob: You gain",
    );
}

#[test]
fn players_fight_each_other_only_if_the_setting_allows() {
    let script = "Alice> n\nBob> n\nAlice> kill bob";
    mud(&["Alice", "Bob"]).play(script).play("Players cannot attack each other");
    mud_with(&["game.player_killing=true"], &["Alice", "Bob"]).play(script).play("Bob: Alice attacks you!");
}

#[test]
fn mobiles_wander_and_scavenge() {
    mud(&["Alice"]).play(
        "Alice# goto 110
        Alice# load mob 104
        until A cat leaves north.
        Alice# load mob 103
        Alice# load obj 105
        Alice> drop bread
        until A magpie gets some bread.",
    );
}

#[test]
fn a_reset_brings_back_what_is_missing_and_no_more() {
    let mut mud = mud(&["Alice"]);
    mud.play("Alice> get sword\nAlice> n\nAlice> kill rat\nuntil is dead!\nAlice> s\nAlice> say waiting\nwait 800\nAlice> look\nA notched sword lies here.");
    mud.play("Alice> n\n(2) A barn rat noses");
}

#[test]
fn assist_joins_a_friends_fight_but_not_against_another_player() {
    mud(&["Alice", "Bob", "Cara"]).play(
        "Alice# goto 110
        Bob# goto 110
        Cara# goto 110
        Alice# load mob 102
        Bob> assist
        Nobody here needs your help.
        Bob> assist alice
        Alice is not fighting.
        Alice> hit mule
        You attack a mule!
        Cara> assist mule
        Players cannot attack each other
        Bob> assist
        Alice's aid!
        Alice: Bob comes to your aid!
        Bob> assist alice
        You are in that fight already.
        until You punch a mule
        Cara> look
        Bob is here, fighting a mule.",
    );
}

#[test]
fn fleeing_takes_a_fight_and_a_way_out_and_wimpy_a_number_in_reach() {
    let mut mud = mud(&["Alice"]);
    mud.play(
        "Alice> wimpy 31
        You have only 30 hit points at best.
        Alice> wimpy 10
        You flee when you have fewer than 10 hit points.
        Alice> wimpy 0
        You fight to the end.
        Alice> flee
        You are not fighting anyone.
        Alice# goto 101
        Alice# load mob 102
        Alice> kill mule
        Alice> flee
        There is no way out that you can take!
        Alice# goto 110
        Alice# load mob 102
        Alice> kill mule",
    );
    mud.retry("Alice", "flee", "You flee north!").play("The Corner\n! foe");
}
