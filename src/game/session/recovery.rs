//! Recovery codes. Each lets its player choose a new password once, with no need of the staff.

use blake2::{Blake2s256, Digest};
use serde::{Deserialize, Serialize};

use super::password;
use crate::game::core::dialog::{Purpose, await_answer};
use crate::game::core::feature::PlayerDataKind;
use crate::game::core::{Answer, Feature, Game, Happening, Outcome, Request, audit_log, saving};
use crate::record::{Persistent, PlayerRecord, Section};
use crate::text::{Output, Secret, Style, words};
use crate::world::{CharId, Player};

/// By this level a character is worth keeping, and its player has time to read.
const ADVISED_AT_LEVEL: i32 = 3;

pub const FEATURE: Feature =
    Feature { name: "recovery", player_data: &[PlayerDataKind::of::<Codes>()], hears: Some(hear), ..Feature::NONE };

/// The digests of a player's unused codes.
#[derive(Debug, Default)]
struct Codes(Vec<String>);

fn hear(game: &mut Game, happening: Happening) {
    if let Happening::LevelGained(me) = happening
        && game.world[me].level == ADVISED_AT_LEVEL
        && game.data(me).is_ok_and(|Codes(codes)| codes.is_empty())
    {
        game.tell(me, Style::Faint.on("'recovery' makes codes that let you in if you ever forget your password."));
    }
}

/// The digest of a code, however its letter case and its dashes were typed.
///
/// A code is long and random, so unlike a password it needs no slow hash.
pub(super) fn digest(Secret(typed): &Secret) -> Option<String> {
    let letters: String = typed.chars().filter(|letter| !matches!(letter, ' ' | '-')).collect();
    (letters.len() == Secret::CODE_LENGTH).then(|| hex::encode(Blake2s256::digest(letters.to_ascii_lowercase())))
}

pub(super) fn digests_of(player: &Player) -> Vec<String> {
    player.data.get::<Codes>().0.clone()
}

pub(super) fn digests_in(record: &PlayerRecord) -> Vec<String> {
    record.sections.get().ok().flatten().map_or(Vec::new(), |SavedCodes::V1(digests)| digests)
}

/// The `recovery` command. It asks for the password, so that a passer-by at the keyboard cannot make codes.
pub fn begin(game: &mut Game, me: CharId, (): ()) -> Outcome {
    let Codes(codes) = game.data(me)?;
    let about = match codes.len() {
        0 => "This makes codes that let you in if you forget your password.".into(),
        count => format!("You have {} left. This makes new ones in their place.", words::count(count, "recovery code")),
    };
    game.tell(me, about);
    password::ask_for_current(game, me, Purpose::MakeCodes)
}

pub(super) fn make_codes(game: &mut Game, me: CharId) -> Outcome {
    await_answer(game, me, Request::RecoveryCodes, move |game, answer| {
        let Answer::RecoveryCodes(codes) = answer else { refuse!("No codes could be made. Please try again.") };
        *game.data_mut(me)? = Codes(codes.iter().filter_map(digest).collect());
        audit_log::record(game, me, audit_log::Kind::Account, "made recovery codes".into());
        for Secret(code) in codes {
            game.tell_in_private(me, Output::Secret(format!("  {code}").into()));
        }
        let advice = "Keep those somewhere safe, since they are never shown again. Each works once: \
            type it in place of your password when you log in.";
        saving::confirm(game, me, advice);
        Ok(())
    })
}

pub(super) fn use_up(game: &mut Game, me: CharId, digest: &str) {
    let Ok(Codes(codes)) = game.data_mut(me) else { return };
    codes.retain(|code| code != digest);
    let left = words::count(codes.len(), "code");
    audit_log::record(game, me, audit_log::Kind::Account, "chose a new password with a recovery code".into());
    let news =
        format!("Your password is changed, and that code is used up. You have {left} left; 'recovery' makes new ones.");
    saving::confirm(game, me, Style::Notice.on(news));
}

/// Returns whether the player had any.
pub fn cancel_codes(game: &mut Game, me: CharId) -> bool {
    game.data_mut(me).is_ok_and(|Codes(codes)| !std::mem::take(codes).is_empty())
}

/// Voids the codes of a saved character. Those of an old copy may have been used since.
pub fn cancel_saved_codes(record: &mut PlayerRecord) {
    record.sections.remove(SavedCodes::NAME);
}

/// The digests of a player's unused recovery codes.
#[derive(Serialize, Deserialize)]
enum SavedCodes {
    V1(Vec<String>),
}

impl Section for SavedCodes {
    const NAME: &'static str = "recovery";
}

impl Persistent for Codes {
    type Saved = SavedCodes;

    fn save(&self) -> SavedCodes {
        SavedCodes::V1(self.0.clone())
    }

    fn restore(SavedCodes::V1(digests): SavedCodes) -> Codes {
        Codes(digests)
    }

    fn is_blank(&self) -> bool {
        self.0.is_empty()
    }
}
