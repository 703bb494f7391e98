//! Text with `%variables%` in it.

use nom::branch::alt;
use nom::bytes::complete::{is_not, tag, take_till1};
use nom::character::complete::{char, multispace1};
use nom::combinator::{eof, opt, peek, recognize};
use nom::multi::many0;
use nom::sequence::{delimited, preceded};
use nom::{IResult, Parser};

use super::{Field, mask};

/// Of brackets within the brackets of a field.
const MAX_NESTING: u8 = 6;

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Template(pub Vec<Piece>);

#[derive(Debug, Clone, PartialEq)]
pub enum Piece {
    Text(String),
    Variable(Path),
}

/// `%actor.eq(wield).vnum%`. Names are in lower case.
#[derive(Debug, Clone, PartialEq)]
pub struct Path {
    pub name: String,
    pub steps: Vec<Step>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Step {
    pub name: String,
    /// With none, the name is that of a variable kept on the thing.
    pub field: Option<Field>,
    pub argument: Template,
}

fn name(input: &str) -> IResult<&str, String> {
    take_till1(|character: char| "%.()".contains(character) || character.is_whitespace())
        .map(|name| mask::bare(name).to_lowercase())
        .parse(input)
}

/// Up to the bracket that closes the one before it.
fn bracketed(input: &str, depth: u8) -> IResult<&str, &str> {
    if depth >= MAX_NESTING {
        return recognize(opt(is_not(")"))).parse(input);
    }
    recognize(many0(alt((is_not("()"), recognize((char('('), |inner| bracketed(inner, depth + 1), opt(char(')'))))))))
        .parse(input)
}

fn path(input: &str, depth: u8) -> IResult<&str, Path> {
    let argument = delimited(char('('), |inner| bracketed(inner, 0), opt(char(')')));
    let step = preceded(char('.'), (name, opt(argument))).map(|(name, argument)| Step {
        field: name.parse().ok(),
        name,
        argument: argument
            .filter(|_| depth < MAX_NESTING)
            .map_or_else(Template::default, |text| Template::nested(text, depth + 1)),
    });
    let (rest, (name, steps)) = preceded(char('%'), (name, many0(step))).parse(input)?;
    // The closing sign is often forgotten, and "50% of" has none.
    let (rest, _) = if steps.is_empty() {
        alt((tag("%"), eof)).parse(rest)
    } else {
        alt((tag("%"), eof, peek(multispace1))).parse(rest)
    }?;
    Ok((rest, Path { name, steps }))
}

impl Template {
    pub fn parse(text: &str) -> Template {
        Template::nested(text, 0)
    }

    fn nested(text: &str, depth: u8) -> Template {
        let literal = |text: &str| Piece::Text(text.into());
        let piece = alt((
            is_not("%").map(literal),
            tag("%%").map(|_| literal("%")),
            (|input| path(input, depth)).map(Piece::Variable),
            tag("%").map(literal),
        ));
        Template(many0(piece).parse(text).map_or_else(|_| Vec::new(), |(_, pieces)| pieces))
    }

    /// At any depth.
    pub fn paths(&self) -> Vec<&Path> {
        let own = self.0.iter().filter_map(|piece| if let Piece::Variable(path) = piece { Some(path) } else { None });
        own.flat_map(|path| path.steps.iter().flat_map(|step| step.argument.paths()).chain([path])).collect()
    }

    /// With a `%` in the place of each variable, for reading what is known before it runs.
    pub fn outline(&self) -> String {
        self.0.iter().map(|piece| if let Piece::Text(text) = piece { text } else { "%" }).collect()
    }
}
