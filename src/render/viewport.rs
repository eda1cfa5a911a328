//! A drawing in a rectangle of egui's, by whichever renderer can draw it.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use egui::{Color32, Context, Id, Painter, Rect, TextureHandle, TextureOptions, pos2, vec2};
use glam::{DMat4, dvec2};

use super::{
    Quality, bars, colour, cpu, gl,
    layer::{DrawStats, WorldLayer},
    overlay::MarkPainter,
};
use crate::{
    draw::{Drawing, Graphics, Pane, Renderer, View},
    formula::ShaderSource,
};

const GRAPHICS: &str = "graphics";

/// Tells every viewport in this context what it draws with. With no `gl`, paint callbacks will not run.
pub fn set_driver(context: &Context, gl: Option<&glow::Context>) {
    let graphics =
        gl.map_or(Graphics::Cpu, |gl| if gl::is_software(gl) { Graphics::SoftwareGl } else { Graphics::Gpu });
    context.data_mut(|data| data.insert_temp(Id::unique(GRAPHICS), graphics));
}

/// A window's is known once it has painted a picture.
fn known_graphics(context: &Context) -> Option<Graphics> {
    context.data(|data| data.get_temp(Id::unique(GRAPHICS)))
}

/// What the renderers keep between the pictures of one viewport. It belongs to the OpenGL context that first paints it.
#[derive(Clone, Default)]
pub struct Viewport(Arc<Mutex<Renderers>>);

#[derive(Default)]
struct Renderers {
    gl: gl::GlRenderer,
    cpu_picture: Option<CpuPicture>,
    stats: Option<DrawStats>,
    /// A sentence on why OpenGL failed, after which the CPU draws.
    gl_failure: Option<String>,
    /// For `Drawing::beside`.
    second_pane: Option<Viewport>,
    for_export: Option<Viewport>,
}

/// Kept, so that an unchanged picture is not drawn again.
struct CpuPicture {
    layer: WorldLayer,
    size: [usize; 2],
    texture: TextureHandle,
    stats: DrawStats,
}

impl Viewport {
    const GHOST_OPACITY: f32 = 0.35;
    /// What one core shades in about 20 ms.
    const MAX_MOVING_CPU_PIXELS: f64 = 200_000.0;

    /// Tells the view the pixel ratio and what it is drawn with. Call it before the lab draws.
    pub fn report_capabilities(&self, context: &Context, view: &mut View) {
        view.pixel_ratio = context.pixels_per_point().into();
        view.graphics = self.graphics(context);
    }

    fn graphics(&self, context: &Context) -> Graphics {
        let has_failed = self.fallback().is_some();
        if has_failed { Graphics::Cpu } else { known_graphics(context).unwrap_or(Graphics::SoftwareGl) }
    }

    pub fn uses_gl(&self, context: &Context, drawing: &Drawing) -> bool {
        drawing.pipeline.renderer == Renderer::OpenGl && self.graphics(context) != Graphics::Cpu
    }

    /// One for exported pictures, in the same OpenGL context. This one then keeps its own picture while they are drawn.
    pub fn for_export(&self) -> Self {
        self.renderers().for_export.get_or_insert_default().clone()
    }

    /// The shader that draws the scene, unless the CPU does.
    pub fn shader_source(view: &View, drawing: &Drawing) -> Option<ShaderSource> {
        let uses_gl = drawing.pipeline.renderer == Renderer::OpenGl && view.graphics != Graphics::Cpu;
        uses_gl.then(|| gl::shader_source(drawing)).flatten()
    }

    /// `ghost` is another run, shown faintly through the same camera.
    pub fn paint(
        &self,
        painter: &Painter,
        rect: Rect,
        view: &View,
        drawing: &Drawing,
        ghost: Option<&Drawing>,
        quality: Quality,
    ) {
        let rect = drawing
            .beside
            .as_ref()
            .map_or(rect, |beside| self.paint_beside(painter, rect, view, beside, quality));
        let (painter, mut layer) =
            (painter.with_clip_rect(rect), WorldLayer::new(drawing, ghost, Self::GHOST_OPACITY));
        let mut drawn = rect;
        if quality == Quality::Strip {
            drawn = painter.clip_rect();
            layer.crop([drawn.top(), drawn.bottom()].map(|y| ((y - rect.top()) / rect.height()).into()));
        }
        if drawing.world.is_empty() || !drawn.is_positive() {
            painter.rect_filled(rect, 0.0, colour(drawing.sky));
        } else if self.uses_gl(painter.ctx(), drawing) {
            self.paint_with_gl(&painter, drawn, layer, quality);
        } else {
            self.paint_with_cpu(&painter, drawn, layer, quality);
        }
        let marks = MarkPainter { painter: &painter, rect, matrix: drawing.camera.matrix(), view };
        let ghost_marks = ghost.iter().flat_map(|ghost| &ghost.overlay).filter(|mark| mark.shown_in_ghost);
        ghost_marks.for_each(|mark| marks.paint(mark, Self::GHOST_OPACITY));
        drawing.overlay.iter().for_each(|mark| marks.paint(mark, 1.0));
        let inset = MarkPainter { matrix: DMat4::IDENTITY, ..marks };
        drawing.inset.iter().for_each(|mark| inset.paint(mark, 1.0));
        bars::paint(&painter, rect, view, &drawing.bars);
    }

