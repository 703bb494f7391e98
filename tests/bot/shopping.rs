//! What the bot wears, eats, buys and sells.

use toml::Value;

use super::Bot;
use super::guide::{average, has, int, list, text};

const POTIONS_KEPT: usize = 3;
const SPARES_KEPT: usize = 20;
const ARMOR_SPOTS: [&str; 5] = ["body", "head", "legs", "feet", "shield"];

/// The bot keeps to the sword and a shield, so that one skill grows.
fn merit(object: &Value) -> f64 {
    let applies = object
        .get("applies")
        .map_or(0, |applies| ["dex", "str", "con", "hitroll", "damroll"].iter().map(|name| int(applies, name)).sum());
    let own = match object.get("weapon") {
        Some(weapon)
            if text(weapon, "skill") != "sword" || weapon.get("two_handed").and_then(Value::as_bool) == Some(true) =>
        {
            return -1.0;
        }
        Some(weapon) => average(text(weapon, "damage")),
        None => int(object, "armor") as f64,
    };
    own + applies as f64 / 2.0 + list(object, "affects").len() as f64
}

fn is_cure(object: &Value) -> bool {
    text(object, "type") == "potion"
        && object.get("magic").is_some_and(|magic| {
            ["cure light", "cure serious", "cure critical", "\"heal\""]
                .iter()
                .any(|cure| magic.to_string().contains(cure))
        })
}

impl<'a> Bot<'a> {
    /// Each thing's id and prototype, and whether it is in use.
    pub(super) fn belongings(&self) -> Vec<(String, &'a Value, bool)> {
        let known = |[id, name, attributes]: [String; 3]| {
            Some((id, &self.guide.objects[self.guide.objects_by_name.get(&name)?], attributes.contains(['w', 'l'])))
        };
        self.things("inv").into_iter().filter_map(known).collect()
    }

    pub(super) fn potion(&self) -> Option<String> {
        self.belongings().into_iter().find(|(_, object, _)| is_cure(object)).map(|(id, ..)| id)
    }

    fn may_use(&self, object: &Value) -> bool {
        int(object, "level") <= self.level()
            && list(object, "anti").iter().all(|anti| {
                anti.as_str() != Some(self.class) && !["good", "neutral", "evil"].contains(&anti.as_str().unwrap())
            })
    }

    /// Whether that piece, in place of what it wears there, would take it over its class's limit.
    fn would_hamper(&self, object: &Value, spot: &str) -> bool {
        let limit = int(&self.guide.classes[self.class], "armor_limit");
        if limit == 0 || !ARMOR_SPOTS.contains(&spot) {
            return false;
        }
        let counts = |own: &Value| ARMOR_SPOTS.iter().any(|&other| other != spot && has(own, "wear", other));
        let others = self.belongings().into_iter().filter(|(_, own, is_worn)| *is_worn && counts(own));
        others.map(|(_, own, _)| int(own, "weight")).sum::<i64>() + int(object, "weight") > limit
    }

    fn is_better(&self, object: &Value) -> bool {
        if text(object, "type") == "light" {
            return false;
        }
        let Some(spot) = list(object, "wear").first().and_then(Value::as_str) else { return false };
        let worn = self
            .belongings()
            .into_iter()
            .filter(|(_, own, is_worn)| *is_worn && has(own, "wear", spot))
            .map(|(_, own, _)| merit(own));
        let is_wearable = self.may_use(object) && !has(object, "flags", "cursed") && !self.would_hamper(object, spot);
        is_wearable && merit(object) > worn.fold(0.0, f64::max)
    }

    pub(super) fn dress(&mut self) {
        for (id, object, is_worn) in self.belongings() {
            let has_light = self.belongings().iter().any(|(_, own, is_worn)| *is_worn && text(own, "type") == "light");
            if !is_worn && (self.is_better(object) || (text(object, "type") == "light" && !has_light)) {
                self.act(&format!("wear #{id}"));
            }
        }
    }

    /// What it has no use for, and no quest asks for.
    fn spares(&self) -> Vec<(String, &'a Value)> {
        let open = self.guide.quests.iter().filter(|quest| !self.finished.contains(&int(quest, "vnum")));
        let wanted: Vec<i64> = open
            .flat_map(|quest| list(quest, "steps"))
            .flat_map(|step| [int(step, "fetch"), int(step, "deliver")])
            .collect();
        let is_spare = |object: &Value| {
            !is_cure(object)
                && !["food", "drink", "key", "boat"].contains(&text(object, "type"))
                && !wanted.contains(&int(object, "vnum"))
        };
        self.belongings()
            .into_iter()
            .filter(|(_, object, is_worn)| !is_worn && is_spare(object))
            .map(|(id, object, _)| (id, object))
            .collect()
    }

