//! Between rows of four numbers, one a body, and columns of sixteen, one a lane.

use std::hint::black_box;

use fearless_simd::{Simd, SimdBase, f32x4};

use super::real::{LANES, Wide};

/// Four numbers of one body, which move to and from memory together.
pub type Row = [f32; 4];

/// The four columns of the chosen rows. The number of rows is a power of two, so that a mask can stand
/// in for sixteen checks of an index.
#[inline(always)]
pub fn gather<S: Simd>(simd: S, rows: &[Row], chosen: &[u32; LANES]) -> [Wide<S>; 4] {
    debug_assert!(rows.len().is_power_of_two());
    let last = rows.len().checked_sub(1).expect("the sides have rows");
    let mut quarters = [Wide::splat(simd, 0.0); 4];
    for (quarter, chosen) in quarters.iter_mut().zip(afresh(chosen)) {
        let mut four = [f32x4::splat(simd, 0.0); 4];
        for (row, &index) in four.iter_mut().zip(chosen) {
            *row = f32x4::load_array_ref(simd, &rows[index as usize & last]);
        }
        *quarter =
            simd.combine_f32x8(simd.combine_f32x4(four[0], four[1]), simd.combine_f32x4(four[2], four[3]));
    }
    to_columns(quarters)
}

/// The reverse of [`gather`].
#[inline(always)]
pub fn scatter<S: Simd>(simd: S, rows: &mut [Row], chosen: &[u32; LANES], columns: [Wide<S>; 4]) {
    let last = rows.len().checked_sub(1).expect("the sides have rows");
    for (quarter, chosen) in to_quarters(columns).iter().zip(afresh(chosen)) {
        let (low, high) = simd.split_f32x16(*quarter);
        let (low, high) = (simd.split_f32x8(low), simd.split_f32x8(high));
        for (row, &index) in [low.0, low.1, high.0, high.1].iter().zip(chosen) {
            row.store_array(&mut rows[index as usize & last]);
        }
    }
}

/// The four columns of neighbouring rows.
#[inline(always)]
pub fn load_rows<S: Simd>(simd: S, rows: &[Row; LANES]) -> [Wide<S>; 4] {
    let mut quarters = [Wide::splat(simd, 0.0); 4];
    for (quarter, numbers) in quarters.iter_mut().zip(rows.as_flattened().as_chunks().0) {
        *quarter = Wide::load_array_ref(simd, numbers);
    }
    to_columns(quarters)
}

#[inline(always)]
pub fn store_rows<S: Simd>(rows: &mut [Row; LANES], columns: [Wide<S>; 4]) {
    for (quarter, numbers) in to_quarters(columns).iter().zip(rows.as_flattened_mut().as_chunks_mut().0) {
        quarter.store_array(numbers);
    }
}

/// Makes the compiler read the indices again, which is quicker than its keeping them all on the stack.
#[inline(always)]
fn afresh(chosen: &[u32; LANES]) -> &[[u32; 4]] {
    black_box(chosen).as_chunks().0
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
