//! A drawing into pixels: its world through OpenGL, its overlay through egui's painter.

mod bars;
mod fonts;
mod gl;
mod hud;
mod overlay;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use egui::{Color32, Painter, Rect};

pub use fonts::{BOLD, MATH_FACES, install_fonts};
pub use gl::{Headless, Offscreen, Submitted, check_version};
pub use hud::{Banner, HEADROOM, paint_banner, paint_readouts};

use crate::kit::{Drawing, Rgb, View};

pub fn colour(Rgb([r, g, b]): Rgb) -> Color32 {
    Color32::from_rgb(r, g, b)
}

/// How much a frame may cost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pace {
    /// One of a stream: on a software renderer, smooth edges give way to smooth motion.
    Moving,
    Still,
}

/// The GPU's side of a viewport. It belongs to the OpenGL context that first paints it.
#[derive(Clone, Default)]
pub struct Viewport(Arc<Mutex<gl::Renderer>>);

impl Viewport {
    const GHOST_OPACITY: f32 = 0.35;

    /// `ghost` is another run, shown faintly through the same camera.
    pub fn paint(
        &self,
        painter: &Painter,
        rect: Rect,
        view: &View,
        drawing: &Drawing,
        ghost: Option<&Drawing>,
        pace: Pace,
    ) {
        let painter = painter.with_clip_rect(rect);
        painter.rect_filled(rect, 0.0, colour(drawing.sky));
        if !drawing.world.is_empty() {
            let (viewport, frame) = (self.clone(), gl::Frame::new(drawing, ghost, Self::GHOST_OPACITY));
            let callback = egui_glow::CallbackFn::new(move |info, painter| {
                viewport.renderer().paint(painter.gl(), &info, &frame, pace)
            });
            painter.add(egui::PaintCallback { rect, callback: Arc::new(callback) });
        }
        let canvas = overlay::Canvas { painter: &painter, rect, matrix: drawing.camera.matrix(), view };
        let haunting = ghost.iter().flat_map(|ghost| &ghost.overlay).filter(|mark| mark.haunts);
        haunting.for_each(|mark| canvas.paint(mark, Self::GHOST_OPACITY));
        drawing.overlay.iter().for_each(|mark| canvas.paint(mark, 1.0));
        bars::paint(&painter, rect, view, &drawing.bars);
    }

    /// What the last picture cost, once there has been one.
    pub fn submitted(&self) -> Option<Submitted> {
        self.renderer().submitted
    }

    /// Why the world could not be drawn, if so.
    pub fn failure(&self) -> Option<String> {
        self.renderer().failure.clone()
    }

    fn renderer(&self) -> MutexGuard<'_, gl::Renderer> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
