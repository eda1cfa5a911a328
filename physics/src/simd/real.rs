//! Arithmetic that reads the same for one number and for eight.
//!
//! Only operations that IEEE 754 defines exactly are used: no fused multiply-add, no approximate
//! reciprocal, and `min` and `max` as compare and select. So every instruction set gives the same bits.
//! Everything is inlined, because that is how it gets the instruction set that was dispatched to.

use std::ops::{Add, BitAnd, BitOr, Div, Mul, Neg, Not, Sub};

use fearless_simd::{Bytes, Select, Simd, SimdMask, f32x8, i32x8, mask32x8};

pub const LANES: usize = 8;

pub type Wide<S> = f32x8<S>;
pub type WideMask<S> = mask32x8<S>;
/// One bit a lane.
pub type LaneBits = u8;

pub trait LaneMask: Copy + BitAnd<Output = Self> + BitOr<Output = Self> + Not<Output = Self> {
    fn bits(self) -> LaneBits;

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
    type Mask: LaneMask;

    /// `value` in every lane. `self` only supplies the instruction set.
    fn splat(self, value: f32) -> Self;
    fn below(self, other: Self) -> Self::Mask;
    fn select(mask: Self::Mask, yes: Self, no: Self) -> Self;
    fn abs(self) -> Self;
    fn sqrt(self) -> Self;
    fn lane(&self, lane: usize) -> f32;
    fn set_lane(&mut self, lane: usize, value: f32);

    #[inline(always)]
    fn positive(self) -> Self::Mask {
        self.splat(0.0).below(self)
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        Self::select(self.below(other), self, other)
    }

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        Self::select(other.below(self), self, other)
    }

    #[inline(always)]
    fn clamp(self, low: Self, high: Self) -> Self {
        self.max(low).min(high)
    }

    #[inline(always)]
    fn positive_part(self) -> Self {
        self.max(self.splat(0.0))
    }

    /// Zero where the mask is not set.
    #[inline(always)]
    fn only(self, mask: Self::Mask) -> Self {
        Self::select(mask, self, self.splat(0.0))
    }

    /// −1 or 1.
    #[inline(always)]
    fn sign(self) -> Self {
        Self::select(self.below(self.splat(0.0)), self.splat(-1.0), self.splat(1.0))
    }
}

impl LaneMask for bool {
    #[inline(always)]
    fn bits(self) -> LaneBits {
        self.into()
    }
}

impl Real for f32 {
    type Mask = bool;

    #[inline(always)]
    fn splat(self, value: f32) -> Self {
        value
    }

    #[inline(always)]
    fn below(self, other: Self) -> bool {
        self < other
    }

    #[inline(always)]
    fn select(mask: bool, yes: Self, no: Self) -> Self {
        if mask { yes } else { no }
    }

    #[inline(always)]
    fn abs(self) -> Self {
        Self::abs(self)
    }

    #[inline(always)]
    fn sqrt(self) -> Self {
        Self::sqrt(self)
    }

    fn lane(&self, _: usize) -> f32 {
        *self
    }

    fn set_lane(&mut self, _: usize, value: f32) {
        *self = value;
    }
}

impl<S: Simd> LaneMask for mask32x8<S> {
    #[inline(always)]
    fn bits(self) -> LaneBits {
        self.to_bitmask() as LaneBits
    }
}

impl<S: Simd> Real for Wide<S> {
    type Mask = mask32x8<S>;

    #[inline(always)]
    fn splat(self, value: f32) -> Self {
        self.simd.splat_f32x8(value)
    }

    #[inline(always)]
    fn below(self, other: Self) -> Self::Mask {
        self.simd.simd_lt_f32x8(self, other)
    }

    #[inline(always)]
    fn select(mask: Self::Mask, yes: Self, no: Self) -> Self {
        mask.select(yes, no)
    }

    /// These are the instructions' own rules.
    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    fn min(self, other: Self) -> Self {
        self.simd.min_f32x8(self, other)
    }

    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    fn max(self, other: Self) -> Self {
        self.simd.max_f32x8(self, other)
    }

    #[inline(always)]
    fn only(self, mask: Self::Mask) -> Self {
        (mask.to_vector() & self.bitcast::<i32x8<S>>()).bitcast()
    }

    #[inline(always)]
    fn abs(self) -> Self {
        self.simd.abs_f32x8(self)
    }

    #[inline(always)]
    fn sqrt(self) -> Self {
        self.simd.sqrt_f32x8(self)
    }

    fn lane(&self, lane: usize) -> f32 {
        self[lane]
    }

    fn set_lane(&mut self, lane: usize, value: f32) {
        self[lane] = value;
    }
}

#[inline(always)]
pub fn mask_of<S: Simd>(simd: S, bits: LaneBits) -> WideMask<S> {
    WideMask::from_bitmask(simd, bits.into())
}

/// The lanes whose bits are set, from the lowest.
pub fn set_lanes(mut bits: LaneBits) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lane
    })
}
