//! `shutdown`, `copyover` and `backup`.

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{opt, value};

use crate::command::{Parse, keyword, number, text};
use crate::game::building;
use crate::game::core::dialog::await_answer;
use crate::game::core::{Answer, Effect, Game, Outcome, Request, Timer, saving};
use crate::rules::{Pulse, Span};
use crate::text::{Style, words};
use crate::world::CharId;

/// Seconds before the end at which players are told again.
const WARNINGS: [u32; 8] = [1800, 600, 300, 120, 60, 30, 10, 0];
const LONGEST_SECONDS: u64 = 86_400;

pub(super) struct Countdown {
    ends: Pulse,
    is_copyover: bool,
    reason: String,
    by: CharId,
    drops_edits: bool,
}

pub(super) struct Rehearsal {
    by: Option<CharId>,
    drops_edits: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum When {
    In(u64),
    /// Even if edits would be lost.
    Now,
    Cancel,
}

pub fn grammar(input: &str) -> Parse<'_, Option<(When, Option<&str>)>> {
    opt((
        alt((number.map(When::In), value(When::Now, keyword("now")), value(When::Cancel, keyword("cancel")))),
        opt(text),
    ))
    .parse(input)
}

pub fn order(game: &mut Game, me: CharId, is_copyover: bool, order: Option<(When, Option<&str>)>) -> Outcome {
    let (when, reason) = order.unwrap_or((When::In(0), None));
    let unsaved = crate::game::building::reload::unsaved_files(game, me);
    let seconds = match when {
        When::Cancel => {
            let what = verb(game.staff_mut().countdown.take().ok_or("There is no countdown.")?.is_copyover);
            game.tell_everyone(Style::Notice.on(format!("The game will not {what} after all.")));
            return Ok(());
        }
        When::In(_) if !unsaved.is_empty() => {
            refuse!("There are unsaved edits in {}. 'asave' saves them; adding 'now' drops them.", words::list(unsaved))
        }
        When::In(seconds @ ..=LONGEST_SECONDS) => seconds as u32,
        When::In(_) => refuse!("A countdown is at most {LONGEST_SECONDS} seconds."),
        When::Now => 0,
    };
    let reason = reason.map_or(String::new(), |reason| format!(" Reason: {reason}"));
    game.staff_mut().countdown = Some(Countdown {
        ends: game.world.now + Span::seconds(seconds),
        is_copyover,
        reason,
        by: me,
        drops_edits: when == When::Now,
    });
    count_down(game, game.world.now + Span::seconds(seconds));
    Ok(())
}

fn verb(is_copyover: bool) -> &'static str {
    if is_copyover { "restart" } else { "shut down" }
}

/// `of` tells a timer of this countdown from one of an earlier.
pub fn count_down(game: &mut Game, of: Pulse) {
    let Some(Countdown { is_copyover, reason, by, drops_edits, .. }) =
        game.staff().countdown.as_ref().filter(|countdown| countdown.ends == of)
    else {
        return;
    };
    let (left, is_copyover, by, drops_edits) = (of.since(game.world.now), *is_copyover, *by, *drops_edits);
    let Some(next) = WARNINGS.map(Span::seconds).into_iter().find(|&next| next < left) else {
        game.staff_mut().countdown = None;
        if is_copyover {
            rehearse(game, Some(by), drops_edits);
        } else if building::has_unsaved_edits(game) && !drops_edits {
            game.tell_everyone(Style::Notice.on("The game will not shut down after all."));
            game.tell_staff(Style::Bad.on("An area has unsaved edits. 'asave' saves them; 'shutdown now' drops them."));
        } else {
            saving::stop(game, false);
        }
        return;
    };
    game.tell_everyone(Style::Notice.on(format!("The game will {} in {left}.{reason}", verb(is_copyover))));
    game.after(Span(left.0 - next.0), Timer::Countdown(of));
}

pub fn rehearse(game: &mut Game, by: Option<CharId>, drops_edits: bool) {
    by.into_iter().for_each(|by| game.tell(by, "Checking the new binary, the settings and the areas..."));
    if game.staff_mut().rehearsal.replace(Rehearsal { by, drops_edits }).is_none() {
        game.effects.push(Effect::Rehearse);
    }
}

pub fn rehearsed(game: &mut Game, result: Result<(), String>) {
    let Some(Rehearsal { by, drops_edits }) = game.staff_mut().rehearsal.take() else { return };
    let result = if building::has_unsaved_edits(game) && !drops_edits {
        Err("An area has unsaved edits. 'asave' saves them.".into())
    } else {
        result
    };
    let Err(why) = result else { return saving::stop(game, true) };
    tracing::error!(why, "no copyover");
    let news = Style::Bad.on("There was no copyover, and the game goes on as it was.\n").and(why);
    match by {
        Some(by) => game.tell(by, news),
        None => game.tell_staff(news),
    }
}

pub fn backup(game: &mut Game, me: CharId, (): ()) -> Outcome {
    await_answer(game, me, Request::Backup, move |game, answer| match answer {
        Answer::Backup(Ok(file)) => game.reply(me, format!("The backup is {file}.")),
        Answer::Backup(Err(why)) => refuse!("The backup failed: {why}."),
        _ => refuse!("The backup failed."),
    })
}
