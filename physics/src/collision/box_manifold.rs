//! The narrow phase for bricks and balls, without branches so that it runs in SIMD lanes.
//!
//! Every shape is a rounded box: a ball is a box of no size with a radius, and a side of
//! the arena is an endless box with no thickness and only one face. In a pair, a side is always `a`, and
//! a ball that meets a brick is always `b`.

use crate::simd::{LaneMask, Real, Vector, vector};

/// Bodies this near count as touching. It is well above the rounding error of a gap.
pub const TOUCH: f32 = 2e-5;
/// Two faces must share this much of their length to meet: 2% of a brick's height. Without it a brick
/// that has sunk a hair into one neighbour would trip on the next.
pub const SEAM: f32 = 0.0024;
/// For smaller bricks, the seam is this share of their thickness.
const SEAM_SHARE: f32 = 0.02;
/// A face of `b` must be this much better than one of `a` to replace it, so that rounding does not choose.
const FACE_PREFERENCE: f32 = 1e-5;

/// The shapes of a pair.
#[derive(Clone, Copy)]
pub struct BoxPair<R> {
    pub halves: [Vector<R>; 2],
    pub rounding: BoxRounding<R>,
}

/// What makes them other than plain bricks.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct BoxRounding<R> {
    pub radius: [R; 2],
    /// If `a` is a side, the sign of its normal. Otherwise zero.
    pub facing: R,
}

/// A two-point manifold: the ends of a segment along `normal.perp()`, which for a ball has no length.
#[derive(Clone, Copy)]
pub struct BoxManifold<R: Real> {
    /// From `a` to `b`.
    pub normal: Vector<R>,
    /// At the two ends. Negative where the bodies overlap.
    pub gaps: [R; 2],
    /// From each body's centre to the middle of the segment.
    pub arms: [Vector<R>; 2],
    /// Half the length.
    pub span: R,
    /// The bodies are at least this far apart.
    pub separation: R,
    /// False for two bricks that lie corner to corner.
    pub faces_overlap: R::Mask,
}

impl<R: Real> BoxManifold<R> {
    #[inline(always)]
    pub fn gap(&self) -> R {
        self.gaps[0].min(self.gaps[1])
    }
}

impl<R: Real> BoxPair<R> {
    /// For bodies that are not turned and cannot turn, and so need no arms. `offset` is from `a` to `b`.
    #[inline(always)]
    pub fn collide_upright(&self, offset: Vector<R>) -> BoxManifold<R> {
        let zero = offset.x.splat(0.0);
        let signs = self.signs(offset);
        let apart = vector(offset.x * signs.x, offset.y * signs.y) - (self.halves[0] + self.halves[1]);
        let (normal, gap) = self.nearest(apart, signs);
        let faces_overlap = self.faces_overlap(apart);
        BoxManifold {
            normal,
            gaps: [gap; 2],
            arms: [vector(zero, zero); 2],
            span: zero,
            separation: gap,
            faces_overlap,
        }
    }

