//! Enums that people write by name: in area files, in commands and in saves.

/// An enum whose values have names that people can type. `named!` implements it.
pub trait Named: Copy + 'static {
    /// What one is called in messages, such as "sector".
    const WHAT: &'static str;
    const ALL: &'static [Self];

    fn name(self) -> &'static str;

    /// Ignores letter case, and takes `_`, `-` and a blank alike.
    fn from_name(word: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|value| folded(value.name()).eq(folded(word.trim())))
    }

    /// The value with exactly that name, or else the first whose name starts with `word`.
    fn from_prefix(word: &str) -> Option<Self> {
        if word.is_empty() {
            return None;
        }
        if let Some(exact) = Self::from_name(word) {
            return Some(exact);
        }
        let starts_with_word = |value: &Self| folded(value.name()).take(word.len()).eq(folded(word));
        Self::ALL.iter().copied().find(starts_with_word)
    }

    /// All the names, with commas between them.
    fn names() -> String {
        Self::ALL.iter().map(|value| value.name()).collect::<Vec<_>>().join(", ")
    }

    /// Like `from_name`, with an error that says what would have worked.
    fn parse(word: &str) -> Result<Self, String> {
        if let Some(value) = Self::from_name(word) {
            return Ok(value);
        }
        let names: Vec<&str> = Self::ALL.iter().map(|value| value.name()).collect();
        Err(unknown_name(Self::WHAT, word, &names))
    }
}

/// Says that a word is none of the known names, and what would have worked.
pub fn unknown_name(what: &str, word: &str, known: &[&str]) -> String {
    match nearest(word, known.iter().copied()) {
        Some(near) => format!("unknown {what} '{word}'; did you mean '{near}'?"),
        None if known.is_empty() => format!("unknown {what} '{word}'; this game has none"),
        None => format!("unknown {what} '{word}'; use one of: {}", known.join(", ")),
    }
}

/// The bytes of a name in the form in which names are compared.
fn folded(word: &str) -> impl Iterator<Item = u8> {
    word.bytes().map(|byte| if matches!(byte, b'_' | b' ') { b'-' } else { byte.to_ascii_lowercase() })
}

/// The candidate that `word` is most likely a slip for. The earliest wins a tie.
pub fn nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    if word.len() > 64 {
        return None;
    }
    let word = word.to_lowercase();
    let tolerance = (word.len() / 3).clamp(1, 3);
    let length = word.chars().count();
    let letters = letters_of(&word);
    let mut best = None;
    let mut best_distance = tolerance + 1;
    for candidate in candidates {
        // The distance is costly to find, and is never less than the difference in length.
        if candidate.chars().count().abs_diff(length) > tolerance {
            continue;
        }
        // One slip brings in at most one new letter, and loses at most one.
        let lowered = candidate.to_lowercase();
        if (letters_of(&lowered) ^ letters).count_ones() as usize > 2 * tolerance {
            continue;
        }
        let distance = strsim::osa_distance(&word, &lowered);
        if distance < best_distance {
            best = Some(candidate);
            best_distance = distance;
        }
    }
    best
}

/// Like `nearest`, but only where that is safe to act on without asking.
pub fn only_nearest<'a>(word: &str, candidates: &[&'a str]) -> Option<&'a str> {
    let best = nearest(word, candidates.iter().copied())?;
    let distance = |candidate: &str| strsim::osa_distance(&word.to_lowercase(), &candidate.to_lowercase());
    // One letter of two is too little to go by.
    let is_doubtful = word.len() <= 2 && distance(best) > 0;
    let is_tied = candidates.iter().any(|&other| other != best && distance(other) == distance(best));
    if is_doubtful || is_tied || !starts_alike(&word.to_lowercase(), best) { None } else { Some(best) }
}

/// A word with another start is often another word, as `unlocked` or `height` is, and no slip for `locked` or `weight`.
fn starts_alike(word: &str, meant: &str) -> bool {
    let lacks_its_first = meant.get(1..) == Some(word);
    let has_them_swapped = word.chars().take(2).eq([meant.chars().nth(1), meant.chars().next()].into_iter().flatten());
    word.chars().next() == meant.chars().next() || lacks_its_first || has_them_swapped
}

/// A bit for each letter that the word has. Some rare letters share a bit.
fn letters_of(word: &str) -> u64 {
    word.chars().fold(0, |letters, letter| letters | 1 << (u32::from(letter) % 64))
}

/// Declares a `Named` enum that fits an `EnumSet`. It is serialised by name, so saves survive a change of order.
macro_rules! named {
    ($(#[$meta:meta])* $vis:vis enum $name:ident as $what:literal { $($body:tt)* }) => {
        $(#[$meta])*
        #[derive(Debug, Hash, PartialOrd, Ord, enumset::EnumSetType, strum::IntoStaticStr, strum::VariantArray)]
        #[strum(serialize_all = "kebab-case")]
        $vis enum $name { $($body)* }

        impl $crate::rules::Named for $name {
            const WHAT: &'static str = $what;
            const ALL: &'static [Self] = <Self as strum::VariantArray>::VARIANTS;

            fn name(self) -> &'static str {
                self.into()
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad((*self).into())
            }
        }

        impl schemars::JsonSchema for $name {
            fn schema_name() -> std::borrow::Cow<'static, str> {
                stringify!($name).into()
            }

            fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
                let values = <Self as $crate::rules::Named>::ALL;
                let mut names: Vec<String> = values.iter().map(ToString::to_string).collect();
                // These are keys, and keys are written with underscores.
                if ["apply", "keeper's remark"].contains(&$what) {
                    names = names.iter().map(|name| name.replace('-', "_")).collect();
                }
                schemars::json_schema!({ "type": "string", "enum": names })
            }

            fn inline_schema() -> bool {
                true
            }
        }

        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.serialize_str((*self).into())
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let word = <String as serde::Deserialize>::deserialize(deserializer)?;
                <Self as $crate::rules::Named>::parse(&word).map_err(serde::de::Error::custom)
            }
        }
    };
}
pub(crate) use named;
