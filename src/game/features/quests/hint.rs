//! `hint`: something to do next, and the way there. It works from the world as it stands, so it suits any area.

use super::{ActiveQuest, active_quests, may_take};
use crate::area::{Action, Goal, MobileFlag, ObjectProto, Reset, RoomFlag};
use crate::game::core::{Game, Outcome};
use crate::game::engine::combat;
use crate::game::engine::movement::paths::{self, Reached};
use crate::game::engine::things::wear;
use crate::rules::{DoorState, Sector, Vnum};
use crate::text::Style;
use crate::world::{CharId, RoomId, World};

const LEGS_TOLD: usize = 8;
/// A quest for players this far below is offered only when there is no other.
const OUTGROWN: i32 = 6;

struct Guide<'a> {
    game: &'a Game,
    world: &'a World,
    me: CharId,
    reached: Reached,
}

pub fn hint(game: &mut Game, me: CharId, (): ()) -> Outcome {
    game.player(me)?;
    let world = &game.world;
    // It keeps to ways that anyone can walk, and gives away no secret.
    let is_plain = |room: RoomId, way| {
        let is_safe = |to: RoomId| {
            !world[to].has(RoomFlag::DeathTrap)
                && !matches!(world[to].proto.sector, Sector::Water | Sector::Air | Sector::Underwater)
        };
        !world[room].conceals(way)
            && world[room].door_state(way) != DoorState::Locked
            && world.beyond(room, way).is_some_and(is_safe)
    };
    let guide = Guide { game, world, me, reached: paths::search(world, world[me].room(), None, is_plain) };
    let step = (guide
        .corpse()
        .or_else(|| guide.next_step())
        .or_else(|| guide.quest(OUTGROWN))
        .or_else(|| guide.hunt()))
    .or_else(|| guide.quest(i32::MAX))
    .unwrap_or(
        "There is nothing for you within a walk of here. 'recall' goes home, and 'areas' lists where else to go."
            .into(),
    );
    let aside = match world[me].health_percent() {
        ..50 => Some("You are hurt. 'rest' or 'sleep' somewhere quiet first, and then 'stand'.".into()),
        _ => guide.gear().filter(|_| world[me].level > 1 && active_quests(world, me).is_empty()),
    };
    game.tell(me, Style::Notice.on(step).capitalised());
    aside.map_or(Ok(()), |aside| game.reply(me, aside))
}

