//! `hint`: something to do next, and the way there. It works from the world as it stands, so it suits any area.

use super::{ActiveQuest, Delivery, active_quests, may_take};
use crate::area::{Action, Goal, MobileFlag, ObjectProto, Quest, RoomFlag, Shop};
use crate::game::core::questions::{Lead, Urgency};
use crate::game::core::{Game, Outcome, sight};
use crate::game::engine::combat;
use crate::game::engine::movement::paths::{self, Reached};
use crate::game::engine::movement::routes::{self, Leg};
use crate::game::engine::movement::walk;
use crate::game::engine::things::wear;
use crate::rules::progress::WEAK_GAP;
use crate::rules::{Affect, Direction, DoorState, Sector, Vnum};
use crate::text::{Style, words};
use crate::world::{CharId, RoomId, World};

/// A longer way is given only in the form that `run` takes.
const MOST_LEGS_SPOKEN: usize = 4;
/// Gear that is more than this many levels below the player is not worth a walk.
const OUTGROWN_GEAR: i32 = 7;
/// A quest that starts this many levels below the player is suggested only when there is nothing else.
const OUTGROWN: i32 = 6;
/// A player with less than this percentage of their health is told to rest.
const HURT_PERCENT: i32 = 50;

/// Works out the hints for one player.
struct Guide<'a> {
    game: &'a Game,
    world: &'a World,
    me: CharId,
    /// The rooms that the player can walk to.
    reached: Reached,
    /// What other features suggest, the most urgent first.
    leads: Vec<Lead>,
}

/// Something to do, and the way to it.
struct Hint {
    advice: String,
    /// The name of the room, if there is one to go to.
    place: Option<String>,
    legs: Vec<Leg>,
}

impl Hint {
    fn without_place(advice: impl Into<String>) -> Hint {
        Hint { advice: advice.into(), place: None, legs: Vec::new() }
    }

    /// `more` ends the sentence that says what to type.
    fn in_words(&self, world: &World, more: &str) -> String {
        let Hint { advice, place: Some(place), legs } = self else { return self.advice.clone() };
        if legs.is_empty() {
            return format!("{advice}\nYou are in the right place.");
        }
        let steps: u32 = legs.iter().map(|&(_, count)| count).sum();
        let way = if legs.len() <= MOST_LEGS_SPOKEN { routes::spoken(legs) } else { words::count(steps, "step") };
        let how = match steps {
            1 => String::new(),
            _ => format!(" Type '{} {}'{more}.", routes::verb(world), routes::written(legs.iter().copied())),
        };
        format!("{advice}\nThe way to {place}: {way}.{how}")
    }
}

pub fn hint(game: &mut Game, me: CharId, (): ()) -> Outcome {
    game.player(me)?;
    let guide = Guide::new(game, me, |_, _| true);
    let suggestion = guide.suggestion();
    let advice = guide.extra_advice();
    let aside = guide.aside(&suggestion).map(|hint| hint.in_words(&game.world, ""));
    let suggestion = suggestion.in_words(&game.world, ", or just 'run'");
    game.tell(me, Style::Notice.on(suggestion).capitalised());
    for advice in advice.into_iter().chain(aside) {
        game.tell(me, advice);
    }
    Ok(())
}

/// The way that `hint` would give, for `run`. The player is told what it leads to.
pub fn route(game: &mut Game, me: CharId) -> Outcome<Vec<Leg>> {
    game.player(me)?;
    let hint = Guide::new(game, me, |_, _| true).suggestion();
    if hint.legs.is_empty() {
        refuse!("{}", hint.in_words(&game.world, ""));
    }
    game.tell(me, Style::Notice.on(hint.advice).capitalised());
    Ok(hint.legs)
}

