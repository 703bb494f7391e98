//! Who earns what of a slain creature's XP.

use super::experience;
use crate::game::core::{Game, Happening};
use crate::rules::progress::WEAK_GAP;
use crate::rules::share::{Contribution, Sharer, divide_kill};
use crate::world::{CharId, Mobile, VaultId, World};

/// One player's part of a kill.
struct Earning {
    who: CharId,
    pool: Option<VaultId>,
    /// Their effort, and the XP that it has earned.
    part: Contribution,
}

/// Players who divide each kill among themselves.
#[derive(Clone, Copy, PartialEq)]
enum Team {
    /// A group, identified by its leader.
    Group(CharId),
    /// A party that has voted to be paid as it earns.
    Party(VaultId),
}

/// Each earns by their damage. A team then divides what its members have earned, counting wounds and healing too.
pub(super) fn share_out(game: &mut Game, slain: CharId) {
    let Some(mobile) = game.world[slain].mobile() else { return };
    let worth = xp_worth(&game.world, mobile);
    let mut earnings = by_damage(game, slain, worth);
    if worth == 0 {
        return;
    }

    let mut teams = Vec::new();
    for team in earnings.iter().filter_map(|earning| team_of(game, earning)) {
        if !teams.contains(&team) {
            teams.push(team);
        }
    }
    for &team in &teams {
        add_bystanders(game, slain, team, &mut earnings);
    }
    for team in teams {
        divide(game, team, &mut earnings);
    }
    for earning in earnings {
        pay(game, earning);
    }
}

/// The XP that the whole of a kill is worth.
fn xp_worth(world: &World, mobile: &Mobile) -> u64 {
    mobile.proto.xp_at(mobile.depth, &world.atlas.balance)
}

fn is_too_weak_for(game: &Game, slain: CharId, earner: CharId) -> bool {
    experience::earned_level(game, earner) - game.world[slain].level > WEAK_GAP
}

/// What one who is too strong has earned goes to nobody, so that they cannot win it for a friend.
fn by_damage(game: &mut Game, slain: CharId, worth: u64) -> Vec<Earning> {
    let Some(mobile) = game.world[slain].mobile() else { return Vec::new() };
    let players_damage: u64 = mobile.stakes.iter().map(|stake| stake.effort.given).sum();
    // What a minion or another mobile took off it earns nobody anything.
    let all_damage = players_damage.max(mobile.max_hp as u64);

    let mut earnings = Vec::new();
    for stake in mobile.stakes.clone() {
        let Some(who) = game.world.player_named(&stake.player) else { continue };
        let is_too_weak = is_too_weak_for(game, slain, who);
        let took_part = stake.effort.given > 0 || stake.effort.healed > 0;
        game.announce(Happening::KillCounted { who, slain, is_earned: worth > 0 && took_part && !is_too_weak });
        if is_too_weak {
            tell_too_weak(game, slain, who);
            continue;
        }
        let xp = (u128::from(worth) * u128::from(stake.effort.given) / u128::from(all_damage)) as u64;
        let pool = stake.party.filter(|&pool| game.pool_name(pool).is_some());
        earnings.push(Earning { who, pool, part: Contribution { xp, ..stake.effort } });
    }
    earnings
}

fn tell_too_weak(game: &mut Game, slain: CharId, earner: CharId) {
    let is_by_pool = game.world[earner].level - game.world[slain].level <= WEAK_GAP;
    let experience = &game.world.words().experience;
    let counting = if is_by_pool { format!(", counting the {experience} that you have pooled") } else { String::new() };
    let news = format!("You gain no {experience} or insight: it was more than {WEAK_GAP} levels below you{counting}.");
    game.tell(earner, news);
}

fn team_of(game: &Game, earning: &Earning) -> Option<Team> {
    match earning.pool {
        Some(pool) if game.pays_at_once(pool) => Some(Team::Party(pool)),
        _ => game.group_of(earning.who).first().copied().map(Team::Group),
    }
}

/// Members who are there and awake share in a kill that they had no time to join, unless it is far beyond them.
fn add_bystanders(game: &Game, slain: CharId, team: Team, earnings: &mut Vec<Earning>) {
    let world = &game.world;
    for &who in world.room_of(slain).people() {
        if game.link_of(who).is_none() || !world[who].is_awake() || earnings.iter().any(|other| other.who == who) {
            continue;
        }
        let earning = Earning { who, pool: game.active_pool(who), part: Contribution::default() };
        let is_a_match = world[slain].level - world[who].level <= WEAK_GAP && !is_too_weak_for(game, slain, who);
        if is_a_match && team_of(game, &earning) == Some(team) {
            earnings.push(earning);
        }
    }
}

fn divide(game: &Game, team: Team, earnings: &mut [Earning]) {
    let mut members: Vec<&mut Earning> =
        earnings.iter_mut().filter(|earning| team_of(game, earning) == Some(team)).collect();
    let xp = members.iter().map(|member| member.part.xp).sum();
    let sharer = |member: &&mut Earning| Sharer { level: game.world[member.who].level, effort: member.part.effort() };
    let sharers: Vec<Sharer> = members.iter().map(sharer).collect();
    for (member, part) in members.iter_mut().zip(divide_kill(xp, &sharers)) {
        member.part.xp = part;
    }
}

fn pay(game: &mut Game, Earning { who, pool, mut part }: Earning) {
    let Some(earner) = game.world[who].player().map(|player| player.name.clone()) else { return };
    if pool.is_none_or(|pool| game.pays_at_once(pool)) && part.xp > 0 {
        experience::gain(game, who, part.xp);
        part.xp = 0;
    }
    // The effort counts towards the loot, whoever has the XP.
    if let Some(pool) = pool {
        game.announce(Happening::Pooled { pool, earner: &earner, earned: part });
    }
}
