//! The value of a constant with which a series comes closest to measurements.

use std::io::Write;

use anyhow::{Result, anyhow, ensure};
use glam::DVec2;

use super::search::GridSearch;
use crate::{
    export::{Progress, table::Csv},
    platform::tasks::parallel_map,
    preset::MAX_SECONDS,
    schema::{DT, Kind, Quantity, Row, Series, numbers},
    simulation::{Parameter, Setup},
};

#[derive(Clone, Debug)]
pub struct ParameterFit {
    pub parameter: Parameter,
    pub from: f64,
    pub to: f64,
    pub series: Series,
    /// Each a time from the start of the run, and a value in the series' unit. In any order.
    pub points: Vec<DVec2>,
    /// The significant digits of the values that are tried. The search settles up to six.
    pub digits: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BestValue {
    pub value: f64,
    /// The root mean square of the differences from the points, in the series' unit.
    pub rms: f64,
}

impl ParameterFit {
    pub async fn run(&self, setup: &Setup, progress: &Progress) -> Result<BestValue> {
        let (key, kind) = (self.parameter.series.key(), self.parameter.field.kind);
        let (low, high) = (self.from.min(self.to), self.from.max(self.to));
        ensure!(
            matches!(kind, Kind::Number | Kind::Whole),
            "`{key}` is not a number, so it cannot be fitted"
        );
        let mut points = self.points.clone();
        points.sort_by(|a, b| a.x.total_cmp(&b.x));
        let [first, .., last] = points[..] else {
            return Err(anyhow!("a fit needs two or more measurements"));
        };
        ensure!(
            first.x >= 0.0 && last.x <= MAX_SECONDS,
            "the times run from {} to {} s; they must count from the start of the run, and end by {MAX_SECONDS} s",
            first.x,
            last.x
        );
        // It comes within a millionth of the range.
        let mut search = GridSearch::new((low, high), 64, 7);
        progress.set_total(search.evaluations() as u64 * (last.x / DT).ceil() as u64);
        // As a person would type it, so that `--set` with the printed value gives the same run.
        let typed = |value: f64| {
            let rounded = if matches!(kind, Kind::Whole) {
                value.round()
            } else {
                numbers::round(value, self.digits).value
            };
            rounded.clamp(low, high)
        };
        let mut is_first_scan = true;
        while let Some(values) = search.places() {
            let costs =
                parallel_map(&values, async |&value| self.rms(setup, typed(value), &points, progress).await)
                    .await?;
            if std::mem::take(&mut is_first_scan) {
                self.check_scan(&costs)?;
            }
            search.narrow(values.into_iter().zip(costs));
        }
        let (value, rms) = search.best;
        Ok(BestValue { value: typed(value), rms })
    }

    /// Refuses a range in which no value is better than another.
    fn check_scan(&self, costs: &[f64]) -> Result<()> {
        let (key, series) = (self.parameter.series.key(), self.series.key());
        let least = costs.iter().copied().fold(f64::INFINITY, f64::min);
        ensure!(
            least.is_finite(),
            "`{series}` has no value at some of the measured times, whatever `{key}` is"
        );
        ensure!(
            costs.iter().any(|&cost| cost > least * (1.0 + 1e-9)),
            "over this range and these times, `{key}` makes no difference to `{series}`"
        );
        Ok(())
    }

    /// Infinite if the series has a gap. A time between two steps takes the straight line between them.
    async fn rms(&self, setup: &Setup, value: f64, points: &[DVec2], progress: &Progress) -> Result<f64> {
        let setup = self.parameter.varied(setup, value).map_err(anyhow::Error::msg)?;
        let (mut state, mut row) = (setup.start(), Row::default());
        let Some(column) = state.series().iter().position(|series| series.key() == self.series.key()) else {
            return Ok(f64::INFINITY);
        };
        // The values at the present step and at the one before.
        let mut known = [f64::NAN; 2];
        let (mut next_step, mut sum) = (0, 0.0);
        for point in points {
            let (steps, after) = (point.x / DT, (point.x / DT).ceil() as u64);
            for step in next_step.max(after.saturating_sub(1))..=after {
                progress.play(&setup, &mut state, step).await?;
                state.sample(&mut row);
                known = [row.values[column], known[0]];
            }
            next_step = after + 1;
            let early = after as f64 - steps;
            let simulated = if early == 0.0 { known[0] } else { known[0] + early * (known[1] - known[0]) };
            sum += (simulated - point.y) * (simulated - point.y);
        }
        Ok(if sum.is_nan() { f64::INFINITY } else { (sum / points.len() as f64).sqrt() })
    }

    /// If so, a better value may lie outside the range.
    pub fn is_at_end(&self, best: BestValue) -> bool {
        best.value == self.from || best.value == self.to
    }

    pub fn write_csv(&self, out: impl Write, best: BestValue, decimal_comma: bool) -> Result<()> {
        let rms = Quantity::new("rms", "RMS error", "", self.series.quantity.unit);
        let mut csv = Csv::new(out, &[self.parameter.series.clone(), rms.into()], decimal_comma)?;
        csv.row([best.value, best.rms])?;
        csv.finish()
    }
}
