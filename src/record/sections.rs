//! Sections: the named parts of a record, each with versions of its own.

use std::borrow::Cow;

use serde::de::{self, DeserializeOwned, Visitor};
use serde::{Deserialize, Deserializer, Serialize};
use serde_bytes::ByteBuf;
use serde_json::{Value, json};

use super::codec::{self, Damage};
use super::{ItemRecord, PlayerRecord};

/// One named part of a record, as it is stored.
///
/// It is an enum whose variants are its versions: `V1`, `V2` and so on, each with one payload. A released variant never
/// changes, and a new one goes at the end.
pub trait Section: Serialize + DeserializeOwned {
    const NAME: &'static str;
    /// The keys that lead to it in `player export`. With none, its fields stand beside those of the record's core.
    const EXPORTED_AT: &'static [&'static str] = &[Self::NAME];
}

/// A live value that is saved as a section.
pub trait Persistent: std::fmt::Debug + Send + 'static {
    type Saved: Section;

    /// Writes the newest version.
    fn save(&self) -> Self::Saved;

    /// Reads any version.
    fn restore(saved: Self::Saved) -> Self;

    /// Whether a player's record can do without it, since it is just what a missing section stands for.
    fn is_blank(&self) -> bool {
        false
    }
}

/// Encoded sections, in order of name. One that nobody takes out is written back byte for byte.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Sections(Vec<(Cow<'static, str>, ByteBuf)>);

impl Sections {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn contains(&self, name: &str) -> bool {
        self.position(name).is_ok()
    }

    /// The name and the bytes of each section.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &[u8])> {
        self.0.iter().map(|(name, bytes)| (name.as_ref(), bytes.as_slice()))
    }

    pub fn get<S: Section>(&self) -> Result<Option<S>, Damage> {
        match self.position(S::NAME) {
            Ok(index) => decode(&self.0[index].1).map(Some),
            Err(_) => Ok(None),
        }
    }

    /// Takes a section out of a record that has passed its check, which has shown that it can be read.
    pub fn take<S: Section>(&mut self) -> Option<S> {
        let index = self.position(S::NAME).ok()?;
        let (_, bytes) = self.0.remove(index);
        if self.0.is_empty() {
            // Every saved item keeps what is left, so an empty list gives its memory back.
            self.0 = Vec::new();
        }
        Some(decode(&bytes).expect("the record has been checked"))
    }

    /// Takes a section out unread.
    pub fn remove(&mut self, name: &str) -> Option<Vec<u8>> {
        let (_, bytes) = self.0.remove(self.position(name).ok()?);
        Some(bytes.into_vec())
    }

    pub fn put<S: Section>(&mut self, section: &S) {
        self.put_named(S::NAME, section);
    }

    pub(super) fn put_named(&mut self, name: &'static str, section: &impl Serialize) {
        self.put_bytes(name, encode(section));
    }

    pub fn put_bytes(&mut self, name: impl Into<Cow<'static, str>>, bytes: Vec<u8>) {
        let name = name.into();
        match self.position(&name) {
            Ok(index) => self.0[index].1 = bytes.into(),
            Err(index) => self.0.insert(index, (name, bytes.into())),
        }
    }

    /// Makes sure that each section of these kinds can be read.
    pub fn check(&self, kinds: &[SectionKind]) -> Result<(), Damage> {
        for kind in kinds {
            if let Ok(index) = self.position(kind.name) {
                (kind.check)(&self.0[index].1)?;
            }
        }
        Ok(())
    }

    fn position(&self, name: &str) -> Result<usize, usize> {
        self.0.binary_search_by(|(other, _)| other.as_ref().cmp(name))
    }
}

fn encode(section: &impl Serialize) -> Vec<u8> {
    codec::encode(section).expect("a section is plain data")
}

/// The record's checksum has matched, so bytes that make no sense are of a version that is not known here.
fn decode<S: Section>(bytes: &[u8]) -> Result<S, Damage> {
    codec::decode(bytes).map_err(|_| Damage::NewerSection(S::NAME.into()))
}

/// What can be done with a kind of section by code that does not know its type.
#[derive(Clone, Copy)]
pub struct SectionKind {
    pub name: &'static str,
    pub(super) exported_at: &'static [&'static str],
    check: fn(&[u8]) -> Result<(), Damage>,
    variants: fn() -> &'static [&'static str],
    to_json: fn(&[u8]) -> Result<Value, Damage>,
    from_json: fn(&Value) -> Result<Vec<u8>, JsonError>,
}

/// A mistake in JSON, with the keys that lead to it.
pub type JsonError = serde_path_to_error::Error<serde_json::Error>;

impl SectionKind {
    pub const fn of<S: Section>() -> SectionKind {
        SectionKind {
            name: S::NAME,
            exported_at: S::EXPORTED_AT,
            check: |bytes| decode::<S>(bytes).map(drop),
            variants: variants_of::<S>,
            to_json: |bytes| {
                let section = decode::<S>(bytes)?;
                serde_json::to_value(section).map_err(|error| Damage::Unreadable(error.to_string()))
            },
            from_json: |json| serde_path_to_error::deserialize(json).map(|section: S| encode(&section)),
        }
    }

    /// The names of the versions that this build reads, oldest first: `V1`, `V2` and so on.
    pub fn versions(&self) -> &'static [&'static str] {
        (self.variants)()
    }

    /// What stored bytes mean, in the form `{"V1": payload}`.
    pub fn to_json(self, bytes: &[u8]) -> Result<Value, Damage> {
        (self.to_json)(bytes)
    }

    /// The bytes that store a payload of that version.
    pub fn to_bytes(self, version: &str, payload: &Value) -> Result<Vec<u8>, JsonError> {
        (self.from_json)(&json!({ version: payload }))
    }
}

fn variants_of<S: Section>() -> &'static [&'static str] {
    let mut variants: &[&str] = &[];
    drop(S::deserialize(VariantLister(&mut variants)));
    variants
}

/// A deserializer with nothing to read. An enum tells it the names of its variants, and it keeps those.
struct VariantLister<'a>(&'a mut &'static [&'static str]);

impl<'de> Deserializer<'de> for VariantLister<'_> {
    type Error = de::value::Error;

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _name: &'static str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Self::Error> {
        *self.0 = variants;
        self.deserialize_any(visitor)
    }

    fn deserialize_any<V: Visitor<'de>>(self, _visitor: V) -> Result<V::Value, Self::Error> {
        Err(de::Error::custom("there is nothing to read"))
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit unit_struct
        newtype_struct seq tuple tuple_struct map struct identifier ignored_any
    }
}

/// The sections that this build of the game reads on players and on items.
pub struct KnownSections {
    pub of_players: Vec<SectionKind>,
    pub of_items: Vec<SectionKind>,
}

impl KnownSections {
    pub fn check_player(&self, player: &PlayerRecord) -> Result<(), Damage> {
        player.sections.check(&self.of_players)?;
        self.check_items(&player.items())
    }

    pub fn check_items(&self, items: &[&ItemRecord]) -> Result<(), Damage> {
        items.iter().try_for_each(|item| item.sections.check(&self.of_items))
    }
}
