//! The HTML page of `mudlark map`. `web/tests/report.test.js` clicks through it.

use std::fs;

use crate::running::{YARD, checked, run, tinkers};

/// The text between two marks.
fn between<'a>(page: &'a str, start: &str, end: &str) -> &'a str {
    let (_, rest) = page.split_once(start).unwrap_or_else(|| panic!("no {start} in {page}"));
    rest.split(end).next().unwrap()
}

#[test]
fn the_page_marks_its_rooms_and_has_every_finding_in_the_words_of_check() {
    let folder = tinkers();
    run(&folder, "map areas --area yard --out yard.html", 0, "");
    let page = fs::read_to_string(folder.path().join("yard.html")).unwrap();
    assert!(page.contains("<title>The Yard, room 100, start, shop, quest, lock and 2 findings</title>"), "{page}");
    let cafe = between(&page, r#"id="room-101""#, "</section>");
    assert!(
        cafe.contains("a goat</a>") && cafe.contains("a mallet</a>") && cafe.contains("warning[mobile-hp]"),
        "{cafe}"
    );
    assert!(page.contains("<title>a goat (101), at level 5: 162</title><path class=\"found\""), "{page}");
    assert!(page.contains("<title>a tin ring (101), at level 20: 9</title><path class=\"found\""), "{page}");
    let report = checked(&folder, &["areas"]);
    for finding in report["findings"].as_array().unwrap() {
        assert!(
            between(&page, r#"id="findings""#, "<section").contains(finding["message"].as_str().unwrap()),
            "{finding}"
        );
    }
}

#[test]
fn an_hour_earns_what_the_resets_bring_back_until_the_creatures_are_too_weak() {
    let folder = tinkers();
    let weak = YARD.replace("thac0 = 5", "xp = 100\ngold = 7").replace("'4d20+120'", "'1'");
    fs::write(folder.path().join("areas/yard.toml"), weak).unwrap();
    let page = run(&folder, "map areas --area yard --format html", 0, "An hour here");
    // The goat comes back four times an hour, with 7 coins and a mallet that sells for 20.
    assert!(page.contains(r#"<th scope="row">10</th><td>400</td><td>108</td><td>80</td><td>4</td>"#), "{page}");
    assert!(!page.contains(r#"<th scope="row">11</th>"#));
}

#[test]
fn a_builders_words_stay_text_and_an_area_with_errors_still_has_a_page() {
    let folder = tinkers();
    let hostile = ["The Yard\"", "a goat\"", "a mallet\"", "The Sieve\"", "The Tinkers' Yard\"", "gate\""]
        .iter()
        .fold(YARD.replace("sells = [101]", "sells = [101, 999]"), |text, name| {
            text.replace(name, r#"<i \"q\" onx>""#)
        });
    fs::write(folder.path().join("areas/yard.toml"), hostile).unwrap();
    let page = run(&folder, "map areas --area yard --format html", 0, "error[broken-reference]");
    assert!(!page.contains("<i") && page.contains("<title>&lt;i \"q\" onx&gt;, room 100"), "{page}");
}
