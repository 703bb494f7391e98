//! Shops, the market, auctions and the bank.

use crate::harness::{Mud, mud, mud_with, world};

#[test]
fn a_shop_has_margins_buy_types_and_second_hand_stock() {
    mud(&["Alice"]).play(
        "Alice> list
        1 36 - a notched sword 2 15 - a leather cap
        Alice> value sword
        asks 36 coins ... damage 1d6
        Alice> buy 3 sword
        That takes 108 coins, and you have only 100.
        Alice> buy 2*cap
        You buy a leather cap (x2) for 30 coins.
        Alice# load obj 105
        Alice> sell bread
        no use for some bread
        Alice# load obj 9902
        Alice> sell all
        You sell a rat's tooth for 2 coins. You sell a leather cap for 6 coins.
        crash
        Alice> buy #3
        You buy a rat's tooth for 6 coins.
        Alice> buy tooth
        has no such thing",
    );
}

#[test]
fn a_keeper_trades_in_the_window_and_evens_up() {
    mud(&["Alice"]).play(
        "Alice> get sword
        Alice> trade quartermaster
        Alice> trade add sword
        | 15 coins
        Alice> trade ask 2 cap
        a leather cap (x2) 15 coins |
        Alice> trade offer
        Alice> trade deal
        You gave the quartermaster a notched sword and 15 coins, and got a leather cap (x2).",
    );
}

#[test]
fn a_keepers_purse_runs_out_and_the_shop_shuts() {
    mud(&["Alice"]).play(
        "Alice# goto 120
        Alice# load mob 105
        Alice# load obj 9900
        Alice# load obj 9900
        Alice> sell all.sword
        cannot pay 30 coins, having only 10. ... You sell a notched sword for 30 coins.
        wait 150
        Alice> list
        The shop is shut. It is 9:00",
    );
}

#[test]
fn the_market_sells_for_gold_or_a_named_thing_while_the_seller_is_away() {
    let mut mud = mud(&["Alice", "Bob"]);
    mud.play(
        "Alice> get sword
        Alice# load obj 101
        Alice# load obj 105
        Alice> market sell sword for 60 gold
        Alice> market sell bag for tooth
        for a rat's tooth
        Alice> market sell bread for unobtainium
        Nobody has heard
        Alice> market sell bread for 1
        Alice> market withdraw 3
        You take back some bread.
        Alice> n
        Alice> market
        You must be at a market for that. There is one at The Muster Yard.
        crash
        Alice> quit
        Bob> market
        2 a bag a rat's tooth Alice 1 a notched sword 60 coins Alice
        Bob> market withdraw 1
        That is Alice's.
        Bob> market buy 2
        you are not carrying one
        Bob# load obj 9902
        Bob> market buy 2
        Bob> market buy 1
        You buy a notched sword from Alice
        Bob> market buy 1
        There is no listing 1
        crash
        Alice> collect
        You collect a rat's tooth and 60 coins.",
    );
}

#[test]
fn an_auction_refunds_the_outbid_extends_for_late_bids_and_outlives_a_crash() {
    let mut mud = mud(&["Alice", "Bob", "Cara"]);
    mud.play(
        "Alice> get sword
        Alice> auction sword for 10
        Bob: [auction] Alice offers a notched sword
        Alice> bid 10
        your own auction
        Bob> bid 9
        The least ... is 10.
        Bob> bid 1 40
        Alice> auction cancel 1
        Bob has bid
        Cara> bid 101
        you have only 100
        wait 110
        Last call
        Cara> bid 50
        It now ends in 20 seconds.
        Bob: You are outbid ... get back 40 coins.
        Cara> bid 60
        crash
        Cara> quit
        wait 19
        Alice:
        ! Sold
        wait 1
        Sold: a notched sword, to Cara for 60 coins.
        Alice> score
        Gold: 160",
    );
    mud.log_in("Cara").play("Cara> collect\na notched sword\nCara> score\nGold: 40\nBob> score\nGold: 100");
}

#[test]
fn keepers_hold_auctions_too() {
    mud_with(&["auction.keeper_minutes=3"], &["Alice"])
        .play("until A pedlar offers a bag\nAlice> bid 10\nuntil sold\nAlice> i\na bag");
}

#[test]
fn banked_gold_survives_death() {
    mud(&["Alice"]).play(
        "Alice> deposit 5
        must be at a bank
        Alice# goto 120
        Alice> deposit all
        Alice> withdraw 101
        only 100 coins in the bank
        Alice> withdraw 30 gold
        Alice# load mob 100
        until You are dead
        wait 1
        crash
        Alice> balance
        70 coins in the bank, and 0 in hand",
    );
}

/// Each keeper is made in the shop's first room, and asked for its list at every hour until it answers.
#[test]
#[ignore = "needs the sample worlds"]
fn every_stock_shop_with_a_keeper_opens() {
    let mut shops = Vec::new();
    let folder = world("tbamud/lib/world/shp");
    for file in
        std::fs::read_to_string(format!("{folder}/index")).unwrap().split_whitespace().filter(|name| *name != "$")
    {
        for shop in std::fs::read_to_string(format!("{folder}/{file}")).unwrap().split("\n#").skip(1) {
            let shop = shop.split("\n$").next().unwrap();
            let numbers: Vec<&str> = shop.rsplit('~').next().unwrap().split_whitespace().collect();
            shops.push((numbers[2].to_owned(), if numbers[4] == "-1" { "3001" } else { numbers[4] }.to_owned()));
        }
    }
    assert_eq!(shops.len(), 330);
    let mut mud = Mud::new(&[&world("tbamud")], &["game.idle_minutes=0"]);
    // She visits every shop and its keeper, wherever they are, so she is staff.
    mud.join_as_staff(&["Alice"]);
    shops.retain(|(keeper, room)| {
        keeper != "-1"
            && !mud.typed("Alice", &format!("goto {room}")).contains("There is no room")
            && mud.typed("Alice", &format!("load mob {keeper}")).contains("You create")
    });
    assert!(shops.len() > 320, "{}", shops.len());
    for _ in 0..24 {
        shops.retain(|(_, room)| {
            mud.typed("Alice", &format!("goto {room}"));
            let answer = mud.typed("Alice", "list");
            !["sells:", "for sale just now", "will not serve"].iter().any(|sign| answer.contains(sign))
        });
        mud.play("Alice> goto 3001\nwait 75");
    }
    assert_eq!(shops, []);
    mud.play("wait 75\nAlice> goto 3009\nAlice> buy bread\nYou buy ... bread");
}
