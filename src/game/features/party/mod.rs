//! Parties: who is in them, what they have pooled, and how they decide and divide.

mod audit;
pub mod membership;
mod page;
pub mod payout;
pub mod pool;
pub mod saved;
pub mod screens;
pub mod settle;
pub mod share;
pub mod vote;

use std::collections::{BTreeMap, BTreeSet};

use self::membership::{Departure, Presence};
use self::payout::Payout;
use crate::game::core::feature::{PlayerDataKind, StateKind, VaultKind};
use crate::game::core::questions::Answers;
use crate::game::core::{Feature, Game, Happening, Outcome};
use crate::rules::share::{Contribution, Sharer};
use crate::rules::{PlayerName, Pulse, Span};
use crate::text::page::WindowName;
use crate::text::{Style, Text, words};
use crate::world::{CharId, VaultId};

pub const FEATURE: Feature = Feature {
    name: "parties",
    states: &[StateKind::of::<Parties>()],
    player_data: &[PlayerDataKind::of::<ActiveParty>()],
    vaults: &[VaultKind::of::<saved::SavedParty>()],
    hears: Some(hear),
    answers: Answers {
        may_delete: Some(may_delete),
        active_pool: Some(active_party),
        pooled_xp: Some(pooled_xp),
        pool_name: Some(party_name),
        shares_in_pool: Some(|game, party, name| game.parties().includes(party, name)),
        pays_at_once: Some(|game, party| {
            game.parties().all.get(&party).is_some_and(|party| party.payout == Payout::Earned)
        }),
        pool_members: Some(Game::members_online),
        shows_item: Some(pool::item_on_show),
        offer_actions: Some(page::offer),
        fill_window: Some((WindowName::Party, page::sheet)),
        ..Answers::NONE
    },
    audit: Some(audit::audit),
    ..Feature::NONE
};

fn hear(game: &mut Game, happening: Happening) {
    match happening {
        Happening::Entering { who, .. } => membership::note_presence(game, who, Presence::Online),
        Happening::LostLink(who) | Happening::Leaving(who) => membership::note_presence(game, who, Presence::Offline),
        Happening::Pooled { pool, earner, earned } => pool::credit(game, pool, earner, earned),
        Happening::Deleted(name) => vote::drop_about(game, name),
        Happening::Removed(name) => {
            vote::drop_about(game, name);
            for party in game.parties().of(name) {
                membership::remove(game, party, name, Departure::Expelled);
            }
        }
        Happening::Renamed { old, new } => membership::rename(game, old, new),
        Happening::VoteClosed { number, vote } => vote::closed(game, number, vote),
        Happening::Started => share::explain_interruptions(game),
        Happening::EventEnding => screens::send_changed(game),
        Happening::AllStateWanted(me) => screens::send_all(game, me),
        Happening::StateSent(me) if active_party(game, me).is_some() => screens::schedule_health(game, me),
        _ => {}
    }
}

fn party_name(game: &Game, party: PartyId) -> Option<&str> {
    let party = game.parties().all.get(&party)?;
    Some(&party.name)
}

fn pooled_xp(game: &Game, name: &PlayerName) -> u64 {
    let put_in = |party: PartyId| game.party(party).members[name].contribution.xp.min(game.party(party).xp);
    game.parties().of(name).map(put_in).fold(0, u64::saturating_add)
}

fn may_delete(game: &Game, name: &PlayerName) -> Outcome {
    if let Some(party) = game.parties().of(name).next() {
        refuse!("Leave your parties first, as in '/quit {}'.", game.party(party).name);
    }
    Ok(())
}

/// The party that a player has chosen to pool with. They may have left it since.
#[derive(Debug, Default)]
struct ActiveParty(Option<PartyId>);

/// The party to which the player's XP and loot go.
fn active_party(game: &Game, me: CharId) -> Option<PartyId> {
    let player = game.world[me].player()?;
    let ActiveParty(chosen) = player.data.get();
    chosen.filter(|&party| game.parties().includes(party, &player.name))
}

/// The name and the size of the player's active party.
pub fn name_and_size(game: &Game, me: CharId) -> Option<(&str, usize)> {
    let party = game.party(active_party(game, me)?);
    Some((&party.name, party.members.len()))
}

pub fn is_in_any(game: &Game, me: CharId) -> bool {
    game.player(me).is_ok_and(|player| game.parties().of(&player.name).next().is_some())
}

/// A party is known by the vault that holds its pool.
type PartyId = VaultId;

/// All the parties, with their open votes and shares.
#[derive(Default)]
struct Parties {
    all: BTreeMap<PartyId, Party>,
    /// The keys are in lower case.
    by_name: BTreeMap<String, PartyId>,
    by_member: BTreeMap<PlayerName, BTreeSet<PartyId>>,
    votes: vote::Motions,
    /// The parties whose members have yet to be sent a change. One command may make many.
    changed: BTreeSet<PartyId>,
    /// Shares are not saved: after a crash everything in them is simply still in the pool.
    shares: BTreeMap<PartyId, share::Share>,
}

/// One party. Its pooled gold and items are in its vault.
struct Party {
    name: String,
    /// The XP in the pool.
    xp: u64,
    payout: Payout,
    /// Those who were in a share when the game stopped, until they have been told.
    interrupted: Vec<PlayerName>,
    members: BTreeMap<PlayerName, Member>,
}

/// What a party keeps about one member, who may be offline.
struct Member {
    /// Their level when they were last seen.
    level: i32,
    /// Whether they hid their parties when they were last seen.
    hidden: bool,
    offline_since: Option<Pulse>,
    contribution: Contribution,
}

