//! An atlas as native files, for `mudlark convert`. What has its default is left out.

mod protos;
mod resets;

use std::ops::RangeInclusive;
use std::sync::Arc;

use enumset::{EnumSet, EnumSetType};
use toml_edit::{Array, ArrayOfTables, DocumentMut, InlineTable, Item, Table, Value};

use super::edit::Section;
use crate::area::{Atlas, HelpEntry, Homes, Recovery, ResetMode, Restriction, Source, Waivers, Zone, help};
use crate::rules::{Group, Named, Vnum};
use crate::text::Markup;

/// The name of the file for what belongs to the whole world.
pub(super) const COMMON_STEM: &str = "common";
/// Lists that are wider than this get a line for each entry.
const WIDTH: usize = 90;

/// A table that is being built, with its keys in order. Each method but `put` leaves out what is empty or usual.
#[derive(Default)]
struct Keys(Vec<(String, Value)>);

impl Keys {
    fn put(mut self, key: &str, value: impl Into<Value>) -> Keys {
        self.0.push((key.into(), value.into()));
        self
    }

    fn maybe(self, key: &str, value: Option<impl Into<Value>>) -> Keys {
        match value {
            Some(value) => self.put(key, value),
            None => self,
        }
    }

    fn put_if(self, is_wanted: bool, key: &str, value: impl Into<Value>) -> Keys {
        if is_wanted { self.put(key, value) } else { self }
    }

    fn flag(self, key: &str, is_set: bool) -> Keys {
        self.put_if(is_set, key, true)
    }

    fn number(self, key: &str, number: impl TryInto<i64>) -> Keys {
        let number: i64 = number.try_into().unwrap_or(0);
        self.put_if(number != 0, key, number)
    }

    fn text(self, key: &str, text: &str) -> Keys {
        self.put_if(!text.is_empty(), key, text)
    }

    fn markup(self, key: &str, text: &Markup) -> Keys {
        self.text(key, text.source())
    }

    fn unless<T: Named + PartialEq>(self, key: &str, value: T, default: T) -> Keys {
        self.put_if(value != default, key, value.name())
    }

    fn list(self, key: &str, values: impl IntoIterator<Item = impl Into<Value>>) -> Keys {
        let list: Array = values.into_iter().collect();
        self.put_if(!list.is_empty(), key, list)
    }

    fn set<T: Named + EnumSetType>(self, key: &str, set: EnumSet<T>) -> Keys {
        self.list(key, set.iter().map(Named::name))
    }

    fn restriction(self, restriction: &Restriction) -> Keys {
        self.list("only", restriction.only.iter().map(Group::as_str))
            .list("anti", restriction.anti.iter().map(Group::as_str))
    }

    fn levels(self, levels: &Option<RangeInclusive<i32>>) -> Keys {
        self.list("levels", levels.iter().flat_map(|levels| [i64::from(*levels.start()), i64::from(*levels.end())]))
    }

    fn recovery(self, recovery: Recovery) -> Keys {
        let rates = Keys::default().put("hp", i64::from(recovery.hp)).put("mana", i64::from(recovery.mana));
        self.put_if(recovery != Recovery::default(), "recovery", rates)
    }

    fn waivers(self, allow: &Waivers) -> Keys {
        let mut waivers = Keys::default();
        for (rule, reason) in allow {
            waivers = waivers.put(rule, reason);
        }
        self.table("allow", waivers)
    }

    fn table(self, key: &str, inner: Keys) -> Keys {
        self.put_if(!inner.0.is_empty(), key, inner)
    }

    fn into_table(self) -> Table {
        let mut table = Table::new();
        for (key, mut value) in self.0 {
            match (key.as_str(), &mut value) {
                ("exits" | "allow" | "says", Value::InlineTable(inner)) => inner.set_dotted(true),
                (_, Value::Array(list)) if list.to_string().len() > WIDTH => {
                    for entry in list.iter_mut() {
                        entry.decor_mut().set_prefix("\n  ");
                    }
                    list.set_trailing_comma(true);
                    list.set_trailing("\n");
                }
                _ => {}
            }
            table.insert(&key, Item::Value(value));
        }
        table
    }
}

