//! Who may do what: `claim`, `grant` and `revoke`.

use super::control;
use crate::game::commands;
use crate::game::core::{Game, Outcome, audit_log, reach, saving};
use crate::rules::{Rank, Span};
use crate::text::Style;
use crate::world::CharId;

fn set_rank(game: &mut Game, who: CharId, rank: Rank) -> Outcome {
    let player = game.player_mut(who)?;
    let name = player.name.clone();
    player.rank = rank;
    let flags = &mut player.flags;
    if rank.is_staff() {
        // Nobody may stay hidden from a rank that is now their equal.
        let seen_from = flags.seen_from.map(|least| least.min(rank));
        flags.seen_from = seen_from.filter(|least| least.is_staff());
        game.roster.insert(name, rank);
    } else {
        flags.seen_from = None;
        flags.holylight = false;
        flags.nohassle = false;
        game.roster.remove(&name);
    }
    game.world.refresh(who);
    control::end_switch_and_snoop(game, who);
    commands::send_to_client(game, who);
    Ok(())
}

/// Sets the code that makes a player the owner, or with `None` leaves no way to claim the game.
pub fn offer_claim(game: &mut Game, code: Option<String>) {
    game.staff_mut().claim_code = code;
}

pub fn claim(game: &mut Game, me: CharId, typed: &str) -> Outcome {
    let code = game.staff().claim_code.as_ref().ok_or("This game has its staff already.")?;
    if !code.eq_ignore_ascii_case(typed) {
        game.delay(me, Span::ROUND);
        refuse!("That is not the code. The server prints it when it starts.");
    }
    set_rank(game, me, Rank::Owner)?;
    game.staff_mut().claim_code = None;
    audit_log::record(game, me, audit_log::Kind::Staff, "claimed the game".into());
    saving::confirm(game, me, Style::Good.on("You are now the owner of this game. Type 'help staff'."));
    Ok(())
}

pub fn grant(game: &mut Game, me: CharId, (whom, rank): (&str, Rank)) -> Outcome {
    reach::with_player(game, me, whom, move |game, other| {
        reach::must_outrank(game, me, other)?;
        if rank >= game.world[me].rank() {
            refuse!("You can grant only ranks below your own.");
        }
        set_rank(game, other, rank)?;
        let granter = game.world[me].name().to_owned();
        let name = game.world[other].name().to_owned();
        let hint = if rank.is_staff() { " 'wizhelp' lists what you can do." } else { "" };
        game.tell(other, Style::Notice.on(format!("{granter} has changed your rank to {rank}.{hint}")));
        saving::confirm(game, me, format!("{name} now has the rank of {rank}."));
        Ok(())
    })
}

pub fn revoke(game: &mut Game, me: CharId, whom: &str) -> Outcome {
    grant(game, me, (whom, Rank::Player))
}
