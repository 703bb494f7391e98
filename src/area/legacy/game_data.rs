//! The classes, races and spell lists of another server, as the data files of a game of ours.

use std::collections::BTreeSet;
use std::path::Path;

use toml_edit::{Array, DocumentMut, InlineTable, Item, Table, value};

use super::dialect::{Dialect, our_spell, smaug};
use super::players::OldCharacter;
use super::protos::{element_called, names_of};
use super::scan::{Cursor, values};
use super::side_files::{self, value_of};
use super::{Import, texts};
use crate::area::load::built_in_file;
use crate::area::{Atlas, CodeBase, Findings};
use crate::rules::{Named, Virtue, Vnum, is_plain_name};

/// ROM's races. Their attributes are those of its table, less the human's.
const ROMS_RACES: &str = r#"[human]
about = "good at everything, and best at nothing"

[elf]
about = "quick and clever, but frail; sees in the dark, and walks unheard"
stats = { str = -1, int = 1, dex = 2, con = -2 }
affects = ["infravision", "sneak"]
size = "small"

[dwarf]
about = "stout and wise, but slow; sees in the dark, and fears water"
stats = { str = 1, int = -1, wis = 1, dex = -3, con = 2 }
affects = ["infravision"]
resist = { water = -50 }

[giant]
about = "very strong, but clumsy; bears fire and cold, and fears lightning"
stats = { str = 3, int = -2, dex = -2, con = 1 }
resist = { fire = 33, water = 33, wind = -50 }
size = "large"
"#;

/// The levels at which ROM's mage and cleric get the spells that no class of ours has. 0 is never.
#[rustfmt::skip]
const ROMS_SPELLS: [(&str, i64, i64); 30] = [
    ("acid blast", 28, 0), ("calm", 48, 16), ("cancellation", 18, 26), ("cause critical", 0, 13), ("cause light", 0, 1),
    ("cause serious", 0, 7), ("chain lightning", 33, 0), ("create spring", 14, 17), ("cure disease", 0, 13),
    ("cure serious", 0, 7), ("demonfire", 0, 34), ("enchant armor", 16, 0), ("faerie fire", 6, 3),
    ("faerie fog", 14, 21), ("fireproof", 13, 12), ("flamestrike", 0, 20), ("frenzy", 0, 24), ("gate", 27, 17),
    ("heat metal", 0, 16), ("holy word", 0, 36), ("mass healing", 0, 38), ("mass invisibility", 22, 25),
    ("pass door", 24, 32), ("plague", 23, 17), ("portal", 35, 30), ("ray of truth", 0, 35), ("recharge", 9, 0),
    ("shield", 20, 35), ("slow", 23, 30), ("stone skin", 25, 40),
];

/// A class, a power, and the level at which the one gets the other.
type Lesson = (String, String, i64);

/// The files of `data/` by name, and the pages of `help/`, that a game with this world needs.
pub fn files(root: &Path, import: &Import, atlas: &Atlas, characters: &[OldCharacter]) -> Vec<(String, String)> {
    let mut classes = built_in("classes.toml");
    let mut races = DocumentMut::new();
    let mut lessons = Vec::new();
    match import.members.code_base {
        CodeBase::Rom => {
            races = ROMS_RACES.parse().expect("the races are TOML");
            for (power, mage, cleric) in ROMS_SPELLS {
                let levels = [("mage", mage), ("cleric", cleric)].into_iter().filter(|&(_, level)| level > 0);
                lessons.extend(levels.map(|(class, level)| (class.into(), power.into(), level)));
            }
        }
        CodeBase::Smaug => {
            let mut numbers = Vec::new();
            for text in side_files::listed(root, import, "classes", "class.lst") {
                numbers.extend(add_smaugs_class(&text, &mut classes, &mut lessons, atlas));
            }
            for text in side_files::listed(root, import, "races", "race.lst") {
                add_smaugs_race(&text, &mut races, &classes, &numbers);
            }
        }
        _ => {}
    }
    // A game that has added races has them only in its code, so only their names can come.
    for race in characters.iter().filter_map(|one| one.race.as_deref()).collect::<BTreeSet<_>>() {
        if !races.contains_key(race) && is_free(race, &classes) {
            races[race] = described(&format!("one of the {race} people")).into();
        }
    }

    let mut files = vec![("data/classes.toml".to_owned(), classes.to_string())];
    if !races.is_empty() {
        files.push(("data/races.toml".into(), races.to_string()));
    }
    if !lessons.is_empty() {
        files.push(("data/powers.toml".into(), powers(&lessons, atlas).to_string()));
    }
    files.extend(texts::pages_beside(root, import));
    files
}

fn built_in(name: &str) -> DocumentMut {
    let file = built_in_file("data", name, &mut Findings::default());
    file.and_then(|file| file.text.parse().ok()).expect("the built-in data is TOML")
}

fn described(about: &str) -> Table {
    let mut table = Table::new();
    table["about"] = value(about);
    table
}

