//! Creatures are tougher the deeper they are found.

/// A mobile's three depth stats. They are apart from the ATK and INT of the combat formulas.
#[derive(Debug, Clone, Copy, Default, PartialEq, serde::Deserialize, schemars::JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Depth {
    /// Raises its damage; 0 by default.
    pub atk: u16,
    /// Raises its hit points; 0 by default.
    pub con: u16,
    /// Shortens its cooldowns; 0 by default.
    pub int: u16,
}

const CEILING: f64 = 0.7;

/// The share by which a depth stat changes what it governs. It never reaches 0.7.
pub fn effect(stat: u16) -> f64 {
    CEILING * f64::from(stat) / (f64::from(stat) + 50.0)
}

/// How far something that grows with depth has come towards its limit after so many floors: from 0, and never to 1.
pub fn progress(floors: u32, per_floor: u16) -> f64 {
    effect(Depth::default().on_floor(floors, per_floor.max(1)).con) / CEILING
}

impl Depth {
    /// The stats on that floor of a dungeon, where each floor adds `per_floor` to all three.
    pub fn on_floor(self, floor: u32, per_floor: u16) -> Depth {
        let floor = u16::try_from(floor).unwrap_or(u16::MAX);
        let more = floor.saturating_mul(per_floor);
        Depth {
            atk: self.atk.saturating_add(more),
            con: self.con.saturating_add(more),
            int: self.int.saturating_add(more),
        }
    }

    pub fn damage_factor(self) -> f64 {
        1.0 + effect(self.atk)
    }

    pub fn hit_point_factor(self) -> f64 {
        1.0 + effect(self.con)
    }

    pub fn cooldown_factor(self) -> f64 {
        1.0 - effect(self.int)
    }

    pub fn xp_factor(self) -> f64 {
        self.damage_factor().midpoint(self.hit_point_factor())
    }
}

impl std::fmt::Display for Depth {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let [atk, con, int] = [self.atk, self.con, self.int].map(|stat| (effect(stat) * 100.0).round());
        write!(f, "damage +{atk}%, hit points +{con}%, cooldowns -{int}%")
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_curve_meets_its_two_points_and_has_a_ceiling() {
        assert_eq!([0, 20, 50].map(|stat| (super::effect(stat) * 100.0).round()), [0.0, 20.0, 35.0]);
        assert!(super::effect(u16::MAX) < 0.7);
    }
}
