//! The brick field: one mesh, drawn many times in one call, and moved by its vertex shader.

mod constants;
mod detail;
mod follow;
mod formulas;
mod layout;
mod picture;
mod single;

use std::sync::Arc;

use self::{
    constants::{FieldConstants, Layout},
    follow::Picked,
    layout::{Brick, Bricks},
    picture::Picture,
};
use crate::{
    draw::{Drawing, Gesture, Touch, View},
    formula::Probe,
    lab::{Buttons, ControlId, Info, Intent, Lab, Overlay, Tool, VisibleWhen, actions, meters},
    schema::{Ink, ObjectId, Row, quantities, seconds},
};

actions!(pub enum FieldAction {
    /// Drops every brick into place again.
    Rebuild = "rebuild", "Rebuild";
});

quantities! {
    bricks: "Bricks", "", "";
    first_height: "Height of the first brick", "", "", ink(Ink::Orange);
    marked_height: "Height of the default brick", "", "", ink(Ink::Blue);
}

#[derive(Clone)]
pub struct BrickField {
    bricks: Arc<Bricks>,
    steps: u64,
    /// The step at which the bricks began to drop. A wave starts with them in place.
    rebuilt: Option<u64>,
}

/// The parts of a brick's height that do not depend on the viewer.
#[derive(Clone, Copy)]
struct Lift {
    wave: f64,
    fall: f64,
    bounce: f64,
    /// False until its turn to drop comes.
    visible: bool,
}

impl Lift {
    fn total(self) -> f64 {
        self.wave + self.fall + self.bounce
    }
}

fn amplitude(k: &FieldConstants) -> f64 {
    if k.reduced_motion { k.reduced_amplitude } else { 1.0 }
}

impl BrickField {
    fn lift(&self, k: &FieldConstants, brick: &Brick, time: f64, probe: Probe) -> Lift {
        let mut lift = Lift { wave: 0.0, fall: 0.0, bounce: 0.0, visible: true };
        if k.scene == Layout::Wave {
            lift.wave = formulas::wave(probe, k, amplitude(k), formulas::radius(probe, brick.place), time);
        }
        if let Some(rebuilt) = self.rebuilt.filter(|_| k.scene != Layout::Single) {
            let clock = formulas::drop_clock(probe, k, time, seconds(rebuilt), brick.random, brick.layer);
            lift.fall = formulas::fall(probe, k, clock);
            // It never quite dies, and its last trace would clutter every height that is shown.
            let bounce = formulas::bounce(probe, k, (clock - 1.0).max(0.0));
            lift.bounce = if bounce < 1e-4 { 0.0 } else { bounce };
            lift.visible = clock >= 0.0;
        }
        lift
    }
}

impl Lab for BrickField {
    const INFO: Info = Info {
        id: "field",
        title: "Brick field",
        teaches: "Instancing, transforms, waves and lighting",
        axes: "x and z along the ground from the centre of the field, y up",
        first_preset: "wave",
        sections: formulas::SECTIONS,
        formulas: &["wave", "brightness"],
        plots: &["marked_height", "frame_time"],
        meters: &[meters::TRIANGLES, meters::DRAW_CALLS, meters::FRAME_RATE],
        tools: &[Tool {
            key: "orbit",
            label: "Orbit",
            hint: "Drag to orbit, scroll to zoom, click a corner to follow it",
        }],
        overlays: &[
            Overlay { key: "outline", label: "Outline of the followed brick", on_at_start: true },
            Overlay { key: "vertex", label: "The followed vertex and its pixel", on_at_start: false },
            Overlay { key: "normals", label: "Normals of the single brick", on_at_start: false },
            Overlay { key: "light", label: "Normal and sun arrows", on_at_start: false },
        ],
        visibility: &[
            VisibleWhen::new("scene", &["wave", "pyramid", "spiral"], &[ControlId::Action("rebuild")]),
            VisibleWhen::new("scene", &["single"], &[ControlId::Overlay("normals")]),
        ],
        ..Info::BLANK
    };
    type Constants = FieldConstants;
    type Scene = ();
    type Action = FieldAction;

    fn start((): &(), k: &FieldConstants, seed: u64) -> Self {
        let rebuilt = (k.scene != Layout::Wave).then_some(0);
        Self { bricks: Arc::new(Bricks::new(k.scene, k.grid_size, seed)), steps: 0, rebuilt }
    }

    fn apply(&mut self, _: &FieldConstants, FieldAction::Rebuild: FieldAction) {
        self.rebuilt = Some(self.steps);
    }

    fn step(&mut self, _: &FieldConstants, _: Buttons, _: Probe) {
        self.steps += 1;
    }

    fn series(&self, k: &FieldConstants, row: &mut Row) {
        let height = |index: usize| {
            self.lift(k, &self.bricks.instances[index].into(), seconds(self.steps), Probe::OFF).total()
        };
        row.put(bricks::QUANTITY, self.bricks.instances.len() as f64);
        row.put(marked_height::QUANTITY, height(self.bricks.favourite));
        row.put(first_height::QUANTITY, height(0));
    }

    fn draw(&self, k: &FieldConstants, view: &View, probe: Probe) -> Drawing {
        Picture::new(self, k, view, probe).draw(probe)
    }

    fn gesture(&self, k: &FieldConstants, view: &mut View, gesture: Gesture) -> Intent<Self> {
        let picture = Picture::new(self, k, view, Probe::OFF);
        match gesture.touch {
            Touch::Release { tap: true } => view.selection = picture.pick(gesture.at).map(Picked::id),
            Touch::Drag { by } | Touch::Orbit { by } | Touch::Pan { by } => {
                let angles = picture.angles;
                view.look.orbit(angles, by, Picture::PITCH_RANGE);
            }
            Touch::Zoom { factor } => view.look.zoom_about(glam::DVec2::ZERO, factor),
            _ => {}
        }
        Intent::Nothing
    }

    fn snapshot(&self, _: &FieldConstants) {}

    fn heap_bytes(&self) -> usize {
        0
    }

    fn find(&self, name: &str) -> Option<ObjectId> {
        Picked::named(name).filter(|picked| picked.brick < self.bricks.instances.len()).map(Picked::id)
    }
}
