//! How the bot chooses its quests, and does their steps.

use toml::Value;

use super::Bot;
use super::guide::{int, list, text};

/// School comes first.
const TEACHER: i64 = 70300;

impl<'a> Bot<'a> {
    /// What a step has one fight: each a mobile and its room.
    fn foes(&self, step: &Value) -> Vec<(i64, i64)> {
        let guide = self.guide;
        let is_wanted =
            |spawn: &&Value| int(spawn, "mobile") == int(step, "kill") || int(spawn, "room") == int(step, "clear");
        let spawns = guide
            .spawns
            .iter()
            .filter(is_wanted)
            .chain(step.get("fetch").into_iter().flat_map(|_| guide.sources(int(step, "fetch"))));
        spawns.map(|spawn| (int(spawn, "mobile"), int(spawn, "room"))).filter(|&(mobile, _)| mobile != 0).collect()
    }

    /// The nearest that it is strong enough for, or at the last, any.
    pub(super) fn next_quest(&self, is_last_call: bool) -> Option<&'a Value> {
        let guide = self.guide;
        let level = self.level();
        let ways = self.ways();
        let is_open = |quest: &&Value| {
            let easiest =
                |step| self.foes(step).into_iter().map(|(mobile, room)| guide.danger(mobile, room)).min().unwrap_or(0);
            let is_within_reach = is_last_call
                || list(quest, "steps").iter().all(|step| easiest(step) <= (level - self.caution()).max(1));
            let is_next = quest.get("after").is_none_or(|_| self.finished.contains(&int(quest, "after")));
            !self.finished.contains(&int(quest, "vnum"))
                && is_next
                && is_within_reach
                && list(quest, "levels").first().is_none_or(|lowest| lowest.as_integer() <= Some(level))
        };
        guide.quests.iter().filter(is_open).min_by_key(|quest| {
            let giver = int(quest, "giver");
            (giver != TEACHER, guide.homes(giver).first().and_then(|room| ways.get(room)).map(|way| way.steps))
        })
    }

    fn talk_to(&mut self, mobile: i64) -> String {
        for _ in 0..20 {
            self.go(self.guide.homes(mobile)[0]);
            if let Some(id) = self.sees(mobile).or_else(|| self.seek(mobile)) {
                return self.act(&format!("talk #{id}"));
            }
            self.shop();
            self.wait(600);
        }
        self.insist(false, &format!("mobile {mobile} is not to be found"));
        unreachable!()
    }

    pub(super) fn carries(&self, object: i64) -> usize {
        self.things("inv").iter().filter(|[_, name, _]| name == text(&self.guide.objects[&object], "name")).count()
    }

    pub(super) fn fetch(&mut self, object: i64, count: i64) {
        let lying: Vec<i64> = self
            .guide
            .sources(object)
            .into_iter()
            .filter(|spawn| int(spawn, "mobile") == 0)
            .map(|spawn| int(spawn, "room"))
            .collect();
        let name = text(&self.guide.objects[&object], "name");
        let started = self.now;
        for attempt in 0.. {
            if self.carries(object) as i64 >= count {
                return;
            }
            self.insist(self.now < started + 3 * super::PULSES_AN_HOUR, &format!("object {object} is not to be had"));
            if lying.is_empty() {
                self.kill_one_of(&self.foes(&toml::toml! { fetch = object }.into()));
                continue;
            }
            self.go(lying[attempt % lying.len()]);
            match self.things("room").into_iter().find(|[_, own, _]| own == name) {
                Some([id, ..]) => self.pick_up(&format!("get #{id}")),
                None => {
                    self.act("time");
                    self.wait(300);
                }
            }
        }
    }

    pub(super) fn do_quest(&mut self, quest: &Value) {
        let giver = int(quest, "giver");
        let name = text(quest, "name");
        self.talk_to(giver);
        let seen = self.act(&format!("quest accept {name}"));
        self.insist(seen.contains("You take on"), &format!("it cannot take on {name}"));
        for step in list(quest, "steps") {
            let started = self.now;
            let count = int(step, "count").max(1);
            if step.get("kill").is_some() || step.get("clear").is_some() {
                let task = self.task(name).split(" (").next().unwrap_or("").to_owned();
                while self.task(name).starts_with(&task) && !task.is_empty() {
                    self.insist(
                        self.now < started + 3 * super::PULSES_AN_HOUR,
                        &format!("a step of {name} cannot be done"),
                    );
                    if !self.needs.is_empty() {
                        self.shop();
                    }
                    self.kill_one_of(&self.foes(step));
                }
            } else if step.get("visit").is_some() {
                self.go(int(step, "visit"));
            } else {
                if step.get("fetch").is_some() {
                    self.fetch(int(step, "fetch"), count);
                }
                let whom =
                    ["talk", "to"].map(|key| int(step, key)).into_iter().find(|&vnum| vnum != 0).unwrap_or(giver);
                let times = if step.get("talk").is_some() { count } else { 1 };
                for _ in 0..times {
                    self.talk_to(whom);
                }
            }
        }
        let history = self.act("quest history").replace("\r\n", " ");
        self.insist(history.contains(name), &format!("{name} did not end"));
        self.finished.insert(int(quest, "vnum"));
    }

    /// As the quest log has it.
    fn task(&mut self, name: &str) -> String {
        self.act("quest")
            .lines()
            .find_map(|line| line.split_once(name).filter(|(number, _)| number.trim().parse::<u32>().is_ok()))
            .map_or("", |(_, task)| task.trim())
            .into()
    }
}
