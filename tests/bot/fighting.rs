//! How the bot chooses its foes, fights them and recovers.

use super::Bot;
use super::guide::{has, int, list, text};

/// Creatures come back within this long.
const RESET_PULSES: u64 = 3000;

impl<'a> Bot<'a> {
    fn is_fighting(&self) -> bool {
        self.state("vitals").get("enemy").is_some()
    }

    pub(super) fn take_fright(&mut self) {
        self.caution_at_fright = (self.caution() + 1).min(4);
        self.level_at_fright = self.level();
    }

    /// How many levels below its own it hunts. This wears off by one with each level gained.
    pub(super) fn caution(&self) -> i64 {
        let levels_gained = self.level() - self.level_at_fright;
        (self.caution_at_fright - levels_gained).max(0)
    }

    /// Ends any fight, and sleeps if it is below that percent.
    pub(super) fn recover(&mut self, least: i64) {
        self.fight(0);
        let is_caster = ["mage", "cleric"].contains(&self.class);
        let is_low = |bot: &Bot, least: i64| {
            bot.percent("hp") < least
                || bot.percent("mv") < least / 4
                || (is_caster && least > 50 && bot.percent("mp") < least - 20)
        };
        if is_low(self, least) {
            self.act("sleep");
            while (is_low(self, 97) || self.percent("mv") < 60) && !self.is_fighting() {
                self.wait(60);
            }
            self.act("stand");
            self.fight(0);
        }
    }

