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
    #[serde(default)]
    pub name: String,
    /// One character, for the HUD.
    pub symbol: Option<char>,
    /// What a mobile is seen to do a round before it uses it, as in "draws a long breath".
    pub warning: Option<String>,
    /// How many rounds ahead it warns.
    #[serde(default = "one_round")]
    pub windup: u8,
    /// What works against it once it has been warned of, if not the usual for its aim.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub answers: Vec<Answer>,
    pub about: String,
    /// What is seen when it is used. If it wounds, leave out the full stop.
    pub line: Option<Line>,
    /// More, for its page of help.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub help: String,
    /// The level at which each class has it.
    #[serde(default)]
    pub classes: BTreeMap<Class, i32>,
    /// The level at which each race has it, whatever the class.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub races: BTreeMap<Race, i32>,
    /// The level at which each path has it.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub paths: BTreeMap<String, i32>,
    /// With these it works by itself, and has no aim and no effects.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub passive: Perks,
    #[serde(default = "myself")]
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
    /// It can be used only on a target that is in one of these states.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub needs: Vec<String>,
    /// Its strength against a target in each of these states, as a percentage of the usual.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub bonus: BTreeMap<String, u16>,
    /// The opening that it leaves, if it works.
    pub opens: Option<String>,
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
    pub seconds: u32,
    pub gives: Vec<Affect>,
    pub applies: BTreeMap<Apply, i32>,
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
