//! Collision geometry: one test at a time, on a grid, with points to drag.

mod bouncing;
mod constants;
mod diagram;
mod formulas;
mod intersections;
mod many_circles;
mod masks;
mod pointer;
mod scene;
mod state;
mod vectors;

use std::{convert::Infallible, sync::Arc};

pub use self::state::Geometry;
use self::{
    bouncing::BouncingCircle,
    constants::{GeometryConstants, Topic},
    diagram::Diagram,
    many_circles::ManyCircles,
    pointer::GrabbedHandle,
    scene::{GeometryScene, HANDLES},
    state::Dynamics,
};
use crate::{
    draw::{Drawing, Gesture, View},
    formula::Probe,
    lab::{Buttons, ControlId, Entry, Fault, Info, Intent, Lab, Overlay, Tool, VisibleWhen},
    schema::{ObjectId, Row},
};

impl Geometry {
    /// Works the topic out and draws it.
    fn construct(&self, k: &GeometryConstants, probe: Probe, diagram: &mut Diagram) {
        let scene = &*self.scene;
        match (&self.dynamics, self.topic) {
            (Dynamics::BouncingCircle(ball), _) => ball.draw(scene, k, probe, diagram),
            (Dynamics::ManyCircles(circles), _) => circles.draw(k, diagram),
            (_, Topic::Vectors) => vectors::vectors(scene, k, probe, diagram),
            (_, Topic::Rotation) => vectors::rotation(scene, k, probe, diagram),
            (_, Topic::Reflection) => vectors::reflection(scene, probe, diagram),
            (_, Topic::PointOnSegment) => intersections::point_on_segment(scene, k, probe, diagram),
            (_, Topic::Distance) => intersections::distance_to_segment(scene, probe, diagram),
            (_, Topic::Crossing) => intersections::crossing(scene, probe, diagram),
            (_, Topic::Rectangles) => intersections::rectangles(scene, probe, diagram),
            (_, Topic::Circles) => intersections::circles(scene, probe, diagram),
            (_, Topic::CircleAndRectangle) => intersections::circle_and_rectangle(scene, probe, diagram),
            (_, Topic::Masks) => masks::draw(scene, &self.masks, probe, diagram),
            (Dynamics::Still, Topic::Bouncing | Topic::ManyCircles) => unreachable!("these start in motion"),
        }
    }
}

impl Lab for Geometry {
    const INFO: Info = Info {
        id: "geometry",
        title: "Geometry",
        teaches: "Vectors, and the collision tests that games are made of",
        axes: "x to the right and y up, from the middle of the board; angles anticlockwise",
        first_preset: "vectors",
        sections: formulas::SECTIONS,
        formulas: formulas::UNFOLDED,
        tools: &[
            Tool { key: "move", label: "Move", hint: "Drag a point, or click it and use the arrow keys" },
            Tool {
                key: "paint",
                label: "Paint",
                hint: "Press inside a frame to paint or erase; drag its corner to move it",
            },
        ],
        overlays: &[
            Overlay { key: "grid", label: "Grid and axes", on_at_start: true },
            Overlay { key: "coordinates", label: "Coordinates", on_at_start: true },
        ],
        visibility: &[
            VisibleWhen::new("topic", Topic::WITH_POINTS, &[ControlId::Tool("move")]),
            VisibleWhen::new("topic", &["pixel_masks"], &[ControlId::Tool("paint")]),
        ],
        ..Info::BLANK
    };
    type Constants = GeometryConstants;
    type Scene = GeometryScene;
    type Action = Infallible;

    fn check(scene: &GeometryScene, _: &GeometryConstants) -> Vec<Fault> {
        scene.faults()
    }

    fn start(scene: &GeometryScene, k: &GeometryConstants, seed: u64) -> Self {
        let dynamics = match k.topic {
            Topic::Bouncing => Dynamics::BouncingCircle(Box::new(BouncingCircle::new(scene))),
            Topic::ManyCircles => Dynamics::ManyCircles(ManyCircles::new(k, seed)),
            _ => Dynamics::Still,
        };
        let masks = Arc::new(scene.masks().expect("the scene was checked"));
        Self { topic: k.topic, scene: Arc::new(scene.clone()), masks, dynamics }
    }

    fn apply(&mut self, _: &GeometryConstants, action: Infallible) {
        match action {}
    }

    fn step(&mut self, k: &GeometryConstants, _: Buttons, probe: Probe) {
        match &mut self.dynamics {
            Dynamics::Still => {}
            Dynamics::BouncingCircle(ball) => ball.step(k, probe),
            Dynamics::ManyCircles(circles) => circles.step(k, probe),
        }
    }

    fn series(&self, k: &GeometryConstants, row: &mut Row) {
        let readings = match &self.dynamics {
            Dynamics::BouncingCircle(ball) => ball.readings().into(),
            Dynamics::ManyCircles(circles) => circles.readings().into(),
            Dynamics::Still if self.topic == Topic::Masks => {
                masks::MaskComparison::new(&self.scene, &self.masks, Probe::OFF).readings().into()
            }
            // A still figure's results are those of its construction, so the two cannot disagree.
            Dynamics::Still => {
                let view = Self::INFO.view();
                let mut diagram = Diagram::new(self.topic, &view);
                self.construct(k, Probe::OFF, &mut diagram);
                diagram.results
            }
        };
        readings.into_iter().for_each(|reading| row.put(reading.series.quantity, reading.value));
    }

    fn draw(&self, k: &GeometryConstants, view: &View, probe: Probe) -> Drawing {
        let mut diagram = Diagram::new(self.topic, view);
        if view.shows("grid") && self.topic != Topic::ManyCircles {
            if self.topic != Topic::Masks {
                diagram.drawing.grid_lines(view, k.snap, 0.08);
            }
            diagram.drawing.graph_paper(view, "");
        }
        self.construct(k, probe, &mut diagram);
        diagram.finish(
            self.topic,
            &self.scene,
            GrabbedHandle::of(view, self.topic).map(|grabbed| grabbed.handle),
        )
    }

    fn gesture(&self, k: &GeometryConstants, view: &mut View, gesture: Gesture) -> Intent<Self> {
        pointer::handle_gesture(self, k, view, gesture)
    }

    fn snapshot(&self, _: &GeometryConstants) -> GeometryScene {
        let mut scene = (*self.scene).clone();
        for handle in self.topic.handles().map(|handle| &HANDLES[handle]) {
            scene.place(
                handle,
                match (&self.dynamics, handle.name) {
                    (Dynamics::BouncingCircle(ball), "S") => ball.position,
                    (Dynamics::BouncingCircle(ball), "T") => ball.position + ball.velocity,
                    (_, name) => self.scene.point(name),
                },
            );
        }
        scene
    }

    fn heap_bytes(&self) -> usize {
        match &self.dynamics {
            Dynamics::Still => 0,
            Dynamics::BouncingCircle(_) => size_of::<BouncingCircle>(),
            Dynamics::ManyCircles(circles) => circles.heap_bytes(),
        }
    }

    fn find(&self, name: &str) -> Option<ObjectId> {
        scene::handle(name).map(|handle| GrabbedHandle::on(handle).id())
    }

    fn entry(&self, view: &View) -> Option<Entry> {
        let index = self.scene.entry(HANDLES[GrabbedHandle::of(view, self.topic)?.handle].name)?;
        Some(Entry { list: "points", index })
    }
}
