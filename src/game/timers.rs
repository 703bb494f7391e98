//! What each timer does when it is due.

use crate::game::core::{CharacterTimer, Game, Timer, page_link, votes};
use crate::game::engine::{combat, life, magic, things};
use crate::game::features::{ambience, auction, cycles, deep, duels, group, party};
use crate::game::{commands, page, scripts, session, staff};
use crate::rules::Pulse;
use crate::world::CharId;

/// Lets game time pass, firing each timer that falls due on the way.
pub fn advance_to(game: &mut Game, end: Pulse) {
    while let Some((due, timer)) = game.timers.next_due(end) {
        game.world.now = due;
        game.guarded(|game| fire(game, timer));
        scripts::run_queued(game);
    }
    game.world.now = end;
}

/// Whether the timer's zone, room or character has gone since it was set.
fn is_stale(game: &Game, timer: Timer) -> bool {
    match timer {
        Timer::Reset(zone)
        | Timer::MobilesAct(zone)
        | Timer::Scripts(zone)
        | Timer::RomsScripts(zone)
        | Timer::Sky(zone, _) => zone.0 >= game.world.atlas.zones.len(),
        Timer::Round(room) | Timer::Hazard(room) => !game.world.has_room(room),
        Timer::Character(id, _) => game.world.character(id).is_none(),
        _ => false,
    }
}

fn fire(game: &mut Game, timer: Timer) {
    if is_stale(game, timer) {
        return;
    }
    match timer {
        Timer::Hour => life::sky::hour(game),
        Timer::Sky(zone, news) => life::sky::tell_outdoors_in(game, zone, news),
        Timer::Reset(zone) => life::resets::reset_if_allowed(game, zone),
        Timer::MobilesAct(zone) => life::mobiles::act(game, zone),
        Timer::Scripts(zone) => scripts::schedule::zone_turn(game, zone),
        Timer::RomsScripts(zone) => scripts::schedule::roms_zone_turn(game, zone),
        Timer::GlobalScripts => scripts::schedule::global_turn(game),
        Timer::Script(owner, key) => scripts::resume(game, owner, key),
        Timer::ScriptClock(owner) => scripts::schedule::timer_is_due(game, owner),
        Timer::Round(room) => combat::round(game, room, None),
        Timer::Corpse(item) => things::decay::corpse_is_due(game, item),
        Timer::Item(item) => things::timers::look_at(game, item),
        Timer::Vote(number) => votes::review(game, number, true),
        Timer::Share(party) => drop(party::share::finish_if_due(game, party)),
        Timer::Absences(party) => party::settle::pay_off_absentees(game, party),
        Timer::Auction(number) => auction::tick(game, number),
        Timer::Duel(duel) => duels::tick(game, duel),
        Timer::Countdown(ends) => staff::shutdown::count_down(game, ends),
        Timer::CycleWarning(due) => cycles::warnings::give(game, due),
        Timer::Ambience(room) => ambience::tell_a_line(game, room),
        Timer::Expedition(id) => deep::progress::review(game, id),
        Timer::Hazard(room) => deep::twists::strike_hazard(game, room),
        Timer::PageGone(connection) => page_link::give_up(game, connection),
        Timer::LeftFloors => deep::floors::free_those_left(game),
        Timer::KeepersAuction => auction::start_keepers_auction(game),
        Timer::Respawn(spawn) => life::respawns::retry(game, spawn),
        Timer::Character(id, personal) => fire_personal(game, id, personal),
    }
}

fn fire_personal(game: &mut Game, id: CharId, timer: CharacterTimer) {
    match timer {
        CharacterTimer::Group => group::send_health(game, id),
        CharacterTimer::Party => party::screens::send_health(game, id),
        CharacterTimer::Run => commands::travel::take_step(game, id),
        CharacterTimer::ListItems => session::items::catch_up(game, id),
        CharacterTimer::Page => page::refresh(game, id),
        CharacterTimer::Idle => session::idling::review(game, id),
        CharacterTimer::Pursue => combat::pursuit::take_step(game, id),
        CharacterTimer::WearOff(_) => magic::affects::wear_off(game, id),
        CharacterTimer::Poison => magic::affects::poison_tick(game, id),
        CharacterTimer::Penalty => staff::discipline::review(game, id),
        CharacterTimer::WashAshore => cycles::washing::wash_room_of(game, id),
        CharacterTimer::Vanish => magic::minions::vanish(game, id),
        CharacterTimer::Regenerate => life::body::regenerate(game, id),
        CharacterTimer::BodyClock => life::body::hourly_update(game, id),
        CharacterTimer::LinkLost => session::presence::leave_if_still_linkless(game, id),
    }
}
