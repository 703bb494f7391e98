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
        Alice# load mob 200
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
    mud.play("Alice# goto 204\nAlice> bash guard\nA guard is stunned!\nwait 2\n! A guard hits\n! misses you\nwait 2\nAlice> bash\nagain in 12 seconds");
    mud.retry("Alice", "disarm", "You knock a notched sword from a guard's grip!")
        .play("wait 11\nAlice> disarm\nhas no weapon");
}

#[test]
fn rescue_draws_the_foe() {
    let mut mud = mud(&["Alice", "Bob"]);
    mud.play("Alice# advance alice 9\nAlice# goto 200\nBob# goto 200\nAlice> rescue bob\nNobody is attacking Bob.");
    mud.play("Bob# load mob 204\nBob> kill undine").retry("Alice", "rescue bob", "You step in front of Bob!");
    mud.play("Bob> look\nAn undine is here, fighting Alice.");
}

#[test]
fn a_thief_tracks_picks_steals_hides_sneaks_and_backstabs() {
    let mut mud = hero("thief", 20);
    mud.join("Bob", "warrior").play("Alice> track guard\nThe trail of a guard leads east.\nwait 2\nAlice# goto 100");
    mud.retry("Alice", "pick gate", "You pick the lock of the gate.").play("wait 2\nAlice# goto 204");
    mud.retry("Alice", "steal coins guard", "You get 20 coins.").play(
        "wait 4
        Alice> backstab guard
        You need to wield
        Alice# goto 9900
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
        from behind and stab a barn rat",
    );
}

#[test]
fn a_thief_goes_unseen_and_unannounced_and_a_warrior_cannot() {
    hero("thief", 5).join("Bob", "warrior").play(
        "Bob# goto 200
        Bob> hide
        Only a thief learns hide.
        Bob> look
        Alice is here.
        Alice> hide
        You draw back into the shadows.
        Bob> look
        ! Alice
        wait 2
        Alice> east
        Alice> west
        Bob: Alice arrives
        Alice> sneak
        You tread softly.
        wait 2
        Alice> east
        One Pace
        Alice> west
        The Mark
        Bob:
        ! arrives",
    );
}

#[test]
fn a_trip_fells_a_foe_and_cannot_be_repeated_at_once() {
    let mut mud = hero("thief", 20);
    mud.play("Alice> trip\nname a target\nAlice# load mob 204").retry("Alice", "trip undine", "An undine is stunned!");
    mud.play("wait 4\nAlice> trip\nYou can use trip again in 6 seconds.");
}

#[test]
fn moves_and_skills_are_listed_with_what_is_to_come() {
    mud(&["Alice"]).play(
        "Alice> spells
        kick 4 moves now ... rescue 5 moves level 3
        ! disarm
        Alice> spells kick
        Takes 2 rounds Effects a blow with 35% of your usual damage Learnt by a warrior at level 1 and a thief at level 6
        Alice> spells juggle
        There is no spell 'juggle'.
        Alice> practice
        sword 5 ... At your level a skill goes up to 7.",
    );
}
