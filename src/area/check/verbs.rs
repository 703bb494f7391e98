//! The verbs that the data brings, against each other and against those that are built in.

use super::references::hint_for_power;
use crate::area::ruleset::{Does, OwnCommand};
use crate::area::{Atlas, Findings, Severity, Source};
use crate::rules::{Channel, nearest};

/// A command that is built into the game, as far as the checks need to know it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum BuiltInVerb {
    /// A game's own command may take its place.
    Ordinary(&'static str),
    /// Like `Ordinary`, but a game's own move or channel may take its place too.
    Recent(&'static str),
    /// It guards a player's account or privacy, so nothing may take its place.
    Fixed(&'static str),
    Staff(&'static str),
    /// It is there only while the data has a move or a channel of its name.
    OfData(&'static str),
}

impl BuiltInVerb {
    fn name(self) -> &'static str {
        let (BuiltInVerb::Ordinary(name)
        | BuiltInVerb::Recent(name)
        | BuiltInVerb::Fixed(name)
        | BuiltInVerb::Staff(name)
        | BuiltInVerb::OfData(name)) = self;
        name
    }
}

struct Verbs<'a> {
    atlas: &'a Atlas,
    built_in: &'a [BuiltInVerb],
    findings: &'a mut Findings,
}

pub fn check(atlas: &Atlas, built_in: &[BuiltInVerb], findings: &mut Findings) {
    if built_in.is_empty() {
        return;
    }
    let mut verbs = Verbs { atlas, built_in, findings };
    for command in &atlas.rules.commands {
        verbs.command(command);
    }
    verbs.channels();
    verbs.moves();
    verbs.words();
}

impl Verbs<'_> {
    fn find(&self, name: &str) -> Option<BuiltInVerb> {
        self.built_in.iter().copied().find(|verb| verb.name() == name)
    }

    /// Whether every player has a built-in command of that name.
    fn is_taken(&self, name: &str) -> bool {
        self.is_kept_from_data(name) || matches!(self.find(name), Some(BuiltInVerb::Recent(_)))
    }

    /// Whether a built-in command of that name comes before a move or a channel.
    fn is_kept_from_data(&self, name: &str) -> bool {
        matches!(self.find(name), Some(BuiltInVerb::Ordinary(_) | BuiltInVerb::Fixed(_)))
    }

    /// Whether it is the game's own word for `cast` or for `spells`, each of which is a command.
    fn is_own_word(&self, name: &str) -> bool {
        self.atlas.rules.words.commands().iter().any(|(word, _)| word.eq_ignore_ascii_case(name))
    }

    fn note(&mut self, at: &Source, message: String) {
        self.findings.add(Severity::Note, "same-verb", at, None, message);
    }

    fn command(&mut self, command: &OwnCommand) {
        let name = &command.name;
        let at = command.source.of_key("name");
        match self.find(name) {
            Some(BuiltInVerb::Fixed(_)) => {
                let message =
                    format!("'{name}' is built in, and players must be able to rely on it; choose another name");
                self.findings.error("same-verb", &at, None, message);
            }
            Some(BuiltInVerb::Ordinary(_) | BuiltInVerb::Recent(_)) => {
                self.note(&at, format!("'{name}' takes the place of the built-in command"))
            }
            Some(BuiltInVerb::Staff(_)) => self.note(&at, format!("staff who have the built-in '{name}' get that one")),
            _ if self.is_own_word(name) => {
                let message =
                    format!("'{name}' is a command in data/words.toml too, which this one hides; rename either");
                self.findings.warning("same-verb", &at, None, message);
            }
            Some(BuiltInVerb::OfData(_)) | None => {}
        }
        match &command.does {
            Does::Power(power) if self.atlas.power(power).is_none() => {
                let hint = hint_for_power(self.atlas, power);
                let message = format!("there is no power '{power}'; {hint}");
                self.findings.error("broken-reference", &command.source.of_key("power"), None, message);
            }
            Does::SameAs(other) if !self.is_taken(other) => {
                let names = self.built_in.iter().map(|verb| verb.name()).filter(|name| self.is_taken(name));
                let hint = nearest(other, names).map_or(String::new(), |near| format!("; did you mean '{near}'?"));
                let message = format!("'{other}' is none of the built-in commands that every player has{hint}");
                self.findings.error("broken-reference", &command.source.of_key("same_as"), None, message);
            }
            _ => {}
        }
    }

    fn channels(&mut self) {
        for channel in self.atlas.rules.channels.iter().filter(|channel| channel.name != Channel::AUCTION) {
            let name = channel.name.as_str();
            let is_own_command = self.atlas.rules.commands.iter().any(|command| command.name == name);
            let is_move = self.atlas.powers.iter().any(|power| power.verb() == Some(name));
            if !channel.source.is_built_in
                && (self.is_kept_from_data(name) || self.is_own_word(name) || is_own_command || is_move)
            {
                let message = format!("'{name}' is a command already, so nobody could speak on the channel; rename it");
                self.findings.error("same-verb", &channel.source, None, message);
            }
        }
    }

    fn moves(&mut self) {
        let rules = &self.atlas.rules;
        for power in &self.atlas.powers {
            let Some(verb) = power.verb() else { continue };
            // The built-in command of this name picks locks as well as shares.
            let has_command =
                power.name == "pick" || self.atlas.rules.commands.iter().any(|command| command.uses(power));
            let is_channel = rules.channel(&Channel::new(verb)).is_some_and(|channel| channel.source.is_built_in);
            let is_own_command = rules.commands.iter().any(|command| command.name == verb);
            if (self.is_kept_from_data(verb) || self.is_own_word(verb) || is_channel || is_own_command) && !has_command
            {
                let name = &power.name;
                let message = format!(
                    "'{verb}' is another command, so this move is typed 'use {name}'; rename it, or give it a [[command]]"
                );
                self.note(&power.source, message);
            }
        }
    }

    /// Two of the words are commands too.
    fn words(&mut self) {
        let rules = &self.atlas.rules;
        for (word, key) in rules.words.commands() {
            let word = word.to_lowercase();
            if word != key && self.is_kept_from_data(&word) {
                let message = format!("{key}: '{word}' is another command already; choose another word");
                self.findings.error("same-verb", &rules.words_source.of_key(key), None, message);
            }
        }
    }
}
