//! Dividing the pool. Until the last step the items stay pooled where they are, so a share can be dropped at any time.

mod hand_out;
mod midpoint;
mod picking;

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::mem;

pub use self::picking::pick;
pub(super) use self::picking::{no_more, send_state};
use super::payout::Payout;
use super::vote::{self, Motion};
use super::{Party, PartyId};
use crate::game::core::feature::{Verdict, ensure};
use crate::game::core::{Game, Outcome, Timer};
use crate::game::engine::exchange::payouts;
use crate::game::engine::loot;
use crate::game::engine::things::describe::with_numbers;
use crate::game::engine::things::facts;
use crate::rules::share::{Contribution, Lot, Method, Picker, divide_points, divide_xp};
use crate::rules::{Gold, PlayerName, Pulse, Span};
use crate::text::update::Update;
use crate::text::words;
use crate::world::{CharId, ItemId, World};

const LARGE_POOL: usize = 100;

/// A division of loot that is waiting for the sharers to pick.
pub(super) struct Share {
    proposer: PlayerName,
    lots: Vec<Lot>,
    /// The items of each lot. The lot of coins has none.
    items: Vec<Vec<ItemId>>,
    sharers: Vec<Sharer>,
    closes: Pulse,
}

/// One member's part in a share.
struct Sharer {
    name: PlayerName,
    /// Their contribution as it stood at the start. What is added while they pick counts towards the next share.
    contribution: Contribution,
    /// The XP that they were paid as it began.
    xp: u64,
    picker: Picker,
    done: bool,
}

/// Where to find a player who is in a share.
#[derive(Clone, Copy)]
struct SharerId {
    party: PartyId,
    /// Their place in the share's `sharers`.
    index: usize,
}

impl Share {
    pub fn rename(&mut self, old: &PlayerName, new: &PlayerName) {
        let names = self.sharers.iter_mut().map(|sharer| &mut sharer.name).chain([&mut self.proposer]);
        for name in names.filter(|name| *name == old) {
            name.clone_from(new);
        }
    }

    pub fn includes(&self, name: &PlayerName) -> bool {
        self.sharers.iter().any(|sharer| sharer.name == *name)
    }

    pub fn names(&self) -> Vec<PlayerName> {
        self.sharers.iter().map(|sharer| sharer.name.clone()).collect()
    }

    fn is_coins(&self, lot: usize) -> bool {
        self.items[lot].is_empty()
    }

    fn lot_name(&self, world: &World, lot: usize) -> String {
        match self.items[lot].first() {
            Some(&item) => with_numbers(world, item),
            None => world.words().coins.clone(),
        }
    }

    fn lot_facts(&self, world: &World, lot: usize) -> String {
        self.items[lot].first().and_then(|&item| facts::of(world.rules(), &world[item])).unwrap_or_default()
    }

    /// Puts so many of each lot into words.
    fn describe(&self, world: &World, counts: &[u64]) -> String {
        let mut parts = Vec::new();
        for (lot, &count) in counts.iter().enumerate() {
            if count == 0 {
                continue;
            }
            let part = if self.is_coins(lot) {
                world.coins(Gold(count))
            } else if count == 1 {
                self.lot_name(world, lot)
            } else {
                format!("{} (x{count})", self.lot_name(world, lot))
            };
            parts.push(part);
        }
        if parts.is_empty() { "nothing".into() } else { words::list(parts) }
    }
}

/// Who would share now, or why it cannot be done. What nobody has a claim to goes to the members who are here.
pub(super) fn ready_sharers(game: &Game, party: PartyId) -> Outcome<Vec<PlayerName>> {
    let pool = &game.world[party];
    if game.party(party).xp == 0 && pool.gold() == Gold::NONE && pool.pooled().is_empty() {
        refuse!("The pool of {} is empty.", game.party(party).name);
    }
    let mut names = game.contributors(party);
    if names.is_empty() {
        names = game.member_names_online(party);
    }
    if names.is_empty() {
        refuse!("Nobody is here to share.");
    }
    let offline: Vec<&PlayerName> = names.iter().filter(|name| game.online(name).is_none()).collect();
    if !offline.is_empty() {
        let verb = if offline.len() == 1 { "is" } else { "are" };
        refuse!("{} contributed and {verb} offline. {}", words::list(&offline), ways_round(game, party, &offline));
    }
    if let Some(busy) = names.iter().find(|name| find_sharer(game, name).is_some()) {
        refuse!("{busy} is still in another share.");
    }
    Ok(names)
}

