//! Random commands from the whole table, by staff and mortals, with crashes and a failing disk.

use mudlark::{Client, Disk, Sandbox};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

const TABLES: [&str; 2] =
    [include_str!("../../src/game/commands/table.rs"), include_str!("../../src/game/commands/staff_table.rs")];
const AREAS: [&str; 3] = [
    include_str!("../fixtures/proving-ground.toml"),
    include_str!("../fixtures/annex.toml"),
    include_str!("../fixtures/butts.toml"),
];
const PLAYERS: [(&str, &str); 4] = [("Ann", "mage"), ("Bob", "thief"), ("Cara", "cleric"), ("Dan", "warrior")];
const PEOPLE: &str = "ann bob cara dan self all dummy rat mule ogre pedlar quartermaster 2.rat";
const THINGS: &str = "all sword cap bag corpse ring bread flask torch chest all.cap 2.bag coins gate";
const NUMBERS: &str = "0 1 1 2 3 10 30 100 101 102 105 120 200 9900 9901 -1 2147483647 4294967296 18446744073709551615";
const WORDS: &str =
    "rats north east sleep charm summon fire heal poison teleport animate invis save end quit . é$n%x{red}";

/// Each command's forms, as its usage message has them.
fn forms() -> Vec<Vec<&'static str>> {
    let rows = TABLES.iter().flat_map(|table| table.lines()).filter(|line| line.trim_start().starts_with("row!("));
    rows.map(|row| row.rsplit('"').nth(1).unwrap().split(" | ").collect()).collect()
}

fn filled_in(form: &str, random: &mut Pcg64) -> String {
    let fill = |word: &str| {
        let word = *word.trim_matches(['[', ']']).split('|').collect::<Vec<_>>().choose(random).unwrap();
        let pool = match word {
            _ if random.random_ratio(1, 40) && word != form => {
                [PEOPLE, THINGS, NUMBERS, WORDS, ""].choose(random).unwrap()
            }
            "COMMAND" | "COMMANDS" => "quit flee north kill|ann drop|all purge cast|charm|mule",
            "PLAYER" | "NAME" | "CREATURE" | "PERSON" | "TARGET" | "FOE" | "FRIEND" | "MOBILE" => PEOPLE,
            "ITEM" | "CONTAINER" | "THING" | "WEAPON" | "VESSEL" | "FOOD" | "DOOR" => THINGS,
            "N" | "NUMBER" | "GOLD" | "VNUM" | "VALUE" | "LEVEL" | "KEY" | "RANK" | "VOTE" => NUMBERS,
            _ if word.chars().any(char::is_uppercase) => WORDS,
            literal => literal,
        };
        pool.split(' ').collect::<Vec<_>>().choose(random).unwrap().replace('|', " ")
    };
    form.split(' ').map(fill).collect::<Vec<_>>().join(" ")
}

fn enter(game: &mut Sandbox, lines: &str) -> Client {
    let client = game.connect();
    game.send(client, &[255, 253, 201]);
    game.send(client, lines.as_bytes());
    client
}

fn play(seed: u64, forms: &[Vec<&str>]) {
    let settings =
        ["start_room=110", "limits.commands_per_second=0", "game.player_killing=true", &format!("seed={seed}")];
    let (mut game, mut random) = (Sandbox::new(&AREAS, &settings), Pcg64::seed_from_u64(seed));
    let mut clients =
        PLAYERS.map(|(name, class)| enter(&mut game, &format!("{name}\ny\npassword\npassword\n{class}\n")));
    game.send(clients[0], b"claim sandbox\ngrant bob admin\nadvance ann 30\nadvance bob 30\nadvance cara 30\n");
    for vnum in [101, 102, 104, 105, 106, 9900, 9901] {
        game.send(clients[0], format!("load obj {vnum}\ndrop all\nload mob {vnum}\n").as_bytes());
    }
    for step in 0..1000 {
        let who = random.random_range(0..4);
        if !game.is_open(clients[who]) {
            clients[who] = enter(&mut game, &format!("{}\npassword\n", PLAYERS[who].0));
        }
        let line = filled_in(forms.choose(&mut random).unwrap().choose(&mut random).unwrap(), &mut random);
        game.send(clients[who], format!("{line}\n").as_bytes());
        match random.random_range(0..400) {
            0 => game.crash(None),
            1 => game.disconnect(clients[who]),
            2 => game.set_disk(*[Disk::Failing, Disk::Stalled].choose(&mut random).unwrap()),
            3..30 => game.set_disk(Disk::Working),
            30..60 => game.send(clients[who], b"--\n.\nquit editor\nstand\n"),
            roll => game.pulse(roll % 20),
        }
        clients.iter().for_each(|&client| drop(game.read(client)));
        assert_eq!(game.audit(), Ok(()), "seed {seed}, step {step}: {line}");
        let items = game.census().items;
        assert!(items.windows(2).all(|pair| pair[0].0 != pair[1].0), "seed {seed}, step {step}: {items:?}");
    }
}

#[test]
fn no_command_panics_or_breaks_an_invariant_or_doubles_an_item() {
    let forms = forms();
    assert_eq!(forms.len(), Sandbox::command_names().len());
    let first = crate::amount("FIRST_SEED", 0);
    let fails = |&seed: &u64| std::panic::catch_unwind(|| play(seed, &forms)).is_err();
    assert_eq!(
        (first..first + crate::amount("SEEDS", 8)).filter(fails).collect::<Vec<_>>(),
        [0; 0],
        "these seeds fail"
    );
}
