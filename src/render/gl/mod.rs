//! OpenGL 3.3 or ES 3.0, through glow.
//!
//! Every unsafe block here relies on the same two things: the context is current on this thread, and each
//! object that it names was made by that context and not yet deleted.
#![allow(unsafe_code)]

mod backend;
mod buffers;
mod copy;
mod driver;
#[cfg(not(target_arch = "wasm32"))]
mod headless;
mod msaa;
mod program;
mod target;
mod textures;
mod variant;

use std::collections::{BTreeMap, btree_map::Entry};

use egui::PaintCallbackInfo;
use glow::{Context, HasContext};

#[cfg(not(target_arch = "wasm32"))]
pub use self::headless::Headless;
pub use self::{
    backend::GlBackend,
    driver::{check_version, is_lost, is_software},
};
use self::{
    buffers::Buffers, copy::CopyPass, msaa::AdaptiveMsaa, program::Program, target::RenderTarget,
    textures::Textures, variant::ShaderVariant,
};
use super::{
    Quality,
    layer::{DrawStats, WorldLayer},
};
use crate::{
    draw::{Drawing, Submission, Surface, Uniform},
    formula::ShaderSource,
    platform::clock::Stopwatch,
};

/// The shader that draws the last batch of a drawing's scene.
pub fn shader_source(drawing: &Drawing) -> Option<ShaderSource> {
    let batch = drawing.world.iter().rfind(|batch| batch.is_counted)?;
    Some(ShaderVariant::new(&WorldLayer::new(drawing, None, 0.0), batch, true).source())
}

#[derive(Default)]
pub struct GlRenderer {
    /// By the shader's name, its defines and the typed functions in it.
    programs: BTreeMap<(&'static str, Vec<&'static str>, String), Program>,
    buffers: Buffers,
    textures: Textures,
    target: Option<RenderTarget>,
    /// What the target holds, so that an unchanged picture is copied and not drawn again.
    cached: Option<(WorldLayer, DrawStats)>,
    msaa: AdaptiveMsaa,
    copy_pass: Option<CopyPass>,
}

impl GlRenderer {
    /// Draws into a framebuffer of its own, which has the depth and the samples that the window's lacks, and
    /// copies that to wherever egui is painting.
    pub fn paint(
        &mut self,
        gl: &Context,
        info: &PaintCallbackInfo,
        layer: &WorldLayer,
        quality: Quality,
    ) -> Result<DrawStats, String> {
        check_version(gl)?;
        let place = info.viewport_in_pixels();
        let size = layer.size([place.width_px, place.height_px], info.pixels_per_point);
        // SAFETY: see the head of this module. egui sets its own state again after a callback.
        unsafe {
            // In a browser, glow panics if it is asked for the canvas's own framebuffer.
            let is_offscreen = gl.get_parameter_i32(glow::DRAW_BUFFER0) == glow::COLOR_ATTACHMENT0 as i32;
            let destination =
                is_offscreen.then(|| gl.get_parameter_framebuffer(glow::DRAW_FRAMEBUFFER_BINDING)).flatten();
            gl.disable(glow::SCISSOR_TEST);
            let drawn = self.update(gl, size, layer, quality);
            gl.enable(glow::SCISSOR_TEST);
            gl.bind_framebuffer(glow::FRAMEBUFFER, destination);
            match &self.target {
                // A driver's settings can force samples on the window.
                Some(target) if gl.get_parameter_i32(glow::SAMPLE_BUFFERS) > 0 => {
                    let pass = self.copy_pass.take().map_or_else(|| CopyPass::new(gl), Ok)?;
                    self.copy_pass.insert(pass).draw(gl, target.picture, &place);
                }
                Some(target) => target.copy_to(gl, destination, &place),
                None => {}
            }
            gl.bind_framebuffer(glow::FRAMEBUFFER, destination);
            drawn
        }
    }

    fn update(
        &mut self,
        gl: &Context,
        size: [i32; 2],
        layer: &WorldLayer,
        quality: Quality,
    ) -> Result<DrawStats, String> {
        let is_timed = quality == Quality::Adaptive && is_software(gl);
        let multisampled = if is_timed { self.msaa.is_on } else { quality != Quality::Draft };
        if let Some(stale) =
            self.target.take_if(|target| target.size != size || target.multisampled != multisampled)
        {
            stale.delete(gl);
            self.cached = None;
        }
        if let Some((_, stats)) = self.cached.as_ref().filter(|(cached, _)| cached == layer) {
            return Ok(*stats);
        }
        // SAFETY: see the head of this module.
        let finish = || unsafe { gl.finish() };
        let stopwatch = is_timed.then(finish).map(|()| Stopwatch::start());
        let target = self.target.take().map_or_else(|| RenderTarget::new(gl, size, multisampled), Ok)?;
        target.clear(gl, layer.background().channels().as_vec3().to_array());
        let drawn = self.draw(gl, layer, &target);
        self.target.insert(target).resolve(gl);
        if let Some(stopwatch) = stopwatch {
            finish();
            self.msaa.record(stopwatch.elapsed());
        }
        self.cached = Some((layer.clone(), drawn.clone()?));
        drawn
    }

    fn draw(&mut self, gl: &Context, layer: &WorldLayer, target: &RenderTarget) -> Result<DrawStats, String> {
        const MOST_TYPED: usize = 32;
        let mut stats = DrawStats::default();
        // SAFETY: see the head of this module.
        let set_enabled = |feature, on| unsafe { if on { gl.enable(feature) } else { gl.disable(feature) } };
        set_enabled(glow::DEPTH_TEST, layer.pipeline.depth_test);
        let pixel_size = 2.0 / (layer.camera.projection.y_axis.y * f64::from(target.size[1]));
        // Each keystroke in a formula makes another.
        if self.programs.keys().filter(|key| !key.2.is_empty()).count() > MOST_TYPED {
            self.programs
                .extract_if(.., |key, _| !key.2.is_empty())
                .for_each(|(_, program)| program.delete(gl));
        }
        for (batch, opacity) in &layer.batches {
            let variant = ShaderVariant::new(layer, batch, target.multisampled);
            let key = (variant.shader.name, variant.defines.clone(), variant.functions.clone());
            let program = match self.programs.entry(key) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(new) => new.insert(Program::new(gl, &variant)?),
            };
            set_enabled(glow::BLEND, variant.blends || *opacity < 1.0);
            let is_two_sided = batch.model().is_some_and(|model| model.two_sided);
            set_enabled(glow::CULL_FACE, batch.submission != Submission::Plain && !is_two_sided);
            if let Some(sampler) = batch.model().and_then(|model| model.sampler) {
                self.textures.bind(gl, sampler)?;
            }
            // The layer's come last, so that a lab's constant of the same name cannot replace one.
            let uniforms = variant.uniforms.into_iter().chain(layer.uniforms());
            let numbers = [("opacity", (*opacity).into()), ("pixel_size", pixel_size)];
            program.bind(gl, uniforms.chain(numbers.map(|(name, number)| (name, Uniform::Float(number)))));
            stats.add(batch, self.buffers.draw(gl, batch, layer.pipeline.surface == Surface::Wireframe)?);
        }
        self.buffers.drop_unused(gl);
        Ok(stats)
    }
}
