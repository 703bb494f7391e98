//! Reads a `[[quest]]` and its steps.

use serde::Deserialize;

use super::Entry;
use super::document::Fields;
use crate::area::{Findings, Goal, Quest, Reward, Step};
use crate::rules::progress::MAX_LEVEL;
use crate::rules::{Gold, Vnum};
use crate::text::Markup;

// A `[[quest]]` table.
#[derive(Default, Deserialize, schemars::JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct QuestSpec {
    vnum: Option<Vnum>,
    name: Option<String>,
    giver: Option<Vnum>,
    offer: Option<String>,
    thanks: String,
    levels: Option<[i32; 2]>,
    after: Option<Vnum>,
    repeatable: bool,
    /// It can be done again on each real day.
    daily: bool,
    gives: Vec<Vnum>,
    steps: Option<Vec<StepSpec>>,
    reward: Reward,
    allow: crate::area::Waivers,
}

// One entry of `steps`.
#[derive(Default, Deserialize, schemars::JsonSchema)]
#[serde(default, deny_unknown_fields)]
struct StepSpec {
    kill: Option<Vnum>,
    fetch: Option<Vnum>,
    deliver: Option<Vnum>,
    to: Option<Vnum>,
    visit: Option<Vnum>,
    talk: Option<Vnum>,
    clear: Option<Vnum>,
    count: Option<u32>,
    text: String,
    reply: String,
}

pub fn build(entry: Entry<QuestSpec>, findings: &mut Findings) -> Option<Quest> {
    let (spec, mut fields) = entry.open("the quest", findings);
    fields.numbered(spec.vnum);
    let [lowest, highest] = spec.levels.unwrap_or([0, MAX_LEVEL]);
    let steps =
        fields.required_unless_imported("steps", spec.steps.filter(|steps| !steps.is_empty())).unwrap_or_default();
    let name = fields.text("name", spec.name);
    let giver = fields.required_unless_imported("giver", spec.giver);
    if spec.daily && spec.repeatable {
        fields.invalid("daily", "a quest that is 'repeatable' can be done at any time; take one of the two out");
    }
    Some(Quest {
        name,
        // With no giver, a quest that has no steps is never offered.
        giver: if steps.is_empty() { None } else { giver },
        offer: Markup::new(&fields.required("offer", spec.offer).unwrap_or_default()),
        thanks: Markup::new(&spec.thanks),
        levels: lowest..=fields.within("levels", highest, lowest.min(MAX_LEVEL)..=MAX_LEVEL),
        after: spec.after,
        gives: spec.gives,
        repeatable: spec.repeatable,
        daily: spec.daily,
        steps: build_steps(steps, &mut fields),
        xp: spec.reward.xp.into(),
        gold: Gold(spec.reward.gold.into()),
        items: spec.reward.items,
        allow: fields.waivers(spec.allow),
        vnum: fields.vnum?,
        source: fields.source,
    })
}

fn build_steps(specs: Vec<StepSpec>, fields: &mut Fields) -> Vec<Step> {
    let mut steps = Vec::new();
    for (index, spec) in specs.into_iter().enumerate() {
        if let Some(step) = step(&format!("steps.{index}"), spec, fields) {
            steps.push(step);
        }
    }
    steps
}

fn step(path: &str, spec: StepSpec, fields: &mut Fields) -> Option<Step> {
    let delivery = match (spec.deliver, spec.to) {
        (Some(object), Some(to)) => Some(Goal::Deliver { object, to }),
        _ => None,
    };
    let goals = [
        spec.kill.map(Goal::Kill),
        spec.fetch.map(Goal::Fetch),
        delivery,
        spec.visit.map(Goal::Visit),
        spec.talk.map(Goal::Talk),
        spec.clear.map(Goal::Clear),
    ];
    let goals: Vec<Goal> = goals.into_iter().flatten().collect();
    let [goal] = goals[..] else {
        fields.invalid(path, "a step has exactly one of kill, fetch, visit, talk, clear, or deliver with to");
        return None;
    };
    let count = fields.within(path, spec.count.unwrap_or(1), 1..=1000);
    Some(Step { goal, count, text: Markup::new(&spec.text), reply: Markup::new(&spec.reply) })
}
