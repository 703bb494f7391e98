//! The programs of Merc, ROM and SMAUG, put into DG line for line.

use nom::bytes::complete::{is_a, take_while1};
use nom::character::complete::{anychar, char, space0};
use nom::combinator::{opt, recognize, rest};
use nom::sequence::terminated;
use nom::{IResult, Parser};

use super::first_word;
use crate::rules::{Direction, Named};

/// How many `at` commands may nest in one line.
const MAX_NESTING: u8 = 4;

/// What a program's lines mean depends on these.
#[derive(Clone, Copy)]
pub struct Manner {
    pub is_smaugs: bool,
    /// Whether its owner is a mobile. A room or an object cannot type a command.
    pub has_body: bool,
}

/// Returns the DG script, and what could not be put into it, each with the number of its line.
pub fn translate(program: &str, manner: Manner) -> (String, Vec<(u32, String)>) {
    let mut lines: Vec<String> = Vec::new();
    let mut lacks = Vec::new();
    let mut latest_if = 0;
    for (number, line) in (0..).zip(program.lines()) {
        let line = line.trim();
        let (word, after) = first_word(line);
        let mut condition = || {
            check(after).unwrap_or_else(|| {
                lacks.push((number, format!("the check '{after}'")));
                "0".into()
            })
        };
        let translated = match word.to_lowercase().as_str() {
            "if" => {
                latest_if = lines.len();
                format!("if ({})", condition())
            }
            join @ ("or" | "and") => {
                // DG has the whole condition on one line, so this one joins the `if` above and is left blank.
                let sign = if join == "or" { "||" } else { "&&" };
                let more = condition();
                if let Some(line) = lines.get_mut(latest_if)
                    && let Some(so_far) = line.strip_prefix("if ")
                {
                    *line = format!("if ({so_far} {sign} ({more}))");
                }
                String::new()
            }
            "else" => "else".into(),
            "endif" => "end".into(),
            "break" | "end" => "halt".into(),
            _ if line.is_empty() || line.starts_with('*') => String::new(),
            _ => command(line, manner, 0).unwrap_or_else(|| {
                lacks.push((number, format!("the command '{line}'")));
                String::new()
            }),
        };
        lines.push(translated);
    }
    // ROM lets the last `endif`s be left out.
    let opened = lines.iter().filter(|line| line.starts_with("if ")).count();
    let closed = lines.iter().filter(|line| *line == "end").count();
    for _ in closed..opened {
        lines.push("end".into());
    }
    (lines.join("\n"), lacks)
}

/// The DG variable for a word such as `$n`.
fn subject(word: &str) -> Option<&'static str> {
    // SMAUG writes `0.$n` so that only a player is found.
    match word.trim_start_matches("0.").as_bytes() {
        [b'$', code] => variable(char::from(*code)),
        _ => None,
    }
}

/// The DG variable for the character or object that a `$` code names.
fn variable(code: char) -> Option<&'static str> {
    match code.to_ascii_lowercase() {
        'i' => Some("self"),
        'n' => Some("actor"),
        't' => Some("victim"),
        'r' => Some("bystander"),
        'q' => Some("remembered"),
        'o' => Some("object"),
        'p' => Some("target"),
        _ => None,
    }
}

/// The DG text for a `$` code that stands for a pronoun.
fn pronoun(code: char) -> Option<&'static str> {
    match code {
        'e' => Some("%actor.heshe%"),
        'm' => Some("%actor.himher%"),
        's' => Some("%actor.hisher%"),
        'E' => Some("%victim.heshe%"),
        'M' => Some("%victim.himher%"),
        'S' => Some("%victim.hisher%"),
        'j' => Some("%self.heshe%"),
        'k' => Some("%self.himher%"),
        'l' => Some("%self.hisher%"),
        'J' => Some("%bystander.heshe%"),
        'K' => Some("%bystander.himher%"),
        'L' => Some("%bystander.hisher%"),
        _ => None,
    }
}

