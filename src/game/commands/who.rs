//! The commands `who` and `areas`.

use std::ops::RangeInclusive;

use nom::Parser;
use nom::combinator::opt;

use crate::command::{Parse, number};
use crate::game::core::{Game, Outcome, pager, sight};
use crate::rules::Named;
use crate::text::{Table, words};
use crate::world::{CharId, Player};

/// A longer list would only be scrolled past, and its cost would grow with the game.
const MOST_LISTED: usize = 300;

pub fn grammar(input: &str) -> Parse<'_, (Option<u64>, Option<u64>)> {
    (opt(number), opt(number)).parse(input)
}

pub fn who(game: &mut Game, me: CharId, (lowest, highest): (Option<u64>, Option<u64>)) -> Outcome {
    let world = &game.world;
    let levels = lowest.unwrap_or(0)..=highest.unwrap_or(u64::MAX);
    let is_wanted = |&id: &CharId| levels.contains(&(world[id].level as u64)) && !sight::is_wizinvis_to(world, me, id);
    let mut wanted = world.players().filter(is_wanted);

    let has_races = world.rules().playable_races().next().is_some();
    let headings: &[&str] = if has_races { &["Level", "Race", "Class", "Name"] } else { &["Level", "Class", "Name"] };
    let mut table = Table::new(headings);
    let mut listed = 0;
    for id in wanted.by_ref().take(MOST_LISTED) {
        let Some(player) = world[id].player() else { continue };
        let mut row = vec![format!("{:>5}", world[id].level)];
        if has_races {
            row.push(world[id].race_name().unwrap_or("").into());
        }
        row.push(world[id].class_name().into());
        row.push(name_with_marks(player));
        table.row(row);
        listed += 1;
    }
    let left_out = wanted.count();
    let total = if left_out == 0 {
        format!("{}.", words::count(listed, "player"))
    } else {
        format!("{listed} of {} players. Narrow the list by level, as in 'who 5 10'.", listed + left_out)
    };
    pager::page(game, me, vec![table.into(), total.into()])
}

fn name_with_marks(player: &Player) -> String {
    let mut name = player.styled_name();
    if player.rank.is_staff() {
        name += &format!(" ({})", player.rank.name());
    }
    if player.visit.away {
        name += " (away)";
    }
    if player.visit.link.is_none() {
        name += " (link lost)";
    }
    name
}

pub fn areas(game: &mut Game, me: CharId, (): ()) -> Outcome {
    let mut table = Table::new(&["Levels", "Area", "By"]);
    let mut zones: Vec<_> = game.world.atlas.zones.iter().collect();
    zones.sort_by_key(|zone| zone.levels.clone().map(RangeInclusive::into_inner));
    for zone in zones {
        let levels = match &zone.levels {
            Some(levels) => format!("{}-{}", levels.start(), levels.end()),
            None => "any".into(),
        };
        table.row([levels, zone.name.clone(), zone.author.clone()]);
    }
    pager::page(game, me, vec![table.into()])
}
