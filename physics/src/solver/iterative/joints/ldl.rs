//! The LDLᵀ factorisation of a sparse symmetric matrix whose pattern stays the same.
//!
//! The pattern is worked through once, into flat lists of operations. Pivots are taken by minimum degree, as many at
//! a time as are independent, so that an operation seldom waits for the one before.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

#[derive(Clone, Default)]
pub struct SparseLdl {
    /// The diagonal, and then the other entries. The caller fills them in before each [`Self::factor`].
    pub values: Vec<f64>,
    /// By line, the size below which a pivot shows that the line depends on others.
    pub floors: Vec<f64>,
    pattern: Arc<Pattern>,
}

#[derive(Default)]
struct Pattern {
    /// Of each entry off the diagonal, its pivot and its other line, in the order of elimination.
    entries: Vec<[u32; 2]>,
    rounds: Vec<Round>,
}

/// Pivots that are independent of each other.
#[derive(Default)]
struct Round {
    pivots: Vec<u32>,
    /// A place in `values`, the two whose product it loses, and their pivot.
    updates: Vec<[u32; 4]>,
}

impl SparseLdl {
    /// Also returns the place in `values` of each of these entries.
    pub fn new(size: usize, entries: &[[u32; 2]]) -> (Self, Vec<u32>) {
        let mut neighbours = vec![BTreeSet::new(); size];
        for &[a, b] in entries.iter().filter(|[a, b]| a != b) {
            neighbours[a as usize].insert(b);
            neighbours[b as usize].insert(a);
        }
        let (mut pattern, mut left) = (Pattern::default(), (0..size as u32).collect::<Vec<_>>());
        while let Some(degree) = left.iter().map(|&line| neighbours[line as usize].len()).min() {
            let (mut touched, round) = (BTreeSet::new(), pattern.rounds.push_mut(Round::default()));
            left.retain(|&pivot| {
                if neighbours[pivot as usize].len() > degree || touched.contains(&pivot) {
                    return true;
                }
                let own = std::mem::take(&mut neighbours[pivot as usize]);
                for &line in &own {
                    pattern.entries.push([pivot, line]);
                    neighbours[line as usize].remove(&pivot);
                    neighbours[line as usize].extend(own.iter().filter(|&&other| other != line));
                }
                touched.extend(own);
                round.pivots.push(pivot);
                false
            });
        }
        let ordered = |[a, b]: [u32; 2]| [a.min(b), a.max(b)];
        let places: BTreeMap<_, _> =
            pattern.entries.iter().copied().map(ordered).zip(size as u32..).collect();
        let place = |entry: [u32; 2]| if entry[0] == entry[1] { entry[0] } else { places[&ordered(entry)] };
        let mut columns = pattern.entries.chunk_by(|a, b| a[0] == b[0]).peekable();
        for Round { pivots, updates } in &mut pattern.rounds {
            for column in pivots.iter().filter_map(|&pivot| columns.next_if(|column| column[0][0] == pivot)) {
                for (index, &a) in column.iter().enumerate() {
                    updates.extend(
                        column[index..].iter().map(|&b| [place([a[1], b[1]]), place(a), place(b), a[0]]),
                    );
                }
            }
        }
        let (values, floors) = (vec![0.0; size + pattern.entries.len()], vec![0.0; size]);
        (Self { values, floors, pattern: Arc::new(pattern) }, entries.iter().copied().map(place).collect())
    }

    /// In place, leaving the diagonal inverted. A line that depends on others is left out. Tells whether one was.
    pub fn factor(&mut self) -> bool {
        let (values, floors) = (&mut self.values[..], &self.floors[..]);
        let (size, mut left_out) = (floors.len(), false);
        for round in &self.pattern.rounds {
            for &pivot in &round.pivots {
                let (value, floor) = (&mut values[pivot as usize], floors[pivot as usize]);
                *value = if value.abs() > floor { value.recip() } else { 0.0 };
                left_out |= (*value == 0.0) & floor.is_finite();
            }
            for update in &round.updates {
                let [place, a, b, pivot] = update.map(|it| it as usize);
                values[place] -= values[a] * values[b] * values[pivot];
            }
        }
        let (diagonal, lower) = values.split_at_mut(size);
        for (value, &[pivot, _]) in lower.iter_mut().zip(&self.pattern.entries) {
            *value *= diagonal[pivot as usize];
        }
        left_out
    }

    /// Replaces the right-hand side with the solution.
    pub fn solve(&self, x: &mut [f64]) {
        let (diagonal, lower) = self.values.split_at(self.floors.len());
        for (value, &[pivot, line]) in lower.iter().zip(&self.pattern.entries) {
            x[line as usize] -= value * x[pivot as usize];
        }
        x.iter_mut().zip(diagonal).for_each(|(x, inverse)| *x *= inverse);
        for (value, &[pivot, line]) in lower.iter().zip(&self.pattern.entries).rev() {
            x[pivot as usize] -= value * x[line as usize];
        }
    }
}
