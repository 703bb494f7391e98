//! A player of the built-in world. It types only a mortal's commands, one every two seconds, and sees what GMCP shows.

mod fighting;
pub mod guide;
mod quests;
mod shopping;

use std::collections::{BTreeMap, BTreeSet};

use guide::{Guide, Way, int};
use mudlark::{Client, Sandbox};
use serde_json::Value;

const PULSES_A_COMMAND: u64 = 20;
const PULSES_AN_HOUR: u64 = 36_000;
const PATH_LEVEL: i64 = 10;
pub const BAND_TOPS: [i64; 6] = [4, 9, 14, 19, 24, 30];

/// What one band of levels took.
#[derive(Debug, Default, Clone, Copy)]
pub struct Tally {
    pub pulses: u64,
    pub kills: u32,
    pub deaths: u32,
    pub earned: i64,
    pub spent: i64,
}

pub struct Bot<'a> {
    pub game: Sandbox,
    guide: &'a Guide,
    client: Client,
    class: &'static str,
    pub now: u64,
    pub bands: [Tally; 6],
    pub finished: BTreeSet<i64>,
    pub second_level_at: Option<u64>,
    /// The latest of what it has been shown, for telling why it is stuck.
    screen: String,
    gold: i64,
    corpse: Option<i64>,
    needs: BTreeSet<&'static str>,
    /// What its `caution` and its level were when it last had a fright.
    caution_at_fright: i64,
    level_at_fright: i64,
    found_empty: BTreeMap<(i64, i64), u64>,
    useless: BTreeSet<(i64, &'a str)>,
}

