//! Every class, race, skill, element and attack that is named must be one that the game's data defines.

use std::collections::BTreeMap;

use crate::area::ruleset::{NameKind, Ruleset};
use crate::area::{Atlas, Effect, Findings, Restriction, Severity, Source};
use crate::rules::{Attack, Element, Group, Skill, Vnum, unknown_name};

/// Judges the names of one table.
struct Names<'a> {
    rules: &'a Ruleset,
    findings: &'a mut Findings,
    source: &'a Source,
    vnum: Option<Vnum>,
}

pub fn check(atlas: &Atlas, findings: &mut Findings) {
    let rules = &*atlas.rules;
    // These would only be echoes of the one mistake, and would hide it.
    if rules.is_incomplete {
        return;
    }
    for room in atlas.rooms.values() {
        Names { rules, findings, source: &room.source, vnum: Some(room.vnum) }.restriction(&room.restriction);
    }
    for mobile in atlas.mobiles.values() {
        let mut names = Names { rules, findings, source: &mobile.source, vnum: Some(mobile.vnum) };
        names.expect("attack", NameKind::Attack, mobile.attack.as_str());
        names.resistances(&mobile.resist);
        if let Some(race) = &mobile.race {
            names.expect("race", NameKind::Race, race.as_str());
        }
    }
    for object in atlas.objects.values() {
        let mut names = Names { rules, findings, source: &object.source, vnum: Some(object.vnum) };
        names.restriction(&object.restriction);
        if let Some(weapon) = object.weapon() {
            names.weapon(&weapon.skill, &weapon.attack);
        }
    }
    for shop in &atlas.shops {
        Names { rules, findings, source: &shop.source, vnum: shop.keeper }.groups("refuses", &shop.refuses);
    }
    for twist in &atlas.twists {
        let source = &twist.source.of_key("creatures");
        Names { rules, findings, source, vnum: None }.resistances(&twist.creatures.resist);
    }
    powers(atlas, findings);
    classes_races_and_skills(rules, findings);
}

fn powers(atlas: &Atlas, findings: &mut Findings) {
    for power in &atlas.powers {
        let mut names = Names { rules: &atlas.rules, findings, source: &power.source, vnum: None };
        for class in power.classes.keys() {
            names.expect("classes", NameKind::Class, class.as_str());
        }
        for race in power.races.keys() {
            names.expect("races", NameKind::Race, race.as_str());
        }
        for (index, effect) in power.effects.iter().enumerate() {
            let key = format!("effects.{index}");
            if let Some(element) = effect.element() {
                names.expect(&key, NameKind::Element, element.as_str());
            }
            if let Effect::Strike { attack, .. } = effect {
                names.expect(&key, NameKind::Attack, attack.as_str());
            }
        }
        for path in power.paths.keys() {
            names.expect("paths", NameKind::Path, path);
        }
        for state in &power.needs {
            names.expect("needs", NameKind::State, state);
        }
        for state in power.bonus.keys() {
            names.expect("bonus", NameKind::State, state);
        }
        if let Some(opening) = &power.opens {
            names.expect("opens", NameKind::Opening, opening);
        }
    }
}

fn classes_races_and_skills(rules: &Ruleset, findings: &mut Findings) {
    for (archetypes, key, partner) in
        [(&rules.classes, "races", NameKind::Race), (&rules.races, "classes", NameKind::Class)]
    {
        for archetype in archetypes {
            let mut names = Names { rules, findings, source: &archetype.source, vnum: None };
            names.resistances(&archetype.resist);
            for name in &archetype.partners {
                names.expect(key, partner, name);
            }
            if let Some(attack) = &archetype.attack {
                names.expect("attack", NameKind::Attack, attack.as_str());
            }
        }
    }
    for skill in &rules.skills {
        Names { rules, findings, source: &skill.source, vnum: None }.expect(
            "attack",
            NameKind::Attack,
            skill.attack.as_str(),
        );
    }
}

impl Names<'_> {
    fn restriction(&mut self, restriction: &Restriction) {
        self.groups("only", &restriction.only);
        self.groups("anti", &restriction.anti);
    }

    fn groups(&mut self, key: &str, groups: &[Group]) {
        for group in groups {
            self.expect(key, NameKind::Group, group.as_str());
        }
    }

    fn resistances(&mut self, resistances: &BTreeMap<Element, i32>) {
        for element in resistances.keys() {
            self.expect("resist", NameKind::Element, element.as_str());
        }
    }

    fn weapon(&mut self, skill: &Skill, attack: &Attack) {
        self.expect("weapon.skill", NameKind::WeaponSkill, skill.as_str());
        // A verb that the weapon has from its skill is reported there.
        if self.rules.skill(skill).is_none_or(|skill| skill.attack != *attack) {
            self.expect("weapon.attack", NameKind::Attack, attack.as_str());
        }
    }

    fn expect(&mut self, key: &str, kind: NameKind, name: &str) {
        if self.source.is_built_in || kind.is_defined(name, self.rules) {
            return;
        }
        let at = self.source.of_key(key);
        // A name of the stock game's is no slip. It was copied or imported into a game that has since dropped it.
        if kind.is_defined(name, Ruleset::stock()) {
            let message = format!("this game has no {} '{name}', so {}", kind.what(self.rules), kind.without_it());
            let severity = if self.source.imported { Severity::Note } else { Severity::Warning };
            return self.findings.once(severity, "no-effect", &at, self.vnum, message);
        }
        let key = key.trim_end_matches(|last: char| last.is_ascii_digit() || last == '.');
        let unknown = unknown_name(kind.what(self.rules), name, &kind.names(self.rules));
        let or_define =
            if unknown.ends_with('?') { String::new() } else { format!(". A new one goes in {}", kind.file()) };
        self.findings.error("bad-value", &at, self.vnum, format!("{key}: {unknown}{or_define}"));
    }
}
