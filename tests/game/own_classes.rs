//! Classes, races and skills of a game's own.

use crate::harness::Mud;
use crate::own_game::Station;

#[test]
fn a_race_and_a_class_must_allow_each_other() {
    let station = Station::new();
    station.append("data/classes.toml", "races = ['grounder']\n[captain]\nabout = 'Is appointed.'\nplayable = false");
    station.append("data/races.toml", "[drone]\nabout = 'Is built.'\nplayable = false");
    station.start().create("Ann", "belter").play(
        "Race (grounder, belter): ... Class (marine):
        Ann> engineer
        No belter can be an engineer. Choose your race again. ... Race (grounder, belter):
        Ann> grounder
        Class (marine, engineer):
        Ann> captain
        Type one of the two
        Ann> e
        Welcome, Ann.",
    );
}

#[test]
fn with_one_race_nobody_is_asked_and_everyone_is_of_it() {
    let station = Station::new();
    station.write("data/races.toml", "[grounder]\nabout = 'Raised under a sky.'");
    station.start().create("Ann", "engineer").play("! Race (\nAnn> score\nlevel 1 grounder engineer");
}

#[test]
fn a_character_starts_and_grows_by_the_sum_of_class_and_race() {
    let station = Station::new();
    station.append(
        "data/races.toml",
        "hp = [5, 2]\nmoves = [-20, 0]\nstart_room = 101\nkit = [100]\ngold = 7\nsize = 'small'",
    );
    station
        .append("data/powers.toml", "[drift]\nabout = 'Floats.'\nraces = { belter = 3 }\naim = 'myself'\nmove = true");
    station.append("data/powers.toml", "effects = [{ affect = { seconds = 60, gives = ['flying'] } }]");
    station.append("mudlark.toml", "[game]\nstarting_gold = 55");
    station.start().create("Ann", "belter\nmarine").play(
        "The Hold
        Ann> score
        Hit points: 35/35 ... Moves: 80/80 ... Credits: 7 ... Load: 4/120 lb
        Ann> drift
        You learn drift at level 3.
        Olga> drift
        Only a belter learns drift.
        Olga> score
        Credits: 55 ... Load: 2/172 lb
        Olga> advance ann 3
        Ann> drift
        wait 3
        Ann> score
        Hit points: 61/61 ... Affects: infravision and flying.",
    );
}

#[test]
fn rooms_items_and_shops_can_require_or_bar_a_class_or_a_race() {
    let station = Station::new();
    station.replace(
        "areas/dock.toml",
        "exits.south = 100",
        "exits.south = 100\nonly = ['engineer', 'marine', 'belter']",
    );
    station.replace("areas/dock.toml", "anti = [\"engineer\"]", "only = ['engineer']");
    station.append("areas/dock.toml", "[[shop]]\nkeeper = 100\nsells = [100]\nrefuses = ['belter']");
    station.start().create("Ann", "belter\nmarine").create("Bob", "grounder\nengineer").play(
        "Bob> north
        Only a belter may go there.
        Ann> wield pistol
        Only an engineer can use a service pistol.
        Ann> look pistol
        only for engineer
        Ann> north
        The Hold
        Ann> list
        will not serve belter customers.",
    );
}

#[test]
fn a_mobile_has_what_its_race_gives_and_scripts_read_both() {
    let station = Station::new();
    let race = "[hulk]\nabout = 'Vast.'\nplayable = false\nsize = 'huge'\nattack = 'crush'\nresist = { plasma = 100 }";
    station.append("data/races.toml", race);
    station.replace("areas/dock.toml", "level = 1\n", "level = 1\nrace = 'hulk'\nhp = '1d1+5000'\ntriggers = [100]\n");
    let script = "say %self.size% %self.race% greets %actor.race% %actor.class%";
    station.append("areas/dock.toml", &format!("[[trigger]]\nvnum = 100\non = ['greet']\nscript = '{script}'"));
    station.replace("data/powers.toml", "attack = \"blast\" } }]", "attack = 'blast' } }, { stun = 1 }]");
    let mut mud = station.start();
    mud.create("Bob", "belter\nengineer").play(
        "Bob> north
        huge Hulk greets Belter Engineer
        Bob> look drone
        A cargo drone is a hulk.",
    );
    mud.retry("Bob", "cast plasma drone", "drone is immune.").play("until crushes you");
    mud.play("Olga> north").retry("Olga", "burst drone", "Your burst strikes").play("keeps its feet.");
}

