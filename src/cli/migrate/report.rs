//! What `migrate` has brought over, and what it has not.

use std::collections::BTreeMap;
use std::path::Path;

use crate::area::{Loaded, OldClan, OldPlayers, Ranks, report, tidy_path};
use crate::rules::{PlayerName, Rank};
use crate::text::words::{count, counted, list};

/// The screen gets so many lines of each part, and the file gets them all.
const MOST_SHOWN: usize = 20;

const FINDINGS: [(&str, &str); 4] = [
    ("left-out", "Records that cannot be read"),
    ("script-lacks", "Lines of scripts that cannot run"),
    ("passed-over", "Parts of records that are not understood"),
    ("no-effect", "Flags and numbers that do nothing here"),
];

/// The lines of each part of the report.
#[derive(Default)]
pub struct Report {
    came: Vec<String>,
    clans: Vec<String>,
    staff: BTreeMap<Rank, Vec<PlayerName>>,
    unread: Vec<String>,
    losses: Vec<String>,
    never: Vec<String>,
}

impl Report {
    pub fn of_world(loaded: &Loaded, root: &Path, ranks: &Ranks) -> Report {
        let import = &loaded.imports[0];
        let mut report = Report::default();
        report.came.push(format!("The world ({}): {}.", import.format, report::sizes(loaded.atlas.counts())));
        report.came.push(format!("Its help, socials, greeting and credits. The level cap is {}.", ranks.level_cap));
        if !ranks.are_known() {
            report.losses.push(
                "The game has more levels than its code base, so nobody has a rank. Run this again with --staff-level."
                    .into(),
            );
        }
        let found = |rule: &str| {
            loaded.findings.iter().filter(|finding| finding.rule == rule).map(|finding| finding.count).sum::<usize>()
        };
        for (rule, what) in FINDINGS.into_iter().filter(|(rule, _)| found(rule) > 0) {
            let listing = format!("mudlark check {} --rule {rule}", root.display());
            report.never.push(format!("{what}: {}. '{listing}' lists them.", found(rule)));
        }
        report.never.push(
            "Mail, board posts, houses, clans' ranks and goods, bans, and the server's own code and settings.".into(),
        );
        report
    }

    pub fn note_rank(&mut self, name: &PlayerName, rank: Rank) {
        if rank.is_staff() {
            self.staff.entry(rank).or_default().push(name.clone());
        }
    }

    pub fn note_clan(&mut self, clan: &OldClan, failure: Option<&String>) {
        let OldClan { name, members, .. } = clan;
        let size = count(members.len(), "member");
        match (failure, members.first()) {
            (Some(why), _) => self.never.push(format!("The clan '{name}', with {size}. {why}")),
            (None, Some(leader)) => {
                self.clans.push(format!("The clan {name}, with {size}. {leader} leads it, being the highest in level."))
            }
            (None, None) => {
                self.clans.push(format!("The name of the clan {name}. In the game, 'editclan' gives it a leader."))
            }
        }
    }

    pub fn add_players(&mut self, players: &OldPlayers, root: &Path) {
        let frozen = players.characters.iter().filter(|one| one.is_frozen).count();
        let of_whom = if frozen > 0 { format!(", {frozen} of them frozen") } else { String::new() };
        if players.characters.is_empty() {
            self.came.push(format!("No characters: none could be read in {}.", root.display()));
        } else {
            self.came.push(format!(
                "{}{of_whom}. Each logs in with their old password.",
                count(players.characters.len(), "character")
            ));
            self.came.push("Prices are as they were, so that everyone's money buys what it did.".into());
            self.never.push("Characters' attributes, hit points and skill percentages, which now follow from class, race and level.".into());
        }
        for (rank, names) in self.staff.iter().rev() {
            self.came.push(format!("With the rank of {rank}: {}.", list(names)));
        }
        self.came.append(&mut self.clans);
        if !players.deleted.is_empty() {
            self.never.push(format!(
                "{}: {}.",
                count(players.deleted.len(), "deleted character"),
                list(&players.deleted)
            ));
        }
        self.unread.extend(players.unread.iter().map(|(path, why)| format!("{}: {why}", tidy_path(path).display())));
        for character in &players.characters {
            for (loss, times) in counted(character.losses.iter()) {
                let times = if times > 1 { format!(" ({times} times)") } else { String::new() };
                self.losses.push(format!("{}: {loss}{times}", character.name));
            }
        }
    }

    pub fn whole(&self) -> String {
        self.with(usize::MAX, "")
    }

    pub fn in_short(&self, file: &Path) -> String {
        let file = file.display().to_string();
        format!("{}This report is also in {file}.", self.with(MOST_SHOWN, &file))
    }

    fn with(&self, most: usize, file: &str) -> String {
        let parts = [
            ("Came over", &self.came),
            ("Files that gave no character", &self.unread),
            ("Came over, but not whole", &self.losses),
            ("Did not come over", &self.never),
        ];
        let mut text = String::new();
        for (heading, lines) in parts.into_iter().filter(|(_, lines)| !lines.is_empty()) {
            text += &format!("{heading}:\n");
            for line in lines.iter().take(most) {
                text += &format!("  {}\n", line.replace(char::is_control, "?"));
            }
            if lines.len() > most {
                text += &format!("  and {} more, in {file}\n", lines.len() - most);
            }
            text.push('\n');
        }
        text
    }
}
