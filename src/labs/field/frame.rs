//! The field as seen at one instant: its time and its camera.

use glam::{DVec3, dcamera::rh::proj::opengl, dvec2, dvec3};

use super::{
    camera,
    constants::{FieldConstants, FieldLightTerm, Layout, Projection, SideView},
    formulas,
    layout::{BODY, Brick},
    state::{BrickField, amplitude},
    transform,
    typed::WaveShape,
};
use crate::{
    draw::{Camera, Pane, View},
    formula::{
        Probe, TypedFunction,
        math::{clamp, tan},
    },
    labs::projection::Lens,
    schema::{DT, seconds},
};

pub struct FieldFrame<'a> {
    pub field: &'a BrickField,
    /// As they take effect, which is how they show in the formulas.
    pub k: FieldConstants,
    /// Of the camera's picture, which is half the viewport while there is a side view.
    pub view: View,
    pub time: f64,
    pub typed_wave: Option<TypedFunction>,
    pub typed_light: Option<TypedFunction>,
    /// Before the amplitude. `None` for a typed wave that has no bounds.
    pub wave_shape: Option<WaveShape>,
    /// Yaw and pitch, in degrees.
    pub angles: (f64, f64),
    pub distance: f64,
    pub target: DVec3,
    pub eye: DVec3,
    pub lens: Lens,
    pub camera: Camera,
}

impl<'a> FieldFrame<'a> {
    pub const PITCH_RANGE: (f64, f64) = (0.15_f64.to_degrees(), 1.35_f64.to_degrees());
    /// The grid size that the far plane is given for.
    const USUAL_GRID: f64 = 24.0;

    pub fn new(field: &'a BrickField, k: &FieldConstants, whole: &View, probe: Probe) -> Self {
        let view = if side_view(k) == SideView::Nothing { whole.clone() } else { Pane::First.view(whole) };
        let (is_single, zoom) = (k.scene == Layout::Single, view.look.zoom);
        let time = (seconds(field.steps) - (1.0 - view.blend) * DT).max(0.0);
        let circled =
            if k.reduced_motion || view.reduced_motion || is_single { 0.0 } else { k.orbit_rate * time };
        let yaw = view.look.yaw.unwrap_or(30.0 + circled.to_degrees() % 360.0);
        let usual_pitch = if k.scene == Layout::Wave { 36.0 } else { 24.0 };
        let pitch = clamp(view.look.pitch.unwrap_or(usual_pitch), Self::PITCH_RANGE.0, Self::PITCH_RANGE.1);

        let (radius, height) = (field.bricks.radius, field.bricks.height);
        let fitting = (1.68 * radius * (1.7 / view.aspect()).max(1.0)).max(1.75 * height) + 6.0;
        let (room, target) = match k.scene {
            Layout::Single => (0.8, dvec3(0.6, 0.7, 0.0)),
            Layout::Wave => {
                // A wide field looks centred when the camera aims below it, but the eye must stay above it.
                let below = 0.28 * radius * (pitch / usual_pitch).min(1.0) / zoom.max(1.0).powi(2);
                (1.0, DVec3::Y * (2.6 - below))
            }
            Layout::Pyramid => (1.15, DVec3::Y * 0.22 * height),
            Layout::Spiral => (1.08, DVec3::Y * 0.49 * height),
        };
        let distance = (fitting * room / zoom).max(3.0);
        let (eye, view_matrix) = camera::orbit(probe, target, distance, (yaw, pitch));
        let growth = if is_single { 1.0 } else { (f64::from(k.grid_size) / Self::USUAL_GRID).max(1.0) };
        let far = (k.far * growth / zoom.min(1.0)).max(1.01 * k.near);
        let lens = Lens { fov: k.fov, aspect: view.aspect(), near: k.near, far };
        let is_flat = is_single && k.projection == Projection::Orthographic;
        let mut camera = Camera { view: view_matrix, projection: lens.matrix(probe.only_if(!is_flat)) };
        if is_flat {
            // What stands at the target keeps its size.
            let half = distance * tan(k.fov.to_radians() / 2.0) * dvec2(lens.aspect, 1.0);
            camera.projection = opengl::orthographic(-half.x, half.x, -half.y, half.y, lens.near, lens.far);
        }
        let typed_wave = field.typed_wave(k, time);
        let wave_shape = match &typed_wave {
            Some(wave) => WaveShape::of(wave, field.bricks.half_width),
            None => Some(WaveShape { floor: 0.0, height: k.wave_height, wave_number: k.wave_number }),
        };
        let k = in_effect(k, time);
        let (typed_light, angles) = (field.typed.light(&k, time), (yaw, pitch));
        Self {
            field,
            k,
            view,
            time,
            typed_wave,
            typed_light,
            wave_shape,
            angles,
            distance,
            target,
            eye,
            lens,
            camera,
        }
    }

    /// How far the brick is lifted from its layer, unless it has not yet appeared or has no height.
    pub fn height(&self, brick: &Brick, probe: Probe) -> Option<f64> {
        let height_terms =
            self.field.height_terms(&self.k, self.typed_wave.as_ref(), brick, self.time, probe);
        let on_screen = |pointer| {
            Some(
                self.camera.on_screen(brick.place.with_y(BODY.y * brick.layer + height_terms.total()))?
                    - pointer,
            )
        };
        let bump = self.view.pointer.and_then(on_screen).map_or(0.0, |gap| {
            formulas::bump(probe, &self.k, amplitude(&self.k), gap * dvec2(self.view.aspect(), 1.0))
        });
        let height = formulas::height(probe, height_terms.wave, bump, height_terms.fall, height_terms.bounce);
        (height_terms.visible && height.is_finite()).then_some(height)
    }
}

pub fn side_view(k: &FieldConstants) -> SideView {
    if k.scene == Layout::Single { k.side_view } else { SideView::Nothing }
}

/// A term of the light that is left out is zero, and a matrix whose turn has not come does nothing.
fn in_effect(k: &FieldConstants, time: f64) -> FieldConstants {
    let share = |term, on: bool| f64::from(k.light_term == term || on && k.light_term == FieldLightTerm::All);
    let mut effective = FieldConstants {
        ambient: k.ambient * share(FieldLightTerm::Ambient, k.ambient_on),
        sky_light: k.sky_light * share(FieldLightTerm::Sky, k.sky_on),
        diffuse: k.diffuse * share(FieldLightTerm::Diffuse, k.diffuse_on),
        specular: k.specular * share(FieldLightTerm::Highlight, k.specular_on),
        ..k.clone()
    };
    for (factor, share) in transform::one_by_one(k.order, time).into_iter().filter(|_| k.one_by_one) {
        transform::apply_share(&mut effective, factor, share);
    }
    effective
}
