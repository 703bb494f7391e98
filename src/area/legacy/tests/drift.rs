//! Valid worlds are drifted in the ways that real games drift. Each field must then be right, or be reported.

use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};

use super::writer::{self, BASES, Base, FIRST_VNUM, Record, Role, World};
use crate::area::legacy::written::Kind;
use crate::area::{Loaded, MobileFlag, RoomFlag, fuzzing};
use crate::rules::{Affect, Direction, Named, Random, Vnum};

const KINDS: [Kind; 3] = [Kind::Room, Kind::Mobile, Kind::Object];

#[derive(Debug, Clone, Copy, PartialEq)]
enum Drift {
    /// Numbers at the end of one line of each record.
    Append(Kind, Role),
    /// A set of flags before the alignment, the wear flags, the sector or an exit's key.
    InsertFlags(Kind, Role),
    InsertLine(Kind, Role),
    InsertString(Kind),
    AddBlock(Kind),
    DropZoneNumber,
    DropActionText,
    /// One record of a server that reads word by word has its lines broken elsewhere.
    Rewrap(Kind),
    NumberBeforeLevel,
    RenameSection(Kind),
    AddSection,
    AddPreamble,
    /// Descriptions get lines that look like headers and end marks.
    MarksInText(Kind),
}

impl Drift {
    fn random(random: &mut Random) -> Drift {
        let kind = *KINDS.choose(random).unwrap();
        let roles: &[Role] =
            if kind == Kind::Room { &[Role::Flags, Role::Exit] } else { &[Role::Flags, Role::Second, Role::Fields] };
        let role = *roles.choose(random).unwrap();
        let flags_role = if role == Role::Exit { role } else { Role::Flags };
        #[rustfmt::skip]
        let drifts = [
            Drift::Append(kind, role), Drift::Append(kind, role), Drift::InsertFlags(kind, flags_role),
            Drift::InsertFlags(kind, flags_role), Drift::InsertLine(kind, role), Drift::InsertString(kind),
            Drift::AddBlock(kind), Drift::AddBlock(kind), Drift::DropZoneNumber, Drift::DropActionText, Drift::Rewrap(kind),
            Drift::NumberBeforeLevel, Drift::RenameSection(kind), Drift::AddSection, Drift::AddPreamble,
            Drift::MarksInText(kind),
        ];
        *drifts.choose(random).unwrap()
    }

