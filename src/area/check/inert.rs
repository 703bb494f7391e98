//! What loads but does nothing in play, so that no builder counts on it.

use enumset::{EnumSet, enum_set};

use crate::area::{Atlas, Findings, Function, MobileFlag, ObjectType, RoomFlag};
use crate::rules::{Affect, Apply};

const WORKING_AFFECTS: EnumSet<Affect> = enum_set!(
    Affect::Infravision
        | Affect::Light
        | Affect::DetectMagic
        | Affect::DetectAlign
        | Affect::DetectInvisible
        | Affect::SenseLife
        | Affect::Farsee
        | Affect::Allsight
        | Affect::WaterBreath
        | Affect::WaterWalk
        | Affect::Flying
        | Affect::Invisible
        | Affect::Sneak
        | Affect::Hide
        | Affect::Sanctuary
        | Affect::Blind
        | Affect::Curse
);
const INERT_ROOM_FLAGS: EnumSet<RoomFlag> = enum_set!(RoomFlag::NoMagic | RoomFlag::NoTrack);
const INERT_MOBILE_FLAGS: EnumSet<MobileFlag> = enum_set!(
    MobileFlag::Aware
        | MobileFlag::NoCharm
        | MobileFlag::NoSummon
        | MobileFlag::NoSleep
        | MobileFlag::NoBash
        | MobileFlag::NoBlind
);

pub fn check(atlas: &Atlas, findings: &mut Findings) {
    for room in atlas.rooms.values() {
        let mut note = |what: &str| findings.no_effect(&room.source, Some(room.vnum), what);
        (room.flags & INERT_ROOM_FLAGS).iter().for_each(|flag| note(&format!("the room flag '{flag}'")));
        if room.floor > 0 {
            note("'floor'");
        }
    }
    for mobile in atlas.mobiles.values() {
        let mut note = |what: &str| findings.no_effect(&mobile.source, Some(mobile.vnum), what);
        (mobile.flags & INERT_MOBILE_FLAGS).iter().for_each(|flag| note(&format!("the mobile flag '{flag}'")));
        (mobile.affects - WORKING_AFFECTS).iter().for_each(|affect| note(&format!("the affect '{affect}'")));
        if !mobile.resist.is_empty() {
            note("'resist'");
        }
    }
    for object in atlas.objects.values() {
        let mut note = |what: &str| findings.no_effect(&object.source, Some(object.vnum), what);
        (object.affects - WORKING_AFFECTS).iter().for_each(|affect| note(&format!("the affect '{affect}'")));
        for (apply, _) in object.applies.iter().filter(|(apply, _)| is_inert(*apply)) {
            note(&format!("the apply '{apply}'"));
        }
        if matches!(object.function, Function::Magic(_))
            || matches!(object.kind, ObjectType::Pen | ObjectType::Furniture)
        {
            note(&format!("the object type '{}'", object.kind));
        }
    }

    atlas.quests.values().for_each(|quest| findings.no_effect(&quest.source, Some(quest.vnum), "a quest"));
    atlas.triggers.values().for_each(|trigger| findings.no_effect(&trigger.source, Some(trigger.vnum), "a trigger"));
}

fn is_inert(apply: Apply) -> bool {
    use Apply::*;
    matches!(apply, Int | SaveParalysis | SaveRod | SavePetrification | SaveBreath | SaveSpell | Age | Height | Weight)
}
