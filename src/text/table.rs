use super::layout::{break_lines, columns};
use super::{Style, Text};

const GAP: usize = 2;

/// Rows and columns, laid out once the reader's width is known.
#[derive(Debug, Clone, Default)]
pub struct Table {
    /// Empty for a table of labels and values.
    headings: Vec<Text>,
    rows: Vec<Vec<Text>>,
    /// A rule is drawn between the columns.
    divided: bool,
}

impl Table {
    pub fn new(headings: &[&str]) -> Table {
        Table { headings: headings.iter().map(|&heading| Style::Heading.on(heading)).collect(), ..Table::default() }
    }

    /// Words in as many columns as fit `width`.
    pub fn grid(words: &[&str], width: usize) -> Table {
        let widest = words.iter().map(|word| word.len()).max().unwrap_or(0);
        let columns = (width / (widest + GAP)).max(1);
        let rows = words.chunks(columns).map(|row| row.iter().map(|&word| word.into()).collect()).collect();
        Table { rows, ..Table::default() }
    }

    pub fn divided(self) -> Table {
        Table { divided: true, ..self }
    }

    /// Only the trade window is.
    pub fn is_divided(&self) -> bool {
        self.divided
    }

    fn gap(&self) -> usize {
        GAP + usize::from(self.divided)
    }

    pub fn row<T: Into<Text>>(&mut self, cells: impl IntoIterator<Item = T>) {
        self.rows.push(cells.into_iter().map(Into::into).collect());
    }

    /// Adds an empty first column.
    pub fn indent(&mut self) {
        self.rows.iter_mut().for_each(|row| row.insert(0, Text::default()));
    }

    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    pub(super) fn weight(&self) -> usize {
        self.rows.iter().flatten().map(|cell| size_of::<Text>() + cell.as_str().len()).sum()
    }

    pub(super) fn lay_out(&self, width: usize, mut emit: impl FnMut(&Text)) {
        let widths = self.column_widths(width);
        // Each part is a cell's column, which of its lines it is, and the bytes of that line.
        let (mut parts, mut line) = (Vec::new(), Text::default());
        for row in self.all_rows() {
            parts.clear();
            for (column, (cell, &width)) in row.iter().zip(&widths).enumerate() {
                let first = parts.len();
                break_lines(cell.as_str(), width, |bytes| parts.push((column, parts.len() - first, bytes)));
            }
            for depth in 0..parts.iter().map(|&(_, depth, _)| depth + 1).max().unwrap_or(0) {
                line.clear();
                let mut column_start = 0;
                for (column, (cell, column_width)) in row.iter().zip(&widths).enumerate() {
                    if self.divided && column_start > 0 {
                        line.pad_to(column_start - 2);
                        line.push(Style::Plain, "|");
                    }
                    let part = parts.iter().find(|part| (part.0, part.1) == (column, depth) && !part.2.is_empty());
                    if let Some((.., bytes)) = part {
                        line.pad_to(column_start);
                        line.append_part(cell, bytes.clone());
                    }
                    column_start += column_width + self.gap();
                }
                emit(&line);
            }
        }
    }

    /// A line for each row, with each value after its heading. A divided table is read one side at a time.
    pub(super) fn labelled(&self) -> Vec<Text> {
        let spoken = |cell: &Text| {
            // Rules and bars only draw what the words beside them say.
            let cell = cell.as_str().trim();
            let words = cell
                .split_once(']')
                .filter(|(bar, _)| bar.starts_with('[') && bar[1..].trim_matches(['#', ' ']).is_empty())
                .map_or(cell, |(_, rest)| rest);
            Some(words.split_whitespace().collect::<Vec<_>>().join(" "))
                .filter(|words| !words.trim_matches('-').is_empty())
        };
        let line = |parts: Vec<String>| Text::from(parts.join(", "));
        if self.divided {
            return (0..2)
                .map(|side| {
                    self.rows.iter().filter_map(|row| spoken(row.get(side)?)).collect::<Vec<_>>().join(". ").into()
                })
                .collect();
        }
        let labelled =
            |(column, cell): (usize, &Text)| match self.headings.get(column).filter(|heading| !heading.is_empty()) {
                Some(heading) => Some(format!("{}: {}", heading.as_str(), spoken(cell)?)),
                None => spoken(cell),
            };
        let row = |row: &Vec<Text>| match &row.iter().enumerate().filter_map(labelled).collect::<Vec<_>>()[..] {
            [label, value] if self.headings.is_empty() && row[0].as_str().starts_with(' ') => {
                format!("{label}: {value}").into()
            }
            parts => line(parts.to_vec()),
        };
        self.rows.iter().map(row).collect()
    }

    fn all_rows(&self) -> impl Iterator<Item = &Vec<Text>> {
        std::iter::once(&self.headings).chain(&self.rows)
    }

    /// Each column is as wide as its widest cell; the widest columns give way until the table fits.
    fn column_widths(&self, width: usize) -> Vec<usize> {
        let mut widths = vec![0; self.all_rows().map(Vec::len).max().unwrap_or(0)];
        for row in self.all_rows() {
            for (column, cell) in widths.iter_mut().zip(row) {
                break_lines(cell.as_str(), width, |bytes| *column = columns(&cell.as_str()[bytes]).max(*column));
            }
        }
        let room = width.saturating_sub(self.gap() * widths.len().saturating_sub(1));
        for _ in room..widths.iter().sum() {
            if let Some(widest) = widths.iter_mut().max().filter(|widest| **widest > 2) {
                *widest -= 1;
            }
        }
        widths
    }
}
