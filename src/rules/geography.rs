use super::{Named, named};

named! {
    pub enum Direction as "direction" { North, East, South, West, Up, Down, Northeast, Northwest, Southeast, Southwest }
}

impl Direction {
    pub const COUNT: usize = 10;

    pub fn short(self) -> &'static str {
        ["n", "e", "s", "w", "u", "d", "ne", "nw", "se", "sw"][self as usize]
    }

    /// `ne`, or any start of a name.
    pub fn from_typed(word: &str) -> Option<Direction> {
        let short = Direction::ALL.iter().copied().find(|direction| direction.short().eq_ignore_ascii_case(word));
        short.or_else(|| Direction::from_prefix(word))
    }

    /// Eastwards, southwards and upwards.
    pub fn offset(self) -> [i32; 3] {
        [
            [0, -1, 0],
            [1, 0, 0],
            [0, 1, 0],
            [-1, 0, 0],
            [0, 0, 1],
            [0, 0, -1],
            [1, -1, 0],
            [-1, -1, 0],
            [1, 1, 0],
            [-1, 1, 0],
        ][self as usize]
    }

    pub fn opposite(self) -> Direction {
        use Direction::*;
        [South, West, North, East, Down, Up, Southwest, Southeast, Northwest, Northeast][self as usize]
    }

    /// "the north", "above": what follows "from".
    pub fn origin(self) -> String {
        match self {
            Direction::Up => "above".into(),
            Direction::Down => "below".into(),
            _ => format!("the {self}"),
        }
    }

    /// "to the north", "above".
    pub fn whereabouts(self) -> String {
        match self {
            Direction::Up | Direction::Down => self.origin(),
            _ => format!("to the {self}"),
        }
    }
}

named! {
    /// The first ten are in the order of CircleMUD's numbers.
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
    /// Of a door, or of a container's lid.
    pub enum DoorState as "state" { Open, Closed, Locked }
}
