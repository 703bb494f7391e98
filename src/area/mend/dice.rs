//! Dice with another average and the same shape: as many dice where that can be, and a bonus in the same proportion.

use std::ops::RangeInclusive;

use crate::rules::Dice;

/// The dice of that shape whose average is within the range, and as near as can be to what it was.
pub fn within(dice: Dice, range: RangeInclusive<f64>) -> Option<Dice> {
    let average = dice.average();
    if range.contains(&average) {
        return Some(dice);
    }
    let target = if average > *range.end() { *range.end() } else { *range.start() };
    let is_rolled = dice.count() > 0 && dice.sides() > 1;
    let factor = target / average.max(0.5);
    // Dice that cannot keep their number lose as much of it as of their sides.
    let fewer = (f64::from(dice.count()) * factor.sqrt()).round().clamp(1.0, dice.count().max(1).into()) as u32;
    let counts = [dice.count()].into_iter().chain((1..=fewer).rev());
    for count in counts {
        let near = if is_rolled { rolled(dice, count, target) } else { fixed(dice, count, target) };
        let fitting = near.into_iter().filter(|candidate| range.contains(&candidate.average()));
        let gap = |candidate: &Dice| (candidate.average() - target).abs();
        if let Some(best) = fitting.min_by(|one, other| gap(one).total_cmp(&gap(other))) {
            return Some(best);
        }
    }
    None
}

/// Dice such as `1d1+600` stand for one number, which is changed in the bonus.
fn fixed(dice: Dice, count: u32, target: f64) -> Vec<Dice> {
    let base = Dice::new(count, dice.sides(), 0).average();
    let bonuses = around(target - base).filter(|&bonus| bonus >= 0);
    bonuses.filter_map(|bonus| Dice::checked(count.into(), dice.sides().into(), bonus).ok()).collect()
}

/// So many dice whose average is near the target. The best in shape come first.
fn rolled(dice: Dice, count: u32, target: f64) -> Vec<Dice> {
    let old_bonus = i64::from(dice.bonus());
    let of_dice = dice.average() - dice.bonus() as f64;
    let share_of_dice = if dice.average() > 0.0 { of_dice / dice.average() } else { 1.0 };
    // A penalty that is nearly as large as the dice would make them huge.
    let ideal_sides = 2.0 * target * share_of_dice.min(2.0) / f64::from(count) - 1.0;
    let shrinks = target < dice.average();

    let mut near = Vec::new();
    for sides in around(ideal_sides).map(|sides| sides.max(2)) {
        let sides = if shrinks { sides.min(dice.sides().into()) } else { sides.max(dice.sides().into()) };
        let rest = target - f64::from(count) * (sides + 1) as f64 / 2.0;
        for bonus in around(rest) {
            let bonus = match old_bonus {
                0 => 0,
                1.. if shrinks => bonus.clamp(0, old_bonus),
                1.. => bonus.max(old_bonus),
                _ => bonus.min(0),
            };
            near.extend(Dice::checked(count.into(), sides, bonus));
        }
    }
    near
}

/// The whole numbers on either side, with the nearer first.
fn around(number: f64) -> impl Iterator<Item = i64> {
    [number.round(), number.floor(), number.ceil()].into_iter().map(|whole| whole as i64)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn at_most(dice: &str, most: f64) -> String {
        within(dice.parse().unwrap(), 0.0..=most).unwrap().to_string()
    }

    #[test]
    fn dice_keep_their_number_and_the_share_of_their_bonus() {
        assert_eq!(at_most("3d6", 6.5), "3d3");
        assert_eq!(at_most("2d8+6", 9.5), "2d5+3");
        assert_eq!(at_most("1d1+600", 160.6), "1d1+159");
        assert_eq!(at_most("10d10", 4.5), "3d2");
        assert_eq!(within("2d4+10".parse().unwrap(), 45.0..=75.0).unwrap().to_string(), "2d14+30");
    }

    proptest! {
        #[test]
        fn any_dice_can_be_brought_within_a_quarter_of_any_row(
            count in 0..200u32, sides in 0..500u32, bonus in -300..30_000i32, halves in 5..2000u32,
        ) {
            let row = f64::from(halves) / 2.0;
            let range = row * 0.75..=row * 1.25;
            let mended = within(Dice::new(count, sides, bonus), range.clone());
            prop_assert!(mended.is_some_and(|dice| range.contains(&dice.average())), "{mended:?}");
        }
    }
}