    /// Returns the room that is left.
    fn paint_beside(
        &self,
        painter: &Painter,
        rect: Rect,
        view: &View,
        beside: &Drawing,
        quality: Quality,
    ) -> Rect {
        let [first, second] = [Pane::First, Pane::Second].map(|pane| {
            let (corner, size) = pane.place(dvec2(rect.width().into(), rect.height().into()));
            Rect::from_min_size(
                rect.min + vec2(corner.x as f32, corner.y as f32),
                vec2(size.x as f32, size.y as f32),
            )
        });
        let viewport = self.renderers().second_pane.get_or_insert_default().clone();
        viewport.paint(painter, second, view, beside, None, quality);
        first
    }

    fn paint_with_gl(&self, painter: &Painter, rect: Rect, layer: WorldLayer, quality: Quality) {
        let (viewport, context) = (self.clone(), painter.ctx().clone());
        let callback = egui_glow::CallbackFn::new(move |info, painter| {
            if known_graphics(&context).is_none() {
                set_driver(&context, Some(painter.gl()));
                context.request_repaint();
            }
            let mut renderers = viewport.renderers();
            match renderers.gl.paint(painter.gl(), &info, &layer, quality) {
                // The read-outs were written before this, and a paused window would keep the old ones.
                Ok(stats) if renderers.stats.replace(stats) != Some(stats) => context.request_repaint(),
                Ok(_) => {}
                Err(cause) => {
                    renderers.gl_failure = Some(cause);
                    context.request_repaint();
                }
            }
        });
        painter.add(egui::PaintCallback { rect, callback: Arc::new(callback) });
    }

    fn paint_with_cpu(&self, painter: &Painter, rect: Rect, layer: WorldLayer, quality: Quality) {
        let (context, ratio) = (painter.ctx(), painter.pixels_per_point());
        let size = layer.size([rect.width(), rect.height()].map(|side| (side * ratio).round() as i32), ratio);
        let [width, height] = size.map(f64::from);
        let is_still = matches!(quality, Quality::Full | Quality::Strip);
        let max_pixels = if is_still { f64::INFINITY } else { Self::MAX_MOVING_CPU_PIXELS };
        let longest = context.input(|input| input.max_texture_side) as f64;
        let scale = (max_pixels / (width * height)).sqrt().min(longest / width.max(height)).min(1.0);
        let size = [width, height].map(|side| ((side * scale) as usize).max(1));

        let mut renderers = self.renderers();
        let cached =
            renderers.cpu_picture.take().filter(|cached| cached.size == size && cached.layer == layer);
        let picture = cached.unwrap_or_else(|| {
            let (image, stats) = cpu::draw(&layer, size);
            let texture = context.load_texture("world", image, TextureOptions::LINEAR);
            CpuPicture { layer, size, texture, stats }
        });
        let whole = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
        painter.image(picture.texture.id(), rect, whole, Color32::WHITE);
        (renderers.stats, renderers.cpu_picture) = (Some(picture.stats), Some(picture));
    }

    /// What the last picture cost, once there has been one.
    pub fn stats(&self) -> Option<DrawStats> {
        self.renderers().stats
    }

    /// A notice that says why the CPU has taken over from OpenGL, if it has. The picture in which it failed is blank.
    pub fn fallback(&self) -> Option<String> {
        let renderers = self.renderers();
        let cause = renderers.gl_failure.as_ref()?.lines().next().unwrap_or_default();
        Some(format!("Drawing on the CPU. {cause}"))
    }

    fn renderers(&self) -> MutexGuard<'_, Renderers> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
