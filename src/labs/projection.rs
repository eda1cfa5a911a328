//! The way from a vertex to its pixel, as formulas that the 3D labs share.

use glam::{DMat4, DVec2, DVec3, DVec4, dcamera::rh::view::look_at_mat4, dvec2, dvec3, dvec4};

use crate::{
    draw::{Anchor, Camera, Drawing, View},
    formula::{
        Probe, formula,
        math::{rows, tan},
    },
    lab::Section,
    schema::{
        Ink, Quantity, Reading,
        ValueRef::{Computed, Constant},
        quantities, toy,
    },
};

pub const VERTEX_TO_PIXEL: Section = Section::new(
    "From a vertex to a pixel",
    &[in_world::FORMULA, in_view::FORMULA, in_clip::FORMULA, divided::FORMULA, on_screen::FORMULA],
);
pub const LENS: Section = Section::new(
    "Projection and depth",
    &[focal::FORMULA, depth_gain::FORMULA, depth_shift::FORMULA, perspective::FORMULA, depth_step::FORMULA],
);

quantities! {
    vertex: "The vertex in its mesh", r"\mathbf v", "";
    model: "Model matrix", "M", "", ink(Ink::Blue);
    view: "View matrix", "V", "", ink(Ink::Orange);
    projection: "Projection matrix", "P", "", ink(Ink::Green);
    pixels: "Width and height of the picture", r"\mathbf s", "px";
    angle_of_view: "Field of view", r"\varphi", "°", ink(Ink::Green), stands_for("fov"), reveals(&[Constant("fov")]);
    aspect: "Width over height of the picture", "a", "";
    near_plane: "Near plane", "z_n", "", stands_for("near"), reveals(&[Constant("near")]);
    far_plane: "Far plane", "z_f", "", stands_for("far"), reveals(&[Constant("far")]);
}

formula!(
    /// The model matrix puts the mesh's vertex in its place in the world.
    #[is("In the world", r"\mathbf v_{\mathrm{world}}", "")]
    fn in_world(model: DMat4, vertex: DVec4) -> DVec4 {
        model * vertex
    }

    /// The view matrix moves the world until the eye is at the origin, looking along −z.
    #[is("Seen from the eye", r"\mathbf e", "")]
    fn in_view(view: DMat4, in_world: DVec4) -> DVec4 {
        view * in_world
    }

    /// The projection matrix gives clip space. What has x, y or z beyond ±w is cut off.
    #[is("In clip space", r"\mathbf c", "")]
    fn in_clip(projection: DMat4, in_view: DVec4) -> DVec4 {
        projection * in_view
    }

    /// Dividing by w makes far things small. All that is in view now lies from −1 to 1.
    #[is("After the divide", r"\mathbf d", "", ink(Ink::Purple))]
    fn divided(in_clip: DVec4) -> DVec3 {
        1.0 / in_clip.w * dvec3(in_clip.x, in_clip.y, in_clip.z)
    }

    /// From −1 to 1 is stretched over the picture, counting from its top left.
    #[is("Its pixel", r"\mathbf p", "px", ink(Ink::Red))]
    fn on_screen(divided: DVec3, pixels: DVec2) -> DVec2 {
        dvec2(0.5 * (1.0 + divided.x) * pixels.x, 0.5 * (1.0 - divided.y) * pixels.y)
    }

    /// The projection matrix scales by this, so a narrower view magnifies more.
    #[is("Focal length", "f", "", ink(Ink::Green))]
    fn focal(angle_of_view: f64) -> f64 {
        1.0 / tan(angle_of_view.to_radians() / 2.0)
    }

    /// With the shift, it sends the near plane to a depth of −1 and the far one to 1.
    #[is("Gain in depth", "A", "")]
    fn depth_gain(near_plane: f64, far_plane: f64) -> f64 {
        (near_plane + far_plane) / (near_plane - far_plane)
    }

    /// After the divide it is over the distance, so depth changes fastest near the eye.
    #[is("Shift in depth", "B", "")]
    fn depth_shift(near_plane: f64, far_plane: f64) -> f64 {
        2.0 * near_plane * far_plane / (near_plane - far_plane)
    }

    /// The first two rows magnify, the third gives depth, and the last copies the distance into w.
    #[is("Perspective matrix", "P", "", ink(Ink::Green))]
    fn perspective(focal: f64, aspect: f64, depth_gain: f64, depth_shift: f64) -> DMat4 {
        rows(
            dvec4(focal / aspect, 0.0, 0.0, 0.0),
            dvec4(0.0, focal, 0.0, 0.0),
            dvec4(0.0, 0.0, depth_gain, depth_shift),
            dvec4(0.0, 0.0, -1.0, 0.0),
        )
    }

    /// A 24-bit z-buffer cannot tell apart surfaces that are closer than this, here: they fight.
    #[is("Smallest step in depth", r"\Delta z", "", ink(Ink::Red))]
    fn depth_step(in_clip: DVec4, near_plane: f64, far_plane: f64) -> f64 {
        in_clip.w.powi(2) / 2.0_f64.powi(24) * (1.0 / near_plane - 1.0 / far_plane)
    }
);

