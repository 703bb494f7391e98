//! The flags of `mudlark simulate`, and the players and foes that they stand for.

use std::path::PathBuf;

use crate::area::{Atlas, Ruleset};
use crate::cli::Format;
use crate::cli::place::Config;
use crate::game::simulation::{Contender, Foe, Gear, HIGHEST_LEVEL, Play};
use crate::rules::progress::MAX_LEVEL;
use crate::rules::{Class, Named, Race, Vnum, unknown_name};

/// The party that the stock bosses are made for. A game without these classes sends its first three.
const PAR_PARTY: [&str; 3] = ["warrior", "cleric", "mage"];

#[derive(clap::Args)]
pub struct Arguments {
    /// One of the game's classes, or "all" [default: its first]
    #[arg(long)]
    pub(super) class: Option<String>,
    /// One of the game's races, or "all" [default: the first that may take the class]
    #[arg(long)]
    pub(super) race: Option<String>,
    /// One of the class's paths, "none" or "all" [default: none, or with --bosses the class's first]
    #[arg(long)]
    pub(super) path: Option<String>,
    /// none; par (skills at level + 4, the best weapon and five pieces of armour); heavy (par, with no light pieces for
    /// a class that needs them); dual (a second weapon for the shield); or best (the most of everything)
    #[arg(long, default_value = "par", value_parser = Gear::parse)]
    pub(super) gear: Gear,
    /// Use the class's spells and moves, and not only its blows
    #[arg(long)]
    pub(super) abilities: bool,
    /// Repeat this one power, and use no other
    #[arg(long, value_name = "POWER", conflicts_with = "abilities")]
    pub(super) only: Option<String>,
    /// Set blows alone, all abilities and the best single power side by side
    #[arg(long, conflicts_with_all = ["only", "all", "mobile", "mobile_level"])]
    pub(super) compare: bool,
    /// Each boss against a party of its level, with and without answering its warnings
    #[arg(long, conflicts_with_all = ["only", "all", "compare", "mobile_level", "class", "floor"])]
    pub(super) bosses: bool,
    /// The classes or paths of that party [default: warrior,cleric,mage]
    #[arg(long, value_name = "CLASSES", value_delimiter = ',', requires = "bosses")]
    pub(super) party: Vec<String>,
    /// The player's level; may be repeated [default: 1 to 30]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(i32).range(1..=HIGHEST_LEVEL as i64))]
    pub(super) level: Vec<i32>,
    /// The table mobile's level [default: the player's, and five more]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(i32).range(0..=MAX_LEVEL as i64))]
    pub(super) mobile_level: Option<i32>,
    /// A mobile from an area, in place of the table's
    #[arg(long, value_name = "VNUM", conflicts_with = "mobile_level")]
    pub(super) mobile: Option<u32>,
    /// Every mobile of the areas, each against a player of its own level
    #[arg(long, conflicts_with_all = ["mobile", "mobile_level"])]
    pub(super) all: bool,
    /// Go on without the records of an imported world that cannot be read
    #[arg(long)]
    pub(super) skip_unreadable: bool,
    /// Where the mobiles are written [default: the areas that serve would run]
    #[arg(long, value_name = "PATH")]
    pub(super) areas: Vec<PathBuf>,
    #[command(flatten)]
    pub(super) config: Config,
    /// The dungeon floor
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = clap::value_parser!(u32).range(..=1000))]
    pub(super) floor: u32,
    /// For each row [default: 600; with --compare or --bosses 100; with --all 30]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    pub(super) fights: Option<u32>,
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub(super) seed: u64,
    #[arg(long, value_enum, default_value = "text")]
    pub(super) format: Format,
}

impl Arguments {
    /// The classes to try, each with a race if the game has any.
    fn players(&self, class_name: Option<&str>, rules: &Ruleset) -> Result<Vec<(Class, Option<Race>)>, String> {
        let classes: Vec<_> = match class_name {
            Some(typed) if !is_all(typed) => Vec::from_iter(rules.class(rules.parse_class(typed)?.as_str())),
            _ => rules.playable_classes().collect(),
        };
        let races: Vec<_> = match self.race.as_deref() {
            Some(typed) if !is_all(typed) => Vec::from_iter(rules.race(rules.parse_race(typed)?.as_str())),
            _ => rules.playable_races().collect(),
        };
        let most_races = if self.race.as_deref().is_some_and(is_all) { usize::MAX } else { 1 };
        let mut players = Vec::new();
        for class in classes {
            let allowed = races.iter().filter(|race| class.goes_with(race)).take(most_races);
            players.extend(allowed.map(|race| (Class::new(&class.name), Some(Race::new(&race.name)))));
            if races.is_empty() {
                players.push((Class::new(&class.name), None));
            }
            // With no class asked for, the first that can be played is enough.
            if class_name.is_none() && !players.is_empty() {
                break;
            }
        }
        if players.is_empty() {
            return Err("that race may not take that class; see 'races' and 'classes' in the data".into());
        }
        Ok(players)
    }

