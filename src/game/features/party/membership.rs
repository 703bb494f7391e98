//! Founding, joining and leaving a party, and members coming and going.

use super::vote::{self, Motion};
use super::{ActiveParty, Member, PartyId, active_party, screens, settle};
use crate::game::core::talk::{Carries, Forum};
use crate::game::core::{Game, Happening, Outcome, gates, scene, sight};
use crate::rules::PlayerName;
use crate::rules::share::Contribution;
use crate::text::{Style, words};
use crate::world::{CharId, Switch};

const MAX_PARTIES: usize = 20;
const MAX_MEMBERS: usize = 50;

/// Whether a member has a link to the game.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Presence {
    Online,
    Offline,
}

/// The way in which a member leaves a party.
#[derive(Clone, Copy)]
pub(super) enum Departure {
    Quit,
    Expelled,
}

/// `party`: shows the player's parties, makes one of them active, or founds a new one.
pub fn party(game: &mut Game, me: CharId, name: Option<&str>) -> Outcome {
    let Some(name) = name else { return screens::group(game, me, ()) };
    match game.find_party(name) {
        Ok(party) => activate(game, me, party),
        Err(_) => create(game, me, name),
    }
}

fn activate(game: &mut Game, me: CharId, party: PartyId) -> Outcome {
    if !game.parties().includes(party, &game.player(me)?.name) {
        refuse!("{} exists already. Ask a member to invite you, or pick another name.", game.party(party).name);
    }
    *game.data_mut(me)? = ActiveParty(Some(party));
    screens::send_state(game, me);
    let name = &game.party(party).name;
    game.reply(me, format!("{name} is now your active party: your {} and loot go to its pool.", game.world.words().xp))
}

fn create(game: &mut Game, me: CharId, name: &str) -> Outcome {
    let founder = &game.player(me)?.name;
    if !is_valid_name(name) {
        refuse!("A party's name is one word of 2 to 20 letters or digits.");
    }
    must_be_under_party_limit(game, founder)?;
    let party = game.world.create_vault();
    game.parties_mut().insert(party, name.into(), 0);
    add_member(game, party, me);
    screens::send_state(game, me);
    let answer = format!(
        "You found the party {name}. Your XP and loot now go to its pool.\n\
         Next: 'invite PLAYER {name}'. To divide the pool: 'share {name}'."
    );
    game.reply(me, answer)
}

fn is_valid_name(name: &str) -> bool {
    let is_allowed = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'-' || byte == b'_';
    (2..=20).contains(&name.len()) && name.bytes().all(is_allowed)
}

/// `solo`: stops pooling, without leaving the party.
pub fn solo(game: &mut Game, me: CharId, (): ()) -> Outcome {
    let party = active_party(game, me).ok_or("You have no active party. What you earn is your own.")?;
    *game.data_mut(me)? = ActiveParty(None);
    screens::send_state(game, me);
    let name = &game.party(party).name;
    game.reply(me, format!("What you earn is now your own. You are still a member: 'party {name}' goes back."))
}

fn may_join(game: &Game, party: PartyId, name: &PlayerName) -> Outcome {
    let party = game.party(party);
    if party.members.contains_key(name) {
        refuse!("{name} is a member of {} already.", party.name);
    }
    if party.members.len() >= MAX_MEMBERS {
        refuse!("{} is full, at {MAX_MEMBERS} members.", party.name);
    }
    must_be_under_party_limit(game, name)
}

fn must_be_under_party_limit(game: &Game, name: &PlayerName) -> Outcome {
    if game.parties().of(name).count() >= MAX_PARTIES {
        refuse!("{name} is in {MAX_PARTIES} parties, which is the most.");
    }
    Ok(())
}

/// Adds the player to the party, and makes it their active one.
fn add_member(game: &mut Game, party: PartyId, who: CharId) {
    let member = Member {
        level: game.world[who].level,
        hidden: game.world[who].wants(Switch::Hideparties),
        offline_since: None,
        contribution: Contribution::default(),
    };
    let Some(player) = game.world.player_mut(who) else { return };
    *player.data.get_mut() = ActiveParty(Some(party));
    let name = player.name.clone();
    game.parties_mut().add_member(party, name, member);
    game.world.touch_vault(party);
}

/// `invite`: asks the members to admit a guest. If they agree, the guest is asked.
pub fn invite(game: &mut Game, me: CharId, (whom, party): (&str, Option<&str>)) -> Outcome {
    let party = game.own_party(me, party)?;
    let guest = game.find_player(me, whom)?;
    let name = game.player(guest)?.name.clone();
    may_join(game, party, &name)?;
    if game.link_of(guest).is_none() {
        refuse!("{name} has lost their link, and could not answer.");
    }
    gates::must_not_be_ignored(game, me, guest)?;
    // An invitation carries the party's name, which its founder has chosen.
    gates::must_not_be_muted(game, me)?;
    vote::may_propose(game, party, &Motion::Join(name.clone()))?;
    let voters = game.member_names_online(party);
    let line = format!("{} invites {name} to the party {}.", game.world[me].name(), game.party(party).name);
    vote::propose(game, me, party, Motion::Admit(name), voters)?;
    game.announce(Happening::Approached { who: me, other: guest, line: &line });
    Ok(())
}

