//! One series against another, and its slopes and areas.

use std::ops::RangeInclusive;

use anyhow::{Context, Result};
use glam::{DVec2, dvec2};

use super::{Progress, table::TIME};
use crate::{
    schema::{Row, Series, seconds},
    simulation::{Setup, State},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GraphSource {
    Run,
    Sweep,
    Measurements,
}

#[derive(Clone, Debug)]
pub struct Graph {
    pub x: Series,
    pub y: Series,
    /// In the order of time, or of a sweep's constant. NaN is a gap.
    pub points: Vec<DVec2>,
    pub source: GraphSource,
}

impl Graph {
    /// Plays `steps` again from an earlier `state`, since a run's history is thinned and has single precision.
    /// x is the time if `across` is absent.
    pub async fn of_run(
        (setup, mut state): (Setup, State),
        y: Series,
        across: Option<Series>,
        steps: RangeInclusive<u64>,
        progress: &Progress,
    ) -> Result<Self> {
        let all = state.series();
        let column = |series| all.iter().position(|it| it == series).context("the run has no such series");
        let (y_column, x_column) = (column(&y)?, across.as_ref().map(column).transpose()?);
        let (mut row, mut points) = (Row::default(), Vec::new());
        progress.set_total(steps.end() - state.step);
        for step in steps {
            progress.play(&setup, &mut state, step).await?;
            state.sample(&mut row);
            let x = x_column.map_or(seconds(step), |column| row.values[column]);
            points.push(dvec2(x, row.values[y_column]));
        }
        Ok(Self { x: across.unwrap_or(TIME.into()), y, points, source: GraphSource::Run })
    }

    pub fn units(&self) -> [&'static str; 2] {
        [self.x.quantity.unit, self.y.quantity.unit]
    }

    /// The least and the greatest x.
    pub fn extent(&self) -> [f64; 2] {
        let xs = || self.points.iter().map(|point| point.x).filter(|x| x.is_finite());
        [xs().reduce(f64::min).unwrap_or(0.0), xs().reduce(f64::max).unwrap_or(0.0)]
    }

    /// The place of the point with the least cost.
    pub fn least(&self, cost: impl Fn(DVec2) -> f64) -> Option<usize> {
        let costs = self.points.iter().map(|&point| cost(point)).enumerate();
        costs.filter(|(_, cost)| cost.is_finite()).min_by(|a, b| a.1.total_cmp(&b.1)).map(|(index, _)| index)
    }

    pub fn nearest_in_x(&self, x: f64) -> Option<usize> {
        self.least(|point| (point.x - x).abs())
    }

    /// The slope at a point, of the parabola through it and two neighbours. Those are on either side of it, unless
    /// a corner such as a bounce lies between them. Noise looks like corners, so measurements are taken to have none.
    pub fn slope(&self, index: usize) -> Option<f64> {
        /// How many times as sharply as its surroundings a graph must bend to have a corner.
        const CORNER: f64 = 8.0;
        let x = self.points[index].x;
        let parabola = |before: usize| {
            let [a, b, c] = *self.points.get(index.checked_sub(before)?..)?.first_chunk()?;
            let (early, late) = ((b.y - a.y) / (b.x - a.x), (c.y - b.y) / (c.x - b.x));
            let bend = (late - early) / (c.x - a.x);
            bend.is_finite().then_some((early + bend * (2.0 * x - a.x - b.x), bend.abs()))
        };
        let one_sided = [0, 2].into_iter().filter_map(parabola).min_by(|a, b| a.1.total_cmp(&b.1));
        let is_smooth = |central: &(f64, f64)| {
            self.source == GraphSource::Measurements
                || one_sided.is_none_or(|side| central.1 <= CORNER * side.1)
        };
        parabola(1).filter(is_smooth).or(one_sided).map(|(slope, _)| slope)
    }

    /// The pairs of neighbours that lie within a stretch of x.
    pub fn segments(&self, stretch: &RangeInclusive<f64>) -> impl Iterator<Item = [DVec2; 2]> {
        let pairs = self.points.windows(2).map(|pair| [pair[0], pair[1]]);
        pairs.filter(|ends| ends.iter().all(|end| stretch.contains(&end.x) || end.x.is_nan()))
    }

    /// The integral of y dx along the graph, by the trapezium rule, unless there is a gap.
    pub fn area(&self, stretch: &RangeInclusive<f64>) -> Option<f64> {
        let area: f64 = self.segments(stretch).map(|[a, b]| (b.x - a.x) * a.y.midpoint(b.y)).sum();
        area.is_finite().then_some(area)
    }
}
