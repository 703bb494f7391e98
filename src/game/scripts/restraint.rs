//! What a script may not do if a builder can edit it. It has no more power than that builder has.
//!
//! An area with no builders is the owner's, and its scripts are not restrained.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::run::{Flow, Halt, Run};
use crate::area::{Trigger, Zone};
use crate::game::core::{Game, Thing, reach};
use crate::rules::{PlayerName, Pulse, Rank, Span};
use crate::world::{CharId, RoomId, World};

/// The rewards of scripts are counted afresh after this long.
const REWARD_PERIOD: Span = Span::GAME_HOUR.times(24);

/// The bounds of one run.
pub(super) struct Restraint {
    /// The lowest rank of anyone who can edit the script or its owner. Nobody above it can be acted on.
    pub ceiling: Rank,
    /// The areas that the trigger and its owner come from, if they have builders.
    areas: Vec<Arc<Zone>>,
}

/// The file in which a thing's prototype is written. A player has none.
fn file_of(world: &World, thing: Thing) -> Option<&Arc<str>> {
    match thing {
        Thing::Person(id) => world[id].mobile().map(|mobile| &mobile.proto.source.file),
        Thing::Item(id) => Some(&world[id].proto.source.file),
        Thing::Room(id) => Some(&world[id].proto.source.file),
    }
}

/// A name that is listed counts as a builder's even while it is not, since the script may be from when it was.
fn rank_of(game: &Game, builder: &str) -> Rank {
    PlayerName::parse(builder).map_or(Rank::Builder, |name| game.rank_of(&name).max(Rank::Builder))
}

impl Restraint {
    /// The bounds on a trigger of this owner's, or with no trigger on what the owner does by itself.
    pub fn of(game: &Game, owner: Thing, trigger: Option<&Trigger>) -> Option<Restraint> {
        let files = [trigger.map(|trigger| &trigger.source.file), file_of(&game.world, owner)];
        let is_editable = |zone: &&Arc<Zone>| !zone.builders.is_empty() && files.contains(&Some(&zone.source.file));
        let areas: Vec<Arc<Zone>> = game.world.atlas.zones.iter().filter(is_editable).cloned().collect();
        let ceiling = areas.iter().flat_map(|area| &area.builders).map(|builder| rank_of(game, builder)).min()?;
        Some(Restraint { ceiling, areas })
    }

    pub fn is_outranked_by(&self, game: &Game, id: CharId) -> bool {
        reach::is_above(game, id, self.ceiling)
    }

    /// Whether everyone who can edit the script may build in the area of that file too.
    fn may_build_in(&self, game: &Game, file: &Arc<str>) -> bool {
        let Some(zone) = game.world.atlas.zones.iter().find(|zone| zone.source.file == *file) else {
            // What the game has made, such as a corpse, is of no area.
            return false;
        };
        let may_build = |builder: &String| {
            rank_of(game, builder) >= Rank::Admin
                || zone.builders.iter().any(|other| other.eq_ignore_ascii_case(builder))
        };
        self.areas.iter().any(|area| area.source.file == *file) || self.builders().all(may_build)
    }

    fn builders(&self) -> impl Iterator<Item = &String> {
        self.areas.iter().flat_map(|area| &area.builders)
    }

    fn may_build_at(&self, game: &Game, room: RoomId) -> bool {
        self.may_build_in(game, &game.world[room].proto.source.file)
    }
}

impl Run {
    /// Refuses a person who outranks the script's builders, and whatever such a person has.
    pub fn must_be_in_reach(&self, game: &Game, thing: Thing) -> Flow {
        let person = thing.person().or_else(|| game.world.bearer(thing.item()?));
        match (&self.restraint, person) {
            (Some(restraint), Some(person)) if restraint.is_outranked_by(game, person) => {
                Err(Halt::Fault("a builder's script cannot act on staff of a higher rank".into()))
            }
            _ => Ok(()),
        }
    }

