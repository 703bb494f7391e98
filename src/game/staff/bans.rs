//! `ban`, `unban` and `wizlock`.
//!
//! A ban is tested once a name is given and not before, since it holds only against ranks below its maker's. So nobody
//! can lock out those above them by banning an address.

use std::net::IpAddr;

use crate::game::core::{Game, Outcome, pager, reach, saving};
use crate::game::session::presence;
use crate::rules::{Network, PlayerName, Rank, WallTime, named};
use crate::text::{Table, words};
use crate::world::CharId;

const MOST_BANS: usize = 10_000;
const LONGEST_REASON: usize = 200;
const CENTURY_MS: u128 = 100 * 366 * 86_400_000;

/// A ban, or a wizlock.
#[derive(Debug, Clone)]
pub(super) struct Ban {
    pub number: u64,
    pub target: Barred,
    pub reason: String,
    pub by: PlayerName,
    /// The rank of its maker. It holds only against lower ranks.
    pub rank: Rank,
    pub until: Option<WallTime>,
}

/// Whom a ban keeps out. The last two are `wizlock`.
#[derive(Debug, Clone, PartialEq)]
pub(super) enum Barred {
    Name(PlayerName),
    Network(Network),
    Newcomers,
    Mortals,
}

impl Barred {
    fn words(&self) -> String {
        match self {
            Barred::Name(name) => name.to_string(),
            Barred::Network(network) => (*network).into(),
            Barred::Newcomers => "new characters".into(),
            Barred::Mortals => "all but the staff".into(),
        }
    }
}

fn is_current(ban: &Ban, now: WallTime) -> bool {
    ban.until.is_none_or(|until| now < until)
}

/// What to tell someone who may not come in.
pub fn objection(game: &Game, name: &PlayerName, address: Option<IpAddr>, is_new: bool) -> Option<String> {
    let rank = game.rank_of(name);
    game.records::<Ban>().values().filter(|ban| rank < ban.rank && is_current(ban, game.wall)).find_map(|ban| {
        let what = match &ban.target {
            Barred::Name(banned) if banned == name => format!("The name {name} is banned"),
            Barred::Network(network) if address.is_some_and(|address| network.contains(address)) => {
                "Your address is banned".into()
            }
            Barred::Newcomers if is_new => "The game is closed to new characters".into(),
            Barred::Mortals if !rank.is_staff() => "The game is closed to all but its staff".into(),
            _ => return None,
        };
        let until = ban.until.map_or(String::new(), |until| format!(" until {until} UTC"));
        let reason = if ban.reason.is_empty() { String::new() } else { format!(" Reason: {}", ban.reason) };
        Some(format!("{what}{until}.{reason}"))
    })
}

fn target(typed: &str) -> Outcome<Barred> {
    let network = || Network::try_from(typed.to_owned()).map(Barred::Network);
    let advice = |_| "Give a whole name, an address such as 192.0.2.7, or a range such as 192.0.2.0/24.".into();
    PlayerName::parse(typed).map_or_else(network, |name| Ok(Barred::Name(name))).map_err(advice)
}

/// Those that have run out go too. Returns how many others there were.
fn lift(game: &mut Game, me: CharId, is_meant: impl Fn(&Barred) -> bool) -> Outcome<usize> {
    let bans = game.records::<Ban>();
    let now = game.wall;
    let meant: Vec<Rank> =
        bans.values().filter(|ban| is_meant(&ban.target) && is_current(ban, now)).map(|ban| ban.rank).collect();
    if let Some(rank) = meant.iter().find(|&&rank| rank > game.world[me].rank()) {
        refuse!("It takes the rank of {rank} to change that.");
    }
    let gone: Vec<u64> =
        bans.values().filter(|ban| is_meant(&ban.target) || !is_current(ban, now)).map(|ban| ban.number).collect();
    for number in gone {
        game.remove_record::<Ban>(number);
    }
    Ok(meant.len())
}

fn impose(game: &mut Game, me: CharId, target: Barred, until: Option<WallTime>, reason: &str) -> Outcome {
    let (by, rank, number) = (game.player(me)?.name.clone(), game.world[me].rank(), game.next_record_number::<Ban>());
    game.put_record(number, Ban { number, target, reason: reason.into(), by, rank, until });

    Ok(())
}

fn fit_reason(reason: Option<&str>) -> Outcome<&str> {
    Some(reason.unwrap_or(""))
        .filter(|reason| reason.chars().count() <= LONGEST_REASON)
        .ok_or_else(|| format!("A reason has at most {LONGEST_REASON} characters.").into())
}

