//! The room where players start.

use std::collections::HashSet;

use super::{Atlas, RoomFlag, RoomProto};
use crate::rules::Vnum;

/// Diku's temple.
const TEMPLE: Vnum = Vnum(3001);
/// A room of an imported world that leads to so many is no closed-off corner of it.
const ENOUGH_ROOMS: usize = 50;

impl Atlas {
    /// The setting if there is one, else the first that an area names. Failing those it is Diku's temple or the lowest
    /// room, unless that would shut players in.
    pub fn start_room(&self, setting: Option<Vnum>) -> Result<Vnum, String> {
        match setting.or_else(|| self.zones.iter().find_map(|zone| zone.start_room)) {
            Some(vnum) if self.rooms.contains_key(&vnum) => Ok(vnum),
            Some(vnum) => Err(format!("start_room is {vnum}, but no area has that room")),
            None => {
                let usual = self.rooms.get(&TEMPLE).or(self.rooms.values().next());
                Ok(self.unless_shut_in(usual.ok_or("the areas have no rooms")?))
            }
        }
    }

    /// The room, or if little can be reached from it, the lowest of the largest part of the world.
    fn unless_shut_in(&self, usual: &RoomProto) -> Vnum {
        // A builder of our own areas may well start with two rooms, and mean the lower.
        let enough = if usual.source.imported { ENOUGH_ROOMS } else { 2 };
        let own = self.walk(usual.vnum, &mut HashSet::new(), enough);
        if own >= enough {
            return usual.vnum;
        }
        let mut reached = HashSet::new();
        let mut best = (own, usual.vnum);
        let barring = RoomFlag::DeathTrap | RoomFlag::StaffOnly | RoomFlag::Private | RoomFlag::Tunnel;
        for room in self.rooms.values().filter(|room| room.flags.is_disjoint(barring)) {
            let size = self.walk(room.vnum, &mut reached, usize::MAX);
            if size > best.0 && (size > 2 * own || own == 1) {
                best = (size, room.vnum);
            }
        }
        best.1
    }

    /// Adds the rooms that can be walked to from one, up to about `most`, and returns how many were new.
    fn walk(&self, from: Vnum, reached: &mut HashSet<Vnum>, most: usize) -> usize {
        let before = reached.len();
        let mut frontier = vec![from];
        while let Some(vnum) = frontier.pop()
            && reached.len() - before < most
        {
            if let Some(room) = self.rooms.get(&vnum)
                && reached.insert(vnum)
            {
                frontier.extend(room.ways_out());
            }
        }
        reached.len() - before
    }
}
