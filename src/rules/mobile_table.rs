//! What a mobile of each level is like unless its builder says otherwise: the Nilgiri primer's figures.

use super::Dice;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Row {
    pub thac0: i32,
    pub ac: i32,
    pub hp: Dice,
    pub damage: Dice,
}

const fn row(thac0: i32, ac: i32, hp: (u32, u32, i32), damage: (u32, u32, i32)) -> Row {
    Row { thac0, ac, hp: Dice::new(hp.0, hp.1, hp.2), damage: Dice::new(damage.0, damage.1, damage.2) }
}

const ROWS: [Row; 31] = [
    row(20, 10, (1, 8, 2), (1, 4, 0)),
    row(20, 9, (1, 12, 10), (1, 5, 0)),
    row(19, 8, (1, 12, 22), (1, 6, 0)),
    row(18, 7, (1, 12, 35), (1, 7, 0)),
    row(17, 6, (1, 12, 47), (1, 8, 0)),
    row(16, 5, (1, 12, 60), (2, 4, 0)),
    row(15, 4, (1, 12, 72), (1, 8, 1)),
    row(14, 4, (1, 12, 85), (2, 4, 1)),
    row(13, 3, (1, 12, 97), (2, 5, 1)),
    row(12, 3, (1, 12, 110), (2, 5, 1)),
    row(11, 2, (1, 12, 122), (2, 6, 1)),
    row(10, 2, (1, 12, 135), (2, 6, 1)),
    row(9, 2, (1, 12, 147), (2, 7, 1)),
    row(8, 2, (1, 12, 160), (2, 7, 1)),
    row(7, 1, (1, 12, 172), (2, 8, 1)),
    row(6, 1, (1, 12, 185), (2, 8, 2)),
    row(5, 1, (1, 12, 197), (2, 8, 2)),
    row(4, 1, (1, 12, 210), (3, 6, 2)),
    row(3, 0, (1, 12, 222), (3, 6, 2)),
    row(2, 0, (1, 12, 235), (3, 6, 3)),
    row(1, 0, (1, 12, 247), (3, 6, 4)),
    row(0, -1, (3, 30, 260), (3, 7, 4)),
    row(0, -1, (4, 12, 350), (3, 8, 4)),
    row(0, -2, (4, 12, 400), (3, 8, 4)),
    row(0, -3, (4, 12, 450), (3, 8, 4)),
    row(0, -4, (4, 12, 500), (4, 6, 4)),
    row(0, -6, (4, 12, 550), (4, 6, 4)),
    row(0, -7, (4, 12, 600), (4, 6, 4)),
    row(0, -8, (4, 12, 650), (4, 6, 5)),
    row(0, -9, (2, 100, 700), (4, 7, 5)),
    row(0, -10, (1, 100, 900), (4, 8, 5)),
];

/// Past the table's end at level 30, each level adds 100 hit points and 1 damage, and takes 1 off THAC0.
pub fn for_level(level: i32) -> Row {
    match level - 30 {
        ..=0 => ROWS[level.max(0) as usize],
        beyond => row(-beyond, -10, (1, 100, 900 + 100 * beyond), (4, 8, 5 + beyond)),
    }
}
