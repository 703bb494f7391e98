//! Founding, joining and leaving a party, and members coming and going.

use super::vote::{self, Motion};
use super::{ActiveParty, Member, PartyId, active_party, screens, settle};
use crate::game::core::{Game, Outcome, scene};
use crate::rules::PlayerName;
use crate::rules::share::Contribution;
use crate::text::{Style, words};
use crate::world::{CharId, Switch};

const MAX_PARTIES: usize = 20;
const MAX_MEMBERS: usize = 50;

pub fn party(game: &mut Game, me: CharId, name: Option<&str>) -> Outcome {
    let Some(name) = name else { return screens::overview(game, me) };
    let my_name = game.player(me)?.name.clone();
    let answer = match game.find_party(name) {
        Ok(party) if game.parties().includes(party, &my_name) => {
            *game.data_mut(me)? = ActiveParty(Some(party));
            format!("{} is now your active party: your XP and loot go to its pool.", game.party(party).name)
        }
        Ok(party) => {
            refuse!("{} exists already. Ask a member to invite you, or pick another name.", game.party(party).name)
        }
        Err(_)
            if !(2..=20).contains(&name.len())
                || !name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte)) =>
        {
            refuse!("A party's name is one word of 2 to 20 letters or digits.")
        }
        Err(_) => {
            must_have_room(game, None, &my_name)?;
            let party = game.world.create_vault();
            game.parties_mut().insert(party, name.into(), 0);
            enrol(game, party, me);
            format!(
                "You found the party {name}. Your XP and loot now go to its pool.\nNext: 'invite PLAYER {name}'. To divide the pool: 'share {name}'."
            )
        }
    };
    screens::send_state(game, me);
    game.reply(me, answer)
}

pub fn solo(game: &mut Game, me: CharId, (): ()) -> Outcome {
    let was_active = active_party(game, me).ok_or("You have no active party. What you earn is your own.")?;
    *game.data_mut(me)? = ActiveParty(None);
    screens::send_state(game, me);
    game.reply(
        me,
        format!(
            "What you earn is now your own. You are still a member: 'party {}' goes back.",
            game.party(was_active).name
        ),
    )
}

fn must_have_room(game: &Game, party: Option<PartyId>, name: &PlayerName) -> Outcome {
    match party.map(|party| game.party(party)) {
        Some(party) if party.members.contains_key(name) => refuse!("{name} is a member of {} already.", party.name),
        Some(party) if party.members.len() >= MAX_MEMBERS => {
            refuse!("{} is full, at {MAX_MEMBERS} members.", party.name)
        }
        _ if game.parties().of(name).count() >= MAX_PARTIES => {
            refuse!("{name} is in {MAX_PARTIES} parties, which is the most.")
        }
        _ => Ok(()),
    }
}

fn enrol(game: &mut Game, party: PartyId, who: CharId) {
    let (level, hidden) = (game.world[who].level, game.world[who].wants(Switch::Hideparties));
    let Some(player) = game.world.player_mut(who) else { return };
    *player.data.get_mut() = ActiveParty(Some(party));
    let name = player.name.clone();
    game.parties_mut().enrol(
        party,
        name,
        Member { level, hidden, offline_since: None, contribution: Contribution::default() },
    );
    game.world.touch_vault(party);
}

pub fn invite(game: &mut Game, me: CharId, (whom, party): (&str, Option<&str>)) -> Outcome {
    let (party, guest) = (game.own_party(me, party)?, game.find_player(me, whom)?);
    let name = game.player(guest)?.name.clone();
    must_have_room(game, Some(party), &name)?;
    if game.link_of(guest).is_none() {
        refuse!("{name} has lost their link, and could not answer.");
    } else if scene::ignores(&game.world, guest, me) {
        refuse!("{name} is not listening to you.");
    }
    vote::must_be_fresh(game, party, &Motion::Join(name.clone()))?;
    let voters = game.party(party).members.keys().filter(|member| game.online(member).is_some()).cloned().collect();
    vote::propose(game, me, party, Motion::Admit(name), voters)
}

/// Once the members and the guest have all agreed.
pub fn join(game: &mut Game, party: PartyId, name: &PlayerName) -> Outcome {
    must_have_room(game, Some(party), name)?;
    let guest = game.online(name).ok_or_else(|| format!("{name} has gone offline."))?;
    game.tell_party(party, &format!("{name} has joined the party."));
    enrol(game, party, guest);
    let party_name = &game.party(party).name;
    game.tell(guest, format!("You join {party_name}. Your XP and loot now go to its pool, until you type 'solo'.\nType 'party' to see it, and 'ptell TEXT' to talk to it."));
    screens::send_to_members(game, party);
    Ok(())
}

