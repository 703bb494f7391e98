//! An atlas as native files, for `mudlark convert`. What has its default is left out.

mod protos;
mod resets;

use enumset::{EnumSet, EnumSetType};
use toml_edit::{Array, ArrayOfTables, DocumentMut, InlineTable, Item, Table, Value};

use crate::area::{Atlas, Homes, ResetMode, Source, Zone};
use crate::rules::{Named, Vnum};
use crate::text::Markup;

/// Lists that are wider than this get a line for each entry.
const WIDTH: usize = 90;

/// A table's keys, in order.
#[derive(Default)]
struct Keys(Vec<(String, Value)>);

impl Keys {
    fn put(mut self, key: &str, value: impl Into<Value>) -> Keys {
        self.0.push((key.into(), value.into()));
        self
    }

    fn maybe(self, key: &str, value: Option<impl Into<Value>>) -> Keys {
        value.into_iter().fold(self, |keys, value| keys.put(key, value))
    }

    fn flag(self, key: &str, is_set: bool) -> Keys {
        self.maybe(key, is_set.then_some(true))
    }

    fn number(self, key: &str, number: impl TryInto<i64>) -> Keys {
        self.maybe(key, number.try_into().ok().filter(|&number: &i64| number != 0))
    }

    fn text(self, key: &str, text: &str) -> Keys {
        self.maybe(key, Some(text).filter(|text| !text.is_empty()))
    }

    fn markup(self, key: &str, text: &Markup) -> Keys {
        self.text(key, text.source())
    }

    fn unless<T: Named + PartialEq>(self, key: &str, value: T, default: T) -> Keys {
        self.maybe(key, (value != default).then(|| value.name()))
    }

    fn list(self, key: &str, values: impl IntoIterator<Item = impl Into<Value>>) -> Keys {
        let list: Array = values.into_iter().collect();
        self.maybe(key, Some(list).filter(|list| !list.is_empty()))
    }

    fn set<T: Named + EnumSetType>(self, key: &str, set: EnumSet<T>) -> Keys {
        self.list(key, set.iter().map(Named::name))
    }

    fn table(self, key: &str, inner: Keys) -> Keys {
        self.maybe(key, Some(inner).filter(|inner| !inner.0.is_empty()))
    }

    fn into_table(self) -> Table {
        let mut table = Table::new();
        for (key, mut value) in self.0 {
            match (key.as_str(), &mut value) {
                ("exits" | "allow", Value::InlineTable(inner)) => inner.set_dotted(true),
                (_, Value::Array(list)) if list.to_string().len() > WIDTH => {
                    list.iter_mut().for_each(|entry| entry.decor_mut().set_prefix("\n  "));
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

/// Lower-case letters, digits and dashes: safe as a file's name.
pub fn slug(name: &str) -> String {
    let words: Vec<&str> = name.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
    words.join("-").to_lowercase().chars().take(60).collect()
}

fn header(zone: &Zone) -> Keys {
    Keys::default()
        .put("name", &zone.name)
        .text("author", &zone.author)
        .list("builders", &zone.builders)
        .list("vnums", [*zone.vnums.start(), *zone.vnums.end()])
        .list(
            "levels",
            zone.levels.iter().flat_map(|levels| [levels.start(), levels.end()].map(|&level| i64::from(level))),
        )
        .number("reset_minutes", zone.reset_minutes)
        .unless("reset", zone.reset_mode, ResetMode::Always)
        .maybe("start_room", zone.start_room)
        .list("starter_kit", zone.starter_kit.iter().copied())
        .flag("imported", zone.source.imported)
}

/// Each file's name and text. The names are numbered, since areas reset in the order that they load.
pub fn files(atlas: &Atlas) -> Vec<(String, String)> {
    let stray = Zone::bare(Source { imported: true, ..Source::default() }, "Without an area".into(), Vnum(0)..=Vnum(0));
    let zones: Vec<&Zone> = atlas.zones.iter().map(|zone| &**zone).chain([&stray]).collect();
    let (homes, mut files) = (Homes::new(atlas), vec![new_file(); zones.len()]);
    files.iter_mut().zip(&zones).for_each(|(file, zone)| file["area"] = header(zone).into_table().into());
    let home = |source: &Source, vnum| homes.find(&source.file, vnum).map_or(atlas.zones.len(), |zone| zone.0);
    atlas.rooms.values().for_each(|room| push(&mut files[room.zone.0], "room", protos::room(room)));
    for mobile in atlas.mobiles.values() {
        push(&mut files[home(&mobile.source, Some(mobile.vnum))], "mobile", protos::mobile(mobile, &atlas.balance));
    }
    atlas
        .objects
        .values()
        .for_each(|object| push(&mut files[home(&object.source, Some(object.vnum))], "object", protos::object(object)));
    for (file, zone) in files.iter_mut().zip(&zones) {
        zone.resets.iter().for_each(|reset| push(file, "spawn", resets::spawn(reset)));
    }
    atlas.shops.iter().for_each(|shop| push(&mut files[home(&shop.source, shop.keeper)], "shop", resets::shop(shop)));
    atlas
        .quests
        .values()
        .for_each(|quest| push(&mut files[home(&quest.source, Some(quest.vnum))], "quest", resets::quest(quest)));
    for trigger in atlas.triggers.values() {
        push(&mut files[home(&trigger.source, Some(trigger.vnum))], "trigger", protos::trigger(trigger));
    }
    files.pop_if(|stray| stray.len() == 2);
    let digits = zones.len().to_string().len();
    let named = files
        .iter()
        .zip(zones)
        .zip(1..)
        .map(|((file, zone), number)| (format!("{number:0digits$}-{}.toml", slug(&zone.name)), file.to_string()));
    named.chain(texts(atlas)).collect()
}

fn texts(atlas: &Atlas) -> Option<(String, String)> {
    let mut file = new_file();
    for page in atlas.help.iter().filter(|page| page.imported) {
        let keys = Keys::default()
            .put("keywords", page.keywords.iter().collect::<Array>())
            .flag("staff_only", page.staff_only);
        push(&mut file, "help", keys.put("text", page.text.source()));
    }
    for social in atlas.socials.iter().filter(|social| social.imported) {
        push(
            &mut file,
            "social",
            Keys::default()
                .put("name", &social.name)
                .list("alone", &social.alone)
                .list("target", &social.target)
                .list("self", &social.on_self),
        );
    }
    let is_of_an_area = |source: &Source| !source.file.ends_with("data/bestiary.toml");
    let abilities = atlas
        .powers
        .iter()
        .filter(|power| power.is_ability && is_of_an_area(&power.source))
        .map(|power| ("ability", toml::Table::try_from(&**power)));
    let families = atlas
        .families
        .iter()
        .filter(|family| is_of_an_area(&family.source))
        .map(|family| ("family", toml::Table::try_from(family)));
    for (section, table) in abilities.chain(families) {
        let keys = table.into_iter().flatten().filter_map(|(key, value)| Some((key, value.to_string().parse().ok()?)));
        push(&mut file, section, Keys(keys.collect()));
    }
    (file.len() > 1).then(|| ("common.toml".into(), file.to_string()))
}
