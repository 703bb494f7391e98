//! What players are shown of clans.

use std::cmp::Reverse;

use super::{ClanId, board, membership};
use crate::game::core::{Game, Outcome, pager};
use crate::rules::Gold;
use crate::rules::clan_names::are_alike;
use crate::text::{Output, Style, Table, words};
use crate::world::CharId;

/// `clans`: every clan, the largest first.
pub fn list(game: &mut Game, me: CharId, (): ()) -> Outcome {
    let mut clans: Vec<_> = game.clans().all.values().collect();
    clans.sort_by_key(|clan| Reverse(clan.members.len()));
    let mut table = Table::new(&["Clan", "Tag", "Members", "Leader"]);
    for clan in clans {
        let leader = clan.leader().map_or("none yet".into(), |leader| leader.to_string());
        table.row([clan.name.clone(), clan.tag.clone(), format!("{:>7}", clan.members.len()), leader]);
    }
    if table.is_empty() {
        refuse!("There are no clans yet. {}", how_to_found(game));
    }
    pager::page(game, me, vec![table.into()])
}

pub(super) fn how_to_found(game: &Game) -> String {
    let terms = &game.settings.clans;
    let price = game.world.coins(Gold(terms.price.into()));
    format!("From level {}, 'clan found NAME' founds one, for {price}.", terms.level)
}

/// `clan`: the player's own clan, or how to come by one.
pub(super) fn show_own(game: &mut Game, me: CharId) -> Outcome {
    game.player(me)?;
    let Ok(seat) = game.seat(me) else {
        game.tell(me, format!("You are in no clan. 'clans' lists them. {}", how_to_found(game)));
        membership::tell_of_invitations(game, me);
        return Ok(());
    };
    let unread = board::unread(game, &seat).len();
    let mut facts = vec![("Your rank", seat.rank.to_string())];
    facts.extend(public_facts(game, me, seat.clan));
    facts.extend(private_facts(game, seat.clan));
    facts.push(("Board", words::count(unread, "unread post")));
    let footer = Style::Faint.on("See 'clan members', 'clan store', 'clan ledger', 'clan board' and 'help clan'.");
    pager::page(game, me, vec![heading(game, seat.clan), Table::of_facts(facts).into(), footer.into()])
}

/// What anyone may know of a clan.
pub(super) fn show(game: &mut Game, me: CharId, clan: ClanId) -> Outcome {
    let outputs = vec![heading(game, clan), Table::of_facts(public_facts(game, me, clan)).into()];
    pager::page(game, me, outputs)
}

pub(super) fn heading(game: &Game, id: ClanId) -> Output {
    let clan = game.clan(id);
    Style::Heading.on(format!("{} [{}]", clan.name, clan.tag)).into()
}

pub(super) fn public_facts(game: &Game, me: CharId, id: ClanId) -> Vec<(&'static str, String)> {
    let clan = game.clan(id);
    let playing = clan.members.keys().filter(|name| game.online_to(me, name).is_some());
    let is_own = |owner: &str| are_alike(owner, &clan.name);
    let rooms = game.world.atlas.rooms.values().filter(|room| room.clan.as_deref().is_some_and(is_own));
    vec![
        ("Leader", clan.leader().map_or("none yet; the staff can name one".into(), |leader| leader.to_string())),
        ("Founded", clan.founded.date()),
        ("Members", clan.members.len().to_string()),
        ("Playing", words::list(playing)),
        ("Rooms", words::list(words::tally(rooms.map(|room| room.name.plain())))),
    ]
}

pub(super) fn private_facts(game: &Game, id: ClanId) -> Vec<(&'static str, String)> {
    let vault = &game.world[id];
    let invited = game.clan(id).invited.iter().filter(|&(_, &lapses)| lapses > game.world.now);
    vec![
        ("Invited", words::list(invited.map(|(name, _)| name))),
        ("Treasury", game.world.coins(vault.gold())),
        ("Store", words::count(vault.items().len(), "thing")),
    ]
}

/// The members, from the highest rank down. The staff's last visit is never told, since they may be there unseen.
pub(super) fn members(game: &Game, me: CharId, id: ClanId) -> Output {
    let mut members: Vec<_> = game.clan(id).members.iter().collect();
    members.sort_by_key(|(_, member)| Reverse(member.rank));
    let mut table = Table::new(&["Member", "Rank", "Joined", "Last seen"]);
    for (name, member) in members {
        let seen = if game.online_to(me, name).is_some() {
            "playing".into()
        } else if game.why_withheld(name).is_some() {
            "deleted".into()
        } else if game.rank_of(name).is_staff() {
            "offline".into()
        } else {
            format!("{} ago", game.world.now.since(member.last_seen))
        };
        table.row([name.to_string(), member.rank.to_string(), member.joined.date(), seen]);
    }
    table.into()
}
