//! For builders: `tstat`, `attach`, `detach` and `ttrace`, and being told what went wrong.

use super::references::spelled;
use super::{key_of, triggers_of};
use crate::area::{OwnerKind, Trigger};
use crate::command::Pick;
use crate::game::building;
use crate::game::core::{Game, Outcome, Thing, pager, reach, wiznet};
use crate::rules::{Rank, Span, Vnum};
use crate::text::{Output, Style, Table, words};
use crate::world::CharId;

/// Between two reports on one trigger.
const QUIET: Span = Span::minutes(1);

fn source_line(trigger: &Trigger, line: u32) -> &str {
    trigger.script.lines().nth(line as usize).unwrap_or("").trim()
}

fn is_in_charge(game: &Game, me: CharId, vnum: Vnum) -> bool {
    game.world[me].rank() >= Rank::Admin
        || game
            .world
            .atlas
            .zones
            .iter()
            .any(|zone| zone.vnums.contains(&vnum) && building::may_build(game, me, zone).is_ok())
}

pub(super) fn complain(game: &mut Game, trigger: &Trigger, line: u32, why: &str) {
    let (now, record) = (game.world.now, game.scripts_mut().records.entry(key_of(trigger)).or_default());
    record.errors += 1;
    record.last_error = format!("line {} ({}): {why}", line + 1, words::excerpt(source_line(trigger, line)));
    if record.told_at.is_none_or(|told| now.since(told) >= QUIET) {
        record.told_at = Some(now);
        let news = format!("{}, {}.", trigger.title(), record.last_error);
        tracing::warn!(news, "a script went wrong");
        let listening =
            wiznet::listeners(game, Rank::Builder).into_iter().filter(|&id| is_in_charge(game, id, trigger.vnum));
        game.tell_each(listening.collect(), Style::Bad.on(format!("[script] {}", words::capitalised(&news))));
    }
}

pub(super) fn trace(game: &mut Game, trigger: &Trigger, line: u32) {
    let watchers: Vec<CharId> =
        game.scripts().traces.iter().filter(|&(_, &vnum)| vnum == trigger.vnum).map(|(&builder, _)| builder).collect();
    if !watchers.is_empty() {
        game.tell_each(
            watchers,
            Style::Faint.on(format!("[{}:{}] {}", trigger.vnum, line + 1, source_line(trigger, line))),
        );
    }
}

pub fn ttrace(game: &mut Game, me: CharId, vnum: Option<Vnum>) -> Outcome {
    let Some(vnum) = vnum else {
        let vnum = game.scripts_mut().traces.remove(&me).ok_or("You are tracing nothing. 'ttrace VNUM' starts.")?;
        return game.reply(me, format!("You stop tracing trigger {vnum}."));
    };
    if !game.world.atlas.programs.contains_key(&vnum) {
        find(game, vnum)?;
    }
    if !is_in_charge(game, me, vnum) {
        refuse!("That trigger is not in an area of yours.");
    }
    game.scripts_mut().traces.insert(me, vnum);
    game.reply(me, format!("You will see each line of trigger {vnum} as it runs, until you type 'ttrace'."))
}

fn find(game: &Game, vnum: Vnum) -> Outcome<&Trigger> {
    Ok(game
        .world
        .atlas
        .triggers
        .get(&vnum)
        .ok_or_else(|| format!("There is no trigger {vnum}. 'tlist' lists them."))?)
}

pub fn tstat(game: &mut Game, me: CharId, vnum: Vnum) -> Outcome {
    let (trigger, mut facts, mut script) = (find(game, vnum)?, Table::new(&[]), Table::new(&[]));
    let record = game.scripts().records.get(&key_of(trigger));
    let rows = [
        ("on", words::list(trigger.on)),
        ("number", trigger.number.to_string()),
        ("text", trigger.text.clone()),
        ("source", trigger.source.to_string()),
        (
            "has run",
            record.map_or("never".into(), |record| {
                format!("{}, with {}", words::count(record.runs, "time"), words::count(record.errors, "error"))
            }),
        ),
        ("last error", record.map_or(String::new(), |record| record.last_error.clone())),
    ];
    rows.into_iter()
        .filter(|(_, value)| !value.is_empty())
        .for_each(|(label, value)| facts.row([format!("  {label}"), value]));
    trigger.script.lines().zip(1..).for_each(|(line, number)| script.row([format!("{number:>4}"), line.into()]));
    let outputs: Vec<Output> =
        vec![Style::Heading.on(format!("Trigger {vnum}: {}", trigger.name)).into(), facts.into(), script.into()];
    pager::page(game, me, outputs)
}

/// Until the thing is gone or the game restarts. With no vnum, `detach` takes them all.
pub fn attach(
    game: &mut Game,
    me: CharId,
    is_on: bool,
    (kind, vnum, pick): (OwnerKind, Option<Vnum>, Option<Pick>),
) -> Outcome {
    let owner = match (kind, pick) {
        (OwnerKind::Room, _) => Thing::Room(game.world[me].room()),
        (OwnerKind::Object, Some(pick)) => Thing::Item(game.find_item(me, &pick)?),
        (OwnerKind::Mobile, Some(pick)) => Thing::Person(
            Some(reach::anyone(game, me, &pick)?)
                .filter(|&id| !game.world[id].is_player())
                .ok_or("A player can have no trigger.")?,
        ),
        (_, None) => refuse!("Name the {kind} too."),
    };
    let room = owner.room(&game.world).unwrap_or(game.world[me].room());
    building::may_build(game, me, &game.world.atlas.zones[game.world[room].proto.zone.0])?;
    if is_on {
        let vnum = find(game, vnum.ok_or(crate::game::core::Refusal::Usage)?)?.vnum;
        crate::game::scripts::attach(game, owner, vnum);
        game.reply(
            me,
            format!("The {kind} has trigger {vnum} for now. To keep it, add it to 'triggers' in the editor."),
        )
    } else if crate::game::scripts::detach(game, owner, vnum) {
        game.reply(me, "It is detached.")
    } else {
        refuse!("The {kind} has no such trigger. 'stat' shows what it has.")
    }
}

/// Rows for `stat`.
pub fn facts(game: &Game, thing: Thing) -> [(&'static str, String); 2] {
    let state =
        |trigger: &Trigger| if game.scripts().busy.contains_key(&(thing, key_of(trigger))) { " (waiting)" } else { "" };
    let triggers = triggers_of(game, thing).map(|trigger| {
        format!(
            "{}{}",
            trigger.program.map_or(trigger.vnum.to_string(), |_| format!("{} program", trigger.name)),
            state(trigger)
        )
    });
    let saved = thing
        .person()
        .and_then(|id| game.world[id].player())
        .into_iter()
        .flat_map(|player| &player.data.get::<super::variables::PlayerVariables>().0);
    let noted = game
        .scripts()
        .notes
        .get(&thing)
        .into_iter()
        .flat_map(|notes| &notes.variables)
        .map(|((name, _), value)| (name, value));
    let variables = saved.chain(noted).take(50).map(|(name, value)| {
        format!("{name} = {}", words::excerpt(&spelled(&game.world, value, |_| "(a reference)".into())))
    });
    [("triggers", words::list(triggers)), ("variables", words::list(variables))]
}

/// The vnum of each script that has run, with its latest error or nothing.
pub fn report(game: &Game) -> impl Iterator<Item = (u32, String)> {
    game.scripts().records.iter().map(|((vnum, _), record)| (vnum.0, record.last_error.clone()))
}
