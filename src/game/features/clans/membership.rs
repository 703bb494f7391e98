//! Founding a clan, joining and leaving it, and its end.

use std::collections::BTreeMap;

use super::ranks::{self, ClanRank, Right};
use super::{Clan, ClanId, Member, board, lead, names, update_badge};
use crate::area::OldClan;
use crate::game::core::talk::Carries;
use crate::game::core::{Game, Happening, Outcome, audit_log, gates, reach, saving};
use crate::game::engine::exchange::payouts;
use crate::rules::clan_names::are_alike;
use crate::rules::{Gold, PlayerName, Span};
use crate::text::{Style, words};
use crate::world::{CharId, Purse};

const MOST_CLANS: usize = 1000;
const MOST_MEMBERS: usize = 200;
const MOST_INVITED: usize = 50;
const INVITATION_LASTS: Span = Span::minutes(7 * 24 * 60);

/// Makes a clan that has no members yet, under a name that has been checked.
pub(super) fn create(game: &mut Game, name: String) -> Outcome<ClanId> {
    if game.clans().all.len() >= MOST_CLANS {
        refuse!("There are {MOST_CLANS} clans, which is the most. Join one, or ask the staff to clear some away.");
    }
    let clan = Clan {
        tag: names::first_tag(game, &name),
        name,
        founded: game.wall,
        members: BTreeMap::new(),
        rights: ranks::first_rights(),
        invited: BTreeMap::new(),
        ledger: Vec::new(),
    };
    let id = game.world.create_vault();
    game.clans_mut().all.insert(id, clan);
    Ok(id)
}

/// Adds a character who is in no clan. The first member leads it.
pub(super) fn add(game: &mut Game, id: ClanId, name: &PlayerName, rank: ClanRank) {
    let rank = if game.clan(id).members.is_empty() { ClanRank::Leader } else { rank };
    let member = Member { rank, joined: game.wall, last_seen: game.world.now, read_up_to: Default::default() };
    game.clan_mut(id).members.insert(name.clone(), member);
    game.clans_mut().by_member.insert(name.clone(), id);
    take_invitations(game, name);
    update_badge(game, name);
}

fn remove(game: &mut Game, id: ClanId, name: &PlayerName) {
    game.clan_mut(id).members.remove(name);
    game.clans_mut().by_member.remove(name);
    update_badge(game, name);
}

/// Makes a clan of another server's. Its first member leads it.
pub fn move_in(game: &mut Game, old: &OldClan) -> Outcome {
    let name = names::check_name(game, &old.name, None)?;
    let id = create(game, name)?;
    if let Ok(tag) = names::check_tag(game, &old.tag, Some(id)) {
        game.clan_mut(id).tag = tag;
    }
    for member in &old.members {
        add(game, id, member, ClanRank::Member);
    }
    Ok(())
}

fn must_be_in_none(game: &Game, name: &PlayerName) -> Outcome {
    match game.clan_of(name) {
        Some(clan) => refuse!("You are in the clan {} already. 'clan leave' leaves it.", game.clan(clan).name),
        None => Ok(()),
    }
}

pub(super) fn found(game: &mut Game, me: CharId, typed: &str) -> Outcome {
    let founder = game.name_of(me)?;
    must_be_in_none(game, &founder)?;
    gates::must_not_be_muted(game, me)?;
    let least_level = game.settings.clans.level;
    if game.world[me].level < least_level {
        refuse!("You must be level {least_level} to found a clan. You can join one at any level.");
    }
    let name = names::check_players_name(game, typed)?;
    let price = Gold(game.settings.clans.price.into());
    let in_hand = game.world[me].gold();
    if in_hand < price {
        refuse!("It costs {} to found a clan, and you have only {in_hand} in hand.", game.world.coins(price));
    }
    let id = create(game, name.clone())?;
    game.world.move_gold_up_to(Purse::Character(me), Purse::Outside, price);
    add(game, id, &founder, ClanRank::Leader);
    let paid = game.world.coins(price);
    audit_log::record(game, me, audit_log::Kind::Clan, format!("founded {name}, for {paid}"));
    let tag = &game.clan(id).tag;
    let answer = format!(
        "You found the clan {name} [{tag}], for {paid}.\n\
        Next: 'clan invite PLAYER'. 'clan tag TAG' changes the tag, and 'ctell TEXT' talks to the clan."
    );
    saving::confirm(game, me, answer);
    Ok(())
}

pub(super) fn find_member(game: &Game, clan: ClanId, typed: &str) -> Outcome<PlayerName> {
    match PlayerName::parse(typed) {
        Some(name) if game.clan_of(&name) == Some(clan) => Ok(name),
        _ => refuse!("'{}' is not a member. Give the name in full; 'clan members' has them.", words::excerpt(typed)),
    }
}