    /// For bodies that lie along the given axes.
    #[inline(always)]
    pub fn collide(&self, offset: Vector<R>, axes: [Vector<R>; 2]) -> BoxManifold<R> {
        let halves = self.halves;
        // The separating axis test: how far apart the bodies are along each one's own two axes.
        let turn = axes[1].in_frame(axes[0]);
        let (in_a, in_b) = (offset.in_frame(axes[0]), offset.in_frame(axes[1]));
        let signs_a = self.signs(in_a);
        let apart_a =
            vector(in_a.x * signs_a.x, in_a.y * signs_a.y) - halves[0] - halves[1].rotated_extents(turn);
        let apart_b = in_b.abs() - halves[1] - halves[0].rotated_extents(turn);
        let ball = self.rounding.radius[1].positive();
        let b_is_better = (apart_a.x.max(apart_a.y) + FACE_PREFERENCE).below(apart_b.x.max(apart_b.y));
        let on_b = b_is_better & !ball & !self.rounding.facing.abs().positive();

        // The best axis belongs to the reference face. From here on, its body is the origin.
        let flip = R::select(on_b, offset.x.splat(-1.0), offset.x.splat(1.0));
        let apart = Vector::select(on_b, apart_b, apart_a);
        let signs = Vector::select(on_b, vector(-in_b.x.sign(), -in_b.y.sign()), signs_a);
        let (local_normal, ball_gap) = self.nearest(apart, signs);
        let axis = Vector::select(on_b, axes[1], axes[0]);
        let outward = axis * local_normal.x + axis.perp() * local_normal.y;
        let own = Vector::select(on_b, halves[1], halves[0]);
        let own = Vector::select(apart.y.below(apart.x), own, vector(own.y, own.x));
        let (middle, span, gaps) = clip_incident_edge(
            own,
            (offset * flip).in_frame(outward),
            Vector::select(on_b, halves[0], halves[1]),
            Vector::select(on_b, axes[0], axes[1]).in_frame(outward),
        );

        let normal = outward * flip;
        let point = outward * middle.x + outward.perp() * middle.y;
        let arm_b = Vector::select(
            ball,
            normal * -self.rounding.radius[1],
            Vector::select(on_b, point, point - offset),
        );
        BoxManifold {
            normal,
            gaps: [
                R::select(ball, ball_gap, R::select(on_b, gaps[1], gaps[0])),
                R::select(ball, ball_gap, R::select(on_b, gaps[0], gaps[1])),
            ],
            arms: [arm_b + offset, arm_b],
            span: span.only(!ball),
            separation: ball_gap,
            faces_overlap: self.faces_overlap(apart),
        }
    }

    /// Which way `b` lies along each axis of `a`. A side pushes inward even on a body that is past it.
    #[inline(always)]
    fn signs(&self, offset: Vector<R>) -> Vector<R> {
        let side = self.rounding.facing.abs().positive();
        Vector::select(
            side,
            vector(self.rounding.facing, self.rounding.facing),
            vector(offset.x.sign(), offset.y.sign()),
        )
    }

    /// The normal and gap, from the distance apart along two axes. Only a ball rounds a corner.
    #[inline(always)]
    fn nearest(&self, apart: Vector<R>, signs: Vector<R>) -> (Vector<R>, R) {
        let along_x = apart.y.below(apart.x);
        let mut normal = vector(signs.x.only(along_x), signs.y.only(!along_x));
        let mut distance = apart.x.max(apart.y);
        let at_corner = self.rounding.radius[1].positive() & apart.x.splat(1e-12).below(apart.x.min(apart.y));
        if at_corner.any() {
            let length = apart.dot(apart).sqrt();
            let direction = vector(apart.x * signs.x / length, apart.y * signs.y / length);
            normal = Vector::select(at_corner, direction, normal);
            distance = R::select(at_corner, length, distance);
        }
        (normal, distance - (self.rounding.radius[0] + self.rounding.radius[1]))
    }

    #[inline(always)]
    fn faces_overlap(&self, apart: Vector<R>) -> R::Mask {
        let half_sum = self.halves[0] + self.halves[1];
        let seam = (half_sum.x.min(half_sum.y) * SEAM_SHARE).min(apart.x.splat(SEAM));
        apart.x.min(apart.y).below(-seam) | self.rounding.radius[1].positive()
    }
}

/// Clips the incident edge to the width of the reference face, in a frame whose x is that
/// face's normal. Gives the middle of what is left, half its length, and the gaps at its ends.
#[inline(always)]
fn clip_incident_edge<R: Real>(
    own_half: Vector<R>,
    centre: Vector<R>,
    half: Vector<R>,
    axis: Vector<R>,
) -> (Vector<R>, R, [R; 2]) {
    let lengthwise = axis.y.abs().below(axis.x.abs());
    let inward = Vector::select(lengthwise, axis, axis.perp());
    let inward = inward * inward.x.sign();
    let half = Vector::select(lengthwise, half, vector(half.y, half.x));
    let edge = centre - inward * half.x;
    let (extent, slope) = (half.y * inward.x, -inward.y / inward.x);
    let low = (-own_half.y - edge.y).clamp(-extent, extent);
    let high = (own_half.y - edge.y).clamp(-extent, extent);
    let gap = edge.x - own_half.x;
    let gaps = [gap + low * slope, gap + high * slope];
    let middle = vector(own_half.x + gaps[0].min(gaps[1]) * 0.5, edge.y + (low + high) * 0.5);
    (middle, (high - low) * 0.5, gaps)
}
