//! Dividing the pool. Until the last step the items stay pooled where they are, so a share can be dropped at any time.

use super::vote::{self, Motion};
use super::{PartyId, middle, screens};
use crate::game::core::feature::{Verdict, ensure};
use crate::game::core::{Game, Outcome, Timer, audit_log, saving};
use crate::game::engine::exchange::payouts;
use crate::game::engine::loot;
use crate::game::engine::things::carry;
use crate::rules::share::{self, Contribution, Lot, Method, Picker};
use crate::rules::{Gold, PlayerName, Pulse, Span};
use crate::text::update::{self, Update};
use crate::text::{Style, Table, words};
use crate::world::{CharId, ItemId, Place, Purse, World};

pub struct Share {
    proposer: PlayerName,
    lots: Vec<Lot>,
    /// For each lot. The coins' is empty.
    items: Vec<Vec<ItemId>>,
    sharers: Vec<Sharer>,
    closes: Pulse,
}

struct Sharer {
    name: PlayerName,
    /// As it stood at the start. What is added while they pick counts towards the next share.
    contribution: Contribution,
    picker: Picker,
    done: bool,
}

impl Share {
    pub fn includes(&self, name: &PlayerName) -> bool {
        self.sharers.iter().any(|sharer| sharer.name == *name)
    }

    fn lot_name(&self, world: &World, lot: usize) -> String {
        self.items[lot].first().map_or("coins".into(), |&item| world[item].name().into())
    }

    fn describe(&self, world: &World, counts: &[u64]) -> String {
        let part = |(lot, &count): (usize, &u64)| match count {
            0 => None,
            _ if self.items[lot].is_empty() => Some(Gold(count).coins()),
            1 => Some(self.lot_name(world, lot)),
            _ => Some(format!("{} (x{count})", self.lot_name(world, lot))),
        };
        let parts: Vec<String> = counts.iter().enumerate().filter_map(part).collect();
        if parts.is_empty() { "nothing".into() } else { words::list(parts) }
    }
}

/// Who would share now, or why it cannot be done. What nobody has a claim to goes to the members who are here.
pub fn ready_sharers(game: &Game, party: PartyId) -> Outcome<Vec<PlayerName>> {
    let (pool, mut names) = (&game.world[party], game.contributors(party));
    if game.party(party).xp == 0 && pool.gold() == Gold::NONE && pool.pooled().is_empty() {
        refuse!("The pool of {} is empty.", game.party(party).name);
    }
    if names.is_empty() {
        names = game.party(party).members.keys().filter(|name| game.online(name).is_some()).cloned().collect();
    }
    let offline: Vec<&PlayerName> = names.iter().filter(|name| game.online(name).is_none()).collect();
    match names.iter().find(|name| open_share_of(game, name).is_some()) {
        _ if names.is_empty() => refuse!("Nobody is here to share."),
        _ if !offline.is_empty() => refuse!(
            "{} contributed and {} offline.",
            words::list(&offline),
            if offline.len() == 1 { "is" } else { "are" }
        ),
        Some(busy) => refuse!("{busy} is still in another share."),
        None => Ok(names),
    }
}

fn open_share_of(game: &Game, name: &PlayerName) -> Option<(PartyId, usize)> {
    let place_in = |party| {
        Some((party, game.parties().shares.get(&party)?.sharers.iter().position(|sharer| sharer.name == *name)?))
    };
    game.parties().of(name).find_map(place_in)
}

pub fn propose(game: &mut Game, me: CharId, party: Option<&str>) -> Outcome {
    let party = game.own_party(me, party)?;
    if open_share_of(game, &game.player(me)?.name).is_some_and(|(open, _)| open == party) {
        return show(game, me);
    } else if game.parties().shares.contains_key(&party) || game.parties().votes.is_open(party, &Motion::Method) {
        refuse!("A share is under way already.");
    }
    vote::propose(game, me, party, Motion::Share, ready_sharers(game, party)?)
}

