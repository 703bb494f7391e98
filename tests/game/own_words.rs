//! A game's own words, elements, attacks and calendar.

use mudlark::Sandbox;

use crate::own_game::Station;

const ALL_WORDS: &str = "coin = 'bottle cap'\nmana = 'juice'\nhit_points = 'hull'\nhp = 'h'\nmoves = 'fuel'\nmv = 'f'
    experience = 'rep'\nxp = 'RP'\nspell = 'rig'\ncast = 'run'\nfarewell = 'Mind the seals.'
    [elements]\nfire = 'plasma'\nwater = false\nearth = false\nwind = false\nholy = false\ndark = false";

#[test]
fn money_is_shown_and_typed_in_the_games_words() {
    let station = Station::new();
    station.write("data/words.toml", ALL_WORDS);
    let mut mud = station.start();
    mud.create("Ann", "belter\nmarine").play(
        "<30h 10j 100f>
        Ann> drop 1 bottle cap
        You drop 1 bottle cap.
        Ann> drop 4 CAPS
        Ann> look
        5 bottle caps
        Ann> get caps
        You get 5 bottle caps.
        Ann> give 3 bottle caps to olga
        You give 3 bottle caps to Olga.
        Ann> give 2 gold olga
        You give 2 bottle caps to Olga.
        Ann> deposit 1000 caps
        You have only 95 bottle caps.
        Ann> deposit 5 caps
        You have 5 bottle caps in the bank
        Ann> remove pistol
        Ann> market sell pistol for 9 bottle caps
        for 9 bottle caps.
        Ann> trade olga
        Olga> trade accept
        Ann> trade add 6 caps
        6 bottle caps
        Ann> trade cancel
        Ann> rigs
        burst 4 fuel
        Olga> set ann juice 3
        Ann now has juice 3.
        Olga> stat ann
        h 30/30, juice 3/10, fuel 100/100
        bottle caps
        rp 0
        Ann> quit
        Saved. Mind the seals.",
    );
    mud.connect("Caps").play("Caps> caps\nCommands use the word 'Caps'.");
}

#[test]
fn a_renamed_command_is_listed_by_its_new_name_alone() {
    let station = Station::new();
    let mut mud = station.start();
    let mut listed = |line: &str| {
        mud.typed("Olga", line);
        let screen = mud.typed("Olga", "commands");
        ["cast", "spells", "rigs"].map(|name| screen.split_whitespace().any(|word| word == name))
    };
    assert_eq!(listed("scroll 0"), [true, true, false]);
    station.write("data/words.toml", ALL_WORDS);
    assert_eq!(listed("reload"), [false, false, true]);
    mud.play("Olga> run plasma\n! is no route\nOlga> 2n\nuntil Left to go: 'walk n'.");
}

#[test]
fn a_pile_on_the_floor_takes_up_new_words_on_a_reload_and_after_a_restart() {
    let station = Station::new();
    let mut mud = station.start();
    mud.play("Olga> drop 5 credits");
    station.write("data/words.toml", ALL_WORDS);
    mud.play("Olga> reload\nOlga> look\n5 bottle caps\nwait 1\ncrash\nOlga> get cap\nYou get 5 bottle caps.");
}

#[test]
fn no_command_and_no_page_speaks_of_the_stock_game() {
    let station = Station::new();
    station.write("data/words.toml", ALL_WORDS).write("data/channels.toml", "[comms]\nabout = 'all hands'");
    let mut mud = station.start();
    mud.create("Ann", "belter\nengineer").typed("Ann", "scroll 0");
    let commands = Sandbox::command_names();
    let mut lines: Vec<String> = commands.iter().map(|name| format!("help {name}")).collect();
    let topics = "start classes races elements moves combat death levels camping alignment depth hunger shops typing";
    lines.extend(topics.split(' ').map(|topic| format!("help {topic}")));
    let is_harmless = |name: &&&str| !["quit", "password", "delete", "cast", "spells"].contains(name);
    lines.extend(commands.iter().filter(is_harmless).map(|name| name.to_string()));

    let stock = "ebbmarket pump thrupp tide crab warrior thief thieves cleric mage mages sword axe holy gossip newbie \
        coin coins gold mana xp experience hit-points spell";
    let mut leaks = Vec::new();
    let mut own_words = 0;
    for line in lines {
        mud.typed("Ann", "stand");
        mud.sandbox.pulse(30);
        let screen = mud.typed("Ann", &line).to_lowercase().replace("hit points", "hit-points");
        own_words += screen.matches("bottle cap").count();
        // A word that was typed may be quoted back.
        let shown = screen.split(|letter: char| !letter.is_alphabetic() && letter != '-');
        let leaked = shown.filter(|word| stock.split(' ').any(|stock| stock == *word) && !line.ends_with(word));
        leaks.extend(leaked.map(|word| format!("{line}: {word}")));
    }
    assert!(own_words > 20, "the pages were not read");
    assert_eq!(leaks, [""; 0]);
}

#[test]
fn an_added_element_is_strong_against_what_its_data_says() {
    let station = Station::new();
    station.append("data/words.toml", "mental = { strong_against = ['physical', 'plasma'] }\nphysical = {}");
    station.replace("data/powers.toml", "\"plasma\"", "'mental'");
    station.replace("areas/dock.toml", "level = 1\n", "level = 1\nhp = '1d1+5000'\nresist = { fire = 50 }\n");
    let mut mud = station.start();
    mud.create("Bob", "belter\nengineer").play("Bob> north").retry("Bob", "cast plasma drone", "That is a weak point!");
    mud.play("wait 4\nBob> bestiary drone\nResists mental 0, the rest unknown");
}

#[test]
fn a_ward_is_shown_by_the_games_name_for_its_element() {
    let station = Station::new();
    station.replace("areas/dock.toml", "value = 30", "value = 30\naffects = ['resist-fire']\napplies = { mana = 2 }");
    station.start().play("Olga> affects\nresist-plasma\nOlga> look pistol\n+2 charge; gives resist-plasma");
}

#[test]
fn a_weapon_takes_its_verb_from_its_skill() {
    let station = Station::new();
    station
        .append("data/words.toml", "[attacks]\n'fire on' = 'fires on'")
        .append("data/skills.toml", "attack = 'fire on'");
    station.start().create("Ann", "belter\nmarine").play(
        "Olga> north
        Ann> north
        Ann> kill drone
        until You fire on a cargo drone
        Olga: Ann fires on a cargo drone",
    );
}

#[test]
fn the_calendar_names_the_date_for_players_and_numbers_it_for_scripts() {
    let station = Station::new();
    let calendar = "[calendar]\ndays_a_month = 1\nmonths = ['Spin', 'Drift']\nweekdays = ['Onwatch', 'Offwatch']\nfirst_year = 2300";
    station.append("data/words.toml", calendar);
    station.replace("data/commands.toml", "All decks answer", "%time.month%/%time.year%");
    let mut mud = station.start();
    mud.play("Olga> time\nIt is 7 in the morning, on Onwatch, day 1 of Spin in the year 2300.");
    station.append("data/words.toml", "date = 'on the {nth} of {month}, {year}'");
    mud.play("Olga> reload\nwait 1800\nOlga> time\non the 1st of Drift, 2300.\nwait 1800\nOlga> status\n1/2301");
}
