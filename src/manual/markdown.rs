//! The little of Markdown that the manual's tests read and write.

const WIDTH: usize = 120;

/// One line of a page.
pub struct Line<'a> {
    pub number: usize,
    pub text: &'a str,
    /// Whether it belongs to a fenced block, where nothing is markup.
    pub is_code: bool,
}

pub fn lines(page: &str) -> Vec<Line<'_>> {
    let mut lines = Vec::new();
    let mut is_in_fence = false;
    for (index, text) in page.lines().enumerate() {
        let is_fence = text.trim_start().starts_with("```");
        lines.push(Line { number: index + 1, text, is_code: is_in_fence || is_fence });
        if is_fence {
            is_in_fence = !is_in_fence;
        }
    }
    lines
}

pub fn code(text: &str) -> String {
    format!("`{text}`")
}

/// The first two lines of a table.
pub fn header(titles: &[&str]) -> String {
    format!("{}|{}\n", row(titles), "---|".repeat(titles.len()))
}

pub fn row(cells: &[&str]) -> String {
    let cells: Vec<String> = cells.iter().map(|cell| cell.replace('|', "\\|")).collect();
    format!("| {} |\n", cells.join(" | "))
}

/// The first paragraph of a doc comment, on one line.
pub fn first_paragraph(description: &str) -> String {
    let lines: Vec<&str> = description.lines().map(str::trim).take_while(|line| !line.is_empty()).collect();
    lines.join(" ")
}

/// An entry of a bulleted list: the lead, and then the items as code. A line breaks only between two items.
pub fn bullet(lead: &str, items: &[impl AsRef<str>]) -> String {
    let mut text = String::new();
    let mut line = format!("- {lead}").trim_end().to_owned();
    for (index, item) in items.iter().enumerate() {
        let comma = if index + 1 < items.len() { "," } else { "" };
        let piece = format!(" `{}`{comma}", item.as_ref());
        if line.len() + piece.len() > WIDTH {
            text += &line;
            text += "\n";
            line = " ".into();
        }
        line += &piece;
    }
    text + &line + "\n"
}
