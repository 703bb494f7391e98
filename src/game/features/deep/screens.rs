//! What players are shown of dungeons and of their expedition, and what `hint` says.

use super::decisions::{deepest_start, fare};
use super::{ExpeditionId, creatures, news, twists};
use crate::area::Dungeon;
use crate::game::core::questions::{Lead, Urgency};
use crate::game::core::{Game, Outcome, pager};
use crate::game::engine::things::describe::with_numbers;
use crate::rules::Gold;
use crate::text::{Markup, Output, Style, Table, Text, words};
use crate::world::{CharId, RoomId, World};

fn prose(text: &str) -> Output {
    Output::Prose(Markup::new(text).styled(Style::Plain))
}

pub(super) fn creatures_left(game: &Game, id: ExpeditionId) -> String {
    let count = game.expedition(id).floor.creatures(&game.world).count();
    format!("{} left", words::count(count, "creature"))
}

/// Who holds the floor, and its twist.
pub(super) fn describe_floor(game: &mut Game, me: CharId, id: ExpeditionId) {
    let expedition = game.expedition(id);
    let floor = &expedition.floor;
    let level = creatures::level(&game.world.atlas, &expedition.dungeon, floor.number).round();
    let guardian = floor.creatures(&game.world).find(|&creature| game.world[creature].is_boss());
    let guarded = guardian.map_or(String::new(), |boss| format!(" Its guardian is {}.", game.world[boss].name()));
    let state = if floor.is_cleared {
        "It is cleared.".into()
    } else {
        format!("It is held by {}, of about level {level}: {}.{guarded}", floor.band, creatures_left(game, id))
    };
    let mut outputs: Vec<Output> =
        vec![Style::Heading.on(format!("Floor {} of {}", floor.number, expedition.dungeon.name)).into(), state.into()];
    if let Some(twist) = &floor.twist {
        let about = Markup::line(&twist.about).styled(Style::Plain);
        outputs.push(news(format!("{}: ", twist.name)).and(about).into());
        outputs.push(twists::in_numbers(&game.world, twist).into());
    }
    for output in outputs {
        game.tell(me, output);
    }
}

pub(super) fn show_expedition(game: &mut Game, me: CharId, id: ExpeditionId) -> Outcome {
    describe_floor(game, me, id);
    let world = &game.world;
    let expedition = game.expedition(id);
    let member = |&id: &CharId| {
        let mark = if expedition.fallen.contains(&id) { " (fallen)" } else { "" };
        format!("{}{mark}", world[id].name())
    };
    let mut page: Vec<Output> = vec![format!("Below: {}.", words::list(expedition.members.iter().map(member))).into()];
    if expedition.floors_cleared == 0 && world[id].gold() > Gold::NONE {
        let fares = world.coins(world[id].gold());
        page.push(
            format!("The fares, {fares}, count as the haul until this floor is cleared. Then they are spent.").into(),
        );
    } else if expedition.floors_cleared == 0 {
        page.push("There is no haul yet. Each floor that you clear adds to it.".into());
    } else {
        let mut things = Table::new(&[]);
        for &item in world[id].items() {
            things.row([String::new(), with_numbers(world, item)]);
        }
        page.push(
            format!("The haul is {}{}", world.coins(world[id].gold()), if things.is_empty() { "." } else { ", and:" })
                .into(),
        );
        page.push(things.into());
    }
    let ways = if expedition.floor.is_cleared {
        "'descend' goes on, and 'ascend' brings the haul up. 'deep leave' takes your own part."
    } else {
        "If all fall, half of the haul is lost. So is half of your part if you 'deep leave' or 'quit' now."
    };
    page.push(Style::Faint.on(ways).into());
    pager::page(game, me, page)
}

/// How far an expedition has come, for one who is leaving it.
pub(super) fn summary(game: &Game, id: ExpeditionId) -> Text {
    let expedition = game.expedition(id);
    let floors = words::count(expedition.floors_cleared, "floor");
    let time = game.world.now.since(expedition.began);
    news(format!("\nYou are back from floor {}, having cleared {floors} in {time}.", expedition.floor.number))
}

pub(super) fn where_one_may_start(game: &Game, me: CharId, dungeon: &Dungeon) -> String {
    let first = dungeon.first_floor;
    let every = dungeon.guardian_every;
    let deepest = deepest_start(dungeon, game.deepest(me, dungeon));
    if deepest == first {
        let gate = first.next_multiple_of(every);
        return format!(
            "You start on floor {first}. Once you have cleared floor {gate}, you can pay to start below it."
        );
    }
    let fare = game.world.coins(fare(dungeon, deepest));
    format!("You can start on floor {first}, or pay to skip floors by {every}s: 'descend {deepest}' costs {fare}.")
}

fn entrances(world: &World, dungeon: &Dungeon) -> Vec<RoomId> {
    dungeon.entrances.iter().filter_map(|&room| world.room_id(room)).collect()
}

pub(super) fn show_dungeons(game: &mut Game, me: CharId) -> Outcome {
    let world = &game.world;
    if world.atlas.dungeons.is_empty() {
        refuse!("This world has no endless dungeon.");
    }
    let mut page: Vec<Output> = Vec::new();
    for dungeon in &world.atlas.dungeons {
        let places = entrances(world, dungeon).into_iter().map(|room| world[room].proto.name.plain());
        let deepest = game.deepest(me, dungeon);
        page.push(Style::Heading.on(words::capitalised(&dungeon.name)).into());
        if !dungeon.about.is_empty() {
            page.push(prose(&dungeon.about));
        }
        page.push(
            Table::of_facts([
                ("Way down", format!("'descend', at {}", words::alternatives(places))),
                ("From level", dungeon.from_level.to_string()),
                ("Your deepest", if deepest == 0 { "no floor yet".into() } else { format!("floor {deepest}") }),
            ])
            .into(),
        );
        page.push(where_one_may_start(game, me, dungeon).into());
    }
    page.push(Style::Faint.on("'help deep' has the rules, and 'rankings deep' those who have gone deepest.").into());
    pager::page(game, me, page)
}

pub(super) fn lead(game: &Game, me: CharId) -> Option<Lead> {
    let world = &game.world;
    let Some(id) = game.expedition_of(me) else {
        let open = world.atlas.dungeons.iter().filter(|dungeon| world[me].level >= dungeon.from_level as i32);
        let dungeon = open.max_by_key(|dungeon| dungeon.from_level)?;
        let name = words::capitalised(&dungeon.name);
        let advice = format!("{name} goes down without end: 'descend', best with a party. 'help deep' explains.");
        return Some(Lead { advice, rooms: entrances(world, dungeon), urgency: Urgency::AtTheTop });
    };
    let expedition = game.expedition(id);
    let (advice, rooms) = if expedition.fallen.contains(&me) {
        ("You have fallen. 'rest' here until the others have cleared the floor.".into(), Vec::new())
    } else if expedition.floor.is_cleared {
        (
            "The floor is cleared: 'descend' goes on, and 'ascend' brings the haul up.".into(),
            vec![expedition.floor.landing()],
        )
    } else {
        let rooms = expedition.floor.creatures(world).map(|creature| world[creature].room()).collect();
        (format!("Clear the floor: {}. 'rest' before each fight.", creatures_left(game, id)), rooms)
    };
    Some(Lead { advice, rooms, urgency: Urgency::Pressing })
}