    /// The strongest that it knows, can pay for, and has not seen fail against that mobile.
    fn best_power(&self, effect: &str, foe: i64) -> Option<&'a str> {
        let level = self.level();
        let mana = self.figure("vitals", "mp");
        let rated = self.guide.powers.iter().filter_map(|(name, power)| {
            let is_known = (1..=level).contains(&int(power.get("classes")?, self.class));
            let is_usable = is_known
                && int(power, "mana") <= mana
                && int(power, "cooldown") == 0
                && power.get("needs").is_none()
                && !["foes", "party"].contains(&text(power, "aim"));
            let strength = int(list(power, "effects").first()?.get(effect)?, "power");
            (is_usable && !self.useless.contains(&(foe, name))).then_some((strength, name.as_str()))
        });
        rated.max().map(|(_, name)| name)
    }

    /// It goes round the moves of its class, and does not look for openings.
    fn next_move(&self, round: usize) -> Option<&'static str> {
        let moves: &[&str] = match self.class {
            "warrior" => &["bash", "cleave", "kick"],
            "thief" => &["trip", "circle"],
            _ => return None,
        };
        let next = moves[round % moves.len()];
        (int(&self.guide.powers[next]["classes"], self.class) <= self.level()).then_some(next)
    }

    fn fight(&mut self, foe: i64) {
        for round in 0.. {
            if !self.is_fighting() {
                return;
            }
            let health = self.percent("hp");
            let theirs = self.figure("vitals", "enemypct");
            if health < 45
                && let Some(cure) = self.best_power("heal", -1)
            {
                if self.act(&format!("cast '{cure}'")).contains("would harm") {
                    self.useless.insert((-1, cure));
                }
            } else if health < 30
                && let Some(potion) = self.potion()
            {
                self.act(&format!("quaff #{potion}"));
            } else if health < 25 && theirs > health / 2 {
                if self.act("flee").contains("You flee") {
                    self.take_fright();
                }
            } else if let Some(spell) = self.best_power("damage", foe)
                && (self.class == "mage" || self.percent("mp") > 40)
            {
                let seen = self.act(&format!("cast '{spell}'"));
                if ["resists", "immune", "drinks in", "You heal", "No magic"].iter().any(|sign| seen.contains(sign)) {
                    self.useless.insert((foe, spell));
                }
            } else if let Some(next) = self.next_move(round) {
                self.act(next);
            } else {
                self.wait(20);
            }
        }
    }

    pub(super) fn sees(&self, mobile: i64) -> Option<String> {
        let name = text(&self.guide.mobiles[&mobile], "name");
        self.things("room").into_iter().find(|[_, own, attributes]| own == name && attributes == "m").map(|[id, ..]| id)
    }

    /// Goes to the best of those spawns, each a mobile and its room, and kills what is there. Returns whether it did.
    pub(super) fn kill_one_of(&mut self, spawns: &[(i64, i64)]) -> bool {
        self.recover(85);
        let ways = self.ways();
        let is_due = |spawn: &&(i64, i64)| {
            self.found_empty.get(spawn).is_none_or(|&at| self.now > at + RESET_PULSES) && ways.contains_key(&spawn.1)
        };
        let danger = |&(mobile, room): &(i64, i64)| self.guide.danger(mobile, room);
        let most = spawns.iter().map(danger).min().unwrap_or(0).max(self.level() - self.caution());
        let best = spawns
            .iter()
            .filter(is_due)
            .filter(|spawn| danger(spawn) <= most)
            .min_by_key(|&&(mobile, room)| ways[&room].steps - 5 * int(&self.guide.mobiles[&mobile], "level"));
        let Some(&(mobile, room)) = best else {
            // Nothing comes back while one waits in its room.
            let next_door = ways.iter().find(|(_, way)| way.steps == 1).map(|(&room, _)| room);
            self.go(next_door.unwrap());
            self.act("time");
            self.wait(600);
            return false;
        };
        self.go(room);
        self.recover(70);
        let Some(id) = self.sees(mobile).or_else(|| self.seek(mobile)) else {
            self.found_empty.insert((mobile, room), self.now);
            return false;
        };
        let xp_before = self.figure("status", "xp");
        let opening = if self.class == "thief" { "backstab" } else { "kill" };
        let here = self.room();
        self.act(&format!("{opening} #{id}"));
        if !self.is_fighting()
            && self.things("room").iter().any(|[other, ..]| *other == id)
            && !self.act(&format!("kill #{id}")).contains("You attack")
        {
            self.found_empty.insert((mobile, room), self.now);
        }
        self.fight(mobile);
        let has_won = self.room() == here
            && (self.figure("status", "xp") > xp_before
                || self.things("room").iter().any(|[.., attributes]| attributes.contains('d')));
        if has_won {
            self.band().kills += 1;
            self.loot();
        }
        has_won
    }

    /// Looks next door for one that wanders.
    pub(super) fn seek(&mut self, mobile: i64) -> Option<String> {
        let proto = &self.guide.mobiles[&mobile];
        if has(proto, "flags", "sentinel") {
            return None;
        }
        let keyword = text(proto, "keywords").split(' ').next().unwrap();
        let found = self.act(&format!("where {keyword}"));
        let is_named = |room: i64| {
            found.lines().any(|line| {
                line.contains(text(proto, "name")) && line.trim_end().ends_with(text(&self.guide.rooms[&room], "name"))
            })
        };
        let (room, _) = self.ways().into_iter().filter(|&(room, _)| is_named(room)).min_by_key(|(_, way)| way.steps)?;
        self.go(room);
        self.sees(mobile)
    }

    pub(super) fn hunt(&mut self) {
        let guide = self.guide;
        let level = self.level();
        let most = (level - self.caution()).max(1);
        let is_fair = |&(vnum, room): &(i64, i64)| {
            guide.mobiles.get(&vnum).is_some_and(|mobile| {
                let is_game = !has(mobile, "flags", "protected")
                    && mobile.get("allow").is_none()
                    && !has(&guide.rooms[&room], "flags", "peaceful");
                is_game
                    && guide.danger(vnum, room) <= most
                    && int(mobile, "level") >= level - 5
                    && !guide.shops.iter().any(|shop| int(shop, "keeper") == vnum)
            })
        };
        self.kill_one_of(
            &guide
                .spawns
                .iter()
                .map(|spawn| (int(spawn, "mobile"), int(spawn, "room")))
                .filter(is_fair)
                .collect::<Vec<_>>(),
        );
    }
}
