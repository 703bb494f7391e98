//! No count, and no one command's output, grows without a bound.

use crate::harness::{BACKYARD, Mud, backyard, backyard_with};

/// A script that loads `count` of an object onto whatever the player names, into the sack that is `held`, or else onto the floor.
const LOADER: &str = "
    [[trigger]]
    vnum = 500
    on = ['command']
    text = 'stock'
    script = '''
    extract vnum 1 %arg%
    extract count 2 %arg%
    extract where 3 %arg%
    if %where% == held
      set where %actor.inventory(sack)%
    end
    while %count% > 0
      %load% obj %vnum% %where%
      eval count %count% - 1
    done
    '''";

/// Alice and Bob in the Backyard, where `stock` works.
fn stockroom(more: &str) -> Mud {
    let mut mud = backyard_with(&format!("{LOADER}\n{more}"), &["Alice", "Bob"]);
    mud.play("Alice# attach room 500");
    mud
}

fn stock(mud: &mut Mud, vnum: u32, count: usize, place: &str) {
    for done in (0..count).step_by(25) {
        mud.typed("Alice", &format!("stock {vnum} {} {place}", (count - done).min(25)));
        mud.sandbox.pulse(1);
    }
}

/// So many objects from vnum 1000 up, each with a name of its own.
fn trinkets(count: usize) -> String {
    let mut area = "format = 1\narea = { name = 'Trinkets', vnums = [1000, 2999] }\n".to_owned();
    for vnum in 1000..1000 + count {
        area += &format!("[[object]]\nvnum = {vnum}\nkeywords = 'trinket'\nname = 'trinket {vnum}'\n");
        area += &format!("look = 'Trinket {vnum} lies here.'\ntype = 'treasure'\nweight = 0\nvalue = 2\n");
    }
    area
}

#[test]
fn piles_of_coins_merge_in_a_bag_and_on_the_ground() {
    let mut mud = backyard(&["Alice", "Bob"]);
    mud.play("Alice# load obj 500");
    for _ in 0..30 {
        mud.play("Alice> put 1 coins sack\nYou put 1 coin in a sack.\nAlice> drop 1 coins\nBob> drop 1 coins");
    }
    mud.play("Alice> look in sack\nIt holds: 30 coins <\nAlice> get all\nYou get 60 coins.\n! You get");
    assert_eq!(mud.saved_gold(), 200);
}

#[test]
fn a_thousand_things_on_a_character_is_the_limit_on_every_path() {
    let mut mud = stockroom("");
    mud.play("Alice# load obj 500");
    stock(&mut mud, 507, 1010, "held");
    assert_eq!(mud.saved("a letter"), 999);
    mud.play(
        "Alice> put 1 coins sack
        You cannot carry that many things.
        Alice> stock 501 1 alice
        Alice> get ruby
        You cannot carry that many things.
        Alice> score
        Gold: 100",
    );
}

#[test]
fn sixty_loose_things_is_the_limit_on_every_path() {
    let mut mud = stockroom("");
    mud.play("Alice# load obj 504\nAlice> wield bow");
    stock(&mut mud, 507, 70, "alice");
    mud.play("Alice> inventory\n(60) a letter\nAlice> remove bow\nYou cannot carry that many things.");

    // Things that a player has put in a bag are not loot, and come out of it when it is pooled.
    mud.play("Alice> open door\nAlice> n\nAlice> put all.letter sack\nAlice> s\nAlice> get all.letter");
    mud.play("Alice> n\nAlice> party Rats\nAlice> get sack\nYou have no room for 11 things. Look on the ground.");
    assert_eq!(mud.saved("a letter"), 70);
}

#[test]
fn what_falls_on_a_full_floor_goes_to_the_next_one() {
    let mut mud = stockroom("");
    mud.play("Alice> e\nAlice> buy puppy\nAlice> w");
    stock(&mut mud, 501, 5, "alice");
    stock(&mut mud, 507, 998, "");
    mud.play(
        "Alice> give all.ruby puppy
        Alice> quit
        wait 1
        Bob: The ground here is full, so some things end up at The Shed.
        Bob> get all.ruby
        Bob> open door
        Bob> n
        Bob> get all.ruby
        Bob> inventory
        (5) a ruby",
    );
}

#[test]
fn one_command_takes_a_hundred_things_at_most_and_searches_two_thousand() {
    let purse = "[[object]]\nvnum = 510\nkeywords = 'penny'\nname = 'a penny'\nlook = 'A penny.'\ntype = 'money'\nweight = 0\ncoins = 1";
    let mut mud = stockroom(purse);
    for _ in 0..3 {
        stock(&mut mud, 500, 1, "");
        stock(&mut mud, 510, 1000, "sack");
        mud.play("Alice> get sack\nAlice> get all sack").take_unread("Alice");
        mud.typed("Alice", "drop sack");
    }
    mud.take_unread("Bob");
    mud.play("Alice> get all all.sack\nThat is 100 things, the most at one time.");
    assert_eq!(mud.take_unread("Bob").matches("Alice gets").count(), 100);
    mud.play("Alice> get ruby all.sack\nThere is no 'ruby'");
}

