//! tbaMUD's triggers and quests.

use super::tables::nth;
use crate::area::legacy::cursor::{Cursor, Parsed, clamped, expected, flag_bits, number, optional_vnum};
use crate::area::{Cue, Goal, OwnerKind, Quest, Step, Trigger};
use crate::rules::progress::MAX_LEVEL;
use crate::rules::{Gold, Named, Vnum};
use crate::text::Markup;

pub fn trigger(cursor: &mut Cursor, vnum: Vnum) -> Parsed<Trigger> {
    let (source, name) = (cursor.source.clone(), cursor.words("the trigger's name")?);
    let fields = cursor.fields(2, "the kind of owner, the types and a number")?;
    let text = cursor.string("the trigger's argument")?.trim().to_owned();
    let (script_at, script) = (cursor.source.at(cursor.source.line + 1), cursor.string("the script")?.to_owned());
    Ok(Trigger {
        vnum,
        program: None,
        source,
        name,
        on: cues(
            nth(OwnerKind::ALL, number(fields[0])?).ok_or_else(|| expected("0, 1 or 2", fields[0]))?,
            flag_bits(fields[1]),
        ),
        number: clamped(fields.get(2).map_or(Ok(0), |word| number(word))?, i32::MIN, i32::MAX),
        text,
        code: crate::script::Code::compile(&script),
        script,
        script_at,
    })
}

/// What a bit means depends on what the trigger is for.
fn cues(owner: OwnerKind, bits: u32) -> enumset::EnumSet<Cue> {
    let names = match owner {
        OwnerKind::Mobile => {
            "global,random,command,speech,act,death,greet,greet-all,entry,receive,fight,hit-percent,bribe,load,memory,cast,leave,door,,time,damage"
        }
        OwnerKind::Object => "global,random,command,,,timer,get,drop,give,wear,,remove,,load,,cast,leave,,consume,time",
        OwnerKind::Room => "global,random,command,speech,,zone-reset,enter,drop,,,,,,,,cast,leave,door,login,time",
    };
    names
        .split(',')
        .enumerate()
        .filter(|(bit, _)| bits >> bit & 1 == 1)
        .filter_map(|(_, name)| Cue::from_name(name))
        .collect()
}

pub fn quest(cursor: &mut Cursor, vnum: Vnum) -> Parsed<Quest> {
    let (source, name) = (cursor.source.clone(), cursor.words("the quest's name")?);
    cursor.string("the summary")?;
    let (offer, thanks) = (cursor.markup("the text on accepting")?, cursor.markup("the text on completing")?);
    cursor.string("the text on abandoning")?;
    let fields = cursor.fields(7, "the type, giver, flags, target, previous and next quest and required object")?;
    let reference = |index: usize| number(fields[index]).map(optional_vnum);
    let (giver, target, after) = (reference(1)?, reference(3)?, reference(4)?);
    let [points, _, lowest, highest, time_limit, recipient, count] =
        cursor.numbers("seven numbers, from points to quantity")?;
    let [gold, xp, item] = cursor.numbers("the gold, experience and object")?;

    cursor.line("the closing 'S'")?;

    let goal = target.and_then(|target| match number(fields[0]) {
        Ok(0) => Some(Goal::Fetch(target)),
        Ok(1) => Some(Goal::Visit(target)),
        Ok(2 | 4) => Some(Goal::Talk(target)),
        Ok(3) => Some(Goal::Kill(target)),
        Ok(5) => optional_vnum(recipient).map(|to| Goal::Deliver { object: target, to }),
        Ok(6) => Some(Goal::Clear(target)),
        _ => None,
    });
    if goal.is_none() {
        cursor.warn("the quest has no goal, so it is never offered".into());
    }
    if points > 0 || time_limit > 0 || reference(6)?.is_some() {
        cursor.no_effect("a quest's points, time limit or required object");
    }
    let step = |goal| Step { goal, count: clamped(count, 1, 1000), text: Markup::default(), reply: Markup::default() };
    Ok(Quest {
        vnum,
        source,
        name,
        giver: giver.filter(|_| goal.is_some()),
        offer,
        thanks,
        levels: clamped(lowest, 0, MAX_LEVEL)..=if highest > 0 { clamped(highest, 0, MAX_LEVEL) } else { MAX_LEVEL },
        after,
        repeatable: flag_bits(fields[2]) & 1 != 0,
        gives: Vec::new(),
        steps: goal.map(step).into_iter().collect(),
        xp: clamped(xp, 0, u32::MAX).into(),
        gold: Gold(clamped(gold, 0, u32::MAX).into()),
        items: optional_vnum(item).into_iter().collect(),
    })
}
