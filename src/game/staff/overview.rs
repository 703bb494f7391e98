//! The state of the game: `show`, `users`, `uptime`, `wizhelp`, and `settle` for what is stuck.

use crate::game::core::{Game, Outcome, Refusal, pager, reach, sight};
use crate::game::features::auction::commands::AuctionCommand;
use crate::game::features::{auction, market, party};
use crate::game::{building, commands};
use crate::rules::{Named, PlayerName, Rank, named};
use crate::text::{Output, Style, Table, words};
use crate::world::CharId;

const MOST_LISTED: usize = 300;

named! {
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
        (Topic::Player, name) => crate::game::staff::inspect::stat(
            game,
            me,
            crate::game::staff::inspect::Subject::Person(name.ok_or(Refusal::Usage)?),
        ),
        (Topic::Party | Topic::Parties, name) => party::screens::for_staff(game, me, name),
        (Topic::Auction | Topic::Auctions, None) => auction::commands::auction(game, me, AuctionCommand::List),
        (Topic::Auction | Topic::Auctions, Some(typed)) => {
            auction::commands::auction(game, me, AuctionCommand::Show(number(typed)?))
        }
        (Topic::Listing | Topic::Market, None) => market::commands::list(game, me, None),
        (Topic::Listing | Topic::Market, Some(typed)) => market::commands::show(game, me, number(typed)?),
    }
}

fn number(typed: &str) -> Outcome<u64> {
    Ok(crate::command::parse(crate::command::number, typed)?)
}

/// Everyone gets back what is theirs.
pub fn settle(game: &mut Game, me: CharId, (topic, which): (Topic, &str)) -> Outcome {
    let own = game.player(me)?.name.clone();
    let may_touch =
        |game: &Game, name: &PlayerName| if *name == own { Ok(()) } else { reach::must_outrank_name(game, me, name) };
    match topic {
        Topic::Party | Topic::Parties => party::settle::by_order(game, which, may_touch),
        Topic::Auction | Topic::Auctions => auction::call_off(game, number(which)?, may_touch),
        Topic::Listing | Topic::Market => market::commands::send_back(game, number(which)?, may_touch),
        _ => Err(Refusal::Usage),
    }?;
    crate::game::core::saving::confirm(game, me, "It is settled.");
    Ok(())
}

pub fn uptime(game: &mut Game, me: CharId, (): ()) -> Outcome {
    let (world, started, mut table) = (&game.world, game.started.unwrap_or(game.wall), Table::new(&[]));
    let players = world.players().count();
    for (label, value) in [
        ("Server", format!("Mudlark {}", env!("CARGO_PKG_VERSION"))),
        ("Up", format!("for {}, since {started} UTC", game.wall.span_since(started))),
        ("Players", format!("{players}, on {}", words::count(game.sessions.callers().count(), "connection"))),
        ("World", crate::area::report::sizes(world.atlas.counts())),
        (
            "In play",
            format!(
                "{} and {}",
                words::count(world.characters().count() - players, "mobile"),
                words::count(world.items().count(), "item")
            ),
        ),
    ] {
        table.row([format!("  {label}"), value]);
    }
    game.reply(me, table)
}

/// A word narrows it to the names or addresses that start so.
pub fn users(game: &mut Game, me: CharId, wanted: Option<&str>) -> Outcome {
    let (world, mut table, mut count) = (&game.world, Table::new(&["No.", "Name", "By", "Idle", "Address"]), 0);
    for caller in
        game.sessions.callers().filter(|caller| caller.character.is_none_or(|id| !sight::is_withdrawn(world, me, id)))
    {
        let player = caller.character.and_then(|id| world[id].player());
        let name = player.map_or("(logging in)".into(), |player| player.name.to_string());
        let idle = player.map_or(String::new(), |player| world.now.since(player.visit.active_at).to_string());
        let address = if player.is_some_and(|player| player.rank > world[me].rank()) {
            "-".into()
        } else {
            caller.address.to_string()
        };
        if wanted.is_none_or(|wanted| words::starts_with(&name, wanted) || address.starts_with(wanted)) {
            count += 1;
            if count <= MOST_LISTED {
                table.row([caller.connection.0.to_string(), name, caller.transport.to_string(), idle, address]);
            }
        }
    }
    pager::page(game, me, vec![table.into(), format!("{}.", words::count(count, "connection")).into()])
}

pub fn wizhelp(game: &mut Game, me: CharId, (): ()) -> Outcome {
    let (own, width) = (game.world[me].rank(), pager::window_of(game, me).width.into());
    let of_rank = |&rank: &Rank| -> [Output; 2] {
        let mut names: Vec<&str> =
            commands::available(rank).filter(|command| command.rank == rank).map(|command| command.name).collect();
        names.sort_unstable();
        [Style::Heading.on(format!("From the rank of {rank}")).into(), Table::grid(&names, width).into()]
    };
    let outputs =
        Rank::ALL.iter().filter(|rank| (Rank::Builder..=own.min(Rank::Admin)).contains(rank)).flat_map(of_rank);
    pager::page(game, me, outputs.chain(["Type 'help' and a command, or 'help staff'.".into()]).collect())
}
