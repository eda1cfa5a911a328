//! Structs of four numbers, stored one to a body and transposed into SIMD lanes on the way out.

use std::{hint::black_box, marker::PhantomData};

use fearless_simd::{Simd, SimdBase, f32x4};

use super::{LANES, Real, Wide, prefetch};

/// A struct of four `f32`s that move to and from memory together.
pub trait RowLayout: From<[f32; 4]> + Into<[f32; 4]> {
    /// The same struct with sixteen lanes in each field.
    type Of<R: Real>: From<[R; 4]> + Into<[R; 4]>;
}

#[derive(Clone)]
pub struct Rows<T>(Vec<[f32; 4]>, PhantomData<T>);

impl<T> Default for Rows<T> {
    fn default() -> Self {
        Self(Vec::new(), PhantomData)
    }
}

impl<T: RowLayout> Rows<T> {
    /// The length is rounded up to a power of two, so that a mask can stand in for sixteen bounds checks.
    pub fn zeroed(blocks: usize) -> Self {
        Self(vec![[0.0; 4]; (blocks * LANES).next_power_of_two()], PhantomData)
    }

    #[inline(always)]
    pub fn get(&self, index: u32) -> T {
        self.0[index as usize].into()
    }

    #[inline(always)]
    pub fn set(&mut self, index: u32, row: T) {
        self.0[index as usize] = row.into();
    }

    #[inline(always)]
    pub fn update(&mut self, index: u32, change: impl FnOnce(&mut T)) {
        let mut row = self.get(index);
        change(&mut row);
        self.set(index, row);
    }

    #[inline(always)]
    pub fn prefetch(&self, index: u32) {
        prefetch(&self.0[index as usize]);
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.0[..])
    }

    #[inline(always)]
    pub fn gather<S: Simd>(&self, simd: S, indices: &[u32; LANES]) -> T::Of<Wide<S>> {
        let rows = &self.0[..];
        let last = rows.len().checked_sub(1).expect("there are rows");
        let mut quarters = [simd.splat_f32x16(0.0); 4];
        for (quarter, indices) in quarters.iter_mut().zip(reload(indices)) {
            let mut four = [f32x4::splat(simd, 0.0); 4];
            for (row, &index) in four.iter_mut().zip(indices) {
                *row = f32x4::load_array_ref(simd, &rows[index as usize & last]);
            }
            *quarter = simd
                .combine_f32x8(simd.combine_f32x4(four[0], four[1]), simd.combine_f32x4(four[2], four[3]));
        }
        to_columns(quarters).into()
    }

    #[inline(always)]
    pub fn scatter<S: Simd>(&mut self, simd: S, indices: &[u32; LANES], columns: T::Of<Wide<S>>) {
        let rows = &mut self.0[..];
        let last = rows.len().checked_sub(1).expect("there are rows");
        for (quarter, indices) in to_quarters(columns.into()).iter().zip(reload(indices)) {
            let (low, high) = simd.split_f32x16(*quarter);
            let (low, high) = (simd.split_f32x8(low), simd.split_f32x8(high));
            for (row, &index) in [low.0, low.1, high.0, high.1].iter().zip(indices) {
                row.store_array(&mut rows[index as usize & last]);
            }
        }
    }

    /// The sixteen neighbouring rows of a block.
    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S, block: usize) -> T::Of<Wide<S>> {
        let rows = &self.0.as_chunks::<LANES>().0[block];
        let mut quarters = [simd.splat_f32x16(0.0); 4];
        for (quarter, numbers) in quarters.iter_mut().zip(rows.as_flattened().as_chunks().0) {
            *quarter = Wide::load_array_ref(simd, numbers);
        }
        to_columns(quarters).into()
    }

    #[inline(always)]
    pub fn store<S: Simd>(&mut self, block: usize, columns: T::Of<Wide<S>>) {
        let rows = self.0.as_chunks_mut::<LANES>().0[block].as_flattened_mut();
        for (quarter, numbers) in to_quarters(columns.into()).iter().zip(rows.as_chunks_mut().0) {
            quarter.store_array(numbers);
        }
    }
}

/// Makes the compiler read the indices again, which is quicker than its keeping them all on the stack.
#[inline(always)]
fn reload(indices: &[u32; LANES]) -> &[[u32; 4]] {
    black_box(indices).as_chunks().0
}

#[inline(always)]
fn to_columns<S: Simd>(quarters: [Wide<S>; 4]) -> [Wide<S>; 4] {
    let (even_low, odd_low) = quarters[0].deinterleave(quarters[1]);
    let (even_high, odd_high) = quarters[2].deinterleave(quarters[3]);
    let ((first, third), (second, fourth)) =
        (even_low.deinterleave(even_high), odd_low.deinterleave(odd_high));
    [first, second, third, fourth]
}

#[inline(always)]
fn to_quarters<S: Simd>(columns: [Wide<S>; 4]) -> [Wide<S>; 4] {
    let (even_low, even_high) = columns[0].interleave(columns[2]);
    let (odd_low, odd_high) = columns[1].interleave(columns[3]);
    let ((first, second), (third, fourth)) = (even_low.interleave(odd_low), even_high.interleave(odd_high));
    [first, second, third, fourth]
}
