//! Items' timers. They are saved, and stand still while the item's owner is offline.

use super::disposal::{self, Fate};
use crate::game::core::{Feature, Game, Happening, Loss, Scene, Timer};
use crate::rules::Span;
use crate::world::{CharId, Countdown, ItemId};

/// The longest time between two looks at a timer. Setting one again and again then adds nothing to the game's own.
const CHECK: Span = Span::seconds(4);

pub const FEATURE: Feature = Feature { name: "item timers", hears: Some(hear), ..Feature::NONE };

fn hear(game: &mut Game, happening: Happening) {
    match happening {
        Happening::Started => watch_all(game),
        Happening::Entered(me) => watch_belongings(game, me),
        _ => {}
    }
}

/// Has the item's `timer` triggers fire after that span. A span of zero cancels it.
pub fn set(game: &mut Game, item: ItemId, span: Span) {
    let due = game.world.now + span;
    game.world.item_mut(item).countdown = if span > Span(0) { Countdown::Rings(due) } else { Countdown::Over };
    watch(game, item);
}

pub fn crumble_after(game: &mut Game, item: ItemId, span: Span) {
    game.world.item_mut(item).countdown = Countdown::Crumbles(game.world.now + span);
    watch(game, item);
}

fn watch(game: &mut Game, item: ItemId) {
    if let Some(due) = game.world[item].countdown.due() {
        game.after(due.since(game.world.now).min(CHECK), Timer::Item(item));
    }
}

/// Sets the timers of all restored items going, at the start of the game.
fn watch_all(game: &mut Game) {
    let timed = game.world.items().filter(|(_, item)| item.countdown.due().is_some());
    for item in timed.map(|(id, _)| id).collect::<Vec<_>>() {
        watch(game, item);
    }
}

fn watch_belongings(game: &mut Game, me: CharId) {
    let things: Vec<ItemId> = game.world[me].belongings().flat_map(|item| game.world.tree(item)).collect();
    for item in things {
        watch(game, item);
    }
}

pub fn look_at(game: &mut Game, id: ItemId) {
    let Some(countdown) = game.world.item(id).map(|item| item.countdown) else { return };
    let Some(due) = countdown.due() else { return };
    // What waits in a shop or at the market is promised to someone, so its time comes once it is out again.
    let is_in_play = game.world.room_of_item(id).is_some() && game.world[id].pool().is_none();
    if due > game.world.now {
        watch(game, id);
    } else if !is_in_play {
        game.after(CHECK, Timer::Item(id));
    } else if let Countdown::Crumbles(_) = countdown {
        crumble(game, id);
    } else {
        game.world.item_mut(id).countdown = Countdown::Over;
        game.announce(Happening::TimerRang(id));
    }
}

fn crumble(game: &mut Game, item: ItemId) {
    let bearer = game.world.bearer(item);
    match (bearer, game.world.room_of_item(item)) {
        (Some(bearer), _) => Scene::of(bearer).item(item).tell(game, bearer, "$p fades away."),
        (None, Some(room)) => game.tell_room(room, format!("{} fades away.", game.world[item].name())),
        (None, None) => {}
    }
    disposal::destroy(game, item, Fate::Expired);
    if let Some(who) = bearer {
        game.announce(Happening::BelongingsChanged { who, how: Loss::Transformed });
    }
}
