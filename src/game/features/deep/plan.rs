//! What a floor is made of, and how it is laid out. It follows from the dungeon, the seed and the floor's number alone.

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, SeedableRng};

use crate::area::{CreatureBand, Dungeon, Label};
use crate::rules::{Direction, Random, Vnum};

const COMPASS: [Direction; 4] = [Direction::North, Direction::East, Direction::South, Direction::West];
/// The chance that two rooms which happen to lie side by side are joined.
const LOOP_PERCENT: u32 = 50;

pub(super) struct Plan<'a> {
    /// The stair is the first, and the landing the last.
    pub rooms: Vec<PlannedRoom>,
    pub band: &'a CreatureBand,
    pub twist: Option<&'a Label>,
    /// What is left to chance on this floor is drawn from here.
    pub random: Random,
}

pub(super) struct PlannedRoom {
    pub pattern: Vnum,
    /// How far the room lies to the east and to the south of the stair.
    pub spot: [i32; 2],
    /// Each exit is a direction, and the index in the plan of the room that it leads to.
    pub exits: Vec<(Direction, usize)>,
    pub holds: Holds,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Holds {
    /// Nobody can fight here.
    Peace,
    Nothing,
    Pack,
    Guardian(Vnum),
}

/// The lists that a floor draws from. Each is shuffled in its own way.
#[derive(Clone, Copy)]
enum Deck {
    Stairs,
    Rooms,
    Landings,
    Bands,
    Twists,
    Guardians,
}

impl Deck {
    /// The deck is shuffled once for a whole expedition and dealt round and round, so nothing comes twice before all
    /// the rest has come.
    fn deal<T>(self, cards: &[T], seed: u64, turn: u32, count: u32) -> Vec<&T> {
        let mut deck: Vec<&T> = cards.iter().collect();
        deck.shuffle(&mut Random::seed_from_u64(seed.wrapping_add(self as u64)));
        let first = (u64::from(turn) * u64::from(count)).checked_rem(deck.len() as u64).unwrap_or(0);
        deck.into_iter().cycle().skip(first as usize).take(count as usize).collect()
    }

    fn draw<T>(self, cards: &[T], seed: u64, turn: u32) -> Option<&T> {
        self.deal(cards, seed, turn, 1).pop()
    }
}

/// It is `None` only for a dungeon that `check` would refuse.
pub(super) fn of(dungeon: &Dungeon, seed: u64, floor: u32) -> Option<Plan<'_>> {
    let mut random = Random::seed_from_u64(seed ^ (u64::from(floor) << 32));
    let mut patterns = Deck::Rooms.deal(&dungeon.rooms, seed, floor, dungeon.rooms_a_floor);
    let side_rooms = patterns.split_off(patterns.len() - patterns.len() / 3);

    let mut layout = Layout { rooms: Vec::new() };
    let mut path = vec![*Deck::Stairs.draw(&dungeon.stairs, seed, floor)?];
    path.extend(patterns);
    path.push(*Deck::Landings.draw(&dungeon.landings, seed, floor)?);
    layout.lay_path(&path, &mut random);
    let landing = path.len() - 1;
    for &pattern in side_rooms {
        layout.add_side_room(pattern, &mut random);
    }
    layout.add_loops(&mut random);

    let mut packs = (2 * dungeon.rooms_a_floor as usize).div_ceil(3);
    if dungeon.has_guardian_on(floor) {
        let guardian = Deck::Guardians.draw(&dungeon.guardians, seed, floor / dungeon.guardian_every)?;
        layout.rooms[landing - 1].holds = Holds::Guardian(*guardian);
        packs /= 2;
    }
    let mut empty: Vec<&mut PlannedRoom> =
        layout.rooms.iter_mut().filter(|room| room.holds == Holds::Nothing).collect();
    empty.shuffle(&mut random);
    for room in empty.into_iter().take(packs) {
        room.holds = Holds::Pack;
    }
    layout.move_to_end(landing);

    let band = Deck::Bands.draw(&dungeon.bands, seed, floor)?;
    Some(Plan { rooms: layout.rooms, band, twist: Deck::Twists.draw(&dungeon.twists, seed, floor), random })
}

struct Layout {
    rooms: Vec<PlannedRoom>,
}

fn beside([east, south]: [i32; 2], way: Direction) -> [i32; 2] {
    let [step_east, step_south, _] = way.offset();
    [east + step_east, south + step_south]
}

impl Layout {
    fn room_at(&self, spot: [i32; 2]) -> Option<usize> {
        self.rooms.iter().position(|room| room.spot == spot)
    }

    fn join(&mut self, from: usize, way: Direction, to: usize) {
        self.rooms[from].exits.push((way, to));
        self.rooms[to].exits.push((way.opposite(), from));
    }

