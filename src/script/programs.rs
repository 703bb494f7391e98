//! Merc's and ROM's MOBprogs, put into DG line for line.

use nom::bytes::complete::{is_a, take_while1};
use nom::character::complete::space0;
use nom::combinator::{opt, rest};
use nom::sequence::terminated;
use nom::{IResult, Parser};

use super::first_word;

/// The DG script, and what could not be put into it, by line.
pub fn translate(program: &str) -> (String, Vec<(u32, String)>) {
    let (mut lines, mut lacks, mut test) = (Vec::<String>::new(), Vec::new(), 0);
    for (line, number) in program.lines().map(str::trim).zip(0..) {
        let (word, after) = first_word(line);
        let mut or_note = |translated: Option<String>, what: &str, instead: &str| {
            translated.unwrap_or_else(|| {
                lacks.push((number, format!("the {what} '{after}'")));
                instead.into()
            })
        };
        let translated = match word.to_lowercase().as_str() {
            "if" => {
                test = lines.len();
                format!("if ({})", or_note(check(after), "check", "0"))
            }
            join @ ("or" | "and") => {
                let (sign, more) = (if join == "or" { "||" } else { "&&" }, or_note(check(after), "check", "0"));
                if let Some(line) = lines.get_mut(test).filter(|line| line.starts_with("if ")) {
                    *line = format!("if ({} {sign} ({more}))", &line[3..]);
                }
                String::new()
            }
            "else" => "else".into(),
            "endif" => "end".into(),
            "break" | "end" => "halt".into(),
            _ if line.is_empty() || line.starts_with('*') => String::new(),
            _ => command(line, 0).unwrap_or_else(|| {
                lacks.push((number, format!("the command '{line}'")));
                String::new()
            }),
        };
        lines.push(translated);
    }
    // ROM lets the last `endif`s be left out.
    let open = lines
        .iter()
        .filter(|line| line.starts_with("if "))
        .count()
        .saturating_sub(lines.iter().filter(|line| *line == "end").count());
    lines.extend(vec!["end".to_owned(); open]);
    (lines.join("\n"), lacks)
}

fn subject(code: &str) -> Option<&'static str> {
    let index =
        "intrqop".find(code.strip_prefix('$').filter(|letter| letter.len() == 1)?.to_ascii_lowercase().as_str())?;
    Some(["self", "actor", "victim", "bystander", "remembered", "object", "target"][index])
}

/// With its `$` codes as variables.
fn text(line: &str) -> String {
    let line = line.replace('%', "%%");
    let (mut all, mut characters) = (String::new(), line.chars());
    while let Some(character) = characters.next() {
        let Some(code) = (character == '$').then(|| characters.next()).flatten() else {
            all.push(character);
            continue;
        };
        let pronoun = "emsEMSjklJKL".find(code).map(|at| {
            format!("%{}.{}%", ["actor", "victim", "self", "bystander"][at / 3], ["heshe", "himher", "hisher"][at % 3])
        });
        let field = match code {
            'o' | 'p' => "name.car",
            'O' | 'P' => "shortdesc",
            _ if code.is_uppercase() => "name",
            _ => "alias.car",
        };
        let name = subject(&format!("${code}")).map(|who| format!("%{who}.{field}%"));
        all += &pronoun.or(name).unwrap_or(if "aA".contains(code) { "a".into() } else { code.into() });
    }
    all
}

fn target(word: &str) -> String {
    subject(word).map_or_else(|| text(word), |who| format!("%{who}%"))
}