#[test]
fn the_huge_do_not_fit_in_a_tunnel() {
    let station = Station::new();
    station.append("data/races.toml", "size = 'huge'");
    station.replace("areas/dock.toml", "exits.south = 100", "exits.south = 100\nflags = ['tunnel']");
    station.start().create("Ann", "belter\nmarine").play("Ann> north\nYou are too big to fit in there.");
}

#[test]
fn the_staff_can_set_class_race_and_attributes_and_they_are_saved() {
    Station::new().start().create("Ann", "belter\nmarine").play(
        "Olga> set ann class engneer
        did you mean 'engineer'?
        Olga> set ann race beltr
        did you mean 'belter'?
        Olga> set ann str 41
        from 3 to 40
        Olga> set ann str 18
        Olga> set ann charge 3
        Ann> score
        Charge: 3/10 ... Str 18,
        Olga> set ann race none
        Olga> set ann class engineer
        crash
        Ann> score
        level 1 engineer ... Str 17, Int 15, Wis 12, Dex 12
        ! infravision",
    );
}

/// Takes the engineer, the belter and the pistol skill out of the game, and returns a way to put them back.
fn take_away(station: &Station) -> impl Fn() {
    let files = ["data/classes.toml", "data/races.toml", "data/skills.toml", "data/powers.toml", "areas/dock.toml"];
    let originals = files.map(|file| station.read(file));
    for (file, text) in files.iter().zip(&originals) {
        station.write(file, &text.replace("engineer", "medic").replace("belter", "lunar").replace("pistol]", "laser]"));
    }
    station.replace("areas/dock.toml", "skill = \"pistol\"", "skill = 'laser'");
    move || {
        for (file, text) in files.iter().zip(&originals) {
            station.write(file, text);
        }
    }
}

fn with_a_trained_engineer(station: &Station) -> Mud {
    let mut mud = station.start();
    mud.create("Ann", "belter\nengineer")
        .play("Olga> advance ann 5\nOlga> skillset ann pistol 11\nhas a pistol skill of 11");
    mud
}

#[test]
fn a_character_keeps_a_class_race_and_skill_that_have_gone_across_restarts() {
    let station = Station::new();
    let mut mud = with_a_trained_engineer(&station);
    let put_back = take_away(&station);
    mud.play(
        "crash
        Ann: no longer has your class, engineer. You play as a marine
        no longer has your race, belter.
        Ann> score
        level 5 marine ... Credits: 100
        Ann> skills
        ! pistol
        Olga> advance ann 6
        Ann> save",
    );
    put_back();
    mud.play("crash\nAnn:\n! no longer\nAnn> score\nlevel 6 belter engineer\nAnn> skills\npistol 11");
}

#[test]
fn a_reload_takes_a_class_away_and_gives_it_back_under_a_player() {
    let station = Station::new();
    let mut mud = with_a_trained_engineer(&station);
    mud.create("Bob", "belter");
    let put_back = take_away(&station);
    mud.play(
        "Olga> reload
        Ann: no longer has your class, engineer.
        Ann> cast plasma
        Only a medic learns plasma arc.
        Olga> reload
        Ann:
        ! no longer
        Bob> medic
        Welcome, Bob.",
    );
    put_back();
    mud.play("Olga> reload\nAnn: You are a belter engineer again.\nAnn> spells\nplasma arc 6 charge now");
}

#[test]
fn a_ranged_weapon_trains_its_own_skill() {
    let station = Station::new();
    station.replace("areas/dock.toml", "damage = \"1d6\"", "damage = '1d6', max = 3, ammo = 'round'");
    station.replace("data/classes.toml", "kit = [100]", "kit = [100, 101]");
    let ammo = "keywords = 'clip'\nname = 'a clip'\nlook = 'A clip.'\ntype = 'ammo'";
    let rounds = "ammo = { kind = 'round', damage = '1d2', count = 50 }";
    station.append("areas/dock.toml", &format!("[[object]]\nvnum = 101\n{ammo}\n{rounds}"));
    let mut mud = station.start();
    mud.retry("Olga", "shoot drone north", "[").play("wait 4\nOlga> skills\npistol 5 [## ] 26%");
}
