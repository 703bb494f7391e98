//! The pieces of HTML that the report is made of. Those that take a builder's words escape them.

use crate::area::{Atlas, Finding, Series};
use crate::rules::Vnum;
use crate::text::words::escaped;

/// The name of a prototype with its vnum, as a link to its panel.
pub fn link(atlas: &Atlas, series: Series, vnum: Vnum) -> String {
    match atlas.name_of(series, vnum) {
        Some(name) => format!("<a href=\"#{series}-{vnum}\">{}</a> <small>{vnum}</small>", escaped(&name)),
        None => format!("{series} {vnum}, which does not exist"),
    }
}

/// Like `link`, for what may have no panel on this page.
pub fn name(atlas: &Atlas, series: Series, vnum: Vnum) -> String {
    format!(
        "{} <small>{vnum}</small>",
        escaped(&atlas.name_of(series, vnum).unwrap_or_else(|| format!("missing {series}")))
    )
}

/// A list under a heading, or nothing if it is empty. The entries are HTML.
pub fn list(heading: &str, entries: impl IntoIterator<Item = String>) -> String {
    let entries: String = entries.into_iter().map(|entry| format!("<li>{entry}</li>")).collect();
    if entries.is_empty() { entries } else { format!("<h3>{heading}</h3><ul>{entries}</ul>\n") }
}

/// A finding in the words of `mudlark check`.
pub fn finding(Finding { rule, severity, file, line, message, .. }: &Finding) -> String {
    format!(
        "<b class=\"{severity}\">{severity}[{rule}]</b>: {} <small>{}:{line}</small>",
        escaped(message),
        escaped(file)
    )
}

/// The cells are HTML. The first of each row names it.
pub fn table(caption: &str, headings: &[&str], rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let mut html = format!("<div class=\"scrolls\" tabindex=\"0\" role=\"group\" aria-label=\"{caption}\"><table><tr>");
    for heading in headings {
        html += &format!("<th scope=\"col\">{}</th>", escaped(heading));
    }
    for row in rows {
        html += &format!("</tr>\n<tr><th scope=\"row\">{}</th>", row[0]);
        html.extend(row[1..].iter().map(|cell| format!("<td>{cell}</td>")));
    }
    html + "</tr></table></div>\n"
}
