//! Finds the lowest point of a function of one number.

/// Evenly spaced, with both ends.
fn grid(low: f64, high: f64, intervals: usize) -> Vec<f64> {
    (0..=intervals).map(|index| (low + (high - low) * index as f64 / intervals as f64).min(high)).collect()
}

/// Scans the whole range, since a bounce or a wave gives many dips, and then closes in on the deepest.
#[derive(Clone, Copy)]
pub struct GridSearch {
    range: (f64, f64),
    /// Of the next scan.
    intervals: usize,
    scans_left: usize,
    /// The best place so far, and its cost.
    pub best: (f64, f64),
}

impl GridSearch {
    const ROUND_INTERVALS: usize = 8;

    /// After a first scan of `intervals`, each of the `rounds` makes the interval four times as narrow.
    pub fn new(range: (f64, f64), intervals: usize, rounds: usize) -> Self {
        Self { range, intervals, scans_left: 1 + rounds, best: (range.0, f64::INFINITY) }
    }

    /// In all, asked before the first scan.
    pub fn evaluations(self) -> usize {
        self.intervals + 1 + (self.scans_left - 1) * (Self::ROUND_INTERVALS + 1)
    }

    /// The places to try next. They come many at once, so that they can be shared among cores.
    pub fn places(self) -> Option<Vec<f64>> {
        (self.scans_left > 0).then(|| grid(self.range.0, self.range.1, self.intervals))
    }

    /// Takes each of those places with its cost.
    pub fn narrow(&mut self, costs: impl Iterator<Item = (f64, f64)>) {
        self.best = costs.fold(self.best, |best, tried| if tried.1 < best.1 { tried } else { best });
        let (low, high) = self.range;
        let spacing = (high - low) / self.intervals as f64;
        self.range = ((self.best.0 - spacing).max(low), (self.best.0 + spacing).min(high));
        (self.intervals, self.scans_left) = (Self::ROUND_INTERVALS, self.scans_left - 1);
    }
}
