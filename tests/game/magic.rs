use crate::harness::{Mud, hero, mud};

#[test]
fn a_spell_is_named_in_any_of_dikus_ways_and_costs_mana() {
    for line in
        ["cast 'fire bolt' hare", "c fire hare", "cast fire bolt at hare", "c 'f b' hare", "CAST \"Fire Bolt\" hare"]
    {
        hero("mage", 1).play(&format!("Alice# load mob 200\nAlice> {line}\nYou cast fire bolt. ... 44m"));
    }
}

#[test]
fn every_refusal_says_why_and_costs_nothing() {
    let mut mud = hero("mage", 1);
    mud.play(
        "Alice> cast fyre
        There is no spell 'fyre'.
        Alice> cast fireball
        You learn fireball at level 15.
        Alice> cast smite
        Only a cleric learns smite.
        Alice> c fire
        name a target
        Alice> c fire orc
        You see nobody called 'orc' here.
        Alice> c fire self
        You decide against it.
        Alice> n
        Alice> c light
        No magic works in this place.
        Alice# goto 9900
        Alice> c fire quartermaster
        peaceful ... 50m",
    );

    for _ in 0..12 {
        mud.play("Alice> c light\nwait 2");
    }
    mud.play("You need 6 mana for light");
}

#[test]
fn resistances_weaken_immunise_and_heal() {
    let mut mud = hero("mage", 9);
    mud.play("Alice# load mob 204").retry("Alice", "c fire undine", "That is a weak point!");
    mud.retry("Alice", "c stone", "An undine is immune.").retry(
        "Alice",
        "c chill",
        "An undine drinks in your chill touch! You heal an undine.",
    );
}

#[test]
fn holy_and_dark_go_by_alignment_and_are_allowed_by_what_they_would_do() {
    let mut mud = hero("cleric", 3);
    mud.join("Bob", "warrior").play("Bob# goto 200\nBob> autosac");
    for _ in 0..8 {
        mud.kill_dummy("Bob");
    }
    mud.play(
        "Bob> score
        (evil)
        Alice> cast 'cure light' bob
        Cure light harms the evil, so it would harm Bob.
        Alice> cast blight bob
        You cast blight. Bob has no wounds to heal.
        wait 2
        Alice# load mob 101
        Alice> cast smite dummy
        A dummy has no wounds to heal.
        ! foe",
    );
    mud.retry("Alice", "cast 'dark mending' dummy", "A dummy is dead!");
}

#[test]
fn affects_are_listed_saved_and_wear_off() {
    hero("cleric", 1).play(
        "Alice> cast armor
        wait 100
        crash
        Alice> affects
        armor 8 minutes +20 armor
        wait 600
        The effect of armor ends.
        Alice> affects
        Nothing affects you.",
    );
}

#[test]
fn potions_scrolls_wands_and_staves_cost_no_mana_and_run_out() {
    let mut mud = mud(&["Alice"]);
    mud.play(
        "Alice# load obj 203
        Alice# load obj 204
        Alice# load obj 205
        Alice# load obj 9903
        Alice> recite scroll quartermaster
        peaceful
        Alice> quaff potion
        The air hardens about you. ... The dark turns red
        wait 2
        Alice# goto 200
        Alice# load mob 204
        Alice> recite scroll undine
        it crumbles ... bolt of fire ... 20m
        wait 2
        Alice> brandish
        its last charge ... white dart
        wait 2
        Alice> use staff
        no charges left
        Alice> zap
        You point an ash wand.
        wait 2
        crash
        Alice> examine wand
        4 charges
        Alice> inventory
        ! scroll
        ! potion",
    );
}

#[test]
fn mobiles_cast_and_poison_ignores_immunity() {
    hero("warrior", 5).play(
        "Alice# load mob 203
        Alice> kill witch
        until A witch casts fire bolt.
        Alice# load obj 208
        Alice> wear cloak
        until The poison burns in you.",
    );
}

#[test]
fn sleep_charm_and_orders() {
    let mut mud = hero("mage", 20);
    mud.play("Alice# load mob 200\nAlice> cast sleep hare\nA hare falls asleep.\n! foe\nwait 2\nAlice> cast charm hare\nA hare now follows you").play(
        "wait 2
        Alice> e
        A hare arrives
        Alice> order hare drop all
        They understand only
        Alice> order hare goto 100
        They understand only
        Alice> order hare say yes
        A hare says, 'yes'
        until A hare shakes off a charm.",
    );
}

