//! Enums that people write by name: in area files, in commands and in saves.

pub trait Named: Copy + 'static {
    /// What one is called in messages, such as "sector".
    const WHAT: &'static str;
    const ALL: &'static [Self];

    fn name(self) -> &'static str;

    /// Ignores letter case, and takes `_`, `-` and a blank alike.
    fn from_name(word: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|value| folded(value.name()).eq(folded(word.trim())))
    }

    /// The exact name, or else the first that starts so.
    fn from_prefix(word: &str) -> Option<Self> {
        let starts_so = |value: &Self| folded(value.name()).take(word.len()).eq(folded(word));
        Self::from_name(word).or_else(|| Self::ALL.iter().copied().find(starts_so).filter(|_| !word.is_empty()))
    }

    fn names() -> String {
        Self::ALL.iter().map(|value| value.name()).collect::<Vec<_>>().join(", ")
    }

    /// Like `from_name`, with an error that says what would have worked.
    fn parse(word: &str) -> Result<Self, String> {
        Self::from_name(word).ok_or_else(|| match nearest(word, Self::ALL.iter().map(|value| value.name())) {
            Some(near) => format!("unknown {} '{word}'; did you mean '{near}'?", Self::WHAT),
            None => format!("unknown {} '{word}'; use one of: {}", Self::WHAT, Self::names()),
        })
    }
}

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
    candidates
        .into_iter()
        .filter(|candidate| candidate.chars().count().abs_diff(word.chars().count()) <= tolerance)
        .map(|candidate| (strsim::osa_distance(&word, &candidate.to_lowercase()), candidate))
        .filter(|&(distance, _)| distance <= tolerance)
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, candidate)| candidate)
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
                let names = <Self as $crate::rules::Named>::ALL.iter().map(ToString::to_string);
                // Applies are keys, and keys are written with underscores.
                let names: Vec<String> = names.map(|name| if $what == "apply" { name.replace('-', "_") } else { name }).collect();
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
