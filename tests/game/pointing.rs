//! What the page is offered to point at, and that all of it works.

use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;
use serde_json::{Value, json};

use crate::harness::{Mud, hero, mud, world};
use crate::tab::Tab;

const WINDOWS: [&str; 11] =
    ["pack", "abilities", "players", "quests", "party", "clan", "mail", "shop", "market", "auctions", "bank"];
/// An action may be refused by the rules, but never because its command is malformed or names nothing.
const NONSENSE: [&str; 8] = [
    "no command",
    "Usage",
    "type it in full",
    "'#",
    "has no such thing",
    "no such letter",
    "Name one of your quests",
    "too large a number",
];

fn labels(actions: &[Value]) -> Vec<&str> {
    actions.iter().map(|action| action["label"].as_str().unwrap()).collect()
}

fn rows(tab: &Tab, section: usize) -> &Vec<Value> {
    tab.data("Page.Sheet")["sections"][section]["rows"].as_array().unwrap()
}

#[test]
fn the_likeliest_thing_comes_first() {
    let mut mud = Mud::new(&[], &[]);
    mud.join("Bob", "warrior");
    let mut ann = Tab::create(&mut mud, "Ann");
    assert_eq!(labels(&ann.menu(&mut mud, "@Bob"))[..2], ["Trade", "Invite to a party"]);
    let mut first = Vec::new();
    for (way, name) in [("look", "the pump fountain"), ("up", "Miss Thrupp"), ("east", "a blacking beetle")] {
        ann.line(&mut mud, way);
        let id = ann.id_of(name);
        first.push(ann.menu(&mut mud, &id)[0]["label"].clone());
    }
    assert_eq!(first, ["Drink", "Talk", "Attack"]);
    assert_eq!(labels(&ann.menu(&mut mud, "@Bob"))[..2], ["Invite to a party", "Tell"]);
}

#[test]
fn pointing_reaches_only_what_can_be_seen() {
    let mut mud = mud(&["Bob"]);
    let mut ann = Tab::create(&mut mud, "Ann");
    let bob = ann.id_of("Bob");
    let sword = ann.id_of("a notched sword");
    mud.play("Bob> get sword").grant("Bob", "admin").play("Bob> invis");
    for subject in [&bob, &sword, "east", "", "@", "99999999999999999999999"] {
        assert_eq!(ann.menu(&mut mud, subject), [Value::Null; 0], "{subject}");
    }
    ann.menu(&mut mud, "@Bob");
    assert_eq!(ann.data("Page.Menu")["about"][0], "Not playing just now.");
    assert_eq!(Tab::open(&mut mud, "visitor").data("Page.Welcome")["players"], json!(["Ann"]));
}

#[test]
fn a_button_means_its_own_letter_however_the_list_has_changed() {
    let mut mud = mud(&["Bob"]);
    let mut ann = Tab::create(&mut mud, "Ann");
    mud.play("Bob> mail ann One\nBob> 1\nBob> @\nBob> mail ann Two\nBob> 2\nBob> @");
    ann.post(&mut mud, json!({ "window": "mail" }));
    assert_eq!(ann.data("Page.Unread"), 2);
    let burn = rows(&ann, 0)[1]["actions"][2]["command"].as_str().unwrap().to_owned();
    assert!(ann.line(&mut mud, &burn).contains("You burn the letter from Bob: One"));
    assert!(ann.line(&mut mud, &burn).contains("You have no such letter."));
}

#[test]
fn an_open_window_follows_what_others_do_and_compares_gear() {
    let mut mud = mud(&["Bob"]);
    let mut ann = Tab::create(&mut mud, "Ann");
    ann.post(&mut mud, json!({ "window": "market" }));
    assert!(rows(&ann, 0).is_empty());
    mud.play("Bob# load obj 9901\nBob> get all\nBob> market sell cap for 7\nwait 1");
    let cap = &rows(ann.read(&mut mud), 0)[0];
    assert_eq!([&cap["name"], &cap["note"], &cap["comparison"]["verdict"]], ["a leather cap", "7 coins", "better"]);
}

#[test]
fn the_games_advice_is_linked_and_no_players_words_are() {
    let mut mud = mud(&["Bob"]);
    let mut ann = Tab::create(&mut mud, "Ann");
    mud.grant("Ann", "admin");
    ann.line(&mut mud, "lok");
    assert_eq!(ann.links(), ["look"]);

    ann.line(&mut mud, "wiznet on");
    let bait = "{yellow}flee{reset} or 'flee'";
    for verb in ["say", "emote", "tell ann", "gossip", "title", "description", "bug", "whisper ann"] {
        mud.sandbox.pulse(50);
        mud.typed("Bob", &format!("{verb} {bait}"));
    }
    mud.play(&format!("Bob> mail ann {bait}\nBob> {bait}\nBob> @"));
    for line in ["look bob", "finger bob", "mail read", "replay", "history gossip", "who"] {
        mud.sandbox.send(ann.client, json!({ "line": line }).to_string().as_bytes());
    }
    assert!(ann.read(&mut mud).text().matches(bait).count() >= 8, "{}", ann.text());
    assert!(!ann.links().contains(&"flee"));
}

