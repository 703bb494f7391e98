//! What a character is: size, rank, alignment, posture, appetite.

use serde::{Deserialize, Serialize};

use super::named;

named! {
    /// One of the six attributes of a character.
    pub enum Stat as "attribute" { Str, Int, Wis, Dex, Con, Cha }
}

impl Stat {
    /// The score that gives neither bonus nor penalty.
    pub const PLAIN: i32 = 12;
    /// The lowest and the highest score that anyone can have.
    pub const RANGE: std::ops::RangeInclusive<i32> = 3..=40;
}

named! {
    /// How big a character is. This is a scale, smallest first, so sizes are compared by order.
    pub enum Size as "size" { Tiny, Small, Medium, Large, Huge }
}

impl Size {
    /// The share of the usual weight that one of this size can carry.
    pub fn carrying_percent(self) -> i64 {
        match self {
            Size::Tiny => 50,
            Size::Small => 75,
            Size::Medium => 100,
            Size::Large => 125,
            Size::Huge => 150,
        }
    }

    /// Whether it is two sizes or more above the other, who then cannot knock it off its feet.
    pub fn towers_over(self, other: Size) -> bool {
        self as u8 >= other as u8 + 2
    }
}

named! {
    /// What someone may do to the game. It has nothing to do with their level. This is a scale, lowest first: each rank
    /// may do all that those below it may, so ranks are compared by order.
    pub enum Rank as "rank" { Player, Builder, Moderator, Admin, Owner }
}

impl Rank {
    pub fn is_staff(self) -> bool {
        self > Rank::Player
    }
}

named! {
    /// The gender that a character is spoken of in. The first three are in the order of the Diku family's numbers.
    pub enum Sex as "sex" { Neuter, Male, Female, Plural }
}

impl Sex {
    /// The subject, object and possessive pronouns.
    pub fn pronouns(self) -> [&'static str; 3] {
        match self {
            Sex::Neuter => ["it", "it", "its"],
            Sex::Male => ["he", "him", "his"],
            Sex::Female => ["she", "her", "her"],
            Sex::Plural => ["they", "them", "their"],
        }
    }
}

named! {
    /// How ready a character is to act. This is a scale, lowest first, so positions are compared by order. A command
    /// that needs `Standing` cannot be used in a fight.
    pub enum Position as "position" { Sleeping, Resting, Sitting, Fighting, Standing }
}

named! {
    /// The band that an `Alignment` falls in.
    pub enum Virtue as "alignment" { Good, Neutral, Evil }
}

/// How good or evil a character is, from `-LIMIT` for the most evil to `LIMIT` for the most good.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Alignment(i32);

impl Alignment {
    pub const LIMIT: i32 = 1000;

    pub fn clamped(value: i64) -> Alignment {
        Alignment(value.clamp(-i64::from(Self::LIMIT), i64::from(Self::LIMIT)) as i32)
    }

    pub fn value(self) -> i32 {
        self.0
    }

    pub fn virtue(self) -> Virtue {
        match self.0 {
            350.. => Virtue::Good,
            ..=-350 => Virtue::Evil,
            _ => Virtue::Neutral,
        }
    }

    /// A kill moves the killer a sixteenth of the way to the victim's opposite.
    pub fn after_killing(self, victim: Alignment) -> Alignment {
        Alignment(self.0 + (-victim.0 - self.0) / 16)
    }
}

/// The most game hours of food, water or drink that a body holds.
pub const MAX_NEED: i32 = 48;

/// Game hours of food, water and drink in the body, each from 0 to `MAX_NEED`, or `NEVER`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Needs {
    pub food: i32,
    pub water: i32,
    pub drink: i32,
}

impl Needs {
    /// A need that has this value never changes, and is never felt.
    pub const NEVER: i32 = -1;
    pub const SATED: Needs = Needs { food: MAX_NEED - 8, water: MAX_NEED - 8, drink: 0 };
    pub const ONE_HOUR: Needs = Needs { food: -1, water: -1, drink: -1 };

    pub fn plus(self, change: Needs) -> Needs {
        let add = |have: i32, more: i32| {
            if have == Needs::NEVER { have } else { have.saturating_add(more).clamp(0, MAX_NEED) }
        };
        Needs {
            food: add(self.food, change.food),
            water: add(self.water, change.water),
            drink: add(self.drink, change.drink),
        }
    }

    pub fn is_drunk(self) -> bool {
        self.drink > 10
    }

    /// Those of "hungry", "thirsty" and "drunk" that apply.
    pub fn states(self) -> impl Iterator<Item = &'static str> {
        let all = [(self.food == 0, "hungry"), (self.water == 0, "thirsty"), (self.is_drunk(), "drunk")];
        all.into_iter().filter(|&(applies, _)| applies).map(|(_, state)| state)
    }
}

named! {
    /// What a drink container or a fountain holds, in the order of the Diku family's numbers.
    pub enum Liquid as "liquid" {
        Water, Beer, Wine, Ale, DarkAle, Whisky, Lemonade, Firebreather, LocalSpeciality, SlimeJuice, Milk, Tea,
        Coffee, Blood, SaltWater, ClearWater, Cola,
    }
}

impl Liquid {
    /// What one draught does.
    pub fn draught(self) -> Needs {
        let (drink, food, water) = match self {
            Liquid::Water => (0, 1, 10),
            Liquid::Beer => (3, 2, 5),
            Liquid::Wine => (5, 2, 5),
            Liquid::Ale => (2, 2, 5),
            Liquid::DarkAle => (1, 2, 5),
            Liquid::Whisky => (6, 1, 4),
            Liquid::Lemonade => (0, 1, 8),
            Liquid::Firebreather => (10, 0, 0),
            Liquid::LocalSpeciality => (3, 3, 3),
            Liquid::SlimeJuice => (0, 4, -8),
            Liquid::Milk => (0, 3, 6),
            Liquid::Tea | Liquid::Coffee => (0, 1, 6),
            Liquid::Blood => (0, 2, -1),
            Liquid::SaltWater => (0, 1, -2),
            Liquid::ClearWater => (0, 0, 13),
            Liquid::Cola => (0, 1, 5),
        };
        Needs { food, water, drink }
    }

    /// The name as it reads in a sentence, such as "dark ale".
    pub fn words(self) -> String {
        self.to_string().replace('-', " ")
    }
}
