//! The commands `who`, `wizlist` and `areas`.

use std::ops::RangeInclusive;
use std::sync::Arc;

use nom::multi::many0;

use crate::area::Archetype;
use crate::command;
use crate::game::core::{Game, Outcome, pager, sight};
use crate::game::features::clans;
use crate::rules::{Named, Rank};
use crate::text::{Table, words};
use crate::world::{CharId, Character, Player, VaultId};

/// A longer list would only be scrolled past, and its cost would grow with the game.
const MOST_LISTED: usize = 300;

/// Whom `who` is to list. Each list that is not empty must have something that fits.
#[derive(Default)]
struct Filter<'a> {
    levels: Vec<u64>,
    classes: Vec<&'a str>,
    races: Vec<&'a str>,
    clans: Vec<VaultId>,
    is_of_staff: bool,
}

impl<'a> Filter<'a> {
    fn read(game: &'a Game, typed: &str) -> Outcome<Filter<'a>> {
        let mut filter = Filter::default();
        // A name of several words needs no quotes when it is all that is typed.
        if typed.contains(' ') && filter.add_name(game, typed) {
            return Ok(filter);
        }
        for word in command::parse(many0(command::word), typed)? {
            let numbers = word.split('-').map(|number| command::parse(command::number, number));
            match numbers.collect::<Result<Vec<u64>, _>>() {
                Ok(levels) => filter.levels.extend(levels),
                Err(_) if filter.add_name(game, word) => {}
                Err(_) => refuse!(
                    "'{}' is no level, class, race or clan. Try 'who 5 10' or 'who staff'; 'finger NAME' shows one player.",
                    words::excerpt(word)
                ),
            }
        }
        if filter.levels.len() > 2 {
            refuse!("Give at most two levels, the lowest and the highest, as in 'who 5 10'.");
        }
        filter.levels.sort_unstable();
        Ok(filter)
    }

    /// Returns whether the word names anything.
    fn add_name(&mut self, game: &'a Game, word: &str) -> bool {
        let rules = game.world.rules();
        let choose = |among: &'a [Arc<Archetype>]| {
            let names: Vec<&str> = among.iter().map(|archetype| archetype.name.as_str()).collect();
            command::choose("name", word, &names).ok()
        };
        if let Some(clan) = clans::exactly(game, word) {
            self.clans.push(clan);
        } else if let Some(class) = choose(&rules.classes) {
            self.classes.push(class);
        } else if let Some(race) = choose(&rules.races) {
            self.races.push(race);
        } else if ["staff", "immortals"].iter().any(|name| words::starts_with(name, word)) {
            self.is_of_staff = true;
        } else if word.eq_ignore_ascii_case("clan") {
            self.clans.extend(clans::all(game));
            return !self.clans.is_empty();
        } else if let Ok(clan) = clans::find(game, word) {
            self.clans.push(clan);
        } else {
            return false;
        }
        true
    }

    fn lets_through(&self, character: &Character) -> bool {
        fn fits<T: PartialEq>(wanted: &[T], own: Option<T>) -> bool {
            wanted.is_empty() || own.is_some_and(|own| wanted.contains(&own))
        }
        let level = character.level as u64;
        self.levels.first().is_none_or(|&lowest| level >= lowest)
            && self.levels.get(1).is_none_or(|&highest| level <= highest)
            && fits(&self.classes, Some(character.class_name()))
            && fits(&self.races, character.race_name())
            && fits(&self.clans, character.clan().map(|clan| clan.id))
            && (!self.is_of_staff || character.rank().is_staff())
    }
}

pub fn who(game: &mut Game, me: CharId, typed: Option<&str>) -> Outcome {
    let filter = Filter::read(game, typed.unwrap_or(""))?;
    let world = &game.world;
    let is_wanted = |&id: &CharId| filter.lets_through(&world[id]) && !sight::is_wizinvis_to(world, me, id);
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
    let mut name = player.visit.clan.as_ref().map_or(String::new(), |clan| format!("[{}] ", clan.tag));
    name += &player.styled_name();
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

/// `wizlist`: the staff, from the highest rank down.
pub fn wizlist(game: &mut Game, me: CharId, (): ()) -> Outcome {
    let mut table = Table::new(&["Rank", "Staff"]);
    for &rank in Rank::ALL.iter().rev() {
        let mut names = Vec::new();
        for (name, _) in game.roster.iter().filter(|&(_, &own)| own == rank) {
            let mark = if game.online_to(me, name).is_some() { " (playing)" } else { "" };
            names.push(format!("{name}{mark}"));
        }
        if !names.is_empty() {
            table.row([rank.to_string(), words::list(names)]);
        }
    }
    if table.is_empty() {
        refuse!("This game has no staff yet.");
    }
    pager::page(game, me, vec![table.into()])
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
