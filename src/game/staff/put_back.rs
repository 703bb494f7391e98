//! `putback`, which puts back one character from a backup while the game runs. The console can ask for it too.
//!
//! The character is put out of the game and kept out. Once that is on disk, the store works out what of the backup is
//! still theirs to have, and the game saves the result as it would any other change.

use std::path::PathBuf;

use super::removal::whole_name;
use super::rename;
use crate::game::core::dialog::await_answer;
use crate::game::core::feature::{self, RecordKind, StateKind};
use crate::game::core::personal::Personal;
use crate::game::core::questions::Answers;
use crate::game::core::{
    Answer, Effect, Feature, Game, Happening, Outcome, Refusal, Request, audit_log, pager, players, reach, saving,
};
use crate::game::session::{presence, recovery};
use crate::record::PlayerRecord;
use crate::record::put_back::{BackupOf, Names, SavedOutgoings, Sifted};
use crate::rules::{PlayerName, WallTime};
use crate::text::{Style, Table, words};
use crate::world::CharId;
use crate::world::sections::{Summary, profile_or_default};

/// The sections that stay as they are now: who may log in, what the staff have ordered, and what others have sent.
const KEPT_SECTIONS: [&str; 4] = ["recovery", "flags", "penalties", "mail"];

pub const FEATURE: Feature = Feature {
    name: "put back",
    states: &[StateKind::of::<Option<Job>>()],
    records: &[RecordKind::personal::<Outgoings>()],
    hears: Some(hear),
    answers: Answers { why_withheld: Some(why_withheld), ..Answers::NONE },
    ..Feature::NONE
};

/// The one character that is being put back.
struct Job {
    name: PlayerName,
    file: PathBuf,
    asker: Asker,
    stage: Stage,
}

/// Who is to hear how it went.
enum Asker {
    Staff(PlayerName),
    /// `mudlark restore`, whose request has this ticket.
    Console(String),
}

enum Stage {
    PuttingOut,
    Sifting,
    /// What to say once the new record is on disk.
    Saving(String),
}

/// It outlasts the character, who can be put back even after `delete`.
#[derive(Debug, Default)]
struct Outgoings(u64);

fn hear(game: &mut Game, happening: Happening) {
    match happening {
        Happening::Committing => count_outgoings(game),
        Happening::Renamed { old, new } => {
            count_outgoings(game);
            if let Some(Outgoings(gold)) = game.remove_personal(old) {
                add_outgoings(game, new, gold);
            }
        }
        Happening::EventEnding => go_on(game),
        _ => {}
    }
}

fn count_outgoings(game: &mut Game) {
    for (name, gold) in game.world.take_gold_passed_on() {
        add_outgoings(game, &name, gold);
    }
}

fn add_outgoings(game: &mut Game, name: &PlayerName, gold: u64) {
    let Outgoings(total) = game.personal_mut(name);
    *total = total.saturating_add(gold);
}

fn job(game: &mut Game) -> &mut Option<Job> {
    game.states.get_mut()
}

fn why_withheld(game: &Game, name: &PlayerName) -> Option<String> {
    let is_theirs = game.states.get::<Option<Job>>().as_ref().is_some_and(|job| job.name == *name);
    is_theirs.then(|| format!("The staff are putting back {name} from a backup. Try again in a moment."))
}

fn names_of(game: &Game, name: &PlayerName) -> Names {
    Names { present: name.clone(), former: rename::former_names(game, name) }
}

/// Lists the backups that have a character, or puts the character back from the one that is named.
pub fn put_back(game: &mut Game, me: CharId, (whom, which): (&str, Option<&str>)) -> Outcome {
    let name = whole_name(whom)?;
    let which = which.map(str::to_owned);
    reach::must_outrank_name(game, me, &name)?;
    await_answer(game, me, Request::BackupsOf(names_of(game, &name)), move |game, answer| {
        let Answer::BackupsOf(backups) = answer else { refuse!("The backups could not be read. The log says why.") };
        if backups.is_empty() {
            refuse!("No backup has a character called {name}.");
        }
        let Some(which) = which else { return list(game, me, &name, &backups) };
        let file = choose(&backups, &which)?;
        reach::must_outrank_name(game, me, &name)?;
        begin(game, name.clone(), file, Asker::Staff(game.name_of(me)?))?;
        game.reply(me, format!("Putting back {name}..."))
    })
}

