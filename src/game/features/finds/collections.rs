//! Collections: sets of objects of which a keeper wants one each from every player.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use crate::area::Collection;
use crate::command::Pick;
use crate::game::core::questions::{Act, Lead, Urgency};
use crate::game::core::{Contest, Game, Happening, Outcome, Refusal, Scene, pager, saving};
use crate::game::engine::combat::experience;
use crate::game::engine::exchange::payouts;
use crate::game::engine::things::disposal::{self, Fate};
use crate::game::engine::things::limits;
use crate::rules::{Gold, Vnum};
use crate::text::{Markup, Output, Style, Table, words};
use crate::world::{CharId, ItemId, Purse, World};

/// What a player has handed in, by the name of each collection.
#[derive(Debug, Default)]
pub(super) struct Catalogue {
    pub pieces: BTreeMap<String, BTreeSet<Vnum>>,
    /// A reward is paid once, even if a builder later adds to the collection.
    pub rewarded: BTreeSet<String>,
}

impl Catalogue {
    fn has(&self, collection: &Collection, object: Vnum) -> bool {
        self.pieces.get(collection.name.as_str()).is_some_and(|pieces| pieces.contains(&object))
    }

    fn count(&self, collection: &Collection) -> usize {
        collection.objects.iter().filter(|&&object| self.has(collection, object)).count()
    }
}

/// The player's collections that lack that object.
fn lacking(game: &Game, me: CharId, object: Vnum) -> impl Iterator<Item = &Arc<Collection>> {
    let catalogue = game.data::<Catalogue>(me).ok();
    game.world.atlas.collections.iter().filter(move |collection| {
        collection.objects.contains(&object) && catalogue.is_some_and(|catalogue| !catalogue.has(collection, object))
    })
}

fn wanted_by(game: &Game, me: CharId, item: ItemId, keeper: CharId) -> Option<Arc<Collection>> {
    let keeper = game.world[keeper].vnum()?;
    lacking(game, me, game.world[item].vnum()?).find(|collection| collection.keeper == keeper).cloned()
}

fn keepers_name<'a>(world: &'a World, collection: &Collection) -> &'a str {
    world.atlas.mobiles.get(&collection.keeper).map_or("someone", |keeper| &keeper.name)
}

/// What a player is told on finding an object that a collection of theirs lacks.
pub(super) fn remark_on(game: &Game, me: CharId, object: Vnum) -> Option<String> {
    let world = &game.world;
    let collection = lacking(game, me, object).next()?;
    if world.carries(me, object) {
        return None;
    }
    let keeper = words::capitalised(keepers_name(world, collection));
    Some(format!("{keeper} wants one for the collection '{}'.", collection.name))
}

pub(super) fn mark(game: &Game, viewer: CharId, seen: CharId) -> Option<&'static str> {
    let keeps = |collection: &Arc<Collection>| game.world[seen].vnum() == Some(collection.keeper);
    if game.world[viewer].is_player() && game.world.atlas.collections.iter().any(keeps) {
        return Some(" (collects)");
    }
    None
}

pub(super) fn lead(game: &Game, me: CharId) -> Option<Lead> {
    let world = &game.world;
    let mut carried = world[me].carried().iter().filter_map(|&item| world[item].vnum());
    let collection = carried.find_map(|object| lacking(game, me, object).next())?;
    let keeper = world.copies_of_mobile(collection.keeper).next()?;
    let keyword = world[keeper].keywords().split(' ').next()?;
    let advice = format!("{} wants something of yours: 'talk {keyword}'.", words::capitalised(world[keeper].name()));
    Some(Lead { advice, rooms: vec![world[keeper].room()], urgency: Urgency::Aside })
}

pub(super) fn hand_in_all(game: &mut Game, me: CharId, keeper: CharId) {
    for item in game.world[me].carried().to_vec() {
        // The script of an earlier piece may have done away with this one, or with the keeper.
        if game.world[me].carried().contains(&item) && game.world.character(keeper).is_some() {
            let outcome = hand_in(game, me, item, keeper).map(drop);
            game.report(me, outcome);
        }
    }
}

