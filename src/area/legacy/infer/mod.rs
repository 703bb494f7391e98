//! What a world's numbers mean, where that is not what they mean in its code base.
//!
//! A game that has renumbered a table has records that read without a fault. Only the world as a whole shows it.

mod diagonals;
mod item_types;

use std::collections::BTreeMap;

pub use item_types::{ItemTypes, type_by_keywords};

use super::dialect::{Dialect, Doors, merc};
use super::reader::Reader;
use super::written::{Flags, Home, Written};
use crate::rules::{Direction, Sector};

/// What has been worked out from the whole world.
#[derive(Default)]
pub struct Inferred {
    pub item_types: ItemTypes,
    /// Whether the wear flags and positions are ACK!MUD's.
    pub has_acks_wear: bool,
    /// For the rooms of each dialect, in `#ROOMDATA` or not.
    doors: BTreeMap<(Dialect, bool), Doors>,
    /// Directions 6 to 9, if they are in another order than the code base's.
    pub diagonals: Option<[Direction; 4]>,
}

impl Inferred {
    pub fn doors(&self, home: &Home) -> Doors {
        self.doors.get(&(home.dialect, home.is_room_data)).copied().unwrap_or(home.dialect.tables().doors)
    }
}

pub fn infer(written: &Written, reader: &mut Reader) {
    let has_acks_wear = has_acks_wear(written);
    reader.inferred = Inferred {
        item_types: ItemTypes::of(written, has_acks_wear, reader),
        has_acks_wear,
        doors: doors(written),
        diagonals: diagonals::order(written, reader),
    };
}

fn has_acks_wear(written: &Written) -> bool {
    let with_bit = |bit| written.all_objects().filter(|object| object.wear.has(bit, "")).count();
    with_bit(merc::ACK_TAKE) > 2 * with_bit(0)
}

/// How the door codes of some rooms are spread.
#[derive(Default)]
struct DoorCodes {
    all: usize,
    odd: usize,
    /// Those past the highest code that any server has.
    high: usize,
}

/// Many games have made the door's code a sum of bits. The bit for a door is the lowest, so such codes are odd.
fn doors(written: &Written) -> BTreeMap<(Dialect, bool), Doors> {
    let mut spreads: BTreeMap<(Dialect, bool), DoorCodes> = BTreeMap::new();
    for room in written.all_rooms() {
        for exit in room.exits() {
            if let Flags::Bits(code @ 1..) = exit.door {
                let spread = spreads.entry((room.place.home.dialect, room.place.home.is_room_data)).or_default();
                spread.all += 1;
                spread.odd += usize::from(code % 2 == 1);
                spread.high += usize::from(code > 8);
            }
        }
    }
    let mut doors = BTreeMap::new();
    for ((dialect, is_room_data), DoorCodes { all, odd, high }) in spreads {
        let are_odd = odd * 100 >= all * 85;
        let are_high = high >= 3 && high * 10 >= all;
        if matches!(dialect.tables().doors, Doors::Codes(_)) && are_odd && (is_room_data || are_high) {
            doors.insert((dialect, is_room_data), Doors::Bits);
        }
    }
    doors
}

/// The sector that a room's name suggests, if any.
pub fn sector_by_name(name: &str) -> Option<Sector> {
    let name = name.to_lowercase();
    name.split(|c: char| !c.is_alphabetic()).find_map(|word| match word {
        "underwater" | "seabed" | "depths" => Some(Sector::Underwater),
        "ocean" | "sea" | "lake" | "bay" | "waters" => Some(Sector::Water),
        "river" | "stream" | "ford" | "pool" => Some(Sector::Shallows),
        "forest" | "woods" | "jungle" | "swamp" | "marsh" => Some(Sector::Forest),
        "street" | "square" | "avenue" | "alley" => Some(Sector::City),
        "field" | "fields" | "plains" | "meadow" | "road" | "trail" => Some(Sector::Field),
        "hill" | "hills" => Some(Sector::Hills),
        "mountain" | "mountains" | "peak" => Some(Sector::Mountain),
        "desert" | "dunes" | "beach" => Some(Sector::Desert),
        "sky" | "air" | "clouds" | "space" => Some(Sector::Air),
        _ => None,
    })
}
