//! A warrior, a cleric and a mage of level 30, who go down into the Deep until they have all fallen.
//!
//! An owner makes and equips them. After that they type only a mortal's commands, one a second at most.

mod outfitting;

use mudlark::{Client, Sandbox};
pub use outfitting::Gear;
use serde_json::Value;

const WINDING_HOUSE: u32 = 71101;
const PULSES_A_TURN: u64 = 10;
/// They sleep between fights until they have this percentage of their hit points and mana.
const RESTED: i64 = 90;
/// They go on after sleeping for so many turns, since some twists let nobody recover.
const LONGEST_REST: u32 = 150;
/// They give up a floor that has taken this long.
const PULSES_A_FLOOR: u64 = 60 * 600;

/// How one descent went.
#[derive(Debug, Default)]
pub struct Descent {
    /// The deepest floor that was cleared.
    pub floor: u32,
    pub minutes: u64,
    /// What the party has more than it had, from the haul and from corpses.
    pub gold: i64,
    pub items: usize,
    /// A floor took them too long, so they did not fall but left.
    pub gave_up: bool,
}

struct Delver {
    name: &'static str,
    class: &'static str,
    client: Client,
    /// What it has been shown since its last turn.
    seen: String,
    has_fallen: bool,
}

pub struct Party {
    pub game: Sandbox,
    delvers: Vec<Delver>,
    turn: usize,
}

impl Party {
    pub fn new(gear: Gear, seed: u64) -> Party {
        let mut game = Sandbox::new(&[], &[&format!("seed={seed}"), "limits.commands_per_second=0"]);
        let owner = enter(&mut game, "Olga", "mage");
        game.send(owner, format!("claim sandbox\nnohassle on\nadvance self 30\ngoto {WINDING_HOUSE}\n").as_bytes());
        let mut delvers = Vec::new();
        for (name, class, path) in
            [("Alice", "warrior", "guardian"), ("Carol", "cleric", "shepherd"), ("Dave", "mage", "stormcaller")]
        {
            let client = enter(&mut game, name, class);
            game.send(client, b"remove all\njunk all\nautoloot on\n");
            game.send(owner, format!("advance {name} 30\ntransfer {name}\n").as_bytes());
            outfitting::equip(&mut game, owner, (name, client), class, gear);
            game.send(client, format!("path {path}\nfollow alice\n").as_bytes());
            game.send(owner, format!("restore {name}\n").as_bytes());
            delvers.push(Delver { name, class, client, seen: String::new(), has_fallen: false });
        }
        game.send(owner, b"quit\n");
        game.send(delvers[0].client, b"group all\n");
        Party { game, delvers, turn: 0 }
    }

    /// Goes down until all have fallen, or until that floor is cleared.
    pub fn descend(&mut self, last_floor: u32) -> Descent {
        let (gold, items) = self.wealth();
        let mut descent = Descent::default();
        self.vote("descend");
        let mut floor_began = 0;
        let mut turns_rested = 0;
        while self.floor() > 10 {
            self.pass_turn();
            let pulses = self.turn as u64 * PULSES_A_TURN;
            if self.delvers[0].seen.contains("is cleared!") {
                descent.floor = self.floor();
                floor_began = pulses;
                for delver in &mut self.delvers {
                    delver.has_fallen = false;
                }
                self.vote(if descent.floor == last_floor { "ascend" } else { "descend" });
            } else if self.standing().any(|index| self.is_fighting(index)) {
                turns_rested = 0;
                self.fight();
            } else if pulses - floor_began > PULSES_A_FLOOR {
                descent.gave_up = true;
                self.all_type("deep leave");
            } else if self.needs_rest() && turns_rested < LONGEST_REST {
                turns_rested += 1;
                self.rest();
            } else {
                self.advance();
            }
        }
        self.all_type("collect");
        let (gold_now, items_now) = self.wealth();
        let minutes = self.turn as u64 * PULSES_A_TURN / 600;
        Descent { minutes, gold: gold_now - gold, items: items_now - items, ..descent }
    }

    fn state(&self, index: usize, kind: &str) -> Value {
        serde_json::from_str(&self.game.update(self.delvers[index].client, kind)).unwrap()
    }

    fn floor(&self) -> u32 {
        self.state(0, "room")["floor"].as_u64().unwrap() as u32
    }

    fn percent(&self, index: usize, pool: &str) -> i64 {
        let vitals = self.state(index, "vitals");
        vitals[pool].as_i64().unwrap() * 100 / vitals[format!("max{pool}")].as_i64().unwrap().max(1)
    }

    fn is_fighting(&self, index: usize) -> bool {
        self.state(index, "vitals").get("enemy").is_some()
    }

