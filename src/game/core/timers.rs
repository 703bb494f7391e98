//! All that is going to happen. A pulse runs the timers that are due and looks at nothing else.

use std::collections::BTreeMap;

use foldhash::HashSet;

use super::{Thing, TriggerKey};
use crate::area::ZoneId;
use crate::rules::Pulse;
use crate::text::ConnectionId;
use crate::world::{CharId, ItemId, RoomId, SpawnId, VaultId};

/// Something that is going to happen. `game/timers.rs` says what each does.
///
/// Timers are never cancelled. Each checks, when it fires, whether there is still anything to do.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Timer {
    Hour,
    Sky(ZoneId, &'static str),
    Reset(ZoneId),
    Respawn(SpawnId),
    MobilesAct(ZoneId),
    Round(RoomId),
    Corpse(ItemId),
    Item(ItemId),
    Character(CharId, CharacterTimer),
    Vote(u64),
    Share(VaultId),
    Absences(VaultId),
    Auction(u64),
    KeepersAuction,
    Duel(VaultId),
    Countdown(Pulse),
    /// Some cycle's warning is due at that time.
    CycleWarning(Pulse),
    Ambience(RoomId),
    /// Something has befallen the party that is in a dungeon.
    Expedition(VaultId),
    /// The hazard of the floor that starts with this room.
    Hazard(RoomId),
    /// There are floors that their parties have left.
    LeftFloors,
    /// A session has waited long enough for its page.
    PageGone(ConnectionId),
    Scripts(ZoneId),
    /// ROM's `random` programs have a shorter turn.
    RomsScripts(ZoneId),
    GlobalScripts,
    Script(Thing, TriggerKey),
    ScriptClock(Thing),
}

/// A timer that belongs to one character.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum CharacterTimer {
    /// A client's lists of items are behind.
    ListItems,
    /// A page has a window open, or companions on its map.
    Page,
    Regenerate,
    BodyClock,
    LinkLost,
    Group,
    Party,
    Run,
    Idle,
    Pursue,
    WearOff(Pulse),
    Poison,
    /// A mute or a freeze may have run out.
    Penalty,
    Vanish,
    /// It has come to be in a room that is covered.
    WashAshore,
}

/// The queue of timers. Each is in it at most once.
#[derive(Default)]
pub struct Timers {
    /// The timers by their pulse, and within a pulse in the order that they were set.
    due: BTreeMap<(Pulse, u64), Timer>,
    pending: HashSet<Timer>,
    /// How many timers have been set, which numbers the next.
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

    /// Takes out the earliest timer that is due by `now`, with the pulse that it was set for.
    pub fn next_due(&mut self, now: Pulse) -> Option<(Pulse, Timer)> {
        let earliest = self.due.first_entry()?;
        let &(when, _) = earliest.key();
        if when > now {
            return None;
        }
        let timer = earliest.remove();
        self.pending.remove(&timer);
        Some((when, timer))
    }
}
