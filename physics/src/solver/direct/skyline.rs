//! LU factorisation of a sparse matrix in skyline storage, without pivoting.
//!
//! It is written out here because a library's blocked or vectorised sums would differ between machines.

/// Row `i` and column `i` are both stored from `first[i]` up to the diagonal, which is all that can fill in.
#[derive(Default)]
pub struct Skyline {
    first: Vec<usize>,
    /// Where each row begins in `lower`, and each column in `upper`.
    start: Vec<usize>,
    lower: Vec<f64>,
    upper: Vec<f64>,
    diagonal: Vec<f64>,
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

impl Skyline {
    /// Becomes the identity, with this profile.
    pub fn reset(&mut self, first: impl Iterator<Item = usize>) {
        self.first.clear();
        self.first.extend(first);
        self.start.clear();
        let mut length = 0;
        for (index, first) in self.first.iter().enumerate() {
            self.start.push(length);
            length += index - first;
        }
        for (numbers, length, value) in [
            (&mut self.lower, length, 0.0),
            (&mut self.upper, length, 0.0),
            (&mut self.diagonal, self.start.len(), 1.0),
        ] {
            numbers.clear();
            numbers.resize(length, value);
        }
    }

    /// How many numbers it holds.
    pub fn size(&self) -> usize {
        2 * self.lower.len() + self.diagonal.len()
    }

    /// About how many multiplications [`Self::factor`] takes.
    pub fn factoring_cost(&self) -> usize {
        self.first.iter().enumerate().map(|(index, first)| (index - first).pow(2)).sum()
    }

    fn place(&self, line: usize, at: usize) -> usize {
        self.start[line] + at - self.first[line]
    }

    pub fn add(&mut self, row: usize, column: usize, value: f64) {
        let place = self.place(row.max(column), row.min(column));
        *match row.cmp(&column) {
            std::cmp::Ordering::Greater => &mut self.lower[place],
            std::cmp::Ordering::Less => &mut self.upper[place],
            std::cmp::Ordering::Equal => &mut self.diagonal[row],
        } += value;
    }

    /// Doolittle's method, in place. The diagonal is left inverted.
    pub fn factor(&mut self) {
        for i in 0..self.first.len() {
            for j in self.first[i]..i {
                let from = self.first[i].max(self.first[j]);
                let (own, other) =
                    (self.place(i, from)..self.place(i, j), self.place(j, from)..self.place(j, j));
                let across = dot(&self.lower[own.clone()], &self.upper[other.clone()]);
                let down = dot(&self.lower[other], &self.upper[own.clone()]);
                self.lower[own.end] = (self.lower[own.end] - across) * self.diagonal[j];
                self.upper[own.end] -= down;
            }
            let line = self.start[i]..self.place(i, i);
            self.diagonal[i] = (self.diagonal[i] - dot(&self.lower[line.clone()], &self.upper[line])).recip();
        }
    }

    /// Replaces the right-hand side with the solution.
    pub fn solve(&self, x: &mut [f64]) {
        for (i, &first) in self.first.iter().enumerate() {
            x[i] -= dot(&self.lower[self.start[i]..], &x[first..i]);
        }
        for (i, &first) in self.first.iter().enumerate().rev() {
            x[i] *= self.diagonal[i];
            let solved = x[i];
            x[first..i]
                .iter_mut()
                .zip(&self.upper[self.start[i]..])
                .for_each(|(x, upper)| *x -= upper * solved);
        }
    }
}
