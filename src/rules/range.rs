//! Shots and throws. Distance counts rooms along one direction.

/// The furthest that any weapon reaches, in rooms.
pub const LONGEST: u32 = 10;

/// The share of a blow's damage that is left at that distance, for a weapon that reaches from `min` to `max`.
pub fn factor(distance: u32, min: u32, max: u32) -> f64 {
    let share_of_max = |rooms: u32| f64::from(rooms) / f64::from(max);
    if distance < min {
        1.0 / 20.0
    } else if distance > max {
        0.0
    } else {
        (1.0 - share_of_max(distance)) * (1.0 + share_of_max(min))
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_bow_is_for_middle_and_long_range() {
        let percent = [0, 1, 2, 3, 4, 5].map(|distance| (super::factor(distance, 1, 4) * 100.0).round());
        assert_eq!(percent, [5.0, 94.0, 63.0, 31.0, 0.0, 0.0]);
    }
}