/// The DG text for any `$` code. One that means nothing stands for its own letter.
fn expand(code: char) -> String {
    if let Some(pronoun) = pronoun(code) {
        return pronoun.into();
    }
    let Some(who) = variable(code) else {
        return if code == 'A' { "a".into() } else { code.into() };
    };
    let field = match code {
        'o' | 'p' => "name.car",
        'O' | 'P' => "shortdesc",
        _ if code.is_uppercase() => "name",
        _ => "alias.car",
    };
    format!("%{who}.{field}%")
}

/// Translates text, turning its `$` codes into variables.
fn text(line: &str) -> String {
    let line = line.replace('%', "%%").replace("0.$", "$");
    let mut translated = String::new();
    let mut characters = line.chars();
    while let Some(character) = characters.next() {
        if character == '$'
            && let Some(code) = characters.next()
        {
            translated += &expand(code);
        } else {
            translated.push(character);
        }
    }
    translated
}

/// Translates a command's target. A `$` code becomes the character or object itself, not its name.
fn target(word: &str) -> String {
    subject(word).map_or_else(|| text(word), |who| format!("%{who}%"))
}

/// Translates one of the game's ordinary commands, which only a mobile has.
fn ordinary(word: &str, after: &str, line: &str, manner: Manner, depth: u8) -> Option<String> {
    if !manner.has_body {
        return match word {
            "say" => Some(format!("mecho %self.name% says, '{}'", text(after))),
            "emote" | "," => Some(format!("mecho %self.name% {}", text(after))),
            // What it has loaded lies in the room already.
            "drop" if depth == 0 => Some(String::new()),
            "give" if depth == 0 => {
                let (what, whom) = first_word(after);
                Some(format!("mforce {} get {}", target(whom), text(what)))
            }
            "c" | "cast" => Some(cast(after)),
            _ => None,
        };
    }
    Some(match word {
        "yell" => format!("shout {}", text(after)),
        "chat" => format!("gossip {}", text(after)),
        _ => match line.strip_prefix(',') {
            Some(emote) => format!("emote {}", text(emote.trim_start())),
            None => text(line),
        },
    })
}

fn cast(arguments: &str) -> String {
    let (spell, whom) = first_word(arguments);
    if arguments.starts_with('\'') {
        format!("dg_cast {}", text(arguments))
    } else {
        format!("dg_cast '{spell}' {}", target(whom))
    }
}

/// SMAUG's echoes may start with a colour, such as `_red`.
fn without_colour_word(arguments: &str, manner: Manner) -> &str {
    let (first, rest) = first_word(arguments);
    let is_a_colour = first.len() == 4 && first.starts_with(['_', '*']) && first.ends_with(char::is_lowercase);
    if manner.is_smaugs && is_a_colour { rest } else { arguments }
}