    /// Refuses a room, a mobile or an item that belongs to another's area. One's own belong to one wherever they are.
    pub fn must_be_own(&self, game: &Game, thing: Thing) -> Flow {
        let Some(restraint) = &self.restraint else { return Ok(()) };
        let world = &game.world;
        let is_own_kind = file_of(world, thing).is_some_and(|file| restraint.may_build_in(game, file));
        let is_own = match thing {
            Thing::Person(id) => world[id].mobile().is_none_or(|mobile| restraint.may_build_at(game, mobile.home)),
            Thing::Item(_) => thing.room(world).is_some_and(|room| restraint.may_build_at(game, room)),
            Thing::Room(_) => false,
        };
        if thing == self.owner || is_own_kind || is_own { Ok(()) } else { Err(abroad()) }
    }

    /// Like `must_be_own`, but it allows what is in the same room as the owner, as a weapon's foe is.
    pub fn must_be_own_or_near(&self, game: &Game, thing: Thing) -> Flow {
        if thing.room(&game.world) == self.owner.room(&game.world) { Ok(()) } else { self.must_be_own(game, thing) }
    }

    /// Allows what the script may change for good, as by purging it: what is both in reach and its own.
    pub fn may_change(&self, game: &Game, thing: Thing) -> Flow {
        self.must_be_in_reach(game, thing)?;
        self.must_be_own(game, thing)
    }

    /// Like `may_change`, for what the script may also do to anything that is beside its owner.
    pub fn may_act_on(&self, game: &Game, thing: Thing) -> Flow {
        self.must_be_in_reach(game, thing)?;
        self.must_be_own_or_near(game, thing)
    }

    /// Returns as much of a reward as the limit allows, and counts it. A mobile's counts against the script's area.
    pub fn allow_reward(&self, game: &mut Game, to: Option<CharId>, kind: Reward, amount: u64) -> u64 {
        let Some(restraint) = self.restraint.as_ref().filter(|restraint| restraint.ceiling < Rank::Admin) else {
            return amount;
        };
        let most = match kind {
            Reward::Gold => game.settings.scripts.most_gold,
            Reward::Xp => game.settings.scripts.most_xp,
        };
        if most == 0 {
            return amount;
        }
        let account = match to.and_then(|id| game.world[id].player()) {
            Some(player) => Account::Player(player.name.clone()),
            None => Account::Area(restraint.areas[0].source.file.clone()),
        };
        let now = game.world.now;
        let rewards = &mut game.scripts_mut().rewards;
        if now.since(rewards.since) >= REWARD_PERIOD {
            *rewards = Rewards { since: now, given: BTreeMap::new() };
        }
        let given = rewards.given.entry((account, kind)).or_default();
        let allowed = amount.min(u64::from(most).saturating_sub(*given));
        *given += allowed;
        allowed
    }
}

fn abroad() -> Halt {
    Halt::Fault("a builder's script cannot do that in another's area".into())
}

pub(super) fn over_limit(kind: Reward) -> Halt {
    let setting = match kind {
        Reward::Gold => "scripts.most_gold",
        Reward::Xp => "scripts.most_xp",
    };
    Halt::Fault(format!("that reward would pass {setting}, which only an admin can raise"))
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Reward {
    Gold,
    Xp,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Account {
    Player(PlayerName),
    /// The file of an area, for the gold that its scripts make for mobiles or leave lying.
    Area(Arc<str>),
}

/// What restrained scripts have handed out in this period.
#[derive(Default)]
pub(super) struct Rewards {
    since: Pulse,
    given: BTreeMap<(Account, Reward), u64>,
}

/// Runs a step with that ceiling on whom the game's own commands and spells may touch.
pub(super) fn under(game: &mut Game, ceiling: Option<Rank>, step: impl FnOnce(&mut Game)) {
    let outer = std::mem::replace(&mut game.control.ceiling, ceiling);
    game.guarded(step);
    game.control.ceiling = outer;
}