/// Whether a class or a race could have that name.
fn is_free(name: &str, classes: &DocumentMut) -> bool {
    let is_a_name = is_plain_name(name) && name.starts_with(char::is_alphabetic) && !name.contains('_');
    is_a_name && !classes.contains_key(name) && Virtue::from_name(name).is_none() && name != "none"
}

/// Our own classes keep their levels for the powers that any of them has, since our fights are made for those.
fn powers(lessons: &[Lesson], atlas: &Atlas) -> DocumentMut {
    let mut powers = built_in("powers.toml");
    for (class, name, level) in lessons {
        let Some(power) = atlas.power(name).filter(|power| !power.is_ability) else { continue };
        if atlas.rules.class(class).is_none() || power.classes.is_empty() {
            let classes = &mut powers[name.as_str()]["classes"];
            classes.or_insert(value(InlineTable::new()))[class.as_str()] = value(*level);
        }
    }
    powers
}

fn number(key: &str, text: &str) -> i64 {
    values::number(value_of(key, text)).unwrap_or(0)
}

/// Returns its number and its name, by which races bar it.
fn add_smaugs_class(
    text: &str,
    classes: &mut DocumentMut,
    lessons: &mut Vec<Lesson>,
    atlas: &Atlas,
) -> Option<(i64, String)> {
    let name = value_of("Name", text).to_lowercase();
    if !is_free(&name, classes) && !classes.contains_key(&name) {
        return None;
    }
    for line in text.lines().filter(|line| line.starts_with("Skill ")) {
        let mut words = Cursor::new(&line["Skill ".len()..]);
        let power = our_spell(&words.word().to_lowercase()).to_owned();
        let level = words.optional_number().filter(|level| (1..=50).contains(level));
        lessons.extend(level.map(|level| (name.clone(), power, level)));
    }
    if !classes.contains_key(&name) {
        // Its mage gains 7 hit points a level and its warrior 13, where ours gain 8 and 10.
        let gain = number("Hpmin", text).saturating_add(number("Hpmax", text)) / 2;
        let hp = 8 + (gain.clamp(7, 16) - 6) / 3;
        let casts = number("Mana", text) != 0;
        let prime = values::nth(&["str", "dex", "int", "wis", "con"], number("AttrPrime", text).saturating_sub(1));
        let ways = if casts { "casts spells" } else { "trusts to arms" };
        let mut class = described(&format!("{ways}, and gains {hp} hit points a level"));
        class["hp"] = value(Array::from_iter([30, hp]));
        class["mana"] = value(Array::from_iter(if casts { [40, 8] } else { [20, 2] }));
        class["stats"] = value(InlineTable::from_iter(prime.map(|stat| (stat, 15))));
        let weapon = values::optional_vnum(number("Weapon", text)).filter(|vnum| atlas.objects.contains_key(vnum));
        class["kit"] = value(Array::from_iter(weapon.map(|Vnum(vnum)| i64::from(vnum))));
        classes[name.as_str()] = class.into();
    }
    Some((number("Class", text), name))
}

fn add_smaugs_race(text: &str, races: &mut DocumentMut, classes: &DocumentMut, numbers: &[(i64, String)]) {
    let name = value_of("Name", text).to_lowercase();
    if !is_free(&name, classes) || name == "unused" {
        return;
    }
    let bits = |key| u128::from(number(key, text) as u32);
    let changes = ["str", "int", "wis", "dex", "con", "cha"]
        .map(|stat| (stat, number(&format!("{stat}_plus"), text).clamp(-9, 9)));
    let changes: Vec<_> = changes.into_iter().filter(|&(_, change)| change != 0).collect();
    let affects = (0..32)
        .filter(|bit| bits("Affected") >> bit & 1 == 1)
        .filter_map(|bit| Dialect::Smaug.tables().affects.of_number(bit).ours())
        .filter(|affect| !affect.is_hostile())
        .map(Named::name);
    let mut resist = InlineTable::new();
    for (key, amount) in [("Suscept", -20), ("Resist", 20)] {
        resist.extend(names_of(bits(key), smaug::HARMS).filter_map(element_called).map(|element| (element, amount)));
    }
    let is_barred = |number: i64| (0..32).contains(&number) && bits("Classes") >> number & 1 == 1;
    let allowed = numbers.iter().filter(|(number, _)| !is_barred(*number)).map(|(_, class)| class.as_str());

    let in_words: Vec<String> = changes.iter().map(|(stat, change)| format!("{stat} {change:+}")).collect();
    let mut race = described(&if in_words.is_empty() { "the usual in every way".into() } else { in_words.join(", ") });
    race["stats"] = value(InlineTable::from_iter(changes));
    race["affects"] = value(Array::from_iter(affects.collect::<BTreeSet<_>>()));
    race["resist"] = value(resist);
    if numbers.iter().any(|(number, _)| is_barred(*number)) {
        race["classes"] = value(Array::from_iter(allowed));
    }
    races[name.as_str()] = Item::Table(race);
}
