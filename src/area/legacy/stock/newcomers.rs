//! Where a new character begins, and with what.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::services::has_midgaard;
use crate::area::scale::Members;
use crate::area::{Atlas, CodeBase, ObjectProto, ObjectType};
use crate::rules::melee::BARE_HANDS;
use crate::rules::{Class, Slot, Vnum};

/// What one code base gives a newcomer.
struct Welcome {
    school: Option<u32>,
    kit: &'static [u32],
    /// The weapons of the mage and the thief, of the cleric, and of all others.
    weapons: [u32; 3],
}

const ROMS: Welcome = Welcome { school: Some(3700), kit: &[3716, 3703, 3704, 3162], weapons: [3701, 3700, 3702] };
const SMAUGS: Welcome = Welcome { school: Some(10300), kit: &[10311, 10308, 10310], weapons: [10312, 10315, 10313] };
/// tbaMUD has a script dress the naked in these.
#[rustfmt::skip]
const TBAS: Welcome = Welcome {
    school: None,
    kit: &[3037, 3083, 3083, 3082, 3082, 3040, 3076, 3080, 3084, 3071, 3086, 3042, 3087, 3088, 3089, 3089, 3055],
    weapons: [3021; 3],
};

pub fn provide(members: &Members, atlas: &mut Atlas) {
    let Ok(start) = atlas.start_room(None) else { return };
    let zone = atlas.rooms[&start].zone.0;
    if !members.zones.contains(&zone) {
        return;
    }
    let stock = match members.code_base {
        CodeBase::Rom | CodeBase::Merc => Some(ROMS),
        CodeBase::Smaug => Some(SMAUGS),
        CodeBase::Tbamud if has_midgaard(atlas) => Some(TBAS),
        CodeBase::Tbamud | CodeBase::Circle | CodeBase::Diku => None,
    };
    let is_weapon = |vnum: &u32| atlas.objects.get(&Vnum(*vnum)).is_some_and(|object| object.weapon().is_some());
    let Some(stock) = stock.filter(|stock| stock.weapons.iter().all(is_weapon)) else {
        let kit = cheapest_kit(atlas);
        Arc::make_mut(&mut atlas.zones[zone]).starter_kit = kit;
        return;
    };

    let is_usable = |vnum: &Vnum| atlas.objects.get(vnum).is_some_and(|object| object.level <= 1);
    let kit = stock.kit.iter().map(|&vnum| Vnum(vnum)).filter(is_usable).collect();
    let school = stock.school.map(Vnum).filter(|vnum| atlas.rooms.get(vnum).is_some_and(|room| !room.exits.is_empty()));
    let mut class_kits = BTreeMap::new();
    for class in atlas.rules.playable_classes() {
        let [dagger, mace, sword] = stock.weapons;
        let weapon = match class.name.as_str() {
            "mage" | "thief" => dagger,
            "cleric" => mace,
            _ => sword,
        };
        class_kits.insert(Class::new(&class.name), vec![Vnum(weapon)]);
    }
    let zone = Arc::make_mut(&mut atlas.zones[zone]);
    zone.starter_kit = kit;
    zone.class_kits = class_kits;
    zone.newcomer_room = school;
}

/// Our fights take a weapon and some armour for granted, so a world with no kit gives the cheapest in its shops.
fn cheapest_kit(atlas: &Atlas) -> Vec<Vnum> {
    let wares = || atlas.shops.iter().flat_map(|shop| &shop.sells).filter_map(|vnum| atlas.objects.get(vnum));
    let suits = |object: &ObjectProto, slot: Slot, kind: ObjectType| {
        let is_plain = object.restriction.is_empty() && object.affects.is_empty() && object.applies.is_empty();
        // Shops also sell nails and the like, which do no more than a punch.
        let is_of_use =
            object.weapon().is_none_or(|weapon| !weapon.two_handed && weapon.damage.average() > BARE_HANDS.average());
        let fits = object.kind == kind && object.natural_slots().next() == Some(slot);
        fits && is_plain && is_of_use && object.level <= 1 && object.value.0 > 0
    };
    let wanted = [
        (Slot::Light, ObjectType::Light),
        (Slot::Wield, ObjectType::Weapon),
        (Slot::Body, ObjectType::Armor),
        (Slot::Shield, ObjectType::Armor),
    ];
    let cheapest = |(slot, kind)| wares().filter(|object| suits(object, slot, kind)).min_by_key(|object| object.value);
    wanted.into_iter().filter_map(cheapest).map(|object| object.vnum).collect()
}