    fn standing(&self) -> impl Iterator<Item = usize> + use<> {
        let standing = (0..self.delvers.len()).filter(|&index| !self.delvers[index].has_fallen);
        standing.collect::<Vec<_>>().into_iter()
    }

    /// All the gold and the things that are saved as someone's.
    fn wealth(&mut self) -> (i64, usize) {
        self.game.pulse(10);
        let census = self.game.census_of_property();
        (census.gold as i64, census.items.len())
    }

    fn types(&mut self, index: usize, line: &str) {
        self.game.send(self.delvers[index].client, format!("{line}\n").as_bytes());
    }

    fn all_type(&mut self, line: &str) {
        for index in 0..self.delvers.len() {
            self.types(index, line);
        }
    }

    fn vote(&mut self, proposal: &str) {
        self.all_type("--\nstand");
        self.game.pulse(60);
        self.turn += 6;
        self.types(0, proposal);
        self.all_type("yes");
    }

    fn pass_turn(&mut self) {
        self.game.pulse(PULSES_A_TURN);
        self.turn += 1;
        for delver in &mut self.delvers {
            delver.seen = text_of(&self.game.read(delver.client));
            delver.has_fallen |= delver.seen.contains("You have fallen!");
        }
        for index in 0..self.delvers.len() {
            for (sign, spell) in [("You are hungry", "create food"), ("You are thirsty", "create water")] {
                if self.delvers[index].seen.contains(sign) {
                    let name = self.delvers[index].name;
                    self.types(1, &format!("stand\ncast '{spell}' {name}"));
                }
            }
        }
    }

    fn needs_rest(&self) -> bool {
        self.standing().any(|index| ["hp", "mp", "mv"].iter().any(|pool| self.percent(index, pool) < RESTED))
    }

    fn rest(&mut self) {
        for index in self.standing() {
            if self.state(index, "status")["position"] != "sleeping" && !self.game.is_busy(self.delvers[index].client) {
                self.types(index, "sleep");
            }
        }
    }

    /// The first who is standing follows the hint to the next fight, and the others follow them.
    fn advance(&mut self) {
        let Some(leader) = self.standing().next() else { return };
        if self.standing().any(|index| self.game.is_busy(self.delvers[index].client)) {
            return;
        }
        for index in self.standing() {
            self.types(index, "stand");
        }
        let room = self.state(leader, "room")["num"].clone();
        // Those whose leader has fallen, or has left them behind, find their own way.
        let is_alone = |index: usize| index == leader || leader > 0 || self.state(index, "room")["num"] != room;
        for index in self.standing().filter(|&index| is_alone(index)).collect::<Vec<_>>() {
            self.types(index, "run");
        }
    }

    fn fight(&mut self) {
        for index in self.standing() {
            let delver = &self.delvers[index];
            let answer =
                ["duck", "brace"].into_iter().find(|answer| delver.seen.contains(&format!("Type '{answer}'!")));
            if let Some(answer) = answer {
                self.types(index, answer);
            } else if self.game.is_busy(delver.client) {
                continue;
            } else if self.is_fighting(index) {
                let line = self.next_move(index);
                self.types(index, &line);
            } else {
                self.types(index, "stand\nrun\nassist");
            }
        }
    }

    /// Each goes round a few powers, and does not look for openings or weaknesses.
    fn next_move(&self, index: usize) -> String {
        let hurt = self.standing().filter(|&other| self.percent(other, "hp") < 55);
        let most_hurt = hurt.min_by_key(|&other| self.percent(other, "hp"));
        let moves: &[&str] = match (self.delvers[index].class, most_hurt) {
            ("cleric", Some(other)) => return format!("cast heal {}", self.delvers[other].name),
            ("cleric", None) => &["cast aegis alice", "look"],
            ("mage", _) => &["cast cataclysm", "cast tempest", "cast inferno", "cast scald", "cast avalanche"],
            _ => &["challenge", "bash", "cleave", "sunder", "overpower", "slam", "finish"],
        };
        moves[self.turn % moves.len()].into()
    }
}

fn enter(game: &mut Sandbox, name: &str, class: &str) -> Client {
    let client = game.connect();
    game.send(client, &[255, 253, 201]);
    game.send(client, format!("{name}\ny\npassword\npassword\n{class}\ncolour off\nscroll 0\nwidth 500\n").as_bytes());
    client
}

/// What is between the marks of a subnegotiation is GMCP, and is left out.
fn text_of(bytes: &[u8]) -> String {
    let parts = bytes.split(|&byte| byte == 255).filter(|part| part.first() != Some(&250));
    parts.map(|part| String::from_utf8_lossy(part).replace('\u{fffd}', "")).collect()
}
