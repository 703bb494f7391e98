//! What a new character starts with. Making characters must not be a way to get gold for another.

use std::net::IpAddr;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::newcomers;
use crate::area::{Archetype, Zone};
use crate::game::core::feature::RecordKind;
use crate::game::core::{Feature, Game, Outcome};
use crate::game::engine::things::wear;
use crate::record::{Persistent, Section};
use crate::rules::{Class, Gold, Network, PlayerName, Slot, Span, Vnum, WallTime};
use crate::text::words;
use crate::world::{Change, CharId, Place, Player, Purse, RoomId};

const MOST_SHORTFALLS: usize = 10_000;

pub const FEATURE: Feature = Feature { name: "starting", records: &[RecordKind::of::<Shortfall>()], ..Feature::NONE };

/// What a deleted character no longer had of its start. The next of that name or from that address goes without it.
#[derive(Debug, Clone, Serialize, Deserialize)]
struct Shortfall {
    name: PlayerName,
    address: Option<Network>,
    at: WallTime,
    gold: Gold,
    kit: Vec<Vnum>,
}

/// Where a new player begins: where their class does, or else their race, or else everyone.
pub(super) fn room(game: &Game, player: &Player) -> RoomId {
    let rules = game.world.rules();
    let race = player.race.as_ref().and_then(|race| rules.race(race.as_str()));
    let own = rules.class(player.class.as_str()).into_iter().chain(race).find_map(|archetype| archetype.start_room);
    let school = welcoming_area(game).newcomer_room.filter(|_| game.settings.start_room.is_none());
    own.or(school).and_then(|vnum| game.world.room_id(vnum)).unwrap_or(game.start_room)
}

/// The start room's area. An imported world has one kit, wherever its owner has put the start room.
fn welcoming_area(game: &Game) -> &Zone {
    let zones = &game.world.atlas.zones;
    let start = &zones[game.world[game.start_room].proto.zone.0];
    let has_kit = |zone: &&Arc<Zone>| zone.source.imported && zone.kits().next().is_some();
    if start.source.imported && !has_kit(&start) { zones.iter().find(has_kit).unwrap_or(start) } else { start }
}

fn class_and_race(game: &Game, me: CharId) -> impl Iterator<Item = &Arc<Archetype>> {
    game.world[me].class().into_iter().chain(game.world[me].race())
}

/// The class's and the race's things come before everyone's, so that they get the slots.
fn kit(game: &Game, me: CharId) -> Vec<Vnum> {
    let area = welcoming_area(game);
    let for_class = area.class_kits.get(&Class::new(game.world[me].class_name())).into_iter().flatten();
    let own = class_and_race(game, me).flat_map(|archetype| &archetype.kit);
    own.chain(for_class).chain(&area.starter_kit).copied().collect()
}

fn starting_gold(game: &Game, me: CharId) -> Gold {
    let own = class_and_race(game, me).find_map(|archetype| archetype.gold);
    own.unwrap_or(Gold(game.settings.game.starting_gold.into()))
}

/// The household of an address, unless the game has been told that addresses mean nothing.
fn household(game: &Game, address: Option<IpAddr>) -> Option<Network> {
    if game.settings.limits.per_address == 0 {
        return None;
    }
    address.map(Network::household)
}

/// Gives a new character its gold and its kit. If that is less than usual, it returns the reason.
pub(super) fn outfit(game: &mut Game, me: CharId, address: IpAddr) -> Option<String> {
    let mut gold = starting_gold(game, me);
    let mut kit = kit(game, me);
    let mut reason = None;
    if let Some(shortfall) = take_shortfall(game, me, address) {
        gold = gold.checked_sub(shortfall.gold).unwrap_or_default();
        remove_once_each(&mut kit, shortfall.kit);
        reason = Some("You start without what was given away or spent by a character deleted in the last day.".into());
    }
    if count_newcomer(game, address) {
        gold = Gold::NONE;
        reason = Some(
            game.world
                .words()
                .fill("So many characters have been made from your address today that this one has no {gold}."),
        );
    }

    game.world.mint(Purse::Character(me), gold);
    for vnum in kit {
        let Some(proto) = game.world.atlas.objects.get(&vnum).cloned() else { continue };
        let may_wear = wear::may_use(&game.world, me, &proto).is_ok();
        let place = match wear::free_slot(&game.world, me, &proto) {
            // Another game's kit may have plate in it for every class.
            Some(slot) if game.world.would_hamper(me, &proto, slot) => continue,
            Some(slot) if may_wear => Place::Worn(me, slot),
            _ => Place::Carried(me),
        };
        game.world.create_object(&proto, place);
    }
    game.world[me].vitals = game.world[me].max_vitals();
    reason
}

