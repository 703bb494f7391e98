//! Every vnum that is named must exist. The game skips whatever names one that does not.

use crate::area::{Action, Atlas, Finding, Findings, Goal, Series, Severity, Source, Zone};
use crate::rules::{Vnum, nearest};

/// How the message of a broken reference ends.
const DOES_NOT_EXIST: &str = ", which does not exist; correct it, or load its area too";
/// How the messages about a reset's references start.
const SPAWN_NAMES: &str = "the spawn names";
const SETS_A_DOOR: &str = "the reset sets a door";

impl Finding {
    /// What a broken reference says, as in "the exit leads to room 5", without the advice.
    pub fn reference(&self) -> Option<&str> {
        self.message.strip_suffix(DOES_NOT_EXIST)
    }

    pub fn is_about_a_reset(&self) -> bool {
        self.message.starts_with(SPAWN_NAMES) || self.message.starts_with(SETS_A_DOOR)
    }
}

/// What to do about the name of a power that does not exist.
pub(super) fn hint_for_power(atlas: &Atlas, name: &str) -> String {
    match nearest(name, atlas.powers.iter().map(|power| power.name.as_str())) {
        Some(near) => format!("did you mean '{near}'?"),
        None => "add it to data/powers.toml".into(),
    }
}

/// Walks the atlas, and remembers whose references it is looking at, for the findings.
pub(super) struct References<'a> {
    atlas: &'a Atlas,
    pub findings: &'a mut Findings,
    source: Source,
    owner: Option<Vnum>,
}

pub fn check(atlas: &Atlas, findings: &mut Findings) {
    let mut references = References::new(atlas, findings);
    references.prototypes();
    references.shops_and_quests();
    references.classes_and_races();
    for zone in &atlas.zones {
        references.zone(zone);
    }
}

