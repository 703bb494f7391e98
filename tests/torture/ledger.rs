//! The ledger: nothing of a player's leaves the saves, unless a player was shown one of the causes below.
//!
//! It goes only by what is on disk and on the players' screens, so it takes nothing on the game's word.

use std::collections::BTreeMap;

use mudlark::{Census, Client, Sandbox};

use crate::plain::plain;

/// What is shown when an item goes by a cause that `docs/rules.md` lists. NAME is the item's, and `...` is any text.
const CAUSES: [&str; 10] = [
    "You eat NAME.",
    "You quaff NAME.",
    "You recite NAME,",
    "You throw away NAME",
    "You hand NAME",
    // A keeper keeps no second-hand copy of a ware that it has in endless supply.
    "You sell NAME",
    "The trade is done. You gave ... NAME",
    "You purge NAME",
    "NAME crumbles with age",
    // Ammunition is shot, or is added to a bundle.
    "You get NAME (",
];
const SHOT: &str = "You let fly";
const AMMUNITION: [&str; 2] = ["arrow", "bolt"];

#[derive(Default)]
pub struct Ledger {
    /// The players' items that have been seen on disk, by serial number.
    items: BTreeMap<u64, String>,
    /// The lines that players have been shown, and that have not explained a loss yet.
    unspent: Vec<String>,
    /// How many losses there have been with a cause.
    pub explained: usize,
}

/// What a client has been shown since the last call, without telnet's commands or colours.
pub fn screen(game: &mut Sandbox, client: Client) -> String {
    plain(&game.read(client))
}

fn explains(line: &str, name: &str) -> bool {
    let line = line.to_lowercase();
    let fits = |cause: &str| cause.replace("NAME", name).to_lowercase().split(" ... ").all(|part| line.contains(part));
    CAUSES.into_iter().any(fits) || (fits(SHOT) && AMMUNITION.iter().any(|kind| name.contains(kind)))
}

impl Ledger {
    pub fn hear(&mut self, shown: &str) {
        self.unspent
            .extend(shown.lines().filter(|line| line.contains("You ") || line.contains("crumbles")).map(String::from));
    }

    /// Checks that each item that has gone since the last time has a line of its own to explain it.
    #[track_caller]
    pub fn balance(&mut self, property: &Census, after: &str) {
        let now: BTreeMap<u64, String> = property.items.iter().cloned().collect();
        assert_eq!(now.len(), property.items.len(), "after {after}, an item is saved twice");
        for (serial, name) in self.items.iter().filter(|(serial, _)| !now.contains_key(serial)) {
            let Some(index) = self.unspent.iter().position(|line| explains(line, name)) else {
                panic!("after {after}, {name} ({serial}) has gone for no cause: {:#?}", self.unspent);
            };
            // One trade may be the end of several things.
            if !self.unspent[index].contains("The trade is done") {
                self.unspent.remove(index);
            }
            self.explained += 1;
        }
        self.items = now;
    }

    /// Forgets what has been shown. It is for when all has been saved, so that an old line cannot excuse a new loss.
    pub fn close_page(&mut self) {
        self.unspent.clear();
    }
}

#[test]
#[should_panic(expected = "a ring (2) has gone for no cause")]
fn one_cause_excuses_one_loss() {
    let mut ledger = Ledger::default();
    ledger
        .balance(&Census { items: vec![(1, "a ring".into()), (2, "a ring".into())], ..Census::default() }, "the start");
    ledger.hear("You throw away a ring for good.\r\nYou eat a pie.");
    ledger.balance(&Census::default(), "junking one");
}
