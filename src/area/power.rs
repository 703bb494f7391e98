//! Powers: spells, class moves and creatures' abilities, which share one form.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Deserialize;

use super::files::TextFile;
use super::native::Document;
use super::{Findings, MAX_APPLY};
use crate::rules::{Affect, Apply, Attack, Class, Element, named};

named! {
    /// What the words after a power's name pick out.
    pub enum Aim as "aim" { Foe, Foes, Friend, Party, Myself, Item, Far, Words }
}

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
    /// The level at which each class has it.
    #[serde(default)]
    pub classes: BTreeMap<Class, i32>,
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

pub(super) fn read(file: &TextFile, findings: &mut Findings) -> Vec<Arc<Power>> {
    let Some(mut document) = Document::parse(file, findings) else { return Vec::new() };
    let entries = document.named_tables::<Power>();
    let read = |(name, entry): (String, super::native::Entry<Power>)| {
        let (power, fields) = entry.open("the power", findings);
        Arc::new(checked(power, name.to_lowercase(), fields))
    };
    entries.into_iter().map(read).collect()
}

impl Power {
    pub fn symbol(&self) -> char {
        let by_effect = match self.effects.first() {
            Some(Effect::Damage { element: Some(element), .. }) => ['^', '~', '#', '%', '*', '&'][*element as usize],
            Some(Effect::Heal { .. } | Effect::Cure(_)) => '+',
            Some(Effect::Damage { .. } | Effect::Strike { .. }) => '>',
            _ => 'o',
        };
        self.symbol.unwrap_or(by_effect)
    }
}

pub(super) fn checked(power: Power, name: String, mut fields: super::native::Fields) -> Power {
    if power.effects.is_empty() {
        fields.invalid("effects", "it needs at least one");
    }
    for effect in &power.effects {
        let needs = match effect {
            Effect::Identify => Some(Aim::Item),
            Effect::Summon | Effect::Track => Some(Aim::Far),
            Effect::Locate | Effect::Steal | Effect::Pick => Some(Aim::Words),
            _ => None,
        };
        if needs.map_or(matches!(power.aim, Aim::Item | Aim::Far | Aim::Words), |aim| aim != power.aim) {
            fields.invalid(
                "aim",
                format_args!(
                    "an effect of '{name}' needs {}",
                    needs.map_or("to be aimed at someone here".into(), |aim| format!("aim = \"{aim}\""))
                ),
            );
        }
        if needs.is_some() && power.effects.len() > 1 {
            fields.invalid("effects", "identify, summon, track, locate, steal and pick each stand alone");
        }
        if let Effect::Affect(lasting) = effect {
            fields.within("effects", lasting.seconds, 1..=86_400);
            for &amount in lasting.applies.values() {
                fields.within("effects", amount, -MAX_APPLY..=MAX_APPLY);
            }
        }
    }
    Power { name, source: fields.source, ..power }
}
