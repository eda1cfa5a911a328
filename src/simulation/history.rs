//! Recorded series under a fixed budget.
//!
//! Each series is kept at several levels of detail. A level holds the least and greatest value in each bucket
//! of 4ⁿ steps, and forgets its oldest buckets when full. So the recent past is exact, the distant past keeps its
//! spikes, and any stretch of time can be drawn from a bounded number of points.

use std::{collections::VecDeque, ops::RangeInclusive};

const LEVELS: usize = 10;

/// The least and the greatest. NaN where there was no value: `min` and `max` pass over it.
type Extremes = [f32; 2];

fn merge(a: Extremes, b: Extremes) -> Extremes {
    [a[0].min(b[0]), a[1].max(b[1])]
}

/// The number of the bucket of a level that a step falls in.
fn bucket_of(step: u64, level: usize) -> u64 {
    step >> (2 * level)
}

#[derive(Clone, Default)]
struct DetailLevel {
    /// The number of the oldest bucket that is still here.
    first: u64,
    buckets: VecDeque<Extremes>,
}

impl DetailLevel {
    fn between(&self, buckets: RangeInclusive<u64>) -> impl Iterator<Item = (u64, Extremes)> {
        let kept =
            self.first.max(*buckets.start())..(self.first + self.buckets.len() as u64).min(buckets.end() + 1);
        kept.map(|bucket| (bucket, self.buckets[(bucket - self.first) as usize]))
    }
}

#[derive(Clone)]
pub struct History {
    columns: Vec<[DetailLevel; LEVELS]>,
    buckets_per_level: usize,
    rows: u64,
}

impl History {
    pub fn new(columns: usize, budget: usize) -> Self {
        // A power of two, because that is what a growing queue allocates.
        let fits = (budget / (columns * LEVELS * size_of::<Extremes>())).max(64);
        Self { columns: vec![Default::default(); columns], buckets_per_level: 1 << fits.ilog2(), rows: 0 }
    }

    /// The step of the last row.
    pub fn end(&self) -> u64 {
        self.rows - 1
    }

    pub fn bytes(&self) -> usize {
        self.columns.iter().flatten().map(|level| level.buckets.capacity() * size_of::<Extremes>()).sum()
    }

    pub fn push(&mut self, row: impl IntoIterator<Item = f64>) {
        for (levels, value) in self.columns.iter_mut().zip(row) {
            let sample = [value as f32; 2];
            for (index, level) in levels.iter_mut().enumerate() {
                let bucket = bucket_of(self.rows, index);
                let count = level.buckets.len();
                if count > 0 && bucket < level.first + count as u64 {
                    level.buckets[count - 1] = merge(level.buckets[count - 1], sample);
                    continue;
                }
                if count == self.buckets_per_level {
                    level.buckets.pop_front();
                }
                level.buckets.push_back(sample);
                level.first = bucket + 1 - level.buckets.len() as u64;
            }
        }
        self.rows += 1;
    }

    /// Takes its last `count` columns from a history of as many rows.
    pub fn take_last_columns(&mut self, other: &mut Self, count: usize) {
        let first = self.columns.len() - count;
        self.columns[first..].swap_with_slice(&mut other.columns[first..]);
    }

    pub fn forget_after(&mut self, last: u64) {
        self.rows = self.rows.min(last + 1);
        for levels in &mut self.columns {
            for index in 0..LEVELS {
                let bucket = bucket_of(last, index);
                let (finer, rest) = levels.split_at_mut(index);
                let level = &mut rest[0];
                level.buckets.truncate((bucket + 1).saturating_sub(level.first) as usize);
                if level.buckets.is_empty() {
                    level.first = bucket + 1;
                }
                // The last bucket may hold extremes of the future that is gone.
                if let (Some(finer), Some(partial)) = (finer.last(), level.buckets.back_mut()) {
                    *partial = finer
                        .between(4 * bucket..=4 * bucket + 3)
                        .map(|(_, part)| part)
                        .fold([f32::NAN; 2], merge);
                }
            }
        }
    }

    /// Points of (step, value) that trace a column over `steps`: at most two for each of about `detail` buckets.
    /// They are NaN where there was no value.
    pub fn trace(&self, column: usize, steps: RangeInclusive<u64>, detail: u64) -> Vec<(u64, f64)> {
        let (from, to) = (*steps.start(), (*steps.end()).min(self.end()));
        let levels = &self.columns[column];
        let serves = |&index: &usize| {
            levels[index].first <= bucket_of(from, index)
                && bucket_of(to.saturating_sub(from), index) <= detail
        };
        let index = (0..LEVELS).find(serves).unwrap_or(LEVELS - 1);
        let mut points: Vec<(u64, f64)> = Vec::new();
        for (bucket, extremes) in levels[index].between(bucket_of(from, index)..=bucket_of(to, index)) {
            let [low, high] = extremes.map(f64::from);
            let (start, width) = (bucket << (2 * index), 1 << (2 * index));
            let rising = points.last().is_none_or(|&(_, last)| last - low <= high - last);
            let [earlier, later] = if rising { [low, high] } else { [high, low] };
            points.push((start, earlier));
            if index > 0 {
                points.push(((start + width - 1).min(self.end()), later));
            }
        }
        points
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn flat_with_spike(steps: u64, spike: u64) -> History {
        let mut history = History::new(1, 50_000);
        (0..steps).for_each(|step| history.push([if step == spike { 9.0 } else { 1.0 }]));
        history
    }

    fn highest(history: &History) -> f64 {
        history.trace(0, 0..=u64::MAX, 500).iter().fold(0.0, |highest, &(_, value)| value.max(highest))
    }

    #[test]
    fn a_long_run_is_drawn_from_few_points_and_keeps_its_spike() {
        let history = flat_with_spike(1_000_000, 12_345);
        assert!(history.trace(0, 0..=u64::MAX, 500).len() <= 1002);
        assert_eq!(highest(&history), 9.0);
        assert!(history.bytes() <= 50_000);
    }

    #[test]
    fn the_recent_past_is_exact() {
        let history = flat_with_spike(100_000, 99_998);
        assert_eq!(history.trace(0, 99_997..=99_999, 500), [(99_997, 1.0), (99_998, 9.0), (99_999, 1.0)]);
    }

    #[test]
    fn a_forgotten_future_leaves_no_spike() {
        for last in [12_344, 99_990] {
            let mut history = flat_with_spike(100_000, last + 1);
            history.forget_after(last);
            (0..5000).for_each(|_| history.push([1.0]));
            assert_eq!((history.end(), highest(&history)), (last + 5000, 1.0));
        }
    }
}