impl Guide<'_> {
    fn nearest<T>(&self, options: impl Iterator<Item = (T, RoomId)>) -> Option<(T, RoomId)> {
        options.filter(|(_, room)| self.reached.contains_key(room)).min_by_key(|(_, room)| self.reached[room].0)
    }

    fn rooms_with(&self, mobile: Vnum) -> impl Iterator<Item = RoomId> {
        self.world.copies_of_mobile(mobile).map(|id| self.world[id].room())
    }

    fn way_to(&self, room: RoomId) -> String {
        let route = paths::route(&self.reached, room);
        let leg =
            |same: &[_]| if same.len() == 1 { format!("{}", same[0]) } else { format!("{} {}", same.len(), same[0]) };
        let legs: Vec<String> = route.chunk_by(|a, b| a == b).map(leg).collect();
        match legs.len() {
            0 => "You are in the right place.".into(),
            count => format!(
                "The way to {}: {}{}.",
                self.world[room].proto.name.plain(),
                legs[..count.min(LEGS_TOLD)].join(", "),
                if count > LEGS_TOLD { "; then ask again" } else { "" }
            ),
        }
    }

    fn corpse(&self) -> Option<String> {
        let (world, name) = (self.world, &self.world[self.me].player()?.name);
        let has_it =
            |room: &&RoomId| world[**room].items().iter().any(|&item| world[item].corpse_owner() == Some(name));
        Some(format!(
            "Your things are on your corpse: 'get all corpse'.\n{}",
            self.way_to(*self.reached.keys().find(has_it)?)
        ))
    }

    fn places_for(&self, active: &ActiveQuest) -> Vec<RoomId> {
        let world = self.world;
        match (active.step().goal, active.delivery()) {
            (Goal::Kill(mobile) | Goal::Talk(mobile), _) => self.rooms_with(mobile).collect(),
            (Goal::Visit(room) | Goal::Clear(room), _) => Vec::from_iter(world.room_id(room)),
            (_, Some((object, to)))
                if world[self.me].carried().iter().any(|&item| world[item].vnum() == Some(object)) =>
            {
                self.rooms_with(to).collect()
            }
            (_, delivery) => {
                let copies = delivery.into_iter().flat_map(|(object, _)| world.copies_of_object(object));
                let unclaimed = copies.filter(|&item| !world[item].is_claimed());
                match unclaimed.filter_map(|item| world.room_of_item(item)).collect::<Vec<_>>() {
                    none if none.is_empty() => delivery.map_or(none, |(object, _)| self.rooms_of_carriers(object)),
                    rooms => rooms,
                }
            }
        }
    }

    /// Those that come with it only by chance have to be slain before another can.
    fn rooms_of_carriers(&self, object: Vnum) -> Vec<RoomId> {
        let carrier = |reset: &Reset| match &reset.action {
            Action::Mobile { mobile, things, .. } => things.iter().any(|load| load.object == object).then_some(*mobile),
            _ => None,
        };
        let carriers = self.world.atlas.zones.iter().flat_map(|zone| &zone.resets).filter_map(carrier);
        carriers.flat_map(|mobile| self.rooms_with(mobile)).collect()
    }

    fn next_step(&self) -> Option<String> {
        let active_quests = active_quests(self.world, self.me);
        let nearest = self.nearest(
            active_quests.iter().flat_map(|active| self.places_for(active).into_iter().map(move |room| (active, room))),
        );
        let (active, way) = match nearest {
            Some((active, room)) => (active, self.way_to(room)),
            None => (active_quests.first()?, "Nothing of the kind is within a walk just now. What has been slain or taken comes back in a few minutes.".into()),
        };
        Some(format!("[{}] {}\n{way}", active.quest.name, active.task(&self.world.atlas)))
    }

    fn quest(&self, gap: i32) -> Option<String> {
        let (world, level) = (self.world, self.world[self.me].level);
        let mut open: Vec<_> = (world.atlas.quests.values())
            .filter(|quest| may_take(world, self.me, quest).is_ok() && level - quest.levels.start() < gap)
            .collect();
        // Of givers who are equally near, the first wins: the one whose area is the gentlest.
        let top_level = |room: RoomId| Some(*world.atlas.zones[world[room].proto.zone.0].levels.as_ref()?.end());
        open.sort_by_key(|quest| top_level(self.rooms_with(quest.giver?).next()?));
        let (giver, room) = self.nearest(
            open.iter()
                .filter_map(|quest| quest.giver)
                .flat_map(|giver| self.rooms_with(giver).map(move |room| (giver, room))),
        )?;
        let giver = world.atlas.mobiles.get(&giver)?;
        Some(format!(
            "{} has work for you: 'talk {}', then 'quest accept'.\n{}",
            giver.name,
            giver.keywords.split(' ').next()?,
            self.way_to(room)
        ))
    }

    fn hunt(&self) -> Option<String> {
        let (world, level) = (self.world, self.world[self.me].level);
        let creatures = || self.reached.keys().flat_map(|&room| world[room].people().iter().map(move |&id| (id, room)));
        let is_fair = |id: CharId, below: i32| {
            let usual = world.atlas.balance.mobile(world[id].level).hp.average();
            let is_ordinary = world[id]
                .mobile()
                .is_some_and(|mobile| f64::from(mobile.max_hp) <= usual * 1.5 && mobile.proto.xp != Some(0));
            world[id].level == level - below
                && is_ordinary
                && !world[id].flagged(MobileFlag::Protected)
                && combat::must_not_be_peaceful(world, id).is_ok()
        };
        let (prey, room) = (1..=3).find_map(|below| self.nearest(creatures().filter(|&(id, _)| is_fair(id, below))))?;
        let purpose = if level >= self.game.settings.game.level_cap {
            "You can rise no further, but there is insight to win, and a party can take on the bosses"
        } else {
            "It is time to hunt"
        };
        Some(format!("{purpose}. Try {}; 'consider' it first.\n{}", world[prey].name(), self.way_to(room)))
    }

    /// Something better than what is worn, that can be paid for.
    fn gear(&self) -> Option<String> {
        let (world, me) = (self.world, &self.world[self.me]);
        let worth = |proto: &ObjectProto| {
            proto
                .weapon()
                .map_or(proto.armor.into(), |weapon| if weapon.range.is_none() { weapon.damage.average() } else { 0.0 })
        };
        let is_better = |proto: &ObjectProto| {
            proto
                .slots()
                .next()
                .is_some_and(|slot| worth(proto) > me.wearing(slot).map_or(0.0, |item| worth(&world[item].proto)) + 1.0)
        };
        let wares = world.atlas.shops.iter().flat_map(|shop| {
            let fitting = shop.sells.iter().filter_map(|vnum| world.atlas.objects.get(vnum)).filter(|proto| {
                is_better(proto)
                    && proto.value.0 * u64::from(shop.markup) / 100 <= me.gold().0
                    && wear::may_use(world, self.me, proto).is_ok()
            });
            fitting.max_by_key(|proto| proto.value).zip(shop.keeper.and_then(|keeper| self.rooms_with(keeper).next()))
        });
        let (ware, room) = self.nearest(wares)?;
        Some(format!("You could afford better gear, such as {}. {}", ware.name, self.way_to(room)))
    }
}
