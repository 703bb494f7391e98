//! Banks, boards, guilds, pet shops and the like.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::has_word;
use crate::area::scale::Members;
use crate::area::{
    Action, Atlas, CodeBase, Function, MobileFlag, MobileProto, ObjectFlag, ObjectProto, ObjectType, RoomFlag,
    RoomProto, Special,
};
use crate::rules::{Group, Vnum};

/// tbaMUD's lists. CircleMUD's and DikuMUD's are the part of them that is in Midgaard.
#[rustfmt::skip]
const GUILDMASTERS: &[u32] = &[
    120, 121, 122, 123, 2556, 2559, 2562, 2564, 2800, 3020, 3021, 3022, 3023, 5400, 5401, 5402, 5403, 11518, 25720,
    25721, 25722, 25723, 25726, 25732, 27572, 27573, 27574, 27575, 27721, 29204, 29227, 31601, 31603, 31605, 31607,
    31609, 31611, 31639, 31641,
];
const POSTMASTERS: &[u32] = &[110, 1201, 3010, 10412, 10719, 25710, 27164, 30128, 31510];
const INNKEEPERS: &[u32] = &[1200, 3005, 3095, 5404, 27713, 27730];
const BANKS: &[u32] = &[115, 334, 336, 3034, 3036, 3907, 10640, 10751, 25758];
const PET_SHOPS: &[u32] = &[3031, 10738, 23281, 25722, 27155, 27616, 31523];
const DONATION_ROOMS: &[u32] = &[3063, 5510, 235];
const MAYOR: Vnum = Vnum(3105);
/// The household of CircleMUD's castle, and its king.
const CASTLE: RangeInclusive<Vnum> = Vnum(15000)..=Vnum(15029);
const KING: Vnum = Vnum(15001);

/// The rooms behind the guilds' doors, in Midgaard and in ROM's New Thalos.
const GUILDS: [(&str, [u32; 2]); 4] =
    [("mage", [3018, 9618]), ("cleric", [3003, 9619]), ("thief", [3028, 9639]), ("warrior", [3022, 9633])];
/// ROM's one pet shop whose animals are not in the next room.
const NEW_THALOS_PETS: [Vnum; 2] = [Vnum(9621), Vnum(9706)];
const ROMS_PIT: Vnum = Vnum(3010);

pub fn restore(members: &Members, atlas: &mut Atlas) {
    let is_circles = matches!(members.code_base, CodeBase::Diku | CodeBase::Circle | CodeBase::Tbamud);
    let has_midgaard = has_midgaard(atlas);
    let has_circles_vnums = is_circles && has_midgaard;
    for (_, mobile) in atlas.mobiles.iter_mut().filter(|(vnum, _)| members.mobiles.contains(vnum)) {
        let service = service_of(mobile, has_circles_vnums);
        if let Some(service) = service {
            Arc::make_mut(mobile).flags |= service;
        }
        if is_circles && mobile.vnum == MAYOR && has_word(&mobile.keywords, &["mayor"]) {
            Arc::make_mut(mobile).special = Some(Special::Mayor);
        }
    }
    for (_, object) in atlas.objects.iter_mut().filter(|(vnum, _)| members.objects.contains(vnum)) {
        restore_object(Arc::make_mut(object), has_circles_vnums);
    }
    if is_circles && atlas.mobiles.get(&KING).is_some_and(|king| has_word(&king.keywords, &["welmar"])) {
        man_the_castle(members, atlas);
    }
    if has_circles_vnums {
        open_circles_rooms(members, atlas);
    }
    // tbaMUD leaves its guild guards to scripts, and Merc has none.
    if has_midgaard && matches!(members.code_base, CodeBase::Diku | CodeBase::Circle | CodeBase::Rom) {
        close_guilds(members, atlas);
    }
    let [shop, kennel] = NEW_THALOS_PETS;
    if atlas.rooms.contains_key(&kennel)
        && members.code_base == CodeBase::Rom
        && let Some(room) = atlas.rooms.get_mut(&shop).filter(|room| room.has(RoomFlag::PetShop))
    {
        Arc::make_mut(room).pets_from = Some(kennel);
    }
}

/// Whether the world still has Diku's town where it always was.
pub(super) fn has_midgaard(atlas: &Atlas) -> bool {
    let is_called = |vnum, word| atlas.rooms.get(&Vnum(vnum)).is_some_and(|room| has_word(&room.name.plain(), &[word]));
    is_called(3001, "temple") && is_called(3014, "market")
}

fn service_of(mobile: &MobileProto, has_circles_vnums: bool) -> Option<MobileFlag> {
    if mobile.has(MobileFlag::Aggressive) {
        return None;
    }
    let services = [
        (MobileFlag::Trainer, GUILDMASTERS, &["guildmaster", "guildmistress"][..]),
        (MobileFlag::Postmaster, POSTMASTERS, &["postmaster", "postmistress"]),
        (MobileFlag::Innkeeper, INNKEEPERS, &["receptionist"]),
        (MobileFlag::Banker, &[], &["banker"]),
    ];
    let is_it = |(_, vnums, words): &(_, &[u32], &[&str])| {
        (has_circles_vnums && vnums.contains(&mobile.vnum.0)) || has_word(&mobile.keywords, words)
    };
    services.into_iter().find(is_it).map(|(service, ..)| service)
}

