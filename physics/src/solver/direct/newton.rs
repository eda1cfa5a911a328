//! A proximal point method, each of whose steps is solved by a semi-smooth Newton's method.
//!
//! Each row is made a very stiff spring about its last impulse λ̄, so that its impulse is a function of the
//! velocities:
//!
//! ```text
//! λ(v) = project(λ̄ − (J v − target) / (ε w))      onto λ ≥ 0, or onto Coulomb's cone
//! M (v − v_free) = Jᵀ λ(v)
//! ```
//!
//! The second line is piecewise linear, with a piece for each choice of open, holding and sliding rows, and
//! Newton's method finds the right piece. Then λ̄ becomes λ, which takes all but a share ε of the springs' error
//! away. Redundant rows need no care: they share their load as equal springs would.
//!
//! Velocities are multiplied by √M, so that the mass matrix is the identity and a locked axis is just a zero.

use glam::DVec3;

use super::{Jacobian, skyline::Skyline};

/// The ε that is tried first. A smaller one converges faster under a heavy load, but magnifies rounding.
const COMPLIANCE: f64 = 1e-6;
const LEAST_COMPLIANCE: f64 = 1e-12;
const MAX_PROXIMAL_STEPS: usize = 40;
const MAX_NEWTON_STEPS: usize = 100;
/// After so many of Newton's steps, friction is limited by the last normal impulses. That problem is convex, and
/// so the line search cannot cycle.
const COUPLED_STEPS: usize = 16;

/// No solution was found within the budget.
#[derive(Clone, Copy, Debug)]
pub struct Unsolved;

/// Work that may still be done, in visits to a row. It is counted and not timed, so that a run repeats.
pub struct Budget(pub usize);

