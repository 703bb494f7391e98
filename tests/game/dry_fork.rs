//! The game in `examples/dry-fork`, as its players meet it. Nobody here is staff.

use std::path::Path;

use crate::harness::{Mud, PASSWORD};

const MOST_MOVES: usize = 30;
const MOST_FIGHTS: usize = 40;

fn dry_fork() -> Mud {
    Mud::in_folder(Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/examples/dry-fork")))
}

/// Rests to full health, and then fights one creature to the end, with a move whenever one can be made.
#[track_caller]
fn defeat(mud: &mut Mud, foe: &str) {
    mud.play(&format!("Rivet> rest\nwait 300\nRivet> stand\nRivet> kill {foe}\nYou attack"));
    for _ in 0..MOST_MOVES {
        if mud.screen().contains("is dead") {
            break;
        }
        mud.play("Rivet> wallop\nwait 4");
    }
    mud.play("is dead\nRivet> get all corpse");
}

/// Fights those in the room until the score shows that level. They come back only while the hunter is out of it.
#[track_caller]
fn hunt(mud: &mut Mud, foe: &str, level: u32, (way_out, way_back): (&str, &str)) {
    for _ in 0..MOST_FIGHTS {
        mud.play(&format!("Rivet> {way_out}\nwait 300\nRivet> {way_back}"));
        defeat(mud, foe);
        if mud.typed("Rivet", "score").contains(&format!("level {level}")) {
            return;
        }
    }
    panic!("{MOST_FIGHTS} fights with a {foe} did not bring level {level}: {}", mud.screen());
}

fn walk(mud: &mut Mud, path: &str) {
    for step in path.split(' ') {
        mud.play(&format!("wait 4\nRivet> {step}\nExits"));
    }
}

#[test]
fn a_prospector_finishes_all_three_quests() {
    let mut mud = dry_fork();
    mud.create("Rivet", "automaton\nprospector").play(
        "The Town Pump ... <35hp 10n 100st>
        Rivet> talk marshal
        Seed Corn ... Reward: 350 XP, 10 dollars and a two-gallon hat
        Rivet> quest accept",
    );
    walk(&mut mud, "s e");
    for _ in 0..2 {
        defeat(&mut mud, "rat");
    }
    walk(&mut mud, "w n");
    mud.play(
        "Rivet> talk marshal
        You have finished the quest 'Seed Corn'. ... You rise to level 2! ... Missing, Presumed Wet
        Rivet> quest accept
        Rivet> wear hat
        Rivet> e
        Rivet> buy lantern
        You buy a miner's lantern for ... dollars
        Rivet> hold lantern",
    );

    walk(&mut mud, "w s w w s");
    mud.play("Rivet> talk captain\nShift those dust devils");
    walk(&mut mud, "n w");
    for _ in 0..2 {
        defeat(&mut mud, "devil");
    }
    walk(&mut mud, "e e e n");
    mud.play("Rivet> talk marshal\nYou have finished the quest 'Missing, Presumed Wet'. ... You rise to level 3!");

    walk(&mut mud, "s w w w");
    hunt(&mut mud, "devil", 4, ("e", "w"));
    walk(&mut mud, "n");
    hunt(&mut mud, "coyote", 5, ("s", "n"));
    walk(&mut mud, "s e e e n");
    mud.play(
        "Rivet> talk marshal
        The Rainmaker
        Rivet> quest accept",
    );

    walk(&mut mud, "s w w w n w d s s");
    defeat(&mut mud, "rainmaker");
    mud.play("an iron-ribbed umbrella");
    walk(&mut mud, "n n u e s e e e n");
    mud.play("Rivet> talk marshal\nYou have finished the quest 'The Rainmaker'. ... a deputy's star");
}

#[test]
fn a_newcomer_reads_about_a_race_and_a_class_before_choosing() {
    dry_fork().connect("Mab").send("Mab", format!("Mab\ny\n{PASSWORD}\n{PASSWORD}\n").as_bytes()).play(
        "Race (drifter, revenant, automaton):
        Mab> help
        'help NAME' tells more. Race (
        Mab> help auto
        No card table will seat one. ... Bare hands clobber
        ! See also
        Mab> help revenant
        Starts in Boot Hill ... Race (
        Mab> revenant
        Mab> help gunhand
        a revolver, 24 cartridges
        Mab> help cardsharp
        25 dollars ... Class (gunhand, prospector, cardsharp):
        Mab> cardsharp
        Boot Hill
        Mab> east
        The Residents' Lounge",
    );
}

#[test]
fn a_revolver_spends_its_cartridges_for_good() {
    let mut mud = dry_fork();
    mud.create("Slim", "drifter\ngunhand").play(
        "Slim> s
        Slim> shoot rat east
        You need to wield a weapon that shoots
        Slim> wield revolver",
    );
    for _ in 0..8 {
        mud.retry("Slim", "shoot rat east", "a pack rat to the east");
        mud.play("wait 60");
    }
    mud.play("Slim> inventory\n16\nSlim> e\nThe Grain Shed\n! artridge");
}

#[test]
fn a_shot_that_wounds_is_told_with_its_weapons_verb() {
    let mut mud = dry_fork();
    mud.create("Mab", "drifter\ngunhand").play("Mab> s");
    mud.create("Slim", "drifter\ngunhand").play("Slim> s\nSlim> wield revolver");
    mud.retry("Slim", "shoot rat east", "You plug a pack rat to the east");
    mud.play("Mab: Slim plugs a pack rat to the east");
}

#[test]
fn a_drain_at_full_health_says_nothing_of_healing() {
    let mut mud = dry_fork();
    mud.create("Mab", "revenant\ncardsharp").play(
        "Mab> d
        Mab> s
        Mab> s
        Mab> s
        Mab> e
        Mab> deal chill rat
        You deal chill. ... a pack rat
        ! no wounds",
    );
}

#[test]
fn its_commands_and_its_help_agree() {
    dry_fork().create("Slim", "drifter\ngunhand").play(
        "Slim> toss
        You toss a dollar. It comes down
        Slim> help second wind
        Second wind breather ... +30 stamina
        Slim> use second wind
        Type 'breather' to use second wind.
        Slim> s
        Slim> breather
        You feel refreshed.
        wait 8
        Slim> help vamoose
        Flee ... vamoose
        Slim> help hexes
        Hexes hexes
        Slim> help jinx
        -4 hitroll for 30 seconds
        Slim> help buffalo
        a blow with 40% of your usual damage; a stun of 1 round
        Slim> help pickaxe
        Skills grow by use
        Slim> help brimstone
        Elements",
    );
}
