//! `simulate --bosses`: each boss against a party of its level, which answers its warnings and then does not.

use serde::Serialize;

use crate::area::MobileProto;
use crate::cli::print;
use crate::game::simulation::{Contender, Foe, Play, Simulator, Tally};
use crate::rules::Vnum;

/// How one boss fared.
#[derive(Serialize)]
pub struct Row {
    vnum: Vnum,
    name: String,
    answering: Tally,
    ignoring: Tally,
}

/// The fights are on the floor where the boss lives.
pub fn fight(simulator: &mut Simulator, boss: &MobileProto, party: &[Contender], fights: u32) -> Result<Row, String> {
    simulator.move_to_floor_of(boss.vnum);
    let mut run = |play: Play| {
        let party: Vec<Contender> =
            party.iter().map(|member| Contender { play: play.clone(), ..member.clone() }).collect();
        simulator.run(&party, Foe::Written(boss.vnum), fights)
    };
    Ok(Row { vnum: boss.vnum, name: boss.name.clone(), answering: run(Play::Well)?, ignoring: run(Play::Heedless)? })
}

pub fn report(rows: &[Row]) {
    if rows.is_empty() {
        return print("No mobile of these areas has phases, so there is no boss.");
    }
    print("   Vnum  Level  Floor  Wins, answering  Rounds  Wins, ignoring  Name");
    for Row { vnum, name, answering, ignoring } in rows {
        let Tally { level, floor, rounds, .. } = answering;
        let [heeding, heedless] = [answering, ignoring].map(|tally| tally.wins * 100.0);
        print(&format!("{vnum:>7}  {level:>5}  {floor:>5}  {heeding:>14.0}%  {rounds:>6}  {heedless:>13.0}%  {name}"));
    }
}
