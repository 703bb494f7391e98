//! What has been aimed at one player: tells, whispers, letters, gestures and gifts. It is saved.

use serde::{Deserialize, Serialize};

use crate::game::core::personal::Personal;
use crate::game::core::talk::Remark;
use crate::game::core::{Game, Outcome};
use crate::record::Section;
use crate::rules::{PlayerName, WallTime};
use crate::world::CharId;

const KEPT_MS: u64 = 7 * WallTime::DAY_MS;
/// The most lines of one kind that are kept from one player. So no gesture can push out words, nor one player another's.
const MOST_OF_A_KIND: usize = 60;
const MOST_LINES: usize = 400;
const MOST_BYTES: usize = 96 * 1024;
const MOST_MISSED_FROM_ONE: usize = 10;
const MOST_MISSED: usize = 50;
const MOST_MISSED_BYTES: usize = MOST_BYTES / 2;

/// One player's lines, oldest first.
#[derive(Debug, Default)]
pub(super) struct Aimed(pub Vec<Line>);

/// One line that passed between two players. It is saved as it stands, so its fields must not change.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct Line {
    /// The other player. There is none once they have been deleted.
    partner: Option<PlayerName>,
    pub kind: Kind,
    pub remark: Remark,
}

/// What sort of line it is. This is saved, so new variants go only at the end.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) enum Kind {
    Tell,
    /// A tell that came while the player was away, and that they have not replayed.
    MissedTell,
    /// A tell of the player's own.
    SentTell,
    Words,
    Deed,
}

impl Aimed {
    pub fn missed(&self) -> impl Iterator<Item = &Line> {
        self.0.iter().filter(|line| line.kind == Kind::MissedTell)
    }

    fn add(&mut self, line: Line) {
        let is_alike = |other: &Line| other.partner == line.partner && other.kind == line.kind;
        if self.0.iter().filter(|other| is_alike(other)).count() >= MOST_OF_A_KIND
            && let Some(oldest) = self.0.iter().position(is_alike)
        {
            self.0.remove(oldest);
        }
        self.0.push(line);
        while (self.0.len() > MOST_LINES || bytes_of(self.0.iter()) > MOST_BYTES)
            && let Some(oldest) = self.0.iter().position(|line| line.kind != Kind::MissedTell)
        {
            self.0.remove(oldest);
        }
    }
}

fn bytes_of<'a>(lines: impl Iterator<Item = &'a Line>) -> usize {
    lines.map(|line| line.remark.text.len()).sum()
}

/// Adds a line to what is kept for `owner`, if both are players.
pub(super) fn note(game: &mut Game, owner: CharId, partner: CharId, kind: Kind, text: &str) {
    let Ok(owner) = game.name_of(owner) else { return };
    let Ok(partner) = game.name_of(partner) else { return };
    let remark = Remark { at: game.wall, text: text.into() };
    game.personal_mut::<Aimed>(&owner).add(Line { partner: Some(partner), kind, remark });
}

pub(super) fn note_tell(game: &mut Game, talker: CharId, listener: CharId, sent: &str, received: &str) {
    let is_absent = game.player(listener).is_ok_and(|player| player.visit.away || player.visit.link.is_none());
    let is_missed = is_absent && may_keep_tell(game, talker, listener).is_ok();
    note(game, listener, talker, if is_missed { Kind::MissedTell } else { Kind::Tell }, received);
    note(game, talker, listener, Kind::SentTell, sent);
}

pub(super) fn may_keep_tell(game: &Game, talker: CharId, listener: CharId) -> Outcome {
    let name = &game.player(listener)?.name;
    let Ok(talker) = game.player(talker) else { refuse!("{name} has lost their link. Try again later.") };
    let Some(aimed) = game.personal::<Aimed>(name) else { return Ok(()) };
    let from_talker = aimed.missed().filter(|line| line.partner.as_ref() == Some(&talker.name)).count();
    let is_full = aimed.missed().count() >= MOST_MISSED || bytes_of(aimed.missed()) >= MOST_MISSED_BYTES;
    if is_full || from_talker >= MOST_MISSED_FROM_ONE {
        refuse!("{name} has lost their link, and no more tells can be kept. 'mail {name}' writes a letter.");
    }
    Ok(())
}

/// The listener's own tells are there too, since half of a quarrel is no fair record.
pub(super) fn between(game: &Game, listener: &PlayerName, talker: &PlayerName) -> Vec<Remark> {
    let Some(Aimed(lines)) = game.personal(listener) else { return Vec::new() };
    let is_theirs = |line: &&Line| line.partner.as_ref() == Some(talker);
    lines.iter().filter(is_theirs).map(|line| line.remark.clone()).collect()
}

fn owners_with(game: &Game, is_wanted: impl Fn(&Line) -> bool) -> Vec<PlayerName> {
    let owners = game.all_personal().filter(|(_, Aimed(lines))| lines.iter().any(&is_wanted));
    owners.map(|(owner, _)| owner.clone()).collect()
}

pub(super) fn forget_old(game: &mut Game) {
    let now = game.wall;
    let is_old = |line: &Line| now.millis_since(line.remark.at) >= KEPT_MS;
    for owner in owners_with(game, is_old) {
        let Aimed(lines) = game.personal_mut(&owner);
        lines.retain(|line| !is_old(line));
        if lines.is_empty() {
            game.remove_personal::<Aimed>(&owner);
        }
    }
}

/// Follows a renamed character. A deleted one's tells can still be read, but are never laid at a namesake's door.
pub(super) fn change_partner(game: &mut Game, name: &PlayerName, new: Option<&PlayerName>) {
    for owner in owners_with(game, |line| line.partner.as_ref() == Some(name)) {
        let Aimed(lines) = game.personal_mut(&owner);
        for line in lines.iter_mut().filter(|line| line.partner.as_ref() == Some(name)) {
            line.partner = new.cloned();
        }
    }
}

/// What has lately been aimed at one player.
#[derive(Serialize, Deserialize)]
pub(super) enum SavedAimed {
    V1 { owner: PlayerName, lines: Vec<Line> },
}

impl Section for SavedAimed {
    const NAME: &'static str = "heard";
}

impl Personal for Aimed {
    type Saved = SavedAimed;

    fn save(&self, owner: PlayerName) -> SavedAimed {
        SavedAimed::V1 { owner, lines: self.0.clone() }
    }

    fn restore(SavedAimed::V1 { owner, lines }: SavedAimed) -> (PlayerName, Aimed) {
        (owner, Aimed(lines))
    }
}
