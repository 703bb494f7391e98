//! Endless dungeons. A party goes down into floors of its own, each made as it is entered and freed as it is left.
//!
//! No floor is saved. Whoever and whatever is on one is saved as if at the entrance, and the haul is in a vault, so a
//! crash brings a party up with all that it had.

pub mod commands;
mod creatures;
mod decisions;
pub mod floors;
mod haul;
mod plan;
pub mod progress;
mod saved;
mod screens;
pub mod twists;

use std::collections::BTreeMap;
use std::sync::Arc;

use self::floors::Floor;
use self::haul::Kept;
use crate::area::{Dungeon, Label};
use crate::game::core::feature::{PlayerDataKind, StateKind, VaultKind, Verdict, ensure};
use crate::game::core::questions::{Act, Answers};
use crate::game::core::{Feature, Game, Happening, Outcome, Refusal, Timer};
use crate::rules::{Direction, PlayerName, Pulse, Span};
use crate::text::{Style, Text, words};
use crate::world::{CharId, RoomId, VaultId, World};

pub const FEATURE: Feature = Feature {
    name: "deep",
    states: &[StateKind::of::<Expeditions>()],
    player_data: &[PlayerDataKind::of::<Deepest>()],
    vaults: &[VaultKind::of::<saved::SavedHaul>()],
    hears: Some(hear),
    answers: Answers {
        may_act: Some(may_act),
        haven_for: Some(haven_for),
        lead: Some(screens::lead),
        offer_actions: Some(commands::offer),
        ..Answers::NONE
    },
    audit: Some(audit),
    ..Feature::NONE
};

/// An expedition is known by the vault that holds its haul.
type ExpeditionId = VaultId;

/// All the parties that are below, or about to be.
#[derive(Default)]
struct Expeditions {
    all: BTreeMap<ExpeditionId, Expedition>,
    of: BTreeMap<CharId, ExpeditionId>,
    /// The descents that are still being voted on, by the number of the vote.
    setting_out: BTreeMap<u64, decisions::Start>,
    /// Floors that wait to be freed, since the command that left them may still be running.
    left_floors: Vec<Floor>,
    /// The hauls that a crash has left, until the game has started.
    cut_short: Vec<(ExpeditionId, saved::SavedHaul)>,
}

/// One party's way down.
struct Expedition {
    dungeon: Arc<Dungeon>,
    /// Every floor follows from this and its number.
    seed: u64,
    entrance: RoomId,
    members: Vec<CharId>,
    /// Those who wait at the stair until the floor is cleared.
    fallen: Vec<CharId>,
    /// The pool that all of them shared in as they set out, if there was one.
    pool: Option<VaultId>,
    floor: Floor,
    floors_cleared: u32,
    began: Pulse,
    /// The open vote, and the way that it is about.
    vote: Option<(u64, Direction)>,
    /// Whose proposal has just failed, and until when they must not put it again.
    turned_down: Option<(CharId, Pulse)>,
}

/// The deepest floor that a player has cleared, by dungeon.
#[derive(Debug, Default)]
struct Deepest(BTreeMap<String, u32>);

impl Expedition {
    fn have_all_fallen(&self) -> bool {
        self.members.iter().all(|member| self.fallen.contains(member))
    }

    fn names(&self, world: &World) -> Vec<PlayerName> {
        self.members.iter().filter_map(|&member| Some(world[member].player()?.name.clone())).collect()
    }
}

impl Game {
    fn expeditions(&self) -> &Expeditions {
        self.states.get()
    }

    fn expeditions_mut(&mut self) -> &mut Expeditions {
        self.states.get_mut()
    }

    fn expedition(&self, id: ExpeditionId) -> &Expedition {
        &self.expeditions().all[&id]
    }

    fn expedition_mut(&mut self, id: ExpeditionId) -> &mut Expedition {
        self.expeditions_mut().all.get_mut(&id).expect("the expedition exists")
    }

    fn expedition_of(&self, who: CharId) -> Option<ExpeditionId> {
        self.expeditions().of.get(&who).copied()
    }

    fn deepest(&self, who: CharId, dungeon: &Dungeon) -> u32 {
        let deepest = self.data::<Deepest>(who).ok().and_then(|deepest| deepest.0.get(dungeon.label().as_str()));
        deepest.copied().unwrap_or(0)
    }
}

fn dungeon_called<'a>(world: &'a World, name: &Label) -> Option<&'a Arc<Dungeon>> {
    world.atlas.dungeons.iter().find(|dungeon| dungeon.label() == *name)
}

fn dungeon_below(world: &World, room: RoomId) -> Option<&Arc<Dungeon>> {
    world.atlas.dungeons.iter().find(|dungeon| dungeon.entrances.contains(&world[room].proto.vnum))
}

