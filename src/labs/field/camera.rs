//! The orbit camera, and how its view matrix is built.

use glam::{DMat4, DVec3, dvec3, dvec4};

use crate::{
    formula::{
        Probe, formula,
        math::{cos, rows, sin},
    },
    lab::Section,
    schema::{Ink, quantities},
};

pub const CAMERA: Section = Section::new(
    "The camera",
    &[
        eye::FORMULA,
        backward::FORMULA,
        rightward::FORMULA,
        upward::FORMULA,
        eye_shift::FORMULA,
        view_matrix::FORMULA,
    ],
)
.textbook();

quantities! {
    target: "The point that the camera circles", r"\mathbf g", "";
    orbit_radius: "From that point to the eye", r"\ell", "";
    orbit_yaw: "The camera's yaw", r"\psi", "°";
    orbit_pitch: "The camera's pitch", r"\alpha", "°";
    world_up: "Straight up", r"\hat{\mathbf y}", "";
}

formula!(
    /// The eye stays on a sphere about its target. Dragging changes the two angles, and scrolling the radius.
    #[is("Orbit camera", r"\mathbf o", "", ink(Ink::Orange))]
    fn eye(target: DVec3, orbit_radius: f64, orbit_yaw: f64, orbit_pitch: f64) -> DVec3 {
        target
            + orbit_radius
                * dvec3(
                    sin(orbit_yaw.to_radians()) * cos(orbit_pitch.to_radians()),
                    sin(orbit_pitch.to_radians()),
                    cos(orbit_yaw.to_radians()) * cos(orbit_pitch.to_radians()),
                )
    }

    /// The camera's own z axis. OpenGL looks along −z, so it points from the target to the eye.
    #[is("Backward", r"\mathbf b", "", ink(Ink::Blue))]
    fn backward(eye: DVec3, target: DVec3) -> DVec3 {
        (eye - target).normalize()
    }

    /// Its x axis. A cross product is square to both its factors, so this is level.
    #[is("Right", r"\mathbf r", "", ink(Ink::Red))]
    fn rightward(world_up: DVec3, backward: DVec3) -> DVec3 {
        world_up.cross(backward).normalize()
    }

    /// Its y axis, towards the top of the picture, is square to the other two.
    #[is("Up", r"\mathbf u", "", ink(Ink::Green))]
    fn upward(backward: DVec3, rightward: DVec3) -> DVec3 {
        backward.cross(rightward)
    }

    /// The move that takes the eye to the origin, measured along the camera's own axes.
    #[is("Shift to the eye", r"\mathbf m", "")]
    fn eye_shift(rightward: DVec3, upward: DVec3, backward: DVec3, eye: DVec3) -> DVec3 {
        -dvec3(rightward.dot(eye), upward.dot(eye), backward.dot(eye))
    }

    /// Each row measures a point along one of the camera's axes, and the last column counts from the eye.
    #[is("View matrix", "V", "", ink(Ink::Orange))]
    fn view_matrix(rightward: DVec3, upward: DVec3, backward: DVec3, eye_shift: DVec3) -> DMat4 {
        rows(
            dvec4(rightward.x, rightward.y, rightward.z, eye_shift.x),
            dvec4(upward.x, upward.y, upward.z, eye_shift.y),
            dvec4(backward.x, backward.y, backward.z, eye_shift.z),
            dvec4(0.0, 0.0, 0.0, 1.0),
        )
    }
);

/// The eye and the view matrix. The angles are in degrees.
pub fn orbit(probe: Probe, target: DVec3, distance: f64, (yaw, pitch): (f64, f64)) -> (DVec3, DMat4) {
    let eye = eye(probe, target, distance, yaw, pitch);
    let back = backward(probe, eye, target);
    let right = rightward(probe, DVec3::Y, back);
    let up = upward(probe, back, right);
    (eye, view_matrix(probe, right, up, back, eye_shift(probe, right, up, back, eye)))
}