/// How long a share must wait for those members, and what can be done meanwhile.
fn ways_round(game: &Game, party: PartyId, offline: &[&PlayerName]) -> String {
    let Party { name, members, payout, .. } = game.party(party);
    let latest = offline.iter().filter_map(|&name| members[name].offline_since).max().unwrap_or(game.world.now);
    let wait = (latest + game.absence_allowed()).since(game.world.now);
    let mut choices = vec!["wait, or 'mail' them".to_owned()];
    if members.len() > 2 {
        choices.push(format!("vote to 'expel {}', who is then paid off", offline[0]));
    }
    choices.push(format!("take your own part now with '/quit {name}'"));
    if *payout == Payout::Pooled {
        choices.push(game.world.words().fill("vote for 'payout earned', so that new {xp} need not wait"));
    }
    format!(
        "If they stay away for {wait} more they are paid off, and the rest can share. You can:\n  {}",
        choices.join("\n  ")
    )
}

/// Finds the player in an open share of any of their parties.
fn find_sharer(game: &Game, name: &PlayerName) -> Option<SharerId> {
    game.parties().of(name).find_map(|party| {
        let share = game.parties().shares.get(&party)?;
        let index = share.sharers.iter().position(|sharer| sharer.name == *name)?;
        Some(SharerId { party, index })
    })
}

/// `share`: proposes to divide the pool, or shows the lots again to someone who is picking.
pub fn propose(game: &mut Game, me: CharId, party: Option<&str>) -> Outcome {
    let party = game.own_party(me, party)?;
    let sharer = find_sharer(game, &game.player(me)?.name);
    if sharer.is_some_and(|sharer| sharer.party == party) {
        return picking::show_lots(game, me);
    }
    if game.parties().shares.contains_key(&party) || game.parties().votes.is_open(party, &Motion::Method) {
        refuse!("A share is under way already.");
    }
    let voters = ready_sharers(game, party)?;
    vote::propose(game, me, party, Motion::Share, voters)
}

/// The items of each lot, dearest first. Things that are alike make one stack, but those that can be worn are lots of
/// their own unless the pool is a large one. No two rolled things are alike.
fn stack_items(world: &World, party: PartyId) -> Vec<Vec<ItemId>> {
    let pooled = world[party].pooled();
    let mut stacks: Vec<Vec<ItemId>> = Vec::new();
    let mut indexes = BTreeMap::new();
    for &item in pooled {
        let proto = &world[item].proto;
        let is_single = proto.rolled.is_some() || (proto.slots().next().is_some() && pooled.len() <= LARGE_POOL);
        let kind = (world[item].vnum(), loot::points(world, item), is_single.then_some(item));
        let index = *indexes.entry(kind).or_insert(stacks.len());
        if index == stacks.len() {
            stacks.push(Vec::new());
        }
        stacks[index].push(item);
    }
    stacks.sort_by_key(|stack| Reverse(loot::points(world, stack[0])));
    stacks
}

/// A share of all the loot in the pool, with the coins as its last lot. It has no sharers yet.
fn new_share(game: &Game, party: PartyId, proposer: PlayerName) -> Share {
    let world = &game.world;
    let mut items = stack_items(world, party);
    let mut lots = Vec::new();
    for stack in &items {
        lots.push(Lot { points_each: loot::points(world, stack[0]), count: stack.len() as u64 });
    }
    let gold = world[party].gold();
    if gold > Gold::NONE {
        lots.push(Lot { points_each: 1, count: gold.0 });
        items.push(Vec::new());
    }
    let closes = world.now + Span::seconds(game.settings.party.pick_seconds);
    Share { proposer, lots, items, sharers: Vec::new(), closes }
}

