//! How a fight reads.

use toml::Table;

use crate::harness::{backyard_with, hero, mud};

#[test]
fn a_big_blow_reads_big_and_some_are_critical() {
    let mut weak = hero("warrior", 1);
    weak.play("Alice# load mob 102\nAlice> kill mule\nwait 100");
    assert!(weak.screen().contains("You punch a mule, ") && !weak.screen().contains("mauling"), "{}", weak.screen());
    hero("warrior", 30)
        .play("Alice# load mob 102\nAlice> kill mule\nuntil You punch a mule, battering it! A critical hit!");
}

#[test]
fn a_family_has_its_own_misses_wounds_and_death() {
    let jelly = "[[family]]\nname = 'jellies'\ntree = []\ndodges = ['$N wobbles aside.']\nwounds = ['$N leaks.']\n\
        deaths = ['$N runs down a drain.']\n\
        [[mobile]]\nvnum = 590\nkeywords = 'jelly'\nname = 'a jelly'\nlook = 'A jelly.'\n\
        level = 1\nhp = '40'\ndamage = '0'\nfamily = 'jellies'";
    let mut mud = backyard_with(jelly, &["Alice"]);
    mud.play("Alice# load mob 590\nAlice> kill jelly\nwait 500");
    for line in ["A jelly wobbles aside.", "A jelly leaks.", "A jelly runs down a drain."] {
        assert!(mud.screen().contains(line), "{line}: {}", mud.screen());
    }
}

#[test]
fn a_line_is_told_to_actor_target_and_room_each_in_their_person() {
    let mut mud = hero("cleric", 5);
    mud.join("Bob", "warrior").join("Cara", "warrior").play(
        "Bob# goto 200
        Cara# goto 200
        Bob# set self hp 5
        Alice> cast 'cure light' bob
        You lay a warm hand on Bob's wounds.
        Bob:
        Alice lays a warm hand on your wounds.
        Cara:
        Alice lays a warm hand on Bob's wounds.",
    );
}

#[test]
fn every_built_in_spell_move_and_ability_has_a_line_of_its_own() {
    let powers: Table = include_str!("../../data/powers.toml").parse().unwrap();
    let bestiary: Table = include_str!("../../data/bestiary.toml").parse().unwrap();
    let abilities = bestiary["ability"].as_array().unwrap();
    let active: Vec<_> = powers.values().chain(abilities).filter(|power| power.get("passive").is_none()).collect();
    let lacking: Vec<_> = active.iter().filter(|power| power.get("line").is_none()).collect();
    assert!(active.len() > 200 && lacking.is_empty(), "{lacking:?}");
}

#[test]
fn a_condensed_round_is_one_line() {
    hero("warrior", 24).play(
        "Alice# load mob 102
        Alice> condense
        You turn condense on
        Alice> kill mule
        wait 20
        You deal ... and take 0. A mule is at
        ! You punch",
    );
}

#[test]
fn creatures_and_things_that_are_alike_are_stacked() {
    mud(&["Alice"]).play(
        "Alice> n
        (2) A barn rat noses
        Alice# load obj 9901
        Alice# load obj 9901
        Alice> inventory
        (2) a leather cap
        Alice> drop all.cap
        Alice> look
        (2) A leather cap",
    );
}
