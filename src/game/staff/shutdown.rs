//! The commands that stop the server or copy its saves: `shutdown`, `copyover` and `backup`.

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{opt, value};

use crate::command::{Parse, keyword, number, text};
use crate::game::building::{self, reload};
use crate::game::core::dialog::await_answer;
use crate::game::core::{Answer, Effect, Game, Outcome, Request, Timer, saving};
use crate::rules::{Pulse, Span};
use crate::text::{Style, words};
use crate::world::CharId;

/// How many seconds before the end the players are warned again.
const WARNINGS: [u32; 8] = [1800, 600, 300, 120, 60, 30, 10, 0];
const LONGEST_SECONDS: u64 = 86_400;

/// A shutdown or a copyover that has been ordered, and is not yet due.
pub(super) struct Countdown {
    ends: Pulse,
    is_copyover: bool,
    /// What is added to each warning. It is empty if no reason was given.
    reason: String,
    by: CharId,
    drops_edits: bool,
}

impl Countdown {
    fn verb(&self) -> &'static str {
        if self.is_copyover { "restart" } else { "shut down" }
    }
}

/// A copyover that is due, and will happen if the new binary passes its dry run.
pub(super) struct PendingCopyover {
    /// Who ordered it, or `None` if a signal did.
    by: Option<CharId>,
    drops_edits: bool,
}

/// The first argument of `shutdown` and `copyover`.
#[derive(Clone, Copy, PartialEq)]
pub enum When {
    /// After this many seconds.
    In(u64),
    /// At once, even if edits would be lost.
    Now,
    Cancel,
}

pub fn grammar(input: &str) -> Parse<'_, Option<(When, Option<&str>)>> {
    let when = alt((number.map(When::In), value(When::Now, keyword("now")), value(When::Cancel, keyword("cancel"))));
    opt((when, opt(text))).parse(input)
}

/// `shutdown`. With `reboot` first, as in tbaMUD, it is a copyover.
pub fn shutdown(game: &mut Game, me: CharId, (reboot, order): (Option<()>, Option<(When, Option<&str>)>)) -> Outcome {
    schedule(game, me, reboot.is_some(), order)
}

/// Starts or cancels the countdown to a shutdown or a copyover.
pub fn schedule(game: &mut Game, me: CharId, is_copyover: bool, order: Option<(When, Option<&str>)>) -> Outcome {
    let (when, reason) = order.unwrap_or((When::In(0), None));
    let seconds = match when {
        When::Cancel => return cancel(game),
        When::Now => 0,
        When::In(seconds) => {
            must_have_saved_edits(game, me)?;
            if seconds > LONGEST_SECONDS {
                refuse!("A countdown is at most {LONGEST_SECONDS} seconds.");
            }
            seconds as u32
        }
    };
    let ends = game.world.now + Span::seconds(seconds);
    let reason = reason.map_or(String::new(), |reason| format!(" Reason: {reason}"));
    let drops_edits = when == When::Now;
    game.staff_mut().countdown = Some(Countdown { ends, is_copyover, reason, by: me, drops_edits });
    count_down(game, ends);
    Ok(())
}

fn must_have_saved_edits(game: &Game, me: CharId) -> Outcome {
    let unsaved = reload::unsaved_files(game, me);
    if !unsaved.is_empty() {
        refuse!("There are unsaved edits in {}. 'asave' saves them; adding 'now' drops them.", words::list(unsaved));
    }
    Ok(())
}

fn cancel(game: &mut Game) -> Outcome {
    let countdown = game.staff_mut().countdown.take().ok_or("There is no countdown.")?;
    game.tell_everyone(Style::Notice.on(format!("The game will not {} after all.", countdown.verb())));
    Ok(())
}

/// Gives the next warning, or ends the countdown. `ends` tells a timer of this countdown from that of an earlier one.
pub fn count_down(game: &mut Game, ends: Pulse) {
    let Some(countdown) = &game.staff().countdown else { return };
    if countdown.ends != ends {
        return;
    }
    let left = ends.since(game.world.now);
    let next_warning = WARNINGS.into_iter().map(Span::seconds).find(|&warning| warning < left);
    let Some(next_warning) = next_warning else {
        finish_countdown(game);
        return;
    };
    let warning = format!("The game will {} in {left}.{}", countdown.verb(), countdown.reason);
    game.tell_everyone(Style::Notice.on(warning));
    game.after(Span(left.0 - next_warning.0), Timer::Countdown(ends));
}

fn finish_countdown(game: &mut Game) {
    let Some(countdown) = game.staff_mut().countdown.take() else { return };
    if countdown.is_copyover {
        start_copyover(game, Some(countdown.by), countdown.drops_edits);
    } else if building::has_unsaved_edits(game) && !countdown.drops_edits {
        game.tell_everyone(Style::Notice.on("The game will not shut down after all."));
        game.tell_staff(Style::Bad.on("An area has unsaved edits. 'asave' saves them; 'shutdown now' drops them."));
    } else {
        saving::stop(game, false);
    }
}

/// Asks the server for the dry run that comes before a copyover, unless one is running already.
pub fn start_copyover(game: &mut Game, by: Option<CharId>, drops_edits: bool) {
    if let Some(by) = by {
        game.tell(by, "Checking the new binary, the settings and the areas...");
    }
    let earlier = game.staff_mut().pending_copyover.replace(PendingCopyover { by, drops_edits });
    if earlier.is_none() {
        game.effects.push(Effect::DryRun);
    }
}

/// Takes the result of the dry run, and either goes on with the copyover or says why there is none.
pub fn dry_run_ended(game: &mut Game, result: Result<(), String>) {
    let Some(PendingCopyover { by, drops_edits }) = game.staff_mut().pending_copyover.take() else { return };
    if building::has_unsaved_edits(game) && !drops_edits {
        report_no_copyover(game, by, "An area has unsaved edits. 'asave' saves them.".into());
    } else if let Err(why) = result {
        report_no_copyover(game, by, why);
    } else {
        saving::stop(game, true);
    }
}

fn report_no_copyover(game: &mut Game, by: Option<CharId>, why: String) {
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