/// A hint keeps to exits that the player can simply walk, and gives away no secret.
fn is_plain_exit(world: &World, me: CharId, room: RoomId, way: Direction) -> bool {
    if world[room].conceals(way) || world[room].door_state(way) == DoorState::Locked {
        return false;
    }
    let Some(to) = world.beyond(room, way) else { return false };
    let is_on_foot = !matches!(world[to].proto.sector, Sector::Water | Sector::Air | Sector::Underwater);
    let is_barred = world[to].has(RoomFlag::DeathTrap) || world[to].has(RoomFlag::StaffOnly);
    is_on_foot && !is_barred && walk::must_be_welcome(world, me, &world[to]).is_ok()
}

/// Whether something there would attack the player, and is above their level.
fn leads_into_danger(world: &World, me: CharId, room: RoomId, way: Direction) -> bool {
    let is_danger = |&id: &CharId| world[id].flagged(MobileFlag::Aggressive) && world[id].level > world[me].level;
    world.beyond(room, way).is_some_and(|to| world[to].people().iter().any(is_danger))
}

/// How good a piece of gear is: its damage if it is a weapon, and otherwise its armour. Ranged weapons do not count.
fn gear_score(proto: &ObjectProto) -> f64 {
    match proto.weapon() {
        Some(weapon) if weapon.range.is_some() => 0.0,
        Some(weapon) => weapon.damage.average(),
        None => proto.armor.into(),
    }
}

