//! Procedural courses of bricks, and studs. `shaders/brickwork.frag` explains them, and a test compares the two.

use glam::{Vec2, Vec3, Vec3Swizzles, vec2, vec3};

use crate::formula::math::smoothstep;

const BANDS: Vec3 = vec3(0.022, 0.04, 0.07);
const GAINS: Vec3 = vec3(-0.4, -0.45, 0.3);
const DARK: f32 = 0.87;
const STUD_TOP_GAIN: f32 = 1.1;
const STUD_PITCH: f32 = 0.25;
const STUD_RADIUS: f32 = 0.293;
const STUD_HEIGHT: f32 = 0.2;

/// What the bricks and their joints multiply a wall's colour by.
#[inline]
pub fn courses(world: Vec3, normal: Vec3, [across, down]: [Vec3; 2]) -> f32 {
    let on_wall = |point: Vec3| vec2(point.xz().dot(normal.zx().abs()) / 0.5, point.y / 0.3);
    let (place, footprint) = (on_wall(world), on_wall(across).abs() + on_wall(down).abs() + 1e-5);
    let course = place.y.floor();
    let along = place.x + 0.5 * course;
    let from_middle = ((vec3(along, place.y, place.y) + vec3(0.5, 0.5, 0.555)).fract_gl() - 0.5).abs();
    let width = vec3(footprint.x, footprint.y, footprint.y);
    let coverage = (0.5 * (BANDS + width) - from_middle).clamp(Vec3::ZERO, BANDS.min(width)) / width;
    let is_light = (along.floor() * 0.382 + course * course * 0.293).rem_euclid(1.0) < 0.55;
    let sharp = if is_light { 1.0 } else { DARK } * (1.0 + coverage.dot(GAINS));
    let mean = (1.0 + (DARK - 1.0) * 0.45) * (1.0 + BANDS.dot(GAINS));
    sharp + (mean - sharp) * (2.0 * footprint.max_element()).min(1.0)
}

/// `side` lights a normal, and `to_eye` is absent in an orthographic view.
#[inline]
pub fn studs(
    top: Vec3,
    side: impl Fn(Vec3) -> Vec3,
    at: Vec2,
    steps: [Vec2; 2],
    to_eye: Option<Vec3>,
) -> Vec3 {
    let parallax = to_eye.map_or(vec2(0.07, 0.12), |to_eye| {
        (STUD_HEIGHT * (to_eye.xz() + 1e-5) / to_eye.y.max(1e-5)).clamp_length_max(0.41)
    });
    let (facing, length) = parallax.normalize_and_length();
    let side = |across: f32| {
        let normal = facing * (1.0 - across * across).max(0.0).sqrt() + facing.perp() * across;
        side(vec3(normal.x, 0.0, normal.y))
    };
    let per_pixel = |offset: Vec2| Vec2::from(steps.map(|step| step.dot(offset))).length() / STUD_PITCH;
    let coverage = |offset: Vec2| {
        let distance = offset.length();
        ((STUD_RADIUS - distance) * distance / (per_pixel(offset) + 1e-9) + 0.5).clamp(0.0, 1.0)
    };
    let middle = (at / STUD_PITCH + 0.5 * parallax).fract_gl() - 0.5;
    let from_axis = middle - facing * middle.dot(facing).max(-0.5 * length).min(0.5 * length);
    let (whole, stud_top) = (coverage(from_axis), coverage(middle + 0.5 * parallax));
    let side_here = side(middle.dot(facing.perp()) / STUD_RADIUS);
    let sharp = top.lerp(top * STUD_TOP_GAIN, stud_top).lerp(side_here, (whole - stud_top).max(0.0));
    match smoothstep(0.35, 0.55, per_pixel(facing).into()) {
        0.0 => sharp,
        blur => {
            let (tops, sides) = (top.lerp(top * STUD_TOP_GAIN, 0.27), 0.5 * (side(-0.58) + side(0.58)));
            sharp.lerp(tops.lerp(sides, 2.0 * STUD_RADIUS * length), blur as f32)
        }
    }
}
