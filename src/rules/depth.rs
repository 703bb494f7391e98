//! Creatures are tougher the deeper they are found.

const STAT_A_FLOOR: u32 = 5;

/// What hit points, damage and XP are multiplied by on that floor. It never reaches 1.7.
pub fn factor(floor: u32) -> f64 {
    let stat = f64::from(floor * STAT_A_FLOOR);
    1.0 + 0.7 * stat / (stat + 50.0)
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_curve_meets_its_two_points() {
        assert_eq!([0, 4, 10].map(|floor| (super::factor(floor) * 100.0).round()), [100.0, 120.0, 135.0]);
    }
}
