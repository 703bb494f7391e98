//! Hints about what to fight.

use super::{Guide, Hint};
use crate::area::MobileFlag;
use crate::game::engine::combat;
use crate::rules::progress::WEAK_GAP;
use crate::rules::{Affect, Direction};
use crate::world::{CharId, RoomId, World};

/// Whether something there would attack the player, and is above their level.
fn leads_into_danger(world: &World, me: CharId, room: RoomId, way: Direction) -> bool {
    let is_danger = |&id: &CharId| world[id].flagged(MobileFlag::Aggressive) && world[id].level > world[me].level;
    world.beyond(room, way).is_some_and(|to| world[to].people().iter().any(is_danger))
}

impl Guide<'_> {
    /// A hunt can be had in many places, so one is sought first that lies past no danger.
    pub(super) fn hunt_safely(&self) -> Option<Hint> {
        let is_safe = |room, way| !leads_into_danger(self.world, self.me, room, way);
        let careful = Guide::without_leads(self.game, self.me, is_safe);
        careful.go_to_school().or_else(|| careful.hunt())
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
    pub(super) fn hunt(&self) -> Option<Hint> {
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
    pub(super) fn hunt_anything(&self) -> Option<Hint> {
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
}
