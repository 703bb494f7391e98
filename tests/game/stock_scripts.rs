//! The sample worlds' own scripts.

use crate::harness::{Mud, world};

#[test]
#[ignore = "needs the sample worlds"]
fn tbamuds_scenes_end_as_their_scripts_say() {
    let mut mud = Mud::new(&[&world("tbamud")], &[]);
    mud.join("Alice", "warrior");
    mud.play("Alice# advance self 20\nAlice# load obj 3030\nAlice> hold torch");
    for scene in [
        // The dump pays for what is dropped there.
        "Alice# goto 3030\nAlice# load obj 3021\nAlice> drop sword\nawarded\nAlice> score\n! Gold: 100 ",
        // A spoken word opens a way, which closes again.
        "Alice# goto 24144\nAlice> say exit\nuntil wooden door\nAlice> exits\nwest\nuntil collapses\nAlice> west\ncannot go",
        // A guard bars his guild.
        "Alice# goto 3017\nAlice> south\nblocks your way\nAlice# set self class mage\nAlice> south\nAlice# stat room\n3018",
        // A shard refuses a mage.
        "Alice# load obj 2728\nAlice> wear shard\nnot for you\n! You wear\nAlice# set self class warrior\nAlice> wear shard\nYou wear",
        // A pit stuns and does not kill.
        "Alice# goto 3001\nAlice# attach room 3300\nAlice> south\nAlice> north\nwait 4\nAlice> affects\npoison ... <1hp\nAlice# restore\nAlice# detach room",
        // A chef refuses what he cannot cook.
        "Alice# goto 3001\nAlice# load mob 20199\nAlice# load obj 3021\nAlice> give sword chef\ncan't cook\nAlice> inventory\nsword\nAlice# purge",
        // A child plays a clapping game.
        "Alice# load mob 11816\nAlice> say in the wood.\nuntil If I should\nAlice# purge",
        // Pirates take a captive.
        "Alice# load mob 8305\nAlice> surrender\nuntil captive\nwait 60\nAlice# stat room\n8392",
        // A creature leaves something when it dies. It is invisible, so it must start the fight.
        "Alice# goto 3014\nAlice# purge\nAlice# load mob 13005\nuntil attacks you!\nAlice# set suicide hp 1\nuntil is dead!\nAlice> look in corpse\nIt holds",
        // Marbles trip the clumsy.
        "Alice# goto 3001\nAlice# load obj 27147\nAlice> drop marbles\nAlice> south\nfall flat\nAlice> south\nYou are sitting.\nAlice> stand\nAlice# purge marbles",
        // A dress burns whoever wears it.
        "Alice# load obj 2772\nAlice> wear dress\nuntil burns you\nAlice> remove dress",
        // A shelf shuts a secret way.
        "Alice# goto 55528\nAlice> close shelf\ncreaks closed\nAlice> north\nAlice# stat room\n55528",
    ] {
        mud.play(scene);
    }
}

#[test]
#[ignore = "needs the sample worlds"]
fn a_bot_tours_every_room_of_tbamud() {
    tour("tbamud", 350);
}

#[test]
#[ignore = "needs the sample worlds"]
fn a_bot_tours_every_room_of_the_older_worlds() {
    // Of these, only Merc comes with scripts.
    for (name, fewest_scripts) in [("rom-2.4", 0), ("merc-2", 15), ("circle-3", 0), ("diku-alfa", 0)] {
        tour(name, fewest_scripts);
    }
}

/// In each room the bot talks, greets, fights, loots and tries the ways out. It takes at least a game day.
/// It is staff, so that it can reach every room and see there.
fn tour(name: &str, fewest_scripts: usize) {
    let mut mud = Mud::new(&[&world(name)], &[]);
    mud.join_as_staff(&["Alice"]);
    mud.play("Alice> advance self 30\nAlice> holylight\nAlice> scroll 0\nAlice> brief");
    let rooms = mud.sandbox.room_vnums();
    assert!(rooms.len() > 500, "{name} has only {} rooms", rooms.len());
    for (index, room) in rooms.iter().enumerate() {
        let [way, back] = [["north", "south"], ["east", "west"], ["south", "north"], ["west", "east"]][index % 4];
        mud.typed("Alice", &format!("goto {room}"));
        // A bash in the last room may hold the line back.
        mud.catch_up("Alice");
        let sight = mud.screen().to_lowercase();
        assert!(sight.contains(&format!("[{room}]")), "{name}, room {room}: {sight}");
        let word =
            sight.rsplit('[').next().unwrap_or("").split(' ').filter(|word| word.len() > 3).nth(1).unwrap_or("x");
        let word = word.trim_matches(|end: char| !end.is_alphabetic());
        let lines = format!(
            "say hello yes {word}|get all|wear all|look {word}|give 1 coins {word}|kill {word}|WAIT|peace|get all corpse|drop all|restore|{way}|{back}|WAIT"
        );
        for line in lines.split('|') {
            if line == "WAIT" { mud.sandbox.pulse(10) } else { drop(mud.typed("Alice", line)) }
        }
    }
    mud.play("wait 1800");
    let report = mud.sandbox.script_report();
    let failed: Vec<_> = report.iter().filter(|(_, error)| !error.is_empty()).collect();
    println!(
        "{name}: {} rooms; {} scripts ran, {} with an error: {failed:#?}",
        rooms.len(),
        report.len(),
        failed.len()
    );
    assert!(report.len() >= fewest_scripts, "{name}: only {} scripts ran", report.len());
    assert!(failed.len() * 10 <= report.len());
}
