//! Complaints about players. Each carries the server's own record of what passed between the two.

pub mod review;

use serde::{Deserialize, Serialize};

use crate::game::core::feature::RecordKind;
use crate::game::core::talk::Remark;
use crate::game::core::{Feature, Game, Happening, Outcome, audit_log, gates, reach, saving};
use crate::record::{Persistent, Section};
use crate::rules::{PlayerName, Rank, Vnum, WallTime};
use crate::text::Style;
use crate::world::CharId;

const LONGEST_REASON: usize = 1000;
const MOST_OPEN: usize = 1000;
const MOST_OPEN_EACH: usize = 10;
const MOST_OPEN_ABOUT_ONE: usize = 3;
const KEPT_MS: u64 = 90 * WallTime::DAY_MS;

pub const FEATURE: Feature =
    Feature { name: "complaints", records: &[RecordKind::of::<Complaint>()], hears: Some(hear), ..Feature::NONE };

/// One complaint. It is saved, so it never changes.
#[derive(Debug, Clone, Serialize, Deserialize)]
struct Complaint {
    at: WallTime,
    room: Vnum,
    by: Party,
    about: Party,
    reason: String,
    /// It is emptied when the complaint is closed.
    record: Vec<Remark>,
    /// Who closed it, and what they answered.
    closed: Option<(PlayerName, String)>,
}

/// One of the two players. It is saved, so it never changes.
#[derive(Debug, Clone, Serialize, Deserialize)]
struct Party {
    name: PlayerName,
    /// Whoever has the name now is then someone else.
    is_deleted: bool,
}

impl Party {
    fn is(&self, name: &PlayerName) -> bool {
        self.name == *name && !self.is_deleted
    }

    fn label(&self) -> String {
        if self.is_deleted { format!("{} (deleted)", self.name) } else { self.name.to_string() }
    }
}

impl Complaint {
    /// Nobody judges a complaint about themselves or an equal, but for an owner, who has nobody above them.
    fn may_be_read_by(&self, game: &Game, reader: CharId) -> bool {
        let rank = game.world[reader].rank();
        rank == Rank::Owner || (rank >= Rank::Moderator && rank > game.rank_of(&self.about.name))
    }
}

fn hear(game: &mut Game, happening: Happening) {
    match happening {
        Happening::Entering { who, is_copyover: false } => review::tell_of_open(game, who),
        Happening::HourStruck(0) => {
            let now = game.wall;
            game.remove_records(|complaint: &Complaint| now.millis_since(complaint.at) >= KEPT_MS);
        }
        Happening::Renamed { old, new } => change_party(game, old, |party| party.name = new.clone()),
        Happening::Deleted(name) => change_party(game, name, |party| party.is_deleted = true),
        _ => {}
    }
}

fn change_party(game: &mut Game, name: &PlayerName, change: impl Fn(&mut Party)) {
    game.change_records(|complaint: &Complaint| complaint.by.is(name), |complaint| change(&mut complaint.by));
    game.change_records(|complaint: &Complaint| complaint.about.is(name), |complaint| change(&mut complaint.about));
}

pub fn complain(game: &mut Game, me: CharId, (whom, reason): (&str, &str)) -> Outcome {
    if reason.chars().count() > LONGEST_REASON {
        refuse!("A reason has at most {LONGEST_REASON} characters. You need not quote: the game adds its own record.");
    }
    let reason = reason.to_owned();
    // The answer does not repeat the name, so the start of a name could pick the wrong player unnoticed.
    let name = PlayerName::parse(whom).ok_or("That is not a player's name. Give it in full.")?;
    reach::with_named(game, me, name.clone(), move |game, other| {
        let Some(other) = other else { refuse!("There is no character called {name}. Give the whole name.") };
        if other == me {
            refuse!("You cannot complain about yourself.");
        }
        file(game, me, name, reason)
    })
}

fn must_have_room(game: &Game, by: &PlayerName, about: &PlayerName) -> Outcome {
    let open: Vec<&Complaint> = game.records::<Complaint>().values().filter(|other| other.closed.is_none()).collect();
    let own: Vec<_> = open.iter().filter(|other| other.by.is(by)).collect();
    if own.iter().filter(|other| other.about.is(about)).count() >= MOST_OPEN_ABOUT_ONE {
        refuse!(
            "The staff have {MOST_OPEN_ABOUT_ONE} complaints of yours about {about} already, and will answer them."
        );
    }
    if own.len() >= MOST_OPEN_EACH || open.len() >= MOST_OPEN {
        refuse!(
            "There are too many open complaints to take another. 'wizlist' names the staff, whom you can 'tell' or 'mail'."
        );
    }
    Ok(())
}

fn file(game: &mut Game, me: CharId, about: PlayerName, reason: String) -> Outcome {
    let by = game.name_of(me)?;
    must_have_room(game, &by, &about)?;
    let record = game.heard_from(&by, &about);
    let complaint = Complaint {
        at: game.wall,
        room: game.world.room_of(me).proto.vnum,
        by: Party { name: by.clone(), is_deleted: false },
        about: Party { name: about.clone(), is_deleted: false },
        reason,
        record,
        closed: None,
    };
    let number = game.next_record_number::<Complaint>();
    let staff = game.roster.keys().filter_map(|name| game.online(name));
    let readers = staff.filter(|&reader| complaint.may_be_read_by(game, reader)).collect();
    game.tell_each(
        readers,
        Style::Notice.on(format!("{by} has complained about {about}. Type 'complaints {number}'.")),
    );
    game.put_record(number, complaint);
    // The one complained of may be able to read the audit log, or be snooping, so neither names them.
    audit_log::record(game, me, audit_log::Kind::Report, format!("filed complaint {number}"));
    let secrecy =
        if game.rank_of(&about) == Rank::Owner { "Only an owner can read it." } else { "That player is not told." };
    let can_ignore = !game.rank_of(&about).is_staff() && gates::must_not_be_frozen(game, me).is_ok();
    let advice = if can_ignore { "\nMeanwhile, 'ignore PLAYER' keeps them from you." } else { "" };
    let answer = format!(
        "That is complaint {number}. The staff get it with the game's record of what that player has lately said and \
        done to you, and of your own tells to them. {secrecy}{advice}"
    );
    saving::confirm(game, me, answer);
    Ok(())
}

/// One complaint.
#[derive(Serialize, Deserialize)]
enum SavedComplaint {
    V1(Complaint),
}

impl Section for SavedComplaint {
    const NAME: &'static str = "complaint";
}

impl Persistent for Complaint {
    type Saved = SavedComplaint;

    fn save(&self) -> SavedComplaint {
        SavedComplaint::V1(self.clone())
    }

    fn restore(SavedComplaint::V1(complaint): SavedComplaint) -> Complaint {
        complaint
    }
}