fn label(backup: &BackupOf) -> String {
    backup.file.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

fn list(game: &mut Game, me: CharId, name: &PlayerName, backups: &[BackupOf]) -> Outcome {
    let mut table = Table::new(&["Backup", "Level", "Things", &words::capitalised(&game.world.words().gold)]);
    for backup in backups {
        let player = &backup.player;
        let level = Summary::of(player).map_or("?".into(), |summary| summary.level.to_string());
        table.row([
            label(backup),
            level,
            player.items().len().to_string(),
            (player.gold.0 + player.bank.0).to_string(),
        ]);
    }
    let how =
        format!("'putback {name} newest' takes the first. For another, give any part of its name that only it has.");
    pager::page(game, me, vec![table.into(), Style::Faint.on(how).into()])
}

/// What is typed only ever picks from the list, and is never a path.
fn choose(backups: &[BackupOf], typed: &str) -> Outcome<PathBuf> {
    let typed = typed.to_lowercase();
    let wanted = typed.trim_end_matches(".db");
    let mut matching: Vec<&BackupOf> =
        backups.iter().filter(|backup| label(backup).to_lowercase().contains(wanted)).collect();
    if let Some(&exact) = matching.iter().find(|backup| label(backup).eq_ignore_ascii_case(wanted)) {
        matching = vec![exact];
    }
    match matching[..] {
        _ if wanted == "newest" => Ok(backups[0].file.clone()),
        [only] => Ok(only.file.clone()),
        [] => refuse!("No backup of theirs has '{}' in its name. Leave that out to list them.", words::excerpt(&typed)),
        _ => refuse!("{} backups have that in their names. Give more of one.", matching.len()),
    }
}

pub fn asked_by_console(game: &mut Game, ticket: String, name: PlayerName, file: PathBuf) {
    if let Err(Refusal::Because(why)) = begin(game, name, file, Asker::Console(ticket.clone())) {
        game.effects.push(Effect::AnswerConsole(ticket, Err(why)));
    }
}

fn begin(game: &mut Game, name: PlayerName, file: PathBuf, asker: Asker) -> Outcome {
    if let Some(other) = job(game) {
        refuse!("{} is being put back just now. Try again in a moment.", other.name);
    }
    if let Some(why) = game.why_withheld(&name) {
        refuse!("{why}");
    }
    if let Some(id) = game.world.player_named(&name) {
        presence::leave(game, id, "The staff are putting you back from a backup. Log in again in a moment.");
    }
    saving::hurry(game);
    *job(game) = Some(Job { name, file, asker, stage: Stage::PuttingOut });
    Ok(())
}

/// Takes the next step, if the last has reached the disk.
fn go_on(game: &mut Game) {
    let Some(Job { name, file, stage, .. }) = game.states.get::<Option<Job>>() else { return };
    if !game.saving.is_on_disk(name) {
        return;
    }
    match stage {
        Stage::PuttingOut => {
            game.effects.push(Effect::Sift(file.clone(), names_of(game, name)));
            set_stage(game, Stage::Sifting);
        }
        Stage::Sifting => {}
        Stage::Saving(report) => finish(game, Ok(report.clone())),
    }
}

fn set_stage(game: &mut Game, stage: Stage) {
    if let Some(job) = job(game) {
        job.stage = stage;
    }
}

/// Takes the store's answer.
pub fn sifted(game: &mut Game, result: Result<Sifted, String>) {
    let Some(Job { name, file, asker, .. }) = job(game) else { return };
    let name = name.clone();
    let entry = format!("put back {name} from {}", file.display());
    let actor = if let Asker::Staff(staff) = asker { staff.to_string() } else { "(console)".into() };
    match result.and_then(|sifted| merged(game, sifted)) {
        Ok((record, report)) => {
            players::overwrite(game, &name, Some(record));
            audit_log::record_by(game, actor, audit_log::Kind::Staff, entry);
            game.tell_now_or_later(&name, Style::Notice.on("The staff have put you back from a backup."));
            saving::hurry(game);
            set_stage(game, Stage::Saving(report));
        }
        Err(why) => finish(game, Err(format!("{name} is unchanged: {why}"))),
    }
}

fn made_at(record: &PlayerRecord) -> WallTime {
    profile_or_default(record.sections.get().ok().flatten()).created
}

/// The record to save, and what to say of it.
fn merged(game: &Game, Sifted { mut player, present, report }: Sifted) -> Result<(PlayerRecord, String), String> {
    let known = feature::known_sections(game.features.rows);
    known.check_player(&player).map_err(|damage| format!("the backup's record cannot be read: {damage}"))?;
    player.rank = game.rank_of(&player.name);
    recovery::cancel_saved_codes(&mut player);
    let mut password = "that copy's password";
    if let Some(mut present) = present {
        known.check_player(&present).map_err(|damage| format!("the record is left alone: {damage}"))?;
        if made_at(&present) != made_at(&player) {
            return Err("the one in that backup is an earlier character of the same name.".into());
        }
        for name in KEPT_SECTIONS {
            player.sections.remove(name);
            if let Some(bytes) = present.sections.remove(name) {
                player.sections.put_bytes(name, bytes);
            }
        }
        player.password_hash = present.password_hash;
        password = "their present password, rank, penalties and mail";
    }
    let report = format!("Put back {}, with {password}.\n{}", player.name, report.join("\n"));
    Ok((*player, report))
}

fn finish(game: &mut Game, result: Result<String, String>) {
    match (job(game).take().map(|job| job.asker), result) {
        (Some(Asker::Console(ticket)), result) => game.effects.push(Effect::AnswerConsole(ticket, result)),
        (Some(Asker::Staff(staff)), Ok(news) | Err(news)) => game.tell_now_or_later(&staff, news.into()),
        (None, _) => {}
    }
}

impl Personal for Outgoings {
    type Saved = SavedOutgoings;

    fn save(&self, owner: PlayerName) -> SavedOutgoings {
        SavedOutgoings::V1 { owner, gold: self.0 }
    }

    fn restore(SavedOutgoings::V1 { owner, gold }: SavedOutgoings) -> (PlayerName, Outgoings) {
        (owner, Outgoings(gold))
    }
}
