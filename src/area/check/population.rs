//! Bounds on what the resets make when they first run, so that no file can use up the server's memory or time.
//!
//! Every reset is taken to work, whatever its chance, so the figures are the most that it could come to.

use std::collections::HashMap;

use crate::area::{Action, Atlas, Condition, Findings, Load, Reset};
use crate::rules::Vnum;

/// These three count mobiles and things together. All of tbaMUD's world has under 20,000 resets, of one each.
const MOST_IN_THE_WORLD: u64 = 500_000;
const MOST_IN_AN_AREA: u64 = 100_000;
const MOST_IN_A_ROOM: u64 = 10_000;
/// Each arrival is shown to all who are in the room, so a crowd costs its square.
const MOST_MOBILES_IN_A_ROOM: u64 = 2000;
/// Things within things, counting the innermost.
const MOST_DEPTH: u32 = 50;
/// Stands for the room of a container that no reset has loaded yet.
const UNKNOWN_ROOM: Vnum = Vnum(u32::MAX);

/// Where the newest copy of an object is, which is the one that a later reset fills.
#[derive(Clone, Copy)]
struct Spot {
    room: Vnum,
    depth: u32,
}

/// What the resets so far have made.
#[derive(Default)]
struct Population {
    in_world: u64,
    in_area: u64,
    by_room: HashMap<Vnum, u64>,
    mobiles_by_room: HashMap<Vnum, u64>,
    copies: HashMap<Vnum, u64>,
    newest: HashMap<Vnum, Spot>,
    deepest: u32,
}

/// Reports the first reset that goes past a bound. The rest would only say the same.
pub fn check(atlas: &Atlas, findings: &mut Findings) {
    let mut population = Population::default();
    for zone in &atlas.zones {
        population.in_area = 0;
        for reset in &zone.resets {
            let Some(room) = population.run(reset) else { continue };
            if let Some(message) = population.excess(room) {
                return findings.error("reset-limit", &zone.source.at(reset.when.line), None, message);
            }
        }
    }
}

/// How many of those that are asked for the limit lets through.
fn within_limit(wanted: u64, when: Condition) -> u64 {
    when.limit.map_or(wanted, |limit| wanted.min(limit.into()))
}

impl Population {
    /// Counts what a reset makes, and returns the room that it is in.
    fn run(&mut self, reset: &Reset) -> Option<Vnum> {
        let when = reset.when;
        match reset.action {
            Action::Mobile { room, count, room_limit, ref things, .. } => {
                let wanted = count.unwrap_or(1).min(room_limit.unwrap_or(u32::MAX));
                let count = within_limit(wanted.into(), when);
                self.count(count, room);
                *self.mobiles_by_room.entry(room).or_default() += count;
                self.loads(things, count, Spot { room, depth: 1 });
                Some(room)
            }
            Action::Object { object, room: Some(room), ref contents, .. } => {
                let count = self.objects(object, 1, when, Spot { room, depth: 1 });
                self.loads(contents, count, Spot { room, depth: 2 });
                Some(room)
            }
            Action::Put { object, container, up_to } => {
                // A container that a later reset loads is filled from the second pass on.
                let outer = self.newest.get(&container).copied().unwrap_or(Spot { room: UNKNOWN_ROOM, depth: 1 });
                self.objects(object, up_to.unwrap_or(1).into(), when, Spot { depth: outer.depth + 1, ..outer });
                Some(outer.room)
            }
            _ => None,
        }
    }

    /// Counts the loads of that many mobiles or containers.
    fn loads(&mut self, loads: &[Load], holders: u64, spot: Spot) {
        for load in loads {
            let count = self.objects(load.object, holders, load.when, spot);
            self.loads(&load.contents, count, Spot { depth: spot.depth + 1, ..spot });
        }
    }

    /// Counts up to so many of an object, and returns how many that is.
    fn objects(&mut self, object: Vnum, wanted: u64, when: Condition, spot: Spot) -> u64 {
        let count = within_limit(wanted, when);
        if count == 0 {
            return 0;
        }
        self.count(count, spot.room);
        self.deepest = self.deepest.max(spot.depth);

        let copies = self.copies.entry(object).or_default();
        let may_fail = when.chance < 100 || when.limit.is_some_and(|limit| *copies >= limit.into());
        *copies += count;
        // If this copy is not made after all, the one before stays the newest, and it may lie deeper.
        let newest = self.newest.entry(object).or_insert(spot);
        if !may_fail || spot.depth > newest.depth {
            *newest = spot;
        }
        count
    }

    fn count(&mut self, count: u64, room: Vnum) {
        self.in_world += count;
        self.in_area += count;
        *self.by_room.entry(room).or_default() += count;
    }

    fn excess(&self, room: Vnum) -> Option<String> {
        if self.deepest > MOST_DEPTH {
            return Some(format!(
                "with this reset, containers are {} deep, and the most is {MOST_DEPTH}; put fewer inside each other",
                self.deepest
            ));
        }
        let in_room = self.by_room.get(&room).copied().unwrap_or(0);
        let crowd = self.mobiles_by_room.get(&room).copied().unwrap_or(0);
        let (what, most) = if self.in_area > MOST_IN_AN_AREA {
            (format!("the area gets {} mobiles and things", self.in_area), MOST_IN_AN_AREA)
        } else if self.in_world > MOST_IN_THE_WORLD {
            (format!("the world gets {} mobiles and things", self.in_world), MOST_IN_THE_WORLD)
        } else if in_room > MOST_IN_A_ROOM && room != UNKNOWN_ROOM {
            (format!("room {room} gets {in_room} mobiles and things"), MOST_IN_A_ROOM)
        } else if crowd > MOST_MOBILES_IN_A_ROOM {
            (format!("room {room} gets {crowd} mobiles"), MOST_MOBILES_IN_A_ROOM)
        } else {
            return None;
        };
        Some(format!("with this reset, {what}, and the most is {most}; lower the counts, or give them a limit"))
    }
}
