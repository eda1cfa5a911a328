//! The brick field: one mesh, drawn many times in one call, and moved by its vertex shader.

mod camera;
mod constants;
mod follow;
mod formulas;
mod frame;
mod instancing;
mod layout;
mod light;
mod lighting;
mod lod;
mod obj;
mod picture;
mod runs;
mod series;
mod shapes;
mod single;
mod state;
mod transform;
mod typed;

use std::sync::Arc;

pub use self::state::BrickField;
use self::{
    constants::{FieldConstants, Layout, MeshChoice, SideView},
    frame::{FieldFrame, side_view},
    layout::Bricks,
    series::{bricks, first_height, marked_height},
    shapes::ShapeMesh,
    state::PickedVertex,
    typed::{FieldScene, TypedFormulas},
};
use crate::{
    draw::{Drawing, Gesture, Pane, Touch, View},
    formula::Probe,
    lab::{
        Buttons, ControlId, Fault, Import, Info, Intent, Lab, Overlay, Tool, VisibleWhen, actions, meters,
    },
    labs::projection,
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
        sections: &[
            formulas::WAVING,
            formulas::BUMP_AND_DROP,
            instancing::INSTANCING,
            transform::MODEL,
            transform::NORMALS,
            formulas::PLACING,
            camera::CAMERA,
            projection::VERTEX_TO_PIXEL,
            projection::LENS,
            single::interpolation::FILLING,
            light::LIGHT,
        ],
        formulas: &["wave", "brightness"],
        calming_constant: Some("reduced_motion"),
        plots: &["marked_height", "frame_time"],
        // The defaults are those of the files that came before these could be set.
        new_scene_constants: &[("highlight_follows_eye", "true"), ("specular", "0.5")],
        series_follow_selection: true,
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
            Overlay { key: "normals", label: "Normals of the single mesh", on_at_start: false },
            Overlay { key: "light", label: "Normal and sun arrows", on_at_start: false },
            Overlay { key: "sun", label: "The sun, to drag", on_at_start: false },
            Overlay::SHADER,
        ],
        visibility: &[
            VisibleWhen::new("scene", &["wave", "pyramid", "spiral"], &[ControlId::Action("rebuild")]),
            VisibleWhen::new(
                "scene",
                &["single"],
                &[ControlId::Overlay("normals"), ControlId::Overlay("sun")],
            ),
        ],
        ..Info::BLANK
    };
    type Constants = FieldConstants;
    type Scene = FieldScene;
    type Action = FieldAction;
    const IMPORT: Option<Import<Self>> = Some(Import::Text(&["obj"], obj::import));

    fn check(scene: &FieldScene, k: &FieldConstants) -> Vec<Fault> {
        let mesh = (!scene.mesh.is_empty()).then(|| obj::parse(&scene.mesh).err()).flatten();
        TypedFormulas::new(scene, k)
            .err()
            .into_iter()
            .chain(mesh.map(|cause| Fault::new("mesh", cause)))
            .collect()
    }

    fn scene_size(scene: &FieldScene, _: &FieldConstants) -> f64 {
        scene.mesh.len() as f64 / obj::MAX_LINES as f64
    }

    fn start(scene: &FieldScene, k: &FieldConstants, seed: u64) -> Self {
        let rebuilt = (k.scene != Layout::Wave).then_some(0);
        let typed = TypedFormulas::new(scene, k).expect("the scene was checked");
        let shape = match (k.scene, k.mesh_shape) {
            (Layout::Single, MeshChoice::Sphere) => Arc::new(ShapeMesh::sphere()),
            (Layout::Single, MeshChoice::Imported) if !scene.mesh.is_empty() => {
                Arc::new(obj::parse(&scene.mesh).expect("the scene was checked"))
            }
            (Layout::Single, _) => ShapeMesh::brick(),
            _ => Arc::new(ShapeMesh::open_brick()),
        };
        let bricks = Arc::new(Bricks::new(k.scene, k.grid_size, seed));
        Self { typed, bricks, shape, selection: None, steps: 0, rebuilt }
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
        row.put(marked_height::QUANTITY, height(self.followed(self.selection).brick));
        row.put(first_height::QUANTITY, height(0));
    }

    fn draw(&self, k: &FieldConstants, view: &View, probe: Probe) -> Drawing {
        FieldFrame::new(self, k, view, probe).draw(view, probe)
    }

    fn gesture(&self, k: &FieldConstants, view: &mut View, gesture: Gesture) -> Intent<Self> {
        let frame = FieldFrame::new(self, k, view, Probe::OFF);
        let is_single = k.scene == Layout::Single;
        let at =
            if side_view(k) == SideView::Nothing { gesture.at } else { Pane::First.point(view, gesture.at) };
        let held = view.drag.as_ref().and_then(|drag| drag.downcast_ref().copied());
        match gesture.touch {
            Touch::Press if is_single => view.drag = frame.grab_sun(at).map(|drag| Arc::new(drag) as _),
            Touch::Drag { .. } if let Some(drag) = held => return Intent::Set(frame.dragged_sun(drag, at)),
            Touch::Release { .. } if held.is_some() => view.drag = None,
            Touch::Release { tap: true } if at.abs().max_element() <= 1.0 => {
                let picked = if is_single { frame.pick_vertex(at) } else { frame.pick_brick(at) };
                view.selection = picked.map(PickedVertex::id);
            }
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
        self.named(name).map(PickedVertex::id)
    }

    fn select(&mut self, selection: Option<ObjectId>) {
        self.selection = selection;
    }
}