impl<'a> Bot<'a> {
    pub fn new(guide: &'a Guide, class: &'static str, seed: u64) -> Bot<'a> {
        let mut game = Sandbox::new(&[guide::AREAS], &[&format!("seed={seed}")]);
        let client = game.connect();
        game.send(client, &[255, 253, 201]);
        game.send(
            client,
            format!("bot\ny\npassword\npassword\n{class}\ncolour off\nautodoor on\nscroll 0\nwidth 500\n").as_bytes(),
        );
        Bot {
            game,
            guide,
            client,
            class,
            now: 0,
            bands: Default::default(),
            finished: BTreeSet::new(),
            second_level_at: None,
            screen: String::new(),
            gold: 100,
            corpse: None,
            needs: BTreeSet::new(),
            caution_at_fright: 0,
            level_at_fright: 0,
            found_empty: BTreeMap::new(),
            useless: BTreeSet::new(),
        }
    }

    /// Until it is of that level and has finished every quest that is open to it by then.
    pub fn play_to(&mut self, level: i64) {
        let mut shopped_at = 0;
        loop {
            if self.level() > shopped_at || !self.needs.is_empty() {
                shopped_at = self.level();
                self.choose_path();
                self.shop();
                let hint = self.act("hint");
                assert!(
                    hint.contains("The way to") || hint.contains("the right place"),
                    "at level {shopped_at}: {hint}"
                );
            }
            match self.next_quest(self.level() >= 30) {
                Some(quest) => self.do_quest(quest),
                None if self.level() >= level => return,
                None => self.hunt(),
            }
        }
    }

    fn choose_path(&mut self) {
        if self.level() >= PATH_LEVEL && self.state("status")["path"].as_str().is_none_or(str::is_empty) {
            let paths = self.guide.classes[self.class]["paths"].as_table().unwrap();
            self.act(&format!("path {}", paths.keys().next().unwrap()));
        }
    }

    fn state(&self, kind: &str) -> Value {
        serde_json::from_str(&self.game.update(self.client, kind)).unwrap()
    }

    fn figure(&self, kind: &str, key: &str) -> i64 {
        self.state(kind)[key].as_i64().unwrap()
    }

    pub fn level(&self) -> i64 {
        self.figure("status", "level")
    }

    fn room(&self) -> i64 {
        self.figure("room", "num")
    }

    fn percent(&self, pool: &str) -> i64 {
        let vitals = self.state("vitals");
        vitals[pool].as_i64().unwrap() * 100 / vitals[format!("max{pool}")].as_i64().unwrap()
    }

    /// Ids, names and attributes, in `inv` or `room`.
    fn things(&self, place: &str) -> Vec<[String; 3]> {
        let of = |item: &Value| ["id", "name", "attrib"].map(|key| item[key].as_str().unwrap().to_owned());
        self.state("items")[place].as_array().unwrap().iter().map(of).collect()
    }

    fn act(&mut self, line: &str) -> String {
        self.screen += &format!("\n>>> {line}\n");
        let room = self.room();
        self.game.send(self.client, format!("{line}\n").as_bytes());
        let mut seen = self.look(room);
        while self.game.is_busy(self.client) {
            seen += &self.wait(5);
        }
        seen + &self.wait(PULSES_A_COMMAND)
    }

    fn wait(&mut self, pulses: u64) -> String {
        let room = self.room();
        self.game.pulse(pulses);
        self.now += pulses;
        self.band().pulses += pulses;
        self.insist(self.now < 150 * PULSES_AN_HOUR, "it is taking too long");
        self.look(room)
    }

    fn band(&mut self) -> &mut Tally {
        let level = self.level();
        &mut self.bands[BAND_TOPS.iter().position(|&top| level <= top).unwrap()]
    }

    fn look(&mut self, room: i64) -> String {
        let bytes = self.game.read(self.client);
        // What is between the marks of a subnegotiation is GMCP.
        let parts = bytes.split(|&byte| byte == 255).filter(|part| part.first() != Some(&250));
        let seen: String = parts.map(|part| String::from_utf8_lossy(part).replace('\u{fffd}', "")).collect();
        for (sign, need) in [("You are hungry", "food"), ("You are thirsty", "drink"), ("Your light goes out", "light")]
        {
            if seen.contains(sign) {
                self.needs.insert(need);
            }
        }
        for answer in ["duck", "brace"] {
            if seen.contains(&format!("Type '{answer}'!")) {
                self.game.send(self.client, format!("{answer}\n").as_bytes());
            }
        }
        let gold = self.figure("status", "gold");
        let before = self.gold;
        if seen.contains("You are dead!") {
            self.band().deaths += 1;
            self.corpse = self.corpse.or(Some(room));
            self.take_fright();
        } else if self.corpse.is_none() {
            self.band().earned += (gold - before).max(0);
            self.band().spent += (before - gold).max(0);
            self.gold = gold;
        }
        if self.second_level_at.is_none() && seen.contains("You rise to level 2!") {
            self.second_level_at = Some(self.now);
        }
        self.screen += &seen;
        if self.screen.len() > 20_000 {
            self.screen = self.screen.chars().skip(14_000).collect();
        }
        seen
    }

    #[track_caller]
    fn insist(&self, holds: bool, what: &str) {
        assert!(
            holds,
            "{}\n\nThe {} is stuck at level {} in room {}: {what}",
            self.screen,
            self.class,
            self.level(),
            self.room()
        );
    }

    fn ways(&self) -> BTreeMap<i64, Way<'a>> {
        let guide = self.guide;
        let level = self.level();
        let shunned: BTreeSet<i64> =
            guide.threats.iter().filter(|threat| threat.1 > level - 2).map(|threat| threat.0).collect();
        let holds: Vec<i64> = self.belongings().iter().map(|(_, object, _)| int(object, "vnum")).collect();
        let mut ways = guide.ways_from(self.room(), &holds, |_| false);
        ways.extend(guide.ways_from(self.room(), &holds, |room| shunned.contains(&room)));
        ways
    }

    fn lacking_pass(&self, goal: i64) -> Option<i64> {
        let guide = self.guide;
        let ways = guide.ways_from(self.room(), &guide.objects.keys().copied().collect::<Vec<_>>(), |_| false);
        let route = std::iter::successors(ways.get(&goal), |way| (way.steps > 1).then(|| &ways[&way.from]));
        let passes = route.filter_map(|way| guide.pass_for(&guide.rooms[&way.from]["exits"][way.last_step]));
        passes.filter(|&pass| self.carries(pass) == 0).last()
    }

    /// It deals with whatever happens on the way. Returns whether there is a way.
    fn go(&mut self, goal: i64) -> bool {
        for _ in 0..500 {
            self.wait(1);
            self.recover(40);
            let here = self.room();
            let ways = self.ways();
            let goal = self.corpse.unwrap_or(goal);
            if here == goal && self.corpse.is_some() {
                self.act("get all bot");
                self.act("get all corpse");
                self.corpse = None;
                self.dress();
            } else if here == goal {
                return true;
            } else if ways.contains_key(&goal) {
                let mut way = ways[&goal];
                while way.from != here {
                    way = ways[&way.from];
                }
                if self.act(way.last_step).contains("locked") {
                    self.act(&format!("unlock {}", way.last_step));
                }
            } else if let Some(pass) = self.lacking_pass(goal) {
                self.corpse = None;
                self.fetch(pass, 1);
            } else if self.act("recall").contains("already") {
                return false;
            }
        }
        false
    }
}
