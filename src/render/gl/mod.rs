//! OpenGL 3.3 or ES 3.0, through glow. This is the program's only unsafe code.
//!
//! Every unsafe block here relies on the same two things: the context is current on this thread, and each
//! object that it names was made by that context and not yet deleted.
#![allow(unsafe_code)]

mod buffers;
mod headless;
mod offscreen;
mod program;
mod target;

use std::collections::BTreeMap;

use egui::PaintCallbackInfo;
use glow::{Context, HasContext};

use self::{buffers::Buffers, program::Program, target::Target};
pub use self::{headless::Headless, offscreen::Offscreen};
use super::Pace;
use crate::kit::{Batch, Camera, Drawing, Fog, FogCurve, Instances, Lighting, Rgb, Shader, Uniform};

static SOLID: Shader = Shader {
    name: "solid",
    vertex: include_str!("../../../shaders/solid.vert"),
    fragment: include_str!("../../../shaders/solid.frag"),
};

/// Says what is missing from a context that is too old.
pub fn check_version(gl: &Context) -> Result<(), String> {
    let version = gl.version();
    let (name, needed) = if version.is_embedded { ("OpenGL ES", (3, 0)) } else { ("OpenGL", (3, 3)) };
    if (version.major, version.minor) >= needed {
        return Ok(());
    }
    Err(format!(
        "this machine has {name} {}.{}, and Bricklab needs OpenGL 3.3 or OpenGL ES 3.0",
        version.major, version.minor
    ))
}

/// All that decides the pixels of the world layer.
#[derive(Clone, PartialEq)]
pub struct Frame {
    camera: Camera,
    sky: Rgb,
    lighting: Lighting,
    fog: Option<Fog>,
    /// Each with its opacity.
    batches: Vec<(Batch, f32)>,
    max_pixel_ratio: f64,
}

impl Frame {
    pub fn new(drawing: &Drawing, ghost: Option<&Drawing>, ghost_opacity: f32) -> Self {
        let Drawing { camera, sky, lighting, fog, max_pixel_ratio, .. } = *drawing;
        let own = drawing.world.iter().map(|batch| (batch.clone(), 1.0));
        let differing =
            ghost.iter().flat_map(|ghost| &ghost.world).filter(|batch| !drawing.world.contains(batch));
        let batches = own.chain(differing.map(|batch| (batch.clone(), ghost_opacity))).collect();
        Self { camera, sky, lighting, fog, batches, max_pixel_ratio }
    }

    fn uniforms(&self) -> [(&'static str, Uniform); 13] {
        let light = &self.lighting;
        let fog = self.fog.unwrap_or(Fog { curve: FogCurve::Depth, start: 0.0, end: 1.0, strength: 0.0 });
        [
            ("ambient", Uniform::Float(light.ambient)),
            ("sky_light", Uniform::Float(light.sky)),
            ("diffuse", Uniform::Float(light.diffuse)),
            ("specular", Uniform::Float(light.specular)),
            ("shininess", Uniform::Float(light.shininess)),
            ("to_light", Uniform::Vec3(light.to_light)),
            ("halfway", Uniform::Vec3(light.halfway)),
            ("sky", Uniform::Vec3(self.sky.channels())),
            ("eye", Uniform::Vec3(self.camera.eye())),
            ("fog_start", Uniform::Float(fog.start)),
            ("fog_end", Uniform::Float(fog.end)),
            ("fog_strength", Uniform::Float(fog.strength)),
            ("fog_by_distance", Uniform::Float(f64::from(fog.curve == FogCurve::Distance))),
        ]
    }
}

/// What was really sent to OpenGL for one picture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Submitted {
    pub draw_calls: usize,
    pub triangles: usize,
}

#[derive(Default)]
pub struct Renderer {
    programs: BTreeMap<&'static str, Program>,
    buffers: Buffers,
    target: Option<Target>,
    /// What the target holds, so that an unchanged picture is copied and not drawn again.
    shown: Option<Frame>,
    pub submitted: Option<Submitted>,
    pub failure: Option<String>,
}