/// Pays out the pooled XP, and lets the sharers start to pick the loot.
pub(super) fn begin(game: &mut Game, party: PartyId, proposer: PlayerName, method: Method) -> Outcome {
    let names = ready_sharers(game, party)?;
    let weights = game.sharers(party, &names);
    let mut share = new_share(game, party, proposer);
    let pool_xp = mem::take(&mut game.party_mut(party).xp);
    let pool_points = share.lots.iter().map(|lot| lot.points_each * lot.count).sum();
    let xp_parts = divide_xp(pool_xp, method, &weights);
    let point_parts = divide_points(pool_points, method, &weights);

    // Someone who shares with nobody has nothing to choose.
    let is_alone = names.len() == 1;
    for (index, name) in names.iter().enumerate() {
        payouts::pay_xp(game, name, xp_parts[index]);
        let points = point_parts[index];
        let picks = share.lots.iter().map(|lot| if is_alone { lot.count } else { 0 }).collect();
        share.sharers.push(Sharer {
            name: name.clone(),
            contribution: game.party(party).members[name].contribution,
            xp: xp_parts[index],
            picker: Picker { points, picks },
            done: points == 0 || is_alone,
        });
    }
    game.parties_mut().shares.insert(party, share);

    if finish_if_due(game, party) {
        return Ok(());
    }
    let online: Vec<CharId> = names.iter().filter_map(|name| game.online(name)).collect();
    for sharer in online {
        picking::show_lots(game, sharer)?;
    }
    Ok(())
}

/// Hands the loot out if all have picked or the time is up. Returns whether the share is over.
pub fn finish_if_due(game: &mut Game, party: PartyId) -> bool {
    let Some(share) = game.parties().shares.get(&party) else { return true };
    let time_left = share.closes.since(game.world.now);
    let is_anyone_picking = share.sharers.iter().any(|sharer| !sharer.done);
    if time_left > Span(0) && is_anyone_picking {
        game.after(time_left, Timer::Share(party));
        return false;
    }
    if let Some(share) = close(game, party) {
        hand_out::hand_out(game, party, share);
    }
    true
}

/// Takes a share off the list, and off its sharers' clients.
fn close(game: &mut Game, party: PartyId) -> Option<Share> {
    let share = game.parties_mut().shares.remove(&party)?;
    game.world.touch_vault(party);
    for sharer in &share.sharers {
        if let Some(id) = game.online(&sharer.name) {
            game.tell(id, Update::Share(None));
        }
    }
    Some(share)
}

/// Ends the party's share, if it has one, and hands nothing out.
pub(super) fn call_off(game: &mut Game, party: PartyId, why: &str) {
    if let Some(share) = close(game, party) {
        let news = called_off(why);
        game.tell_party(party, &news);
        tell_absent(game, party, &share.names(), &news);
    }
}

fn called_off(why: &str) -> String {
    format!("The share is off, since {why}. The loot stays in the pool: type 'share' again.")
}

/// Keeps the news for those of the sharers who have no link.
fn tell_absent(game: &mut Game, party: PartyId, sharers: &[PlayerName], news: &str) {
    for name in sharers {
        if game.online(name).is_none() {
            game.tell_now_or_later(name, game.party_news(party, news));
        }
    }
}

/// Leaves word for those whose share the game's last stop has cut short.
pub(super) fn explain_interruptions(game: &mut Game) {
    let interrupted = game.parties().all.iter().filter(|(_, party)| !party.interrupted.is_empty());
    for party in interrupted.map(|(&id, _)| id).collect::<Vec<_>>() {
        let sharers = mem::take(&mut game.party_mut(party).interrupted);
        tell_absent(game, party, &sharers, &called_off("the game was restarted"));
    }
}

/// An item of the lot with that number, in the share that the player is in.
pub(super) fn item_of_lot(game: &Game, name: &PlayerName, number: usize) -> Option<Outcome<ItemId>> {
    let share = &game.parties().shares[&find_sharer(game, name)?.party];
    let Some(items) = number.checked_sub(1).and_then(|index| share.items.get(index)) else {
        return Some(Err(format!("The lots go from 1 to {}. 'share' shows them again.", share.lots.len()).into()));
    };
    let coins = || format!("That lot is {}.", game.world.coins(Gold(share.lots[number - 1].count))).into();
    Some(items.first().copied().ok_or_else(coins))
}

/// A share holds nothing itself, so all that it lists must still be in the pool.
pub(super) fn audit(game: &Game, party: PartyId, share: &Share) -> Verdict {
    let are_members = share.sharers.iter().all(|sharer| game.parties().includes(party, &sharer.name));
    ensure(are_members, "a share is open to someone who has left")?;
    let is_pooled = |item: &ItemId| game.world.item(*item).is_some_and(|item| item.pool() == Some(party));
    ensure(share.items.iter().flatten().all(is_pooled), "a share offers something that has left the pool")
}