#[test]
fn long_lists_of_things_are_cut_short_and_say_so() {
    let area = format!("{BACKYARD}{LOADER}");
    let mut mud = Mud::new(&[&area, &trinkets(300)], &["start_room=500"]);
    mud.join("Alice", "warrior").play("Alice# attach room 500\nAlice# load obj 500");
    for vnum in 1000..1300 {
        stock(&mut mud, vnum, 1, "");
        stock(&mut mud, vnum, 1, "held");
    }
    mud.play("Alice> look\nTrinket 1200 lies here. ... and 200 other things besides.");
    mud.play("Alice> look in sack\nand 200 other things besides.");
    mud.play("Alice> auction sack\na sack (holding 300 things)\nAlice> auction show 1\ntrinket 1000 ... trinket 1299");
}

#[test]
fn a_quest_gives_its_gift_once() {
    let mut mud = backyard(&["Alice"]);
    mud.set_scene("Alice", &["load obj 505"; 60]);
    for _ in 0..5 {
        mud.play("Alice> quest accept post\nAlice> quest abandon post");
    }
    assert_eq!(mud.saved("a letter"), 1);
    mud.play(
        "Alice> junk bowl
        Alice> collect
        Alice> drop letter
        wait 1
        crash
        Alice> quest accept post
        You have been given a letter already. If it is lost, take the quest on again in a day.
        Alice> get letter
        Alice> junk letter
        Alice> quest abandon post
        Alice> quest accept post
        You are given a letter.
        Alice> give letter bowyer
        Alice> quest accept post
        You are given a letter.",
    );
    assert_eq!(mud.saved("a letter"), 1);
}

#[test]
fn with_a_thousand_things_waiting_a_player_can_start_nothing_that_would_add_to_them() {
    let mut mud = stockroom("");
    mud.play("Alice# load obj 500");
    stock(&mut mud, 507, 999, "held");
    mud.play("Alice> auction sack\nBob# load obj 501\nBob> auction ruby");
    stock(&mut mud, 505, 1, "alice");
    mud.play("Alice> auction cancel 1\nYou have no room for a sack (holding 999 things).");
    for line in ["auction bowl", "market sell bowl for 5", "bid 2 5", "quest accept post"] {
        mud.play(&format!("Alice> {line}\nYou have 1000 things or more waiting. Make room, and 'collect'"));
    }
    mud.play("Alice> drop bowl\nAlice> collect\nYou collect a sack\nAlice> bid 2 5\nAlice bids 5");
}

#[test]
fn a_players_corpses_merge() {
    let mut mud = backyard(&["Alice", "Bob"]);
    for room in [500, 501, 504, 500, 501, 500] {
        mud.set_scene("Alice", &["set bob gold 1", &format!("teleport bob {room}"), &format!("at {room} slay bob")]);
    }
    mud.play("wait 3600");
    assert_eq!(mud.typed("Bob", "look").matches("corpse of Bob").count(), 1);
    mud.play("crash\nBob> get all corpse\nYou get 6 coins from the corpse of Bob. The corpse of Bob fades away.");
}

#[test]
fn twenty_quests_may_be_under_way_and_no_more() {
    let quest = |vnum| {
        format!(
            "[[quest]]\nvnum = {vnum}\nname = 'Q{vnum}'\ngiver = 505\noffer = 'Go.'\ngives = [507]\nsteps = [{{ visit = 503 }}]\n"
        )
    };
    let mut mud = backyard_with(&(510..531).map(quest).collect::<String>(), &["Alice"]);
    for vnum in 510..530 {
        mud.play(&format!("Alice> quest accept q{vnum}\nYou take on"));
    }
    mud.play("Alice> junk letter\nAlice> quest accept q530\nYou can be on 20 quests at once.");
    assert_eq!(mud.saved("a letter"), 0);
    mud.play("Alice> quest abandon q510\nAlice> quest accept q530\nYou take on");
}

#[test]
fn a_pool_holds_a_thousand_things_and_can_then_be_shared() {
    let mut mud = stockroom("");
    mud.form_party(&["Alice", "Bob"]);
    stock(&mut mud, 500, 1, "");
    stock(&mut mud, 505, 998, "sack");
    stock(&mut mud, 501, 2, "");
    assert!(mud.typed("Alice", "get sack").len() < 2000);
    mud.play(
        "Bob> get ruby
        (pooled)
        Bob> get ruby
        The pool is full, at 1000 things. Share it first.
        Bob> look
        A ruby lies here.
        Alice> share
        Bob> yes
        Alice> equal
        a bowl 998
        Alice> pick 3
        Bob> pick 3
        Alice> no more
        Bob> no more
        Bob> no more",
    );
    assert_eq!([mud.saved("a bowl"), mud.saved("a ruby"), mud.saved("a sack")], [998, 1, 1]);
    mud.play("Bob> group\nno loot");
}

