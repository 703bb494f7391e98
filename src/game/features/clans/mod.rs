//! Clans: lasting bands of players with ranks, a tag, a channel, a board, and goods in common.

mod board;
pub mod commands;
mod goods;
mod lead;
mod membership;
mod names;
mod page;
mod ranks;
mod saved;
pub mod screens;
pub mod staff;

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

pub use self::membership::move_in;
pub use self::names::{exactly, find};
use self::ranks::{ClanRank, Right};
use crate::game::core::feature::{RecordKind, StateKind, VaultKind, Verdict, ensure};
use crate::game::core::questions::Answers;
use crate::game::core::talk::{Carries, Forum};
use crate::game::core::{Feature, Game, Happening, Outcome, scene, sight};
use crate::rules::{PlayerName, Pulse, WallTime};
use crate::text::page::WindowName;
use crate::text::{Style, Text};
use crate::world::{CharId, ClanBadge, VaultId};

pub const FEATURE: Feature = Feature {
    name: "clans",
    states: &[StateKind::of::<Clans>()],
    records: &[RecordKind::of::<board::Post>()],
    vaults: &[VaultKind::of::<saved::SavedClan>()],
    hears: Some(hear),
    answers: Answers {
        may_delete: Some(membership::may_delete),
        offer_actions: Some(page::offer),
        invitations: Some(page::invitations),
        fill_window: Some((WindowName::Clan, page::sheet)),
        ..Answers::NONE
    },
    audit: Some(audit),
    ..Feature::NONE
};

/// A clan is known by the vault that holds its treasury and its store.
pub type ClanId = VaultId;

#[derive(Default)]
struct Clans {
    all: BTreeMap<ClanId, Clan>,
    by_member: BTreeMap<PlayerName, ClanId>,
}

/// One clan. It has exactly one leader, unless it has no members at all. It is saved, so it never changes.
#[derive(Clone, Serialize, Deserialize)]
struct Clan {
    name: String,
    tag: String,
    founded: WallTime,
    members: BTreeMap<PlayerName, Member>,
    /// What each rank below the leader's may do.
    rights: BTreeMap<ClanRank, BTreeSet<Right>>,
    /// Those who may join, each with when the invitation lapses.
    invited: BTreeMap<PlayerName, Pulse>,
    /// The oldest comes first.
    ledger: Vec<goods::Entry>,
}

/// One member of a clan. It is saved as it stands, so its fields must not change.
#[derive(Clone, Serialize, Deserialize)]
struct Member {
    rank: ClanRank,
    joined: WallTime,
    /// It is game time, so that a server which has been down for a month deposes nobody.
    last_seen: Pulse,
    /// The time and the number of the newest post that they have read.
    read_up_to: (WallTime, u64),
}

impl Clan {
    fn leader(&self) -> Option<&PlayerName> {
        self.members.iter().find(|(_, member)| member.rank == ClanRank::Leader).map(|(name, _)| name)
    }
}

/// A player, as a member of their clan.
struct Seat {
    clan: ClanId,
    name: PlayerName,
    rank: ClanRank,
}

impl Game {
    fn clans(&self) -> &Clans {
        self.states.get()
    }

    fn clans_mut(&mut self) -> &mut Clans {
        self.states.get_mut()
    }

    fn clan(&self, id: ClanId) -> &Clan {
        &self.clans().all[&id]
    }

    /// Marks the clan to be saved, and returns it to be changed.
    fn clan_mut(&mut self, id: ClanId) -> &mut Clan {
        self.world.touch_vault(id);
        self.clans_mut().all.get_mut(&id).expect("the clan exists")
    }

    fn clan_of(&self, name: &PlayerName) -> Option<ClanId> {
        self.clans().by_member.get(name).copied()
    }

    fn member_mut(&mut self, name: &PlayerName) -> Option<&mut Member> {
        self.clan_mut(self.clan_of(name)?).members.get_mut(name)
    }

    fn seat(&self, me: CharId) -> Outcome<Seat> {
        let name = self.name_of(me)?;
        let clan = self.clan_of(&name).ok_or("You are in no clan. 'clans' lists them, and 'help clan' tells more.")?;
        Ok(Seat { clan, rank: self.clan(clan).members[&name].rank, name })
    }

