use mudlark::Disk;

use crate::harness::{ANNEX, PROVING_GROUND, mud};

#[test]
fn a_gift_is_neither_doubled_nor_lost_whoever_saves() {
    for saver in ["Alice", "Bob"] {
        mud(&["Alice", "Bob"]).play(&format!(
            "Alice> get sword
            Alice> save
            Saved.
            Alice> give sword bob
            {saver}> save
            Saved.
            crash
            Alice> i
            carrying nothing
            Bob> i
            a notched sword
            ! sword"
        ));
    }
}

#[test]
fn everything_is_on_disk_within_a_second_unasked() {
    mud(&["Alice"]).play(
        "Alice# goto 100
        Alice# load obj 101
        Alice> put 5 coins bag
        Alice> drop bag
        Alice# load obj 105
        Alice> open chest
        Alice> put bread chest
        Alice# goto 9900
        Alice> get sword
        Alice> drop sword
        Alice# load obj 9901
        Alice> give cap quartermaster
        Alice> title the Bold
        wait 1
        crash
        Alice> look
        A notched sword lies here.
        ! sword
        Alice# stat quartermaster
        a leather cap
        Alice> who
        Alice the Bold
        Alice# goto 100
        Alice> get all bag
        5 coins
        Alice> open chest
        Alice> look in chest
        some bread an iron key",
    );
}

#[test]
fn saved_is_said_only_once_it_is_true() {
    let mut mud = mud(&["Alice", "Bob"]);
    mud.sandbox.set_disk(Disk::Stalled);
    mud.send("Alice", b"save\nsay after\n").play("wait 5\n! Saved\n! after\nBob> quit\n! Goodbye");
    mud.sandbox.set_disk(Disk::Working);
    mud.play("Alice: Saved. ... You say, 'after'\nBob: Goodbye");
}

#[test]
fn a_failing_disk_is_reported_and_retried_and_loses_nobody() {
    let mut mud = mud(&["Alice", "Bob"]);
    mud.join("Olga", "mage").grant("Olga", "builder");
    mud.sandbox.set_disk(Disk::Failing);
    mud.play("Bob> get sword\nBob> quit\nnot on disk yet\nAlice: cannot save just now\n! the disk is full");
    mud.play("Olga: cannot save just now ... the disk is full");
    mud.log_in("Bob").play("Bob> i\na notched sword\nAlice> save\nwait 3\nnot on disk yet\n! Saved");
    mud.sandbox.set_disk(Disk::Working);
    mud.play("wait 2\nSaving works again ... Saved.\ncrash\nBob> i\na notched sword");
}

#[test]
fn things_from_an_area_that_has_gone_come_back_with_it() {
    let mut mud = mud(&["Alice"]);
    mud.play("Alice> get sword\nAlice# goto 100\nAlice# load obj 101\nAlice> put sword bag\nAlice> drop 9 coins\nAlice> save");
    mud.crash(Some(&[PROVING_GROUND]))
        .play("The Muster Yard\nAlice> examine bag\nfaded ... a notched sword\nAlice> save");
    mud.crash(Some(&[PROVING_GROUND, ANNEX])).play("Alice> close bag\nYou close a bag.\nAlice# goto 100\n9 coins");
}