    fn change_records(self, records: &mut [Record], base: Base, random: &mut Random) {
        let added = random.random_range(1..=3);
        let block = *[
            "X\n12 40",
            "Q\n$n hums.~\nYou hum.~\n3 0",
            "K guild~",
            "X\nNature 2\nEnd",
            "Z 4",
            "Y\nA long tale,\nand 3 more.\n~",
        ]
        .choose(random)
        .unwrap();
        let mut has_rewrapped = false;
        for record in records {
            let numbers: Vec<String> =
                (0..added).map(|_| [0, 0, 1, 7, 64, 100, 2500].choose(random).unwrap().to_string()).collect();
            let flags = base.flags(*[0, 0, 0, 4, 1 << 12, 1 << 6 | 1 << 2, 1 << 17].choose(random).unwrap());
            let Record { kind, lines, .. } = record;
            let first_of = |lines: &[(Role, String)], role| lines.iter().position(|&(own, _)| own == role);
            let after_strings = first_of(lines, Role::Flags).unwrap();
            match self {
                Drift::Append(own, Role::Fields) if own == *kind => {
                    let index = first_of(lines, Role::Fields).unwrap();
                    lines[index].1 += &format!(" {}", numbers.join(" "));
                }
                Drift::Append(own, role) if own == *kind => {
                    for (_, line) in lines.iter_mut().filter(|(own, _)| *own == role) {
                        *line += &format!(" {}", numbers.join(" "));
                    }
                }
                // SMAUG's lines may be cut short, so its games can only add to their ends.
                Drift::InsertFlags(own, role) if own == *kind && (base != Base::Smaug || own == Kind::Mobile) => {
                    let place = match role {
                        Role::Exit => 1,
                        _ if base == Base::Tba => {
                            if own == Kind::Mobile {
                                8
                            } else {
                                5
                            }
                        }
                        _ => 2,
                    };
                    for (_, line) in lines.iter_mut().filter(|(own, _)| *own == role) {
                        let mut words: Vec<&str> = line.split(' ').collect();
                        words.insert(place.min(words.len() - 1), &flags);
                        *line = words.join(" ");
                    }
                }
                Drift::InsertLine(own, role) if own == *kind && (base != Base::Smaug || role == Role::Fields) => {
                    let index = first_of(lines, role).unwrap();
                    lines.insert(index + 1, (Role::Block, numbers.join(" ")));
                }
                Drift::InsertString(own) if own == *kind => {
                    lines.insert(after_strings, (Role::String, "It smells of tar.~".into()))
                }
                Drift::AddBlock(own) if own == *kind && random.random_bool(0.7) => {
                    let index = first_of(lines, Role::End).unwrap_or(lines.len());
                    lines.insert(index, (Role::Block, block.into()));
                }
                Drift::DropZoneNumber if *kind == Kind::Room && matches!(base, Base::Merc | Base::Rom) => {
                    lines[after_strings].1 = lines[after_strings].1.replacen("42 ", "", 1);
                }
                Drift::DropActionText if *kind == Kind::Object && after_strings == 4 => drop(lines.remove(3)),
                Drift::Rewrap(own)
                    if own == *kind && !has_rewrapped && matches!(base, Base::Diku | Base::Merc | Base::Rom) =>
                {
                    let line = &mut lines[after_strings + usize::from(own != Kind::Room)].1;
                    *line = line.replacen(' ', "\n", 1);
                    has_rewrapped = true;
                }
                Drift::NumberBeforeLevel if *kind == Kind::Mobile => {
                    let index = first_of(lines, Role::Second).unwrap();
                    lines[index].1.insert_str(0, "100 ");
                }
                Drift::MarksInText(own) if own == *kind => {
                    let index = if own == Kind::Room { 1 } else { 2 };
                    lines[index].1.insert_str(0, "A sign says:\n#12\n$5 a night\n#1 in town\n");
                }
                _ => {}
            }
        }
    }

    fn change_text(self, text: &mut String, base: Base) {
        *text = match self {
            Drift::RenameSection(kind) => text.replace(&format!("#{kind}s").to_uppercase(), renamed_section(kind)),
            Drift::AddSection => {
                text.replace("#RESETS", "#DREAMS\n#1\nYou dream of eels.~\n#0\n\n#RECALL 4200\n\n#RESETS")
            }
            Drift::AddPreamble if base.has_sections() => format!("Written on a wet day.\nGive credit!\n\n{text}"),
            _ => return,
        };
    }
}

fn renamed_section(kind: Kind) -> &'static str {
    match kind {
        Kind::Room => "#PLACES",
        Kind::Mobile => "#NEWMOBS",
        Kind::Object => "#THINGS",
    }
}

