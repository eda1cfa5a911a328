//! Collision geometry: one test at a time, on a grid, with points to drag.

mod arrows;
mod board;
mod bouncing;
mod constants;
mod crowd;
mod formulas;
mod masks;
mod pointer;
mod scene;
mod touching;

use std::{convert::Infallible, sync::Arc};

use self::{
    board::Board,
    bouncing::Ball,
    constants::{GeometryConstants, Topic},
    crowd::Crowd,
    pointer::Grip,
    scene::{GeometryScene, HANDLES},
};
use crate::{
    draw::{Drawing, Gesture, View},
    formula::Probe,
    geometry::Mask,
    lab::{Buttons, ControlId, Entry, Fault, Info, Intent, Lab, Overlay, Tool, VisibleWhen},
    schema::{ObjectId, Row},
};

/// What moves by itself.
#[derive(Clone)]
enum Motion {
    Still,
    Ball(Box<Ball>),
    Crowd(Crowd),
}

#[derive(Clone)]
pub struct Geometry {
    topic: Topic,
    scene: Arc<GeometryScene>,
    masks: Arc<[Mask; 2]>,
    motion: Motion,
}

impl Geometry {
    /// Works the topic out and draws it.
    fn construct(&self, k: &GeometryConstants, probe: Probe, board: &mut Board) {
        let scene = &*self.scene;
        match (&self.motion, self.topic) {
            (Motion::Ball(ball), _) => ball.draw(scene, k, probe, board),
            (Motion::Crowd(crowd), _) => crowd.draw(k, board),
            (_, Topic::Vectors) => arrows::vectors(scene, k, probe, board),
            (_, Topic::Rotation) => arrows::rotation(scene, k, probe, board),
            (_, Topic::Reflection) => arrows::reflection(scene, probe, board),
            (_, Topic::PointOnSegment) => touching::point_on_segment(scene, k, probe, board),
            (_, Topic::Distance) => touching::distance_to_segment(scene, probe, board),
            (_, Topic::Crossing) => touching::crossing(scene, probe, board),
            (_, Topic::Rectangles) => touching::rectangles(scene, probe, board),
            (_, Topic::Circles) => touching::circles(scene, probe, board),
            (_, Topic::CircleAndRectangle) => touching::circle_and_rectangle(scene, probe, board),
            (_, Topic::Masks) => masks::draw(scene, &self.masks, probe, board),
            (Motion::Still, Topic::Bouncing | Topic::ManyCircles) => unreachable!("these start in motion"),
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
        let motion = match k.topic {
            Topic::Bouncing => Motion::Ball(Box::new(Ball::new(scene))),
            Topic::ManyCircles => Motion::Crowd(Crowd::new(k, seed)),
            _ => Motion::Still,
        };
        let masks = Arc::new(scene.masks().expect("the scene was checked"));
        Self { topic: k.topic, scene: Arc::new(scene.clone()), masks, motion }
    }

    fn apply(&mut self, _: &GeometryConstants, action: Infallible) {
        match action {}
    }

    fn step(&mut self, k: &GeometryConstants, _: Buttons, probe: Probe) {
        match &mut self.motion {
            Motion::Still => {}
            Motion::Ball(ball) => ball.step(k, probe),
            Motion::Crowd(crowd) => crowd.step(k, probe),
        }
    }

    fn series(&self, k: &GeometryConstants, row: &mut Row) {
        let readings = match &self.motion {
            Motion::Ball(ball) => ball.readings().into(),
            Motion::Crowd(crowd) => crowd.readings().into(),
            Motion::Still if self.topic == Topic::Masks => {
                masks::Comparison::new(&self.scene, &self.masks, Probe::OFF).readings().into()
            }
            // A still figure's results are those of its construction, so the two cannot disagree.
            Motion::Still => {
                let view = Self::INFO.view();
                let mut board = Board::new(self.topic, &view);
                self.construct(k, Probe::OFF, &mut board);
                board.results
            }
        };
        readings.into_iter().for_each(|reading| row.put(reading.series.quantity, reading.value));
    }

    fn draw(&self, k: &GeometryConstants, view: &View, probe: Probe) -> Drawing {
        let mut board = Board::new(self.topic, view);
        if view.shows("grid") && self.topic != Topic::ManyCircles {
            if self.topic != Topic::Masks {
                board.drawing.rule(view, k.snap, 0.08);
            }
            board.drawing.graph_paper(view, "");
        }
        self.construct(k, probe, &mut board);
        board.finish(self.topic, &self.scene, Grip::of(view, self.topic).map(|grip| grip.handle))
    }

    fn gesture(&self, k: &GeometryConstants, view: &mut View, gesture: Gesture) -> Intent<Self> {
        pointer::answer(self, k, view, gesture)
    }

    fn snapshot(&self, _: &GeometryConstants) -> GeometryScene {
        let mut scene = (*self.scene).clone();
        for handle in self.topic.handles().map(|handle| &HANDLES[handle]) {
            scene.place(
                handle,
                match (&self.motion, handle.name) {
                    (Motion::Ball(ball), "S") => ball.position,
                    (Motion::Ball(ball), "T") => ball.position + ball.velocity,
                    (_, name) => self.scene.point(name),
                },
            );
        }
        scene
    }

    fn heap_bytes(&self) -> usize {
        match &self.motion {
            Motion::Still => 0,
            Motion::Ball(_) => size_of::<Ball>(),
            Motion::Crowd(crowd) => crowd.heap_bytes(),
        }
    }

    fn find(&self, name: &str) -> Option<ObjectId> {
        scene::handle(name).map(|handle| Grip::on(handle).id())
    }

    fn entry(&self, view: &View) -> Option<Entry> {
        let index = self.scene.entry(HANDLES[Grip::of(view, self.topic)?.handle].name)?;
        Some(Entry { list: "points", index })
    }
}
