//! Arithmetic that reads the same for one number and for sixteen.
//!
//! Only operations that IEEE 754 defines exactly are used: no fused multiply-add, no approximate
//! reciprocal, and `min` and `max` as compare and select. So every instruction set gives the same bits.
//! Everything is inlined, because that is how it gets the instruction set that was dispatched to.

use std::f32::consts::{FRAC_1_PI, PI};
use std::ops::{Add, BitAnd, BitOr, Div, Mul, Neg, Not, Sub};

use fearless_simd::{Select, Simd, SimdBase, SimdFloat, SimdMask, f32x16, mask32x16};
use glam::DVec2;

pub const LANES: usize = 16;

pub type Wide<S> = f32x16<S>;

pub trait Mask: Copy + BitAnd<Output = Self> + BitOr<Output = Self> + Not<Output = Self> {
    /// One bit a lane.
    fn bits(self) -> u16;

    #[inline(always)]
    fn any(self) -> bool {
        self.bits() != 0
    }
}

pub trait Real:
    Copy
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + Neg<Output = Self>
    + Add<f32, Output = Self>
    + Mul<f32, Output = Self>
{
    type Mask: Mask;

    /// `value` in every lane.
    fn filled(self, value: f32) -> Self;
    fn below(self, other: Self) -> Self::Mask;
    fn pick(mask: Self::Mask, yes: Self, no: Self) -> Self;
    fn magnitude(self) -> Self;
    fn root(self) -> Self;

    #[inline(always)]
    fn positive(self) -> Self::Mask {
        self.filled(0.0).below(self)
    }

    #[inline(always)]
    fn lesser(self, other: Self) -> Self {
        Self::pick(self.below(other), self, other)
    }

    #[inline(always)]
    fn greater(self, other: Self) -> Self {
        Self::pick(other.below(self), self, other)
    }

    #[inline(always)]
    fn within(self, low: Self, high: Self) -> Self {
        self.greater(low).lesser(high)
    }

    #[inline(always)]
    fn positive_part(self) -> Self {
        self.greater(self.filled(0.0))
    }

    /// Zero where the mask is not set.
    #[inline(always)]
    fn only(self, mask: Self::Mask) -> Self {
        Self::pick(mask, self, self.filled(0.0))
    }

    /// −1 or 1.
    #[inline(always)]
    fn sign(self) -> Self {
        Self::pick(self.below(self.filled(0.0)), self.filled(-1.0), self.filled(1.0))
    }
}

impl Mask for bool {
    #[inline(always)]
    fn bits(self) -> u16 {
        self.into()
    }
}

impl Real for f32 {
    type Mask = bool;

    #[inline(always)]
    fn filled(self, value: f32) -> Self {
        value
    }

    #[inline(always)]
    fn below(self, other: Self) -> bool {
        self < other
    }

    #[inline(always)]
    fn pick(mask: bool, yes: Self, no: Self) -> Self {
        if mask { yes } else { no }
    }

    #[inline(always)]
    fn magnitude(self) -> Self {
        self.abs()
    }

    #[inline(always)]
    fn root(self) -> Self {
        self.sqrt()
    }
}

impl<S: Simd> Mask for mask32x16<S> {
    #[inline(always)]
    fn bits(self) -> u16 {
        self.to_bitmask() as u16
    }
}

impl<S: Simd> Real for Wide<S> {
    type Mask = mask32x16<S>;

    #[inline(always)]
    fn filled(self, value: f32) -> Self {
        Self::splat(self.simd, value)
    }

    #[inline(always)]
    fn below(self, other: Self) -> Self::Mask {
        self.simd_lt(other)
    }

    #[inline(always)]
    fn pick(mask: Self::Mask, yes: Self, no: Self) -> Self {
        mask.select(yes, no)
    }

    #[inline(always)]
    fn magnitude(self) -> Self {
        self.abs()
    }

    #[inline(always)]
    fn root(self) -> Self {
        self.sqrt()
    }
}

