//! tbaMUD's triggers and quests.

use enumset::EnumSet;

use super::each_record;
use super::zones::OWNER_KINDS;
use crate::area::legacy::colour::Scheme;
use crate::area::legacy::protos;
use crate::area::legacy::reader::Reader;
use crate::area::legacy::scan::values::{self, Letters, clamped, nth, optional_vnum};
use crate::area::legacy::scan::{Cursor, Parsed, expected};
use crate::area::{Atlas, Cue, Goal, OwnerKind, Quest, Step, Trigger};
use crate::rules::progress::MAX_LEVEL;
use crate::rules::{Gold, Vnum};
use crate::text::Markup;

pub fn triggers(cursor: Cursor, atlas: &mut Atlas, reader: &mut Reader) {
    each_record(cursor, "trigger", reader, |cursor, vnum, reader| {
        if let Some(trigger) = trigger(cursor, vnum, reader)? {
            protos::add(trigger, atlas, reader);
        }
        Ok(())
    });
}

pub fn quests(cursor: Cursor, atlas: &mut Atlas, reader: &mut Reader) {
    each_record(cursor, "quest", reader, |cursor, vnum, reader| {
        protos::add(quest(cursor, vnum, reader)?, atlas, reader);
        Ok(())
    });
}

fn trigger(cursor: &mut Cursor, vnum: Vnum, reader: &mut Reader) -> Parsed<Option<Trigger>> {
    const FIELDS: &str = "the kind of owner (0, 1 or 2), the types and a number";
    let string_end = reader.dialect.tables().string_end;
    let name = reader.words(cursor.string(string_end, "the trigger's name")?);
    let line = cursor.next_line();
    if is_of_an_older_language(line) {
        cursor.string(string_end, "the trigger's argument")?;
        cursor.string(string_end, "the script")?;
        reader.warn_once(
            "a trigger that names no kind of owner is in another language than DG, and is passed over".into(),
        );
        return Ok(None);
    }
    let mut fields = Cursor::new(line);
    let owner = fields.optional_number().and_then(|kind| nth(&OWNER_KINDS, kind));
    let types = values::flags(fields.word(), Letters::SmallFirst);
    let (owner, types) = owner.zip(types).ok_or_else(|| cursor.fault(expected(FIELDS, line)))?;
    let text = cursor.string(string_end, "the trigger's argument")?.trim().to_owned();
    let script_at = reader.source.at(cursor.line + 1);
    let script = protos::script(cursor.string(string_end, "the script")?, Scheme::At | Scheme::Cwg, reader);
    Ok(Some(Trigger {
        vnum,
        program: None,
        is_command: false,
        source: reader.source.clone(),
        name,
        on: cues(owner, types as u32),
        number: clamped(fields.optional_number().unwrap_or(0), i32::MIN, i32::MAX),
        text,
        compiled: Default::default(),
        script,
        script_at,
    }))
}

/// The scripts that DG grew from have the types first on this line, as letters.
fn is_of_an_older_language(line: &str) -> bool {
    let mut fields = Cursor::new(line);
    fields.word().starts_with(|first: char| first.is_ascii_lowercase()) && fields.optional_number().is_some()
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
    values::of_bits(bits.into(), cue_of_bit).collect()
}

fn quest(cursor: &mut Cursor, vnum: Vnum, reader: &mut Reader) -> Parsed<Quest> {
    const FIELDS: &str = "the type, giver, flags, target, previous and next quest and required object";
    let string_end = reader.dialect.tables().string_end;
    let source = reader.source.clone();
    let name = reader.words(cursor.string(string_end, "the quest's name")?);
    cursor.string(string_end, "the summary")?;
    let offer = reader.markup(cursor.string(string_end, "the text on accepting")?);
    let thanks = reader.markup(cursor.string(string_end, "the text on completing")?);
    cursor.string(string_end, "the text on abandoning")?;
    let line = cursor.next_line();
    let fields: Vec<&str> = line.split_whitespace().collect();
    let number = |index: usize| {
        fields.get(index).and_then(|word| values::number(word)).ok_or_else(|| cursor.fault(expected(FIELDS, line)))
    };
    let kind = number(0)?;
    let giver = optional_vnum(number(1)?);
    let target = optional_vnum(number(3)?);
    let after = optional_vnum(number(4)?);
    let required = optional_vnum(number(6)?);
    let [points, _, lowest, highest, time_limit, recipient, count] =
        cursor.numbers("seven numbers, from points to quantity")?;
    let [gold, xp, item] = cursor.numbers("the gold, experience and object")?;
    cursor.needed_line("the closing 'S'")?;

    let goal = target.and_then(|target| match kind {
        0 => Some(Goal::Fetch(target)),
        1 => Some(Goal::Visit(target)),
        2 | 4 => Some(Goal::Talk(target)),
        3 => Some(Goal::Kill(target)),
        5 => optional_vnum(recipient).map(|to| Goal::Deliver { object: target, to }),
        6 => Some(Goal::Clear(target)),
        _ => None,
    });
    if goal.is_none() {
        reader.warn("the quest has no goal, so it is never offered".into());
    }
    if points > 0 || time_limit > 0 || required.is_some() {
        reader.no_effect("a quest's points, time limit or required object");
    }
    let step = |goal| Step { goal, count: clamped(count, 1, 1000), text: Markup::default(), reply: Markup::default() };
    let highest = if highest > 0 { clamped(highest, 0, MAX_LEVEL) } else { MAX_LEVEL };
    Ok(Quest {
        allow: Default::default(),
        vnum,
        source,
        name,
        giver: if goal.is_some() { giver } else { None },
        offer,
        thanks,
        levels: clamped(lowest, 0, MAX_LEVEL)..=highest,
        after,
        daily: false,
        repeatable: values::flags(fields[2], Letters::SmallFirst).is_some_and(|flags| flags & 1 != 0),
        gives: Vec::new(),
        steps: Vec::from_iter(goal.map(step)),
        xp: clamped(xp, 0, u32::MAX).into(),
        gold: Gold(clamped(gold, 0, u32::MAX).into()),
        items: Vec::from_iter(optional_vnum(item)),
    })
}
