//! Mortals deal, share, rob, charm and buy pets at random, between random commands, resets and crashes.
//!
//! No gold comes into this world, and it leaves only as the price of a pet, so the ledger must balance to the coin.

use std::collections::BTreeMap;

use mudlark::{Client, Sandbox};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

use crate::ledger::{Ledger, screen};
use crate::whole_game::{filled_in, forms};

const FAIR: &str = include_str!("fair.toml");
const PLAYERS: [(&str, &str); 4] = [("Ann", "mage"), ("Bob", "thief"), ("Cara", "mage"), ("Dan", "warrior")];
const THINGS: [&str; 7] = ["cap", "bag", "ring", "bread", "2.cap", "2.ring", "all.ring"];
const CREATURES: [&str; 6] = ["dummy", "crow", "mule", "pup", "cutpurse", "dealer"];
const PRICE_OF_PET: u64 = 10;

/// Steps are parted by `;`. ME is the player and YOU another, and ALL has each player take the step.
const DEEDS: &[&str] = &[
    "get all",
    "get all all.corpse",
    "get all all.bag;get all chest",
    "drop WHAT",
    "drop 3 coins",
    "put WHAT bag",
    "put WHAT 2.bag;put 2 coins 2.bag",
    "put WHAT chest;put 2 coins chest",
    "give WHAT WHO",
    "give 4 coins WHO",
    "give WHAT YOU",
    "wear all",
    "remove all",
    "junk WHAT",
    "eat bread",
    "buy bread",
    "sell WHAT",
    "list;buy LOT",
    "deposit 7",
    "withdraw all",
    "market sell WHAT for 3;YOU> market buy NEWEST",
    "auction WHAT;wait 6;YOU> bid 2;wait 130",
    "collect",
    "trade YOU;YOU> trade accept;trade add WHAT;YOU> trade add 2 gold;trade offer;YOU> trade offer;trade deal;YOU> trade deal",
    "party Rats;invite YOU;ALL> yes;YOU> yes",
    "party Rats;kill dummy;wait 8;get all corpse;wear all",
    "share;ALL> yes;ALL> equal;pick 1;YOU> pick 2;ALL> no more",
    "clan found Eels;clan invite YOU;YOU> clan accept;clan promote YOU officer",
    "clan put WHAT;clan deposit 9;YOU> clan get WHAT;YOU> clan withdraw 4",
    "clan disband Eels",
    "duel YOU 5;YOU> duel accept;wait 9;cast missile YOU;wait 20;duel yield",
    "duel party YOU 3;ALL> duel accept;wait 8",
    "/quit rats",
    "kill WHO;wait 10",
    "steal coins WHO;steal ring WHO",
    "cast charm mule;wait 4;give WHAT mule;give 5 coins mule;east;wait 200",
    "east;buy pup;west;give WHAT pup;give 5 coins pup",
    "east;buy pup;west;give 5 coins pup;quit",
    "Olga> slay ME;get all corpse",
    "Olga> purge",
    "wait 130",
];
/// The ledger would balance if nothing happened, so each of these must be seen.
const SIGNS: [&str; 19] = [
    "in the clan's store",
    "All that it held is yours",
    "the duel, and the stakes",
    "The trade is done.",
    "The share is done.",
    "(pooled)",
    "You sell",
    "at the market",
    "Sold:",
    "You buy a pup",
    "A pup melts away.",
    "A mule now follows you",
    "shakes off a charm",
    "A dummy arrives.",
    "rots away",
    "A crow gets a bag",
    "lighter",
    "Your things are safe on your corpse",
    "You throw away",
];

struct Fair {
    game: Sandbox,
    clients: BTreeMap<&'static str, Client>,
    /// All that has been shown in this step.
    shown: String,
    listings: usize,
}

impl Fair {
    fn new(seed: u64) -> Fair {
        let seed = format!("seed={seed}");
        let mut game =
            Sandbox::new(&[FAIR], &["limits.commands_per_second=0", "game.idle_minutes=0", "clans.price=0", &seed]);
        let mut clients = BTreeMap::new();
        for (name, class) in [("Olga", "mage")].into_iter().chain(PLAYERS) {
            let client = game.connect();
            game.send(client, format!("{name}\ny\npassword\npassword\n{class}\nwidth 500\nscroll 0\n").as_bytes());
            clients.insert(name, client);
        }
        let mut fair = Fair { game, clients, shown: String::new(), listings: 0 };
        fair.type_line("Olga", "claim sandbox\nnohassle on");
        for (name, _) in PLAYERS {
            fair.type_line("Olga", &format!("advance {name} 16\nset {name} gold 2000"));
        }
        fair
    }

