//! Which number of an exit's line is the room that it leads to.

use std::collections::{BTreeMap, HashSet};

use crate::area::legacy::reader::Reader;
use crate::area::legacy::written::{Block, Kind, Room, Written};

/// Where exits have more numbers than a key and a room, the room is the one that most often names a room.
pub fn find_destinations(written: &mut Written, reader: &mut Reader) {
    if written.all_rooms().flat_map(Room::exits).all(|exit| exit.numbers.len() <= 2) {
        return;
    }
    let vnums: HashSet<i64> =
        written.all_rooms().map(|room| room.place.vnum.0.into()).filter(|&vnum| vnum > 1).collect();
    let mut hits: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
    for exit in written.all_rooms().flat_map(Room::exits) {
        let columns = hits.entry(exit.numbers.len()).or_insert_with(|| vec![0; exit.numbers.len()]);
        for (count, number) in columns.iter_mut().zip(&exit.numbers) {
            *count += usize::from(vnums.contains(number));
        }
    }
    // The door's code is the first field of the line, and is not among the numbers.
    let told = reader.hints.columns.exit_room.map(|field| field.saturating_sub(1));
    let column_of = |length: usize| {
        let hits = &hits[&length];
        let best = (1..length).rev().max_by_key(|&column| hits[column]).filter(|&best| hits[best] > 2 * hits[1]);
        told.or(best).unwrap_or(1).clamp(1, length - 1)
    };
    for room in written.rooms.iter_mut().flat_map(|batch| &mut batch.records) {
        for (line, block) in &mut room.blocks {
            let Block::Exit(exit) = block else { continue };
            let length = exit.numbers.len();
            if length <= 2 {
                continue;
            }
            let column = column_of(length);
            let is_stock =
                column == 1 && (room.place.home.dialect.is_smaug() || exit.numbers[2..].iter().all(|&n| n == 0));
            if !is_stock {
                reader.enter_record(room.place, Kind::Room);
                reader.source.line = *line;
                let field = column + 2;
                reader.warn_once(format!(
                    "an exit has {} numbers; the room is number {field}, and the others are passed over",
                    length + 1
                ));
            }
            exit.numbers.drain(..column - 1);
        }
    }
}
