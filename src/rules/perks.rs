//! Perks: the percentages by which passive powers, stances and a boss's phases bend a fight.

use std::collections::BTreeMap;

use super::named;

named! {
    /// One way in which a fighter is better than the formulas make them. Each amount is a percentage.
    pub enum Perk as "perk" {
        ExtraBlow, OffHand, Critical, Damage, Venom, Archery, Parry, Dodge, Block, Riposte, Protection, Regeneration,
        SpellPower, Healing, Thrift,
    }
}

/// Some perks, each with its amount.
pub type Perks = BTreeMap<Perk, i32>;

impl Perk {
    /// What the sum of all of a character's amounts is held to, so that no data makes anyone untouchable.
    pub fn range(self) -> std::ops::RangeInclusive<i32> {
        match self {
            Perk::ExtraBlow | Perk::OffHand => 0..=300,
            Perk::Critical | Perk::Venom | Perk::Riposte => 0..=100,
            Perk::Parry | Perk::Dodge | Perk::Block | Perk::Thrift => 0..=75,
            Perk::Damage | Perk::Archery | Perk::SpellPower | Perk::Healing => -90..=300,
            Perk::Protection => -100..=75,
            Perk::Regeneration => 0..=20,
        }
    }

    /// It may name the game's words, as in `{spells}`.
    pub fn describe(self, amount: i32) -> String {
        match self {
            Perk::ExtraBlow => format!("{amount}% chance of an extra blow"),
            Perk::OffHand => format!("a second weapon strikes for {amount}%"),
            Perk::Critical => format!("{amount:+}% critical hits"),
            Perk::Damage => format!("{amount:+}% damage with weapons"),
            Perk::Venom => format!("{amount}% of wounds poison"),
            Perk::Archery => format!("{amount:+}% damage with shots"),
            Perk::Parry => format!("{amount}% of blows parried"),
            Perk::Dodge => format!("{amount}% of blows dodged"),
            Perk::Block => format!("{amount}% of blows caught on a shield"),
            Perk::Riposte => format!("{amount}% of parries strike back"),
            Perk::Protection => format!("{:+}% damage taken", -amount),
            Perk::Regeneration => format!("{amount}% of {{hit_points}} back each round"),
            Perk::SpellPower => format!("{amount:+}% damage with {{spells}}"),
            Perk::Healing => format!("{amount:+}% healing"),
            Perk::Thrift => format!("{amount}% off the cost in {{mana}}"),
        }
    }
}

/// The factor that adds so many percent.
pub fn plus_percent(percent: i32) -> f64 {
    1.0 + f64::from(percent) / 100.0
}
