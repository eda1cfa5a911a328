//! Series as CSV.

use std::{fmt::Write as _, io::Write};

use anyhow::Result;

use super::Progress;
use crate::{
    lab::meters,
    platform::clock::Stopwatch,
    schema::{Quantity, Row, Series, seconds},
    simulation::Setup,
};

const TIME: Quantity = Quantity::new("time", "Time", "t", "s");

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

/// `key (unit)`. An apostrophe keeps a spreadsheet from running a name such as `=SUM(A1)`.
fn heading(series: &Series) -> String {
    let key = series.key();
    let guard = if key.starts_with(['=', '+', '-', '@']) { "'" } else { "" };
    match series.quantity.unit {
        "" => format!("{guard}{key}"),
        unit => format!("{guard}{key} ({unit})"),
    }
}

#[derive(Clone, Copy, Debug)]
pub struct RunOptions {
    pub steps: u64,
    /// A row every so many steps. The last step always has one.
    pub every: u64,
    pub decimal_comma: bool,
    /// Adds the time that each step took, which is the one column that does not follow from the input.
    pub timing: bool,
}

/// Plays a setup from its start, so every row is there however much the window has thinned its plots.
pub fn write_run(out: impl Write, setup: &Setup, options: RunOptions, progress: &Progress) -> Result<()> {
    let mut state = setup.start();
    let timing = options.timing.then_some(meters::STEP_TIME.into());
    let columns: Vec<Series> = [TIME.into()].into_iter().chain(state.series()).chain(timing).collect();
    let (mut csv, mut row) = (Csv::new(out, &columns, options.decimal_comma)?, Row::default());
    let mut step_time = options.timing.then_some(0.0);
    progress.set_total(options.steps);
    loop {
        if state.step.is_multiple_of(options.every) || state.step == options.steps {
            state.sample(&mut row);
            csv.row([seconds(state.step)].into_iter().chain(row.values.iter().copied()).chain(step_time))?;
        }
        if state.step == options.steps {
            return csv.finish();
        }
        let began = options.timing.then(Stopwatch::start);
        setup.advance(&mut state);
        step_time = began.map(|began| began.elapsed().as_secs_f64() * 1e3);
        progress.advance(1)?;
    }
}
