//! The state of the game: `show`, `users`, `uptime`, `wizhelp`, and `settle` for what is stuck.

use super::inspect::{self, Subject};
use crate::area::report;
use crate::command;
use crate::game::core::{Game, Outcome, Refusal, pager, reach, saving, sight};
use crate::game::features::auction::commands::AuctionCommand;
use crate::game::features::{auction, market, party};
use crate::game::{building, commands};
use crate::rules::{PlayerName, Rank, named};
use crate::text::{Output, Style, Table, words};
use crate::world::CharId;

const MOST_LISTED: usize = 300;

named! {
    /// What `show` or `settle` is about.
    pub enum Topic as "topic" { Stats, Zones, Staff, Player, Party, Parties, Auction, Auctions, Listing, Market }
}

pub fn show(game: &mut Game, me: CharId, (topic, which): (Topic, Option<&str>)) -> Outcome {
    let is_for_builders = matches!(topic, Topic::Stats | Topic::Zones | Topic::Staff | Topic::Player);
    if !is_for_builders && game.world[me].rank() < Rank::Moderator {
        refuse!("That takes the rank of moderator.");
    }
    match (topic, which) {
        (Topic::Stats, _) => uptime(game, me, ()),
        (Topic::Zones, _) => building::lists::areas(game, me, ()),
        (Topic::Staff, _) => {
            let roster = game.roster.iter().map(|(name, rank)| format!("{name} ({rank})"));
            game.reply(me, format!("The staff are {}.", words::list(roster)))
        }
        (Topic::Player, None) => Err(Refusal::Usage),
        (Topic::Player, Some(name)) => inspect::stat(game, me, Subject::Person(name)),
        (Topic::Party | Topic::Parties, name) => party::screens::show_to_staff(game, me, name),
        (Topic::Auction | Topic::Auctions, None) => auction::commands::auction(game, me, AuctionCommand::List),
        (Topic::Auction | Topic::Auctions, Some(typed)) => {
            auction::commands::auction(game, me, AuctionCommand::Show(parse_number(typed)?))
        }
        (Topic::Listing | Topic::Market, None) => market::commands::list(game, me, None),
        (Topic::Listing | Topic::Market, Some(typed)) => market::commands::show(game, me, parse_number(typed)?),
    }
}

fn parse_number(typed: &str) -> Outcome<u64> {
    Ok(command::parse(command::number, typed)?)
}

/// Ends a party, an auction or a listing by order, and gives everyone back what is theirs.
pub fn settle(game: &mut Game, me: CharId, (topic, which): (Topic, &str)) -> Outcome {
    let own_name = game.player(me)?.name.clone();
    let may_touch = |game: &Game, name: &PlayerName| {
        if *name == own_name {
            return Ok(());
        }
        reach::must_outrank_name(game, me, name)
    };
    match topic {
        Topic::Party | Topic::Parties => party::settle::pay_off_all(game, which, may_touch)?,
        Topic::Auction | Topic::Auctions => auction::call_off(game, parse_number(which)?, may_touch)?,
        Topic::Listing | Topic::Market => market::commands::return_to_seller(game, parse_number(which)?, may_touch)?,
        Topic::Stats | Topic::Zones | Topic::Staff | Topic::Player => return Err(Refusal::Usage),
    }
    saving::confirm(game, me, "It is settled.");
    Ok(())
}

pub fn uptime(game: &mut Game, me: CharId, (): ()) -> Outcome {
    let world = &game.world;
    let started = game.started.unwrap_or(game.wall);
    let players = world.players().filter(|&id| !sight::is_wizinvis_to(world, me, id)).count();
    let connections = words::count(game.sessions.connections().count(), "connection");
    let mobiles = words::count(world.characters().count() - world.players().count(), "mobile");
    let items = words::count(world.items().count(), "item");
    let rows = [
        ("Server", format!("Mudlark {}", env!("CARGO_PKG_VERSION"))),
        ("Up", format!("for {}, since {started} UTC", game.wall.span_since(started))),
        ("Players", format!("{players}, on {connections}")),
        ("World", report::sizes(world.atlas.counts())),
        ("In play", format!("{mobiles} and {items}")),
    ];
    game.reply(me, Table::of_facts(rows))
}

/// Lists the connections. A word narrows the list to the names or addresses that start with it.
pub fn users(game: &mut Game, me: CharId, wanted: Option<&str>) -> Outcome {
    let world = &game.world;
    let mut table = Table::new(&["No.", "Name", "By", "Idle", "Address"]);
    let mut count = 0;
    for info in game.sessions.connections() {
        if info.character.is_some_and(|id| sight::is_wizinvis_to(world, me, id)) {
            continue;
        }
        let player = info.character.and_then(|id| world[id].player());
        let name = player.map_or("(logging in)".into(), |player| player.name.to_string());
        let is_above_me = player.is_some_and(|player| player.rank > world[me].rank());
        let address = if is_above_me { "-".into() } else { info.address.to_string() };
        let is_wanted = wanted.is_none_or(|wanted| words::starts_with(&name, wanted) || address.starts_with(wanted));
        if !is_wanted {
            continue;
        }
        count += 1;
        if count <= MOST_LISTED {
            let idle = player.map_or(String::new(), |player| world.now.since(player.visit.active_at).to_string());
            table.row([info.connection.0.to_string(), name, info.transport.to_string(), idle, address]);
        }
    }
    let total = format!("{}.", words::count(count, "connection"));
    pager::page(game, me, vec![table.into(), total.into()])
}

/// Lists the staff commands that one has, by rank. An owner has no more of them than an admin.
pub fn wizhelp(game: &mut Game, me: CharId, (): ()) -> Outcome {
    let own_rank = game.world[me].rank();
    let width = pager::window_of(game, me).width.into();
    let mut outputs: Vec<Output> = Vec::new();
    for rank in [Rank::Builder, Rank::Moderator, Rank::Admin] {
        if rank > own_rank {
            break;
        }
        let new_at_rank = commands::available(game, rank).filter(|command| command.rank == rank);
        let mut names: Vec<&str> = new_at_rank.map(|command| &*command.name).collect();
        names.sort_unstable();
        outputs.push(Style::Heading.on(format!("From the rank of {rank}")).into());
        outputs.push(Table::grid(&names, width).into());
    }
    outputs.push("Type 'help' and a command, or 'help staff'.".into());
    pager::page(game, me, outputs)
}
