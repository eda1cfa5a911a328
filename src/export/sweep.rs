//! One run for each value of a constant, on all cores.

use std::io::Write;

use anyhow::{Result, anyhow, bail, ensure};

use super::{
    Progress,
    table::{Csv, TIME, select, stop_condition},
};
use crate::{
    platform::tasks::parallel_map,
    schema::{Hidden, Kind, Row, Series, numbers, seconds},
    simulation::{Parameter, Setup},
};

#[derive(Clone, Debug)]
pub struct ParameterSweep {
    pub parameter: Parameter,
    pub from: f64,
    pub to: f64,
    pub count: u32,
    pub steps: u64,
    /// A condition that ends a run sooner.
    pub until: Option<String>,
    /// The keys of the series to keep; all, if empty.
    pub series: Vec<String>,
}

/// The varied value, then each series at the end of its run, and last the time if a condition ended it.
#[derive(Clone, Debug, PartialEq)]
pub struct SweepResults {
    pub columns: Vec<Series>,
    pub rows: Vec<Vec<f64>>,
}

impl ParameterSweep {
    pub const MOST_RUNS: u32 = 100_000;
    /// Runs times series. They are all held until the last run ends.
    const MOST_VALUES: usize = 20_000_000;

    /// Evenly spaced, and as a person would type them: 0.3, not 0.30000000000000004.
    fn values(&self) -> Result<Vec<f64>> {
        ensure!((1..=Self::MOST_RUNS).contains(&self.count), "a sweep has 1 to {} runs", Self::MOST_RUNS);
        let (field, spans) = (&self.parameter.field, f64::from(self.count - 1).max(1.0));
        let noise = 1e-14 * self.from.abs().max(self.to.abs());
        let value = |index: u32| {
            let exact = self.from + (self.to - self.from) * f64::from(index) / spans;
            let value = if exact.abs() < noise { 0.0 } else { numbers::round(exact, 13).value };
            if !matches!(field.kind, Kind::Number) && value.fract() != 0.0 {
                bail!(
                    "`{}` cannot be {value}; choose a count that steps by whole numbers",
                    self.parameter.series.key()
                );
            }
            field.check(value).map_err(|cause| anyhow!("`{}`: {cause}", self.parameter.series.key()))
        };
        (0..self.count).map(value).collect()
    }

    pub async fn run(&self, setup: &Setup, progress: &Progress) -> Result<SweepResults> {
        let values = self.values()?;
        progress.set_total(u64::from(self.count) * (self.steps + 1));
        let varied = |value| self.parameter.varied(setup, value).map_err(anyhow::Error::msg);
        let names = varied(values[0])?.start().series();
        let selected = select(&names, &self.series)?;
        ensure!(
            values.len() * selected.len() <= Self::MOST_VALUES,
            "{} runs of {} series are more than the limit of {} values; choose fewer runs or fewer series",
            values.len(),
            selected.len(),
            Self::MOST_VALUES
        );
        let wants_time =
            self.series.is_empty() || self.series.iter().any(|key| key.trim().eq_ignore_ascii_case(TIME.key));
        let has_time = self.until.is_some() && wants_time;
        let run = async |&value: &f64| {
            let setup = varied(value)?;
            let (mut state, mut row) = (setup.start(), Row::default());
            progress.advance(1).await?;
            if let Some(mut until) = stop_condition(&setup, &state, self.until.as_deref())? {
                while state.step < self.steps && !until.holds(&state) {
                    setup.advance(&mut state)?;
                    progress.advance(1).await?;
                }
                progress.advance(self.steps - state.step).await?;
            } else {
                progress.play(&setup, &mut state, self.steps).await?;
            }
            state.sample(&mut row);
            ensure!(
                row.values.len() == names.len(),
                "`{}` changes which series there are",
                self.parameter.series.key()
            );
            let time = has_time.then_some(seconds(state.step));
            Ok([value]
                .into_iter()
                .chain(selected.iter().map(|&index| row.values[index]))
                .chain(time)
                .collect())
        };
        let rows = parallel_map(&values, run).await?;
        let names = selected.iter().map(|&index| names[index].clone()).chain(has_time.then_some(TIME.into()));
        Ok(SweepResults { columns: [self.parameter.series.clone()].into_iter().chain(names).collect(), rows })
    }
}

impl SweepResults {
    /// The varied value stays, since whoever ran the sweep typed it.
    pub fn without(&self, hidden: &Hidden) -> Self {
        let kept =
            (0..self.columns.len()).filter(|&index| index == 0 || !hidden.covers(&self.columns[index]));
        Self {
            columns: kept.clone().map(|index| self.columns[index].clone()).collect(),
            rows: self.rows.iter().map(|row| kept.clone().map(|index| row[index]).collect()).collect(),
        }
    }

    pub fn write_csv(&self, out: impl Write, decimal_comma: bool) -> Result<()> {
        let mut csv = Csv::new(out, &self.columns, decimal_comma)?;
        self.rows.iter().try_for_each(|row| csv.row(row.iter().copied()))?;
        csv.finish()
    }
}
