//! `dossier` and `notes`: one screen of all that the staff know of a player.

use std::cmp::Reverse;

use super::{bans, removal, rename};
use crate::game::core::penalties::{self, Penalty};
use crate::game::core::{Game, Outcome, pager, reach};
use crate::game::features::complaints;
use crate::game::features::conduct::{self, addresses};
use crate::rules::{Network, PlayerName};
use crate::text::{Output, Style, Table, words};
use crate::world::CharId;

const MOST_OTHERS: usize = 30;

/// `notes`: adds a note, or with no text shows the dossier that has them.
pub fn notes(game: &mut Game, me: CharId, (whom, text): (&str, Option<&str>)) -> Outcome {
    match text {
        Some(text) => conduct::add_note(game, me, whom, text),
        None => dossier(game, me, whom),
    }
}

pub fn dossier(game: &mut Game, me: CharId, typed: &str) -> Outcome {
    let name = PlayerName::parse(typed).map(|name| game.new_name_of(&name).unwrap_or(name));
    if let Some(name) = &name
        && let Some(state) = removal::state_of(game, name)
    {
        return show(game, me, name, vec![("State", state)], None);
    }
    let typed = name.as_ref().map_or(typed, PlayerName::as_str);
    reach::with_player(game, me, typed, move |game, other| {
        reach::must_outrank(game, me, other)?;
        let name = game.name_of(other)?;
        let household = game.player(other)?.last_address.map(Network::household);
        show(game, me, &name, facts_of(game, other)?, household)
    })
}

fn facts_of(game: &Game, id: CharId) -> Outcome<Vec<(&'static str, String)>> {
    let character = &game.world[id];
    let player = game.player(id)?;
    let mut states = Vec::new();
    for penalty in Penalty::ALL {
        if let Some(terms) = penalties::terms_of(game, id, penalty) {
            states.push(format!("{}{}", penalty.adjective(), terms.ending()));
        }
    }
    states.extend(bans::refusal_for(game, &player.name, player.last_address, false));
    let presence = if game.online(&player.name).is_some() { ", and playing now" } else { "" };
    Ok(vec![
        ("Character", format!("level {} {}, {}", character.level, character.race_and_class(), player.rank)),
        ("Made", format!("{} UTC; played for {}", player.created, player.time_played(game.world.now))),
        ("Last login", format!("{} UTC{presence}", player.last_login)),
        ("Clan", player.visit.clan.as_ref().map_or(String::new(), |clan| clan.name.clone())),
        ("State", states.join("\n")),
    ])
}

/// `last_used` is the household in the character's own record, which may be older than any that is on file.
fn show(
    game: &mut Game,
    me: CharId,
    name: &PlayerName,
    mut facts: Vec<(&str, String)>,
    last_used: Option<Network>,
) -> Outcome {
    let mut households: Vec<Network> = addresses::of(game, name).iter().map(|&(household, _)| household).collect();
    if households.is_empty() {
        households.extend(last_used);
    }
    facts.push(("Once called", words::list(rename::former_names(game, name))));
    facts.push(("Addresses", words::list(households.iter().map(|&household| String::from(household)))));
    let mut outputs: Vec<Output> =
        vec![Style::Heading.on(name.as_str()).into(), Table::of_facts(facts).into(), "".into()];
    outputs.extend(others(game, me, name, &households));
    outputs.extend(["".into(), history(game, me, name)]);
    pager::page(game, me, outputs)
}

/// The others from those households, but for staff who are not below the reader.
fn others(game: &Game, me: CharId, name: &PlayerName, households: &[Network]) -> Vec<Output> {
    let mut users = addresses::users_of(game, households);
    users.retain(|&(other, ..)| other != name && game.rank_of(other) < game.world[me].rank());
    if users.is_empty() {
        return vec!["Nobody else has played from there.".into()];
    }
    let mut table = Table::new(&["Also from there", "Address", "Last (UTC)", "On file"]);
    for &(other, household, at) in users.iter().take(MOST_OTHERS) {
        let count = conduct::entries(game, other).len() + complaints::review::concerning(game, me, other).len();
        let deleted = if game.why_withheld(other).is_some() { ", deleted" } else { "" };
        let on_file = if count == 0 { "nothing".into() } else { words::count(count, "line") + deleted };
        table.row([other.to_string(), household.into(), at.to_string(), on_file]);
    }
    let mut outputs = vec![table.into()];
    if users.len() > MOST_OTHERS {
        outputs.push(format!("... and {} more. Many can share an address.", users.len() - MOST_OTHERS).into());
    }
    outputs
}

/// Notes, warnings, penalties and complaints, newest first.
fn history(game: &Game, me: CharId, name: &PlayerName) -> Output {
    let mut lines = complaints::review::concerning(game, me, name);
    lines.extend(conduct::entries(game, name).iter().map(|entry| (entry.at, entry.by.clone(), entry.text.clone())));
    lines.reverse();
    lines.sort_by_key(|&(at, ..)| Reverse(at));
    let mut table = Table::new(&["When (UTC)", "By", "What"]);
    for (at, by, what) in lines {
        table.row([at.to_string(), by, what]);
    }
    if table.is_empty() { format!("Nothing is on file. 'notes {name} TEXT' adds a note.").into() } else { table.into() }
}
