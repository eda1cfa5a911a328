//! Structs of four numbers, stored one to a body and transposed into SIMD lanes on the way out.

use std::marker::PhantomData;

use bytemuck::{cast_slice, cast_slice_mut};
use fearless_simd::{Simd, SimdBase, f32x4};

use super::{LANES, Lanes, Real, Wide};

pub const ROWS_IN_LANES: usize = LANES / 4;

/// A struct of four `f32`s that move to and from memory together.
pub trait RowLayout: From<[f32; 4]> + Into<[f32; 4]> {
    /// The same struct with lanes in each field.
    type Of<R: Real>: From<[R; 4]> + Into<[R; 4]>;
}

/// Their number is a power of two, and an index counts modulo that. So a mask stands in for bounds checks, and a row
/// has the same index in an array and in an aligned part of it.
pub struct Rows<'a, T>(pub &'a mut [Lanes], PhantomData<T>);

impl<'a, T: RowLayout> Rows<'a, T> {
    pub fn new(numbers: &'a mut [Lanes]) -> Self {
        debug_assert!(numbers.len().is_power_of_two());
        Self(numbers, PhantomData)
    }

    #[inline(always)]
    pub fn get(&self, index: u32) -> T {
        let rows: &[[f32; 4]] = cast_slice(self.0);
        rows[index as usize & last(rows)].into()
    }

    #[inline(always)]
    pub fn set(&mut self, index: u32, row: T) {
        let rows: &mut [[f32; 4]] = cast_slice_mut(self.0);
        rows[index as usize & last(rows)] = row.into();
    }

    #[inline(always)]
    pub fn update(&mut self, index: u32, change: impl FnOnce(&mut T)) {
        let mut row = self.get(index);
        change(&mut row);
        self.set(index, row);
    }

    #[inline(always)]
    pub fn gather<S: Simd>(&self, simd: S, indices: &[u32; LANES]) -> T::Of<Wide<S>> {
        let rows: &[[f32; 4]] = cast_slice(self.0);
        let (last, mut pairs) = (last(rows), [simd.splat_f32x8(0.0); 4]);
        for (place, pair) in pairs.iter_mut().enumerate() {
            let low = f32x4::load_array_ref(simd, &rows[indices[place] as usize & last]);
            let high = f32x4::load_array_ref(simd, &rows[indices[place + 4] as usize & last]);
            *pair = simd.combine_f32x4(low, high);
        }
        transpose(pairs).into()
    }

    #[inline(always)]
    pub fn scatter<S: Simd>(&mut self, simd: S, indices: &[u32; LANES], columns: T::Of<Wide<S>>) {
        let rows: &mut [[f32; 4]] = cast_slice_mut(self.0);
        let last = last(rows);
        for (place, pair) in transpose(columns.into()).into_iter().enumerate() {
            let (low, high) = simd.split_f32x8(pair);
            low.store_array(&mut rows[indices[place] as usize & last]);
            high.store_array(&mut rows[indices[place + 4] as usize & last]);
        }
    }
}

#[inline(always)]
fn last(rows: &[[f32; 4]]) -> usize {
    rows.len().checked_sub(1).expect("there are rows")
}

/// Of the low halves as one matrix, and of the high halves as another: shuffles within a half are the cheap ones.
#[inline(always)]
fn transpose<S: Simd>([a, b, c, d]: [Wide<S>; 4]) -> [Wide<S>; 4] {
    let (even, odd) = (interleave_halves(a, c), interleave_halves(b, d));
    let ([x, y], [z, w]) = (interleave_halves(even[0], odd[0]), interleave_halves(even[1], odd[1]));
    [x, y, z, w]
}

#[inline(always)]
fn interleave_halves<S: Simd>(a: Wide<S>, b: Wide<S>) -> [Wide<S>; 2] {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = a.simd.level().as_avx2() {
        use std::arch::x86_64::{__m256, _mm256_unpackhi_ps, _mm256_unpacklo_ps};
        fearless_simd::kernel!(
            #[inline(always)]
            fn unpack(avx2: Avx2, a: __m256, b: __m256) -> [__m256; 2] {
                [_mm256_unpacklo_ps(a, b), _mm256_unpackhi_ps(a, b)]
            }
        );
        let [low, high] = unpack(avx2, bytemuck::cast(a.to_array()), bytemuck::cast(b.to_array()));
        return [
            Wide::load_array(a.simd, bytemuck::cast(low)),
            Wide::load_array(a.simd, bytemuck::cast(high)),
        ];
    }
    let (simd, (a_low, a_high), (b_low, b_high)) = (a.simd, a.simd.split_f32x8(a), a.simd.split_f32x8(b));
    let (low, high) = (a_low.interleave(b_low), a_high.interleave(b_high));
    [simd.combine_f32x4(low.0, high.0), simd.combine_f32x4(low.1, high.1)]
}
