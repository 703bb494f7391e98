//! The hour and the weather.

use crate::area::ZoneId;
use crate::game::core::{Game, Happening, Outcome, Timer};
use crate::rules::{Date, Span};
use crate::text::Style;
use crate::world::CharId;

const CHANGE_PERCENT: u32 = 12;
const TOLD_IN_A_PULSE: usize = 200;

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub enum Weather {
    #[default]
    Clear,
    Cloudy,
    Rain,
    Storm,
}

pub fn weather_now(game: &Game) -> Weather {
    *game.states.get()
}

pub fn await_next_hour(game: &mut Game) {
    game.after(Span(Span::GAME_HOUR.0 - game.world.now.0 % Span::GAME_HOUR.0), Timer::Hour);
}

pub fn hour(game: &mut Game) {
    await_next_hour(game);
    match Date::at(game.world.now).hour {
        Date::SUNRISE => tell_outdoors(game, "The sky pales in the east. It is day."),
        hour if hour == Date::NIGHTFALL - 1 => {
            tell_outdoors(game, "The sun is setting. It will soon be dark outside the towns.")
        }
        Date::NIGHTFALL => tell_outdoors(game, "Night has fallen."),
        _ => {}
    }
    game.announce(Happening::HourStruck(Date::at(game.world.now).hour));
    if game.chance(CHANGE_PERCENT) {
        change_weather(game);
    }
}

pub fn change_weather(game: &mut Game) {
    let (next, news) = match (weather_now(game), game.chance(40)) {
        (Weather::Clear, _) => (Weather::Cloudy, "Clouds gather."),
        (Weather::Cloudy, false) => (Weather::Clear, "The clouds break up."),
        (Weather::Cloudy, true) => (Weather::Rain, "It starts to rain."),
        (Weather::Rain, false) => (Weather::Cloudy, "The rain stops."),
        (Weather::Rain, true) => (Weather::Storm, "Thunder rolls, and the wind gets up."),
        (Weather::Storm, _) => (Weather::Rain, "The storm moves off, leaving its rain behind."),
    };
    *game.states.get_mut() = next;
    tell_outdoors(game, news);
}

/// In a full game the news crosses the world zone by zone, so that no one pulse writes to everybody.
fn tell_outdoors(game: &mut Game, news: &'static str) {
    let mut told = 0;
    for zone in (0..game.world.atlas.zones.len()).map(ZoneId) {
        match (told / TOLD_IN_A_PULSE, game.world.zone(zone).players.len()) {
            (_, 0) => {}
            (0, _) => tell_outdoors_in(game, zone, news),
            (pulses, _) => game.after(Span(pulses as u64), Timer::Sky(zone, news)),
        }
        told += game.world.zone(zone).players.len();
    }
}

pub fn tell_outdoors_in(game: &mut Game, zone: ZoneId, news: &str) {
    let sees_the_sky = |&id: &CharId| game.world[id].is_awake() && game.world.room_of(id).proto.is_outdoors();
    let outdoors = game.world.zone(zone).players.iter().copied().filter(sees_the_sky);
    game.tell_each(outdoors.collect(), Style::Exits.on(news));
}

pub fn time(game: &mut Game, me: CharId, (): ()) -> Outcome {
    let date = Date::at(game.world.now);
    let part = match date.hour {
        0 => "midnight".into(),
        12 => "noon".into(),
        hour @ ..12 => format!("{hour} in the morning"),
        hour @ ..18 => format!("{} in the afternoon", hour - 12),
        hour => format!("{} in the evening", hour - 12),
    };
    game.reply(me, format!("It is {part}, on day {} of month {} in the year {}.", date.day, date.month, date.year))
}

pub fn weather(game: &mut Game, me: CharId, (): ()) -> Outcome {
    if !game.world.room_of(me).proto.is_outdoors() {
        refuse!("You cannot see the sky from here.");
    }
    let sky = match weather_now(game) {
        Weather::Clear if Date::at(game.world.now).is_night() => "The night is clear and full of stars.",
        Weather::Clear => "The sky is clear.",
        Weather::Cloudy => "The sky is grey with cloud.",
        Weather::Rain => "It is raining steadily.",
        Weather::Storm => "A storm is raging overhead.",
    };
    game.reply(me, sky)
}
