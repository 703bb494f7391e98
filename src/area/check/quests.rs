//! Quests that nobody can finish.

use std::collections::{HashMap, HashSet};

use super::Judge;
use super::obtainable::{Feat, Obtainable};
use super::placements::{Placements, Site};
use crate::area::{Action, Atlas, Findings, Goal, MobileFlag, MobileProto, ObjectFlag, Quest, RoomFlag, Step};
use crate::rules::Vnum;

/// A chain of quests is followed no further than this.
const LONGEST_CHAIN: usize = 1000;

struct Quests<'a> {
    atlas: &'a Atlas,
    obtainable: &'a Obtainable,
    placements: &'a Placements,
    scripted: &'a HashSet<Vnum>,
    spawned: HashSet<Vnum>,
    /// For each room that has one, a mobile that stays there and cannot be killed.
    fixtures: HashMap<Vnum, &'a MobileProto>,
}

pub fn check(
    atlas: &Atlas,
    obtainable: &Obtainable,
    placements: &Placements,
    scripted: &HashSet<Vnum>,
    findings: &mut Findings,
) {
    if atlas.quests.is_empty() {
        return;
    }
    let mut quests =
        Quests { atlas, obtainable, placements, scripted, spawned: HashSet::new(), fixtures: HashMap::new() };
    for reset in atlas.zones.iter().flat_map(|zone| &zone.resets).filter(|reset| reset.when.limit != Some(0)) {
        let Action::Mobile { mobile, room, .. } = reset.action else { continue };
        let Some(proto) = atlas.mobiles.get(&mobile) else { continue };
        quests.spawned.insert(mobile);
        let is_always_there = reset.when.chance == 100 && reset.during.is_empty() && proto.routine.is_empty();
        if is_always_there && proto.has(MobileFlag::Sentinel) && !obtainable.allows(Feat::Kill(mobile), atlas) {
            quests.fixtures.insert(room, proto);
        }
    }
    // A quest with no giver is never offered, and a script may meet any goal.
    for quest in atlas.quests.values().filter(|quest| quest.giver.is_some() && !obtainable.is_scripted(quest.vnum)) {
        if let Some((key, why)) = quests.obstacle(quest) {
            let mut judge = Judge { findings, source: &quest.source, vnum: quest.vnum, allow: &quest.allow };
            judge.warn("quest-impossible", &key, format!("nobody can finish the quest '{}': {why}", quest.name));
        }
    }
}

