//! The Nilgiri primer's limits on gear, by band of levels.

#[derive(Debug, Clone, Copy)]
pub struct Band {
    top_level: i32,
    /// The highest average of a one-handed weapon.
    pub weapon_damage: f64,
    pub armor: i32,
}

const BANDS: [Band; 6] = [
    Band { top_level: 4, weapon_damage: 4.5, armor: 2 },
    Band { top_level: 9, weapon_damage: 6.5, armor: 4 },
    Band { top_level: 14, weapon_damage: 9.5, armor: 6 },
    Band { top_level: 19, weapon_damage: 12.5, armor: 7 },
    Band { top_level: 24, weapon_damage: 15.5, armor: 8 },
    Band { top_level: 30, weapon_damage: 18.5, armor: 9 },
];

pub fn band(level: i32) -> Band {
    BANDS.into_iter().find(|band| level <= band.top_level).unwrap_or(BANDS[5])
}
