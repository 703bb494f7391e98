//! The elements of magic, and what each is strong against.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::RangeInclusive;

use enumset::EnumSet;
use serde::Deserialize;
use serde::de::{self, Deserializer, MapAccess, Visitor};

use super::{Ruleset, reading};
use crate::area::native::Fields;
use crate::rules::{Affect, Element, Named, Virtue, magic, unknown_name};
use crate::text::words;

const RESISTANCES: RangeInclusive<i32> = -100..=200;

/// One element.
#[derive(Debug, Clone)]
pub struct ElementRules {
    /// Its key in the file. Saves and imported worlds go by this, so it outlasts a change of name.
    pub id: Element,
    /// What the game calls it.
    pub name: String,
    /// To resist one of these is to be weak to this element.
    pub strong_against: Vec<Element>,
    /// Its character in the HUD.
    pub symbol: char,
    /// It heals those of this alignment, and harms those of `harms`, whatever it was meant for.
    pub heals: Option<Virtue>,
    pub harms: Option<Virtue>,
    /// The affect that gives 50 more resistance to it. Only the stock elements have one.
    pub resisted_by: Option<Affect>,
    /// The affect that gives a resistance of at least 100.
    pub stopped_by: Option<Affect>,
}

impl ElementRules {
    fn new(id: Element) -> ElementRules {
        ElementRules {
            name: id.to_string(),
            strong_against: Vec::new(),
            symbol: '>',
            heals: None,
            harms: None,
            resisted_by: Affect::from_name(&format!("resist-{id}")),
            stopped_by: Affect::from_name(&format!("immune-{id}")),
            id,
        }
    }

    /// The sum of some `resist` tables, which is a resistance before any ward.
    pub fn innate_resistance<'a>(&self, tables: impl Iterator<Item = &'a BTreeMap<Element, i32>>) -> i32 {
        let sum: i32 = tables.filter_map(|table| table.get(&self.id)).sum();
        sum.clamp(*RESISTANCES.start(), *RESISTANCES.end())
    }

    /// Whether a spell of this element heals or harms, whatever it was meant for.
    pub fn would_heal(&self, target: Virtue, is_meant_to_heal: bool) -> bool {
        self.heals == Some(target) || (is_meant_to_heal && self.harms != Some(target))
    }
}

impl Ruleset {
    /// The id of an element that a file names, by the game's name for it or by its id. An unknown name stays.
    pub fn element_id(&self, written: &Element) -> Element {
        let renamed = self.elements.iter().find(|element| element.name == written.as_str());
        renamed.map_or(written, |element| &element.id).clone()
    }

    /// What resistances multiply the damage of an element by. One that the game lacks is not resisted.
    pub fn multiplier(&self, element: &Element, resistance: impl Fn(&ElementRules) -> i32) -> f64 {
        let Some(element) = self.element(element) else { return 1.0 };
        let beaten = element.strong_against.iter().filter_map(|other| self.element(other));
        magic::multiplier(resistance(element), beaten.map(&resistance).max().unwrap_or(0))
    }

    /// An affect as players read it. A ward has the game's name for its element.
    pub fn affect_name(&self, affect: Affect) -> String {
        for element in &self.elements {
            if element.resisted_by == Some(affect) {
                return format!("resist-{}", element.name);
            }
            if element.stopped_by == Some(affect) {
                return format!("immune-{}", element.name);
            }
        }
        affect.to_string()
    }

    pub fn list_affects(&self, affects: EnumSet<Affect>) -> String {
        words::list(affects.iter().map(|affect| self.affect_name(affect)))
    }

    /// Reads a `resist` table.
    pub(in crate::area) fn read_resistances(
        &self,
        written: &BTreeMap<Element, i32>,
        fields: &mut Fields,
    ) -> BTreeMap<Element, i32> {
        let mut resistances = BTreeMap::new();
        for (element, &amount) in written {
            let amount = fields.within("resist", amount, RESISTANCES);
            if resistances.insert(self.element_id(element), amount).is_some() {
                fields.invalid("resist", format_args!("'{element}' is there under both of its names; remove one"));
            }
        }
        resistances
    }
}

/// An element that is added, or changes to one of the stock ones.
#[derive(Default, Deserialize, schemars::JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(super) struct ElementSpec {
    /// What the game calls it.
    name: Option<Element>,
    /// One element or a list. To resist those is to be weak to this.
    strong_against: Option<OneOrMore>,
    /// Its character in the HUD.
    symbol: Option<char>,
    /// An alignment that it always heals, whatever the spell.
    #[schemars(with = "Option<String>", extend("enum" = ["good", "neutral", "evil", "none"]))]
    heals: Option<String>,
    /// An alignment that it always harms, whatever the spell.
    #[schemars(with = "Option<String>", extend("enum" = ["good", "neutral", "evil", "none"]))]
    harms: Option<String>,
}

// One element, or a list of them.
#[derive(Deserialize, schemars::JsonSchema)]
#[serde(untagged, expecting = "expected an element's name, or a list of names")]
enum OneOrMore {
    One(Element),
    More(Vec<Element>),
}

/// A new name, a table, or `false` to take the element away. Serde's `untagged` would lose a mistake within the table.
#[derive(schemars::JsonSchema)]
#[serde(untagged)]
pub(super) enum ElementForm {
    Renamed(Element),
    Described(ElementSpec),
    Kept(bool),
}