/// Translates a command, or returns `None` if it is a MOBprog command that DG has no match for.
fn command(line: &str, manner: Manner, depth: u8) -> Option<String> {
    #[rustfmt::skip]
    const COMMANDS: [&str; 32] = [
        "asound", "gecho", "zecho", "kill", "assist", "junk", "echo", "echoaround", "echoat", "mload", "oload", "purge",
        "goto", "at", "transfer", "gtransfer", "force", "cast", "damage", "remember", "forget", "delay", "cancel",
        "flee", "echozone", "restore", "openpassage", "closepassage", "sleep", "slay", "hunt", "nothing",
    ];
    let (word, after) = first_word(line);
    let word = word.to_lowercase();
    let (typed, after) = match (word.as_str(), word.strip_prefix("mp")) {
        ("mob", _) => first_word(after),
        ("mea", _) => ("echoat", after),
        ("mer", _) => ("echoaround", after),
        ("silent", _) if depth < MAX_NESTING => return command(after, manner, depth + 1),
        (_, Some(name)) => (name, after),
        (_, None) => return ordinary(&word, after, line, manner, depth),
    };
    let typed = typed.to_lowercase();
    let name = COMMANDS.into_iter().find(|name| name.starts_with(&typed))?;
    let after = if name.contains("echo") || name == "asound" { without_colour_word(after, manner) } else { after };
    let (first, rest) = first_word(after);
    let who = target(first);
    Some(match name {
        "asound" | "gecho" | "echo" | "junk" => format!("m{name} {}", text(after)),
        "zecho" | "echozone" => format!("mzoneecho %self.room% {}", text(after)),
        "echoat" => format!("msend {who} {}", text(rest)),
        "echoaround" | "force" | "kill" | "goto" | "purge" | "remember" | "delay" | "hunt" => {
            format!("m{name} {who} {}", text(rest))
        }
        "mload" => format!("mload mob {who}"),
        "oload" if !manner.has_body => format!("mload obj {who} %self.room%"),
        "oload" if rest.to_lowercase().contains('w') => format!("mload obj {who} %self% worn"),
        "oload" => format!("mload obj {who} {}", if rest.to_lowercase().contains('r') { "%self.room%" } else { "" }),
        "at" if depth < MAX_NESTING => format!("mat {who} {}", command(rest, manner, depth + 1)?),
        "transfer" | "gtransfer" => {
            format!("mteleport {who} {}", if rest.is_empty() { "%self.room%".into() } else { target(rest) })
        }
        "cast" => cast(after),
        "damage" if manner.is_smaugs => format!("mdamage {who} {}", text(rest)),
        "restore" => format!("mdamage {who} -{}", text(rest)),
        "slay" => format!("mdamage {who} {}", i32::MAX),
        "openpassage" => {
            let (to, way) = first_word(rest);
            format!("mdoor {who} {} room {}", direction(way)?, text(to))
        }
        "closepassage" => format!("mdoor {who} {} purge", direction(rest)?),
        // SMAUG counts in quarters of a second, and DG in tenths.
        "sleep" if manner.is_smaugs => format!("wait {}", first.parse::<u32>().unwrap_or(4).saturating_mul(5) / 2),
        "nothing" => String::new(),
        "damage" => {
            let (least, rest) = first_word(rest);
            let (most, kills) = first_word(rest);
            format!("mdamage {who} {least} {most} {}", if kills.is_empty() { "spare" } else { "" })
        }
        "forget" => "mforget %remembered%".into(),
        "cancel" => "mdelay 0".into(),
        "assist" | "flee" => format!("{name} {}", text(after)),
        _ => return None,
    })
}

/// The direction that SMAUG has this number for.
fn direction(number: &str) -> Option<&'static str> {
    Some(Direction::ALL.get(number.trim().parse::<usize>().ok()?)?.name())
}

/// Translates one of SMAUG's counts, such as `mobinroom(3001) > 0`, as far as it asks whether there is any.
fn presence(condition: &str) -> Option<String> {
    let (name, rest) = condition.split_once('(')?;
    let (vnum, comparison) = rest.split_once(')')?;
    let vnum: u32 = vnum.trim().parse().ok()?;
    let is_there = match name.trim() {
        "mobinroom" => format!("%self.room.has_mobile({vnum})%"),
        "ovnumroom" => format!("%self.room.contents({vnum})%"),
        "ovnuminv" | "ovnumcarry" => format!("%self.has_item({vnum})%"),
        _ => return None,
    };
    match comparison.replace(' ', "").as_str() {
        ">0" | ">=1" | "!=0" | "==1" => Some(is_there),
        "<1" | "==0" | "<=0" => Some(format!("!{is_there}")),
        _ => None,
    }
}

/// The parts of a condition such as `level($n) > 5`, `level $n > 5` or `rand 30`.
struct Check<'a> {
    name: &'a str,
    subject: Option<&'a str>,
    operator: Option<&'a str>,
    value: &'a str,
}

fn parse_check(input: &str) -> IResult<&str, Check<'_>> {
    let gap = || (space0, opt(is_a("()")), space0);
    let name = terminated(take_while1(char::is_alphanumeric), gap());
    let subject = terminated(recognize((char('$'), anychar)), gap());
    let operator = terminated(is_a("=!<>/&|"), space0);
    (name, opt(subject), opt(operator), rest)
        .map(|(name, subject, operator, value)| Check { name, subject, operator, value })
        .parse(input)
}

