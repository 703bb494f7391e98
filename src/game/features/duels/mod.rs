//! Duels: fights between players who have all agreed to one, in which nobody dies.
//!
//! A duellist gets back the hit points that they began with, and no more, and pays for their powers as always. So a
//! duel is no way to rest or to cast for nothing. Any creature can break one off, so it is no shelter either.

mod challenge;
pub mod commands;
mod ending;
mod fight;
mod page;
mod saved;
mod watching;

use std::collections::BTreeMap;

pub use self::fight::tick;
use crate::game::core::feature::{PlayerDataKind, StateKind, VaultKind, Verdict, ensure};
use crate::game::core::questions::Answers;
use crate::game::core::{Contest, Feature, Game, Happening, Outcome, Stay, Timer};
use crate::rules::{Gold, PlayerName, Pulse};
use crate::text::{Style, Text, words};
use crate::world::{CharId, RoomId, VaultId};

pub const FEATURE: Feature = Feature {
    name: "duels",
    states: &[StateKind::of::<Duels>()],
    player_data: &[PlayerDataKind::of::<Tally>()],
    vaults: &[VaultKind::of::<saved::SavedStakes>()],
    hears: Some(hear),
    answers: Answers {
        is_duelling: Some(is_duelling),
        judge_attack: Some(fight::judge_attack),
        may_aid: Some(fight::may_aid),
        may_act: Some(fight::may_act),
        delays_death: Some(fight::knock_out),
        // To flee is to lose, so `wimpy` must not do it for anyone.
        delays_flight: Some(|game, me| is_duelling(game, me)),
        marks: Some(|game, _, seen| is_duelling(game, seen).then_some(" (duelling)")),
        may_delete: Some(may_delete),
        offer_actions: Some(page::offer),
        invitations: Some(page::invitations),
        ..Answers::NONE
    },
    audit: Some(audit),
    ..Feature::NONE
};

/// A duel is known by the vault that holds its stakes.
type DuelId = VaultId;

#[derive(Default)]
struct Duels {
    all: BTreeMap<DuelId, Duel>,
    /// The duel of each who is in one, or has been asked into one.
    of: BTreeMap<CharId, DuelId>,
    /// The duels in which someone has been beaten during this event.
    to_judge: Vec<DuelId>,
    /// Those whose challenge has come to nothing, and when they can have another.
    resting: BTreeMap<PlayerName, Pulse>,
    /// The stakes of duels that a crash cut short, until the game has started and can give them back.
    cut_short: BTreeMap<DuelId, Vec<(PlayerName, Gold)>>,
}

struct Duel {
    room: RoomId,
    /// What each duellist pays in.
    stake: Gold,
    /// The challenger comes first.
    duellists: Vec<Duellist>,
    stage: Stage,
    stage_ends: Pulse,
    /// Those who follow it from elsewhere.
    watchers: Vec<CharId>,
}

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Challenge,
    Countdown,
    Fight,
}

struct Duellist {
    /// This id may be stale once the duellist's state is `Gone`.
    id: CharId,
    name: PlayerName,
    team: Team,
    state: State,
    /// It is there from the start of the fight until they are let go.
    before: Option<ending::Before>,
}

#[derive(Clone, Copy, PartialEq)]
enum Team {
    Challengers,
    Challenged,
}

/// How a duellist stands. In every state but `Asked` they have paid their stake.
#[derive(Clone, Copy, PartialEq)]
enum State {
    Asked,
    Standing,
    /// They are out, but still under the duel's protection, since a blow may have more to it.
    Beaten,
    Gone,
}

/// How a player's duels have ended.
#[derive(Debug, Default)]
struct Tally {
    won: u32,
    lost: u32,
}

impl Duel {
    fn team(&self, team: Team) -> impl Iterator<Item = &Duellist> {
        self.duellists.iter().filter(move |duellist| duellist.team == team)
    }

    fn names(&self, team: Team) -> String {
        words::list(self.team(team).map(|duellist| &duellist.name))
    }

    fn title(&self) -> String {
        format!("{} against {}", self.names(Team::Challengers), self.names(Team::Challenged))
    }

    /// Those who are still in it, in whatever state.
    fn present(&self) -> Vec<CharId> {
        self.duellists.iter().filter(|duellist| duellist.state != State::Gone).map(|duellist| duellist.id).collect()
    }

    fn stakes(&self) -> Vec<(PlayerName, Gold)> {
        let paid = self.duellists.iter().filter(|duellist| duellist.state != State::Asked);
        paid.map(|duellist| (duellist.name.clone(), self.stake)).collect()
    }
}

impl Game {
    fn duels(&self) -> &Duels {
        self.states.get()
    }

    fn duels_mut(&mut self) -> &mut Duels {
        self.states.get_mut()
    }

