//! A ruler for any lab that is seen straight on.

use glam::DVec2;

use crate::{
    draw::{Anchor, Camera, Drawing, Gesture, Touch, View},
    formula::math::atan2,
    schema::{Ink, Quantity, Reading},
    session::Session,
};

#[derive(Clone, Default)]
pub struct Ruler {
    /// While it is active, the pointer draws it and the lab gets no presses.
    pub is_active: bool,
    /// The camera of the last picture, if that was straight on.
    camera: Option<Camera>,
    ends: Option<[DVec2; 2]>,
    /// Whose world the ends lie in: the lab, the slide, and how many slides there were.
    scene: (&'static str, usize, usize),
}

impl Ruler {
    pub const HINT: &str = "Drag to measure a length and an angle; click to take the ruler away";

    pub fn is_usable(&self) -> bool {
        self.camera.is_some()
    }

    /// Returns whether the gesture was the ruler's.
    pub fn consumes(&mut self, Gesture { touch, at }: Gesture) -> bool {
        let Some(point) = self.camera.filter(|_| self.is_active).map(|camera| camera.on_plane(at)) else {
            return false;
        };
        match touch {
            Touch::Press => self.ends = Some([point; 2]),
            Touch::Drag { .. } => self.ends = self.ends.map(|[from, _]| [from, point]),
            Touch::Release { tap } => _ = self.ends.take_if(|_| tap),
            _ => return false,
        }
        true
    }

    pub fn draw(&mut self, drawing: &mut Drawing, view: &View, session: &Session) {
        /// Shorter legs than this many points get no label.
        const SHORTEST_LEG: f64 = 24.0;
        let info = session.info();
        let scene = (info.id, session.slide(), session.document().slides.len());
        if self.scene != scene {
            *self = Self { scene, ..Self::default() };
        }
        let faces_the_plane = drawing.camera.view.z_axis.z == 1.0 && drawing.camera.is_orthographic();
        self.camera = (faces_the_plane && info.is_to_scale).then_some(drawing.camera);
        let Some([from, to]) = self.ends.filter(|_| faces_the_plane) else { return };
        let (scale, span, corner) = (drawing.camera.points_per_unit(view), to - from, to.with_y(from.y));
        let length = |value: f64| {
            Reading::new(Quantity::new("ruler", "Length", "", info.length_unit).ink(Ink::Orange), value)
        };
        let tick = span.normalize_or(DVec2::X).perp() * 7.0 / scale;
        for line in [[from, to], [from - tick, from + tick], [to - tick, to + tick]] {
            drawing.line(line).ink(Ink::Orange);
        }
        if span.length() * scale > SHORTEST_LEG {
            let (level, radius) = (DVec2::X * span.x.signum(), (40.0 / scale).min(span.length()));
            let turn = atan2(level.perp_dot(span), level.dot(span));
            let on_arc = |share: f64| from + DVec2::from_angle(turn * share).rotate(level) * radius;
            drawing.line([from, on_arc(0.0)]).ink(Ink::Orange).width(1.0);
            drawing.curve(16, on_arc).ink(Ink::Orange).width(1.5);
            let angle = Quantity::new("ruler", "Angle", "", "°").ink(Ink::Orange);
            drawing
                .measure(from, Anchor::beyond(-span), "θ", Reading::new(angle, turn.abs().to_degrees()))
                .fill(1.0);
        }
        if span.abs().min_element() * scale > SHORTEST_LEG {
            drawing.line([from, corner, to]).ink(Ink::Orange).width(1.0).dashed();
            drawing.measure(
                (from + corner) / 2.0,
                if span.y > 0.0 { Anchor::Below } else { Anchor::Above },
                "Δx",
                length(span.x),
            );
            drawing.measure(
                (corner + to) / 2.0,
                if span.x > 0.0 { Anchor::Right } else { Anchor::Left },
                "Δy",
                length(span.y),
            );
        }
        drawing.measure((from + to) / 2.0, Anchor::Centre, "", length(span.length())).width(15.0).fill(1.0);
    }
}
