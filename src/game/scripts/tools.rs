//! The builders' tools for scripts: `tstat`, `attach`, `detach` and `ttrace`, and being told what went wrong.

use super::references::replace_references;
use super::triggers::{self, key_of, triggers_of};
use super::variables::PlayerVariables;
use crate::area::{OwnerKind, Trigger};
use crate::command::Pick;
use crate::game::building;
use crate::game::core::{Game, Outcome, Refusal, Thing, pager, reach, wiznet};
use crate::rules::{Pulse, Rank, Span, Vnum};
use crate::text::{Output, Style, Table, words};
use crate::world::CharId;

/// The least time between two reports of errors in one trigger.
const REPORT_INTERVAL: Span = Span::minutes(1);
const MAX_VARIABLES_SHOWN: usize = 50;

/// How a trigger has fared since the game started.
#[derive(Default)]
pub(super) struct Statistics {
    runs: u64,
    errors: u64,
    last_error: String,
    /// When builders were last told of an error.
    reported_at: Option<Pulse>,
}

fn statistics_mut<'a>(game: &'a mut Game, trigger: &Trigger) -> &'a mut Statistics {
    game.scripts_mut().statistics.entry(key_of(trigger)).or_default()
}

pub(super) fn count_run(game: &mut Game, trigger: &Trigger) {
    statistics_mut(game, trigger).runs += 1;
}

fn source_line(trigger: &Trigger, line: u32) -> &str {
    trigger.script.lines().nth(line as usize).unwrap_or("").trim()
}

/// Whether someone is an admin, or a builder of an area that holds the vnum.
fn is_in_charge(game: &Game, me: CharId, vnum: Vnum) -> bool {
    if game.world[me].rank() >= Rank::Admin {
        return true;
    }
    let mut holding = game.world.atlas.zones.iter().filter(|zone| zone.vnums.contains(&vnum));
    holding.any(|zone| building::may_build(game, me, zone).is_ok())
}

/// Counts an error, and tells the log and the trigger's builders unless they were told of one lately.
pub(super) fn report_error(game: &mut Game, trigger: &Trigger, line: u32, why: &str) {
    let now = game.world.now;
    let excerpt = words::excerpt(source_line(trigger, line));
    let statistics = statistics_mut(game, trigger);
    statistics.errors += 1;
    statistics.last_error = format!("line {} ({excerpt}): {why}", line + 1);
    if statistics.reported_at.is_some_and(|reported| now.since(reported) < REPORT_INTERVAL) {
        return;
    }
    statistics.reported_at = Some(now);

    let news = format!("{}, {}.", trigger.title(), statistics.last_error);
    tracing::warn!(news, "a script went wrong");
    let listeners = wiznet::listeners(game, Rank::Builder);
    let builders = listeners.into_iter().filter(|&id| is_in_charge(game, id, trigger.vnum)).collect();
    game.tell_each(builders, Style::Bad.on(format!("[script] {}", words::capitalised(&news))));
}

/// Shows a line that is about to run to those who are tracing its trigger.
pub(super) fn trace(game: &mut Game, trigger: &Trigger, line: u32) {
    let traces = game.scripts().traces.iter().filter(|&(_, &vnum)| vnum == trigger.vnum);
    let builders: Vec<CharId> = traces.map(|(&builder, _)| builder).collect();
    if builders.is_empty() {
        return;
    }
    let text = format!("[{}:{}] {}", trigger.vnum, line + 1, source_line(trigger, line));
    game.tell_each(builders, Style::Faint.on(text));
}

pub fn ttrace(game: &mut Game, me: CharId, vnum: Option<Vnum>) -> Outcome {
    let Some(vnum) = vnum else {
        let traced = game.scripts_mut().traces.remove(&me).ok_or("You are tracing nothing. 'ttrace VNUM' starts.")?;
        return game.reply(me, format!("You stop tracing trigger {traced}."));
    };
    // MOBprogs are traced by the vnum of their owner.
    if !game.world.atlas.programs.keys().any(|&(_, owner)| owner == vnum) {
        find_trigger(game, vnum)?;
    }
    if !is_in_charge(game, me, vnum) {
        refuse!("That trigger is not in an area of yours.");
    }
    game.scripts_mut().traces.insert(me, vnum);
    game.reply(me, format!("You will see each line of trigger {vnum} as it runs, until you type 'ttrace'."))
}

fn find_trigger(game: &Game, vnum: Vnum) -> Outcome<&Trigger> {
    let Some(trigger) = game.world.atlas.triggers.get(&vnum) else {
        refuse!("There is no trigger {vnum}. 'tlist' lists them.");
    };
    Ok(trigger)
}

