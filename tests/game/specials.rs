use crate::harness::{Mud, world};

fn street(special: &str) -> Mud {
    let mobile = |vnum, name: &str, more: &str| {
        format!(
            "[[mobile]]\nvnum = {vnum}\nkeywords = '{name}'\nname = 'a {name}'\nlook = 'A {name}.'\nflags = ['sentinel']\n{more}\n"
        )
    };
    let area = [
        "format = 1\narea = { name = 'Street', vnums = [1, 9] }
        room = [{ vnum = 1, name = 'Street', description = '', flags = ['pet-shop'] }, { vnum = 2, name = 'Pen', description = '' }]
        object = [{ vnum = 1, keywords = 'rind', name = 'a rind', look = 'A rind.', type = 'trash' }]
        spawn = [{ mobile = 1, room = 1 }, { mobile = 2, room = 2 }]\n"
            .into(),
        mobile(1, "local", &format!("level = 10\nspecial = '{special}'")),
        mobile(2, "pup", "level = 2"),
        mobile(3, "thug", "level = 9\nalignment = -900\nspecial = 'ogre_member'"),
    ];
    let mut mud = Mud::new(&[&area.concat()], &[]);
    mud.join("Alice", "warrior");
    mud.join("Bob", "warrior").play("Alice# advance bob 10");
    mud
}

#[test]
fn each_kind_of_special_does_its_work() {
    for (special, transcript) in [
        ("cast_mage", "Bob> kill local\nuntil A local casts"),
        ("breath_fire", "Bob> kill local\nuntil fire breath"),
        ("poison", "Bob> kill local\nuntil poison"),
        ("cast_adept", "Bob:\nuntil A local casts"),
        ("thief", "Alice> quit\nBob:\nuntil your purse is 10 coins lighter"),
        ("janitor", "Alice# load obj 1\nAlice> drop rind\nuntil A local gets a rind."),
        ("fido", "Alice# load mob 2\nAlice# slay pup\nuntil gulps down the corpse"),
        ("guard", "Alice# load mob 3\nBob> kill thug\nuntil A local attacks a thug!"),
        ("troll_member", "Alice# load mob 3\nuntil This is our street."),
    ] {
        street(special).play(transcript);
    }
}

#[test]
fn a_pet_is_bought_serves_and_leaves_with_its_owner() {
    street("janitor").play(
        "Alice> buy pup
        You must be level 2
        Bob> list
        1 40 2 a pup
        Bob> buy pup
        You buy a pup for 40 coins.
        Bob> order pup sit
        A pup sits down.
        Bob> quit
        Alice:
        until A pup melts away.",
    );
}

#[test]
#[ignore = "needs the sample worlds"]
fn mercs_programs_and_its_mayor_run() {
    let mut mud = Mud::new(&[&world("merc-2")], &[]);
    mud.join("Alice", "warrior");
    let office = mud.play("Alice# mwhere 3143\n3143").screen().clone();
    mud.play("Alice# goto 3040\nwait 800\nuntil That is the town shut\nAlice# goto 3138\nwait 90");
    assert_eq!(*mud.play("Alice# mwhere 3143\n3143").screen(), office);
}