pub(super) fn must_have_room(game: &Game, clan: ClanId) -> Outcome {
    if game.clan(clan).members.len() >= MOST_MEMBERS {
        refuse!("{} is full, at {MOST_MEMBERS} members.", game.clan(clan).name);
    }
    Ok(())
}

pub(super) fn invite(game: &mut Game, me: CharId, typed: &str) -> Outcome {
    game.seat(me)?;
    gates::must_not_be_muted(game, me)?;
    gates::must_be_visible(game, me)?;
    reach::with_player(game, me, typed, move |game, guest| {
        let seat = game.seat(me)?;
        let name = game.name_of(guest)?;
        seat.must_have(game, Right::Invite)?;
        if let Some(other) = game.clan_of(&name) {
            refuse!("{name} is in the clan {} already.", game.clan(other).name);
        }
        gates::must_not_be_ignored(game, me, guest)?;
        must_have_room(game, seat.clan)?;
        let now = game.world.now;
        let invited = &mut game.clan_mut(seat.clan).invited;
        invited.retain(|_, lapses| *lapses > now);
        if invited.contains_key(&name) {
            refuse!("{name} has been invited already. 'clan expel {name}' takes that back.");
        }
        if invited.len() >= MOST_INVITED {
            refuse!("The clan has {MOST_INVITED} invitations out, which is the most.");
        }
        game.may_talk(me, Carries::Chosen, &format!("clan invite {name}"))?;
        game.clan_mut(seat.clan).invited.insert(name.clone(), now + INVITATION_LASTS);
        let line = format!("{} invites you to join the clan {}.", seat.name, game.clan(seat.clan).name);
        game.tell(guest, Style::Notice.on(format!("{line} Type 'clan accept' or 'clan decline'.")));
        game.announce(Happening::Approached { who: me, other: guest, line: &line });
        saving::confirm(game, me, format!("You invite {name}, who has {INVITATION_LASTS} to answer."));
        Ok(())
    })
}

pub(super) fn invitations(game: &Game, name: &PlayerName) -> Vec<ClanId> {
    let is_open = |clan: &Clan| clan.invited.get(name).is_some_and(|&lapses| lapses > game.world.now);
    game.clans().all.iter().filter(|(_, clan)| is_open(clan)).map(|(&id, _)| id).collect()
}

fn take_invitations(game: &mut Game, name: &PlayerName) {
    for clan in invitations(game, name) {
        game.clan_mut(clan).invited.remove(name);
    }
}

fn names_of(game: &Game, clans: &[ClanId]) -> String {
    words::alternatives(clans.iter().map(|&clan| &game.clan(clan).name))
}

pub(super) fn tell_of_invitations(game: &mut Game, me: CharId) {
    let Ok(name) = game.name_of(me) else { return };
    let clans = invitations(game, &name);
    if !clans.is_empty() {
        let news = format!(
            "You are invited to join the clan {}. Type 'clan accept' or 'clan decline'.",
            names_of(game, &clans)
        );
        game.tell(me, Style::Notice.on(news));
    }
}

/// The clan whose invitation is being answered.
fn inviting(game: &Game, name: &PlayerName, typed: Option<&str>) -> Outcome<ClanId> {
    let clans = invitations(game, name);
    match (typed, &clans[..]) {
        (_, []) => refuse!("No clan has invited you."),
        (None, &[only]) => Ok(only),
        (None, _) => refuse!("Add the name of the clan: {}.", names_of(game, &clans)),
        (Some(typed), _) => match names::find(game, typed)? {
            clan if clans.contains(&clan) => Ok(clan),
            clan => refuse!("{} has not invited you.", game.clan(clan).name),
        },
    }
}

pub(super) fn accept(game: &mut Game, me: CharId, typed: Option<&str>) -> Outcome {
    let name = game.name_of(me)?;
    must_be_in_none(game, &name)?;
    let clan = inviting(game, &name, typed)?;
    must_have_room(game, clan)?;
    add(game, clan, &name, ClanRank::Recruit);
    game.tell_clan_of(clan, me, &format!("{name} has joined the clan."));
    let welcome = format!("You join the clan {}. 'clan' shows it, and 'ctell TEXT' talks to it.", game.clan(clan).name);
    saving::confirm(game, me, welcome);
    Ok(())
}

pub(super) fn decline(game: &mut Game, me: CharId, typed: Option<&str>) -> Outcome {
    let name = game.name_of(me)?;
    let clan = inviting(game, &name, typed)?;
    game.clan_mut(clan).invited.remove(&name);
    game.tell_clan_of(clan, me, &format!("{name} has declined to join."));
    game.reply(me, format!("You decline to join {}.", game.clan(clan).name))
}

