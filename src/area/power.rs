//! Powers: spells, class moves and creatures' abilities, which share one form.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::Ruleset;
use crate::rules::{Affect, Apply, Attack, Class, Element, Race, named};

named! {
    /// What the words after a power's name pick out.
    pub enum Aim as "aim" { Foe, Foes, Friend, Party, Myself, Item, Far, Words }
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
    #[serde(default)]
    pub name: String,
    /// One character, for the HUD.
    pub symbol: Option<char>,
    /// What a mobile is seen to do a round before it uses it, as in "draws a long breath".
    pub warning: Option<String>,
    pub about: String,
    /// More, for its page of help.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub help: String,
    /// The level at which each class has it.
    #[serde(default)]
    pub classes: BTreeMap<Class, i32>,
    /// The level at which each race has it, whatever the class.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub races: BTreeMap<Race, i32>,
    pub aim: Aim,
    /// A move is done with the body: it works where magic does not, and does not take the place of the round's blow.
    #[serde(default, rename = "move")]
    pub is_move: bool,
    #[serde(default)]
    pub mana: u16,
    #[serde(default)]
    pub moves: u16,
    /// In rounds.
    #[serde(default = "one_round")]
    pub wait: u8,
    /// In seconds.
    #[serde(default)]
    pub cooldown: u16,
    /// The apply that helps against it, if not `save_spell`.
    pub save: Option<Apply>,
    pub effects: Vec<Effect>,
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
        element: Option<Element>,
        power: u16,
        #[serde(default)]
        drain: bool,
    },
    Heal {
        element: Option<Element>,
        power: u16,
    },
    Affect(Lasting),
    Cure(Vec<Affect>),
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
    pub seconds: u32,
    pub gives: Vec<Affect>,
    pub applies: BTreeMap<Apply, i32>,
    /// It is an attack, and can be resisted.
    pub hostile: bool,
    /// Told to whoever gets it.
    pub feels: String,
}

impl Power {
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
        self.classes.is_empty() && self.races.is_empty() && !self.is_ability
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
            Some(Effect::Damage { .. } | Effect::Strike { .. }) => '>',
            _ => 'o',
        };
        self.symbol.unwrap_or(by_effect)
    }
}
