//! Makes and checks passwords with Argon2id.
//!
//! A hash carries its own costs, so changing the settings locks nobody out.

use argon2::password_hash::{self, PasswordHash, PasswordHasher, PasswordVerifier, SaltString};
use argon2::{Argon2, KeyId, Params, ParamsBuilder};

use crate::game::{Answer, Request};
use crate::settings::Passwords;
use crate::text::Secret;

/// The marks of a password from another server. A mark is the hash's key id, which has no part in the hashing.
const DES: &str = "des";
const PLAIN: &str = "plain";
const RECOVERY_CODES: usize = 6;

/// Answers a request that is about a password. Any other request fails.
pub fn answer(request: Request, cost: &Passwords) -> Answer {
    let result = match request {
        Request::Hash(password) => hash(&password, cost).map(Answer::Hash),
        Request::Verify { password, hash } => verify(&password, &hash).map(Answer::Verified),
        Request::RandomPassword => {
            let password = Secret(random());
            hash(&password, cost).map(|hash| Answer::Password { password, hash })
        }
        Request::RecoveryCodes => Ok(Answer::RecoveryCodes((0..RECOVERY_CODES).map(|_| recovery_code()).collect())),
        _ => return Answer::Failed,
    };
    result.unwrap_or_else(|error| {
        tracing::error!(%error, "cannot hash a password");
        Answer::Failed
    })
}

/// Makes a random password, without the letters that look like digits.
///
/// It never draws on the game's seed, which may be known.
pub fn random() -> String {
    random_letters(12)
}

/// It is in groups of four, to be copied by hand.
fn recovery_code() -> Secret {
    let groups: Vec<String> = (0..Secret::CODE_LENGTH / 4).map(|_| random_letters(4)).collect();
    Secret(groups.join("-"))
}

fn random_letters(count: usize) -> String {
    const ALPHABET: &[u8] = b"abcdefghjkmnpqrstuvwxyz23456789";
    (0..count).map(|_| char::from(ALPHABET[rand::random_range(0..ALPHABET.len())])).collect()
}

pub fn hash(password: &Secret, cost: &Passwords) -> password_hash::Result<String> {
    hash_marked(&password.0, "", cost)
}

/// Hashes a DES hash from another server, so that it is never stored itself. The mark keeps its salt and its length.
pub fn wrap_des(stored: &str, cost: &Passwords) -> password_hash::Result<String> {
    let salt = stored.get(..2).ok_or(password_hash::Error::Password)?;
    hash_marked(stored, &format!("{DES}{salt}{}", stored.len()), cost)
}

/// Hashes a password that another server kept as plain text.
pub fn wrap_plain(password: &Secret, cost: &Passwords) -> password_hash::Result<String> {
    hash_marked(&password.0, PLAIN, cost)
}

fn hash_marked(text: &str, mark: &str, cost: &Passwords) -> password_hash::Result<String> {
    let salt = SaltString::encode_b64(&rand::random::<[u8; 16]>())?;
    let mut params = ParamsBuilder::new();
    params.m_cost(cost.memory_kib).t_cost(cost.passes).p_cost(1);
    if !mark.is_empty() {
        params.keyid(KeyId::new(mark.as_bytes())?);
    }
    let hash = Argon2::from(params.build()?).hash_password(text.as_bytes(), &salt)?;
    Ok(hash.to_string())
}

/// Whether the password fits the hash. It is an error if the hash cannot be read.
fn verify(password: &Secret, hash: &str) -> password_hash::Result<bool> {
    let hash = PasswordHash::new(hash)?;
    let params = Params::try_from(&hash)?;
    let mark = String::from_utf8_lossy(params.keyid());
    // The old servers drop the blanks at the start of a line.
    let typed = if mark.is_empty() { &password.0 } else { password.0.trim_start() };
    let hashed = match mark.strip_prefix(DES) {
        Some(terms) => des(typed, terms).ok_or(password_hash::Error::Password)?,
        None => typed.to_owned(),
    };
    Ok(Argon2::default().verify_password(hashed.as_bytes(), &hash).is_ok())
}

/// What the old server would have stored for the password. `terms` are the salt, and how much of the hash it kept.
#[expect(deprecated, reason = "the old servers used DES, and its result is only ever fed to Argon2")]
fn des(password: &str, terms: &str) -> Option<String> {
    let (salt, length) = terms.split_at_checked(2)?;
    let mut hash = pwhash::unix_crypt::hash_with(salt, password).ok()?;
    hash.truncate(length.parse().ok()?);
    Some(hash)
}
