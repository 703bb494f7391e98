//! Keeps paragraphs out of table cells.

use super::markdown;

const MOST_WORDS: usize = 25;

pub fn faults(page: &str) -> Vec<String> {
    let mut faults = Vec::new();
    for line in markdown::lines(page) {
        if line.is_code || !line.text.trim_start().starts_with('|') {
            continue;
        }
        // An escaped bar does not end a cell.
        let row = line.text.replace("\\|", "/");
        for cell in row.split('|') {
            let words: Vec<&str> = cell.split_whitespace().collect();
            if words.len() > MOST_WORDS {
                let start = words[..5].join(" ");
                let count = words.len();
                faults.push(format!("line {}: '{start}...' has {count} words; the most is {MOST_WORDS}", line.number));
            }
        }
    }
    faults
}

#[test]
fn a_cell_may_have_just_the_most_words() {
    let full = "word ".repeat(MOST_WORDS);
    assert_eq!(faults(&format!("| {full} | {full} |")).len(), 0);
    assert_eq!(faults(&format!("| {full} more |")).len(), 1);
    assert_eq!(faults(&format!("| {full} \\| more |")).len(), 1);
    assert_eq!(faults(&format!("```\n| {full} more |\n```")).len(), 0);
}
