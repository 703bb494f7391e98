//! Which powers a character has, and what the passive ones and its armour make of it.

use super::character::Bonuses;
use super::{CharId, Character, World};
use crate::area::{MobileProto, ObjectProto, Power};
use crate::rules::{Affect, Perk, Slot};

/// Each pound of armour too many adds this to the chance of a fumble.
const FUMBLE_PERCENT_A_POUND: u64 = 2;
const MOST_FUMBLE_PERCENT: u64 = 50;

impl Character {
    pub fn knows(&self, power: &Power) -> bool {
        match self.player() {
            Some(player) => {
                player.learnt.contains(&power.name) || self.level_for(power).is_some_and(|needed| needed <= self.level)
            }
            None => self.mobile().is_some_and(|mobile| mobile_knows(&mobile.proto, self.level, power)),
        }
    }

    pub fn perk(&self, perk: Perk) -> i32 {
        let range = perk.range();
        self.bonuses.perks[perk as usize].clamp(*range.start(), *range.end())
    }
}

fn mobile_knows(proto: &MobileProto, level: i32, power: &Power) -> bool {
    if proto.casts.contains(&power.name) {
        return true;
    }
    let Some(special) = proto.special else { return false };
    special.powers().iter().any(|&(needed, name)| needed <= level && name == power.name)
}

impl World {
    /// Adds the perks of passive powers, of lasting effects and of a boss's phase.
    pub(super) fn add_perks(&self, character: &Character, bonuses: &mut Bonuses) {
        let has_no_powers = character.mobile().is_some_and(|mobile| mobile.proto.casts.is_empty());
        if !has_no_powers {
            for power in self.atlas.powers.iter().filter(|power| power.is_passive() && character.knows(power)) {
                bonuses.add_perks(&power.passive);
            }
        }
        // A lasting effect is saved by its power's name, so its perks are always those of today's data.
        for power in character.timed.iter().filter_map(|timed| self.atlas.power(&timed.source)) {
            for perks in power.lasting_perks() {
                bonuses.add_perks(perks);
            }
        }
        if let Some(phase) = character.mobile().and_then(|mobile| mobile.phase()) {
            bonuses.add_perks(&phase.perks);
        }
    }

    /// Adds what the twist of the character's room gives their side. A minion is on the players'.
    pub(super) fn add_twist(&self, character: &Character, bonuses: &mut Bonuses) {
        let Some(twist) = self[character.room].twist() else { return };
        let (perks, affects) = if character.is_player() || character.is_under(Affect::Charm) {
            (&twist.players.perks, &twist.players.affects)
        } else {
            (&twist.creatures.perks, &twist.creatures.affects)
        };
        bonuses.add_perks(perks);
        bonuses.affects.extend(affects.iter().copied());
    }

    /// The pounds of armour on the five places where it counts most.
    pub fn armor_weight(&self, id: CharId) -> u64 {
        let pieces = self[id].worn().filter(|(slot, _)| slot.armor_weight() > 0.0);
        pieces.map(|(_, item)| u64::from(self[item].proto.weight)).sum()
    }

    /// Whether that piece, in place of what is worn there, would be more armour than the character's class manages.
    pub fn would_hamper(&self, id: CharId, proto: &ObjectProto, slot: Slot) -> bool {
        let Some(limit) = self[id].class().and_then(|class| class.armor_limit) else { return false };
        let replaced = self[id].wearing(slot).map_or(0, |item| self[item].proto.weight);
        let weight = self.armor_weight(id) + u64::from(proto.weight);
        slot.armor_weight() > 0.0 && weight > u64::from(limit) + u64::from(replaced)
    }

    /// The chance that heavy armour spoils a spell or a piece of stealth.
    pub fn fumble_percent(&self, id: CharId) -> u32 {
        let Some(limit) = self[id].class().and_then(|class| class.armor_limit) else { return 0 };
        let excess = self.armor_weight(id).saturating_sub(limit.into());
        (excess * FUMBLE_PERCENT_A_POUND).min(MOST_FUMBLE_PERCENT) as u32
    }
}
