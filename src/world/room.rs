use std::sync::Arc;

use super::{CharId, ItemId, RoomId, World};
use crate::area::{Door, Exit, RoomFlag, RoomProto};
use crate::rules::{Date, Direction, DoorState, Sector};

#[derive(Debug)]
pub struct Room {
    pub proto: Arc<RoomProto>,
    pub(super) doors: [DoorState; Direction::COUNT],
    pub(super) people: Vec<CharId>,
    pub(super) items: Vec<ItemId>,
    /// How many of the people give light.
    pub(super) lights: u32,
}

impl Room {
    pub(super) fn new(proto: Arc<RoomProto>) -> Room {
        Room { proto, doors: [DoorState::Open; Direction::COUNT], people: Vec::new(), items: Vec::new(), lights: 0 }
    }

    /// In order of arrival, as are the items.
    pub fn people(&self) -> &[CharId] {
        &self.people
    }

    pub fn items(&self) -> &[ItemId] {
        &self.items
    }

    pub fn has(&self, flag: RoomFlag) -> bool {
        self.proto.has(flag)
    }

    pub fn exit(&self, direction: Direction) -> Option<&Exit> {
        self.proto.exits.get(&direction)
    }

    pub fn door(&self, direction: Direction) -> Option<&Door> {
        self.exit(direction)?.door.as_ref()
    }

    pub fn door_state(&self, direction: Direction) -> DoorState {
        self.doors[direction as usize]
    }

    /// Does nothing where there is no door, since nobody could open it again.
    pub fn set_door(&mut self, direction: Direction, state: DoorState) {
        if self.door(direction).is_some() {
            self.doors[direction as usize] = state;
        }
    }

    /// Until the areas are next loaded. `None` takes the exit away.
    pub fn set_exit(&mut self, direction: Direction, exit: Option<Exit>) {
        let exits = &mut Arc::make_mut(&mut self.proto).exits;
        exits.remove(&direction);
        exits.extend(exit.map(|exit| (direction, exit)));
        if self.door(direction).is_none() {
            self.doors[direction as usize] = DoorState::Open;
        }
    }

    pub fn is_shut(&self, direction: Direction) -> bool {
        self.door_state(direction) != DoorState::Open
    }

    /// A hidden door that is shut.
    pub fn conceals(&self, direction: Direction) -> bool {
        self.is_shut(direction) && self.door(direction).is_some_and(|door| door.hidden)
    }
}

impl World {
    /// Mixes up the first `count` directions, each exit with its door.
    pub fn shuffle_exits(&mut self, room: RoomId, count: usize, random: &mut crate::rules::Random) {
        use rand::seq::SliceRandom;

        let (room, ways) = (&mut self[room], &Direction::CLASSIC[..count.min(6)]);
        let exits = &mut Arc::make_mut(&mut room.proto).exits;
        let mut drawn: Vec<_> = ways.iter().map(|way| (exits.remove(way), room.doors[*way as usize])).collect();
        drawn.shuffle(random);
        for (&way, (exit, state)) in ways.iter().zip(drawn) {
            exits.extend(exit.map(|exit| (way, exit)));
            room.doors[way as usize] = state;
        }
    }
    /// Where the exit leads, whether or not its door is shut.
    pub fn beyond(&self, room: RoomId, direction: Direction) -> Option<RoomId> {
        self.room_id(self[room].exit(direction)?.to?)
    }

    pub fn open_way(&self, room: RoomId, direction: Direction) -> Option<RoomId> {
        self.beyond(room, direction).filter(|_| !self[room].is_shut(direction))
    }

    pub fn is_dark(&self, room: RoomId) -> bool {
        let Room { proto, lights, .. } = &self[room];
        let under_night_sky = || proto.is_outdoors() && proto.sector != Sector::City && Date::at(self.now).is_night();
        *lights == 0 && (proto.has(RoomFlag::Dark) || under_night_sky())
    }
}
