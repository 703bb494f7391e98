//! What the bot knows beforehand: the areas' files, as a player might know a guide to them.

use std::collections::{BTreeMap, VecDeque};

use toml::{Table, Value};

pub const AREAS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/areas");

pub struct Guide {
    pub rooms: BTreeMap<i64, Value>,
    pub mobiles: BTreeMap<i64, Value>,
    pub objects: BTreeMap<i64, Value>,
    pub quests: Vec<Value>,
    pub shops: Vec<Value>,
    pub spawns: Vec<Value>,
    pub powers: Table,
    pub classes: Table,
    exits: BTreeMap<i64, Vec<Exit>>,
    /// The room and the level of each creature that attacks on sight.
    pub threats: Vec<(i64, i64)>,
    pub objects_by_name: BTreeMap<String, i64>,
}

struct Exit {
    way: String,
    to: i64,
    pass: Option<i64>,
}

/// How a room is reached.
#[derive(Clone, Copy)]
pub struct Way<'a> {
    pub steps: i64,
    /// The room that the last step is taken from.
    pub from: i64,
    pub last_step: &'a str,
}

pub fn int(table: &Value, key: &str) -> i64 {
    table.get(key).and_then(Value::as_integer).unwrap_or(0)
}

pub fn text<'a>(table: &'a Value, key: &str) -> &'a str {
    table.get(key).and_then(Value::as_str).unwrap_or("")
}

pub fn list<'a>(table: &'a Value, key: &str) -> &'a [Value] {
    table.get(key).and_then(Value::as_array).map_or(&[], Vec::as_slice)
}

pub fn has(table: &Value, key: &str, word: &str) -> bool {
    list(table, key).iter().any(|entry| entry.as_str() == Some(word))
}

/// Of dice such as `2d6+1`.
pub fn average(dice: &str) -> f64 {
    let numbers: Vec<f64> =
        dice.split(['d', '+']).filter_map(|part| part.trim().parse().ok()).chain([0.0; 3]).collect();
    numbers[0] * (numbers[1] + 1.0) / 2.0 + numbers[2]
}

impl Guide {
    pub fn read() -> Guide {
        let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR"));
        let parse = |path: std::path::PathBuf| std::fs::read_to_string(path).unwrap().parse::<Table>().unwrap();
        let mut paths: Vec<_> = std::fs::read_dir(AREAS).unwrap().map(|file| file.unwrap().path()).collect();
        paths.sort();
        let files: Vec<Value> = paths.into_iter().map(parse).map(Value::Table).collect();
        let all = |section: &str| files.iter().flat_map(|file| list(file, section)).cloned().collect::<Vec<_>>();
        let numbered = |section| all(section).into_iter().map(|table| (int(&table, "vnum"), table)).collect();
        let mut guide = Guide {
            exits: BTreeMap::new(),
            threats: Vec::new(),
            objects_by_name: all("object")
                .iter()
                .map(|object| (text(object, "name").into(), int(object, "vnum")))
                .collect(),
            rooms: numbered("room"),
            mobiles: numbered("mobile"),
            objects: numbered("object"),
            quests: all("quest"),
            shops: all("shop"),
            spawns: all("spawn").into_iter().filter(|spawn| spawn.get("during").is_none()).collect(),
            powers: parse(root.join("data/powers.toml")),
            classes: parse(root.join("data/classes.toml")),
        };
        guide.exits = guide.rooms.iter().map(|(&vnum, room)| (vnum, guide.exits_of(room))).collect();
        let threat = |spawn: &Value| {
            let mobile = guide.mobiles.get(&int(spawn, "mobile"))?;
            (has(mobile, "flags", "aggressive") || has(mobile, "flags", "ambusher"))
                .then(|| (int(spawn, "room"), int(mobile, "level")))
        };
        guide.threats = guide.spawns.iter().filter_map(threat).collect();
        guide
    }

    /// It knows no secret, and keeps off the ground that the tide covers.
    fn exits_of(&self, room: &Value) -> Vec<Exit> {
        let known = |(way, exit): (&String, &Value)| {
            let to = exit.as_integer().unwrap_or(int(exit, "to"));
            let beyond = self.rooms.get(&to)?;
            let is_tidal = list(beyond, "changes").iter().any(|change| change.get("covered").is_some());
            let is_walkable = !is_tidal && !["air", "underwater"].contains(&text(beyond, "sector"));
            (is_walkable && exit.get("hidden").is_none()).then(|| Exit {
                way: way.clone(),
                to,
                pass: self.pass_for(exit),
            })
        };
        room.get("exits").and_then(Value::as_table).into_iter().flatten().filter_map(known).collect()
    }

    pub fn homes(&self, mobile: i64) -> Vec<i64> {
        self.spawns.iter().filter(|spawn| int(spawn, "mobile") == mobile).map(|spawn| int(spawn, "room")).collect()
    }

    /// The spawns that bring an object: on the floor, or with a mobile.
    pub fn sources(&self, object: i64) -> Vec<&Value> {
        let brings = |spawn: &&Value| {
            [list(spawn, "carries"), list(spawn, "wears"), std::slice::from_ref(spawn)]
                .concat()
                .iter()
                .any(|load| int(load, "object") == object)
        };
        self.spawns.iter().filter(brings).collect()
    }

    /// Its level, with allowance for depth and for being a boss.
    pub fn danger(&self, mobile: i64, room: i64) -> i64 {
        let mobile = &self.mobiles[&mobile];
        let is_boss = mobile.get("allow").is_some();
        int(mobile, "level") + (int(&self.rooms[&room], "floor") + 1) / 3 + if is_boss { 4 } else { 0 }
    }

    /// The key or the boat that an exit takes.
    pub fn pass_for(&self, exit: &Value) -> Option<i64> {
        let beyond = self.rooms.get(&exit.as_integer().unwrap_or(int(exit, "to")))?;
        let boat = || self.objects.iter().find(|(_, object)| text(object, "type") == "boat").map(|(&vnum, _)| vnum);
        match (text(exit, "state"), text(beyond, "sector")) {
            ("locked", _) => Some(int(exit, "key")),
            (_, "water") => boat(),
            _ => None,
        }
    }

    /// The way to each room that can be reached. `holds` says which keys and boats it has.
    pub fn ways_from(&self, start: i64, holds: &[i64], is_shunned: impl Fn(i64) -> bool) -> BTreeMap<i64, Way<'_>> {
        let mut reached = BTreeMap::from([(start, Way { steps: 0, from: start, last_step: "" })]);
        let mut frontier = VecDeque::from([start]);
        while let Some(room) = frontier.pop_front() {
            for &Exit { ref way, to, pass } in &self.exits[&room] {
                if pass.is_none_or(|pass| holds.contains(&pass)) && !reached.contains_key(&to) {
                    reached.insert(to, Way { steps: reached[&room].steps + 1, from: room, last_step: way });
                    if !is_shunned(to) {
                        frontier.push_back(to);
                    }
                }
            }
        }
        reached
    }
}