impl From<Keys> for Value {
    fn from(keys: Keys) -> Value {
        keys.0.into_iter().collect::<InlineTable>().into()
    }
}

impl From<Vnum> for Value {
    fn from(vnum: Vnum) -> Value {
        i64::from(vnum.0).into()
    }
}

fn new_file() -> DocumentMut {
    let mut file = DocumentMut::new();
    file["format"] = i64::from(super::FORMAT).into();
    file
}

fn push(file: &mut DocumentMut, section: &str, keys: Keys) {
    if let Item::ArrayOfTables(tables) = file.entry(section).or_insert(ArrayOfTables::new().into()) {
        tables.push(keys.into_table());
    }
}

fn push_all<T: serde::Serialize>(file: &mut DocumentMut, section: &str, tables: &[Arc<T>]) {
    for table in tables {
        push(file, section, serialized(&**table));
    }
}

/// The name in lower-case letters, digits and dashes, which is safe as a file's name.
pub fn slug(name: &str) -> String {
    let words: Vec<&str> = name.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
    words.join("-").to_lowercase().chars().take(60).collect()
}

/// A file that has only one entry of the atlas.
pub fn one_entry(atlas: &Atlas, section: Section, vnum: Vnum) -> Option<String> {
    let keys = match section {
        Section::Room => protos::room(atlas.rooms.get(&vnum)?),
        Section::Mobile => protos::mobile(atlas.mobiles.get(&vnum)?, &atlas.balance),
        Section::Object => protos::object(atlas.objects.get(&vnum)?),
        Section::Quest => resets::quest(atlas.quests.get(&vnum)?),
        Section::Shop => resets::shop(atlas.shops.iter().find(|shop| shop.keeper == Some(vnum))?),
        Section::Trigger => protos::trigger(atlas.triggers.get(&vnum)?),
        Section::Area => return None,
    };
    let mut file = new_file();
    push(&mut file, section.name(), keys);
    Some(file.to_string())
}

fn header(zone: &Zone) -> Keys {
    let mut class_kits = Keys::default();
    for (class, kit) in &zone.class_kits {
        class_kits = class_kits.list(class.as_str(), kit.iter().copied());
    }
    Keys::default()
        .put("name", &zone.name)
        .text("author", &zone.author)
        .list("builders", &zone.builders)
        .list("vnums", [*zone.vnums.start(), *zone.vnums.end()])
        .levels(&zone.levels)
        .number("reset_minutes", zone.reset_minutes)
        .unless("reset", zone.reset_mode, ResetMode::Always)
        .maybe("start_room", zone.start_room)
        .maybe("newcomer_room", zone.newcomer_room)
        .list("starter_kit", zone.starter_kit.iter().copied())
        .table("class_kits", class_kits)
        .flag("imported", zone.source.imported)
        .maybe("plays_like", zone.source.plays_like.map(Named::name))
}

