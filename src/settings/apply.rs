//! Changing settings from a file or from `--set`, and checking each value.

use std::ops::RangeInclusive;

use serde::Deserialize;
use serde::de::IntoDeserializer;
use toml::de::{DeTable, DeValue};
use toml::{Spanned, Value};

use super::Settings;
use super::mistakes::{self, Lines, plain_words};
use crate::rules::nearest;
use crate::rules::progress::MAX_LEVEL;

const MOST_MISTAKES: usize = 50;
const LONGEST_EXCERPT: usize = 200;
/// The words that cannot name a board: the game's own boards, and the verbs of `board`.
const OWN_BOARD_WORDS: [&str; 8] = ["news", "staff", "motd", "reports", "read", "post", "write", "remove"];

impl Settings {
    /// Applies the text of a settings file. The mistakes are returned in order, each with its line under it.
    pub fn apply_file(&mut self, text: &str) -> Result<(), Vec<String>> {
        let lines = Lines::of(text);
        let mistakes = match mistakes::parse(&lines) {
            Ok(root) => self.apply_table(root, &lines),
            Err(syntax_errors) => Vec::from_iter(syntax_errors),
        };
        if mistakes.is_empty() {
            return Ok(());
        }
        let with_excerpt = |(line, mistake): (u32, String)| {
            let excerpt: String = lines.text(line).trim().chars().take(LONGEST_EXCERPT).collect();
            format!("line {line}: {mistake}\n{line:>6} | {excerpt}")
        };
        Err(mistakes.into_iter().take(MOST_MISTAKES).map(with_excerpt).collect())
    }

    /// Applies each value in the order written, and returns the mistakes with their lines.
    fn apply_table(&mut self, root: DeTable, lines: &Lines) -> Vec<(u32, String)> {
        let mut leaves = leaves("", root);
        leaves.sort_by_key(|(_, value)| value.span().start);
        let mut mistakes = Vec::new();
        for (key, value) in leaves {
            let line = lines.number_at(value.span().start);
            if let Err(mistake) = self.set_written(&key, value) {
                mistakes.push((line, mistake));
            }
            if mistakes.len() == MOST_MISTAKES {
                break;
            }
        }
        mistakes
    }

    fn set_written(&mut self, key: &str, written: Spanned<DeValue>) -> Result<(), String> {
        match Value::deserialize(written.into_deserializer()) {
            Ok(value) => self.set(key, value),
            Err(error) => Err(format!("'{key}' cannot be read: {}", plain_words(error.message()))),
        }
    }

    /// Applies one `KEY=VALUE`. Text needs no quotes.
    pub fn apply_assignment(&mut self, assignment: &str) -> Result<(), String> {
        let (key, value) = assignment.split_once('=').ok_or(format!("'{assignment}' is not KEY=VALUE"))?;
        let key = key.trim();
        let value = value.trim();
        let as_text = Value::String(value.into());
        let Ok(as_toml) = value.parse::<Value>() else { return self.set(key, as_text) };
        let Err(mistake) = self.set(key, as_toml) else { return Ok(()) };
        // A value such as the 1066 of `name=1066` looks like a number, but is meant as text.
        self.set(key, as_text).map_err(|_| mistake)
    }

    /// Changes one setting, or none if the value will not do.
    fn set(&mut self, key: &str, value: Value) -> Result<(), String> {
        // JSON, unlike TOML, keeps the keys that have no value yet.
        let mut tree = serde_json::to_value(&*self).map_err(|error| error.to_string())?;
        let known = keys("", &tree);
        if !known.iter().any(|known| known == key) {
            return Err(unknown_key(key, &known));
        }
        let pointer = format!("/{}", key.replace('.', "/"));
        let place = tree.pointer_mut(&pointer).expect("a known key is in the tree");
        *place = serde_json::to_value(&value).map_err(|error| error.to_string())?;
        let changed: Settings = serde_json::from_value(tree)
            .map_err(|error| format!("'{key}' cannot be {value}: {}", plain_words(&error.to_string())))?;
        changed.check_names()?;
        changed.check_ranges()?;
        *self = changed;
        Ok(())
    }

    fn check_names(&self) -> Result<(), String> {
        if let Some(board) = self.boards.iter().find(|board| !is_board_name(board)) {
            return Err(format!(
                "'boards' cannot have {board:?}: a name is 2 to 20 small letters, and none of {}",
                OWN_BOARD_WORDS.join(", ")
            ));
        }
        if self.name.trim().is_empty() {
            return Err("'name' cannot be empty".into());
        }
        Ok(())
    }

    /// The key, the value and the bounds of each number that has bounds of its own.
    pub fn ranges(&self) -> Vec<(&'static str, i64, RangeInclusive<i64>)> {
        vec![
            ("backup.keep", self.backup.keep.into(), 1..=100_000),
            ("party.vote_seconds", self.party.vote_seconds.into(), 1..=3600),
            ("party.pick_seconds", self.party.pick_seconds.into(), 1..=3600),
            ("auction.seconds", self.auction.seconds.into(), 1..=604_800),
            ("auction.keeper_minutes", self.auction.keeper_minutes.into(), 1..=525_600),
            ("clans.level", self.clans.level.into(), 1..=MAX_LEVEL.into()),
            ("clans.absent_hours", self.clans.absent_hours.into(), 1..=1_000_000),
            ("limits.talk_burst", self.limits.talk_burst.into(), 0..=1000),
            ("game.skill_lead", self.game.skill_lead.into(), 0..=100),
            ("web.remember_days", self.web.remember_days.into(), 1..=3650),
            ("pulse_ms", self.pulse_ms.into(), 1..=1000),
            ("limits.connections", self.limits.connections.into(), 1..=1_000_000),
            ("limits.login_seconds", self.limits.login_seconds.into(), 1..=86_400),
            ("limits.outbox_kib", self.limits.outbox_kib.into(), 16..=1_048_576),
            ("passwords.memory_kib", self.passwords.memory_kib.into(), 8..=1_048_576),
            ("passwords.passes", self.passwords.passes.into(), 1..=20),
            ("game.level_cap", self.game.level_cap.into(), 1..=MAX_LEVEL.into()),
        ]
    }

