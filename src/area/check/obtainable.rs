//! All that a player can come to in the end: the rooms, the mobiles and things in them, and the quests.
//!
//! It errs towards yes. Whatever a script names can be had, and only a pickproof lock stops anyone.

use std::collections::{HashMap, HashSet};

use super::scripts;
use crate::area::{Action, Atlas, Goal, Load, MobileFlag, ObjectFlag, Quest, Reset, RoomFlag, RoomProto};
use crate::rules::{Direction, DoorState, Vnum};
use crate::script::{Op, Verb};

/// Stands for the key of a lock that has none.
const NO_KEY: Vnum = Vnum(u32::MAX);

/// Something that a player may be able to do.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Feat {
    Enter(Vnum),
    Meet(Vnum),
    Kill(Vnum),
    /// To find an object, though it may be too fixed to take.
    Find(Vnum),
    Have(Vnum),
    Start(Vnum),
    Finish(Vnum),
}

#[derive(Default)]
pub struct Obtainable {
    possible: HashSet<Feat>,
    scripted_quests: HashSet<Vnum>,
}

/// One way to a feat.
struct Way {
    to: Feat,
    /// How many of the feats that it takes are not yet known to be possible.
    lacking: usize,
}

struct Ways<'a> {
    atlas: &'a Atlas,
    all: Vec<Way>,
    /// The ways that take each feat.
    taking: HashMap<Feat, Vec<usize>>,
    /// The keepers who may not be attacked.
    safe_keepers: HashSet<Vnum>,
}

impl Obtainable {
    /// `roots` are the rooms that players are taken to be able to get to.
    pub fn in_atlas(atlas: &Atlas, roots: &[Vnum], scripted: &HashSet<Vnum>) -> Obtainable {
        // Only the checks of quests and of shops ask, so a world with neither is spared the walk.
        if atlas.quests.is_empty() && atlas.shops.is_empty() {
            return Obtainable::default();
        }
        let safe_keepers = atlas.safe_keepers().collect();
        let mut ways = Ways { atlas, all: Vec::new(), taking: HashMap::new(), safe_keepers };
        for &room in roots {
            ways.add(Feat::Enter(room), &[]);
        }
        for &vnum in scripted {
            ways.mobile(vnum, None, &[]);
            ways.add(Feat::Have(vnum), &[]);
            ways.add(Feat::Find(vnum), &[]);
        }
        let scripted_quests = quests_in_scripts(atlas);
        for &quest in &scripted_quests {
            ways.add(Feat::Start(quest), &[]);
            ways.add(Feat::Finish(quest), &[]);
        }
        ways.exits(scripted);
        for reset in atlas.zones.iter().flat_map(|zone| &zone.resets) {
            ways.reset(reset);
        }
        ways.handed_out();
        ways.named_tables();
        for quest in atlas.quests.values() {
            ways.quest(quest);
        }
        Obtainable { possible: ways.follow(), scripted_quests }
    }

    /// Whether some script starts the quest or moves it on.
    pub fn is_scripted(&self, quest: Vnum) -> bool {
        self.scripted_quests.contains(&quest)
    }

    /// Whether it is possible. What names a missing vnum counts as possible, since that has a finding of its own.
    pub fn allows(&self, feat: Feat, atlas: &Atlas) -> bool {
        self.possible.contains(&feat) || !feat.exists(atlas)
    }
}

impl Feat {
    fn exists(self, atlas: &Atlas) -> bool {
        match self {
            Feat::Enter(room) => atlas.rooms.contains_key(&room),
            Feat::Meet(mobile) | Feat::Kill(mobile) => atlas.mobiles.contains_key(&mobile),
            Feat::Find(object) | Feat::Have(object) => atlas.objects.contains_key(&object),
            Feat::Start(quest) | Feat::Finish(quest) => atlas.quests.contains_key(&quest),
        }
    }

    /// What one step of a quest takes.
    pub fn of_goal(goal: Goal) -> Vec<Feat> {
        match goal {
            Goal::Kill(mobile) => vec![Feat::Kill(mobile)],
            Goal::Talk(mobile) => vec![Feat::Meet(mobile)],
            Goal::Fetch(object) => vec![Feat::Have(object)],
            Goal::Deliver { object, to } => vec![Feat::Have(object), Feat::Meet(to)],
            Goal::Visit(room) | Goal::Clear(room) => vec![Feat::Enter(room)],
        }
    }
}

