//! The brick field: one mesh, drawn many times in one call, and moved by its vertex shader.

mod constants;
mod follow;
mod formulas;
mod frame;
mod layout;
mod lod;
mod picture;
mod series;
mod single;
mod state;
mod transform;
mod typed;

use std::sync::Arc;

pub use self::state::BrickField;
use self::{
    constants::{FieldConstants, Layout},
    follow::PickedVertex,
    frame::FieldFrame,
    layout::Bricks,
    series::{bricks, first_height, marked_height},
    typed::{FieldScene, TypedFormulas},
};
use crate::{
    draw::{Drawing, Gesture, Touch, View},
    formula::Probe,
    lab::{Buttons, ControlId, Fault, Info, Intent, Lab, Overlay, Tool, VisibleWhen, actions, meters},
    schema::{ObjectId, Row, seconds},
};

actions!(pub enum FieldAction {
    /// Drops every brick into place again.
    Rebuild = "rebuild", "Rebuild";
});

impl Lab for BrickField {
    const INFO: Info = Info {
        id: "field",
        title: "Brick field",
        teaches: "Instancing, transforms, waves and lighting",
        axes: "x and z along the ground from the centre of the field, y up",
        first_preset: "wave",
        sections: formulas::SECTIONS,
        formulas: &["wave", "brightness"],
        calming_constant: Some("reduced_motion"),
        plots: &["marked_height", "frame_time"],
        editable_formulas: &[typed::WAVE, typed::LIGHT],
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
    type Scene = FieldScene;
    type Action = FieldAction;

    fn check(scene: &FieldScene, k: &FieldConstants) -> Vec<Fault> {
        Vec::from_iter(TypedFormulas::new(scene, k).err())
    }

    fn start(scene: &FieldScene, k: &FieldConstants, seed: u64) -> Self {
        let rebuilt = (k.scene != Layout::Wave).then_some(0);
        let typed = TypedFormulas::new(scene, k).expect("the scene was checked");
        Self { typed, bricks: Arc::new(Bricks::new(k.scene, k.grid_size, seed)), steps: 0, rebuilt }
    }

    fn apply(&mut self, _: &FieldConstants, FieldAction::Rebuild: FieldAction) {
        self.rebuilt = Some(self.steps);
    }

    fn step(&mut self, _: &FieldConstants, _: Buttons, _: Probe) {
        self.steps += 1;
    }

    fn series(&self, k: &FieldConstants, row: &mut Row) {
        let wave = self.typed_wave(k, seconds(self.steps));
        let height = |index: usize| {
            self.height_terms(
                k,
                wave.as_ref(),
                &self.bricks.instances[index].into(),
                seconds(self.steps),
                Probe::OFF,
            )
            .total()
        };
        row.put(bricks::QUANTITY, self.bricks.instances.len() as f64);
        row.put(marked_height::QUANTITY, height(self.bricks.default_brick));
        row.put(first_height::QUANTITY, height(0));
    }

    fn draw(&self, k: &FieldConstants, view: &View, probe: Probe) -> Drawing {
        FieldFrame::new(self, k, view, probe).draw(probe)
    }

    fn gesture(&self, k: &FieldConstants, view: &mut View, gesture: Gesture) -> Intent<Self> {
        let frame = FieldFrame::new(self, k, view, Probe::OFF);
        match gesture.touch {
            Touch::Release { tap: true } => view.selection = frame.pick(gesture.at).map(PickedVertex::id),
            Touch::Drag { by } | Touch::Orbit { by } | Touch::Pan { by } => {
                let angles = frame.angles;
                view.look.orbit(angles, by, FieldFrame::PITCH_RANGE);
            }
            Touch::Zoom { factor } => view.look.zoom_about(glam::DVec2::ZERO, factor),
            _ => {}
        }
        Intent::Nothing
    }

    fn snapshot(&self, _: &FieldConstants) -> FieldScene {
        FieldScene::clone(&self.typed.scene)
    }

    fn heap_bytes(&self) -> usize {
        0
    }

    fn find(&self, name: &str) -> Option<ObjectId> {
        PickedVertex::named(name)
            .filter(|picked| picked.brick < self.bricks.instances.len())
            .map(PickedVertex::id)
    }
}
