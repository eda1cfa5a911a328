//! What the solver keeps of a body, grouped by which stages read it together.

use crate::simd::{Real, RowLayout, Vector, vector};

/// All that the contact solver writes.
#[derive(Clone, Copy)]
pub struct MotionRow<R> {
    pub velocity: Vector<R>,
    pub spin: R,
    pub angle: R,
}

/// What the narrow phase reads beside the angle.
#[derive(Clone, Copy)]
pub struct BoxRow<R> {
    /// Of the centre, from the body's anchor.
    pub offset: Vector<R>,
    /// Zero for a ball.
    pub half_size: Vector<R>,
}

/// What finding a time of impact reads as well.
#[derive(Clone, Copy)]
pub struct ImpactRow<R> {
    /// Expected over the sub-step.
    pub acceleration: Vector<R>,
    /// Zero for a brick.
    pub radius: R,
    /// For a side of the arena, the sign of its normal.
    pub facing: R,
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

row!(MotionRow, [x, y, z, w] <=> { velocity: vector(x, y), spin: z, angle: w },
    |row| [row.velocity.x, row.velocity.y, row.spin, row.angle]);
row!(BoxRow, [x, y, z, w] <=> { offset: vector(x, y), half_size: vector(z, w) },
    |row| [row.offset.x, row.offset.y, row.half_size.x, row.half_size.y]);
row!(ImpactRow, [x, y, z, w] <=> { acceleration: vector(x, y), radius: z, facing: w },
    |row| [row.acceleration.x, row.acceleration.y, row.radius, row.facing]);
