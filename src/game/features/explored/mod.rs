//! The rooms that each player has seen, which are their own map, and the ways through them.

pub mod route;

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::game::core::feature::PlayerDataKind;
use crate::game::core::{Feature, Game, Happening, sight};
use crate::record::{Persistent, Section};
use crate::rules::Vnum;
use crate::world::{CharId, RoomId, World};

/// A map stops growing at this many rooms, which bounds what a damaged save can ask for.
const MOST_ROOMS: usize = 200_000;

pub const FEATURE: Feature =
    Feature { name: "explored", player_data: &[PlayerDataKind::of::<Explored>()], hears: Some(hear), ..Feature::NONE };

#[derive(Debug, Default)]
struct Explored {
    rooms: BTreeSet<Vnum>,
    /// What they have seen of a floor that was made for their party. It goes with the floor, so it is not saved.
    copies: BTreeSet<RoomId>,
}

fn hear(game: &mut Game, happening: Happening) {
    if let Happening::SawRoom(me) = happening {
        note_room(game, me);
    }
}

fn note_room(game: &mut Game, me: CharId) {
    let world = &game.world;
    let room = world[me].room();
    if !world[me].is_player() || knows(world, me, room) || !sight::sees_in(world, me, room) {
        return;
    }
    let vnum = world[room].proto.vnum;
    let is_copy = world[room].copy().is_some();
    let mut copies: BTreeSet<RoomId> = copies_known(world, me).collect();
    let Ok(explored) = game.data_mut::<Explored>(me) else { return };
    if is_copy {
        copies.insert(room);
    } else if explored.rooms.len() < MOST_ROOMS {
        explored.rooms.insert(vnum);
    }
    explored.copies = copies;
}

fn explored(world: &World, me: CharId) -> Option<&Explored> {
    Some(world[me].player()?.data.get())
}

fn knows(world: &World, me: CharId, room: RoomId) -> bool {
    let Some(explored) = explored(world, me) else { return false };
    explored.rooms.contains(&world[room].proto.vnum) || explored.copies.contains(&room)
}

/// The lasting rooms that the player knows among those vnums.
pub fn known_among(world: &World, me: CharId, vnums: RangeInclusive<Vnum>) -> impl Iterator<Item = RoomId> {
    let known = explored(world, me).into_iter().flat_map(move |explored| explored.rooms.range(vnums.clone()));
    known.filter_map(|&vnum| world.room_id(vnum))
}

/// The rooms that the player knows of the floor that has been made for them.
pub fn copies_known(world: &World, me: CharId) -> impl Iterator<Item = RoomId> {
    let known = explored(world, me).into_iter().flat_map(|explored| &explored.copies).copied();
    known.filter(move |&room| world.has_room(room) && world.are_in_one_area(room, world[me].room()))
}

/// The rooms that a player has seen, as runs of vnums: the first of each, and the last.
#[derive(Serialize, Deserialize)]
enum SavedExplored {
    V1(Vec<[u32; 2]>),
}

impl Section for SavedExplored {
    const NAME: &'static str = "explored";
}

impl Persistent for Explored {
    type Saved = SavedExplored;

    fn save(&self) -> SavedExplored {
        let mut runs: Vec<[u32; 2]> = Vec::new();
        for &Vnum(vnum) in &self.rooms {
            match runs.last_mut() {
                Some([_, last]) if *last + 1 == vnum => *last = vnum,
                _ => runs.push([vnum, vnum]),
            }
        }
        SavedExplored::V1(runs)
    }

    fn restore(SavedExplored::V1(runs): SavedExplored) -> Explored {
        let vnums = runs.into_iter().flat_map(|[first, last]| first..=last);
        Explored { rooms: vnums.take(MOST_ROOMS).map(Vnum).collect(), copies: BTreeSet::new() }
    }

    fn is_blank(&self) -> bool {
        self.rooms.is_empty()
    }
}
