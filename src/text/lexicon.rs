//! What a game calls its money, its mana and the like.

use std::collections::BTreeMap;

use super::words::capitalised;
use crate::rules::Gold;

/// The words that `data/words.toml` can change. Each field is named for its word in the stock game.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Lexicon {
    pub coin: String,
    pub coins: String,
    /// Money in general, as in "it has no gold".
    pub gold: String,
    pub hit_points: String,
    pub mana: String,
    pub moves: String,
    pub experience: String,
    /// The short forms of the four above, as in the prompt.
    pub hp: String,
    pub mp: String,
    pub mv: String,
    pub xp: String,
    pub spell: String,
    pub spells: String,
    pub cast: String,
    pub casts: String,
}

impl Lexicon {
    /// Each word, by its key in the file.
    pub fn by_key(&self) -> BTreeMap<&'static str, &str> {
        let pairs = [
            ("coin", &self.coin),
            ("coins", &self.coins),
            ("gold", &self.gold),
            ("hit_points", &self.hit_points),
            ("mana", &self.mana),
            ("moves", &self.moves),
            ("experience", &self.experience),
            ("hp", &self.hp),
            ("mp", &self.mp),
            ("mv", &self.mv),
            ("xp", &self.xp),
            ("spell", &self.spell),
            ("spells", &self.spells),
            ("cast", &self.cast),
            ("casts", &self.casts),
        ];
        pairs.into_iter().map(|(key, word)| (key, word.as_str())).collect()
    }

    /// The words that are commands too, each with the stock name of its command.
    pub fn commands(&self) -> [(&str, &'static str); 2] {
        [(&self.cast, "cast"), (&self.spells, "spells")]
    }

    /// A sum of money in words: "1 coin", "20 coins".
    pub fn sum(&self, gold: Gold) -> String {
        let noun = if gold == Gold(1) { &self.coin } else { &self.coins };
        format!("{gold} {noun}")
    }

    /// An amount of experience in words: "1 experience point", "20 experience points".
    pub fn points(&self, xp: u64) -> String {
        super::words::count(xp, &format!("{} point", self.experience))
    }

    /// What may follow a number to make it money, longest first. The stock words always do, since clients send them.
    pub fn money_words(&self) -> Vec<&str> {
        let own = [&self.coins, &self.coin, &self.gold].map(String::as_str);
        let mut all = own.to_vec();
        all.extend(own.iter().filter_map(|phrase| phrase.rsplit(' ').next()));
        all.extend(["coins", "coin", "gold"]);
        all.sort_by_key(|word| std::cmp::Reverse(word.len()));
        all
    }

    /// The keywords of a pile of money.
    pub fn money_keywords(&self) -> String {
        format!("coins gold money {} {} {}", self.coins, self.coin, self.gold)
    }

    /// Puts the game's words in place of `{mana}` and its like. `{Mana}` gives a capital, and `{MANA}` all capitals.
    ///
    /// The template is the game's own text. What a player has typed is never passed through here.
    pub fn fill(&self, template: &str) -> String {
        if !template.contains('{') {
            return template.to_owned();
        }
        let words = self.by_key();
        fill_with(template, |key| {
            let word = words.get(key.to_lowercase().as_str())?;
            Some(in_case_of(key, word))
        })
    }
}

fn in_case_of(key: &str, word: &str) -> String {
    if !key.contains(char::is_lowercase) {
        word.to_uppercase()
    } else if key.starts_with(char::is_uppercase) {
        capitalised(word)
    } else {
        word.to_owned()
    }
}

/// Replaces each `{key}` for which there is a value. Any other brace stays, since it may start a colour.
pub fn fill_with(template: &str, mut value_of: impl FnMut(&str) -> Option<String>) -> String {
    let mut filled = String::with_capacity(template.len());
    let mut rest = template;
    while let Some((before, after)) = rest.split_once('{') {
        filled.push_str(before);
        let key_length = after.find(|letter: char| !letter.is_ascii_alphabetic() && letter != '_');
        let (key, tail) = after.split_at(key_length.unwrap_or(after.len()));
        if let Some(tail) = tail.strip_prefix('}')
            && let Some(value) = value_of(key)
        {
            filled.push_str(&value);
            rest = tail;
        } else if let Some(tail) = after.strip_prefix('{') {
            filled.push_str("{{");
            rest = tail;
        } else {
            filled.push('{');
            rest = after;
        }
    }
    filled + rest
}
