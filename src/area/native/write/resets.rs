//! What brings things into play: spawns, shops and quests.

use toml_edit::Array;

use super::Keys;
use crate::area::{Action, Condition, Goal, Label, Load, Quest, Reset, Shop, Step, Wearing};
use crate::rules::Named;

fn condition(keys: Keys, when: Condition) -> Keys {
    keys.put_if(when.chance < 100, "chance", i64::from(when.chance))
        .maybe("limit", when.limit.map(i64::from))
        .flag("chained", when.chained)
}

fn load(load: &Load) -> Keys {
    let slot = if let Wearing::In(slot) = load.wearing { Some(slot.name()) } else { None };
    condition(Keys::default().put("object", load.object).maybe("slot", slot), load.when)
        .list("contains", load.contents.iter().map(self::load))
}

pub fn spawn(reset: &Reset) -> Keys {
    let counted = |keys: Keys, count: Option<u32>| {
        keys.maybe("count", count.filter(|&count| count != 1).map(i64::from)).flag("piles_up", count.is_none())
    };
    let keys = Keys::default();
    let keys = match reset.action {
        Action::Mobile { mobile, room, count, room_limit, ref things } => {
            // Loads run in order, so one that is worn stays among those carried if it comes after them.
            let worn_count = things.iter().take_while(|load| load.wearing != Wearing::No).count();
            let (worn, carried) = things.split_at(worn_count);
            let keys = counted(keys.put("mobile", mobile).put("room", room), count)
                .maybe("room_limit", room_limit.map(i64::from));
            keys.list("wears", worn.iter().map(load)).list("carries", carried.iter().map(load))
        }
        Action::Object { object, room, piles_up, ref contents } => keys
            .put("object", object)
            .maybe("room", room)
            .flag("piles_up", piles_up)
            .list("contains", contents.iter().map(load)),
        Action::Put { object, container, up_to } => counted(keys.put("object", object).put("into", container), up_to),
        Action::Remove { object, room } => keys.put("remove", object).put("room", room),
        Action::Door { room, direction, state } => {
            keys.put("door", direction.name()).put("room", room).put("state", state.name())
        }
        Action::Shuffle { room, exits } => keys.put("shuffle", i64::from(exits)).put("room", room),
        Action::Attach { owner, trigger, room } => {
            keys.put("attach", trigger).put("to", owner.name()).maybe("room", room)
        }
        Action::Variable { owner, room, context, ref name, ref value } => {
            let variable = Keys::default().put("name", name).put("value", value).number("context", context);
            keys.put("variable", variable).put("to", owner.name()).maybe("room", room)
        }
    };
    condition(keys, reset.when).list("during", reset.during.iter().map(Label::as_str))
}

pub fn shop(shop: &Shop) -> Keys {
    let plain_count = shop.buys.iter().take_while(|buys| buys.filter.is_empty()).count();
    let (plain, filtered) = shop.buys.split_at(plain_count);
    let filtered =
        filtered.iter().map(|buys| Keys::default().put("type", buys.kind.name()).text("filter", &buys.filter));
    let hours = shop.hours.iter().map(|span| Array::from_iter([i64::from(*span.start()), i64::from(*span.end())]));
    let mut says = Keys::default();
    for (remark, text) in &shop.says {
        says = says.put(&remark.name().replace('-', "_"), text);
    }
    Keys::default()
        .maybe("keeper", shop.keeper)
        .list("rooms", shop.rooms.iter().copied())
        .list("sells", shop.sells.iter().copied())
        .list("buys", plain.iter().map(|buys| buys.kind.name()))
        .list("buys_only", filtered)
        .put("markup", i64::from(shop.markup))
        .put("offer", i64::from(shop.offer))
        .list("hours", hours)
        .list("refuses", shop.refuses.iter().map(|group| group.as_str()))
        .put_if(shop.purse != Shop::USUAL_PURSE, "purse", shop.purse.0 as i64)
        .flag("may_be_fought", shop.may_be_fought)
        .flag("endless_gold", shop.endless_gold)
        .list("auctions", shop.auctions.iter().copied())
        .table("says", says)
}

fn step(step: &Step) -> Keys {
    let keys = Keys::default();
    let keys = match step.goal {
        Goal::Kill(vnum) => keys.put("kill", vnum),
        Goal::Fetch(vnum) => keys.put("fetch", vnum),
        Goal::Visit(vnum) => keys.put("visit", vnum),
        Goal::Talk(vnum) => keys.put("talk", vnum),
        Goal::Clear(vnum) => keys.put("clear", vnum),
        Goal::Deliver { object, to } => keys.put("deliver", object).put("to", to),
    };
    keys.put_if(step.count > 1, "count", i64::from(step.count)).markup("text", &step.text).markup("reply", &step.reply)
}

pub fn quest(quest: &Quest) -> Keys {
    let reward =
        Keys::default().number("xp", quest.xp).number("gold", quest.gold.0).list("items", quest.items.iter().copied());
    Keys::default()
        .put("vnum", quest.vnum)
        .put("name", &quest.name)
        .maybe("giver", quest.giver)
        .put("offer", quest.offer.source())
        .markup("thanks", &quest.thanks)
        .list("levels", [quest.levels.start(), quest.levels.end()].map(|&level| i64::from(level)))
        .maybe("after", quest.after)
        .flag("repeatable", quest.repeatable)
        .flag("daily", quest.daily)
        .list("gives", quest.gives.iter().copied())
        .list("steps", quest.steps.iter().map(step))
        .table("reward", reward)
        .waivers(&quest.allow)
}