/// `outfit`: gives a beginner who has lost their kit what fits the places that are bare. It is worth nothing.
pub fn outfit_again(game: &mut Game, me: CharId, (): ()) -> Outcome {
    const HIGHEST_LEVEL: i32 = 5;
    /// Each use makes things, which must not silt up the world.
    const WAIT: Span = Span::minutes(10);
    game.player(me)?;
    if game.world[me].level > HIGHEST_LEVEL {
        refuse!("Only those of level {HIGHEST_LEVEL} or less are fitted out for nothing.");
    }
    let now = game.world.now;
    if let Some(ready) = game.world[me].cooldowns.get("outfit").filter(|&&ready| ready > now) {
        refuse!("You can be fitted out again in {}.", ready.since(now));
    }
    let mut given = Vec::new();
    for vnum in kit(game, me) {
        let world = &game.world;
        let Some(proto) = world.atlas.objects.get(&vnum).cloned() else { continue };
        let spent = world[me]
            .wearing(Slot::Light)
            .filter(|&light| world[light].is_used_up() && world[light].vnum() == Some(vnum));
        if let Some(light) = spent.filter(|&light| world[light].pool().is_none()) {
            game.world.item_mut(light).renew();
            game.world.change_item(light, Change::Value(Gold::NONE));
            given.push(proto.name.clone());
            continue;
        }
        let is_carried = world.carries(me, vnum);
        let slot =
            wear::free_slot(world, me, &proto).filter(|_| !is_carried && wear::may_use(world, me, &proto).is_ok());
        if let Some(slot) = slot.filter(|&slot| !world.would_hamper(me, &proto, slot)) {
            let item = game.world.create_object(&proto, Place::Worn(me, slot));
            game.world.change_item(item, Change::Value(Gold::NONE));
            given.push(proto.name.clone());
        }
    }
    if given.is_empty() {
        refuse!("You lack nothing of a newcomer's kit. 'wear all' puts on what you carry.");
    }
    game.world[me].cooldowns.insert("outfit".into(), now + WAIT);
    game.reply(me, format!("You are fitted out with {}.", words::list(given)))
}

fn remove_once_each(kit: &mut Vec<Vnum>, vnums: impl IntoIterator<Item = Vnum>) {
    for vnum in vnums {
        if let Some(index) = kit.iter().position(|&other| other == vnum) {
            kit.remove(index);
        }
    }
}

/// Counts a new character, and returns whether its address has made more today than it may have connections.
fn count_newcomer(game: &mut Game, address: IpAddr) -> bool {
    let made = newcomers::count(game, address);
    let most = game.settings.limits.per_address as usize;
    // Behind a web proxy everyone comes from loopback.
    most > 0 && made > most && !address.is_loopback()
}

fn take_shortfall(game: &mut Game, me: CharId, address: IpAddr) -> Option<Shortfall> {
    forget_old(game);
    let name = &game.world[me].player()?.name;
    let household = household(game, Some(address));
    let is_theirs =
        |shortfall: &Shortfall| shortfall.name == *name || (household.is_some() && shortfall.address == household);
    let (&number, shortfall) = game.records::<Shortfall>().iter().find(|(_, shortfall)| is_theirs(shortfall))?;
    let shortfall = shortfall.clone();
    game.remove_record::<Shortfall>(number);
    Some(shortfall)
}

/// Notes what a character that is about to be deleted lacks of its start.
pub(super) fn note_deletion(game: &mut Game, me: CharId) {
    let world = &game.world;
    let Some(player) = world[me].player() else { return };
    let gold = Gold(starting_gold(game, me).0.saturating_sub(world[me].gold().0 + player.bank().0));
    let mut kit = kit(game, me);
    let things = world[me].belongings().flat_map(|item| world.tree(item));
    remove_once_each(&mut kit, things.filter_map(|item| world[item].vnum()));
    if gold > Gold::NONE || !kit.is_empty() {
        let address = household(game, player.last_address);
        let shortfall = Shortfall { name: player.name.clone(), address, at: game.wall, gold, kit };
        game.put_record(game.next_record_number::<Shortfall>(), shortfall);
    }
    forget_old(game);
}

pub(super) fn forget_old(game: &mut Game) {
    let now = game.wall;
    game.trim_records(MOST_SHORTFALLS, |shortfall: &Shortfall| now.millis_since(shortfall.at) >= WallTime::DAY_MS);
}

/// What one deleted character lacked.
#[derive(Serialize, Deserialize)]
enum SavedShortfall {
    V1(Shortfall),
}

impl Section for SavedShortfall {
    const NAME: &'static str = "shortfall";
}

impl Persistent for Shortfall {
    type Saved = SavedShortfall;

    fn save(&self) -> SavedShortfall {
        SavedShortfall::V1(self.clone())
    }

    fn restore(SavedShortfall::V1(shortfall): SavedShortfall) -> Shortfall {
        shortfall
    }
}
