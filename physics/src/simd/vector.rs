//! A 2D vector of any [`Real`].

use std::{
    f32::consts::{FRAC_1_PI, PI},
    ops::{Add, Mul, Sub},
};

use glam::DVec2;

use super::Real;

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
        vector(self.x.abs(), self.y.abs())
    }

    /// Its length along the axes, which is never less than its straight length.
    #[inline(always)]
    pub fn taxicab(self) -> R {
        self.x.abs() + self.y.abs()
    }

    /// The components along `axis` and along `axis.perp()`.
    #[inline(always)]
    pub fn in_frame(self, axis: Self) -> Self {
        vector(axis.dot(self), axis.cross(self))
    }

    /// The half extents of the AABB of a brick of this half size that lies along `axis`.
    #[inline(always)]
    pub fn rotated_extents(self, axis: Self) -> Self {
        let axis = axis.abs();
        vector(axis.dot(self), axis.y * self.x + axis.x * self.y)
    }

    #[inline(always)]
    pub fn select(mask: R::Mask, yes: Self, no: Self) -> Self {
        vector(R::select(mask, yes.x, no.x), R::select(mask, yes.y, no.y))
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