pub fn ban(game: &mut Game, me: CharId, order: Option<(&str, Option<&str>)>) -> Outcome {
    let Some((typed, rest)) = order else { return list(game, me) };
    let (first, after) = rest.map_or(("", None), |rest| {
        rest.split_once(' ').map_or((rest, None), |(first, after)| (first, Some(after.trim())))
    });
    let (until, reason) = match humantime::parse_duration(first) {
        Ok(time) if (1..=CENTURY_MS).contains(&time.as_millis()) => {
            (Some(WallTime(game.wall.0 + time.as_millis() as u64)), after)
        }
        _ if first.starts_with(|first: char| first.is_ascii_digit() || first == '-') => {
            refuse!("Write how long like 30m, 12h, 7d or 1y, up to a century, or 'forever'.")
        }
        _ => (None, if first.eq_ignore_ascii_case("forever") { after } else { rest }),
    };
    let (target, reason) = (target(typed)?, fit_reason(reason)?);
    if let Barred::Name(name) = &target {
        reach::must_outrank_name(game, me, name)?;
    }
    if game.records::<Ban>().values().filter(|ban| is_current(ban, game.wall)).count() >= MOST_BANS {
        refuse!("There are {MOST_BANS} bans, which is the most. Lift some with 'unban'.");
    }
    lift(game, me, |other| *other == target)?;
    impose(game, me, target.clone(), until, reason)?;

    let is_covered = |name: &PlayerName, address: Option<IpAddr>| match &target {
        Barred::Network(network) => address.is_some_and(|address| network.contains(address)),
        other => *other == Barred::Name(name.clone()),
    };
    let mut removed = Vec::new();
    for other in reach::all_below(game, me) {
        let (name, address) = game.player(other).map(|player| (player.name.clone(), player.last_address))?;
        if is_covered(&name, address)
            && let Some(why) = objection(game, &name, address, false)
        {
            presence::leave(game, other, &why);
            removed.push(name);
        }
    }
    let removed = if removed.is_empty() { String::new() } else { format!(" That puts out {}.", words::list(removed)) };
    let how_long = until.map_or("for good".into(), |until| format!("until {until} UTC"));
    let news = format!("{} is banned {how_long}.{removed}", target.words());
    let confirm = move |game: &mut Game, exists: bool| {
        saving::confirm(
            game,
            me,
            news + if exists { "" } else { " No character has that name, and none can take it." },
        );
        Ok(())
    };
    match target {
        Barred::Name(name) => reach::with_named(game, me, name, |game, found| confirm(game, found.is_some())),
        _ => confirm(game, true),
    }
}

pub fn unban(game: &mut Game, me: CharId, typed: &str) -> Outcome {
    let target = target(typed)?;
    if lift(game, me, |other| *other == target)? == 0 {
        refuse!("There is no ban on {}. 'ban' lists them.", target.words());
    }
    saving::confirm(game, me, format!("The ban on {} is lifted.", target.words()));
    Ok(())
}

fn list(game: &mut Game, me: CharId) -> Outcome {
    let mut table = Table::new(&["Banned", "Until (UTC)", "By", "Reason"]);
    for ban in game.records::<Ban>().values().filter(|ban| is_current(ban, game.wall)) {
        table.row([
            ban.target.words(),
            ban.until.map_or("for good".into(), |until| until.to_string()),
            ban.by.to_string(),
            ban.reason.clone(),
        ]);
    }
    if table.is_empty() { game.reply(me, "There are no bans.") } else { pager::page(game, me, vec![table.into()]) }
}

named! {
    pub enum Lock as "kind of lock" { Off, New, All, On }
}

/// With no word it locks the game, or unlocks it.
pub fn wizlock(game: &mut Game, me: CharId, (lock, reason): (Option<Lock>, Option<&str>)) -> Outcome {
    let reason = fit_reason(reason)?;
    let was_locked = lift(game, me, |target| matches!(target, Barred::Newcomers | Barred::Mortals))? > 0;
    let target = match lock.unwrap_or(if was_locked { Lock::Off } else { Lock::All }) {
        Lock::Off => None,
        Lock::New => Some(Barred::Newcomers),
        Lock::All | Lock::On => Some(Barred::Mortals),
    };
    let answer = target.as_ref().map_or("The game is open to everyone.".into(), |target| {
        format!("The game is closed to {}, until 'wizlock off'. Those who are playing stay.", target.words())
    });
    target.map_or(Ok(()), |target| impose(game, me, target, None, reason))?;
    saving::confirm(game, me, answer);
    Ok(())
}
