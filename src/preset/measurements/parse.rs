//! Finds the separator, the headings and the numbers in a table's text.

use csv::{ReaderBuilder, StringRecord, Trim};

use super::{MeasuredColumn, units};
use crate::schema::numbers;

/// Rows times columns: over a quarter of an hour of a phone's accelerometer.
const MAX_CELLS: usize = 2_000_000;
const MAX_LINE_BYTES: usize = 10_000;
/// The numbers must begin within this many rows.
const SAMPLED_ROWS: usize = 200;

struct TextRow {
    /// From 1.
    line: u64,
    cells: StringRecord,
}

impl TextRow {
    fn filled(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().filter(|cell| !is_missing(cell))
    }

    fn number_count(&self) -> usize {
        self.filled().filter(|cell| looks_numeric(cell)).count()
    }

    fn is_data(&self) -> bool {
        self.number_count() >= 2
    }

    fn cell(&self, column: usize) -> &str {
        self.cells.get(column).unwrap_or_default()
    }
}

fn is_missing(cell: &str) -> bool {
    ["", "-", "nan", "na", "n/a", "#n/a", "null"].iter().any(|mark| cell.eq_ignore_ascii_case(mark))
}

/// It may still be refused, as one that could be read in two ways.
fn looks_numeric(cell: &str) -> bool {
    numbers::parse(&cell.replace(',', ".")).is_ok()
}

/// The rows that hold anything. `text` ends each line with a line feed.
fn rows(text: &str, separator: u8) -> impl Iterator<Item = TextRow> {
    let mut builder = ReaderBuilder::new();
    builder.delimiter(separator).has_headers(false).flexible(true).trim(Trim::All);
    let mut reader = builder.from_reader(text.as_bytes());
    let rows = std::iter::from_fn(move || {
        let mut cells = StringRecord::new();
        reader.read_record(&mut cells).ok().filter(|&is_read| is_read)?;
        if separator == b' ' {
            cells = cells.iter().filter(|cell| !cell.is_empty()).collect();
        }
        Some(TextRow { line: reader.position().line() - 1, cells })
    });
    rows.filter(|row| row.filled().next().is_some())
}

/// The one that gives the most rows of numbers. A tie goes to the earlier, since a comma may mark decimals.
fn separator(text: &str) -> u8 {
    let data_rows =
        |&separator: &u8| rows(text, separator).take(SAMPLED_ROWS).filter(TextRow::is_data).count();
    b"\t; ,".iter().copied().rev().max_by_key(data_rows).unwrap_or(b',')
}

/// Whether most of the first rows are numbers, and these are no map: single digits with no headings.
pub fn is_table(text: &str) -> bool {
    let head: Vec<TextRow> = rows(text, separator(text)).take(SAMPLED_ROWS).collect();
    let (data, others): (Vec<&TextRow>, Vec<&TextRow>) = head.iter().partition(|row| row.is_data());
    let has_headings = others.iter().any(|row| row.filled().count() >= 2);
    let is_long_number = |cell: &str| cell.matches(char::is_numeric).count() > 1 && looks_numeric(cell);
    data.len() >= others.len() && (has_headings || data.iter().any(|row| row.filled().any(is_long_number)))
}

pub fn columns(text: &str) -> Result<Vec<MeasuredColumn>, String> {
    if let Some(index) = text.lines().position(|line| line.len() > MAX_LINE_BYTES) {
        return Err(format!("line {} is longer than the limit of {MAX_LINE_BYTES} bytes", index + 1));
    }
    let text = text.replace("\r\n", "\n") + "\n";
    let separator = separator(&text);
    let head: Vec<TextRow> = rows(&text, separator).take(SAMPLED_ROWS).collect();
    let first = head.iter().position(TextRow::is_data).ok_or(
        "no table was found; it needs two or more columns of numbers, with tabs, semicolons, commas or spaces between them",
    )?;
    // Tracker's first rows have a time, and no velocity yet.
    let first = head[..first]
        .iter()
        .rposition(|row| row.number_count() < row.filled().count())
        .map_or(0, |at| at + 1);
    let headings = headings(&head[..first]);
    let data = || rows(&text, separator).skip(first);

    let (mut width, mut decimal_comma) = (headings.len(), false);
    for (index, row) in data().enumerate() {
        let filled = row.cells.len() - row.cells.iter().rev().take_while(|cell| cell.is_empty()).count();
        if filled > headings.len() && !headings.is_empty() {
            return Err(format!(
                "line {} has {filled} cells, and there are {} headings",
                row.line,
                headings.len()
            ));
        }
        width = width.max(filled);
        if (index + 1) * width > MAX_CELLS {
            return Err(format!("the table has more than the limit of {MAX_CELLS} cells"));
        }
        decimal_comma |= row.filled().any(|cell| cell.contains(',') && numbers::parse(cell).is_ok());
    }

    let column = |index: usize| {
        let (name, unit) = headings.get(index).cloned().unwrap_or_default();
        MeasuredColumn {
            name: if name.is_empty() { (index + 1).to_string() } else { name },
            unit,
            values: Ok(Vec::new()),
        }
    };
    let mut columns: Vec<MeasuredColumn> = (0..width).map(column).collect();
    for row in data() {
        for (index, column) in columns.iter_mut().enumerate() {
            let Ok(values) = &mut column.values else { continue };
            match number(row.cell(index), decimal_comma) {
                Ok(value) => values.push(value),
                Err(cause) => {
                    column.values = Err(format!("line {}, column `{}`: {cause}", row.line, column.name));
                }
            }
        }
    }
    Ok(columns)
}

/// `decimal_comma` says that some cell, such as `0,25`, has shown what a comma means in this table.
fn number(cell: &str, decimal_comma: bool) -> Result<f64, String> {
    if is_missing(cell) {
        Ok(f64::NAN)
    } else if !decimal_comma {
        numbers::parse(cell)
    } else if cell.contains(',') && looks_numeric(cell) {
        numbers::parse(&cell.replace(',', "."))
    } else {
        // A point may then group thousands.
        numbers::check_count(cell).and_then(|()| numbers::parse(cell))
    }
}

/// Each column's name and unit, from the rows above the numbers. A row with one cell is a title.
fn headings(above: &[TextRow]) -> Vec<(String, String)> {
    let rows: Vec<&TextRow> = above.iter().filter(|row| row.filled().count() >= 2).collect();
    let is_vernier = above.first().is_some_and(|row| row.cell(0).starts_with("Vernier Format"));
    let (names, units) = match rows[..] {
        [] => return Vec::new(),
        // Logger Pro's text files have a row of symbols between the two.
        [names, .., units] if is_vernier => (names, Some(units)),
        [.., names, units] if holds_units(units) => (names, Some(units)),
        [.., names] => (names, None),
    };
    let heading = |(index, cell)| {
        let (name, unit) = units::split_heading(cell);
        (name.to_owned(), units.map_or(unit, |row| unbracketed(row.cell(index))).to_owned())
    };
    names.cells.iter().enumerate().map(heading).collect()
}

/// An `s` beside a `t` is a distance.
fn holds_units(row: &TextRow) -> bool {
    row.filled().any(|cell| units::is_time(unbracketed(cell)))
        && !row.filled().any(|cell| cell.starts_with(['t', 'T']))
}

fn unbracketed(cell: &str) -> &str {
    cell.trim_matches(['(', ')', '[', ']'])
}
