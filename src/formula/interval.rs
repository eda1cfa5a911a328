//! Interval arithmetic: bounds on what an operation can give, from bounds on its operands.

use std::f64::consts::PI;

use super::Operation;

/// The least and the greatest.
pub type Interval = [f64; 2];

impl Operation {
    /// `None` if its value may be missing or unbounded. `is_square` says that both operands are one value.
    pub(super) fn bounds(self, [a, b, c]: [Interval; 3], is_square: bool) -> Option<Interval> {
        let holds_zero = |[low, high]: Interval| low <= 0.0 && high >= 0.0;
        let values = match self {
            _ if [a, b, c].iter().all(|[low, high]| low == high) => {
                vec![self.with_function([a[0], b[0], c[0]])]
            }
            _ if self.is_condition() => vec![0.0, 1.0],
            Self::Sin | Self::Cos => vec![-1.0, 1.0],
            Self::Atan2 => vec![-PI, PI],
            Self::If => [b, c].concat(),
            Self::Divide | Self::Mod if holds_zero(b) => return None,
            Self::Power if a[0] < 0.0 => return None,
            Self::Tan => return None,
            Self::Mod => vec![0.0, b[0], b[1]],
            Self::Abs | Self::Multiply if self == Self::Abs || is_square => {
                let turning_points = a.into_iter().chain(holds_zero(a).then_some(0.0));
                turning_points.map(|x| self.with_function([x; 3])).collect()
            }
            // The rest only rise or only fall with each operand, so their extremes are at the corners.
            _ => (0..8).map(|at| self.with_function([a[at & 1], b[at >> 1 & 1], c[at >> 2]])).collect(),
        };
        let widen = |[low, high]: Interval, &value: &f64| {
            value.is_finite().then(|| [low.min(value), high.max(value)])
        };
        values.iter().try_fold([f64::INFINITY, f64::NEG_INFINITY], widen)
    }
}
