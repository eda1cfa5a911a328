//! How a run is being looked at. `step` never sees any of this.

use std::{any::Any, sync::Arc};

use glam::{DVec2, dvec2};

use super::Theme;
use crate::schema::{Hidden, ObjectId, number, record};

record!(
    /// Where the viewer has moved the camera. Each lab uses the parts that suit it.
    pub struct Look {
        /// The turn about the upright axis. If absent, the lab chooses.
        yaw: Option<f64> = None, number("Yaw", "", "°", -360.0..=360.0);
        /// The angle above the horizontal. If absent, the lab chooses.
        pitch: Option<f64> = None, number("Pitch", "", "°", -89.0..=89.0);
        /// Magnification.
        zoom: f64 = 1.0, number("Zoom", "", "", Look::MIN_ZOOM..=Look::MAX_ZOOM);
        /// How far the centre of the view is moved, in the lab's units.
        pan: DVec2 = DVec2::ZERO, number("Pan", "", "", -Look::MAX_PAN..=Look::MAX_PAN);
    }
);

impl Look {
    const MIN_ZOOM: f64 = 0.1;
    const MAX_ZOOM: f64 = 1000.0;
    const MAX_PAN: f64 = 1e6;
    /// Degrees of orbit for a drag across half the viewport's height.
    const ORBIT_RATE: f64 = 90.0;

    /// Zooms, keeping in place the point that lies `offset` from the centre of the view, in the lab's units.
    pub fn zoom_about(&mut self, offset: DVec2, factor: f64) {
        let zoom = (self.zoom * factor).clamp(Self::MIN_ZOOM, Self::MAX_ZOOM);
        self.shift(offset * (1.0 - self.zoom / zoom));
        self.zoom = zoom;
    }

    pub fn shift(&mut self, by: DVec2) {
        self.pan = (self.pan + by).clamp(DVec2::splat(-Self::MAX_PAN), DVec2::splat(Self::MAX_PAN));
    }

    /// Orbits from the angles now in use by a drag, within limits of pitch. All angles are in degrees.
    pub fn orbit(&mut self, (yaw, pitch): (f64, f64), drag: DVec2, (lowest, highest): (f64, f64)) {
        self.yaw = Some((yaw - drag.x * Self::ORBIT_RATE) % 360.0);
        self.pitch = Some((pitch - drag.y * Self::ORBIT_RATE).max(lowest).min(highest));
    }
}

/// What there is to draw with, for a lab that suits its detail to that.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Graphics {
    Gpu,
    /// An OpenGL driver that runs on the CPU, such as llvmpipe.
    SoftwareGl,
    /// No OpenGL, so a lab's own shaders cannot run.
    Cpu,
}

/// A half of a viewport that `Drawing::beside` splits: left and right or, if it is tall, top and bottom.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pane {
    First,
    Second,
}

impl Pane {
    /// Its top left corner and its size, in a viewport of `size` points.
    pub fn place(self, size: DVec2) -> (DVec2, DVec2) {
        let along = if size.x >= size.y { DVec2::X } else { DVec2::Y };
        let first = (size * along / 2.0).ceil();
        match self {
            Self::First => (DVec2::ZERO, first + size * (1.0 - along)),
            Self::Second => (first, (size - first).max(DVec2::ONE)),
        }
    }

    /// A point of the viewport as a point of this pane, both from −1 to 1 across and up.
    pub fn point(self, view: &View, at: DVec2) -> DVec2 {
        let ((corner, size), down) = (self.place(view.size), dvec2(1.0, -1.0));
        (((at * down + 1.0) * view.size - 2.0 * corner) / size - 1.0) * down
    }

    /// The view as if this pane were the whole viewport.
    pub fn view(self, whole: &View) -> View {
        let (corner, size) = self.place(whole.size);
        let pointer =
            whole.pointer.map(|at| self.point(whole, at)).filter(|at| at.abs().max_element() <= 1.0);
        View { size, pointer, headroom: (whole.headroom - corner.y).max(0.0), ..whole.clone() }
    }
}

#[derive(Clone, Debug)]
pub struct View {
    /// Of the viewport, in points.
    pub size: DVec2,
    /// Pixels to a point, for a lab that leaves out what is too small to see.
    pub pixel_ratio: f64,
    pub graphics: Graphics,
    /// Points at the top that the read-outs cover. `Camera::flat` fits a play field in below them.
    pub headroom: f64,
    /// From −1 to 1 across and up the viewport, while the pointer is over it.
    pub pointer: Option<DVec2>,
    pub selection: Option<ObjectId>,
    /// What the lab remembers of the drag that is under way, in a type of its own.
    pub drag: Option<Arc<dyn Any + Send + Sync>>,
    pub look: Look,
    /// How far the picture is from the previous step (0) to the present one (1).
    pub blend: f64,
    /// A still picture has time to show what is about to happen.
    pub paused: bool,
    /// The viewer wants no camera that moves by itself, and nothing that flashes.
    pub reduced_motion: bool,
    pub tool: &'static str,
    pub overlays: Vec<&'static str>,
    /// Whether there are read-outs of the engine's work, such as a count of contacts.
    pub shows_engine: bool,
    pub hidden: Hidden,
    pub theme: &'static Theme,
}

impl Default for View {
    fn default() -> Self {
        Self {
            size: dvec2(1280.0, 720.0),
            pixel_ratio: 1.0,
            graphics: Graphics::SoftwareGl,
            headroom: 0.0,
            pointer: None,
            selection: None,
            drag: None,
            look: Look::default(),
            blend: 1.0,
            paused: false,
            reduced_motion: false,
            tool: "",
            overlays: Vec::new(),
            shows_engine: true,
            hidden: Hidden::default(),
            theme: &Theme::DARK,
        }
    }
}

impl View {
    pub fn aspect(&self) -> f64 {
        self.size.x / self.size.y
    }

    pub fn shows(&self, overlay: &str) -> bool {
        self.overlays.contains(&overlay)
    }
}

/// Something that the pointer or a finger did.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Gesture {
    pub touch: Touch,
    /// From −1 to 1 across and up the viewport.
    pub at: DVec2,
}

/// Movements are in the units of `Gesture::at`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Touch {
    /// Moved with no button down.
    Hover,
    Press,
    Drag {
        by: DVec2,
    },
    /// `tap` if it hardly moved since the press.
    Release {
        tap: bool,
    },
    /// A drag with the right button.
    Orbit {
        by: DVec2,
    },
    /// A drag with the middle button, with Shift or with two fingers.
    Pan {
        by: DVec2,
    },
    /// An arrow key that is none of the lab's buttons: one unit along x or y.
    Nudge {
        by: DVec2,
    },
    /// The wheel or a pinch.
    Zoom {
        factor: f64,
    },
}
