//! The tokens by which a browser stays signed in. Only their digests are kept.
//!
//! A token ends when it goes unused for too long, at `quit` and `browsers forget`, and with a new password.

use blake2::{Blake2s256, Digest};
use serde::{Deserialize, Serialize};

use crate::game::core::feature::RecordKind;
use crate::game::core::personal::{self, Personal};
use crate::game::core::{Feature, Game, Happening, Outcome, Refusal, audit_log, saving};
use crate::record::Section;
use crate::rules::{PlayerName, WallTime};
use crate::text::page::SignIn;
use crate::text::update::Update;
use crate::text::{ConnectionId, Secret, Style, Table, words};
use crate::world::CharId;

/// A new browser beyond this many takes the place of the one that was used longest ago.
const MOST_BROWSERS: usize = 10;

pub const FEATURE: Feature =
    Feature { name: "tokens", records: &[RecordKind::personal::<Tokens>()], hears: Some(hear), ..Feature::NONE };

/// One character's tokens, the one that was used last at the end.
#[derive(Debug, Default)]
struct Tokens {
    /// The digest of the password's hash. However the password is changed, this then stops matching.
    password: String,
    browsers: Vec<Browser>,
}

/// It is saved, so it never changes.
#[derive(Debug, Clone, Serialize, Deserialize)]
struct Browser {
    digest: String,
    address: String,
    last_used: WallTime,
}

fn hear(game: &mut Game, happening: Happening) {
    personal::follow::<Tokens>(game, happening);
    match happening {
        Happening::Removed(name) => drop(game.remove_personal::<Tokens>(name)),
        Happening::HourStruck(0) => forget_expired(game),
        _ => {}
    }
}

/// A token is long and random, so unlike a password it needs no slow hash.
pub(super) fn digest(text: &str) -> String {
    hex::encode(Blake2s256::digest(text))
}

fn is_fresh(game: &Game, browser: &Browser) -> bool {
    game.wall.millis_since(browser.last_used) < u64::from(game.settings.web.remember_days) * WallTime::DAY_MS
}

fn forget_expired(game: &mut Game) {
    let mut expired = Vec::new();
    for (name, tokens) in game.all_personal::<Tokens>() {
        if !tokens.browsers.iter().any(|browser| is_fresh(game, browser)) {
            expired.push(name.clone());
        }
    }
    for name in expired {
        game.remove_personal::<Tokens>(&name);
    }
}

/// The browsers that could sign in as the character, whose password has that hash.
fn browsers_of(game: &Game, name: &PlayerName, hash: &str) -> Vec<Browser> {
    match game.personal::<Tokens>(name) {
        Some(tokens) if tokens.password == digest(hash) => {
            tokens.browsers.iter().filter(|browser| is_fresh(game, browser)).cloned().collect()
        }
        _ => Vec::new(),
    }
}

/// Whether the token was ever the character's. It spares the disk a look for one that was not.
pub(super) fn is_known(game: &Game, name: &PlayerName, token: &str) -> bool {
    game.personal::<Tokens>(name).is_some_and(|tokens| tokens.browsers.iter().any(|browser| browser.digest == token))
}

pub(super) fn is_valid(game: &Game, name: &PlayerName, hash: &str, token: &str) -> bool {
    browsers_of(game, name, hash).iter().any(|browser| browser.digest == token)
}

/// Notes that the player's page has come in by that token, or has just been given it.
pub(super) fn note_use(game: &mut Game, me: CharId, token: String) {
    let Some(player) = game.world[me].player() else { return };
    let name = player.name.clone();
    let password = digest(&player.password_hash);
    let address = player.last_address.map(|address| address.to_string()).unwrap_or_default();
    let mut browsers = browsers_of(game, &name, &player.password_hash);
    let Some(page) = game.page_mut(me) else { return };
    let replaced = page.token.replace(token.clone());

    browsers.retain(|browser| browser.digest != token && Some(&browser.digest) != replaced.as_ref());
    browsers.push(Browser { digest: token, address, last_used: game.wall });
    if browsers.len() > MOST_BROWSERS {
        browsers.remove(0);
    }
    *game.personal_mut(&name) = Tokens { password, browsers };
    saving::hurry(game);
}

