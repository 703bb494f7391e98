//! The expression that narrows what a Circle shop buys, such as `ruby | emerald` or `sword & ^MAGIC`.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::is_not;
use nom::character::complete::{one_of, space0};
use nom::combinator::opt;
use nom::multi::separated_list1;
use nom::sequence::{delimited, preceded};

use crate::area::legacy::dialect::Anti;
use crate::area::{ObjectFlag, ObjectProto};
use crate::rules::Named;

const MAX_DEPTH: usize = 20;

/// The rest of the expression, and whether the part that was read holds for the object.
type Truth<'a> = nom::IResult<&'a str, bool, ()>;

/// Whether the object fits the expression. One that cannot be read accepts nothing.
pub fn accepts(expression: &str, object: &ObjectProto) -> bool {
    any_of(expression, object, 0).is_ok_and(|(_, truth)| truth)
}

fn any_of<'a>(input: &'a str, object: &ObjectProto, depth: usize) -> Truth<'a> {
    let all_of = separated_list1((space0, one_of("&*")), |input| term(input, object, depth))
        .map(|terms| !terms.contains(&false));
    separated_list1((space0, one_of("|+")), all_of).map(|terms| terms.contains(&true)).parse(input)
}

fn term<'a>(input: &'a str, object: &ObjectProto, depth: usize) -> Truth<'a> {
    if depth > MAX_DEPTH {
        return Err(nom::Err::Failure(()));
    }
    alt((
        preceded(one_of("^'"), |input| term(input, object, depth + 1)).map(|truth: bool| !truth),
        delimited(one_of("([{"), |input| any_of(input, object, depth + 1), opt((space0, one_of(")]}")))),
        is_not(" &*|+()[]{}").map(|word| holds(word, object)),
    ))
    .parse(input.trim_start())
}

/// Whether the object has the flag that a word in capitals names, or else has the word as a keyword.
fn holds(word: &str, object: &ObjectProto) -> bool {
    let flag = match word {
        "NO_DROP" => Some(ObjectFlag::Cursed),
        "BLESS" => Some(ObjectFlag::Blessed),
        _ if word == word.to_uppercase() => ObjectFlag::from_name(word),
        _ => None,
    };
    if let Some(flag) = flag {
        object.has(flag)
    } else if let Some(anti) = word.strip_prefix("ANTI_").and_then(Anti::from_name) {
        object.restriction.excludes(anti.name())
    } else {
        object.keywords.split(' ').any(|keyword| keyword.eq_ignore_ascii_case(word))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_flags_and_operators() {
        let plain = ObjectProto::plain(Default::default(), "ring ruby".into(), "a ring".into(), Default::default());
        let ring = ObjectProto { flags: ObjectFlag::Magic.into(), ..plain };
        for (expression, truth) in
            [("emerald | ruby", true), ("ruby&^MAGIC", false), ("^(opal+jet) * MAGIC", true), ("(((", false)]
        {
            assert_eq!(accepts(expression, &ring), truth, "{expression}");
        }
    }
}