    /// Types a line and waits until it has run.
    fn type_line(&mut self, name: &str, line: &str) {
        let client = self.clients[name];
        self.game.send(client, format!("{line}\n").as_bytes());
        for _ in 0..100 {
            if self.game.is_busy(client) {
                self.game.pulse(1);
            }
        }
    }

    /// Lets all be saved, and brings everyone back to the green, awake and out of any editor.
    fn gather(&mut self) {
        self.game.pulse(3);
        for (&name, client) in &mut self.clients {
            self.shown += &screen(&mut self.game, *client);
            if !self.game.is_open(*client) {
                *client = self.game.connect();
                self.game.send(*client, format!("{name}\npassword\n").as_bytes());
            }
        }
        for (name, _) in PLAYERS {
            self.type_line("Olga", &format!("teleport {name} 1\nrestore {name}\nset {name} food 0"));
            self.type_line(name, ".q\nstand\nwidth 500");
        }
        self.game.pulse(3);
        for &client in self.clients.values() {
            self.shown += &screen(&mut self.game, client);
        }
    }

    fn perform(&mut self, deed: &str, random: &mut Pcg64) {
        let [(me, _), (you, _)] = PLAYERS.choose_multiple_array(random).unwrap();
        let deed =
            deed.replace("WHAT", THINGS.choose(random).unwrap()).replace("WHO", CREATURES.choose(random).unwrap());
        let deed = deed.replace("LOT", &random.random_range(1..5).to_string()).replace("YOU", you).replace("ME", me);
        for step in deed.replace("NEWEST", &(self.listings + 1).to_string()).split(';') {
            match (step.strip_prefix("wait "), step.split_once("> ")) {
                (Some(seconds), _) => self.game.pulse(seconds.parse::<u64>().unwrap() * 10),
                (_, Some(("ALL", line))) => PLAYERS.iter().for_each(|(name, _)| self.type_line(name, line)),
                (_, Some((name, line))) => self.type_line(name, line),
                _ => self.type_line(me, step),
            }
        }
    }
}

/// Counts the signs that were seen into `tally`.
fn play(seed: u64, forms: &[Vec<String>], tally: &mut BTreeMap<&str, usize>) {
    let mut fair = Fair::new(seed);
    let mut random = Pcg64::seed_from_u64(seed);
    let mut ledger = Ledger::default();
    fair.gather();
    let mut gold = fair.game.census_of_property().gold;
    for step in 0..400 {
        let deed = match random.random_range(0..100) {
            0 => "crash".to_owned(),
            1..25 => filled_in(forms.choose(&mut random).unwrap().choose(&mut random).unwrap(), &mut random),
            _ => DEEDS.choose(&mut random).unwrap().to_string(),
        };
        fair.shown.clear();
        if deed == "crash" {
            fair.game.crash(None);
        } else {
            fair.perform(&deed, &mut random);
        }
        fair.gather();

        let after = format!("step {step} of seed {seed}: {deed}");
        assert_eq!(fair.game.audit(), Ok(()), "after {after}");
        let property = fair.game.census_of_property();
        ledger.hear(&fair.shown);
        ledger.balance(&property, &after);
        ledger.close_page();
        gold -= PRICE_OF_PET * fair.shown.matches("You buy a pup").count() as u64;
        assert_eq!(property.gold, gold, "the gold is wrong after {after}:\n{}", fair.shown);

        fair.listings += fair.shown.matches("for sale, for").count();
        for (sign, count) in tally.iter_mut() {
            *count += usize::from(fair.shown.contains(sign));
        }
    }
    *tally.entry("a loss for a good cause").or_default() += ledger.explained;
}

#[test]
fn no_item_or_coin_of_a_players_leaves_the_world_but_by_a_stated_cause() {
    // These would wait for a password, and so swallow the lines that follow.
    let is_wanted = |name: &str| {
        Sandbox::rank_for(name).is_none_or(|rank| rank == "player")
            && !["delete", "password", "recovery"].contains(&name)
    };
    let mut forms = forms();
    forms.retain(|forms| is_wanted(forms[0].split(' ').next().unwrap()));

    let mut tally = BTreeMap::from(SIGNS.map(|sign| (sign, 0)));
    let first = crate::amount("FIRST_SEED", 0);
    for seed in first..first + crate::amount("ECONOMIES", 3) {
        play(seed, &forms, &mut tally);
    }
    println!("steps in which each was seen: {tally:?}");
    assert!(tally.values().all(|&count| count > 0), "some things never happened: {tally:?}");
}
