//! The last step of a share, in which the loot leaves the pool.

use super::{Share, midpoint, tell_absent};
use crate::game::core::{Game, audit_log, saving};
use crate::game::engine::exchange::payouts;
use crate::game::engine::things::coins::{self, Whose};
use crate::game::engine::things::spill;
use crate::game::features::party::{PartyId, pool, screens};
use crate::rules::share::{Picker, award};
use crate::rules::{Gold, PlayerName};
use crate::text::words;
use crate::world::{ItemId, Place, Purse, RoomId, World};

/// Coins and items that go to one sharer, or to the ground.
struct Portion {
    coins: Gold,
    items: Vec<ItemId>,
}

/// Gives each sharer what they have won, drops the rest, and tells the party.
pub(super) fn hand_out(game: &mut Game, party: PartyId, share: Share) {
    let pickers: Vec<Picker> = share.sharers.iter().map(|sharer| sharer.picker.clone()).collect();
    let winnings = award(&share.lots, &pickers, &mut game.random);
    let mut report = describe_result(&game.world, &share, &winnings);

    let mut stock = share.items.clone();
    let portions: Vec<Portion> = winnings.iter().map(|won| take_portion(&share, &mut stock, won)).collect();
    // Everything is called in first, so that what someone was carrying for the pool does not count against their hands.
    for (sharer, portion) in share.sharers.iter().zip(&portions) {
        for &item in &portion.items {
            pool::call_in(game, party, item, Some(&sharer.name));
        }
    }
    for &item in stock.iter().flatten() {
        pool::call_in(game, party, item, None);
    }
    for (sharer, portion) in share.sharers.iter().zip(portions) {
        payouts::pay(game, &sharer.name, Purse::Vault(party), portion.coins, &portion.items);
        if let Some(member) = game.party_mut(party).members.get_mut(&sharer.name) {
            member.contribution = member.contribution.minus(sharer.contribution);
        }
    }

    let leftovers = count_leftovers(&share, &winnings);
    if leftovers.iter().any(|&count| count > 0) {
        let names: Vec<&PlayerName> = share.sharers.iter().map(|sharer| &sharer.name).collect();
        let room = midpoint::of_players(game, &names, &share.proposer);
        let what = share.describe(&game.world, &leftovers);
        report.push(format!("Left on the ground at {}: {what}.", game.world[room].proto.name.plain()));
        let portion = take_portion(&share, &mut stock, &leftovers);
        drop_on_ground(game, party, portion, room);
    }
    send_report(game, party, &report);
    tell_absent(game, party, &share.names(), &report.join(" "));
    screens::send_to_members(game, party);
}

/// The lines that tell which lots were contested, and who gets what.
fn describe_result(world: &World, share: &Share, winnings: &[Vec<u64>]) -> Vec<String> {
    let mut lines = vec!["The share is done.".to_owned()];
    for (index, lot) in share.lots.iter().enumerate() {
        let wanted: u64 = share.sharers.iter().map(|sharer| sharer.picker.picks[index]).sum();
        if wanted > lot.count {
            let rivals = share.sharers.iter().filter(|sharer| sharer.picker.picks[index] > 0);
            let names = words::list(rivals.map(|rival| &rival.name));
            let verb = if lot.count == 1 { "drew lots for" } else { "had to split" };
            lines.push(format!("{names} {verb} {}.", share.lot_name(world, index)));
        }
    }
    for (sharer, won) in share.sharers.iter().zip(winnings) {
        let loot = share.describe(world, won);
        let xp = format!("{} {}", sharer.xp, world.words().xp);
        let gains = match (sharer.xp, won.iter().any(|&count| count > 0)) {
            (0, false) => "no loot this time".into(),
            (0, true) => loot,
            (_, false) => xp,
            (_, true) => format!("{loot}, besides {xp}"),
        };
        lines.push(format!("{} gets {gains}.", sharer.name));
    }
    lines
}

/// Takes so many of each lot from `stock`, which lists the items of each lot that are not handed out yet.
fn take_portion(share: &Share, stock: &mut [Vec<ItemId>], counts: &[u64]) -> Portion {
    let mut portion = Portion { coins: Gold::NONE, items: Vec::new() };
    for (lot, &count) in counts.iter().enumerate() {
        if share.is_coins(lot) {
            portion.coins = Gold(count);
        } else {
            let kept = stock[lot].len().saturating_sub(count as usize);
            portion.items.extend(stock[lot].drain(kept..));
        }
    }
    portion
}

/// How many of each lot nobody has won.
fn count_leftovers(share: &Share, winnings: &[Vec<u64>]) -> Vec<u64> {
    let mut leftovers = Vec::new();
    for (index, lot) in share.lots.iter().enumerate() {
        let taken: u64 = winnings.iter().map(|won| won[index]).sum();
        leftovers.push(lot.count - taken);
    }
    leftovers
}

fn drop_on_ground(game: &mut Game, party: PartyId, portion: Portion, room: RoomId) {
    for &item in &portion.items {
        game.world.set_pool(item, None);
    }
    spill::onto_floor(game, portion.items, room);
    if portion.coins > Gold::NONE {
        let pile = coins::pile_up(game, Purse::Vault(party), portion.coins, Place::Floor(room), Whose::Players);
        pile.expect("the pool has the coins that it shared");
    }
}

/// Writes the report to the audit log as one line, and tells the members once the share is saved.
fn send_report(game: &mut Game, party: PartyId, lines: &[String]) {
    let report = game.party_news(party, &lines.join("\n  "));
    let report_words: Vec<&str> = report.as_str().split_whitespace().collect();
    let actor = format!("({})", game.party(party).name);
    audit_log::record_by(game, actor, audit_log::Kind::Share, report_words.join(" "));
    for member in game.members_online(party) {
        saving::confirm(game, member, report.clone());
    }
}