/// Lets a guest in, once the members and the guest have all agreed.
pub(super) fn join(game: &mut Game, party: PartyId, name: &PlayerName) -> Outcome {
    may_join(game, party, name)?;
    let Some(guest) = game.online(name) else { refuse!("{name} has gone offline.") };
    game.tell_party(party, &format!("{name} has joined the party."));
    add_member(game, party, guest);
    let welcome = format!(
        "You join {}. Your XP and loot now go to its pool, until you type 'solo'.\n\
         Type 'party' to see it, and 'ptell TEXT' to talk to it.",
        game.party(party).name
    );
    game.tell(guest, welcome);
    screens::send_to_members(game, party);
    Ok(())
}

/// `expel`: asks the members to throw one of them out.
pub fn expel(game: &mut Game, me: CharId, (whom, party): (&str, Option<&str>)) -> Outcome {
    let party = game.own_party(me, party)?;
    let members = &game.party(party).members;
    let Some(name) = PlayerName::parse(whom).filter(|name| members.contains_key(name)) else {
        refuse!("'{}' is not a member. Give the name in full.", words::excerpt(whom))
    };
    if name == game.player(me)?.name {
        refuse!("To leave, type '/quit {}'.", game.party(party).name);
    }
    if members.len() <= 2 {
        refuse!("Only a party of more than two can expel. You could leave: '/quit {}'.", game.party(party).name);
    }
    for (other, member) in members {
        if *other != name && game.online_to(me, other).is_none() && !game.is_long_absent(member) {
            refuse!("{other} is offline, and every other member must be here to vote.");
        }
    }
    let voters = game.member_names_online(party);
    vote::propose(game, me, party, Motion::Expel(name), voters)
}

/// `/quit`: leaves a party. Without its slash, the word leaves the game.
pub fn quit(game: &mut Game, me: CharId, party: Option<&str>) -> Outcome {
    let typed = party.ok_or("'/quit PARTY' leaves a party. 'quit', with no slash, leaves the game.")?;
    let party = game.own_party(me, Some(typed))?;
    let name = game.player(me)?.name.clone();
    remove(game, party, &name, Departure::Quit);
    Ok(())
}

/// Pays a member off and takes them out of the party. The party ends with its last member.
pub(super) fn remove(game: &mut Game, party: PartyId, name: &PlayerName, departure: Departure) {
    let verb = match departure {
        Departure::Quit => "left",
        Departure::Expelled => "been expelled from",
    };
    game.tell_now_or_later(name, Style::Notice.on(format!("You have {verb} the party {}.", game.party(party).name)));
    settle::pay_off(game, party, name, &format!("you had {verb} it"));
    game.world.touch_vault(party);
    game.parties_mut().remove_member(party, name);
    game.tell_party(party, &format!("{name} has {verb} the party."));
    vote::withdraw(game, party, name);

    // Withdrawing can decide a vote, and so remove other members too.
    if game.parties().exists(party) {
        if game.party(party).members.is_empty() {
            game.parties_mut().remove(party);
            game.world.remove_vault(party);
        } else {
            screens::send_to_members(game, party);
        }
    }
    if let Some(id) = game.world.player_named(name) {
        screens::send_state(game, id);
    }
}

pub(super) fn rename(game: &mut Game, old: &PlayerName, new: &PlayerName) {
    for party in game.parties().of(old) {
        let Some(member) = game.parties_mut().remove_member(party, old) else { continue };
        game.parties_mut().add_member(party, new.clone(), member);
        for name in game.party_mut(party).interrupted.iter_mut().filter(|name| *name == old) {
            name.clone_from(new);
        }
        if let Some(share) = game.parties_mut().shares.get_mut(&party) {
            share.rename(old, new);
        }
        screens::send_to_members(game, party);
    }
    vote::rename(game, old, new);
}

/// `ptell`: talks to the party.
pub fn ptell(game: &mut Game, me: CharId, text: &str) -> Outcome {
    let party = game.own_party(me, None)?;
    game.may_talk(me, Carries::Chosen, text)?;
    let mut listeners = game.members_online(party);
    listeners.retain(|&listener| !scene::ignores(&game.world, listener, me));
    let heading = game.party_news(party, "");
    game.chat_from(me, listeners, Forum::Party, |talker| {
        heading.clone().and(Style::Exits.on(format!("{talker}: {text}")))
    });
    Ok(())
}

/// Records in each of a player's parties that they have got a link or lost it. A takeover changes nothing.
pub(super) fn note_presence(game: &mut Game, me: CharId, presence: Presence) {
    let Some(player) = game.world[me].player() else { return };
    let name = player.name.clone();
    let level = game.world[me].level;
    let hidden = game.world[me].wants(Switch::Hideparties);
    let now = game.world.now;
    for party in game.parties().of(&name) {
        let Some(member) = game.party_mut(party).members.get_mut(&name) else { continue };
        let before = if member.offline_since.is_none() { Presence::Online } else { Presence::Offline };
        member.level = level;
        member.hidden = hidden;
        match presence {
            Presence::Online => {
                member.offline_since = None;
                game.world.lend_back(party, me);
            }
            Presence::Offline => {
                member.offline_since.get_or_insert(now);
                settle::watch_absences(game, party);
            }
        }
        if presence != before {
            let news = match presence {
                Presence::Online => format!("{name} has logged in."),
                Presence::Offline => format!("{name} has logged out."),
            };
            let mut others = game.members_online(party);
            others.retain(|&other| other != me && !sight::is_wizinvis_to(&game.world, other, me));
            game.tell_each(others, game.party_news(party, &news));
            screens::send_to_members(game, party);
        }
    }
}
