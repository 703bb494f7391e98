//! Mobiles: the characters that no player controls.

use std::collections::BTreeMap;

use enumset::EnumSet;

use super::Extra;
use crate::area::Source;
use crate::rules::balance::{Row, Tables};
use crate::rules::depth::Depth;
use crate::rules::{Affect, Alignment, Attack, Element, Gold, Position, Race, Sex, Vnum, named, progress};
use crate::text::Markup;

named! {
    /// A way in which a mobile behaves, or something that cannot be done to it.
    pub enum MobileFlag as "mobile flag" {
        Sentinel, StayArea, Scavenger, Aggressive, AttacksGood, AttacksNeutral, AttacksEvil, Wimpy, Memory, Helper,
        Protected, Aware, NoCharm, NoSummon, NoSleep, NoBash, NoBlind,
        Healer, Trainer, Repairer, Banker, Changer, Postmaster, Innkeeper, Sparring, Ambusher, Reforger,
    }
}

/// A mobile as its builder wrote it, from which each live one is made.
#[derive(Debug, Clone, PartialEq)]
pub struct MobileProto {
    pub vnum: Vnum,
    pub source: Source,
    pub keywords: String,
    /// As used in a sentence: "a grey heron".
    pub name: String,
    /// Its line in a room.
    pub look: Markup,
    pub description: Markup,
    pub extras: Vec<Extra>,
    pub level: i32,
    pub stats: Row,
    pub attack: Attack,
    pub gold: Gold,
    /// `None` follows from its level and toughness.
    pub xp: Option<u64>,
    pub alignment: Alignment,
    pub race: Option<Race>,
    pub sex: Sex,
    pub position: Position,
    pub flags: EnumSet<MobileFlag>,
    pub affects: EnumSet<Affect>,
    pub resist: BTreeMap<Element, i32>,
    /// The names of the powers that it uses in a fight.
    pub casts: Vec<String>,
    /// A mobile that has any is a boss. They are in the order in which they come.
    pub phases: Vec<super::Phase>,
    /// Its own, before its floor adds to them.
    pub depth: Depth,
    /// With none, it is told from its keywords.
    pub family: Option<String>,
    /// For the bestiary, in place of the description.
    pub lore: Markup,
    /// It answers `talk` with one of these.
    pub says: Vec<String>,
    /// Lines that those in its room are told now and then.
    pub ambient: Vec<String>,
    pub topics: Vec<super::Topic>,
    /// The stops of its day, in the order of their hours.
    pub routine: Vec<super::Stop>,
    pub drops: Vec<super::LootDrop>,
    pub triggers: Vec<Vnum>,
    pub programs: Vec<super::Program>,
    pub special: Option<crate::area::Special>,
    pub allow: super::Waivers,
}

impl MobileProto {
    /// A mobile that is nothing but its words and its level.
    pub fn plain(vnum: Vnum, keywords: String, name: String, look: Markup, level: i32) -> MobileProto {
        MobileProto {
            vnum,
            source: Source::default(),
            keywords,
            name,
            look,
            description: Markup::default(),
            extras: Vec::new(),
            level,
            stats: Row::default(),
            attack: Attack::HIT,
            gold: Gold::NONE,
            xp: None,
            alignment: Alignment::default(),
            race: None,
            sex: Sex::Neuter,
            position: Position::Standing,
            flags: EnumSet::empty(),
            affects: EnumSet::empty(),
            resist: BTreeMap::new(),
            casts: Vec::new(),
            phases: Vec::new(),
            says: Vec::new(),
            ambient: Vec::new(),
            topics: Vec::new(),
            routine: Vec::new(),
            drops: Vec::new(),
            depth: Default::default(),
            family: None,
            lore: Markup::default(),
            triggers: Vec::new(),
            programs: Vec::new(),
            special: None,
            allow: Default::default(),
        }
    }

    pub fn offers_a_service(&self) -> bool {
        use MobileFlag::*;
        !self.flags.is_disjoint(Healer | Trainer | Repairer | Banker | Changer | Postmaster | Innkeeper | Reforger)
    }

    pub fn has(&self, flag: MobileFlag) -> bool {
        self.flags.contains(flag)
    }

    /// The XP that the whole of a kill is worth, at that depth.
    pub fn xp_at(&self, depth: Depth, tables: &Tables) -> u64 {
        let base = self.xp.unwrap_or_else(|| progress::mobile_xp(self.level, self.stats, tables.mobile(self.level)));
        (base as f64 * depth.xp_factor()).round() as u64
    }

    /// A line for each of its numbers, with that of its level's row.
    pub fn beside_its_row(&self, tables: &Tables) -> Vec<String> {
        let Row { thac0, ac, hp, damage } = self.stats;
        let row = tables.mobile(self.level);
        vec![
            format!("Level {}, worth {} XP", self.level, self.xp_at(self.depth, tables)),
            format!("Hit points {} ({hp}); its row has {}", hp.average(), row.hp.average()),
            format!("Damage {} ({damage}); its row has {}", damage.average(), row.damage.average()),
            format!("THAC0 {thac0} and AC {ac}; its row has {} and {}", row.thac0, row.ac),
        ]
    }

    pub fn is_boss(&self) -> bool {
        !self.phases.is_empty()
    }
}
