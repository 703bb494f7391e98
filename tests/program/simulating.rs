//! The targets that combat is calibrated to, at every level.

use serde_json::Value;

use crate::running::finished;

/// For each level: against its own table mobile, and against that of five levels up.
fn simulate(flags: &[&str]) -> Vec<[[f64; 3]; 2]> {
    let (code, said) = finished(
        std::env::temp_dir().as_path(),
        &[&["simulate", "--format", "json", "--fights", "200"], flags].concat(),
    );
    assert_eq!(code, 0, "{said}");
    let rows: Vec<Value> = serde_json::from_str(&said).unwrap();
    let figures = |row: &Value| ["wins", "rounds", "hp_lost"].map(|key| row[key].as_f64().unwrap());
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
