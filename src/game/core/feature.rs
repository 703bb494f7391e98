//! A row of the table of features: all that the rest of the game knows of a feature.

pub use super::records::RecordKind;
pub use super::states::StateKind;

use super::questions::{Answerers, Answers};
use super::{Game, Happening};
use crate::record::{HoldingRecord, KnownSections, Persistent, Section, SectionKind};
use crate::world::{PlayerData, VaultId, sections};

/// One feature's row. It names only what the feature has, and takes the rest from `Feature::NONE`.
pub struct Feature {
    pub name: &'static str,
    /// What it keeps in memory, which it reaches through `game.states`.
    pub states: &'static [StateKind],
    /// What it saves on each player, which it reaches through `game.data`.
    pub player_data: &'static [PlayerDataKind],
    /// Its own numbered records, which it reaches through `game.records`.
    pub records: &'static [RecordKind],
    /// The terms on which it holds gold and items in vaults.
    pub vaults: &'static [VaultKind],
    /// Is told of each happening. It may not move or remove the character that the happening is about.
    pub hears: Option<fn(&mut Game, Happening)>,
    /// Its answers to the questions that the engine asks.
    pub answers: Answers,
    /// Checks its own invariants.
    pub audit: Option<fn(&Game) -> Verdict>,
}

/// The rows of all the features, with the columns that are used often drawn together.
pub struct FeatureTable {
    pub rows: &'static [Feature],
    pub(super) answerers: Answerers,
    pub(super) hearers: Vec<Hearer>,
}

/// A feature that is told of happenings.
pub(super) struct Hearer {
    pub name: &'static str,
    pub hear: fn(&mut Game, Happening),
}

impl FeatureTable {
    pub fn of(rows: &'static [Feature]) -> FeatureTable {
        let hearers = rows.iter().filter_map(|row| Some(Hearer { name: row.name, hear: row.hears? })).collect();
        FeatureTable { rows, answerers: Answerers::among(rows), hearers }
    }
}

/// What an audit finds: nothing, or a fault in words.
pub type Verdict = Result<(), String>;

/// For audits: fails with the fault unless the condition holds.
pub fn ensure(holds: bool, fault: &str) -> Verdict {
    if holds { Ok(()) } else { Err(fault.into()) }
}

impl Feature {
    pub const NONE: Feature = Feature {
        name: "",
        states: &[],
        player_data: &[],
        records: &[],
        vaults: &[],
        hears: None,
        answers: Answers::NONE,
        audit: None,
    };

    pub(super) fn all_states(&self) -> impl Iterator<Item = StateKind> {
        self.states.iter().copied().chain(self.records.iter().map(|kind| kind.state))
    }
}

/// A value that a feature saves on each player. A player who has none yet gets its default.
pub struct PlayerDataKind {
    pub section: SectionKind,
    pub(super) claim: fn(&mut PlayerData),
}

impl PlayerDataKind {
    pub const fn of<T: Persistent + Default>() -> PlayerDataKind {
        PlayerDataKind { section: SectionKind::of::<T::Saved>(), claim: PlayerData::claim::<T> }
    }
}

/// The section in which a feature saves why it holds a vault.
pub trait VaultTerms: Section {
    /// Whether the vault is a pool, whose items may be in players' hands.
    const IS_POOL: bool = false;

    /// The terms of that vault, or `None` if this feature does not hold it.
    fn of(game: &Game, vault: VaultId) -> Option<Self>;

    /// Takes up a vault that has just been restored.
    fn restore(self, game: &mut Game, vault: VaultId);
}

/// A kind of vault, as a feature's row lists it.
pub struct VaultKind {
    pub section: SectionKind,
    holds: fn(&Game, VaultId) -> bool,
    pub(super) save: fn(&Game, VaultId) -> Option<HoldingRecord>,
    /// Takes a record that has this kind's section, and has passed its check.
    pub restore: fn(&mut Game, HoldingRecord),
}

impl VaultKind {
    pub const fn of<T: VaultTerms>() -> VaultKind {
        VaultKind {
            section: SectionKind::of::<T>(),
            holds: |game, vault| T::of(game, vault).is_some(),
            save: save_vault::<T>,
            restore: restore_vault::<T>,
        }
    }
}

fn save_vault<T: VaultTerms>(game: &Game, vault: VaultId) -> Option<HoldingRecord> {
    let terms = T::of(game, vault)?;
    let mut record = game.world.holding_record(vault, T::IS_POOL);
    record.sections.put(&terms);
    Some(record)
}

fn restore_vault<T: VaultTerms>(game: &mut Game, mut record: HoldingRecord) {
    let terms: T = record.sections.take().expect("the record has this kind's section");
    let vault = game.world.restore_vault(record, T::IS_POOL);
    terms.restore(game, vault);
}

impl Game {
    pub fn vault_kinds(&self) -> impl Iterator<Item = &'static VaultKind> + use<> {
        self.features.rows.iter().flat_map(|feature| feature.vaults)
    }

    pub fn record_kind(&self, name: &str) -> Option<&'static RecordKind> {
        self.features.rows.iter().flat_map(|feature| feature.records).find(|kind| kind.section.name == name)
    }
}

/// A vault that no feature holds would not be saved, and one that two hold would be paid out twice.
pub(super) fn audit_vaults(game: &Game) -> Verdict {
    for vault in game.world.vaults() {
        let holders = game.vault_kinds().filter(|kind| (kind.holds)(game, vault)).count();
        if holders != 1 {
            return Err(format!("{vault:?} has {holders} holders"));
        }
    }
    Ok(())
}

/// The sections that the world and these features read.
pub fn known_sections(features: &[Feature]) -> KnownSections {
    let of_features = features.iter().flat_map(|feature| feature.player_data).map(|kind| kind.section);
    KnownSections {
        of_players: sections::PLAYER_SECTIONS.into_iter().chain(of_features).collect(),
        of_items: sections::ITEM_SECTIONS.into(),
    }
}
