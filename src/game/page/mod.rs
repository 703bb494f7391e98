//! The browser's page: what it is sent to draw, and the answers to what it asks.
//!
//! Nothing here changes the world. The page acts only by the ordinary commands that these updates hand it.

mod abilities;
mod here;
mod items;
mod map;
mod menu;
mod people;
mod places;
mod welcome;
mod windows;

use crate::game::core::feature::StateKind;
use crate::game::core::page_link::{Abandoned, PageLink};
use crate::game::core::{CharacterTimer, Feature, Game, Happening, Timer};
use crate::game::session::{resume, tokens};
use crate::rules::Span;
use crate::text::ConnectionId;
use crate::text::page::{Condition, Wish};
use crate::text::update::Update;
use crate::world::{CharId, World};

pub const FEATURE: Feature =
    Feature { name: "page", states: &[StateKind::of::<Abandoned>()], hears: Some(hear), ..Feature::NONE };

fn hear(game: &mut Game, happening: Happening) {
    match happening {
        Happening::StateSent(me) => refresh(game, me),
        Happening::Entered(me) | Happening::Leaving(me) => drop(game.states.get_mut::<Abandoned>().0.remove(&me)),
        _ => {}
    }
}

/// Answers something that a page has asked for.
pub fn grant(game: &mut Game, connection: ConnectionId, wish: Wish) {
    let session = game.sessions.of(connection);
    match (wish, session.character) {
        (Wish::Opened { tab }, _) => {
            session.page = Some(Box::new(PageLink { tab, ..PageLink::default() }));
            session.takes_links = true;
            let welcome = welcome::of(game);
            game.send(connection, Update::Welcome(welcome));
        }
        (Wish::Resume(request), _) => resume::begin(game, connection, request),
        (Wish::Forget { name, token }, _) => tokens::forget(game, connection, &name, &token),
        (_, None) => {}
        (Wish::Remember(token), Some(me)) => tokens::issue(game, me, token),
        (Wish::Menu(subject), Some(me)) => {
            let menu = menu::of(game, game.acting(me), subject);
            game.send(connection, Update::Menu(menu));
        }
        (Wish::Map(area), Some(me)) => {
            let map = map::of_area(game, me, area);
            game.send(connection, Update::Map(map));
        }
        (Wish::Window(name), Some(me)) => {
            if let Some(page) = &mut session.page {
                page.window = name;
            }
            refresh(game, me);
        }
    }
}

/// Sends all that the player's page draws. It repeats each second while some of that can change with no word said.
pub fn refresh(game: &mut Game, me: CharId) {
    let Some(page) = game.page_of(me) else { return };
    if page.is_away {
        return;
    }
    let open_window = page.window;
    let here = here::of(game, game.acting(me));
    if open_window.is_some() || !here.companions.is_empty() {
        game.after(Span::seconds(1), Timer::Character(me, CharacterTimer::Page));
    }
    game.tell(me, Update::Here(Box::new(here)));
    game.tell(me, Update::Conditions(conditions(&game.world, me)));
    game.tell(me, Update::Invitations(game.invitations(me)));
    let sheet = open_window.map(|name| windows::sheet(game, me, name));
    game.tell(me, Update::Sheet(sheet));
    game.announce(Happening::PageDrawn(me));
}

fn conditions(world: &World, me: CharId) -> Vec<Condition> {
    let mut conditions = Vec::new();
    for timed in &world[me].timed {
        let seconds = timed.until.since(world.now).whole_seconds();
        conditions.push(Condition { name: timed.source.clone(), seconds: Some(seconds), is_harmful: timed.hostile });
    }
    let Some(player) = world[me].player() else { return conditions };
    for name in player.needs.states() {
        conditions.push(Condition { name: name.into(), seconds: None, is_harmful: true });
    }
    conditions
}