    pub(super) fn pick_up(&mut self, line: &str) {
        if self.act(line).contains("cannot carry") {
            let mut spares = self.spares();
            spares.sort_by_key(|(_, object)| int(object, "value") / int(object, "weight").max(1));
            for (id, _) in spares.iter().take(4) {
                self.act(&format!("junk #{id}"));
            }
            self.act(line);
        }
    }

    pub(super) fn loot(&mut self) {
        self.pick_up("get all corpse");
        self.dress();
        let mut spares = self.spares();
        spares.sort_by_key(|(_, object)| std::cmp::Reverse(int(object, "value")));
        for (id, _) in spares.iter().skip(SPARES_KEPT) {
            self.act(&format!("junk #{id}"));
        }
    }

    fn refresh(&mut self) {
        for (need, verb, signs) in
            [("food", "eat", ["You eat", "too full"]), ("drink", "drink", ["You drink", "another drop"])]
        {
            for (id, ..) in self.belongings().into_iter().filter(|(_, object, _)| text(object, "type") == need) {
                while self.needs.contains(need) || need == "drink" {
                    let seen = self.act(&format!("{verb} #{id}"));
                    if signs.iter().any(|sign| seen.contains(sign)) {
                        self.needs.remove(need);
                    } else if seen.contains("is empty") {
                        self.act(&format!("junk #{id}"));
                    }
                    if !seen.contains("You drink") {
                        break;
                    }
                }
            }
        }
    }

    fn wants(&self, object: &Value) -> bool {
        let count =
            |is_like: &dyn Fn(&Value) -> bool| self.belongings().iter().filter(|(_, own, _)| is_like(own)).count();
        match text(object, "type") {
            "light" => {
                self.needs.contains("light")
                    && object.get("light").is_none_or(|light| !(1..40).contains(&int(light, "hours")))
            }
            "food" => {
                count(&|own| text(own, "type") == "food") < 5
                    && object.get("food").is_some_and(|food| int(food, "hours") >= 10)
            }
            "drink" => {
                count(&|own| text(own, "type") == "drink") < 2
                    && object.get("drink").is_some_and(|drink| ["", "water"].contains(&text(drink, "liquid")))
            }
            "potion" => {
                is_cure(object)
                    && self.may_use(object)
                    && count(&is_cure) < POTIONS_KEPT
                    && self.gold > 8 * int(object, "value")
            }
            _ => self.is_better(object),
        }
    }

    /// Eats and drinks, and if that is not enough, goes round the shops that have what it wants.
    pub(super) fn shop(&mut self) {
        let guide = self.guide;
        let had_needs = !self.needs.is_empty();
        self.refresh();
        if had_needs && self.needs.is_empty() {
            return;
        }
        let mut visited = Vec::new();
        loop {
            let wares =
                |shop: &'a Value| list(shop, "sells").iter().map(|vnum| &guide.objects[&vnum.as_integer().unwrap()]);
            let can_pay = |bot: &Bot, shop: &Value, object: &Value| {
                int(object, "value") * int(shop, "markup").max(120) / 100 < bot.gold
            };
            let ways = self.ways();
            let spares = self.spares();
            let sells_here =
                |shop: &Value| spares.iter().filter(|(_, object)| has(shop, "buys", text(object, "type"))).count();
            let is_worth_it = |shop: &'a Value, steps: i64| {
                sells_here(shop) as i64 * 2 > steps + 2
                    || wares(shop).any(|object| {
                        self.wants(object) && can_pay(self, shop, object) && (steps < 12 || !is_cure(object))
                    })
            };
            let shops = guide.shops.iter().filter_map(|shop| Some((shop, *guide.homes(int(shop, "keeper")).first()?)));
            let useful = shops.filter(|(shop, room)| {
                !visited.contains(&int(shop, "keeper"))
                    && ways.get(room).is_some_and(|way| is_worth_it(shop, way.steps))
            });
            let Some((shop, room)) = useful.min_by_key(|(_, room)| ways[room].steps) else { break };
            visited.push(int(shop, "keeper"));
            self.go(room);
            for (id, _) in spares.into_iter().filter(|(_, object)| has(shop, "buys", text(object, "type"))) {
                if self.act(&format!("sell #{id}")).contains("give nothing") {
                    self.act(&format!("junk #{id}"));
                }
            }
            let mut numbered: Vec<_> = wares(shop).zip(1..).collect();
            numbered.sort_by(|(a, _), (b, _)| merit(b).total_cmp(&merit(a)));
            for (object, number) in numbered {
                for _ in 0..5 {
                    if self.wants(object)
                        && can_pay(self, shop, object)
                        && self.act(&format!("buy {number}")).contains("You buy")
                    {
                        if text(object, "type") == "light" && self.needs.remove("light") {
                            self.act(&format!("wear '{}'", text(object, "keywords")));
                        }
                        self.dress();
                    }
                }
            }
            self.refresh();
        }
        self.needs.clear();
    }
}