impl Budget {
    pub fn spend(&mut self, work: usize) -> Result<(), Unsolved> {
        let left = self.0.checked_sub(work);

        self.0 = left.unwrap_or(0);
        left.map(drop).ok_or(Unsolved)
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Law {
    /// The speed is the target.
    Bilateral,
    /// The speed is at least the target, and the impulse never negative.
    Unilateral,
    /// The speed is the target if an impulse between these multiples of the previous row's can make it so.
    Friction { low: f64, high: f64 },
}

#[derive(Clone, Copy)]
pub struct ConstraintRow {
    pub jacobian: Jacobian,
    pub law: Law,
    pub target: f64,
    /// The warm start, and then the solution.
    pub impulse: f64,
}

/// The linear piece that a row is on.
#[derive(Clone, Copy, PartialEq)]
enum RowMode {
    Open,
    Holding,
    /// At this multiple of the normal impulse.
    Sliding(f64),
}

impl Law {
    /// Within `slack` of a bound counts as holding.
    fn project(self, trial: f64, normal: f64, slack: f64) -> (RowMode, f64) {
        match self {
            Self::Bilateral => (RowMode::Holding, trial),
            Self::Unilateral if trial < -slack => (RowMode::Open, 0.0),
            Self::Unilateral => (RowMode::Holding, trial.max(0.0)),
            Self::Friction { low, high } if low == high || trial < low * normal - slack => {
                (RowMode::Sliding(low), low * normal)
            }
            Self::Friction { high, .. } if trial > high * normal + slack => {
                (RowMode::Sliding(high), high * normal)
            }
            Self::Friction { low, high } => (RowMode::Holding, trial.max(low * normal).min(high * normal)),
        }
    }
}

/// Working space for a row.
struct RowState {
    /// J / √M.
    scaled: Jacobian,
    /// The inverse effective mass.
    w: f64,
    mode: RowMode,
    /// The mode that the matrix was last factored for.
    factored: RowMode,
    /// The impulse before it is projected, and its change over Newton's step.
    trial: f64,
    slope: f64,
}

#[derive(Default)]
pub struct DirectSolver {
    pub rows: Vec<ConstraintRow>,
    states: Vec<RowState>,
    /// 1 / √M, by body.
    scales: Vec<DVec3>,
    /// The bodies that can move come first, and are so many.
    dynamic: usize,
    matrix: Skyline,
    /// The ε that the matrix was last factored for, and whether friction lagged.
    factored: Option<(f64, bool)>,
    compliance: f64,
    /// If friction is limited by the last normal impulses and not the new ones, by what multiple of them.
    lag: Option<f64>,
    /// The scaled change of velocity so far, and Newton's step.
    change: Vec<DVec3>,
    step: Vec<DVec3>,
}

impl DirectSolver {
    pub fn new(inverse_masses: &[DVec3], dynamic: usize) -> Self {
        let (scales, zeros) =
            (inverse_masses.iter().map(|it| it.map(f64::sqrt)), vec![DVec3::ZERO; inverse_masses.len()]);
        Self { scales: scales.collect(), dynamic, change: zeros.clone(), step: zeros, ..Self::default() }
    }

    /// Call after filling `rows`. It applies their impulses.
    pub fn warm_start(&mut self, velocities: &mut [DVec3]) {
        (self.factored, self.compliance) = (None, COMPLIANCE);
        self.states.clear();
        for row in &self.rows {
            let scaled = row.jacobian.weighted(&self.scales);
            scaled.weighted(&self.scales).add_to(velocities, row.impulse);
            let w = scaled.parts.iter().map(|part| part.length_squared()).sum();
            self.states.push(RowState {
                scaled,
                w,
                mode: RowMode::Open,
                factored: RowMode::Open,
                trial: 0.0,
                slope: 0.0,
            });
        }
    }

    /// Improves the impulses, which `velocities` already include, until no speed is out by more than `tolerance`.
    /// Returns whether anything had to change. Targets and friction may be altered between calls.
    pub fn solve(
        &mut self,
        velocities: &mut [DVec3],
        tolerance: f64,
        budget: &mut Budget,
    ) -> Result<bool, Unsolved> {
        let mut last_error = f64::INFINITY;
        for iteration in 0..MAX_PROXIMAL_STEPS {
            budget.spend(self.rows.len())?;
            let (error, rounding) = self.guess_modes(velocities, tolerance);
            if error <= tolerance + rounding {
                return Ok(iteration > 0);
            }
            if error > 0.1 * last_error && self.lag.is_none() {
                // The rows contradict each other.
                if self.compliance == LEAST_COMPLIANCE && error > 0.9 * last_error {
                    break;
                }
                self.compliance = (0.01 * self.compliance).max(LEAST_COMPLIANCE);
            }
            last_error = error;
            for (row, state) in self.rows.iter().zip(&mut self.states).filter(|(_, state)| state.w > 0.0) {
                state.trial =
                    row.impulse - (row.jacobian.speed(velocities) - row.target) / (self.compliance * state.w);
            }
            // Where friction jams a body, the lagged impulses creep up far too slowly. Now and then they leap.
            let lag = if iteration % 4 == 3 { (1 + iteration) as f64 } else { 1.0 };
            self.newton(lag, (1e-4 * error).max(0.1 * tolerance), budget)?;
            let mut normal = 0.0;
            for (row, state) in self.rows.iter_mut().zip(&self.states) {
                let impulse = row.law.project(state.trial, normal, 0.0).1;
                state.scaled.weighted(&self.scales).add_to(velocities, impulse - row.impulse);
                normal = self.lag.map_or(impulse, |lag| lag * row.impulse);
                row.impulse = impulse;
            }
        }
        Err(Unsolved)
    }

    /// Takes each row's mode from what a Jacobi step would do to it. Returns the largest change of speed in that
    /// step, which is zero only at a solution, and how much of it rounding could explain.
    fn guess_modes(&mut self, velocities: &[DVec3], tolerance: f64) -> (f64, f64) {
        let (mut error, mut largest, mut normal) = (0.0_f64, 0.0_f64, 0.0);
        for (row, state) in self.rows.iter().zip(&mut self.states) {
            if state.w == 0.0 {
                normal = 0.0;
                continue;
            }
            let trial = row.impulse - (row.jacobian.speed(velocities) - row.target) / state.w;
            (state.mode, normal) = row.law.project(trial, normal, tolerance / state.w);
            error = if trial.is_finite() {
                error.max((normal - row.impulse).abs() * state.w)
            } else {
                f64::INFINITY
            };
            largest = largest.max(row.impulse.abs() * state.w);
        }
        (error, if largest.is_finite() { 1e-14 * largest } else { 0.0 })
    }

    fn newton(&mut self, lag: f64, tolerance: f64, budget: &mut Budget) -> Result<(), Unsolved> {
        self.change.fill(DVec3::ZERO);
        self.lag = None;
        for iteration in 0..MAX_NEWTON_STEPS {
            self.factor(budget)?;
            budget.spend(3 * self.rows.len() + self.matrix.size() / 12)?;
            self.find_step();
            if self.mismatch() <= tolerance {
                self.advance(1.0);
                return Ok(());
            }
            // The first modes were only a guess, so there is nothing yet to descend from.
            let length = if iteration == 0 { Some(1.0) } else { self.line_search(budget)? };
            if length.is_none() && self.lag.is_some() {
                return Ok(());
            }
            if length.is_none() || iteration == COUPLED_STEPS {
                self.lag = Some(lag);
            }
            self.advance(length.unwrap_or(0.0));
        }
        Err(Unsolved)
    }

    /// Each row with its mode and projected impulse, after so much of the step.
    fn projected(&self, length: f64) -> impl Iterator<Item = (&ConstraintRow, &RowState, RowMode, f64)> {
        let mut normal = 0.0;
        self.rows.iter().zip(&self.states).map(move |(row, state)| {
            let (mode, impulse) = row.law.project(state.trial + length * state.slope, normal, 0.0);
            normal = self.lag.map_or(impulse, |lag| lag * row.impulse);
            (row, state, mode, impulse)
        })
    }

    /// Each row's impulse after so much of the step, if its mode were to stay.
    fn linearised<'a>(
        rows: &'a [ConstraintRow],
        states: &'a [RowState],
        lag: Option<f64>,
        length: f64,
    ) -> impl Iterator<Item = f64> + 'a {
        let mut normal = 0.0;
        rows.iter().zip(states).map(move |(row, state)| {
            let impulse = match state.mode {
                RowMode::Open => 0.0,
                RowMode::Holding => state.trial + length * state.slope,
                RowMode::Sliding(friction) => friction * normal,
            };
            normal = lag.map_or(impulse, |lag| lag * row.impulse);
            impulse
        })
    }