    fn play(&self, atlas: &Atlas) -> Result<Play, String> {
        let Some(typed) = &self.only else { return Ok(if self.abilities { Play::Well } else { Play::Blows }) };
        let names: Vec<&str> = atlas.powers.iter().map(|power| power.name.as_str()).collect();
        let power = atlas.power_called(typed).ok_or_else(|| unknown_name("power", typed, &names))?;
        Ok(Play::Only(power.name.clone()))
    }

    /// The paths to try for one class. `None` is having chosen none.
    fn paths(&self, class: &Class, atlas: &Atlas) -> Vec<Option<String>> {
        let paths = atlas.rules.class(class.as_str()).into_iter().flat_map(|class| atlas.paths_of(class));
        let mut own: Vec<Option<String>> = paths.map(|path| Some(path.name.clone())).collect();
        match self.path.as_deref() {
            Some(typed) if is_all(typed) => own.insert(0, None),
            Some(typed) if typed.eq_ignore_ascii_case("none") => own = vec![None],
            Some(typed) => own.retain(|path| path.as_ref().is_some_and(|path| path.eq_ignore_ascii_case(typed))),
            None if self.bosses => own.push(None),
            None => own = vec![None],
        }
        own
    }

    /// Each class, race and path that is to be tried.
    pub(super) fn contenders(&self, atlas: &Atlas) -> Result<Vec<Contender>, String> {
        let is_a_path = |typed: &&str| !is_all(typed) && !typed.eq_ignore_ascii_case("none");
        let named_path = self.path.as_deref().filter(is_a_path);
        // A path belongs to one class, which then need not be named.
        let class_name = self.class.as_deref().or(named_path.and(Some("all")));
        let play = self.play(atlas)?;
        let mut contenders = Vec::new();
        for (class, race) in self.players(class_name, &atlas.rules)? {
            for path in self.paths(&class, atlas) {
                let class = class.clone();
                let race = race.clone();
                contenders.push(Contender { class, race, path, level: 1, gear: self.gear, play: play.clone() });
            }
        }
        match named_path {
            Some(typed) if contenders.is_empty() => {
                Err(format!("that class has no path '{typed}'; the game's are {}", atlas.rules.path_names().join(", ")))
            }
            _ => Ok(contenders),
        }
    }

    /// The party for bosses. Each has the path that was asked for, if it is theirs, and otherwise their first.
    pub(super) fn party(&self, atlas: &Atlas) -> Result<Vec<Contender>, String> {
        let rules = &atlas.rules;
        let names: Vec<&str> = if !self.party.is_empty() {
            self.party.iter().map(String::as_str).collect()
        } else if PAR_PARTY.iter().all(|name| rules.class(name).is_some()) {
            PAR_PARTY.into()
        } else {
            let classes: Vec<&str> = rules.playable_classes().map(|class| class.name.as_str()).collect();
            classes.into_iter().cycle().take(PAR_PARTY.len()).collect()
        };
        let mut party = Vec::new();
        for name in names {
            let named = path_called(atlas, name);
            let class_name = named.map_or(name, |(class, _)| class);
            let (class, race) = self.players(Some(class_name), rules)?.remove(0);
            let first = || Some(atlas.paths_of(rules.class(class.as_str())?).next()?.name.clone());
            let path = match named {
                Some((_, path)) => Some(path.to_owned()),
                None => self.paths(&class, atlas).into_iter().next().unwrap_or_else(first),
            };
            party.push(Contender { class, race, path, level: 1, gear: self.gear, play: Play::Well });
        }
        Ok(party)
    }

    /// The player's levels to try.
    pub(super) fn levels(&self) -> Vec<i32> {
        if self.level.is_empty() { (1..=30).collect() } else { self.level.clone() }
    }

    /// The mobiles that a player of that level is to fight.
    pub(super) fn foes(&self, level: i32) -> Vec<Foe> {
        if let Some(vnum) = self.mobile {
            vec![Foe::Written(Vnum(vnum))]
        } else if let Some(mobile_level) = self.mobile_level {
            vec![Foe::Table(mobile_level)]
        } else {
            vec![Foe::Table(level), Foe::Table(level + 5)]
        }
    }
}

fn is_all(typed: &str) -> bool {
    typed.eq_ignore_ascii_case("all")
}

/// The names of the class that has a path of that name, and of the path.
fn path_called<'a>(atlas: &'a Atlas, typed: &str) -> Option<(&'a str, &'a str)> {
    atlas.rules.playable_classes().find_map(|class| {
        let path = atlas.paths_of(class).find(|path| path.name.eq_ignore_ascii_case(typed))?;
        Some((class.name.as_str(), path.name.as_str()))
    })
}
