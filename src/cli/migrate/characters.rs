//! Saves the old game's characters and clans in the new one.

use std::collections::BTreeSet;
use std::num::NonZero;
use std::thread;

use super::Report;
use crate::area::{Loaded, OldClan, OldPassword, OldPlayers, Ranks, Rates};
use crate::cli::Failure;
use crate::game::moving_in::Arrivals;
use crate::record::{Commit, Record};
use crate::rules::Rank;
use crate::server::{self, passwords};
use crate::settings::{Passwords, Settings};
use crate::store::{Folders, Store};
use crate::text::Secret;

/// So many characters are saved at a time, with a line of progress for each lot.
const LOT: usize = 250;

pub fn move_in(
    loaded: Loaded,
    settings: Settings,
    rates: Rates,
    players: &mut OldPlayers,
    ranks: &Ranks,
    report: &mut Report,
) -> Result<(), Failure> {
    drop_namesakes(players);
    players.clans.extend(OldClan::of_all(&players.characters));
    if players.characters.is_empty() && players.clans.is_empty() {
        return Ok(());
    }
    let mut store = Store::open(&Folders::of(&settings), &|progress| eprintln!("{progress}"))?;
    let saved = store.boot()?;
    let clock = saved.clock;
    let cost = settings.passwords.clone();
    let mut arrivals = Arrivals::new(loaded, saved, settings, rates).map_err(Failure::Run)?;

    let old_passwords = OldPassword::of_all(&players.characters);
    let total = players.characters.len();
    let mut done = 0;
    for (characters, old_passwords) in players.characters.chunks_mut(LOT).zip(old_passwords.chunks(LOT)) {
        let hashes = hash_all(old_passwords, &cost).map_err(Failure::Run)?;
        let mut changes = Vec::new();
        for ((character, old_password), hash) in characters.iter_mut().zip(old_passwords).zip(hashes) {
            if *old_password == OldPassword::Unusable {
                let way_out = format!("'mudlark player password {}' sets one", character.name);
                character
                    .losses
                    .push(format!("their password is empty or of an unknown kind, so they are locked; {way_out}"));
            }
            let rank = ranks.rank_for(character.trust).unwrap_or_else(|| {
                character
                    .losses
                    .push(format!("level {} is above the game's highest, so they have no rank", character.trust));
                Rank::Player
            });
            report.note_rank(&character.name, rank);
            let record = Record::Player(Box::new(arrivals.take_in(character, rank, hash)));
            changes.push((record.key(), Some(record)));
        }
        store.commit(&Commit { clock, changes, audit_entries: Vec::new() })?;
        done += characters.len();
        eprintln!("Saved {done} of {total} characters");
    }
    let mut changes = Vec::new();
    for clan in &players.clans {
        let outcome = arrivals.take_in_clan(clan, server::wall_time());
        report.note_clan(clan, outcome.as_ref().err());
        changes.extend(outcome.unwrap_or_default());
    }
    store.commit(&Commit { clock, changes, audit_entries: Vec::new() })?;
    Ok(())
}

/// Two files may differ only in letter case, or lie in two folders. The one that was saved last counts.
fn drop_namesakes(players: &mut OldPlayers) {
    players.characters.sort_by(|one, other| one.name.cmp(&other.name).then(other.last_seen.cmp(&one.last_seen)));
    let mut names = BTreeSet::new();
    for character in players.characters.extract_if(.., |character| !names.insert(character.name.clone())) {
        players
            .unread
            .push((character.name.as_str().into(), "there are two files of this name, and this is the older".into()));
    }
}

/// Hashing is nearly all of the work, so every core takes a share of it.
fn hash_all(old: &[OldPassword], cost: &Passwords) -> Result<Vec<String>, String> {
    let cores = thread::available_parallelism().map_or(1, NonZero::get).min(8);
    thread::scope(|scope| {
        let start = |share: &'_ [OldPassword]| {
            let share = share.to_vec();
            scope.spawn(move || share.iter().map(|password| hash(password, cost)).collect::<Vec<_>>())
        };
        let workers: Vec<_> = old.chunks(old.len().div_ceil(cores)).map(start).collect();
        let joined =
            workers.into_iter().map(|worker| worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        joined.flatten().collect()
    })
}

fn hash(old: &OldPassword, cost: &Passwords) -> Result<String, String> {
    let hash = match old {
        OldPassword::Des(stored) => passwords::wrap_des(stored, cost),
        OldPassword::Plain(password) => passwords::wrap_plain(&Secret(password.clone()), cost),
        OldPassword::Unusable => passwords::hash(&Secret(passwords::random()), cost),
    };
    hash.map_err(|error| format!("cannot hash a password: {error}"))
}
