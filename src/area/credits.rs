//! A world's own greeting and credits, which its licence asks a game to show.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::Atlas;
use crate::text::Markup;

/// The texts that came with an imported world.
#[derive(Debug, Clone, Default)]
pub struct WorldTexts {
    pub greeting: Markup,
    pub credits: Markup,
}

impl WorldTexts {
    /// Takes each text unless there is one already, or it is too long to send to every new connection.
    pub fn offer(&mut self, greeting: Markup, credits: Markup) {
        const LONGEST_GREETING: usize = 16 << 10;
        if self.greeting.is_empty() && greeting.source().len() <= LONGEST_GREETING {
            self.greeting = greeting;
        }
        if self.credits.is_empty() {
            self.credits = credits;
        }
    }
}

/// Has the game show them, each unless it has its own. Whoever must be named and is not, is added below.
pub fn show(atlas: &mut Atlas) {
    let imported = atlas.zones.iter().filter(|zone| zone.source.imported);
    let code_bases: BTreeSet<_> = imported.filter_map(|zone| zone.source.plays_like).collect();
    if code_bases.is_empty() && atlas.texts.greeting.is_empty() && atlas.texts.credits.is_empty() {
        return;
    }
    let with_credits = |text: &Markup| {
        let mut whole = text.source().trim_end().to_owned();
        let mut gap = if whole.is_empty() { "" } else { "\n\n" };
        for credit in code_bases.iter().flat_map(|code_base| code_base.credits()) {
            if !whole.to_lowercase().contains(&credit.mark.to_lowercase()) {
                whole += &format!("{gap}  {}", credit.notice);
                gap = "\n";
            }
        }
        Markup::new(&whole)
    };
    // Nothing else has the rules yet.
    let Some(rules) = Arc::get_mut(&mut atlas.rules) else { return };
    let has_worlds_greeting = !rules.has_own_greeting && !atlas.texts.greeting.is_empty();
    rules.greeting = with_credits(if has_worlds_greeting { &atlas.texts.greeting } else { &rules.greeting });
    rules.credits = with_credits(if rules.credits.is_empty() { &atlas.texts.credits } else { &rules.credits });
}