pub(super) fn leave(game: &mut Game, me: CharId) -> Outcome {
    let seat = game.seat(me)?;
    let name = game.clan(seat.clan).name.clone();
    if seat.rank == ClanRank::Leader {
        refuse!("You lead the clan. 'clan leader PLAYER' hands it over, and 'clan disband {name}' ends it.");
    }
    remove(game, seat.clan, &seat.name);
    game.tell_clan_of(seat.clan, me, &format!("{} has left the clan.", seat.name));
    saving::confirm(game, me, format!("You leave the clan {name}."));
    Ok(())
}

/// Puts a member out, or takes back an invitation.
pub(super) fn expel(game: &mut Game, me: CharId, typed: &str) -> Outcome {
    let seat = game.seat(me)?;
    if let Some(guest) = PlayerName::parse(typed).filter(|guest| invitations(game, guest).contains(&seat.clan)) {
        seat.must_have(game, Right::Invite)?;
        game.clan_mut(seat.clan).invited.remove(&guest);
        return game.reply(me, format!("{guest} is no longer invited."));
    }
    seat.must_have(game, Right::Expel)?;
    let (name, _) = seat.one_below(game, typed)?;
    remove(game, seat.clan, &name);
    let clan_name = game.clan(seat.clan).name.clone();
    game.tell_now_or_later(&name, Style::Notice.on(format!("You have been expelled from the clan {clan_name}.")));
    game.tell_clan_of(seat.clan, me, &format!("{} has expelled {name}.", seat.name));
    audit_log::record(game, me, audit_log::Kind::Clan, format!("expelled {name} from {clan_name}"));
    saving::confirm(game, me, format!("{name} is expelled."));
    Ok(())
}

pub(super) fn disband(game: &mut Game, me: CharId, typed: Option<&str>) -> Outcome {
    let seat = game.seat(me)?;
    seat.must_lead(game)?;
    let name = game.clan(seat.clan).name.clone();
    if !typed.is_some_and(|typed| are_alike(typed, &name)) {
        refuse!(
            "That ends the clan for good, and gives you all that it holds. If you mean it, type 'clan disband {name}'."
        );
    }
    payouts::must_have_room(game, &seat.name)?;
    dissolve(game, seat.clan);
    saving::confirm(game, me, format!("{name} is no more. All that it held is yours."));
    Ok(())
}

/// Ends a clan. Its leader gets its goods; one that has no members has none.
pub(super) fn dissolve(game: &mut Game, id: ClanId) {
    let clan = game.clan(id).clone();
    if let Some(leader) = clan.leader() {
        let items = game.world[id].items().to_vec();
        let gold = game.world[id].gold();
        let entry =
            format!("disbanded {}, and got {gold} in money and {}", clan.name, words::count(items.len(), "thing"));
        audit_log::record_by(game, leader.to_string(), audit_log::Kind::Clan, entry);
        payouts::pay(game, leader, Purse::Vault(id), gold, &items);
    }
    for name in clan.members.keys() {
        remove(game, id, name);
        game.tell_now_or_later(name, Style::Notice.on(format!("The clan {} has been disbanded.", clan.name)));
    }
    board::clear(game, id);
    game.clans_mut().all.remove(&id);
    game.world.remove_vault(id);
}

/// The last member must not take the clan's goods with them unawares.
pub(super) fn may_delete(game: &Game, name: &PlayerName) -> Outcome {
    match game.clan_of(name).map(|id| game.clan(id)) {
        Some(clan) if clan.members.len() == 1 => refuse!("End your clan first: 'clan disband {}'.", clan.name),
        _ => Ok(()),
    }
}

pub(super) fn forget(game: &mut Game, name: &PlayerName) {
    take_invitations(game, name);
    let Some(clan) = game.clan_of(name) else { return };
    if game.clan(clan).members.len() == 1 {
        return dissolve(game, clan);
    }
    lead::pass_on_from(game, name, "has been deleted");
    remove(game, clan, name);
}

pub(super) fn rename(game: &mut Game, old: &PlayerName, new: &PlayerName) {
    for clan in invitations(game, old) {
        let invited = &mut game.clan_mut(clan).invited;
        if let Some(lapses) = invited.remove(old) {
            invited.insert(new.clone(), lapses);
        }
    }
    let Some(clan) = game.clans_mut().by_member.remove(old) else { return };
    game.clans_mut().by_member.insert(new.clone(), clan);
    let members = &mut game.clan_mut(clan).members;
    if let Some(member) = members.remove(old) {
        members.insert(new.clone(), member);
    }
}
