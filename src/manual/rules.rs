//! The tables of the findings of `check`.

use super::markdown::{code, header, row};
use crate::area::Finding;
use crate::rules::unknown_name;

pub fn groups() -> Vec<&'static str> {
    let mut groups: Vec<&str> = Finding::RULES.iter().map(|rule| rule.group).collect();
    groups.sort_unstable();
    groups.dedup();
    groups
}

pub fn table(group: &str) -> Result<String, String> {
    if !groups().contains(&group) {
        return Err(unknown_name("group of rules", group, &groups()));
    }
    let mut table = header(&["rule", "severity", "meaning"]);
    for rule in Finding::RULES.iter().filter(|rule| rule.group == group) {
        table += &row(&[&code(rule.name), rule.severity, rule.meaning]);
    }
    Ok(table)
}
