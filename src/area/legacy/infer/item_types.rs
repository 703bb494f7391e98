//! Whether a game has renumbered its item types. What its objects are called, and where they are worn, shows it.

use std::collections::BTreeMap;

use crate::area::ObjectType::{self, *};
use crate::area::legacy::dialect::{Dialect, Lineage, Meaning, Table};
use crate::area::legacy::hints::Topic;
use crate::area::legacy::layout::most_common;
use crate::area::legacy::reader::Reader;
use crate::area::legacy::signs::{self, Sign};
use crate::area::legacy::written::{Code, Flags, Kind, Object, Written};
use crate::text::words::list;

/// So many objects of one type show by themselves that its number has moved.
const CONVINCING: usize = 5;
/// Once so many types have moved, the stock table is of no use for the others either.
const RENUMBERED: usize = 3;

/// How a world's numbers for item types are read.
#[derive(Default)]
pub struct ItemTypes {
    /// Another code base's table, which fits better than its own.
    table: Option<Table<ObjectType>>,
    /// The numbers whose meaning was told from their objects.
    pub moved: BTreeMap<i64, ObjectType>,
    is_renumbered: bool,
}

/// The type that an object's keywords suggest, if any.
pub fn type_by_keywords(keywords: &str) -> Option<ObjectType> {
    keywords.to_lowercase().split_whitespace().find_map(|word| match word {
        "key" | "keycard" => Some(Key),
        "potion" | "elixir" => Some(Potion),
        "scroll" => Some(Scroll),
        "wand" => Some(Wand),
        "fountain" => Some(Fountain),
        "torch" | "lantern" | "lamp" | "candle" => Some(Light),
        "bag" | "sack" | "backpack" | "pouch" | "chest" | "box" | "crate" | "cabinet" | "dresser" | "bin" => {
            Some(Container)
        }
        "waterskin" | "canteen" | "mug" | "beer" | "ale" => Some(Drink),
        "bread" | "cheese" | "meat" | "pie" | "apple" | "steak" | "cake" => Some(Food),
        "boat" | "raft" | "canoe" => Some(Boat),
        "coins" => Some(Money),
        "pen" | "quill" => Some(Pen),
        "note" | "paper" => Some(Note),
        "amulet" | "helmet" | "shield" | "breastplate" => Some(Armor),
        _ => None,
    })
}

/// The type that the object seems to have, whatever its number says.
fn seeming_type(object: &Object, has_acks_wear: bool) -> Option<ObjectType> {
    const WIELD: u128 = 1 << 13;
    // The body, the head, the legs, the feet, the hands, the arms and the shield.
    const ARMOURED: u128 = 0b11_1111_1000;
    match object.wear {
        Flags::Bits(bits) if !has_acks_wear && bits & !1 == WIELD => Some(Weapon),
        Flags::Bits(bits) if !has_acks_wear && bits & ARMOURED != 0 && bits & WIELD == 0 => Some(Armor),
        _ => type_by_keywords(object.texts.keywords),
    }
}

/// For each seeming type, how many of its objects have each number.
type Seen = BTreeMap<ObjectType, BTreeMap<i64, usize>>;

/// How many of the objects are what they seem, by that table.
fn agreement(seen: &Seen, table: Table<ObjectType>) -> usize {
    let agreeing = |(&kind, numbers): (&ObjectType, &BTreeMap<i64, usize>)| -> usize {
        numbers.iter().filter(|&(&number, _)| table.of_number(number).is(kind)).map(|(_, count)| count).sum()
    };
    seen.iter().map(agreeing).sum()
}

/// Whether builders give that type to things of any look.
fn is_a_catch_all(meaning: Meaning<ObjectType>) -> bool {
    matches!(meaning, Meaning::Is(Trash | Other | Treasure | Furniture))
}

impl ItemTypes {
    pub fn table(&self, dialect: Dialect) -> Table<ObjectType> {
        if self.is_renumbered {
            Table::Meanings(&[Meaning::Skip])
        } else {
            self.table.unwrap_or(dialect.tables().item_types)
        }
    }

    pub fn of(written: &Written, has_acks_wear: bool, reader: &mut Reader) -> ItemTypes {
        let numbered = || written.all_objects().filter(|object| matches!(object.kind, Code::Number(_)));
        let (Some(first), Some(dialect)) =
            (numbered().next(), most_common(numbered().map(|object| object.place.home.dialect)))
        else {
            return ItemTypes::default();
        };
        let mut seen = Seen::new();
        for object in numbered() {
            if let (Code::Number(number), Some(kind)) = (object.kind, seeming_type(object, has_acks_wear))
                && reader.hints.names(Topic::ItemTypes, object.kind).is_none()
            {
                *seen.entry(kind).or_default().entry(number).or_default() += 1;
            }
        }
        if reader.hints.accept.contains(&Sign::Types) {
            return ItemTypes::default();
        }
        let mut types = ItemTypes::default();
        if dialect.lineage() == Lineage::Merc {
            let own = agreement(&seen, dialect.tables().item_types);
            let is_better = |table: &Table<ObjectType>| agreement(&seen, *table) >= own + own / 4 + RENUMBERED;
            types.table =
                [Dialect::Merc, Dialect::Dystopia].map(|other| other.tables().item_types).into_iter().find(is_better);
        }
        types.find_moved(&seen, types.table(dialect));
        if !types.moved.is_empty() {
            reader.enter_record(first.place, Kind::Object);
            let moved = list(types.moved.iter().map(|(number, kind)| format!("{number} as {kind}")));
            let what = format!(
                "the item types seem renumbered. By what the objects are called and where they are worn, it reads {moved}"
            );
            signs::report(reader, Sign::Types, false, &what);
        }
        types
    }

    fn find_moved(&mut self, seen: &Seen, table: Table<ObjectType>) {
        let mut kept = 0;
        // For each number, the type that most of its objects seem to have, and how many those are.
        let mut moved: BTreeMap<i64, (usize, ObjectType)> = BTreeMap::new();
        for (&kind, numbers) in seen {
            let Some((&number, &count)) = numbers.iter().max_by_key(|&(_, count)| count) else { continue };
            let meaning = table.of_number(number);
            let is_the_rule = count * 2 > numbers.values().sum();
            let is_its_own = count * 2 > seen.values().filter_map(|others| others.get(&number)).sum();
            if numbers.keys().any(|&own| table.of_number(own).is(kind) && numbers[&own] * 4 > count) {
                kept += 1;
            } else if is_the_rule && is_its_own && !is_a_catch_all(meaning) {
                moved.insert(number, (count, kind));
            }
        }
        // Clothes are worn as armour is, so they count only along with others.
        let is_plain = |&(&number, &(_, kind)): &(&i64, &(usize, ObjectType))| {
            !(kind == Armor && table.of_number(number).is(Clothing))
        };
        let plainly_moved = moved.iter().filter(is_plain).count();
        self.is_renumbered = plainly_moved >= RENUMBERED && plainly_moved > kept;
        for entry @ (&number, &(count, kind)) in &moved {
            let is_convincing =
                count >= CONVINCING && is_plain(&entry) && matches!(table.of_number(number), Meaning::Is(_));
            if self.is_renumbered || is_convincing {
                self.moved.insert(number, kind);
            }
        }
    }
}
