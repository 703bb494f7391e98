//! All that is going to happen. A pulse runs the timers that are due and looks at nothing else.

use std::collections::{BTreeMap, HashSet};

use super::party::{self, PartyId};
use super::{Game, combat, exchange, life, magic, scripts, session, things};
use crate::area::ZoneId;
use crate::rules::Pulse;
use crate::world::{CharId, ItemId, RoomId};

/// Timers are never cancelled. Each checks, when it fires, whether there is still anything to do.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Timer {
    Hour,
    Sky(ZoneId, &'static str),
    Reset(ZoneId),
    Respawn(crate::world::SpawnId),
    MobilesAct(ZoneId),
    Round(RoomId),
    Corpse(ItemId),
    Character(CharId, Personal),
    Vote(u64),
    Share(PartyId),
    Absences(PartyId),
    Auction(u64),
    KeepersAuction,
    Countdown(Pulse),
    Scripts(ZoneId),
    GlobalScripts,
    Script(scripts::Thing, scripts::TriggerKey),
    ScriptClock(scripts::Thing),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Personal {
    Regenerate,
    BodyClock,
    LinkLost,
    Group,
    Idle,
    Pursue,
    WearOff(Pulse),
    Poison,
    Vanish,
}

impl Timer {
    pub fn fire(self, game: &mut Game) {
        match self {
            Timer::Hour => life::sky::hour(game),
            Timer::Reset(zone) | Timer::MobilesAct(zone) | Timer::Scripts(zone) | Timer::Sky(zone, _)
                if zone.0 >= game.world.atlas.zones.len() => {}
            Timer::Sky(zone, news) => life::sky::announce_in(game, zone, news),
            Timer::Reset(zone) => life::resets::reset_if_allowed(game, zone),
            Timer::MobilesAct(zone) => life::mobiles::act(game, zone),
            Timer::Scripts(zone) => scripts::schedule::zone_turn(game, zone),
            Timer::GlobalScripts => scripts::schedule::global_turn(game),
            Timer::Script(owner, key) => scripts::resume(game, owner, key),
            Timer::ScriptClock(owner) => scripts::schedule::timer_is_due(game, owner),
            Timer::Round(room) => combat::round(game, room, None),
            Timer::Corpse(item) => things::decay::corpse_is_due(game, item),
            Timer::Vote(number) => party::vote::review(game, number, true),
            Timer::Share(party) => drop(party::share::finish_if_due(game, party)),
            Timer::Absences(party) => party::settle::settle_absences(game, party),
            Timer::Auction(number) => exchange::auction::tick(game, number),
            Timer::Countdown(ends) => super::staff::stopping::count_down(game, ends),
            Timer::KeepersAuction => exchange::auction::keepers_turn(game),
            Timer::Character(id, _) if game.world.character(id).is_none() => {}
            Timer::Respawn(spawn) => life::respawns::review(game, spawn),
            Timer::Character(id, Personal::Group) => party::screens::send_health(game, id),
            Timer::Character(id, Personal::Idle) => session::idling::review(game, id),
            Timer::Character(id, Personal::Pursue) => combat::pursuit::stride(game, id),
            Timer::Character(id, Personal::WearOff(_)) => magic::affects::wear_off(game, id),
            Timer::Character(id, Personal::Poison) => magic::affects::bout_of_poison(game, id),
            Timer::Character(id, Personal::Vanish) => magic::minions::vanish(game, id),
            Timer::Character(id, Personal::Regenerate) => life::body::regenerate(game, id),
            Timer::Character(id, Personal::BodyClock) => life::body::hour(game, id),
            Timer::Character(id, Personal::LinkLost) => session::presence::leave_if_still_linkless(game, id),
        }
    }
}

#[derive(Default)]
pub struct Timers {
    /// Those of one pulse fire in the order that they were set.
    due: BTreeMap<(Pulse, u64), Timer>,
    pending: HashSet<Timer>,
    ever_set: u64,
}

impl Timers {
    pub fn set(&mut self, when: Pulse, timer: Timer) {
        if self.pending.insert(timer) {
            self.ever_set += 1;
            self.due.insert((when, self.ever_set), timer);
        }
    }

    pub fn is_set(&self, timer: Timer) -> bool {
        self.pending.contains(&timer)
    }

    pub fn next_due(&mut self, now: Pulse) -> Option<(Pulse, Timer)> {
        let ((due, _), timer) = self.due.first_entry().filter(|first| first.key().0 <= now)?.remove_entry();
        self.pending.remove(&timer);
        Some((due, timer))
    }
}
