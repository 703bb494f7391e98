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
    /// Required. Its number.
    vnum: Option<Vnum>,
    /// Required. Its title.
    name: Option<String>,
    /// Required. The mobile that offers it.
    giver: Option<Vnum>,
    /// Required. What the giver says.
    offer: Option<String>,
    /// Shown after the last step.
    thanks: String,
    /// The lowest and highest level that can accept it.
    levels: Option<[i32; 2]>,
    /// A quest that must be finished first.
    after: Option<Vnum>,
    /// Whether it can be done again at any time.
    repeatable: bool,
    /// Whether it can be done again after each midnight UTC.
    daily: bool,
    /// Objects handed over on accepting. Give them no `value`.
    gives: Vec<Vnum>,
    /// Required. What must be done, in order.
    steps: Option<Vec<StepSpec>>,
    /// The `xp`, `gold` and `items` paid with the last step, wherever that is.
    reward: Reward,
    /// The rules of `check` that it waives.
    allow: crate::area::Waivers,
}

// One entry of `steps`.
#[derive(Default, Deserialize, schemars::JsonSchema)]
#[serde(default, deny_unknown_fields)]
struct StepSpec {
    /// A mobile to kill. It counts for all who fought.
    kill: Option<Vnum>,
    /// An object to hand to the giver.
    fetch: Option<Vnum>,
    /// An object to hand to the mobile `to`.
    deliver: Option<Vnum>,
    /// The mobile that takes a delivery.
    to: Option<Vnum>,
    /// A room to reach.
    visit: Option<Vnum>,
    /// A mobile to `talk` to.
    talk: Option<Vnum>,
    /// A room to stand in with no mobile left but minions.
    clear: Option<Vnum>,
    /// How many times; 1 by default.
    count: Option<u32>,
    /// Replaces the quest log's wording.
    text: String,
    /// Shown when the step is done.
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