impl Ways<'_> {
    fn add(&mut self, to: Feat, takes: &[Feat]) {
        for &feat in takes {
            self.taking.entry(feat).or_default().push(self.all.len());
        }
        self.all.push(Way { to, lacking: takes.len() });
    }

    fn follow(mut self) -> HashSet<Feat> {
        let mut possible = HashSet::new();
        let mut frontier: Vec<Feat> = self.all.iter().filter(|way| way.lacking == 0).map(|way| way.to).collect();
        while let Some(feat) = frontier.pop() {
            if !possible.insert(feat) {
                continue;
            }
            for &index in self.taking.get(&feat).into_iter().flatten() {
                let way = &mut self.all[index];
                way.lacking -= 1;
                if way.lacking == 0 {
                    frontier.push(way.to);
                }
            }
        }
        possible
    }

    fn exits(&mut self, scripted: &HashSet<Vnum>) {
        let atlas = self.atlas;
        // A lock that is set only at times stops nobody for good.
        let mut states = HashMap::new();
        for reset in atlas.zones.iter().flat_map(|zone| &zone.resets) {
            if let Action::Door { room, direction, state } = reset.action
                && (state != DoorState::Locked || (reset.when.chance == 100 && !reset.when.chained))
            {
                states.insert((room, direction), state);
            }
        }
        for room in atlas.rooms.values().filter(|room| !room.has(RoomFlag::DeathTrap)) {
            let is_scripted = !room.triggers.is_empty() || !room.programs.is_empty() || scripted.contains(&room.vnum);
            let here = Feat::Enter(room.vnum);
            for to in room.ways_out().filter_map(|to| atlas.rooms.get(&to)).filter(|to| !to.has(RoomFlag::StaffOnly)) {
                match key_needed(room, to.vnum, &states) {
                    Some(key) if !is_scripted => self.add(Feat::Enter(to.vnum), &[here, Feat::Have(key)]),
                    _ => self.add(Feat::Enter(to.vnum), &[here]),
                }
            }
        }
    }

    /// Notes a mobile that can be met, in a room if that is known.
    fn mobile(&mut self, vnum: Vnum, room: Option<Vnum>, takes: &[Feat]) {
        let Some(mobile) = self.atlas.mobiles.get(&vnum) else { return };
        self.add(Feat::Meet(vnum), takes);
        let is_at_peace =
            room.and_then(|room| self.atlas.rooms.get(&room)).is_some_and(|room| room.has(RoomFlag::Peaceful));
        let stays_at_peace = is_at_peace && mobile.has(MobileFlag::Sentinel) && mobile.routine.is_empty();
        if !mobile.has(MobileFlag::Protected) && !self.safe_keepers.contains(&vnum) && !stays_at_peace {
            self.add(Feat::Kill(vnum), takes);
        }
    }

    fn reset(&mut self, reset: &Reset) {
        if reset.when.limit == Some(0) {
            return;
        }
        match reset.action {
            Action::Mobile { mobile, room, ref things, .. } => {
                self.mobile(mobile, Some(room), &[Feat::Enter(room)]);
                // One that wanders may come out of a room that nobody can get into.
                if self.atlas.mobiles.get(&mobile).is_some_and(|mobile| !mobile.has(MobileFlag::Sentinel)) {
                    for to in self.atlas.rooms.get(&room).into_iter().flat_map(|room| room.ways_out()) {
                        self.mobile(mobile, None, &[Feat::Enter(to)]);
                    }
                }
                // What it has may be stolen, bought or given, so it need not be killed.
                self.loads(things, &[Feat::Meet(mobile)]);
            }
            Action::Object { object, room: Some(room), ref contents, .. } => {
                self.add(Feat::Find(object), &[Feat::Enter(room)]);
                if self.atlas.objects.get(&object).is_some_and(|object| !object.has(ObjectFlag::Fixed)) {
                    self.add(Feat::Have(object), &[Feat::Enter(room)]);
                }
                self.loads(contents, &self.to_open(object));
            }
            Action::Put { object, container, .. } => self.object(object, &self.to_open(container)),
            _ => {}
        }
    }

    fn object(&mut self, object: Vnum, takes: &[Feat]) {
        self.add(Feat::Have(object), takes);
        self.add(Feat::Find(object), takes);
    }

    fn loads(&mut self, loads: &[Load], takes: &[Feat]) {
        for load in loads.iter().filter(|load| load.when.limit != Some(0)) {
            self.object(load.object, takes);
            self.loads(&load.contents, &self.to_open(load.object));
        }
    }

    /// What it takes to get at the contents of a container.
    fn to_open(&self, vnum: Vnum) -> Vec<Feat> {
        let object = self.atlas.objects.get(&vnum).filter(|object| object.triggers.is_empty());
        let lock = object.and_then(|object| object.container());
        let key = lock.filter(|lock| lock.pickproof && lock.lid == Some(DoorState::Locked)).and_then(|lock| lock.key);
        [Feat::Find(vnum)].into_iter().chain(key.map(Feat::Have)).collect()
    }

    /// Kits, wares, and the helpers that a boss calls.
    fn handed_out(&mut self) {
        let atlas = self.atlas;
        let of_archetypes = atlas.rules.archetypes().flat_map(|archetype| archetype.kit.iter().copied());
        for object in atlas.zones.iter().flat_map(|zone| zone.kits()).chain(of_archetypes) {
            self.object(object, &[]);
        }
        for shop in &atlas.shops {
            let Some(keeper) = shop.keeper else { continue };
            for &object in shop.sells.iter().chain(&shop.auctions) {
                self.object(object, &[Feat::Meet(keeper)]);
            }
        }
        for mobile in atlas.mobiles.values() {
            for &helper in mobile.phases.iter().flat_map(|phase| &phase.helpers) {
                self.mobile(helper, None, &[Feat::Meet(mobile.vnum)]);
            }
        }
    }

    fn named_tables(&mut self) {
        let atlas = self.atlas;
        let rewards = atlas.collections.iter().flat_map(|collection| &collection.reward.items);
        for &object in atlas.loot.iter().flat_map(|table| &table.objects).chain(rewards) {
            self.object(object, &[]);
        }
        for find in atlas.finds.iter().flat_map(|table| &table.things) {
            if let Some(object) = find.object {
                self.object(object, &[]);
            }
            if let Some(mobile) = find.mobile {
                self.mobile(mobile, None, &[]);
            }
        }
        for mobile in atlas.dungeons.iter().flat_map(|dungeon| dungeon.creatures()) {
            self.mobile(mobile, None, &[]);
        }
    }

    fn quest(&mut self, quest: &Quest) {
        let Some(giver) = quest.giver else { return };
        let exists = |feat: &Feat| feat.exists(self.atlas);
        let to_start: Vec<Feat> =
            [Feat::Meet(giver)].into_iter().chain(quest.after.map(Feat::Finish)).filter(exists).collect();
        let mut to_finish: Vec<Feat> =
            quest.steps.iter().flat_map(|step| Feat::of_goal(step.goal)).filter(exists).collect();
        to_finish.push(Feat::Start(quest.vnum));
        self.add(Feat::Start(quest.vnum), &to_start);
        self.add(Feat::Finish(quest.vnum), &to_finish);
        for &gift in &quest.gives {
            self.object(gift, &[Feat::Start(quest.vnum)]);
        }
        for &reward in &quest.items {
            self.object(reward, &[Feat::Finish(quest.vnum)]);
        }
    }
}

/// The quests that some script starts or moves on.
fn quests_in_scripts(atlas: &Atlas) -> HashSet<Vnum> {
    let mut quests = HashSet::new();
    for line in scripts::all_triggers(atlas).flat_map(|trigger| &trigger.code().lines) {
        if let Op::Command(Verb::Quest, rest) = &line.op {
            quests.extend(rest.outline().split_whitespace().filter_map(|word| word.parse().ok()).map(Vnum));
        }
    }
    quests
}

/// The key without which nobody gets from one room to the next.
fn key_needed(room: &RoomProto, to: Vnum, states: &HashMap<(Vnum, Direction), DoorState>) -> Option<Vnum> {
    let mut ways_there = room.ways_out().filter(|&own| own == to);
    if ways_there.nth(1).is_some() {
        return None;
    }
    let (&way, exit) = room.exits.iter().find(|(_, exit)| exit.to == Some(to))?;
    let door = exit.door.as_ref().filter(|door| door.pickproof)?;
    let state = states.get(&(room.vnum, way)).copied().or(door.reset_state);
    if state == Some(DoorState::Locked) { Some(door.key.unwrap_or(NO_KEY)) } else { None }
}