/// Things that are alike and cannot be worn make one stack. The dearest come first, and the coins last.
fn lots_of(world: &World, party: PartyId) -> (Vec<Lot>, Vec<Vec<ItemId>>) {
    let mut stacks: Vec<Vec<ItemId>> = Vec::new();
    for &item in world[party].pooled() {
        let is_alike = |stack: &&mut Vec<ItemId>| {
            world[stack[0]].vnum() == world[item].vnum() && world[item].proto.slots().count() == 0
        };
        match stacks.iter_mut().find(is_alike) {
            Some(stack) => stack.push(item),
            None => stacks.push(vec![item]),
        }
    }
    stacks.sort_by_key(|stack| std::cmp::Reverse(loot::points(world, stack[0])));
    let mut lots: Vec<Lot> = stacks
        .iter()
        .map(|stack| Lot { points_each: loot::points(world, stack[0]), count: stack.len() as u64 })
        .collect();
    if world[party].gold() > Gold::NONE {
        lots.push(Lot { points_each: 1, count: world[party].gold().0 });
        stacks.push(Vec::new());
    }
    (lots, stacks)
}

pub fn begin(game: &mut Game, party: PartyId, proposer: PlayerName, method: Method) -> Outcome {
    let names = ready_sharers(game, party)?;
    let (weights, (lots, items)) = (game.sharers(party, &names), lots_of(&game.world, party));
    let xp = share::divide_xp(std::mem::take(&mut game.party_mut(party).xp), method, &weights);
    let points = share::divide_points(lots.iter().map(|lot| lot.points_each * lot.count).sum(), method, &weights);
    let mut sharers = Vec::new();
    for ((name, xp), points) in names.iter().zip(xp).zip(points) {
        payouts::pay_xp(game, name, xp);
        // Someone who shares with nobody has nothing to choose.
        let picks = lots.iter().map(|lot| if names.len() == 1 { lot.count } else { 0 }).collect();
        let contribution = game.party(party).members[name].contribution;
        sharers.push(Sharer {
            name: name.clone(),
            contribution,
            picker: Picker { points, picks },
            done: points == 0 || names.len() == 1,
        });
    }
    let time = Span::seconds(game.settings.party.pick_seconds);
    let closes = game.world.now + time;
    game.parties_mut().shares.insert(party, Share { proposer, lots, items, sharers, closes });
    if !finish_if_due(game, party) {
        names
            .iter()
            .filter_map(|name| game.online(name))
            .collect::<Vec<_>>()
            .into_iter()
            .try_for_each(|sharer| show(game, sharer))?;
    }
    Ok(())
}

fn mine(game: &Game, me: CharId) -> Outcome<(PartyId, usize)> {
    open_share_of(game, &game.player(me)?.name)
        .ok_or_else(|| "You are in no share just now. 'share PARTY' proposes one.".into())
}

fn state(game: &Game, party: PartyId, index: usize) -> update::Share {
    let share = &game.parties().shares[&party];
    let Sharer { picker, done, .. } = &share.sharers[index];
    let lot = |(index, lot): (usize, &Lot)| update::Lot {
        number: index + 1,
        name: share.lot_name(&game.world, index),
        count: lot.count,
        points_each: lot.points_each,
        picked: picker.picks[index],
    };
    let lots = share.lots.iter().enumerate().map(lot).collect();
    update::Share {
        party: game.party(party).name.clone(),
        points: picker.points,
        spent: picker.spent(&share.lots),
        done: *done,
        lots,
    }
}

