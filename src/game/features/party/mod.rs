//! Parties: who is in them, what they have pooled, and how they decide and divide.

mod audit;
pub mod membership;
pub mod middle;
pub mod pool;
pub mod saved;
pub mod screens;
pub mod settle;
pub mod share;
pub mod vote;

use std::collections::{BTreeMap, BTreeSet};

use crate::game::core::feature::{PlayerDataKind, StateKind, VaultKind};
use crate::game::core::questions::Answers;
use crate::game::core::{Feature, Game, Happening, Outcome, Personal, Timer};
use crate::rules::share::{Contribution, Sharer};
use crate::rules::{PlayerName, Pulse, Span};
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
        pool_name: Some(|game, party| Some(&game.parties().all.get(&party)?.name)),
        shares_in_pool: Some(|game, party, name| game.parties().includes(party, name)),
        ..Answers::NONE
    },
    audit: Some(audit::audit),
    ..Feature::NONE
};

fn hear(game: &mut Game, happening: Happening) {
    match happening {
        Happening::Entering { who, .. } => membership::note_presence(game, who, true),
        Happening::LostLink(who) | Happening::Leaving(who) => membership::note_presence(game, who, false),
        Happening::Pooled { pool, earner, earned } => pool::credit(game, pool, earner, earned),
        Happening::AllStateWanted(me) => screens::send_all(game, me),
        Happening::StateSent(me) if active_party(game, me).is_some() => {
            game.after(Span::seconds(1), Timer::Character(me, Personal::Group));
        }
        _ => {}
    }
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

/// A party is known by the vault that holds its pool.
pub type PartyId = VaultId;

#[derive(Default)]
struct Parties {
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

    /// For a change that must be saved.
    fn party_mut(&mut self, id: PartyId) -> &mut Party {
        self.world.touch_vault(id);
        self.parties_mut().all.get_mut(&id).expect("the party exists")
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
        let found = self.parties().by_name.get(&typed.to_lowercase()).copied();
        found.ok_or_else(|| {
            format!("There is no party called '{}'. 'parties' lists yours.", words::excerpt(typed)).into()
        })
    }

    /// The one named, or else the active one, or else one's only one.
    fn own_party(&self, me: CharId, typed: Option<&str>) -> Outcome<PartyId> {
        let name = &self.player(me)?.name;
        let own: Vec<PartyId> = self.parties().of(name).collect();
        match (typed.map(|typed| self.find_party(typed)).transpose()?.or(active_party(self, me)), &own[..]) {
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