    fn factor(&mut self, budget: &mut Budget) -> Result<(), Unsolved> {
        let key = Some((self.compliance, self.lag.is_some()));
        if self.factored == key && self.states.iter().all(|state| state.mode == state.factored) {
            return Ok(());
        }
        let dynamic = self.dynamic;
        let moving =
            |row: Jacobian| row.bodies.into_iter().zip(row.parts).filter(move |&(body, _)| body < dynamic);
        let mut first: Vec<usize> = (0..dynamic).collect();
        for state in self.states.iter().filter(|state| state.mode == RowMode::Holding) {
            let lowest = state.scaled.bodies.into_iter().fold(usize::MAX, usize::min);
            moving(state.scaled).for_each(|(body, _)| first[body] = first[body].min(lowest));
        }
        self.matrix.reset((0..3 * dynamic).map(|index| 3 * first[index / 3]));
        budget.spend(5 * self.rows.len() + self.matrix.size() / 3 + self.matrix.factoring_cost() / 16)?;
        for (index, state) in self.states.iter().enumerate() {
            // A sliding row's impulse follows its normal row's speed, which makes the matrix unsymmetric.
            let (factor, driver) = match state.mode {
                RowMode::Holding => (1.0, state),
                RowMode::Sliding(friction) if self.lag.is_none() => (friction, &self.states[index - 1]),
                _ => continue,
            };
            if driver.mode != RowMode::Holding || driver.w == 0.0 {
                continue;
            }
            let stiffness = factor / (self.compliance * driver.w);
            for (a, left) in moving(state.scaled) {
                for (b, right) in moving(driver.scaled) {
                    for (i, j) in (0..3).flat_map(|i| (0..3).map(move |j| (i, j))) {
                        self.matrix.add(3 * a + i, 3 * b + j, stiffness * left[i] * right[j]);
                    }
                }
            }
        }
        self.matrix.factor();
        self.states.iter_mut().for_each(|state| state.factored = state.mode);
        self.factored = key;
        Ok(())
    }

