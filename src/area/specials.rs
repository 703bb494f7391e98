//! The behaviours that Merc and ROM name, and the file that gives them to a Diku or CircleMUD world.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use super::files::TextFile;
use super::native::Document;
use super::{Atlas, Findings, MobileFlag, RoomFlag};
use crate::rules::{Named, Vnum, named};

pub const FILE: &str = "specials.toml";

named! {
    /// A behaviour that is built into the server and given to a mobile by name, like Merc's `spec_fun`.
    pub enum Special as "special" {
        CastMage, CastCleric, CastUndead, CastJudge, CastAdept,
        BreathAny, BreathFire, BreathGas, BreathAcid, BreathFrost, BreathLightning,
        Thief, Poison, Guard, Executioner, Fido, Janitor, Mayor, Nasty, TrollMember, OgreMember, Patrolman,
    }
}

impl Special {
    /// The powers that it uses in a fight, each with the lowest level at which it does.
    pub fn powers(self) -> &'static [(i32, &'static str)] {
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
            Special::BreathAny => &[
                (0, "fire breath"),
                (0, "gas breath"),
                (0, "acid breath"),
                (0, "frost breath"),
                (0, "lightning breath"),
            ],
            Special::BreathFire => &[(0, "fire breath")],
            Special::BreathGas => &[(0, "gas breath")],
            Special::BreathAcid => &[(0, "acid breath")],
            Special::BreathFrost => &[(0, "frost breath")],
            Special::BreathLightning => &[(0, "lightning breath")],
            _ => &[],
        }
    }
}

/// Applies a `specials.toml`, in which `[mobiles]` gives vnums a special or a flag, and `[rooms]` gives them a flag.
pub fn bind(path: &Path, atlas: &mut Atlas, findings: &mut Findings) {
    let Some(file) = TextFile::read(path, findings) else { return };
    let Some(mut document) = Document::parse(&file, findings) else { return };
    document.allow_only(&["mobiles", "rooms"]);
    let mobiles = document.one::<BTreeMap<String, String>>("mobiles");
    let rooms = document.one::<BTreeMap<String, String>>("rooms");
    if let Some(entry) = mobiles {
        let (bindings, mut fields) = entry.open("the table", findings);
        for (key, name) in bindings {
            if let Err(why) = bind_mobile(atlas, &key, &name) {
                fields.invalid(&key, why);
            }
        }
    }
    if let Some(entry) = rooms {
        let (bindings, mut fields) = entry.open("the table", findings);
        for (key, name) in bindings {
            if let Err(why) = bind_room(atlas, &key, &name) {
                fields.invalid(&key, why);
            }
        }
    }
}

fn bind_mobile(atlas: &mut Atlas, key: &str, name: &str) -> Result<(), String> {
    let mobile = key.parse().ok().and_then(|vnum| atlas.mobiles.get_mut(&Vnum(vnum)));
    let mobile = mobile.ok_or("that is none of the world's mobiles")?;
    match MobileFlag::from_name(name) {
        Some(flag) => Arc::make_mut(mobile).flags |= flag,
        None => Arc::make_mut(mobile).special = Some(Special::parse(name.trim_start_matches("spec_"))?),
    }
    Ok(())
}

fn bind_room(atlas: &mut Atlas, key: &str, name: &str) -> Result<(), String> {
    let room = key.parse().ok().and_then(|vnum| atlas.rooms.get_mut(&Vnum(vnum)));
    let room = room.ok_or("that is none of the world's rooms")?;
    let flag = RoomFlag::parse(name)?;
    Arc::make_mut(room).flags |= flag;
    Ok(())
}
