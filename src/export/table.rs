//! Series as CSV.

use std::{fmt::Write as _, io::Write};

use anyhow::{Context, Result};

use super::Progress;
use crate::{
    lab::meters,
    platform::clock::Stopwatch,
    preset::{NameKind, lookup},
    schema::{Quantity, Row, Series, seconds},
    simulation::{RunFormula, Setup, State},
};

pub const TIME: Quantity = Quantity::new("time", "Time", "t", "s");

/// Numbers are written with just the digits that read back to the same bits.
pub struct Csv<W: Write> {
    writer: csv::Writer<W>,
    decimal_comma: bool,
    cell: String,
}

impl<W: Write> Csv<W> {
    pub fn new(out: W, columns: &[Series], decimal_comma: bool) -> Result<Self> {
        let delimiter = if decimal_comma { b';' } else { b',' };
        let mut writer =
            csv::WriterBuilder::new().delimiter(delimiter).buffer_capacity(1 << 16).from_writer(out);
        writer.write_record(columns.iter().map(heading))?;
        Ok(Self { writer, decimal_comma, cell: String::new() })
    }

    /// A value that does not exist is an empty cell.
    pub fn row(&mut self, values: impl IntoIterator<Item = f64>) -> Result<()> {
        for value in values {
            self.cell.clear();
            match value.abs() {
                size if size.is_nan() => {}
                size if size != 0.0 && !(1e-6..1e15).contains(&size) => write!(self.cell, "{value:e}")?,
                _ => write!(self.cell, "{value}")?,
            }
            if let Some(point) = self.cell.find('.').filter(|_| self.decimal_comma) {
                self.cell.replace_range(point..=point, ",");
            }
            self.writer.write_field(&self.cell)?;
        }
        Ok(self.writer.write_record(None::<&[u8]>)?)
    }

    pub fn finish(mut self) -> Result<()> {
        Ok(self.writer.flush()?)
    }
}

/// Begins a CSV file with a byte-order mark, without which Excel does not read it as UTF-8.
pub fn with_bom(out: &mut dyn Write) -> Result<&mut dyn Write> {
    out.write_all("\u{feff}".as_bytes())?;
    Ok(out)
}

/// `key (unit)`. An apostrophe keeps a spreadsheet from running a name such as `=SUM(A1)`. It may split the line at
/// another separator than ours, so a cell may begin after any of them.
fn heading(series: &Series) -> String {
    let text = match series.quantity.unit {
        "" => series.key(),
        unit => format!("{} ({unit})", series.key()),
    };
    let guarded = |cell: &str| {
        let is_formula = cell.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@']);
        format!("{}{cell}", if is_formula { "'" } else { "" })
    };
    text.split_inclusive([',', ';', '\t']).map(guarded).collect()
}

/// The places in `all` of the series that `keys` name, or of every series if there are no keys.
pub fn select(all: &[Series], keys: &[String]) -> Result<Vec<usize>> {
    if keys.is_empty() {
        return Ok((0..all.len()).collect());
    }
    let known: Vec<String> = all.iter().map(Series::key).collect();
    // Time is a run's first column in any case.
    let wanted = keys.iter().filter(|key| !key.trim().eq_ignore_ascii_case(TIME.key));
    wanted.map(|key| lookup(NameKind::Series, key, &known).map_err(anyhow::Error::msg)).collect()
}

pub(super) fn stop_condition(setup: &Setup, start: &State, text: Option<&str>) -> Result<Option<RunFormula>> {
    text.map(|text| RunFormula::condition(setup, start, text)).transpose().context("--until")
}

#[derive(Clone, Debug)]
pub struct RunOptions {
    /// The keys of the series to write; all, if empty.
    pub series: Vec<String>,
    pub steps: u64,
    /// A condition that ends the run sooner.
    pub until: Option<String>,
    /// A row every so many steps. The last step always has one.
    pub every: u64,
    pub decimal_comma: bool,
    /// Adds the time that each step took, which is the one column that does not follow from the input.
    pub timing: bool,
}

/// Plays a setup from its start, so every row is there however much the window has thinned its plots.
pub async fn write_run(
    out: impl Write,
    setup: &Setup,
    options: &RunOptions,
    progress: &Progress,
) -> Result<()> {
    let mut state = setup.start();
    let mut until = stop_condition(setup, &state, options.until.as_deref())?;
    let timing = options.timing.then_some(meters::STEP_TIME.into());
    let all = state.series();
    let selected = select(&all, &options.series)?;
    let names = selected.iter().map(|&index| all[index].clone());
    let columns: Vec<Series> = [TIME.into()].into_iter().chain(names).chain(timing).collect();
    let (mut csv, mut row) = (Csv::new(out, &columns, options.decimal_comma)?, Row::default());
    let mut step_time = options.timing.then_some(0.0);
    progress.set_total(options.steps);
    loop {
        let is_last = state.step == options.steps || until.as_mut().is_some_and(|until| until.holds(&state));
        if state.step.is_multiple_of(options.every) || is_last {
            state.sample(&mut row);
            let values = selected.iter().map(|&index| row.values[index]);
            csv.row([seconds(state.step)].into_iter().chain(values).chain(step_time))?;
        }
        if is_last {
            return csv.finish();
        }
        let began = options.timing.then(Stopwatch::start);
        setup.advance(&mut state)?;
        step_time = began.map(|began| began.elapsed().as_secs_f64() * 1e3);
        progress.advance(1).await?;
    }
}