/// Gives the player's page one token for each time that it has given the password. So a token cannot get another,
/// which would outlive its revoking.
pub fn issue(game: &mut Game, me: CharId, token: Secret) {
    let proven_hash = game.page_mut(me).and_then(|page| page.proven_hash.take());
    if game.player(me).is_ok_and(|player| proven_hash.as_ref() == Some(&player.password_hash)) {
        note_use(game, me, digest(&token.0));
        game.tell(me, Update::SignIn(SignIn::Issued { token }));
    }
}

/// Notes that the player has just given or chosen their password, so that their page may ask for a token.
pub(super) fn note_password(game: &mut Game, me: CharId) {
    let hash = game.player(me).ok().map(|player| player.password_hash.clone());
    if let Some(page) = game.page_mut(me) {
        page.proven_hash = hash;
        page.token = None;
        game.tell(me, Update::SignIn(SignIn::Stale));
    }
}

/// Ends one token, for whoever has it. The answer is the same whether or not it was any good.
pub fn forget(game: &mut Game, connection: ConnectionId, name: &str, token: &Secret) {
    let token = digest(&token.0);
    if let Some(name) = PlayerName::parse(name)
        && is_known(game, &name, &token)
    {
        game.personal_mut::<Tokens>(&name).browsers.retain(|browser| browser.digest != token);
        saving::hurry(game);
    }
    game.send(connection, Update::SignIn(SignIn::Ended));
}

/// Signs the character out of every browser.
pub(super) fn end_all(game: &mut Game, me: CharId) {
    let Ok(name) = game.name_of(me) else { return };
    game.remove_personal::<Tokens>(&name);
    if game.page_of(me).is_some() {
        game.tell(me, Update::SignIn(SignIn::Ended));
    }
}

/// `browsers`: lists those that stay signed in, or signs out all but the one in use.
pub fn browsers(game: &mut Game, me: CharId, typed: Option<&str>) -> Outcome {
    let player = game.player(me)?;
    let browsers = browsers_of(game, &player.name, &player.password_hash);
    let own = game.page_of(me).and_then(|page| page.token.clone());
    match typed {
        None => list(game, me, &browsers, own),
        Some(word) if word.eq_ignore_ascii_case("forget") => forget_others(game, me, browsers, own),
        Some(_) => Err(Refusal::Usage),
    }
}

fn list(game: &mut Game, me: CharId, browsers: &[Browser], own: Option<String>) -> Outcome {
    if browsers.is_empty() {
        return game.reply(me, "No browser stays signed in as you.");
    }
    let mut table = Table::new(&["Last signed in (UTC)", "From", ""]);
    for browser in browsers.iter().rev() {
        let mark = if Some(&browser.digest) == own.as_ref() { "this one" } else { "" };
        table.row([browser.last_used.to_string(), browser.address.clone(), mark.into()]);
    }
    game.tell_in_private(me, table);
    game.reply(me, Style::Faint.on("'browsers forget' signs out all but the one that you are using."))
}

fn forget_others(game: &mut Game, me: CharId, mut browsers: Vec<Browser>, own: Option<String>) -> Outcome {
    let name = game.name_of(me)?;
    let before = browsers.len();
    browsers.retain(|browser| Some(&browser.digest) == own.as_ref());
    if browsers.len() == before {
        refuse!("No other browser stays signed in as you.");
    }
    let others = words::count(before - browsers.len(), "browser");
    game.personal_mut::<Tokens>(&name).browsers = browsers;
    audit_log::record(game, me, audit_log::Kind::Account, format!("signed out {others}"));
    saving::confirm(game, me, format!("You sign out {others}."));
    Ok(())
}

/// The digests of one character's tokens.
#[derive(Serialize, Deserialize)]
enum SavedTokens {
    V1 { owner: PlayerName, password: String, browsers: Vec<Browser> },
}

impl Section for SavedTokens {
    const NAME: &'static str = "tokens";
}

impl Personal for Tokens {
    type Saved = SavedTokens;

    fn save(&self, owner: PlayerName) -> SavedTokens {
        SavedTokens::V1 { owner, password: self.password.clone(), browsers: self.browsers.clone() }
    }

    fn restore(SavedTokens::V1 { owner, password, browsers }: SavedTokens) -> (PlayerName, Tokens) {
        (owner, Tokens { password, browsers })
    }
}
