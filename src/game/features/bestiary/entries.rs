//! `bestiary`: the list, and one creature's page.

use super::{Sighting, bestiary_of, trees};
use crate::area::{Atlas, MobileProto};
use crate::command::Pick;
use crate::game::core::{Game, Outcome, pager};
use crate::game::engine::magic::commands::cost;
use crate::rules::{Element, Named, Vnum};
use crate::text::update::{self, Update};
use crate::text::{Markup, Output, Style, Table, words};
use crate::world::CharId;

/// So many kills tell what was never tried or seen.
const KILLS_FOR_RESISTANCES: u32 = 5;
const KILLS_FOR_ABILITIES: u32 = 10;

struct Entry<'a> {
    sighting: &'a Sighting,
    /// `None` while its area is gone.
    proto: Option<&'a MobileProto>,
}

impl Entry<'_> {
    fn knows_resistance(&self, element: Element) -> bool {
        self.sighting.kills >= KILLS_FOR_RESISTANCES
            || self.sighting.elements_tried.iter().any(|name| name == element.name())
    }

    fn knows_ability(&self, name: &String) -> bool {
        self.sighting.kills >= KILLS_FOR_ABILITIES || self.sighting.abilities_seen.contains(name)
    }

    /// A fifth each for meeting it, fighting it, killing it, its resistances and its abilities.
    fn percent(&self) -> usize {
        let (sighting, abilities) = (self.sighting, self.proto.map_or(&[][..], |proto| &proto.casts));
        let resistances =
            Element::ALL.iter().filter(|&&element| self.knows_resistance(element)).count() * 20 / Element::ALL.len();
        let seen = (abilities.iter().filter(|name| self.knows_ability(name)).count() * 20).checked_div(abilities.len());
        20 * (1 + usize::from(sighting.has_fought) + usize::from(sighting.kills > 0))
            + resistances
            + seen.unwrap_or(if sighting.kills > 0 { 20 } else { 0 })
    }

    fn family(&self, atlas: &Atlas) -> String {
        self.proto.and_then(|proto| atlas.family_of(proto)).map_or(String::new(), |family| family.name.clone())
    }

    fn lore(&self) -> Markup {
        let Some(proto) = self.proto else { return Markup::new("It has not been seen in the world for some time.") };
        [&proto.lore, &proto.description].into_iter().find(|text| !text.is_empty()).unwrap_or(&proto.look).clone()
    }

    fn facts(&self, atlas: &Atlas) -> Vec<[String; 2]> {
        let sighting = self.sighting;
        let deepest = if sighting.deepest_floor > 0 {
            format!("; met down to floor {}", sighting.deepest_floor)
        } else {
            String::new()
        };
        let mut facts = vec![["Slain".into(), format!("{}{deepest}", sighting.kills)]];
        let Some(proto) = self.proto else { return facts };
        let (stats, fighter) = (proto.stats, crate::rules::melee::Fighter::mobile(proto.stats));
        let or_else = |is_known: bool, fact: String, how: &str| if is_known { fact } else { format!("unknown: {how}") };
        let level =
            format!("{}, {}; attack {}, defence {}", proto.level, proto.alignment.virtue(), fighter.atk, fighter.def);
        facts.push(["Level".into(), or_else(sighting.has_fought, level, "fight one")]);
        let body = format!("about {:.0} hit points, damage {}, before depth", stats.hp.average(), stats.damage);
        facts.push(["Body".into(), or_else(sighting.kills > 0, body, "kill one")]);
        let (known, untried): (Vec<Element>, Vec<Element>) =
            Element::ALL.iter().partition(|&&element| self.knows_resistance(element));
        let resistance = |element| proto.resist.get(&element).copied().unwrap_or(0);
        let mut found: Vec<String> = known
            .iter()
            .filter(|&&element| resistance(element) != 0 || !untried.is_empty())
            .map(|&element| format!("{element} {}", resistance(element)))
            .collect();
        if !untried.is_empty() {
            found.push(format!(
                "{}unknown: try an element on one, or kill {KILLS_FOR_RESISTANCES}",
                if known.is_empty() { "" } else { "the rest " }
            ));
        }
        facts.push(["Resists".into(), if found.is_empty() { "nothing".into() } else { found.join(", ") }]);
        for name in &proto.casts {
            let about =
                atlas.power(name).map_or(String::new(), |power| format!("{name} ({}): {}", cost(power), power.about));
            facts.push([
                "Ability".into(),
                or_else(self.knows_ability(name), about, &format!("see it used, or kill {KILLS_FOR_ABILITIES}")),
            ]);
        }
        facts
    }
}