impl Renderer {
    /// Draws into a framebuffer of its own, which has the depth and the samples that the window's lacks, and
    /// copies that to wherever egui is painting.
    pub fn paint(&mut self, gl: &Context, info: &PaintCallbackInfo, frame: &Frame, pace: Pace) {
        if self.failure.is_some() {
            return;
        }
        // SAFETY: see the head of this module. egui sets its own state again after a callback.
        unsafe {
            let destination = gl.get_parameter_framebuffer(glow::DRAW_FRAMEBUFFER_BINDING);
            gl.disable(glow::SCISSOR_TEST);
            let drawn = self.update(gl, info, frame, pace);
            gl.enable(glow::SCISSOR_TEST);
            match drawn {
                Ok(target) => target.copy_to(gl, destination, &info.viewport_in_pixels()),
                Err(cause) => self.failure = Some(cause),
            }
            gl.bind_framebuffer(glow::FRAMEBUFFER, destination);
        }
    }

    fn update(
        &mut self,
        gl: &Context,
        info: &PaintCallbackInfo,
        frame: &Frame,
        pace: Pace,
    ) -> Result<&Target, String> {
        let pixels = info.viewport_in_pixels();
        let scale = (frame.max_pixel_ratio / f64::from(info.pixels_per_point)).min(1.0);
        let size = [pixels.width_px, pixels.height_px].map(|side| ((f64::from(side) * scale) as i32).max(1));
        let smooth = pace == Pace::Still || !is_software(gl);
        if let Some(unfit) = self.target.take_if(|target| target.size != size || target.smooth != smooth) {
            unfit.delete(gl);
            self.shown = None;
        }
        let target = self.target.take().map_or_else(|| Target::new(gl, size, smooth), Ok)?;
        if self.shown.as_ref() != Some(frame) {
            target.clear(gl, frame.sky.channels().as_vec3().to_array());
            self.submitted = Some(self.draw(gl, frame)?);
            target.resolve(gl);
            self.shown = Some(frame.clone());
        }
        Ok(self.target.insert(target))
    }

    fn draw(&mut self, gl: &Context, frame: &Frame) -> Result<Submitted, String> {
        let mut submitted = Submitted::default();
        // SAFETY: see the head of this module.
        unsafe {
            gl.enable(glow::DEPTH_TEST);
            gl.enable(glow::CULL_FACE);
        }
        for (batch, opacity) in frame.batches.iter().filter(|(batch, _)| batch.count() > 0) {
            let (shader, own_uniforms) = match &batch.instances {
                Instances::Solids(_) => (&SOLID, &[][..]),
                Instances::Shaded { shader, uniforms, .. } => (*shader, uniforms.as_slice()),
            };
            if !self.programs.contains_key(shader.name) {
                self.programs.insert(shader.name, Program::new(gl, shader)?);
            }
            // The frame's come last, so that a lab's constant of the same name cannot replace one.
            let uniforms = own_uniforms.iter().copied().chain(frame.uniforms());
            let opacity = ("opacity", Uniform::Float((*opacity).into()));
            self.programs[shader.name].select(gl, frame.camera.matrix(), uniforms.chain([opacity]));
            self.buffers.draw(gl, batch)?;
            submitted.draw_calls += 1;
            submitted.triangles += batch.count() * batch.mesh.triangles();
        }
        self.buffers.drop_unused(gl);
        Ok(submitted)
    }
}

/// Whether the processor is standing in for a GPU.
fn is_software(gl: &Context) -> bool {
    // SAFETY: see the head of this module.
    let name = unsafe { gl.get_parameter_string(glow::RENDERER) };
    ["llvmpipe", "softpipe", "SwiftShader", "Basic Render"].iter().any(|known| name.contains(known))
}