pub fn show(game: &mut Game, me: CharId) -> Outcome {
    let (party, index) = mine(game, me)?;
    let (state, left) = (state(game, party, index), game.parties().shares[&party].closes.since(game.world.now));
    let mut table = Table::new(&["Lot", "What", "Count", "Points each", "Picked"]);
    for lot in &state.lots {
        let picked = if lot.picked > 0 { format!("{:>6}", lot.picked) } else { String::new() };
        table.row([
            format!("{:>3}", lot.number),
            lot.name.clone(),
            format!("{:>5}", lot.count),
            format!("{:>11}", lot.points_each),
            picked,
        ]);
    }
    let next = match state.done {
        true => "You have nothing more to pick. The others are choosing.".into(),
        false => format!(
            "You have {} to spend. Type 'pick N' for each lot that you want, stacks last, or 'no more', within {left}.",
            words::count(state.points - state.spent, "point")
        ),
    };
    game.tell(me, game.party_news(party, "The loot to share:"));
    game.tell(me, table);
    game.tell(me, Style::Notice.on(next));
    game.reply(me, Update::Share(Some(state)))
}

pub fn pick(game: &mut Game, me: CharId, number: u64) -> Outcome {
    let (party, index) = mine(game, me)?;
    let Some(share) = game.states.get_mut::<super::Parties>().shares.get_mut(&party) else { return Ok(()) };
    let lot = usize::try_from(number).ok().filter(|number| (1..=share.lots.len()).contains(number));
    let lot = lot.ok_or_else(|| format!("The lots go from 1 to {}. 'share' shows them again.", share.lots.len()))? - 1;
    let sharer = &mut share.sharers[index];
    if sharer.done {
        refuse!("You have finished picking. The others are choosing.");
    }
    let mut taken = vec![0; share.lots.len()];
    taken[lot] = sharer.picker.pick(lot, &share.lots);
    if taken[lot] == 0 {
        refuse!("You have picked that already.");
    }
    let left = sharer.picker.points.saturating_sub(sharer.picker.spent(&share.lots));
    sharer.done = left == 0;
    let next = if left == 0 {
        "That reaches your points.".into()
    } else {
        format!("{} left: 'pick N' or 'no more'.", words::count(left, "point"))
    };
    let answer = format!("You pick {}. {next}", share.describe(&game.world, &taken));
    game.tell(me, answer);
    picked(game, me, party, index)
}

pub fn no_more(game: &mut Game, me: CharId) -> Outcome {
    let (party, index) = mine(game, me)?;
    game.parties_mut().shares.entry(party).and_modify(|share| share.sharers[index].done = true);
    game.tell(me, "You pick no more.");
    picked(game, me, party, index)
}

fn picked(game: &mut Game, me: CharId, party: PartyId, index: usize) -> Outcome {
    game.tell(me, Update::Share(Some(state(game, party, index))));
    if !finish_if_due(game, party) && game.parties().shares[&party].sharers[index].done {
        let choosing =
            game.parties().shares[&party].sharers.iter().filter(|sharer| !sharer.done).map(|sharer| &sharer.name);
        game.tell(me, format!("Waiting for {}.", words::list(choosing)));
    }
    Ok(())
}

/// Returns whether the share is over.
pub fn finish_if_due(game: &mut Game, party: PartyId) -> bool {
    let Some(share) = game.parties().shares.get(&party) else { return true };
    let left = share.closes.since(game.world.now);
    if left > Span(0) && !share.sharers.iter().all(|sharer| sharer.done) {
        game.after(left, Timer::Share(party));
        return false;
    }
    if let Some(share) = close(game, party) {
        hand_out(game, party, share);
    }
    true
}

fn close(game: &mut Game, party: PartyId) -> Option<Share> {
    let share = game.parties_mut().shares.remove(&party)?;
    for sharer in share.sharers.iter().filter_map(|sharer| game.online(&sharer.name)).collect::<Vec<_>>() {
        game.tell(sharer, Update::Share(None));
    }
    Some(share)
}

pub fn call_off(game: &mut Game, party: PartyId, why: &str) {
    if close(game, party).is_some() {
        game.tell_party(
            party,
            &format!("The share is off, since {why}. The loot stays in the pool: type 'share' again."),
        );
    }
}