    fn find_step(&mut self) {
        self.step.iter_mut().zip(&self.change).for_each(|(step, change)| *step = -*change);
        let impulses = Self::linearised(&self.rows, &self.states, self.lag, 0.0);
        for ((row, state), impulse) in self.rows.iter().zip(&self.states).zip(impulses) {
            state.scaled.add_to(&mut self.step, impulse - row.impulse);
        }
        self.matrix.solve(bytemuck::cast_slice_mut(&mut self.step));
        for state in self.states.iter_mut().filter(|state| state.w > 0.0) {
            state.slope = -state.scaled.speed(&self.step) / (self.compliance * state.w);
        }
    }

    /// How far the whole step leaves its modes, as a speed.
    fn mismatch(&self) -> f64 {
        let pairs = self.projected(1.0).zip(Self::linearised(&self.rows, &self.states, self.lag, 1.0));
        pairs.map(|((_, state, _, impulse), linear)| (impulse - linear).abs() * state.w).fold(0.0, f64::max)
    }

    /// The share of the step at which the residual along it is zero, or `None` if the step does not descend.
    /// That residual is linear between the shares at which some row changes its mode.
    fn line_search(&self, budget: &mut Budget) -> Result<Option<f64>, Unsolved> {
        let dot = |a: &[DVec3]| a.iter().zip(&self.step).map(|(a, b)| a.dot(*b)).sum::<f64>();
        let (start, growth) = (dot(&self.change), dot(&self.step));
        let residual = |length: f64| {
            let rows = self
                .projected(length)
                .map(|(row, state, _, new)| state.slope * state.w * (new - row.impulse));
            start + length * growth + self.compliance * rows.sum::<f64>()
        };
        if residual(0.0) >= 0.0 {
            return Ok(None);
        }
        let mut breaks = vec![0.0, 1.0];
        for (index, (row, state)) in self.rows.iter().zip(&self.states).enumerate() {
            match row.law {
                Law::Bilateral => {}
                Law::Unilateral => breaks.push(-state.trial / state.slope),
                Law::Friction { low, high } => {
                    let normal = &self.states[index - 1];
                    let (value, slope) = self.lag.map_or((normal.trial, normal.slope), |lag| {
                        (lag * self.rows[index - 1].impulse, 0.0)
                    });
                    breaks.extend(
                        [low, high].map(|mu| (mu * value - state.trial) / (state.slope - mu * slope)),
                    );
                }
            }
        }
        breaks.retain(|length| (0.0..=1.0).contains(length));
        breaks.sort_unstable_by(f64::total_cmp);
        budget.spend(self.rows.len() * (breaks.len().ilog2() as usize + 4) / 2)?;
        let past = breaks.partition_point(|&length| residual(length) < 0.0).max(1);
        Ok(Some(breaks.get(past).map_or(1.0, |&high| {
            let (low, below) = (breaks[past - 1], residual(breaks[past - 1]));
            low + (high - low) * below / (below - residual(high))
        })))
    }

    fn advance(&mut self, length: f64) {
        self.change.iter_mut().zip(&self.step).for_each(|(change, step)| *change += *step * length);
        let mut normal = 0.0;
        for (row, state) in self.rows.iter().zip(&mut self.states) {
            state.trial += length * state.slope;
            let (mode, impulse) = row.law.project(state.trial, normal, 0.0);
            state.mode = if state.w > 0.0 { mode } else { RowMode::Open };
            normal = self.lag.map_or(impulse, |lag| lag * row.impulse);
        }
    }
}
