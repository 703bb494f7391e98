//! `editclan`, by which the staff make, mend and end clans. It never shows a clan's board or its talk.

use nom::Parser;
use nom::branch::alt;
use nom::combinator::value;
use nom::sequence::preceded;

use super::ranks::ClanRank;
use super::{ClanId, goods, lead, membership, names, screens, update_badges};
use crate::command::{Parse, end, keyword, text, word};
use crate::game::core::{Game, Outcome, pager, reach, saving};
use crate::text::Table;
use crate::world::CharId;

/// What `editclan` does to a clan.
#[derive(Clone)]
pub enum Edit<'a> {
    Show,
    Create,
    Leader(&'a str),
    Name(&'a str),
    Tag(&'a str),
    Disband,
}

pub fn grammar(input: &str) -> Parse<'_, (&str, Edit<'_>)> {
    let edit = alt((
        value(Edit::Show, end),
        value(Edit::Create, keyword("create")),
        preceded(keyword("leader"), word).map(Edit::Leader),
        preceded(keyword("name"), text).map(Edit::Name),
        preceded(keyword("tag"), word).map(Edit::Tag),
        value(Edit::Disband, keyword("disband")),
    ));
    (word, edit).parse(input)
}

pub fn edit(game: &mut Game, me: CharId, (typed, edit): (&str, Edit)) -> Outcome {
    let news = match edit {
        Edit::Show => return show(game, me, names::find(game, typed)?),
        Edit::Leader(whom) => return appoint(game, me, find_in_reach(game, me, typed)?, whom),
        Edit::Create => {
            let clan = membership::create(game, names::check_name(game, typed, None)?)?;
            let clan = game.clan(clan);
            format!("The clan {} is made. 'editclan {} leader PLAYER' gives it a leader.", clan.name, clan.tag)
        }
        Edit::Name(name) => {
            let clan = find_in_reach(game, me, typed)?;
            let name = names::check_name(game, name, Some(clan))?;
            game.tell_clan(clan, &format!("The staff have renamed the clan {name}."));
            game.clan_mut(clan).name.clone_from(&name);
            update_badges(game, clan);
            format!("The clan is now called {name}. Any rooms that name it by its old name are closed to it.")
        }
        Edit::Tag(tag) => names::change_tag(game, find_in_reach(game, me, typed)?, tag)?,
        Edit::Disband => {
            let clan = find_in_reach(game, me, typed)?;
            names::exactly(game, typed).ok_or("To disband a clan, give its whole name or its tag.")?;
            let news = format!("{} is disbanded. Its leader gets all that it held.", game.clan(clan).name);
            membership::dissolve(game, clan);
            news
        }
    };
    saving::confirm(game, me, news);
    Ok(())
}

/// Finds a clan that is not led by an equal or a higher rank of the staff.
fn find_in_reach(game: &Game, me: CharId, typed: &str) -> Outcome<ClanId> {
    let clan = names::find(game, typed)?;
    if let Some(leader) = game.clan(clan).leader()
        && *leader != game.name_of(me)?
    {
        reach::must_outrank_name(game, me, leader)?;
    }
    Ok(clan)
}

fn show(game: &mut Game, me: CharId, clan: ClanId) -> Outcome {
    let facts = [screens::public_facts(game, me, clan), screens::private_facts(game, clan)].concat();
    let outputs = vec![
        screens::heading(game, clan),
        Table::of_facts(facts).into(),
        "".into(),
        screens::members(game, me, clan),
        "".into(),
        goods::ledger(game, clan),
    ];
    pager::page(game, me, outputs)
}

fn appoint(game: &mut Game, me: CharId, clan: ClanId, whom: &str) -> Outcome {
    reach::with_player(game, me, whom, move |game, other| {
        reach::must_be_self_or_below(game, me, other)?;
        let name = game.name_of(other)?;
        if !game.clans().all.contains_key(&clan) {
            refuse!("That clan has just been disbanded.");
        }
        match game.clan_of(&name) {
            Some(own) if own != clan => {
                refuse!("{name} is in the clan {}, and must leave it first.", game.clan(own).name)
            }
            Some(_) => {}
            None => {
                membership::must_have_room(game, clan)?;
                membership::add(game, clan, &name, ClanRank::Officer);
            }
        }
        lead::set_leader(game, clan, &name);
        game.tell_now_or_later(&name, game.clan_news(clan, "The staff have made you the leader of the clan."));
        saving::confirm(game, me, format!("{name} now leads {}.", game.clan(clan).name));
        Ok(())
    })
}
