//! Random commands from the whole table, by staff and mortals, with crashes and a failing disk.
//!
//! Ann and Bob are admins, and Cara and Dan are mortals. Olga, the owner, types nothing at random. Now and then she
//! puts an heirloom in harm's way, and the ledger checks that nothing of a player's goes without a cause.

use std::collections::BTreeSet;

use mudlark::{Client, Disk, Sandbox};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

use crate::ledger::{Ledger, screen};

const AREAS: [&str; 5] = [
    include_str!("../fixtures/proving-ground.toml"),
    include_str!("../fixtures/annex.toml"),
    include_str!("../fixtures/butts.toml"),
    include_str!("../fixtures/boneyard.toml"),
    include_str!("../fixtures/sinkhole.toml"),
];
const PLAYERS: [(&str, &str); 4] = [("Ann", "mage"), ("Bob", "thief"), ("Cara", "cleric"), ("Dan", "warrior")];

#[rustfmt::skip]
const PEOPLE: &[&str] = &[
    "ann", "bob", "cara", "dan", "self", "all", "dummy", "rat", "mule", "ogre", "pedlar", "quartermaster", "2.rat",
    "crow", "porter",
];
#[rustfmt::skip]
const THINGS: &[&str] = &[
    "all", "sword", "cap", "bag", "corpse", "ring", "bread", "flask", "torch", "chest", "all.cap", "2.bag", "coins",
    "gate", "heirloom",
];
#[rustfmt::skip]
const NUMBERS: &[&str] = &[
    "0", "1", "1", "2", "3", "10", "30", "100", "101", "102", "105", "120", "200", "9900", "9901", "-1", "2147483647",
    "4294967296", "18446744073709551615",
];
#[rustfmt::skip]
const WORDS: &[&str] = &[
    "rats", "north", "east", "sleep", "charm", "summon", "fire", "heal", "poison", "teleport", "animate", "invis",
    "save", "end", "quit", ".", "é$n%x{red}",
];
const ORDERS: &[&str] = &["quit", "flee", "north", "kill ann", "drop all", "purge", "cast charm mule"];

/// Olga's lines, the seconds that she then watches, and what she should see.
struct Peril {
    lines: &'static [&'static str],
    seconds: u64,
    signs: &'static [&'static str],
}

/// Each begins in the room of a mortal, MORTAL, with a new heirloom in Olga's hands.
const PERILS: [Peril; 4] = [
    Peril {
        lines: &["load mob 401", "give heirloom porter", "slay porter"],
        seconds: 365,
        signs: &["You give an heirloom to a porter.", "The corpse of a porter rots away."],
    },
    Peril { lines: &["load mob 400", "drop heirloom"], seconds: 120, signs: &["A crow gets an heirloom."] },
    Peril {
        lines: &["load mob 400", "give heirloom crow", "slay crow", "force MORTAL get all corpse"],
        seconds: 0,
        signs: &["gets an heirloom from the corpse of a crow."],
    },
    Peril {
        lines: &["give heirloom MORTAL", "slay MORTAL", "look in corpse"],
        seconds: 0,
        signs: &["You give an heirloom to", "is dead!", "It holds"],
    },
];

fn enter(game: &mut Sandbox, lines: &str) -> Client {
    let client = game.connect();
    game.send(client, &[255, 253, 201]);
    game.send(client, lines.as_bytes());
    client
}

/// Each command's forms, as its page of help lists them.
pub fn forms() -> Vec<Vec<String>> {
    let mut game = Sandbox::new(&AREAS, &["limits.commands_per_second=0"]);
    let owner = enter(&mut game, "Olga\ny\npassword\npassword\nmage\nclaim sandbox\ncolour off\nscroll 0\nwidth 200\n");
    let mut all = vec![vec!["'TEXT".into(), ":TEXT".into(), ".TEXT".into()]];
    for name in Sandbox::command_names() {
        game.read(owner);
        game.send(owner, format!("help {name}\n").as_bytes());
        let page = screen(&mut game, owner);
        // The forms stand in indented columns, between the title and the prose.
        let rows = page.lines().skip_while(|line| !line.starts_with(' ')).take_while(|line| line.starts_with(' '));
        let cells = rows.flat_map(|row| row.split("  ")).map(str::trim);
        let own: Vec<String> = cells.filter(|form| form.split(' ').next() == Some(name)).map(String::from).collect();
        assert!(!own.is_empty(), "no form of {name} is in:\n{page}");
        all.push(own);
    }
    all
}

pub fn filled_in(form: &str, random: &mut Pcg64) -> String {
    let fill = |word: &str| {
        let choices: Vec<&str> = word.trim_matches(['[', ']']).split('|').collect();
        let word = *choices.choose(random).unwrap();
        let pool = match word {
            _ if random.random_ratio(1, 40) && word != form => {
                *[PEOPLE, THINGS, NUMBERS, WORDS, &[""]].choose(random).unwrap()
            }
            "COMMAND" | "COMMANDS" => ORDERS,
            "PLAYER" | "NAME" | "CREATURE" | "PERSON" | "TARGET" | "FOE" | "FRIEND" | "MOBILE" => PEOPLE,
            "ITEM" | "CONTAINER" | "THING" | "WEAPON" | "VESSEL" | "FOOD" | "DOOR" => THINGS,
            "N" | "NUMBER" | "GOLD" | "VNUM" | "VALUE" | "LEVEL" | "KEY" | "RANK" | "VOTE" => NUMBERS,
            _ if word.chars().any(char::is_uppercase) => WORDS,
            literal => return literal.to_owned(),
        };
        pool.choose(random).unwrap().to_string()
    };
    form.split(' ').map(fill).collect::<Vec<_>>().join(" ")
}

