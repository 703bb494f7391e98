//! The creatures of a floor, made to the measure of its depth, its twist and its party.

use std::sync::Arc;

use rand::Rng;
use rand::seq::IndexedRandom;

use crate::area::{Atlas, CreatureBand, Dungeon, MobileFlag, MobileProto, Twist};
use crate::rules::balance::Row;
use crate::rules::{Position, Random, Vnum, depth};

/// A dungeon's packs and guardians are written for a party of this size.
const PAR_PARTY: f64 = 3.0;
const MOST_IN_A_ROOM: u32 = 20;

/// How hard one floor is.
pub(super) struct Measure<'a> {
    atlas: &'a Atlas,
    twist: Option<&'a Twist>,
    /// These two are means. A creature or a pack has one of the whole numbers on either side.
    level: f64,
    pack: f64,
    /// The party's size as a share of a par party's.
    party: f64,
}

/// How far a floor is on the way from the first to the limit, by the same curve as a creature's depth stats.
pub(super) fn progress(atlas: &Atlas, dungeon: &Dungeon, floor: u32) -> f64 {
    depth::progress(floor.saturating_sub(dungeon.first_floor), atlas.balance.depth_a_floor)
}

fn between([first, limit]: [u32; 2], progress: f64) -> f64 {
    f64::from(first) + f64::from(limit - first) * progress
}

/// The mean level of a floor's creatures.
pub(super) fn level(atlas: &Atlas, dungeon: &Dungeon, floor: u32) -> f64 {
    between(dungeon.levels, progress(atlas, dungeon, floor))
}

/// Rounds up or down, so that the mean is kept.
fn rounded(amount: f64, random: &mut Random) -> u32 {
    amount as u32 + u32::from(random.random_bool(amount.fract()))
}

fn share(percent: u32) -> f64 {
    f64::from(percent) / 100.0
}

impl<'a> Measure<'a> {
    pub fn new(atlas: &'a Atlas, dungeon: &Dungeon, floor: u32, twist: Option<&'a Twist>, size: usize) -> Measure<'a> {
        let party = size as f64 / PAR_PARTY;
        let pack = between(dungeon.packs, progress(atlas, dungeon, floor)) * party;
        let pack = pack.max(1.0) * twist.map_or(1.0, |twist| share(twist.packs));
        Measure { atlas, twist, level: level(atlas, dungeon, floor), pack, party }
    }

    pub fn pack(&self, band: &CreatureBand, random: &mut Random) -> Vec<Arc<MobileProto>> {
        let count = rounded(self.pack, random).clamp(1, MOST_IN_A_ROOM);
        let mut pack = Vec::new();
        for _ in 0..count {
            let kind = band.mobiles.choose(random).copied();
            pack.extend(kind.and_then(|vnum| self.creature(vnum, 1.0, random)));
        }
        pack
    }

    /// It has fewer hit points for fewer than a par party. The rules for bosses see to a larger one.
    pub fn guardian(&self, vnum: Vnum, random: &mut Random) -> Option<Arc<MobileProto>> {
        self.creature(vnum, self.party.min(1.0), random)
    }

    fn creature(&self, vnum: Vnum, hit_points: f64, random: &mut Random) -> Option<Arc<MobileProto>> {
        use MobileFlag::*;
        let written = self.atlas.mobiles.get(&vnum)?;
        let level = rounded(self.level, random) as i32;
        let hit_points = hit_points * self.twist.map_or(1.0, |twist| share(twist.hit_points));
        // A floor could not be cleared of one that cannot be killed, or that has been led off it.
        let flags = (written.flags - Protected - Sparring - Wimpy) | Sentinel | Aggressive | Ambusher | Helper;
        let mut proto = MobileProto {
            level,
            stats: self.stats(written, level, hit_points),
            flags: flags | NoCharm | NoSummon,
            position: Position::Standing,
            routine: Vec::new(),
            ..MobileProto::clone(written)
        };
        if let Some(twist) = self.twist {
            for (element, &amount) in &twist.creatures.resist {
                proto.resist.insert(self.atlas.rules.element_id(element), amount);
            }
            proto.casts.extend(twist.creatures.abilities.iter().cloned());
        }
        Some(Arc::new(proto))
    }

    /// The creature stands to the row of its new level as it did to that of its own.
    fn stats(&self, written: &MobileProto, level: i32, hit_points: f64) -> Row {
        let own = written.stats;
        let old_row = self.atlas.balance.mobile(written.level);
        let new_row = self.atlas.balance.mobile(level);
        Row {
            thac0: own.thac0 + new_row.thac0 - old_row.thac0,
            ac: own.ac + new_row.ac - old_row.ac,
            hp: own.hp.times(hit_points * new_row.hp.average() / old_row.hp.average().max(1.0)),
            damage: own.damage.times(new_row.damage.average() / old_row.damage.average().max(1.0)),
        }
    }
}
