//! A line, a parabola, an exponential or a sine through points.
//!
//! Each curve is `a f(u) + b g(u) + c`, where u is x moved and scaled to run from −1 to 1. That is linear in a, b
//! and c. Only an exponential's rate and a sine's frequency, which are inside f and g, have to be searched for.

use std::f64::consts::PI;

use glam::{DVec2, dvec2};

use super::search::GridSearch;
use crate::{export::units::per, platform::tasks::yield_if_due};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CurveKind {
    Line,
    Parabola,
    Exponential,
    Sine,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Coefficient {
    /// In TeX, as in `CurveKind::tex`.
    pub symbol: &'static str,
    pub value: f64,
    pub unit: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct CurveFit {
    pub kind: CurveKind,
    /// The share of the variance that the curve explains.
    pub r_squared: f64,
    /// The middle of the points' x, and half of their extent.
    middle: f64,
    half_width: f64,
    /// Per unit of u.
    rate: f64,
    solution: LinearSolution,
}

/// The best `a f + b g + c`, and the sum of squares that it leaves.
#[derive(Clone, Copy, Debug, PartialEq)]
struct LinearSolution {
    weights: DVec2,
    offset: f64,
    residual: f64,
}

impl CurveKind {
    pub const ALL: [Self; 4] = [Self::Line, Self::Parabola, Self::Exponential, Self::Sine];

    /// The right-hand side, with this symbol for x.
    pub fn tex(self, x: &str) -> String {
        match self {
            Self::Line => format!("a {{{x}}} + b"),
            Self::Parabola => format!("a {{{x}}}^2 + b {{{x}}} + c"),
            Self::Exponential => format!("A e^{{k {{{x}}}}} + c"),
            Self::Sine => format!(r"A \sin(\omega {{{x}}} + \varphi) + c"),
        }
    }

    fn coefficient_count(self) -> usize {
        match self {
            Self::Line => 2,
            Self::Parabola | Self::Exponential => 3,
            Self::Sine => 4,
        }
    }

    /// f and g.
    fn basis(self, rate: f64, u: f64) -> DVec2 {
        match self {
            Self::Line => dvec2(u, 0.0),
            Self::Parabola => dvec2(u, u * u),
            Self::Exponential => dvec2(libm::exp(rate * u), 0.0),
            Self::Sine => libm::sincos(rate * u).into(),
        }
    }

    /// By the normal equations, about the means.
    fn solve(self, rate: f64, points: &[DVec2]) -> LinearSolution {
        let basis: Vec<DVec2> = points.iter().map(|point| self.basis(rate, point.x)).collect();
        let count = points.len() as f64;
        let (mean, mean_y) = (basis.iter().sum::<DVec2>() / count, points.iter().sum::<DVec2>().y / count);
        let centred = || basis.iter().zip(points).map(|(&terms, point)| (terms - mean, point.y - mean_y));
        let squares: DVec2 = centred().map(|(terms, _)| terms * terms).sum();
        let cross: f64 = centred().map(|(terms, _)| terms.x * terms.y).sum();
        let moments: DVec2 = centred().map(|(terms, y)| terms * y).sum();
        let weights = match self {
            Self::Line | Self::Exponential => dvec2(moments.x / squares.x, 0.0),
            Self::Parabola | Self::Sine => {
                dvec2(moments.x * squares.y - moments.y * cross, moments.y * squares.x - moments.x * cross)
                    / (squares.x * squares.y - cross * cross)
            }
        };
        let residual = centred().map(|(terms, y)| (y - weights.dot(terms)).powi(2)).sum();
        LinearSolution { weights, offset: mean_y - weights.dot(mean), residual }
    }

    /// `points` are in order of u.
    async fn best_rate(self, points: &[DVec2]) -> f64 {
        /// A sine's search costs the square of this.
        const MOST_SCANNED: usize = 2000;
        /// e to twice this power, from one end to the other.
        const STEEPEST: f64 = 40.0;
        let search = async |range, intervals, rounds, points: &[DVec2]| {
            let mut search = GridSearch::new(range, intervals, rounds);
            while let Some(rates) = search.places() {
                let mut residuals = Vec::new();
                for rate in rates {
                    residuals.push((rate, self.solve(rate, points).residual));
                    yield_if_due().await;
                }
                search.narrow(residuals.into_iter());
            }
            search.best.0
        };
        // Picked by the golden ratio, since every nth point would make a fast wave look like a slow one.
        let pick = |index: usize| {
            points[((index as f64 * 0.618_033_988_749_895).fract() * points.len() as f64) as usize]
        };
        let scanned: Vec<DVec2> =
            if points.len() > MOST_SCANNED { (0..MOST_SCANNED).map(pick).collect() } else { points.to_vec() };
        let (low, high, spacing) = match self {
            Self::Line | Self::Parabola => return 0.0,
            Self::Exponential => (-STEEPEST, STEEPEST, 0.25),
            // Up to just under two points a period. A dip is about π wide.
            Self::Sine => (0.05, 0.49 * PI * (scanned.len() - 1) as f64, 0.5),
        };
        let near = search((low, high), ((high - low) / spacing).ceil() as usize, 0, &scanned).await;
        search(((near - spacing).max(low), near + spacing), 8, 12, points).await
    }
}

impl CurveFit {
    /// Points that are not finite are left out.
    pub async fn new(kind: CurveKind, points: &[DVec2]) -> Result<Self, String> {
        let mut points: Vec<DVec2> = points.iter().copied().filter(|point| point.is_finite()).collect();
        points.sort_by(|a, b| a.x.total_cmp(&b.x));
        let needed = kind.coefficient_count();
        if points.chunk_by(|a, b| a.x == b.x).count() < needed {
            return Err(format!("this curve needs points at {needed} or more different places"));
        }
        let (first, last) = (points[0].x, points[points.len() - 1].x);
        let (middle, half_width) = (first.midpoint(last), (last - first) / 2.0);
        points.iter_mut().for_each(|point| point.x = (point.x - middle) / half_width);
        let is_level = points.iter().all(|point| point.y == points[0].y);
        if is_level && matches!(kind, CurveKind::Exponential | CurveKind::Sine) {
            return Err("the values are all the same, so only a line fits them".to_owned());
        }
        let rate = kind.best_rate(&points).await;
        let solution = kind.solve(rate, &points);
        let mean = points.iter().sum::<DVec2>().y / points.len() as f64;
        let variation: f64 = points.iter().map(|point| (point.y - mean).powi(2)).sum();
        let r_squared = if is_level { 1.0 } else { 1.0 - solution.residual / variation };
        if !r_squared.is_finite() {
            return Err("no such curve fits these points".to_owned());
        }
        Ok(Self { kind, r_squared, middle, half_width, rate, solution })
    }

    pub fn at(&self, x: f64) -> f64 {
        let u = (x - self.middle) / self.half_width;
        self.solution.weights.dot(self.kind.basis(self.rate, u)) + self.solution.offset
    }

    /// In the order of `CurveKind::tex`, for points with these units.
    pub fn coefficients(&self, x_unit: &str, y_unit: &str) -> Vec<Coefficient> {
        let LinearSolution { weights, offset, .. } = self.solution;
        let (middle, rate) = (self.middle, self.rate / self.half_width);
        let (slope, bend) = (weights.x / self.half_width, weights.y / self.half_width.powi(2));
        let (y_per_x, y) = (per(y_unit, x_unit), y_unit.to_owned());
        let all = match self.kind {
            CurveKind::Line => vec![("a", slope, y_per_x), ("b", self.at(0.0), y)],
            CurveKind::Parabola => vec![
                ("a", bend, per(&y_per_x, x_unit)),
                ("b", slope - 2.0 * bend * middle, y_per_x),
                ("c", self.at(0.0), y),
            ],
            CurveKind::Exponential => vec![
                ("A", weights.x * libm::exp(-rate * middle), y.clone()),
                ("k", rate, per("", x_unit)),
                ("c", offset, y),
            ],
            CurveKind::Sine => {
                let phase = libm::remainder(libm::atan2(weights.y, weights.x) - rate * middle, 2.0 * PI);
                vec![
                    ("A", weights.length(), y.clone()),
                    (r"\omega", rate, per("rad", x_unit)),
                    (r"\varphi", phase, "rad".to_owned()),
                    ("c", offset, y),
                ]
            }
        };
        all.into_iter().map(|(symbol, value, unit)| Coefficient { symbol, value, unit }).collect()
    }
}
