//! A line of narration as a builder writes it: once, for everyone who reads it.
//!
//! `$n dodge[s] $N's blow.` becomes "You dodge its blow", "Ann dodges your blow" and "Ann dodges its blow".

use serde::{Deserialize, Serialize};

use crate::text::words::{capitalised, single_spaced};

const LONGEST: usize = 300;

/// Who is reading a line.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum View {
    Actor,
    Target,
    Room,
    /// The actor, who is the target too.
    ActorOnSelf,
    /// An onlooker, when the actor is the target too.
    RoomOnSelf,
}

impl View {
    const ALL: [View; 5] = [View::Actor, View::Target, View::Room, View::ActorOnSelf, View::RoomOnSelf];

    fn is_actor(self) -> bool {
        matches!(self, View::Actor | View::ActorOnSelf)
    }
}

// One template for all, or three: to the actor, to the target and to the room.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(untagged, expecting = "expected a line in quotes, or a list of three: to the actor, the target and the room")]
enum Written {
    One(String),
    Three([String; 3]),
}

// A line with a template for each view, in the form that a `Scene` takes.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(try_from = "Written", into = "Written")]
pub struct Line {
    written: Written,
    views: Vec<String>,
}

impl Line {
    pub fn to(&self, view: View) -> &str {
        &self.views[view as usize]
    }
}

impl From<Line> for Written {
    fn from(line: Line) -> Written {
        line.written
    }
}

impl TryFrom<Written> for Line {
    type Error = String;

    fn try_from(written: Written) -> Result<Line, String> {
        let mut views = Vec::new();
        for view in View::ALL {
            let template = match (&written, view) {
                (Written::One(template), _) => template,
                (Written::Three([actor, _, _]), View::Actor | View::ActorOnSelf) => actor,
                (Written::Three([_, target, _]), View::Target) => target,
                (Written::Three([_, _, room]), View::Room | View::RoomOnSelf) => room,
            };
            views.push(worded(template, view)?);
        }
        Ok(Line { written, views })
    }
}

fn worded(template: &str, view: View) -> Result<String, String> {
    if template.chars().count() > LONGEST {
        return Err(format!("a line has at most {LONGEST} characters"));
    }
    let template = single_spaced(&template.replace('\u{2019}', "'"));
    let mut words = String::new();
    // Verbs agree with the first person who is named.
    let mut is_subject_reading = None;
    let mut rest = template.as_str();
    while let Some(start) = rest.find(['$', '[']) {
        words.push_str(&rest[..start]);
        rest = &rest[start..];
        if let Some(inside) = rest.strip_prefix('[') {
            let (forms, after) = inside.split_once(']').ok_or("a '[' is not closed; write a verb as in 'dodge[s]'")?;
            let (to_subject, to_others) = forms.split_once('|').unwrap_or(("", forms));
            words.push_str(if is_subject_reading == Some(true) { to_subject } else { to_others });
            rest = after;
            continue;
        }
        let code = code_at(rest)?;
        let own_words = own_words(code, view);
        if matches!(code, "$n" | "$N") {
            is_subject_reading.get_or_insert(own_words == Some("you"));
        }
        match own_words {
            Some(own) if [". ", "! ", "? "].iter().any(|end| words.ends_with(end)) => words += &capitalised(own),
            Some(own) => words += own,
            None => words += code,
        }
        rest = &rest[code.len()..];
    }
    Ok(words + rest)
}

fn code_at(text: &str) -> Result<&'static str, String> {
    const CODES: [&str; 12] = ["$n's", "$N's", "$n", "$N", "$e", "$E", "$m", "$M", "$s", "$S", "$t", "$$"];
    let unknown = || {
        let code: String = text.chars().take(2).collect();
        format!("'{code}' means nothing; use $n for the actor and $N for the target, or $$ for a dollar sign")
    };
    CODES.into_iter().find(|code| text.starts_with(code)).ok_or_else(unknown)
}

/// What takes the place of a code that stands for the reader, or for an actor who is the target too.
fn own_words(code: &str, view: View) -> Option<&'static str> {
    let words = match (code, view) {
        ("$n" | "$e" | "$m", _) if view.is_actor() => "you",
        ("$n's" | "$s", _) if view.is_actor() => "your",
        ("$N" | "$E" | "$M", View::Target) => "you",
        ("$N's" | "$S", View::Target) => "your",
        ("$N" | "$M", View::ActorOnSelf) => "yourself",
        ("$N's", View::ActorOnSelf) => "your own",
        ("$S", View::ActorOnSelf) => "your",
        ("$E", View::ActorOnSelf) => "you",
        ("$N" | "$M", View::RoomOnSelf) => "$mself",
        ("$N's", View::RoomOnSelf) => "$s own",
        _ => return None,
    };
    Some(words)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn views(template: &str) -> Result<Vec<String>, String> {
        Line::try_from(Written::One(template.into())).map(|line| line.views)
    }

    #[test]
    fn verbs_agree_with_the_first_person_named() {
        let expected = ["$N parries your blow.", "you parry $n's blow.", "$N parries $n's blow."];
        assert_eq!(views("$N parr[y|ies] $n's blow.").unwrap()[..3], expected);
        let expected = ["you bind your own wounds.", "$n binds $s own wounds."];
        assert_eq!(views("$n bind[s] $N's wounds.").unwrap()[3..], expected);
    }

    #[test]
    fn a_slip_is_named() {
        assert!(views("$n dodge[s").unwrap_err().contains("not closed"));
        assert!(views("It costs $5.").unwrap_err().contains("'$5' means nothing"));
    }
}
