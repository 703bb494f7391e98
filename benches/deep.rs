//! Bot parties of level 30 go down into the Deep until they fall. It prints how far each kind of gear took them.

#[path = "../tests/delvers/mod.rs"]
mod delvers;

use delvers::{Descent, Gear, Party};

/// No party is expected to come so far.
const LAST_FLOOR: u32 = 200;

fn main() {
    let seeds = std::env::var("SEEDS").ok().and_then(|seeds| seeds.parse().ok()).unwrap_or(9);
    println!("| gear | floor cleared | range | minutes | gold | items |\n|---|---|---|---|---|---|");
    for (name, gear) in [("par", Gear::Par), ("best of 20", Gear::Rolled(20)), ("best of 300", Gear::Rolled(300))] {
        let mut descents: Vec<Descent> = (1..=seeds).map(|seed| descend(gear, seed)).collect();
        descents.sort_by_key(|descent| (descent.floor, descent.minutes));
        let Descent { floor, minutes, gold, items, .. } = descents[descents.len() / 2];
        let range = format!("{} to {}", descents[0].floor, descents[descents.len() - 1].floor);
        println!("| {name} | {floor} | {range} | {minutes} | {gold} | {items} |");
    }
}

fn descend(gear: Gear, seed: u64) -> Descent {
    let mut party = Party::new(gear, seed);
    let descent = party.descend(LAST_FLOOR);
    assert_eq!(party.game.audit(), Ok(()));
    assert!(!descent.gave_up, "the bots are stuck: {gear:?}, seed {seed}");
    eprintln!("{gear:?}, seed {seed}: {descent:?}");
    descent
}
