//! Rooms that are made for one party from a builder's pattern, and taken away again.

use std::sync::Arc;

use super::{Room, RoomId, VaultId, World};
use crate::area::{RoomProto, Twist};
use crate::rules::{Serial, Vnum};

/// Copies are numbered from here, far above any builder's rooms and within what clients take for a number.
const FIRST_SPARE_VNUM: u32 = 1_000_000_000;
const SPARE_VNUMS: u32 = 1_000_000_000;

/// What a room has that is only a copy. Its vnum is lent to it, and means nothing once it has gone.
#[derive(Debug, Clone)]
pub struct RoomCopy {
    pub pattern: Vnum,
    /// The vnum of the first room of its floor, by which the floor is known.
    pub floor: Vnum,
    /// The vault of the party whose floor it is.
    pub owner: VaultId,
    /// The lasting room at which whoever and whatever is here is saved.
    pub entrance: Vnum,
    /// How far it lies to the east and to the south of its floor's first room.
    pub spot: [i32; 2],
    pub twist: Option<Arc<Twist>>,
}

/// Each boot starts somewhere else, so that a client's map does not mix the floors of two.
pub(super) fn first_spare_vnum(first_serial: Serial) -> u32 {
    const STARTS: u64 = 997;
    (first_serial.0 % STARTS * (u64::from(SPARE_VNUMS) / STARTS)) as u32
}

impl World {
    /// A vnum that no room has.
    pub fn spare_vnum(&mut self) -> Vnum {
        loop {
            self.spare_vnums_used = (self.spare_vnums_used + 1) % SPARE_VNUMS;
            let vnum = Vnum(FIRST_SPARE_VNUM + self.spare_vnums_used);
            if !self.room_ids.contains_key(&vnum) {
                return vnum;
            }
        }
    }

    /// The prototype's vnum must be a spare one. No reset visits the room.
    pub fn add_copy(&mut self, proto: RoomProto, copy: RoomCopy) -> RoomId {
        let vnum = proto.vnum;
        let id = self.rooms.insert(Room { copy: Some(Box::new(copy)), ..Room::new(Arc::new(proto)) });
        self.room_ids.insert(vnum, id);
        id
    }

    pub fn remove_copy(&mut self, id: RoomId) {
        let room = &self[id];
        assert!(room.copy.is_some() && room.people.is_empty() && room.items.is_empty(), "only an empty copy goes");
        let vnum = room.proto.vnum;
        // A builder may have given a room of their own this vnum since.
        if self.room_id(vnum) == Some(id) {
            self.room_ids.remove(&vnum);
        }
        self.rooms.remove(id);
    }

    pub fn copied_rooms(&self) -> impl Iterator<Item = RoomId> {
        self.rooms.iter().filter(|(_, room)| room.copy.is_some()).map(|(id, _)| id)
    }

    /// Whether two rooms are of one area. A party's floor is an area to itself.
    pub fn are_in_one_area(&self, one: RoomId, other: RoomId) -> bool {
        let area_of = |room: &Room| (room.proto.zone, room.copy().map(|copy| copy.floor));
        area_of(&self[one]) == area_of(&self[other])
    }
}

impl Room {
    pub fn copy(&self) -> Option<&RoomCopy> {
        self.copy.as_deref()
    }

    pub fn twist(&self) -> Option<&Arc<Twist>> {
        self.copy()?.twist.as_ref()
    }

    /// The vnum by which a save finds this room, or the nearest that outlasts a restart.
    pub fn lasting_vnum(&self) -> Vnum {
        self.copy().map_or(self.proto.vnum, |copy| copy.entrance)
    }
}
