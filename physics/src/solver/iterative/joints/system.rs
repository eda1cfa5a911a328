//! The joints as a linear system in their impulses: J M⁻¹ Jᵀ λ = the change of their speeds.

use std::collections::BTreeMap;

use glam::DVec3;

use super::ldl::SparseLdl;

/// Rows that share a body fill in a square of the matrix. A body with more than so many gets unknowns of its own
/// instead: the impulse on it along each axis.
const MOST_ROWS_A_BODY: usize = 12;
/// As shares of a row's own entry: what is added to it, and the least that may be left of it as a pivot.
const COMPLIANCE: f64 = 1e-9;
const LEAST_PIVOT: f64 = 1e-7;

/// One body's part of one row of J.
#[derive(Clone, Copy)]
pub struct Term {
    pub row: u32,
    pub body: u32,
}

/// Adds `scale` times the product of two terms, through the inverse mass of their body, to a place in the matrix.
#[derive(Clone, Copy)]
struct Product {
    terms: [u32; 2],
    body: u32,
    place: u32,
    scale: f64,
}

#[derive(Clone, Default)]
pub struct JointSystem {
    pub terms: Vec<Term>,
    /// By term, and then the three axes.
    pub gradients: Vec<DVec3>,
    /// By body.
    pub inverse_masses: Vec<DVec3>,
    /// By row, and then by unknown of a body: the right-hand side, and then the solution.
    pub unknowns: Vec<f64>,
    /// Whether the last factorisation left a redundant row out.
    pub is_redundant: bool,
    products: Vec<Product>,
    matrix: SparseLdl,
}

impl JointSystem {
    pub fn new(rows: usize, terms: Vec<Term>, inverse_masses: Vec<DVec3>) -> Self {
        let mut by_body = BTreeMap::<u32, Vec<(u32, u32)>>::new();
        for (index, term) in (0..).zip(&terms).filter(|(_, term)| inverse_masses[term.body as usize].x > 0.0)
        {
            by_body.entry(term.body).or_default().push((index, term.row));
        }
        let (mut size, mut entries, mut products) = (rows as u32, Vec::new(), Vec::new());
        for (body, own) in by_body {
            let mut add = |a: (u32, u32), b: (u32, u32), scale| {
                entries.push([a.1, b.1]);
                products.push(Product { terms: [a.0, b.0], body, place: 0, scale });
            };
            if own.len() <= MOST_ROWS_A_BODY {
                own.iter()
                    .enumerate()
                    .for_each(|(index, &a)| own[index..].iter().for_each(|&b| add(a, b, 1.0)));
                continue;
            }
            own.iter().for_each(|&term| add(term, term, LEAST_PIVOT));
            for axis in (0..3).filter(|&axis| inverse_masses[body as usize][axis] > 0.0) {
                let unknown = ((terms.len() + axis) as u32, size);
                own.iter().for_each(|&term| add(term, unknown, 1.0));
                add(unknown, unknown, -1.0);
                size += 1;
            }
        }
        let (matrix, places) = SparseLdl::new(size as usize, &entries);
        products.iter_mut().zip(places).for_each(|(product, place)| product.place = place);
        let gradients = [vec![DVec3::ZERO; terms.len()], DVec3::AXES.into()].concat();
        Self {
            terms,
            gradients,
            inverse_masses,
            unknowns: vec![0.0; size as usize],
            is_redundant: false,
            products,
            matrix,
        }
    }

    /// Only for the rows that are `active`. Rows that close a loop may be redundant: they are then left out or, with
    /// `share`, made to share the load as equal springs would.
    pub fn factor(&mut self, active: impl Iterator<Item = bool>, has_loops: bool, share: bool) {
        let SparseLdl { values, floors, .. } = &mut self.matrix;
        values.fill(0.0);
        for &Product { terms: [a, b], body, place, scale } in &self.products {
            let product = self.gradients[a as usize] * self.gradients[b as usize];
            values[place as usize] += scale * product.dot(self.inverse_masses[body as usize]);
        }
        let compliance = if has_loops { COMPLIANCE } else { 0.0 };
        let least = if has_loops && !share { LEAST_PIVOT } else { 0.0 };
        for ((entry, floor), is_active) in values.iter_mut().zip(floors).zip(active) {
            *floor = if is_active { least * *entry } else { f64::INFINITY };
            *entry += compliance * *entry;
        }
        self.is_redundant = self.matrix.factor();
    }

    pub fn solve(&mut self) {
        self.matrix.solve(&mut self.unknowns);
    }

    /// Makes J v, times `sign`, the right-hand side.
    pub fn load_speeds(&mut self, velocities: &[DVec3], sign: f64) {
        self.unknowns.fill(0.0);
        for (term, gradient) in self.terms.iter().zip(&self.gradients) {
            self.unknowns[term.row as usize] += sign * gradient.dot(velocities[term.body as usize]);
        }
    }

    /// M⁻¹ Jᵀ λ, by body.
    pub fn find_changes(&self, impulses: &[f64], changes: &mut [DVec3]) {
        changes.fill(DVec3::ZERO);
        for (term, gradient) in self.terms.iter().zip(&self.gradients) {
            changes[term.body as usize] += *gradient * impulses[term.row as usize];
        }
        changes.iter_mut().zip(&self.inverse_masses).for_each(|(change, inverse)| *change *= *inverse);
    }
}
