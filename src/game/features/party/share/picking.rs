//! Choosing loot in a share: the table of lots, `pick` and `no more`.

use super::{SharerId, find_sharer, finish_if_due};
use crate::game::core::{Game, Outcome};
use crate::game::features::party::Parties;
use crate::text::update::{self, Update};
use crate::text::{Style, Table, words};
use crate::world::CharId;

fn must_be_sharing(game: &Game, me: CharId) -> Outcome<SharerId> {
    match find_sharer(game, &game.player(me)?.name) {
        Some(id) => Ok(id),
        None => refuse!("You are in no share just now. 'share PARTY' proposes one."),
    }
}

/// The share as one sharer sees it.
fn state(game: &Game, id: SharerId) -> update::Share {
    let share = &game.parties().shares[&id.party];
    let sharer = &share.sharers[id.index];
    let mut lots = Vec::new();
    for (index, lot) in share.lots.iter().enumerate() {
        lots.push(update::Lot {
            number: index + 1,
            name: share.lot_name(&game.world, index),
            count: lot.count,
            points_each: lot.points_each,
            picked: sharer.picker.picks[index],
            facts: share.lot_facts(&game.world, index),
        });
    }
    update::Share {
        party: game.party(id.party).name.clone(),
        points: sharer.picker.points,
        spent: sharer.picker.spent(&share.lots),
        done: sharer.done,
        lots,
        seconds: share.closes.since(game.world.now).whole_seconds(),
    }
}

/// Sends the share's window to a client that has come back in the middle of one.
pub fn send_state(game: &mut Game, me: CharId) {
    if let Ok(id) = must_be_sharing(game, me) {
        game.tell(me, Update::Share(Some(state(game, id))));
    }
}

pub(super) fn show_lots(game: &mut Game, me: CharId) -> Outcome {
    let id = must_be_sharing(game, me)?;
    let state = state(game, id);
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
    let advice = if state.done {
        "You have nothing more to pick. The others are choosing.".into()
    } else {
        let points = words::count(state.points - state.spent, "point");
        let time_left = game.parties().shares[&id.party].closes.since(game.world.now);
        format!(
            "You have {points} to spend. \
             Type 'pick N' for each lot that you want, stacks last, or 'no more', within {time_left}. \
             'examine lot N' shows one."
        )
    };
    game.tell(me, game.party_news(id.party, "The loot to share:"));
    game.tell(me, table);
    game.tell(me, Style::Notice.on(advice));
    game.reply(me, Update::Share(Some(state)))
}

/// `pick NUMBER`: claims as much of a lot as the player's points reach.
pub fn pick(game: &mut Game, me: CharId, number: u64) -> Outcome {
    let id = must_be_sharing(game, me)?;
    // Only the states are borrowed, so that the world can be read meanwhile.
    let parties: &mut Parties = game.states.get_mut();
    let Some(share) = parties.shares.get_mut(&id.party) else { return Ok(()) };
    let lot_count = share.lots.len();
    if !(1..=lot_count as u64).contains(&number) {
        refuse!("The lots go from 1 to {lot_count}. 'share' shows them again.");
    }
    let lot = number as usize - 1;
    let sharer = &mut share.sharers[id.index];
    if sharer.done {
        refuse!("You have finished picking. The others are choosing.");
    }
    let count = sharer.picker.pick(lot, &share.lots);
    if count == 0 {
        refuse!("You have picked that already.");
    }

    let points_left = sharer.picker.points.saturating_sub(sharer.picker.spent(&share.lots));
    sharer.done = points_left == 0;
    let advice = if sharer.done {
        "That reaches your points.".into()
    } else {
        format!("{} left: 'pick N' or 'no more'.", words::count(points_left, "point"))
    };
    let mut counts = vec![0; lot_count];
    counts[lot] = count;
    let picked = share.describe(&game.world, &counts);
    game.tell(me, format!("You pick {picked}. {advice}"));
    after_picking(game, me, id);
    Ok(())
}

/// `no more`: ends the player's picking, though they have points left.
pub fn no_more(game: &mut Game, me: CharId) -> Outcome {
    let id = must_be_sharing(game, me)?;
    if let Some(share) = game.parties_mut().shares.get_mut(&id.party) {
        share.sharers[id.index].done = true;
    }
    game.tell(me, "You pick no more.");
    after_picking(game, me, id);
    Ok(())
}

/// Finishes the share if that was its last pick. Otherwise a player who is done is told who is still choosing.
fn after_picking(game: &mut Game, me: CharId, id: SharerId) {
    game.tell(me, Update::Share(Some(state(game, id))));
    if finish_if_due(game, id.party) {
        return;
    }
    let sharers = &game.parties().shares[&id.party].sharers;
    if sharers[id.index].done {
        let choosing = sharers.iter().filter(|sharer| !sharer.done);
        let names = words::list(choosing.map(|sharer| &sharer.name));
        game.tell(me, format!("Waiting for {names}."));
    }
}
