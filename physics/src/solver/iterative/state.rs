//! What the solver keeps of a body, in rows of four numbers that are read together.
//!
//! A row that has to do with motion has its x, its y and its turning in the first three places, so that a stage of the
//! leapfrog is the same sum for every number of the array.

use crate::simd::{Real, RowLayout, Vector, vector};

/// All that the contact solver writes.
#[derive(Clone, Copy, Default)]
pub struct MotionRow<R> {
    pub velocity: Vector<R>,
    pub spin: R,
    /// From the centre to a corner. Zero for a ball or a side.
    pub corner: R,
}

#[derive(Clone, Copy, Default)]
pub struct PoseRow<R> {
    /// Of the centre, from the anchor.
    pub offset: Vector<R>,
    pub angle: R,
    /// Zero for a brick.
    pub radius: R,
}

/// What stays the same through a step.
#[derive(Clone, Copy, Default)]
pub struct BoxRow<R> {
    /// A point near the body, so that its offset is as precise far from the origin as near it.
    pub anchor: Vector<R>,
    /// Zero for a ball.
    pub half_size: Vector<R>,
}

/// A number for each degree of freedom.
#[derive(Clone, Copy, Default)]
pub struct AxesRow<R> {
    pub linear: Vector<R>,
    pub angular: R,
    pub unused: R,
}

impl AxesRow<f32> {
    pub fn new(linear: Vector<f32>, angular: f32) -> Self {
        Self { linear, angular, unused: 0.0 }
    }
}

macro_rules! row {
    ($name:ident, [$($part:ident),+] <=> { $($field:ident: $value:expr),+ }, |$row:ident| $parts:expr) => {
        impl RowLayout for $name<f32> {
            type Of<R: Real> = $name<R>;
        }

        impl<R> From<[R; 4]> for $name<R> {
            #[inline(always)]
            fn from([$($part),+]: [R; 4]) -> Self {
                Self { $($field: $value),+ }
            }
        }

        impl<R> From<$name<R>> for [R; 4] {
            #[inline(always)]
            fn from($row: $name<R>) -> Self {
                $parts
            }
        }
    };
}

row!(MotionRow, [x, y, z, w] <=> { velocity: vector(x, y), spin: z, corner: w },
    |row| [row.velocity.x, row.velocity.y, row.spin, row.corner]);
row!(PoseRow, [x, y, z, w] <=> { offset: vector(x, y), angle: z, radius: w },
    |row| [row.offset.x, row.offset.y, row.angle, row.radius]);
row!(BoxRow, [x, y, z, w] <=> { anchor: vector(x, y), half_size: vector(z, w) },
    |row| [row.anchor.x, row.anchor.y, row.half_size.x, row.half_size.y]);
row!(AxesRow, [x, y, z, w] <=> { linear: vector(x, y), angular: z, unused: w },
    |row| [row.linear.x, row.linear.y, row.angular, row.unused]);
