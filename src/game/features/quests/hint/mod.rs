//! `hint`: something to do next, and the way there. It works from the world as it stands, so it suits any area.

mod errands;
mod gear;
mod hunting;

use super::active_quests;
use crate::area::RoomFlag;
use crate::game::core::questions::{Lead, Urgency};
use crate::game::core::{Game, Outcome, sight};
use crate::game::engine::movement::paths::{self, Reached};
use crate::game::engine::movement::routes::{self, Leg};
use crate::game::engine::movement::walk;
use crate::rules::{Affect, Direction, Sector, Vnum};
use crate::text::{Style, Text, words};
use crate::world::{CharId, RoomId, World};

/// A longer way is given only in the form that `run` takes.
const MOST_LEGS_SPOKEN: usize = 4;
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
    let guide = Guide::new(game, me);
    let suggestion = guide.suggestion();
    let advice = guide.extra_advice();
    let aside = guide.aside(&suggestion).map(|hint| hint.in_words(&game.world, ""));
    let suggestion = suggestion.in_words(&game.world, ", or just 'run'");
    game.tell(me, Style::Notice.on(suggestion).capitalised());
    for advice in advice.into_iter().chain(aside) {
        game.tell(me, Text::from(advice).advice());
    }
    Ok(())
}

/// The way that `hint` would give, for `run`. The player is told what it leads to.
pub fn route(game: &mut Game, me: CharId) -> Outcome<Vec<Leg>> {
    game.player(me)?;
    let hint = Guide::new(game, me).suggestion();
    if hint.legs.is_empty() {
        refuse!("{}", hint.in_words(&game.world, ""));
    }
    game.tell(me, Style::Notice.on(hint.advice).capitalised());
    Ok(hint.legs)
}

/// A hint keeps to exits that the player can simply walk.
fn is_plain_exit(world: &World, me: CharId, room: RoomId, way: Direction) -> bool {
    let Some(to) = walk::next_on_route(world, me, room, way) else { return false };
    let is_on_foot = !matches!(world[to].proto.sector, Sector::Water | Sector::Air | Sector::Underwater);
    is_on_foot && !world[to].has(RoomFlag::StaffOnly)
}

impl<'a> Guide<'a> {
    fn new(game: &'a Game, me: CharId) -> Guide<'a> {
        let mut leads = game.leads(me);
        leads.sort_by_key(|lead| lead.urgency);
        Guide { leads, ..Guide::without_leads(game, me, |_, _| true) }
    }

    fn without_leads(game: &'a Game, me: CharId, is_allowed: impl Fn(RoomId, Direction) -> bool) -> Guide<'a> {
        let world = &game.world;
        let is_open = |room, way| is_plain_exit(world, me, room, way) && is_allowed(room, way);
        Guide { game, world, me, leads: Vec::new(), reached: paths::search(world, world[me].room(), None, is_open) }
    }

    /// The most pressing thing to do.
    fn suggestion(&self) -> Hint {
        let found = self
            .lead_of(Urgency::Pressing)
            .or_else(|| self.fetch_corpse())
            .or_else(|| self.continue_quest())
            .or_else(|| self.start_quest(OUTGROWN))
            .or_else(|| self.lead_for_the_top())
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

    fn lead_for_the_top(&self) -> Option<Hint> {
        if self.is_at_the_top() { self.lead_of(Urgency::AtTheTop) } else { None }
    }

    /// One more thing that the player could do. A newcomer has enough to take in.
    fn aside(&self, suggestion: &Hint) -> Option<Hint> {
        if self.world[self.me].level == 1 || self.is_pressed() {
            return None;
        }
        self.leads.iter().filter(|lead| lead.advice != suggestion.advice).find_map(|lead| self.follow(lead))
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
}
