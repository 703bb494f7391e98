//! What a quest hands out when it is taken on. It is given once, so that giving up and starting again earns nothing.

use serde::{Deserialize, Serialize};

use crate::area::Quest;
use crate::game::core::Game;
use crate::game::engine::exchange::payouts;
use crate::record::{Persistent, Section};
use crate::rules::{Pulse, Span, Vnum};
use crate::text::Style;
use crate::world::{CharId, ItemId};

/// A gift that has gone astray is made good after this long, so that no quest is closed to anyone for ever.
const REPLACED_AFTER: Span = Span::minutes(24 * 60);

/// The gifts that a player has had, and has not used up or thrown away.
#[derive(Debug, Default)]
pub(super) struct Gifts(Vec<Gift>);

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct Gift {
    quest: Vnum,
    object: Vnum,
    given_at: Pulse,
}

/// The objects that the player is to be given on starting this quest. They are noted as given.
pub(super) fn due(game: &mut Game, me: CharId, quest: &Quest) -> Vec<Vnum> {
    let now = game.world.now;
    let lacking: Vec<Vnum> = quest.gives.iter().copied().filter(|&object| !has(game, me, object)).collect();
    let Ok(Gifts(gifts)) = game.data_mut(me) else { return Vec::new() };
    gifts.retain(|gift| now.since(gift.given_at) < REPLACED_AFTER);
    let was_given = |object: &Vnum| gifts.iter().any(|gift| gift.quest == quest.vnum && gift.object == *object);
    let (withheld, due): (Vec<Vnum>, Vec<Vnum>) = lacking.into_iter().partition(was_given);
    gifts.extend(due.iter().map(|&object| Gift { quest: quest.vnum, object, given_at: now }));

    for object in withheld {
        let Some(proto) = game.world.atlas.objects.get(&object) else { continue };
        let name = &proto.name;
        let news = format!("You have been given {name} already. If it is lost, take the quest on again in a day.");
        game.tell(me, Style::Notice.on(news));
    }
    due
}

/// Whether the player has the object, in a bag or not, or has it waiting to be collected.
fn has(game: &Game, me: CharId, object: Vnum) -> bool {
    let world = &game.world;
    let waiting = game.player(me).map_or(&[][..], |player| payouts::waiting_for(game, &player.name));
    let mut all = world[me].belongings().chain(waiting.iter().copied()).flat_map(|item| world.tree(item));
    all.any(|item| world[item].vnum() == Some(object))
}

/// An item is about to be destroyed for nothing, so another may be given in its place.
pub(super) fn note_gone(game: &mut Game, me: CharId, item: ItemId) {
    let object = game.world[item].vnum();
    if let Ok(Gifts(gifts)) = game.data_mut(me) {
        gifts.retain(|gift| Some(gift.object) != object);
    }
}

/// A quest that can be repeated has a gift for each time that it is finished.
pub(super) fn note_finished(game: &mut Game, me: CharId, quest: Vnum) {
    if let Ok(Gifts(gifts)) = game.data_mut(me) {
        gifts.retain(|gift| gift.quest != quest);
    }
}

/// The gifts that a player has had from quests.
#[derive(Serialize, Deserialize)]
pub(super) enum SavedGifts {
    V1(Vec<Gift>),
}

impl Section for SavedGifts {
    const NAME: &'static str = "quest_gifts";
}

impl Persistent for Gifts {
    type Saved = SavedGifts;

    fn save(&self) -> SavedGifts {
        SavedGifts::V1(self.0.clone())
    }

    fn restore(SavedGifts::V1(gifts): SavedGifts) -> Gifts {
        Gifts(gifts)
    }

    fn is_blank(&self) -> bool {
        self.0.is_empty()
    }
}