/// The lanes whose bits are set, from the lowest.
pub fn set_lanes(mut bits: u16) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lane
    })
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Vector<R> {
    pub x: R,
    pub y: R,
}

#[inline(always)]
pub fn vector<R>(x: R, y: R) -> Vector<R> {
    Vector { x, y }
}

impl<R: Real> Vector<R> {
    /// The direction of `angle`, or its opposite: a brick looks the same after half a turn.
    #[inline(always)]
    pub fn axis(angle: R) -> Self {
        // Adding this leaves no room for a fraction, so it rounds.
        const ROUNDER: f32 = 12_582_912.0;
        let x = angle - (angle * FRAC_1_PI + ROUNDER + -ROUNDER) * PI;
        // Taylor's series, to the precision of f32 within a quarter turn.
        let (x2, x4) = (x * x, (x * x) * (x * x));
        let sine_tail =
            (x2 * (-1.0 / 39_916_800.0) + 1.0 / 362_880.0) * x4 + (x2 * (-1.0 / 5040.0) + 1.0 / 120.0);
        let cosine_tail = (x4 * (1.0 / 479_001_600.0) + (x2 * (-1.0 / 3_628_800.0) + 1.0 / 40_320.0)) * x4
            + (x2 * (-1.0 / 720.0) + 1.0 / 24.0);
        vector(cosine_tail * x4 + (x2 * -0.5 + 1.0), x * (sine_tail * x4 + (x2 * (-1.0 / 6.0) + 1.0)))
    }

    #[inline(always)]
    pub fn dot(self, other: Self) -> R {
        self.x * other.x + self.y * other.y
    }

    #[inline(always)]
    pub fn cross(self, other: Self) -> R {
        self.x * other.y - self.y * other.x
    }

    /// A quarter turn anticlockwise.
    #[inline(always)]
    pub fn perp(self) -> Self {
        vector(-self.y, self.x)
    }

    #[inline(always)]
    pub fn abs(self) -> Self {
        vector(self.x.magnitude(), self.y.magnitude())
    }

    /// The components along `axis` and along `axis.perp()`.
    #[inline(always)]
    pub fn seen_from(self, axis: Self) -> Self {
        vector(axis.dot(self), axis.cross(self))
    }

    /// The half size of the upright box around a brick of this half size that lies along `axis`.
    #[inline(always)]
    pub fn reach_along(self, axis: Self) -> Self {
        let axis = axis.abs();
        vector(axis.dot(self), axis.y * self.x + axis.x * self.y)
    }

    #[inline(always)]
    pub fn pick(mask: R::Mask, yes: Self, no: Self) -> Self {
        vector(R::pick(mask, yes.x, no.x), R::pick(mask, yes.y, no.y))
    }
}

impl<R: Real> Add for Vector<R> {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        vector(self.x + other.x, self.y + other.y)
    }
}

impl<R: Real> Sub for Vector<R> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        vector(self.x - other.x, self.y - other.y)
    }
}

impl<R: Real> Mul<R> for Vector<R> {
    type Output = Self;

    #[inline(always)]
    fn mul(self, factor: R) -> Self {
        vector(self.x * factor, self.y * factor)
    }
}

impl From<DVec2> for Vector<f32> {
    fn from(precise: DVec2) -> Self {
        vector(precise.x as f32, precise.y as f32)
    }
}

impl From<Vector<f32>> for DVec2 {
    fn from(rough: Vector<f32>) -> Self {
        Self::new(rough.x.into(), rough.y.into())
    }
}

/// Sixteen numbers at rest in one cache line.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(64))]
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
#[derive(Default)]
pub struct Total([f64; LANES]);

impl Total {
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_axis_is_the_direction_of_its_angle_or_the_opposite() {
        for angle in (-700..700).map(|hundredths| hundredths as f32 * 0.01) {
            let (exact, axis) = (DVec2::from_angle(angle.into()), DVec2::from(Vector::axis(angle)));
            assert!(axis.distance(exact).min(axis.distance(-exact)) < 1e-6, "at {angle}");
        }
    }
}
