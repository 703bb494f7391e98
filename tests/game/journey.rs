//! The built-in world, played. `make journey` plays it to the end.

#[path = "../bot/mod.rs"]
#[allow(dead_code, reason = "the full journey uses more of it")]
mod bot;

use bot::Bot;
use bot::guide::Guide;

use crate::harness::Mud;

#[test]
fn each_class_finishes_the_school_and_reaches_level_5_by_a_mortals_commands() {
    let guide = Guide::read();
    for class in ["warrior", "thief", "cleric", "mage"] {
        let mut bot = Bot::new(&guide, class, 1);
        bot.play_to(5);
        assert!(bot.finished.is_superset(&[70300, 70301, 70302].into()), "{class}: {:?}", bot.finished);
        assert!(bot.second_level_at.unwrap() < 10 * 600, "{class}: {:?}", bot.second_level_at);
        assert_eq!(bot.game.audit(), Ok(()));
    }
}

/// Of five tries, how often these players of level 30 beat the last boss. Their skills are at par and their gear is
/// from Sallowhead's shop. Each repeats one attack, and a cleric heals whoever is below half.
fn wins_against_the_bailiff(classes: &[&str]) -> usize {
    let wins = |seed: &u64| {
        let mut mud = Mud::new(&[], &[&format!("seed={seed}")]);
        mud.join("Olga", "mage").play("Olga> claim sandbox\nOlga> nohassle on\nOlga> goto 71098");
        for class in classes {
            mud.join(class, class).typed(class, "junk all");
            let gear = [70800, 70805, 70806, 70807, 70808, 70809, 70812]
                .map(|vnum| format!("load obj {vnum}\ngive all {class}\n"));
            mud.typed(
                "Olga",
                &format!("junk all\nadvance {class} 30\ntransfer {class}\n{}restore {class}", gear.concat()),
            );
            mud.typed(class, "remove all\nwield spring\nwear hauberk\nwear helm\nwear greaves\nwear nailed\nwear repainted\nwear storm");
        }
        for class in classes {
            mud.send(class, &[255, 253, 201]).typed(class, "south\nkill bailiff");
        }
        loop {
            let is_there = |class: &&str| mud.update(class, "room")["num"] == 71099;
            let standing: Vec<&str> = classes.iter().copied().filter(is_there).collect();
            let is_hurt = |class: &&&str| {
                let vitals = mud.update(class, "vitals");
                vitals["hp"].as_i64().map(|hp| hp * 2) < vitals["maxhp"].as_i64()
            };
            let cure = standing.iter().find(is_hurt).map(|class| format!("cast heal {class}"));
            for &class in &standing {
                let line = match class {
                    _ if mud.sandbox.is_busy(mud.client(class)) => continue,
                    "cleric" => cure.as_deref().unwrap_or("kill bailiff"),
                    "mage" => "cast tempest bailiff",
                    "thief" => "trip bailiff",
                    _ => "kick bailiff",
                };
                mud.typed(class, line);
            }
            mud.sandbox.pulse(10);
            if standing.is_empty() || !mud.typed("Olga", "mwhere 71099").contains("The First Water") {
                return !standing.is_empty();
            }
        }
    };
    (0..5).filter(wins).count()
}

#[test]
fn a_party_of_three_beats_the_last_boss_and_nobody_does_alone() {
    let wins = [&["warrior", "cleric", "mage"][..], &["warrior"], &["thief"], &["cleric"], &["mage"]]
        .map(wins_against_the_bailiff);
    assert!(wins[0] >= 4 && wins[1..] == [0; 4], "{wins:?}");
}

#[test]
fn a_newcomer_is_sent_to_school_and_then_always_to_a_next_step() {
    Mud::new(&[], &[]).join("Alice", "mage").play(
        "Alice> hint
        has work for you ... The way to ... : up.
        Alice> up
        Alice> quest accept
        Alice> hint
        [Eyes, Cap and Beetles] ... The way to ... : north.
        Alice> quest abandon 1
        Alice> quest
        has work for you ... You are in the right place.",
    );
}
