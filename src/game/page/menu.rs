//! Finds what the page has pointed at, and gathers what can be done with it.

use super::{here, items, people, places};
use crate::game::core::pointing::{Likelihood, Offers, Subject};
use crate::game::core::{Game, sight};
use crate::game::engine::senses::{appraisal, goods, listings, look};
use crate::game::engine::things::facts;
use crate::rules::{Named, PlayerName};
use crate::text::page::{Action, Menu};
use crate::text::words;
use crate::world::CharId;

pub(super) fn actions(game: &Game, me: CharId, subject: Subject, mut offers: Offers) -> Vec<Action> {
    game.offer_actions(me, subject, &mut offers);
    match subject {
        Subject::Person(id) => people::offer_near(game, me, id, &mut offers),
        Subject::Distant(id) => people::offer_distant(game, me, id, &mut offers),
        Subject::Item(item) => items::offer(game, me, item, &mut offers),
        Subject::Exit(way) => places::offer_for_exit(game, me, way, &mut offers),
        Subject::Room => places::offer_for_room(game, me, &mut offers),
    }
    offers.into_actions()
}

pub(super) fn likeliest(game: &Game, me: CharId, subject: Subject) -> Option<Action> {
    actions(game, me, subject, Offers::likeliest()).pop()
}

pub(super) fn of(game: &Game, me: CharId, id: String) -> Menu {
    if let Some(subject) = find(game, me, &id) {
        let title = words::capitalised(&title(game, me, subject));
        let actions = actions(game, me, subject, Offers::down_to(Likelihood::Rare));
        return Menu { subject: id, title, about: about(game, me, subject), actions };
    }
    match id.strip_prefix('@').and_then(PlayerName::parse) {
        Some(name) => Menu {
            subject: id,
            title: name.to_string(),
            about: vec!["Not playing just now.".into()],
            actions: people::for_absent(name.as_str()),
        },
        None => {
            Menu { subject: id, title: "Gone".into(), about: vec!["That is no longer here.".into()], actions: vec![] }
        }
    }
}

/// An id reaches only what the player can see, as a keyword does.
fn find(game: &Game, me: CharId, id: &str) -> Option<Subject> {
    let world = &game.world;
    if id == "room" {
        return Some(Subject::Room);
    }
    let mut near = world.room_of(me).people().iter().copied().filter(|&other| sight::sees(world, me, other));
    if let Some(name) = id.strip_prefix('@') {
        let player = game.online_to(me, &PlayerName::parse(name)?)?;
        let is_near = near.any(|other| other == player);
        return Some(if is_near { Subject::Person(player) } else { Subject::Distant(player) });
    }
    if let Ok(serial) = id.parse::<u64>() {
        let mut items = game.within_reach(me).chain(here::contained(game, me));
        return items
            .find(|&item| world[item].serial().0 == serial && sight::sees_item(world, me, item))
            .map(Subject::Item);
    }
    if let Some(person) = near.find(|other| other.handle() == id) {
        return Some(Subject::Person(person));
    }
    let has_light = sight::sees_in(world, me, world[me].room());
    look::visible_exits(world, me).find(|way| has_light && way.name() == id).map(Subject::Exit)
}

fn title(game: &Game, me: CharId, subject: Subject) -> String {
    let world = &game.world;
    match subject {
        Subject::Person(id) | Subject::Distant(id) => world[id].name().into(),
        Subject::Item(item) => world[item].name().into(),
        Subject::Exit(way) => way.name().into(),
        Subject::Room => listings::name_from_afar(world, me, world[me].room()),
    }
}

fn about(game: &Game, me: CharId, subject: Subject) -> Vec<String> {
    let world = &game.world;
    match subject {
        Subject::Person(id) if world[id].health_percent() < 100 => vec![appraisal::diagnosis(world, me, id)],
        Subject::Item(item) => {
            let mut lines = Vec::from_iter(facts::of(world.rules(), &world[item]));
            if !world[me].worn().any(|(_, worn)| worn == item) {
                lines.extend(goods::comparison(world, me, &world[item].proto).map(|comparison| comparison.text));
            }
            lines
        }
        Subject::Exit(way) => {
            let beyond = world.open_way(world[me].room(), way);
            Vec::from_iter(beyond.map(|room| format!("To: {}.", listings::name_from_afar(world, me, room))))
        }
        _ => Vec::new(),
    }
}
