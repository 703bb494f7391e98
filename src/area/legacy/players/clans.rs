//! The clans of ROM and SMAUG. ROM names one in each member's file, and SMAUG has a file for each.

use std::cmp::Reverse;
use std::path::Path;

use super::{Context, OldCharacter};
use crate::area::legacy::side_files::{self, value_of};
use crate::rules::PlayerName;
use crate::rules::clan_names::are_alike;

/// A clan of another server's.
#[derive(Debug)]
pub struct OldClan {
    pub name: String,
    /// It is empty if the clan had none.
    pub tag: String,
    /// The highest in level comes first, and of equals the latest to have played.
    pub members: Vec<PlayerName>,
}

impl OldClan {
    /// The clans that those characters are in.
    pub fn of_all(characters: &[OldCharacter]) -> Vec<OldClan> {
        let mut by_standing: Vec<&OldCharacter> = characters.iter().collect();
        by_standing.sort_by_key(|one| (one.is_frozen, Reverse(one.level), Reverse(one.last_seen)));
        let mut clans: Vec<OldClan> = Vec::new();
        for character in by_standing {
            let Some(name) = &character.clan else { continue };
            let member = character.name.clone();
            match clans.iter_mut().find(|clan| are_alike(&clan.name, name)) {
                Some(clan) => clan.members.push(member),
                None => clans.push(OldClan { name: name.clone(), tag: String::new(), members: vec![member] }),
            }
        }
        clans
    }
}

/// Reads what follows `Clan` in one of ROM's player files. Its loners are those who fight in no clan.
pub(super) fn roms_name(line: &str, context: &Context) -> Option<String> {
    let name = context.line(line.split('~').next().unwrap_or(""));
    let is_none = ["", "0", "none", "loner"].iter().any(|word| word.eq_ignore_ascii_case(&name));
    (!is_none).then_some(name)
}

/// SMAUG's players are not read, so its clans come without members.
pub(super) fn smaugs(root: &Path, context: &Context) -> Vec<OldClan> {
    let clan = |text: &String| OldClan {
        name: context.line(value_of("Name", text)),
        tag: context.line(value_of("Abbrev", text)),
        members: Vec::new(),
    };
    side_files::listed(root, context.import, "clans", "clan.lst").iter().map(clan).collect()
}