fn command(line: &str, depth: u8) -> Option<String> {
    #[rustfmt::skip]
    const COMMANDS: [&str; 24] = [
        "asound", "gecho", "zecho", "kill", "assist", "junk", "echo", "echoaround", "echoat", "mload", "oload", "purge", "goto", "at",
        "transfer", "gtransfer", "force", "cast", "damage", "remember", "forget", "delay", "cancel", "flee",
    ];
    let (word, after) = first_word(line);
    let word = word.to_lowercase();
    let (typed, after) = match word.strip_prefix("mp") {
        _ if word == "mob" => first_word(after),
        Some(name) => (name, after),
        None if word == "yell" => return Some(format!("shout {}", text(after))),
        None if word == "chat" => return Some(format!("gossip {}", text(after))),
        None => return Some(text(line)),
    };
    let (name, (first, rest)) =
        (COMMANDS.into_iter().find(|name| name.starts_with(&typed.to_lowercase()))?, first_word(after));
    let who = target(first);
    Some(match name {
        "asound" | "gecho" | "echo" | "junk" => format!("m{name} {}", text(after)),
        "zecho" => format!("mzoneecho %self.room% {}", text(after)),
        "echoat" => format!("msend {who} {}", text(rest)),
        "echoaround" | "force" | "kill" | "goto" | "purge" | "remember" | "delay" => {
            format!("m{name} {who} {}", text(rest))
        }
        "mload" => format!("mload mob {who}"),
        "oload" => format!("mload obj {who} {}", if rest.to_lowercase().contains('r') { "%self.room%" } else { "" }),
        "at" if depth < 4 => format!("mat {who} {}", command(rest, depth + 1)?),
        "transfer" | "gtransfer" => {
            format!("mteleport {who} {}", if rest.is_empty() { "%self.room%".into() } else { target(rest) })
        }
        "cast" if after.starts_with('\'') => format!("dg_cast {}", text(after)),
        "cast" => format!("dg_cast '{first}' {}", target(rest)),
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

/// The name, the subject, the operator and the value: `level($n) > 5`, `level $n > 5` or `rand 30`.
type Check<'a> = (&'a str, Option<&'a str>, Option<&'a str>, &'a str);

fn check_parts(input: &str) -> IResult<&str, Check<'_>> {
    let gap = || (space0, opt(is_a("()")), space0);
    let who = nom::combinator::recognize((nom::character::complete::char('$'), nom::character::complete::anychar));
    (
        terminated(take_while1(char::is_alphanumeric), gap()),
        opt(terminated(who, gap())),
        opt(terminated(is_a("=!<>/&|"), space0)),
        rest,
    )
        .parse(input)
}

fn check(condition: &str) -> Option<String> {
    let (_, (name, who, operator, value)) = check_parts(condition).ok()?;
    let (who, value) = (who.and_then(subject).unwrap_or("self"), text(value.trim_matches([')', ' ', '\'', '"'])));
    let compared = |left: String| match operator.unwrap_or("==") {
        "/" => Some(format!("{left} /= {value}")),
        "!/" => Some(format!("!({left} /= {value})")),
        "&" | "|" => None,
        sign => Some(format!("{left} {sign} {value}")),
    };
    let field = |field: &str| format!("%{who}.{field}%");
    let among = |names: &str, field: String| {
        compared(field.clone())
            .zip(value.parse::<usize>().ok().and_then(|index| names.split(' ').nth(index)))
            .map(|(test, name)| test.replace(&format!(" {value}"), &format!(" {name}")))
            .or(compared(field))
    };
    match name.to_lowercase().as_str() {
        "rand" => Some(format!("%random.100% <= {value}")),
        "ispc" => Some(field("is_pc")),
        "isnpc" => Some(format!("%{who}% && !{}", field("is_pc"))),
        "isgood" => Some(format!("{} >= 350", field("align"))),
        "isevil" => Some(format!("{} <= -350", field("align"))),
        "isneutral" => Some(format!("{0} < 350 && {0} > -350", field("align"))),
        "isimmort" => Some(field("is_staff")),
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
        "mobhere" => Some(format!("%self.room.has_mobile({value})%")),
        "objhere" => Some(format!("%self.room.contents({value})%")),
        "name" if operator.is_none() => Some(format!("{} /= {value}", field("alias"))),
        "name" => compared(field("alias")),
        "level" | "align" | "vnum" | "pos" => compared(field(&name.to_lowercase())),
        "class" => among("mage cleric thief warrior", field("class")),
        "sex" => among("neutral male female", field("sex")),
        "number" => compared(field("vnum")),
        "objtype" => compared(field("type")),
        "room" | "inroom" => compared(field("room.vnum")),
        "goldamt" | "money" => compared(field("gold")),
        "hitprcnt" | "hpcnt" => compared(format!("(({} * 100) / {})", field("hitp"), field("maxhitp"))),
        "grpsize" => compared(format!("({} - 1)", field("party_size"))),
        "hour" => compared("%time.hour%".into()),
        "players" => compared("%self.room.players%".into()),
        "mobs" => compared("(%self.room.mobiles% - 1)".into()),
        "people" => compared("((%self.room.players% + %self.room.mobiles%) - 1)".into()),
        "objval0" | "objval1" | "objval2" | "objval3" => compared(field(&name[3..].to_lowercase())),
        _ => None,
    }
}
