//! The camera and its frustum, seen from outside.

use glam::{DMat3, DVec2, DVec3, dvec2};

use crate::{
    draw::{Anchor, Camera, Drawing, Pipeline, View},
    formula::math::tan,
    labs::{field::frame::FieldFrame, projection},
    schema::{Ink, Reading, toy},
};

const CORNERS: [DVec2; 4] = [dvec2(-1.0, -1.0), dvec2(1.0, -1.0), dvec2(1.0, 1.0), dvec2(-1.0, 1.0)];
/// The onlooker's field of view, in radians.
const ONLOOKER_FOV: f64 = 0.25;

impl FieldFrame<'_> {
    /// The point that has this place in the picture, and lies this far along the line of sight.
    fn in_frustum(&self, at: DVec2, depth: f64) -> DVec3 {
        let (ray, forward) = (self.camera.ray(at), (self.target - self.eye).normalize());
        ray.origin + ray.direction * (depth - self.lens.near) / ray.direction.dot(forward)
    }

    /// From above and to one side of the eye, and just far enough to see all of `points`.
    fn onlooker(&self, view: &View, points: &[DVec3]) -> Camera {
        let swing = if view.aspect() < 1.0 { 35.0 } else { 80.0 };
        let (yaw, pitch) = (self.angles.0 + swing, 0.5 * self.angles.1 + 35.0);
        let turn = DMat3::from_rotation_y(yaw.to_radians()) * DMat3::from_rotation_x(-pitch.to_radians());
        let seen = points.iter().map(|&point| turn.transpose() * point);
        let (min, max) =
            seen.clone().fold((DVec3::MAX, DVec3::MIN), |(min, max), at| (min.min(at), max.max(at)));
        let (middle, slope) = (min.midpoint(max), tan(ONLOOKER_FOV / 2.0) * dvec2(0.9 * view.aspect(), 0.8));
        let needed = |at: DVec3| (at - middle).z + ((at - middle).truncate().abs() / slope).max_element();
        let (distance, target) = (seen.map(needed).fold(1.0, f64::max), turn * middle);
        let eye = target + distance * turn.z_axis;
        Camera::perspective(eye, target, ONLOOKER_FOV, view.aspect(), 0.1 * distance, 10.0 * distance)
    }

    /// `vertex` is the followed one, in the world.
    pub(super) fn draw_frustum(&self, picture: &Drawing, view: &View, vertex: DVec3) -> Drawing {
        // Anything further would leave the mesh a speck.
        let is_far_shown = self.lens.far < 2.5 * self.distance;
        let reach = (1.5 * self.distance).max(if is_far_shown { self.lens.far } else { 0.0 });
        let [near, far] = [self.lens.near, self.lens.far]
            .map(|depth| CORNERS.map(|at| self.in_frustum(at, depth.min(reach))));
        let whole = CORNERS.map(|at| self.in_frustum(at, reach));
        let mut drawing = Drawing {
            lighting: picture.lighting,
            brightness: picture.brightness.clone(),
            pipeline: Pipeline { renderer: picture.pipeline.renderer, ..Pipeline::USUAL },
            world: picture.world.clone(),
            ..Drawing::new(self.onlooker(view, &[&whole[..], &[self.eye]].concat()), view.theme.backdrop)
        };
        for (near, far) in near.into_iter().zip(far) {
            drawing.line([near, far]).ink(Ink::Green).width(1.5);
            if !self.camera.is_orthographic() {
                drawing.line([self.eye, near]).ink(Ink::Green).width(1.0).opacity(0.5);
            }
        }
        for (corners, [name, beyond], quantity, depth, anchor) in [
            (far, ["far", "further on, far"], projection::far_plane::QUANTITY, self.lens.far, Anchor::Above),
            (
                near,
                ["near", "further on, near"],
                projection::near_plane::QUANTITY,
                self.lens.near,
                Anchor::Right,
            ),
        ] {
            let plane = drawing.polygon(corners).ink(Ink::Green);
            // A plane that is out of the picture is only hinted at.
            if depth > reach {
                plane.width(1.0).dashed()
            } else {
                plane.fill(0.14)
            };
            let at = if anchor == Anchor::Above { corners[2].midpoint(corners[3]) } else { corners[1] };
            let name = if depth > reach { beyond } else { name };
            drawing.measure(at, anchor, name, Reading::new(quantity, depth)).ink(Ink::Green);
        }
        if let Some(at) = self.camera.on_screen(vertex).filter(|_| view.shows("outline")) {
            let on_near_plane = self.in_frustum(at, self.lens.near);
            drawing.line([self.in_frustum(at, 0.0), vertex]).ink(Ink::Red).width(1.2).dashed();
            drawing.dot(on_near_plane).ink(Ink::Red).width(3.0);
            drawing.dot(vertex).colour(toy::BLACK).width(4.5);
            drawing.dot(vertex).colour(toy::WHITE).width(3.2);
        }
        drawing.dot(self.eye).ink(Ink::Orange).width(5.0);
        drawing.label(self.eye, Anchor::Below, "eye").ink(Ink::Orange);
        drawing
    }
}