pub fn tstat(game: &mut Game, me: CharId, vnum: Vnum) -> Outcome {
    let trigger = find_trigger(game, vnum)?;
    let heading = Style::Heading.on(format!("Trigger {vnum}: {}", trigger.name));
    let mut listing = Table::new(&[]);
    for (index, line) in trigger.script.lines().enumerate() {
        listing.row([format!("{:>4}", index + 1), line.into()]);
    }
    let outputs: Vec<Output> = vec![heading.into(), trigger_facts(game, trigger).into(), listing.into()];
    pager::page(game, me, outputs)
}

fn trigger_facts(game: &Game, trigger: &Trigger) -> Table {
    let statistics = game.scripts().statistics.get(&key_of(trigger));
    let has_run = match statistics {
        Some(Statistics { runs, errors, .. }) => {
            format!("{}, with {}", words::count(*runs, "time"), words::count(*errors, "error"))
        }
        None => "never".into(),
    };
    let last_error = statistics.map(|statistics| statistics.last_error.clone());
    let rows = [
        ("on", words::list(trigger.on)),
        ("number", trigger.number.to_string()),
        ("text", trigger.text.clone()),
        ("source", trigger.source.to_string()),
        ("has run", has_run),
        ("last error", last_error.unwrap_or_default()),
    ];
    Table::of_facts(rows)
}

/// `attach` and `detach`, which hold until the thing is gone or the game restarts. With no vnum, `detach` takes off
/// all the triggers.
pub fn attach(
    game: &mut Game,
    me: CharId,
    is_attaching: bool,
    (kind, vnum, pick): (OwnerKind, Option<Vnum>, Option<Pick>),
) -> Outcome {
    let owner = find_owner(game, me, kind, pick)?;
    let room = owner.room(&game.world).unwrap_or(game.world[me].room());
    let zone = game.world[room].proto.zone;
    building::may_build(game, me, &game.world.atlas.zones[zone.0])?;

    if is_attaching {
        let typed = vnum.ok_or(Refusal::Usage)?;
        let vnum = find_trigger(game, typed)?.vnum;
        triggers::attach(game, owner, vnum);
        let news = format!("The {kind} has trigger {vnum} for now. To keep it, add it to 'triggers' in the editor.");
        return game.reply(me, news);
    }
    if !triggers::detach(game, owner, vnum) {
        refuse!("The {kind} has no such trigger. 'stat' shows what it has.");
    }
    game.reply(me, "It is detached.")
}

fn find_owner(game: &mut Game, me: CharId, kind: OwnerKind, pick: Option<Pick>) -> Outcome<Thing> {
    match (kind, pick) {
        (OwnerKind::Room, _) => Ok(Thing::Room(game.world[me].room())),
        (OwnerKind::Object, Some(pick)) => Ok(Thing::Item(game.find_item(me, &pick)?)),
        (OwnerKind::Mobile, Some(pick)) => {
            let id = reach::anyone(game, me, &pick)?;
            if game.world[id].is_player() {
                refuse!("A player can have no trigger.");
            }
            Ok(Thing::Person(id))
        }
        (_, None) => refuse!("Name the {kind} too."),
    }
}

/// The rows that `stat` shows about a thing's scripts.
pub fn facts(game: &Game, thing: Thing) -> [(&'static str, String); 2] {
    [("triggers", list_triggers(game, thing)), ("variables", list_variables(game, thing))]
}

fn list_triggers(game: &Game, thing: Thing) -> String {
    words::list(triggers_of(game, thing).map(|trigger| {
        let mut label = match trigger.program {
            Some(_) => format!("{} program", trigger.name),
            None => trigger.vnum.to_string(),
        };
        if game.scripts().busy.contains_key(&(thing, key_of(trigger))) {
            label += " (waiting)";
        }
        label
    }))
}

fn list_variables(game: &Game, thing: Thing) -> String {
    let mut variables: Vec<(&String, &String)> = Vec::new();
    if let Some(player) = thing.person().and_then(|id| game.world[id].player()) {
        variables.extend(&player.data.get::<PlayerVariables>().0);
    }
    if let Some(notes) = game.scripts().notes.get(&thing) {
        variables.extend(notes.variables.iter().map(|((name, _), value)| (name, value)));
    }
    words::list(variables.into_iter().take(MAX_VARIABLES_SHOWN).map(|(name, value)| {
        let value = replace_references(&game.world, value, |_| "(a reference)".into());
        format!("{name} = {}", words::excerpt(&value))
    }))
}

/// The vnum of each script that has run, with its latest error or nothing.
pub fn report(game: &Game) -> impl Iterator<Item = (u32, String)> {
    game.scripts().statistics.iter().map(|((vnum, _), statistics)| (vnum.0, statistics.last_error.clone()))
}
