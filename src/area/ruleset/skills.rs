//! The skills that grow by use: a game's weapon skills, and the four that every game has.

use serde::Deserialize;

use super::reading;
use crate::area::files::TextFile;
use crate::area::native::Fields;
use crate::area::{Findings, Source};
use crate::rules::{Attack, Skill};

/// One skill.
#[derive(Debug)]
pub struct SkillRules {
    pub source: Source,
    /// The name under which it is saved.
    pub id: Skill,
    /// What the game calls it. Only a basic skill can have another name than its id.
    pub name: String,
    /// What it grows by, as in "wounding with one".
    pub about: String,
    /// The blow of a weapon that names none.
    pub attack: Attack,
    /// Whether its weapons must shoot, or must not. With `None`, each weapon may do either.
    pub is_ranged: Option<bool>,
}

/// One skill.
#[derive(Default, Deserialize, schemars::JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct SkillSpec {
    /// What it grows by, as in "wounding with one".
    about: Option<String>,
    /// The verb of a weapon that names none; `hit` by default.
    attack: Option<Attack>,
    /// With `true`, its weapons must have a `max` range. With `false`, none may. By default they choose.
    ranged: Option<bool>,
    /// Another name for `unarmed`, `shield`, `defence` or `magic`.
    name: Option<String>,
}

/// Reads the stock file and then the game's own, if it has one. The last has all the weapon skills.
pub(super) fn read(layers: &[TextFile], findings: &mut Findings) -> Vec<SkillRules> {
    let mut skills: Vec<SkillRules> = Vec::new();
    for file in layers {
        let build = |name: String, spec: SkillSpec, fields: Fields| skill(&name, spec, &skills, fields);
        let mut layer = reading::named_tables(file, "the skill", findings, build).unwrap_or_default();
        for earlier in skills {
            if Skill::BASIC.contains(&earlier.id) && !layer.iter().any(|skill| skill.id == earlier.id) {
                layer.push(earlier);
            }
        }
        skills = layer;
    }
    skills.sort_by_key(|skill| Skill::BASIC.iter().position(|basic| *basic == skill.id));
    for skill in skills.iter().filter(|skill| skill.name != skill.id.as_str()) {
        if skills.iter().any(|other| other.id != skill.id && other.name == skill.name) {
            let message = format!("name: another skill is called '{}' too; rename one", skill.name);
            findings.error("bad-value", &skill.source.of_key("name"), None, message);
        }
    }
    skills
}

fn skill(key: &str, spec: SkillSpec, earlier: &[SkillRules], mut fields: Fields) -> SkillRules {
    let id = Skill::new(key);
    let is_basic = Skill::BASIC.contains(&id);
    if is_basic && (spec.attack.is_some() || spec.ranged.is_some()) {
        fields.invalid(key, "no weapon takes this skill, so it has no use for 'attack' or 'ranged'");
    }
    if !is_basic && spec.name.is_some() {
        fields.invalid("name", "a weapon skill is called what its table is; remove it");
    }
    let name = spec.name.as_deref().map_or(id.clone(), Skill::new).to_string();
    reading::is_usable_name("name", &name, &mut fields);
    let usual_about = match earlier.iter().find(|skill| skill.id == id) {
        Some(stock) => stock.about.clone(),
        None => "wounding with one".into(),
    };
    SkillRules {
        id,
        name,
        about: fields.text("about", Some(spec.about.unwrap_or(usual_about))),
        attack: spec.attack.unwrap_or(Attack::HIT),
        is_ranged: spec.ranged,
        source: fields.source,
    }
}
