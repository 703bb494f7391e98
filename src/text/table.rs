//! Tables: laid out in columns for the eye, or read as labelled lines by a screen reader.

use std::ops::Range;

use super::layout::{break_lines, columns};
use super::{Style, Text};

/// The blanks between two columns.
const GAP: usize = 2;

/// Rows and columns, laid out once the reader's width is known.
#[derive(Debug, Clone, Default)]
pub struct Table {
    /// A table of labels and values has no headings.
    headings: Vec<Text>,
    rows: Vec<Vec<Text>>,
    /// A rule is drawn between the columns.
    divided: bool,
}

/// The bytes of each line of a cell that has been wrapped to its column.
type CellLines = Vec<Range<usize>>;

impl Table {
    pub fn new(headings: &[&str]) -> Table {
        let headings = headings.iter().map(|&heading| Style::Heading.on(heading)).collect();
        Table { headings, ..Table::default() }
    }

    /// Words in as many columns as fit `width`.
    pub fn grid(words: &[&str], width: usize) -> Table {
        let widest = words.iter().map(|word| word.len()).max().unwrap_or(0);
        let columns = (width / (widest + GAP)).max(1);
        let mut table = Table::default();
        for row in words.chunks(columns) {
            table.row(row.iter().copied());
        }
        table
    }

    /// Indented labels, each with its value. A label with an empty value is left out.
    pub fn of_facts<L: std::fmt::Display>(facts: impl IntoIterator<Item = (L, String)>) -> Table {
        let mut table = Table::default();
        for (label, value) in facts {
            if !value.is_empty() {
                table.row([format!("  {label}"), value]);
            }
        }
        table
    }

    pub fn divided(self) -> Table {
        Table { divided: true, ..self }
    }

    /// Whether a rule is drawn between the columns. Only the trade window has one.
    pub fn is_divided(&self) -> bool {
        self.divided
    }

    fn gap(&self) -> usize {
        if self.divided { GAP + 1 } else { GAP }
    }

    /// Adds a row at the bottom.
    pub fn row<T: Into<Text>>(&mut self, cells: impl IntoIterator<Item = T>) {
        self.rows.push(cells.into_iter().map(Into::into).collect());
    }

    /// Adds an empty first column.
    pub fn indent(&mut self) {
        for row in &mut self.rows {
            row.insert(0, Text::default());
        }
    }

    pub fn headings(&self) -> &[Text] {
        &self.headings
    }

    pub fn rows(&self) -> &[Vec<Text>] {
        &self.rows
    }

    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    /// Gives `emit` each line of the table, as it is drawn at that width.
    pub(super) fn lay_out(&self, width: usize, mut emit: impl FnMut(&Text)) {
        let widths = self.column_widths(width);
        // These two buffers serve every row, to spare allocations.
        let mut cell_lines = vec![CellLines::new(); widths.len()];
        let mut line = Text::default();
        for row in self.all_rows() {
            let mut height = 0;
            for (column, cell) in row.iter().enumerate() {
                let lines = &mut cell_lines[column];
                lines.clear();
                break_lines(cell.as_str(), widths[column], |bytes| lines.push(bytes));
                height = height.max(lines.len());
            }
            for number in 0..height {
                line.clear();
                self.draw_line(row, &widths, &cell_lines, number, &mut line);
                emit(&line);
            }
        }
    }

    /// Draws the line with that number of each cell in a row, side by side.
    fn draw_line(&self, row: &[Text], widths: &[usize], cell_lines: &[CellLines], number: usize, line: &mut Text) {
        let mut column_start = 0;
        for (column, cell) in row.iter().enumerate() {
            if self.divided && column > 0 {
                line.pad_to(column_start - 2);
                line.push(Style::Plain, "|");
            }
            if let Some(bytes) = cell_lines[column].get(number).filter(|bytes| !bytes.is_empty()) {
                line.pad_to(column_start);
                line.append_part(cell, bytes.clone());
            }
            column_start += widths[column] + self.gap();
        }
    }

    /// A line for each row, with each value after its heading. A divided table is read one side at a time.
    pub(super) fn labelled(&self) -> Vec<Text> {
        if self.divided {
            vec![self.spoken_column(0), self.spoken_column(1)]
        } else {
            self.rows.iter().map(|row| self.spoken_row(row)).collect()
        }
    }

    fn spoken_column(&self, column: usize) -> Text {
        let cells = self.rows.iter().filter_map(|row| row.get(column));
        let parts: Vec<String> = cells.filter_map(spoken_cell).collect();
        parts.join(". ").into()
    }

    fn spoken_row(&self, row: &[Text]) -> Text {
        let mut parts = Vec::new();
        for (column, cell) in row.iter().enumerate() {
            let Some(words) = spoken_cell(cell) else { continue };
            match self.headings.get(column) {
                Some(heading) if !heading.is_empty() => parts.push(format!("{}: {words}", heading.as_str())),
                _ => parts.push(words),
            }
        }
        // Without headings, an indented pair is a label and its value.
        let is_label_and_value = self.headings.is_empty() && parts.len() == 2 && row[0].as_str().starts_with(' ');
        let separator = if is_label_and_value { ": " } else { ", " };
        parts.join(separator).into()
    }

    fn all_rows(&self) -> impl Iterator<Item = &Vec<Text>> {
        std::iter::once(&self.headings).chain(&self.rows)
    }

    /// Each column is as wide as its widest cell; the widest columns give way until the table fits.
    fn column_widths(&self, width: usize) -> Vec<usize> {
        let mut widths = vec![0; self.all_rows().map(Vec::len).max().unwrap_or(0)];
        for row in self.all_rows() {
            for (column, cell) in row.iter().enumerate() {
                break_lines(cell.as_str(), width, |bytes| {
                    let line_width = columns(&cell.as_str()[bytes]);
                    widths[column] = widths[column].max(line_width);
                });
            }
        }
        let gaps = self.gap() * widths.len().saturating_sub(1);
        let available = width.saturating_sub(gaps);
        let excess = widths.iter().sum::<usize>().saturating_sub(available);
        for _ in 0..excess {
            if let Some(widest) = widths.iter_mut().max()
                && *widest > 2
            {
                *widest -= 1;
            }
        }
        widths
    }
}

/// The words of a cell, if it has any. Rules and bars are left out, since they only draw what the words say.
fn spoken_cell(cell: &Text) -> Option<String> {
    let words: Vec<&str> = without_bar(cell.as_str().trim()).split_whitespace().collect();
    let spoken = words.join(" ");
    let is_rule_or_empty = spoken.trim_matches('-').is_empty();
    if is_rule_or_empty { None } else { Some(spoken) }
}

/// Drops a leading progress bar, such as `[###  ]`.
fn without_bar(cell: &str) -> &str {
    let Some(inside) = cell.strip_prefix('[') else { return cell };
    let after_filling = inside.trim_start_matches(['#', ' ']);
    after_filling.strip_prefix(']').unwrap_or(cell)
}