fn news(text: impl std::fmt::Display) -> Text {
    Style::Notice.on(words::capitalised(&text.to_string()))
}

fn tell_members(game: &mut Game, id: ExpeditionId, text: Text) {
    game.tell_each(game.expedition(id).members.clone(), text);
}

/// Has the expedition looked at once the present blow or command is over.
fn review_soon(game: &mut Game, id: ExpeditionId) {
    game.after(Span(0), Timer::Expedition(id));
}

fn hear(game: &mut Game, happening: Happening) {
    match happening {
        Happening::Started => saved::pay_what_was_cut_short(game),
        Happening::Stopping => progress::bring_all_up(game),
        Happening::VoteClosed { number, vote } => decisions::vote_closed(game, number, vote),
        Happening::Fighting { fighter, .. } => twists::choose_target(game, fighter),
        Happening::Dying(who) => note_death(game, who),
        Happening::Vanishing(who) => {
            if let Some(copy) = game.world.room_of(who).copy() {
                review_soon(game, copy.owner);
            }
        }
        // The staff or a script may have taken a member out.
        Happening::Arrived(who) => {
            if let Some(id) = game.expedition_of(who).filter(|&id| !game.expedition(id).floor.holds(&game.world, who)) {
                review_soon(game, id);
            }
        }
        Happening::Leaving(who) => {
            if let Some(id) = game.expedition_of(who) {
                // A player does not choose to lose their link, so it costs them none of the haul.
                let is_free = game.expedition(id).floor.is_cleared || game.link_of(who).is_none();
                progress::part(game, id, &[who], if is_free { Kept::All } else { Kept::Half });
            }
        }
        Happening::Renamed { new, .. } => {
            if let Some(id) = game.world.player_named(new).and_then(|who| game.expedition_of(who)) {
                game.world.touch_vault(id);
                decisions::call_off(game, id);
            }
        }
        _ => {}
    }
}

fn note_death(game: &mut Game, who: CharId) {
    if let Some(id) = game.expedition_of(who) {
        let expedition = game.expedition_mut(id);
        if !expedition.floor.is_cleared && !expedition.fallen.contains(&who) {
            expedition.fallen.push(who);
        }
        review_soon(game, id);
    } else if let Some(copy) = game.world.room_of(who).copy() {
        review_soon(game, copy.owner);
        twists::note_death(game, who);
    }
}

fn haven_for(game: &Game, who: CharId) -> Option<RoomId> {
    let expedition = game.expedition(game.expedition_of(who)?);
    Some(if expedition.have_all_fallen() { expedition.entrance } else { expedition.floor.stair() })
}

/// Keeps the fallen at the stair, and makes `down` and `up` the proposals that they are here.
fn may_act(game: &mut Game, me: CharId, act: Act) -> Outcome {
    let room = game.world[me].room();
    match act {
        Act::Step { way, .. } if game.world[room].copy().is_some() => {
            let is_fallen = game.expedition_of(me).is_some_and(|id| game.expedition(id).fallen.contains(&me));
            if is_fallen {
                refuse!("You have fallen, and must wait here until the floor is cleared. 'deep leave' gives up.");
            }
            if matches!(way, Direction::Up | Direction::Down) {
                decisions::propose_way(game, me, way)?;
                return Err(Refusal::Silent);
            }
            Ok(())
        }
        Act::Command { name: Some("down"), .. }
            if game.world.beyond(room, Direction::Down).is_none() && dungeon_below(&game.world, room).is_some() =>
        {
            refuse!("Type 'descend' to go down, or 'deep' to hear what is there.")
        }
        _ => Ok(()),
    }
}

fn audit(game: &Game) -> Verdict {
    let Expeditions { all, of, left_floors, .. } = game.expeditions();
    let members: usize = all.values().map(|expedition| expedition.members.len()).sum();
    ensure(members == of.len(), "the index of members is out of date")?;
    for (id, expedition) in all {
        ensure(!expedition.members.is_empty(), "an expedition has no members")?;
        for member in &expedition.members {
            ensure(game.world.character(*member).is_some() && of.get(member) == Some(id), "a member has gone")?;
        }
        ensure(expedition.vote.is_none_or(|(number, _)| game.votes.is_open(number)), "a vote has been lost")?;
    }
    let floors = all.values().map(|expedition| &expedition.floor).chain(left_floors);
    let rooms: usize = floors.map(|floor| floor.rooms.len()).sum();
    ensure(rooms == game.world.copied_rooms().count(), "a floor has not been freed")?;
    ensure(left_floors.is_empty() || game.timers.is_set(Timer::LeftFloors), "a floor would never be freed")
}
