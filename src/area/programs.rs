//! Makes triggers of the programs of mobiles, objects and rooms, and of the passages of rooms.

use super::{Atlas, Findings, OwnerKind, Program, ProgramOwner, Source, check};
use crate::rules::Vnum;

pub fn compile(atlas: &mut Atlas, findings: &mut Findings) {
    let Atlas { mobiles, objects, rooms, programs: compiled, .. } = atlas;
    let mut add = |kind, vnum: Vnum, source: &Source, keywords: &str, programs: &[Program]| {
        for (index, program) in programs.iter().enumerate() {
            let (trigger, lacks) = program.compile(ProgramOwner { kind, vnum, source, keywords }, index);
            for (line, lack) in lacks {
                let (rule, what) = check::scripts::lacking(&lack);
                check::scripts::report(findings, &trigger, line, rule, &what);
            }
            compiled.entry((kind, vnum)).or_default().push(trigger.into());
        }
    };
    for mobile in mobiles.values() {
        add(OwnerKind::Mobile, mobile.vnum, &mobile.source, &mobile.keywords, &mobile.programs);
    }
    for object in objects.values() {
        add(OwnerKind::Object, object.vnum, &object.source, &object.keywords, &object.programs);
    }
    for room in rooms.values() {
        add(OwnerKind::Room, room.vnum, &room.source, "", &room.programs);
    }
    for room in rooms.values().filter(|room| !room.passages.is_empty()) {
        let owner = ProgramOwner { kind: OwnerKind::Room, vnum: room.vnum, source: &room.source, keywords: "" };
        let own = compiled.entry((OwnerKind::Room, room.vnum)).or_default();
        for passage in &room.passages {
            own.push(passage.compile(owner, own.len()).into());
        }
    }
}
