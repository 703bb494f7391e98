//! Makes and checks passwords with Argon2id.
//!
//! A hash carries its own costs, so changing the settings locks nobody out.

use argon2::password_hash::{self, PasswordHash, PasswordHasher, PasswordVerifier, SaltString};
use argon2::{Argon2, Params};

use crate::game::{Answer, Request};
use crate::settings::Passwords;
use crate::text::Secret;

/// Answers a request that is about a password. Any other request fails.
pub fn answer(request: Request, cost: &Passwords) -> Answer {
    let result = match request {
        Request::Hash(password) => hash(&password, cost).map(Answer::Hash),
        Request::Verify { password, hash } => verify(&password, &hash).map(Answer::Verified),
        Request::RandomPassword => {
            let password = Secret(random());
            hash(&password, cost).map(|hash| Answer::Password { password, hash })
        }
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
    const ALPHABET: &[u8] = b"abcdefghjkmnpqrstuvwxyz23456789";
    (0..12).map(|_| char::from(ALPHABET[rand::random_range(0..ALPHABET.len())])).collect()
}

pub fn hash(password: &Secret, cost: &Passwords) -> password_hash::Result<String> {
    let salt = SaltString::encode_b64(&rand::random::<[u8; 16]>())?;
    let params = Params::new(cost.memory_kib, cost.passes, 1, None)?;
    let hash = Argon2::from(params).hash_password(password.0.as_bytes(), &salt)?;
    Ok(hash.to_string())
}

/// Whether the password fits the hash. It is an error if the hash cannot be read.
fn verify(password: &Secret, hash: &str) -> password_hash::Result<bool> {
    let hash = PasswordHash::new(hash)?;
    Ok(Argon2::default().verify_password(password.0.as_bytes(), &hash).is_ok())
}