impl<'a> References<'a> {
    pub fn new(atlas: &'a Atlas, findings: &'a mut Findings) -> References<'a> {
        References { atlas, findings, source: Source::default(), owner: None }
    }

    pub fn look_at(&mut self, source: &Source, owner: Option<Vnum>) {
        self.source = source.clone();
        self.owner = owner;
    }

    pub fn expect(&mut self, role: &str, series: Series, vnums: impl IntoIterator<Item = Vnum>) {
        for vnum in vnums {
            if self.atlas.source_of(series, vnum).is_none() {
                self.report(format!("{role} {series} {vnum}{DOES_NOT_EXIST}"));
            }
        }
    }

    pub fn expect_powers(&mut self, names: &[String]) {
        for name in names.iter().filter(|name| self.atlas.power(name).is_none()) {
            let hint = hint_for_power(self.atlas, name);
            self.report(format!("there is no spell or ability '{name}'; {hint}"));
        }
    }

    fn report(&mut self, message: String) {
        let severity = if self.source.imported { Severity::Warning } else { Severity::Error };
        self.findings.add(severity, "broken-reference", &self.source, self.owner, message);
    }

    fn prototypes(&mut self) {
        let atlas = self.atlas;
        for room in atlas.rooms.values() {
            self.look_at(&room.source, Some(room.vnum));
            self.expect("the room has", Series::Trigger, room.triggers.iter().copied());
            self.expect("a passage leads to", Series::Room, room.passages.iter().map(|passage| passage.to));
            self.expect("the pets come from", Series::Room, room.pets_from);
            for exit in room.exits.values() {
                self.source.line = exit.line;
                self.expect("the exit leads to", Series::Room, exit.to);
                self.expect("the door's key is", Series::Object, exit.door.as_ref().and_then(|door| door.key));
            }
        }
        for mobile in atlas.mobiles.values() {
            self.look_at(&mobile.source, Some(mobile.vnum));
            self.expect("the mobile has", Series::Trigger, mobile.triggers.iter().copied());
            self.source = mobile.source.of_key("phases");
            for phase in &mobile.phases {
                self.expect("a phase calls", Series::Mobile, phase.helpers.iter().copied());
            }
            self.source = mobile.source.of_key("casts");
            self.source.line = self.source.line.max(mobile.source.of_key("abilities").line);
            self.expect_powers(&mobile.casts);
        }
        for object in atlas.objects.values() {
            self.look_at(&object.source, Some(object.vnum));
            self.expect("the object has", Series::Trigger, object.triggers.iter().copied());
            self.source = object.source.of_key(if object.magic().is_some() { "magic" } else { "container" });
            self.expect_powers(object.magic().map_or(&[], |magic| &magic.spells));
            self.expect("the container's key is", Series::Object, object.container().and_then(|inner| inner.key));
            if let Some(portal) = object.portal() {
                self.source = object.source.of_key("portal");
                self.expect("the portal leads to", Series::Room, portal.room());
                self.expect("the portal's key is", Series::Object, portal.key);
            }
        }
    }

    fn shops_and_quests(&mut self) {
        let atlas = self.atlas;
        for shop in &atlas.shops {
            self.look_at(&shop.source, shop.keeper);
            self.expect("the shop's keeper is", Series::Mobile, shop.keeper);
            self.expect("the shop sells", Series::Object, shop.sells.iter().chain(&shop.auctions).copied());
            self.expect("the shop is in", Series::Room, shop.rooms.iter().copied());
        }
        for quest in atlas.quests.values() {
            self.look_at(&quest.source, Some(quest.vnum));
            self.expect("the quest's giver is", Series::Mobile, quest.giver);
            self.expect("the quest comes after", Series::Quest, quest.after);
            self.expect("the quest gives", Series::Object, quest.items.iter().chain(&quest.gives).copied());
            for step in &quest.steps {
                let role = "a step of the quest names";
                match step.goal {
                    Goal::Kill(mobile) | Goal::Talk(mobile) => self.expect(role, Series::Mobile, [mobile]),
                    Goal::Fetch(object) => self.expect(role, Series::Object, [object]),
                    Goal::Visit(room) | Goal::Clear(room) => self.expect(role, Series::Room, [room]),
                    Goal::Deliver { object, to } => {
                        self.expect(role, Series::Object, [object]);
                        self.expect(role, Series::Mobile, [to]);
                    }
                }
            }
        }
    }

    fn classes_and_races(&mut self) {
        for archetype in self.atlas.rules.archetypes() {
            self.look_at(&archetype.source.of_key("kit"), None);
            self.expect("the kit has", Series::Object, archetype.kit.iter().copied());
            self.look_at(&archetype.source.of_key("start_room"), None);
            self.expect("start_room is", Series::Room, archetype.start_room);
        }
    }

    fn zone(&mut self, zone: &Zone) {
        self.look_at(&zone.source, None);
        self.expect("start_room is", Series::Room, zone.start_room);
        self.expect("the starter kit has", Series::Object, zone.kits());
        self.expect("newcomer_room is", Series::Room, zone.newcomer_room);
        let role = SPAWN_NAMES;
        for reset in &zone.resets {
            self.source.line = reset.when.line;
            match reset.action {
                Action::Mobile { mobile, room, .. } => {
                    self.expect(role, Series::Mobile, [mobile]);
                    self.expect(role, Series::Room, [room]);
                }
                Action::Object { object, room, .. } => {
                    self.expect(role, Series::Object, [object]);
                    self.expect(role, Series::Room, room);
                }
                Action::Remove { object, room } => {
                    self.expect(role, Series::Object, [object]);
                    self.expect(role, Series::Room, [room]);
                }
                Action::Put { object, container, .. } => self.expect(role, Series::Object, [object, container]),
                Action::Attach { trigger, .. } => self.expect(role, Series::Trigger, [trigger]),
                Action::Variable { .. } => {}
                Action::Shuffle { room, .. } => self.expect(role, Series::Room, [room]),
                Action::Door { room, direction, .. } => {
                    if !self.atlas.rooms.get(&room).is_some_and(|room| room.exits.contains_key(&direction)) {
                        self.report(format!("{SETS_A_DOOR} {direction} of room {room}, but there is no such exit"));
                    }
                }
            }
            for load in reset.loads() {
                self.source.line = load.when.line;
                self.expect(role, Series::Object, [load.object]);
            }
        }
    }
}