/// The fields that did not come out as they were written, each as a word that its report would have.
fn wrong_fields(world: &World, base: Base, loaded: &Loaded) -> Vec<(Kind, Vnum, &'static str)> {
    let atlas = &loaded.atlas;
    let mut wrong = Vec::new();
    let mut note = |kind, vnum, checks: Option<Vec<(bool, &'static str)>>| {
        let checks = checks.unwrap_or(vec![(false, "left out")]);
        wrong.extend(checks.into_iter().filter(|(is_right, _)| !is_right).map(|(_, field)| (kind, vnum, field)));
    };
    for (vnum, own) in (FIRST_VNUM..).map(Vnum).zip(&world.rooms) {
        let checks = atlas.rooms.get(&vnum).map(|room| {
            let exits = [Direction::East, Direction::West].map(|way| room.exits.get(&way).and_then(|exit| exit.to));
            vec![
                (room.name.plain() == own.name, "name"),
                (room.sector == own.sector.1, "sector"),
                (room.has(RoomFlag::Dark) == own.is_dark, "flags"),
                (exits == own.exits.map(|to| to.map(Vnum)), "exit"),
                (room.extras.len() == 1, "extra"),
            ]
        });
        note(Kind::Room, vnum, checks);
    }
    for (vnum, own) in (FIRST_VNUM..).map(Vnum).zip(&world.mobiles) {
        let checks = atlas.mobiles.get(&vnum).map(|mobile| {
            vec![
                (mobile.name == own.name, "name"),
                (mobile.level == own.level, "level"),
                (mobile.alignment.value() == own.alignment, "alignment"),
                (mobile.has(MobileFlag::Aggressive) == own.is_aggressive, "flags"),
                (mobile.affects.contains(Affect::DetectInvisible) == own.sees_invisible, "affects"),
                (base == Base::Merc || mobile.stats.hp.to_string() == own.hp, "dice"),
                (mobile.sex.name() == "female", "sex"),
            ]
        });
        note(Kind::Mobile, vnum, checks);
    }
    for (vnum, own) in (FIRST_VNUM..).map(Vnum).zip(&world.objects) {
        let checks = atlas.objects.get(&vnum).map(|object| {
            vec![
                (object.name == own.name, "name"),
                (object.kind == own.kind.1, "type"),
                (object.wear == own.wear.into_iter().collect::<enumset::EnumSet<_>>(), "wear"),
                (object.weight == own.weight, "weight"),
                (object.applies.len() == 1 && object.extras.len() == 1, "extra"),
            ]
        });
        note(Kind::Object, vnum, checks);
    }
    wrong
}

/// Whether a finding says that this very record is left out, or that this very field is in doubt.
fn is_reported((kind, vnum, field): (Kind, Vnum, &str), loaded: &Loaded) -> bool {
    loaded.findings.iter().any(|finding| match field {
        "left out" => {
            let section = format!("'{}', with", renamed_section(kind));
            let starts = [format!("{kind} {vnum} is left out"), "this section is left out".into(), section];
            starts.iter().any(|start| finding.message.starts_with(start))
        }
        // The affects are looked for before the alignment, so a doubt about that is one about them.
        "affects" if finding.rule == "guessed" && finding.message.contains("alignment") => true,
        _ => ["guessed", "misread"].contains(&finding.rule) && finding.message.contains(field),
    })
}

fn load(files: &[(String, String)]) -> Loaded {
    fuzzing::imported(&files.iter().map(|(name, text)| (name.as_str(), text.as_bytes())).collect::<Vec<_>>())
}

/// `DRIFT_SEEDS` in the environment asks for more worlds than the usual.
fn seeds() -> u64 {
    std::env::var("DRIFT_SEEDS").map_or(1500, |count| count.parse().unwrap())
}

#[test]
fn a_drifted_world_is_read_right_or_the_doubt_is_reported() {
    let mut wholly_right = 0;
    let mut silent = Vec::new();
    for seed in 0..seeds() {
        let mut random = Random::seed_from_u64(seed);
        let base = *BASES.choose(&mut random).unwrap();
        let world = World::random(&mut random);
        let mut drifts: Vec<Drift> = (0..random.random_range(1..=3)).map(|_| Drift::random(&mut random)).collect();
        // With one field gone and another come, a room's line is the stock one to any reader.
        if drifts.contains(&Drift::InsertFlags(Kind::Room, Role::Flags))
            || drifts.contains(&Drift::Append(Kind::Room, Role::Flags))
        {
            drifts.retain(|&drift| drift != Drift::DropZoneNumber);
        }
        // A builder breaks a line only after the game has settled what is on it.
        drifts.sort_by_key(|drift| matches!(drift, Drift::Rewrap(_)));
        let mut records = writer::records(&world, base);
        for drift in &drifts {
            drift.change_records(&mut records, base, &mut random);
        }
        let mut files = writer::files(&records, base);
        for drift in &drifts {
            drift.change_text(&mut files[0].1, base);
        }
        let loaded = load(&files);
        let wrong = wrong_fields(&world, base, &loaded);
        wholly_right += u64::from(wrong.is_empty());
        if let Some(field) = wrong.into_iter().find(|&field| !is_reported(field, &loaded)) {
            silent.push(format!("seed {seed}: {} of {base:?} with {drifts:?}: {field:?}", world.mobiles.len()));
        }
    }
    println!("{wholly_right} of {} drifted worlds were wholly right", seeds());
    assert!(silent.is_empty(), "{} wrong in silence:\n{}", silent.len(), silent[..silent.len().min(40)].join("\n"));
    assert!(wholly_right * 100 >= seeds() * 93, "only {wholly_right} were wholly right");
}

