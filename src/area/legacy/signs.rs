//! The signs that a world has been misread. They are judged over many records, since any one may just be odd.

use std::sync::Arc;

use super::dialect::Dialect;
use super::layout::most_common;
use super::reader::Reader;
use super::written::{Batch, Kind, Mobile, Object, Place, Room, Texts, Written};
use crate::area::{Atlas, Exit, ObjectFlag, ObjectType, RoomProto, Severity};
use crate::rules::{Direction, WearSpot, named};

named! {
    /// What looks wrong. An owner who knows that it is right lists it under `accept`.
    pub enum Sign as "sign" { Names, Levels, Alignments, Wear, Types, Exits, Directions, Resets }
}

/// With fewer records than this, a share of them says nothing.
const SOME: usize = 10;
const MANY: usize = 30;

impl Sign {
    /// What the owner can do about it in `import.toml`.
    fn remedy(self) -> &'static str {
        match self {
            Sign::Names => "name the code base, as in layout = \"rom\"",
            Sign::Levels => "give the level's place on its line, as in [fields] level = 2",
            Sign::Alignments => "give the alignment's place among the flags, as in [fields] alignment = 4",
            Sign::Wear => "give the wear flags' place on the type's line, as in [fields] wear = 4, or their meanings",
            Sign::Types => "give each number its meaning under [item_types]",
            Sign::Exits => "give the room's place on an exit's line, as in [fields] exit_room = 4",
            Sign::Directions => "give each number its direction under [directions]",
            Sign::Resets => "give the positions their meanings under [wear_positions]",
        }
    }
}

/// Reports a sign at the reader's place. One that `is_grave` stops the world until its owner has looked.
pub fn report(reader: &mut Reader, sign: Sign, is_grave: bool, what: &str) {
    if reader.hints.accept.contains(&sign) {
        return;
    }
    let message = format!(
        "{what}. If that is wrong, {} in an import.toml beside the world; if it is right, write accept = [\"{sign}\"] there",
        sign.remedy()
    );
    let severity = if is_grave { Severity::Error } else { Severity::Warning };
    reader.findings.add(severity, "misread", &reader.source, reader.vnum, message);
}

pub fn check(written: &Written, atlas: &Atlas, reader: &mut Reader) {
    for batch in &written.mobiles {
        let Some(mut judge) = Judge::of(batch, Kind::Mobile, |mobile| mobile.place, reader) else { continue };
        judge.names(batch.records.iter().map(|mobile| mobile.texts));
        judge.levels(&batch.records);
        judge.alignments(&batch.records);
    }
    for batch in &written.objects {
        let Some(mut judge) = Judge::of(batch, Kind::Object, |object| object.place, reader) else { continue };
        judge.names(batch.records.iter().map(|object| object.texts));
        judge.wear(&batch.records, atlas);
    }
    for batch in &written.rooms {
        if let Some(mut judge) = Judge::of(batch, Kind::Room, |room| room.place, reader) {
            judge.exits(&batch.records, atlas);
        }
    }
}

/// Judges the records of one layout.
struct Judge<'r, 'w> {
    reader: &'r mut Reader<'w>,
    kind: Kind,
    count: usize,
    /// A layout that we worked out may be wrong. One that a known server reads can only be unusual.
    is_worked_out: bool,
}

impl<'r, 'w> Judge<'r, 'w> {
    fn of<T>(batch: &Batch<T>, kind: Kind, place: impl Fn(&T) -> Place, reader: &'r mut Reader<'w>) -> Option<Self> {
        reader.enter_record(place(batch.records.first()?), kind);
        Some(Judge { reader, kind, count: batch.records.len(), is_worked_out: !batch.is_known })
    }

    /// Reports that so many of the records are so.
    fn report(&mut self, sign: Sign, is_grave: bool, some: usize, are_so: &str) {
        let what = format!("{some} of the {} {}s laid out like this one {are_so}", self.count, self.kind);
        report(self.reader, sign, is_grave && self.is_worked_out, &what);
    }

