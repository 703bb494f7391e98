//! Which diagonal each of the directions 6 to 9 is. Nearly every game has an order of its own.

use std::collections::HashMap;

use crate::area::legacy::dialect::Dialect;
use crate::area::legacy::hints::Topic;
use crate::area::legacy::reader::Reader;
use crate::area::legacy::written::{Code, Exit, Kind, Room, Written};
use crate::rules::Direction::{self, Northeast, Northwest, Southeast, Southwest};
use crate::text::words::list;

/// Each diagonal, with the numbers of the two straight steps that it is made of.
const DIAGONALS: [(Direction, [i64; 2]); 4] =
    [(Northeast, [0, 1]), (Northwest, [0, 3]), (Southeast, [2, 1]), (Southwest, [2, 3])];
/// Another order than the usual one must be better by this much.
const MARGIN: usize = 3;

/// What the exits say of the four numbers.
#[derive(Default)]
struct Evidence {
    /// How often the second number is the way back from the first.
    opposite: [[usize; 4]; 4],
    /// How much speaks for a number being the diagonal that has that place in `DIAGONALS`.
    named: [[usize; 4]; 4],
}

fn diagonal_of(exit: &Exit) -> Option<usize> {
    if let Code::Number(number @ 6..=9) = exit.direction { Some(number as usize - 6) } else { None }
}

fn mentions(text: &str) -> [bool; 4] {
    let text = text.to_lowercase().replace(['-', ' ', '\n'], "");
    ["northeast", "northwest", "southeast", "southwest"].map(|name| text.contains(name))
}

impl Evidence {
    fn add(&mut self, room: &Room, rooms: &HashMap<i64, &Room>) {
        let here = i64::from(room.place.vnum.0);
        let step = |from: i64, way: i64| {
            Some(rooms.get(&from)?.exits().find(|exit| exit.direction == Code::Number(way))?.to())
        };
        let in_room = mentions(room.description);
        for exit in room.exits() {
            let Some(number) = diagonal_of(exit) else { continue };
            for back in 0..4 {
                self.opposite[number][back] += usize::from(step(exit.to(), back as i64 + 6) == Some(here));
            }
            let in_exit = mentions(exit.description);
            for (index, (_, [one, other])) in DIAGONALS.into_iter().enumerate() {
                let arrives =
                    |first, second| step(here, first).and_then(|between| step(between, second)) == Some(exit.to());
                let is_two_steps = arrives(one, other) || arrives(other, one);
                self.named[number][index] +=
                    usize::from(in_room[index]) + 3 * usize::from(in_exit[index] || is_two_steps);
            }
        }
    }

    fn score(&self, order: [Direction; 4]) -> usize {
        let mut score = 0;
        for (number, way) in order.into_iter().enumerate() {
            let place = |way| DIAGONALS.iter().position(|&(diagonal, _)| diagonal == way);
            score += place(way).map_or(0, |index| self.named[number][index]);
            score +=
                order.iter().position(|&back| back == way.opposite()).map_or(0, |back| self.opposite[number][back]);
        }
        score
    }
}

/// Every order of the four. Those that games are known to have come last, so that they win a tie.
fn orders() -> impl Iterator<Item = [Direction; 4]> {
    const KNOWN: [[Direction; 4]; 4] = [
        [Northwest, Northeast, Southwest, Southeast],
        [Northwest, Northeast, Southeast, Southwest],
        [Northeast, Northwest, Southeast, Southwest],
        [Northeast, Southeast, Southwest, Northwest],
    ];
    let digits = |number: usize| [number / 64, number / 16 % 4, number / 4 % 4, number % 4];
    let has_each_once = |digits: &[usize; 4]| (0..4).all(|digit| digits.contains(&digit));
    let all = (0..256).map(digits).filter(has_each_once).map(|digits| digits.map(|digit| DIAGONALS[digit].0));
    all.chain(KNOWN)
}

/// The order that fits the world's exits, if that is not its code base's.
pub fn order(written: &Written, reader: &mut Reader) -> Option<[Direction; 4]> {
    let has_diagonals =
        |room: &&Room| !room.place.home.dialect.is_smaug() && room.exits().any(|exit| diagonal_of(exit).is_some());
    let first = written.all_rooms().find(has_diagonals)?;
    let rooms: HashMap<i64, &Room> = written.all_rooms().map(|room| (room.place.vnum.0.into(), room)).collect();
    let mut evidence = Evidence::default();
    for room in written.all_rooms().filter(has_diagonals) {
        evidence.add(room, &rooms);
    }
    let usual = first.place.home.dialect.tables().diagonals;
    let best = orders().max_by_key(|&order| evidence.score(order))?;
    let is_clearly_better = evidence.score(best) >= evidence.score(usual) + MARGIN;
    let other = if is_clearly_better { Some(best) } else { None };

    let is_stock = first.place.home.dialect == Dialect::Tba && other.is_none();
    if !is_stock && !reader.hints.has_any(Topic::Directions) {
        reader.enter_record(first.place, Kind::Room);
        reader.guess(format!(
            "directions 6 to 9 are read as {}. If they are not, give them in import.toml under [directions]",
            list(other.unwrap_or(usual))
        ));
    }
    other
}
