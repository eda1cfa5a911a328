//! Finds the lowest point of a function of one number.

/// Evenly spaced, with both ends.
fn grid(low: f64, high: f64, intervals: usize) -> Vec<f64> {
    (0..=intervals).map(|index| (low + (high - low) * index as f64 / intervals as f64).min(high)).collect()
}

/// Scans the whole range, since a bounce or a wave gives many dips, and then closes in on the deepest.
#[derive(Clone, Copy)]
pub struct GridSearch {
    /// Of the first scan.
    pub intervals: usize,
    /// Each makes the interval four times as narrow.
    pub rounds: usize,
}

impl GridSearch {
    const ROUND_INTERVALS: usize = 8;

    pub fn evaluations(self) -> usize {
        self.intervals + 1 + self.rounds * (Self::ROUND_INTERVALS + 1)
    }

    /// The best place and its cost. `costs` is given many places at once, so that it can share them among cores.
    pub fn minimise<E>(
        self,
        (mut low, mut high): (f64, f64),
        mut costs: impl FnMut(&[f64]) -> Result<Vec<f64>, E>,
    ) -> Result<(f64, f64), E> {
        let mut best = (low, f64::INFINITY);
        for round in 0..=self.rounds {
            let intervals = if round == 0 { self.intervals } else { Self::ROUND_INTERVALS };
            let places = grid(low, high, intervals);
            for (&place, cost) in places.iter().zip(costs(&places)?) {
                if cost < best.1 {
                    best = (place, cost);
                }
            }
            let spacing = (high - low) / intervals as f64;
            (low, high) = ((best.0 - spacing).max(low), (best.0 + spacing).min(high));
        }
        Ok(best)
    }
}