/// What a perspective camera takes in.
#[derive(Clone, Copy, Debug)]
pub struct Lens {
    /// From the bottom of the picture to the top, in degrees.
    pub fov: f64,
    pub aspect: f64,
    pub near: f64,
    pub far: f64,
}

impl Lens {
    pub fn matrix(self, probe: Probe) -> DMat4 {
        let (gain, shift) = (depth_gain(probe, self.near, self.far), depth_shift(probe, self.near, self.far));
        perspective(probe, focal(probe, self.fov), self.aspect, gain, shift)
    }

    pub fn camera(self, probe: Probe, eye: DVec3, target: DVec3) -> Camera {
        Camera { view: look_at_mat4(eye, target, DVec3::Y), projection: self.matrix(probe) }
    }
}

/// Takes one vertex through the drawing's camera, and marks it if the overlay `vertex` is on.
pub fn follow(probe: Probe, drawing: &mut Drawing, view: &View, lens: Lens, model: DMat4, vertex: DVec3) {
    const COLUMN: Quantity =
        Quantity::new("pixel_x", "", "", "px").ink(Ink::Red).reveals(&[Computed("on_screen")]);
    const ROW: Quantity = Quantity { key: "pixel_y", ..COLUMN };
    let camera = drawing.camera;
    let world = in_world(probe, model, vertex.extend(1.0));
    let clip = in_clip(probe, camera.projection, in_view(probe, camera.view, world));
    // What is behind the eye is clipped, and never divided.
    if clip.w <= 0.0 {
        return;
    }
    let device = divided(probe, clip);
    let pixel = on_screen(probe, device, (view.size * view.pixel_ratio).round());
    depth_step(probe.only_if(!camera.is_orthographic()), clip, lens.near, lens.far);
    if !view.shows("vertex") || device.abs().max_element() > 1.0 {
        return;
    }
    drawing.in_inset(|inset| {
        let at = device.truncate();
        let (left, bottom) = (at.with_x(-1.0), at.with_y(-1.0));
        inset.line([left, at, bottom]).ink(Ink::Red).width(1.2).dashed();
        inset.measure(bottom, Anchor::Above, "x", Reading::new(COLUMN, pixel.x.round()));
        inset.measure(left, Anchor::Right, "y", Reading::new(ROW, pixel.y.round()));
        inset.dot(at).colour(toy::BLACK).width(6.5);
        inset.dot(at).colour(toy::WHITE).width(4.5);
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_written_out_projection_is_glams() {
        let (eye, lens) = (dvec3(1.0, 2.0, 3.0), Lens { fov: 50.0, aspect: 1.7, near: 0.3, far: 40.0 });
        let expected = Camera::perspective(eye, DVec3::ZERO, 50_f64.to_radians(), 1.7, 0.3, 40.0);
        assert!(lens.camera(Probe::OFF, eye, DVec3::ZERO).matrix().abs_diff_eq(expected.matrix(), 1e-12));
    }
}