impl<'a> Guide<'a> {
    fn new(game: &'a Game, me: CharId, is_allowed: impl Fn(RoomId, Direction) -> bool) -> Guide<'a> {
        let world = &game.world;
        let is_open = |room, way| is_plain_exit(world, me, room, way) && is_allowed(room, way);
        let mut leads = game.leads(me);
        leads.sort_by_key(|lead| lead.urgency);
        Guide { game, world, me, leads, reached: paths::search(world, world[me].room(), None, is_open) }
    }

    /// The most pressing thing to do.
    fn suggestion(&self) -> Hint {
        let found = self
            .lead_of(Urgency::Pressing)
            .or_else(|| self.fetch_corpse())
            .or_else(|| self.continue_quest())
            .or_else(|| self.start_quest(OUTGROWN))
            .or_else(|| self.lead_of(Urgency::AtTheTop).filter(|_| self.is_at_the_top()))
            .or_else(|| self.hunt_safely())
            .or_else(|| self.hunt())
            .or_else(|| self.start_quest(i32::MAX))
            .or_else(|| self.hunt_anything());
        found.unwrap_or_else(|| {
            Hint::without_place(
                "There is nothing for you within a walk just now. What has been slain comes back in a few minutes. \
                 'recall' goes home, and 'areas' lists where else to go.",
            )
        })
    }

    fn is_at_the_top(&self) -> bool {
        self.world[self.me].level >= self.game.settings.game.level_cap
    }

    fn is_pressed(&self) -> bool {
        self.leads.first().is_some_and(|lead| lead.urgency == Urgency::Pressing)
    }

    /// The hint for a lead, if it can be walked to or needs no place.
    fn follow(&self, lead: &Lead) -> Option<Hint> {
        if lead.rooms.is_empty() {
            return Some(Hint::without_place(&lead.advice));
        }
        let ((), room) = self.nearest(lead.rooms.iter().map(|&room| ((), room)))?;
        Some(self.hint(lead.advice.clone(), room))
    }

    fn lead_of(&self, urgency: Urgency) -> Option<Hint> {
        self.leads.iter().filter(|lead| lead.urgency == urgency).find_map(|lead| self.follow(lead))
    }

    /// One more thing that the player could do. A newcomer has enough to take in.
    fn aside(&self, suggestion: &Hint) -> Option<Hint> {
        if self.world[self.me].level == 1 || self.is_pressed() {
            return None;
        }
        self.leads.iter().filter(|lead| lead.advice != suggestion.advice).find_map(|lead| self.follow(lead))
    }

    /// A hunt can be had in many places, so one is sought first that lies past no danger.
    fn hunt_safely(&self) -> Option<Hint> {
        let careful = Guide::new(self.game, self.me, |room, way| !leads_into_danger(self.world, self.me, room, way));
        careful.go_to_school().or_else(|| careful.hunt())
    }

    fn extra_advice(&self) -> Option<String> {
        let character = &self.world[self.me];
        if character.health_percent() < HURT_PERCENT {
            return Some("You are hurt. 'rest' or 'sleep' somewhere quiet first, and then 'stand'.".into());
        }
        if !character.has(Affect::Blind) && !sight::sees_in(self.world, self.me, character.room()) {
            return Some("You need a light. Shops sell them, and up to level 5 'outfit' may give you one.".into());
        }
        if character.level > 1 && !self.is_pressed() && active_quests(self.world, self.me).is_empty() {
            return self.buy_gear().map(|hint| hint.in_words(&self.game.world, ""));
        }
        None
    }

    /// The option whose room is the fewest steps away. The first wins a tie.
    fn nearest<T>(&self, options: impl IntoIterator<Item = (T, RoomId)>) -> Option<(T, RoomId)> {
        let reachable = options.into_iter().filter(|(_, room)| self.reached.contains_key(room));
        reachable.min_by_key(|(_, room)| self.reached[room].0)
    }

    fn rooms_with(&self, mobile: Vnum) -> impl Iterator<Item = RoomId> {
        self.world.copies_of_mobile(mobile).map(|id| self.world[id].room())
    }

    fn hint(&self, advice: String, room: RoomId) -> Hint {
        let mut steps = paths::route(&self.reached, room);
        steps.truncate(routes::MOST_STEPS as usize);
        Hint { advice, place: Some(self.world[room].proto.name.plain()), legs: routes::legs_of(&steps) }
    }

    fn fetch_corpse(&self) -> Option<Hint> {
        let world = self.world;
        let name = &world[self.me].player()?.name;
        // Others' corpses may have fallen on top of it.
        let corpses_above = |room: RoomId| {
            let mut corpses = world[room].items().iter().rev().filter(|&&item| world[item].is_corpse());
            corpses.position(|&item| world[item].corpse_owner() == Some(name))
        };
        let (room, above) = self.reached.keys().find_map(|&room| Some((room, corpses_above(room)?)))?;
        let number = if above == 0 { String::new() } else { format!("{}.", above + 1) };
        Some(self.hint(format!("Your things are on your corpse: 'get all {number}corpse'."), room))
    }

    /// Points to the nearest place where one of the player's quests can go on.
    fn continue_quest(&self) -> Option<Hint> {
        let under_way = active_quests(self.world, self.me);
        let mut options = Vec::new();
        for active in &under_way {
            for room in self.rooms_for_step(active) {
                options.push((active, room));
            }
        }
        let task = |active: &ActiveQuest| format!("[{}] {}", active.quest.name, active.task(&self.world.atlas));
        if let Some((active, room)) = self.nearest(options) {
            return Some(self.hint(task(active), room));
        }
        let apology = "Nothing of the kind is within a walk just now. \
                       What has been slain or taken comes back in a few minutes.";
        Some(Hint::without_place(format!("{}\n{apology}", task(under_way.first()?))))
    }

    fn rooms_for_step(&self, active: &ActiveQuest) -> Vec<RoomId> {
        match active.step().goal {
            Goal::Kill(mobile) | Goal::Talk(mobile) => self.rooms_with(mobile).collect(),
            Goal::Visit(room) | Goal::Clear(room) => Vec::from_iter(self.world.room_id(room)),
            Goal::Fetch(_) | Goal::Deliver { .. } => match active.delivery() {
                Some(delivery) => self.rooms_for_delivery(delivery),
                None => Vec::new(),
            },
        }
    }

    /// Where the receiver is, if the player has the object. Otherwise, where the object is to be had.
    fn rooms_for_delivery(&self, Delivery { object, to }: Delivery) -> Vec<RoomId> {
        let world = self.world;
        let has_object = world[self.me].carried().iter().any(|&item| world[item].vnum() == Some(object));
        if has_object {
            return self.rooms_with(to).collect();
        }
        let unclaimed = world.copies_of_object(object).filter(|&item| !world[item].is_claimed());
        let rooms: Vec<RoomId> = unclaimed.filter_map(|item| world.room_of_item(item)).collect();
        if rooms.is_empty() { self.rooms_of_carriers(object) } else { rooms }
    }

    /// Where the mobiles are that may load with the object. One that came without it must die before another can come.
    fn rooms_of_carriers(&self, object: Vnum) -> Vec<RoomId> {
        let mut rooms = Vec::new();
        for reset in self.world.atlas.zones.iter().flat_map(|zone| &zone.resets) {
            if let Action::Mobile { mobile, things, .. } = &reset.action
                && things.iter().any(|load| load.object == object)
            {
                rooms.extend(self.rooms_with(*mobile));
            }
        }
        rooms
    }

    /// Points to the nearest giver of a quest that starts fewer than `level_gap` levels below the player.
    fn start_quest(&self, level_gap: i32) -> Option<Hint> {
        let world = self.world;
        let level = world[self.me].level;
        let suits =
            |quest: &Quest| may_take(self.game, self.me, quest).is_ok() && level - quest.levels.start() < level_gap;
        let mut quests: Vec<_> = world.atlas.quests.values().filter(|quest| suits(quest)).collect();
        // Of givers who are equally near, the first wins: the one whose area is the gentlest.
        quests.sort_by_key(|quest| self.top_level_around_giver(quest));

        let givers = quests.iter().filter_map(|quest| quest.giver);
        let options = givers.flat_map(|giver| self.rooms_with(giver).map(move |room| (giver, room)));
        let (giver, room) = self.nearest(options)?;
        let giver = world.atlas.mobiles.get(&giver)?;
        let keyword = giver.keywords.split(' ').next()?;
        Some(self.hint(format!("{} has work for you: 'talk {keyword}', then 'quest accept'.", giver.name), room))
    }

    /// The highest level that the zone of the quest's giver is meant for.
    fn top_level_around_giver(&self, quest: &Quest) -> Option<i32> {
        let room = self.rooms_with(quest.giver?).next()?;
        let zone = &self.world.atlas.zones[self.world[room].proto.zone.0];
        zone.levels.as_ref().map(|levels| *levels.end())
    }

    /// Keeps a beginner to the area that was made for them, while it has anything that suits.
    fn go_to_school(&self) -> Option<Hint> {
        let world = self.world;
        let school = world.atlas.zones.iter().find_map(|zone| world.atlas.rooms.get(&zone.newcomer_room?))?.zone;
        let level = world[self.me].level;
        let suits = |&(id, room): &(CharId, RoomId)| {
            world[room].proto.zone == school && (level - 1..=level).contains(&world[id].level) && self.is_fair_prey(id)
        };
        let suitable = || self.people_within_a_walk().filter(suits);
        // A school hands out its gear through the creatures along its course, so those come first.
        let has_gear = |&(id, _): &(CharId, RoomId)| world[id].belongings().next().is_some();
        let (prey, room) = self.nearest(suitable().filter(has_gear)).or_else(|| self.nearest(suitable()))?;
        Some(self.hint(format!("Read the signs on your way. Try {}; 'consider' it first.", world[prey].name()), room))
    }

    /// Points to the nearest prey one level below the player, or failing that two or three, or their own.
    fn hunt(&self) -> Option<Hint> {
        let level = self.world[self.me].level;
        let (prey, room) = [1, 2, 3, 0].into_iter().find_map(|below| self.nearest_prey(level - below))?;
        let purpose = if self.is_at_the_top() {
            "You can rise no further, but there is loot to win, and a party can take on the strongest"
        } else {
            "It is time to hunt"
        };
        Some(self.hint(format!("{purpose}. Try {}; 'consider' it first.", self.world[prey].name()), room))
    }

    /// Points to whatever is nearest to the player's level, in a world that has nothing of the usual kind for them.
    fn hunt_anything(&self) -> Option<Hint> {
        let world = self.world;
        let level = world[self.me].level;
        let gives_xp = |&(id, _): &(CharId, RoomId)| level - world[id].level <= WEAK_GAP && self.is_prey(id);
        let by_fit = |&(id, room): &(CharId, RoomId)| (world[id].level.abs_diff(level), self.reached[&room].0);
        let (prey, room) = self.people_within_a_walk().filter(gives_xp).min_by_key(by_fit)?;
        let advice = if world[prey].level > level + WEAK_GAP {
            "It is far above you, so bring a party"
        } else {
            "'consider' it first"
        };
        Some(self.hint(format!("The nearest thing to a match for you is {}. {advice}.", world[prey].name()), room))
    }

    fn people_within_a_walk(&self) -> impl Iterator<Item = (CharId, RoomId)> {
        self.reached.keys().flat_map(|&room| self.world[room].people().iter().map(move |&id| (id, room)))
    }

    fn nearest_prey(&self, level: i32) -> Option<(CharId, RoomId)> {
        let world = self.world;
        self.nearest(self.people_within_a_walk().filter(|&(id, _)| world[id].level == level && self.is_fair_prey(id)))
    }

    /// Whether it is prey, stands in no pack, and is not much tougher than is usual for its level.
    fn is_fair_prey(&self, id: CharId) -> bool {
        let usual_hp = self.world.atlas.balance.mobile(self.world[id].level).hp.average();
        let has_ward = self.world[id].has(Affect::Sanctuary);
        let is_tough = self.world[id].is_boss() || f64::from(self.world[id].max_vitals().hp) > usual_hp * 1.5;
        self.is_prey(id) && !has_ward && !is_tough && !self.is_in_a_pack(id)
    }

    /// Whether two or more others there would join the fight.
    fn is_in_a_pack(&self, id: CharId) -> bool {
        let would_join = |&&other: &&CharId| other != id && self.world[other].flagged(MobileFlag::Helper);
        self.world.room_of(id).people().iter().filter(would_join).nth(1).is_some()
    }

    /// Whether it is a mobile that gives XP and may be attacked, and is nobody's pet.
    fn is_prey(&self, id: CharId) -> bool {
        let character = &self.world[id];
        character.mobile().is_some_and(|mobile| mobile.proto.xp != Some(0))
            && !character.is_under(Affect::Charm)
            && !character.mobile().is_some_and(|mobile| mobile.proto.offers_a_service())
            && !combat::is_protected(self.world, id)
            && combat::must_not_be_peaceful(self.world, id).is_ok()
    }

    /// Points to the nearest shop that sells something better than the player wears, at a price that they can pay.
    fn buy_gear(&self) -> Option<Hint> {
        let options = self.world.atlas.shops.iter().filter_map(|shop| {
            let ware = self.best_ware(shop)?;
            let room = self.rooms_with(shop.keeper?).next()?;
            Some((ware, room))
        });
        let (ware, room) = self.nearest(options)?;
        Some(self.hint(format!("You could afford better gear, such as {}.", ware.name), room))
    }

    /// The dearest upgrade in the shop that the player can pay for and use.
    fn best_ware(&self, shop: &Shop) -> Option<&ObjectProto> {
        let world = self.world;
        let can_afford = |proto: &ObjectProto| proto.value.0 * u64::from(shop.markup) / 100 <= world[self.me].gold().0;
        let can_use = |proto: &ObjectProto| wear::may_use(world, self.me, proto).is_ok();
        let wares = shop.sells.iter().filter_map(|vnum| world.atlas.objects.get(vnum));
        let suitable = wares.filter(|proto| self.is_upgrade(proto) && can_afford(proto) && can_use(proto));
        let best = suitable.max_by_key(|proto| proto.value)?;
        Some(best)
    }

    fn is_upgrade(&self, proto: &ObjectProto) -> bool {
        let Some(slot) = proto.slots().next() else { return false };
        let worn = self.world[self.me].wearing(slot);
        let worn_score = worn.map_or(0.0, |item| gear_score(&self.world[item].proto));
        let is_outgrown = self.world[self.me].level - proto.level > OUTGROWN_GEAR;
        gear_score(proto) > worn_score + 1.0 && !is_outgrown && !self.world.would_hamper(self.me, proto, slot)
    }
}
