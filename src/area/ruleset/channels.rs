//! The public channels.

use serde::Deserialize;

use super::reading;
use crate::area::files::TextFile;
use crate::area::native::Fields;
use crate::area::{Findings, Source};
use crate::rules::{Channel, named};

named! {
    /// How far a channel carries.
    pub enum Reach as "reach" { Game, Area }
}

/// One channel. Its name is also the command that speaks on it.
#[derive(Debug)]
pub struct ChannelRules {
    pub source: Source,
    pub name: Channel,
    /// What it is for.
    pub about: String,
    pub reach: Reach,
}

/// One channel. Its name is also the command that speaks on it.
#[derive(Default, Deserialize, schemars::JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct ChannelSpec {
    /// Required. What it is for.
    about: Option<String>,
    /// With `area`, only those in the speaker's area hear it.
    reach: Option<Reach>,
}

pub(super) fn read(file: Option<&TextFile>, findings: &mut Findings) -> Vec<ChannelRules> {
    let channels = file.and_then(|file| reading::named_tables(file, "the channel", findings, channel));
    let mut channels = channels.unwrap_or_default();
    if !channels.iter().any(|channel| channel.name == Channel::AUCTION) {
        let about = "news of auctions".into();
        channels.push(ChannelRules { source: Source::default(), name: Channel::AUCTION, about, reach: Reach::Game });
    }
    channels
}

fn channel(name: String, spec: ChannelSpec, mut fields: Fields) -> ChannelRules {
    reading::is_usable_verb(&name, &name, &mut fields);
    let name = Channel::new(&name);
    if name == Channel::AUCTION && spec.reach == Some(Reach::Area) {
        fields.invalid("reach", "news of auctions always goes to the whole game; remove it");
    }
    let about = fields.text("about", spec.about);
    ChannelRules { name, about, reach: spec.reach.unwrap_or(Reach::Game), source: fields.source }
}
