//! Making a floor from its plan, and freeing it.

use std::mem;
use std::sync::Arc;

use super::ExpeditionId;
use super::creatures::Measure;
use super::plan::{self, Holds, PlannedRoom};
use crate::area::{Dungeon, Exit, MobileProto, RoomFlag, RoomProto, Twist};
use crate::game::core::{Game, Happening, Scene, Thing, Timer};
use crate::game::engine::life::mobiles;
use crate::game::engine::movement::walk;
use crate::game::engine::things::{disposal, spill};
use crate::rules::{Direction, Span, Vnum};
use crate::text::Markup;
use crate::world::{CharId, RoomCopy, RoomId, World};

/// One live floor.
pub(super) struct Floor {
    pub number: u32,
    /// The stair is the first, and the landing the last.
    pub rooms: Vec<RoomId>,
    /// The creatures that were made for this floor. The ids of those that have gone are stale.
    creatures: Vec<CharId>,
    pub band: String,
    pub twist: Option<Arc<Twist>>,
    pub is_cleared: bool,
    entrance: RoomId,
}

/// What a floor is to be made for.
pub(super) struct Order<'a> {
    pub id: ExpeditionId,
    pub dungeon: &'a Dungeon,
    pub seed: u64,
    pub number: u32,
    pub entrance: RoomId,
    pub party_size: usize,
}

impl Floor {
    pub fn stair(&self) -> RoomId {
        self.rooms[0]
    }

    pub fn landing(&self) -> RoomId {
        self.rooms[self.rooms.len() - 1]
    }

    pub fn holds(&self, world: &World, who: CharId) -> bool {
        world.character(who).is_some_and(|character| self.rooms.contains(&character.room()))
    }

    /// Those that are still to be slain.
    pub fn creatures(&self, world: &World) -> impl Iterator<Item = CharId> {
        self.creatures.iter().copied().filter(move |&creature| self.holds(world, creature))
    }
}

/// It is `None` only for a dungeon that `check` would refuse.
pub(super) fn make(game: &mut Game, order: &Order) -> Option<Floor> {
    let mut plan = plan::of(order.dungeon, order.seed, order.number)?;
    let atlas = &game.world.atlas;
    let twist = atlas.twists.iter().find(|twist| Some(&twist.name) == plan.twist).cloned();
    let measure = Measure::new(atlas, order.dungeon, order.number, twist.as_deref(), order.party_size);
    let mut patterns = Vec::new();
    let mut packs: Vec<Vec<Arc<MobileProto>>> = Vec::new();
    for room in &plan.rooms {
        patterns.push(atlas.rooms.get(&room.pattern)?.clone());
        packs.push(match room.holds {
            Holds::Peace | Holds::Nothing => Vec::new(),
            Holds::Pack => measure.pack(plan.band, &mut plan.random),
            Holds::Guardian(vnum) => Vec::from_iter(measure.guardian(vnum, &mut plan.random)),
        });
    }

    let vnums: Vec<Vnum> = plan.rooms.iter().map(|_| game.world.spare_vnum()).collect();
    let entrance = game.world[order.entrance].proto.vnum;
    let mut rooms = Vec::new();
    for (index, (planned, pattern)) in plan.rooms.iter().zip(patterns).enumerate() {
        let twist = if planned.holds == Holds::Peace { None } else { twist.clone() };
        let mut proto = room_proto(&pattern, planned, &vnums, twist.as_deref());
        proto.vnum = vnums[index];
        proto.floor = order.number;
        if index == vnums.len() - 1 {
            add_stairs(&mut proto);
        }
        let copy =
            RoomCopy { pattern: pattern.vnum, floor: vnums[0], owner: order.id, entrance, spot: planned.spot, twist };
        rooms.push(game.world.add_copy(proto, copy));
    }

    let mut creatures = Vec::new();
    for (&room, pack) in rooms.iter().zip(packs) {
        for proto in pack {
            let creature = game.world.create_mobile(&proto, room, None, &mut plan.random);
            game.announce(Happening::Loaded(Thing::Person(creature)));
            creatures.push(creature);
        }
    }
    let band = plan.band.name.clone();
    Some(Floor { number: order.number, rooms, creatures, band, twist, is_cleared: false, entrance: order.entrance })
}

fn room_proto(pattern: &RoomProto, planned: &PlannedRoom, vnums: &[Vnum], twist: Option<&Twist>) -> RoomProto {
    use RoomFlag::*;
    // Whatever would keep a player or a creature out of one room would keep the floor from being cleared.
    let barring = Peaceful | NoMobiles | Tunnel | StaffOnly | DeathTrap;
    let mut proto = RoomProto {
        flags: (pattern.flags - barring) | NoRecall | Indoors,
        exits: planned.exits.iter().map(|&(way, to)| (way, Exit::plain(vnums[to]))).collect(),
        restriction: Default::default(),
        levels: None,
        clan: None,
        passages: Vec::new(),
        changes: Vec::new(),
        ..pattern.clone()
    };
    if planned.holds == Holds::Peace {
        proto.flags |= Peaceful;
    }
    if let Some(twist) = twist {
        proto.flags.extend(twist.room_flags.iter().copied());
        proto.recovery = twist.recovery.unwrap_or(proto.recovery);
    }
    proto
}

/// Nobody walks these exits, since a step is taken as a proposal. They lead to their own room so that they are shown.
fn add_stairs(landing: &mut RoomProto) {
    let ways = [
        (Direction::Down, "The way to the next floor. It opens once this one is cleared."),
        (Direction::Up, "The way out, with your haul. It opens once this floor is cleared."),
    ];
    for (way, description) in ways {
        landing.exits.insert(way, Exit { description: Markup::new(description), ..Exit::plain(landing.vnum) });
    }
}

pub(super) fn free_soon(game: &mut Game, floor: Floor) {
    game.expeditions_mut().left_floors.push(floor);
    game.after(Span(0), Timer::LeftFloors);
}

pub fn free_those_left(game: &mut Game) {
    for floor in mem::take(&mut game.expeditions_mut().left_floors) {
        free(game, &floor);
    }
}

/// All that is a player's goes to the entrance, just as it would after a crash.
fn free(game: &mut Game, floor: &Floor) {
    let mut has_saved_any = false;
    for &room in &floor.rooms {
        while let Some(&who) = game.world[room].people().first() {
            put_out(game, who, floor.entrance);
        }
    }
    for &room in &floor.rooms {
        // Discarding a container leaves the players' things that were in it.
        while let Some(&item) = game.world[room].items().first() {
            if game.world[item].is_players() {
                has_saved_any = true;
                spill::onto_floor(game, vec![item], floor.entrance);
            } else {
                disposal::discard(game, item);
            }
        }
    }
    for &room in &floor.rooms {
        game.world.remove_copy(room);
    }
    if has_saved_any {
        game.tell_room(floor.entrance, "Something that was left below is hauled up, and put down here.");
    }
}

fn put_out(game: &mut Game, who: CharId, entrance: RoomId) {
    // One that has only strayed here, such as a mobile that the staff have brought, goes on living.
    let is_visitor = game.world[who].mobile().is_none_or(|mobile| mobile.spawn.is_some());
    if is_visitor {
        walk::relocate(game, who, entrance, Scene::of(who), ["", "$n comes up from below."]);
    } else {
        mobiles::dismiss(game, who);
    }
}