/// Hands the item over if the keeper lacks it from this player, and returns whether it did.
pub(super) fn hand_in(game: &mut Game, me: CharId, item: ItemId, keeper: CharId) -> Outcome<bool> {
    if wanted_by(game, me, item, keeper).is_none() {
        return Ok(false);
    }
    let name = game.name_of(me)?;
    limits::must_be_own(game, item)?;
    limits::must_be_empty(game, item)?;
    payouts::must_have_room(game, &name)?;
    game.may_act(me, Act::Offer { item, receiver: keeper })?;
    let Some(collection) = wanted_by(game, me, item, keeper) else { return Err(Refusal::Silent) };

    let object = game.world[item].proto.vnum;
    let catalogue = game.data_mut::<Catalogue>(me)?;
    catalogue.pieces.entry(collection.name.to_string()).or_default().insert(object);
    let count = catalogue.count(&collection);
    let is_complete = count == collection.objects.len() && catalogue.rewarded.insert(collection.name.to_string());

    let pay = Gold(collection.pays.into());
    let for_pay = if pay > Gold::NONE { format!(", for {}", game.world.coins(pay)) } else { String::new() };
    let progress = format!("{}, {count} of {}", collection.name, collection.objects.len());
    let scene = Scene::of(me).target(keeper).item(item).texts(&for_pay, &progress);
    scene.show(game, "$N takes $p$t ($T).", "$n hands $p to $N.");
    disposal::destroy(game, item, Fate::Delivered);
    payouts::pay(game, &name, Purse::Outside, pay, &[]);
    if is_complete {
        reward(game, me, &collection);
    }
    announce_score(game, me);
    Ok(true)
}

fn reward(game: &mut Game, me: CharId, collection: &Collection) {
    if !collection.thanks.is_empty() {
        game.tell(me, Output::Prose(Markup::new(&collection.thanks).styled(Style::Speech)));
    }
    game.tell(me, Style::Good.on(format!("You have completed the collection '{}'.", collection.name)));
    let reward = &collection.reward;
    payouts::issue(game, me, Gold(reward.gold.into()), &reward.items);
    if reward.xp > 0 {
        experience::award(game, me, reward.xp.into());
    }
    saving::hurry(game);
}

pub(super) fn announce_score(game: &mut Game, who: CharId) {
    let Ok(catalogue) = game.data::<Catalogue>(who) else { return };
    let score = catalogue.pieces.values().map(BTreeSet::len).sum::<usize>() as u32;
    game.announce(Happening::Scored { who, contest: Contest::Collections, score });
}

/// The command `collections`.
pub fn show(game: &mut Game, me: CharId, typed: Option<&str>) -> Outcome {
    let world = &game.world;
    let catalogue = game.data::<Catalogue>(me)?;
    if world.atlas.collections.is_empty() {
        refuse!("Nobody in this world keeps a collection.");
    }
    if let Some(typed) = typed {
        let pick = Pick::first(typed);
        let named =
            pick.choose_best(world.atlas.collections.iter(), |one| pick.fit(one.name.as_str(), one.name.as_str()));
        let Some(collection) = named.first() else {
            refuse!("There is no collection called '{}'. 'collections' lists them.", words::excerpt(typed));
        };
        return pager::page(game, me, page(game, me, collection, catalogue));
    }
    let mut table = Table::new(&["Collection", "Pieces", "Kept by"]);
    for collection in &world.atlas.collections {
        let pieces = format!("{} of {}", catalogue.count(collection), collection.objects.len());
        table.row([words::capitalised(collection.name.as_str()), pieces, keepers_name(world, collection).into()]);
    }
    let footer = Style::Faint.on("'collections NAME' lists its pieces. 'talk' to its keeper to hand them in.");
    pager::page(game, me, vec![table.into(), footer.into()])
}

fn page(game: &Game, me: CharId, collection: &Collection, catalogue: &Catalogue) -> Vec<Output> {
    let world = &game.world;
    let mut table = Table::new(&["Piece", "State"]);
    for proto in collection.objects.iter().filter_map(|vnum| world.atlas.objects.get(vnum)) {
        let state = if catalogue.has(collection, proto.vnum) {
            "handed in"
        } else if world.carries(me, proto.vnum) {
            "you carry one"
        } else {
            "wanted"
        };
        table.row([proto.name.as_str(), state]);
    }
    let mut page = vec![Style::Heading.on(words::capitalised(collection.name.as_str())).into()];
    if !collection.about.is_empty() {
        page.push(Output::Prose(Markup::new(&collection.about).styled(Style::Speech)));
    }
    page.push(table.into());
    let place = world.copies_of_mobile(collection.keeper).next().map(|keeper| world.room_of(keeper).proto.name.plain());
    let at = place.map_or(String::new(), |place| format!(", at {place}"));
    page.push(Style::Faint.on(format!("It is kept by {}{at}.", keepers_name(world, collection))).into());
    page
}
