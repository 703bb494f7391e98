//! Checks on scripts. The original servers check nothing until a line runs, so all of these are warnings.

use std::collections::{BTreeSet, HashSet};
use std::sync::Arc;

use strum::VariantNames;

use crate::area::{Action, Atlas, Findings, OwnerKind, Series, Source, Trigger};
use crate::rules::{Vnum, nearest};
use crate::script::{
    FUNCTIONS, Field, Line, MOBILE_COMMANDS, Op, Piece, Template, Verb, affect_called, first_word, is_lacking_field,
};
use crate::text::words::{alternatives, excerpt, starts_with};

/// A rule that a line of script breaks, and the message.
type Problem = (&'static str, String);

/// Judges lines of script, by what the whole atlas tells of them.
struct Reader<'a> {
    atlas: &'a Atlas,
    /// The names that some script or reset keeps on something. Any of them may be a field.
    kept: HashSet<String>,
    /// The triggers that only rooms and objects have.
    bodiless: BTreeSet<Vnum>,
    /// The commands and socials that a script can give.
    verbs: Vec<&'a str>,
}

pub fn check(atlas: &Atlas, findings: &mut Findings) {
    let mut check_cues = |kind: OwnerKind, owner: Vnum, source: &Source, triggers: &[Vnum]| {
        for trigger in triggers.iter().filter_map(|vnum| atlas.triggers.get(vnum)) {
            for cue in trigger.on - kind.cues() {
                findings.no_effect(
                    &source.of_key("triggers"),
                    Some(owner),
                    &format!("a '{cue}' trigger on this {kind}"),
                );
            }
        }
    };
    for room in atlas.rooms.values() {
        check_cues(OwnerKind::Room, room.vnum, &room.source, &room.triggers);
    }
    for mobile in atlas.mobiles.values() {
        check_cues(OwnerKind::Mobile, mobile.vnum, &mobile.source, &mobile.triggers);
    }
    for object in atlas.objects.values() {
        check_cues(OwnerKind::Object, object.vnum, &object.source, &object.triggers);
    }
    let reader = Reader { atlas, kept: kept_variables(atlas), bodiless: bodiless_triggers(atlas), verbs: verbs(atlas) };
    for trigger in all_triggers(atlas) {
        for (line, flaw) in &trigger.code().flaws {
            report(findings, trigger, *line, "script-block", flaw);
        }
        for line in &trigger.code().lines {
            for (rule, what) in reader.problems(trigger, &line.op) {
                report(findings, trigger, line.number, rule, &what);
            }
        }
    }
}

pub(super) fn all_triggers(atlas: &Atlas) -> impl Iterator<Item = &Arc<Trigger>> {
    atlas.triggers.values().chain(atlas.programs.values().flatten()).chain(atlas.rules.scripts())
}

fn verbs(atlas: &Atlas) -> Vec<&str> {
    let mut verbs = MOBILE_COMMANDS.to_vec();
    verbs.extend(atlas.socials.iter().map(|social| social.name.as_str()));
    verbs.extend(atlas.rules.commands.iter().map(|command| command.name.as_str()));
    verbs.extend(atlas.rules.channels.iter().map(|channel| channel.name.as_str()));
    verbs.extend(atlas.powers.iter().filter_map(|power| power.verb()));
    verbs
}

fn kept_variables(atlas: &Atlas) -> HashSet<String> {
    let mut kept = HashSet::new();
    for line in all_triggers(atlas).flat_map(|trigger| &trigger.code().lines) {
        if let Op::Command(Verb::Remote | Verb::Global, rest) = &line.op {
            kept.insert(first_word(&rest.outline()).0.to_lowercase());
        }
    }
    for reset in atlas.zones.iter().flat_map(|zone| &zone.resets) {
        if let Action::Variable { name, .. } = &reset.action {
            kept.insert(name.to_lowercase());
        }
    }
    kept
}

fn bodiless_triggers(atlas: &Atlas) -> BTreeSet<Vnum> {
    let mut bodiless = BTreeSet::new();
    bodiless.extend(atlas.rooms.values().flat_map(|room| &room.triggers));
    bodiless.extend(atlas.objects.values().flat_map(|object| &object.triggers));
    for vnum in atlas.mobiles.values().flat_map(|mobile| &mobile.triggers) {
        bodiless.remove(vnum);
    }
    bodiless
}

pub fn report(findings: &mut Findings, trigger: &Trigger, line: u32, rule: &'static str, what: &str) {
    // A MOBprog may have come from a file of its own, so it is placed by its mobile.
    let (at, within) = match trigger.program {
        Some(_) => (trigger.script_at.clone(), format!(", line {}", line + 1)),
        None => (trigger.script_at.at(trigger.script_at.line + line), String::new()),
    };
    let vnum = if trigger.is_command { None } else { Some(trigger.vnum) };
    findings.warning(rule, &at, vnum, format!("{}{within}: {what}", trigger.title()));
}

