//! Clans on the page.

use super::ranks::{ClanRank, Right};
use super::{Seat, board, membership, screens};
use crate::game::core::pointing::{Likelihood, Offers, Subject, item_handle};
use crate::game::core::{Game, Outcome, find};
use crate::game::engine::senses::goods;
use crate::text::page::{Action, Field, Invitation, Row, Sheet, WindowName};
use crate::text::words;
use crate::world::CharId;

const MOST_LISTED: usize = 100;

pub(super) fn offer(game: &Game, me: CharId, subject: Subject, offers: &mut Offers) {
    let world = &game.world;
    if world[me].clan().is_none() {
        return;
    }
    if let Some(item) = subject.carried(world, me) {
        let action = Action::new("Put in the clan's store", format!("clan put {}", item_handle(world, item)));
        offers.add(Likelihood::Rare, || action.warning(format!("Give {} to the clan?", world[item].name())));
    }
    if let Some(other) = subject.other_player(world, me)
        && world[other].clan().is_none()
        && game.seat(me).is_ok_and(|seat| seat.must_have(game, Right::Invite).is_ok())
    {
        offers.add(Likelihood::Rare, || {
            Action::new("Invite to the clan", format!("clan invite {}", world[other].name()))
        });
    }
}

pub(super) fn invitations(game: &Game, me: CharId) -> Vec<Invitation> {
    let Ok(name) = game.name_of(me) else { return Vec::new() };
    let mut invitations = Vec::new();
    for id in membership::invitations(game, &name) {
        let clan = game.clan(id);
        invitations.push(Invitation {
            question: format!("You are invited to join the clan {}.", clan.name),
            seconds: clan.invited[&name].since(game.world.now).whole_seconds(),
            answers: [
                Action::new("Join", format!("clan accept {}", clan.name)),
                Action::new("Decline", format!("clan decline {}", clan.name)),
            ],
        });
    }
    invitations
}

pub(super) fn sheet(game: &mut Game, me: CharId) -> Outcome<Sheet> {
    if let Ok(seat) = game.seat(me) {
        return Ok(of_own(game, me, &seat));
    }
    let mut sheet = Sheet::new(WindowName::Clan, "Clans");
    sheet.about.push(format!("You are in no clan. A member can invite you. {}", screens::how_to_found(game)));
    if game.world[me].level >= game.settings.clans.level {
        sheet.actions.push(Action::new("Found a clan", "clan found").asking(Field::text("Its name", "")));
    }
    let mut rows = Vec::new();
    for clan in game.clans().all.values().take(MOST_LISTED) {
        let mut row = Row::new(&clan.name, format!("{} [{}]", clan.name, clan.tag));
        row.note = words::count(clan.members.len(), "member");
        row.actions.push(Action::reading("About", format!("clan info {}", clan.name)));
        rows.push(row);
    }
    sheet.list("Clans", rows, "There are no clans yet.");
    Ok(sheet)
}

fn of_own(game: &Game, me: CharId, seat: &Seat) -> Sheet {
    let world = &game.world;
    let clan = game.clan(seat.clan);
    let vault = &world[seat.clan];
    let may = |right| seat.must_have(game, right).is_ok();
    let sum = |most| Field::coins(world.words(), most);
    let mut sheet = Sheet::new(WindowName::Clan, format!("{} [{}]", clan.name, clan.tag));
    sheet.about.push(format!("Your rank is {}. The treasury holds {}.", seat.rank, world.coins(vault.gold())));
    sheet.actions.push(Action::new("Deposit", "clan deposit").asking(sum(world[me].gold().0)));
    if may(Right::Withdraw) {
        sheet.actions.push(Action::new("Withdraw", "clan withdraw").asking(sum(vault.gold().0)));
    }
    if !board::unread(game, seat).is_empty() {
        sheet.actions.push(Action::reading("Read the next post", "clan read"));
    }
    if may(Right::Post) {
        sheet.actions.push(Action::new("Post", "clan post").asking(Field::text("Subject", "")));
    }
    sheet.actions.push(Action::reading("Board", "clan board"));
    sheet.actions.push(Action::reading("Ledger", "clan ledger"));
    sheet.actions.push(Action::new("Leave", "clan leave").warning(format!("Leave the clan {}?", clan.name)));

    let mut members = Vec::new();
    for (name, member) in &clan.members {
        let presence = if game.online_to(me, name).is_some() { ", playing" } else { "" };
        let mut row = Row { note: format!("{}{presence}", member.rank), ..Row::of_player(name.as_str()) };
        let is_below = member.rank < seat.rank;
        if is_below && may(Right::Promote) && member.rank < ClanRank::Officer {
            row.actions.push(Action::new("Promote", format!("clan promote {name}")));
        }
        if is_below && may(Right::Promote) && member.rank > ClanRank::Recruit {
            row.actions.push(Action::new("Demote", format!("clan demote {name}")));
        }
        if is_below && may(Right::Expel) {
            row.actions.push(Action::new("Expel", format!("clan expel {name}")).warning(format!("Expel {name}?")));
        }
        members.push(row);
    }
    sheet.list("Members", members, "");

    let mut stored = Vec::new();
    for (item, count) in goods::alike(world, find::newest_first(vault.items())) {
        let mut row = goods::row(world, me, item, count);
        if may(Right::Get) {
            row.actions.push(Action::new("Take", format!("clan get {}", item_handle(world, item))));
        }
        stored.push(row);
    }
    sheet.list("Store", stored, "The store is empty. An item's menu puts it there.");
    sheet
}
