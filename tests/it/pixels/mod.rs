//! What reaches the pixels, read back and held against the formulas, the other renderer and full detail.

mod detail;
mod multisampled;
mod renderers;
mod shaders;
mod shading;
mod strips;
mod typed;

use bricklab::{
    draw::{Drawing, Graphics, View},
    export::capture::ViewportCapture,
    formula::{Probe, ProbeLog},
    preset::Preset,
    render::{Headless, Offscreen, Quality, Viewport},
    schema::step_at,
    simulation::State,
};
use egui::ColorImage;
use glam::{DVec2, DVec3, dvec2, dvec3};

use crate::support::{parse, set};

/// A lab at one moment, seen with no overlays.
#[derive(Clone)]
struct Moment {
    state: State,
    view: View,
}

impl Moment {
    fn of(preset: &Preset, seconds: f64) -> Self {
        let state = preset.setup.state_at(step_at(seconds));
        Self { view: View { overlays: Vec::new(), ..preset.view(&state) }, state }
    }

    /// A moment is drawn as for a software renderer unless it is told this, whatever the driver is.
    fn on_a_gpu(mut self) -> Self {
        self.view.graphics = Graphics::Gpu;
        self
    }

    /// `changes` is like `scene=pyramid grid_size=3`.
    fn new(text: &str, changes: &str, seconds: f64) -> Self {
        let mut preset = parse(text);
        for (key, value) in changes.split_whitespace().filter_map(|change| change.split_once('=')) {
            set(&mut preset, key, value);
        }
        Self::of(&preset, seconds)
    }
}

/// Draws pictures of one size on one OpenGL context.
struct Fixture {
    capture: ViewportCapture,
    offscreen: Offscreen,
    viewport: Viewport,
    size: DVec2,
    // Dropped last.
    _headless: Headless,
}

impl Fixture {
    fn new(size: [u32; 2]) -> Self {
        let (headless, viewport) = (Headless::new().unwrap(), Viewport::default());
        Self {
            capture: ViewportCapture::new(headless.gl.clone(), viewport.clone(), size).unwrap(),
            offscreen: Offscreen::new(headless.gl.clone(), size, 1.0).unwrap(),
            viewport,
            size: dvec2(size[0].into(), size[1].into()),
            _headless: headless,
        }
    }

    /// Multisampled, as `render` takes it.
    fn still(&mut self, moment: &Moment) -> Picture {
        let picture = self.paint_with(&self.drawing(moment, Probe::OFF), None, &moment.view, Quality::Full);
        assert_eq!(self.viewport.fallback(), None);
        picture
    }

    /// One sample a pixel, as in a slow window.
    fn draft(&mut self, moment: &Moment) -> Picture {
        let picture = self.paint(&self.drawing(moment, Probe::OFF), &moment.view);
        assert_eq!(self.viewport.fallback(), None);
        picture
    }

    fn paint(&mut self, drawing: &Drawing, view: &View) -> Picture {
        self.paint_with(drawing, None, view, Quality::Draft)
    }

    fn paint_with(
        &mut self,
        drawing: &Drawing,
        ghost: Option<&Drawing>,
        view: &View,
        quality: Quality,
    ) -> Picture {
        let Self { offscreen, viewport, .. } = self;
        Picture::from(&offscreen.capture(|ui| {
            viewport.paint(ui.painter(), ui.max_rect(), view, drawing, ghost, quality);
        }))
    }

    fn drawing(&self, moment: &Moment, probe: Probe) -> Drawing {
        moment.state.run.draw(&View { size: self.size, ..moment.view.clone() }, probe)
    }

    /// What the math panel would show.
    fn evaluations(&self, moment: &Moment) -> ProbeLog {
        let probe_log = ProbeLog::default();
        self.drawing(moment, probe_log.probe(moment.state.step, moment.view.selection));
        probe_log
    }
}

/// Channels from 0 to 255.
#[derive(PartialEq)]
struct Picture {
    width: usize,
    pixels: Vec<DVec3>,
}

impl From<&ColorImage> for Picture {
    fn from(image: &ColorImage) -> Self {
        let pixels = image.pixels().iter().map(|it| dvec3(it.r().into(), it.g().into(), it.b().into()));
        Self { width: image.width(), pixels: pixels.collect() }
    }
}

impl Picture {
    fn at(&self, pixel: DVec2) -> DVec3 {
        self.pixels[pixel.y as usize * self.width + pixel.x as usize]
    }

    /// Each square of pixels as its mean.
    fn shrunk(&self, side: usize) -> Self {
        let (width, height) = (self.width / side, self.pixels.len() / self.width / side);
        let mean = |index: usize| {
            let corner = index / width * side * self.width + index % width * side;
            let square = (0..side * side).map(|at| self.pixels[corner + at / side * self.width + at % side]);
            square.sum::<DVec3>() / (side * side) as f64
        };
        Self { width, pixels: (0..width * height).map(mean).collect() }
    }

    /// For each pixel that is not background in both, its channels' mean difference.
    fn gaps(&self, other: &Self) -> Vec<f64> {
        let shows_something = |(a, b): &(&DVec3, &DVec3)| **a != self.pixels[0] || a != b;
        let pairs = self.pixels.iter().zip(&other.pixels).filter(shows_something);
        let gaps: Vec<f64> = pairs.map(|(a, b)| (a - b).abs().element_sum() / 3.0).collect();
        assert!(gaps.len() > self.pixels.len() / 100, "there is next to nothing in the picture");
        gaps
    }

    fn mean_gap(&self, other: &Self) -> f64 {
        let gaps = self.gaps(other);
        gaps.iter().sum::<f64>() / gaps.len() as f64
    }

    fn share_further_than(&self, other: &Self, levels: f64) -> f64 {
        let gaps = self.gaps(other);
        gaps.iter().filter(|&&gap| gap > levels).count() as f64 / gaps.len() as f64
    }
}

const FIELD: &str = "lab = 'field'";
const MAZE: &str = "lab = 'maze'";
