//! The commands that keep people out: `ban`, `unban` and `wizlock`.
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

named! {
    /// The argument of `wizlock`. `On` means the same as `All`.
    pub enum Lock as "kind of lock" { Off, New, All, On }
}

/// What is typed after the target of `ban`: how long it lasts, and why.
struct Terms<'a> {
    until: Option<WallTime>,
    reason: Option<&'a str>,
}

impl Ban {
    fn is_current(&self, now: WallTime) -> bool {
        self.until.is_none_or(|until| now < until)
    }
}

impl Barred {
    /// Reads a name, an address or a range of addresses.
    fn parse(typed: &str) -> Outcome<Barred> {
        if let Some(name) = PlayerName::parse(typed) {
            return Ok(Barred::Name(name));
        }
        match Network::try_from(typed.to_owned()) {
            Ok(network) => Ok(Barred::Network(network)),
            Err(_) => refuse!("Give a whole name, an address such as 192.0.2.7, or a range such as 192.0.2.0/24."),
        }
    }

    fn describe(&self) -> String {
        match self {
            Barred::Name(name) => name.to_string(),
            Barred::Network(network) => (*network).into(),
            Barred::Newcomers => "new characters".into(),
            Barred::Mortals => "all but the staff".into(),
        }
    }

    /// Whether this singles out that name or address. A wizlock singles out nobody.
    fn singles_out(&self, name: &PlayerName, address: Option<IpAddr>) -> bool {
        match self {
            Barred::Name(banned) => banned == name,
            Barred::Network(network) => address.is_some_and(|address| network.contains(address)),
            Barred::Newcomers | Barred::Mortals => false,
        }
    }

    fn is_wizlock(&self) -> bool {
        matches!(self, Barred::Newcomers | Barred::Mortals)
    }
}

fn current_bans(game: &Game) -> impl Iterator<Item = &Ban> {
    game.records::<Ban>().values().filter(|ban| ban.is_current(game.wall))
}

/// What to tell someone who may not come in, or `None` if they may.
pub fn refusal_for(game: &Game, name: &PlayerName, address: Option<IpAddr>, is_new: bool) -> Option<String> {
    let rank = game.rank_of(name);
    let keeps_out = |target: &Barred| match target {
        Barred::Name(_) | Barred::Network(_) => target.singles_out(name, address),
        Barred::Newcomers => is_new,
        Barred::Mortals => !rank.is_staff(),
    };
    let ban = current_bans(game).find(|ban| rank < ban.rank && keeps_out(&ban.target))?;

    let what = match ban.target {
        Barred::Name(_) => format!("The name {name} is banned"),
        Barred::Network(_) => "Your address is banned".into(),
        Barred::Newcomers => "The game is closed to new characters".into(),
        Barred::Mortals => "The game is closed to all but its staff".into(),
    };
    let until = ban.until.map_or(String::new(), |until| format!(" until {until} UTC"));
    let reason = if ban.reason.is_empty() { String::new() } else { format!(" Reason: {}", ban.reason) };
    Some(format!("{what}{until}.{reason}"))
}

/// Bans a name or an address, or with no argument lists the bans.
pub fn ban(game: &mut Game, me: CharId, order: Option<(&str, Option<&str>)>) -> Outcome {
    let Some((typed, rest)) = order else { return list(game, me) };
    let Terms { until, reason } = parse_terms(rest, game.wall)?;
    let target = Barred::parse(typed)?;
    let reason = check_reason(reason)?;
    if let Barred::Name(name) = &target {
        reach::must_outrank_name(game, me, name)?;
    }
    if current_bans(game).count() >= MOST_BANS {
        refuse!("There are {MOST_BANS} bans, which is the most. Lift some with 'unban'.");
    }
    lift(game, me, |other| *other == target)?;
    impose(game, me, target.clone(), until, reason)?;
    let kicked = kick_banned(game, me, &target)?;

    let how_long = until.map_or("for good".into(), |until| format!("until {until} UTC"));
    let mut news = format!("{} is banned {how_long}.", target.describe());
    if !kicked.is_empty() {
        news += &format!(" That puts out {}.", words::list(kicked));
    }
    let Barred::Name(name) = target else {
        saving::confirm(game, me, news);
        return Ok(());
    };
    reach::with_named(game, me, name, move |game, found| {
        if found.is_none() {
            news += " No character has that name, and none can take it.";
        }
        saving::confirm(game, me, news);
        Ok(())
    })
}

