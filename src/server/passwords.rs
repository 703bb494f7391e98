//! Argon2id. A hash carries its own costs, so changing the settings locks nobody out.

use argon2::password_hash::{self, PasswordHash, PasswordHasher, PasswordVerifier, SaltString};
use argon2::{Argon2, Params};

use crate::game::{Answer, Request};
use crate::settings::Passwords;
use crate::text::Secret;

pub fn answer(request: Request, cost: &Passwords) -> Answer {
    let result = match request {
        Request::Hash(password) => hash(&password, cost).map(Answer::Hash),
        Request::Verify { password, hash } => PasswordHash::new(&hash)
            .map(|hash| Answer::Verified(Argon2::default().verify_password(password.0.as_bytes(), &hash).is_ok())),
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

/// Never from the game's seed, which may be known. Letters that look like digits are left out.
pub fn random() -> String {
    const ALPHABET: &[u8] = b"abcdefghjkmnpqrstuvwxyz23456789";
    (0..12).map(|_| char::from(ALPHABET[rand::random_range(0..ALPHABET.len())])).collect()
}

pub fn hash(password: &Secret, cost: &Passwords) -> password_hash::Result<String> {
    let salt = SaltString::encode_b64(&rand::random::<[u8; 16]>())?;
    let hasher = Argon2::from(Params::new(cost.memory_kib, cost.passes, 1, None)?);
    Ok(hasher.hash_password(password.0.as_bytes(), &salt)?.to_string())
}
