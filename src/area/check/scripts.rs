//! Reading scripts. The original checks nothing until a line runs, so all of these are warnings.

use std::collections::{BTreeSet, HashSet};

use strum::VariantNames;

use crate::area::{Action, Atlas, Findings, OwnerKind, Trigger};
use crate::rules::{Vnum, nearest};
use crate::script::{Field, LACKING_FIELDS, Line, MORTAL_COMMANDS, Op, Piece, Verb, affect_called, first_word};
use crate::text::words::{excerpt, starts_with};

/// Variables whose fields are numbers and the like.
const BUILT_IN: [&str; 5] = ["random", "time", "people", "findmob", "findobj"];

struct Reader<'a> {
    atlas: &'a Atlas,
    /// The names that some script or reset keeps on something. Any of them may be a field.
    kept: HashSet<String>,
    /// The triggers that only rooms and objects have.
    bodiless: BTreeSet<Vnum>,
}

pub fn check(atlas: &Atlas, findings: &mut Findings) {
    let all = || atlas.triggers.values().chain(atlas.programs.values().flatten());
    let keeps = |line: &Line| match &line.op {
        Op::Command(Verb::Remote | Verb::Global, rest) => Some(first_word(&rest.outline()).0.to_lowercase()),
        _ => None,
    };
    let by_resets = atlas.zones.iter().flat_map(|zone| &zone.resets).filter_map(|reset| match &reset.action {
        Action::Variable { name, .. } => Some(name.to_lowercase()),
        _ => None,
    });
    let mut bodiless: BTreeSet<Vnum> = atlas
        .rooms
        .values()
        .flat_map(|room| &room.triggers)
        .chain(atlas.objects.values().flat_map(|object| &object.triggers))
        .copied()
        .collect();
    for vnum in atlas.mobiles.values().flat_map(|mobile| &mobile.triggers) {
        bodiless.remove(vnum);
    }
    let reader = Reader {
        atlas,
        kept: all().flat_map(|trigger| &trigger.code.lines).filter_map(keeps).chain(by_resets).collect(),
        bodiless,
    };
    let rooms = atlas.rooms.values().map(|room| (OwnerKind::Room, room.vnum, &room.source, &room.triggers));
    let mobiles =
        atlas.mobiles.values().map(|mobile| (OwnerKind::Mobile, mobile.vnum, &mobile.source, &mobile.triggers));
    let objects =
        atlas.objects.values().map(|object| (OwnerKind::Object, object.vnum, &object.source, &object.triggers));
    for (kind, vnum, source, triggers) in rooms.chain(mobiles).chain(objects) {
        for cue in
            triggers.iter().filter_map(|vnum| atlas.triggers.get(vnum)).flat_map(|trigger| trigger.on - kind.cues())
        {
            findings.no_effect(&source.of_key("triggers"), Some(vnum), &format!("a '{cue}' trigger on this {kind}"));
        }
    }
    for trigger in all() {
        let flaws = trigger.code.flaws.iter().map(|(line, flaw)| (*line, ("script-block", flaw.clone())));
        let remarks = trigger
            .code
            .lines
            .iter()
            .flat_map(|line| reader.remarks(trigger, &line.op).into_iter().map(|remark| (line.number, remark)));
        flaws.chain(remarks).for_each(|(line, (rule, what))| report(findings, trigger, line, rule, &what));
    }
}

pub fn report(findings: &mut Findings, trigger: &Trigger, line: u32, rule: &'static str, what: &str) {
    // A MOBprog may have come from a file of its own, so it is placed by its mobile.
    let (at, within) = match trigger.program {
        Some(_) => (trigger.script_at.clone(), format!(", line {}", line + 1)),
        None => (trigger.script_at.at(trigger.script_at.line + line), String::new()),
    };
    findings.warning(rule, &at, Some(trigger.vnum), format!("{}{within}: {what}", trigger.title()));
}

pub fn lacking(what: &str) -> (&'static str, String) {
    ("script-lacks", format!("Mudlark does not have {what}"))
}

fn unknown<'a>(what: &str, word: &str, known: impl IntoIterator<Item = &'a str>) -> (&'static str, String) {
    let spelt = |near: &str| {
        if what.starts_with("command") && Verb::called(&format!("%{near}%")).is_some() {
            format!("%{near}%")
        } else {
            near.into()
        }
    };
    let hint = nearest(word, known).map_or(String::new(), |near| format!("; did you mean '{}'?", spelt(near)));
    ("script-word", format!("'{}' is no {what}{hint}", excerpt(word)))
}

