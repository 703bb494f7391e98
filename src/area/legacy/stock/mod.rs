//! What other servers do in their own code, for particular rooms, mobiles and objects.
//!
//! No world file says so. A game that has drifted may have other things at the stock vnums, so a vnum counts only
//! together with a name, or with what the thing is.

mod newcomers;
mod services;

pub use services::special_by_name;

use crate::area::Atlas;
use crate::area::scale::Members;

pub fn restore(members: &Members, atlas: &mut Atlas) {
    services::restore(members, atlas);
    newcomers::provide(members, atlas);
}

/// Whether the text has one of the words as a whole word, in any letter case.
fn has_word(text: &str, wanted: &[&str]) -> bool {
    let mut words = text.split(|c: char| !c.is_ascii_alphabetic());
    words.any(|word| wanted.iter().any(|wanted| wanted.eq_ignore_ascii_case(word)))
}
