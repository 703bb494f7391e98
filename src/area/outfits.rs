//! What mobiles wear.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Action, Atlas, Load, ObjectProto, Wearing};
use crate::rules::{Slot, Vnum};

/// What someone wears, and where.
pub type Outfit = Vec<(Slot, Arc<ObjectProto>)>;

impl Atlas {
    /// What the first reset of each mobile has it wear.
    pub fn outfits(&self) -> BTreeMap<Vnum, Outfit> {
        let mut outfits = BTreeMap::new();
        for reset in self.zones.iter().flat_map(|zone| &zone.resets) {
            if let Action::Mobile { mobile, things, .. } = &reset.action {
                outfits.entry(*mobile).or_insert_with(|| self.outfit(things));
            }
        }
        outfits
    }

    fn outfit(&self, things: &[Load]) -> Outfit {
        let mut outfit = Outfit::new();
        for load in things {
            let Some(object) = self.objects.get(&load.object) else { continue };
            let is_free = |slot: &Slot| outfit.iter().all(|(taken, _)| taken != slot);
            let slot = match load.wearing {
                Wearing::No => None,
                Wearing::WhereItFits => object.natural_slots().find(is_free),
                Wearing::In(slot) => Some(slot).filter(is_free),
            };
            outfit.extend(slot.map(|slot| (slot, object.clone())));
        }
        outfit
    }
}