/// Each file's name and text. The names are numbered, since areas reset in the order that they load.
pub fn files(atlas: &Atlas) -> Vec<(String, String)> {
    let stray = Zone::bare(Source { imported: true, ..Source::default() }, "Without an area".into(), Vnum(0)..=Vnum(0));
    let zones: Vec<&Zone> = atlas.zones.iter().map(|zone| &**zone).chain([&stray]).collect();
    let mut files = Vec::new();
    for zone in &zones {
        let mut file = new_file();
        file["area"] = header(zone).into_table().into();
        files.push(file);
    }
    let homes = Homes::new(atlas);
    let home = |source: &Source, vnum| homes.find(&source.file, vnum).map_or(atlas.zones.len(), |zone| zone.0);
    for room in atlas.rooms.values() {
        push(&mut files[room.zone.0], "room", protos::room(room));
    }
    for mobile in atlas.mobiles.values() {
        push(&mut files[home(&mobile.source, Some(mobile.vnum))], "mobile", protos::mobile(mobile, &atlas.balance));
    }
    for object in atlas.objects.values() {
        push(&mut files[home(&object.source, Some(object.vnum))], "object", protos::object(object));
    }
    for (file, zone) in files.iter_mut().zip(&zones) {
        for reset in &zone.resets {
            push(file, "spawn", resets::spawn(reset));
        }
    }
    for shop in &atlas.shops {
        push(&mut files[home(&shop.source, shop.keeper)], "shop", resets::shop(shop));
    }
    for quest in atlas.quests.values() {
        push(&mut files[home(&quest.source, Some(quest.vnum))], "quest", resets::quest(quest));
    }
    for trigger in atlas.triggers.values() {
        push(&mut files[home(&trigger.source, Some(trigger.vnum))], "trigger", protos::trigger(trigger));
    }
    for page in atlas.help.iter().filter(|page| page.origin == help::Origin::Area) {
        push(&mut files[home(&page.source, None)], "help", help_page(page));
    }
    // The last file is for what belongs to no area. It is dropped if it has only `format` and `[area]`.
    files.pop_if(|stray| stray.len() == 2);
    let digits = zones.len().to_string().len();
    let mut named = Vec::new();
    for (index, file) in files.iter().enumerate() {
        let name = format!("{:0digits$}-{}.toml", index + 1, slug(&zones[index].name));
        named.push((name, file.to_string()));
    }
    if let Some(text) = common_file(atlas) {
        named.push((format!("{COMMON_STEM}.toml"), text));
    }
    named
}

/// The file for a world's own help, socials, abilities, families and named tables, if it has any.
fn common_file(atlas: &Atlas) -> Option<String> {
    let mut file = new_file();
    let texts = Keys::default().markup("greeting", &atlas.texts.greeting).markup("credits", &atlas.texts.credits);
    if !texts.0.is_empty() {
        file["texts"] = texts.into_table().into();
    }
    for page in atlas.help.iter().filter(|page| page.origin == help::Origin::Imported) {
        push(&mut file, "help", help_page(page));
    }
    for social in atlas.socials.iter().filter(|social| social.imported) {
        let keys = Keys::default()
            .put("name", &social.name)
            .list("alone", &social.alone)
            .list("target", &social.target)
            .list("self", &social.on_self);
        push(&mut file, "social", keys);
    }
    let is_of_an_area = |source: &Source| !source.file.ends_with("data/bestiary.toml");
    for power in atlas.powers.iter().filter(|power| power.is_ability && is_of_an_area(&power.source)) {
        push(&mut file, "ability", serialized(&**power));
    }
    for family in atlas.families.iter().filter(|family| is_of_an_area(&family.source)) {
        push(&mut file, "family", serialized(family));
    }
    push_all(&mut file, "cycle", &atlas.cycles);
    push_all(&mut file, "loot", &atlas.loot);
    push_all(&mut file, "finds", &atlas.finds);
    push_all(&mut file, "collection", &atlas.collections);
    push_all(&mut file, "dungeon", &atlas.dungeons);
    push_all(&mut file, "twist", &atlas.twists);
    let has_more_than_format = file.len() > 1;
    if has_more_than_format { Some(file.to_string()) } else { None }
}

fn help_page(page: &HelpEntry) -> Keys {
    let keys = Keys::default().put("keywords", page.keywords.iter().collect::<Array>());
    keys.flag("staff_only", page.staff_only).put("text", page.text.source())
}

/// The keys that serde writes for a value. They pass through text, since `toml` and `toml_edit` share no value type.
fn serialized(value: &impl serde::Serialize) -> Keys {
    let mut keys = Keys::default();
    for (key, value) in toml::Table::try_from(value).unwrap_or_default() {
        keys = keys.maybe(&key, value.to_string().parse::<Value>().ok());
    }
    keys
}
