//! Where things are worn, and what they can do for the wearer.

use super::{Stat, named};

named! {
    /// Where an object may be worn.
    pub enum WearSpot as "place to wear" {
        Finger, Neck, Body, Head, Legs, Feet, Hands, Arms, Shield, About, Waist, Wrist, Wield, Hold,
    }
}

named! {
    /// One place on one body, in the order of the Diku family's numbers.
    pub enum Slot as "slot" {
        Light, RightFinger, LeftFinger, Neck, Throat, Body, Head, Legs, Feet, Hands, Arms, Shield, About, Waist,
        RightWrist, LeftWrist, Wield, Hold,
    }
}

impl WearSpot {
    /// The slots that an object worn here may take, in the order in which they are tried.
    pub fn slots(self) -> &'static [Slot] {
        match self {
            WearSpot::Finger => &[Slot::RightFinger, Slot::LeftFinger],
            WearSpot::Neck => &[Slot::Neck, Slot::Throat],
            WearSpot::Body => &[Slot::Body],
            WearSpot::Head => &[Slot::Head],
            WearSpot::Legs => &[Slot::Legs],
            WearSpot::Feet => &[Slot::Feet],
            WearSpot::Hands => &[Slot::Hands],
            WearSpot::Arms => &[Slot::Arms],
            WearSpot::Shield => &[Slot::Shield],
            WearSpot::About => &[Slot::About],
            WearSpot::Waist => &[Slot::Waist],
            WearSpot::Wrist => &[Slot::RightWrist, Slot::LeftWrist],
            WearSpot::Wield => &[Slot::Wield],
            WearSpot::Hold => &[Slot::Hold],
        }
    }
}

impl Slot {
    /// How much a point of ac-apply here counts in the melee formula.
    pub fn armor_weight(self) -> f64 {
        match self {
            Slot::Shield => 4.0,
            Slot::Body => 2.0,
            Slot::Head | Slot::Legs | Slot::Feet => 1.0,
            _ => 0.0,
        }
    }
}

named! {
    /// A number that gear or a spell changes. Positive is always a benefit.
    pub enum Apply as "apply" {
        Str, Int, Wis, Dex, Con, Cha, Hitroll, Damroll, Armor, MaxHit, HitPoints, Mana, Move,
        SaveParalysis, SaveRod, SavePetrification, SaveBreath, SaveSpell, Age, Height, Weight,
    }
}

impl From<Stat> for Apply {
    fn from(stat: Stat) -> Apply {
        match stat {
            Stat::Str => Apply::Str,
            Stat::Int => Apply::Int,
            Stat::Wis => Apply::Wis,
            Stat::Dex => Apply::Dex,
            Stat::Con => Apply::Con,
            Stat::Cha => Apply::Cha,
        }
    }
}

named! {
    /// A condition that a character has or has not.
    pub enum Affect as "affect" {
        Infravision, Light, DetectMagic, DetectAlign, DetectInvisible, SenseLife, Farsee, Allsight,
        WaterBreath, WaterWalk, Flying, Invisible, Sneak, Hide, Evade, Haste, Sanctuary, Globe,
        ProtectAlign, ProtectEvil, ProtectGood, AntiSummon, NoTrack, NonDetect, HideEq, NolocEq,
        ResistFire, ResistWater, ResistEarth, ResistWind, ResistHoly, ResistDark,
        ImmuneFire, ImmuneWater, ImmuneEarth, ImmuneWind, ImmuneHoly, ImmuneDark,
        Blind, Curse, Poison, Sleep, Charm, PassDoor, Slow, Plague,
    }
}

impl Affect {
    /// Whether it harms the one who has it, so that giving it to someone is an attack.
    pub fn is_hostile(self) -> bool {
        matches!(
            self,
            Affect::Blind
                | Affect::Curse
                | Affect::Poison
                | Affect::Sleep
                | Affect::Charm
                | Affect::Slow
                | Affect::Plague
        )
    }
}
