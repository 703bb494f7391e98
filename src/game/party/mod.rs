//! Parties: who is in them, what they have pooled, and how they decide and divide.

pub mod membership;
pub mod middle;
pub mod pool;
pub mod screens;
pub mod settle;
pub mod share;
pub mod vote;

use std::collections::{BTreeMap, BTreeSet};

use super::{Game, Outcome};
use crate::record::{MemberRecord, Terms};
use crate::rules::share::{Contribution, Sharer};
use crate::rules::{PlayerName, Pulse, Span};
use crate::text::{Style, Text, words};
use crate::world::{CharId, VaultId};

/// A party is known by the vault that holds its pool.
pub type PartyId = VaultId;

#[derive(Default)]
pub struct Parties {
    all: BTreeMap<PartyId, Party>,
    /// In lower case.
    by_name: BTreeMap<String, PartyId>,
    by_member: BTreeMap<PlayerName, BTreeSet<PartyId>>,
    votes: vote::Votes,
    /// Not saved: after a crash everything in them is simply still in the pool.
    shares: BTreeMap<PartyId, share::Share>,
}

struct Party {
    name: String,
    xp: u64,
    members: BTreeMap<PlayerName, Member>,
}

struct Member {
    /// As last seen, like `hidden`.
    level: i32,
    hidden: bool,
    offline_since: Option<Pulse>,
    contribution: Contribution,
}

impl Parties {
    pub fn exists(&self, party: PartyId) -> bool {
        self.all.contains_key(&party)
    }

    pub fn name(&self, party: PartyId) -> &str {
        &self.all[&party].name
    }

    pub fn size(&self, party: PartyId) -> usize {
        self.all[&party].members.len()
    }

    pub fn of(&self, name: &PlayerName) -> impl Iterator<Item = PartyId> + use<> {
        self.by_member.get(name).cloned().unwrap_or_default().into_iter()
    }

    pub fn includes(&self, party: PartyId, name: &PlayerName) -> bool {
        self.all.get(&party).is_some_and(|party| party.members.contains_key(name))
    }

    fn insert(&mut self, id: PartyId, name: String, xp: u64) {
        self.by_name.insert(name.to_lowercase(), id);
        self.all.insert(id, Party { name, xp, members: BTreeMap::new() });
    }

    fn enrol(&mut self, id: PartyId, name: PlayerName, member: Member) {
        self.by_member.entry(name.clone()).or_default().insert(id);
        self.all.get_mut(&id).expect("the party exists").members.insert(name, member);
    }

    pub fn terms(&self, id: PartyId) -> Option<Terms> {
        let party = self.all.get(&id)?;
        let record = |(name, member): (&PlayerName, &Member)| {
            let Member { level, hidden, offline_since, contribution } = *member;
            MemberRecord { name: name.clone(), level, hidden, offline_since, contribution }
        };
        Some(Terms::Party {
            name: party.name.clone(),
            xp: party.xp,
            members: party.members.iter().map(record).collect(),
        })
    }
}

pub fn restore(game: &mut Game, id: PartyId, name: String, xp: u64, members: Vec<MemberRecord>) {
    game.parties.insert(id, name, xp);
    for MemberRecord { name, level, hidden, offline_since, contribution } in members {
        let offline_since = offline_since.or(Some(game.world.now));
        game.parties.enrol(id, name, Member { level, hidden, offline_since, contribution });
    }
    settle::watch_absences(game, id);
}

impl Game {
    fn party(&self, id: PartyId) -> &Party {
        &self.parties.all[&id]
    }

    /// For a change that must be saved.
    fn party_mut(&mut self, id: PartyId) -> &mut Party {
        self.world.touch_vault(id);
        self.parties.all.get_mut(&id).expect("the party exists")
    }

    pub(super) fn active_party(&self, me: CharId) -> Option<PartyId> {
        let player = self.world[me].player()?;
        player.active_party.filter(|&party| self.parties.includes(party, &player.name))
    }

    /// In the game, with a link.
    pub(super) fn online(&self, name: &PlayerName) -> Option<CharId> {
        self.world.player_named(name).filter(|&id| self.link_of(id).is_some())
    }

    pub(super) fn tell_named(&mut self, name: &PlayerName, text: impl Into<Text>) {
        if let Some(id) = self.world.player_named(name) {
            self.tell(id, text.into());
        }
    }

    fn members_online(&self, party: PartyId) -> Vec<CharId> {
        self.party(party).members.keys().filter_map(|name| self.online(name)).collect()
    }

    fn party_news(&self, party: PartyId, news: &str) -> Text {
        Style::Exits.on(format!("[{}] {news}", self.party(party).name))
    }

    fn tell_party(&mut self, party: PartyId, news: &str) {
        self.tell_each(self.members_online(party), self.party_news(party, news));
    }

    fn find_party(&self, typed: &str) -> Outcome<PartyId> {
        let found = self.parties.by_name.get(&typed.to_lowercase()).copied();
        found.ok_or_else(|| {
            format!("There is no party called '{}'. 'parties' lists yours.", words::excerpt(typed)).into()
        })
    }

    /// The one named, or else the active one, or else one's only one.
    fn own_party(&self, me: CharId, typed: Option<&str>) -> Outcome<PartyId> {
        let name = &self.player(me)?.name;
        let own: Vec<PartyId> = self.parties.of(name).collect();
        match (typed.map(|typed| self.find_party(typed)).transpose()?.or(self.active_party(me)), &own[..]) {
            (Some(party), _) if own.contains(&party) => Ok(party),
            (Some(party), _) => refuse!("You are not a member of {}.", self.party(party).name),
            (None, [only]) => Ok(*only),
            (None, []) => refuse!("You are in no party. 'party NAME' founds one."),
            (None, _) => refuse!("Say which party: {}.", words::list(own.iter().map(|&party| &self.party(party).name))),
        }
    }

    fn absence_allowed(&self) -> Span {
        Span::minutes(60).times(self.settings.party.absent_hours)
    }

    /// So long that the party does not wait for them.
    fn is_long_absent(&self, member: &Member) -> bool {
        member.offline_since.is_some_and(|since| self.world.now.since(since) >= self.absence_allowed())
    }

    fn level_of(&self, name: &PlayerName, member: &Member) -> i32 {
        self.world.player_named(name).map_or(member.level, |id| self.world[id].level)
    }

    fn contributors(&self, party: PartyId) -> Vec<PlayerName> {
        self.party(party)
            .members
            .iter()
            .filter(|(_, member)| member.contribution.is_any())
            .map(|(name, _)| name.clone())
            .collect()
    }

    fn sharers(&self, party: PartyId, names: &[PlayerName]) -> Vec<Sharer> {
        let sharer = |name| {
            let member = &self.party(party).members[name];
            Sharer { level: self.level_of(name, member), effort: member.contribution.effort() }
        };
        names.iter().map(sharer).collect()
    }
}
