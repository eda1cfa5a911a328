//! Where two bodies touch, or come nearest.
//!
//! Every shape is a brick with a rounded rim: a ball is a brick of no size with a radius, and a side of
//! the box is an endless brick with no thickness and only one face. In a pair, a side is always `a`, and
//! a ball that meets a brick is always `b`.

use super::real::{Mask, Real, Vector, vector};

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
pub struct Outline<R> {
    pub halves: [Vector<R>; 2],
    pub rims: Rims<R>,
}

/// What makes them other than plain bricks.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Rims<R> {
    pub radius: [R; 2],
    /// If `a` is a side, the sign of its normal. Otherwise zero.
    pub facing: R,
}

/// The contact: a stretch along `normal.perp()`, which for a ball has no length.
#[derive(Clone, Copy)]
pub struct Manifold<R: Real> {
    /// From `a` to `b`.
    pub normal: Vector<R>,
    /// At the two ends. Negative where the bodies overlap.
    pub gaps: [R; 2],
    /// From each body's centre to the middle of the stretch.
    pub arms: [Vector<R>; 2],
    /// Half the length.
    pub span: R,
    /// False for two bricks that lie corner to corner.
    pub faces_meet: R::Mask,
}

impl<R: Real> Manifold<R> {
    #[inline(always)]
    pub fn gap(&self) -> R {
        self.gaps[0].lesser(self.gaps[1])
    }
}

impl<R: Real> Outline<R> {
    /// For bodies that are not turned and cannot turn, and so need no arms. `offset` is from `a` to `b`.
    #[inline(always)]
    pub fn meet_upright(&self, offset: Vector<R>) -> Manifold<R> {
        let zero = offset.x.filled(0.0);
        let signs = self.signs(offset);
        let apart = vector(offset.x * signs.x, offset.y * signs.y) - (self.halves[0] + self.halves[1]);
        let (normal, gap) = self.nearest(apart, signs);
        let faces_meet = self.faces_meet(apart);
        Manifold { normal, gaps: [gap; 2], arms: [vector(zero, zero); 2], span: zero, faces_meet }
    }

    /// For bodies that lie along the given axes.
    #[inline(always)]
    pub fn meet(&self, offset: Vector<R>, axes: [Vector<R>; 2]) -> Manifold<R> {
        let halves = self.halves;
        // The separating axis test: how far apart the bodies are along each one's own two axes.
        let turn = axes[1].seen_from(axes[0]);
        let (in_a, in_b) = (offset.seen_from(axes[0]), offset.seen_from(axes[1]));
        let signs_a = self.signs(in_a);
        let apart_a =
            vector(in_a.x * signs_a.x, in_a.y * signs_a.y) - halves[0] - halves[1].reach_along(turn);
        let apart_b = in_b.abs() - halves[1] - halves[0].reach_along(turn);
        let ball = self.rims.radius[1].positive();
        let b_is_better =
            (apart_a.x.greater(apart_a.y) + FACE_PREFERENCE).below(apart_b.x.greater(apart_b.y));
        let on_b = b_is_better & !ball & !self.rims.facing.magnitude().positive();

        // The best axis belongs to the reference face. From here on, its body is the origin.
        let flip = R::pick(on_b, offset.x.filled(-1.0), offset.x.filled(1.0));
        let apart = Vector::pick(on_b, apart_b, apart_a);
        let signs = Vector::pick(on_b, vector(-in_b.x.sign(), -in_b.y.sign()), signs_a);
        let (local_normal, ball_gap) = self.nearest(apart, signs);
        let axis = Vector::pick(on_b, axes[1], axes[0]);
        let outward = axis * local_normal.x + axis.perp() * local_normal.y;
        let own = Vector::pick(on_b, halves[1], halves[0]);
        let own = Vector::pick(apart.y.below(apart.x), own, vector(own.y, own.x));
        let (middle, span, gaps) = clip_facing_edge(
            own,
            (offset * flip).seen_from(outward),
            Vector::pick(on_b, halves[0], halves[1]),
            Vector::pick(on_b, axes[0], axes[1]).seen_from(outward),
        );

        let normal = outward * flip;
        let point = outward * middle.x + outward.perp() * middle.y;
        let arm_b =
            Vector::pick(ball, normal * -self.rims.radius[1], Vector::pick(on_b, point, point - offset));
        Manifold {
            normal,
            gaps: [
                R::pick(ball, ball_gap, R::pick(on_b, gaps[1], gaps[0])),
                R::pick(ball, ball_gap, R::pick(on_b, gaps[0], gaps[1])),
            ],
            arms: [arm_b + offset, arm_b],
            span: span.only(!ball),
            faces_meet: self.faces_meet(apart),
        }
    }

    /// Which way `b` lies along each axis of `a`. A side pushes inward even on a body that is past it.
    #[inline(always)]
    fn signs(&self, offset: Vector<R>) -> Vector<R> {
        let side = self.rims.facing.magnitude().positive();
        Vector::pick(
            side,
            vector(self.rims.facing, self.rims.facing),
            vector(offset.x.sign(), offset.y.sign()),
        )
    }

    /// The normal and gap, from the distance apart along two axes. Only a ball rounds a corner.
    #[inline(always)]
    fn nearest(&self, apart: Vector<R>, signs: Vector<R>) -> (Vector<R>, R) {
        let along_x = apart.y.below(apart.x);
        let mut normal = vector(signs.x.only(along_x), signs.y.only(!along_x));
        let mut distance = apart.x.greater(apart.y);
        let at_corner = self.rims.radius[1].positive() & apart.x.filled(1e-12).below(apart.x.lesser(apart.y));
        if at_corner.any() {
            let length = apart.dot(apart).root();
            let direction = vector(apart.x * signs.x / length, apart.y * signs.y / length);
            normal = Vector::pick(at_corner, direction, normal);
            distance = R::pick(at_corner, length, distance);
        }
        (normal, distance - (self.rims.radius[0] + self.rims.radius[1]))
    }

    #[inline(always)]
    fn faces_meet(&self, apart: Vector<R>) -> R::Mask {
        let half_sum = self.halves[0] + self.halves[1];
        let seam = (half_sum.x.lesser(half_sum.y) * SEAM_SHARE).lesser(apart.x.filled(SEAM));
        apart.x.lesser(apart.y).below(-seam) | self.rims.radius[1].positive()
    }
}

/// Cuts the other brick's nearest edge to the width of the reference face, in a frame whose x is that
/// face's normal. Gives the middle of what is left, half its length, and the gaps at its ends.
#[inline(always)]
fn clip_facing_edge<R: Real>(
    own_half: Vector<R>,
    centre: Vector<R>,
    half: Vector<R>,
    axis: Vector<R>,
) -> (Vector<R>, R, [R; 2]) {
    let lengthwise = axis.y.magnitude().below(axis.x.magnitude());
    let inward = Vector::pick(lengthwise, axis, axis.perp());
    let inward = inward * inward.x.sign();
    let half = Vector::pick(lengthwise, half, vector(half.y, half.x));
    let edge = centre - inward * half.x;
    let (extent, slope) = (half.y * inward.x, -inward.y / inward.x);
    let low = (-own_half.y - edge.y).within(-extent, extent);
    let high = (own_half.y - edge.y).within(-extent, extent);
    let gap = edge.x - own_half.x;
    let gaps = [gap + low * slope, gap + high * slope];
    let middle = vector(own_half.x + gaps[0].lesser(gaps[1]) * 0.5, edge.y + (low + high) * 0.5);
    (middle, (high - low) * 0.5, gaps)
}
