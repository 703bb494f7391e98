//! Directions, kinds of terrain and the states of a door.

use super::{Named, named};

named! {
    /// A way out of a room. The first six are in the order of the Diku family's numbers.
    pub enum Direction as "direction" { North, East, South, West, Up, Down, Northeast, Northwest, Southeast, Southwest }
}

impl Direction {
    pub const COUNT: usize = 10;

    /// The six directions that every Diku has, in the order of its numbers.
    pub const CLASSIC: [Direction; 6] =
        [Direction::North, Direction::East, Direction::South, Direction::West, Direction::Up, Direction::Down];

    /// Whether it is one of the six directions that every Diku has, and not a diagonal.
    pub fn is_classic(self) -> bool {
        match self {
            Direction::North | Direction::East | Direction::South | Direction::West => true,
            Direction::Up | Direction::Down => true,
            Direction::Northeast | Direction::Northwest | Direction::Southeast | Direction::Southwest => false,
        }
    }

    /// The abbreviation that players type.
    pub fn short(self) -> &'static str {
        match self {
            Direction::North => "n",
            Direction::East => "e",
            Direction::South => "s",
            Direction::West => "w",
            Direction::Up => "u",
            Direction::Down => "d",
            Direction::Northeast => "ne",
            Direction::Northwest => "nw",
            Direction::Southeast => "se",
            Direction::Southwest => "sw",
        }
    }

    /// Reads an abbreviation such as `ne`, or any start of a name.
    pub fn from_typed(word: &str) -> Option<Direction> {
        let short = Direction::ALL.iter().copied().find(|direction| direction.short().eq_ignore_ascii_case(word));
        short.or_else(|| Direction::from_prefix(word))
    }

    /// How far one step goes eastwards, southwards and upwards.
    pub fn offset(self) -> [i32; 3] {
        match self {
            Direction::North => [0, -1, 0],
            Direction::East => [1, 0, 0],
            Direction::South => [0, 1, 0],
            Direction::West => [-1, 0, 0],
            Direction::Up => [0, 0, 1],
            Direction::Down => [0, 0, -1],
            Direction::Northeast => [1, -1, 0],
            Direction::Northwest => [-1, -1, 0],
            Direction::Southeast => [1, 1, 0],
            Direction::Southwest => [-1, 1, 0],
        }
    }

    pub fn opposite(self) -> Direction {
        match self {
            Direction::North => Direction::South,
            Direction::East => Direction::West,
            Direction::South => Direction::North,
            Direction::West => Direction::East,
            Direction::Up => Direction::Down,
            Direction::Down => Direction::Up,
            Direction::Northeast => Direction::Southwest,
            Direction::Northwest => Direction::Southeast,
            Direction::Southeast => Direction::Northwest,
            Direction::Southwest => Direction::Northeast,
        }
    }

    /// The words that follow "from", such as "the north" or "above".
    pub fn origin(self) -> String {
        match self {
            Direction::Up => "above".into(),
            Direction::Down => "below".into(),
            _ => format!("the {self}"),
        }
    }

    /// The words that say where something lies, such as "to the north" or "above".
    pub fn whereabouts(self) -> String {
        match self {
            Direction::Up | Direction::Down => self.origin(),
            _ => format!("to the {self}"),
        }
    }
}

named! {
    /// A room's terrain. The first ten are in the order of CircleMUD's numbers.
    pub enum Sector as "sector" { Inside, City, Field, Forest, Hills, Mountain, Shallows, Water, Air, Underwater, Desert }
}

impl Sector {
    /// A step costs the mean of the sector left and the sector entered.
    pub fn step_cost(self, to: Sector) -> i32 {
        let cost = |sector| match sector {
            Sector::Inside | Sector::City | Sector::Water | Sector::Air => 1,
            Sector::Field => 2,
            Sector::Forest => 3,
            Sector::Hills | Sector::Shallows => 4,
            Sector::Underwater => 5,
            Sector::Mountain | Sector::Desert => 6,
        };
        (cost(self) + cost(to)) / 2
    }
}

named! {
    /// The state of a door, or of a container's lid.
    pub enum DoorState as "state" { Open, Closed, Locked }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tables_of_directions_agree() {
        assert_eq!(Direction::ALL.len(), Direction::COUNT);
        for &way in Direction::ALL {
            assert_eq!(way.opposite().offset(), way.offset().map(|step| -step), "{way}");
            assert_eq!(Direction::from_typed(way.short()), Some(way));
            assert_eq!(way.is_classic(), Direction::CLASSIC.contains(&way), "{way}");
        }
    }
}