impl Reader<'_> {
    fn remarks(&self, trigger: &Trigger, op: &Op) -> Vec<(&'static str, String)> {
        let steps = op
            .templates()
            .into_iter()
            .flat_map(|template| template.paths())
            .flat_map(|path| path.steps.iter().skip(BUILT_IN.contains(&path.name.as_str()).into()));
        let fields =
            steps.filter(|step| step.field.is_none() && !self.kept.contains(&step.name)).map(
                |step| match LACKING_FIELDS.split(' ').any(|name| name == step.name) {
                    true => lacking(&format!("the field '{}'", step.name)),
                    false => unknown(
                        "field, and no script keeps a variable of that name",
                        &step.name,
                        Field::VARIANTS.iter().copied(),
                    ),
                },
            );
        let command = match op {
            Op::Command(verb, rest) => self.arguments(*verb, &rest.outline()),
            Op::Other(line) => match &line.0[..] {
                [Piece::Variable(path), ..] if path.steps.is_empty() && !self.is_set_in(trigger, &path.name) => {
                    nearest(&path.name, Verb::VARIANTS.iter().copied())
                        .map(|_| unknown("command", &path.name, Verb::VARIANTS.iter().copied()))
                }
                _ => self.ordinary(trigger, first_word(&line.outline()).0),
            },
            _ => None,
        };
        fields.chain(command).collect()
    }

    fn is_set_in(&self, trigger: &Trigger, name: &str) -> bool {
        let sets = |line: &Line| matches!(&line.op, Op::Command(Verb::Set | Verb::Eval, rest) if first_word(&rest.outline()).0.eq_ignore_ascii_case(name));
        self.kept.contains(name) || trigger.code.lines.iter().any(sets)
    }

    fn ordinary(&self, trigger: &Trigger, word: &str) -> Option<(&'static str, String)> {
        let known = || MORTAL_COMMANDS.split(' ').chain(self.atlas.socials.iter().map(|social| social.name.as_str()));
        if word.contains('%') {
            None
        } else if word.eq_ignore_ascii_case("osetval") || word.eq_ignore_ascii_case("oset") {
            Some(lacking(&format!("the command '{word}'")))
        } else if !known().any(|name| starts_with(name, word)) && !word.starts_with(['\'', ':']) {
            Some(unknown("command or social", word, known().chain(Verb::VARIANTS.iter().copied())))
        } else {
            let is_bodiless = trigger.program.is_none() && self.bodiless.contains(&trigger.vnum);
            is_bodiless.then(|| {
                ("script-word", format!("only a mobile can '{word}'; a room or an object needs %echo% or %force%"))
            })
        }
    }

    fn arguments(&self, verb: Verb, outline: &str) -> Option<(&'static str, String)> {
        let (atlas, words): (_, Vec<&str>) = (self.atlas, outline.split_whitespace().collect());
        let expect = |index: usize, what: &str, exists: &dyn Fn(&Vnum) -> bool| {
            let vnum = Vnum(words.get(index)?.parse().ok()?);
            (!exists(&vnum)).then(|| ("script-reference", format!("there is no {what} {vnum}")))
        };
        let room = |index| expect(index, "room", &|vnum| atlas.rooms.contains_key(vnum));
        match verb {
            Verb::Load if words.first()?.starts_with(['m', 'M']) => {
                expect(1, "mobile", &|vnum| atlas.mobiles.contains_key(vnum))
            }
            Verb::Load => expect(1, "object", &|vnum| atlas.objects.contains_key(vnum)),
            Verb::Teleport => room(1),
            Verb::Goto | Verb::Zoneecho => room(0),
            Verb::At => room(0).or_else(|| {
                let (word, rest) = first_word(first_word(outline).1);
                self.arguments(Verb::called(word).filter(|&verb| verb != Verb::At)?, rest)
            }),
            Verb::Door => room(0).or_else(|| room(3).filter(|_| words[2] == "room")),
            Verb::Attach | Verb::Detach => expect(0, "trigger", &|vnum| atlas.triggers.contains_key(vnum)),
            Verb::Transform => expect(0, "mobile or object", &|vnum| {
                atlas.mobiles.contains_key(vnum) || atlas.objects.contains_key(vnum)
            }),
            Verb::Quest => expect(2, "quest", &|vnum| atlas.quests.contains_key(vnum)),
            Verb::DgAffect => words
                .get(1)
                .filter(|name| !name.contains('%') && affect_called(name).is_none())
                .map(|name| lacking(&format!("the affect '{name}'"))),
            Verb::DgCast | Verb::Teach => {
                let name = outline
                    .split('\'')
                    .nth(1)
                    .filter(|name| !name.contains('%') && atlas.power_called(name).is_none())?;
                Some(lacking(&format!("the spell '{name}'")))
            }
            _ => None,
        }
    }
}
