//! The behaviours that Merc and ROM name, and the file that gives them to a Diku or CircleMUD world.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use super::files::TextFile;
use super::native::Document;
use super::{Atlas, Findings, RoomFlag};
use crate::rules::{Named, Vnum, named};

pub const FILE: &str = "specials.toml";

named! {
    pub enum Special as "special" {
        CastMage, CastCleric, CastUndead, CastJudge, CastAdept,
        BreathAny, BreathFire, BreathGas, BreathAcid, BreathFrost, BreathLightning,
        Thief, Poison, Guard, Executioner, Fido, Janitor, Mayor, Nasty, TrollMember, OgreMember, Patrolman,
    }
}

impl Special {
    /// What it uses in a fight, each from the level before it.
    pub fn powers(self) -> &'static [(i32, &'static str)] {
        #[rustfmt::skip]
        const BREATHS: [(i32, &str); 5] = [(0, "fire breath"), (0, "gas breath"), (0, "acid breath"), (0, "frost breath"), (0, "lightning breath")];
        match self {
            Special::CastMage => &[
                (0, "magic missile"),
                (3, "chill touch"),
                (5, "blindness"),
                (11, "colour spray"),
                (13, "energy drain"),
                (15, "fireball"),
            ],
            Special::CastCleric => {
                &[(0, "cure light"), (3, "blindness"), (7, "earthquake"), (12, "curse"), (15, "harm")]
            }
            Special::CastUndead => &[
                (0, "curse"),
                (6, "chill touch"),
                (9, "blindness"),
                (12, "poison"),
                (15, "energy drain"),
                (18, "harm"),
            ],
            Special::CastJudge => &[(0, "lightning bolt")],
            Special::Poison => &[(0, "poison")],
            Special::BreathAny => &BREATHS,
            Special::BreathFire
            | Special::BreathGas
            | Special::BreathAcid
            | Special::BreathFrost
            | Special::BreathLightning => std::slice::from_ref(&BREATHS[self as usize - Special::BreathFire as usize]),
            _ => &[],
        }
    }
}

/// `[mobiles]` gives vnums their specials, and `[rooms]` gives them a flag.
pub fn bind(path: &Path, atlas: &mut Atlas, findings: &mut Findings) {
    let Some(file) = TextFile::read(path, findings) else { return };
    let Some(mut document) = Document::parse(&file, findings) else { return };
    document.allow_only(&["mobiles", "rooms"]);
    let tables = ["mobiles", "rooms"].map(|name| (name, document.one::<BTreeMap<String, String>>(name)));
    for (table, entry) in tables.into_iter().filter_map(|(table, entry)| Some((table, entry?))) {
        let (bindings, mut fields) = entry.open("the table", findings);
        for (key, name) in bindings {
            let (vnum, missing) = (key.parse().ok().map(Vnum), format!("that is none of the world's {table}"));
            let outcome = if table == "mobiles" {
                let mobile = vnum.and_then(|vnum| atlas.mobiles.get_mut(&vnum)).ok_or(missing);
                mobile.and_then(|mobile| {
                    Special::parse(name.trim_start_matches("spec_"))
                        .map(|special| Arc::make_mut(mobile).special = Some(special))
                })
            } else {
                let room = vnum.and_then(|vnum| atlas.rooms.get_mut(&vnum)).ok_or(missing);
                room.and_then(|room| RoomFlag::parse(&name).map(|flag| Arc::make_mut(room).flags |= flag))
            };
            outcome.unwrap_or_else(|why| fields.invalid(&key, why));
        }
    }
}
