//! Where a line of script, as it is written, names a prototype by its vnum.

use std::ops::Range;

use super::Verb;

/// The kind of prototype that a number in a script stands for.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Meaning {
    Room,
    Mobile,
    Object,
    Trigger,
    Quest,
    /// A mobile in a mobile's script, and an object in an object's.
    OwnersKind,
}

/// The text just before a number that tells its meaning, in lower case and without blanks.
const LEADS: [(&str, Meaning); 16] = [
    ("room.vnum%", Meaning::Room),
    ("%people.", Meaning::Room),
    ("%findmob.", Meaning::Room),
    ("%findobj.", Meaning::Room),
    ("%actor.vnum%", Meaning::Mobile),
    ("%victim.vnum%", Meaning::Mobile),
    ("%object.vnum%", Meaning::Object),
    (".has_item(", Meaning::Object),
    (".inventory(", Meaning::Object),
    (".wears(", Meaning::Object),
    (".has_in(", Meaning::Object),
    (".count(", Meaning::Object),
    (".kills(", Meaning::Mobile),
    (".has_mobile(", Meaning::Mobile),
    (".quest(", Meaning::Quest),
    ("%self.vnum%", Meaning::OwnersKind),
];

/// The checks of MOBprogs that take a vnum.
const CHECKS: [(&str, Meaning); 9] = [
    ("room", Meaning::Room),
    ("inroom", Meaning::Room),
    ("mobhere", Meaning::Mobile),
    ("mobinroom", Meaning::Mobile),
    ("objhere", Meaning::Object),
    ("carries", Meaning::Object),
    ("wears", Meaning::Object),
    ("ovnumhere", Meaning::Object),
    ("ovnumcarry", Meaning::Object),
];

/// An `at` within an `at` is followed no deeper.
const MAX_NESTING: usize = 8;

impl Verb {
    /// Which of the words after this verb are vnums, by their places.
    pub fn vnum_arguments(self, words: &[&str]) -> Vec<(usize, Meaning)> {
        match self {
            Verb::Load if words.first().is_some_and(|kind| kind.starts_with(['m', 'M'])) => vec![(1, Meaning::Mobile)],
            Verb::Load => vec![(1, Meaning::Object)],
            Verb::Teleport => vec![(1, Meaning::Room)],
            Verb::Door if words.get(2) == Some(&"room") => vec![(0, Meaning::Room), (3, Meaning::Room)],
            Verb::Goto | Verb::Zoneecho | Verb::At | Verb::Door => vec![(0, Meaning::Room)],
            Verb::Attach | Verb::Detach => vec![(0, Meaning::Trigger)],
            Verb::Transform => vec![(0, Meaning::OwnersKind)],
            Verb::Quest => vec![(2, Meaning::Quest)],
            _ => Vec::new(),
        }
    }
}

/// What the word at that place in a line stands for, if a vnum belongs there.
fn meaning_of_word(words: &[&str], place: usize) -> Option<Meaning> {
    let mut first = 0;
    for _ in 0..MAX_NESTING {
        let command = Command::at(words, first)?;
        let wanted = place.checked_sub(command.arguments)?;
        if let Some(&(_, meaning)) = command.vnums.iter().find(|(own, _)| *own == wanted) {
            return Some(meaning);
        }
        if !command.runs_another {
            return None;
        }
        first = command.arguments + 1;
    }
    None
}

/// A command of DG's or of a MOBprog's, as far as vnums go.
struct Command {
    /// The place of its first argument in the line.
    arguments: usize,
    vnums: Vec<(usize, Meaning)>,
    /// Whether another command follows its first argument.
    runs_another: bool,
}

impl Command {
    fn at(words: &[&str], first: usize) -> Option<Command> {
        let word = words.get(first)?.to_lowercase();
        let (name, arguments) = match word.as_str() {
            "mob" => (words.get(first + 1)?.to_lowercase(), first + 2),
            _ if word.starts_with("mp") && Verb::called(&word).is_none() => (word[2..].to_owned(), first + 1),
            _ => {
                let verb = Verb::called(&word)?;
                let rest = &words[first + 1..];
                let mut vnums = verb.vnum_arguments(rest);
                // The check leaves these two alone, since other servers' worlds write "no key" in many ways.
                match verb {
                    Verb::Door if rest.get(2) == Some(&"key") => vnums.push((3, Meaning::Object)),
                    Verb::Recho => vnums.extend([(0, Meaning::Room), (1, Meaning::Room)]),
                    _ => {}
                }
                let runs_another = matches!(verb, Verb::At | Verb::Force);
                return Some(Command { arguments: first + 1, vnums, runs_another });
            }
        };
        let vnums = match name.as_str() {
            "mload" => vec![(0, Meaning::Mobile)],
            "oload" => vec![(0, Meaning::Object)],
            "goto" | "at" | "closepassage" => vec![(0, Meaning::Room)],
            "transfer" | "gtransfer" | "trans" => vec![(1, Meaning::Room)],
            "openpassage" => vec![(0, Meaning::Room), (1, Meaning::Room)],
            _ => Vec::new(),
        };
        Some(Command { arguments, vnums, runs_another: name == "at" || name == "force" })
    }
}

/// What a number stands for, by the text of its line before it.
pub fn meaning_after(before: &str) -> Option<Meaning> {
    /// No command or check that leads to a vnum is longer.
    const LONGEST_LEAD: usize = 400;
    if before.len() > LONGEST_LEAD {
        return None;
    }
    let words: Vec<&str> = before.split_whitespace().collect();
    if before.ends_with(char::is_whitespace)
        && let Some(meaning) = meaning_of_word(&words, words.len())
    {
        return Some(meaning);
    }
    let lead = words.concat().to_lowercase();
    let lead = lead.strip_suffix("==").or(lead.strip_suffix("!=")).unwrap_or(&lead);
    if let Some(&(_, meaning)) = LEADS.iter().find(|(own, _)| lead.ends_with(own)) {
        return Some(meaning);
    }
    // These two take a room, and then what is looked for in it.
    if let Some((_, counted)) = lead.rsplit_once("%find")
        && counted.ends_with('(')
        && counted.matches('(').count() == 1
    {
        return Some(if counted.starts_with("mob") { Meaning::Mobile } else { Meaning::Object });
    }
    let is_a_check = words.first().is_some_and(|word| ["if", "or", "and"].contains(&word.to_lowercase().as_str()));
    let check = words.get(1)?.split('(').next()?;
    let &(_, meaning) = CHECKS.iter().find(|(own, _)| is_a_check && own.eq_ignore_ascii_case(check))?;
    // After a closed bracket with a number in it comes a count.
    let has_its_vnum = before.contains(|letter: char| letter.is_ascii_digit());
    if has_its_vnum { None } else { Some(meaning) }
}

/// Each number that stands by itself in a line.
pub fn numbers_in(line: &str) -> Vec<Range<usize>> {
    let mut numbers = Vec::new();
    let mut start = 0;
    for word in line.split(|letter: char| letter.is_ascii() && !letter.is_ascii_alphanumeric() && letter != '_') {
        if !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit()) {
            numbers.push(start..start + word.len());
        }
        start += word.len() + 1;
    }
    numbers
}
