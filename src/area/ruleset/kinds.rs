//! The kinds of name that a game's data defines, for the check and the schemas.

use super::{Ruleset, names_of};
use crate::rules::{Attack, Named, Virtue};

/// A kind of name.
#[derive(Clone, Copy)]
pub enum NameKind {
    Class,
    Race,
    Group,
    WeaponSkill,
    Element,
    Attack,
    Path,
    Opening,
    /// An opening or a condition.
    State,
}

impl NameKind {
    pub fn what(self, rules: &Ruleset) -> &'static str {
        match self {
            NameKind::Class => "class",
            NameKind::Race => "race",
            NameKind::Group if rules.races.is_empty() => "alignment or class",
            NameKind::Group => "alignment, class or race",
            NameKind::WeaponSkill => "weapon skill",
            NameKind::Element => "element",
            NameKind::Attack => "attack",
            NameKind::Path => "path",
            NameKind::Opening => "opening",
            NameKind::State => "opening or condition",
        }
    }

    /// The file in which one is defined.
    pub fn file(self) -> &'static str {
        match self {
            NameKind::Class | NameKind::Group | NameKind::Path => "data/classes.toml",
            NameKind::Race => "data/races.toml",
            NameKind::WeaponSkill => "data/skills.toml",
            NameKind::Element => "[elements] in data/words.toml",
            NameKind::Attack => "[attacks] in data/words.toml",
            NameKind::Opening | NameKind::State => "[openings] in data/combat.toml",
        }
    }

    pub fn is_defined(self, name: &str, rules: &Ruleset) -> bool {
        match self {
            NameKind::Class => rules.class(name).is_some(),
            NameKind::Race => rules.race(name).is_some(),
            NameKind::Group => Virtue::from_name(name).is_some() || rules.class(name).or(rules.race(name)).is_some(),
            NameKind::WeaponSkill => rules.weapon_skills().any(|skill| skill.id.as_str() == name),
            NameKind::Element => rules.elements.iter().any(|element| element.id.as_str() == name),
            NameKind::Attack => rules.attacks.contains_key(&Attack::new(name)),
            NameKind::Path | NameKind::Opening | NameKind::State => self.names(rules).contains(&name),
        }
    }

    pub fn names(self, rules: &Ruleset) -> Vec<&str> {
        match self {
            NameKind::Class => names_of(&rules.classes),
            NameKind::Race => names_of(&rules.races),
            NameKind::Group => {
                let alignments = Virtue::ALL.iter().map(|virtue| virtue.name());
                alignments.chain(NameKind::Class.names(rules)).chain(NameKind::Race.names(rules)).collect()
            }
            NameKind::WeaponSkill => rules.weapon_skills().map(|skill| skill.name.as_str()).collect(),
            NameKind::Element => rules.elements.iter().map(|element| element.name.as_str()).collect(),
            NameKind::Attack => rules.attacks.keys().map(Attack::as_str).collect(),
            NameKind::Path => rules.path_names(),
            NameKind::Opening => rules.combat.openings.keys().map(String::as_str).collect(),
            NameKind::State => rules.combat.states(),
        }
    }

    /// What happens in play to a name that the game lacks.
    pub fn without_it(self) -> &'static str {
        match self {
            NameKind::Class | NameKind::Race | NameKind::Group | NameKind::Path => "nobody is one",
            NameKind::Opening | NameKind::State => "no foe is ever in it",
            NameKind::WeaponSkill => "its weapons train the unarmed skill",
            NameKind::Element | NameKind::Attack => "nothing resists it",
        }
    }
}
