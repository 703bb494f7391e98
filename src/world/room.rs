//! Live rooms: who and what is in them, their doors, and their light.

use std::sync::Arc;

use rand::seq::SliceRandom;

use super::{CharId, ItemId, RoomId, World};
use crate::area::{Covering, Door, Exit, RoomFlag, RoomProto};
use crate::rules::{Clock, Direction, DoorState, Random, Sector};

/// One live room.
#[derive(Debug)]
pub struct Room {
    pub proto: Arc<RoomProto>,
    pub(super) doors: [DoorState; Direction::COUNT],
    pub(super) people: Vec<CharId>,
    pub(super) items: Vec<ItemId>,
    /// How many of the people give light.
    pub(super) lights: u32,
    pub(super) item_changes: u64,
    pub(super) copy: Option<Box<super::RoomCopy>>,
}

impl Room {
    pub(super) fn new(proto: Arc<RoomProto>) -> Room {
        Room {
            proto,
            doors: [DoorState::Open; Direction::COUNT],
            people: Vec::new(),
            items: Vec::new(),
            lights: 0,
            item_changes: 0,
            copy: None,
        }
    }

    /// Who is here, in order of arrival.
    pub fn people(&self) -> &[CharId] {
        &self.people
    }

    /// What is on the floor, in order of arrival.
    pub fn items(&self) -> &[ItemId] {
        &self.items
    }

    /// A count that rises whenever anything on the floor comes, goes or changes.
    pub fn item_changes(&self) -> u64 {
        self.item_changes
    }

    pub fn has(&self, flag: RoomFlag) -> bool {
        self.proto.has(flag)
    }

    pub fn exit(&self, direction: Direction) -> Option<&Exit> {
        self.proto.exits.get(&direction)
    }

    pub fn door(&self, direction: Direction) -> Option<&Door> {
        self.exit(direction)?.door.as_deref()
    }

    pub fn door_state(&self, direction: Direction) -> DoorState {
        self.doors[direction as usize]
    }

    /// Opens, shuts or locks a door. It does nothing where there is no door, since nobody could open that way again.
    pub fn set_door(&mut self, direction: Direction, state: DoorState) {
        if self.door(direction).is_some() {
            self.doors[direction as usize] = state;
        }
    }

    /// Changes an exit until the areas are next loaded. `None` takes the exit away.
    pub fn set_exit(&mut self, direction: Direction, exit: Option<Exit>) {
        let exits = &mut Arc::make_mut(&mut self.proto).exits;
        match exit {
            Some(exit) => exits.insert(direction, exit),
            None => exits.remove(&direction),
        };
        if self.door(direction).is_none() {
            self.doors[direction as usize] = DoorState::Open;
        }
    }

    pub fn is_shut(&self, direction: Direction) -> bool {
        self.door_state(direction) != DoorState::Open
    }

    /// Whether there is a hidden door that way, and it is shut.
    pub fn conceals(&self, direction: Direction) -> bool {
        self.is_shut(direction) && self.door(direction).is_some_and(|door| door.hidden)
    }
}

impl World {
    /// Mixes up the first `count` directions, each exit with its door.
    pub fn shuffle_exits(&mut self, room: RoomId, count: usize, random: &mut Random) {
        let directions = &Direction::CLASSIC[..count.min(6)];
        let room = &mut self[room];
        let exits = &mut Arc::make_mut(&mut room.proto).exits;
        let mut taken = Vec::new();
        for &direction in directions {
            let exit = exits.remove(&direction);
            taken.push((exit, room.doors[direction as usize]));
        }
        taken.shuffle(random);
        for (&direction, (exit, door_state)) in directions.iter().zip(taken) {
            if let Some(exit) = exit {
                exits.insert(direction, exit);
            }
            room.doors[direction as usize] = door_state;
        }
    }

    /// Where the exit leads, whether or not its door is shut. No exit leads into a room that is covered.
    pub fn beyond(&self, room: RoomId, direction: Direction) -> Option<RoomId> {
        let exit = self[room].exit(direction)?;
        self.room_id(exit.to?).filter(|&to| self[to].proto.covering.is_none())
    }

    /// What covers the room that the exit would lead to, if anything does.
    pub fn covering_beyond(&self, room: RoomId, direction: Direction) -> Option<&Covering> {
        let to = self.room_id(self[room].exit(direction)?.to?)?;
        self[to].proto.covering.as_deref()
    }

    /// Where the exit leads, unless its door is shut.
    pub fn open_way(&self, room: RoomId, direction: Direction) -> Option<RoomId> {
        if self[room].is_shut(direction) {
            return None;
        }
        self.beyond(room, direction)
    }

    pub fn is_dark(&self, room: RoomId) -> bool {
        let Room { proto, lights, .. } = &self[room];
        if *lights > 0 {
            return false;
        }
        if proto.has(RoomFlag::Dark) {
            return true;
        }
        proto.is_outdoors() && proto.sector != Sector::City && Clock::at(self.now).is_night()
    }
}