    fn names<'a>(&mut self, texts: impl Iterator<Item = Texts<'a>> + Clone) {
        if !self.is_worked_out && self.count < SOME {
            return;
        }
        let is_no_name = |text: &str| !text.contains(char::is_alphabetic) || text.trim().contains('\n');
        let nameless = texts.clone().filter(|texts| is_no_name(texts.name) || is_no_name(texts.keywords)).count();
        if nameless * 2 > self.count {
            return self.report(
                Sign::Names,
                true,
                nameless,
                "have keywords or a name that are empty, numbers or several lines",
            );
        }
        if self.is_worked_out && self.count >= SOME {
            let has_a_keyword = |texts: &Texts| {
                let name = self.reader.words(texts.name).to_lowercase();
                texts.keywords.to_lowercase().split_whitespace().any(|keyword| name.contains(keyword))
            };
            let sentences = texts.clone().filter(|texts| texts.name.trim().ends_with('.')).count();
            let strangers = texts.filter(|texts| !has_a_keyword(texts)).count();
            if sentences * 4 > self.count * 3 {
                self.report(Sign::Names, true, sentences, "have a sentence for a name");
            } else if strangers * 4 > self.count * 3 {
                self.report(Sign::Names, false, strangers, "have a name with none of their keywords in it");
            }
        }
    }

    fn levels(&mut self, mobiles: &[Mobile]) {
        let Some(level) = most_common(mobiles.iter().map(|mobile| mobile.level)) else { return };
        let alike = mobiles.iter().filter(|mobile| mobile.level == level).count();
        let absurd = mobiles.iter().filter(|mobile| !(0..=1000).contains(&mobile.level)).count();
        let least = if self.is_worked_out { SOME } else { MANY };
        if self.count >= least && alike * 5 >= self.count * 4 {
            self.report(Sign::Levels, level == 0 && alike == self.count, alike, &format!("have level {level}"));
        } else if self.count >= least && absurd * 2 > self.count {
            self.report(Sign::Levels, true, absurd, "have a level that is not from 0 to 1000");
        }
    }

    fn alignments(&mut self, mobiles: &[Mobile]) {
        let within = |most: i64| mobiles.iter().filter(|mobile| (-most..=most).contains(&mobile.alignment)).count();
        let outside = self.count - within(1000);
        let least = if self.is_worked_out { MANY } else { 3 * MANY };
        if outside * 20 > self.count && (outside >= 3 || self.is_worked_out) {
            let is_grave = outside >= 3 && outside * 4 > self.count;
            self.report(Sign::Alignments, is_grave, outside, "have an alignment that is not from -1000 to 1000");
        } else if self.count >= least && within(20) * 50 >= self.count * 49 && self.reader.dialect != Dialect::Dawn {
            self.report(Sign::Alignments, false, within(20), "have an alignment of 0, or next to it");
        }
    }

    fn wear(&mut self, objects: &[Object], atlas: &Atlas) {
        let built = || objects.iter().filter_map(|object| atlas.objects.get(&object.place.vnum));
        let weapons = || built().filter(|object| object.kind == ObjectType::Weapon);
        let useless = weapons().filter(|weapon| !weapon.wear.contains(WearSpot::Wield)).count();
        let fixed = built().filter(|object| object.has(ObjectFlag::Fixed)).count();
        let typeless = built().filter(|object| object.kind == ObjectType::Other).count();
        let least = if self.is_worked_out { SOME } else { MANY };
        if useless >= 3 && useless * 2 > weapons().count() {
            self.report(Sign::Wear, true, useless, "are weapons that cannot be wielded");
        } else if self.count >= least && fixed * 10 > self.count * 9 {
            self.report(Sign::Wear, true, fixed, "cannot be picked up");
        }
        if self.count >= least && typeless * 10 > self.count * 9 {
            self.report(Sign::Types, true, typeless, "have no type that we know");
        }
    }

    fn exits(&mut self, rooms: &[Room], atlas: &Atlas) {
        let built = || rooms.iter().filter_map(|room| atlas.rooms.get(&room.place.vnum));
        let leads_on = |room: &&Arc<RoomProto>| {
            room.exits.values().any(|exit| exit.to.is_some_and(|to| atlas.rooms.contains_key(&to)))
        };
        let shut_in = self.count.saturating_sub(built().filter(leads_on).count());
        if self.count >= SOME && shut_in * 10 > self.count * 9 {
            self.report(Sign::Exits, true, shut_in, "have no exit to a room that exists");
        }
        // For each exit that has a way back, whether that is the opposite one.
        let is_opposite = |room: &RoomProto, (way, exit): (&Direction, &Exit)| {
            let there = atlas.rooms.get(&exit.to?).filter(|there| there.vnum != room.vnum)?;
            let leads_back = |exit: &Exit| exit.to == Some(room.vnum);
            let is_opposite = there.exits.get(&way.opposite()).is_some_and(leads_back);
            if is_opposite || there.exits.values().any(leads_back) { Some(is_opposite) } else { None }
        };
        let returns: Vec<bool> =
            built().flat_map(|room| room.exits.iter().filter_map(|exit| is_opposite(room, exit))).collect();
        let crooked = returns.iter().filter(|&&is_opposite| !is_opposite).count();
        if returns.len() >= 3 * MANY && crooked * 5 > returns.len() * 2 {
            let what =
                format!("{crooked} of {} exits have a way back that is not the opposite direction", returns.len());
            report(self.reader, Sign::Directions, false, &what);
        }
    }
}
