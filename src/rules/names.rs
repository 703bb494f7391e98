//! The names that a game's data gives to things, such as its classes. `area::Ruleset` says what each one means.

use smol_str::SmolStr;

/// The most characters in a name that the data defines.
pub const LONGEST_NAME: usize = 40;

/// Whether a name can be typed, shown and saved.
pub fn is_plain_name(name: &str) -> bool {
    let is_plain = |letter: char| letter.is_alphanumeric() || matches!(letter, ' ' | '-' | '_' | '\'');
    (1..=LONGEST_NAME).contains(&name.chars().count()) && name.chars().all(is_plain)
}

/// Declares a type for one kind of name. A name is kept in lower case, with single blanks.
macro_rules! name_type {
    ($(#[$meta:meta])* $name:ident) => {
        $(#[$meta])*
        #[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(SmolStr);

        impl $name {
            pub fn new(written: &str) -> $name {
                let words: Vec<&str> = written.split_whitespace().collect();
                $name(words.join(" ").to_lowercase().into())
            }

            pub fn as_str(&self) -> &str {
                &self.0
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(&self.0)
            }
        }

        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.serialize_str(&self.0)
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let written = <String as serde::Deserialize>::deserialize(deserializer)?;
                Ok($name::new(&written))
            }
        }

        impl schemars::JsonSchema for $name {
            fn schema_name() -> std::borrow::Cow<'static, str> {
                stringify!($name).into()
            }

            /// The title tells `area::schema` which of the game's names to offer here.
            fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
                schemars::json_schema!({ "type": "string", "title": stringify!($name) })
            }
        }
    };
}

name_type! {
    /// A player's calling, chosen when the character is made.
    Class
}

name_type! {
    /// What kind of being a character is. A game need have no races.
    Race
}

name_type! {
    /// A class, a race or an alignment, where any of them will do.
    Group
}

name_type! {
    /// A way of fighting that a player gets better at by using it.
    Skill
}

name_type! {
    /// The kind of magic that a spell is made of, and that a resistance guards against.
    Element
}

name_type! {
    /// The verb that describes a blow.
    Attack
}

name_type! {
    /// A public channel, which a player can turn off.
    Channel
}

impl Skill {
    pub const UNARMED: Skill = Skill(SmolStr::new_static("unarmed"));
    pub const SHIELD: Skill = Skill(SmolStr::new_static("shield"));
    pub const DEFENCE: Skill = Skill(SmolStr::new_static("defence"));
    pub const MAGIC: Skill = Skill(SmolStr::new_static("magic"));
    /// The formulas name these skills, so every game has them. All others are weapon skills.
    pub const BASIC: [Skill; 4] = [Skill::UNARMED, Skill::SHIELD, Skill::DEFENCE, Skill::MAGIC];
}

impl Attack {
    /// The blow of a mobile or a weapon that names none.
    pub const HIT: Attack = Attack(SmolStr::new_static("hit"));
    /// The blow of a player with bare hands.
    pub const PUNCH: Attack = Attack(SmolStr::new_static("punch"));
}

impl Channel {
    /// Every game has this channel, and only the auctioneer speaks on it.
    pub const AUCTION: Channel = Channel(SmolStr::new_static("auction"));
}
