//! Parties on the page.

use super::payout::Payout;
use super::{PartyId, active_party, screens};
use crate::game::core::pointing::{Likelihood, Offers, Subject, item_handle};
use crate::game::core::{Game, Outcome};
use crate::game::engine::senses::goods;
use crate::rules::PlayerName;
use crate::text::page::{Action, Field, Row, Sheet, WindowName};
use crate::world::CharId;

const MOST_POOLED_SHOWN: usize = 100;

pub(super) fn offer(game: &Game, me: CharId, subject: Subject, offers: &mut Offers) {
    if !offers.wants(Likelihood::Likely) {
        return;
    }
    let world = &game.world;
    let Ok(own_name) = game.name_of(me) else { return };
    let party = active_party(game, me);
    if let Some(item) = subject.carried(world, me)
        && world[item].pool().is_some()
    {
        offers
            .add(Likelihood::Usual, || Action::new("Stash in the pool", format!("stash {}", item_handle(world, item))));
    }
    let Some(name) = subject.other_player(world, me).and_then(|other| game.name_of(other).ok()) else { return };
    match party {
        Some(party) if game.parties().includes(party, &name) => {
            let expel = Action::new("Vote to expel", format!("expel {name} {}", game.party(party).name));
            offers.add(Likelihood::Rare, || expel.warning(format!("Ask the party to expel {name}?")));
        }
        Some(party) => {
            let command = format!("invite {name} {}", game.party(party).name);
            offers.add(Likelihood::Likely, || Action::new("Invite to the party", command));
        }
        None => {
            let party = name_for_party(game, &own_name);
            let invite = Action::new("Invite to a party", format!("invite {name} {party}"));
            offers.add(Likelihood::Likely, || invite.after(format!("party {party}")));
        }
    }
}

/// A name after the player that is free, or that is of a party of their own.
fn name_for_party(game: &Game, founder: &PlayerName) -> String {
    let mut name = format!("{founder}s");
    let mut number = 1;
    while game.find_party(&name).is_ok_and(|party| !game.parties().includes(party, founder)) {
        number += 1;
        name = format!("{founder}{number}");
    }
    name
}

pub(super) fn sheet(game: &mut Game, me: CharId) -> Outcome<Sheet> {
    let name = game.name_of(me)?;
    let active = active_party(game, me);
    let mut sheet = match active {
        Some(party) => of_party(game, me, party),
        None => {
            let mut sheet = Sheet::new(WindowName::Party, "Party");
            let about = "You have no active party. A party pools its {xp} and loot, and shares them fairly.";
            sheet.about.push(game.world.words().fill(about));
            let suggested = Field::text("Its name, in one word", name_for_party(game, &name));
            sheet.actions.push(Action::new("Found a party", "party").asking(suggested));
            sheet.actions.push(Action::opening("Find someone", WindowName::Players));
            sheet
        }
    };
    let mut others = Vec::new();
    for party in game.parties().of(&name).filter(|&party| Some(party) != active) {
        let name = &game.party(party).name;
        let actions = vec![Action::new("Make active", format!("party {name}")), leaving(name)];
        others.push(Row { actions, ..Row::new(name, name) });
    }
    if !others.is_empty() {
        sheet.list("Your other parties", others, "");
    }
    Ok(sheet)
}

fn leaving(party: &str) -> Action {
    Action::new("Leave", format!("/quit {party}"))
        .warning(format!("Leave {party}? You are paid your part of its pool."))
}

fn of_party(game: &Game, me: CharId, id: PartyId) -> Sheet {
    let world = &game.world;
    let party = screens::state(game, me, id);
    let name = &party.name;
    let xp = &world.words().xp;
    let mut sheet = Sheet::new(WindowName::Party, format!("Party: {name}"));
    sheet.about.push(format!("Pooled: {} {xp} and {}.", party.xp, world.coins(world[id].gold())));
    sheet.actions.push(Action::new("Share the pool", format!("share {name}")));
    sheet.actions.push(Action::opening("Invite", WindowName::Players));
    sheet.actions.push(match game.party(id).payout {
        Payout::Pooled => Action::new(format!("Pay {xp} at once"), format!("payout earned {name}")),
        Payout::Earned => Action::new(format!("Pool {xp}"), format!("payout pooled {name}")),
    });
    sheet.actions.push(Action::new("Go solo", "solo"));
    sheet.actions.push(leaving(name));

    let mut members = Vec::new();
    for member in &party.members {
        let health = member.hp.map_or("offline".into(), |[now, most]| format!("{now}/{most} {}", world.words().hp));
        let mut row = Row::of_player(&member.name);
        row.note = format!("level {}, {health}", member.level);
        row.detail = format!("Dealt {}, took {}, healed {}.", member.given, member.received, member.healed);
        members.push(row);
    }
    sheet.list("Members", members, "");
    let pooled = goods::alike(world, world[id].pooled().iter().rev().copied().take(MOST_POOLED_SHOWN));
    let loot = pooled.into_iter().map(|(item, count)| goods::row(world, me, item, count));
    sheet.list("Loot", loot.collect(), "There is no loot in the pool.");
    sheet
}
