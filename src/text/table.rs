use super::{Style, Text, wrap};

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

    pub(super) fn lines(&self, width: usize) -> Vec<Text> {
        let widths = self.column_widths(width);
        let mut lines = Vec::new();
        for row in self.all_rows() {
            let cells: Vec<Vec<Text>> = row.iter().zip(&widths).map(|(cell, &width)| wrap(cell, width)).collect();
            for depth in 0..cells.iter().map(Vec::len).max().unwrap_or(0) {
                let (mut line, mut column_start) = (Text::default(), 0usize);
                for (cell, column_width) in cells.iter().zip(&widths) {
                    if self.divided && column_start > 0 {
                        line.push(Style::Plain, &" ".repeat((column_start - 2).saturating_sub(line.width())));
                        line.push(Style::Plain, "|");
                    }
                    if let Some(part) = cell.get(depth).filter(|part| !part.is_empty()) {
                        line.push(Style::Plain, &" ".repeat(column_start.saturating_sub(line.width())));
                        line.append(part);
                    }
                    column_start += column_width + self.gap();
                }
                lines.push(line);
            }
        }
        lines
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
                let widest_line = wrap(cell, width).iter().map(Text::width).max().unwrap_or(0);
                *column = widest_line.max(*column);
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
