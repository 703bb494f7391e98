//! tbaMUD's triggers and quests.

use enumset::EnumSet;

use super::tables::{self, nth};
use crate::area::legacy::cursor::{Cursor, Parsed, clamped, expected, flag_bits, number, optional_vnum};
use crate::area::{Cue, Goal, OwnerKind, Quest, Step, Trigger};
use crate::rules::progress::MAX_LEVEL;
use crate::rules::{Gold, Vnum};
use crate::text::Markup;

pub fn trigger(cursor: &mut Cursor, vnum: Vnum) -> Parsed<Trigger> {
    let source = cursor.source.clone();
    let name = cursor.words("the trigger's name")?;
    let fields = cursor.fields(2, "the kind of owner, the types and a number")?;
    let text = cursor.string("the trigger's argument")?.trim().to_owned();
    let script_at = cursor.source.at(cursor.source.line + 1);
    let script = cursor.string("the script")?.to_owned();
    let owner = nth(&tables::OWNER_KINDS, number(fields[0])?).ok_or_else(|| expected("0, 1 or 2", fields[0]))?;
    let argument = match fields.get(2) {
        Some(word) => number(word)?,
        None => 0,
    };
    Ok(Trigger {
        vnum,
        program: None,
        is_command: false,
        source,
        name,
        on: cues(owner, flag_bits(fields[1])),
        number: clamped(argument, i32::MIN, i32::MAX),
        text,
        code: crate::script::Code::compile(&script),
        script,
        script_at,
    })
}

/// The trigger types that the bits stand for, which depends on what the trigger is attached to.
fn cues(owner: OwnerKind, bits: u32) -> EnumSet<Cue> {
    use Cue::*;
    #[rustfmt::skip]
    let cue_of_bit: &[(u32, Cue)] = match owner {
        OwnerKind::Mobile => &[
            (0, Global), (1, Random), (2, Command), (3, Speech), (4, Act), (5, Death), (6, Greet), (7, GreetAll),
            (8, Entry), (9, Receive), (10, Fight), (11, HitPercent), (12, Bribe), (13, Load), (14, Memory), (15, Cast),
            (16, Leave), (17, Door), (19, Time), (20, Damage),
        ],
        OwnerKind::Object => &[
            (0, Global), (1, Random), (2, Command), (5, Timer), (6, Get), (7, Drop), (8, Give), (9, Wear), (11, Remove),
            (13, Load), (15, Cast), (16, Leave), (18, Consume), (19, Time),
        ],
        OwnerKind::Room => &[
            (0, Global), (1, Random), (2, Command), (3, Speech), (5, ZoneReset), (6, Enter), (7, Drop), (15, Cast),
            (16, Leave), (17, Door), (18, Login), (19, Time),
        ],
    };
    cue_of_bit.iter().filter(|(bit, _)| bits >> bit & 1 == 1).map(|&(_, cue)| cue).collect()
}

pub fn quest(cursor: &mut Cursor, vnum: Vnum) -> Parsed<Quest> {
    let source = cursor.source.clone();
    let name = cursor.words("the quest's name")?;
    cursor.string("the summary")?;
    let offer = cursor.markup("the text on accepting")?;
    let thanks = cursor.markup("the text on completing")?;
    cursor.string("the text on abandoning")?;
    let fields = cursor.fields(7, "the type, giver, flags, target, previous and next quest and required object")?;
    let reference = |index: usize| number(fields[index]).map(optional_vnum);
    let giver = reference(1)?;
    let target = reference(3)?;
    let after = reference(4)?;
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
    let highest = if highest > 0 { clamped(highest, 0, MAX_LEVEL) } else { MAX_LEVEL };
    Ok(Quest {
        vnum,
        source,
        name,
        giver: if goal.is_some() { giver } else { None },
        offer,
        thanks,
        levels: clamped(lowest, 0, MAX_LEVEL)..=highest,
        after,
        repeatable: flag_bits(fields[2]) & 1 != 0,
        gives: Vec::new(),
        steps: Vec::from_iter(goal.map(step)),
        xp: clamped(xp, 0, u32::MAX).into(),
        gold: Gold(clamped(gold, 0, u32::MAX).into()),
        items: Vec::from_iter(optional_vnum(item)),
    })
}
