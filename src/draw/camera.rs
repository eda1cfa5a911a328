//! From the world to the viewport and back.

use glam::{
    DMat4, DVec2, DVec3, DVec4,
    dcamera::rh::{proj::opengl, view},
    dvec3,
};

use super::{Gesture, Touch, View};
use crate::formula::math::{cos, sin};

/// OpenGL's conventions: column vectors, a right-handed world, depth from −1 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    pub view: DMat4,
    pub projection: DMat4,
}

impl Camera {
    /// `fov` is vertical, in radians.
    pub fn perspective(eye: DVec3, target: DVec3, fov: f64, aspect: f64, near: f64, far: f64) -> Self {
        Self {
            view: view::look_at_mat4(eye, target, DVec3::Y),
            projection: opengl::perspective(fov, aspect, near, far),
        }
    }

    /// Looks straight at the plane z = 0 and fits the rectangle from `min` to `max`, as zoomed and panned.
    pub fn flat(min: DVec2, max: DVec2, view: &View) -> Self {
        let half = Self::fit(max - min, view);
        let centre = (min + max) / 2.0 + view.look.pan + DVec2::Y * half.y * view.headroom / view.size.y;
        let depth = (max - min).max_element();
        Self {
            view: DMat4::from_translation(-centre.extend(0.0)),
            projection: opengl::orthographic(-half.x, half.x, -half.y, half.y, -depth, depth),
        }
    }

    /// Looks straight at `centre` in the plane z = 0, whatever the zoom and pan.
    pub fn with_scale(view: &View, points_per_unit: f64, centre: DVec2) -> Self {
        let half = view.size / (2.0 * points_per_unit);
        Self {
            view: DMat4::from_translation(-centre.extend(0.0)),
            projection: opengl::orthographic(-half.x, half.x, -half.y, half.y, -1.0, 1.0),
        }
    }

    /// Half the width and height that are in view when something of `size` is fitted and then zoomed.
    pub fn fit(size: DVec2, view: &View) -> DVec2 {
        view.size * (size / (view.size - DVec2::Y * view.headroom)).max_element() / (2.0 * view.look.zoom)
    }

    /// The direction from an orbit's target to its eye.
    pub fn orbit_direction(yaw: f64, pitch: f64) -> DVec3 {
        dvec3(sin(yaw) * cos(pitch), sin(pitch), cos(yaw) * cos(pitch))
    }

    pub fn is_orthographic(&self) -> bool {
        self.projection.w_axis.w == 1.0
    }

    pub fn matrix(&self) -> DMat4 {
        self.projection * self.view
    }

    pub fn clip(&self, world: DVec3) -> DVec4 {
        self.projection * (self.view * world.extend(1.0))
    }

    /// The six planes of the view frustum. A point's dot product with one is how far inside it the point is.
    pub fn frustum(&self) -> [DVec4; 6] {
        let matrix = self.matrix();
        std::array::from_fn(|index| {
            let plane = matrix.row(3) + matrix.row(index / 2) * [1.0, -1.0][index % 2];
            plane / plane.truncate().length()
        })
    }

    pub fn eye(&self) -> DVec3 {
        self.view.inverse().transform_point3(DVec3::ZERO)
    }

    /// Where a point appears, from −1 to 1 across and up, unless it is behind the camera.
    pub fn on_screen(&self, world: DVec3) -> Option<DVec2> {
        let clip = self.clip(world);
        (clip.w > 0.0).then(|| DVec2::new(clip.x, clip.y) / clip.w)
    }

    /// The line of sight through a viewport point, from the near plane on.
    pub fn ray(&self, at: DVec2) -> Ray {
        let unproject = self.matrix().inverse();
        let [near, far] = [-1.0, 1.0].map(|depth| unproject.project_point3(at.extend(depth)));
        Ray { origin: near, direction: (far - near).normalize_or_zero() }
    }

    /// The point of the plane z = 0 under a viewport point.
    pub fn on_plane(&self, at: DVec2) -> DVec2 {
        let Ray { origin, direction } = self.ray(at);
        // A ray that runs along the plane or away from it lands far off in its own direction.
        (origin + direction * origin.z / (-direction.z).max(0.02)).truncate()
    }

    /// The scale of the plane z = 0 at the centre of the view.
    pub fn points_per_unit(&self, view: &View) -> f64 {
        const NUDGE: f64 = 0.01;
        NUDGE * view.size.y / 2.0 / self.on_plane(DVec2::Y * NUDGE).distance(self.on_plane(DVec2::ZERO))
    }

    /// Pans and zooms a view of the plane z = 0, if that is what the gesture asks.
    pub fn navigate(&self, view: &mut View, Gesture { touch, at }: Gesture) {
        match touch {
            Touch::Pan { by } | Touch::Orbit { by } => {
                view.look.shift(self.on_plane(at - by) - self.on_plane(at));
            }
            Touch::Zoom { factor } => {
                view.look.zoom_about(self.on_plane(at) - self.on_plane(DVec2::ZERO), factor);
            }
            _ => {}
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Ray {
    pub origin: DVec3,
    pub direction: DVec3,
}

impl Ray {
    /// How far along the ray it enters an upright box, if it does.
    pub fn enters(&self, min: DVec3, max: DVec3) -> Option<f64> {
        let (a, b) = ((min - self.origin) / self.direction, (max - self.origin) / self.direction);
        let entry = a.min(b).max_element().max(0.0);
        (entry <= a.max(b).min_element()).then_some(entry)
    }
}