pub fn expel(game: &mut Game, me: CharId, (whom, party): (&str, Option<&str>)) -> Outcome {
    let party = game.own_party(me, party)?;
    let members = &game.party(party).members;
    let name = PlayerName::parse(whom).filter(|name| members.contains_key(name));
    let name = name.ok_or_else(|| format!("'{}' is not a member. Give the name in full.", words::excerpt(whom)))?;
    let is_awaited = |(other, member): &(&PlayerName, &Member)| {
        **other != name && game.online(other).is_none() && !game.is_long_absent(member)
    };
    if name == game.player(me)?.name {
        refuse!("To leave, type '/quit {}'.", game.party(party).name);
    } else if members.len() <= 2 {
        refuse!("Only a party of more than two can expel. You could leave: '/quit {}'.", game.party(party).name);
    } else if let Some((absent, _)) = members.iter().find(is_awaited) {
        refuse!("{absent} is offline, and every other member must be here to vote.");
    }
    let voters = members.keys().filter(|member| game.online(member).is_some()).cloned().collect();
    vote::propose(game, me, party, Motion::Expel(name), voters)
}

/// `/quit`, with its slash.
pub fn quit(game: &mut Game, me: CharId, party: Option<&str>) -> Outcome {
    let party = party.ok_or("'/quit PARTY' leaves a party. 'quit', with no slash, leaves the game.")?;
    let party = game.own_party(me, Some(party))?;
    remove(game, party, &game.player(me)?.name.clone(), "left");
    Ok(())
}

/// `how` completes "has ... the party".
pub fn remove(game: &mut Game, party: PartyId, name: &PlayerName, how: &str) {
    game.tell_named(name, Style::Notice.on(format!("You have {how} the party {}.", game.party(party).name)));
    settle::settle(game, party, name);
    game.party_mut(party).members.remove(name);
    if game.parties_mut().by_member.get_mut(name).is_some_and(|parties| parties.remove(&party) && parties.is_empty()) {
        game.parties_mut().by_member.remove(name);
    }
    game.tell_party(party, &format!("{name} has {how} the party."));
    vote::withdraw(game, party, name);
    if game.parties().exists(party) && game.party(party).members.is_empty() {
        let gone = game.parties_mut().all.remove(&party).map(|party| party.name.to_lowercase());
        game.parties_mut().by_name.remove(&gone.unwrap_or_default());
        game.world.remove_vault(party);
    } else if game.parties().exists(party) {
        screens::send_to_members(game, party);
    }
    if let Some(id) = game.world.player_named(name) {
        screens::send_state(game, id);
    }
}

pub fn ptell(game: &mut Game, me: CharId, text: &str) -> Outcome {
    let party = game.own_party(me, None)?;
    let mut listeners = game.members_online(party);
    listeners.retain(|&listener| !scene::ignores(&game.world, listener, me));
    let talker = game.world[me].name().to_owned();
    game.chat(listeners, "party", &talker, game.party_news(party, &format!("{talker}: {text}")));
    Ok(())
}

/// To be called when a player gets a link or loses it. A takeover changes nothing.
pub fn note_presence(game: &mut Game, me: CharId, is_here: bool) {
    let Some(name) = game.world[me].player().map(|player| player.name.clone()) else { return };
    let (level, hidden, now) = (game.world[me].level, game.world[me].wants(Switch::Hideparties), game.world.now);
    for party in game.parties().of(&name) {
        let Some(member) = game.party_mut(party).members.get_mut(&name) else { continue };
        let was_here = member.offline_since.is_none();
        (member.level, member.hidden) = (level, hidden);
        member.offline_since = if is_here { None } else { member.offline_since.or(Some(now)) };
        if is_here {
            game.world.lend_back(party, me);
        } else {
            settle::watch_absences(game, party);
        }
        if was_here != is_here {
            let others = game.members_online(party).into_iter().filter(|&other| other != me).collect();
            game.tell_each(
                others,
                game.party_news(party, &format!("{name} has logged {}.", if is_here { "in" } else { "out" })),
            );
            screens::send_to_members(game, party);
        }
    }
}