#[test]
fn travel_and_knowledge_respect_their_wards() {
    let mut mud = hero("mage", 19);
    mud.join("Bob", "warrior").play(
        "Alice> cast summon bob
        only a player who is in your group or active party",
    );
    mud.form_party(&["Alice", "Bob"]).play(
        "Alice> cast summon bob
        Bob is drawn here
        wait 4
        Bob# load obj 208
        Alice> cast locate cloak
        a dim cloak with Bob
        Bob> wear cloak
        wait 4
        Alice> cast locate cloak
        You sense nothing
        wait 4
        Alice> look bob
        ! cloak
        Alice> cast teleport
        You cast teleport. ... Exits",
    );
}

/// Each ailment, and the spell that is only for it.
const CURES: [(&str, &str); 3] =
    [("blindness", "cure blindness"), ("poison", "cure poison"), ("curse", "remove curse")];

#[test]
fn a_cure_is_refused_until_there_is_something_for_it_to_lift() {
    for (ailment, cure) in CURES {
        let mut mud = hero("cleric", 30);
        mud.play(&format!("Alice# load mob 102\nAlice> cast '{cure}' mule\n! You cast\n292m"));
        mud.play(&format!("Alice> cast {ailment} mule\nwait 4\nAlice> cast '{cure}' mule\nYou cast {cure}."));
    }
}

/// The powers that the class learns, of those in the game's data.
fn powers_of(mud: &mut Mud, class: &str) -> Vec<&'static str> {
    let headings = include_str!("../../data/powers.toml").lines().filter_map(|line| line.strip_prefix('['));
    let mut names: Vec<&str> = headings.map(|heading| heading.trim_matches([']', '"'])).collect();
    // A passive power is never tried, and one that needs an opening has a test of its own.
    let data: toml::Table = include_str!("../../data/powers.toml").parse().unwrap();
    names.retain(|name| {
        data.get(*name).is_some_and(|power| ["passive", "needs"].iter().all(|key| power.get(key).is_none()))
    });
    names.retain(|name| !CURES.iter().any(|(_, cure)| cure == name));
    names.retain(|name| mud.typed("Alice", &format!("spells '{name}'")).contains(&format!("a {class} at level")));
    names
}

/// Alice, who is wounded, tries the power in a fresh scene. Returns whether it was paid for and did something.
fn power_works(mud: &mut Mud, name: &str, room: u32, target: &str) -> bool {
    let goto = format!("goto {room}");
    let mut scene = vec!["peace", &goto, "purge", "zreset", "restore", "set self hp 100"];
    if target == "bob" {
        scene.extend(["transfer bob", "restore bob", "force guard kill bob"]);
    }
    if target == "fighting" {
        scene.push("force guard kill alice");
    }
    mud.set_scene("Alice", &scene);
    let reserves = |mud: &Mud| {
        let vitals = mud.update("Alice", "vitals");
        vitals["mp"].as_i64().unwrap() + vitals["mv"].as_i64().unwrap()
    };
    let before = reserves(mud);
    let answer = mud.typed("Alice", &format!("cast '{name}' {}", target.replace("fighting", "")));
    // One that gives moves back is paid for by its cooldown.
    let is_paid = reserves(mud) < before || (name == "rally" && answer.contains("You have had worse"));
    mud.play("wait 4");

    let (answer, _prompt) = answer.rsplit_once('<').unwrap();
    let outcome = answer.replace(&format!("You cast {name}."), "");
    let failures = ["avoids your", "You miss", "blocks your", "cannot get between", "catches your hand", "lock holds"];
    is_paid && !outcome.trim().is_empty() && !failures.iter().any(|failure| outcome.contains(failure))
}

#[test]
fn every_power_of_every_class_can_be_tried_on_anything_and_works_on_something() {
    // An armed guard stands in room 204, the warden is far from it, room 100 has a locked gate, and 111 has a sky.
    let aims = [
        (204, ""),
        (204, "guard"),
        (204, "fighting"),
        (204, "self"),
        (204, "bob"),
        (204, "warden"),
        (204, "coins guard"),
        (204, "sword"),
        (100, "gate"),
        (111, ""),
    ];
    for (class, fewest) in [("warrior", 5), ("thief", 9), ("cleric", 45), ("mage", 50)] {
        let mut mud = hero(class, 30);
        mud.join("Bob", "warrior").play("Bob# advance self 30\nAlice# load obj 9900\nAlice> wield sword");
        // This asks for GMCP, which reports her mana and moves.
        mud.send("Alice", &[255, 253, 201]);
        let names = powers_of(&mut mud, class);
        assert!(names.len() >= fewest, "a {class} has only {names:?}");
        for name in names {
            let mut works_on_something = || {
                let outcomes = aims.map(|(room, target)| power_works(&mut mud, name, room, target));
                outcomes.contains(&true)
            };
            // A blow may miss and a spell may be resisted, but not this many times.
            assert!((0..20).any(|_| works_on_something()), "{name} never worked for a {class}");
        }
    }
}
