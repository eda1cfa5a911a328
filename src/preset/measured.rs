//! `[[measurements]]`: measured values of a preset's series.

use std::sync::Arc;

use glam::{DVec2, dvec2};

use super::{
    limits::{MAX_MEASURED_POINTS, MAX_SECONDS},
    lookup::{NameKind, lookup},
    reader::{Reader, TableEntry, entry},
};
use crate::{
    schema::{Series, field, number, record},
    simulation::Setup,
};

const LARGEST: f64 = 1e15;

record!(
    pub struct MeasuredSeries {
        /// The series that was measured. It has at most one entry.
        series: String = String::new(), field("Series").required();
        /// What the plot's legend calls it. "Measured", if absent.
        name: String = "Measured".to_owned(), field("Name");
        /// Each is a time in seconds from the start of the run, negative if before it, and a value in the series' unit.
        points: Vec<DVec2> = Vec::new(), number("Points", "", "", -LARGEST..=LARGEST).required();
    }
);

/// No point is NaN. With this, an `Arc` that slides share equals itself without a look at each point.
impl Eq for MeasuredSeries {}

record!(
    pub struct MeasuredList {
        /// Measured values, drawn as dots on their series' plots.
        measurements: Vec<MeasuredSeries> = Vec::new(), field("Measurements");
    }
);

impl MeasuredSeries {
    pub const KEY: &str = "measurements";

    /// The time of the last point.
    pub fn end(&self) -> f64 {
        self.points.last().map_or(0.0, |point| point.x)
    }

    /// The points that a run can be compared with: those from its start on.
    pub fn since_start(&self) -> &[DVec2] {
        &self.points[self.points.partition_point(|point| point.x < 0.0)..]
    }

    /// With its times counted from `time`, so that those before it are negative.
    pub fn resumed(&self, time: f64) -> Self {
        let points = self.points.iter().map(|&point| point - dvec2(time, 0.0)).collect();
        Self { points, series: self.series.clone(), name: self.name.clone() }
    }

    /// Puts the points in order of time. The error has the place of the entry that is at fault.
    pub fn check_all(list: &mut [Self]) -> Result<(), (usize, String)> {
        let mut count = 0;
        for (index, measured) in list.iter_mut().enumerate() {
            count += measured.points.len();
            let is_possible =
                |point: &DVec2| (-LARGEST..=MAX_SECONDS).contains(&point.x) && point.y.abs() <= LARGEST;
            let message = if count > MAX_MEASURED_POINTS {
                format!("the measurements have more than the limit of {MAX_MEASURED_POINTS} points")
            } else if measured.points.is_empty() {
                format!("the measurements of `{}` have no points", measured.series)
            } else if let Some(point) = measured.points.iter().find(|point| !is_possible(point)) {
                format!(
                    "the point {point} is out of range; a time is at most {MAX_SECONDS} s, and a value at most {LARGEST:e}"
                )
            } else {
                measured.points.sort_by(|a, b| a.x.total_cmp(&b.x));
                continue;
            };
            return Err((index, message));
        }
        Ok(())
    }
}

/// A list that is given replaces the one that a slide has inherited. `setup` must be one that can start.
pub fn read(
    reader: &mut Reader,
    setup: &Setup,
    list: &mut Arc<Vec<MeasuredSeries>>,
    entries: &[TableEntry],
    offset: usize,
) {
    let (given, problems_before) = (entry(entries, MeasuredSeries::KEY), reader.problems.len());
    let mut outcome = Ok(());
    if given.is_some() {
        let mut read = MeasuredList::default();
        reader.record(&mut read, entries);
        outcome = MeasuredSeries::check_all(&mut read.measurements);
        *list = Arc::new(read.measurements);
    }
    if list.is_empty() || reader.problems.len() > problems_before {
        return;
    }
    let start = reader.last_start.get_or_insert_with(|| setup.start());
    let known: Vec<String> = start.series().iter().map(Series::key).collect();
    if let Err((index, message)) = outcome.and_then(|()| check_names(list, &known)) {
        let listed = given.map(|list| reader.listed(list)).unwrap_or_default();
        reader.report(listed.get(index).map_or(offset, |listed| listed.offset), message);
    }
}

/// Gives each series its proper spelling.
fn check_names(list: &mut Arc<Vec<MeasuredSeries>>, known: &[String]) -> Result<(), (usize, String)> {
    for index in 0..list.len() {
        let found = lookup(NameKind::Series, &list[index].series, known);
        let key = &known[found.map_err(|message| (index, format!("`measurements`: {message}")))?];
        if list[..index].iter().any(|earlier| earlier.series == *key) {
            return Err((index, format!("`{key}` has measurements twice; keep one entry")));
        }
        if list[index].series != *key {
            key.clone_into(&mut Arc::make_mut(list)[index].series);
        }
    }
    Ok(())
}
