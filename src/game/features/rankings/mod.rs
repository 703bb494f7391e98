//! `rankings`. Other features announce scores, and this one keeps them where they can be read while players are away.

mod season;

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use self::season::Season;
use crate::command;
use crate::game::core::feature::RecordKind;
use crate::game::core::personal::{self, Personal};
use crate::game::core::{Contest, Feature, Game, Happening, Outcome, pager};
use crate::record::Section;
use crate::rules::{PlayerName, WallTime};
use crate::text::{Output, Style, Table, words};
use crate::world::CharId;

const PLACES_IN_SUMMARY: usize = 3;
const PLACES_IN_FULL: usize = 20;

pub const FEATURE: Feature =
    Feature { name: "rankings", records: &[RecordKind::personal::<Scores>()], hears: Some(hear), ..Feature::NONE };

/// One player's scores, by the key of each list.
#[derive(Debug, Default)]
struct Scores(BTreeMap<String, Score>);

/// A player's score in one ranking. It is saved as it stands, so its fields must not change.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
struct Score {
    amount: u32,
    /// Of equal scores, the earlier is ranked higher.
    reached: WallTime,
}

/// One list of players.
struct List {
    key: String,
    title: String,
    /// The heading of its scores.
    unit: &'static str,
}

impl List {
    /// Only a dungeon has seasons, and without one its list is of all time.
    fn of(contest: Contest, season: Option<Season>) -> List {
        let (key, title, unit) = match contest {
            Contest::Depth(dungeon) => {
                let time = season.map_or("all time".into(), |season| season.to_string());
                let suffix = season.map_or(String::new(), |season| format!(" {}", season.0));
                (format!("depth{suffix}: {}", dungeon.to_lowercase()), format!("{dungeon}, {time}"), "Floor")
            }
            Contest::Bestiary => ("bestiary".into(), "bestiaries".into(), "Kinds slain"),
            Contest::Collections => ("collections".into(), "collections".into(), "Pieces"),
            Contest::Duels => ("duels".into(), "duels".into(), "Won"),
        };
        List { key, title: words::capitalised(&title), unit }
    }
}

fn hear(game: &mut Game, happening: Happening) {
    personal::follow::<Scores>(game, happening);
    let Happening::Scored { who, contest, score } = happening else { return };
    let Ok(name) = game.name_of(who) else { return };
    raise(game, &name, List::of(contest, None), score);
    if let Contest::Depth(_) = contest {
        raise(game, &name, List::of(contest, Some(Season::at(game.wall))), score);
    }
}

fn raise(game: &mut Game, name: &PlayerName, list: List, amount: u32) {
    let best = game.personal::<Scores>(name).and_then(|scores| scores.0.get(&list.key)).map_or(0, |score| score.amount);
    if amount > best {
        let reached = game.wall;
        game.personal_mut::<Scores>(name).0.insert(list.key, Score { amount, reached });
    }
}

pub fn show(game: &mut Game, me: CharId, typed: Option<&str>) -> Outcome {
    let viewer = game.name_of(me)?;
    let now = Season::at(game.wall);
    let dungeons = game.world.atlas.dungeons.clone();
    let depths = |season| dungeons.iter().map(move |dungeon| List::of(Contest::Depth(&dungeon.name), season));
    let others = [Contest::Bestiary, Contest::Collections, Contest::Duels].map(|contest| List::of(contest, None));

    let mut typed = typed.unwrap_or("").split_whitespace();
    let Some(first) = typed.next() else {
        let lists = depths(Some(now)).chain(others);
        let mut page: Vec<Output> = lists.flat_map(|list| draw(game, &viewer, &list, PLACES_IN_SUMMARY)).collect();
        page.push(Style::Faint.on("'rankings deep', 'bestiary', 'collections' or 'duels' shows more of one.").into());
        return pager::page(game, me, page);
    };
    let lists: Vec<List> = match command::choose("ranking", first, &["deep", "bestiary", "collections", "duels"])? {
        "deep" if dungeons.is_empty() => refuse!("This world has no endless dungeon."),
        "deep" => match command::choose("time", typed.next().unwrap_or("now"), &["now", "last", "all"])? {
            "now" => depths(Some(now)).collect(),
            "last" => depths(Some(now.last())).collect(),
            _ => depths(None).collect(),
        },
        key => others.into_iter().filter(|list| list.key == key).collect(),
    };
    let page = lists.iter().flat_map(|list| draw(game, &viewer, list, PLACES_IN_FULL)).collect();
    pager::page(game, me, page)
}

/// The first so many places, and the viewer's own if it is lower.
fn draw(game: &Game, viewer: &PlayerName, list: &List, places: usize) -> [Output; 2] {
    // The staff can give themselves anything, and a deleted character is not to be named.
    let counts = |name: &PlayerName| !game.rank_of(name).is_staff() && game.why_withheld(name).is_none();
    let scores = game.all_personal::<Scores>().filter_map(|(name, scores)| Some((name, scores.0.get(&list.key)?)));
    let mut ranked: Vec<(&PlayerName, &Score)> = scores.collect();
    ranked.retain(|(name, _)| counts(name));
    ranked.sort_by_key(|&(name, score)| (Reverse(score.amount), score.reached, name));

    let mut table = Table::new(&["Place", "Player", list.unit, "Since"]);
    let mut place = 0;
    for (index, &(name, score)) in ranked.iter().enumerate() {
        // Those who went down together share a place.
        if index == 0 || ranked[index - 1].1.amount != score.amount {
            place = index + 1;
        }
        if index < places || name == viewer {
            let amount = format!("{:>1$}", score.amount, list.unit.len());
            table.row([format!("{place:>5}"), name.to_string(), amount, score.reached.date()]);
        }
    }
    let body = if table.is_empty() { "  Nobody yet.".into() } else { table.into() };
    [Style::Heading.on(&list.title).into(), body]
}

/// A player's scores.
#[derive(Serialize, Deserialize)]
enum SavedScores {
    V1 { owner: PlayerName, scores: BTreeMap<String, Score> },
}

impl Section for SavedScores {
    const NAME: &'static str = "scores";
}

impl Personal for Scores {
    type Saved = SavedScores;

    fn save(&self, owner: PlayerName) -> SavedScores {
        SavedScores::V1 { owner, scores: self.0.clone() }
    }

    fn restore(SavedScores::V1 { owner, scores }: SavedScores) -> (PlayerName, Scores) {
        (owner, Scores(scores))
    }
}
