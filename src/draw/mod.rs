//! What a lab can draw, and how it is being looked at. Nothing here knows of egui or OpenGL.

mod camera;
mod drawing;
mod graph_paper;
mod labels;
mod mark;
mod mesh;
mod model;
mod solid;
mod theme;
mod toys;
mod view;

pub use camera::{Camera, Ray};
pub use drawing::{
    BARS_ROW, BARS_WIDTH, Batch, Brickwork, Drawing, Fog, FogCurve, Instances, Lighting, Pipeline, Renderer,
    Shader, Submission, Surface, Uniform,
};
pub use labels::ScreenRect;
pub use mark::{Anchor, Figure, Mark, Paint, Point, Text};
pub use mesh::{Mesh, Vertex};
pub use model::{Model, Sampler, ShadingMode, Texture};
pub use solid::Solid;
pub use theme::Theme;
pub use toys::Toys;
pub use view::{Gesture, Graphics, Look, Pane, Touch, View};
