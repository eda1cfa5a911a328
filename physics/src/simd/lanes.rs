//! Eight numbers in memory.

use bytemuck::{Pod, Zeroable};
use fearless_simd::{Simd, SimdBase};

use super::{LANES, Vector, Wide, vector};

#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C, align(32))]
pub struct Lanes(pub [f32; LANES]);

impl Lanes {
    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S) -> Wide<S> {
        Wide::load_array_ref(simd, &self.0)
    }

    #[inline(always)]
    pub fn store<S: Simd>(&mut self, value: Wide<S>) {
        value.store_array(&mut self.0);
    }
}

/// A sum that keeps its lanes apart until it is read, since adding across them is slow.
#[derive(Clone, Default)]
pub struct LaneSum([f64; LANES]);

impl LaneSum {
    #[inline(always)]
    pub fn add<S: Simd>(&mut self, terms: Wide<S>) {
        for (sum, term) in self.0.iter_mut().zip(<[f32; LANES]>::from(terms)) {
            *sum += f64::from(term);
        }
    }

    /// Added in a fixed order.
    pub fn sum(&self) -> f64 {
        self.0.iter().sum()
    }
}

impl Vector<Lanes> {
    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S) -> Vector<Wide<S>> {
        vector(self.x.load(simd), self.y.load(simd))
    }

    #[inline(always)]
    pub fn store<S: Simd>(&mut self, value: Vector<Wide<S>>) {
        self.x.store(value.x);
        self.y.store(value.y);
    }

    pub fn get(&self, lane: usize) -> Vector<f32> {
        vector(self.x.0[lane], self.y.0[lane])
    }

    pub fn set(&mut self, lane: usize, value: Vector<f32>) {
        (self.x.0[lane], self.y.0[lane]) = (value.x, value.y);
    }
}
