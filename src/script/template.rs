//! Text with `%variables%` in it.

use nom::branch::alt;
use nom::bytes::complete::{is_not, tag, take_till1};
use nom::character::complete::{char, multispace1};
use nom::combinator::{eof, opt, peek, recognize};
use nom::multi::many0;
use nom::sequence::{delimited, preceded};
use nom::{IResult, Parser};

use super::{Field, mask};

/// How deep brackets may nest within the brackets of a field.
const MAX_NESTING: u8 = 6;

/// A line of script, split into plain text and the variables that are filled in when it runs.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Template(pub Vec<Piece>);

/// One part of a template.
#[derive(Debug, Clone, PartialEq)]
pub enum Piece {
    Text(String),
    Variable(Path),
}

/// A variable and the fields that are read from it, as in `%actor.eq(wield).vnum%`. Names are in lower case.
#[derive(Debug, Clone, PartialEq)]
pub struct Path {
    pub name: String,
    pub steps: Vec<Step>,
}

/// One field of a path, such as `eq(wield)`.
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

/// Reads up to the bracket that closes the one before the input.
fn bracketed(input: &str, depth: u8) -> IResult<&str, &str> {
    if depth >= MAX_NESTING {
        return recognize(opt(is_not(")"))).parse(input);
    }
    let inner_pair = recognize((char('('), |inner| bracketed(inner, depth + 1), opt(char(')'))));
    recognize(many0(alt((is_not("()"), inner_pair)))).parse(input)
}

fn path(input: &str, depth: u8) -> IResult<&str, Path> {
    let argument = delimited(char('('), |inner| bracketed(inner, 0), opt(char(')')));
    let step = preceded(char('.'), (name, opt(argument))).map(|(name, argument)| {
        let argument = match argument {
            Some(text) if depth < MAX_NESTING => Template::nested(text, depth + 1),
            _ => Template::default(),
        };
        Step { field: name.parse().ok(), name, argument }
    });
    let (rest, (name, steps)) = preceded(char('%'), (name, many0(step))).parse(input)?;
    // The closing sign is often forgotten, and "50% of" has none.
    let (rest, _) = if steps.is_empty() {
        alt((tag("%"), eof)).parse(rest)?
    } else {
        alt((tag("%"), eof, peek(multispace1))).parse(rest)?
    };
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
        match many0(piece).parse(text) {
            Ok((_, pieces)) => Template(pieces),
            Err(_) => Template::default(),
        }
    }

    /// Every path in it, including those in the arguments of fields.
    pub fn paths(&self) -> Vec<&Path> {
        let mut paths = Vec::new();
        for piece in &self.0 {
            let Piece::Variable(path) = piece else { continue };
            for step in &path.steps {
                paths.extend(step.argument.paths());
            }
            paths.push(path);
        }
        paths
    }

    /// The text with a `%` in the place of each variable, which is all that is known before it runs.
    pub fn outline(&self) -> String {
        self.0.iter().map(|piece| if let Piece::Text(text) = piece { text } else { "%" }).collect()
    }
}
