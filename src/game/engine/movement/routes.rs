//! Routes as players type them, such as `3n2e`.

use crate::rules::{Channel, Direction, Named};
use crate::world::World;

/// The most steps in one route.
pub const MOST_STEPS: u32 = 200;

/// So many steps in one direction.
pub type Leg = (Direction, u32);

/// Reads `3n2e`, `3 north, east` or the like. It is `None` if that is no route.
pub fn parse(typed: &str) -> Option<Vec<Leg>> {
    let typed = typed.to_lowercase();
    let is_gap = |letter: char| letter.is_whitespace() || matches!(letter, ',' | ';' | '.');
    let mut rest = typed.trim_start_matches(is_gap);
    let mut legs = Vec::new();
    while !rest.is_empty() {
        let after_digits = rest.trim_start_matches(|letter: char| letter.is_ascii_digit());
        let digits = &rest[..rest.len() - after_digits.len()];
        // A count that is too large to read is too large to run.
        let count = if digits.is_empty() { 1 } else { digits.parse().unwrap_or(u32::MAX) };
        let (way, after) = direction_at(after_digits.trim_start())?;
        if count == 0 {
            return None;
        }
        legs.push((way, count));
        rest = after.trim_start_matches(is_gap);
    }
    (!legs.is_empty()).then_some(legs)
}

/// The longest name of a direction that the text starts with, and the text after it.
fn direction_at(text: &str) -> Option<(Direction, &str)> {
    let names = Direction::ALL.iter().flat_map(|&way| [(way, way.name()), (way, way.short())]);
    let found = names.filter_map(|(way, name)| Some((way, text.strip_prefix(name)?)));
    found.min_by_key(|(_, rest)| rest.len())
}

pub fn legs_of(steps: &[Direction]) -> Vec<Leg> {
    steps.chunk_by(|step, next| step == next).map(|run| (run[0], run.len() as u32)).collect()
}

/// A route in the form that `parse` reads.
pub fn written(legs: impl IntoIterator<Item = Leg>) -> String {
    let mut text = String::new();
    for (way, count) in legs {
        // Without its count, an `e` after an `n` would read as northeast.
        let would_join = text.ends_with(['n', 's']) && matches!(way, Direction::East | Direction::West);
        if count > 1 || would_join {
            text += &count.to_string();
        }
        text += way.short();
    }
    text
}

/// A route in words, as in "3 north, east".
pub fn spoken(legs: &[Leg]) -> String {
    let leg = |&(way, count): &Leg| if count == 1 { way.to_string() } else { format!("{count} {way}") };
    legs.iter().map(leg).collect::<Vec<_>>().join(", ")
}

/// The two directions whose letters make up a diagonal's.
pub fn halves(way: Direction) -> Option<[Direction; 2]> {
    match way {
        Direction::Northeast => Some([Direction::North, Direction::East]),
        Direction::Northwest => Some([Direction::North, Direction::West]),
        Direction::Southeast => Some([Direction::South, Direction::East]),
        Direction::Southwest => Some([Direction::South, Direction::West]),
        _ => None,
    }
}

/// The command that follows a route. It is `walk` in a game that has a use of its own for `run`.
pub fn verb(world: &World) -> &'static str {
    let atlas = &world.atlas;
    let is_own_word = atlas.rules.words.commands().iter().any(|(word, _)| word.eq_ignore_ascii_case("run"));
    let is_own_command = atlas.rules.commands.iter().any(|command| command.name == "run");
    let is_move = atlas.powers.iter().any(|power| power.verb() == Some("run"));
    let is_channel = atlas.rules.channel(&Channel::new("run")).is_some();
    if is_own_word || is_own_command || is_move || is_channel { "walk" } else { "run" }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn a_printed_route_reads_back_as_it_was(steps in prop::collection::vec(prop::sample::select(Direction::ALL), 1..40)) {
            let legs = legs_of(&steps);
            prop_assert_eq!(parse(&written(legs.clone())), Some(legs.clone()));
            prop_assert_eq!(parse(&spoken(&legs)), Some(legs));
        }
    }
}
