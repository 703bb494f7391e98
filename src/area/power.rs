//! Powers: spells, class moves and creatures' abilities, which share one form.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::{Line, Ruleset};
use crate::rules::{Affect, Apply, Attack, Class, Element, Perks, Race, named};

named! {
    /// What the words after a power's name pick out.
    pub enum Aim as "aim" { Foe, Foes, Friend, Party, Myself, Item, Far, Words }
}

named! {
    /// What a player can do about a power that a creature has warned of.
    pub enum Answer as "answer" { Stun, Brace, Duck }
}

named! {
    /// A state of a target that the game works out by itself, as against an opening, which the data defines.
    pub enum TargetState as "condition" { WindingUp, NearDeath, Distracted, Poisoned }
}

impl TargetState {
    pub fn words(self) -> &'static str {
        match self {
            TargetState::WindingUp => "winding up",
            TargetState::NearDeath => "near death",
            TargetState::Distracted => "distracted",
            TargetState::Poisoned => "poisoned",
        }
    }
}

// A spell, a class move or a creature's ability. A doc comment here would become part of the JSON Schema.
#[derive(Debug, Clone, PartialEq, Deserialize, serde::Serialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Power {
    #[serde(skip)]
    pub source: super::Source,
    /// It is a creature's, and a player has it only by learning it from the bestiary.
    #[serde(skip)]
    pub is_ability: bool,
    /// Required of an `[[ability]]`. Other powers go by their table's name.
    #[serde(default)]
    pub name: String,
    /// Its character in the HUD.
    pub symbol: Option<char>,
    /// What a mobile is seen to do first: "draws a long breath".
    pub warning: Option<String>,
    /// The rounds of warning, up to 5; 1 by default.
    #[serde(default = "one_round")]
    pub windup: u8,
    /// What counters it after its `warning`; by default this goes by `aim`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub answers: Vec<Answer>,
    /// Required. Its line in `spells`.
    pub about: String,
    /// Seen when it is used. If it wounds, leave out the full stop.
    pub line: Option<Line>,
    /// More for its help page.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub help: String,
    /// The level at which each class gets it.
    #[serde(default)]
    pub classes: BTreeMap<Class, i32>,
    /// The level at which each race gets it.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub races: BTreeMap<Race, i32>,
    /// The level at which each path gets it.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub paths: BTreeMap<String, i32>,
    /// Perks that are always at work, in place of `aim` and `effects`.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub passive: Perks,
    /// Required unless passive. What it is used on.
    #[serde(default = "myself")]
    pub aim: Aim,
    /// Makes it a move, which works in `no-magic` rooms and costs no blow.
    #[serde(default, rename = "move")]
    pub is_move: bool,
    /// Its cost in mana.
    #[serde(default)]
    pub mana: u16,
    /// Its cost in moves.
    #[serde(default)]
    pub moves: u16,
    /// The rounds until the user's next command; 1 by default.
    #[serde(default = "one_round")]
    pub wait: u8,
    /// The seconds until it can be used again.
    #[serde(default)]
    pub cooldown: u16,
    /// The apply that resists it; by default `save_spell`, or `save_rod` from a wand or staff.
    pub save: Option<Apply>,
    /// Openings or conditions, one of which its target must be in.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub needs: Vec<String>,
    /// Its strength, from 101 to 1000 percent, against each opening or condition.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub bonus: BTreeMap<String, u16>,
    /// The opening that it leaves, if all its effects work.
    pub opens: Option<String>,
    /// Required unless passive. What it does, in order.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub effects: Vec<Effect>,
}

fn myself() -> Aim {
    Aim::Myself
}

fn one_round() -> u8 {
    1
}

// One thing that a power does to what it is aimed at.
#[derive(Debug, Clone, PartialEq, Deserialize, serde::Serialize, schemars::JsonSchema)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Effect {
    /// With no element, no resistance counts.
    Damage {
        /// The element of its damage.
        element: Option<Element>,
        /// Required. Its strength, which is E in the formula for magic.
        power: u16,
        /// Whether it heals the caster by half of the damage.
        #[serde(default)]
        drain: bool,
    },
    /// Gives hit points back.
    Heal {
        /// Without one, it heals any alignment.
        element: Option<Element>,
        /// Required. Its strength, which is E in the formula for magic.
        power: u16,
    },
    Affect(Lasting),
    /// Ends whatever gives those affects.
    Cure(Vec<Affect>),
    /// Gives back moves and mana, and game hours of food and water.
    Restore {
        #[serde(default)]
        moves: u16,
        #[serde(default, skip_serializing_if = "is_zero")]
        mana: u16,
        #[serde(default)]
        food: u16,
        #[serde(default)]
        water: u16,
    },
    /// A melee blow, with that percent of the damage.
    Strike {
        percent: u16,
        attack: Attack,
        #[serde(default)]
        from_behind: bool,
    },
    /// That percentage of the hit points of a par player of the user's level. Armour is no help.
    Smash {
        element: Option<Element>,
        percent: u16,
    },
    /// The foe fights the user, and nobody else for that many seconds.
    Taunt(u8),
    /// The user slips out of the fight.
    Escape,
    /// For that many rounds.
    Stun(u8),
    /// A creature of that name, which fights for the caster for so long.
    Conjure {
        name: String,
        seconds: u16,
    },
    Dispel,
    Recall,
    Teleport,
    Summon,
    Identify,
    Locate,
    ChangeWeather,
    Rescue,
    Disarm,
    Steal,
    Pick,
    Track,
    /// Ends all that a friend is under, for good or ill.
    Cancel,
    /// Ends the fights in the room.
    Calm,
    /// Ends invisibility and hiding in the room.
    Reveal,
    ChangeSex,
    Spring,
    Recharge,
    /// Takes the caster to someone.
    Gate,
    /// Opens a portal to someone.
    Portal,
}

