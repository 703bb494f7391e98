use crate::harness::{ANNEX, Mud, PROVING_GROUND, hero, mud};

const HIVE: &str = r#"format = 1
area = { name = "The Hive", vnums = [300, 399] }
room = [
  { vnum = 300, name = "The Comb", description = "Wax.", exits.down = 301 },
  { vnum = 301, name = "The Brood Cell", description = "Wax.", floor = 10, exits.up = 300 },
]
mobile = [
  { vnum = 300, keywords = "drone", name = "a drone", look = "A drone.", lore = "It hums.", level = 1, hp = "1", thac0 = 30, ac = 14, family = "bees" },
  { vnum = 301, keywords = "queen", name = "the queen", look = "The queen.", level = 1, hp = "9000", thac0 = 30, ac = 14, damage = "0", abilities = ["buzz"], resist = { fire = -50 }, family = "bees" },
  { vnum = 302, keywords = "nurse", name = "a nurse", look = "A nurse.", level = 5, hp = "9000", thac0 = 30, damage = "0", abilities = ["swarm"] },
]
ability = [
  { name = "jab", about = "A free sting.", aim = "foe", cooldown = 10, effects = [{ damage = { power = 9 } }] },
  { name = "buzz", about = "A long buzz.", aim = "foes", cooldown = 60, warning = "beats her wings", effects = [{ damage = { element = "wind", power = 1 } }] },
  { name = "swarm", about = "Calls a bee.", aim = "myself", mana = 30, cooldown = 60, effects = [{ conjure = { name = "a bee", seconds = 10 } }] },
]
family = [{ name = "bees", tree = [{ ability = "jab", cost = 2 }, { ability = "swarm", cost = 4, needs = ["jab"] }] }]
"#;

fn hive() -> Mud {
    let mut mud = Mud::new(&[PROVING_GROUND, ANNEX, HIVE], &["start_room=9900"]);
    mud.join("Alice", "warrior");
    mud.play("Alice# goto 300\nAlice> scroll 0");
    mud
}

const KILL: &str = "Alice# load mob 300\nAlice> kill drone\nuntil is dead!";

#[test]
fn depth_shows_in_stat_and_consider() {
    mud(&["Alice"]).play(
        "Alice# goto 9902
        (floor 10)
        Alice# stat newt
        hp 81/81 ... floor 10; ATK 50, CON 50, INT 50
        Alice> consider newt
        damage +35%, hit points +35%, cooldowns -35%
        Alice> up
        Alice# goto 9901
        Alice# load mob 9901
        Alice# stat newt
        hp 60/60",
    );
}

#[test]
fn a_strong_ability_is_announced_comes_sooner_at_depth_and_can_be_spoilt() {
    let uses = |room: u32| {
        let mut mud = hive();
        mud.play(&format!("Alice# advance alice 20\nAlice# goto {room}\nAlice# load mob 301\nAlice> kill queen"));
        mud.play(
            "until The queen beats her wings! Next round: buzz, at everyone.\n! uses buzz\nwait 2\nThe queen uses buzz.\nwait 590",
        );
        mud.screen().matches("uses buzz").count()
    };
    assert!(uses(301) >= uses(300) + 3);
    hive().play("Alice# advance alice 20\nAlice# load mob 301\nAlice> kill queen\nuntil beats her wings\nAlice> bash\nThat spoils the queen's buzz.\nwait 3\n! uses buzz");
}

#[test]
fn what_a_mobile_summons_fights_for_it_and_melts_away() {
    hive().play("Alice# advance alice 20\nAlice# load mob 302\nAlice> kill nurse\nuntil A bee takes shape.\nuntil A bee\nuntil A bee melts away.");
}

#[test]
fn an_entry_fills_in_by_meeting_fighting_trying_and_seeing() {
    let mut mud = hive();
    mud.join("Bob", "mage").play(
        "Bob> bestiary queen
        Your bestiary has no 'queen'.
        Alice# load mob 301
        Bob# goto 300
        Bob> bestiary queen
        The queen (20% known) ... Level unknown: fight one ... Ability unknown
        Bob> cast fire queen
        until uses buzz
        Bob> bestiary queen
        Level 1 ... Body unknown ... Resists fire -50, the rest unknown ... buzz (free): A long buzz.
        Bob> bestiary
        the queen bees 0 63%",
    );
}

#[test]
fn kills_buy_abilities_which_are_bound_used_and_outlast_their_area() {
    let mut mud = hive();
    mud.play(KILL).play(
        "You gain 1 insight into bees (1).
        Alice> bestiary bees
        [ ] jab: open, 2 insight ... [-] swarm: locked, 4 insight, needs jab
        Alice> learn jab
        Jab costs 2 insight into bees, and you have 1.
        Alice> bind 3 jab
        You have not learnt jab.
        Alice> down",
    );
    mud.play(KILL).play("You gain 4 insight into bees (5). That is enough").play(KILL).play(
        "Alice> learn swarm
        You must learn jab before swarm.
        Alice> learn jab
        You learn jab! ... 'bind jab'
        Alice> learn swarm
        Alice> bind 9 jab
        The slots are 1 to 8.
        Alice> 3
        Slot 3 is empty.
        Alice> bind 3 'jab'
        Alice> bind 4 swarm
        Alice> prompt hud
        [1- 2- 3>free 4o!30 5-
        Alice# load mob 301
        Alice> 3 queen
        You use jab. ... 3>(10s)
        wait 2
        Alice> hud
        1 (empty) ... 3 > jab free in 8 seconds 4 o swarm 30 too little mana",
    );
    let hud = mud.send("Alice", &[255, 253, 201]).update("Alice", "hud");
    assert_eq!(
        (hud[0]["mana"].as_u64(), hud[2]["mana"].as_u64(), hud[3]["state"].as_str()),
        (None, Some(0), Some("unaffordable"))
    );
    mud.play("wait 1")
        .crash(Some(&[PROVING_GROUND]))
        .play("Alice> hud\njab not yours just now\nAlice> bestiary drone\nSlain 3\nAlice> 3\nno jab\nAlice> save");
    mud.crash(Some(&[PROVING_GROUND, HIVE]))
        .play("Alice> bestiary bees\nyou have 3 insight ... [*] jab: learnt\nAlice> unbind 3\nIt was jab.");
}

#[test]
fn the_weak_give_no_insight_and_a_mobile_with_no_data_has_a_page_and_a_family() {
    hero("warrior", 7).play("Alice# goto 9901\nAlice> kill rat\nuntil no experience or insight\nAlice> bestiary rat\nA barn rat noses ... Tree of vermin: you have 0 insight");
}
