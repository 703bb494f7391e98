//! Why something cannot be deleted, and what frees it.

use std::collections::BTreeSet;

use super::subject::Subject;
use crate::area::edit::Section;
use crate::area::{Action, Atlas, Finding, Reset};
use crate::text::words;

const MOST_NAMED: usize = 5;

/// Words the errors that a deletion would bring. They say that the thing does not exist, which is not so yet.
pub(super) fn reasons(atlas: &Atlas, subject: Subject, errors: &[Finding]) -> Vec<String> {
    let Subject { section, vnum } = subject;
    let mut reasons = vec![format!("The {section} {vnum} is still in use")];
    let mut rooms = BTreeSet::new();
    let mut lines = Vec::new();
    for (index, zone) in atlas.zones.iter().enumerate() {
        for reset in zone.resets.iter().filter(|reset| names(reset, subject)) {
            // `resets` lists only those that a room has from its own area.
            let room = reset.action.room().and_then(|room| atlas.rooms.get(&room));
            if let Some(room) = room.filter(|room| room.zone.0 == index) {
                rooms.insert(room.vnum);
            } else {
                lines.push(zone.source.at(reset.when.line));
            }
        }
    }
    for room in rooms.into_iter().take(MOST_NAMED) {
        reasons.push(format!(
            "A reset in room {room} needs it. There, 'resets' lists them, and 'resets delete N' removes one"
        ));
    }
    for line in lines.into_iter().take(MOST_NAMED) {
        reasons.push(format!("The spawn at {line} needs it. Save any edits, take it out of the file, and 'reload'"));
    }
    let others = errors.iter().filter(|error| !error.is_about_a_reset());
    reasons.extend(others.take(MOST_NAMED).map(other_use));
    reasons
}

fn other_use(error: &Finding) -> String {
    match (error.reference(), error.vnum) {
        (Some(reference), Some(user)) => format!("It would break vnum {user}: {reference}. Change that first"),
        (Some(reference), None) => format!("It would break {}: {reference}. Change that first", error.area),
        (None, _) => words::capitalised(&error.message),
    }
}

fn names(reset: &Reset, Subject { section, vnum }: Subject) -> bool {
    match (section, &reset.action) {
        (Section::Room, action) => action.room() == Some(vnum),
        (Section::Mobile, Action::Mobile { mobile, .. }) => *mobile == vnum,
        (Section::Trigger, Action::Attach { trigger, .. }) => *trigger == vnum,
        (Section::Object, Action::Put { object, container, .. }) => *object == vnum || *container == vnum,
        (Section::Object, Action::Object { object, .. } | Action::Remove { object, .. }) if *object == vnum => true,
        (Section::Object, _) => reset.loads().iter().any(|load| load.object == vnum),
        _ => false,
    }
}