fn entries(game: &Game, me: CharId) -> Outcome<Vec<(Vnum, Entry<'_>)>> {
    let entry = |(&vnum, sighting)| {
        (vnum, Entry { sighting, proto: game.world.atlas.mobiles.get(&vnum).map(|proto| &**proto) })
    };
    Ok(bestiary_of(game.player(me)?).entries.iter().map(entry).collect())
}

pub fn state(game: &Game, me: CharId) -> Outcome<Update> {
    let atlas = &game.world.atlas;
    let creature = |(_, entry): &(Vnum, Entry)| update::Creature {
        name: entry.sighting.name.clone(),
        family: entry.family(atlas),
        percent: entry.percent(),
        lore: entry.lore().plain(),
        facts: entry.facts(atlas),
    };
    let creatures = entries(game, me)?.iter().map(creature).collect();
    Ok(Update::Bestiary(update::Bestiary { creatures, families: trees::state(game, me)? }))
}

pub fn bestiary(game: &mut Game, me: CharId, typed: Option<&str>) -> Outcome {
    let outputs = typed.map_or_else(|| list(game, me), |typed| page(game, me, typed))?;
    game.tell(me, state(game, me)?);
    pager::page(game, me, outputs)
}

fn list(game: &Game, me: CharId) -> Outcome<Vec<Output>> {
    let (atlas, mut table) = (&game.world.atlas, Table::new(&["Creature", "Family", "Slain", "Known"]));
    let mut entries = entries(game, me)?;
    entries.sort_by_key(|(_, entry)| (!entry.sighting.has_fought, entry.family(atlas).is_empty(), entry.family(atlas)));
    for (_, entry) in &entries {
        table.row([
            entry.sighting.name.clone(),
            entry.family(atlas),
            format!("{:>5}", entry.sighting.kills),
            format!("{:>4}%", entry.percent()),
        ]);
    }
    if table.is_empty() {
        return Ok(vec!["Your bestiary is empty. It fills as you meet, fight and kill creatures.".into()]);
    }
    Ok(vec![
        table.into(),
        Style::Faint.on("'bestiary NAME' opens a creature's page, or a family's tree. See also 'learn'.").into(),
    ])
}

fn page(game: &Game, me: CharId, typed: &str) -> Outcome<Vec<Output>> {
    let (atlas, player, entries) = (&game.world.atlas, game.player(me)?, entries(game, me)?);
    let is_creature = entries.iter().any(|(_, entry)| Pick::first(typed).matches(&entry.sighting.name, ""));
    let is_meant = |name: &str| name.eq_ignore_ascii_case(typed) || (!is_creature && words::starts_with(name, typed));
    if let Some(family) = trees::met(game, me)?.into_iter().find(|family| is_meant(&family.name)) {
        return Ok([family.lore.as_str().into()].into_iter().chain(trees::draw(atlas, player, family)).collect());
    }
    let pick: Pick = crate::command::parse(crate::command::pick, typed)?;
    let here = game.find_person(me, &pick).ok().and_then(|creature| game.world[creature].vnum());
    let named = entries.iter().filter(|(_, entry)| {
        pick.matches(entry.proto.map_or(&entry.sighting.name, |proto| &proto.keywords), &entry.sighting.name)
    });
    let found = entries.iter().find(|(vnum, _)| Some(*vnum) == here).or_else(|| pick.choose(named).first().copied());
    let (_, entry) = found.ok_or_else(|| format!("Your bestiary has no '{pick}'. 'bestiary' lists what it has."))?;
    let mut facts = Table::new(&[]);
    entry.facts(atlas).into_iter().for_each(|[label, fact]| facts.row([format!("  {label}"), fact]));
    let title =
        Style::Heading.on(words::capitalised(&entry.sighting.name)).and(format!(" ({}% known)", entry.percent()));
    let tree = entry
        .proto
        .and_then(|proto| atlas.family_of(proto))
        .into_iter()
        .flat_map(|family| trees::draw(atlas, player, family));
    Ok([title.into(), Output::Prose(entry.lore().styled(Style::Plain)), facts.into()].into_iter().chain(tree).collect())
}
