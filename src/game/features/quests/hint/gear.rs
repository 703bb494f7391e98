//! Hints about gear that is worth buying.

use super::{Guide, Hint};
use crate::area::{ObjectProto, Shop};
use crate::game::engine::things::wear;

/// Gear that is more than this many levels below the player is not worth a walk.
const OUTGROWN_GEAR: i32 = 7;

/// How good a piece of gear is: its damage if it is a weapon, and otherwise its armour. Ranged weapons do not count.
fn gear_score(proto: &ObjectProto) -> f64 {
    match proto.weapon() {
        Some(weapon) if weapon.range.is_some() => 0.0,
        Some(weapon) => weapon.damage.average(),
        None => proto.armor.into(),
    }
}

impl Guide<'_> {
    /// Points to the nearest shop that sells something better than the player wears, at a price that they can pay.
    pub(super) fn buy_gear(&self) -> Option<Hint> {
        let options = self.world.atlas.shops.iter().filter_map(|shop| {
            let ware = self.best_ware(shop)?;
            let room = self.rooms_with(shop.keeper?).next()?;
            Some((ware, room))
        });
        let (ware, room) = self.nearest(options)?;
        Some(self.hint(format!("You could afford better gear, such as {}.", ware.name), room))
    }

    /// The dearest upgrade in the shop that the player can pay for and use.
    fn best_ware(&self, shop: &Shop) -> Option<&ObjectProto> {
        let world = self.world;
        let can_afford = |proto: &ObjectProto| proto.value.0 * u64::from(shop.markup) / 100 <= world[self.me].gold().0;
        let can_use = |proto: &ObjectProto| wear::may_use(world, self.me, proto).is_ok();
        let wares = shop.sells.iter().filter_map(|vnum| world.atlas.objects.get(vnum));
        let suitable = wares.filter(|proto| self.is_upgrade(proto) && can_afford(proto) && can_use(proto));
        let best = suitable.max_by_key(|proto| proto.value)?;
        Some(best)
    }

    fn is_upgrade(&self, proto: &ObjectProto) -> bool {
        let Some(slot) = proto.slots().next() else { return false };
        let worn = self.world[self.me].wearing(slot);
        let worn_score = worn.map_or(0.0, |item| gear_score(&self.world[item].proto));
        let is_outgrown = self.world[self.me].level - proto.level > OUTGROWN_GEAR;
        gear_score(proto) > worn_score + 1.0 && !is_outgrown && !self.world.would_hamper(self.me, proto, slot)
    }
}
