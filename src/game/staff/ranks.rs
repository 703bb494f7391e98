//! Who may do what: `claim`, `grant` and `advance`.

use crate::game::combat::experience;
use crate::game::{Game, Outcome, saving};
use crate::rules::skills::{PAR, Proficiency};
use crate::rules::{Named, Rank, Skill, Span, progress};
use crate::text::Style;
use crate::world::CharId;

pub fn claim(game: &mut Game, me: CharId, typed: &str) -> Outcome {
    let code = game.claim_code.as_ref().ok_or("This game has its staff already.")?;
    if !code.eq_ignore_ascii_case(typed) {
        game.delay(me, Span::ROUND);
        refuse!("That is not the code. The server prints it when it starts.");
    }
    game.player_mut(me)?.rank = Rank::Owner;
    game.claim_code = None;
    tracing::info!(name = game.world[me].name(), "claimed the game");
    saving::confirm(game, me, Style::Good.on("You are now the owner of this game. Type 'help staff'."));
    Ok(())
}

fn must_outrank(game: &Game, me: CharId, other: CharId) -> Outcome {
    if game.world[me].rank() > game.world[other].rank() {
        Ok(())
    } else {
        refuse!("{} is not below you in rank.", game.world[other].name())
    }
}

pub fn grant(game: &mut Game, me: CharId, (whom, rank): (&str, Rank)) -> Outcome {
    let other = game.find_player(me, whom)?;
    must_outrank(game, me, other)?;
    if rank >= game.world[me].rank() {
        refuse!("You can grant only ranks below your own.");
    }
    game.player_mut(other)?.rank = rank;
    let (granter, name) = (game.world[me].name().to_owned(), game.world[other].name().to_owned());
    tracing::info!(granter, name, %rank, "granted a rank");
    game.tell(
        other,
        Style::Notice.on(format!("{granter} has changed your rank to {rank}. 'commands' lists what you can do.")),
    );
    saving::confirm(game, me, format!("{name} now has the rank of {rank}."));
    Ok(())
}

pub fn advance(game: &mut Game, me: CharId, (whom, level): (&str, u64)) -> Outcome {
    let (other, cap) = (game.find_player(me, whom)?, game.settings.game.level_cap);
    if other != me {
        must_outrank(game, me, other)?;
    }
    let level = i32::try_from(level).ok().filter(|level| (1..=cap).contains(level));
    let level = level.ok_or_else(|| format!("Levels go from 1 to {cap}."))?;
    let rank = level + PAR.min(game.settings.game.skill_lead);
    let player = game.player_mut(other)?;
    player.xp = progress::xp_for_level(level);
    player.skills = Skill::ALL.iter().map(|&skill| (skill, Proficiency { rank, practice: 0 })).collect();
    let change = experience::set_level(game, other, level);
    game.world[other].vitals = game.world[other].max_vitals();
    tracing::info!(by = game.world[me].name(), name = game.world[other].name(), level, "set a level");
    game.tell(other, Style::Notice.on(format!("You are now level {level}. {change}")));
    if other == me { Ok(()) } else { game.reply(me, format!("{} is now level {level}.", game.world[other].name())) }
}
