//! `bestiary`: the list, and one creature's page.

use super::{Sighting, bestiary_of, trees};
use crate::area::ruleset::ElementRules;
use crate::area::{Atlas, Family, MobileProto};
use crate::command::{self, Fit, Pick};
use crate::game::core::{Game, Outcome, pager};
use crate::game::engine::magic::describe::cost;
use crate::rules::Vnum;
use crate::rules::melee::Fighter;
use crate::text::update::{self, Update};
use crate::text::{Markup, Output, Style, Table, words};
use crate::world::CharId;

/// This many kills reveal the resistances that the player has never tried.
const KILLS_FOR_RESISTANCES: u32 = 5;
/// This many kills reveal the abilities that the player has never seen.
const KILLS_FOR_ABILITIES: u32 = 10;

/// One kind of creature in a player's bestiary, with its prototype.
struct Entry<'a> {
    vnum: Vnum,
    sighting: &'a Sighting,
    /// This is `None` while the creature's area is gone.
    proto: Option<&'a MobileProto>,
}

/// One line of a creature's page.
struct Fact {
    label: &'static str,
    value: String,
}

impl Entry<'_> {
    fn knows_resistance(&self, element: &ElementRules) -> bool {
        self.sighting.kills >= KILLS_FOR_RESISTANCES
            || self.sighting.elements_tried.iter().any(|name| name == element.id.as_str())
    }

    fn knows_ability(&self, name: &String) -> bool {
        self.sighting.kills >= KILLS_FOR_ABILITIES || self.sighting.abilities_seen.contains(name)
    }

    /// How much is known: a fifth each for meeting it, fighting it, killing it, its resistances and its abilities.
    fn percent_known(&self, atlas: &Atlas) -> usize {
        const FIFTH: usize = 20;
        let for_fighting = if self.sighting.has_fought { FIFTH } else { 0 };
        let for_killing = if self.sighting.kills > 0 { FIFTH } else { 0 };

        let elements = &atlas.rules.elements;
        let known_resistances = elements.iter().filter(|element| self.knows_resistance(element)).count();
        let for_resistances = (FIFTH * known_resistances).checked_div(elements.len()).unwrap_or(for_killing);

        let abilities: &[String] = self.proto.map_or(&[], |proto| &proto.casts);
        let known_abilities = abilities.iter().filter(|name| self.knows_ability(name)).count();
        // That a creature has no abilities is found out by killing one.
        let for_abilities = if abilities.is_empty() { for_killing } else { FIFTH * known_abilities / abilities.len() };

        FIFTH + for_fighting + for_killing + for_resistances + for_abilities
    }

    fn family<'a>(&self, atlas: &'a Atlas) -> Option<&'a Family> {
        atlas.family_of(self.proto?)
    }

    /// The name of its family, which is empty if it has none.
    fn family_name<'a>(&self, atlas: &'a Atlas) -> &'a str {
        self.family(atlas).map_or("", |family| &family.name)
    }

    fn fit(&self, pick: &Pick) -> Option<Fit> {
        let name = &self.sighting.name;
        let keywords = self.proto.map_or(name, |proto| &proto.keywords);
        pick.fit(keywords, name)
    }

    fn lore(&self) -> Markup {
        let Some(proto) = self.proto else { return Markup::new("It has not been seen in the world for some time.") };
        if !proto.lore.is_empty() {
            proto.lore.clone()
        } else if !proto.description.is_empty() {
            proto.description.clone()
        } else {
            proto.look.clone()
        }
    }

    fn facts(&self, atlas: &Atlas) -> Vec<Fact> {
        let mut facts = vec![Fact { label: "Slain", value: self.describe_kills() }];
        let Some(proto) = self.proto else { return facts };
        facts.push(Fact { label: "Level", value: self.describe_level(proto) });
        facts.push(Fact { label: "Body", value: self.describe_body(atlas, proto) });
        facts.push(Fact { label: "Resists", value: self.describe_resistances(atlas, proto) });
        for name in &proto.casts {
            facts.push(Fact { label: "Ability", value: self.describe_ability(atlas, name) });
        }
        facts
    }

    fn describe_kills(&self) -> String {
        let Sighting { kills, deepest_floor, .. } = *self.sighting;
        if deepest_floor > 0 { format!("{kills}; met down to floor {deepest_floor}") } else { kills.to_string() }
    }

    fn describe_level(&self, proto: &MobileProto) -> String {
        if !self.sighting.has_fought {
            return "unknown: fight one".into();
        }
        let fighter = Fighter::mobile(proto.stats);
        format!("{}, {}; attack {}, defence {}", proto.level, proto.alignment.virtue(), fighter.atk, fighter.def)
    }

    fn describe_body(&self, atlas: &Atlas, proto: &MobileProto) -> String {
        if self.sighting.kills == 0 {
            return "unknown: kill one".into();
        }
        format!(
            "about {:.0} {}, damage {}, before depth",
            proto.stats.hp.average(),
            atlas.rules.words.hit_points,
            proto.stats.damage
        )
    }

    fn describe_resistances(&self, atlas: &Atlas, proto: &MobileProto) -> String {
        let rules = &atlas.rules;
        let race = proto.race.as_ref().and_then(|race| rules.race(race.as_str()));
        let knows_all = rules.elements.iter().all(|element| self.knows_resistance(element));
        let mut parts = Vec::new();
        for element in &rules.elements {
            let resistance =
                element.innate_resistance([&proto.resist].into_iter().chain(race.map(|race| &race.resist)));
            // Until all are known a zero is shown too, to tell it from an element that has not been tried.
            if self.knows_resistance(element) && (resistance != 0 || !knows_all) {
                parts.push(format!("{} {resistance}", element.name));
            }
        }
        if !knows_all {
            let which = if parts.is_empty() { "" } else { "the rest " };
            parts.push(format!("{which}unknown: try an element on one, or kill {KILLS_FOR_RESISTANCES}"));
        }
        if parts.is_empty() { "nothing".into() } else { parts.join(", ") }
    }

    fn describe_ability(&self, atlas: &Atlas, name: &String) -> String {
        if !self.knows_ability(name) {
            return format!("unknown: see it used, or kill {KILLS_FOR_ABILITIES}");
        }
        match atlas.power(name) {
            Some(power) => format!("{name} ({}): {}", cost(&atlas.rules.words, power), power.about),
            None => String::new(),
        }
    }
}