impl Parties {
    fn exists(&self, party: PartyId) -> bool {
        self.all.contains_key(&party)
    }

    /// The parties that a player is in. It is a copy, so the caller may change the game while going through it.
    fn of(&self, name: &PlayerName) -> impl Iterator<Item = PartyId> + use<> {
        let parties = self.by_member.get(name).cloned().unwrap_or_default();
        parties.into_iter()
    }

    fn includes(&self, party: PartyId, name: &PlayerName) -> bool {
        self.all.get(&party).is_some_and(|party| party.members.contains_key(name))
    }

    fn insert(&mut self, id: PartyId, name: String, xp: u64) {
        self.by_name.insert(name.to_lowercase(), id);
        self.all
            .insert(id, Party { name, xp, payout: Payout::Pooled, interrupted: Vec::new(), members: BTreeMap::new() });
    }

    fn remove(&mut self, id: PartyId) {
        if let Some(party) = self.all.remove(&id) {
            self.by_name.remove(&party.name.to_lowercase());
        }
    }

    fn add_member(&mut self, id: PartyId, name: PlayerName, member: Member) {
        self.by_member.entry(name.clone()).or_default().insert(id);
        let party = self.all.get_mut(&id).expect("the party exists");
        party.members.insert(name, member);
    }

    fn remove_member(&mut self, id: PartyId, name: &PlayerName) -> Option<Member> {
        let party = self.all.get_mut(&id).expect("the party exists");
        let member = party.members.remove(name);
        if let Some(parties) = self.by_member.get_mut(name) {
            parties.remove(&id);
            if parties.is_empty() {
                self.by_member.remove(name);
            }
        }
        member
    }
}

impl Game {
    fn parties(&self) -> &Parties {
        self.states.get()
    }

    fn parties_mut(&mut self) -> &mut Parties {
        self.states.get_mut()
    }

    fn party(&self, id: PartyId) -> &Party {
        &self.parties().all[&id]
    }

    /// Marks the party to be saved, and returns it to be changed.
    fn party_mut(&mut self, id: PartyId) -> &mut Party {
        self.world.touch_vault(id);
        self.parties_mut().all.get_mut(&id).expect("the party exists")
    }

    fn members_online(&self, party: PartyId) -> Vec<CharId> {
        let names = self.party(party).members.keys();
        names.filter_map(|name| self.online(name)).collect()
    }

    /// The members who can be asked something. Staff who are `invis` are left out, since waiting would name them.
    fn member_names_online(&self, party: PartyId) -> Vec<PlayerName> {
        let is_present = |name: &&PlayerName| self.online(name).is_some_and(|id| !self.world[id].is_wizinvis());
        self.party(party).members.keys().filter(is_present).cloned().collect()
    }

    /// A message with the party's name in front of it.
    fn party_news(&self, party: PartyId, news: &str) -> Text {
        Style::Exits.on(format!("[{}] {news}", self.party(party).name))
    }

    fn tell_party(&mut self, party: PartyId, news: &str) {
        self.tell_each(self.members_online(party), self.party_news(party, news));
    }

    fn find_party(&self, typed: &str) -> Outcome<PartyId> {
        match self.parties().by_name.get(&typed.to_lowercase()) {
            Some(&party) => Ok(party),
            None => refuse!("There is no party called '{}'. 'parties' lists yours.", words::excerpt(typed)),
        }
    }

    /// The party that a command is about: the one named, or else the player's active one, or else their only one.
    fn own_party(&self, me: CharId, typed: Option<&str>) -> Outcome<PartyId> {
        let name = &self.player(me)?.name;
        let own: Vec<PartyId> = self.parties().of(name).collect();
        let chosen = match typed {
            Some(typed) => Some(self.find_party(typed)?),
            None => active_party(self, me),
        };
        if let Some(party) = chosen {
            if !own.contains(&party) {
                refuse!("You are not a member of {}.", self.party(party).name);
            }
            return Ok(party);
        }
        match own[..] {
            [] => refuse!("You are in no party. 'party NAME' founds one."),
            [only] => Ok(only),
            _ => {
                let names = own.iter().map(|&party| &self.party(party).name);
                refuse!("Say which party: {}.", words::list(names))
            }
        }
    }

    fn absence_allowed(&self) -> Span {
        Span::minutes(60).times(self.settings.party.absent_hours)
    }

    /// Whether the member has been offline for so long that the party does not wait for them.
    fn is_long_absent(&self, member: &Member) -> bool {
        member.offline_since.is_some_and(|since| self.world.now.since(since) >= self.absence_allowed())
    }

    fn level_of(&self, name: &PlayerName, member: &Member) -> i32 {
        match self.world.player_named(name) {
            Some(id) => self.world[id].level,
            None => member.level,
        }
    }

    /// The members who have put something in since the last share.
    fn contributors(&self, party: PartyId) -> Vec<PlayerName> {
        let members = self.party(party).members.iter();
        let contributors = members.filter(|(_, member)| member.contribution.is_any());
        contributors.map(|(name, _)| name.clone()).collect()
    }

    /// The level and the effort of each of those members, by which the pool is divided.
    fn sharers(&self, party: PartyId, names: &[PlayerName]) -> Vec<Sharer> {
        let sharer = |name| {
            let member = &self.party(party).members[name];
            Sharer { level: self.level_of(name, member), effort: member.contribution.effort() }
        };
        names.iter().map(sharer).collect()
    }
}