    fn clan_members_online(&self, clan: ClanId) -> Vec<CharId> {
        self.clan(clan).members.keys().filter_map(|name| self.online(name)).collect()
    }

    fn clan_news(&self, clan: ClanId, news: &str) -> Text {
        Style::Channel.on(format!("[{}] {news}", self.clan(clan).name))
    }

    /// Tells the members what one of them has done, but for that one and any whom they are hidden from.
    fn tell_clan_of(&mut self, clan: ClanId, doer: CharId, news: &str) {
        let mut others = self.clan_members_online(clan);
        others.retain(|&other| other != doer && !sight::is_wizinvis_to(&self.world, other, doer));
        self.tell_each(others, self.clan_news(clan, news));
    }

    fn tell_clan(&mut self, clan: ClanId, news: &str) {
        self.tell_each(self.clan_members_online(clan), self.clan_news(clan, news));
    }
}

fn hear(game: &mut Game, happening: Happening) {
    match happening {
        Happening::Restored(me) => {
            if let Ok(name) = game.name_of(me) {
                update_badge(game, &name);
            }
        }
        Happening::Entering { who, is_copyover } => {
            lead::note_seen(game, who);
            if !is_copyover {
                membership::tell_of_invitations(game, who);
                board::tell_of_unread(game, who);
            }
        }
        Happening::Leaving(who) => lead::note_seen(game, who),
        Happening::HourStruck(_) => lead::review_all(game),
        Happening::Removed(name) => lead::pass_on_from(game, name, "has been deleted"),
        Happening::Deleted(name) => membership::forget(game, name),
        Happening::Renamed { old, new } => {
            membership::rename(game, old, new);
            board::rename(game, old, new);
        }
        _ => {}
    }
}

pub fn all(game: &Game) -> impl Iterator<Item = ClanId> {
    game.clans().all.keys().copied()
}

/// Makes a player's badge true, if they have a body.
fn update_badge(game: &mut Game, name: &PlayerName) {
    let badge = game.clan_of(name).map(|id| {
        let clan = game.clan(id);
        ClanBadge { id, name: clan.name.clone(), tag: clan.tag.clone() }
    });
    if let Some(id) = game.world.player_named(name)
        && let Some(player) = game.world[id].player_mut()
    {
        player.visit.clan = badge;
    }
}

fn update_badges(game: &mut Game, clan: ClanId) {
    let members: Vec<PlayerName> = game.clan(clan).members.keys().cloned().collect();
    for name in &members {
        update_badge(game, name);
    }
}

/// `ctell`: talks to the clan.
pub fn talk(game: &mut Game, me: CharId, text: &str) -> Outcome {
    let clan = game.seat(me)?.clan;
    game.may_talk(me, Carries::Chosen, text)?;
    let mut listeners = game.clan_members_online(clan);
    listeners.retain(|&listener| !scene::ignores(&game.world, listener, me));
    game.chat_from(me, listeners, Forum::Clan, |talker| Style::Channel.on(format!("[clan] {talker}: {text}")));
    Ok(())
}

fn audit(game: &Game) -> Verdict {
    let Clans { all, by_member } = game.clans();
    let members: usize = all.values().map(|clan| clan.members.len()).sum();
    ensure(members == by_member.len(), "the index of members is out of date")?;
    for (&id, clan) in all {
        ensure(game.world.has_vault(id), "a clan has no vault")?;
        let leaders = clan.members.values().filter(|member| member.rank == ClanRank::Leader).count();
        ensure(leaders == clan.members.len().min(1), "a clan does not have one leader")?;
        ensure(clan.members.keys().all(|name| game.clan_of(name) == Some(id)), "a member is filed under another clan")?;
    }
    for player in game.world.players().filter_map(|id| game.world[id].player()) {
        let worn = player.visit.clan.as_ref().map(|badge| badge.id);
        ensure(worn == game.clan_of(&player.name), "a player has the wrong badge")?;
    }
    Ok(())
}