#[test]
fn a_world_that_has_not_drifted_is_read_right_with_nothing_in_doubt() {
    for seed in 0..60 {
        let base = BASES[seed as usize % BASES.len()];
        let world = World::random(&mut Random::seed_from_u64(seed));
        let loaded = load(&writer::files(&writer::records(&world, base), base));
        assert_eq!(wrong_fields(&world, base, &loaded), [], "seed {seed}");
        let doubt =
            loaded.findings.iter().find(|finding| ["guessed", "misread", "passed-over"].contains(&finding.rule));
        assert_eq!(doubt.map(ToString::to_string), None, "seed {seed}");
    }
}

#[test]
fn a_stock_area_is_read_right_wherever_its_lines_of_fields_are_broken_or_joined() {
    for seed in 0..seeds() / 5 {
        let mut random = Random::seed_from_u64(seed);
        let base = *[Base::Merc, Base::Rom].choose(&mut random).unwrap();
        let chance = *[0.05, 0.3, 1.0].choose(&mut random).unwrap();
        let world = World::random(&mut random);
        let mut records = writer::records(&world, base);
        for (role, line) in records.iter_mut().flat_map(|record| &mut record.lines) {
            if matches!(role, Role::Flags | Role::Second | Role::Fields | Role::Exit) {
                let maybe_broken = |own| if own == ' ' && random.random_bool(chance) { '\n' } else { own };
                *line = line.chars().map(maybe_broken).collect();
            }
        }
        for Record { lines, .. } in records.iter_mut().filter(|record| record.kind != Kind::Room) {
            lines.dedup_by(|(role, line), (_, before)| {
                let is_joined = matches!(role, Role::Second | Role::Fields) && random.random_bool(chance / 2.0);
                if is_joined {
                    *before += &format!(" {line}");
                }
                is_joined
            });
        }
        let files = writer::files(&records, base);
        assert_eq!(wrong_fields(&world, base, &load(&files)), [], "seed {seed}: {}", files[0].1);
    }
}

#[test]
fn a_damaged_record_costs_only_itself() {
    let mut left_out = 0;
    let mut harmed = Vec::new();
    for seed in 0..seeds() {
        let mut random = Random::seed_from_u64(seed);
        let base = *BASES.choose(&mut random).unwrap();
        let world = World::random(&mut random);
        let mut records = writer::records(&world, base);
        let victim = random.random_range(0..records.len());
        let Record { kind, vnum, lines } = &mut records[victim];
        let victim = (*kind, Vnum(*vnum));
        let line = random.random_range(0..lines.len());
        let damage = random.random_range(0..4);
        match damage {
            0 => drop(lines.remove(line)),
            1 => lines.truncate(line.max(1)),
            2 => lines[line].1 = lines[line].1.replacen('~', "", 1),
            _ => lines[line].1 = "what was here is lost".into(),
        }
        let loaded = load(&writer::files(&records, base));
        for field @ (kind, vnum, name) in wrong_fields(&world, base, &loaded) {
            left_out += usize::from(name == "left out");
            if (kind, vnum) != victim || (name == "left out" && !is_reported(field, &loaded)) {
                harmed.push(format!(
                    "seed {seed}: {} of {base:?}, damage {damage} to line {line} of {victim:?}: {field:?}",
                    world.mobiles.len()
                ));
                break;
            }
        }
    }
    assert!(harmed.is_empty(), "{} harmed:\n{}", harmed.len(), harmed[..harmed.len().min(40)].join("\n"));
    assert!(left_out > seeds() as usize / 3, "only {left_out} records were left out");
}
