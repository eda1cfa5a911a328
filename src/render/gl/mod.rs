//! OpenGL 3.3 or ES 3.0, through glow. This is the program's only unsafe code.
//!
//! Every unsafe block here relies on the same two things: the context is current on this thread, and each
//! object that it names was made by that context and not yet deleted.
#![allow(unsafe_code)]

mod buffers;
mod headless;
mod program;
mod relay;
mod sheet;
mod smoothing;
mod target;
mod variant;

use std::collections::{BTreeMap, btree_map::Entry};

use egui::PaintCallbackInfo;
use glow::{Context, HasContext};

use self::{buffers::Buffers, program::Program, smoothing::Smoothing, target::Target, variant::Variant};
pub use self::{headless::Headless, sheet::Sheet};
use super::{
    Quality,
    frame::{DrawStats, Frame},
};
use crate::{
    draw::{Submission, Surface, Uniform},
    platform::clock::Stopwatch,
};

/// Says what is missing from a context that is too old.
pub fn check_version(gl: &Context) -> Result<(), String> {
    let version = gl.version();
    let (name, needed) = if version.is_embedded { ("OpenGL ES", (3, 0)) } else { ("OpenGL", (3, 3)) };
    if (version.major, version.minor) >= needed {
        return Ok(());
    }
    Err(format!(
        "this machine has {name} {}.{}, and the shaders need OpenGL 3.3 or OpenGL ES 3.0",
        version.major, version.minor
    ))
}

/// Whether the driver has thrown the context away, as after a reset of the GPU. Nothing draws from then on.
pub fn is_lost(gl: &Context) -> bool {
    // SAFETY: see the head of this module.
    unsafe { gl.get_error() == glow::CONTEXT_LOST }
}

#[derive(Default)]
pub struct Renderer {
    /// By the shader's name and its switches.
    programs: BTreeMap<(&'static str, Vec<&'static str>), Program>,
    buffers: Buffers,
    target: Option<Target>,
    /// What the target holds, so that an unchanged picture is copied and not drawn again.
    shown: Option<(Frame, DrawStats)>,
    smoothing: Smoothing,
}

impl Renderer {
    /// Draws into a framebuffer of its own, which has the depth and the samples that the window's lacks, and
    /// copies that to wherever egui is painting.
    pub fn paint(
        &mut self,
        gl: &Context,
        info: &PaintCallbackInfo,
        frame: &Frame,
        quality: Quality,
    ) -> Result<DrawStats, String> {
        check_version(gl)?;
        let place = info.viewport_in_pixels();
        let size = frame.size([place.width_px, place.height_px], info.pixels_per_point);
        // SAFETY: see the head of this module. egui sets its own state again after a callback.
        unsafe {
            let destination = gl.get_parameter_framebuffer(glow::DRAW_FRAMEBUFFER_BINDING);
            gl.disable(glow::SCISSOR_TEST);
            let drawn = self.update(gl, size, frame, quality);
            gl.enable(glow::SCISSOR_TEST);
            self.target.iter().for_each(|target| target.copy_to(gl, destination, &place));
            gl.bind_framebuffer(glow::FRAMEBUFFER, destination);
            drawn
        }
    }

    fn update(
        &mut self,
        gl: &Context,
        size: [i32; 2],
        frame: &Frame,
        quality: Quality,
    ) -> Result<DrawStats, String> {
        let is_timed = quality == Quality::Adaptive && is_software(gl);
        let smooth = if is_timed { self.smoothing.affordable } else { quality != Quality::Draft };
        if let Some(unfit) = self.target.take_if(|target| target.size != size || target.smooth != smooth) {
            unfit.delete(gl);
            self.shown = None;
        }
        if let Some((_, stats)) = self.shown.as_ref().filter(|(shown, _)| shown == frame) {
            return Ok(*stats);
        }
        // SAFETY: see the head of this module.
        let finish = || unsafe { gl.finish() };
        let stopwatch = is_timed.then(finish).map(|()| Stopwatch::start());
        let target = self.target.take().map_or_else(|| Target::new(gl, size, smooth), Ok)?;
        target.clear(gl, frame.background().channels().as_vec3().to_array());
        let drawn = self.draw(gl, frame, &target);
        self.target.insert(target).resolve(gl);
        if let Some(stopwatch) = stopwatch {
            finish();
            self.smoothing.record(stopwatch.elapsed());
        }
        self.shown = Some((frame.clone(), drawn.clone()?));
        drawn
    }

    fn draw(&mut self, gl: &Context, frame: &Frame, target: &Target) -> Result<DrawStats, String> {
        let mut stats = DrawStats::default();
        // SAFETY: see the head of this module.
        let switch = |feature, on| unsafe { if on { gl.enable(feature) } else { gl.disable(feature) } };
        switch(glow::DEPTH_TEST, frame.pipeline.depth_test);
        let pixel_size = 2.0 / (frame.camera.projection.y_axis.y * f64::from(target.size[1]));
        for (batch, opacity) in &frame.batches {
            let Variant { shader, switches, uniforms, blends } = Variant::new(frame, batch, target.smooth);
            let program = match self.programs.entry((shader.name, switches)) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(new) => {
                    let program = Program::new(gl, shader, &new.key().1)?;
                    new.insert(program)
                }
            };
            switch(glow::BLEND, blends || *opacity < 1.0);
            switch(glow::CULL_FACE, batch.submission != Submission::Plain);
            // The frame's come last, so that a lab's constant of the same name cannot replace one.
            let uniforms = uniforms.iter().copied().chain(frame.uniforms());
            let numbers = [("opacity", (*opacity).into()), ("pixel_size", pixel_size)];
            let numbers = numbers.map(|(name, number)| (name, Uniform::Float(number)));
            program.select(gl, frame.camera.matrix(), uniforms.chain(numbers));
            stats.draw_calls += self.buffers.draw(gl, batch, frame.pipeline.surface == Surface::Wireframe)?;
            stats.triangles += batch.count() * batch.mesh.triangles();
        }
        self.buffers.drop_unused(gl);
        Ok(stats)
    }
}

/// Whether the processor is standing in for a GPU.
fn is_software(gl: &Context) -> bool {
    // SAFETY: see the head of this module.
    let name = unsafe { gl.get_parameter_string(glow::RENDERER) };
    ["llvmpipe", "softpipe", "SwiftShader", "Basic Render"].iter().any(|known| name.contains(known))
}