    fn duel(&self, id: DuelId) -> &Duel {
        &self.duels().all[&id]
    }

    fn duel_mut(&mut self, id: DuelId) -> &mut Duel {
        self.duels_mut().all.get_mut(&id).expect("the duel exists")
    }

    fn duel_of(&self, who: CharId) -> Option<DuelId> {
        self.duels().of.get(&who).copied()
    }

    /// The character's place in a duel whose fight has begun.
    fn duellist(&self, who: CharId) -> Option<(DuelId, &Duellist)> {
        let id = self.duel_of(who).filter(|&id| self.duel(id).stage == Stage::Fight)?;
        Some((id, self.duel(id).duellists.iter().find(|duellist| duellist.id == who)?))
    }

    fn duellist_mut(&mut self, who: CharId) -> Option<&mut Duellist> {
        self.duel_mut(self.duel_of(who)?).duellists.iter_mut().find(|duellist| duellist.id == who)
    }
}

fn news(text: &str) -> Text {
    Style::Notice.on(format!("[duel] {text}"))
}

/// The duellists and, once they have all agreed, the room and the watchers.
fn audience(game: &Game, id: DuelId) -> Vec<CharId> {
    let duel = game.duel(id);
    let mut audience: Vec<CharId> = duel.duellists.iter().filter_map(|duellist| game.online(&duellist.name)).collect();
    if duel.stage != Stage::Challenge {
        audience.extend(game.awake_players_in(duel.room));
        audience.extend(&duel.watchers);
    }
    audience.sort_unstable();
    audience.dedup();
    audience
}

fn tell_audience(game: &mut Game, id: DuelId, text: &str) {
    game.tell_each(audience(game, id), news(text));
}

fn is_duelling(game: &Game, who: CharId) -> bool {
    game.duellist(who).is_some()
}

fn hear(game: &mut Game, happening: Happening) {
    match happening {
        Happening::Started => saved::give_back_stakes(game),
        Happening::Stopping => {
            for id in game.duels().all.keys().copied().collect::<Vec<_>>() {
                ending::call_off(game, id, "the game is stopping");
            }
        }
        Happening::Entered(who) => announce_score(game, who),
        Happening::EventEnding => ending::judge_all(game),
        Happening::HourStruck(_) => challenge::forget_rests(game),
        Happening::Moving { who, stay: Stay::Lasting } | Happening::Dying(who) => ending::withdraw(game, who),
        Happening::Leaving(who) => {
            watching::stop(game, who);
            ending::withdraw(game, who);
        }
        Happening::Frozen(who) => ending::break_off(game, who, "the staff have stepped in"),
        Happening::Engaging { fighter, foe } => fight::check_for_outsider(game, foe, Some(fighter)),
        Happening::Hurting { victim, attacker } => fight::check_for_outsider(game, victim, attacker),
        Happening::Renamed { old, new } => rename(game, old, new),
        _ => {}
    }
}

fn announce_score(game: &mut Game, who: CharId) {
    let score = game.data::<Tally>(who).map_or(0, |tally| tally.won);
    game.announce(Happening::Scored { who, contest: Contest::Duels, score });
}

fn rename(game: &mut Game, old: &PlayerName, new: &PlayerName) {
    for id in duels_with(game, old) {
        game.world.touch_vault(id);
        for duellist in game.duel_mut(id).duellists.iter_mut().filter(|duellist| duellist.name == *old) {
            duellist.name = new.clone();
        }
    }
}

/// One who has gone from a duel of parties still has a stake in it.
fn duels_with(game: &Game, name: &PlayerName) -> Vec<DuelId> {
    let has_them = |duel: &Duel| duel.duellists.iter().any(|duellist| duellist.name == *name);
    game.duels().all.iter().filter(|(_, duel)| has_them(duel)).map(|(&id, _)| id).collect()
}

fn may_delete(game: &Game, name: &PlayerName) -> Outcome {
    if !duels_with(game, name).is_empty() {
        refuse!("Wait until your duel is over.");
    }
    Ok(())
}

fn audit(game: &Game) -> Verdict {
    let duels = game.duels();
    let present: usize = duels.all.values().map(|duel| duel.present().len()).sum();
    ensure(present == duels.of.len(), "the index of duellists is out of date")?;
    for (&id, duel) in &duels.all {
        let staked: u64 = duel.stakes().iter().map(|(_, stake)| stake.0).sum();
        ensure(game.world[id].gold() == Gold(staked), "a duel does not hold its stakes")?;
        ensure(game.timers.is_set(Timer::Duel(id)), "a duel would never end")?;
        for who in duel.present() {
            ensure(game.world.character(who).is_some() && game.duel_of(who) == Some(id), "a duellist has gone")?;
        }
    }
    Ok(())
}
