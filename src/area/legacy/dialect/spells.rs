//! The family's spells, by number and by name, as ours.

use super::{Dialect, Lineage};
use crate::area::legacy::scan::values::nth;

impl Dialect {
    /// The name of the spell that has this number.
    pub fn spell(self, number: i64) -> Option<&'static str> {
        match (self.lineage(), number) {
            (_, 37) if self.is_smaug() => None,
            (_, 51) if self.is_smaug() => Some("shocking grasp"),
            (_, 84..=199 | 205..) if self.is_smaug() => None,
            (Lineage::Circle, _) | (_, ..=44) => circles_spell(number),
            (Lineage::Diku, 53) => Some("identify"),
            (Lineage::Diku, _) => None,
            (Lineage::Merc, 401 | 501) => Some(our_spell("general purpose")),
            (Lineage::Merc, 402 | 502) => Some(our_spell("high explosive")),
            (Lineage::Merc, _) => {
                let (_, name) = MERC_SPELLS.iter().find(|(slot, _)| *slot == number)?;
                Some(our_spell(name))
            }
        }
    }
}

fn circles_spell(number: i64) -> Option<&'static str> {
    #[rustfmt::skip]
    const FROM_ONE: [&str; 54] = [
        "armor", "teleport", "bless", "blindness", "burning hands", "call lightning", "charm person", "chill touch",
        "clone", "colour spray", "control weather", "create food", "create water", "cure blindness", "cure critical",
        "cure light", "curse", "detect alignment", "detect invisibility", "detect magic", "detect poison",
        "dispel evil", "earthquake", "enchant weapon", "energy drain", "fireball", "harm", "heal", "invisibility",
        "lightning bolt", "locate object", "magic missile", "poison", "protection from evil", "remove curse",
        "sanctuary", "shocking grasp", "sleep", "strength", "summon", "ventriloquate", "word of recall", "cure poison",
        "sense life", "animate dead", "dispel good", "group armor", "group heal", "group recall", "infravision",
        "waterwalk", "identify", "fly", "darkness",
    ];
    const FROM_201: [&str; 6] =
        ["identify", "fire breath", "gas breath", "frost breath", "acid breath", "lightning breath"];
    nth(&FROM_ONE, number.saturating_sub(1)).or(nth(&FROM_201, number.saturating_sub(201)))
}

/// The spells that Merc and ROM number otherwise than Circle does.
#[rustfmt::skip]
const MERC_SPELLS: &[(i64, &str)] = &[
    (53, "identify"), (56, "fly"), (57, "continual light"), (58, "know alignment"), (59, "dispel magic"),
    (61, "cure serious"), (62, "cause light"), (63, "cause critical"), (64, "cause serious"), (65, "flamestrike"),
    (66, "stone skin"), (67, "shield"), (68, "weaken"), (69, "mass invis"), (70, "acid blast"), (72, "faerie fire"),
    (73, "faerie fog"), (74, "pass door"), (77, "infravision"), (80, "create spring"), (81, "refresh"),
    (82, "change sex"), (83, "gate"), (200, "acid breath"), (201, "fire breath"), (202, "frost breath"),
    (203, "gas breath"), (204, "lightning breath"), (205, "general purpose"), (206, "high explosive"),
];

/// Spells of Merc's family that we lack or call otherwise, each with our nearest.
#[rustfmt::skip]
const NEAREST_SPELLS: &[(&str, &str)] = &[
    ("continual light", "light"), ("know alignment", "detect alignment"), ("detect evil", "detect alignment"),
    ("detect good", "detect alignment"), ("detect invis", "detect invisibility"), ("detect hidden", "sense life"),
    ("invis", "invisibility"), ("mass invis", "mass invisibility"), ("protection evil", "protection from evil"),
    ("protection", "protection from evil"), ("protection good", "protection from good"),
    ("giant strength", "strength"), ("farsight", "farsee"), ("general purpose", "magic missile"),
    ("high explosive", "colour spray"), ("color spray", "colour spray"), ("kindred strength", "strength"),
    ("aqua breath", "water breathing"), ("true sight", "detect invisibility"), ("float", "fly"), ("nexus", "portal"),
    ("astral walk", "gate"), ("pick lock", "pick"), ("remove poison", "cure poison"),
];

/// Our nearest to a spell of Merc's or ROM's.
pub fn our_spell(name: &str) -> &str {
    NEAREST_SPELLS.iter().find(|(theirs, _)| *theirs == name).map_or(name, |(_, ours)| ours)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_slots_of_mercs_two_missiles_are_spells_that_we_have() {
        for (slots, ours) in [([205, 401, 501], "magic missile"), ([206, 402, 502], "colour spray")] {
            for slot in slots {
                assert_eq!(Dialect::Merc.spell(slot), Some(ours), "{slot}");
            }
        }
    }
}