#[test]
fn no_player_can_put_a_command_into_anothers_button() {
    let mut mud = mud(&["Bob"]);
    let mut ann = Tab::create(&mut mud, "Ann");
    ann.line(&mut mud, "semicolons on");
    mud.play(
        "Bob> mail ann Hi;.q;give 9 coins bob
        Bob> Hello.
        Bob> @
        Bob# advance bob 10
        Bob# set bob gold 1000
        Bob> clan found The 'remove all' Club
        apostrophes after a letter
        Bob> clan found Bob's Rats' Club
        You found",
    );
    ann.post(&mut mud, json!({ "window": "mail" }));
    let reply = rows(&ann, 0)[0]["actions"][1].clone();
    let [command, subject] = [&reply["command"], &reply["asks"][0]["suggested"]].map(|text| text.as_str().unwrap());
    ann.line(&mut mud, &format!("{command} {subject}"));
    assert_eq!(ann.events.last().unwrap()["asks"], "text");
}

#[test]
fn each_request_to_trade_is_answered_by_itself() {
    let mut mud = mud(&["Bob", "Cara"]);
    let mut ann = Tab::create(&mut mud, "Ann");
    mud.play("Bob> trade ann\nCara> trade ann");
    let decline = ann.read(&mut mud).data("Page.Invitations")[0]["answers"][1]["command"].clone();
    assert!(ann.line(&mut mud, decline.as_str().unwrap()).contains("You decline to trade with Bob."));
    assert_eq!(ann.data("Page.Invitations")[0]["question"], "Cara asks to trade with you.");
}

#[test]
fn an_exit_offers_a_shot_at_what_is_beyond_it() {
    let mut mud = hero("warrior", 5);
    mud.play("Alice# goto 203\nAlice# load mob 200\nAlice# goto 202\nAlice# load obj 200\nAlice# load obj 201");
    mud.play("Alice> wield bow\nAlice> open gate");
    let mut alice = Tab::sign_in(&mut mud, "Alice");
    let menu = alice.menu(&mut mud, "east");
    let shot = menu.iter().find(|action| action["label"].as_str().unwrap().ends_with("hare, 1 room off")).unwrap();
    let answer = alice.line(&mut mud, shot["command"].as_str().unwrap());
    assert!(answer.contains("a hare to the east"), "{answer}");
}

#[test]
fn the_map_is_the_characters_own_and_is_saved() {
    let mut mud = mud(&["Alice"]);
    mud.play("Alice> run to barn\nYou have not been to any 'barn'.\nAlice> north\nAlice> save\nSaved.");
    mud.sandbox.crash(None);
    let names = |tab: &Tab| -> Vec<Value> {
        tab.data("Page.Map")["rooms"].as_array().unwrap().iter().map(|room| room["name"].clone()).collect()
    };
    let mut alice = Tab::sign_in(&mut mud, "Alice");
    assert_eq!(names(alice.post(&mut mud, json!({ "map": 9900 }))), ["The Muster Yard", "The Old Barn"]);
    let yard = &alice.data("Page.Map")["rooms"][0];
    assert_eq!(yard["marks"], json!(["shop", "market"]));
    assert_eq!(yard["exits"][1], json!({ "direction": "d", "to": 9902, "has_door": true, "leaves_area": false }));
    let mut bea = Tab::create(&mut mud, "Bea");
    assert_eq!(names(bea.post(&mut mud, json!({ "map": 9900 }))), ["The Muster Yard"]);
}

#[test]
fn run_to_goes_by_known_rooms_and_opens_their_doors() {
    let area = "format = 1\narea = { name = 'A', vnums = [1, 9] }\nroom = [\n\
        { vnum = 1, name = 'Hall', description = '.', exits = { north = 2, east = 5 } },\n\
        { vnum = 2, name = 'Stair', description = '.', exits = { south = 1, east = { to = 3, door = 'gate', state = 'closed' } } },\n\
        { vnum = 3, name = 'Gallery', description = '.', exits = { east = 4, west = { to = 2, door = 'gate', state = 'closed' } } },\n\
        { vnum = 4, name = 'Red Tower', description = '.', exits = { west = 3, southwest = 5 } },\n\
        { vnum = 5, name = 'Short Cut', description = '.', exits = { west = 1, northeast = 4 } }]";
    Mud::new(&[area], &["start_room=1"]).join("Alice", "warrior").play(
        "Alice> north
        Alice> open gate
        Alice> east
        Alice> close gate
        Alice> east
        Alice> run to red tower
        You are there already.
        Alice> walk to 1
        wait 2
        Gallery ... You open the gate. ... Stair ... Hall
        Alice> run to 5
        You have not been to any '5'.
        Alice> east
        Alice> west
        Alice> run to tower
        wait 2
        Short Cut ... Red Tower",
    );
}

