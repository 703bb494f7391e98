use crate::harness::{hero, mud};

#[test]
fn a_move_costs_moves_and_time_and_belongs_to_its_class() {
    hero("warrior", 1).play(
        "Alice> kick
        name a target
        Alice> bash hare
        You learn bash at level 4.
        Alice> backstab hare
        Only a thief learns backstab.
        Alice> load mob 200
        Alice> kick hare
        96mv foe
        Alice> say now
        ! You say
        wait 4
        You say",
    );
}

#[test]
fn bash_stuns_and_disarm_takes_the_weapon_from_the_hand() {
    let mut mud = hero("warrior", 20);
    mud.play("Alice> goto 204\nAlice> bash guard\nA guard is stunned!\nwait 2\n! A guard hits\n! misses you\nwait 2\nAlice> bash\nagain in 12 seconds");
    mud.retry("Alice", "disarm", "You knock a notched sword from a guard's grip!")
        .play("wait 11\nAlice> disarm\nhas no weapon");
}

#[test]
fn rescue_draws_the_foe() {
    let mut mud = mud(&["Alice", "Bob"]);
    mud.play("Alice> advance alice 9\nAlice> goto 200\nBob> goto 200\nAlice> rescue bob\nNobody is attacking Bob.");
    mud.play("Bob> load mob 204\nBob> kill undine").retry("Alice", "rescue bob", "You step in front of Bob!");
    mud.play("Bob> look\nAn undine is here, fighting Alice.");
}

#[test]
fn a_thief_tracks_picks_steals_hides_sneaks_and_backstabs() {
    let mut mud = hero("thief", 20);
    mud.join("Bob", "warrior").play("Alice> track guard\nThe trail of a guard leads east.\nwait 2\nAlice> goto 100");
    mud.retry("Alice", "pick gate", "You pick the lock of the gate.").play("wait 2\nAlice> goto 204");
    mud.retry("Alice", "steal coins guard", "You get 20 coins.").play(
        "wait 4
        Alice> backstab guard
        You need to wield
        Alice> goto 9900
        Alice> steal coins bob
        wait 10
        Alice> steal coins bob
        Players cannot steal
        Alice> get sword
        Alice> wield sword
        Alice> hide
        Bob> look
        ! Alice
        wait 2
        Alice> sneak
        wait 2
        Alice> n
        Bob:
        ! leaves
        Alice> backstab rat
        You stab a barn rat",
    );
}
