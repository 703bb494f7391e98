//! `who` and `areas`.

use nom::Parser;
use nom::combinator::opt;

use crate::command::{Parse, number};
use crate::game::core::{Game, Outcome, pager};
use crate::rules::Named;
use crate::text::{Table, words};
use crate::world::CharId;

/// A longer list would only be scrolled past, and its cost would grow with the game.
const MOST_LISTED: usize = 300;

pub fn grammar(input: &str) -> Parse<'_, (Option<u64>, Option<u64>)> {
    (opt(number), opt(number)).parse(input)
}

pub fn who(game: &mut Game, me: CharId, (lowest, highest): (Option<u64>, Option<u64>)) -> Outcome {
    let (world, levels) = (&game.world, lowest.unwrap_or(0)..=highest.unwrap_or(u64::MAX));
    let mut chosen = world.players().filter(|&id| {
        levels.contains(&(world[id].level as u64)) && !crate::game::core::sight::is_withdrawn(world, me, id)
    });
    let (mut table, mut count) = (Table::new(&["Level", "Class", "Name"]), 0);
    for (character, player) in
        chosen.by_ref().take(MOST_LISTED).filter_map(|id| Some((&world[id], world[id].player()?)))
    {
        let marks = [
            (player.rank.is_staff(), player.rank.name()),
            (player.visit.away, "away"),
            (player.visit.link.is_none(), "link lost"),
        ];
        let name = marks
            .into_iter()
            .filter(|(is, _)| *is)
            .fold(player.styled_name(), |name, (_, mark)| format!("{name} ({mark})"));
        table.row([format!("{:>5}", character.level), player.class.to_string(), name]);
        count += 1;
    }
    let total = match chosen.count() {
        0 => format!("{}.", words::count(count, "player")),
        more => format!("{count} of {} players. Narrow the list by level, as in 'who 5 10'.", count + more),
    };
    pager::page(game, me, vec![table.into(), total.into()])
}

pub fn areas(game: &mut Game, me: CharId, (): ()) -> Outcome {
    let mut table = Table::new(&["Levels", "Area", "By"]);
    let mut zones: Vec<_> = game.world.atlas.zones.iter().collect();
    zones.sort_by_key(|zone| zone.levels.clone().map(std::ops::RangeInclusive::into_inner));
    for zone in zones {
        let levels = zone.levels.as_ref().map_or("any".into(), |levels| format!("{}-{}", levels.start(), levels.end()));
        table.row([levels, zone.name.clone(), zone.author.clone()]);
    }
    pager::page(game, me, vec![table.into()])
}
