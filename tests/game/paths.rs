//! What tells the classes apart: paths, passive powers, openings, armour and weapons.

use toml::Table;

use crate::harness::{Mud, backyard_with, hero};

#[test]
fn every_class_gains_something_at_least_every_three_levels_whatever_its_path() {
    let powers: Table = include_str!("../../data/powers.toml").parse().unwrap();
    for class in ["warrior", "thief", "cleric", "mage"] {
        let levels: Vec<i64> =
            powers.values().filter_map(|power| power.get("classes")?.get(class)?.as_integer()).collect();
        for level in 1..=28 {
            assert!(levels.iter().any(|gain| (level..level + 3).contains(gain)), "a {class} from level {level}");
        }
    }
}

#[test]
fn a_path_is_chosen_at_ten_is_saved_and_is_changed_at_a_price() {
    hero("warrior", 9).play(
        "Alice> path guardian
        You choose a path at level 10.
        Alice# advance self 10
        crash
        You have a path to choose
        Alice> path
        Berserker: ... Guardian:
        Alice> path berserker
        You take the path of the berserker.
        crash
        Alice> berserk
        The world
        wait 4
        Alice> path guardian
        costs 1000 coins
        Alice> path guardian pay
        you carry only 100
        Alice# set self gold 1200
        Alice> path guardian pay
        You pay 1000 coins. The effect of berserk ends.
        Alice> worth
        You carry 200 coins
        wait 100
        Alice> berserk
        ! The world",
    );
}

#[test]
fn a_passive_power_works_unasked() {
    let blows = |level| {
        let mut mud = hero("warrior", level);
        mud.play("Alice# load mob 205\nAlice> kill wall\nwait 400");
        mud.screen().to_lowercase().matches("a wall").count()
    };
    assert!(blows(9) > blows(8) + 20, "{} and {}", blows(9), blows(8));
}

#[test]
fn one_move_opens_the_way_for_another() {
    let mut mud = hero("warrior", 18);
    mud.play("Alice# load mob 102\nAlice> kill mule\nwait 2\nAlice> overpower\nexposed");
    mud.retry("Alice", "sunder", "A mule is exposed.").play("wait 4\nAlice> overpower\n! only on");
    mud.retry("Alice", "bash", "off balance.").play("wait 2\nAlice> cleave\nA mule is off balance, and pays for it!");
}

#[test]
fn plate_makes_a_mage_fumble_and_a_warrior_none_the_worse() {
    let plate = "[[object]]\nvnum = 590\nkeywords = 'plate'\nname = 'plate'\nlook = 'Plate.'\n\
        type = 'armor'\nwear = ['body']\nweight = 40";
    let mut mud = backyard_with(plate, &["Alice"]);
    mud.play("Alice# load obj 590\nAlice> wear plate\n! fail");
    mud.join("Bob", "mage")
        .play("Bob# advance self 20\nBob# load obj 590\nBob> wear plate\n40% of spells and stealth fail");
    mud.retry("Bob", "cast light", "You fumble it, weighed down by your armour.");
    mud.play("Bob> save\ncrash\nYour armour is too heavy for you.");
}

#[test]
fn a_kit_leaves_out_what_would_hamper_its_class() {
    let area = "format = 1\narea = { name = 'Yard', vnums = [1, 9], start_room = 1, starter_kit = [1] }\n\
        room = [{ vnum = 1, name = 'Yard', description = 'Mud.' }]\n\
        object = [{ vnum = 1, keywords = 'plate', name = 'plate', look = 'Plate.', type = 'armor', wear = ['body'], weight = 40 }]";
    Mud::new(&[area], &[]).join("Alice", "warrior").join("Bob", "mage").play(
        "Alice> equipment
        body plate
        Bob> outfit
        You lack nothing
        Bob> score
        Load: 0/",
    );
}

#[test]
fn one_command_changes_between_bow_and_blade_and_a_second_blade_is_learnt() {
    hero("thief", 11).play(
        "Alice# load obj 200
        Alice# load obj 9900
        Alice# load obj 9900
        Alice> wield sword
        Alice> swap
        You wield a bow
        Alice> swap
        You wield a notched sword
        Alice> dual sword
        two weapons at level 12
        Alice# advance self 12
        Alice> dual sword
        a notched sword
        Alice> inventory
        ! sword",
    );
}