struct Run {
    game: Sandbox,
    olga: Client,
    clients: [Client; 4],
    ledger: Ledger,
}

impl Run {
    fn new(seed: u64) -> Run {
        let seed = format!("seed={seed}");
        let settings = [
            "start_room=110",
            "limits.commands_per_second=0",
            "game.player_killing=true",
            "game.idle_minutes=0",
            &seed,
        ];
        let mut game = Sandbox::new(&AREAS, &settings);
        let olga = enter(&mut game, "Olga\ny\npassword\npassword\nmage\nclaim sandbox\n");
        let clients = PLAYERS
            .map(|(name, class)| enter(&mut game, &format!("{name}\ny\npassword\npassword\n{class}\nwidth 500\n")));
        let mut run = Run { game, olga, clients, ledger: Ledger::default() };
        run.direct(&["grant ann admin", "grant bob admin", "advance ann 30", "advance bob 30", "advance cara 30"]);
        for vnum in [101, 102, 104, 105, 106, 9900, 9901] {
            run.direct(&[&format!("load obj {vnum}"), "drop all", &format!("load mob {vnum}")]);
        }
        run.direct(&["colour off", "width 200", "nohassle on", "holylight on", "goto 402", "save"]);
        run
    }

    fn direct(&mut self, lines: &[&str]) {
        for line in lines {
            self.game.send(self.olga, format!("{line}\n").as_bytes());
        }
    }

    /// Starts the game again after a crash or a shutdown, and logs in whoever has left.
    fn gather(&mut self) {
        if !self.game.is_open(self.olga) {
            self.game.crash(None);
            // Her own address keeps her clear of the delay that the others earn by wrong passwords.
            self.olga = self.game.connect_from([192, 0, 2, 1].into());
            self.direct(&["Olga", "password"]);
        }
        for (client, (name, _)) in self.clients.iter_mut().zip(PLAYERS) {
            if !self.game.is_open(*client) {
                *client = enter(&mut self.game, &format!("{name}\npassword\n"));
            }
        }
    }

    /// Returns whether Olga saw it come about.
    fn imperil(&mut self, peril: &Peril, mortal: &str) -> bool {
        self.game.set_disk(Disk::Working);
        self.game.pulse(20);
        // Otherwise one early command could make staff of the mortal, or shut them out, for the rest of the run.
        self.direct(&["wizlock off"]);
        for command in ["revoke", "unban", "thaw"] {
            self.direct(&[&format!("{command} {mortal}")]);
        }
        self.direct(&[&format!("goto {mortal}"), "load obj 400", "save"]);
        self.check("an heirloom was loaded");
        self.ledger.close_page();
        for line in peril.lines {
            self.direct(&[&line.replace("MORTAL", mortal)]);
        }
        self.game.pulse(peril.seconds * 10);
        let seen = screen(&mut self.game, self.olga);
        self.ledger.hear(&seen);
        self.direct(&["goto 402", "save"]);
        self.check(&peril.lines.join(", "));
        peril.signs.iter().all(|sign| seen.contains(sign))
    }

    fn check(&mut self, after: &str) {
        assert_eq!(self.game.audit(), Ok(()), "after {after}");
        for client in self.clients.into_iter().chain([self.olga]) {
            self.ledger.hear(&screen(&mut self.game, client));
        }
        let items = self.game.census().items;
        assert!(items.windows(2).all(|pair| pair[0].0 != pair[1].0), "after {after}: {items:?}");
        self.ledger.balance(&self.game.census_of_property(), after);
    }
}

/// Returns the indices of the perils that came about.
fn play(seed: u64, forms: &[Vec<String>]) -> BTreeSet<usize> {
    let mut run = Run::new(seed);
    let mut random = Pcg64::seed_from_u64(seed);
    let mut perils = BTreeSet::new();
    for step in 0..1000 {
        run.gather();
        if step % 125 == 0 {
            let index = step / 125 % PERILS.len();
            if run.imperil(&PERILS[index], ["cara", "dan"].choose(&mut random).unwrap()) {
                perils.insert(index);
            }
        }
        let client = *run.clients.choose(&mut random).unwrap();
        let form = forms.choose(&mut random).unwrap().choose(&mut random).unwrap();
        let line = filled_in(form, &mut random);
        run.game.send(client, format!("{line}\n").as_bytes());
        match random.random_range(0..400) {
            0 => run.game.crash(None),
            1 => run.game.disconnect(client),
            2 => run.game.set_disk(*[Disk::Failing, Disk::Stalled].choose(&mut random).unwrap()),
            3..30 => run.game.set_disk(Disk::Working),
            30..60 => run.game.send(client, b"--\n.\nquit editor\nstand\n"),
            roll => run.game.pulse(roll % 20),
        }
        run.check(&format!("step {step} of seed {seed}: {line}"));
    }
    perils
}

#[test]
fn no_command_panics_or_breaks_an_invariant_or_doubles_an_item_or_loses_one_without_a_cause() {
    let forms = forms();
    let first = crate::amount("FIRST_SEED", 0);
    let mut failures = Vec::new();
    let mut perils = BTreeSet::new();
    for seed in first..first + crate::amount("SEEDS", 8) {
        match std::panic::catch_unwind(|| play(seed, &forms)) {
            Ok(met) => perils.extend(met),
            Err(_) => failures.push(seed),
        }
    }
    assert!(failures.is_empty(), "these seeds fail: {failures:?}");
    for (index, peril) in PERILS.iter().enumerate() {
        assert!(perils.contains(&index), "this never happened: {:?}", peril.signs);
    }
}