    fn add(&mut self, from: usize, way: Direction, pattern: Vnum) {
        let spot = beside(self.rooms[from].spot, way);
        self.rooms.push(PlannedRoom { pattern, spot, exits: Vec::new(), holds: Holds::Nothing });
        self.join(from, way, self.rooms.len() - 1);
    }

    fn free_ways(&self, from: usize) -> impl Iterator<Item = Direction> {
        COMPASS.into_iter().filter(move |&way| self.room_at(beside(self.rooms[from].spot, way)).is_none())
    }

    /// The path never turns one way, so it cannot shut itself in.
    fn lay_path(&mut self, patterns: &[Vnum], random: &mut Random) {
        let never = COMPASS[random.random_range(0..COMPASS.len())];
        self.rooms.push(PlannedRoom { pattern: patterns[0], spot: [0, 0], exits: Vec::new(), holds: Holds::Peace });
        for (last, &pattern) in patterns[1..].iter().enumerate() {
            let ways: Vec<Direction> = self.free_ways(last).filter(|&way| way != never).collect();
            let way = *ways.choose(random).expect("straight on is free");
            self.add(last, way, pattern);
        }
        self.rooms[patterns.len() - 1].holds = Holds::Peace;
    }

    /// Each way out of each room but the safe ones, which keep their one exit.
    fn sides(&self) -> Vec<(usize, Direction)> {
        let unsafe_rooms = (0..self.rooms.len()).filter(|&index| self.rooms[index].holds != Holds::Peace);
        unsafe_rooms.flat_map(|index| COMPASS.map(|way| (index, way))).collect()
    }

    fn add_side_room(&mut self, pattern: Vnum, random: &mut Random) {
        let mut sides = self.sides();
        sides.retain(|&(from, way)| self.free_ways(from).any(|free| free == way));
        if let Some(&(from, way)) = sides.choose(random) {
            self.add(from, way, pattern);
        }
    }

    fn add_loops(&mut self, random: &mut Random) {
        for (from, way) in self.sides() {
            let Some(to) = self.room_at(beside(self.rooms[from].spot, way)) else { continue };
            let is_joined = self.rooms[from].exits.contains(&(way, to));
            if from < to && !is_joined && self.rooms[to].holds != Holds::Peace && random.random_ratio(LOOP_PERCENT, 100)
            {
                self.join(from, way, to);
            }
        }
    }

    fn move_to_end(&mut self, index: usize) {
        let last = self.rooms.len() - 1;
        self.rooms.swap(index, last);
        for (_, to) in self.rooms.iter_mut().flat_map(|room| &mut room.exits) {
            if *to == index {
                *to = last;
            } else if *to == last {
                *to = index;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;
    use std::sync::{Arc, LazyLock};

    use proptest::prelude::*;

    use super::*;
    use crate::area::{Origin, load};

    static DEEP: LazyLock<Arc<Dungeon>> = LazyLock::new(|| load(&[Origin::BuiltIn], None).atlas.dungeons[0].clone());

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn any_ten_floors_running_share_no_room_twist_or_band(seed: u64, first in 11..100_000_u32) {
            let plans: Vec<Plan> = (first..first + 10).map(|floor| of(&DEEP, seed, floor).unwrap()).collect();
            let rooms: BTreeSet<Vnum> = plans.iter().flat_map(|plan| &plan.rooms).map(|room| room.pattern).collect();
            let twists: BTreeSet<&Label> = plans.iter().filter_map(|plan| plan.twist).collect();
            let bands: BTreeSet<&String> = plans.iter().map(|plan| &plan.band.name).collect();
            prop_assert_eq!((rooms.len(), twists.len(), bands.len()), (80, 10, 10));
        }

        #[test]
        fn every_floor_hangs_together_and_has_something_to_fight(seed: u64, floor: u32, size in 1..=30_u32) {
            let dungeon = Dungeon { rooms_a_floor: size, ..Dungeon::clone(&DEEP) };
            let Plan { rooms, .. } = of(&dungeon, seed, floor).unwrap();
            let mut reached = vec![0];
            let mut next = 0;
            while let Some(&from) = reached.get(next) {
                for &(way, to) in &rooms[from].exits {
                    prop_assert_eq!(beside(rooms[from].spot, way), rooms[to].spot);
                    prop_assert!(rooms[to].exits.contains(&(way.opposite(), from)));
                    if !reached.contains(&to) {
                        reached.push(to);
                    }
                }
                next += 1;
            }
            prop_assert_eq!(reached.len(), size as usize + 2);
            prop_assert!(dungeon.landings.contains(&rooms[rooms.len() - 1].pattern));
            let guardians = rooms.iter().filter(|room| matches!(room.holds, Holds::Guardian(_))).count();
            prop_assert_eq!(guardians, usize::from(floor % 5 == 0));
            prop_assert!(guardians > 0 || rooms.iter().any(|room| room.holds == Holds::Pack));
        }
    }
}