    fn check_ranges(&self) -> Result<(), String> {
        for (key, value, range) in self.ranges() {
            if !range.contains(&value) {
                return Err(format!("'{key}' cannot be {value}: it goes from {} to {}", range.start(), range.end()));
            }
        }
        Ok(())
    }
}

fn is_board_name(name: &str) -> bool {
    (2..=20).contains(&name.len())
        && name.bytes().all(|byte| byte.is_ascii_lowercase())
        && !OWN_BOARD_WORDS.contains(&name)
}

/// The part of a dotted key that follows its section.
fn last_part(key: &str) -> &str {
    key.rsplit('.').next().unwrap_or(key)
}

/// Every value in a table and in the tables within it, each with its dotted key.
fn leaves<'a>(prefix: &str, table: DeTable<'a>) -> Vec<(String, Spanned<DeValue<'a>>)> {
    let mut found = Vec::new();
    for (key, value) in table {
        let key = format!("{prefix}{}", key.get_ref());
        let span = value.span();
        match value.into_inner() {
            DeValue::Table(inner) => found.extend(leaves(&format!("{key}."), inner)),
            value => found.push((key, Spanned::new(span, value))),
        }
    }
    found
}

/// The dotted key of every setting in the tree.
fn keys(path: &str, tree: &serde_json::Value) -> Vec<String> {
    match tree.as_object() {
        Some(map) => map.iter().flat_map(|(key, inner)| keys(&format!("{path}.{key}"), inner)).collect(),
        None => vec![path[1..].to_owned()],
    }
}

fn unknown_key(key: &str, known: &[String]) -> String {
    let in_other_section = || {
        let part = nearest(last_part(key), known.iter().map(|known| last_part(known)))?;
        known.iter().map(String::as_str).find(|known| last_part(known) == part)
    };
    match nearest(key, known.iter().map(String::as_str)).or_else(in_other_section) {
        Some(near) => format!("unknown setting '{key}'; did you mean '{near}'?"),
        None => format!("unknown setting '{key}'; the settings are {}", known.join(", ")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Vnum;

    #[test]
    fn a_file_and_assignments_change_settings() {
        let mut settings = Settings::default();
        settings.apply_file("port = 5000\n[limits]\nper_address = 0\n").unwrap();
        for assignment in ["start_room=3001", "name=1066", "bind = 0.0.0.0", "game.player_killing=true"] {
            settings.apply_assignment(assignment).unwrap();
        }
        assert_eq!((settings.port, settings.limits.per_address, settings.start_room), (5000, 0, Some(Vnum(3001))));
        assert_eq!((settings.name.as_str(), settings.game.player_killing), ("1066", true));
        assert!(settings.bind.is_unspecified());
    }

    fn mistakes_in(text: &str) -> Vec<String> {
        Settings::default().apply_file(text).unwrap_err()
    }

    #[test]
    fn every_mistake_is_named_with_its_way_out() {
        assert_eq!(
            mistakes_in("prot = 1\npulse_ms = 0\nper_address = 3\nport = -1\n"),
            [
                "line 1: unknown setting 'prot'; did you mean 'port'?\n     1 | prot = 1",
                "line 2: 'pulse_ms' cannot be 0: it goes from 1 to 1000\n     2 | pulse_ms = 0",
                "line 3: unknown setting 'per_address'; did you mean 'limits.per_address'?\n     3 | per_address = 3",
                "line 4: 'port' cannot be -1: expected a whole number from 0 to 65535, found integer -1\n     4 | port = -1",
            ]
        );
    }

    #[test]
    fn a_mistake_is_blamed_on_its_own_line_however_the_key_is_written() {
        for written in ["[tls]\nport = -1", "\ntls.port = -1", "\ntls = { port = -1 }", "[tls]\n\"port\" = -1"] {
            let mistakes = mistakes_in(&format!("port = 4000\n# port = 1\nweb_port = 4080\n{written}\n"));
            assert_eq!(mistakes.len(), 1, "{mistakes:?}");
            assert!(mistakes[0].starts_with("line 5: 'tls.port' cannot be -1"), "{mistakes:?}");
        }
    }

    #[test]
    fn every_syntax_error_is_reported_and_a_character_that_only_looks_right_is_named() {
        let mistakes = mistakes_in("port =\u{a0}4000\nwatch = true\nname = \u{201c}Tide\u{201d}\n");
        let [space, quotes] = &mistakes[..] else { panic!("{mistakes:?}") };
        assert!(space.starts_with("line 1: ") && space.contains("no-break space"), "{space}");
        assert!(quotes.starts_with("line 3: ") && quotes.contains("curly quotes"), "{quotes}");
    }
}
