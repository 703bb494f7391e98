//! Socials: gestures that are nothing but their messages.

use std::sync::Arc;

use serde::Deserialize;

use super::files::TextFile;
use super::native::Document;
use super::{Findings, Source};

/// A gesture, such as `smile`. Its messages are `Scene` templates, and an empty one is not shown.
#[derive(Debug, Clone, Default, Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Social {
    #[serde(skip)]
    pub name: String,
    /// Required. Without a target: the lines to the actor and to the room.
    pub alone: [String; 2],
    /// With a target: the lines to the actor, the target and the room.
    #[serde(default)]
    pub target: [String; 3],
    /// Aimed at oneself: the lines to the actor and to the room.
    #[serde(default, rename = "self")]
    pub on_self: [String; 2],
    #[serde(skip)]
    pub imported: bool,
    /// Only a `[[social]]` has one.
    #[serde(skip)]
    pub source: Source,
}

impl Social {
    /// The native file that has it as a `[[social]]`, if one does.
    pub fn file(&self) -> Option<&Arc<str>> {
        Some(&self.source.file).filter(|file| !file.is_empty())
    }
}

pub(super) fn read(file: &TextFile, findings: &mut Findings) -> Vec<Social> {
    let Some(mut document) = Document::parse(file, findings) else { return Vec::new() };
    let socials = document.named_tables::<Social>();
    socials.into_iter().map(|(name, entry)| Social { name: name.to_lowercase(), ..entry.spec }).collect()
}
