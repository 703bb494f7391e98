//! The targets that combat is calibrated to, at every level.

use serde_json::Value;

use crate::running::finished;

const CLASSES: [&str; 4] = ["warrior", "thief", "cleric", "mage"];

fn rows(flags: &str) -> Vec<Value> {
    let arguments: Vec<&str> = ["simulate", "--format", "json"].into_iter().chain(flags.split(' ')).collect();
    let (code, said) = finished(std::env::temp_dir().as_path(), &arguments);
    assert_eq!(code, 0, "{said}");
    serde_json::from_str(&said).unwrap()
}

fn figure(tally: &Value, key: &str) -> f64 {
    tally[key].as_f64().unwrap()
}

/// For each level: against its own table mobile, and against that of five levels up.
fn simulate(flags: &[&str]) -> Vec<[[f64; 3]; 2]> {
    let rows = rows(&[&["--fights", "200"], flags].concat().join(" "));
    let figures = |row: &Value| ["wins", "rounds", "hp_lost"].map(|key| figure(row, key));
    assert_eq!(rows.len(), 60);
    rows.chunks(2).map(|pair| [figures(&pair[0]), figures(&pair[1])]).collect()
}

#[test]
fn the_par_warrior_beats_its_own_level_at_a_price_and_not_five_up() {
    for (level, [[wins, rounds, lost], [wins_above, ..]]) in (1..).zip(simulate(&[])) {
        let is_on_target =
            wins >= 0.8 && (4.0..=40.0).contains(&rounds) && (0.15..=0.85).contains(&lost) && wins_above <= 0.5;
        assert!(is_on_target, "level {level}: {wins} {rounds} {lost} {wins_above}");
    }
}

#[test]
fn each_class_keeps_up_with_the_warrior() {
    let warrior = simulate(&["--abilities"]);
    for class in ["thief", "cleric", "mage"] {
        for (level, ([[wins, rounds, _], _], [[_, warriors, _], _])) in
            (1..).zip(simulate(&["--class", class, "--abilities"]).into_iter().zip(warrior.clone()))
        {
            assert!(wins >= 0.7 && rounds <= 1.5 * warriors, "{class} {level}: {wins} {rounds} against {warriors}");
        }
    }
}

#[test]
fn every_path_wins_its_even_fights_and_at_most_half_of_those_five_up() {
    let rows = rows("--class all --path all --abilities --fights 60 --level 10 --level 15 --level 21 --level 30");
    assert!(rows.iter().filter(|row| row["path"].is_string()).count() >= 8 * 8, "{rows:?}");
    for row in rows {
        let allowed = if row["level"] == row["mobile_level"] { 0.7..=1.0 } else { 0.0..=0.5 };
        assert!(allowed.contains(&figure(&row, "wins")), "{row}");
    }
}

#[test]
fn abilities_save_a_third_and_beat_any_one_of_them_repeated() {
    for class in CLASSES {
        let rows = rows(&format!("--compare --class {class} --fights 60 --level 5 --level 15 --level 30"));
        assert_eq!(rows.len(), 3);
        for row in rows {
            let [blows, well, single] =
                ["blows", "abilities", "best_single"].map(|way| figure(&row[way], "damage_taken"));
            assert!(well <= blows * 2.0 / 3.0 && well < single, "{row}");
        }
    }
}

#[test]
fn with_blows_alone_a_mage_takes_half_as_long_again_as_a_warrior_and_is_hurt_more() {
    let pairs = simulate(&[]).into_iter().zip(simulate(&["--class", "mage"]));
    for (level, ([warrior, _], [mage, _])) in (1..).zip(pairs).skip(4) {
        assert!(mage[1] >= 1.5 * warrior[1] && mage[2] > warrior[2], "level {level}: {mage:?} against {warrior:?}");
    }
}

#[test]
fn each_boss_falls_to_a_party_that_answers_its_warnings_and_not_to_one_that_does_not() {
    for party in ["warrior,cleric,mage", "guardian,shepherd,assassin"] {
        let rows = rows(&format!("--bosses --party {party} --fights 20"));
        assert_eq!(rows.len(), 10);
        for row in rows {
            assert!(figure(&row["answering"], "wins") >= 0.7 && figure(&row["ignoring"], "wins") <= 0.3, "{row}");
        }
    }
}

#[test]
fn the_best_gear_still_bleeds() {
    assert!(simulate(&["--gear", "best"]).iter().all(|[[.., lost], _]| *lost > 0.0));
}

#[test]
fn every_mobile_of_the_built_in_dungeon_can_be_simulated_with_its_abilities() {
    for vnum in (70900..70928).map(|vnum: u32| vnum.to_string()) {
        let flags = ["simulate", "--mobile", &vnum, "--level", "20", "--abilities", "--fights", "10"];
        let (code, said) = finished(std::env::temp_dir().as_path(), &flags);
        assert_eq!(code, 0, "{vnum}: {said}");
    }
}
