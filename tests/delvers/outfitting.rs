//! The gear that the party goes down in.

use std::collections::BTreeMap;

use mudlark::{Client, Sandbox};
use serde_json::Value;

use super::text_of;

const SALVAGE: &str = include_str!("../../areas/salvage.toml");
const LANTERN: u32 = 70812;
const MAIN_PIECES: [&str; 5] = ["body", "legs", "head", "feet", "shield"];

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Gear {
    /// The best weapon and armour that the last shop sells.
    Par,
    /// Par, with each place then given the best of so many rolls for each player.
    Rolled(usize),
}

pub(super) fn equip(game: &mut Sandbox, owner: Client, (name, client): (&str, Client), class: &str, gear: Gear) {
    let armor = match class {
        "warrior" => [70805, 70807, 70809],
        "cleric" => [70891, 70807, 70809],
        _ => [70891, 70892, 70893],
    };
    game.send(owner, b"junk all\n");
    if let Gear::Rolled(count) = gear {
        for id in best_rolls(game, owner, class, count) {
            game.send(owner, format!("give #{id} {name}\n").as_bytes());
        }
        game.send(client, b"wear all\nhold all\n");
    }
    for vnum in [70800, 70806, 70808, LANTERN].into_iter().chain(armor) {
        game.send(owner, format!("load obj {vnum}\ngive all {name}\n").as_bytes());
    }
    game.send(client, b"wear all\njunk all\n");
}

/// One roll, as the owner is shown it.
struct Roll {
    id: String,
    place: String,
    numbers: String,
}

/// Rolls items into the owner's hands, and keeps the best for each place. Returns their ids.
fn best_rolls(game: &mut Sandbox, owner: Client, class: &str, count: usize) -> Vec<String> {
    let area: toml::Table = SALVAGE.parse().unwrap();
    let bases = area["object"].as_array().unwrap();
    let mut kept: BTreeMap<String, Vec<(i64, Roll)>> = BTreeMap::new();
    // The rolls are as good as those of the deepest floor that is not the Deep's.
    game.send(owner, b"goto 71100\n");
    for _ in 0..count {
        game.read(owner);
        game.send(owner, b"load loot salvage\n");
        game.pulse(10);
        let seen = text_of(&game.read(owner));
        let (name, numbers) = seen.split_once("You create ").unwrap().1.split_once(" (").unwrap();
        let items: Value = serde_json::from_str(&game.update(owner, "items")).unwrap();
        let ids = items["inv"].as_array().unwrap().iter().map(|item| item["id"].as_str().unwrap());
        let id = ids.max_by_key(|id| id.parse::<u64>().unwrap()).unwrap().to_owned();
        let base = base_of(bases, name);
        if !suits(base, class) {
            game.send(owner, format!("junk #{id}\n").as_bytes());
            continue;
        }
        let place = base["wear"][0].as_str().unwrap().to_owned();
        let places = if ["finger", "neck", "wrist"].contains(&place.as_str()) { 2 } else { 1 };
        let roll = Roll { id, place, numbers: numbers.split(')').next().unwrap().into() };

        let elsewhere = kept.iter().filter(|(place, _)| **place != roll.place).flat_map(|(_, rolls)| rolls);
        let had: String = elsewhere.map(|(_, other)| other.numbers.as_str()).collect();
        let rivals = kept.entry(roll.place.clone()).or_default();
        rivals.push((worth(&roll, class, &had), roll));
        rivals.sort_by_key(|(worth, _)| -worth);
        for (_, beaten) in rivals.drain(places.min(rivals.len())..) {
            game.send(owner, format!("junk #{}\n", beaten.id).as_bytes());
        }
    }
    game.send(owner, format!("goto {}\n", super::WINDING_HOUSE).as_bytes());
    kept.into_values().flatten().map(|(_, roll)| roll.id).collect()
}

fn base_of<'a>(bases: &'a [toml::Value], rolled_name: &str) -> &'a toml::Value {
    let noun = |base: &'a toml::Value| base["name"].as_str().unwrap().split_once(' ').unwrap().1;
    let of_top_band = bases.iter().filter(|base| base["level"].as_integer() >= Some(25));
    of_top_band.filter(|base| rolled_name.contains(noun(base))).max_by_key(|base| noun(base).len()).unwrap()
}

/// Whether the class may use it, can bear its weight, and has the skill and a hand for it.
fn suits(base: &toml::Value, class: &str) -> bool {
    let only = base.get("only").and_then(toml::Value::as_array);
    let is_allowed = only.is_none_or(|only| only.iter().any(|one| one.as_str() == Some(class)));
    let weapon = base.get("weapon");
    let takes_both_hands = weapon.is_some_and(|weapon| weapon.get("two_handed").is_some());
    let is_main_piece = MAIN_PIECES.contains(&base["wear"][0].as_str().unwrap());
    let heaviest = match class {
        "warrior" => i64::MAX,
        "cleric" => 11,
        _ => 6,
    };
    is_allowed && !takes_both_hands && (!is_main_piece || base["weight"].as_integer().unwrap() <= heaviest)
}

/// A rough worth. An affect counts only if it is not `had` from another piece.
fn worth(roll: &Roll, class: &str, had: &str) -> i64 {
    let is_caster = class != "warrior";
    let is_main_piece = MAIN_PIECES.contains(&roll.place.as_str());
    let of_part = |part: &str| {
        let (first, second) = part.split_once(' ').unwrap_or((part, ""));
        let amount: i64 = first.parse().or(second.parse()).unwrap_or(0);
        match (first, second) {
            ("sanctuary", _) if !had.contains(part) => 400,
            ("haste" | "evade", _) if !had.contains(part) => 120,
            ("armour", _) => amount * if is_main_piece { 25 } else { 2 },
            (_, "max-hit") => amount * 3,
            (_, "con") => amount * 12,
            (_, "mana") if is_caster => amount * 2,
            (_, "wis" | "int") if is_caster => amount * 10,
            (_, "dex" | "str" | "hitroll") => amount * 6,
            (_, "damroll") => amount * 10,
            (_, "armor") => amount,
            _ => 0,
        }
    };
    roll.numbers.split_once(": ").unwrap().1.split(", ").map(of_part).sum()
}
