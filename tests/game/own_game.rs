//! A game of someone else's: the sample in `fixtures/own-game`, as it is and with changes.

use std::fs;
use std::path::Path;

use mudlark::Sandbox;
use tempfile::{TempDir, tempdir};

use crate::harness::Mud;

const SAMPLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/own-game");

/// A copy of the sample game, which a test may change.
pub struct Station(TempDir);

impl Station {
    pub fn new() -> Station {
        let station = Station(tempdir().unwrap());
        for folder in ["", "areas", "data"] {
            for entry in fs::read_dir(Path::new(SAMPLE).join(folder)).unwrap().map(Result::unwrap) {
                if let Ok(text) = fs::read_to_string(entry.path()) {
                    station.write(Path::new(folder).join(entry.file_name()).to_str().unwrap(), &text);
                }
            }
        }
        station
    }

    pub fn read(&self, file: &str) -> String {
        fs::read_to_string(self.0.path().join(file)).unwrap()
    }

    pub fn write(&self, file: &str, text: &str) -> &Station {
        let path = self.0.path().join(file);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
        self
    }

    pub fn append(&self, file: &str, text: &str) -> &Station {
        self.write(file, &format!("{}\n{text}\n", self.read(file)))
    }

    #[track_caller]
    pub fn replace(&self, file: &str, old: &str, new: &str) -> &Station {
        let text = self.read(file);
        assert!(text.contains(old), "{file} has no {old:?}");
        self.write(file, &text.replace(old, new))
    }

    /// Starts it with Olga, its owner, who is a grounder marine.
    pub fn start(&self) -> Mud {
        let mut mud = Mud::in_folder(self.0.path());
        mud.create("Olga", "grounder\nmarine").typed("Olga", &format!("claim {}", Sandbox::CLAIM_CODE));
        mud
    }
}

#[test]
fn the_sample_game_is_played_as_it_is_written() {
    let mut mud = Mud::in_folder(Path::new(SAMPLE));
    mud.connect("Ann").play(
        "HALFWAY STATION Air is metered. Mind the seals.
        Ann> Ann
        Ann> y
        Ann> correct horse
        Ann> correct horse
        grounder Raised under a sky. belter Long in the limb
        Race (grounder, belter):
        Ann> martian
        Type one of the two
        Ann> b
        Class (marine, engineer):
        Ann> marine
        Berth Nine ... <30hp 10c 100mv>
        Ann> score
        level 1 belter marine ... Charge: 10/10 ... Credits: 100
        Str 13, Int 12, Wis 12, Dex 14 ... Affects: infravision.
        Ann> who
        Level Race Class Name 1 belter marine Ann
        Ann> equipment
        a service pistol
        Ann> skills
        ! sword
        pistol ... wounding with one unarmed
        Ann> status
        All decks answer, Ann.
        Ann> kick
        There is no command 'kick'.
        Ann> hint
        Try a cargo drone ... The way to The Hold: north.
        Ann> north
        Ann> burst drone
        until is dead!
        wait 4
        Ann> get all corpse
        You get 5 credits
        Ann> skills
        ! pistol 5 [ ] 0%",
    );
    mud.create("Bob", "grounder\nengineer").play(
        "<30hp 50c 100mv>
        Bob> burst
        Only a marine learns burst.
        Bob> spells plasma
        Cost 6 charge ... Power 8, plasma Learnt by an engineer at level 1
        Bob> north
        Ann> remove pistol
        Ann> give pistol bob
        Bob> wield pistol
        No engineer can use a service pistol.",
    );
}

#[test]
fn clients_are_told_the_race_and_the_words_under_the_usual_field_names() {
    let mut mud = Station::new().start();
    mud.send("Olga", &[255, 253, 201]);
    let status = mud.update("Olga", "status");
    assert_eq!([&status["class"], &status["race"]], ["Marine", "Grounder"]);
    assert_eq!(status["gold"], 100);
    assert_eq!(mud.update("Olga", "vitals")["maxmp"], 10);
    let game = mud.update("Olga", "game");
    assert_eq!([&game["words"]["mana"], &game["words"]["gold"]], ["charge", "credits"]);
    let has = |name: &str| game["commands"].as_array().unwrap().contains(&name.into());
    assert_eq!(["status", "burst", "kick"].map(has), [true, true, false]);

    mud.create("Ann", "belter\nmarine").send("Ann", &[255, 253, 201]);
    let has_goto = |mud: &Mud| mud.update("Ann", "game")["commands"].as_array().unwrap().contains(&"goto".into());
    assert!(!has_goto(&mud));
    assert!(has_goto(mud.play("Olga> grant ann builder")));
}