fn entries(game: &Game, me: CharId) -> Outcome<Vec<Entry<'_>>> {
    let mut entries = Vec::new();
    for (&vnum, sighting) in &bestiary_of(game.player(me)?).entries {
        let proto = game.world.atlas.mobiles.get(&vnum).map(|proto| &**proto);
        entries.push(Entry { vnum, sighting, proto });
    }
    Ok(entries)
}

/// The player's whole bestiary, as a client is told of it.
pub(super) fn state(game: &Game, me: CharId) -> Outcome<Update> {
    let atlas = &game.world.atlas;
    let creature = |entry: &Entry| update::Creature {
        name: entry.sighting.name.clone(),
        family: entry.family_name(atlas).into(),
        percent: entry.percent_known(atlas),
        lore: entry.lore().plain(),
        facts: entry.facts(atlas).into_iter().map(|fact| [fact.label.into(), fact.value]).collect(),
    };
    let creatures = entries(game, me)?.iter().map(creature).collect();
    let families = trees::state(game, me)?;
    Ok(Update::Bestiary(update::Bestiary { creatures, families }))
}

pub fn bestiary(game: &mut Game, me: CharId, typed: Option<&str>) -> Outcome {
    let outputs = match typed {
        Some(typed) => look_up(game, me, typed)?,
        None => list(game, me)?,
    };
    game.tell(me, state(game, me)?);
    pager::page(game, me, outputs)
}

fn list(game: &Game, me: CharId) -> Outcome<Vec<Output>> {
    let atlas = &game.world.atlas;
    let mut entries = entries(game, me)?;
    if entries.is_empty() {
        return Ok(vec!["Your bestiary is empty. It fills as you meet, fight and kill creatures.".into()]);
    }
    // Those that have been fought come first. Then they go by family, and those with none come last.
    entries.sort_by_key(|entry| {
        let family = entry.family_name(atlas);
        (!entry.sighting.has_fought, family.is_empty(), family)
    });
    let mut table = Table::new(&["Creature", "Family", "Slain", "Known"]);
    for entry in &entries {
        table.row([
            entry.sighting.name.clone(),
            entry.family_name(atlas).into(),
            format!("{:>5}", entry.sighting.kills),
            format!("{:>4}%", entry.percent_known(atlas)),
        ]);
    }
    let footer = Style::Faint.on("'bestiary NAME' opens a creature's page, or a family's tree. See also 'learn'.");
    Ok(vec![table.into(), footer.into()])
}

/// The page of the family or the creature that the player has named.
fn look_up(game: &Game, me: CharId, typed: &str) -> Outcome<Vec<Output>> {
    let atlas = &game.world.atlas;
    let player = game.player(me)?;
    let entries = entries(game, me)?;

    // A family's whole name comes before a creature's name, and the start of it comes after.
    let names_creature = entries.iter().any(|entry| Pick::first(typed).matches(&entry.sighting.name, ""));
    let is_meant =
        |name: &str| name.eq_ignore_ascii_case(typed) || (!names_creature && words::starts_with(name, typed));
    if let Some(family) = trees::families_met(game, me)?.into_iter().find(|family| is_meant(&family.name)) {
        let mut outputs = vec![family.lore.as_str().into()];
        outputs.extend(trees::draw(atlas, player, family));
        return Ok(outputs);
    }

    let entry = find_entry(game, me, &entries, typed)?;
    let mut outputs = creature_page(atlas, entry);
    if let Some(family) = entry.family(atlas) {
        outputs.extend(trees::draw(atlas, player, family));
    }
    Ok(outputs)
}

/// Finds an entry by name. A creature of that name in the room comes first.
fn find_entry<'a>(game: &Game, me: CharId, entries: &'a [Entry<'a>], typed: &str) -> Outcome<&'a Entry<'a>> {
    let pick: Pick = command::parse(command::pick, typed)?;
    if let Ok(creature) = game.find_person(me, &pick)
        && let Some(vnum) = game.world[creature].vnum()
        && let Some(entry) = entries.iter().find(|entry| entry.vnum == vnum)
    {
        return Ok(entry);
    }
    match pick.choose_best(entries.iter(), |entry| entry.fit(&pick)).first() {
        Some(&entry) => Ok(entry),
        None => refuse!("Your bestiary has no '{pick}'. 'bestiary' lists what it has."),
    }
}

fn creature_page(atlas: &Atlas, entry: &Entry) -> Vec<Output> {
    let name = Style::Heading.on(words::capitalised(&entry.sighting.name));
    let title = name.and(format!(" ({}% known)", entry.percent_known(atlas)));
    let lore = Output::Prose(entry.lore().styled(Style::Plain));
    let mut facts = Table::new(&[]);
    for Fact { label, value } in entry.facts(atlas) {
        facts.row([format!("  {label}"), value]);
    }
    vec![title.into(), lore, facts.into()]
}
