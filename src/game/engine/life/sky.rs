//! The time of day and the weather.

use crate::area::ZoneId;
use crate::game::core::{Game, Happening, Outcome, Timer};
use crate::rules::{Clock, Span};
use crate::text::Style;
use crate::world::CharId;

/// The chance in each game hour that the weather changes.
const CHANGE_PERCENT: u32 = 12;
/// The chance that a change is for the worse, when it could go either way.
const WORSEN_PERCENT: u32 = 40;
const PLAYERS_TOLD_A_PULSE: usize = 200;
const SUNSET: u32 = Clock::NIGHTFALL - 1;

/// The weather, which is the same all over the world.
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

pub(super) fn schedule_next_hour(game: &mut Game) {
    let into_hour = game.world.now.0 % Span::GAME_HOUR.0;
    game.after(Span(Span::GAME_HOUR.0 - into_hour), Timer::Hour);
}

/// Begins a new game hour.
pub fn hour(game: &mut Game) {
    schedule_next_hour(game);
    let hour = Clock::at(game.world.now).hour;
    match hour {
        Clock::SUNRISE => tell_outdoors(game, "The sky pales in the east. It is day."),
        SUNSET => tell_outdoors(game, "The sun is setting. It will soon be dark outside the towns."),
        Clock::NIGHTFALL => tell_outdoors(game, "Night has fallen."),
        _ => {}
    }
    game.announce(Happening::HourStruck(hour));
    if game.chance(CHANGE_PERCENT) {
        change_weather(game);
    }
}

pub fn change_weather(game: &mut Game) {
    let worsens = game.chance(WORSEN_PERCENT);
    let (next, news) = match (weather_now(game), worsens) {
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
        let players = game.world.zone(zone).players.len();
        if players == 0 {
            continue;
        }
        match told / PLAYERS_TOLD_A_PULSE {
            0 => tell_outdoors_in(game, zone, news),
            pulses => game.after(Span(pulses as u64), Timer::Sky(zone, news)),
        }
        told += players;
    }
}

pub fn tell_outdoors_in(game: &mut Game, zone: ZoneId, news: &str) {
    let sees_the_sky = |&id: &CharId| game.world[id].is_awake() && game.world.room_of(id).proto.is_outdoors();
    let outdoors = game.world.zone(zone).players.iter().copied().filter(sees_the_sky);
    game.tell_each(outdoors.collect(), Style::Exits.on(news));
}

pub fn time(game: &mut Game, me: CharId, (): ()) -> Outcome {
    let clock = Clock::at(game.world.now);
    let time_of_day = match clock.hour {
        0 => "midnight".into(),
        12 => "noon".into(),
        hour @ ..12 => format!("{hour} in the morning"),
        hour @ ..18 => format!("{} in the afternoon", hour - 12),
        hour => format!("{} in the evening", hour - 12),
    };
    let date = game.world.rules().calendar.in_words(clock);
    game.reply(me, format!("It is {time_of_day}, {date}."))
}

pub fn weather(game: &mut Game, me: CharId, (): ()) -> Outcome {
    if !game.world.room_of(me).proto.is_outdoors() {
        refuse!("You cannot see the sky from here.");
    }
    let sky = match weather_now(game) {
        Weather::Clear if Clock::at(game.world.now).is_night() => "The night is clear and full of stars.",
        Weather::Clear => "The sky is clear.",
        Weather::Cloudy => "The sky is grey with cloud.",
        Weather::Rain => "It is raining steadily.",
        Weather::Storm => "A storm is raging overhead.",
    };
    game.reply(me, sky)
}