#[test]
fn pages_on_classes_races_and_powers_are_made_from_the_data() {
    Station::new().start().play(
        "Olga> help classes
        marine Armoured, and hard to put down. engineer Makes
        Olga> help marine
        Hit points 30 at level 1, and 11 more a level Charge 10 at level 1
        Attributes Str 14 Races grounder and belter Starts with a service pistol Learns, by level burst 1
        Olga> help belter
        Attributes Str -1 and Dex +2 ... Affects infravision Resistances plasma -25
        Olga> help plasma arc
        cast plasma arc [FOE] A short circuit, aimed. Cost 6 charge
        Olga> help bur
        burst [FOE] Three quick shots.
        Olga> help elements
        plasma ^ in the HUD; strong against water
        Olga> help status
        Asks the station how it is.",
    );
}

#[test]
fn a_worlds_own_start_page_and_socials_win_and_a_page_in_the_folder_hides_no_other() {
    let station = Station::new();
    station
        .write("areas/pages.toml", "format = 1\n[[help]]\nkeywords = ['start']\ntext = 'Find the hold, and {coins}.'");
    station.append("areas/dock.toml", "[[social]]\nname = 'smile'\nalone = ['Your visor fogs.', '$n fogs up.']");
    station.write("help/air.txt", "# air\n\nIt is metered.\n");
    station.write("data/credits.txt", "Built by the night shift.\n");
    let mut mud = station.start();
    mud.play(
        "Olga> help start
        ! another server
        Find the hold, and credits.
        Olga> smi
        Your visor fogs.
        Olga> help air
        It is metered.
        Olga> help flee
        Flee
        Olga> credits
        Built by the night shift. ... DikuMUD",
    );
    station.write("help/start.txt", "# start\n\nAsk the quartermaster.\n");
    mud.play("Olga> reload\nOlga> help start\nAsk the quartermaster.");
}

#[test]
fn the_help_of_a_converted_world_comes_after_the_engines() {
    let pages = "format = 1
        [[help]]
        keywords = ['flee', 'bolt']
        text = 'Run for it.'";
    let station = Station::new();
    station.write("areas/common.toml", pages);
    station.start().play(
        "Olga> help flee
        Flee
        ! Run for it.
        Olga> help bolt
        This page came with the world ... Run for it.",
    );
    let station = Station::new();
    station.write("areas/pages.toml", pages);
    station.start().play("Olga> help flee\nRun for it.");
}

#[test]
fn hint_finds_prey_far_from_the_players_level_and_keeps_out_of_barred_rooms() {
    let station = Station::new();
    station.replace("areas/dock.toml", "level = 1\n", "level = 9\n");
    station.start().play("Olga> hint\nis a cargo drone. It is far above you ... The way to The Hold: north.");
    station.replace("areas/dock.toml", "exits.south = 100", "exits.south = 100\nanti = ['marine']");
    station.start().play("Olga> hint\nThere is nothing for you within a walk");
}

#[test]
fn a_reload_with_a_mistake_in_the_data_changes_nothing() {
    let station = Station::new();
    let mut mud = station.start();
    station.replace("data/classes.toml", "hp = [30, 11]", "hp = [60, 11]\nmanna = [1, 1]");
    mud.play(
        "Olga> reload
        Not reloaded ... classes.toml:4: error[unknown-key]: unknown key 'manna'; did you mean 'mana'?
        Olga> score
        Hit points: 30/30",
    );
    station.replace("data/classes.toml", "manna = [1, 1]", "");
    mud.play("Olga> reload\nReloaded\nwait 300\nOlga> score\nHit points: 60/60");
}
