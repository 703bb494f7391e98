//! Triggers, help pages and socials.

use serde::Deserialize;

use super::Entry;
use crate::area::{Atlas, Cue, Findings, HelpEntry, Social, Trigger, help};
use crate::rules::Vnum;
use crate::text::Markup;

// A `[[trigger]]` table.
#[derive(Default, Deserialize, schemars::JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct TriggerSpec {
    /// Required. Its number.
    vnum: Option<Vnum>,
    /// A label for builders.
    name: String,
    /// Required. The events that fire it.
    on: Option<Vec<Cue>>,
    /// Its numeric argument; 100 by default.
    number: Option<i32>,
    /// Its text argument.
    text: String,
    /// Required. The DG script.
    script: Option<String>,
}

// A `[[help]]` table.
#[derive(Clone, Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct HelpSpec {
    /// Required. The topics that show it; the first is its title.
    keywords: Vec<String>,
    /// Required. The page.
    text: String,
    /// Whether only the staff can read it.
    #[serde(default)]
    staff_only: bool,
}

// A `[[social]]` table.
#[derive(Clone, Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SocialSpec {
    /// Required. The word that is typed.
    name: String,
    /// Required. Without a target: the lines to the actor and to the room.
    alone: [String; 2],
    /// With a target: the lines to the actor, the target and the room.
    #[serde(default)]
    target: [String; 3],
    /// Aimed at oneself: the lines to the actor and to the room.
    #[serde(default, rename = "self")]
    on_self: [String; 2],
}

pub fn trigger(entry: Entry<TriggerSpec>, findings: &mut Findings) -> Option<Trigger> {
    let (spec, mut fields) = entry.open("the trigger", findings);
    fields.numbered(spec.vnum);
    let script = fields.required_unless_imported("script", spec.script).unwrap_or_default();
    let script_at = Trigger::start_of(&script, &fields.source);
    Some(Trigger {
        name: spec.name,
        program: None,
        is_command: false,
        script_at,
        compiled: Default::default(),
        on: fields.required_unless_imported("on", spec.on).unwrap_or_default().into_iter().collect(),
        number: spec.number.unwrap_or(100),
        text: spec.text,
        script,
        vnum: fields.vnum?,
        source: fields.source,
    })
}

pub fn add(pages: Vec<Entry<HelpSpec>>, socials: Vec<Entry<SocialSpec>>, origin: help::Origin, atlas: &mut Atlas) {
    for page in pages {
        let HelpSpec { keywords, text, staff_only } = page.spec;
        let keywords = keywords.iter().map(|keyword| keyword.to_lowercase()).collect();
        atlas.help.push(HelpEntry {
            staff_only,
            source: page.source,
            ..HelpEntry::new(keywords, Markup::new(&text), origin)
        });
    }
    for social in socials {
        let SocialSpec { name, alone, target, on_self } = social.spec;
        let name = name.to_lowercase();
        atlas.socials.push(Social { name, alone, target, on_self, imported: true, source: social.source });
    }
}

// The `[texts]` table.
#[derive(Clone, Default, Deserialize, schemars::JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct TextsSpec {
    /// Shown on connecting, unless the game has `data/greeting.txt`.
    greeting: String,
    /// Shown by `credits`, unless the game has `data/credits.txt`.
    credits: String,
}

/// Of two worlds' texts, the first are shown.
pub fn add_fixed(entry: Option<Entry<TextsSpec>>, atlas: &mut Atlas, findings: &mut Findings) {
    let Some(entry) = entry else { return };
    let (spec, _) = entry.open("the texts", findings);
    atlas.texts.offer(Markup::new(&spec.greeting), Markup::new(&spec.credits));
}