pub fn lacking(what: &str) -> Problem {
    ("script-lacks", format!("Mudlark does not have {what}"))
}

fn unknown<'a>(what: &str, word: &str, known: impl IntoIterator<Item = &'a str>) -> Problem {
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
    fn problems(&self, trigger: &Trigger, op: &Op) -> Vec<Problem> {
        let mut problems = Vec::new();
        for template in op.templates() {
            problems.extend(self.unknown_fields(template));
        }
        let of_command = match op {
            Op::Command(verb, rest) => self.arguments(*verb, &rest.outline()),
            Op::Other(line) => self.other_line(trigger, line),
            _ => None,
        };
        if let Some(problem) = of_command {
            problems.push(problem);
        }
        problems
    }

    fn unknown_fields(&self, template: &Template) -> Vec<Problem> {
        let mut problems = Vec::new();
        for path in template.paths() {
            // The first field of a function is its argument, as in `%random.10%`.
            let skipped = if FUNCTIONS.contains(&path.name.as_str()) { 1 } else { 0 };
            for step in path.steps.iter().skip(skipped) {
                if step.field.is_some() || self.kept.contains(&step.name) {
                    continue;
                }
                if is_lacking_field(&step.name) {
                    problems.push(lacking(&format!("the field '{}'", step.name)));
                } else {
                    let what = "field, and no script keeps a variable of that name";
                    problems.push(unknown(what, &step.name, Field::VARIANTS.iter().copied()));
                }
            }
        }
        problems
    }

    /// Judges a line that starts with no verb of the language.
    fn other_line(&self, trigger: &Trigger, line: &Template) -> Option<Problem> {
        if let Some(Piece::Variable(path)) = line.0.first()
            && path.steps.is_empty()
            && !self.is_set_in(trigger, &path.name)
        {
            // A variable that is never set is a mistake only if it looks like a misspelt verb, such as `%ecoh%`.
            let verbs = || Verb::VARIANTS.iter().copied();
            nearest(&path.name, verbs())?;
            return Some(unknown("command", &path.name, verbs()));
        }
        self.ordinary(trigger, first_word(&line.outline()).0)
    }

    fn is_set_in(&self, trigger: &Trigger, name: &str) -> bool {
        let sets = |line: &Line| match &line.op {
            Op::Command(Verb::Set | Verb::Eval, rest) => first_word(&rest.outline()).0.eq_ignore_ascii_case(name),
            _ => false,
        };
        self.kept.contains(name) || trigger.code().lines.iter().any(sets)
    }

    /// Judges a command of the kind that a player could type.
    fn ordinary(&self, trigger: &Trigger, word: &str) -> Option<Problem> {
        let known = || self.verbs.iter().copied();
        // A command's script is run by a player, who has many commands that no mobile does.
        let may_be_a_players = trigger.is_command && nearest(word, Verb::VARIANTS.iter().copied()).is_none();
        if word.contains('%') || may_be_a_players {
            None
        } else if word.eq_ignore_ascii_case("osetval") || word.eq_ignore_ascii_case("oset") {
            Some(lacking(&format!("the command '{word}'")))
        } else if !known().any(|name| starts_with(name, word)) && !word.starts_with(['\'', ':']) {
            Some(unknown("command or social", word, known().chain(Verb::VARIANTS.iter().copied())))
        } else if trigger.program.is_none() && self.bodiless.contains(&trigger.vnum) {
            Some(("script-word", format!("only a mobile can '{word}'; a room or an object needs %echo% or %force%")))
        } else {
            None
        }
    }

    /// Judges the vnums and names that a verb is given, as far as they are written out.
    fn arguments(&self, verb: Verb, outline: &str) -> Option<Problem> {
        let atlas = self.atlas;
        let words: Vec<&str> = outline.split_whitespace().collect();
        for (index, meaning) in verb.vnum_arguments(&words) {
            let Some(vnum) = words.get(index).and_then(|word| word.parse().ok()).map(Vnum) else { continue };
            let kinds = Series::meant_by(meaning);
            if kinds.iter().all(|&series| atlas.source_of(series, vnum).is_none()) {
                return Some(("script-reference", format!("there is no {} {vnum}", alternatives(kinds))));
            }
        }
        match verb {
            Verb::At => {
                let (_, command) = first_word(outline);
                let (word, rest) = first_word(command);
                let verb = Verb::called(word).filter(|&verb| verb != Verb::At)?;
                self.arguments(verb, rest)
            }
            Verb::DgAffect => {
                let name = words.get(1)?;
                if name.contains('%') || affect_called(name).is_some() {
                    return None;
                }
                Some(lacking(&format!("the affect '{name}'")))
            }
            Verb::DgCast | Verb::Teach => {
                let name = outline.split('\'').nth(1)?;
                if name.contains('%') || atlas.power_called(name).is_some() {
                    return None;
                }
                Some(lacking(&format!("the spell '{name}'")))
            }
            _ => None,
        }
    }
}