#[test]
fn a_keeper_stocks_sixty_things_and_scraps_the_oldest_that_it_has_paid_for() {
    let mut mud = Mud::new(&[BACKYARD, &trinkets(61)], &["start_room=500"]);
    mud.join("Alice", "warrior").play("Alice> scroll 0");
    for vnum in 1000..1061 {
        mud.play(&format!("Alice# load obj {vnum}\nAlice> sell trinket\nfor 1 coin."));
    }
    let list = mud.typed("Alice", "list");
    assert_eq!(list.matches("trinket").count(), 60);
    assert!(!list.contains("trinket 1000") && list.contains("trinket 1060"));
}

#[test]
fn a_player_may_have_ten_proposals_open_and_fifty_may_follow_one_leader() {
    let mut mud = backyard(&["Alice"]);
    let names: Vec<String> =
        (0..51u8).map(|index| format!("Bot{}{}", (b'a' + index / 26) as char, (b'a' + index % 26) as char)).collect();
    mud.play("Alice> party Rats");
    for (index, name) in names.iter().enumerate() {
        let invited = if index < 10 { "Waiting for" } else { "You have 10 proposals open" };
        let followed = if index < 50 { "You now follow" } else { "No more than 50 can follow one leader." };
        mud.join(name, "warrior").play(&format!("Alice> invite {name}\n{invited}\n{name}> follow alice\n{followed}"));
    }
}

#[test]
fn items_are_listed_for_a_client_when_they_change_and_not_otherwise() {
    let mut mud = backyard(&["Alice", "Bob"]);
    let bob = mud.client("Bob");
    let gmcp_after = |mud: &mut Mud, lines: &str| {
        mud.sandbox.read(bob);
        mud.sandbox.send(mud.client("Alice"), format!("{lines}\n").as_bytes());
        String::from_utf8_lossy(&mud.sandbox.read(bob)).into_owned()
    };
    mud.send("Bob", &[255, 253, 201]).play("Alice# load obj 500\nAlice# load obj 501\nAlice> put ruby sack");
    assert!(gmcp_after(&mut mud, "drop sack").contains("Char.Items.Add"));
    assert!(!gmcp_after(&mut mud, "say Hello.").contains("Char.Items"));
    assert!(gmcp_after(&mut mud, "drop 1 coins\ndrop 1 coins").contains("Char.Items.Update"));

    let listed = mud.update("Bob", "items");
    let sack = listed["room"].as_array().unwrap().iter().find(|item| item["name"] == "a sack").unwrap();
    let request = [b"\xff\xfa\xc9Char.Items.Contents ", sack["id"].to_string().as_bytes(), b"\xff\xf0"].concat();
    mud.send("Bob", &request);
    assert_eq!(mud.update("Bob", "contents")["items"][0]["name"], "a ruby");
    mud.play("Alice> close sack").send("Bob", &request);
    assert_eq!(mud.update("Bob", "contents")["items"], serde_json::json!([]));
}

#[test]
fn what_others_do_to_a_crowded_floor_is_listed_once_a_pulse() {
    let mut mud = stockroom("");
    stock(&mut mud, 507, 60, "");
    let alice = mud.client("Alice");
    let bob = mud.client("Bob");
    mud.send("Bob", &[255, 253, 201]);
    mud.sandbox.read(bob);
    mud.sandbox.send(alice, b"get letter\nget letter\ndrop letter\n");
    let mut changes = |pulses| {
        mud.sandbox.pulse(pulses);
        String::from_utf8_lossy(&mud.sandbox.read(bob)).matches("Char.Items.").count()
    };
    assert_eq!(changes(0), 0);
    assert_eq!(changes(1), 1);
    assert_eq!(changes(5), 0);
}

#[test]
fn a_script_that_shouts_long_texts_is_spread_over_pulses() {
    let script = format!("set text {}\n{}", "word ".repeat(390), "%echo% %text%\n".repeat(2000));
    let mut mud = backyard_with(
        &format!("[[trigger]]\nvnum = 500\non = ['command']\ntext = 'go'\nscript = '''\n{script}'''"),
        &["Alice"],
    );
    mud.play("Alice# attach room 500");
    let at_once = mud.typed("Alice", "go").len();
    assert!((100_000..1_100_000).contains(&at_once), "{at_once}");
    mud.sandbox.pulse(20);
    assert_eq!(mud.screen().matches("Word").count(), 2000);
}
