//! The fields of an object.

use super::{flag, item_reference, newest_item, next_in_list, person_reference, room_reference};
use crate::area::{Function, ObjectType};
use crate::game::scripts::references::is_called;
use crate::rules::{Liquid, Named, WearSpot};
use crate::script::mask::masked;
use crate::script::{Field, Property, affect_called};
use crate::world::{Item, ItemId, Place, World};

pub(super) fn read(world: &World, id: ItemId, field: Field, argument: &str) -> Option<String> {
    let item = &world[id];
    let proto = &item.proto;
    Some(match field {
        Field::Name | Field::Alias => masked(&proto.keywords),
        Field::Shortdesc => masked(&item.name()),
        Field::Type => type_name(item),
        Field::Cost => item.value().to_string(),
        Field::Weight => proto.weight.to_string(),
        Field::Level => proto.level.to_string(),
        Field::Contents => newest_item(world, item.contents(), argument),
        Field::Count => count_inside(world, id, argument).to_string(),
        Field::HasIn => flag(count_inside(world, id, argument) > 0),
        Field::Wearflag => flag(WearSpot::from_name(argument).is_some_and(|spot| proto.wear.contains(spot))),
        Field::Affects => {
            flag(matches!(affect_called(argument), Some(Property::Affect(affect)) if proto.affects.contains(affect)))
        }
        Field::Val0 | Field::Val1 | Field::Val2 | Field::Val3 => diku_values(item)[field.value_index()?].to_string(),
        _ => return read_place(world, id, field),
    })
}

/// Reads one of the fields that an item has only while it is in a certain kind of place.
fn read_place(world: &World, id: ItemId, field: Field) -> Option<String> {
    Some(match (field, world[id].place()) {
        (Field::WornBy, Place::Worn(bearer, _)) => person_reference(Some(bearer)),
        (Field::CarriedBy, Place::Carried(bearer)) => person_reference(Some(bearer)),
        (Field::IsInroom, Place::Floor(room)) => room_reference(Some(room)),
        (Field::NextInList, Place::Floor(room)) => item_reference(next_in_list(world[room].items(), id)),
        (Field::NextInList, Place::Carried(bearer)) => item_reference(next_in_list(world[bearer].carried(), id)),
        (Field::NextInList, Place::Inside(outer)) => item_reference(next_in_list(world[outer].contents(), id)),
        _ => return None,
    })
}

/// tbaMUD's name for the item's type.
fn type_name(item: &Item) -> String {
    if item.is_corpse() {
        return "CONTAINER".into();
    }
    match item.proto.kind {
        ObjectType::Drink => "LIQ CONTAINER".into(),
        ObjectType::Clothing => "WORN".into(),
        kind => kind.name().to_uppercase(),
    }
}

/// How many items of that name or vnum are inside, at any depth.
fn count_inside(world: &World, container: ItemId, wanted: &str) -> usize {
    let inside = world.tree(container).into_iter().skip(1);
    inside.filter(|&item| is_called(world, item, wanted)).count()
}

/// The four values of a Diku object, whose meanings depend on its type. -1 stands for no limit, or for no key.
fn diku_values(item: &Item) -> [i64; 4] {
    let uses_left = item.uses.map_or(-1, i64::from);
    let poisoned = i64::from(item.poisoned);
    match &item.proto.function {
        Function::Light { .. } => [0, 0, uses_left, 0],
        Function::Magic(magic) => [magic.level.into(), magic.charges.into(), uses_left, 0],
        Function::Container(container) => {
            let key = container.key.map_or(-1, |key| key.0.into());
            [container.capacity.into(), 0, key, 0]
        }
        Function::Vessel(vessel) => {
            let capacity = vessel.capacity.map_or(-1, i64::from);
            let liquid = item.liquid.map_or(0, liquid_number);
            [capacity, uses_left, liquid, poisoned]
        }
        Function::Food { hours, .. } => [(*hours).into(), 0, 0, poisoned],
        Function::Money(_) => [item.gold().0 as i64, 0, 0, 0],
        _ => [item.proto.armor.into(), 0, 0, item.is_corpse().into()],
    }
}

/// The number by which scripts know a liquid.
fn liquid_number(liquid: Liquid) -> i64 {
    match liquid {
        Liquid::Water => 0,
        Liquid::Beer => 1,
        Liquid::Wine => 2,
        Liquid::Ale => 3,
        Liquid::DarkAle => 4,
        Liquid::Whisky => 5,
        Liquid::Lemonade => 6,
        Liquid::Firebreather => 7,
        Liquid::LocalSpeciality => 8,
        Liquid::SlimeJuice => 9,
        Liquid::Milk => 10,
        Liquid::Tea => 11,
        Liquid::Coffee => 12,
        Liquid::Blood => 13,
        Liquid::SaltWater => 14,
        Liquid::ClearWater => 15,
        Liquid::Cola => 16,
    }
}