impl Quests<'_> {
    fn allows(&self, feat: Feat) -> bool {
        self.obtainable.allows(feat, self.atlas)
    }

    /// The first thing that stands in the way, after the key that names it.
    fn obstacle(&self, quest: &Quest) -> Option<(String, String)> {
        if let Some(why) = self.in_chain(quest) {
            return Some(("after".into(), why));
        }
        let giver = Feat::Meet(quest.giver?);
        if !self.allows(giver) {
            return Some(("giver".into(), format!("its giver is {}", self.explain(giver))));
        }
        for (index, step) in quest.steps.iter().enumerate() {
            let impossible = Feat::of_goal(step.goal).into_iter().find(|&feat| !self.allows(feat));
            if let Some(why) = impossible.map(|feat| self.explain(feat)).or_else(|| self.in_step(quest, step)) {
                return Some((format!("steps.{index}"), format!("step {} needs {why}", index + 1)));
            }
        }
        let earlier = self.atlas.quests.get(&quest.after?)?;
        let why = format!("it comes after '{}', which cannot be finished; mend that one", earlier.name);
        if self.allows(Feat::Finish(earlier.vnum)) { None } else { Some(("after".into(), why)) }
    }

    fn in_chain(&self, quest: &Quest) -> Option<String> {
        let earlier_than = |later: &Quest| self.atlas.quests.get(&later.after?).map(|earlier| &**earlier);
        let chain = std::iter::successors(earlier_than(quest), |&later| earlier_than(later));
        for earlier in chain.take(LONGEST_CHAIN) {
            if earlier.vnum == quest.vnum {
                return Some("by way of 'after', it comes after itself; take one 'after' out".into());
            }
            let lowest = earlier.levels.start();
            let highest = quest.levels.end();
            if lowest > highest {
                let name = &earlier.name;
                return Some(format!(
                    "it is for levels up to {highest}, but comes after '{name}', which starts at {lowest}; change either"
                ));
            }
        }
        None
    }

    /// What is wrong with a step whose mobile, object or room can be come to.
    fn in_step(&self, quest: &Quest, step: &Step) -> Option<String> {
        match step.goal {
            Goal::Visit(vnum) | Goal::Clear(vnum) => {
                let room = self.atlas.rooms.get(&vnum)?;
                let name = format!("room {vnum} ({})", room.name.plain());
                if room.has(RoomFlag::StaffOnly) {
                    return Some(format!("{name}, which is only for staff; name another room"));
                }
                if step.goal != Goal::Clear(vnum) {
                    return None;
                }
                let fixture = self.fixtures.get(&vnum)?;
                Some(format!("{name} cleared, but {} stays there and cannot be killed; move it", fixture.name))
            }
            Goal::Fetch(vnum) | Goal::Deliver { object: vnum, .. } => {
                let object = self.atlas.objects.get(&vnum)?;
                let is_own_gift = |site| matches!(site, Site::Quest(own) if own == quest.vnum);
                let is_only_given = self.placements.of(vnum).iter().all(|place| is_own_gift(place.site));
                let given = quest.gives.iter().filter(|&&gift| gift == vnum).count();
                let falls_short = is_only_given && !self.scripted.contains(&vnum) && given < step.count as usize;
                if !falls_short {
                    return None;
                }
                let count = step.count;
                let name = &object.name;
                Some(format!("{count} of object {vnum} ({name}), but only {given} can be had; add a spawn"))
            }
            Goal::Kill(_) | Goal::Talk(_) => None,
        }
    }

    /// Names what an impossible feat is about, and says why it is impossible and what to do.
    fn explain(&self, feat: Feat) -> String {
        const OUT_OF_REACH: &str = "add a way there, or a key that can be had";
        let atlas = self.atlas;
        match feat {
            Feat::Enter(vnum) => {
                let room = &atlas.rooms[&vnum];
                let why = if room.has(RoomFlag::StaffOnly) {
                    "is only for staff; name another room".into()
                } else {
                    format!("no player can get to; {OUT_OF_REACH}")
                };
                format!("room {vnum} ({}), which {why}", room.name.plain())
            }
            Feat::Meet(vnum) | Feat::Kill(vnum) => {
                let why = if self.allows(Feat::Meet(vnum)) {
                    "cannot be attacked, as it is protected, keeps a shop or stays in a peaceful room; change that"
                        .into()
                } else if self.spawned.contains(&vnum) {
                    format!("loads only where no player can get to; {OUT_OF_REACH}")
                } else {
                    "never comes into the game; give it a spawn".into()
                };
                format!("mobile {vnum} ({}), which {why}", atlas.mobiles[&vnum].name)
            }
            Feat::Find(vnum) | Feat::Have(vnum) => {
                let object = &atlas.objects[&vnum];
                let places = self.placements.of(vnum);
                let why = if places.is_empty() {
                    "never comes into the game; give it a spawn".into()
                } else if self.allows(Feat::Find(vnum)) && object.has(ObjectFlag::Fixed) {
                    "is fixed where it lies; take that flag off".into()
                } else if places.iter().all(|place| matches!(place.site, Site::Quest(_))) {
                    "comes only from this quest's reward, or from a quest that cannot come first; give it a spawn"
                        .into()
                } else {
                    format!("loads only where no player can get at it; {OUT_OF_REACH}")
                };
                format!("object {vnum} ({}), which {why}", object.name)
            }
            Feat::Start(vnum) | Feat::Finish(vnum) => format!("quest {vnum}"),
        }
    }
}
