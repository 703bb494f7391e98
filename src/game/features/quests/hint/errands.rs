//! Hints about quests: where one goes on, and who has another.

use super::{Guide, Hint};
use crate::area::{Action, Goal, Quest};
use crate::game::features::quests::{ActiveQuest, Delivery, active_quests, may_take};
use crate::rules::Vnum;
use crate::text::words;
use crate::world::{CharId, ItemId, RoomId};

impl Guide<'_> {
    /// Points to the nearest place where one of the player's quests can go on.
    pub(super) fn continue_quest(&self) -> Option<Hint> {
        let under_way = active_quests(self.world, self.me);
        let mut options = Vec::new();
        for active in &under_way {
            for room in self.rooms_for_step(active) {
                options.push((active, room));
            }
        }
        let task = |active: &ActiveQuest| format!("[{}] {}", active.quest.name, active.task(&self.world.atlas));
        if let Some((active, room)) = self.nearest(options) {
            let mut advice = task(active);
            if let Some(bearer) = self.bearer_in(room, active) {
                let name = words::capitalised(self.world[bearer].name());
                advice.push_str(&format!(" {name} has one."));
            }
            return Some(self.hint(advice, room));
        }
        let apology = "Nothing of the kind is within a walk just now. \
                       What has been slain or taken comes back in a few minutes, if nobody stands waiting where it was.";
        Some(Hint::without_place(format!("{}\n{apology}", task(under_way.first()?))))
    }

    /// The creature in a room that has what the quest wants. It may not be the kind that the quest's text names.
    fn bearer_in(&self, room: RoomId, active: &ActiveQuest) -> Option<CharId> {
        let world = self.world;
        let object = active.delivery()?.object;
        if world.carries(self.me, object) {
            return None;
        }
        let mut bearers = self.unclaimed(object).filter_map(|item| world.bearer(item));
        bearers.find(|&bearer| world[bearer].room() == room)
    }

    fn unclaimed(&self, object: Vnum) -> impl Iterator<Item = ItemId> {
        self.world.copies_of_object(object).filter(|&item| !self.world[item].is_claimed())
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
        if world.carries(self.me, object) {
            return self.rooms_with(to).collect();
        }
        let rooms: Vec<RoomId> = self.unclaimed(object).filter_map(|item| world.room_of_item(item)).collect();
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
    pub(super) fn start_quest(&self, level_gap: i32) -> Option<Hint> {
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
}