/// Translates a condition, or returns `None` if DG cannot test it.
fn check(condition: &str) -> Option<String> {
    if let Some(test) = presence(condition) {
        return Some(test);
    }
    let (_, parts) = parse_check(condition).ok()?;
    let Check { name, operator, .. } = parts;
    let who = parts.subject.and_then(subject).unwrap_or("self");
    let value = text(parts.value.trim_matches([')', ' ', '\'', '"']));
    let compared_with = |left: String, right: &str| match operator.unwrap_or("==") {
        "/" => Some(format!("{left} /= {right}")),
        "!/" => Some(format!("!({left} /= {right})")),
        "&" | "|" => None,
        sign => Some(format!("{left} {sign} {right}")),
    };
    let compared = |left: String| compared_with(left, &value);
    let field = |field: &str| format!("%{who}.{field}%");
    // Merc numbers its classes and sexes, where DG names them.
    let among = |names: &[&str], left: String| {
        let name = value.parse::<usize>().ok().and_then(|index| names.get(index).copied());
        compared_with(left, name.unwrap_or(&value))
    };
    match name.to_lowercase().as_str() {
        "rand" => Some(format!("%random.100% <= {value}")),
        "ispc" => Some(field("is_pc")),
        "isnpc" => Some(format!("%{who}% && !{}", field("is_pc"))),
        "isgood" => Some(format!("{} >= 350", field("align"))),
        "isevil" => Some(format!("{} <= -350", field("align"))),
        "isneutral" => Some(format!("{0} < 350 && {0} > -350", field("align"))),
        "isimmort" => Some(field("is_staff")),
        // No player here has chosen to fight others.
        "ispkill" => Some("0".into()),
        "isfight" => Some(field("fighting")),
        "ischarm" | "ischarmed" => Some(field("affect(charm)")),
        "isfollow" => Some(field("master")),
        "isactive" => Some(format!("{} != sleeping", field("pos"))),
        "isdelay" => Some(format!("{} > 0", field("timer"))),
        "isvisible" => Some(field("canbeseen")),
        "hastarget" => Some("%remembered%".into()),
        "istarget" => Some(format!("%remembered% == %{who}%")),
        "exists" => Some(format!("%{who}%")),
        "carries" => Some(field(&format!("has_item({value})"))),
        "wears" => Some(field(&format!("wears({value})"))),
        "affected" => Some(field(&format!("affect({value})"))),
        "isaffected" if operator == Some("==") => Some(field(&format!("affect({value})"))),
        "mobhere" => Some(format!("%self.room.has_mobile({value})%")),
        "objhere" => Some(format!("%self.room.contents({value})%")),
        "name" if operator.is_none() => Some(format!("{} /= {value}", field("alias"))),
        "name" => compared(field("alias")),
        "level" | "align" | "vnum" | "pos" | "race" | "clan" | "mana" | "str" | "int" | "wis" | "dex" | "con"
        | "cha" => compared(field(&name.to_lowercase())),
        "class" => among(&["mage", "cleric", "thief", "warrior"], field("class")),
        "sex" => among(&["neutral", "male", "female"], field("sex")),
        "number" => compared(field("vnum")),
        "objtype" => compared(field("type")),
        "room" | "inroom" => compared(field("room.vnum")),
        "goldamt" | "money" => compared(field("gold")),
        "hitprcnt" | "hpcnt" => compared(format!("(({} * 100) / {})", field("hitp"), field("maxhitp"))),
        "grpsize" => compared(format!("({} - 1)", field("party_size"))),
        "hour" | "time" => compared("%time.hour%".into()),
        "players" => compared("%self.room.players%".into()),
        "mobs" => compared("(%self.room.mobiles% - 1)".into()),
        "people" => compared("((%self.room.players% + %self.room.mobiles%) - 1)".into()),
        "objval0" | "objval1" | "objval2" | "objval3" => compared(field(&name[3..].to_lowercase())),
        _ => None,
    }
}