fn restore_object(object: &mut ObjectProto, has_circles_vnums: bool) {
    let is_fixed = object.has(ObjectFlag::Fixed);
    if (has_circles_vnums && BANKS.contains(&object.vnum.0)) || (is_fixed && has_word(&object.keywords, &["atm"])) {
        object.flags |= ObjectFlag::Bank;
    }
    let is_for_donations = has_word(&object.keywords, &["donation", "donations"])
        || (object.vnum == ROMS_PIT && has_word(&object.keywords, &["pit"]));
    if is_fixed && object.container().is_some() && is_for_donations {
        object.flags |= ObjectFlag::Pit;
    }
    let is_for_messages = [&object.keywords, &object.name].iter().any(|text| has_word(text, &["bulletin", "message"]));
    let is_a_board = has_word(&object.keywords, &["board", "boards"]) && is_for_messages;
    if is_a_board && object.function == Function::None {
        let is_for_staff = has_word(&object.keywords, &["holy", "frozen", "immortal"]);
        let board = if is_for_staff { "staff" } else { "general" };
        object.function = Function::Board(board.into());
        object.kind = ObjectType::Board;
        // At home the server's code shows the posts, and this text is seen only when that fails.
        object.extras.retain(|extra| !extra.text.source().contains("not working"));
    }
}

/// The guards stand by one another, the servants tidy up, and the king fights with spells.
fn man_the_castle(members: &Members, atlas: &mut Atlas) {
    for (_, mobile) in atlas.mobiles.range_mut(CASTLE).filter(|(vnum, _)| members.mobiles.contains(vnum)) {
        let mobile = Arc::make_mut(mobile);
        if mobile.vnum == KING {
            mobile.special = Some(Special::CastMage);
        } else if has_word(&mobile.keywords, &["butler", "cleaning"]) {
            mobile.special = Some(Special::Janitor);
        } else if has_word(&mobile.keywords, &["guard", "trainingmaster"]) {
            mobile.flags |= MobileFlag::Helper;
        }
    }
}

/// The room with that vnum, unless it is another world's.
fn own_room<'a>(vnum: u32, members: &Members, atlas: &'a mut Atlas) -> Option<&'a mut RoomProto> {
    let room = atlas.rooms.get_mut(&Vnum(vnum))?;
    if members.zones.contains(&room.zone.0) { Some(Arc::make_mut(room)) } else { None }
}

fn open_circles_rooms(members: &Members, atlas: &mut Atlas) {
    let resets = || atlas.zones[members.zones.clone()].iter().flat_map(|zone| &zone.resets);
    let has_animals_behind =
        |shop: &&u32| resets().any(|reset| matches!(reset.action, Action::Mobile { room, .. } if room.0 == **shop + 1));
    let pet_shops = PET_SHOPS.iter().filter(has_animals_behind).map(|&vnum| (vnum, RoomFlag::PetShop));
    let flagged: Vec<_> = pet_shops.chain(DONATION_ROOMS.iter().map(|&vnum| (vnum, RoomFlag::Donation))).collect();
    for (vnum, flag) in flagged {
        if let Some(room) = own_room(vnum, members, atlas) {
            room.flags |= flag;
        }
    }
}

fn close_guilds(members: &Members, atlas: &mut Atlas) {
    for (class, vnums) in GUILDS {
        if atlas.rules.class(class).is_none() {
            continue;
        }
        let known = if members.code_base == CodeBase::Rom { &vnums[..] } else { &vnums[..1] };
        for &vnum in known {
            if let Some(room) = own_room(vnum, members, atlas) {
                room.restriction.only = vec![Group::new(class)];
            }
        }
    }
}

/// What a mobile of DikuMUD's or CircleMUD's that is flagged as having a special most likely does.
pub fn special_by_name(keywords: &str) -> Option<Special> {
    const BY_NAME: [(Special, &[&str]); 6] = [
        (Special::Guard, &["cityguard", "peacekeeper"]),
        (Special::Fido, &["fido"]),
        (Special::Janitor, &["janitor"]),
        (Special::Thief, &["thief", "pickpocket", "cutpurse"]),
        (Special::Poison, &["snake", "spider", "scorpion", "asp", "cobra", "viper", "wasp"]),
        (
            Special::CastMage,
            &["mage", "magi", "wizard", "sorcerer", "sorceress", "witch", "warlock", "lich", "magician"],
        ),
    ];
    let is_a_teacher = has_word(keywords, &["guildmaster"]);
    BY_NAME.into_iter().find(|(_, words)| !is_a_teacher && has_word(keywords, words)).map(|(special, _)| special)
}