fn hand_out(game: &mut Game, party: PartyId, share: Share) {
    let pickers: Vec<Picker> = share.sharers.iter().map(|sharer| sharer.picker.clone()).collect();
    let won = share::award(&share.lots, &pickers, &mut game.random);
    let mut report = vec!["The share is done.".to_owned()];
    for (lot, stock) in share.lots.iter().enumerate() {
        let rivals: Vec<_> = share.sharers.iter().filter(|sharer| sharer.picker.picks[lot] > 0).collect();
        if rivals.iter().map(|rival| rival.picker.picks[lot]).sum::<u64>() > stock.count {
            let (names, how) = (
                words::list(rivals.iter().map(|rival| &rival.name)),
                if stock.count == 1 { "drew lots for" } else { "had to split" },
            );
            report.push(format!("{names} {how} {}.", share.lot_name(&game.world, lot)));
        }
    }
    report.extend(
        share
            .sharers
            .iter()
            .zip(&won)
            .map(|(sharer, won)| format!("{} gets {}.", sharer.name, share.describe(&game.world, won))),
    );

    // Everything is called in first, so that what someone was carrying for the pool does not count against their hands.
    let mut stacks = share.items.clone();
    stacks.iter().flatten().for_each(|&item| game.world.move_item(item, Place::Vault(party)));
    let mut take = |counts: &[u64]| {
        let coins = counts.iter().zip(&share.items).filter(|(_, items)| items.is_empty()).map(|(count, _)| count).sum();
        let items = stacks
            .iter_mut()
            .zip(counts)
            .flat_map(|(stack, &count)| stack.split_off(stack.len().saturating_sub(count as usize)));
        (Gold(coins), items.collect::<Vec<_>>())
    };
    for (sharer, won) in share.sharers.iter().zip(&won) {
        let (coins, items) = take(won);
        payouts::pay(game, &sharer.name, Purse::Vault(party), coins, &items);
        if let Some(member) = game.party_mut(party).members.get_mut(&sharer.name) {
            member.contribution = member.contribution.minus(sharer.contribution);
        }
    }
    let left: Vec<u64> = share
        .lots
        .iter()
        .enumerate()
        .map(|(lot, stock)| stock.count - won.iter().map(|won| won[lot]).sum::<u64>())
        .collect();
    if left.iter().any(|&count| count > 0) {
        let names: Vec<&PlayerName> = share.sharers.iter().map(|sharer| &sharer.name).collect();
        let (room, (coins, items)) = (middle::of_group(game, &names, &share.proposer), take(&left));
        let what = share.describe(&game.world, &left);
        report.push(format!("Left on the ground at {}: {what}.", game.world[room].proto.name.plain()));
        for item in items {
            game.world.set_pool(item, None);
            game.world.move_item(item, Place::Floor(room));
        }
        if coins > Gold::NONE
            && let Ok(pile) = carry::pile_coins(game, Purse::Vault(party), coins, Place::Floor(room))
        {
            game.world.claim(pile);
        }
    }
    let report = game.party_news(party, &report.join("\n  "));
    let entry = report.as_str().split_whitespace().collect::<Vec<_>>().join(" ");
    audit_log::record_by(game, format!("({})", game.party(party).name), audit_log::Kind::Share, entry);
    game.members_online(party).into_iter().for_each(|member| saving::confirm(game, member, report.clone()));
    screens::send_to_members(game, party);
}

/// A share holds nothing itself, so all that it lists must still be in the pool.
pub(super) fn audit(game: &Game, party: PartyId, share: &Share) -> Verdict {
    let are_members = share.sharers.iter().all(|sharer| game.parties().includes(party, &sharer.name));
    ensure(are_members, "a share is open to someone who has left")?;
    let is_pooled = |item: &ItemId| game.world.item(*item).is_some_and(|item| item.pool() == Some(party));
    ensure(share.items.iter().flatten().all(is_pooled), "a share offers something that has left the pool")
}
