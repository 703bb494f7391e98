//! The lead of a clan, and how it passes on.

use std::cmp::Reverse;

use super::ranks::ClanRank;
use super::{ClanId, Member};
use crate::game::core::{Game, Outcome, audit_log, saving};
use crate::rules::{PlayerName, Span};
use crate::world::CharId;

/// Makes a member the leader. Whoever led becomes an officer.
pub(super) fn set_leader(game: &mut Game, clan: ClanId, heir: &PlayerName) {
    for (name, member) in &mut game.clan_mut(clan).members {
        member.rank = if name == heir { ClanRank::Leader } else { member.rank.min(ClanRank::Officer) };
    }
    let entry = format!("took the lead of {}", game.clan(clan).name);
    audit_log::record_by(game, heir.to_string(), audit_log::Kind::Clan, entry);
}

pub(super) fn hand_over(game: &mut Game, me: CharId, typed: &str) -> Outcome {
    let seat = game.seat(me)?;
    seat.must_lead(game)?;
    let (heir, _) = seat.one_below(game, typed)?;
    if game.why_withheld(&heir).is_some() {
        refuse!("{heir} has been deleted. Name another member.");
    }
    set_leader(game, seat.clan, &heir);
    announce(game, seat.clan, &heir, &format!("{} has stepped down", seat.name));
    saving::confirm(game, me, format!("{heir} now leads the clan, and you are an officer."));
    Ok(())
}

fn announce(game: &mut Game, clan: ClanId, heir: &PlayerName, why: &str) {
    let news = format!("{why}, so {heir} now leads the clan.");
    if game.online(heir).is_none() {
        game.tell_now_or_later(heir, game.clan_news(clan, &news));
    }
    game.tell_clan(clan, &news);
}

pub(super) fn note_seen(game: &mut Game, me: CharId) {
    let Ok(name) = game.name_of(me) else { return };
    let now = game.world.now;
    if let Some(member) = game.member_mut(&name) {
        member.last_seen = now;
    }
}

fn absence_allowed(game: &Game) -> Span {
    Span::minutes(60).times(game.settings.clans.absent_hours)
}

fn has_played_lately(game: &Game, name: &PlayerName, member: &Member) -> bool {
    game.world.now.since(member.last_seen) < absence_allowed(game) || game.world.player_named(name).is_some()
}

/// Whether a member has played lately, and could play again.
fn is_active(game: &Game, name: &PlayerName, member: &Member) -> bool {
    has_played_lately(game, name, member) && game.why_withheld(name).is_none()
}

/// The active come first, then the higher in rank, and then those who joined earlier.
fn heir_of(game: &Game, clan: ClanId) -> Option<(&PlayerName, &Member)> {
    let others = game.clan(clan).members.iter().filter(|(_, member)| member.rank != ClanRank::Leader);
    others.min_by_key(|(name, member)| (!is_active(game, name, member), Reverse(member.rank), member.joined))
}

/// Passes the lead on, if this character has it and anyone else could.
pub(super) fn pass_on_from(game: &mut Game, name: &PlayerName, what_happened: &str) {
    let Some(clan) = game.clan_of(name).filter(|&clan| game.clan(clan).leader() == Some(name)) else { return };
    let Some(heir) = heir_of(game, clan).map(|(heir, _)| heir.clone()) else { return };
    set_leader(game, clan, &heir);
    announce(game, clan, &heir, &format!("{name} {what_happened}"));
}

/// Takes the lead from each leader who has long been away, if some other member has not.
pub(super) fn review_all(game: &mut Game) {
    let mut absent = Vec::new();
    for (&id, clan) in &game.clans().all {
        if let Some(leader) = clan.leader()
            && !has_played_lately(game, leader, &clan.members[leader])
            && heir_of(game, id).is_some_and(|(heir, member)| is_active(game, heir, member))
        {
            absent.push((id, leader.clone()));
        }
    }
    for (clan, leader) in absent {
        pass_on_from(game, &leader, "has long been away");
        let news = format!("You were away for {}, so the lead passed on. You are an officer.", absence_allowed(game));
        game.tell_now_or_later(&leader, game.clan_news(clan, &news));
    }
}
