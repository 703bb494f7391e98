//! How a command says that it did nothing, and why.

use crate::command::Mistake;
use crate::world::GoldError;

/// Why a command did nothing.
#[derive(Debug)]
pub enum Refusal {
    /// The arguments did not fit the command, so its usage is shown.
    Usage,
    /// A script has stepped in, and has said whatever there is to say.
    Silent,
    Because(String),
}

/// The result of a command, or of a check on the way to one.
pub type Outcome<T = ()> = Result<T, Refusal>;

impl From<String> for Refusal {
    fn from(reason: String) -> Refusal {
        Refusal::Because(reason)
    }
}

impl From<&str> for Refusal {
    fn from(reason: &str) -> Refusal {
        Refusal::Because(reason.into())
    }
}

impl From<Mistake> for Refusal {
    fn from(mistake: Mistake) -> Refusal {
        match mistake {
            Mistake::Form => Refusal::Usage,
            Mistake::Explained(reason) => Refusal::Because(reason),
        }
    }
}

impl From<GoldError> for Refusal {
    fn from(error: GoldError) -> Refusal {
        let reason = match error {
            GoldError::NotEnough { in_words, .. } => format!("You have only {in_words}."),
            GoldError::TooMuch { in_words } => format!("No purse holds more than {in_words}."),
        };
        Refusal::Because(reason)
    }
}