impl<'de> Deserialize<'de> for ElementForm {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<ElementForm, D::Error> {
        struct AnyForm;

        impl<'de> Visitor<'de> for AnyForm {
            type Value = ElementForm;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("a new name, false, or a table such as { strong_against = \"water\" }")
            }

            fn visit_str<E: de::Error>(self, name: &str) -> Result<ElementForm, E> {
                Ok(ElementForm::Renamed(Element::new(name)))
            }

            fn visit_bool<E: de::Error>(self, is_kept: bool) -> Result<ElementForm, E> {
                Ok(ElementForm::Kept(is_kept))
            }

            fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<ElementForm, A::Error> {
                ElementSpec::deserialize(de::value::MapAccessDeserializer::new(map)).map(ElementForm::Described)
            }
        }

        deserializer.deserialize_any(AnyForm)
    }
}

/// Lays the `[elements]` of one file over those that the rules have so far.
pub(super) fn apply(written: BTreeMap<String, ElementForm>, rules: &mut Ruleset, fields: &mut Fields) {
    let mut forms: Vec<(String, ElementForm)> = written.into_iter().collect();
    if forms.len() > reading::MOST_OF_A_KIND {
        return fields.invalid("elements", format_args!("a game has at most {}", reading::MOST_OF_A_KIND));
    }
    forms.sort_by_key(|(key, _)| fields.line(&format!("elements.{key}")));
    let stock: Vec<Element> = rules.elements.iter().map(|element| element.id.clone()).collect();
    let mut changed = Vec::new();
    for (key, form) in forms {
        let path = format!("elements.{key}");
        let id = Element::new(&key);
        let is_new = !stock.contains(&id);
        match form {
            ElementForm::Renamed(_) | ElementForm::Kept(_) if is_new => {
                let known: Vec<&str> = stock.iter().map(Element::as_str).collect();
                let unknown = unknown_name("element", &key, &known);
                fields.invalid(&path, format_args!("{unknown} (a new one is written {key} = {{}})"));
                continue;
            }
            ElementForm::Kept(true) => continue,
            ElementForm::Kept(false) => remove(&id, rules),
            ElementForm::Renamed(name) => {
                change(&id, ElementSpec { name: Some(name), ..Default::default() }, &path, rules, fields)
            }
            ElementForm::Described(spec) => change(&id, spec, &path, rules, fields),
        }
        changed.push((id, path));
    }
    // An element may be strong against one that is added or renamed further down.
    for (id, path) in changed {
        resolve_names(&id, &path, &stock, rules, fields);
    }
}

fn remove(id: &Element, rules: &mut Ruleset) {
    rules.elements.retain(|element| element.id != *id);
    for element in &mut rules.elements {
        element.strong_against.retain(|other| other != id);
    }
}

fn change(id: &Element, spec: ElementSpec, path: &str, rules: &mut Ruleset, fields: &mut Fields) {
    if rules.element(id).is_none() {
        rules.elements.push(ElementRules::new(id.clone()));
    }
    let Some(element) = rules.elements.iter_mut().find(|element| element.id == *id) else { return };
    if let Some(name) = spec.name {
        element.name = name.to_string();
    }
    reading::is_usable_name(path, &element.name, fields);
    match spec.strong_against {
        Some(OneOrMore::One(other)) => element.strong_against = vec![other],
        Some(OneOrMore::More(others)) => element.strong_against = others,
        None => {}
    }
    element.symbol = spec.symbol.unwrap_or(element.symbol);
    if let Some(written) = spec.heals {
        element.heals = alignment_or_none(&written, path, fields);
    }
    if let Some(written) = spec.harms {
        element.harms = alignment_or_none(&written, path, fields);
    }
    if element.heals.is_some() && element.heals == element.harms {
        fields.invalid(path, "it cannot both heal and harm one alignment; change 'heals' or 'harms'");
    }
}

fn alignment_or_none(written: &str, path: &str, fields: &mut Fields) -> Option<Virtue> {
    if written.eq_ignore_ascii_case("none") {
        return None;
    }
    Virtue::parse(written).map_err(|unknown| fields.invalid(path, unknown)).ok()
}

/// Checks that an element's name is its alone, and turns the names in its `strong_against` into ids.
fn resolve_names(id: &Element, path: &str, stock: &[Element], rules: &mut Ruleset, fields: &mut Fields) {
    let Some(index) = rules.elements.iter().position(|element| element.id == *id) else { return };
    let element = &rules.elements[index];
    let name = element.name.as_str();
    let is_shared =
        rules.elements.iter().any(|other| other.id != *id && (other.name == name || other.id.as_str() == name));
    if is_shared || stock.iter().any(|other| other != id && other.as_str() == name) {
        fields.invalid(path, format_args!("'{name}' is or was the name of another element; choose another"));
    }
    let others: Vec<Element> = element.strong_against.iter().map(|other| rules.element_id(other)).collect();
    let known: Vec<&str> = rules.elements.iter().map(|element| element.name.as_str()).collect();
    for other in others.iter().filter(|other| rules.element(other).is_none()) {
        fields.invalid(path, unknown_name("element", other.as_str(), &known));
    }
    if others.contains(id) {
        fields.invalid(path, "an element cannot be strong against itself");
    }
    rules.elements[index].strong_against = others;
}
