//! Each test tries to gain without risk, and fails.

use crate::harness::{BUTTS, Mud, PROVING_GROUND, hero, mud, mud_with};

fn skill_line(mud: &mut Mud, skill: &str) -> String {
    let screen = mud.typed("Alice", "skills");
    screen.split_once(skill).unwrap().1.split('%').next().unwrap().to_owned()
}

#[test]
fn skills_grow_by_use_and_each_on_its_own() {
    let mut mud = mud(&["Alice"]);
    mud.play("Alice> get sword\nAlice> wield sword\nAlice# goto 110\nAlice# load mob 102\nAlice> kill mule\nwait 120\nAlice> skills");
    mud.play("sword 5 [###### ] 60% ... axe 5 [ ] 0% ... unarmed 5 [ ] 0%");
}

#[test]
fn blows_without_blood_teach_nothing() {
    // A beginner is now and then scratched even by the wall. At level 10 she never is, and it could still teach her.
    let butts = BUTTS.replace("A wall stands.\", level = 1,", "A wall stands.\", level = 20,");
    assert_ne!(butts, BUTTS);
    let mut mud = Mud::new(&[PROVING_GROUND, &butts], &[]);
    mud.join("Alice", "warrior").play("Alice# advance self 10");
    let before = ["unarmed", "defence"].map(|skill| skill_line(&mut mud, skill));
    assert!(before.iter().all(|line| !line.contains("at its limit")), "{before:?}");
    mud.play("Alice# goto 200\nAlice# load mob 205\nAlice> kill wall\nwait 600");
    mud.play("Blows that do not hurt a wall teach you nothing ... A wall is not hurting you");
    assert_eq!(["unarmed", "defence"].map(|skill| skill_line(&mut mud, skill)), before);
}

#[test]
fn one_life_teaches_only_so_much_and_idle_healing_nothing() {
    let mut mud = hero("cleric", 1);
    mud.play(
        "Alice# load mob 204\nAlice> kill undine\nuntil You have learnt all the unarmed that an undine can teach you.",
    );
    let learnt = skill_line(&mut mud, "unarmed");
    mud.play("wait 100");
    assert_eq!(skill_line(&mut mud, "unarmed"), learnt);
    mud.play("Alice# goto 200\nAlice# load obj 104\nAlice# goto 111\nAlice> wear ring\nAlice> cast 'cure light'");
    mud.play("on your own wounds. [+7] Healing teaches you magic only while\nwait 2\nAlice> skills\nmagic 5 [ ] 0%");
}

#[test]
fn the_weak_give_no_xp_and_teach_only_a_beginner_at_that_skill() {
    let mut mud = hero("warrior", 7);
    mud.play("Alice# load mob 202\nAlice> kill fox\nA fox is too weak to teach you ... You gain no experience");
}

#[test]
fn the_idle_are_warned_saved_and_logged_out_whatever_their_client_or_their_fight_does() {
    let mut mud = mud_with(&["game.idle_minutes=15"], &["Alice"]);
    mud.play("Alice> get sword\nwait 600\nAlice# goto 200\nAlice# load mob 205\nAlice> kill wall\nwait 800");
    mud.send("Alice", b"\r\n\xff\xf1").play("wait 75\nYou are idle.\nwait 30\nYou were idle for 15 minutes");
    assert!(!mud.is_open("Alice"));
    mud.log_in("Alice").play("Alice> inventory\na notched sword");
}

#[test]
fn the_slain_come_back_once_the_camper_leaves_or_after_two_more_resets() {
    let kill = "Alice> kill fox\nuntil is dead!\nuntil A fox will not come back while anyone waits here.";
    hero("warrior", 1)
        .play("Alice# goto 220")
        .play(kill)
        .play(
            "wait 30
        ! arrives
        Alice> s
        wait 2
        Alice# goto 220
        A fox lurks.",
        )
        .play(kill)
        .play("wait 110\n! arrives\nwait 20\nA fox arrives.");
}

#[test]
fn a_quest_giver_is_never_delayed() {
    hero("warrior", 3).play("Alice> n\nAlice> kill warden\nuntil is dead!\nwait 62\nThe warden arrives.");
}