/// Reads `[TIME] [REASON]`. A first word that does not look like a time is the start of the reason.
fn parse_terms(typed: Option<&str>, now: WallTime) -> Outcome<Terms<'_>> {
    let Some(typed) = typed else { return Ok(Terms { until: None, reason: None }) };
    let (first_word, rest) = match typed.split_once(' ') {
        Some((first_word, rest)) => (first_word, Some(rest.trim())),
        None => (typed, None),
    };
    if let Ok(time) = humantime::parse_duration(first_word)
        && (1..=CENTURY_MS).contains(&time.as_millis())
    {
        let until = WallTime(now.0 + time.as_millis() as u64);
        return Ok(Terms { until: Some(until), reason: rest });
    }
    if first_word.starts_with(|first: char| first.is_ascii_digit() || first == '-') {
        refuse!("Write how long like 30m, 12h, 7d or 1y, up to a century, or 'forever'.");
    }
    let reason = if first_word.eq_ignore_ascii_case("forever") { rest } else { Some(typed) };
    Ok(Terms { until: None, reason })
}

fn check_reason(reason: Option<&str>) -> Outcome<&str> {
    let reason = reason.unwrap_or("");
    if reason.chars().count() > LONGEST_REASON {
        refuse!("A reason has at most {LONGEST_REASON} characters.");
    }
    Ok(reason)
}

fn impose(game: &mut Game, me: CharId, target: Barred, until: Option<WallTime>, reason: &str) -> Outcome {
    let by = game.player(me)?.name.clone();
    let rank = game.world[me].rank();
    let number = game.next_record_number::<Ban>();
    game.put_record(number, Ban { number, target, reason: reason.into(), by, rank, until });
    Ok(())
}

/// Lifts the current bans whose target is meant, and returns how many there were. It also drops all that have run out.
fn lift(game: &mut Game, me: CharId, is_meant: impl Fn(&Barred) -> bool) -> Outcome<usize> {
    let own_rank = game.world[me].rank();
    let mut lifted = 0;
    let mut to_remove = Vec::new();
    for ban in game.records::<Ban>().values() {
        if !ban.is_current(game.wall) {
            to_remove.push(ban.number);
        } else if is_meant(&ban.target) {
            if ban.rank > own_rank {
                refuse!("It takes the rank of {} to change that.", ban.rank);
            }
            to_remove.push(ban.number);
            lifted += 1;
        }
    }
    for number in to_remove {
        game.remove_record::<Ban>(number);
    }
    Ok(lifted)
}

/// Puts out of the game the players whom a new ban covers, and returns their names.
fn kick_banned(game: &mut Game, me: CharId, target: &Barred) -> Outcome<Vec<PlayerName>> {
    let mut kicked = Vec::new();
    for other in reach::all_below(game, me) {
        let player = game.player(other)?;
        let name = player.name.clone();
        let address = player.last_address;
        if target.singles_out(&name, address)
            && let Some(why) = refusal_for(game, &name, address, false)
        {
            presence::leave(game, other, &why);
            kicked.push(name);
        }
    }
    Ok(kicked)
}

fn list(game: &mut Game, me: CharId) -> Outcome {
    let mut table = Table::new(&["Banned", "Until (UTC)", "By", "Reason"]);
    for ban in current_bans(game) {
        let until = ban.until.map_or("for good".into(), |until| until.to_string());
        table.row([ban.target.describe(), until, ban.by.to_string(), ban.reason.clone()]);
    }
    if table.is_empty() {
        return game.reply(me, "There are no bans.");
    }
    pager::page(game, me, vec![table.into()])
}

pub fn unban(game: &mut Game, me: CharId, typed: &str) -> Outcome {
    let target = Barred::parse(typed)?;
    let lifted = lift(game, me, |other| *other == target)?;
    if lifted == 0 {
        refuse!("There is no ban on {}. 'ban' lists them.", target.describe());
    }
    saving::confirm(game, me, format!("The ban on {} is lifted.", target.describe()));
    Ok(())
}

/// Closes the game to new characters or to all mortals. With no argument it locks an open game, or opens a locked one.
pub fn wizlock(game: &mut Game, me: CharId, (lock, reason): (Option<Lock>, Option<&str>)) -> Outcome {
    let reason = check_reason(reason)?;
    let was_locked = lift(game, me, Barred::is_wizlock)? > 0;
    let toggled = if was_locked { Lock::Off } else { Lock::All };
    let target = match lock.unwrap_or(toggled) {
        Lock::New => Barred::Newcomers,
        Lock::All | Lock::On => Barred::Mortals,
        Lock::Off => {
            saving::confirm(game, me, "The game is open to everyone.");
            return Ok(());
        }
    };
    let news = format!("The game is closed to {}, until 'wizlock off'. Those who are playing stay.", target.describe());
    impose(game, me, target, None, reason)?;
    saving::confirm(game, me, news);
    Ok(())
}