/// Every action that the tab can see now, in its panels, in one menu and in one window.
fn actions_in_sight(mud: &mut Mud, tab: &mut Tab, random: &mut Pcg64) -> Vec<Value> {
    let here = tab.post(mud, json!({ "window": WINDOWS.choose(random) })).data("Page.Here").clone();
    let list = |value: &Value| value.as_array().cloned().unwrap_or_default();
    let sheet = tab.data("Page.Sheet");
    let rows: Vec<Value> = list(&sheet["sections"]).iter().flat_map(|section| list(&section["rows"])).collect();
    let mut subjects = vec![json!("room")];
    subjects.extend(list(&here["entries"]).iter().chain(&list(&here["within"])).map(|entry| entry["id"].clone()));
    subjects.extend(list(&here["exits"]).iter().map(|exit| exit["direction"].clone()));
    subjects.extend(rows.iter().filter(|row| row["has_menu"] == true).map(|row| row["key"].clone()));

    let mut actions = list(&sheet["actions"]);
    actions.extend(rows.choose(random).map(|row| list(&row["actions"])).unwrap_or_default());
    let menu = tab.menu(mud, subjects.choose(random).unwrap().as_str().unwrap());
    assert!(!menu.is_empty(), "{}", tab.data("Page.Menu"));
    actions.extend(menu);
    actions.retain(|action| action["opens"].is_null());
    actions
}

fn carry_out(mud: &mut Mud, tab: &mut Tab, action: &Value) -> String {
    let mut command = action["command"].as_str().unwrap().to_owned();
    for field in action["asks"].as_array().into_iter().flatten() {
        let answer = if field["most"].is_null() { "Bob" } else { "1" };
        command += &format!(" {answer} {}", field["then"].as_str().unwrap());
    }
    for line in action["first"].as_str().into_iter().chain([&*command]) {
        let answer = tab.line(mud, line);
        assert!(!NONSENSE.iter().any(|nonsense| answer.contains(nonsense)), "{line}: {answer}");
    }
    for _ in 0..100 {
        if tab.read(mud).events.iter().any(|event| event["asks"] == "text") {
            tab.line(mud, ".q");
        }
        if !mud.sandbox.is_busy(tab.client) {
            return command;
        }
        mud.sandbox.pulse(10);
    }
    panic!("{command} never ends: {:?}", tab.read(mud).events);
}

/// Presses buttons at random in rooms all over the world, and returns the verbs that it has used.
fn press_at_random(mut mud: Mud, presses: usize) -> std::collections::BTreeSet<String> {
    let mut random = Pcg64::seed_from_u64(1);
    mud.join_as_staff(&["Bob"]);
    let mut ann = Tab::create(&mut mud, "Ann");
    mud.play("Bob> advance ann 30\nBob> set ann gold 100000\nBob> nohassle on");
    let rooms = mud.sandbox.room_vnums();
    let mut verbs = std::collections::BTreeSet::new();
    for press in 0..presses {
        if press % 8 == 0 {
            // Most of what there is to do is in the first town.
            let among = if random.random() { &rooms[..rooms.len().min(40)] } else { &rooms[..] };
            let room = among.choose(&mut random).unwrap();
            mud.send("Bob", format!("goto {room}\ntransfer ann\nrestore ann\n").as_bytes());
        }
        // A wait state would hold the command back until what it names had gone.
        mud.sandbox.pulse(60);
        let actions = actions_in_sight(&mut mud, &mut ann, &mut random);
        let Some(action) = actions.choose(&mut random) else { continue };
        let command = carry_out(&mut mud, &mut ann, action);
        verbs.insert(command.split(' ').next().unwrap().to_owned());
    }
    mud.sandbox.audit().unwrap();
    verbs
}

#[test]
fn every_button_sends_a_command_that_makes_sense() {
    let verbs = press_at_random(Mud::new(&[], &[]), 1000);
    assert!(verbs.len() >= 35, "{verbs:?}");
}

#[test]
#[ignore = "needs the sample worlds"]
fn every_button_makes_sense_in_other_servers_worlds_too() {
    for name in ["tbamud", "rom-2.4", "smaug-1"] {
        let verbs = press_at_random(Mud::new(&[&world(name)], &[]), 600);
        assert!(verbs.len() >= 30, "{name}: {verbs:?}");
    }
}
