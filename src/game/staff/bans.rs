//! The commands that keep people out: `ban`, `unban` and `wizlock`.
//!
//! A ban holds only against ranks below its maker's, so that nobody can lock out those above them. So a banned address
//! is still asked for a name if it is the server's own, or if such a rank may need it.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};

use super::terms::{self, check_reason};
use crate::game::core::penalties::Terms;
use crate::game::core::{Game, Outcome, pager, reach, saving};
use crate::game::features::conduct::{self, addresses};
use crate::game::session::presence;
use crate::rules::{Network, PlayerName, Rank, WallTime, named};
use crate::text::{Table, words};
use crate::world::CharId;

const MOST_BANS: usize = 10_000;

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

impl Ban {
    fn explanation(&self) -> String {
        let what = match &self.target {
            Barred::Name(name) => format!("The name {name} is banned"),
            Barred::Network(_) => "Your address is banned".into(),
            Barred::Newcomers => "The game is closed to new characters".into(),
            Barred::Mortals => "The game is closed to all but its staff".into(),
        };
        what + &Terms { until: self.until, reason: self.reason.clone() }.ending()
    }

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

    Some(ban.explanation())
}

/// What is done with a connection from a banned address, with the words that it is sent.
pub enum AtTheDoor {
    TurnedAway(String),
    StaffOnly(String),
}

pub fn at_the_door(game: &Game, address: IpAddr) -> Option<AtTheDoor> {
    let covers = |ban: &&Ban| matches!(ban.target, Barred::Network(network) if network.contains(address));
    let ban = current_bans(game).filter(covers).max_by_key(|ban| ban.rank)?;
    let household = Network::household(address);
    let plays_from_here = |name: &PlayerName| addresses::of(game, name).iter().any(|&(known, _)| known == household);
    let is_staffs = game.roster.iter().any(|(name, &rank)| rank >= ban.rank && plays_from_here(name));
    let is_servers_own =
        [IpAddr::from(Ipv4Addr::LOCALHOST), Ipv6Addr::LOCALHOST.into()].contains(&address.to_canonical());
    // A range this wide could hold every address that a higher rank might come from.
    let is_wide = matches!(ban.target, Barred::Network(network) if network.is_wider_than_a_provider());
    let may_shut_out_staff = is_wide && game.roster.values().any(|&rank| rank > ban.rank);
    if is_staffs || is_servers_own || may_shut_out_staff {
        Some(AtTheDoor::StaffOnly(format!("{}\nOnly the staff can log in from it.", ban.explanation())))
    } else {
        Some(AtTheDoor::TurnedAway(ban.explanation()))
    }
}

/// Bans a name or an address, or with no argument lists the bans.
pub fn ban(game: &mut Game, me: CharId, order: Option<(&str, Option<&str>)>) -> Outcome {
    let Some((typed, rest)) = order else { return list(game, me) };
    let terms = terms::parse(rest, game.wall)?;
    let until = terms.until;
    let target = Barred::parse(typed)?;
    if let Barred::Name(name) = &target {
        reach::must_outrank_name(game, me, name)?;
    }
    if current_bans(game).count() >= MOST_BANS {
        refuse!("There are {MOST_BANS} bans, which is the most. Lift some with 'unban'.");
    }
    lift(game, me, |other| *other == target)?;
    impose(game, me, target.clone(), until, &terms.reason)?;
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
        match found {
            Some(found) => conduct::enter(game, me, &game.name_of(found)?, format!("banned{}", terms.ending())),
            None => news += " No character has that name, and none can take it.",
        }
        saving::confirm(game, me, news);
        Ok(())
    })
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

/// Bans a renamed character's new name as its old one is.
pub(super) fn follow_rename(game: &mut Game, old: &PlayerName, new: &PlayerName) {
    let old = Barred::Name(old.clone());
    game.change_records(|ban: &Ban| ban.target == old, |ban| ban.target = Barred::Name(new.clone()));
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
    impose(game, me, target, None, &reason)?;
    saving::confirm(game, me, news);
    Ok(())
}