fn is_zero(amount: &u16) -> bool {
    *amount == 0
}

/// An effect that lasts a while.
#[derive(Debug, Clone, Default, PartialEq, Deserialize, serde::Serialize, schemars::JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Lasting {
    /// Required. How long it lasts, from 1 to 86400.
    pub seconds: u32,
    /// The affects that the target has meanwhile.
    pub gives: Vec<Affect>,
    /// What it adds to the target; positive is always a benefit.
    pub applies: BTreeMap<Apply, i32>,
    /// The perks that the target has meanwhile.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub perks: Perks,
    /// It is an attack, and can be resisted.
    pub hostile: bool,
    /// Told to whoever gets it.
    pub feels: String,
}

impl Effect {
    pub fn element(&self) -> Option<&Element> {
        match self {
            Effect::Damage { element, .. } | Effect::Heal { element, .. } | Effect::Smash { element, .. } => {
                element.as_ref()
            }
            _ => None,
        }
    }
}

impl Power {
    pub fn is_passive(&self) -> bool {
        !self.passive.is_empty()
    }

    pub fn is_spell(&self) -> bool {
        !self.is_move && !self.is_ability && !self.is_passive()
    }

    /// The perks that its lasting effects give.
    pub fn lasting_perks(&self) -> impl Iterator<Item = &Perks> {
        self.effects.iter().filter_map(|effect| match effect {
            Effect::Affect(lasting) => Some(&lasting.perks),
            _ => None,
        })
    }

    /// Whether heavy armour can spoil it.
    pub fn is_delicate(&self) -> bool {
        let is_stealth = |effect: &Effect| match effect {
            Effect::Strike { from_behind, .. } => *from_behind,
            Effect::Affect(lasting) => lasting.gives.iter().any(|given| matches!(given, Affect::Sneak | Affect::Hide)),
            Effect::Steal | Effect::Escape => true,
            _ => false,
        };
        self.is_spell() || self.effects.iter().any(is_stealth)
    }

    /// Whether it is better against a target in that state, or needs one.
    pub fn exploits(&self, state: &str) -> bool {
        self.bonus.contains_key(state) || self.needs.iter().any(|needed| needed == state)
    }

    /// What works against it once it has been warned of.
    pub fn answers(&self) -> &[Answer] {
        match self.aim {
            _ if !self.answers.is_empty() => &self.answers,
            Aim::Foe => &[Answer::Stun, Answer::Brace],
            Aim::Foes => &[Answer::Stun, Answer::Duck],
            _ => &[Answer::Stun],
        }
    }

    /// The lowest level at which a player of that class and race has it, if they ever do.
    pub fn level_for(&self, class: &str, race: Option<&str>) -> Option<i32> {
        let by_race = race.and_then(|race| self.level_for_race(race));
        self.level_for_class(class).into_iter().chain(by_race).min()
    }

    pub fn level_for_class(&self, class: &str) -> Option<i32> {
        self.classes.iter().find(|(learner, _)| learner.as_str() == class).map(|(_, &level)| level)
    }

    pub fn level_for_race(&self, race: &str) -> Option<i32> {
        self.races.iter().find(|(learner, _)| learner.as_str() == race).map(|(_, &level)| level)
    }

    /// Whether no player comes by it through a class, a race or the bestiary.
    pub fn has_no_learners(&self) -> bool {
        self.classes.is_empty() && self.races.is_empty() && self.paths.is_empty() && !self.is_ability
    }

    /// The command that uses it, if it is a class move: the first word of its name.
    pub fn verb(&self) -> Option<&str> {
        let first_word = self.name.split(' ').next()?;
        let is_typed = self.is_move && !self.is_ability && first_word.starts_with(char::is_alphabetic);
        is_typed.then_some(first_word)
    }

    /// The character that stands for it in the HUD: its own, or else one for its first effect.
    pub fn symbol(&self, rules: &Ruleset) -> char {
        let by_effect = match self.effects.first() {
            Some(Effect::Damage { element: Some(element), .. }) => {
                rules.element(element).map_or('>', |element| element.symbol)
            }
            Some(Effect::Heal { .. } | Effect::Cure(_)) => '+',
            Some(Effect::Damage { .. } | Effect::Strike { .. } | Effect::Smash { .. }) => '>',
            _ => 'o',
        };
        self.symbol.unwrap_or(by_effect)
    }
}
